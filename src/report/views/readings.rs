//! The unclear rules, by how much each matters.

use super::shared::{
    figures::{COLUMNS, columns},
    shifts::{CHANGE_COLUMNS, change_columns, change_label, charted, method_of, moves_it, opening, rivals},
};
use crate::{
    analysis::{Finding, Reading, Readings, UnclearRule},
    report::{Bars, Cell, Chart, Report, Table},
};

/// The report of these readings.
pub fn readings(found: &Readings) -> Report {
    let mut report = Report::new(found.scenario.title(), answer(found));
    report.introduce([&found.scenario]);
    let (idle, live): (Vec<_>, Vec<_>) = found.rules.iter().partition(|rule| rule.is_unchanged());
    let (bundles, single): (Vec<_>, Vec<_>) = live.iter().partition(|rule| rule.is_bundle);
    if !single.is_empty() {
        report.section("One rule at a time").table(table(found, &single));
    }
    if !bundles.is_empty() {
        report.section("Several at once").table(table(found, &bundles));
    }
    if !found.rules.is_empty() {
        report.section("").chart(chart(found));
    }
    if !live.is_empty() {
        let rows = live.iter().map(|rule| [(&rule.path).into(), rule.meaning.into()]);
        report.section("What these rules decide").table(Table::new(["Rule", "Meaning"]).rows(rows));
    }
    let idle: Vec<_> = idle.iter().map(|rule| (rule.path.clone(), &rule.others[0].shift)).collect();
    report.list_unchanged(&found.base, &idle);
    let shifts = each(&found.rules).map(|(_, reading)| &reading.shift);
    report.section("").note(method_of(&found.base, shifts, found.comparisons));
    let bundles = found.rules.iter().filter(|rule| rule.is_bundle);
    report.warn_all(bundles.flat_map(|rule| found.scenario.cautions(&rule.path)));
    let read = each(&found.rules).map(|(rule, other)| (label(rule, other), &other.shift));
    report.warn_of_draws_after(found.draws, read);
    report.data("readings", data(found));
    report
}

fn each<'a>(
    rules: impl IntoIterator<Item = &'a UnclearRule>,
) -> impl Iterator<Item = (&'a UnclearRule, &'a Reading)> {
    rules.into_iter().flat_map(|rule| rule.others.iter().map(move |reading| (rule, reading)))
}

fn label(rule: &UnclearRule, reading: &Reading) -> String {
    format!("{} = {}", rule.path, reading.name)
}

fn answer(found: &Readings) -> String {
    let leaders: Vec<_> = found.leaders.iter().map(|&place| &found.rules[place]).collect();
    let effect = |rule: &UnclearRule| {
        let Some(other) = rule.others.first() else { return String::new() };
        format!("as {} rather than {} {}", other.name, rule.now, moves_it(&other.shift))
    };
    let finding = match leaders[..] {
        [] if found.rules.is_empty() => {
            format!("The {} system has no unclear rules.", found.scenario.system().name)
        }
        [] if each(&found.rules).all(|(_, other)| other.shift.finding == Finding::Nothing) => {
            "No unclear rule changes it.".into()
        }
        [] => "No single unclear rule makes a clear difference to it.".into(),
        [first, ref others @ ..] => {
            let rule = format!("{} ({}): reading it {}.", first.path, first.meaning, effect(first));
            match rivals(others.iter().map(|rule| rule.path.clone())) {
                None => format!("The rule to settle first is {rule}"),
                Some(rivals) => format!("No rule clearly matters more than {rule} {rivals}"),
            }
        }
    };
    format!("{} {finding}", opening(&found.base))
}

fn table(found: &Readings, rules: &[&UnclearRule]) -> Table {
    let rows = each(rules.iter().copied()).map(|(rule, Reading { name, shift, .. })| {
        let size = if shift.is_clear() { shift.difference.value.abs() } else { 0.0 };
        [
            (&rule.path).into(),
            (&rule.now).into(),
            name.into(),
            (&shift.result).into(),
            shift.into(),
            Cell::Bar(size),
        ]
    });
    let is_ranking = rules.iter().map(|rule| rule.others.len()).sum::<usize>() > 1;
    let headings = ["Rule", "Now", "Read as", &found.base.metric, "Change", ""];
    let shown = headings.len() - usize::from(!is_ranking);
    Table::new(headings.into_iter().take(shown)).rows(rows.map(|row| row.into_iter().take(shown)))
}

fn chart(found: &Readings) -> Chart {
    let bars = each(&found.rules)
        .map(|(rule, other)| (label(rule, other), charted(&other.shift, found.comparisons)));
    let title = format!("{}: what each other reading does", found.scenario.title());
    Chart::new(
        format!("{}-readings", found.scenario.name()),
        title,
        Bars::new(change_label(&found.base), bars),
    )
}

fn data(found: &Readings) -> Table {
    let mut table =
        Table::new(["path", "from", "to"].into_iter().chain(COLUMNS).chain(CHANGE_COLUMNS).chain(["set"]));
    let unchanged = [Cell::Empty, Cell::Empty, Cell::Empty].into_iter();
    table.row(unchanged.chain(columns(&found.base)).chain(change_columns(None, found.draws)));
    for (rule, Reading { name, changes, shift }) in each(&found.rules) {
        let set: Vec<_> = changes.iter().map(|(path, value)| format!("{path}={value}")).collect();
        let figures = columns(&shift.result).into_iter().chain(change_columns(Some(shift), shift.draws));
        table.row(
            [&rule.path, &rule.now, name]
                .map(Cell::from)
                .into_iter()
                .chain(figures)
                .chain([set.join(" ").into()]),
        );
    }
    table
}
