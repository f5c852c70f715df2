//! How a fight, or a whole day, turned out.

use super::Results;
use crate::{
    engine::{Scope, Unit},
    report::{
        Bars, Cell, Histogram, Section, Table,
        views::shared::{
            draws::are_noticeable,
            words::{heading, meaning},
        },
    },
};

pub(super) fn answer(results: &Results<'_>) -> String {
    let whole = if results.run.game.steps().is_empty() { "fights" } else { "days" };
    let draws = are_noticeable(results.value("draw"));
    format!(
        "The heroes win {} of {whole}{}. \
         They fight {} rounds and lose {} hit points on average, and a hero dies in {}.",
        results.figure("win").in_full(),
        if draws { format!(", and {} are drawn", results.figure("draw")) } else { String::new() },
        results.figure("rounds").brief(1),
        results.figure("damage_taken").brief(1),
        results.figure("killed"),
    )
}

pub(super) fn fill(results: &Results<'_>, section: &mut Section) {
    let mut chances = Table::new(["Metric", "Meaning", "Chance", ""]);
    let mut numbers = Table::new(["Metric", "Meaning", "Mean", "p10", "Median", "p90"]);
    for found in results.of_scope(Scope::Headline) {
        let named = [(&found.metric).into(), meaning(&found.metric).into()].into_iter();
        match found.unit {
            Unit::Chance => chances.row(named.chain([found.into(), Cell::Share(found.estimate.value)])),
            Unit::Number => numbers.row(named.chain(results.spread(&found.metric))),
        };
    }
    let outcomes = [("Heroes win", "win"), ("Heroes lose", "loss"), ("Draw", "draw")];
    let outcomes = Bars::new("Chance", outcomes.map(|(name, metric)| (name, results.figure(metric))));
    section
        .chart(results.chart("outcomes", "Who wins", outcomes))
        .table(chances)
        .table(numbers)
        .table(grades(results));

    let titles =
        [("rounds", "How long it lasts"), ("damage_dealt", "Damage dealt"), ("damage_taken", "Damage taken")];
    for (metric, title) in titles {
        match results.run.distribution(metric) {
            Some(chances) => section.chart(results.chart(
                &metric.replace('_', "-"),
                title,
                Histogram::new(meaning(metric)).series("", chances),
            )),
            None => section.note(format!(
                "The exact solution gives only the mean of {metric} here; sample for its distribution."
            )),
        };
    }
    let attacks = results.run.game.attack_damage();
    if !attacks.is_empty() {
        let plot =
            attacks.into_iter().fold(Histogram::new("Damage after armour; 0 is a miss"), |plot, attack| {
                plot.series(format!("{} on {}", attack.attacker, attack.target), attack.distribution)
            });
        section.chart(results.chart("attack-damage", "The damage of one attack", plot));
    }
}

/// The Doom die or the wounds of the worst-off hero.
fn grades(results: &Results<'_>) -> Table {
    let mut grades: Vec<_> = results.of_scope(Scope::Grade).collect();
    grades.drain(..grades.iter().take_while(|grade| grade.estimate.value == 0.0).count());
    let ladder = grades.first().and_then(|grade| grade.metric.split('.').next()).unwrap_or_default();
    let rows =
        grades.iter().map(|&grade| [(&grade.metric).into(), grade.into(), Cell::Share(grade.estimate.value)]);
    Table::new([format!("{} of the worst-off hero", heading(ladder)), "Chance".into(), String::new()])
        .rows(rows)
}
