//! What the page can ask of a scenario. Each answer is the analysis and the report of a command.
//!
//! A question is a form and a function. To add one, write it like those in `list.rs` and put it in [`QUESTIONS`].

mod best;
mod fields;
mod form;
mod list;
mod notation;
mod promise;
mod question;
mod tables;
mod varying;

use super::{Refusal, shown::Shown};
use crate::{analysis::Options, scenario::Scenario};
use form::{Form, Request};
use question::{Answer, Question};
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

pub(super) fn offered(scenario: &Scenario) -> Vec<&'static Question> {
    QUESTIONS.iter().filter(|question| (question.suits)(scenario)).collect()
}

pub(super) fn ask(request: &Request, options: &Options) -> Result<Value, Refusal> {
    let question = QUESTIONS.iter().find(|question| question.name == request.question);
    let question = question.ok_or_else(|| Refusal::new("there is no such question", "reload the page"))?;
    let mut form = Form::new(request, options);
    let Answer { report, offer } = (question.answer)(&mut form)?;
    Ok(json!({ "shown": Shown::new(&report, form.arguments), "offer": offer, "assumed": form.assumed }))
}
