//! One hero on the way up, as the traits of its new levels say.

use crate::{
    rules::{
        Key,
        abilities::{
            apply_trait,
            keys::{ADD, ALSO, NOTE, WITH},
        },
        levels::{ATTACK, ATTRIBUTE_LIMIT, ATTRIBUTE_POINTS, LEARNS, LEVEL_KEYS, Levels, NEW_GIFTS, RAISES},
    },
    scenario::draft::traits::names,
};
use indexmap::IndexSet;
use serde_json::{Map, Value};

pub(super) struct Advance<'a> {
    levels: &'static Levels,
    keys: &'static [Key],
    /// The hero's own sheet so far.
    pub(super) sheet: Map<String, Value>,
    /// The same with the traits that always hold.
    played: Map<String, Value>,
    /// Those that it began with.
    traits: Vec<&'a Map<String, Value>>,
    attribute_limit: i64,
}

impl<'a> Advance<'a> {
    pub(super) fn new(
        levels: &'static Levels,
        keys: &'static [Key],
        [sheet, played]: [Map<String, Value>; 2],
        traits: Vec<&'a Map<String, Value>>,
    ) -> Self {
        Self { levels, keys, sheet, played, traits, attribute_limit: i64::MAX }
    }

    /// Takes what one level brings. If that is more than the sheet's own numbers can hold, the hero gets the trait.
    pub(super) fn take(&mut self, name: &str, level: &Value) {
        let Some(changes) = level.as_object() else { return };
        apply_trait(&mut self.played, changes, self.keys);
        let added = level[ADD].as_object().into_iter().flat_map(Map::keys);
        let is_remark_or_choice =
            |name: &str| [ALSO, NOTE, RAISES, LEARNS].iter().chain(LEVEL_KEYS).any(|key| key.name == name);
        let mut changed =
            changes.keys().filter(|name| *name != ADD && !is_remark_or_choice(name)).chain(added);
        if changed.all(|name| self.levels.followers.contains(&name.as_str())) {
            let followers = self.keys.iter().filter(|key| self.levels.followers.contains(&key.name));
            apply_trait(&mut self.sheet, changes, &followers.copied().collect::<Vec<_>>());
        } else {
            self.give([name]);
        }
        let count = |key: &Key| level[key.name].as_u64().unwrap_or(0) as usize;
        self.attribute_limit = level[ATTRIBUTE_LIMIT.name].as_i64().unwrap_or(self.attribute_limit);
        self.raise(count(&ATTRIBUTE_POINTS));
        let (known, wanted) = (list(&self.sheet, &WITH), list(&self.played, &LEARNS));
        self.give(wanted.difference(&known).take(count(&NEW_GIFTS)).map(String::as_str));
    }

    fn raise(&mut self, points: usize) {
        let (played, limit) = (Value::from(self.played.clone()), self.attribute_limit);
        let attribute =
            |name| if name == ATTACK.name { (self.levels.attack_attribute)(&played) } else { name };
        // The sheet's own value counts for nothing where a trait sets it.
        let can_rise = |name: &&str| {
            played[*name].as_i64().is_some_and(|value| value < limit)
                && self.traits.iter().all(|changes| !changes.contains_key(*name))
        };
        let open: IndexSet<_> = names(&played[RAISES.name]).map(attribute).filter(can_rise).collect();
        let added: Map<_, _> =
            open.into_iter().take(points).map(|name| (name.to_owned(), 1.into())).collect();
        let changes = Map::from_iter([(ADD.to_owned(), added.into())]);
        [&mut self.sheet, &mut self.played].into_iter().for_each(|own| apply_trait(own, &changes, self.keys));
    }

    fn give<'n>(&mut self, traits: impl IntoIterator<Item = &'n str>) {
        let changes = Map::from_iter([(WITH.name.to_owned(), Value::from_iter(traits))]);
        if changes[WITH.name][0].is_string() {
            apply_trait(&mut self.sheet, &changes, self.keys);
        }
    }
}

fn list(sheet: &Map<String, Value>, key: &Key) -> IndexSet<String> {
    sheet.get(key.name).into_iter().flat_map(names).map(str::to_owned).collect()
}
