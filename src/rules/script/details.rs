//! Reads a declared value: a bare default such as `ac: 12`, or `ac: #{ value: 12, min: 0, means: "armour class" }`.

use super::{
    declarations::{SHEET, place_in},
    field::{Field, Form},
    mistake::{ScriptMistake, listed},
    value::Value,
};
use crate::{
    dice::Dice,
    rules::common_keys::{HP, MAX_HP},
};

/// The bound on a whole number, either way, unless it declares another.
const USUAL_LIMIT: i64 = 10_000;
/// The widest that a sheet or a rule can declare.
const LIMIT: i64 = 1_000_000;
/// The same of state. It is low so that a count without end is soon found out.
const STATE_LIMIT: i64 = 1_000;
const MAX_NAME: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Sheet,
    Tactics,
    State,
    Rules,
    Counters,
}

impl Section {
    /// What the long form can say.
    fn details(self) -> &'static [&'static str] {
        match self {
            Self::Sheet => &["value", "min", "max", "options", "means", "also"],
            Self::Tactics => &["value", "options", "means", "also"],
            Self::State => &["value", "from", "min", "max", "options", "per"],
            Self::Rules => &["value", "min", "max", "options", "means", "also", "unclear"],
            Self::Counters => &[],
        }
    }
}

struct Details<'a>(&'a [(String, Value)]);

impl Details<'_> {
    /// The detail of this name if it is written, which `read` must be able to take as `wanted`.
    fn get<T>(
        &self,
        name: &str,
        wanted: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, ScriptMistake> {
        let read = |(_, value): &(String, Value)| {
            read(value).ok_or_else(|| {
                ScriptMistake::new(format!("`{name}` cannot be {value}"), format!("write {wanted}"))
            })
        };
        self.0.iter().find(|(own, _)| own == name).map(read).transpose()
    }
}

fn text(value: &Value) -> Option<String> {
    if let Value::Text(text) = value { Some(text.to_string()) } else { None }
}

fn texts(value: &Value) -> Option<Vec<String>> {
    let Value::List(items) = value else { return None };
    let texts: Vec<_> = items.iter().map(text).collect::<Option<_>>()?;
    (!texts.is_empty() && texts.iter().enumerate().all(|(place, own)| !texts[..place].contains(own)))
        .then_some(texts)
}

