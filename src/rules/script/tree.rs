//! What a script's functions have been seen to do, shared by all threads and all scenarios that use the script.
//!
//! A function's requests depend only on the answers so far. So whichever thread adds a node adds the same one, and
//! no result depends on what the tree happens to hold.

use super::{request::Request, value::Value};
use rhai::Position;
use rustc_hash::FxBuildHasher;
use std::{
    hash::BuildHasher,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

/// What one script's tree and dice may take. Beyond it, new paths are interpreted each time.
const MAX_BYTES: usize = 48 << 20;

/// What a function does next.
#[derive(Clone)]
pub(super) struct Move {
    pub(super) kind: MoveKind,
    pub(super) position: Position,
    /// The interpreter's operations since the move before.
    pub(super) operations: u32,
}

#[derive(Clone)]
pub(super) enum MoveKind {
    Ask(Request),
    Return(Value),
    StartOver,
}

/// The moves that follow each answer to one request: a trie on the answer's hash, which grows without locks.
#[derive(Default)]
pub(super) struct Branches(OnceLock<Box<Node>>);

pub(super) struct Node {
    answer: Value,
    others: [Branches; 2],
    pub(super) next_move: Move,
    pub(super) branches: Branches,
}

/// Counts the memory that a script keeps.
#[derive(Default)]
pub(super) struct Memory(AtomicUsize);

impl Memory {
    /// Whether there was room for so many more bytes.
    pub(super) fn take(&self, bytes: usize) -> bool {
        !self.is_full() && self.0.fetch_add(bytes, Ordering::Relaxed) < MAX_BYTES
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= MAX_BYTES
    }
}

impl Branches {
    pub(super) fn get(&self, answer: &Value) -> Option<&Node> {
        self.search(answer, |place| place.get())
    }

    /// The node for this answer, which is added if there is room.
    pub(super) fn add(&self, answer: &Value, next_move: &Move, memory: &Memory) -> Option<&Node> {
        let pointed_to = match &next_move.kind {
            MoveKind::Ask(request) => request.bytes(),
            MoveKind::Return(value) => value.bytes(),
            MoveKind::StartOver => 0,
        };
        let node = || {
            let (others, branches) = Default::default();
            Box::new(Node { answer: answer.clone(), others, next_move: next_move.clone(), branches })
        };
        let has_room = memory.take(size_of::<Node>() + answer.bytes() + pointed_to);
        self.search(answer, |place| has_room.then(|| place.get_or_init(node)))
    }

    fn search<'t>(
        &'t self,
        answer: &Value,
        open: impl Fn(&'t OnceLock<Box<Node>>) -> Option<&'t Box<Node>>,
    ) -> Option<&'t Node> {
        let (mut node, mut hash) = (open(&self.0)?, None);
        while node.answer != *answer {
            let bits = hash.get_or_insert_with(|| FxBuildHasher.hash_one(answer));
            *bits = bits.rotate_right(1);
            node = open(&node.others[(*bits & 1) as usize].0)?;
        }
        Some(node)
    }
}
