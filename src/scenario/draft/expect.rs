//! `[expect]`, as it is written. Which metrics there are is known only once there is a game.

use crate::rules::{Word, keys::word};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::limits::{MAX_ENTRIES, MAX_TEXT};
use crate::scenario::spelling::find;
use crate::scenario::text::node::{Field, Node, Shape};
use crate::scenario::text::number::parse_number;

pub(crate) const BOUNDS: &[Word] =
    &[word("min", &["minimum", "mínimo"]), word("max", &["maximum", "máximo"])];
pub(super) const CHANGE: &str = "_change";
const EXAMPLE: &str = "win = { min = 0.7, max = 0.8 }";

/// Bounds on one metric. At least one is given.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// The metric as written, such as `rounds.p90`, without any `_change`.
    pub metric: String,
    /// Whether the bounds are on the variant's figure less the scenario's: `NAME_change`.
    pub change: bool,
    /// The least that it may be.
    pub min: Option<Bound>,
    /// The most that it may be.
    pub max: Option<Bound>,
    /// Where the metric is named.
    pub place: Place,
}

/// One end of an expectation.
#[derive(Clone, Debug)]
pub struct Bound {
    /// The number; 0.75 for `"75%"`.
    pub value: f64,
    /// Whether it was written as a percentage, which only suits a chance.
    pub percent: bool,
    /// Where it is written.
    pub place: Place,
}

pub(super) fn too_many(what: &str, limit: usize, place: &Place) -> Mistake {
    place
        .mistake(format!("there are more {what} than the limit of {limit}"), "split them among several files")
}

/// Reads a table of expectations over those of earlier files.
pub(crate) fn read_expect(all: &mut Vec<Expectation>, node: &Node, mistakes: &mut ScenarioError) {
    for field in mistakes.keep(node.table("`expect`", "[expect]")).unwrap_or_default() {
        read_metric(all, &field.name, field, mistakes);
    }
}

/// TOML reads `rounds.p90 = { … }` as nested tables, so a table's fields are bounds or further names.
fn read_metric(all: &mut Vec<Expectation>, name: &str, field: &Field, mistakes: &mut ScenarioError) {
    let fields = match &field.node.shape {
        _ if mistakes.is_full() => return,
        Shape::Table(fields) if !fields.is_empty() && name.len() <= MAX_TEXT => fields,
        _ => {
            let cause = format!("{} needs a `min`, a `max` or both", quote(name));
            return mistakes.add(&field.place, cause, format!("write it like `{EXAMPLE}`"));
        }
    };
    for inner in fields {
        if matches!(inner.node.shape, Shape::Table(_)) {
            read_metric(all, &format!("{name}.{}", inner.name), inner, mistakes);
        } else if !mistakes.is_full() {
            mistakes.keep(read_bound(all, name, &field.place, inner));
        }
    }
}

fn read_bound(all: &mut Vec<Expectation>, name: &str, place: &Place, field: &Field) -> Result<(), Mistake> {
    let end = find(BOUNDS, &field.name).ok_or_else(|| {
        let cause = format!("{} is not a bound of {}", quote(&field.name), quote(name));
        field.place.mistake(cause, format!("use `min` or `max`, as in `{EXAMPLE}`"))
    })?;
    let what = format!("the `{}` of {}", end.name, quote(name));
    let text = field.node.text(&what)?;
    let value = parse_number(text).ok_or_else(|| {
        field
            .node
            .place
            .mistake(format!("{what} cannot be {}", quote(text)), "use a number, such as 0.75 or \"75%\"")
    })?;
    let (metric, change) = name
        .strip_suffix(CHANGE)
        .or(name.strip_suffix("_cambio"))
        .map_or((name, false), |metric| (metric, true));
    let index = all.iter().position(|old| old.metric == metric && old.change == change).unwrap_or(all.len());
    if index == MAX_ENTRIES {
        return Err(too_many("expectations", MAX_ENTRIES, place));
    } else if index == all.len() {
        all.push(Expectation {
            metric: metric.to_owned(),
            change,
            min: None,
            max: None,
            place: place.clone(),
        });
    }
    let bound = if end.name == BOUNDS[0].name { &mut all[index].min } else { &mut all[index].max };
    match bound.replace(Bound { value, percent: text.ends_with('%'), place: field.node.place.clone() }) {
        Some(old) if old.place.same_file(place) => {
            Err(field.place.mistake(format!("{what} is given twice"), "keep only one of the two"))
        }
        _ => Ok(()),
    }
}
