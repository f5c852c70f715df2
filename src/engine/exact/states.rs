//! Numbers the states of a step, and stores them compactly.

use crate::engine::day::{
    field::{Field, NONE, Slot},
    status::{OUT, Status},
};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// A point in a step at which chance has a say, or the step's end.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) field: Field<i16>,
    /// The next operation of the step's program.
    pub(crate) op: usize,
    pub(crate) opens_round: bool,
    /// Hit points that the foes lost, once they have been dismissed.
    pub(crate) dealt: u32,
    /// Hit points restored since the round or the step began.
    pub(crate) healed: u32,
}

const HEADER: usize = 11;
const SLOT: usize = 5;

impl State {
    /// Like `clone_from`, which a derived `Clone` would allocate for.
    pub(super) fn copy_from(&mut self, other: &Self) {
        let mut slots = std::mem::take(&mut self.field.slots);
        slots.clone_from(&other.field.slots);
        *self = Self { field: Field { slots, ..other.field }, ..*other };
    }

    /// Merges the states of a fight that differ only in the turn and the condition that the fallen once had.
    /// A hero keeps its condition, which matters afterwards.
    pub(super) fn forget_the_fallen(&mut self, heroes: usize) {
        let Field { slots, turn, .. } = &mut self.field;
        while let Some(fallen) = slots.iter().position(|slot| slot.is_out(0) && slot.rank != NONE) {
            let rank = std::mem::replace(&mut slots[fallen].rank, NONE);
            for later in
                slots.iter_mut().map(|slot| &mut slot.rank).chain([&mut *turn]).filter(|other| **other > rank)
            {
                *later -= 1;
            }
            if fallen >= heroes {
                slots[fallen].status = Status { flags: OUT, number: 0 };
            }
        }
    }

    fn write(&self, words: &mut Vec<i16>) {
        let Field { turn, ending, going, periods, .. } = self.field;
        let halves = |number: u32| [number as i16, (number >> 16) as i16];
        let ([a, b], [c, d], [e, f]) = (halves(self.op as u32), halves(self.dealt), halves(self.healed));
        words.resize(HEADER + SLOT * self.field.slots.len(), 0);
        let (header, slots) = words.split_at_mut(HEADER);
        header.copy_from_slice(&[turn, ending, going, periods, self.opens_round.into(), a, b, c, d, e, f]);
        for (words, slot) in slots.as_chunks_mut().0.iter_mut().zip(&self.field.slots) {
            *words = [slot.hp, slot.status.flags, slot.status.number, slot.rank, slot.score];
        }
    }

    fn read(words: &[i16]) -> Self {
        let whole = |at: usize| u32::from(words[at] as u16) | u32::from(words[at + 1] as u16) << 16;
        let slot = |&[hp, flags, number, rank, score]: &[i16; SLOT]| Slot {
            hp,
            status: Status { flags, number },
            rank,
            score,
        };
        let slots = words[HEADER..].as_chunks().0.iter().map(slot).collect();
        let field = Field { slots, turn: words[0], ending: words[1], going: words[2], periods: words[3] };
        Self { field, opens_round: words[4] == 1, op: whole(5) as usize, dealt: whole(7), healed: whole(9) }
    }
}

pub(super) struct States {
    words: Vec<i16>,
    /// Where each state's words start, and where the last one's end.
    starts: Vec<usize>,
    /// Half of each state's hash, which spares a look at its words, and its number.
    numbers: HashTable<(u32, u32)>,
    in_hand: Vec<i16>,
}

impl States {
    pub(super) fn new() -> Self {
        Self { words: Vec::new(), starts: vec![0], numbers: HashTable::new(), in_hand: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn get(&self, number: usize) -> State {
        State::read(&self.words[self.starts[number]..self.starts[number + 1]])
    }

    /// The state's number. States are numbered in the order in which they are first seen.
    pub(super) fn number(&mut self, state: &State) -> u32 {
        state.write(&mut self.in_hand);
        let widen = |half: u32| u64::from(half) << 32 | u64::from(half);
        let half = FxBuildHasher.hash_one(&self.in_hand) as u32;
        let is_same = |&(other, number): &(u32, u32)| {
            other == half
                && self.words[self.starts[number as usize]..self.starts[number as usize + 1]] == self.in_hand
        };
        if let Some(&(_, known)) = self.numbers.find(widen(half), is_same) {
            return known;
        }
        let next = self.len() as u32;
        self.numbers.insert_unique(widen(half), (half, next), |&(half, _)| widen(half));
        self.words.extend_from_slice(&self.in_hand);
        self.starts.push(self.words.len());
        next
    }
}
