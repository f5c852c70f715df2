//! The `pool` system. A script gives everyone's initiative, and then for each attack the attack roll, the defence
//! roll, the blow, any block and any test of self-control.

mod attacks;
mod dice;
mod turns;
mod wounds;

use crate::{Outcome, Table};

pub const CAST: &str = "
    system = 'pool'
    max_rounds = 1
    heroes = { ana = {}, bea = { count = 0 } }
    foes = { orc = {}, imp = { count = 0 } }
";

/// One round of ana against an orc, with ten dice for everything and 20 hit points each.
pub fn fight(changes: &str) -> Table {
    Table::new(CAST, changes)
}

pub fn day(steps: &str, changes: &str) -> Table {
    Table::new(&format!("{CAST}steps = [{steps}]"), changes)
}

/// Part of a script.
#[derive(Clone, Copy)]
pub enum Roll {
    /// Ten dice with so many successes, at any difficulty.
    Hits(usize),
    /// Ten dice that all show this face.
    All(u32),
    /// One die.
    Die(u32),
}

pub use Roll::*;

impl Table {
    #[track_caller]
    pub fn roll(&self, rolls: &[Roll]) -> Outcome {
        let faces = |roll: &Roll| match *roll {
            Hits(hits) => [vec![10; hits], vec![1; 10 - hits]].concat(),
            All(face) => vec![face; 10],
            Die(face) => vec![face],
        };
        self.play(&rolls.iter().flat_map(faces).collect::<Vec<_>>())
    }
}

/// Ana attacks once, and the orc takes no action that rolls a die.
#[track_caller]
pub fn attack(changes: &str, rolls: &[Roll]) -> Outcome {
    fight(&format!("orc.tactics.guard=always {changes}")).roll(&[&[Hits(5), Hits(3)], rolls].concat())
}

/// The same, once the orc is on guard.
#[track_caller]
pub fn attack_a_guard(changes: &str, rolls: &[Roll]) -> Outcome {
    fight(&format!("orc.tactics.guard=always {changes}")).roll(&[&[Hits(3), Hits(5)], rolls].concat())
}
