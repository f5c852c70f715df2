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
struct Masses {
    width: usize,
    rows: Vec<f64>,
    visits: Vec<f64>,
    moves_made: usize,
}

impl Masses {
    /// Moves a state's row to the end of `taken`, unless it holds too little.
    #[inline(always)]
    fn take(&mut self, state: u32, taken: &mut Vec<f64>) -> bool {
        let row = &mut self.rows[state as usize * self.width..][..self.width];
        if row[0] < TINY {
            return false;
        }
        self.visits[state as usize] += row[0];
        taken.extend(row.iter_mut().map(std::mem::take));
        true
    }

    #[inline(always)]
    fn spread(&mut self, row: &[f64], moves: impl ExactSizeIterator<Item = (u32, f64)>) {
        self.moves_made += moves.len();
        if let [mass] = row {
            moves.for_each(|(next, chance)| self.rows[next as usize] += mass * chance);
        } else {
            for (next, chance) in moves {
                let onto = &mut self.rows[next as usize * self.width..][..self.width];
                onto.iter_mut().zip(row).for_each(|(onto, mass)| *onto += mass * chance);
            }
        }
    }

    /// Moves on all that is within a round, and takes out what has reached an end.
    fn finish_round(&mut self, chain: &Chain, mut arrive: impl FnMut(usize, &[f64])) {
        let mut row = Vec::with_capacity(self.width);
        for &state in &chain.passing {
            row.clear();
            if self.take(state, &mut row) {
                self.spread(&row, chain.moves(state));
            }
        }
        for (end, (state, _)) in chain.ends.iter().enumerate() {
            row.clear();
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
    mut arrive: impl FnMut(u32, usize, &[f64]),
) -> Result<Vec<f64>, EngineError> {
    let (width, states) = (entering[0].len(), chain.states());
    budget.spend(32.0 * (width * states) as f64)?;
    let mut masses =
        Masses { width, rows: vec![0.0; width * states], visits: vec![0.0; states], moves_made: 0 };
    for (row, &entry) in entering.iter().zip(&chain.entries) {
        masses.spread(row, [(entry, 1.0)].into_iter());
    }
    let (mut rows, mut starts) = (Vec::new(), Vec::new());
    for rounds in 0.. {
        masses.finish_round(chain, |end, row| arrive(rounds, end, row));
        if round_limit.stops_after(rounds) != Stopped::None {
            for start in &chain.round_starts {
                rows.clear();
                if let Some(way_out) = start.if_stopped.filter(|_| masses.take(start.state, &mut rows)) {
                    masses.visits[start.state as usize] -= rows[0];
                    masses.spread(&rows, [(way_out, 1.0)].into_iter());
                }
            }
            masses.finish_round(chain, |end, row| arrive(rounds, end, row));
        }
        rows.clear();
        starts.splice(.., chain.round_starts.iter().filter(|start| masses.take(start.state, &mut rows)));
        if rows.iter().step_by(width).sum::<f64>() < NEGLIGIBLE {
            break;
        }
        for (start, row) in starts.iter().zip(rows.chunks(width)) {
            masses.spread(row, chain.moves(start.state));
        }
        let moves = std::mem::take(&mut masses.moves_made);
        budget.spend(200.0 + 0.5 * states as f64 + moves as f64 * (0.5 + 0.15 * width as f64))?;
    }
    Ok(masses.visits)
}
