//! A scenario under a script: its sheets, and what can change during a day.

use super::{
    compiled::Script, declarations::MAX_STATE, field::Field, functions::FunctionId, request::Part,
    value::Value,
};
use crate::rules::{
    abilities::{self, Abilities, AbilityState},
    setup::{self, Defeat, Steps},
};
use serde::Deserialize;
use std::sync::{Arc, OnceLock};

/// The most parts of a turn that can be waiting.
pub(super) const MAX_WAITING: usize = 12;

pub(super) struct Scripted {
    pub(super) name: String,
    pub(super) script: Arc<Script>,
    /// In the order of `RULES`.
    pub(super) house_rules: Vec<Value>,
    pub(super) common_rules: CommonRules,
    pub(super) abilities: Abilities<Self>,
    pub(super) steps: Steps<Test, Rest>,
}

pub(super) type Fighter<'a> = crate::engine::Fighter<'a, Condition>;
pub(super) type FighterState = crate::engine::FighterState<Condition>;
pub(super) type Target<'b, 'a> = crate::engine::Target<'b, 'a, Condition>;
pub(super) type Action = abilities::Action<Test>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    /// In the order of `STATE`.
    pub(super) state: [i16; MAX_STATE],
    pub(super) turn: Turn,
    pub(super) has_been_unconscious: bool,
    pub(super) dead: bool,
    pub(super) abilities: AbilityState,
}

impl AsRef<AbilityState> for Condition {
    fn as_ref(&self) -> &AbilityState {
        &self.abilities
    }
}

impl AsMut<AbilityState> for Condition {
    fn as_mut(&mut self) -> &mut AbilityState {
        &mut self.abilities
    }
}

/// What is left of a turn. Nothing waits until it has begun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    waiting: [Option<Part>; MAX_WAITING],
    pub(super) has_begun: bool,
    /// The first part has several targets, and has had some of them.
    pub(super) is_spreading: bool,
    /// What the attack in hand calls in place of `act`. It is none between procedures.
    pub(super) in_hand: Option<FunctionId>,
}

impl Turn {
    pub(super) fn first(&self) -> Option<Part> {
        self.waiting[0]
    }

    pub(super) fn drop_first(&mut self) {
        self.waiting[0] = None;
        self.waiting.rotate_left(1);
        self.is_spreading = false;
    }

    pub(super) fn drop_all(&mut self) {
        (self.waiting, self.is_spreading) = Default::default();
    }

    /// Puts a part before all but so many of those that wait, and says whether there was room.
    pub(super) fn insert(&mut self, place: usize, part: Part) -> bool {
        let has_room = self.waiting[MAX_WAITING - 1].is_none();
        if has_room {
            self.waiting[place..].rotate_right(1);
            self.waiting[place] = Some(part);
        }
        has_room
    }
}

/// The values of a sheet, which are put in the script's order when first read.
#[derive(Deserialize)]
pub(super) struct SheetKeys {
    #[serde(flatten)]
    written: serde_json::Value,
    #[serde(skip)]
    ordered: OnceLock<[Vec<Value>; 2]>,
}

impl SheetKeys {
    fn ordered(&self, script: &Script) -> &[Vec<Value>; 2] {
        let declared = &script.declarations;
        self.ordered.get_or_init(|| {
            [in_order(&declared.sheet, &self.written), in_order(&declared.tactics, &self.written["tactics"])]
        })
    }

    pub(super) fn value(&self, script: &Script, place: usize) -> &Value {
        &self.ordered(script)[0][place]
    }

    pub(super) fn tactic(&self, script: &Script, place: usize) -> &Value {
        &self.ordered(script)[1][place]
    }

    /// A number or a flag, by its key.
    pub(super) fn number(&self, name: &str) -> Option<i64> {
        self.written[name].as_i64().or(self.written[name].as_bool().map(i64::from))
    }
}

pub(super) fn in_order(fields: &[Field], table: &serde_json::Value) -> Vec<Value> {
    fields.iter().map(|field| Value::of_json(&table[&field.name])).collect()
}

/// The house rules that every script has.
#[derive(Debug, Deserialize)]
pub(super) struct CommonRules {
    pub(super) ongoing_step_on: i32,
    pub(super) group_passes_at: f64,
    pub(super) defeat: Defeat,
}

/// What gets a combatant through a hazard, or out of an action's way.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Test {
    /// A number of the sheet, or a word that is none.
    pub(super) test: String,
    pub(super) modifier: i64,
}

#[derive(Debug, Deserialize)]
pub(super) struct Rest {
    pub(super) rest: String,
}

impl Rest {
    pub(super) fn is_long(&self) -> bool {
        self.rest == "long"
    }
}

impl setup::Rest for Rest {
    fn periods(&self) -> Option<u16> {
        Some(0)
    }

    fn label(&self) -> String {
        format!("{} rest", self.rest)
    }
}
