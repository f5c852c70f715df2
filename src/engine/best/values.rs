//! The chance to win from each state, by value iteration: the heroes take the best option, and the foes the worst.
//!
//! Values start at 0 and only rise, so a fight that is put off for ever is never mistaken for a win.

use super::{
    block::{Block, LANES, Term},
    components::Components,
    graph::{Case, Choice, Graph, LOST, WON},
    plan::{Open, Plan, Step},
};
use crate::engine::{EngineError, exact::budget::Budget, interface::day::Side};
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// A player departs from what it is doing only to gain more than this.
const LEAST_GAIN: f64 = 1e-10;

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
    components: &'a Components,
    solution: Solution,
    /// Of the component in hand, in the order in which a sweep meets them.
    rolls: Vec<Roll>,
    /// Their moves within it.
    cyclic: Vec<Term>,
    /// What the options are worth of the choices that are being made.
    stack: Vec<Block>,
    row: Vec<f64>,
}

/// One roll, for a block of hit points.
struct Roll {
    /// What its moves out of the component are worth.
    settled: Block,
    cyclic: Range<usize>,
}

pub(super) fn solve(
    (graph, components): (&Graph, &Components),
    open: &Open,
    with_choices: bool,
    budget: &mut Budget<'_>,
) -> Result<Solution, EngineError> {
    let mut values = vec![0.0; graph.cells()];
    values[graph.row(WON)].fill(1.0);
    let solution = Solution { values, taken: vec![0; if with_choices { graph.choices } else { 0 }] };
    let ((rolls, cyclic, stack), row) = (Default::default(), vec![0.0; graph.width + LANES]);
    let mut solver = Solver { graph, components, solution, rolls, cyclic, stack, row };
    let plan = Plan::new(graph, open);
    let is_reached = open.iter().flatten().any(|&open| !open).then(|| plan.reach(graph));
    // The habit gets its full value first, or a quicker way to the same end would seem better on the way up.
    let habit = with_choices.then(|| Plan::new(graph, &graph.open(|offer, _| offer.side == Side::Foes)));
    let passes = [habit.as_ref().map(|habit| (habit, false)), Some((&plan, with_choices))];
    let (tolerance, mut states) = (LEAST_GAIN * if with_choices { 0.001 } else { 10.0 }, Vec::new());
    for component in components.iter() {
        let is_wanted =
            |&state: &u32| state > WON && is_reached.as_ref().is_none_or(|all| all[state as usize]);
        states.clear();
        states.extend(component.iter().copied().filter(is_wanted));
        for (plan, chooses) in passes.into_iter().flatten().filter(|_| !states.is_empty()) {
            dispatch!(Level::new(), _simd => solver.converge(&states, (plan, chooses), tolerance, budget))?;
        }
    }
    Ok(solver.solution)
}

impl Solver<'_> {
    #[inline(always)]
    fn converge(
        &mut self,
        states: &[u32],
        (plan, chooses): (&Plan, bool),
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<(), EngineError> {
        /// In nominal nanoseconds, for a block.
        const MOVE_COST: f64 = 4.0;
        budget.spend(MOVE_COST * self.gather(states, plan) as f64)?;
        while self.sweep(states, plan, chooses) > tolerance && !self.cyclic.is_empty() {
            budget.spend(MOVE_COST * (self.rolls.len() + self.cyclic.len()) as f64)?;
        }
        Ok(())
    }

    /// Lays out the rolls of a component's states, and says how many moves they have.
    #[inline(always)]
    fn gather(&mut self, states: &[u32], plan: &Plan) -> usize {
        let (graph, components, mut count) = (self.graph, &self.components.numbers[..], 0);
        let (values, component) = (&self.solution.values[..], components[states[0] as usize]);
        self.rolls.clear();
        self.cyclic.clear();
        for case in states.iter().flat_map(|&state| graph.cases(state)) {
            let (tree, destinations) = (graph.tree(case), graph.destinations(case));
            for min_hp in case.hp().step_by(LANES) {
                for step in plan.steps(case) {
                    let Step::Roll(roll) = step else { continue };
                    let (mut settled, first) = (Block::ZERO, self.cyclic.len());
                    for made in tree.moves(roll) {
                        let next = destinations[made.result as usize];
                        let Some(term) = Term::new(made, graph.row(next), min_hp).filter(|_| next != LOST)
                        else {
                            continue;
                        };
                        if components[next as usize] == component {
                            self.cyclic.push(term);
                        } else {
                            settled.add(&term, values);
                        }
                    }
                    count += roll.len();
                    self.rolls.push(Roll { settled, cyclic: first..self.cyclic.len() });
                }
            }
        }
        count
    }

    /// Works out each state's row afresh, and returns the most that any value has changed.
    #[inline(always)]
    fn sweep(&mut self, states: &[u32], plan: &Plan, chooses: bool) -> f64 {
        let (graph, mut next_roll, mut change) = (self.graph, 0, 0.0);
        for &state in states {
            for case in graph.cases(state) {
                for min_hp in case.hp().step_by(LANES) {
                    let worth = self.evaluate((case, min_hp), plan.steps(case), &mut next_roll, chooses);
                    let (share, lanes) = (1.0 / f64::from(case.one_in), case.hp().end - min_hp);
                    worth.add_onto(&mut self.row[min_hp..], share, lanes);
                }
            }
            for (value, new) in self.solution.values[graph.row(state)].iter_mut().zip(&mut self.row) {
                let moved = (*value - *new).abs();
                (*value, change) = (std::mem::take(new), if moved > change { moved } else { change });
            }
        }
        change
    }

    /// What a case is worth, from so many hit points up.
    #[inline(always)]
    fn evaluate(
        &mut self,
        (case, min_hp): (&Case, usize),
        steps: &[Step],
        next_roll: &mut usize,
        chooses: bool,
    ) -> Block {
        let mut worth = Block::ZERO;
        self.stack.clear();
        for step in steps {
            match *step {
                Step::Roll(_) => {
                    let roll = &self.rolls[*next_roll];
                    (worth, *next_roll) = (roll.settled, *next_roll + 1);
                    for term in &self.cyclic[roll.cyclic.clone()] {
                        worth.add(term, &self.solution.values);
                    }
                }
                Step::Choose { choice, options } => {
                    let first = self.stack.len() - options;
                    for option in &self.stack[first..] {
                        worth.keep_better(option, choice.by);
                    }
                    if chooses {
                        worth = self.choose((case, min_hp), choice, first, worth);
                    }
                    self.stack.truncate(first);
                }
            }
            self.stack.push(worth);
        }
        worth
    }

    /// Notes which of the options from `first` on is taken, given what the best are worth, and gives its own worth.
    #[inline(always)]
    fn choose(
        &mut self,
        (case, min_hp): (&Case, usize),
        choice: Choice,
        first: usize,
        mut best: Block,
    ) -> Block {
        let (options, taken) = (&self.stack[first..], &mut self.solution.taken[case.places_of(choice)]);
        for (lane, (best, taken)) in best.0.iter_mut().zip(&mut taken[min_hp - case.hp().start..]).enumerate()
        {
            // A hero who went back to a habit that merely ties might put off the win for ever. A foe loses nothing so.
            let mut option = if choice.by == Side::Heroes { usize::from(*taken) } else { 0 };
            if (*best - options[option].0[lane]).abs() > LEAST_GAIN {
                let is_best = |option: &Block| (*best - option.0[lane]).abs() < LEAST_GAIN / 2.0;
                option = options.iter().position(is_best).unwrap_or(option);
            }
            (*taken, *best) = (option as u8, options[option].0[lane]);
        }
        best
    }
}
