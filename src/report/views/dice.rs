//! The odds of some rolls.

use super::shared::words::listed;
use crate::{
    analysis::{DiceOdds, Difference, PairOdds, RollKind, RollOdds},
    report::{Cell, Chart, Figure, Histogram, Report, Section, Table},
};
use std::collections::BTreeSet;

/// A longer table of values is folded into ranges.
const MAX_ROWS: i32 = 40;
/// In a longer table, the values at each end that together are rarer than this share one row.
const RARE: f64 = 1e-4;
/// With more rolls than this, each gets a table and a chart of its own.
const MAX_SIDE_BY_SIDE: usize = 4;

/// The report of these odds. With `every_value`, a long table is not shortened.
pub fn dice(odds: &DiceOdds, every_value: bool) -> Report {
    let mut report = Report::new(listed(odds.rolls.iter().map(|roll| &roll.name)), answer(odds));
    for roll in &odds.rolls {
        report.setting(format!("{} is read as {}.", roll.name, roll.in_words));
    }
    report.section("").table(summary(odds));
    if odds.pairs.len() > 1 {
        let row = |pair: &PairOdds| {
            let chances = chances(pair).map(|chance| Figure::chance(chance).into());
            names(odds, pair).map(Cell::from).into_iter().chain(chances)
        };
        let headings = ["First", "Second", "First is higher", "Tie", "Second is higher"];
        report.section("One against another").table(Table::new(headings).rows(odds.pairs.iter().map(row)));
    }
    let together = if odds.rolls.len() <= MAX_SIDE_BY_SIDE { MAX_SIDE_BY_SIDE } else { 1 };
    for rolls in odds.rolls.chunks(together) {
        fill(
            report.section(format!("The odds of {}", listed(rolls.iter().map(|roll| &roll.name)))),
            rolls,
            every_value,
        );
    }
    report.section("").note("Calculated exactly, with no sampling.");
    for roll in &odds.rolls {
        let name = if roll.kind == RollKind::Uses { format!("{}: ", roll.name) } else { String::new() };
        roll.cuts.iter().for_each(|cut| _ = report.setting(format!("{name}{cut}")));
    }
    add_data(&mut report, odds);
    report
}

fn answer(odds: &DiceOdds) -> String {
    let mean = |roll: &RollOdds| Figure::number(roll.distribution.mean());
    match (&odds.rolls[..], &odds.pairs[..]) {
        (rolls, _) if !rolls.is_empty() && rolls.iter().all(|roll| roll.kind == RollKind::Test) => {
            let chance = |roll: &RollOdds| Figure::chance(roll.distribution.at_least(1));
            format!(
                "{} of cases.",
                listed(rolls.iter().map(|roll| format!("{} succeeds in {}", roll.name, chance(roll))))
            )
        }
        ([roll], _) => {
            let [low, high] = [0.1, 0.9].map(|share| roll.distribution.percentile(share));
            let within = Figure::chance(between(roll, low, high));
            let (verb, uses) = if roll.kind == RollKind::Uses { ("lasts", " uses") } else { ("gives", "") };
            let usual = if low == high { low.to_string() } else { format!("from {low} to {high}") };
            format!("{} {verb} {}{uses} on average, and {usual} in {within} of cases.", roll.name, mean(roll))
        }
        ([first, second], [pair]) => {
            let [over, equal, under] = chances(pair).map(Figure::chance);
            format!(
                "{} beats {} in {over} of cases, ties in {equal} and loses in {under}. They average {} and {}.",
                first.name,
                second.name,
                mean(first),
                mean(second)
            )
        }
        (rolls, _) => {
            let max = rolls.iter().map(|roll| roll.distribution.mean()).fold(f64::MIN, f64::max);
            let best = rolls.iter().filter(|roll| max - roll.distribution.mean() <= Difference::ROUNDING);
            format!(
                "The highest average is {}, from {}.",
                Figure::number(max),
                listed(best.map(|roll| &roll.name))
            )
        }
    }
}

fn names<'a>(odds: &'a DiceOdds, pair: &PairOdds) -> [&'a String; 2] {
    [pair.first, pair.second].map(|place| &odds.rolls[place].name)
}

fn chances(pair: &PairOdds) -> [f64; 3] {
    [pair.chances.over, pair.chances.equal, pair.chances.under]
}

fn between(roll: &RollOdds, low: i32, high: i32) -> f64 {
    (low..=high).map(|value| roll.distribution.chance_of(value)).sum()
}

fn summary(odds: &DiceOdds) -> Table {
    let headings = ["Roll", "Mean", "Std. dev.", "Lowest", "p10", "Median", "p90", "Highest"];
    Table::new(headings).rows(odds.rolls.iter().map(summary_row))
}

fn summary_row(roll: &RollOdds) -> impl Iterator<Item = Cell> {
    let totals = &roll.distribution;
    let [low, median, high] = [0.1, 0.5, 0.9].map(|share| totals.percentile(share));
    let spread = [totals.min(), low, median, high, totals.max()].map(Cell::from);
    [(&roll.name).into(), totals.mean().into(), totals.std_dev().into()].into_iter().chain(spread)
}

