//! Reads a field at the end of a step into a tally.

use super::tally::Tally;
use crate::engine::day::{field::Field, lanes::Lanes, plan::Day};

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
    pub(crate) healed: u32,
}

/// Where one step's series are in a tally.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    first: usize,
    itemised: bool,
    party_hp: u32,
}

impl Page {
    pub(crate) fn of(day: &Day, step: usize) -> Self {
        let per_step = MEASURES + if day.itemised { HERO_MEASURES * day.heroes } else { 0 };
        Self { first: step * per_step, itemised: day.itemised, party_hp: day.party_hp() }
    }

    /// The number of series that all the steps take up.
    pub(crate) fn end(day: &Day) -> usize {
        Self::of(day, day.steps.len()).first
    }

    #[inline(always)]
    pub(crate) fn series(self, measure: Measure) -> usize {
        self.first + measure as usize
    }

    #[inline(always)]
    pub(crate) fn hero_series(self, hero: usize, measure: HeroMeasure) -> usize {
        self.first + MEASURES + hero * HERO_MEASURES + measure as usize
    }

    #[inline(always)]
    pub(crate) fn add(self, tally: &mut Tally, measure: Measure, value: u32, weight: f64) {
        tally.series[self.series(measure)].add(value, weight);
    }

    /// Records what the field alone shows, and returns the hit points that the party is short of.
    #[inline(always)]
    pub(crate) fn record_party<V: Lanes>(
        self,
        tally: &mut Tally,
        field: &Field<V>,
        lane: usize,
        weight: f64,
    ) -> u32 {
        let (mut hp_left, mut down, mut killed, mut afflicted, mut worst_grade) = (0, 0, 0, 0, 0);
        for (hero, slot) in field.slots.iter().enumerate() {
            let (hp, out, verdict) = (slot.hp.lanes()[lane] as u32, slot.is_out(lane), slot.verdict(lane));
            hp_left += hp;
            down += u32::from(out);
            killed += u32::from(verdict.killed);
            afflicted += u32::from(verdict.afflicted);
            worst_grade = worst_grade.max(u32::from(verdict.grade));
            if self.itemised {
                tally.series[self.hero_series(hero, HeroMeasure::Standing)].add((!out).into(), weight);
                tally.series[self.hero_series(hero, HeroMeasure::HpLeft)].add(hp, weight);
                tally.series[self.hero_series(hero, HeroMeasure::Grade)].add(verdict.grade.into(), weight);
            }
        }
        self.add(tally, Measure::Ending, field.ending.lanes()[lane] as u32, weight);
        self.add(tally, Measure::HpLeft, hp_left, weight);
        self.add(tally, Measure::Down, down, weight);
        self.add(tally, Measure::Killed, killed, weight);
        self.add(tally, Measure::Afflicted, afflicted, weight);
        self.add(tally, Measure::WorstGrade, worst_grade, weight);
        if self.itemised {
            self.add(tally, Measure::Reached, field.going.lanes()[lane] as u32, weight);
            self.add(tally, Measure::Periods, field.periods.lanes()[lane] as u32, weight);
        }
        self.party_hp - hp_left
    }

    /// Records one trial's totals, given the hit points that the party is short of.
    #[inline(always)]
    pub(crate) fn record_totals(self, tally: &mut Tally, totals: Totals, shortfall: u32) {
        self.add(tally, Measure::Rounds, totals.rounds, 1.0);
        self.add(tally, Measure::Dealt, totals.dealt, 1.0);
        self.add(tally, Measure::Taken, shortfall.saturating_add(totals.healed), 1.0);
    }
}
