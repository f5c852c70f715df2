//! Numbers the states of a step, and stores them compactly.

use crate::engine::day::{
    field::{Field, Slot},
    status::Status,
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

    fn write(&self, words: &mut Vec<i16>) {
        let Field { turn, ending, going, periods, .. } = self.field;
        let halves = |number: u32| [number as i16, (number >> 16) as i16];
        let ([a, b], [c, d], [e, f]) = (halves(self.op as u32), halves(self.dealt), halves(self.healed));
        words.extend_from_slice(&[turn, ending, going, periods, self.opens_round.into(), a, b, c, d, e, f]);
        for slot in &self.field.slots {
            words.extend_from_slice(&[slot.hp, slot.status.flags, slot.status.number, slot.rank, slot.score]);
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
    numbers: HashTable<u32>,
}

impl States {
    pub(super) fn new() -> Self {
        Self { words: Vec::new(), starts: vec![0], numbers: HashTable::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn get(&self, number: usize) -> State {
        State::read(&self.words[self.starts[number]..self.starts[number + 1]])
    }

    /// The state's number. States are numbered in the order in which they are first seen.
    pub(super) fn number(&mut self, state: &State) -> u32 {
        let (start, next) = (self.words.len(), self.len() as u32);
        state.write(&mut self.words);
        let words_of =
            |&number: &u32| &self.words[self.starts[number as usize]..self.starts[number as usize + 1]];
        let hash = FxBuildHasher.hash_one(&self.words[start..]);
        if let Some(&known) = self.numbers.find(hash, |number| words_of(number) == &self.words[start..]) {
            self.words.truncate(start);
            return known;
        }
        self.numbers.insert_unique(hash, next, |number| FxBuildHasher.hash_one(words_of(number)));
        self.starts.push(self.words.len());
        next
    }
}
