//! A day as a graph of states, with every option of every choice.
//!
//! The first hero's hit points are left out of the states, since most of what can happen is the same whatever they
//! are. Each state has a row of values instead, one for each number of them.

use super::{block::LANES, plan::Open};
use crate::engine::{
    interface::{
        choice::{Alternative, Offer},
        day::Side,
    },
    outcomes::cache::Needs,
    state::{change::Packed, day_state::DayState, words::WordSet},
};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ops::Range;

/// The state in which the day is lost or drawn. A move that cannot be made leads there too.
pub(super) const LOST: u32 = 0;
pub(super) const WON: u32 = 1;

pub(super) struct Graph {
    /// The length of a row: the first hero's hit points, and one.
    pub(super) width: usize,
    pub(super) needs: Needs,
    pub(super) states: WordSet,
    pub(super) start: u32,
    /// Where each state's cases start, and where the last one's end.
    pub(super) first_case: Vec<u32>,
    pub(super) cases: Vec<Case>,
    /// For each case in turn, the state to which each result of its tree leads.
    pub(super) destinations: Vec<u32>,
    pub(super) trees: Vec<Tree>,
    pub(super) offers: IndexSet<Offer, FxBuildHasher>,
    /// How many choices there are, counting each number of hit points apart.
    pub(super) choices: usize,
}

/// A state's next procedure, for one target and a range of the first hero's hit points.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) hp: Range<u16>,
    /// The actor's slot and the target's.
    pub(super) slots: [i16; 2],
    /// It is one of so many that are equally likely.
    pub(super) one_in: u16,
    pub(super) tree: u32,
    pub(super) first_destination: u32,
    pub(super) first_choice: u32,
}

/// The choices of a procedure, and what can come of each way to make them.
#[derive(Default)]
pub(super) struct Tree {
    /// Each choice is followed by the branches of its options, in order.
    pub(super) branches: Vec<Branch>,
    pub(super) moves: Vec<Move>,
    /// The distinct changes that the moves make, and whether they leave the first hero with no hit points.
    pub(super) results: IndexSet<(Packed, bool), FxBuildHasher>,
    pub(super) choices: usize,
}

#[derive(Clone)]
pub(super) enum Branch {
    Choice(Choice),
    /// Of these moves.
    Roll(Range<u32>),
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) by: Side,
    pub(super) offer: u32,
    /// Its place among the tree's choices.
    pub(super) number: u32,
    /// The branch after its last option's.
    pub(super) end: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) chance: f64,
    pub(super) result: u32,
    /// By the first hero.
    pub(super) lost: u16,
    pub(super) healed: u16,
    /// It is made only by one who is left with no hit points. Otherwise, only by one who is left with some.
    pub(super) falls: bool,
}

impl Move {
    /// None if it is not made with so many hit points.
    #[inline(always)]
    pub(super) fn hp_after(&self, hp: usize, width: usize) -> Option<usize> {
        let after = (hp.saturating_sub(self.lost.into()) + usize::from(self.healed)).min(width - 1);
        (self.falls == (after == 0)).then_some(after)
    }
}

impl Tree {
    /// The first branch of each option of the choice at `at`.
    #[inline(always)]
    pub(super) fn options(&self, at: usize) -> impl Iterator<Item = usize> {
        let end = self.end_of(at);
        std::iter::successors(Some(at + 1), move |&at| Some(self.end_of(at)).filter(|&next| next < end))
    }

    #[inline(always)]
    fn end_of(&self, at: usize) -> usize {
        if let Branch::Choice(choice) = self.branches[at] { choice.end as usize } else { at + 1 }
    }

    #[inline(always)]
    pub(super) fn moves(&self, roll: &Range<u32>) -> &[Move] {
        &self.moves[roll.start as usize..roll.end as usize]
    }
}

impl Case {
    #[inline(always)]
    pub(super) fn hp(&self) -> Range<usize> {
        self.hp.start.into()..self.hp.end.into()
    }

    /// Where one of its choices is among all those of the graph, for each of its numbers of hit points.
    #[inline(always)]
    pub(super) fn places_of(&self, choice: Choice) -> Range<usize> {
        let first = self.first_choice as usize + choice.number as usize * self.hp.len();
        first..first + self.hp.len()
    }
}

impl Graph {
    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub(super) fn cases(&self, state: u32) -> &[Case] {
        &self.cases[self.first_case[state as usize] as usize..self.first_case[state as usize + 1] as usize]
    }

    #[inline(always)]
    pub(super) fn tree(&self, case: &Case) -> &Tree {
        &self.trees[case.tree as usize]
    }

    /// By result.
    #[inline(always)]
    pub(super) fn destinations(&self, case: &Case) -> &[u32] {
        &self.destinations[case.first_destination as usize..][..self.tree(case).results.len()]
    }

    /// All that a state can lead to, with repeats.
    pub(super) fn successors(&self, state: u32) -> &[u32] {
        let cases = self.cases(state);
        let Some((first, last)) = cases.first().zip(cases.last()) else { return &[] };
        let end = last.first_destination as usize + self.tree(last).results.len();
        &self.destinations[first.first_destination as usize..end]
    }

    /// Where a state's row is, among those of all.
    #[inline(always)]
    pub(super) fn row(&self, state: u32) -> Range<usize> {
        let start = LANES + state as usize * self.width;
        start..start + self.width
    }

    /// The room that all the rows take, with enough on each side for a block to overhang them.
    pub(super) fn cells(&self) -> usize {
        self.len() * self.width + 2 * LANES
    }

    pub(super) fn open(&self, is_open: impl Fn(&Offer, &Alternative) -> bool) -> Open {
        let of_offer = |offer: &Offer| {
            let options = offer.options.iter().enumerate();
            options.map(|(place, option)| place == 0 || is_open(offer, option)).collect()
        };
        self.offers.iter().map(of_offer).collect()
    }

    pub(super) fn get(&self, state: u32) -> (Point, DayState<i16>) {
        let words = self.states.get(state);
        (
            Point { step: words[0] as usize, op: words[1] as usize, periods: words[2] },
            DayState::read(&words[3..]),
        )
    }
}

/// How far a day has come.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) step: usize,
    /// The next operation of the step's program.
    pub(super) op: usize,
    /// Those that have begun, in a rest that allows only so many.
    pub(super) periods: i16,
}

impl Point {
    /// The words of a state. All that they keep of the first hero's hit points is whether there are any.
    #[inline(always)]
    pub(super) fn write(self, day: &mut DayState<i16>, words: &mut Vec<i16>) {
        day.slots[0].hp = day.slots[0].hp.min(1);
        words.clear();
        words.extend([self.step as i16, self.op as i16, self.periods]);
        day.write(words);
    }
}
