//! A designer's own system, written as a Rhai script.
//!
//! A function of a script learns nothing except by asking: for a roll, a value of a sheet, someone's hit points. So
//! the same answers always lead to the same next request, and what it has once done can be kept in a tree and
//! followed again, for any sheets and with any source of chance, without the interpreter.
//!
//! | File | Job |
//! |---|---|
//! | `compiled`, `declarations`, `details`, `field`, `functions` | read a script: its constants, and the functions that doomdie calls |
//! | `system`, `keys` | its keys, as scenario files see them |
//! | `language`, `built_in`, `arithmetic` | what a script may say, and how that becomes a `request` with its `value`s |
//! | `call`, `trail`, `tree` | run a function, or follow what it did before |
//! | `parties` | answers the requests that are about a combatant |
//! | `sheets`, `game`, `turn`, `actions` | hand the script to the engine, and to traits and actions |
//! | `events` | the sentences of a replay |
//! | `mistake`, `source`, `advice` | what went wrong, where, and a likely fix |

mod actions;
mod advice;
mod arithmetic;
mod built_in;
mod call;
mod compiled;
mod declarations;
mod details;
mod events;
mod field;
mod functions;
mod game;
mod keys;
mod language;
mod mistake;
mod parties;
mod request;
mod sheets;
mod source;
mod system;
mod trail;
mod tree;
mod turn;
mod value;

pub(crate) use system::{Refusal, SCRIPT, system};
