//! Traits and actions, which work alike in every combat system.
//!
//! A *trait* is a named change to a sheet, and an *action* is something that a combatant does. A system says how an
//! action is paid for and avoided, through [`ActionRules`]. All the rest is here:
//!
//! | File | Job |
//! |---|---|
//! | `keys` | what a scenario can say |
//! | `catalogue` | reads a resolved scenario's traits and actions |
//! | `mistakes`, `unread` | what cannot be played as written, and what would never be read |
//! | `sheets` | a sheet under each combination of traits, so that a rule reads one sheet |
//! | `choices` | what one who plays best may choose |
//! | `judge` | which traits hold now |
//! | `turn`, `select`, `take` | what opens a turn, which action comes next and on whom, and what it does |
//! | `unused` | why an action was passed over, for a replay |

mod action;
mod catalogue;
pub(crate) mod choices;
mod events;
mod judge;
pub(crate) mod keys;
mod mistakes;
mod select;
mod sheets;
mod state;
mod system;
mod take;
mod traits;
mod turn;
mod unread;
mod unused;
mod when;

pub(super) use action::{Action, Affects, Amount};
pub(super) use catalogue::Abilities;
pub(super) use sheets::Sheet;
pub(super) use state::{AbilityState, Recovery};
pub(super) use system::{ActionRules, Flow, Landing};
pub(crate) use traits::{apply_to_key, apply_trait, merge, with_names};
pub(crate) use when::{names_in, nearest, with_steps_numbered};
