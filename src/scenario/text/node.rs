//! One tree for whatever was written, be it TOML, JSON, a roster's cell or a value given by its path.

use super::syntax;
use crate::scenario::error::{Mistake, Place, ScenarioError, Source, quote};
use crate::scenario::limits::{MAX_NAME, MAX_TEXT};
use serde_json::Value;
use std::sync::Arc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) place: Place,
    pub(crate) shape: Shape,
}

/// Numbers and flags are kept as text, so that every origin is read by the same code.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Text(String),
    List(Vec<Node>),
    Table(Vec<Field>),
}

/// A name in a table, and its value.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) node: Node,
}

/// The top-level fields of a TOML file.
pub(crate) fn parse_toml(source: &Arc<Source>) -> Result<Vec<Field>, ScenarioError> {
    let file = Place::whole(source);
    let table = DeTable::parse(&source.text).map_err(|first| syntax::mistakes(source, first))?;
    Ok(fields(table.into_inner(), &|offset| file.at(offset)))
}

fn fields(table: DeTable<'_>, locate: &dyn Fn(usize) -> Place) -> Vec<Field> {
    let field = |(name, value): (Spanned<std::borrow::Cow<'_, str>>, _)| Field {
        place: locate(name.span().start),
        name: name.into_inner().into_owned(),
        node: Node::from_toml(value, locate),
    };
    table.into_iter().map(field).collect()
}

impl Node {
    pub(crate) fn from_text(text: &str, place: &Place) -> Self {
        Self { place: place.clone(), shape: Shape::Text(text.to_owned()) }
    }

    /// A value as typed outside a file: bare, or in TOML's quotes, brackets or braces.
    pub(crate) fn typed(text: &str, place: &Place) -> Self {
        let text = text.trim();
        match text.starts_with(['"', '\'', '[', '{']).then(|| DeValue::parse(text)) {
            Some(Ok(value)) => Self::from_toml(value, &|_| place.clone()),
            _ => Self::from_text(text, place),
        }
    }

    fn from_toml(value: Spanned<DeValue<'_>>, locate: &dyn Fn(usize) -> Place) -> Self {
        let place = locate(value.span().start);
        let shape = match value.into_inner() {
            DeValue::String(text) => Shape::Text(text.into_owned()),
            DeValue::Integer(number) if number.as_str().starts_with('+') => {
                Shape::Text(number.as_str().to_owned())
            }
            DeValue::Integer(number) => Shape::Text(
                i128::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.to_string(), |number| number.to_string()),
            ),
            DeValue::Float(number) => Shape::Text(number.as_str().to_owned()),
            DeValue::Boolean(flag) => Shape::Text(flag.to_string()),
            DeValue::Datetime(date) => Shape::Text(date.to_string()),
            DeValue::Array(items) => {
                Shape::List(items.into_iter().map(|item| Self::from_toml(item, locate)).collect())
            }
            DeValue::Table(table) => Shape::Table(fields(table, locate)),
        };
        Self { place, shape }
    }

    pub(crate) fn from_json(value: &Value, place: &Place) -> Self {
        let field = |(name, value): (&String, _)| Field {
            name: name.clone(),
            place: place.clone(),
            node: Self::from_json(value, place),
        };
        let shape = match value {
            Value::String(text) => Shape::Text(text.clone()),
            Value::Array(items) => {
                Shape::List(items.iter().map(|item| Self::from_json(item, place)).collect())
            }
            Value::Object(table) => Shape::Table(table.iter().map(field).collect()),
            other => Shape::Text(other.to_string()),
        };
        Self { place: place.clone(), shape }
    }

    /// The single value here. `what` names it in a message.
    pub(crate) fn text(&self, what: &str) -> Result<&str, Mistake> {
        let Shape::Text(text) = &self.shape else {
            let cause = format!("{what} takes a single value, not a list or a table");
            return Err(self.place.mistake(cause, "write one value, with no brackets or braces"));
        };
        match text.chars().count() {
            ..=MAX_TEXT => Ok(text.trim()),
            length => Err(self.place.mistake(
                format!("{what} is {length} characters long, and the limit is {MAX_TEXT}"),
                "shorten it",
            )),
        }
    }

    /// The fields of the table here. `example` shows one in a message.
    pub(crate) fn table(&self, what: &str, example: &str) -> Result<&[Field], Mistake> {
        match &self.shape {
            Shape::Table(fields) => Ok(fields),
            _ => Err(self
                .place
                .mistake(format!("{what} must be a table"), format!("write it like `{example}`"))),
        }
    }

    /// The items of a list, or the one value that stands for a list of one.
    pub(crate) fn items(&self) -> &[Self] {
        match &self.shape {
            Shape::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Visits each value that is not itself a table with fields, under its dotted path from `path`.
    pub(crate) fn leaves<'a>(&'a self, path: &str, visit: &mut impl FnMut(&str, &'a Self)) {
        match &self.shape {
            Shape::Table(fields) if !fields.is_empty() && path.len() <= MAX_TEXT => {
                fields.iter().for_each(|field| field.node.leaves(&format!("{path}.{}", field.name), visit));
            }
            _ => visit(path, self),
        }
    }
}

/// Refuses a name that results and paths could not carry.
pub(crate) fn check_name(name: &str, place: &Place) -> Result<(), Mistake> {
    let length = name.chars().count();
    if length > MAX_NAME {
        let cause = format!("the name {} has {length} characters, and the limit is {MAX_NAME}", quote(name));
        Err(place.mistake(cause, "shorten it"))
    } else if matches!(name.trim(), "" | "*") {
        Err(place.mistake(format!("{} cannot be a name", quote(name)), "use a word, such as `bandit`"))
    } else {
        Ok(())
    }
}

/// The same for a name that has keys after it in a path, and so cannot hold a dot.
pub(crate) fn check_part_of_path(name: &str, place: &Place) -> Result<(), Mistake> {
    if name.contains('.') {
        return Err(place.mistake(format!("the name {} has a dot", quote(name)), "leave the dot out"));
    }
    check_name(name, place)
}
