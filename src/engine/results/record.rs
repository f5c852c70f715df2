//! Reads the state at the end of a step into a tally.

use super::{histogram::Histogram, tally::Tally};
use crate::engine::{
    interface::{
        day::{Activity, Day},
        rules::Fate,
    },
    state::{
        day_state::DayState,
        lanes::{Lanes, MAX_LANES, each_lane},
    },
};

/// The series that each step has.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    Ending,
    Rounds,
    Dealt,
    Taken,
    HpLeft,
    Down,
    Killed,
    Afflicted,
    WorstGrade,
    Reached,
    Periods,
}

/// The series that each hero has for each step of an itemised day.
#[derive(Clone, Copy)]
pub(crate) enum HeroMeasure {
    Standing,
    HpLeft,
    Grade,
}

const MEASURES: usize = Measure::Periods as usize + 1;
const HERO_MEASURES: usize = HeroMeasure::Grade as usize + 1;

/// What adds up over a day.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) rounds: u32,
    pub(crate) dealt: u32,
    /// To the heroes.
    healed: u32,
}

impl Totals {
    /// By side. What the foes get back they must first have lost.
    #[inline(always)]
    pub(crate) fn add_healed(&mut self, [heroes, foes]: [u32; 2]) {
        (self.healed, self.dealt) = (self.healed.saturating_add(heroes), self.dealt.saturating_add(foes));
    }
}

/// Where one step's series are in a tally.
#[derive(Clone, Copy)]
pub(crate) struct StepSeries {
    first: usize,
    itemised: bool,
    is_rest: bool,
    party_hp: u32,
}

impl StepSeries {
    pub(crate) fn of(day: &Day, step: usize) -> Self {
        let per_step = MEASURES + if day.itemised { HERO_MEASURES * day.heroes } else { 0 };
        let is_rest = day.steps.get(step).is_some_and(|step| matches!(step.activity, Activity::Rest { .. }));
        Self { first: step * per_step, itemised: day.itemised, is_rest, party_hp: day.party_hp() }
    }

    /// The number of series that all the steps take up.
    pub(crate) fn end(day: &Day) -> usize {
        Self::of(day, day.steps.len()).first
    }

    #[inline(always)]
    pub(crate) fn index(self, measure: Measure) -> usize {
        self.first + measure as usize
    }

    #[inline(always)]
    pub(crate) fn hero_index(self, hero: usize, measure: HeroMeasure) -> usize {
        self.first + MEASURES + hero * HERO_MEASURES + measure as usize
    }

    #[inline(always)]
    pub(crate) fn add(self, tally: &mut Tally, measure: Measure, value: u32, weight: f64) {
        tally.series[self.index(measure)].add(value, weight);
    }

    /// Records what the state alone shows in these lanes, each with this weight.
    #[inline(always)]
    pub(crate) fn record_party<V: Lanes>(
        self,
        tally: &mut Tally,
        state: &DayState<V>,
        lanes: u64,
        weight: f64,
    ) {
        let zero = state.going.splat(0);
        let (mut down, mut killed, mut afflicted, mut worst_grade) = (zero, zero, zero, zero);
        for (hero, slot) in state.slots.iter().enumerate() {
            let (standing, grade) = (slot.status.standing(), slot.fate & Fate::GRADE);
            down.count(!standing);
            killed.count(slot.fate.has(Fate::KILLED));
            afflicted.count(slot.fate.has(Fate::AFFLICTED));
            worst_grade = worst_grade.max(grade);
            if self.itemised {
                let series = |measure| self.hero_index(hero, measure);
                add_few(
                    &mut tally.series[series(HeroMeasure::Standing)],
                    V::select(standing, zero + 1, zero),
                    lanes,
                    weight,
                );
                add_few(&mut tally.series[series(HeroMeasure::Grade)], grade, lanes, weight);
                let hp_left = &mut tally.series[series(HeroMeasure::HpLeft)];
                each_lane(lanes).for_each(|lane| hp_left.add(slot.hp.lane(lane) as u32, weight));
            }
        }
        let of_any_day = [
            (Measure::Ending, state.ending),
            (Measure::Down, down),
            (Measure::Killed, killed),
            (Measure::Afflicted, afflicted),
            (Measure::WorstGrade, worst_grade),
        ];
        for (measure, values) in of_any_day {
            add_few(&mut tally.series[self.index(measure)], values, lanes, weight);
        }
        if self.itemised {
            add_few(&mut tally.series[self.index(Measure::Reached)], state.going, lanes, weight);
        }
        let (hp, hp_left) =
            (state.total_hp(0..state.slots.len()), &mut tally.series[self.index(Measure::HpLeft)]);
        each_lane(lanes).for_each(|lane| hp_left.add(hp[lane], weight));
    }

    /// Records the periods of a rest, or else returns the rounds that so long a step adds to the day.
    #[inline(always)]
    pub(crate) fn record_length(self, tally: &mut Tally, length: u32, weight: f64) -> u32 {
        if self.is_rest {
            self.add(tally, Measure::Periods, length, weight);
        }
        if self.is_rest { 0 } else { length }
    }

    /// By lane, the hit points that the party is short of.
    #[inline(always)]
    pub(crate) fn shortfall<V: Lanes>(self, state: &DayState<V>) -> [u32; MAX_LANES] {
        let mut all = state.total_hp(0..state.slots.len());
        for hp in &mut all[..V::WIDTH] {
            *hp = self.party_hp - *hp;
        }
        all
    }

    /// Records one trial's totals, given the hit points that the party is short of.
    #[inline(always)]
    pub(crate) fn record_totals(self, tally: &mut Tally, totals: Totals, shortfall: u32) {
        self.add(tally, Measure::Rounds, totals.rounds, 1.0);
        self.add(tally, Measure::Dealt, totals.dealt, 1.0);
        self.add(tally, Measure::Taken, shortfall.saturating_add(totals.healed), 1.0);
    }
}

/// Adds lanes that have few distinct values, all the equal ones at once.
#[inline(always)]
fn add_few<V: Lanes>(histogram: &mut Histogram, values: V, mut lanes: u64, weight: f64) {
    while lanes != 0 {
        let value = values.lane(lanes.trailing_zeros() as usize);
        let equal = V::bits(values.is(value)) & lanes;
        histogram.add(value as u32, weight * f64::from(equal.count_ones()));
        lanes ^= equal;
    }
}
