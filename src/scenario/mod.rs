//! From text to a checked scenario.
//!
//! ```
//! use doomdie::scenario::Scenario;
//!
//! let text = "system = 'doom'\nheroes.knight.con = 12\nfoes.bandit.level = 2";
//! let harder = Scenario::parse(text, "duel")?.set("foes.bandit.level", "4")?;
//! assert_eq!(harder.resolved()["foes"]["bandit"]["hp"], 20);
//! # Ok::<(), doomdie::scenario::ScenarioError>(())
//! ```
//!
//! A file travels through the folders in this order, and each uses only those before it: `text` reads it into a
//! tree, `keys` checks each value, `roster` does both for a spreadsheet, `draft` holds what was written and resolves
//! it, and `checked` is the result. `load` leads a file along that way.

mod checked;
mod draft;
mod error;
mod keys;
mod library;
#[doc(hidden)]
pub mod limits;
mod load;
mod roster;
mod schema;
mod spelling;
mod text;

pub(crate) use checked::cells::{Cell, Topic};
#[doc(hidden)]
pub use checked::duel::Opponent;
pub use checked::scenario::Scenario;
pub use checked::settings::{Owner, Setting};
pub use draft::difficulty::Difficulty;
pub use draft::expect::{Bound, Expectation};
pub use draft::variants::Variant;
pub(crate) use error::series;
pub use error::{Mistake, Place, ScenarioError};
pub use keys::table::Side;
pub use library::{BuiltIn, BuiltIns, Library};
#[doc(hidden)]
pub use load::examples::Example;
pub(crate) use load::fragments::{files_named_by, without_fragments};
pub(crate) use load::record::RECORD_FORMAT;
#[doc(hidden)]
pub use schema::key_tables;
pub use schema::schema;
pub(crate) use text::files::{Files, has_extension, identity};
#[doc(hidden)]
pub use text::number::{parse_number, parse_whole};

// For the workbench, which holds a scenario as text and edits that.
pub(crate) use draft::vary::items;
pub(crate) use keys::value::text_of;
pub(crate) use load::assemble::Foes;
pub(crate) use spelling::Spelt;
pub(crate) use text::editing::{append_comment, each_heading, editable, with_line_endings_of};
pub(crate) use text::memory::{Contents, MemoryFolder, normalised};
pub(crate) use text::sections;
