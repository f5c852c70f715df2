//! Which unclear rule matters most?

use super::{
    AnalysisError, Measurement, Options, Shift,
    shared::shift::{Shifts, leaders},
};
use crate::{
    rules::{Category, Fallback, advice::OpenQuestion},
    scenario::{Scenario, Setting},
};

/// What each other reading of each unclear rule does to a metric.
#[derive(Clone, Debug)]
pub struct Readings {
    /// What was read.
    pub scenario: Scenario,
    /// The metric as the scenario reads the rules.
    pub base: Measurement,
    /// The chance of a draw as the scenario reads them.
    pub draws: f64,
    /// The clear first, by how far they move the metric; then the unclear; then what changed nothing.
    pub rules: Vec<UnclearRule>,
    /// The places of the single rule that matters most and of any that it doesn't clearly outweigh.
    pub leaders: Vec<usize>,
    /// How many comparisons the findings allow for.
    pub(crate) comparisons: usize,
}

/// A rule that the rulebook leaves open.
#[derive(Clone, Debug)]
pub struct UnclearRule {
    /// The path of its key.
    pub path: String,
    /// What it decides.
    pub meaning: &'static str,
    /// How the scenario reads it.
    pub now: String,
    /// Whether it only sets other readings, several at once, as `rules.edition` does.
    pub is_bundle: bool,
    /// Its other readings, the one that does most first. There is at least one.
    pub others: Vec<Reading>,
}

/// Another way to read a rule.
#[derive(Clone, Debug)]
pub struct Reading {
    /// Its name: a value such as `true`, or dice such as `d6 on 5+`.
    pub name: String,
    /// The paths and values that make it.
    pub changes: Vec<(String, String)>,
    /// What it does.
    pub shift: Shift,
}

impl UnclearRule {
    /// Whether no other reading changed anything.
    pub fn is_unchanged(&self) -> bool {
        self.others.iter().all(|other| other.shift.is_unchanged())
    }
}

/// Reads each unclear rule in each of its other ways, one at a time. The default `metric` is `win`.
///
/// ```
/// use doomdie::{analysis::{Options, readings}, scenario::Scenario};
///
/// let duel = Scenario::parse("system = 'doom'\nheroes.knight.str = 13\nfoes.bandit.level = 2", "duel")?;
/// let found = readings(&duel, None, &Options::default())?;
/// let shields = found.rules.iter().find(|rule| rule.path == "rules.shields_break").unwrap();
/// assert!(shields.is_unchanged());
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn readings(
    scenario: &Scenario,
    metric: Option<&str>,
    options: &Options,
) -> Result<Readings, AnalysisError> {
    let mut settings = scenario.settings();
    settings.retain(|setting| setting.key.category == Category::Reading);
    let own = scenario
        .system()
        .combat
        .as_ref()
        .and_then(|combat| (combat.advice.open_question)(scenario.resolved()));
    let own = own.map(|question| (question, false));
    let single =
        settings.iter().filter_map(|setting| Some((question(setting)?, leads_others(setting, &settings))));
    let questions: Vec<_> = own.into_iter().chain(single).collect();

    let all: Vec<_> = questions.iter().flat_map(|(question, _)| &question.others).collect();
    let Shifts { base, draws, each, comparisons } =
        Shifts::measure(scenario, all.len(), |index| all[index].1.clone(), metric, options)?;
    let mut shifts = each.into_iter();
    let rule = |(OpenQuestion { path, meaning, now, others }, is_bundle)| {
        let others = others.into_iter().zip(shifts.by_ref());
        let mut others: Vec<_> = others
            .filter_map(|((name, changes), shift)| Some(Reading { name, changes, shift: shift? }))
            .collect();
        others.sort_by_key(|reading| reading.shift.rank());
        (!others.is_empty()).then_some(UnclearRule { path, meaning, now, is_bundle, others })
    };
    let mut rules: Vec<_> = questions.into_iter().filter_map(rule).collect();
    rules.sort_by_key(|rule| rule.others[0].shift.rank());
    let single = rules.iter().enumerate().filter(|(_, rule)| !rule.is_bundle);
    let leaders = leaders(single.map(|(place, rule)| (place, &rule.others[0].shift)), comparisons);
    Ok(Readings { scenario: scenario.clone(), base, draws, rules, leaders, comparisons })
}

/// A key with too many values to try is left to its system's own question.
fn question(setting: &Setting) -> Option<OpenQuestion> {
    let (path, now) = (setting.path.clone(), setting.text());
    let others = setting.key.choices()?.into_iter().filter(|&choice| choice != now);
    let others = others.map(|choice| (choice.to_owned(), vec![(path.clone(), choice.to_owned())])).collect();
    Some(OpenQuestion { path, meaning: setting.key.meaning, now, others })
}

fn leads_others(setting: &Setting, readings: &[Setting]) -> bool {
    readings.iter().any(|other| {
        matches!(other.key.default, Fallback::Derived { follows, .. } if follows.contains(&setting.key.name))
    })
}
