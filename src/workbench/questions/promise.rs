//! Checking promises and a baseline, and making new ones.

use super::{
    form::{Field, FieldKind, Form, TRIALS},
    question::{Answer, Offer, Question, always},
};
use crate::{
    analysis::check::{Baseline, Checked, Criteria, Suite, check},
    report::views,
    scenario::{Files, Scenario, has_extension, sections::EXPECT},
    shell,
    workbench::{Project, Refusal, edit},
};
use std::path::PathBuf;
use toml_edit::{InlineTable, value};

const WHICH: Field = Field::menu(
    "--which",
    "Check",
    &[
        ("", "This scenario"),
        ("files", "Every scenario among its files"),
        ("earlier", "All my work in this browser"),
    ],
)
.kind(FieldKind::Earlier);
const BASELINE: Field = Field::menu(
    "--update",
    "Baseline",
    &[("", "Compare with it, if there is one"), ("update", "Record the figures now")],
);
const FIGURE: Field = Field::new("--figure", FieldKind::Metric, "Also promise that");
const MIN: Field = Field::new("--min", FieldKind::Text, "Is at least").hint("such as 70%");
const MAX: Field = Field::new("--max", FieldKind::Text, "And at most").hint("such as 80%");

const NEW_BASELINE: &str = "baseline.txt";

pub(super) const CHECK: Question = Question {
    name: "check",
    title: "Promises",
    asks: "Is the balance still as I promised?",
    fields: &[FIGURE, MIN, MAX, WHICH, BASELINE, TRIALS],
    suits: always,
    answer,
};

fn answer(form: &mut Form<'_>) -> Result<Answer, Refusal> {
    let promise = new_promise(form)?;
    let project =
        promise.as_ref().map_or(form.project().clone(), |new| form.project().with_text(new.text.clone()));
    if promise.is_some() {
        project.scenario().map_err(|error| Refusal::from(error).without_places())?;
    }
    let (is_alone, is_updating) = (form.peek(&WHICH, "").is_none(), form.peek(&BASELINE, "").is_some());
    let (suite, passed_over) = match is_alone {
        true => ([project.scenario()?].into_iter().collect(), Vec::new()),
        false => every_scenario(&project, form.others()),
    };
    let recorded = project.baseline().or(is_updating.then_some((NEW_BASELINE, "")));
    let baseline =
        recorded.map(|(name, text)| Baseline::in_memory(name.as_ref(), text, is_updating)).transpose()?;
    if baseline.is_none() && !suite.cases.iter().any(|case| case.scenario.as_ref().map_or(true, promises)) {
        return Err(Refusal::new(
            "nothing is promised yet",
            "give a figure its bounds above, or record a baseline",
        ));
    }

    let against: Vec<_> = recorded.into_iter().flat_map(|(name, _)| ["--baseline", name]).collect();
    let checked_path = if is_alone { &project.main } else { "." };
    form.arguments =
        (promise.is_none() && form.others().is_empty()).then(|| vec!["check".into(), checked_path.into()]);
    form.add_arguments(&against);
    form.flag(&BASELINE);
    let checked = check(&suite, baseline.as_ref(), &Criteria::default(), &form.options()?)?;
    let command =
        |one: &Checked| shell::join(["doomdie", "check", &one.file.to_string_lossy()].iter().chain(&against));

    let mut report = views::check(&checked, &command);
    for name in passed_over {
        report.warn(format!("Only the latest work on {} is checked.", name.display()));
    }
    if checked.differs_from_baseline() {
        report.warn("If the change from the baseline is meant, record the figures now.");
    }
    let record = checked.updated.map(|updated| Offer {
        label: "Keep this baseline".into(),
        file: updated.file().to_string_lossy().into_owned().into(),
        text: updated.to_string(),
        clears: Some(BASELINE.name),
    });
    if record.is_some() {
        report.warn("The new baseline is only offered, and nothing changes until you keep it.");
    }
    Ok(Answer { report, offer: promise.or(record) })
}

fn promises(scenario: &Scenario) -> bool {
    !scenario.expectations().is_empty()
        || scenario.variants().iter().any(|variant| !variant.expectations.is_empty())
}

/// The scenarios among a project's files, and then those of earlier work, less the names that come a second time.
fn every_scenario(project: &Project, earlier: &[Project]) -> (Suite, Vec<PathBuf>) {
    let is_scenario = |name: &&String| {
        has_extension(name.as_ref(), &["toml"])
            && project.baseline().is_none_or(|(baseline, _)| baseline != *name)
    };
    let names = project.files.0.keys().filter(is_scenario).map(PathBuf::from).collect();
    let (mut suite, mut passed_over) = (Suite::read(names, &Files::in_memory(&project.files)), Vec::new());
    for Project { main, files } in earlier {
        if suite.cases.iter().any(|case| case.file == *main) {
            passed_over.push(main.into());
        } else {
            suite.cases.extend(Suite::read(vec![main.into()], &Files::in_memory(files)).cases);
        }
    }
    (suite, passed_over)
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
    Ok((text != form.project().text()).then(|| Offer::new("Keep this promise", text)))
}
