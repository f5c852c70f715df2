//! Lists of values to vary a path over: `1..6`, `0..20:5`, `d4,d6,2d4`, `*`.

use super::written::Draft;
use crate::dice::UsageDie;
use crate::rules::{Key, Kind};
use crate::scenario::error::{Mistake, Place, quote};
use crate::scenario::keys::value::{self, sides, text_of};
use crate::scenario::limits::MAX_VALUES;
use crate::scenario::spelling::{Spelt, same};
use crate::scenario::text::node::Node;
use crate::scenario::text::number::{parse_number, whole};
use indexmap::IndexSet;

impl Draft {
    pub(crate) fn values(&self, path: &str, list: &str) -> Result<Vec<String>, Mistake> {
        let nowhere = Place::default();
        let mut keys: Vec<&Key> =
            self.locate_values(path, &nowhere)?.iter().map(|address| address.slot.key()).collect();
        keys.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let (mut values, mut room) = (IndexSet::new(), MAX_VALUES);
        for item in items(list) {
            let texts = expand(keys[0], item, room)?;
            room -= texts.len();
            for text in texts {
                let node = Node::typed(&text, &nowhere);
                for key in &keys {
                    values.insert(text_of(&value::read(key, path, &node)?));
                }
            }
        }
        Ok(values.into_iter().collect())
    }
}

fn expand(key: &Key, item: &str, room: usize) -> Result<Vec<String>, Mistake> {
    // To a key such as `pierce`, `all` is one of its values.
    let is_own_word = key.or_word.is_some_and(|word| word.is(item));
    let texts = if !is_own_word && (item == "*" || same(item, "all") || same(item, "todos")) {
        let choices = key.choices().ok_or_else(|| {
            refuse(
                format!("`{}` has no short list of choices for {}", key.name, quote(item)),
                "give a range such as `1..6`, or a list",
            )
        })?;
        choices.into_iter().map(str::to_owned).collect()
    } else if let Some((from, rest)) = item
        .split_once("..")
        .filter(|(from, _)| !matches!(key.kind, Kind::Text | Kind::Names(_)) && !from.contains('{'))
    {
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
        Range { item, from, to: to.trim_start_matches('='), step, room }.values()?
    } else {
        vec![item.to_owned()]
    };
    if texts.len() > room { Err(too_many(item, texts.len() as f64)) } else { Ok(texts) }
}

fn refuse(cause: String, fix: impl Into<String>) -> Mistake {
    Place::default().mistake(cause, fix)
}

fn too_many(item: &str, count: f64) -> Mistake {
    let cause = format!("{} adds {count} values, and the limit for a list is {MAX_VALUES}", quote(item));
    refuse(cause, "narrow the range, or give it a step, as in `0..1000:50`")
}

/// Splits at the commas that are outside brackets.
pub(crate) fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_isize;
    let separates = move |c| {
        depth += isize::from("([{".contains(c)) - isize::from(")]}".contains(c));
        c == ',' && depth == 0
    };
    list.split(separates).map(str::trim)
}

struct Range<'a> {
    item: &'a str,
    from: &'a str,
    to: &'a str,
    step: Option<&'a str>,
    /// How many more values the list may have.
    room: usize,
}

impl Range<'_> {
    fn values(&self) -> Result<Vec<String>, Mistake> {
        /// Fractions are counted in these parts, so that 0.1 + 0.2 is 0.3.
        const PARTS: f64 = 1e9;
        let parts = [self.from, self.to, self.step.unwrap_or("1")];
        if let (Some(from), Some(to), None) = (sides(self.from), sides(self.to), self.step) {
            self.dice(from, to)
        } else if let [Ok(from), Ok(to), Ok(step)] = parts.map(whole) {
            Ok(self.count(from, to, step)?.map(|number| number.to_string()).collect())
        } else if let [Some(from), Some(to), Some(step)] = parts.map(parse_number) {
            if self.step.is_none() {
                return Err(self.refuse("has fractions but no step", "add one, as in `0.25..1:0.25`"));
            }
            let [from, to, step] = [from, to, step].map(|number| (number * PARTS).round() as i64);
            Ok(self.count(from, to, step)?.map(|parts| (parts as f64 / PARTS).to_string()).collect())
        } else {
            Err(self.refuse("needs two numbers, or two dice", "write it like `1..6`, `0..20:5` or `d4..d12`"))
        }
    }

    fn refuse(&self, fault: &str, fix: &str) -> Mistake {
        refuse(format!("the range {} {fault}", quote(self.item)), fix)
    }

    fn count(&self, from: i64, to: i64, step: i64) -> Result<impl Iterator<Item = i64> + use<>, Mistake> {
        let Some(step) = usize::try_from(step).ok().filter(|&step| step > 0) else {
            return Err(self.refuse("has a step that is not above 0", "write it like `0..20:5`"));
        };
        if from > to {
            return Err(self.refuse("runs backwards", "put the smaller end first"));
        }
        match to.abs_diff(from) / step as u64 {
            gaps if gaps < self.room as u64 => Ok((from..=to).step_by(step)),
            gaps => Err(too_many(self.item, gaps as f64 + 1.0)),
        }
    }

    fn dice(&self, from: i64, to: i64) -> Result<Vec<String>, Mistake> {
        let chain: Vec<i64> = UsageDie::CHAIN.iter().filter_map(|die| die.sides()).map(i64::from).collect();
        let rank = |sides| chain.iter().position(|&other| other == sides);
        let (Some(from), Some(to)) = (rank(from), rank(to)) else {
            return Err(
                self.refuse("leaves the chain d4, d6, d8, d10, d12, d20", "list the dice, as in `d3,d4,d5`")
            );
        };
        Ok(self.count(from as i64, to as i64, 1)?.map(|rank| format!("d{}", chain[rank as usize])).collect())
    }
}
