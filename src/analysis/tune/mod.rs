//! Which value gives the balance that I want?

mod duels;
mod field;
mod request;
mod score;
mod search;
mod target;

pub use request::{Prefer, TuneRequest};
pub use target::{Aim, Goal, Target};

use super::{
    AnalysisError, Grid, Judged, LeftOut, Matrix, MatrixRequest, Options, SPREAD,
    matrix::{Lists, matrix},
    shared::{
        best_over::{Judge, read_tactics},
        grid::changed,
        legal::with_legal,
        seeds::reseeded,
    },
};
use crate::scenario::Scenario;
use field::Field;
use score::Scorer;
use search::Search;

/// The values that come closest to some targets.
#[derive(Clone, Debug)]
pub struct Tuned {
    /// The scenario before any change.
    pub scenario: Scenario,
    /// The scenario with the first case's answer and its best tactics set, whether or not it meets the targets.
    pub tuned: Scenario,
    /// The cases, each of which has its own answer.
    pub by: Grid,
    /// The candidates.
    pub grid: Grid,
    /// The pairs of a case and a candidate that are not legal, and were not tried.
    pub left_out: Option<LeftOut>,
    /// The tactics that each candidate chose from.
    pub tactics: Grid,
    /// What each candidate's measurements are of.
    pub metrics: Vec<String>,
    /// The targets.
    pub goals: Vec<Goal>,
    /// Which was taken of those that meet them.
    pub prefer: Prefer,
    /// One for each case, and so at least one.
    pub answers: Vec<Answer>,
    /// The duels of the first case's answer, if a matrix was tuned.
    pub matrix: Option<Matrix>,
}

/// The result of one case.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The answer and then its runners-up.
    pub candidates: Vec<Candidate>,
    /// The fresh seed that gave their figures, if they are sampled.
    pub confirmed_on: Option<u64>,
    /// What the search saw of every combination that is legal in this case. One that was soon ruled out rests
    /// on few trials.
    pub tried: Vec<Judged>,
}

/// One combination of values, and how it did.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its number in [`Tuned::grid`].
    pub combination: usize,
    /// Its figures.
    pub judged: Judged,
    /// Whether they meet every target.
    pub is_met: bool,
    /// Whether more trials might say otherwise.
    pub is_close_call: bool,
    /// Whether it is a runner-up that is as good as the answer, or not clearly worse.
    pub is_rival: bool,
}

impl Answer {
    /// The answer itself: if nothing meets the targets, the nearest.
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// The runners-up that may be as good.
    pub fn rivals(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.is_rival)
    }
}

impl Tuned {
    /// Whether every case has an answer that meets the targets.
    pub fn is_met(&self) -> bool {
        self.answers.iter().all(|answer| answer.best().is_met)
    }
}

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
        let field = Field::new(&by, &grid, legal, left_out);
        tune_among(scenario, field, tactics.clone(), lists.as_ref(), request, options)
    })
}

fn tune_among(
    scenario: &Scenario,
    Field { by, grid, entered, left_out }: Field,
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
            let named = request.targets.iter().map(Target::metric);
            named
                .chain(request.metrics.iter().map(String::as_str))
                .try_for_each(|name| lists.check_metric(name))?;
            lists.duel(0, 0, last)?
        }
        None => changed(scenario, last)?,
    };
    let (mut metrics, goals) = request.metrics_and_goals(&example.game()?)?;
    if lists.is_none() {
        whole.check_ends(scenario, &metrics)?;
    }
    let search = Search {
        judge: Judge::new(scenario, &tactics, &metrics, options)?,
        scorer: Scorer::new(&goals, &grid, request.prefer),
        measure: &|judge, wanted| match lists {
            Some(lists) => duels::measure(judge, lists, &cases, wanted),
            None => judge.combinations(&cases, wanted),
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
    Ok(Tuned { scenario, tuned, by, grid, left_out, tactics, metrics, goals, prefer, answers, matrix })
}

/// The duels behind an answer's figures, on the same trials.
fn duels_of(
    tuned: &Scenario,
    answer: &Answer,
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
