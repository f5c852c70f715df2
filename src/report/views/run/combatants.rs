//! Each combatant's own figures, and the pace of play.

use super::Results;
use crate::{
    engine::Scope,
    report::{
        Bars, Cell, Report, Table,
        views::shared::words::{heading, meaning},
    },
};

pub(super) fn fill(results: &Results<'_>, report: &mut Report) {
    let names: Vec<_> = results.of_scope(Scope::Detail).map(|found| found.metric.as_str()).collect();
    let combatants: Vec<_> = names.iter().filter_map(|name| name.strip_suffix(".fell")).collect();
    let Some(first) = combatants.first() else { return };
    let table = |columns: &[&str]| {
        let concerned =
            combatants.iter().filter(|who| results.get(&format!("{who}.{}", columns[0])).is_some());
        let row = |who: &&str| {
            let cells = columns.iter().map(|column| results.cell(&format!("{who}.{column}")));
            [Cell::from(*who)].into_iter().chain(cells).collect::<Vec<_>>()
        };
        Table::new(["combatant"].iter().chain(columns).map(|column| heading(column))).rows(concerned.map(row))
    };
    let section = report.section(format!("{}Each combatant", results.prefix));
    section.table(table(&["fell", "killed", "damage_dealt", "damage_taken"]));
    let own = names.iter().filter_map(|name| name.strip_prefix(first)?.strip_prefix('.'));
    let causes: Vec<_> = own.filter(|figure| figure.starts_with("doom_lost.")).collect();
    if !causes.is_empty() {
        section.table(table(&causes)).note("Doom lost is counted in steps of the die.");
    }
    if combatants.iter().any(|who| combatants.contains(&format!("{who}.1").as_str())) {
        section.note("A name with several copies stands for an average one of them.");
    }
    for (figure, title, label) in
        [("fell", "Who falls", "Chance"), ("damage_dealt", "Who deals the damage", "Mean hit points")]
    {
        let bars = combatants.iter().map(|who| (*who, results.figure(&format!("{who}.{figure}"))));
        section.chart(results.chart(&format!("combatants-{figure}"), title, Bars::new(label, bars)));
    }
    let pace = names
        .iter()
        .filter(|name| !name.contains('.'))
        .map(|&name| [name.into(), meaning(name).into(), results.cell(name)]);
    section.table(Table::new(["Metric", "Meaning", "Mean"]).rows(pace));
}
