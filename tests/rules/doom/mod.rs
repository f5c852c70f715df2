//! The `doom` system. A script gives each hero's initiative, and then for each attack its test, its Doom roll and
//! its damage.

mod attacks;
mod defence;
mod effects;
mod gifts;
mod range;
mod readings;
mod recovery;
mod turns;

use crate::Table;

// Faces of a d20 against an attribute of 10.
pub const CRITICAL: u32 = 1;
pub const PASS: u32 = 5;
pub const FAIL: u32 = 15;
pub const FUMBLE: u32 = 20;
pub const EARLY: u32 = PASS;
pub const LATE: u32 = FAIL;

// Faces of any Doom die.
pub const HOLDS: u32 = 3;
pub const STEPS: u32 = 2;

pub const CAST: &str = "
    system = 'doom'
    max_rounds = 1
    heroes.ana = { hp = 20, tactics = { repeat = false, target = 'first' } }
    heroes.bea = { hp = 20, tactics = { repeat = false, target = 'first' }, count = 0 }
    foes.orc = { hp = 50, damage = 4, tactics.target = 'first' }
    foes.imp = { hp = 50, damage = 4, tactics.target = 'first', count = 0 }
";

/// One round of ana against an orc. Bea and an imp are their twins, absent unless given a `count`.
pub fn fight(changes: &str) -> Table {
    Table::new(CAST, changes)
}

/// The same against foes who never attack.
pub fn practice(changes: &str) -> Table {
    fight(&format!("foes.*.attacks=0 {changes}"))
}

pub fn day(steps: &str, changes: &str) -> Table {
    let cast = CAST.replace("'first', count = 0", "'first'");
    Table::new(&format!("{cast}steps = [{steps}]"), changes)
}
