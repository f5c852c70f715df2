//! Goes on with a call in the interpreter, where the tree ends, and adds what it does to the tree.

use super::Call;
use crate::{
    dice::Chance,
    rules::script::{
        advice,
        built_in::{Listener, with_listener},
        compiled::Script,
        language,
        request::Request,
        tree::{Move, MoveKind},
        value::Value,
    },
};
use rhai::{CallFnOptions, Position, Scope};
use std::borrow::Cow;

/// Longer paths are not kept, since the tree is dropped recursively.
const MAX_KEPT_MOVES: usize = 200;

impl<D: Chance> Call<'_, '_, D> {
    /// Runs the function from its start. It is given the answers so far again, and then goes on to new requests.
    pub(super) fn interpret(&mut self) {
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
