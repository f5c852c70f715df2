//! Keeps the hit points at which each state passes a filter, so that most lanes are answered without looking at theirs.

use crate::engine::{
    interface::aim::Filter,
    outcomes::evaluator::Evaluator,
    state::{
        call::Participant,
        day_state::Slot,
        lane_facts::LaneFilter,
        lanes::{Lanes, each_lane},
        program::Profile,
    },
};
use std::cmp::{max, min};

/// From the least hit points to the most.
type HpRange = (i16, i16);

/// The answers to one filter.
#[derive(Default)]
pub(super) struct FilterAnswers {
    /// By sheet number, the first range of each state, then the second, and so on. Few filters have more than one.
    sheets: Vec<Vec<Ranges>>,
    /// How many states it has answers for in all.
    states: usize,
}

/// For each state of a sheet, a range in which it passes.
#[derive(Clone)]
struct Ranges {
    by_state: Vec<HpRange>,
    /// Every state passes within the one, and none outside the other.
    always: HpRange,
    ever: HpRange,
}

const NOWHERE: HpRange = (i16::MAX, -1);

impl Ranges {
    const EMPTY: Self = Self { by_state: Vec::new(), always: (0, i16::MAX), ever: NOWHERE };

    fn push(&mut self, (least, most): HpRange) {
        self.always = (max(self.always.0, least), min(self.always.1, most));
        self.ever = (min(self.ever.0, least), max(self.ever.1, most));
        self.by_state.push((least, most));
    }
}

impl FilterAnswers {
    /// Takes in the states that have been numbered since it was last used.
    #[inline(always)]
    pub(super) fn updated(&mut self, filter: Filter, evaluator: &dyn Evaluator) -> &Self {
        if self.states != evaluator.states() {
            self.extend(filter, evaluator);
        }
        self
    }

    #[cold]
    fn extend(&mut self, filter: Filter, evaluator: &dyn Evaluator) {
        let counts = evaluator.states_by_sheet();
        self.sheets.resize(counts.len(), vec![Ranges::EMPTY]);
        self.states = evaluator.states();
        for ((sheet, all), count) in (0..).zip(&mut self.sheets).zip(counts) {
            for number in all[0].by_state.len()..count {
                let (mut nth, mut hp) = (0, 0);
                while hp < i16::MAX {
                    let (passes, up_to) =
                        evaluator.passes(filter, Participant { sheet, number: number as i16 }, hp);
                    if passes {
                        if nth == all.len() {
                            all.push(Ranges::EMPTY);
                            (0..number).for_each(|_| all[nth].push(NOWHERE));
                        }
                        all[nth].push((hp, up_to));
                        nth += 1;
                    }
                    hp = up_to + 1;
                }
                all[nth..].iter_mut().for_each(|ranges| ranges.push(NOWHERE));
            }
        }
    }
}

impl<V: Lanes> LaneFilter<V> for FilterAnswers {
    #[inline(always)]
    fn passing(&self, _: Filter, profile: &Profile, slot: &Slot<V>, lanes: u64) -> u64 {
        let mut passing = 0;
        for Ranges { by_state, always, ever } in &self.sheets[profile.sheet as usize] {
            passing |= within(slot.hp, *always);
            for lane in each_lane(lanes & within(slot.hp, *ever) & !passing) {
                let range = by_state[usize::from(slot.status.number.lane(lane) as u16)];
                passing |= within(slot.hp.lane(lane), range) << lane;
            }
        }
        passing
    }
}

#[inline(always)]
fn within<V: Lanes>(hp: V, (min, max): HpRange) -> u64 {
    V::bits(!hp.less_than(hp.splat(min)) & !hp.splat(max).less_than(hp))
}
