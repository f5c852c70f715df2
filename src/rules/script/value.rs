//! What passes between a script and doomdie, in a form that can be compared and kept.

use super::mistake::ScriptMistake;
use rhai::{Array, Dynamic, ImmutableString, Map};
use std::{fmt, sync::Arc};

/// A combatant, as a script holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Party {
    Subject,
    Other,
}

/// What the constant `RULES` is while a function runs, since a scenario can change its values.
#[derive(Clone, Copy)]
pub(super) struct HouseRules;

/// With a narrower tag, copies of it are made in odd pieces that stall the processor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u64)]
pub(super) enum Value {
    Nothing,
    Whole(i64),
    Flag(bool),
    Text(ImmutableString),
    Party(Party),
    List(Arc<[Self]>),
    Table(Arc<[(String, Self)]>),
}

impl Value {
    pub(super) fn whole(number: impl Into<i64>) -> Self {
        Self::Whole(number.into())
    }

    /// A value of a resolved scenario.
    pub(super) fn of_json(value: &serde_json::Value) -> Self {
        let text = || value.as_str().map(|text| Self::Text(text.into()));
        value
            .as_i64()
            .map(Self::Whole)
            .or(value.as_bool().map(Self::Flag))
            .or_else(text)
            .unwrap_or(Self::Nothing)
    }

    pub(super) fn of_script(value: Dynamic) -> Result<Self, ScriptMistake> {
        if let Ok(number) = value.as_int() {
            Ok(Self::Whole(number))
        } else if let Ok(flag) = value.as_bool() {
            Ok(Self::Flag(flag))
        } else if value.is_unit() {
            Ok(Self::Nothing)
        } else if value.is_string() {
            Ok(Self::Text(value.cast()))
        } else if value.is::<Party>() {
            Ok(Self::Party(value.cast()))
        } else if value.is_array() {
            value.cast::<Array>().into_iter().map(Self::of_script).collect::<Result<_, _>>().map(Self::List)
        } else if value.is_map() {
            let entries = value.cast::<Map>().into_iter();
            let entries = entries.map(|(name, value)| Ok((name.to_string(), Self::of_script(value)?)));
            entries.collect::<Result<_, _>>().map(Self::Table)
        } else {
            Err(ScriptMistake::new(
                "a value of this kind cannot be handed on",
                "use a number, `true` or `false`, text in double quotes, a combatant, a list or a table",
            ))
        }
    }

    pub(super) fn to_script(&self) -> Dynamic {
        match self {
            Self::Nothing => Dynamic::UNIT,
            Self::Whole(number) => (*number).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Text(text) => text.clone().into(),
            Self::Party(party) => Dynamic::from(*party),
            Self::List(items) => Dynamic::from_array(items.iter().map(Self::to_script).collect()),
            Self::Table(entries) => Dynamic::from_map(
                entries.iter().map(|(name, value)| (name.into(), value.to_script())).collect(),
            ),
        }
    }

    pub(super) fn holds_a_party(&self) -> bool {
        match self {
            Self::List(items) => items.iter().any(Self::holds_a_party),
            Self::Table(entries) => entries.iter().any(|(_, value)| value.holds_a_party()),
            _ => matches!(self, Self::Party(_)),
        }
    }

    /// About how much memory it points to.
    pub(super) fn bytes(&self) -> usize {
        const ALLOCATION: usize = 32;
        let in_place = |value: &Self| size_of::<Self>() + value.bytes();
        match self {
            Self::Text(text) => ALLOCATION + text.len(),
            Self::List(items) => ALLOCATION + items.iter().map(in_place).sum::<usize>(),
            Self::Table(entries) => {
                entries.iter().map(|(name, value)| 2 * ALLOCATION + name.len() + in_place(value)).sum()
            }
            _ => 0,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("nothing"),
            Self::Whole(number) => write!(f, "{number}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Party(_) => f.write_str("a combatant"),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Table(_) => f.write_str("a table"),
        }
    }
}
