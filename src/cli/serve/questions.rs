//! What the page can ask of a scenario. Each answer is the analysis and the report of a command.

use super::controls;
use doomdie::{
    analysis::{self, AnalysisError, Method, Options, Run, SweepRequest, TuneRequest, Vary},
    report::{Report, views},
    scenario::Scenario,
};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Enough for a chance to within a point.
const GLANCE_TRIALS: u64 = 10_000;
const FEWEST_TRIALS: u64 = 30;
const GLANCE_PATIENCE: Duration = Duration::from_millis(100);

/// A report, with the words after `doomdie` that repeat it, less the file and its changes.
pub(super) struct Answer {
    pub(super) report: Report,
    pub(super) command: Vec<String>,
    pub(super) offers: Offers,
}

/// What the page can go on from.
#[derive(Default, Serialize)]
pub(super) struct Offers {
    /// The list that was varied over.
    values: Option<String>,
    /// The value that came closest to the target.
    tuned: Option<String>,
    /// Where to look for another replay.
    seed: Option<String>,
}

/// How soon the results are wanted.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Haste {
    /// At once, from a few trials.
    Glance,
    /// The same, unless it can be solved. Trying takes time, so the page asks this only after a quick solution.
    Solve,
    /// With all the trials.
    None,
}

/// A run, and whether it is the last word.
pub(super) fn run(
    scenario: &Scenario,
    haste: Haste,
    options: &Options,
) -> Result<(Run, bool), AnalysisError> {
    if haste == Haste::None || options.method == Method::Exact {
        return Ok((analysis::run(scenario, false, options)?, true));
    }
    let trials = GLANCE_TRIALS.min(options.trials.unwrap_or(scenario.trials()));
    let glance = |method, trials, patience| {
        let options = Options { method, trials: Some(trials), patience, ..options.clone() };
        analysis::run(scenario, false, &options)
    };
    let method = if haste == Haste::Solve { options.method } else { Method::Sample };
    let run = match glance(method, trials, Some(GLANCE_PATIENCE)) {
        Err(AnalysisError::TooLong { seconds, limit }) => {
            glance(Method::Sample, ((trials as f64 * limit / seconds) as u64).max(FEWEST_TRIALS), None)
        }
        run => run,
    }?;
    let is_exact = run.engine.is_none();
    Ok((run, is_exact))
}

pub(super) fn results(run: &Run) -> Answer {
    let effort = run.tally.trials().map_or("--exact".into(), |trials| format!("--trials={trials}"));
    let report = views::run(std::slice::from_ref(run), &[""; 0]);
    Answer { report, command: vec!["run".into(), effort], offers: Offers::default() }
}

/// A question besides the results. Empty `values` stand for all that the path's control offers.
#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Tool {
    Sweep {
        path: String,
        values: String,
        metric: String,
    },
    /// The target is such as `75%`, `3..5` or `>=85%`.
    Tune {
        path: String,
        values: String,
        metric: String,
        target: String,
    },
    /// The first fight with this ending, if any, from a seed on.
    Replay {
        ending: String,
        seed: Option<String>,
    },
}

impl Tool {
    pub(super) fn answer(
        &self,
        saved: &Scenario,
        changed: &Scenario,
        options: &Options,
    ) -> Result<Answer, AnalysisError> {
        let vary = |path: &str, values: &str| match values.trim() {
            "" => controls::offered(saved, changed, path).map(|values| Vary::new(path, values)),
            values => Ok(Vary::new(path, values)),
        };
        match self {
            Self::Sweep { path, values, metric } => sweep(changed, vary(path, values)?, metric, options),
            Self::Tune { path, values, metric, target } => {
                let sign = if target.trim().starts_with(['=', '<', '>', '≤', '≥']) { "" } else { "=" };
                tune(changed, vary(path, values)?, &format!("{metric}{sign}{}", target.trim()), options)
            }
            Self::Replay { ending, seed } => {
                replay(&changed.set_all(seed.iter().map(|seed| ("seed", seed)))?, ending, options)
            }
        }
    }
}

fn sweep(scenario: &Scenario, vary: Vary, metric: &str, options: &Options) -> Result<Answer, AnalysisError> {
    let request =
        SweepRequest { vary: vec![vary.clone()], metrics: vec![metric.into()], ..Default::default() };
    let report = views::sweep(&analysis::sweep(scenario, &request, options)?);
    let command = varying("sweep", &vary, format!("--metric={metric}"), options);
    Ok(Answer { report, command, offers: Offers { values: Some(vary.values), ..Offers::default() } })
}

fn tune(scenario: &Scenario, vary: Vary, target: &str, options: &Options) -> Result<Answer, AnalysisError> {
    let request =
        TuneRequest { vary: vec![vary.clone()], targets: vec![target.parse()?], ..Default::default() };
    let tuned = analysis::tune(scenario, &request, options)?;
    let best = tuned.grid.changes(tuned.answers[0].best().combination).pop();
    Ok(Answer {
        report: views::tune(&tuned),
        command: varying("tune", &vary, format!("--target={target}"), options),
        offers: Offers { values: Some(vary.values), tuned: best.map(|(_, value)| value.into()), seed: None },
    })
}

fn varying(command: &str, vary: &Vary, own_option: String, options: &Options) -> Vec<String> {
    let effort = [
        (options.method == Method::Exact).then(|| "--exact".into()),
        (options.method == Method::Sample).then(|| "--sample".into()),
        (options.trials.map(|trials| format!("--trials={trials}")))
            .or(options.precision.map(|precision| format!("--precision={precision}"))),
    ];
    let words = [command.into(), format!("--vary={}={}", vary.path, vary.values), own_option];
    words.into_iter().chain(effort.into_iter().flatten()).collect()
}

fn replay(scenario: &Scenario, ending: &str, options: &Options) -> Result<Answer, AnalysisError> {
    let ending = Some(ending).filter(|ending| !ending.is_empty());
    let replay = analysis::replay(scenario, ending.as_slice(), &Options { trials: None, ..options.clone() })?;
    let seed = replay.scenario.seed();
    Ok(Answer {
        report: views::replay(&replay),
        command: vec!["replay".into(), format!("--seed={seed}")],
        offers: Offers { seed: Some(((seed + 1) % (1 << 63)).to_string()), ..Offers::default() },
    })
}
