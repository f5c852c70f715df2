//! The answers that a call has had.

use super::{
    compiled::Script,
    request::Request,
    tree::{Move, MoveKind},
    value::Value,
};
use smallvec::SmallVec;
use std::borrow::Cow;

/// They bring the interpreter to where the tree ends, and tell which rolls led to a mistake.
#[derive(Default)]
pub(super) struct Trail<'a> {
    caller: Option<&'a Trail<'a>>,
    /// How many callers there are.
    pub(super) depth: usize,
    /// The answer to each request of this call.
    pub(super) answers: SmallVec<[Value; 12]>,
    /// The rolls and calls among them, by their place.
    notable: Vec<(usize, Cow<'a, Move>)>,
}

impl<'a> Trail<'a> {
    pub(super) fn under(caller: Option<&'a Self>) -> Self {
        Self { caller, depth: caller.map_or(0, |caller| caller.depth + 1), ..Self::default() }
    }

    /// Keeps the request whose answer comes next.
    pub(super) fn note(&mut self, request: Cow<'a, Move>) {
        self.notable.push((self.answers.len(), request));
    }

    pub(super) fn rolls(&self, script: &Script) -> Vec<String> {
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
