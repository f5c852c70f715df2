//! What a trial will cost with each engine. No clock is read, so the inputs alone decide which one runs.

use super::actions::{block::Played, player::Trials};
use crate::engine::{Effort, EngineError, Tally, prepared::PreparedDay, state::program::MAX_ROUNDS_PLAYED};

/// In nanoseconds on one core of a recent processor.
pub(super) struct Costs {
    pub(super) die_by_die: f64,
    pub(super) action_tables: f64,
    pub(super) round_tables: f64,
}

impl Costs {
    /// Plays a few trials to see how long they are.
    pub(super) fn from_pilot(
        day: &PreparedDay<'_>,
        trials: u64,
        play: impl FnOnce(&Trials, &mut Tally) -> Result<Played, EngineError>,
    ) -> Result<Self, EngineError> {
        let slots = day.programs.iter().map(|program| program.profiles.len());
        let (max_slots, work_of_a_round) =
            (slots.clone().max().unwrap_or(0) as f64, slots.map(|slots| slots * slots).sum::<usize>());
        // A long fight of hundreds would take seconds. What is cut short is taken to go on to the limit.
        let cut_after = (2_000_000 / work_of_a_round.max(1)).max(100) as u32;
        let played =
            play(&Trials { seed: 0, numbers: 0..trials, cut_after: Some(cut_after) }, &mut day.tally(None))?;
        let limit = day.day.max_rounds.map_or(MAX_ROUNDS_PLAYED, u32::from);
        let lengthening = 1.0
            + played.fights_cut_short as f64 / trials as f64
                * (f64::from(limit) / f64::from(cut_after) - 1.0);
        let procedures = played.procedures as f64 / trials as f64 * lengthening;
        let recording = day.programs.len() as f64 * (15.0 + 5.0 * day.day.heroes as f64);
        let ledger = if day.ledger.is_some() { 25.0 + 0.3 * max_slots } else { 0.0 };
        Ok(Self {
            die_by_die: procedures * (90.0 + 6.0 * max_slots),
            action_tables: procedures * (2.8 + 0.07 * max_slots + ledger) + recording,
            round_tables: procedures * 0.6 + 4.0 * (day.programs.len() - 1) as f64,
        })
    }

    /// One thread builds the tables while the others wait, and the attempt may come to nothing.
    pub(super) fn effort_on_round_tables(&self, trials: u64) -> Effort {
        /// Keeps the attempt's memory under about 70 MiB, however long the run.
        const MAX_SECONDS: f64 = 0.3;
        Effort::Within((self.action_tables * 1e-9 * trials as f64 / 3.0).min(MAX_SECONDS))
    }
}
