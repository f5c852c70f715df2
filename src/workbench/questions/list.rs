//! The questions that need no list of values.

use super::{
    fields::{BEST_OVER, METRIC, OPPONENTS, opponents},
    form::{Field, FieldKind, METHOD, TRIALS},
    question::{Question, always, has_fights},
};
use crate::{
    analysis::{self, MatrixRequest, Method, Options, WeightsRequest},
    report::views,
    rules::Category,
    scenario::{Library, items},
    workbench::Refusal,
};

const PER: Field =
    Field::new("--per", FieldKind::Path, "Count in steps of").hint("the weapon's bonus").folded();

pub(super) const WEIGHTS: Question = Question {
    name: "weights",
    title: "Worth",
    asks: "What is one more point of each thing worth?",
    fields: &[METRIC, PER, METHOD, TRIALS],
    suits: has_fights,
    answer: |form| {
        let request = WeightsRequest { metric: form.text(&METRIC), per: form.text(&PER) };
        Ok(views::weights(&analysis::weights(&form.scenario()?, &request, &form.options()?)?).into())
    },
};

pub(super) const READINGS: Question = Question {
    name: "readings",
    title: "Unclear rules",
    asks: "Which unclear rule matters most?",
    fields: &[METRIC, METHOD, TRIALS],
    suits: |scenario| scenario.settings().iter().any(|setting| setting.key.category == Category::Reading),
    answer: |form| {
        let metric = form.text(&METRIC);
        Ok(views::readings(&analysis::readings(&form.scenario()?, metric.as_deref(), &form.options()?)?)
            .into())
    },
};

pub(super) const MATRIX: Question = Question {
    name: "matrix",
    title: "Duels",
    asks: "How does every hero fare against every foe?",
    fields: &[OPPONENTS, METRIC, BEST_OVER, METHOD, TRIALS],
    suits: has_fights,
    answer: |form| {
        let (scenario, opposition) = opponents(form)?;
        let (best_over, metrics) =
            (form.varied(&[BEST_OVER], &scenario)?, Vec::from_iter(form.text(&METRIC)));
        let request = MatrixRequest { opposition, best_over, metrics };
        Ok(views::matrix(&analysis::matrix(&scenario, &request, &form.options()?)?).into())
    },
};

pub(super) const DETAIL: Question = Question {
    name: "run",
    title: "Each combatant",
    asks: "Who deals the damage, who falls, and how fast does it play?",
    fields: &[METHOD, TRIALS],
    suits: has_fights,
    answer: |form| {
        form.add_arguments(&["--detail"]);
        let asked = form.options()?;
        let method = if asked.method == Method::Auto { Method::Sample } else { asked.method };
        let run = analysis::run(&form.scenario()?, true, &Options { method, ..asked })?;
        Ok(views::run(&[run], &[""; 0]).into())
    },
};

const ENDING: Field = Field::new("--where", FieldKind::Ending, "One that shows").hint("Any ending");
const NUMBER: Field = Field::new("--number", FieldKind::Ordinal, "Replay number");
const CONDITION: Field = Field::new("--where", FieldKind::Target, "And in which").named("also").folded();
/// Each is found by searching on from the one before.
const MAX_REPLAYS: u64 = 1_000;

pub(super) const REPLAY: Question = Question {
    name: "replay",
    title: "Replay",
    asks: "What does it look like, roll by roll?",
    fields: &[ENDING, NUMBER, CONDITION],
    suits: always,
    answer: |form| {
        let number = form.whole(&NUMBER)?.unwrap_or(1);
        if number > MAX_REPLAYS {
            return Err(Refusal::new(
                format!("replays are numbered up to {MAX_REPLAYS}"),
                "change the seed for others",
            ));
        }
        let comparisons = form.targets(&[CONDITION])?.iter().map(ToString::to_string).collect();
        let conditions = [Vec::from_iter(form.text(&ENDING)), comparisons].concat();
        let mut replay = analysis::replay(&form.scenario()?, &conditions, &form.plain_options())?;
        for _ in 1..number {
            let next =
                replay.scenario.set("seed", &((replay.scenario.seed() + 1) % (1 << 63)).to_string())?;
            replay = analysis::replay(&next, &conditions, &form.plain_options())?;
        }
        form.add_arguments(&[&format!("--seed={}", replay.scenario.seed())]);
        Ok(views::replay(&replay).into())
    },
};

const ROLLS: Field = Field::new("--rolls", FieldKind::Text, "Rolls").hint("2d6+1, 4d6kh3, d20+5>=15");

pub(super) const DICE: Question = Question {
    name: "dice",
    title: "Dice",
    asks: "What are the odds of a roll?",
    fields: &[ROLLS],
    suits: always,
    answer: |form| {
        let rolls: Vec<_> =
            items(form.peek(&ROLLS, "").unwrap_or("2d6+1")).filter(|roll| !roll.is_empty()).collect();
        form.arguments = Some(vec!["dice".into()]);
        form.add_arguments(&rolls);
        let odds = analysis::dice(&rolls).map_err(|error| Refusal::new(error.to_string(), ""))?;
        Ok(views::dice(&odds, false).into())
    },
};

pub(super) const LIBRARY: Question = Question {
    name: "library",
    title: "Bestiary",
    asks: "Which creatures and traits are built in?",
    fields: &[],
    suits: |scenario| Library::of(scenario.system()).all().next().is_some(),
    answer: |form| {
        let system = form.project().any_scenario()?.system();
        form.arguments = Some(vec!["library".into(), system.name.into()]);
        Ok(views::library(system).into())
    },
};
