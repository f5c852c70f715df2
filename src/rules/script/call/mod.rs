//! One call of a script's function: it follows the tree as far as that goes, and interprets only the rest.

mod interpret;

use super::{
    advice,
    functions::FunctionId,
    language,
    mistake::{Location, ScriptMistake},
    parties::Parties,
    request::{Request, Roll},
    sheets::Scripted,
    trail::Trail,
    tree::{Branches, Move, MoveKind},
    value::Value,
};
use crate::{
    dice::{Chance, Edge, Halt, Known},
    engine::{Fact, Facts},
};
use rhai::Position;
use rustc_hash::FxHashMap;
use std::{borrow::Cow, sync::Arc};

/// The most calls in progress at once. A function's calls of itself are the interpreter's to limit.
const MAX_DEPTH: usize = 24;

/// In nominal nanoseconds: a call, and an operation. That is between following the tree and interpreting.
const CALL_COST: f64 = 100.0;
const OPERATION_COST: f64 = 5.0;

/// The call is of no use: its path is discarded, or its mistake has been reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stopped;

type Given = Result<Value, Stopped>;

/// What a call gives, or none if it is to be made again.
type Ending = Option<Given>;

/// What stays the same through the calls of a procedure.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) rules: &'a Scripted,
    pub(super) facts: &'a Facts<'a>,
}

struct Call<'a, 'b, D> {
    setting: Setting<'a>,
    function: FunctionId,
    arguments: &'a [Value],
    /// None for a function that is given no combatant.
    parties: Option<&'a mut (dyn Parties<D> + 'b)>,
    chance: &'a mut D,
    /// Otherwise it stops at its first roll.
    may_roll: bool,
    trail: Trail<'a>,
    /// Where the next move belongs, under the last answer. None once moves are no longer kept.
    branches: Option<&'a Branches>,
    /// How many of the trail's answers the interpreter has had, and its operations by then.
    interpreted: (usize, u32),
    /// The operations that have yet to be spent.
    unspent: u32,
    /// Set when a move ends the call.
    ending: Option<Ending>,
}

impl Setting<'_> {
    /// Calls a function that doomdie gives combatants to.
    pub(super) fn call<D: Chance>(
        self,
        function: FunctionId,
        arguments: &[Value],
        parties: &mut dyn Parties<D>,
        chance: &mut D,
    ) -> Result<Value, Stopped> {
        Call::new(self, function, arguments, Some(parties), chance, None).run().unwrap_or(Err(Stopped))
    }

    /// Where the results are kept of a function that is given no combatant, unless they may vary with the round.
    fn known(
        self,
        function: FunctionId,
        arguments: &Arc<[Value]>,
        depth: usize,
    ) -> Option<Arc<Known<Given>>> {
        const MAX_CALLS: usize = 256;
        const MAX_BYTES: usize = 1_000;
        if self.rules.script.reads_round || arguments.iter().map(Value::bytes).sum::<usize>() > MAX_BYTES {
            return None;
        }
        self.facts.with_memo(|calls: &mut FxHashMap<_, Arc<Known<Given>>>| {
            if calls.len() == MAX_CALLS {
                calls.clear();
            }
            calls.entry((function, arguments.clone(), depth)).or_default().clone()
        })
    }

    /// Stops the whole run.
    pub(super) fn fail(self, mistake: &ScriptMistake, rolls: &[String], chance: &mut impl Chance) -> Stopped {
        self.facts.fail(self.rules.script.source().report(&self.rules.name, mistake, rolls));
        // No other path is worth following.
        _ = chance.spend(u32::MAX);
        Stopped
    }
}

