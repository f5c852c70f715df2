//! What a comparison comes to, in a few sentences.

use super::feel;
use crate::{
    analysis::{Compared, Finding, SideBySide},
    report::{Figure, views::shared::words::listed},
    scenario::series,
};

/// With more scenarios than this, the table tells how each differs.
const MAX_TOLD: usize = 4;

pub(super) fn answer(found: &SideBySide) -> String {
    let leads = found.leading_metrics().map(|metric| lead(found, metric));
    let lines = [matched(found), tactics(found)].into_iter().chain(leads);
    lines
        .chain([lacking(found), feel::contrast(found), advice(found)])
        .flatten()
        .collect::<Vec<_>>()
        .join("\n")
}

fn matched(found: &SideBySide) -> Option<String> {
    let each = found.sides.iter().map(|Compared { scenario, chosen, .. }| match chosen.is_met {
        Some(true) => format!("{} with {}", scenario.name(), chosen.values),
        Some(false) => format!("{} comes nearest with {}", scenario.name(), chosen.values),
        None => format!("{} is left as it is", scenario.name()),
    });
    let verdict = if found.is_matched() { "Matched" } else { "Not all could be matched" };
    let targets = listed(found.targets.iter().map(ToString::to_string));
    (!found.targets.is_empty())
        .then(|| format!("{verdict} to {targets}: {}.", each.collect::<Vec<_>>().join("; ")))
}

fn tactics(found: &SideBySide) -> Option<String> {
    let chose = found.sides.iter().filter(|side| !side.chosen.tactics.is_empty());
    let each = chose.map(|Compared { scenario, chosen, .. }| {
        let tie = if chosen.is_tied { " (others may be as good)" } else { "" };
        format!("{} for {}{tie}", chosen.tactics, scenario.name())
    });
    let each: Vec<_> = each.collect();
    (!each.is_empty()).then(|| format!("The best tactics are {}.", each.join("; ")))
}

/// Those that have none of the metrics.
fn lacking(found: &SideBySide) -> Option<String> {
    let lacking = found
        .sides
        .iter()
        .filter(|side| !found.metrics.iter().any(|metric| side.figures.contains_key(metric)));
    let names = listed(lacking.map(|side| side.scenario.name()));
    (!names.is_empty()).then(|| format!("There is no {} in {names}.", series(&found.metrics, "or")))
}

/// A metric in each scenario that has it, or in the highest if there are many.
fn lead(found: &SideBySide, metric: &String) -> Option<String> {
    let is_brief = found.sides.len() > MAX_TOLD && found.metrics.first() == Some(metric);
    let figure = |side: &Compared| Some(Figure::from(side.figures.get(metric)?).in_full());
    let told = |side: &Compared| {
        let (name, figure) = (side.scenario.name(), figure(side)?);
        let Some((shift, against)) = side.shifts.get(metric).zip(side.against) else {
            return Some(format!("{figure} in {name}"));
        };
        let against = found.sides[against].scenario.name();
        let direction = if shift.difference.value > 0.0 { "more" } else { "less" };
        let difference = match shift.finding {
            Finding::Clear => {
                format!("{} {direction} than in {against}", Figure::from(shift.difference).magnitude())
            }
            Finding::Unclear => format!("with no clear difference from {against}"),
            Finding::Identical => format!("with the same trials coming out alike in {against}"),
            Finding::Nothing => format!("the same as in {against}"),
        };
        Some(format!("{figure} in {name}, {difference}"))
    };
    let shown = if is_brief { 1 } else { found.sides.len() };
    let each: Vec<_> = found.sides.iter().filter_map(told).take(shown).collect();
    let names = listed(found.highest.iter().map(|&place| found.sides[place].scenario.name()));
    let highest = match found.highest[..] {
        _ if !is_brief => String::new(),
        [only] => format!(" It is highest in {names}, at {}.", figure(&found.sides[only])?),
        _ => format!(" It is highest in {names}, with no clear difference between them."),
    };
    let between = if each.len() > 2 { ".\n" } else { "; " };
    Some(format!("{}: {}.{highest}", found.label(metric), each.join(between)))
}

fn advice(found: &SideBySide) -> Option<String> {
    let [first, rest @ ..] = &found.sides[..] else { return None };
    if rest.is_empty() {
        return Some(
            "There is nothing to set beside it: name another file, or give it [variants].".to_owned(),
        );
    }
    let is_unfair = |side: &Compared| {
        side.scenario.system().name != first.scenario.system().name
            && side.against == Some(0)
            && side.shifts.get("win").is_some_and(|shift| shift.is_clear())
    };
    (found.targets.is_empty() && rest.iter().any(is_unfair)).then(|| {
        "The fights are not equally hard, so not all of this is down to the systems; match them to one target first."
            .to_owned()
    })
}
