//! Finds one creature's numbers at one level, by doubling and then halving. More foes are taken to be no easier.

use crate::{
    analysis::{
        AnalysisError, Difference, Measurement, Options,
        shared::{evidence::Plan, metric_list::lead_metric},
    },
    engine::Tally,
    scenario::{Difficulty, Opponent, Scenario},
};
use std::collections::BTreeMap;

/// Enough for a fight that is nowhere near a line.
const FIRST_LOOK: u64 = 500;
/// Each look has this many times the trials of the one before.
const GROWTH: u64 = 4;
/// The most trials of one fight, unless the options say: they tell a chance from a line half a point away.
const USUAL_MAX_TRIALS: u64 = 128_000;
/// The trials that a fight is expected to take, which sets how much its preparation may cost.
const TYPICAL_TRIALS: u64 = 8_000;
/// A bound on the chance that one look puts a fight on the wrong side of a line, and calls it sure.
const RISK: f64 = 1e-3;

/// One creature at one level of the party.
#[derive(Clone, Debug)]
pub struct Encounter {
    /// For each of [`Difficulty::ALL`].
    pub ratings: [Rating; 3],
    /// The fights that were measured, by the number of foes.
    pub fights: BTreeMap<u32, Fight>,
}

/// The number of foes for one difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    /// For an easy or a hard fight, the most that the party beats so often, which may be 0. For a deadly one, the
    /// fewest that it does not.
    pub count: u32,
    /// Whether the party beat the most that were tried, so that the true number may be larger.
    pub is_open_ended: bool,
    /// Whether a fight on either side of the line was too near it to be sure.
    pub is_close_call: bool,
}

/// The party against so many of the creature.
#[derive(Clone, Debug)]
pub struct Fight {
    /// The chance that the heroes win.
    pub win: Measurement,
    /// The chance of a draw, which is no win.
    pub draws: f64,
}

impl Encounter {
    pub(super) fn search(
        party: &Scenario,
        opponent: Opponent<'_>,
        max_count: u32,
        options: &Options,
    ) -> Result<Self, AnalysisError> {
        let (lines, mut fights) = (Difficulty::ALL.map(|own| party.chance_of(own)), BTreeMap::new());
        let next = |fights: &BTreeMap<_, _>, line| match bracket(fights, line) {
            (beaten, None) => (beaten < max_count).then(|| (2 * beaten).clamp(1, max_count)),
            (beaten, Some(too_many)) => (too_many > beaten + 1).then(|| beaten.midpoint(too_many)),
        };
        while let Some(count) = lines.iter().find_map(|&line| next(&fights, line)) {
            fights.insert(count, Fight::measure(&party.encounter(opponent, count)?, &lines, options)?);
        }
        let rating = |difficulty: Difficulty| {
            let line = party.chance_of(difficulty);
            let (beaten, too_many) = bracket(&fights, line);
            let is_close = |count| fights.get(&count).is_some_and(|fight| !fight.is_clear_of(line));
            Rating {
                count: beaten + difficulty.beyond_beaten(),
                is_open_ended: too_many.is_none(),
                is_close_call: is_close(beaten) || is_close(beaten + 1),
            }
        };
        Ok(Self { ratings: Difficulty::ALL.map(rating), fights })
    }
}

/// The fewest foes that are known to be too many for this chance, and before it the most that are not.
fn bracket(fights: &BTreeMap<u32, Fight>, line: f64) -> (u32, Option<u32>) {
    let is_beaten = |(_, fight): &(&u32, &Fight)| fight.win.estimate.value >= line - Difference::ROUNDING;
    let beaten = fights.iter().take_while(is_beaten).last().map_or(0, |(&count, _)| count);
    (beaten, fights.range(beaten + 1..).next().map(|(&count, _)| count))
}

impl Fight {
    /// Solves the fight, or plays it until it is clear of every line.
    fn measure(scenario: &Scenario, lines: &[f64], options: &Options) -> Result<Self, AnalysisError> {
        let is_fixed = options.trials.is_some() || options.precision.is_some();
        let max_trials = if is_fixed { options.trials_for_each_point()? } else { USUAL_MAX_TRIALS };
        let game = scenario.game()?;
        let win = game.metric(&lead_metric(&game))?;
        let of = |tally: &Tally| {
            Measurement::new(&win, tally, &[]).map(|win| Self { win, draws: game.draws(tally) })
        };
        let plan = Plan::new(scenario.seed(), TYPICAL_TRIALS, std::slice::from_ref(&win), usize::MAX);
        if let Some(tally) = plan.solve(&game, options)? {
            return of(&tally);
        }
        let (sampler, mut tally, mut played) = (plan.sampler(&game, 1, options)?, Tally::default(), 0);
        loop {
            let goal = (played * GROWTH).max(FIRST_LOOK).min(max_trials);
            options.afford(sampler.seconds_per_trial() * goal as f64)?;
            tally.merge(&sampler.play(played..goal)?);
            played = goal;
            let fight = of(&tally)?;
            if played == max_trials || lines.iter().all(|&line| fight.is_clear_of(line)) {
                return Ok(fight);
            }
        }
    }

    /// By Hoeffding's bound in its relative-entropy form, which holds for chances near 0 and 1 too.
    pub(crate) fn is_clear_of(&self, line: f64) -> bool {
        let term =
            |seen: f64, expected: f64| if seen > 0.0 { seen * libm::log(seen / expected) } else { 0.0 };
        let seen = self.win.estimate.value;
        let entropy = term(seen, line) + term(1.0 - seen, 1.0 - line);
        self.win.trials.is_none_or(|trials| trials as f64 * entropy > -libm::log(RISK))
    }
}
