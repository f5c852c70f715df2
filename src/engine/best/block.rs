//! The values of a state for a run of the first hero's hit points, in a size that suits vector code.

use super::graph::Move;
use crate::engine::interface::day::Side;
use std::{array, ops::Range};

pub(super) const LANES: usize = 16;

/// Lanes beyond the end of a row hold what follows it, and are never used.
#[derive(Clone, Copy)]
pub(super) struct Block(pub(super) [f64; LANES]);

/// What one move adds to a block.
#[derive(Clone, Copy)]
pub(super) struct Term {
    chance: f64,
    /// The place among all the values of the one to which the first lane leads.
    first: u32,
    /// How many lanes, from the first, lose all their hit points.
    fallen: u8,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Stands,
    Falls,
    /// No lane gets more than so many hit points beyond those that the first does.
    Heals {
        room: u8,
    },
}

/// A window on it picks out the lanes from some lane on, or those before it.
static STAIRS: [f64; 3 * LANES] = {
    let (mut stairs, mut at) = ([0.0; _], LANES);
    while at < 2 * LANES {
        (stairs[at], at) = (1.0, at + 1);
    }
    stairs
};

#[inline(always)]
fn window(all: &[f64], first: usize) -> &[f64] {
    &all[first..][..LANES]
}

impl Term {
    /// For the block that starts at `min_hp`, given the row to which the move leads. None if no lane makes it.
    #[inline(always)]
    pub(super) fn new(made: &Move, row: Range<usize>, min_hp: usize) -> Option<Self> {
        let (lost, healed) = (usize::from(made.lost), usize::from(made.healed));
        let fallen = (lost + 1).saturating_sub(min_hp).min(LANES);
        let (first, kind) = if healed > 0 {
            let after = (min_hp.saturating_sub(lost) + healed).min(row.len() - 1);
            (row.start + after, Kind::Heals { room: (row.len() - 1 - after).min(LANES) as u8 })
        } else if made.falls {
            (Some(row.start).filter(|_| fallen > 0)?, Kind::Falls)
        } else {
            ((fallen < LANES).then(|| row.start + min_hp - lost)?, Kind::Stands)
        };
        Some(Self { chance: made.chance, first: first as u32, fallen: fallen as u8, kind })
    }
}

impl Block {
    pub(super) const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub(super) fn add(&mut self, term: &Term, values: &[f64]) {
        let (first, fallen) = (term.first as usize, usize::from(term.fallen));
        match term.kind {
            Kind::Stands => {
                let (row, stands) = (window(values, first), window(&STAIRS, LANES - fallen));
                self.update(|lane, own| own + term.chance * stands[lane] * row[lane]);
            }
            Kind::Falls => {
                let (worth, falls) = (term.chance * values[first], window(&STAIRS, 2 * LANES - fallen));
                self.update(|lane, own| own + worth * falls[lane]);
            }
            Kind::Heals { room } => {
                let after = after_healing(&values[first..][..=room.into()], fallen);
                self.update(|lane, own| own + term.chance * after[lane]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn keep_better(&mut self, Self(other): &Self, side: Side) {
        // Unlike `f64::max`, each of these is one instruction.
        match side {
            Side::Heroes => self.update(|lane, own| if own > other[lane] { own } else { other[lane] }),
            Side::Foes => self.update(|lane, own| if own < other[lane] { own } else { other[lane] }),
        }
    }

    /// Adds a share of its first lanes to the start of `sums`.
    #[inline(always)]
    pub(super) fn add_onto(mut self, sums: &mut [f64], share: f64, lanes: usize) {
        let (sums, wanted) = (&mut sums[..LANES], window(&STAIRS, 2 * LANES - lanes.min(LANES)));
        self.update(|lane, own| sums[lane] + share * wanted[lane] * own);
        sums.copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn update(&mut self, new: impl Fn(usize, f64) -> f64) {
        for (lane, own) in self.0.iter_mut().enumerate() {
            *own = new(lane, *own);
        }
    }
}

/// All the lanes that fall are healed to the same hit points, and none beyond the end of the row.
#[inline(never)]
fn after_healing(row: &[f64], fallen: usize) -> [f64; LANES] {
    array::from_fn(|lane| row[lane.saturating_sub(fallen.saturating_sub(1)).min(row.len() - 1)])
}
