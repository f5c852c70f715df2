//! How large a dice expression may be. All of it is checked while parsing, before any long sum starts.

/// The most characters in a dice expression.
pub(super) const MAX_LENGTH: usize = 200;
/// The most dice in an expression, before rerolls and explosions.
pub(super) const MAX_DICE: u32 = 1_000;
/// The most sides on a die.
pub(super) const MAX_SIDES: i32 = 10_000;
/// The most rolls that an exploding die may need before its chance of going on is negligible.
pub(super) const MAX_EXPLODING_ROLLS: u32 = 1_000;
/// The most that the parts of any sum may come to, whatever their signs.
pub(super) const MAX_TOTAL: i32 = 1_000_000;
/// The most steps of arithmetic that an expression's distribution may need: about a second's worth.
pub(super) const MAX_WORK: u64 = 1_000_000_000;

/// The most steps for the explosions of one die, which are worked out while parsing.
pub(super) const MAX_DIE_WORK: u64 = 10_000_000;
