//! The results that follow the controls: a first figure at once, and then the last word.

use super::{Project, Refusal, scores, shown::Shown};
use crate::{
    analysis::{self, AnalysisError, Method, Options, Run},
    engine::Scope,
    report::views,
    scenario::Scenario,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{slice, time::Duration};

/// Enough for a chance to within a point.
const GLANCE_TRIALS: u64 = 10_000;
const MIN_TRIALS: u64 = 30;
const GLANCE_PATIENCE: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
pub(super) struct Request {
    project: Project,
    haste: Haste,
    /// The most trials of a first figure. The page lowers it for a scenario that it finds slow.
    trials: Option<u64>,
    /// Metrics to keep in view besides the usual ones.
    #[serde(default)]
    watched: Vec<String>,
    /// The value that was last changed, whose side effects are worth a word.
    touched: Option<String>,
}

/// How soon the results are wanted.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Haste {
    /// At once, from a few trials.
    Glance,
    /// The same, unless it can be solved. Trying takes time, so the page asks this only after a quick solution.
    Solve,
    /// With all the trials.
    None,
}

pub(super) fn run(request: &Request, options: &Options) -> Result<Value, Refusal> {
    let scenario = request.project.scenario()?;
    // The scenario's `trials` has a control, so it is the one that counts.
    let options = Options { trials: None, ..options.clone() };
    let detail = !request.watched.is_empty() && {
        let game = scenario.game()?;
        request.watched.iter().any(|name| game.metric(name).is_ok_and(|metric| metric.scope == Scope::Detail))
    };
    let (run, is_final) = measure(&scenario, detail, request, &options)?;
    let mut report = views::run(slice::from_ref(&run), &[""; 0]);
    let cautions = request.touched.iter().flat_map(|path| scenario.cautions(path));
    scenario
        .warnings()
        .into_iter()
        .chain(scenario.unheld_traits([]))
        .chain(cautions)
        .for_each(|warning| _ = report.warn(warning));
    let effort = run.tally.trials().map_or("--exact".into(), |trials| format!("--trials={trials}"));
    let mut arguments = vec!["run".into(), request.project.main.clone(), effort];
    arguments.extend(detail.then(|| "--detail".into()));
    Ok(json!({
        "shown": Shown::new(&report, Some(arguments)),
        "scores": scores::of(&run, &request.watched),
        "trials": run.tally.trials(),
        "isFinal": is_final,
    }))
}

/// A run, and whether it is the last word.
fn measure(
    scenario: &Scenario,
    detail: bool,
    &Request { haste, trials, .. }: &Request,
    options: &Options,
) -> Result<(Run, bool), AnalysisError> {
    if haste == Haste::None || options.method == Method::Exact {
        return Ok((analysis::run(scenario, detail, options)?, true));
    }
    let trials = trials.unwrap_or(GLANCE_TRIALS).min(scenario.trials());
    let glance = |method, trials, patience| {
        analysis::run(
            scenario,
            detail,
            &Options { method, trials: Some(trials), patience, ..options.clone() },
        )
    };
    let method = if haste == Haste::Solve { options.method } else { Method::Sample };
    let run = match glance(method, trials, Some(GLANCE_PATIENCE)) {
        Err(AnalysisError::TooLong { seconds, limit }) => {
            glance(Method::Sample, ((trials as f64 * limit / seconds) as u64).max(MIN_TRIALS), None)
        }
        run => run,
    }?;
    let is_exact = run.engine.is_none();
    Ok((run, is_exact))
}
