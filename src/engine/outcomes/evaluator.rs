//! Runs the rules, which are plain Rust, for an engine that knows combatants only by number.

use super::numbering::Numbering;
use crate::{
    dice::{Chance, Notes, Role, Roller, enumerate},
    engine::{
        EngineError,
        interface::{
            aim::Filter,
            choice::Offer,
            day::{Combatant, Day, Side},
            facts::{Asked, Fact, Facts, Questions},
            fighter::{Fighter, FighterState},
            rules::{Ending, HazardTests, Rules, Target},
        },
        state::{
            call::{Arguments, Inputs, Participant},
            change::{ActionChange, Packed, ParticipantChange, SoloChange},
            lane_facts::FactSource,
            program::{Procedure, Profile},
            status::{OUT, Status},
        },
    },
};
use std::{any::Any, cell::Cell};

pub(crate) struct Outcome {
    pub(crate) change: Packed,
    pub(crate) notes: Notes,
    pub(crate) chance: f64,
}

/// The numbers that an evaluator has given to conditions.
pub(crate) type Numbers = Box<dyn Any + Send + Sync>;

/// A system's rules with their types hidden.
pub(crate) trait AnyRules: Send + Sync {
    /// It goes on from the `numbers` of another evaluator of this day, if any are given.
    fn evaluator<'a>(&'a self, day: &'a Day, numbers: Option<&Numbers>) -> Box<dyn Evaluator + 'a>;

    /// The damage of one fresh combatant's first attack on another, overkill included, as (damage, chance).
    fn attack_damage(&self, attacker: &Combatant, target: &Combatant) -> Option<Vec<(u32, f64)>>;
}

/// Numbers conditions as it meets them, so a status means something only to the evaluator that gave it.
pub(crate) trait Evaluator: Send {
    fn fresh(&mut self, profile: &Profile, place: u8) -> Status;

    fn after_round(&mut self, profile: &Profile, status: Status) -> Status;

    /// Whether a participant passes a filter, and the most hit points up to which that answer is the same.
    fn passes(&self, filter: Filter, participant: Participant, hp: i16) -> (bool, i16);

    /// How many states have been given numbers.
    fn states(&self) -> usize;

    /// The same for each sheet number.
    fn states_by_sheet(&self) -> Vec<usize>;

    /// Everything that can come of a procedure, unless it has too many paths, and the facts on which that depends.
    fn enumerate(
        &mut self,
        inputs: &Inputs,
        facts: &dyn FactSource,
        noting: bool,
    ) -> (Option<Vec<Outcome>>, Vec<Asked>);

    fn roll(&mut self, inputs: &Inputs, facts: &dyn FactSource, roller: &mut Roller<'_>) -> Packed;

    /// The choices that a procedure comes to, when the facts answer them.
    fn offers(&mut self, inputs: &Inputs, facts: &dyn FactSource) -> Vec<Offer>;

    fn numbers(&self) -> Numbers;

    /// The nominal nanoseconds that [`Evaluator::enumerate`] has taken so far.
    fn effort(&self) -> f64;

    /// Fails if a rule has failed or the numbers have run out, which voids all that it has said.
    fn check(&self) -> Result<(), EngineError>;
}

impl<R: Rules> AnyRules for R {
    fn evaluator<'a>(&'a self, day: &'a Day, numbers: Option<&Numbers>) -> Box<dyn Evaluator + 'a> {
        Box::new(RuleEvaluator {
            rules: self,
            numbering: Numbering::new(self, day, numbers),
            effort: 0.0,
            failure: None,
            memo: None,
        })
    }