impl<'a, 'b, D: Chance> Call<'a, 'b, D> {
    fn new(
        setting: Setting<'a>,
        function: FunctionId,
        arguments: &'a [Value],
        parties: Option<&'a mut (dyn Parties<D> + 'b)>,
        chance: &'a mut D,
        caller: Option<&'a Trail<'a>>,
    ) -> Self {
        let (branches, trail) = (Some(&setting.rules.script.functions[function].tree), Trail::under(caller));
        Self {
            setting,
            function,
            arguments,
            parties,
            chance,
            may_roll: true,
            trail,
            branches,
            interpreted: (0, 0),
            unspent: 0,
            ending: None,
        }
    }

    fn run(mut self) -> Ending {
        self.setting.facts.charge(CALL_COST);
        while self.ending.is_none() {
            match self.branches.and_then(|branches| branches.get(self.last_answer())) {
                Some(node) => {
                    self.branches = Some(&node.branches);
                    self.play(Cow::Borrowed(&node.next_move));
                }
                None => language::metered(|| self.interpret()),
            }
        }
        self.ending.flatten()
    }

    fn last_answer(&self) -> &Value {
        self.trail.answers.last().unwrap_or(&Value::Nothing)
    }

    fn play(&mut self, next_move: Cow<'a, Move>) {
        let Move { kind, position, operations } = &*next_move;
        self.unspent += operations;
        self.ending = match kind {
            MoveKind::Ask(request) => match self.answer(request, *position) {
                Ok(answer) => {
                    if matches!(request, Request::Roll(_) | Request::Call(..)) {
                        self.trail.note(next_move);
                    }
                    return self.trail.answers.push(answer);
                }
                Err(stopped) => Some(Some(Err(stopped))),
            },
            MoveKind::Return(value) => Some(Some(self.spend(*position).map(|()| value.clone()))),
            MoveKind::StartOver if self.parties.is_some() => {
                let fix = "move the rolls into a function that is given only numbers and text, and gives their result";
                let mistake =
                    ScriptMistake::new("a function that is given a combatant cannot start over", fix);
                Some(Some(Err(self.fail(mistake, *position))))
            }
            MoveKind::StartOver => Some(self.spend(*position).err().map(Err)),
        };
    }

    fn answer(&mut self, request: &Request, position: Position) -> Result<Value, Stopped> {
        let answer = match (request, &mut self.parties) {
            (Request::Argument(place), _) => {
                Ok(self.arguments.get(*place).cloned().unwrap_or(Value::Nothing))
            }
            (Request::Rule(place), _) => Ok(self.setting.rules.house_rules[*place].clone()),
            (Request::Round, _) => Ok(Value::whole(self.setting.facts.value(Fact::Round))),
            (Request::Roll(_), _) if !self.may_roll => return Err(Stopped),
            (Request::Roll(roll), _) => return self.spend(position).map(|()| self.roll(roll)),
            (Request::Call(function, arguments), _) => return self.call(*function, arguments),
            (Request::Read(party, property), Some(parties)) => parties.read(*party, *property, self.chance),
            (Request::Change(party, change), Some(parties)) => {
                parties.change(*party, change, self.chance).map(|()| Value::Nothing)
            }
            (Request::Read(..) | Request::Change(..), None) => Ok(Value::Nothing),
        };
        answer.map_err(|mistake| self.fail(mistake, position))
    }

    fn roll(&mut self, roll: &Roll) -> Value {
        self.parties.iter_mut().for_each(|parties| parties.note_roll());
        match *roll {
            Roll::Die { sides } => Value::whole(self.chance.die(sides, Edge::Plain)),
            Roll::Total(ref dice) => Value::whole(self.chance.total(dice, Edge::Plain)),
            Roll::Faces { dice, sides } => {
                Value::List(self.chance.faces(dice, sides).into_iter().map(Value::whole).collect())
            }
            Roll::Successes { dice, sides, target } => {
                Value::whole(self.chance.successes(dice, sides, target))
            }
        }
    }

    fn call(&mut self, function: FunctionId, arguments: &Arc<[Value]>) -> Result<Value, Stopped> {
        let (setting, location) = (self.setting, self.setting.rules.script.functions[function].location);
        self.spend(Position::NONE)?;
        if self.trail.depth == MAX_DEPTH {
            return Err(self.fail(advice::too_deep(), location));
        }
        let (trail, has_party) = (Some(&self.trail), arguments.iter().any(Value::holds_a_party));
        let parties = self.parties.as_deref_mut().filter(|_| has_party);
        let call = Call::new(setting, function, arguments, parties, self.chance, trail);
        let mut ending = Call { may_roll: self.may_roll && has_party, ..call }.run();
        if self.may_roll && !has_party && !matches!(ending, Some(Ok(_))) {
            // It needs dice and can change nobody, so its result is all that matters of its rolls.
            ending = self.chance.until(
                || setting.known(function, arguments, self.trail.depth),
                |chance| Call::new(setting, function, arguments, None, chance, trail).run(),
            );
            self.parties.iter_mut().for_each(|parties| parties.note_roll());
        }
        ending.unwrap_or_else(|| {
            Err(self.fail(
                ScriptMistake::new("this function always starts over", "let some rolls stand"),
                location,
            ))
        })
    }

    fn spend(&mut self, position: Position) -> Result<(), Stopped> {
        let operations = std::mem::take(&mut self.unspent);
        self.setting.facts.charge(OPERATION_COST * f64::from(operations));
        self.chance.spend(operations).map_err(|halt| match halt {
            Halt::Discarded => Stopped,
            Halt::Endless => self.fail(advice::endless(), position),
        })
    }

    fn fail(&mut self, mistake: ScriptMistake, location: impl Into<Location>) -> Stopped {
        let script = &self.setting.rules.script;
        let mistake = mistake.at(location).at(script.functions[self.function].location);
        self.setting.fail(&mistake, &self.trail.rolls(script), self.chance)
    }
}
