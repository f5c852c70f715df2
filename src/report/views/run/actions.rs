//! How often each action is taken, and what it deals.

use super::results::{Results, value};
use crate::{
    analysis::Measurement,
    engine::{Metric, MetricKind, Scope},
    report::{Cell, Report, Table},
    scenario::Side,
};

pub(super) fn fill(results: &Results<'_>, report: &mut Report) {
    let row = |(metric, times): &(Metric, Measurement)| {
        let (MetricKind::ActionTimes(action), Some(who)) = (&metric.kind, &metric.combatant) else {
            return None;
        };
        // Anyone has the actions of whatever may be inflicted on its side, which are worth a row only if they happen.
        let side = if who.is_foe { Side::Foes } else { Side::Heroes };
        let is_shown = value(Some(times)) > 0.0 || results.run.scenario.has_action(side, &who.sheet, action);
        let damage = results.get(&MetricKind::ActionDamage(action.clone()), None, Some(who));
        let damage = damage.filter(|damage| value(Some(damage)) > 0.0);
        (is_shown && who.copy.is_none())
            .then(|| [Cell::from(who.path()), (**action).into(), times.into(), damage.into()])
    };
    let rows: Vec<_> = results.of_scope(Scope::Detail).filter_map(row).collect();
    if !rows.is_empty() {
        report
            .section(format!("{}Each action", results.prefix))
            .table(Table::new(["Combatant", "Action", "Times taken", "Damage dealt"]).rows(rows))
            .note(
                "Both are means, for one copy. Ongoing damage is not counted, and a grip's damage is in its victim's row.",
            );
    }
}
