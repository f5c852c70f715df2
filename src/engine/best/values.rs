//! The chance to win from each state, by value iteration: the heroes take the best option, and the foes the worst.
//!
//! Values start at 0 and only rise, so a fight that is put off for ever is never mistaken for a win.

use super::{
    components::Components,
    graph::{Branch, Case, Choice, Graph, LOST, Move, WON},
};
use crate::engine::{EngineError, exact::budget::Budget, interface::day::Side};
use std::ops::Range;

/// A player departs from what it is doing only to gain more than this.
pub(super) const LEAST_GAIN: f64 = 1e-10;

/// By offer and option, whether it may be taken. The habit always may.
pub(super) type Open = Vec<Vec<bool>>;

/// A row for each state, and if they were asked for, the option that is taken at each choice.
pub(super) struct Solution {
    pub(super) values: Vec<f64>,
    pub(super) taken: Vec<u8>,
}

impl Solution {
    /// The chance to win the whole day.
    pub(super) fn at_dawn(&self, graph: &Graph) -> f64 {
        self.values[graph.row(graph.start).end - 1].min(1.0)
    }
}

struct Solver<'a> {
    graph: &'a Graph,
    open: &'a Open,
    solution: Solution,
    heroes_choose: bool,
    /// Of the component in hand: a roll for each branch of each case, where it is one.
    rolls: Vec<Roll>,
    /// What their moves out of the component are worth, which is settled.
    settled: Vec<f64>,
    /// Their moves within it, with the destination of each.
    cyclic: Vec<(Move, u32)>,
}

#[derive(Clone, Default)]
struct Roll {
    first_settled: usize,
    cyclic: Range<usize>,
}

pub(super) fn solve(
    (graph, components): (&Graph, &Components),
    open: &Open,
    with_choices: bool,
    budget: &mut Budget<'_>,
) -> Result<Solution, EngineError> {
    let mut values = vec![0.0; graph.len() * graph.width];
    values[graph.row(WON)].fill(1.0);
    let solution = Solution { values, taken: vec![0; if with_choices { graph.choices } else { 0 }] };
    let (rolls, settled, cyclic) = Default::default();
    let mut solver = Solver { graph, open, solution, heroes_choose: true, rolls, settled, cyclic };
    let is_reached = if open.iter().flatten().all(|&open| open) { Vec::new() } else { solver.reach() };
    let tolerance = if with_choices { LEAST_GAIN / 1000.0 } else { 10.0 * LEAST_GAIN };
    let (mut states, mut scratch) = (Vec::new(), Vec::new());
    for component in components.iter() {
        states.clear();
        states.extend(
            component.iter().filter(|&&state| state > WON && is_reached.get(state as usize) != Some(&false)),
        );
        let moves = solver.gather(&states, &components.numbers);
        budget.spend(moves as f64 * (3.0 + 0.3 * graph.width as f64))?;
        scratch.resize(scratch.len().max((solver.rolls.len() + 2) * graph.width), 0.0);
        // The habit gets its full value first, or a quicker way to the same end would seem better on the way up.
        for heroes_choose in
            [false, true].into_iter().skip(usize::from(!with_choices || solver.cyclic.is_empty()))
        {
            solver.heroes_choose = heroes_choose;
            while solver.sweep(&states, &mut scratch) > tolerance && !solver.cyclic.is_empty() {
                budget.spend(
                    (solver.rolls.len() + solver.cyclic.len()) as f64 * (2.0 + 0.2 * graph.width as f64),
                )?;
            }
        }
    }
    Ok(solver.solution)
}

/// Calls `visit` with each roll at or under a branch that open options lead to.
fn each_open_roll(
    graph: &Graph,
    open: &Open,
    case: &Case,
    at: usize,
    visit: &mut impl FnMut(usize, &[Move]),
) {
    let tree = graph.tree(case);
    match &tree.branches[at] {
        Branch::Roll(roll) => visit(at, tree.moves(roll)),
        Branch::Choice(choice) => (tree.options(at).zip(&open[choice.offer as usize]))
            .filter(|&(_, &is_open)| is_open)
            .for_each(|(at, _)| each_open_roll(graph, open, case, at, visit)),
    }
}

