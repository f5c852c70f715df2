//! The most that a scenario may hold. The range of each key is in its [`Key`](crate::rules::Key).

pub(crate) use crate::rules::common_keys::MAX_COMBATANTS;
pub use crate::rules::common_keys::MAX_TRIALS;

/// The most combatants over a whole day.
pub(crate) const MAX_DAY_COMBATANTS: i64 = 1_000;
/// The most heroes, or foes, that a scenario describes.
pub(crate) const MAX_SHEETS: usize = 1_000;
/// The most steps in a day.
pub(crate) const MAX_STEPS: usize = 50;
/// The largest total of a damage or healing expression, either way.
pub(crate) const MAX_DAMAGE: i64 = 10_000;
/// The most bytes in a scenario, with all that it includes and its rosters.
pub const MAX_BYTES: u64 = 10 << 20;
/// The most files that a scenario reads, itself among them.
pub(crate) const MAX_FILES: usize = 100;
/// How deep includes may nest.
pub(crate) const MAX_INCLUDE_DEPTH: usize = 16;
/// The most characters in the name of a combatant or variant.
pub(crate) const MAX_NAME: usize = 80;
/// The most characters in a title, a path or any other one value.
pub(crate) const MAX_TEXT: usize = 1_000;
/// The most creatures in a scenario's rosters.
pub(crate) const MAX_ROSTER_ROWS: usize = 10_000;
/// The most columns in a roster.
pub(crate) const MAX_ROSTER_COLUMNS: usize = 200;
/// The most variants of a scenario.
pub(crate) const MAX_VARIANTS: usize = 100;
/// The most expectations of a scenario or a variant, and the most values that a variant sets.
pub(crate) const MAX_ENTRIES: usize = 1_000;
/// The most values in a list to vary over.
pub(crate) const MAX_VALUES: usize = 1_000_000;
/// The most sides of a die on a usage chain.
pub(crate) const MAX_SIDES: i64 = 1_000;
/// The most dice on a usage chain.
pub(crate) const MAX_CHAIN: usize = 20;
/// The most entries in a pattern of uses.
pub(crate) const MAX_PATTERN: usize = 100;
