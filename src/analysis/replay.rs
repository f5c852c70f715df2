//! What does such a fight look like, roll by roll?

use super::{AnalysisError, Options, shared::options::checked_trials};
use crate::{
    engine::{Engine, Game, Metric, Sampler, Sampling, Scope, Story, Tally, Unit},
    scenario::{Scenario, parse_number},
};

/// How many seeds a scenario can name.
const SEEDS: u64 = 1 << 63;

/// One fight, day or usage die, told in plain words.
pub struct Replay {
    /// What was played. Its seed is the one that gives this story.
    pub scenario: Scenario,
    /// The same with its rules, which names the story's metrics.
    pub(crate) game: Game,
    /// What happened.
    pub story: Story,
    /// How many seeds were tried, this one included.
    pub(crate) tries: u64,
}

/// Tells the trial of the scenario's seed, or that of the first seed from there on which meets all the
/// `conditions`. Each is a chance such as `loss` or `heroes.knight.killed`, or a comparison such as `rounds>=8`.
///
/// It gives up after `options.trials` seeds, or by default after as many as take a few seconds.
///
/// ```
/// use doomdie::{analysis::{Options, replay}, scenario::Scenario};
///
/// let duel = Scenario::parse("system = 'doom'\nheroes.knight.con = 12\nfoes.bandit.level = 2", "duel")?;
/// let defeat = replay(&duel, &["loss"], &Options::default())?;
/// assert_eq!(defeat.value("hp_left")?, Some(0.0));
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn replay(
    scenario: &Scenario,
    conditions: &[impl AsRef<str>],
    options: &Options,
) -> Result<Replay, AnalysisError> {
    let game = scenario.game()?;
    let parsed: Vec<_> =
        conditions.iter().map(|text| Requirement::parse(text.as_ref(), &game)).collect::<Result<_, _>>()?;
    let first = scenario.seed();
    let seed = if parsed.is_empty() {
        first
    } else {
        let detail = parsed.iter().any(|condition| condition.metric.scope == Scope::Detail);
        let tries = seeds_to_try(&game, options)?.min(SEEDS - first);
        let is_wanted = |tally: &Tally| {
            options.progress.check().is_err() || parsed.iter().all(|condition| condition.holds(tally))
        };
        let found = game.find_replay(first..first + tries, detail, is_wanted);
        options.progress.check()?;
        found.ok_or_else(|| {
            let wanted: Vec<_> =
                conditions.iter().map(|text| format!("`{}`", text.as_ref().escape_debug())).collect();
            AnalysisError::NoSuchReplay { wanted: wanted.join(" and "), tries }
        })?
    };
    let scenario = scenario.set("seed", &seed.to_string())?;
    Ok(Replay { scenario, story: game.replay(seed)?, game, tries: seed - first + 1 })
}

impl Replay {
    /// What a metric came to in this one trial, if the trial has it.
    pub fn value(&self, metric: &str) -> Result<Option<f64>, AnalysisError> {
        Ok(self.game.metric(metric)?.value(&self.story.tally))
    }
}

fn seeds_to_try(game: &Game, options: &Options) -> Result<u64, AnalysisError> {
    const SECONDS: f64 = 2.0;
    let sampling = Sampling { seed: 0, expected_trials: 1, detail: false, engine: Some(Engine::DieByDie) };
    let each = Sampler::new(game, sampling, &options.progress)?.seconds_per_trial();
    let round_number = 10_u64.pow(libm::log10(SECONDS / each).clamp(1.0, 6.0) as u32);
    let tries = checked_trials(options.trials.unwrap_or(round_number))?;
    options.afford(each * tries as f64).map(|()| tries)
}

struct Requirement {
    metric: Metric,
    compare: fn(&f64, &f64) -> bool,
    bound: f64,
}

impl Requirement {
    fn parse(text: &str, game: &Game) -> Result<Self, AnalysisError> {
        let (name, rest) = text.split_at(text.find(['<', '>', '=']).unwrap_or(text.len()));
        let (sign, number) = rest.split_at(rest.len() - rest.trim_start_matches(['<', '>', '=']).len());
        let metric = game.metric(name.trim())?;
        let (compare, bound): (fn(&f64, &f64) -> bool, _) = match (sign, parse_number(number)) {
            ("", _) if metric.unit == Unit::Chance => (f64::gt, 0.0),
            (">=", Some(bound)) => (f64::ge, bound),
            ("<=", Some(bound)) => (f64::le, bound),
            (">", Some(bound)) => (f64::gt, bound),
            ("<", Some(bound)) => (f64::lt, bound),
            ("=" | "==", Some(bound)) => (f64::eq, bound),
            _ => {
                let cause = format!("`{}` is not something that happens or not", text.escape_debug());
                return Err(AnalysisError::request(
                    cause,
                    "write an ending such as `loss`, or a comparison such as `rounds>=8`",
                ));
            }
        };
        Ok(Self { metric, compare, bound })
    }

    fn holds(&self, tally: &Tally) -> bool {
        self.metric.value(tally).is_some_and(|value| (self.compare)(&value, &self.bound))
    }
}
