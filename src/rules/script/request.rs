//! All that a script can ask of doomdie, or tell it.

use super::{
    functions::FunctionId,
    value::{Party, Value},
};
use crate::{dice::Dice, rules::abilities::Landing};
use rhai::ImmutableString;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(super) enum Request {
    /// One of the values that the function was called with, by its place.
    Argument(usize),
    Roll(Roll),
    Call(FunctionId, Arc<[Value]>),
    /// A value of `RULES`, by its place.
    Rule(usize),
    Round,
    Read(Party, Property),
    Change(Party, Change),
}

#[derive(Clone, Debug)]
pub(super) enum Roll {
    Die { sides: u32 },
    Total(Dice),
    Faces { dice: u32, sides: u32 },
    Successes { dice: u32, sides: u32, target: u32 },
}

/// What follows the dot in `me.hp`. Those that a script declares go by their place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Property {
    Hp,
    MaxHp,
    Out,
    IsHero,
    Surprises,
    Allies,
    Enemies,
    Sheet(usize),
    Tactic(usize),
    State(usize),
}

impl Property {
    pub(super) const BUILT_IN: [(&str, Self); 7] = [
        ("hp", Self::Hp),
        ("max_hp", Self::MaxHp),
        ("out", Self::Out),
        ("is_hero", Self::IsHero),
        ("surprises", Self::Surprises),
        ("allies", Self::Allies),
        ("enemies", Self::Enemies),
    ];
}

#[derive(Clone, Debug)]
pub(super) enum Change {
    Hurt(i32),
    Heal(i32),
    KnockOut,
    LoseTurn,
    /// A value of `STATE`, by its place, as a condition keeps it.
    Remember(usize, i16),
    /// One of the `COUNTERS`, by its place.
    Count(usize),
    Say(ImmutableString),
    Land(Landing),
    Then(Part),
}

/// A part of a turn: a function, and whom it is called for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub(super) function: FunctionId,
    pub(super) toward: Toward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Toward {
    Enemy,
    Same,
    Enemies,
    Ally,
    Allies,
    Oneself,
}

impl Toward {
    pub(super) const NAMES: [(&str, Self); 6] = [
        ("enemy", Self::Enemy),
        ("same", Self::Same),
        ("enemies", Self::Enemies),
        ("ally", Self::Ally),
        ("allies", Self::Allies),
        ("self", Self::Oneself),
    ];
}

impl Request {
    /// About how much memory it points to.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Call(_, arguments) => Value::List(arguments.clone()).bytes(),
            Self::Change(_, Change::Say(words)) => Value::Text(words.clone()).bytes(),
            _ => 0,
        }
    }
}

impl std::fmt::Display for Roll {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Die { sides } => write!(f, "d({sides})"),
            Self::Total(dice) => write!(f, "roll(\"{dice}\")"),
            Self::Faces { dice, sides } => write!(f, "faces({dice}, {sides})"),
            Self::Successes { dice, sides, target } => write!(f, "successes({dice}, {sides}, {target})"),
        }
    }
}
