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
use smallvec::SmallVec;
use std::cmp::{max, min};

/// From the least hit points to the most.
type HpRange = (i16, i16);

/// The answers to one filter.
#[derive(Default)]
pub(super) struct FilterAnswers {
    /// By sheet number.
    sheets: Vec<SheetAnswers>,
    /// How many states it has answers for in all.
    states: usize,
}

#[derive(Clone)]
struct SheetAnswers {
    by_state: Vec<SmallVec<[HpRange; 4]>>,
    /// Every state passes within the one, and none outside the other.
    always: HpRange,
    ever: HpRange,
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
        const NOWHERE: HpRange = (i16::MAX, -1);
        let counts = evaluator.states_by_sheet();
        self.sheets.resize(
            counts.len(),
            SheetAnswers { by_state: Vec::new(), always: (0, i16::MAX - 1), ever: NOWHERE },
        );
        self.states = evaluator.states();
        for ((sheet, answers), count) in (0..).zip(&mut self.sheets).zip(counts) {
            for number in answers.by_state.len()..count {
                let (mut ranges, mut hp) = (SmallVec::<[HpRange; 4]>::new(), 0);
                while hp < i16::MAX {
                    let (passes, up_to) =
                        evaluator.passes(filter, Participant { sheet, number: number as i16 }, hp);
                    ranges.extend(passes.then_some((hp, up_to)));
                    hp = up_to + 1;
                }
                let (first, last) = (*ranges.first().unwrap_or(&NOWHERE), *ranges.last().unwrap_or(&NOWHERE));
                answers.always = (max(answers.always.0, first.0), min(answers.always.1, first.1));
                answers.ever = (min(answers.ever.0, first.0), max(answers.ever.1, last.1));
                answers.by_state.push(ranges);
            }
        }
    }
}

impl<V: Lanes> LaneFilter<V> for FilterAnswers {
    #[inline(always)]
    fn passing(&self, _: Filter, profile: &Profile, slot: &Slot<V>, lanes: u64) -> u64 {
        let SheetAnswers { by_state, always, ever } = &self.sheets[profile.sheet as usize];
        let mut passing = within(slot.hp, *always);
        for lane in each_lane(lanes & within(slot.hp, *ever) & !passing) {
            // The numbers run out only once the play has failed.
            let ranges =
                by_state.get(usize::from(slot.status.number.lane(lane) as u16)).into_iter().flatten();
            passing |= ranges.fold(0, |passes, &range| passes | within(slot.hp.lane(lane), range)) << lane;
        }
        passing
    }
}

#[inline(always)]
fn within<V: Lanes>(hp: V, (min, max): HpRange) -> u64 {
    V::bits(!hp.less_than(hp.splat(min)) & !hp.splat(max).less_than(hp))
}