impl Solver<'_> {
    /// By state, whether the open options lead to it.
    fn reach(&self) -> Vec<bool> {
        let (graph, mut is_reached) = (self.graph, vec![false; self.graph.len()]);
        let mut waiting = vec![graph.start];
        is_reached[graph.start as usize] = true;
        while let Some(state) = waiting.pop() {
            for case in graph.cases(state) {
                each_open_roll(graph, self.open, case, 0, &mut |_, moves| {
                    let next = moves.iter().map(|made| graph.destination(case, made));
                    waiting.extend(
                        next.filter(|&next| !std::mem::replace(&mut is_reached[next as usize], true)),
                    );
                });
            }
        }
        is_reached
    }

    /// Lays out the rolls of a component's states, and says how many moves they have.
    fn gather(&mut self, states: &[u32], components: &[u32]) -> usize {
        let Self { graph, open, solution, rolls, settled, cyclic, .. } = self;
        let mut count = 0;
        rolls.clear();
        settled.clear();
        cyclic.clear();
        for (&state, case) in
            states.iter().flat_map(|state| graph.cases(*state).iter().map(move |case| (state, case)))
        {
            let first_roll = rolls.len();
            rolls.resize(first_roll + graph.tree(case).branches.len(), Roll::default());
            each_open_roll(graph, open, case, 0, &mut |at, moves| {
                let (first_settled, first_cyclic) = (settled.len(), cyclic.len());
                settled.resize(first_settled + case.hp.len(), 0.0);
                for made in moves {
                    let next = graph.destination(case, made);
                    if components[next as usize] == components[state as usize] {
                        cyclic.push((*made, next));
                    } else if next != LOST {
                        let row = &solution.values[graph.row(next)];
                        made.add_value(row, case.hp().start, &mut settled[first_settled..]);
                    }
                }
                count += moves.len();
                rolls[first_roll + at] = Roll { first_settled, cyclic: first_cyclic..cyclic.len() };
            });
        }
        count
    }

    /// Works out each state's row afresh, and returns the most that any value has changed.
    fn sweep(&mut self, states: &[u32], scratch: &mut [f64]) -> f64 {
        let (graph, mut first_roll, mut change) = (self.graph, 0, 0.0);
        let (row, scratch) = scratch.split_at_mut(graph.width);
        for &state in states {
            row.fill(0.0);
            for case in graph.cases(state) {
                let (values, scratch) = scratch.split_at_mut(case.hp.len());
                self.evaluate((case, first_roll), 0, values, scratch);
                let share = 1.0 / f64::from(case.one_in);
                row[case.hp()].iter_mut().zip(values).for_each(|(sum, value)| *sum += share * *value);
                first_roll += graph.tree(case).branches.len();
            }
            for (value, &new) in self.solution.values[graph.row(state)].iter_mut().zip(&*row) {
                change = better(Side::Heroes, change, (std::mem::replace(value, new) - new).abs());
            }
        }
        change
    }

    /// Sets `values` to what a branch is worth.
    #[inline(always)]
    fn evaluate(
        &mut self,
        (case, first_roll): (&Case, usize),
        at: usize,
        values: &mut [f64],
        scratch: &mut [f64],
    ) {
        if let Branch::Choice(choice) = self.graph.tree(case).branches[at] {
            return self.choose((case, first_roll), (at, choice), values, scratch);
        }
        let roll = &self.rolls[first_roll + at];
        values.copy_from_slice(&self.settled[roll.first_settled..][..values.len()]);
        for (made, next) in &self.cyclic[roll.cyclic.clone()] {
            made.add_value(&self.solution.values[self.graph.row(*next)], case.hp().start, values);
        }
    }

    fn choose(
        &mut self,
        case: (&Case, usize),
        (at, choice): (usize, Choice),
        values: &mut [f64],
        scratch: &mut [f64],
    ) {
        let (tree, open, len) = (self.graph.tree(case.0), &self.open[choice.offer as usize], values.len());
        if choice.by == Side::Heroes && !self.heroes_choose {
            return self.evaluate(case, at + 1, values, scratch);
        }
        let (rows, scratch) = scratch.split_at_mut(open.len() * len);
        values.fill(if choice.by == Side::Heroes { 0.0 } else { f64::MAX });
        for (option, at) in tree.options(at).enumerate().filter(|&(option, _)| open[option]) {
            let row = &mut rows[option * len..][..len];
            self.evaluate(case, at, row, scratch);
            values.iter_mut().zip(row).for_each(|(best, value)| *best = better(choice.by, *best, *value));
        }
        let Some(taken) = self.solution.taken.get_mut(case.0.places_of(choice)) else { return };
        for (place, (taken, best)) in taken.iter_mut().zip(values).enumerate() {
            // A hero who went back to a habit that merely ties might put off the win for ever. A foe loses nothing so.
            let held = if choice.by == Side::Heroes { *taken } else { 0 };
            let value_of = |option: u8| rows[usize::from(option) * len + place];
            if (*best - value_of(held)).abs() > LEAST_GAIN {
                let is_best = |&option: &u8| (*best - value_of(option)).abs() < LEAST_GAIN / 2.0;
                *taken = (0..open.len() as u8).find(is_best).unwrap_or(held);
            } else {
                *taken = held;
            }
            *best = value_of(*taken);
        }
    }
}

/// Unlike `f64::max`, it is one instruction.
#[inline(always)]
fn better(side: Side, one: f64, other: f64) -> f64 {
    match side {
        Side::Heroes if one > other => one,
        Side::Foes if one < other => one,
        _ => other,
    }
}
