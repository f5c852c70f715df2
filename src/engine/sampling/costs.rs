//! What a trial will cost with each engine. No clock is read, so the inputs alone decide which one runs.

use crate::engine::{
    Effort, Tally,
    day::rules::Ending,
    results::record::{Measure, Page},
    stage::Stage,
};
use std::ops::Range;

/// In nanoseconds on one core of a recent processor.
pub(super) struct Costs {
    pub(super) die_by_die: f64,
    pub(super) action_tables: f64,
    pub(super) round_tables: f64,
}

impl Costs {
    /// Plays a few trials to see how long they are. `play` returns how many procedures they took.
    pub(super) fn from_pilot(
        stage: &mut Stage<'_>,
        trials: u64,
        play: impl FnOnce(&Stage<'_>, Range<u64>, &mut Tally) -> u64,
    ) -> Self {
        let seats = stage.programs.iter().map(|program| program.seats.len());
        let (most_seats, work_of_a_round) =
            (seats.clone().max().unwrap_or(0) as f64, seats.map(|seats| seats * seats).sum::<usize>());
        // A stalemate of hundreds would take seconds. What is cut short is taken to go on to the limit.
        let limit = stage.day.max_rounds;
        stage.max_rounds = (2_000_000 / work_of_a_round.max(1)).max(100).min(limit.into()) as u16;
        let mut tally = stage.tally(None);
        let played = play(stage, 0..trials, &mut tally) as f64 / trials as f64;
        let endings = &tally.series[Page::of(stage.day, stage.programs.len() - 1).series(Measure::Ending)];
        let cut_short = endings.sum(|ending| (ending == Ending::Draw as u32).into()) / trials as f64;
        let procedures = played * (1.0 + cut_short * (f64::from(limit) / f64::from(stage.max_rounds) - 1.0));
        stage.max_rounds = limit;
        let recording = stage.programs.len() as f64 * (15.0 + 5.0 * stage.day.heroes as f64);
        let ledger = if stage.ledger.is_some() { 25.0 + 0.3 * most_seats } else { 0.0 };
        Self {
            die_by_die: procedures * (90.0 + 6.0 * most_seats),
            action_tables: procedures * (3.5 + 0.2 * most_seats + ledger) + recording,
            round_tables: procedures * 0.6 + 4.0 * (stage.programs.len() - 1) as f64,
        }
    }

    /// One thread builds the tables while the others wait, and the attempt may come to nothing.
    pub(super) fn effort_on_round_tables(&self, trials: u64) -> Effort {
        /// Keeps the attempt's memory under about 70 MiB, however long the run.
        const MOST_SECONDS: f64 = 0.3;
        Effort::Within((self.action_tables * 1e-9 * trials as f64 / 3.0).min(MOST_SECONDS))
    }
}
