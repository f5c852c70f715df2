//! Each combatant's own figures, and the pace of play.

use super::results::{Results, figure};
use crate::{
    engine::{CombatantId, MetricKind, Scope},
    report::{Bars, Cell, Report, Table},
};

pub(super) fn fill(results: &Results<'_>, report: &mut Report) {
    let metrics = || results.of_scope(Scope::Detail).map(|(metric, _)| metric);
    let falls = metrics().filter(|metric| metric.kind == MetricKind::Fell);
    let combatants: Vec<_> = falls.filter_map(|metric| metric.combatant.as_ref()).collect();
    let Some(&first) = combatants.first() else { return };
    let get = |kind: &MetricKind, who: &CombatantId| results.get(kind, None, Some(who));
    let section = report.section(format!("{}Each combatant", results.prefix));

    let columns = [MetricKind::Fell, MetricKind::Killed, MetricKind::DamageDealt, MetricKind::DamageTaken];
    let row = |who: &&CombatantId| {
        [Cell::from(who.path())].into_iter().chain(columns.each_ref().map(|kind| get(kind, who).into()))
    };
    section.table(
        Table::new(["Combatant", "Fell", "Killed", "Damage dealt", "Damage taken"])
            .rows(combatants.iter().map(row)),
    );

    let own = metrics().filter(|metric| metric.combatant.as_ref() == Some(first)).map(|metric| &metric.kind);
    let counters: Vec<_> = own.filter(|kind| matches!(kind, MetricKind::Counter(_))).collect();
    if let Some(counter) = counters.first() {
        let counted = combatants.iter().filter(|who| get(counter, who).is_some());
        let rows = counted.flat_map(|who| {
            counters.iter().map(|kind| [who.path().into(), (*kind.label()).into(), get(kind, who).into()])
        });
        section.table(Table::new(["Combatant", "Count", "Mean"]).rows(rows));
    }
    if combatants.iter().any(|who| who.copy.is_some()) {
        section.note("A name with several copies stands for an average one of them.");
    }
    for (kind, title, label) in [
        (MetricKind::Fell, "Who falls", "Chance"),
        (MetricKind::DamageDealt, "Who deals the damage", "Mean hit points"),
    ] {
        let bars = combatants.iter().map(|who| (who.path(), figure(get(&kind, who))));
        section.chart(results.chart(&format!("combatants-{}", kind.name()), title, Bars::new(label, bars)));
    }
    let pace = results.of_scope(Scope::Detail).filter(|(metric, _)| metric.combatant.is_none());
    let pace = pace.map(|(_, found)| [(&found.metric).into(), (*found.label).into(), found.into()]);
    section.table(Table::new(["Metric", "Meaning", "Mean"]).rows(pace));
}