fn fill(section: &mut Section, rolls: &[RollOdds], every_value: bool) {
    let what = if rolls.iter().all(|roll| roll.kind == RollKind::Uses) { "Uses" } else { "Result" };
    let headings =
        rolls.iter().flat_map(|roll| [if rolls.len() == 1 { "Chance" } else { &roll.name }, "At least"]);
    let mut headings: Vec<_> = [what].into_iter().chain(headings).collect();
    headings.extend((rolls.len() == 1).then_some(""));
    let (mut table, mut bars) = (Table::new(headings), Table::new([what, "Roll", "Chance", ""]));
    let ranges = ranges(rolls, every_value);
    let tails: Vec<_> = rolls.iter().map(|roll| tails(roll, &ranges)).collect();
    for (index, &(low, high)) in ranges.iter().enumerate() {
        let label = if low == high { low.into() } else { Cell::from(format!("{low} to {high}")) };
        let mut row = vec![label.clone()];
        for (place, (roll, tails)) in rolls.iter().zip(&tails).enumerate() {
            let (chance, at_least) = tails[index];
            let shown = Cell::from((chance > 0.0).then(|| Figure::chance(chance)));
            row.extend([shown.clone(), (at_least > 0.0).then(|| Figure::chance(at_least)).into()]);
            row.extend((rolls.len() == 1).then_some(Cell::Bar(chance)));
            let label = if place == 0 { label.clone() } else { Cell::Empty };
            bars.row([label, (&roll.name).into(), shown, Cell::Bar(chance)]);
        }
        table.row(row);
    }
    section.table(table);
    if rolls.len() > 1 {
        section.table(bars);
    }
    if ranges.iter().any(|(low, high)| low != high) {
        section.note("Some rows hold a range of values; the CSV lists each one.");
    }
    let plot = rolls
        .iter()
        .fold(Histogram::new(what), |plot, roll| plot.series(&roll.name, roll.distribution.iter()));
    let title = listed(rolls.iter().map(|roll| &roll.name));
    section.chart(Chart::new(format!("dice-{title}"), format!("The odds of {title}"), plot));
}

/// For each range in ascending order, its chance and the chance of it or more.
fn tails(roll: &RollOdds, ranges: &[(i32, i32)]) -> Vec<(f64, f64)> {
    let mut above = 0.0;
    let from_the_top = ranges.iter().rev().map(|&(low, high)| {
        let chance = between(roll, low, high);
        above += chance;
        (chance, if low <= roll.distribution.min() { 1.0 } else { above.min(1.0) })
    });
    let mut tails: Vec<_> = from_the_top.collect();
    tails.reverse();
    tails
}

/// The values of each row. Together they cover all that the rolls can give.
fn ranges(rolls: &[RollOdds], every_value: bool) -> Vec<(i32, i32)> {
    let values = rolls.iter().flat_map(|roll| roll.distribution.iter().map(|(value, _)| value));
    let values: BTreeSet<i32> = values.collect();
    if every_value || values.len() <= MAX_ROWS as usize {
        return values.into_iter().map(|value| (value, value)).collect();
    }
    let span = |from: f64, to: f64| {
        let ends = |share| rolls.iter().map(move |roll| roll.distribution.percentile(share));
        (ends(from).min().unwrap_or(0), ends(to).max().unwrap_or(0))
    };
    let ((min, max), (low, high)) = (span(0.0, 1.0), span(RARE, 1.0 - RARE));
    let mut widths = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    let width = widths.find(|width| (high - low) / width < MAX_ROWS).unwrap_or(1);
    // Rows start at the lowest value unless it is rare, so that a fair die fills each alike.
    let first = if low == min { min } else { low - low.rem_euclid(width) };
    let starts = (0..=(high - first) / width + 1).map(|row| first + row * width);
    let starts: Vec<_> = starts.filter(|&start| start > min && start <= max).collect();
    let ends = starts.iter().map(|start| start - 1).chain([max]);
    let ranges = [min].into_iter().chain(starts.iter().copied()).zip(ends);
    ranges.filter(|&(low, high)| values.range(low..=high).next().is_some()).collect()
}

fn add_data(report: &mut Report, odds: &DiceOdds) {
    let mut values = Table::new(["expression", "value", "probability", "at_least", "at_most", "read_as"]);
    for roll in &odds.rolls {
        let each: Vec<_> = roll.distribution.iter().map(|(value, _)| (value, value)).collect();
        let mut at_most = 0.0;
        for (&(value, _), (chance, at_least)) in each.iter().zip(tails(roll, &each)) {
            at_most = if value == roll.distribution.max() { 1.0 } else { (at_most + chance).min(1.0) };
            let figures = [value.into(), chance.into(), at_least.into(), at_most.into()];
            values
                .row([Cell::from(&roll.name)].into_iter().chain(figures).chain([Cell::from(&roll.in_words)]));
        }
    }
    let summary =
        Table::new(["expression", "mean", "std_dev", "min", "p10", "median", "p90", "max", "read_as"]);
    let row = |roll| summary_row(roll).chain([Cell::from(&roll.in_words)]);
    let pair = |pair| names(odds, pair).map(Cell::from).into_iter().chain(chances(pair).map(Cell::from));
    let pairs = Table::new(["first", "second", "over", "equal", "under"]).rows(odds.pairs.iter().map(pair));
    report.data("dice", values).data("summary", summary.rows(odds.rolls.iter().map(row)));
    if !odds.pairs.is_empty() {
        report.data("pairs", pairs);
    }
}