impl Field {
    pub(super) fn read(
        name: &str,
        written: &Value,
        section: Section,
        sheet: &[Self],
    ) -> Result<Self, ScriptMistake> {
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if !is_name || name.len() > MAX_NAME {
            return Err(ScriptMistake::new(
                format!("`{name}` cannot be a name"),
                "use one short word of letters, digits and `_`",
            ));
        }
        let short = [(
            if matches!(written, Value::List(_)) { "options" } else { "value" }.to_owned(),
            written.clone(),
        )];
        let details = Details(if let Value::Table(details) = written { details } else { &short });
        let known = section.details();
        if section == Section::Counters && text(written).is_none() {
            return Err(ScriptMistake::new(
                "a counter needs a label",
                format!("write `{name}: \"What it counts\"`"),
            ));
        } else if let Some((unknown, _)) =
            details.0.iter().find(|(own, _)| !known.is_empty() && !known.contains(&own.as_str()))
        {
            let fix = format!("use {}", listed(known.iter().copied()));
            return Err(ScriptMistake::unknown(
                format!("`{name}` cannot have `{unknown}`"),
                unknown,
                known.iter().copied(),
                fix,
            ));
        }
        let (lowest, limit, usual) = match section {
            Section::State => {
                let starts_as_a_key = details.0.iter().any(|(detail, _)| detail == "from");
                (
                    -i64::from(i16::MAX),
                    i16::MAX.into(),
                    if starts_as_a_key { i16::MAX.into() } else { STATE_LIMIT },
                )
            }
            Section::Sheet if name == HP.name => (1, MAX_HP, MAX_HP),
            _ => (-LIMIT, LIMIT, USUAL_LIMIT),
        };
        let bound = |bound| {
            details.get(bound, &format!("a whole number from {lowest} to {limit}"), |value| match *value {
                Value::Whole(number) => (lowest..=limit).contains(&number).then_some(number),
                _ => None,
            })
        };
        let (bounds, list) =
            ([bound("min")?, bound("max")?], "a list of different words, such as [\"bold\", \"wary\"]");
        let options = details.get("options", list, texts)?;
        let from = details.get("from", "the name of a number of `SHEET`, in quotes", text)?;
        let from = from.map(|from| place_in(sheet, SHEET, &from)).transpose()?;
        if from.is_some_and(
            |from| matches!(sheet[from].form, Form::Whole(min, max) if min < lowest || max > limit),
        ) {
            return Err(ScriptMistake::new(
                format!("`{name}` cannot hold all that it may start as"),
                format!("keep that key within ±{limit}"),
            ));
        }
        let value = details.get("value", "a whole number, `true`, `false` or text", |value| {
            (from.is_none() && matches!(value, Value::Whole(_) | Value::Flag(_) | Value::Text(_)))
                .then(|| value.clone())
        })?;
        let value = value.or_else(|| Some(sheet[from?].value.clone()));
        let value = value.or_else(|| Some(Value::Text(options.as_ref()?[0].as_str().into())));
        let value = value
            .ok_or_else(|| ScriptMistake::new(format!("`{name}` has no default"), "give it a `value`"))?;
        let form = match (&value, options, bounds) {
            (Value::Whole(_), None, [min, max]) => {
                Form::Whole(min.unwrap_or(lowest.max(-usual)), max.unwrap_or(usual))
            }
            (Value::Flag(_), None, [None, None]) => Form::Flag,
            (Value::Text(_), Some(options), [None, None]) if from.is_none() => Form::Options(options),
            (Value::Text(text), None, [None, None]) if text.parse::<Dice>().is_ok() => Form::Dice,
            (Value::Text(_), None, [None, None]) => Form::Text,
            _ => {
                return Err(ScriptMistake::new(
                    format!("`{name}` mixes kinds of value"),
                    "give `min` and `max` to a number, and `options` to text",
                ));
            }
        };
        let per = details.get("per", "\"fight\", \"rest\" or \"day\"", |value| {
            serde_json::from_value(text(value)?.into()).ok()
        })?;
        let is_unclear = details.get(
            "unclear",
            "`true`, on a rule that is true or false or has options",
            |value| match (value, &form) {
                (Value::Flag(flag), Form::Flag | Form::Options(_)) => Some(*flag),
                _ => None,
            },
        )?;
        let field = Self {
            name: name.to_owned(),
            meaning: details.get("means", "a few words in quotes", text)?.unwrap_or_default(),
            spellings: details.get("also", list, texts)?.unwrap_or_default(),
            is_unclear: is_unclear.unwrap_or(false),
            per: per.unwrap_or_default(),
            form,
            value,
            bounds,
            from,
        };
        field.check(section).map(|()| field)
    }

    fn check(&self, section: Section) -> Result<(), ScriptMistake> {
        let Self { name, value, .. } = self;
        let fix = match (&self.form, value, section) {
            (Form::Whole(..) | Form::Dice | Form::Text, _, Section::Tactics) => {
                "make a tactic `true`, `false` or a list of options such as [\"bold\", \"wary\"]".into()
            }
            (Form::Dice | Form::Text, _, Section::State) => {
                "remember a number, `true` or `false`, or one of a list of options".into()
            }
            (&Form::Whole(min, max), Value::Whole(number), _)
                if min > max || (self.from.is_none() && !(min..=max).contains(number)) =>
            {
                format!("keep it from {min} to {max}")
            }
            (Form::Options(options), Value::Text(own), _) if !options.contains(&own.to_string()) => {
                "make it one of its `options`".into()
            }
            (Form::Text, Value::Text(own), Section::Sheet | Section::Rules) => match own.parse::<Dice>() {
                Err(error) if looks_like_dice(own) => error.to_string(),
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        Err(ScriptMistake::new(format!("`{name}` cannot be {value}"), fix))
    }
}

/// Such as `2d6+`, where the slip would otherwise make it plain text.
fn looks_like_dice(text: &str) -> bool {
    let after_count = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    after_count
        .strip_prefix(['d', 'D'])
        .is_some_and(|sides| sides.starts_with(|letter: char| letter.is_ascii_digit()))
}
