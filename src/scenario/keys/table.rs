//! The parts of a scenario file, and advice for a key that is in none of them or in the wrong one.

use super::slot::Slot;
use crate::rules::abilities::keys::{ACTIONS, TRAITS};
use crate::rules::keys::word;
use crate::rules::script::SCRIPT;
use crate::rules::{Combat, Key, SYSTEMS, System, Word, common_keys};
use crate::scenario::error::{Mistake, Place, quote};
use crate::scenario::spelling::{Spelt, find, suggest};
use crate::scenario::text::sections::{COLUMNS, EXPECT, FORMAT, INCLUDE, ROSTER, STEPS, SYSTEM, VARIANTS};

/// The top-level names that give a file its structure, rather than hold a value with a path.
pub(crate) fn sections(system: &System) -> &'static [Word] {
    const ALL: &[Word] = &[
        FORMAT,
        SYSTEM,
        SCRIPT,
        INCLUDE,
        EXPECT,
        VARIANTS,
        common_keys::HEROES,
        common_keys::FOES,
        TRAITS,
        STEPS,
        ROSTER,
        COLUMNS,
    ];
    if system.combat.is_some() { ALL } else { &ALL[..6] }
}

/// One of the two sides of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The player characters.
    Heroes,
    /// Those whom they fight.
    Foes,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Heroes, Self::Foes];

    /// The side's name in files and paths.
    pub fn name(self) -> &'static str {
        self.word().name
    }

    pub(crate) fn word(self) -> Word {
        [common_keys::HEROES, common_keys::FOES][self as usize]
    }

    pub(crate) fn named(text: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.word().is(text))
    }

    pub(crate) fn keys(self, system: &System) -> &'static [Key] {
        system.combat.as_ref().map_or(&[], |combat| [combat.hero, combat.foe][self as usize])
    }

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What a table of keys describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Top,
    Sheet(Side),
    Trait,
    Action,
    Step,
}

/// A table of keys, and where it belongs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    pub(crate) system: &'static System,
    pub(crate) part: Part,
    pub(crate) keys: &'static [Key],
}

impl Table {
    pub(crate) fn top(system: &'static System) -> Self {
        Self { system, part: Part::Top, keys: system.keys }
    }

    pub(crate) fn sheet(system: &'static System, side: Side) -> Self {
        Self { system, part: Part::Sheet(side), keys: side.keys(system) }
    }

    pub(crate) fn of_trait(system: &'static System) -> Self {
        Self { system, part: Part::Trait, keys: system.combat.as_ref().map_or(&[], Combat::trait_keys) }
    }

    pub(crate) fn steps(system: &'static System) -> impl Iterator<Item = Self> + Clone {
        let kinds = system.combat.iter().flat_map(|combat| combat.steps);
        kinds.map(move |keys| Self { system, part: Part::Step, keys })
    }

    pub(crate) fn all(system: &'static System) -> impl Iterator<Item = Self> {
        let sheets = Side::BOTH.map(|side| Self::sheet(system, side));
        let action = Self {
            system,
            part: Part::Action,
            keys: system.combat.as_ref().map_or(&[], |combat| combat.action),
        };
        [Self::top(system)]
            .into_iter()
            .chain(sheets)
            .chain([action, Self::of_trait(system)])
            .chain(Self::steps(system))
    }

    pub(crate) fn label(self) -> String {
        match self.part {
            Part::Top => "a scenario".into(),
            Part::Sheet(Side::Heroes) => "a hero".into(),
            Part::Sheet(Side::Foes) => "a foe".into(),
            Part::Trait => "a trait".into(),
            Part::Action => "an action".into(),
            Part::Step => format!("a `{}` step", self.keys[0].name),
        }
    }

    /// A key of this name at any depth.
    pub(crate) fn search(self, name: &str) -> Option<Slot> {
        let deep = || Slot::all(self.keys).into_iter().find(|slot| slot.key().is(name));
        Slot::find(self.keys, name).or_else(deep)
    }
}

/// Explains a name that is not a key of `table`, or of the table `above` within it.
pub(crate) fn unknown_key(table: Table, above: &[&'static Key], name: &str, place: &Place) -> Mistake {
    if above.last().is_some_and(|key| key.name == ACTIONS && table.part != Part::Top)
        && let Some(action) = Table::all(table.system).find(|table| table.part == Part::Action)
    {
        return unknown_key(action, &[], name, place);
    }
    let here = above.last().map_or_else(|| table.label(), |key| quote(key.name));
    let cause = format!("{} is not a key of {here}", quote(name));
    let keys = above.last().map_or(table.keys, |key| key.children());
    let at_top = table.part == Part::Top && above.is_empty();
    let mut words: Vec<Word> = keys.iter().map(|key| word(key.name, key.spellings)).collect();
    words.extend(sections(table.system).iter().filter(|_| at_top));
    let suggestion = suggest(words.iter(), name);

    let holder = |system| Table::all(system).find_map(|other| Some((other, other.search(name)?)));
    let has_key = |system| holder(system).is_some() || find(sections(system), name).is_some();
    let to_the_top = "it belongs at the top of the file, above the first [table]";
    let fix = match table.search(name).map(|slot| (table, slot)).or_else(|| holder(table.system)) {
        Some((other, slot)) if other.part == Part::Top && slot.keys().len() == 1 => to_the_top.into(),
        Some((other, slot)) if other.part == Part::Top || std::ptr::eq(other.keys, table.keys) => {
            format!("its place is {}", quote(&slot.path()))
        }
        Some((other, slot)) => {
            format!("{} is a key of {}; here, {suggestion}", quote(&slot.path()), other.label())
        }
        None if has_key(table.system) => to_the_top.into(),
        None => match SYSTEMS.iter().find(|system| has_key(system)) {
            Some(other) => {
                let systems = format!("the `{}` system, and this is `{}`", other.name, table.system.name);
                return place.mistake(
                    format!("{cause}: it belongs to {systems}"),
                    format!("remove it, or {suggestion}"),
                );
            }
            None => suggestion,
        },
    };
    place.mistake(cause, fix)
}
