//! The part of each tree that is left when some options are closed, in the order in which it is worked out.

use super::graph::{Branch, Case, Choice, Graph, Tree};
use std::ops::Range;

/// By offer and option, whether it may be taken. The habit always may.
pub(super) type Open = Vec<Vec<bool>>;

pub(super) enum Step {
    /// Of these moves.
    Roll(Range<u32>),
    /// Among the last so many rolls and choices that no other choice has had.
    Choose { choice: Choice, options: usize },
}

/// The steps of each tree.
pub(super) struct Plan(Vec<Vec<Step>>);

impl Plan {
    pub(super) fn new(graph: &Graph, open: &Open) -> Self {
        let of_tree = |tree| {
            let mut steps = Vec::new();
            add_steps(tree, 0, open, &mut steps);
            steps
        };
        Self(graph.trees.iter().map(of_tree).collect())
    }

    #[inline(always)]
    pub(super) fn steps(&self, case: &Case) -> &[Step] {
        &self.0[case.tree as usize]
    }

    /// By state, whether the open options lead to it.
    pub(super) fn reach(&self, graph: &Graph) -> Vec<bool> {
        let (mut is_reached, mut waiting) = (vec![false; graph.len()], vec![graph.start]);
        let mut results = vec![None; graph.trees.len()];
        is_reached[graph.start as usize] = true;
        while let Some(state) = waiting.pop() {
            for case in graph.cases(state) {
                let results = results[case.tree as usize].get_or_insert_with(|| self.results(graph, case));
                let destinations = graph.destinations(case);
                for &result in results.iter() {
                    if !std::mem::replace(&mut is_reached[destinations[result] as usize], true) {
                        waiting.push(destinations[result]);
                    }
                }
            }
        }
        is_reached
    }

    /// The results of a case's tree that the open options lead to.
    fn results(&self, graph: &Graph, case: &Case) -> Vec<usize> {
        let tree = graph.tree(case);
        let mut is_open = vec![false; tree.results.len()];
        for step in self.steps(case) {
            let Step::Roll(roll) = step else { continue };
            tree.moves(roll).iter().for_each(|made| is_open[made.result as usize] = true);
        }
        (0..is_open.len()).filter(|&result| is_open[result]).collect()
    }
}

fn add_steps(tree: &Tree, at: usize, open: &Open, steps: &mut Vec<Step>) {
    match tree.branches[at] {
        Branch::Roll(ref roll) => steps.push(Step::Roll(roll.clone())),
        Branch::Choice(choice) => {
            let mut options = 0;
            for (at, _) in tree.options(at).zip(&open[choice.offer as usize]).filter(|(_, is_open)| **is_open)
            {
                add_steps(tree, at, open, steps);
                options += 1;
            }
            steps.extend((options > 1).then_some(Step::Choose { choice, options }));
        }
    }
}
