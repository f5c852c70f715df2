//! Pushes probability through a chain, a round at a time.

use super::{budget::Budget, chain::Chain};
use crate::engine::{
    EngineError,
    state::program::{RoundLimit, Stopped},
};

/// The solution stops when less than this is still fighting.
const NEGLIGIBLE: f64 = 1e-15;

/// A state that holds less is dropped. All that a solution can drop this way is below [`NEGLIGIBLE`].
const TINY: f64 = 1e-25;

/// Each state holds a row of `width` numbers that move together. The first is its probability.
/// Most rows have only that, and such `NARROW` ones get code of their own.
struct Masses<const NARROW: bool> {
    width: usize,
    rows: Vec<f64>,
    visits: Vec<f64>,
    moves_made: usize,
}

impl<const NARROW: bool> Masses<NARROW> {
    #[inline(always)]
    fn width(&self) -> usize {
        if NARROW { 1 } else { self.width }
    }

    #[inline(always)]
    fn row(&mut self, state: u32) -> &mut [f64] {
        let width = self.width();
        &mut self.rows[state as usize * width..][..width]
    }

    /// Moves a state's row to `taken`, unless it holds too little.
    #[inline(always)]
    fn take(&mut self, state: u32, taken: &mut [f64]) -> bool {
        let row = self.row(state);
        if row[0] < TINY {
            return false;
        }
        taken[..row.len()].copy_from_slice(row);
        row.fill(0.0);
        self.visits[state as usize] += taken[0];
        true
    }

    #[inline(always)]
    fn spread(&mut self, row: &[f64], moves: impl ExactSizeIterator<Item = (u32, f64)>) {
        self.moves_made += moves.len();
        let (width, rows) = (self.width(), &mut self.rows[..]);
        let row = &row[..width];
        for (next, chance) in moves {
            let onto = &mut rows[next as usize * width..][..width];
            onto.iter_mut().zip(row).for_each(|(onto, mass)| *onto += mass * chance);
        }
    }

    /// Moves on all that is within a round, and takes out what has reached an end.
    fn finish_round(&mut self, chain: &Chain, mut arrive: impl FnMut(usize, &[f64])) {
        let mut row = vec![0.0; self.width()];
        for &state in &chain.passing {
            if self.take(state, &mut row) {
                self.spread(&row, chain.moves(state));
            }
        }
        for (end, (state, _)) in chain.ends.iter().enumerate() {
            if self.take(*state, &mut row) {
                arrive(end, &row);
            }
        }
    }
}

/// Starts a row of `entering` at each entry, and calls `arrive(rounds, end, row)` for all that reaches an end.
/// Returns how much probability left each state by its moves.
pub(super) fn push(
    chain: &Chain,
    entering: &[Vec<f64>],
    round_limit: RoundLimit,
    budget: &mut Budget<'_>,
    arrive: impl FnMut(u32, usize, &[f64]),
) -> Result<Vec<f64>, EngineError> {
    match entering[0].len() {
        1 => push_rows::<true>(chain, entering, round_limit, budget, arrive),
        _ => push_rows::<false>(chain, entering, round_limit, budget, arrive),
    }
}

fn push_rows<const NARROW: bool>(
    chain: &Chain,
    entering: &[Vec<f64>],
    round_limit: RoundLimit,
    budget: &mut Budget<'_>,
    mut arrive: impl FnMut(u32, usize, &[f64]),
) -> Result<Vec<f64>, EngineError> {
    let (width, states) = (if NARROW { 1 } else { entering[0].len() }, chain.states());
    budget.spend(32.0 * (width * states) as f64)?;
    let mut masses =
        Masses::<NARROW> { width, rows: vec![0.0; width * states], visits: vec![0.0; states], moves_made: 0 };
    for (row, &entry) in entering.iter().zip(&chain.entries) {
        masses.spread(row, [(entry, 1.0)].into_iter());
    }
    // What begins a round is taken out first, since one round start may lead straight to another.
    let (mut row, mut rows, mut starts) = (vec![0.0; width], Vec::new(), Vec::new());
    for rounds in 0.. {
        masses.finish_round(chain, |end, row| arrive(rounds, end, row));
        if round_limit.stops_after(rounds) != Stopped::None {
            for start in &chain.round_starts {
                if let Some(way_out) = start.if_stopped.filter(|_| masses.take(start.state, &mut row)) {
                    masses.visits[start.state as usize] -= row[0];
                    masses.spread(&row, [(way_out, 1.0)].into_iter());
                }
            }
            masses.finish_round(chain, |end, row| arrive(rounds, end, row));
        }
        rows.clear();
        starts.clear();
        for start in &chain.round_starts {
            if masses.take(start.state, &mut row) {
                rows.extend_from_slice(&row[..width]);
                starts.push(start.state);
            }
        }
        if rows.iter().step_by(width).sum::<f64>() < NEGLIGIBLE {
            break;
        }
        for (&start, row) in starts.iter().zip(rows.chunks_exact(width)) {
            masses.spread(row, chain.moves(start));
        }
        let moves = std::mem::take(&mut masses.moves_made);
        budget.spend(200.0 + 0.5 * states as f64 + moves as f64 * (0.5 + 0.15 * width as f64))?;
    }
    Ok(masses.visits)
}
