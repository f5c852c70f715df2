//! One trial's state as a short run of words, and a set that numbers such runs.

use super::{
    day_state::{DayState, NONE, Slot},
    lanes::Lanes,
    standing::Standing,
    status::Status,
};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

const HEADER: usize = 5;

impl<V: Lanes> DayState<V> {
    /// One lane's trial.
    pub(crate) fn lane(&self, lane: usize) -> DayState<i16> {
        let one = |all: &V| all.lane(lane);
        let slot = |slot: &Slot<V>| Slot {
            hp: one(&slot.hp),
            status: slot.status.lane(lane),
            rank: one(&slot.rank),
            initiative: one(&slot.initiative),
            test: one(&slot.test),
            fate: one(&slot.fate),
        };
        let header = [&self.turn, &self.round, &self.held_target, &self.ending, &self.going].map(one);
        DayState::from_parts(header, self.slots.iter().map(slot).collect())
    }
}

impl DayState<i16> {
    /// Like `clone_from`, which a derived `Clone` would allocate for.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let mut slots = std::mem::take(&mut self.slots);
        slots.clone_from(&other.slots);
        *self = Self { slots, standing: other.standing.copy(), turn_order: Vec::new(), ..*other };
    }

    /// Appends its words. During a fight the results of solo procedures are all 0, and are left out.
    pub(crate) fn write(&self, words: &mut Vec<i16>) {
        words.extend([self.turn, self.round, self.held_target, self.ending, self.going]);
        for Slot { hp, status, rank, initiative, test, fate } in &self.slots {
            words.extend([*hp, status.flags, status.number, *rank]);
            if self.turn == NONE {
                words.extend([initiative, test, fate]);
            }
        }
    }

    pub(crate) fn read(words: &[i16]) -> Self {
        let slot = |words: &[i16]| {
            let slot = Slot::new(words[0], Status { flags: words[1], number: words[2] }, words[3]);
            if let [initiative, test, fate] = words[4..] {
                Slot { initiative, test, fate, ..slot }
            } else {
                slot
            }
        };
        let slots = words[HEADER..].chunks(if words[0] == NONE { 7 } else { 4 }).map(slot).collect();
        Self::from_parts(std::array::from_fn(|at| words[at]), slots)
    }

    fn from_parts([turn, round, held_target, ending, going]: [i16; HEADER], slots: Vec<Slot<i16>>) -> Self {
        let (standing, turn_order) = (Standing::nobody(0), Vec::new());
        let mut state = Self { slots, turn, round, held_target, ending, going, standing, turn_order };
        state.list_standing();
        state
    }
}

/// Numbers runs of words in the order in which they are first seen.
#[derive(Default)]
pub(crate) struct WordSet {
    words: Vec<i16>,
    /// Where each run ends.
    ends: Vec<usize>,
    /// Half of each run's hash, which spares a look at its words, and its number.
    numbers: HashTable<(u32, u32)>,
}

impl WordSet {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, number: u32) -> &[i16] {
        let start = number.checked_sub(1).map_or(0, |earlier| self.ends[earlier as usize]);
        &self.words[start..self.ends[number as usize]]
    }

    pub(crate) fn find(&self, words: &[i16]) -> Option<u32> {
        self.find_hashed(FxBuildHasher.hash_one(words) as u32, words)
    }

    pub(crate) fn insert(&mut self, words: &[i16]) -> u32 {
        let half = FxBuildHasher.hash_one(words) as u32;
        self.find_hashed(half, words).unwrap_or_else(|| {
            let next = self.len() as u32;
            self.numbers.insert_unique(widen(half), (half, next), |&(half, _)| widen(half));
            self.words.extend_from_slice(words);
            self.ends.push(self.words.len());
            next
        })
    }

    fn find_hashed(&self, half: u32, words: &[i16]) -> Option<u32> {
        let is_same = |&(other, number): &(u32, u32)| other == half && self.get(number) == words;
        self.numbers.find(widen(half), is_same).map(|&(_, number)| number)
    }
}

fn widen(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}
