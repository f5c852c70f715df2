//! Which value gives the balance that I want?

mod duels;
mod fit;
mod legal;
mod outcome;
mod request;
mod search;
mod target;

pub use outcome::{Candidate, CaseAnswer, Tuned};
pub use request::{Prefer, TuneRequest};
pub use target::TuneTarget;
pub(crate) use target::{Goal, TargetRange};

use super::{
    AnalysisError, Grid, Matrix, MatrixRequest, Options, SPREAD,
    matrix::{Lists, matrix},
    shared::{
        best_over::{Measurer, read_tactics},
        grid::changed,
        legal::with_legal,
        seeds::reseeded,
    },
};
use crate::scenario::Scenario;
use fit::Ranker;
use legal::LegalCandidates;
use search::Search;

/// Finds the values that come closest to some targets. Every combination is tried, so results need not be
/// monotone.
///
/// ```
/// use doomdie::{analysis::{Options, TuneRequest, Vary, tune}, scenario::Scenario};
///
/// let torch = Scenario::parse("system = 'usage'\nusage.die = 'd4'", "torch")?;
/// let (vary, targets) = (vec![Vary::new("usage.die", "d4..d20")], vec!["uses=9".parse()?]);
/// let tuned = tune(&torch, &TuneRequest { vary, targets, ..Default::default() }, &Options::default())?;
/// assert!(tuned.is_met());
/// assert_eq!(tuned.grid.describe(tuned.answers[0].best().combination), "usage.die = d8");
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn tune(scenario: &Scenario, request: &TuneRequest, options: &Options) -> Result<Tuned, AnalysisError> {
    request.check()?;
    let (by, grid) =
        (Grid::read_choices(scenario, &request.by)?, Grid::read_choices(scenario, &request.vary)?);
    let (asked, tactics) = (by.and(&grid), read_tactics(scenario, &request.best_over)?);
    asked.and(&tactics).check()?;
    let lists = request.matrix.map(|opposition| Lists::of(scenario, opposition)).transpose()?;
    lists.iter().try_for_each(|lists| lists.check_paths(&asked.and(&tactics)))?;
    with_legal(scenario, &asked, options, |legal, left_out| {
        let candidates = LegalCandidates::new(&by, &grid, legal, left_out);
        tune_among(scenario, candidates, tactics.clone(), lists.as_ref(), request, options)
    })
}

fn tune_among(
    scenario: &Scenario,
    LegalCandidates { by, grid, entered, left_out }: LegalCandidates,
    tactics: Grid,
    lists: Option<&Lists<'_>>,
    request: &TuneRequest,
    options: &Options,
) -> Result<Tuned, AnalysisError> {
    let cases = by.and(&grid);
    let whole = cases.only(&entered).and(&tactics);
    whole.check_ends(scenario, &[])?;
    let last = whole.changes(whole.count() - 1);
    let example = match lists {
        Some(lists) => {
            let named = request.targets.iter().map(TuneTarget::metric);
            named
                .chain(request.metrics.iter().map(String::as_str))
                .try_for_each(|name| lists.check_metric(name))?;
            lists.duel(0, 0, last)?
        }
        None => changed(scenario, last)?,
    };
    let (mut metrics, ranges) = request.metrics_and_ranges(&example.game()?)?;
    if lists.is_none() {
        whole.check_ends(scenario, &metrics)?;
    }
    let search = Search {
        measurer: Measurer::new(scenario, &tactics, &metrics, options)?,
        ranker: Ranker::new(&ranges, &grid, request.prefer),
        measure: &|measurer, wanted| match lists {
            Some(lists) => duels::measure(measurer, lists, &cases, wanted),
            None => measurer.combinations(&cases, wanted),
        },
        entered: &entered,
        combinations: grid.count(),
    };
    let answers = search.run()?;

    let best = answers[0].best();
    let chosen = if lists.is_some() { Vec::new() } else { tactics.changes(best.judged.tactics) };
    let tuned = changed(scenario, [cases.changes(best.combination), chosen].concat())?;
    let matrix = duels_of(&tuned, &answers[0], request, options)?;
    metrics.extend(matrix.as_ref().map(|_| SPREAD.to_owned()));
    let (scenario, prefer) = (scenario.clone(), request.prefer);
    Ok(Tuned { scenario, tuned, by, grid, left_out, tactics, metrics, ranges, prefer, answers, matrix })
}

/// The duels behind an answer's figures, on the same trials.
fn duels_of(
    tuned: &Scenario,
    answer: &CaseAnswer,
    request: &TuneRequest,
    options: &Options,
) -> Result<Option<Matrix>, AnalysisError> {
    let Some(opposition) = request.matrix else { return Ok(None) };
    let trials = answer.best().judged.point.measurements[0].trials.or(options.trials);
    let scenario = reseeded(tuned.clone(), answer.confirmed_on.unwrap_or(tuned.seed()))?;
    let (best_over, metrics) = (request.best_over.clone(), request.metrics.clone());
    let request = MatrixRequest { opposition, best_over, metrics };
    matrix(&scenario, &request, &Options { trials, ..options.clone() }).map(Some)
}