    fn attack_damage(&self, attacker: &Combatant, target: &Combatant) -> Option<Vec<(u32, f64)>> {
        let read = |fact| match fact {
            Fact::Hp(role) => [attacker, target][role as usize].hp as i16,
            Fact::Round | Fact::Standing(_) => 1,
            Fact::Step | Fact::Any(_) | Fact::Choice { .. } => 0,
        };
        let questions = Questions::default();
        let outcomes = enumerate(false, R::MAX_PATHS, |chance| {
            let facts = Facts::new(&read, &questions, false);
            let [mut attacker, mut target] =
                [(attacker, Role::Actor), (target, Role::Target)].map(|(one, role)| {
                    Fighter::new(FighterState::fresh(self, one.side, one.sheet), role, false, one.hp, &facts)
                });
            self.attack(&mut attacker, &mut target, chance);
            target.damage
        })?;
        Some(outcomes.into_iter().map(|((damage, _), chance)| (damage as u32, chance)).collect())
    }
}

struct RuleEvaluator<'a, R: Rules> {
    rules: &'a R,
    numbering: Numbering<'a, R>,
    effort: f64,
    failure: Option<String>,
    memo: Option<Box<dyn Any + Send>>,
}

/// A participant as a procedure leaves it, before its state has a number.
struct Aftermath<C> {
    state: FighterState<C>,
    out: bool,
    lost: i16,
    healed: i16,
}

impl<C> From<Fighter<'_, C>> for Aftermath<C> {
    fn from(Fighter { state, out, lost, healed, .. }: Fighter<'_, C>) -> Self {
        Self { state, out, lost: lost as i16, healed: healed as i16 }
    }
}

impl<R: Rules> RuleEvaluator<'_, R> {
    /// Follows one path through a procedure.
    fn play(
        &mut self,
        inputs: &Inputs,
        (source, questions, is_rolled): (&dyn FactSource, &Questions, bool),
        chance: &mut impl Chance,
    ) -> Packed {
        let read =
            |fact| source.read(fact, &|filter, participant, hp| self.passes(filter, participant, hp).0);
        let facts = Facts::new(&read, questions, is_rolled);
        let Some(mut subject) = self.numbering.fighter(inputs.subject, Role::Actor, &facts) else {
            return Packed::default();
        };
        let Arguments::Target(participant) = inputs.arguments else {
            let result = self.play_solo(inputs, &mut subject, chance);
            let subject = subject.into();
            return Packed::of_solo(SoloChange { subject: self.change(subject, Role::Actor), result });
        };
        let mut other = self.numbering.fighter(participant, Role::Target, &facts);
        let target = match &mut other {
            Some(other) => Target::Other(other),
            None if participant == Participant::ONESELF => Target::Oneself,
            None => Target::Nobody,
        };
        self.rules.act(&mut subject, target, chance);
        let (actor, target) = (subject.into(), other.map(Aftermath::from));
        let target = target.map(|target| self.change(target, Role::Target)).unwrap_or_default();
        Packed::of_action(ActionChange { actor: self.change(actor, Role::Actor), target })
    }

    fn play_solo(
        &self,
        inputs: &Inputs,
        subject: &mut Fighter<R::Condition>,
        chance: &mut impl Chance,
    ) -> i16 {
        let rules = self.rules;
        match (inputs.procedure, inputs.arguments) {
            (Procedure::Initiative { step }, _) => return rules.initiative(step, subject, chance),
            (Procedure::Test { step }, _) => return rules.test(step, subject, chance).into(),
            (Procedure::Fate, Arguments::Ending(ending)) => {
                (subject.place, subject.busy) = (0, false);
                let has_fallen = subject.has_fallen || subject.out;
                return rules.fate(subject, Ending::from_code(ending), chance).code(has_fallen);
            }
            (Procedure::SizeUp, Arguments::Initiative { own, best_enemy }) => {
                rules.size_up(subject, own, best_enemy, chance)
            }
            (Procedure::Suffer { step }, Arguments::HazardTests { own_passed, passed, rolled }) => {
                let tests = HazardTests {
                    own_passed: own_passed == 1,
                    passed: passed as usize,
                    rolled: rolled as usize,
                };
                rules.suffer(step, subject, tests, chance);
            }
            (Procedure::Rest { step }, _) => rules.rest(step, subject, chance),
            (Procedure::RestAPeriod, _) => rules.rest_a_period(subject, chance),
            (Procedure::Rise, _) => {
                subject.has_fallen = true;
                rules.rise(subject, chance);
            }
            (Procedure::Act | Procedure::Fate | Procedure::SizeUp | Procedure::Suffer { .. }, _) => {}
        }
        0
    }

    fn change(
        &mut self,
        Aftermath { state, out, lost, healed }: Aftermath<R::Condition>,
        role: Role,
    ) -> ParticipantChange {
        ParticipantChange { status: self.numbering.status(&state, out, role), lost, healed }
    }

    fn note_failure(&mut self, questions: &Questions) {
        self.failure = self.failure.take().or(questions.failure.take());
    }
}

