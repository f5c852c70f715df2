//! A whole day's figures, with no sampling.

use super::{
    budget::Budget,
    chain::{Chain, Healing},
    flow,
};
use crate::engine::{
    EngineError,
    interface::day::Side,
    prepared::PreparedDay,
    results::{
        histogram::Histogram,
        record::{Measure, StepSeries},
        tally::Tally,
    },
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
    foes_shortfall: f64,
    /// By side.
    healed: [f64; 2],
}

/// With `distributions`, later steps get the whole distributions of rounds and damage dealt if the budget allows.
pub(crate) fn solve(
    day: &PreparedDay<'_>,
    distributions: bool,
    budget: &mut Budget<'_>,
) -> Result<Tally, EngineError> {
    let chains = Chain::of_day(day, Healing::AsMeans, budget)?;
    let mut tally = day.tally(None);
    let mut cells = vec![0.0; day.ledger.as_ref().map_or(0, |ledger| ledger.cells)];
    let mut history = History { rows: vec![vec![1.0]], splits: Some([0..1, 0..1]) };
    let mut means = Means::default();
    for (step, (chain, program)) in chains.iter().zip(&day.programs).enumerate() {
        let moves_left: usize = chains[step..].iter().map(|chain| chain.destinations.len()).sum();
        history.narrow_unless(|width| distributions && (moves_left * width) as f64 * 10.0 < budget.left());
        let (series, mut arrivals) =
            (StepSeries::of(day.day, step), vec![Arrivals::default(); chain.ends.len()]);
        let left = flow::push(chain, &history.rows, program.round_limit, budget, |played, end, row| {
            let rounds = series.record_length(&mut tally, played, row[0]);
            means.rounds += f64::from(rounds) * row[0];
            arrivals[end].add(&history, row, [rounds, chain.ends[end].1.foes_shortfall]);
        })?;
        for (rewards, totals) in [(&chain.rewards, &mut cells[..]), (&chain.healing, &mut means.healed[..])] {
            rewards
                .iter()
                .for_each(|reward| totals[reward.cell] += left[reward.state as usize] * reward.amount);
        }

        let (mut shortfall, mut foes_shortfall) = (Histogram::default(), Histogram::default());
        for ((_, end), Arrivals { mass, splits }) in chain.ends.iter().zip(&arrivals) {
            series.record_party(&mut tally, &end.day, 1, *mass);
            shortfall.add(series.shortfall(&end.day)[0], *mass);
            means.foes_shortfall += f64::from(end.foes_shortfall) * mass;
            tally.series[series.index(Measure::Rounds)].merge(&splits[0]);
            foes_shortfall.merge(&splits[1]);
            if let Some(ledger) = day.ledger.as_ref().filter(|_| step + 1 == chains.len()) {
                ledger.close(&end.day, 0, |cell, amount| cells[cell] += mass * f64::from(amount));
            }
        }
        if history.splits.is_none() {
            tally.means.insert(series.index(Measure::Rounds), means.rounds);
        }
        // A side has lost what it is short of and what it has got back. With both, only the mean is known.
        let losses = [
            (Measure::Taken, shortfall.sum(f64::from), Some(shortfall), means.healed[Side::Heroes as usize]),
            (
                Measure::Dealt,
                means.foes_shortfall,
                history.splits.as_ref().map(|_| foes_shortfall),
                means.healed[Side::Foes as usize],
            ),
        ];
        for (measure, mean, distribution, healed) in losses {
            match distribution.filter(|_| healed == 0.0) {
                Some(distribution) => tally.series[series.index(measure)] = distribution,
                None => _ = tally.means.insert(series.index(measure), mean + healed),
            }
        }
        if step + 1 < chains.len() {
            history = History::after(&arrivals, history.splits.is_some() && distributions);
        }
    }
    for entry in day.ledger.iter().flat_map(|ledger| &ledger.entries) {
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
    const MAX_LEN: usize = 1 << 24;

    fn after(arrivals: &[Arrivals], keep_splits: bool) -> Self {
        let span = |split: usize| {
            let totals = arrivals.iter().flat_map(|arrival| arrival.splits[split].iter());
            totals.map(|(total, _)| total as usize + 1).max().unwrap_or(1)
        };
        let splits = keep_splits
            .then(|| (span(0), span(1)))
            .map(|(rounds, dealt)| [1..1 + rounds, 1 + rounds..1 + rounds + dealt]);
        let splits = splits.filter(|[_, last]| last.end * arrivals.len() <= Self::MAX_LEN);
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
