//! How a fight, or a whole day, turned out.

use super::results::Results;
use crate::{
    analysis::Difference,
    engine::{AttackDamage, MetricKind, Scope, Unit},
    report::{
        Bars, Cell, Figure, Histogram, Section, Table,
        views::shared::{draws::are_noticeable, words::capitalised},
    },
};

pub(super) fn answer(results: &Results<'_>) -> String {
    let whole = if results.run.game.steps().is_empty() { "fights" } else { "days" };
    let draws = are_noticeable(results.value(&MetricKind::Draw));
    format!(
        "The heroes win {} of {whole}{}. \
         They fight {} rounds and lose {} hit points on average, and a hero dies in {}.",
        results.figure(&MetricKind::Win).in_full(),
        if draws { format!(", and {} are drawn", results.figure(&MetricKind::Draw)) } else { String::new() },
        results.figure(&MetricKind::Rounds).brief(1),
        results.figure(&MetricKind::DamageTaken).brief(1),
        results.figure(&MetricKind::Killed),
    )
}

pub(super) fn fill(results: &Results<'_>, section: &mut Section) {
    let mut chances = Table::new(["Metric", "Meaning", "Chance", ""]);
    let mut numbers = Table::new(["Metric", "Meaning", "Mean", "p10", "Median", "p90"]);
    for figure @ (metric, found) in results.of_scope(Scope::Headline) {
        match metric.unit {
            Unit::Chance => chances.row([
                (&metric.name).into(),
                (*found.label).into(),
                found.into(),
                Cell::Share(found.estimate.value),
            ]),
            Unit::Number => numbers.row(results.summary(figure)),
        };
    }
    let outcomes =
        [("Heroes win", MetricKind::Win), ("Heroes lose", MetricKind::Loss), ("Draw", MetricKind::Draw)];
    let outcomes = Bars::new("Chance", outcomes.map(|(name, kind)| (name, results.figure(&kind))));
    section
        .chart(results.chart("outcomes", "Who wins", outcomes))
        .table(chances)
        .table(numbers)
        .table(grades(results));

    let titles = [
        (MetricKind::Rounds, "How long it lasts"),
        (MetricKind::DamageDealt, "Damage dealt"),
        (MetricKind::DamageTaken, "Damage taken"),
    ];
    for (kind, title) in titles {
        let metric = kind.name();
        match results.distribution(&kind) {
            Some(chances) => section.chart(results.chart(
                &metric.replace('_', "-"),
                title,
                Histogram::new(kind.label()).series("", chances),
            )),
            None => section.note(format!(
                "The exact solution gives only the mean of {metric} here; sample for its distribution."
            )),
        };
    }
    attacks(results, section);
}

fn attacks(results: &Results<'_>, section: &mut Section) {
    let attacks = results.run.game.attack_damage();
    if attacks.is_empty() {
        return;
    }
    let name = |attack: &AttackDamage| format!("{} on {}", attack.attacker, attack.target);
    let plot = attacks.iter().fold(Histogram::new("Damage after armour"), |plot, attack| {
        plot.series(name(attack), attack.distribution.iter().copied())
    });
    section.chart(results.chart("attack-damage", "The damage of one attack", plot));

    let harmless = |attack: &AttackDamage| {
        attack.distribution.iter().find(|(damage, _)| *damage == 0).map_or(0.0, |zero| zero.1)
    };
    let bare = results.run.attacks_without_armour().unwrap_or_default();
    let split = attacks.iter().zip(&bare).map(|(attack, bare)| {
        (name(attack), [harmless(bare), (harmless(attack) - harmless(bare)).max(0.0), 1.0 - harmless(attack)])
    });
    let split: Vec<_> = split.collect();
    if split.iter().any(|(_, [_, stopped, _])| *stopped > Difference::ROUNDING) {
        let rows = split.into_iter().map(|(name, shares)| {
            [Cell::from(name)].into_iter().chain(shares.map(|share| Figure::chance(share).into()))
        });
        section
            .table(Table::new(["One attack", "Misses or deals 0", "Stopped by armour", "Hurts"]).rows(rows));
    }
}

/// How badly off the worst-off hero ends.
fn grades(results: &Results<'_>) -> Table {
    let grades = || results.of_scope(Scope::Grade);
    let scale = grades().find_map(|(metric, _)| match metric.kind {
        MetricKind::Grade { scale, .. } => Some(scale.label),
        _ => None,
    });
    let reached = grades().map(|(_, grade)| grade).skip_while(|grade| grade.estimate.value == 0.0);
    let rows = reached.map(|grade| [(&grade.metric).into(), grade.into(), Cell::Share(grade.estimate.value)]);
    let title = format!("{} of the worst-off hero", capitalised(scale.unwrap_or_default()));
    Table::new([title, "Chance".into(), String::new()]).rows(rows)
}
