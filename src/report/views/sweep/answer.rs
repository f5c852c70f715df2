//! What a sweep found, in a sentence or two for each path.

use crate::{
    analysis::{Difference, Measurement, Sweep, Trend},
    report::{
        Figure,
        views::shared::{
            ranking::Ranking,
            varied::{subject, values},
        },
    },
    rules::{
        abilities::keys::{CHOICES, PLAY},
        common_keys::NONE,
    },
    scenario::{Side, series},
};

pub(super) fn answer(sweep: &Sweep) -> String {
    let moving = (0..sweep.effects.len()).filter(|&at| sweep.effects[at].averages.len() > 1);
    let mut lines: Vec<_> = moving.map(|at| tactic(sweep, at).unwrap_or_else(|| effect(sweep, at))).collect();
    if lines.is_empty() {
        let only = &sweep.points[0].point.measurements[0];
        lines.push(format!(
            "With {}, {} is {}.",
            sweep.grid.describe(0),
            subject(only),
            Figure::from(only).in_full()
        ));
    }
    lines.extend(best_tactics(sweep));
    lines.join("\n")
}

pub(super) fn ranking(sweep: &Sweep, at: usize) -> Option<Ranking<'_>> {
    let (standings, names) = (&sweep.effects[at].ranking, &sweep.grid.dimensions[at].values);
    (standings.len() > 1).then_some(Ranking {
        standings,
        names,
        is_average: sweep.points.len() > names.len(),
    })
}

/// None if the options are ranked by another metric than the one that was asked for first.
fn tactic(sweep: &Sweep, at: usize) -> Option<String> {
    let asked = &sweep.metrics[0];
    let ranking = ranking(sweep, at).filter(|ranking| ranking.standings[0].average.metric == *asked)?;
    let dimension = &sweep.grid.dimensions[at];
    let whose = if dimension.side == Some(Side::Foes) { "the foes'" } else { "the" };
    let lead = ranking.lead(&format!("{whose} options for {}", dimension.path));
    let place = if ranking.is_average { "Over these values" } else { "Here" };
    // A tactic is followed whenever it can be, so nothing is known of using it now and then.
    let is_play = [PLAY, CHOICES].iter().any(|key| dimension.path.ends_with(&format!(".{}", key.name)));
    let verdict = if dimension.sizes().is_some() || is_play {
        "not the best"
    } else {
        "not worth declaring at every chance"
    };
    let useless = ranking.those(|own| own.is_never_best && ranking.name(own) != NONE.name);
    Some(
        lead + &useless.map_or(String::new(), |(names, verb)| format!(" {place}, {names} {verb} {verdict}.")),
    )
}

fn effect(sweep: &Sweep, at: usize) -> String {
    let (dimension, effect) = (&sweep.grid.dimensions[at], &sweep.effects[at]);
    let (path, order) = (&dimension.path, dimension.ascending());
    let row: Vec<_> =
        order.iter().map(|&value| (&*dimension.values[value], &effect.averages[value])).collect();
    let ((from, first), (to, last)) = (row[0], row[row.len() - 1]);
    let by_value = |a: &&(&str, &Measurement), b: &&(&str, &Measurement)| {
        a.1.estimate.value.total_cmp(&b.1.estimate.value)
    };
    let &(worst, lowest) = row.iter().min_by(by_value).unwrap_or(&row[0]);
    let &(best, highest) = row.iter().rev().max_by(by_value).unwrap_or(&row[0]);
    let averaged = if sweep.points.len() > row.len() { ", averaged over the rest" } else { "" };
    let on_average = if averaged.is_empty() { "" } else { " on average" };
    let subject = subject(first);
    let is_exact = row.iter().all(|(_, found)| found.is_exact());
    let [start, end, low, high] = [first, last, lowest, highest].map(Figure::from);
    match effect.trend {
        Trend::Flat if is_exact => {
            format!("{path} makes no difference{on_average}: {subject} stays at {start}{averaged}.")
        }
        Trend::Flat => {
            format!("{path} makes no clear difference{on_average}: {subject} stays near {start}{averaged}.")
        }
        Trend::Rising | Trend::Falling if dimension.sizes().is_some() => format!(
            "As {path} goes from {from} to {to}, {subject} {} from {start} to {end}{averaged}.{}",
            if effect.trend == Trend::Rising { "rises" } else { "falls" },
            steepest(&row).filter(|_| averaged.is_empty()).unwrap_or_default(),
        ),
        _ => format!(
            "Over {path}, {subject} ranges{} from {low} with {worst}, to {high} with {best}{averaged}.",
            if dimension.sizes().is_some() { " unevenly" } else { "" },
        ),
    }
}

/// The largest step, if it is clearly so.
fn steepest(row: &[(&str, &Measurement)]) -> Option<String> {
    let mut steps: Vec<_> =
        row.windows(2).map(|pair| (pair[0].0, pair[1].0, pair[1].1.minus(pair[0].1))).collect();
    steps.sort_by(|a, b| b.2.value.abs().total_cmp(&a.2.value.abs()));
    let [(from, to, largest), (_, _, next), ..] = steps[..] else { return None };
    let doubt = largest.among(steps.len()).margin() + next.among(steps.len()).margin();
    (largest.value.abs() - next.value.abs() > doubt.max(Difference::ROUNDING))
        .then(|| format!(" The largest step is from {from} to {to}: {}.", Figure::from(largest).in_full()))
}

fn best_tactics(sweep: &Sweep) -> Option<String> {
    const MAX_NAMED: usize = 5;
    let clear = sweep.points.iter().filter(|judged| !judged.is_tied);
    let chosen: indexmap::IndexSet<_> = clear.clone().map(|judged| judged.tactics).collect();
    let ties =
        if clear.count() < sweep.points.len() { " wherever there is a clear choice" } else { " throughout" };
    Some(match chosen.len() {
        _ if sweep.tactics.is_empty() => return None,
        0 => "At no point is one of the tactics clearly the best.".to_owned(),
        1 => format!("The best is {}{ties}.", sweep.tactics.describe(chosen[0])),
        2..=MAX_NAMED => {
            let names = chosen.iter().map(|&tactics| format!("({})", values(&sweep.tactics, tactics)));
            let names =
                names.map(|name| if name.contains(',') { name } else { name.replace(['(', ')'], "") });
            format!("The best tactics change along the way: {}.", series(names, "or"))
        }
        _ => "The best tactics change along the way.".to_owned(),
    })
}
