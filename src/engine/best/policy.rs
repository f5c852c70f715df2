//! What each player does in every state, once that has been solved.

use super::{
    components::Components,
    graph::{Branch, Case, Choice, Graph, Point},
    values::{self, Solution},
};
use crate::{
    dice::Role,
    engine::{
        Effort, EngineError, Progress,
        exact::budget::Budget,
        interface::day::{Day, Side},
        outcomes::{
            cache::Needs,
            evaluator::{AnyRules, Numbers},
        },
        state::{
            lane_facts::LaneFacts,
            lanes::Lanes,
            program::{Op, Procedure, Program},
        },
    },
};
use rayon::prelude::*;

pub(crate) struct Policy {
    pub(super) graph: Graph,
    pub(super) components: Components,
    solution: Solution,
    /// The conditions' numbers in its states. Whoever follows it must number them alike.
    pub(in crate::engine) numbers: Numbers,
    /// The nominal seconds that it took to solve.
    pub(crate) seconds: f64,
}

/// A choice in which a player did not follow its habit.
pub(in crate::engine) struct Departure<'a> {
    pub(in crate::engine) by: Role,
    /// The option that it took and its habit, each with the heroes' chance to win after it.
    pub(in crate::engine) options: [(&'a str, f64); 2],
}

impl Policy {
    pub(in crate::engine) fn solve(
        day: &Day,
        rules: &dyn AnyRules,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        let mut budget = Budget::for_best_play(day, Effort::Full, progress)?;
        let (mut evaluator, mut for_values) = (rules.evaluator(day, None), Budget::for_values(progress));
        let graph = Graph::of_day(&Program::for_each_step(day), &mut *evaluator, &mut budget)?;
        let components = Components::of(&graph);
        let solution = values::solve((&graph, &components), &graph.open(|_, _| true), true, &mut for_values)?;
        let seconds = budget.seconds_spent() + for_values.seconds_spent();
        Ok(Self { graph, components, solution, numbers: evaluator.numbers(), seconds })
    }

    /// The chance to win alone, which this finds several times sooner than solving for every figure does.
    pub(in crate::engine) fn win_only(
        day: &Day,
        rules: &dyn AnyRules,
        budget: &mut Budget<'_>,
    ) -> Result<f64, EngineError> {
        let graph = Graph::of_day(&Program::for_each_step(day), &mut *rules.evaluator(day, None), budget)?;
        let solution =
            values::solve((&graph, &Components::of(&graph)), &graph.open(|_, _| true), false, budget)?;
        Ok(solution.at_dawn(&graph))
    }

    /// What a state must hold for the policy to be followed.
    pub(in crate::engine) fn needs(&self) -> Needs {
        self.graph.needs
    }

    /// The chance that the heroes win the day.
    pub(crate) fn win(&self) -> f64 {
        self.solution.at_dawn(&self.graph)
    }

    /// The same for each set of choices, if a side could make only those, and made them best.
    pub(crate) fn wins_with(
        &self,
        side: Side,
        sets: &[Vec<&str>],
        progress: &Progress,
    ) -> Result<Vec<f64>, EngineError> {
        /// For the values of all that are worked out at once.
        const MAX_BYTES: usize = 200 << 20;
        let win_with = |names: &Vec<&str>| {
            let open = self.graph.open(|offer, option| {
                offer.side != side || option.opened_by.iter().any(|name| names.contains(&name.as_str()))
            });
            let solution = values::solve(
                (&self.graph, &self.components),
                &open,
                false,
                &mut Budget::for_values(progress),
            )?;
            progress.finish_task().map(|()| solution.at_dawn(&self.graph))
        };
        progress.plan_tasks(sets.len());
        let mut wins = Vec::new();
        for sets in sets.chunks((MAX_BYTES / size_of_val(&self.solution.values[..])).max(1)) {
            wins.extend(sets.par_iter().with_max_len(1).map(win_with).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(wins)
    }

    /// The option that is taken in a procedure's `nth` choice. Once the day is decided, that is the habit.
    #[inline(never)]
    pub(in crate::engine) fn option<V: Lanes>(&self, facts: &LaneFacts<'_, V>, nth: u8) -> i16 {
        let made = self.find(facts).and_then(|(case, hp)| self.choices(case, hp, 0).nth(nth.into()));
        made.map_or(0, |made| made.option as i16)
    }

    pub(in crate::engine) fn departures(&self, facts: &LaneFacts<'_, i16>) -> Vec<Departure<'_>> {
        let Some((case, hp)) = self.find(facts) else { return Vec::new() };
        let departure = |made: Made| {
            let offer = &self.graph.offers[made.choice.offer as usize];
            let options = [(made.option, made.next), (0, made.at + 1)]
                .map(|(option, at)| (offer.options[option].words.as_str(), self.value(case, hp, at)));
            Departure { by: offer.by, options }
        };
        self.choices(case, hp, 0).filter(|made| made.option > 0).map(departure).collect()
    }

    /// The case of a procedure that is about to be played, and the first hero's hit points.
    fn find<V: Lanes>(&self, facts: &LaneFacts<'_, V>) -> Option<(&Case, usize)> {
        let (program, procedure) = (facts.request.program, facts.request.call.inputs.procedure);
        let (slots, mut day) =
            ([Role::Actor, Role::Target].map(|role| facts.slot(role)), facts.request.state.lane(facts.lane));
        let op = program.ops.iter().position(|op| match op {
            Op::Solo(solo) => (solo.procedure, solo.slot) == (procedure, slots[0] as usize),
            _ => matches!((op, procedure), (Op::Fight, Procedure::Act)),
        })?;
        let (hp, mut words) = (day.slots[0].hp as usize, Vec::with_capacity(64));
        day.round = Ord::min(day.round, self.graph.needs.last_round);
        day.forget_the_fallen(program, self.graph.needs.the_fallen, |_, _, _| true);
        Point { step: program.step, op, periods: 0 }.write(&mut day, &mut words);
        let cases = self.graph.cases(self.graph.states.find(&words)?);
        cases.iter().find(|case| case.slots == slots && case.hp().contains(&hp)).map(|case| (case, hp))
    }

    /// The choices that are made from a branch on, up to the roll.
    pub(super) fn choices(&self, case: &Case, hp: usize, at: usize) -> impl Iterator<Item = Made> {
        let tree = self.graph.tree(case);
        let make = move |at: usize| {
            let Branch::Choice(choice) = tree.branches[at] else { return None };
            let option = self.solution.taken[case.places_of(choice)][hp - case.hp().start].into();
            Some(Made { at, choice, option, next: tree.options(at).nth(option)? })
        };
        std::iter::successors(make(at), move |made| make(made.next))
    }

    /// Where the policy leads from a branch: each state, with the first hero's hit points and the chance.
    pub(super) fn moves(&self, case: &Case, hp: usize, at: usize) -> impl Iterator<Item = (u32, usize, f64)> {
        let (graph, tree) = (&self.graph, self.graph.tree(case));
        let moves = match &tree.branches[self.choices(case, hp, at).last().map_or(at, |made| made.next)] {
            Branch::Roll(roll) => tree.moves(roll),
            Branch::Choice(_) => &[],
        };
        (moves.iter()).filter_map(move |made| {
            Some((
                graph.destinations(case)[made.result as usize],
                made.hp_after(hp, graph.width)?,
                made.chance,
            ))
        })
    }

    fn value(&self, case: &Case, hp: usize, at: usize) -> f64 {
        let worth =
            |(next, hp, chance): (u32, usize, f64)| chance * self.solution.values[self.graph.row(next)][hp];
        self.moves(case, hp, at).map(worth).sum()
    }
}

/// A choice as the policy makes it.
pub(super) struct Made {
    /// Its branch, and that of the option.
    at: usize,
    next: usize,
    pub(super) choice: Choice,
    pub(super) option: usize,
}
