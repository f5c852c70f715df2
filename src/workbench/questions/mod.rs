//! What the page can ask of a scenario. Each answer is the analysis and the report of a command.
//!
//! A question is a form and a function. To add one, write it like those in `list.rs` and put it in [`QUESTIONS`].

mod best;
mod form;
mod list;
mod notation;
mod promise;
mod tables;
mod varying;

use super::{Project, Refusal, edit, shown::Shown, values};
use crate::{
    analysis::Options,
    report::Report,
    scenario::{Scenario, Setting},
};
use form::{Field, Form};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const QUESTIONS: &[Question] = &[
    varying::SWEEP,
    varying::TUNE,
    list::REPLAY,
    list::WEIGHTS,
    best::BEST,
    list::MATRIX,
    tables::WEAPONS,
    tables::ENCOUNTERS,
    varying::COMPARE,
    list::DETAIL,
    list::READINGS,
    promise::CHECK,
    list::DICE,
    list::LIBRARY,
];

#[derive(Serialize)]
pub(super) struct Question {
    /// The command that asks the same.
    name: &'static str,
    /// For a tab.
    title: &'static str,
    asks: &'static str,
    fields: &'static [Field],
    #[serde(skip)]
    suits: fn(&Scenario) -> bool,
    #[serde(skip)]
    answer: fn(&mut Form<'_>) -> Result<Answer, Refusal>,
}

struct Answer {
    report: Report,
    offer: Option<Offer>,
}

/// A change that the answer suggests.
#[derive(Serialize)]
struct Offer {
    label: String,
    /// The scenario's text with the change in it.
    text: String,
}

impl From<Report> for Answer {
    fn from(report: Report) -> Self {
        Self { report, offer: None }
    }
}

impl Offer {
    /// To take over these values, unless the scenario has them already.
    fn of_values(scenario: &Scenario, wanted: &[Setting]) -> Result<Option<Self>, Refusal> {
        let is_new = |new: &&Setting| {
            scenario.find(&new.path).unwrap_or_default().iter().all(|old| old.value != new.value)
        };
        let new: Vec<_> = wanted.iter().filter(is_new).collect();
        let label = match new[..] {
            [] => return Ok(None),
            [only] => format!("Set {} to {}", values::full_label(only), only.text()),
            _ => format!("Use these {} values", new.len()),
        };
        let changes: Vec<_> = new.iter().map(|setting| (&setting.path, setting.text())).collect();
        Ok(Some(Self { label, text: edit::set(scenario, &changes)? }))
    }
}

pub(super) fn offered(scenario: &Scenario) -> Vec<&'static Question> {
    QUESTIONS.iter().filter(|question| (question.suits)(scenario)).collect()
}

#[derive(Deserialize)]
pub(super) struct Request {
    project: Project,
    question: String,
    /// What is in each field, by its name.
    form: IndexMap<String, String>,
    /// A second scenario, for a comparison.
    other: Option<Project>,
}

pub(super) fn ask(request: &Request, options: &Options) -> Result<Value, Refusal> {
    let question = QUESTIONS.iter().find(|question| question.name == request.question);
    let question = question.ok_or_else(|| Refusal::new("there is no such question", "reload the page"))?;
    let mut form = Form::new(request, question, options);
    let Answer { report, offer } = (question.answer)(&mut form)?;
    Ok(json!({ "shown": Shown::new(&report, form.arguments), "offer": offer, "assumed": form.assumed }))
}

fn always(_: &Scenario) -> bool {
    true
}

fn has_fights(scenario: &Scenario) -> bool {
    scenario.system().combat.is_some()
}
