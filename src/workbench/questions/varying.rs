//! The questions that set variants of a scenario side by side.

use super::{
    fields::{BEST_OVER, METRIC},
    form::{Field, FieldKind, Form, METHOD, TRIALS},
    question::{Answer, Offer, Question, always},
};
use crate::{
    analysis::{self, CompareRequest, Entrant, Opposition, Prefer, SweepRequest, TuneRequest, Tuned, Vary},
    report::views,
    scenario::Scenario,
    workbench::Refusal,
};

const VARY: Field = Field::new("--vary", FieldKind::Vary, "Vary");
const ALSO_VARY: Field = Field::new("--vary", FieldKind::Vary, "Also vary").named("also-vary").folded();

pub(super) const SWEEP: Question = Question {
    name: "sweep",
    title: "Sweep",
    asks: "How do the results move with a value?",
    fields: &[VARY, METRIC, ALSO_VARY, BEST_OVER, METHOD, TRIALS],
    suits: always,
    answer: |form| {
        let scenario = form.scenario()?;
        let (vary, best_over) =
            (form.varied(&[VARY, ALSO_VARY], &scenario)?, form.varied(&[BEST_OVER], &scenario)?);
        check_reach(&scenario, &[&vary, &best_over])?;
        let request = SweepRequest { vary, best_over, metrics: Vec::from_iter(form.text(&METRIC)) };
        Ok(views::sweep(&analysis::sweep(&scenario, &request, &form.options()?)?).into())
    },
};

const TARGET: Field = Field::new("--target", FieldKind::Target, "So that");
const ALSO_TARGET: Field =
    Field::new("--target", FieldKind::Target, "And so that").named("also-target").folded();
const BY: Field = Field::new("--by", FieldKind::Vary, "Once for each value of").folded();
const TOLERANCE: Field =
    Field::new("--tolerance", FieldKind::Text, "Near enough is within").hint("5%").folded();
const PREFER: Field = Field::menu(
    "--prefer",
    "Of those that meet it, take",
    &[("", "The closest"), ("largest", "The largest"), ("smallest", "The smallest")],
)
.folded();
const JUDGE: Field = Field::menu(
    "--judge",
    "Judge by",
    &[
        ("", "The scenario"),
        ("matrix", "Each hero's duels with its foes"),
        ("roster", "Each hero's duels with the roster"),
    ],
)
.folded();

pub(super) const TUNE: Question = Question {
    name: "tune",
    title: "Tune",
    asks: "Which value gives the balance that I want?",
    fields: &[VARY, TARGET, ALSO_VARY, ALSO_TARGET, BY, BEST_OVER, PREFER, TOLERANCE, JUDGE, METHOD, TRIALS],
    suits: always,
    answer: tune,
};

fn tune(form: &mut Form<'_>) -> Result<Answer, Refusal> {
    let (scenario, matrix) = match form.flag(&JUDGE) {
        "" => (form.scenario()?, None),
        "matrix" => (form.scenario()?, Some(Opposition::Foes)),
        _ => {
            form.add_arguments(&["--matrix"]);
            (form.project().scenario_for_roster()?, Some(Opposition::Roster))
        }
    };
    let request = TuneRequest {
        vary: form.varied(&[VARY, ALSO_VARY], &scenario)?,
        targets: form.targets(&[TARGET, ALSO_TARGET])?,
        tolerance: form.number(&TOLERANCE)?,
        prefer: match form.flag(&PREFER) {
            "largest" => Prefer::Largest,
            "smallest" => Prefer::Smallest,
            _ => Prefer::Nearest,
        },
        by: form.varied(&[BY], &scenario)?,
        best_over: form.varied(&[BEST_OVER], &scenario)?,
        matrix,
        metrics: Vec::new(),
    };
    if matrix.is_none() {
        check_reach(&scenario, &[&request.vary, &request.by, &request.best_over])?;
    }
    let tuned = analysis::tune(&scenario, &request, &form.options()?)?;
    let paths =
        request.vary.iter().chain(&request.best_over).filter(|_| request.by.is_empty() && has_effect(&tuned));
    let answer: Vec<_> = paths.flat_map(|vary| tuned.tuned.find(&vary.path).unwrap_or_default()).collect();
    let offer = Offer::of_values(&scenario, &answer, tuned.verdict())?;
    Ok(Answer { report: views::tune(&tuned), offer })
}

/// Whether any two candidates clearly differ.
fn has_effect(tuned: &Tuned) -> bool {
    let tried =
        || tuned.answers.iter().flat_map(|answer| &answer.tried).map(|judged| &judged.point.measurements);
    let differs = |own: &Vec<_>| {
        let first = tried().next().into_iter().flatten();
        first.zip(own).any(|(first, own)| first.minus(own).is_clear(tuned.grid.count()))
    };
    tried().count() == 1 || tried().any(differs)
}

const OTHER: Field = Field::new("--other", FieldKind::Other, "Compare it with").hint("Its own variants");
const MATCH: Field = Field::new("--match", FieldKind::Target, "First tune each so that").folded();
const MATCH_BY: Field = Field::new("--vary", FieldKind::Vary, "By varying").folded();

pub(super) const COMPARE: Question = Question {
    name: "compare",
    title: "Compare",
    asks: "How does it differ from another version, or another system?",
    fields: &[OTHER, METRIC.hint("The main figures"), MATCH, MATCH_BY, BEST_OVER, METHOD, TRIALS],
    suits: always,
    answer: |form| {
        let own = form.scenario()?;
        let (vary, best_over) = (form.varied(&[MATCH_BY], &own)?, form.varied(&[BEST_OVER], &own)?);
        check_reach(&own, &[&vary, &best_over])?;
        let mut scenarios = vec![own];
        if let Some(other) = form.others().first().map(|other| other.scenario()).transpose()? {
            let is_namesake = other.name() == scenarios[0].name();
            let name = format!("{}{}", other.name(), if is_namesake { " (before)" } else { "" });
            scenarios.insert(usize::from(!is_namesake), other.renamed(name));
            form.arguments = None;
        }
        let entrant = |scenario| Entrant { scenario, vary: vary.clone(), best_over: best_over.clone() };
        let targets = form.targets(&[MATCH])?;
        let request = CompareRequest {
            feel: scenarios.len() > 1 || !targets.is_empty(),
            metrics: Vec::from_iter(form.text(&METRIC)),
            targets,
            ..CompareRequest::default()
        };
        let entrants: Vec<_> = scenarios.into_iter().map(entrant).collect();
        Ok(views::compare(&analysis::compare(&entrants, &request, &form.options()?)?).into())
    },
};

fn check_reach(scenario: &Scenario, lists: &[&[Vary]]) -> Result<(), Refusal> {
    Ok(scenario.check_reach(lists.iter().copied().flatten().map(|vary| vary.path.as_str()))?)
}
