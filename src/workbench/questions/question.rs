//! A question, and what it gives.

use super::form::{Field, Form};
use crate::{
    analysis::check::Verdict,
    report::Report,
    scenario::{Scenario, Setting},
    workbench::{Refusal, edit, values},
};
use serde::Serialize;

#[derive(Serialize)]
pub(in crate::workbench) struct Question {
    /// The command that asks the same.
    pub(super) name: &'static str,
    /// For a tab.
    pub(super) title: &'static str,
    pub(super) asks: &'static str,
    pub(super) fields: &'static [Field],
    #[serde(skip)]
    pub(super) suits: fn(&Scenario) -> bool,
    #[serde(skip)]
    pub(super) answer: fn(&mut Form<'_>) -> Result<Answer, Refusal>,
}

pub(super) struct Answer {
    pub(super) report: Report,
    pub(super) offer: Option<Offer>,
}

/// A change that the answer suggests.
#[derive(Serialize)]
pub(super) struct Offer {
    pub(super) label: String,
    /// The file that changes, unless it is the scenario's own.
    pub(super) file: Option<String>,
    /// Its text with the change in it.
    pub(super) text: String,
    /// A field of the form that has then done its job.
    pub(super) clears: Option<&'static str>,
}

impl From<Report> for Answer {
    fn from(report: Report) -> Self {
        Self { report, offer: None }
    }
}

impl Offer {
    pub(super) fn new(label: impl Into<String>, text: String) -> Self {
        Self { label: label.into(), file: None, text, clears: None }
    }

    /// To take over these values, unless the scenario has them already.
    pub(super) fn of_values(
        scenario: &Scenario,
        wanted: &[Setting],
        verdict: Verdict,
    ) -> Result<Option<Self>, Refusal> {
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
        Ok(Some(Self::new(
            label + if verdict == Verdict::Pass { "" } else { " anyway" },
            edit::set(scenario, &changes)?,
        )))
    }
}

pub(super) fn always(_: &Scenario) -> bool {
    true
}

pub(super) fn has_fights(scenario: &Scenario) -> bool {
    scenario.system().combat.is_some()
}
