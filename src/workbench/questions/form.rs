//! The fields of a question. Reading one also adds its option to the command that asks the same.

use super::notation;
use crate::{
    analysis::{Method, Options, TuneTarget, Vary},
    scenario::{Scenario, parse_number, parse_whole},
    workbench::{Project, Refusal, controls},
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub(in crate::workbench) struct Request {
    project: Project,
    pub(super) question: String,
    /// What is in each field, by its name.
    form: IndexMap<String, String>,
    /// The further scenarios that a field stands for.
    #[serde(default)]
    others: Vec<Project>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Field {
    pub(super) name: &'static str,
    label: &'static str,
    kind: FieldKind,
    /// What an empty field means, or an example.
    hint: &'static str,
    /// For a menu: each value with its words.
    choices: &'static [(&'static str, &'static str)],
    /// Whether it is a step away, and may be left empty.
    is_folded: bool,
    #[serde(skip)]
    option: &'static str,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FieldKind {
    /// One of the scenario's values.
    Path,
    /// The same, with a list to try under `NAME.values`.
    Vary,
    Metric,
    /// A metric, with what is wanted of it under `NAME.is`.
    Target,
    /// A metric that happens or not.
    Ending,
    /// Another scenario.
    Other,
    Menu,
    /// A menu whose choice `earlier` brings all the earlier work.
    Earlier,
    Text,
    /// A number from 1, with buttons for the one before and the next.
    Ordinal,
}

impl Field {
    /// `option` is the command line's, such as `--vary`. It is the field's name too, unless that is given.
    pub(super) const fn new(option: &'static str, kind: FieldKind, label: &'static str) -> Self {
        Self { name: option.split_at(2).1, label, kind, hint: "", choices: &[], is_folded: false, option }
    }

    pub(super) const fn menu(
        option: &'static str,
        label: &'static str,
        choices: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { choices, ..Self::new(option, FieldKind::Menu, label) }
    }

    pub(super) const fn kind(self, kind: FieldKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(super) const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub(super) const fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }
}

pub(super) const METHOD: Field = Field::menu(
    "--method",
    "Method",
    &[("", "Whichever is quicker"), ("exact", "Solve exactly"), ("sample", "Play trials")],
)
.folded();
pub(super) const TRIALS: Field =
    Field::new("--trials", FieldKind::Text, "Trials for each figure").hint("the usual number").folded();

pub(super) struct Form<'a> {
    request: &'a Request,
    options: &'a Options,
    /// The words after `doomdie`. None if the command line cannot ask this of the scenario's file alone.
    pub(super) arguments: Option<Vec<String>>,
    /// What was taken for each field that was left empty.
    pub(super) assumed: IndexMap<String, String>,
}

impl<'a> Form<'a> {
    pub(super) fn new(request: &'a Request, options: &'a Options) -> Self {
        let arguments = Some(vec![request.question.clone(), request.project.main.clone()]);
        Self { request, options, arguments, assumed: IndexMap::new() }
    }

    pub(super) fn project(&self) -> &'a Project {
        &self.request.project
    }

    pub(super) fn others(&self) -> &'a [Project] {
        &self.request.others
    }

    pub(super) fn scenario(&self) -> Result<Scenario, Refusal> {
        Ok(self.project().scenario()?)
    }

    /// What a field holds, with no option for it.
    pub(super) fn peek(&self, field: &Field, part: &str) -> Option<&'a str> {
        self.request
            .form
            .get(&format!("{}{part}", field.name))
            .map(|text| text.trim())
            .filter(|text| !text.is_empty())
    }

    pub(super) fn add_arguments(&mut self, words: &[&str]) {
        self.arguments.iter_mut().for_each(|all| all.extend(words.iter().map(|&word| word.to_owned())));
    }

    pub(super) fn text(&mut self, field: &Field) -> Option<String> {
        self.peek(field, "").inspect(|text| self.add_arguments(&[field.option, text])).map(str::to_owned)
    }

    /// The choice of a menu whose values are options of their own, such as `--largest`.
    pub(super) fn flag(&mut self, field: &Field) -> &'a str {
        self.peek(field, "").inspect(|flag| self.add_arguments(&[&format!("--{flag}")])).unwrap_or_default()
    }

    pub(super) fn number(&mut self, field: &Field) -> Result<Option<f64>, Refusal> {
        let read = |text: String| {
            parse_number(&text).ok_or_else(|| unreadable(field, &text, "write it like 0.02 or 2%"))
        };
        self.text(field).map(read).transpose()
    }

    pub(super) fn whole(&self, field: &Field) -> Result<Option<u64>, Refusal> {
        let read = |text| {
            let number = parse_whole(text).filter(|number| *number > 0).map(i64::unsigned_abs);
            number.ok_or_else(|| unreadable(field, text, "write a whole number from 1"))
        };
        self.peek(field, "").map(read).transpose()
    }

    /// An empty list stands for all that the value's control offers.
    pub(super) fn varied(&mut self, fields: &[Field], scenario: &Scenario) -> Result<Vec<Vary>, Refusal> {
        let mut all = Vec::new();
        for field in fields {
            let Some(path) = self.peek(field, "") else { continue };
            let values = match self.peek(field, ".values") {
                Some(text) => notation::list(text),
                None => {
                    let values = controls::offered(scenario, path)?;
                    self.assumed.insert(
                        format!("{}.values", field.name),
                        values.replace("..", " to ").replace(',', ", "),
                    );
                    values
                }
            };
            self.add_arguments(&[field.option, &format!("{path}={values}")]);
            all.push(Vary::new(path, values));
        }
        Ok(all)
    }

    pub(super) fn targets(&mut self, fields: &[Field]) -> Result<Vec<TuneTarget>, Refusal> {
        let mut all = Vec::new();
        for field in fields {
            let Some(metric) = self.peek(field, "") else { continue };
            let wanted = self.peek(field, ".is").unwrap_or_default();
            let target = format!("{metric}{}", notation::relation(wanted));
            let fix = "write it like 75%, 70 to 80%, 3 to 5 or at least 85%, with the smaller end first";
            all.push(target.parse().map_err(|_| unreadable(field, wanted, fix))?);
            self.add_arguments(&[field.option, &target]);
        }
        Ok(all)
    }

    /// The options of [`METHOD`] and [`TRIALS`], over those that the program was started with.
    pub(super) fn options(&mut self) -> Result<Options, Refusal> {
        let method = match self.peek(&METHOD, "") {
            Some("exact") => Method::Exact,
            Some(_) => Method::Sample,
            None => self.options.method,
        };
        let trials = self.whole(&TRIALS)?.or(self.options.trials).filter(|_| method != Method::Exact);
        match method {
            Method::Exact => self.add_arguments(&["--exact"]),
            Method::Sample => self.add_arguments(&["--sample"]),
            Method::Auto => {}
        }
        match (trials, self.options.precision.filter(|_| method != Method::Exact)) {
            (Some(trials), _) => self.add_arguments(&[&format!("--trials={trials}")]),
            (_, Some(precision)) => self.add_arguments(&[&format!("--precision={precision}")]),
            _ => {}
        }
        Ok(Options { method, trials, ..self.options.clone() })
    }

    /// The usual options, for a question that has no such fields.
    pub(super) fn plain_options(&self) -> Options {
        Options {
            progress: self.options.progress.clone(),
            patience: self.options.patience,
            ..Options::default()
        }
    }
}

fn unreadable(field: &Field, text: &str, fix: &str) -> Refusal {
    let fault = if text.is_empty() { "is not complete".into() } else { format!("cannot be `{text}`") };
    Refusal::new(format!("“{}” {fault}", field.label), fix)
}
