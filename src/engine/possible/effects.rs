//! All that one procedure can do, whatever the dice and the facts.

use super::states::State;
use crate::{
    dice::{Counter, Role},
    engine::{
        interface::{
            day::Day,
            facts::{Asked, Fact},
        },
        outcomes::evaluator::Evaluator,
        state::{
            call::{Arguments, Inputs},
            change::ParticipantChange,
            lane_facts::{FactSource, Passes},
            program::{Procedure, Program},
            status::{OUT, Status},
        },
    },
};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::rc::Rc;

/// The nominal nanoseconds of looking at one state or effect that is already known.
const LOOK: f64 = 20.0;

/// One way in which a procedure can end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Effect {
    pub(super) subject: State,
    pub(super) target: Option<State>,
    /// By role.
    pub(super) is_hurt: [bool; 2],
    pub(super) result: i16,
}

/// A range of values for each of some facts. Any other fact may have all its values.
struct Region<'a> {
    narrowed: Vec<(Fact, (i16, i16))>,
    values: &'a dyn Fn(Fact) -> (i16, i16),
}

impl Region<'_> {
    fn range(&self, fact: Fact) -> (i16, i16) {
        let narrowed = self.narrowed.iter().rfind(|(known, _)| *known == fact);
        narrowed.map_or_else(|| (self.values)(fact), |&(_, range)| range)
    }

    /// Shrinks to where a question has the answer that its lowest values gave, and returns the rest.
    fn split(&mut self, Asked { fact, max: last_alike, .. }: Asked) -> Option<Self> {
        let (min, max) = self.range(fact);
        (last_alike < max).then(|| {
            let narrowed = [&self.narrowed[..], &[(fact, (last_alike + 1, max))]].concat();
            self.narrowed.push((fact, (min, last_alike)));
            Self { narrowed, values: self.values }
        })
    }
}

impl FactSource for Region<'_> {
    fn read(&self, fact: Fact, _: Passes<'_>) -> i16 {
        self.range(fact).0
    }
}

/// A procedure in one step, with its inputs and the lowest hit points of its participants.
type Case = (usize, Procedure, [i16; 4], [i16; 2]);

pub(super) struct Effects<'a> {
    day: &'a Day,
    pub(super) evaluator: Box<dyn Evaluator + 'a>,
    /// By sheet number.
    max_hp: FxHashMap<i16, i16>,
    known: FxHashMap<Case, Rc<[Effect]>>,
    /// By sheet number, the counters that any procedure so far adds to. None if they are not wanted.
    pub(super) counted: Option<FxHashSet<(i16, Counter)>>,
    /// The effort at which the evaluator is stopped.
    allowance: f64,
}

impl<'a> Effects<'a> {
    pub(super) fn new(day: &'a Day, evaluator: Box<dyn Evaluator + 'a>, seconds: f64) -> Self {
        let max_hp = day.combatants.iter().map(|one| (one.sheet_number(), one.hp as i16)).collect();
        Self { day, evaluator, max_hp, known: FxHashMap::default(), counted: None, allowance: seconds * 1e9 }
    }

    /// Counts the work of looking at so many states or effects.
    pub(super) fn charge(&mut self, looks: usize) {
        self.allowance -= LOOK * looks as f64;
    }

    /// None once the work is too much.
    pub(super) fn of(
        &mut self,
        program: &Program,
        procedure: Procedure,
        arguments: Arguments,
        subject: State,
        target: Option<State>,
    ) -> Option<Rc<[Effect]>> {
        let inputs = Inputs { procedure, subject: subject.participant(), arguments };
        let lowest = [subject.lowest_hp, target.map_or(0, |target| target.lowest_hp)];
        let case = (program.step, procedure, inputs.words(), lowest);
        let known = self.known.get(&case).cloned();
        let effects = known.or_else(|| self.enumerate(program, &inputs, subject, target))?;
        self.known.insert(case, effects.clone());
        self.charge(effects.len());
        (self.evaluator.effort() < self.allowance).then_some(effects)
    }

    /// Runs a procedure for every answer to the facts that it asks about.
    fn enumerate(
        &mut self,
        program: &Program,
        inputs: &Inputs,
        subject: State,
        target: Option<State>,
    ) -> Option<Rc<[Effect]>> {
        let Self { day, evaluator, max_hp, counted, .. } = self;
        let last_round = day.max_rounds.map_or(i16::MAX, |limit| limit as i16);
        let values = |fact| match fact {
            Fact::Hp(role) => [Some(subject), target][role as usize]
                .map_or((0, 0), |own| (own.lowest_hp, max_hp[&own.sheet])),
            Fact::Round if inputs.procedure == Procedure::Act => (1, last_round),
            Fact::Round => (0, 0),
            Fact::Step => (program.step as i16, program.step as i16),
            Fact::Standing(side) => (0, program.slots_of(side).len() as i16),
            Fact::Any(_) => (0, 1),
            Fact::Choice { options, .. } => (0, if day.has_choices { i16::from(options) - 1 } else { 0 }),
        };
        let repeats = matches!(inputs.procedure, Procedure::Act | Procedure::RestAPeriod);
        let (mut effects, mut regions) =
            (IndexSet::<_, FxBuildHasher>::default(), vec![Region { narrowed: Vec::new(), values: &values }]);
        while let Some(mut region) = regions.pop() {
            let (outcomes, asked) = evaluator.enumerate(inputs, &region, counted.is_some());
            let outcomes = outcomes.filter(|_| evaluator.effort() < self.allowance)?;
            regions.extend(asked.into_iter().filter_map(|asked| region.split(asked)));
            let after = |own: State, role, change| {
                changed(own.sheet, region.range(Fact::Hp(role)), max_hp[&own.sheet], change, repeats)
            };
            for outcome in outcomes {
                if let Some(counted) = counted {
                    let credits =
                        outcome.notes.hits.iter().filter(|hit| hit.damage > 0).flat_map(|hit| hit.credit);
                    for (role, counter) in outcome.notes.counts.iter().copied().chain(credits) {
                        counted
                            .extend([Some(subject), target][role as usize].map(|own| (own.sheet, counter)));
                    }
                }
                let (action, solo) = (outcome.change.to_action(), outcome.change.to_solo());
                let (targets, result) = match target {
                    Some(target) => (after(target, Role::Target, action.target).map(Some).collect(), 0),
                    None => (vec![None], solo.result),
                };
                let is_hurt = [action.actor.lost > 0, target.is_some() && action.target.lost > 0];
                for subject in after(subject, Role::Actor, action.actor) {
                    effects.extend(targets.iter().map(|&target| Effect { subject, target, is_hurt, result }));
                }
            }
        }
        Some(effects.into_iter().collect())
    }
}

/// The states that a change can leave one in who had from `low` to `high` hit points. Harm that `repeats` is taken
/// to wear away all but the last at once.
fn changed(
    sheet: i16,
    (low, high): (i16, i16),
    max_hp: i16,
    ParticipantChange { status, lost, healed }: ParticipantChange,
    repeats: bool,
) -> impl Iterator<Item = State> {
    let [low, high] = [low, high].map(|hp| ((hp - lost).max(0) + healed).min(max_hp));
    let lowest_hp = if repeats && low < max_hp { 1 } else { low.max(1) };
    let fallen = State { sheet, status: Status { flags: status.flags | OUT, ..status }, lowest_hp: 0 };
    (high > 0).then_some(State { sheet, status, lowest_hp }).into_iter().chain((low == 0).then_some(fallen))
}
