//! Checking a scenario's promises, and making a new one.

use super::{
    Answer, Offer, Question, always,
    form::{Field, FieldKind, Form, TRIALS},
};
use crate::{
    analysis::check::{Criteria, check},
    report::views,
    scenario::sections::EXPECT,
    shell,
    workbench::{Refusal, edit},
};
use toml_edit::{InlineTable, value};

const FIGURE: Field = Field::new("--figure", FieldKind::Metric, "Also promise that");
const MIN: Field = Field::new("--min", FieldKind::Text, "Is at least").hint("such as 70%");
const MAX: Field = Field::new("--max", FieldKind::Text, "And at most").hint("such as 80%");

pub(super) const CHECK: Question = Question {
    name: "check",
    title: "Promises",
    asks: "Is the balance still as I promised?",
    fields: &[FIGURE, MIN, MAX, TRIALS],
    suits: always,
    answer,
};

fn answer(form: &mut Form<'_>) -> Result<Answer, Refusal> {
    let offer = new_promise(form)?;
    let scenario = match &offer {
        Some(offer) => {
            form.arguments = None;
            let promised = form.project().with_text(offer.text.clone()).scenario();
            promised.map_err(|error| Refusal::from(error).without_places())?
        }
        None => form.scenario()?,
    };
    let of_variants = scenario.variants().iter().flat_map(|variant| &variant.expectations);
    if scenario.expectations().iter().chain(of_variants).next().is_none() {
        return Err(Refusal::new("the scenario promises nothing yet", "give a figure its bounds above"));
    }
    let checked = check(&[scenario].into_iter().collect(), None, &Criteria::default(), &form.options()?)?;
    let command = shell::join(["doomdie", "check", &form.project().main]);
    Ok(Answer { report: views::check(&checked, &|_| command.clone()), offer })
}

fn new_promise(form: &Form<'_>) -> Result<Option<Offer>, Refusal> {
    let bounds = [("min", MIN), ("max", MAX)].into_iter();
    let bounds: InlineTable =
        bounds.filter_map(|(name, field)| Some((name, form.peek(&field, "")?))).collect();
    let Some(metric) = form.peek(&FIGURE, "").filter(|_| !bounds.is_empty()) else { return Ok(None) };
    let text = edit::rewritten(form.project().text(), &|document| {
        edit::table_at(document.as_item_mut(), &EXPECT)[metric] = value(bounds.clone());
        Ok(())
    })?;
    Ok((text != form.project().text()).then(|| Offer { label: "Keep this promise".into(), text }))
}
