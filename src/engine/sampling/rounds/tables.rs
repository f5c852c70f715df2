//! Composes the actions of a small fight into one table for each state in which a round can begin.

use crate::engine::{
    EngineError,
    exact::{
        budget::Budget,
        chain::{Chain, ChainState, Healing},
    },
    outcomes::index::Row,
    prepared::PreparedDay,
    sampling::alias::AliasTables,
    state::program::{Program, RoundLimit},
};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Where a trial can be between two draws: the step's ends, and then its round starts.
pub(super) type Stop = u16;

/// The most entries in all the rows of a step, finished or not: about 50 MiB.
const MAX_ENTRIES: usize = 2_000_000;

/// The tables of one step.
pub(crate) struct RoundTables {
    pub(super) tables: AliasTables,
    /// By the end of the step before.
    pub(super) entries: Vec<Row>,
    /// The rounds that the draw from an entry covers.
    pub(super) rounds_on_entry: u32,
    /// By stop: a round.
    pub(super) rounds: Vec<Row>,
    pub(super) round_limit: RoundLimit,
    /// By stop: the way out when the round limit stops it, or else the stop itself. Empty if none is ever stopped.
    pub(super) stopped: Vec<Row>,
    /// By stop and side: the hit points restored on the way there.
    pub(super) healed: Vec<[u32; 2]>,
    pub(super) ends: Vec<ChainState>,
}

/// Distributions over stops, end to end.
struct Composer {
    stops: Vec<Stop>,
    chances: Vec<f64>,
    /// The distribution being summed, by stop, and the stops that it has so far.
    sum: Vec<f64>,
    touched: Vec<Stop>,
}

impl Composer {
    fn mix(
        &mut self,
        parts: impl Iterator<Item = (Range<usize>, f64)>,
        budget: &mut Budget<'_>,
    ) -> Result<Range<usize>, EngineError> {
        let (start, mut terms) = (self.stops.len(), 0);
        for (part, weight) in parts {
            terms += part.len();
            for (&stop, chance) in self.stops[part.clone()].iter().zip(&self.chances[part]) {
                let sum = &mut self.sum[usize::from(stop)];
                if *sum == 0.0 {
                    self.touched.push(stop);
                }
                // Never 0, which marks a stop as untouched.
                *sum += (weight * chance).max(f64::MIN_POSITIVE);
            }
        }
        self.chances
            .extend(self.touched.iter().map(|&stop| std::mem::take(&mut self.sum[usize::from(stop)])));
        self.stops.append(&mut self.touched);
        if self.stops.len() > MAX_ENTRIES {
            return Err(EngineError::TooLarge);
        }
        budget.spend(1.5 * terms as f64 + 12.0 * (self.stops.len() - start) as f64)?;
        Ok(start..self.stops.len())
    }

    fn get(&self, part: Range<usize>) -> impl Iterator<Item = (Stop, f64)> {
        self.stops[part.clone()].iter().copied().zip(self.chances[part].iter().copied())
    }
}

impl RoundTables {
    pub(crate) fn of_day(day: &PreparedDay<'_>, budget: &mut Budget<'_>) -> Result<Vec<Self>, EngineError> {
        let chains = Chain::of_day(day, Healing::InState, budget)?;
        chains
            .into_iter()
            .zip(&day.programs)
            .map(|(chain, program)| Self::new(chain, program, budget))
            .collect()
    }

    pub(super) fn heals(&self) -> bool {
        self.healed.iter().any(|&healed| healed != [0; 2])
    }

    fn new(chain: Chain, program: &Program, budget: &mut Budget<'_>) -> Result<Self, EngineError> {
        // A day's opening initiative heals nobody, so it can share a draw with the first round.
        let opens_day = program.step == 0 && program.is_fight();
        let ends = chain.ends.len();
        let stops = Stop::try_from(ends + chain.round_starts.len()).map_err(|_| EngineError::TooLarge)?;
        let mut composer = Composer {
            stops: (0..stops).collect(),
            chances: vec![1.0; stops.into()],
            sum: vec![0.0; stops.into()],
            touched: Vec::new(),
        };
        // For each state, the distribution of the first stop at or after it.
        let mut next_stop = vec![0..0; chain.states()];
        let stop_states =
            chain.ends.iter().map(|end| end.0).chain(chain.round_starts.iter().map(|start| start.state));
        stop_states.enumerate().for_each(|(stop, state)| next_stop[state as usize] = stop..stop + 1);
        let mut after = |state: u32, next_stop: &[Range<usize>]| {
            composer.mix(
                chain.moves(state).map(|(next, chance)| (next_stop[next as usize].clone(), chance)),
                budget,
            )
        };
        for &state in chain.passing.iter().rev() {
            next_stop[state as usize] = after(state, &next_stop)?;
        }
        let rounds = chain
            .round_starts
            .iter()
            .map(|start| after(start.state, &next_stop))
            .collect::<Result<Vec<_>, _>>()?;
        if opens_day {
            let opening = &mut next_stop[chain.entries[0] as usize];
            let starts: Vec<_> = composer.get(opening.clone()).collect();
            *opening = composer.mix(
                starts.into_iter().map(|(stop, chance)| (rounds[usize::from(stop) - ends].clone(), chance)),
                budget,
            )?;
        }

        let (mut tables, mut built) = (AliasTables::default(), FxHashMap::default());
        let mut row = |part: &Range<usize>| {
            *built.entry(part.start).or_insert_with(|| tables.push(composer.get(part.clone())))
        };
        let unused = || std::iter::repeat_n(Row::default(), ends);
        Ok(Self {
            entries: chain.entries.iter().map(|&state| row(&next_stop[state as usize])).collect(),
            rounds_on_entry: opens_day.into(),
            rounds: unused().chain(rounds.iter().map(&mut row)).collect(),
            round_limit: program.round_limit,
            stopped: if chain.round_starts.iter().any(|start| start.if_stopped.is_some()) {
                let ways = chain.round_starts.iter().map(|start| start.if_stopped.unwrap_or(start.state));
                unused().chain(ways.map(|state| row(&next_stop[state as usize]))).collect()
            } else {
                Vec::new()
            },
            healed: chain
                .ends
                .iter()
                .map(|end| end.1.healed)
                .chain(chain.round_starts.iter().map(|start| start.healed))
                .collect(),
            ends: chain.ends.into_iter().map(|(_, end)| end).collect(),
            tables,
        })
    }
}
