//! One call of a script's function: it follows the tree as far as that goes, and interprets only the rest.

use super::{
    advice,
    built_in::{Listener, with_listener},
    compiled::Script,
    functions::FunctionId,
    language,
    mistake::{Location, ScriptMistake},
    parties::Parties,
    request::{Request, Roll},
    sheets::Scripted,
    tree::{Branches, Move, MoveKind},
    value::Value,
};
use crate::{
    dice::{Chance, Edge, Halt},
    engine::{Fact, Facts},
};
use rhai::{CallFnOptions, Position, Scope};
use smallvec::SmallVec;
use std::borrow::Cow;

/// Longer paths are not kept, since the tree is dropped recursively.
const MAX_KEPT_MOVES: usize = 200;

/// The most calls in progress at once. A function's calls of itself are the interpreter's to limit.
const MAX_DEPTH: usize = 24;

/// In nominal nanoseconds: a call, and an operation. That is between following the tree and interpreting.
const CALL_COST: f64 = 100.0;
const OPERATION_COST: f64 = 5.0;

/// The call is of no use: its path is discarded, or its mistake has been reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stopped;

/// What a call gives, or none if it is to be made again.
type Ending = Option<Result<Value, Stopped>>;

/// What stays the same through the calls of a procedure.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) rules: &'a Scripted,
    pub(super) facts: &'a Facts<'a>,
}

/// The rolls that have led to a point, for the report of a mistake.
#[derive(Default)]
struct Trail<'a> {
    caller: Option<&'a Trail<'a>>,
    /// How many callers there are.
    depth: usize,
    /// The answer to each request of this call.
    answers: SmallVec<[Value; 12]>,
    /// The rolls and calls among them, by their place.
    notable: Vec<(usize, Cow<'a, Move>)>,
}

impl Trail<'_> {
    fn rolls(&self, script: &Script) -> Vec<String> {
        let own =
            self.notable.iter().filter_map(|(place, made)| match (&made.kind, self.answers.get(*place)?) {
                (MoveKind::Ask(Request::Roll(roll)), answer) => Some(format!("{roll} gave {answer}")),
                (MoveKind::Ask(Request::Call(function, _)), answer) if *answer != Value::Nothing => {
                    Some(format!("{}(…) gave {answer}", script.functions[*function].name))
                }
                _ => None,
            });
        self.caller.into_iter().flat_map(|caller| caller.rolls(script)).chain(own).collect()
    }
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
        let (branches, trail) = (
            Some(&setting.rules.script.functions[function].tree),
            Trail { caller, depth: caller.map_or(0, |caller| caller.depth + 1), ..Trail::default() },
        );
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

    /// Runs the function from its start. It is given the answers so far again, and then goes on to new requests.
    fn interpret(&mut self) {
        let script = &self.setting.rules.script;
        let function = &script.functions[self.function];
        let given = (0..function.takes)
            .map(|place| Some(self.ask(Request::Argument(place), Position::NONE)?.to_script()));
        let Some(given) = given.collect::<Option<Vec<_>>>() else { return };
        let options = CallFnOptions::new().eval_ast(false);
        let result = with_listener(self, || {
            script.engine.call_fn_with_options(
                options,
                &mut Scope::new(),
                &function.code,
                &function.name,
                given,
            )
        });
        if self.ending.is_none() {
            let result =
                result.map_err(|failure| advice::of_failure(&failure, script.functions.signatures()));
            match result.and_then(Value::of_script) {
                Ok(value) => self.keep_and_play(MoveKind::Return(value), Position::NONE),
                Err(mistake) => self.ending = Some(Some(Err(self.fail(mistake, Position::NONE)))),
            }
        }
    }

    fn keep_and_play(&mut self, kind: MoveKind, position: Position) {
        let next_move = Move { kind, position, operations: language::operations() - self.interpreted.1 };
        let (branches, memory) = (
            self.branches.filter(|_| self.trail.answers.len() < MAX_KEPT_MOVES),
            &self.setting.rules.script.memory,
        );
        let node = branches.and_then(|branches| branches.add(self.last_answer(), &next_move, memory));
        self.branches = node.map(|node| &node.branches);
        self.play(Cow::Owned(next_move));
    }

    fn play(&mut self, next_move: Cow<'a, Move>) {
        let Move { kind, position, operations } = &*next_move;
        self.unspent += operations;
        self.ending = match kind {
            MoveKind::Ask(request) => match self.answer(request, *position) {
                Ok(answer) => {
                    if matches!(request, Request::Roll(_) | Request::Call(..)) {
                        self.trail.notable.push((self.trail.answers.len(), next_move));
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

    fn call(&mut self, function: FunctionId, arguments: &[Value]) -> Result<Value, Stopped> {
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
            ending = self
                .chance
                .until(|chance| Call::new(setting, function, arguments, None, chance, trail).run());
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

impl<D: Chance> Listener for Call<'_, '_, D> {
    fn script(&self) -> &Script {
        &self.setting.rules.script
    }

    fn ask(&mut self, request: Request, position: Position) -> Option<Value> {
        let place = self.interpreted.0;
        if place == self.trail.answers.len() && self.ending.is_none() {
            self.keep_and_play(MoveKind::Ask(request), position);
        }
        self.interpreted = (place + 1, language::operations());
        self.trail.answers.get(place).cloned()
    }

    fn start_over(&mut self, position: Position) {
        if self.ending.is_none() {
            self.keep_and_play(MoveKind::StartOver, position);
        }
    }
}
