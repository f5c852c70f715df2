//! `[variants]`: named changes to a scenario, each with its own expectations.

use super::expect::{CHANGE, Expectation, read_expect, too_many};
use super::written::Draft;
use crate::rules::{Word, keys::word};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::entries::spelt_twice;
use crate::scenario::limits::{MAX_ENTRIES, MAX_VARIANTS};
use crate::scenario::spelling::{find, suggest};
use crate::scenario::text::node::{Field, Node, check_name};
use crate::scenario::text::sections::EXPECT;
use std::collections::HashMap;

pub(crate) const SET: Word = word("set", &["cambios"]);
pub(crate) const VARY: Word = word("vary", &["variar"]);

/// A named set of changes to a scenario. [`Scenario::variant`](crate::scenario::Scenario::variant) applies it.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its name.
    pub name: String,
    /// What is expected of it.
    pub expectations: Vec<Expectation>,
    changes: Vec<(String, Node)>,
    /// Paths with lists of values, until it is spread into one variant for each combination.
    lists: Vec<(String, Node)>,
    place: Place,
}

impl Variant {
    /// The paths that it sets, as written.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().map(|(path, _)| path.as_str())
    }

    pub(crate) fn apply(&self, draft: &mut Draft, mistakes: &mut ScenarioError) {
        self.changes.iter().for_each(|(path, node)| draft.set(path, node, mistakes));
    }

    /// One file may override a `*` for one combatant, but not give one value under two spellings.
    fn check_repeats(&self, draft: &Draft, mistakes: &mut ScenarioError) {
        let mut seen: HashMap<String, &Place> = HashMap::new();
        for (path, Node { place, .. }) in self.changes.iter().filter(|(path, _)| !path.contains('*')) {
            for path in draft.locate(path, place).iter().flatten().map(|address| draft.path(address)) {
                if seen.insert(path.clone(), place).is_some_and(|earlier| earlier.same_file(place)) {
                    mistakes.add(place, format!("{} is set twice", quote(&path)), "keep only one of the two");
                }
            }
        }
    }

    /// One variant for each combination of its lists, named like `effect=brutal`.
    fn spread(mut self, draft: &Draft) -> Result<Vec<Self>, Mistake> {
        let lists = std::mem::take(&mut self.lists);
        let mut all = vec![self];
        for (index, (path, node)) in lists.iter().enumerate() {
            let items = node.items().iter().map(|item| item.text("each value of `vary`"));
            let list = items.collect::<Result<Vec<_>, _>>()?.join(",");
            let values = draft
                .values(path, &list)
                .map_err(|mistake| Mistake { place: node.place.clone(), ..mistake })?;
            if all.len() * values.len() > MAX_VARIANTS {
                return Err(too_many("variants", MAX_VARIANTS, &node.place));
            }
            let with = |variant: &Self, value: &String| {
                let mut variant = variant.clone();
                variant.name += &format!("{}{value}", if index == 0 { '=' } else { '/' });
                variant.changes.push((path.clone(), Node::from_text(value, &node.place)));
                variant
            };
            all = all.iter().flat_map(|variant| values.iter().map(|value| with(variant, value))).collect();
        }
        Ok(all)
    }

    fn read(&mut self, fields: &[Field], mistakes: &mut ScenarioError) {
        let parts = [SET, VARY, EXPECT];
        let mut seen: HashMap<&str, &str> = HashMap::new();
        for field in fields {
            let Some(part) = find(&parts, &field.name) else {
                let fix = if field.name.contains('.') {
                    "put it inside `set = { … }`".into()
                } else {
                    suggest(parts.iter(), &field.name)
                };
                return mistakes.add(
                    &field.place,
                    format!("{} is not a key of a variant", quote(&field.name)),
                    fix,
                );
            };
            if let Some(first) = seen.insert(part.name, &field.name) {
                mistakes.push(spelt_twice(first, field));
            } else if part.name == SET.name {
                read_paths(&mut self.changes, field, r#"set = { "heroes.knight.shield" = true }"#, mistakes);
            } else if part.name == VARY.name {
                read_paths(&mut self.lists, field, r#"vary = { "heroes.knight.armor" = "1..3" }"#, mistakes);
            } else {
                read_expect(&mut self.expectations, &field.node, mistakes);
            }
        }
    }
}

fn read_paths(all: &mut Vec<(String, Node)>, field: &Field, example: &str, mistakes: &mut ScenarioError) {
    let table = field.node.table(&format!("a variant's {}", quote(&field.name)), example);
    for change in mistakes.keep(table).unwrap_or_default() {
        change.node.leaves(&change.name, &mut |path, node| {
            if all.len() < MAX_ENTRIES {
                all.push((path.to_owned(), node.clone()));
            } else {
                mistakes.push(too_many("values in a variant", MAX_ENTRIES, &field.place));
            }
        });
    }
}

/// What a scenario's files expect, and their variants.
#[derive(Debug, Default)]
pub(crate) struct Checks {
    pub(crate) expectations: Vec<Expectation>,
    pub(crate) variants: Vec<Variant>,
}

impl Checks {
    pub(crate) fn read_variants(&mut self, node: &Node, mistakes: &mut ScenarioError) {
        let listed = mistakes.keep(node.table("`variants`", "[variants.name]")).unwrap_or_default();
        let is_new = |field: &&Field| self.variants.iter().all(|variant| variant.name != field.name);
        let count = self.variants.len() + listed.iter().filter(is_new).count();
        if count > MAX_VARIANTS {
            let cause = format!("there are {count} variants, and the limit is {MAX_VARIANTS}");
            return mistakes.add(&node.place, cause, "split them among several scenarios");
        }
        for Field { name, place, node } in listed {
            mistakes.keep(check_name(name, place));
            let index =
                self.variants.iter().position(|variant| variant.name == *name).unwrap_or(self.variants.len());
            if index == self.variants.len() {
                let (expectations, changes, lists) = Default::default();
                self.variants.push(Variant {
                    name: name.clone(),
                    expectations,
                    changes,
                    lists,
                    place: place.clone(),
                });
            }
            let fields =
                mistakes.keep(node.table(&format!("the variant {}", quote(name)), "[variants.name]"));
            self.variants[index].read(fields.unwrap_or_default(), mistakes);
        }
    }

    /// Replaces each variant that has a `vary` with those that it stands for.
    pub(crate) fn spread(&mut self, draft: &Draft, mistakes: &mut ScenarioError) {
        for variant in std::mem::take(&mut self.variants) {
            for variant in mistakes.keep(variant.spread(draft)).unwrap_or_default() {
                if self.variants.len() == MAX_VARIANTS {
                    return mistakes.push(too_many("variants", MAX_VARIANTS, &variant.place));
                } else if self.variants.iter().any(|other| other.name == variant.name) {
                    let cause = format!("two variants are called {}", quote(&variant.name));
                    mistakes.add(&variant.place, cause, "rename one");
                }
                self.variants.push(variant);
            }
        }
    }

    /// The checks that need every file to have been read.
    pub(crate) fn check(&self, draft: &Draft, mistakes: &mut ScenarioError) {
        for expectation in self.expectations.iter().filter(|expectation| expectation.change) {
            let cause = format!(
                "{} needs a variant to compare with",
                quote(&format!("{}{CHANGE}", expectation.metric))
            );
            mistakes.add(&expectation.place, cause, "move it to the `expect` of a [variants.name]");
        }
        for expectation in
            self.variants.iter().flat_map(|variant| &variant.expectations).chain(&self.expectations)
        {
            if let (Some(min), Some(max)) = (&expectation.min, &expectation.max)
                && min.value > max.value
            {
                let metric = quote(&expectation.metric);
                let cause =
                    format!("the `min` of {metric} is {}, above its `max` of {}", min.value, max.value);
                mistakes.add(&min.place, cause, "swap them");
            }
        }
        let sound = mistakes.is_empty();
        for variant in &self.variants {
            let (mut varied, mut own) = (draft.clone(), ScenarioError::default());
            variant.apply(&mut varied, &mut own);
            variant.check_repeats(draft, &mut own);
            if sound && variant.changes.is_empty() && own.is_empty() && variant.expectations.is_empty() {
                own.add(&variant.place, "nothing is set or expected", "give it a `set`, or remove it");
            } else if sound && own.is_empty() {
                _ = varied.build(&varied.resolve("", &mut own), &mut own);
            }
            for mistake in own.mistakes() {
                let cause = format!("variant {}: {}", quote(&variant.name), mistake.cause);
                mistakes.push(Mistake { cause, ..mistake.clone() });
            }
        }
    }
}