impl<R: Rules> Evaluator for RuleEvaluator<'_, R> {
    fn fresh(&mut self, profile: &Profile, place: u8) -> Status {
        let (side, sheet) = Side::of_sheet_number(profile.sheet);
        let state = FighterState { place, ..FighterState::fresh(self.rules, side, sheet) };
        self.numbering.status(&state, profile.is_reserve, Role::Actor)
    }

    fn after_round(&mut self, profile: &Profile, status: Status) -> Status {
        let Some(&(mut state)) =
            self.numbering.state(Participant { sheet: profile.sheet, number: status.number })
        else {
            return status;
        };
        self.rules.end_round(&mut state.condition);
        self.numbering.status(&state, status.flags & OUT != 0, Role::Actor)
    }

    fn passes(&self, filter: Filter, participant: Participant, hp: i16) -> (bool, i16) {
        let up_to = Cell::new(i32::from(i16::MAX - 1));
        let hp_at_most = |limit| {
            let holds = i32::from(hp) <= limit;
            up_to.update(|up_to| if holds { up_to.min(limit) } else { up_to });
            holds
        };
        let passes = self
            .numbering
            .state(participant)
            .is_some_and(|state| self.rules.passes(filter, state, &hp_at_most));
        (passes, up_to.get() as i16)
    }

    fn states(&self) -> usize {
        self.numbering.len
    }

    fn states_by_sheet(&self) -> Vec<usize> {
        self.numbering.lens().collect()
    }

    fn enumerate(
        &mut self,
        inputs: &Inputs,
        facts: &dyn FactSource,
        noting: bool,
    ) -> (Option<Vec<Outcome>>, Vec<Asked>) {
        const PROCEDURE: f64 = 2000.0;
        const PATH: f64 = 80.0;
        self.effort += PROCEDURE;
        let questions = Questions { memo: self.memo.take().into(), ..Questions::default() };
        let outcomes = enumerate(noting, R::MAX_PATHS, |chance| {
            self.effort += PATH;
            self.play(inputs, (facts, &questions, false), chance)
        });
        self.note_failure(&questions);
        self.effort += questions.effort.get();
        self.memo = questions.memo.take();
        let outcome = |((change, notes), chance)| Outcome { change, notes, chance };
        (outcomes.map(|outcomes| outcomes.into_iter().map(outcome).collect()), questions.asked.take())
    }

    fn roll(&mut self, inputs: &Inputs, facts: &dyn FactSource, roller: &mut Roller<'_>) -> Packed {
        let questions = Questions::default();
        let change = self.play(inputs, (facts, &questions, true), roller);
        self.note_failure(&questions);
        change
    }

    fn offers(&mut self, inputs: &Inputs, facts: &dyn FactSource) -> Vec<Offer> {
        let questions = Questions { offers: Some(Default::default()), ..Questions::default() };
        // Choices come before the dice, so one path has them all.
        enumerate(false, 1, |chance| self.play(inputs, (facts, &questions, false), chance));
        questions.offers.unwrap_or_default().into_inner()
    }

    fn numbers(&self) -> Numbers {
        self.numbering.numbers()
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn check(&self) -> Result<(), EngineError> {
        match &self.failure {
            Some(message) => Err(EngineError::Rule(message.clone())),
            None if self.numbering.is_full => Err(EngineError::TooVaried),
            None => Ok(()),
        }
    }
}
