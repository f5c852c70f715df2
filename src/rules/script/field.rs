//! One declared value, and how a condition keeps it if it is state.

use super::{
    mistake::{ScriptMistake, listed},
    value::Value,
};
use crate::rules::abilities::Recovery;

#[derive(Debug)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) form: Form,
    pub(super) value: Value,
    /// Those of `min` and `max` that were written.
    pub(super) bounds: [Option<i64>; 2],
    pub(super) meaning: String,
    pub(super) spellings: Vec<String>,
    /// Of a rule: `readings` tries its other values.
    pub(super) is_unclear: bool,
    /// Of state: the place in `SHEET` of the number that it starts as.
    pub(super) from: Option<usize>,
    /// Of state: what puts it back to its start.
    pub(super) per: Recovery,
}

#[derive(Debug)]
pub(super) enum Form {
    Whole(i64, i64),
    Flag,
    Dice,
    Text,
    Options(Vec<String>),
}

impl Field {
    /// A value of state as a condition keeps it. A number stops at the bounds that were written.
    pub(super) fn encode(&self, value: &Value) -> Result<i16, ScriptMistake> {
        let (code, fix) = match (&self.form, value) {
            (Form::Flag, Value::Flag(flag)) => return Ok((*flag).into()),
            (&Form::Whole(lowest, highest), &Value::Whole(number)) => {
                let [min, max] = self.bounds;
                let held = number.max(min.unwrap_or(i64::MIN)).min(max.unwrap_or(i64::MAX));
                (
                    (lowest..=highest).contains(&held).then_some(held as i16),
                    "give it a `min` and a `max` in `STATE`, at which it will stop".into(),
                )
            }
            (Form::Options(options), _) => {
                let place = options.iter().position(|own| matches!(value, Value::Text(text) if text == own));
                (
                    place.map(|place| place as i16),
                    format!("use one of {}", listed(options.iter().map(String::as_str))),
                )
            }
            _ => (None, format!("give it the same kind of value as its first, {}", self.value)),
        };
        code.ok_or_else(|| ScriptMistake::new(format!("`{}` cannot become {value}", self.name), fix))
    }

    pub(super) fn decode(&self, code: i16) -> Value {
        match &self.form {
            Form::Flag => Value::Flag(code != 0),
            Form::Options(options) => Value::Text(options[code as usize].as_str().into()),
            _ => Value::whole(code),
        }
    }

    /// Every value of a tactic.
    pub(super) fn options(&self) -> impl Iterator<Item = Value> {
        let count = if let Form::Options(options) = &self.form { options.len() } else { 2 };
        (0..count as i16).map(|code| self.decode(code))
    }
}
