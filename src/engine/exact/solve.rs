//! A whole day's figures, with no sampling.

use super::{budget::Budget, chain::Chain, flow};
use crate::engine::{
    EngineError,
    day::referee::Rulebook,
    results::{
        histogram::Histogram,
        ledger,
        record::{Measure, Page},
        tally::Tally,
    },
    stage::Stage,
};
use std::ops::Range;

/// What is known of the day so far, for each state in which a step can begin.
struct History {
    /// The state's probability, then that probability split by the rounds fought, and again by the damage dealt.
    rows: Vec<Vec<f64>>,
    /// The columns of those two splits. There are none if they cost too much to carry.
    splits: Option<[Range<usize>; 2]>,
}

/// The means of what adds up over a day.
#[derive(Default)]
struct Means {
    rounds: f64,
    dealt: f64,
    healed: f64,
}

/// With `distributions`, later steps get the whole distributions of rounds and damage dealt if the budget allows.
pub(crate) fn solve(
    rules: &dyn Rulebook,
    stage: &Stage<'_>,
    distributions: bool,
    budget: &mut Budget<'_>,
) -> Result<Tally, EngineError> {
    let chains = Chain::of_day(rules, stage, budget)?;
    let mut tally = stage.tally(None);
    let mut cells = vec![0.0; stage.ledger.as_ref().map_or(0, |ledger| ledger.cells)];
    let mut history = History { rows: vec![vec![1.0]], splits: Some([0..1, 0..1]) };
    let (mut means, mut heals) = (Means::default(), false);
    for (step, chain) in chains.iter().enumerate() {
        let moves_left: usize = chains[step..].iter().map(|chain| chain.destinations.len()).sum();
        history.narrow_unless(|width| distributions && (moves_left * width) as f64 * 10.0 < budget.left());
        let mut arrivals = vec![Arrivals::default(); chain.ends.len()];
        let flowed =
            flow::push(chain, &history.rows, stage.day.max_rounds.into(), budget, |rounds, end, row| {
                means.rounds += f64::from(rounds) * row[0];
                arrivals[end].add(&history, row, [rounds, chain.ends[end].1.dealt]);
            })?;
        chain
            .rewards
            .iter()
            .for_each(|reward| cells[reward.cell] += flowed.left[reward.state as usize] * reward.amount);
        means.healed += flowed.healed;
        heals |= chain.heals();

        let (page, mut shortfall) = (Page::of(stage.day, step), Histogram::default());
        for ((_, end), Arrivals { mass, splits }) in chain.ends.iter().zip(&arrivals) {
            page.record_party(&mut tally, &end.field, 1, *mass);
            shortfall.add(page.shortfall(&end.field, 0), *mass);
            means.dealt += f64::from(end.dealt) * mass;
            means.healed += f64::from(end.healed) * mass;
            tally.series[page.series(Measure::Rounds)].merge(&splits[0]);
            tally.series[page.series(Measure::Dealt)].merge(&splits[1]);
            if step + 1 == chains.len() && stage.ledger.is_some() {
                ledger::close(&end.field, 0, |cell, amount| cells[cell] += mass * f64::from(amount));
            }
        }
        if history.splits.is_none() {
            tally.means.extend([
                (page.series(Measure::Rounds), means.rounds),
                (page.series(Measure::Dealt), means.dealt),
            ]);
        }
        if heals {
            tally.means.insert(page.series(Measure::Taken), shortfall.sum(f64::from) + means.healed);
        } else {
            tally.series[page.series(Measure::Taken)] = shortfall;
        }
        if step + 1 < chains.len() {
            history = History::after(&arrivals, history.splits.is_some() && distributions);
        }
    }
    for entry in stage.ledger.iter().flat_map(|ledger| &ledger.entries) {
        tally.means.insert(entry.metric.series, entry.cells.iter().map(|&cell| cells[cell]).sum());
    }
    Ok(tally)
}

/// What has reached one end of a step.
#[derive(Clone, Default)]
struct Arrivals {
    mass: f64,
    /// By the day's rounds, and by its damage dealt.
    splits: [Histogram; 2],
}

impl Arrivals {
    fn add(&mut self, history: &History, row: &[f64], added: [u32; 2]) {
        self.mass += row[0];
        for ((split, columns), added) in
            self.splits.iter_mut().zip(history.splits.iter().flatten()).zip(added)
        {
            (added..)
                .zip(&row[columns.clone()])
                .filter(|(_, mass)| **mass > 0.0)
                .for_each(|(total, &mass)| split.add(total, mass));
        }
    }
}

impl History {
    /// The most numbers that the rows may hold together.
    const MOST: usize = 1 << 24;

    fn after(arrivals: &[Arrivals], keep_splits: bool) -> Self {
        let span = |split: usize| {
            let totals = arrivals.iter().flat_map(|arrival| arrival.splits[split].iter());
            totals.map(|(total, _)| total as usize + 1).max().unwrap_or(1)
        };
        let splits = keep_splits
            .then(|| (span(0), span(1)))
            .map(|(rounds, dealt)| [1..1 + rounds, 1 + rounds..1 + rounds + dealt]);
        let splits = splits.filter(|[_, last]| last.end * arrivals.len() <= Self::MOST);
        let row = |arrival: &Arrivals| {
            let mut row = vec![0.0; splits.as_ref().map_or(1, |[_, last]| last.end)];
            row[0] = arrival.mass;
            for (split, columns) in arrival.splits.iter().zip(splits.iter().flatten()) {
                split.iter().for_each(|(total, mass)| row[columns.start + total as usize] = mass);
            }
            row
        };
        Self { rows: arrivals.iter().map(row).collect(), splits }
    }

    fn narrow_unless(&mut self, affordable: impl Fn(usize) -> bool) {
        let width = self.rows[0].len();
        if width > 1 && !affordable(width) {
            self.rows.iter_mut().for_each(|row| row.truncate(1));
            self.splits = None;
        }
    }
}
