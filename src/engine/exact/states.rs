//! Numbers the states of a step, and stores them compactly.
//!
//! Most states differ from many others only in hit points. So each is kept as its hit points and its *shape*: all the
//! rest, which includes who has any left.

use crate::engine::state::{day_state::DayState, program::Program, words::WordSet};
use rustc_hash::FxHashMap;

/// A point in a step at which chance has a say, or the step's end.
#[derive(Clone, Debug)]
pub(crate) struct ChainState {
    pub(crate) day: DayState<i16>,
    /// The next operation of the step's program.
    pub(crate) op: usize,
    /// A round of a fight, or a period of rest, is about to begin.
    pub(crate) opens_round: bool,
    /// The hit points that the foes were short of, once they have been removed.
    pub(crate) foes_shortfall: u32,
    /// By side, the hit points restored since the round or the step began, if the chain keeps them in its states.
    pub(crate) healed: [u32; 2],
}

const HEADER: usize = 8;

impl ChainState {
    pub(crate) fn new(day: DayState<i16>) -> Self {
        Self { day, op: 0, opens_round: false, foes_shortfall: 0, healed: [0; 2] }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.day.copy_from(&other.day);
        (self.op, self.opens_round) = (other.op, other.opens_round);
        (self.foes_shortfall, self.healed) = (other.foes_shortfall, other.healed);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StateKey {
    pub(super) shape: u32,
    /// Of the first slots, as many as fit. Those of any others are part of the shape.
    pub(super) hp: u32,
}

/// Where one slot's hit points are in a key. The default is for a slot that has none there.
#[derive(Clone, Copy, Default)]
pub(super) struct HpField {
    shift: u32,
    mask: u32,
}

impl HpField {
    #[inline(always)]
    pub(super) fn set(self, all: u32, hp: i16) -> u32 {
        all & !(self.mask << self.shift) | (hp as u32 & self.mask) << self.shift
    }
}

/// States are numbered in the order in which they are first seen.
pub(super) struct States {
    fields: Vec<HpField>,
    /// Every slot has a field.
    holds_all_hp: bool,
    shapes: WordSet,
    keys: Vec<StateKey>,
    numbers: FxHashMap<StateKey, u32>,
    words: Vec<i16>,
}

impl States {
    pub(super) fn new(program: &Program) -> Self {
        let fields = program.profiles.iter().scan(0, |used, profile| {
            let (shift, bits) = (*used, i16::BITS - profile.max_hp.leading_zeros());
            *used += bits;
            (*used <= u32::BITS).then_some(HpField { shift, mask: (1 << bits) - 1 })
        });
        let (fields, (shapes, keys, numbers, words)) = (Vec::from_iter(fields), Default::default());
        Self { holds_all_hp: fields.len() == program.profiles.len(), fields, shapes, keys, numbers, words }
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(super) fn key(&self, number: u32) -> StateKey {
        self.keys[number as usize]
    }

    pub(super) fn field(&self, slot: i16) -> HpField {
        self.fields.get(slot as usize).copied().unwrap_or_default()
    }

    pub(super) fn holds_all_hp(&self) -> bool {
        self.holds_all_hp
    }

    pub(super) fn get(&self, number: u32) -> ChainState {
        let StateKey { shape, hp } = self.key(number);
        let words = self.shapes.get(shape);
        let mut day = DayState::read(&words[HEADER..]);
        for (slot, field) in day.slots.iter_mut().zip(&self.fields) {
            slot.hp = (hp >> field.shift & field.mask) as i16;
        }
        let whole = |at: usize| u32::from(words[at] as u16) | u32::from(words[at + 1] as u16) << 16;
        ChainState {
            day,
            op: words[0] as usize,
            opens_round: words[1] == 1,
            foes_shortfall: whole(2),
            healed: [whole(4), whole(6)],
        }
    }

    /// Leaves the state with only its shape.
    pub(super) fn number(&mut self, state: &mut ChainState) -> u32 {
        let mut hp = 0;
        for (slot, field) in state.day.slots.iter_mut().zip(&self.fields) {
            (hp, slot.hp) = (field.set(hp, slot.hp), slot.hp.min(1));
        }
        let halves = |number: u32| [number as i16, (number >> 16) as i16];
        let ([a, b], [[c, d], [e, f]]) = (halves(state.foes_shortfall), state.healed.map(halves));
        self.words.clear();
        self.words.extend([state.op as i16, state.opens_round.into(), a, b, c, d, e, f]);
        state.day.write(&mut self.words);
        let shape = self.shapes.insert(&self.words);
        self.number_key(StateKey { shape, hp })
    }

    #[inline(always)]
    pub(super) fn number_key(&mut self, key: StateKey) -> u32 {
        match self.numbers.get(&key) {
            Some(&number) => number,
            None => self.add(key),
        }
    }

    fn add(&mut self, key: StateKey) -> u32 {
        let number = self.keys.len() as u32;
        self.keys.push(key);
        self.numbers.insert(key, number);
        number
    }
}
