//! How a scenario key is described.
//!
//! Each key is described once. Validation, paths, sliders, the JSON Schema and the manual's tables all
//! derive from that description.

use serde_json::{Map, Value};

/// One key of a scenario file.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// The canonical name.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// A word that it also takes, such as `never`.
    pub or_word: Option<Word>,
    /// What it is when nobody writes it.
    pub default: Fallback,
    /// What it means, for the manual and for editors.
    pub meaning: &'static str,
    /// Other names for it. Case and accents never matter.
    pub spellings: &'static [&'static str],
    /// Which analyses take an interest in it.
    pub category: Category,
    /// What a result that varies this key has to say.
    pub(crate) caveat: Option<&'static str>,
    /// One of its words, and the keys that describe what that word takes away. Earlier values of those are dropped.
    pub(crate) displaces: Option<(&'static str, &'static [&'static str])>,
    /// Whether it is a number of sides, which may be written as the die.
    pub(crate) takes_die: bool,
    /// Whether it is a number of points, which may be written as dice to roll for them.
    pub(crate) takes_dice: bool,
    /// Whether it describes the weapon, and so goes back to its default when a trait takes that away.
    pub(crate) is_of_weapon: bool,
    /// Whether it is an attribute, which a bestiary may list even for a side that never rolls it.
    pub(crate) is_attribute: bool,
    /// Whether it is left out of the resolved scenario and of its settings, unless it is written.
    pub is_sparse: bool,
    usual: Option<(i64, i64)>,
    phrases: &'static [(&'static str, &'static str)],
}

/// The values that a key takes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A whole number from the first bound to the second, inclusive.
    Whole(i64, i64),
    /// A fraction from 0 to 1.
    Share,
    /// A fraction above 0, up to 1.
    PositiveShare,
    /// True or false.
    Flag,
    /// One of these words.
    Word(&'static [Word]),
    /// Any of these words, each at most once.
    Words(&'static [Word]),
    /// A sequence of these words, with repeats.
    Pattern(&'static [Word]),
    /// A dice expression or a constant.
    Dice,
    /// The same, with any of these words in place of a number.
    Amount(&'static [Word]),
    /// A die of the chain from d4 to d20.
    UsageDie,
    /// One die with any number of sides.
    PlainDie,
    /// A sequence of plain dice.
    Chain,
    /// Free text.
    Text,
    /// A list of names. These words have other spellings, and any other stands as written.
    Names(&'static [Word]),
    /// A table of further keys.
    Table(&'static [Key]),
    /// Any number of such tables, each under a name.
    Named(&'static [Key]),
}

/// A word that a key takes.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// The canonical spelling.
    pub name: &'static str,
    /// Other spellings. Case and accents never matter.
    pub spellings: &'static [&'static str],
}

/// What a key is when nobody writes it.
#[derive(Clone, Copy, Debug)]
pub enum Fallback {
    /// It has to be written.
    Required,
    /// It is left out of the resolved scenario.
    Absent,
    /// This number.
    Whole(i64),
    /// This fraction.
    Share(f64),
    /// True or false.
    Flag(bool),
    /// This word or these dice.
    Text(&'static str),
    /// This list.
    List(&'static [&'static str]),
    /// It follows other values.
    Derived {
        /// The derivation, in words.
        formula: &'static str,
        /// The keys whose change a user would expect to move it.
        follows: &'static [&'static str],
        /// The derivation itself.
        value: fn(&Known<'_>) -> Value,
    },
}

/// Which analyses take an interest in a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// How the scenario is named or run, rather than a part of the game.
    Run,
    /// A part of the game that only changes on request.
    Plain,
    /// `weights` steps it up and down.
    Weighed,
    /// A rule that the rulebook leaves unclear.
    Reading,
    /// A rule that a table may choose to change.
    HouseRule,
}

/// The values that a derived default can see: the earlier keys of its table, then those around it.
#[derive(Clone, Copy, Debug)]
pub struct Known<'a> {
    pub(crate) table: &'a Map<String, Value>,
    pub(crate) outer: Option<&'a Known<'a>>,
}

impl Known<'_> {
    /// The nearest value of this name, or null.
    pub(crate) fn get(&self, name: &str) -> &Value {
        self.table.get(name).or_else(|| self.outer.map(|outer| outer.get(name))).unwrap_or(&Value::Null)
    }

    /// The nearest whole number of this name.
    pub(crate) fn whole(&self, name: &str) -> i64 {
        self.get(name).as_i64().unwrap_or_default()
    }
}

pub(crate) const fn word(name: &'static str, spellings: &'static [&'static str]) -> Word {
    Word { name, spellings }
}

/// One list of keys from several, at compile time.
macro_rules! joined {
    ($($part:expr),+ $(,)?) => {{
        const PARTS: &[&[Key]] = &[$($part),+];
        &$crate::rules::keys::join::<{ $crate::rules::keys::total(PARTS) }>(PARTS)
    }};
}
pub(crate) use joined;

pub(crate) const fn total(parts: &[&[Key]]) -> usize {
    if let [first, rest @ ..] = parts { first.len() + total(rest) } else { 0 }
}

pub(crate) const fn join<const N: usize>(mut parts: &[&[Key]]) -> [Key; N] {
    let (mut all, mut filled) = ([parts[0][0]; N], 0);
    while let [part, rest @ ..] = parts {
        all.split_at_mut(filled).1.split_at_mut(part.len()).0.copy_from_slice(part);
        (parts, filled) = (rest, filled + part.len());
    }
    all
}

impl Key {
    /// Its default if that is always the same, and null otherwise.
    pub(crate) fn fixed_default(&self) -> Value {
        match self.default {
            Fallback::Whole(number) => number.into(),
            Fallback::Share(share) => share.into(),
            Fallback::Flag(flag) => flag.into(),
            Fallback::Text(text) => text.into(),
            Fallback::List(items) => items.into(),
            Fallback::Required | Fallback::Absent | Fallback::Derived { .. } => Value::Null,
        }
    }

    /// The keys that its default derives from.
    pub(crate) fn follows(&self) -> &'static [&'static str] {
        if let Fallback::Derived { follows, .. } = self.default { follows } else { &[] }
    }

    pub(crate) const fn new(name: &'static str, kind: Kind, default: Fallback) -> Self {
        let category = Category::Plain;
        Self {
            name,
            kind,
            or_word: None,
            default,
            meaning: "",
            spellings: &[],
            category,
            caveat: None,
            displaces: None,
            takes_die: false,
            takes_dice: false,
            is_of_weapon: false,
            is_attribute: false,
            is_sparse: false,
            usual: None,
            phrases: &[],
        }
    }

    pub(crate) const fn whole(name: &'static str, min: i64, max: i64, default: i64) -> Self {
        Self::new(name, Kind::Whole(min, max), Fallback::Whole(default))
    }

    pub(crate) const fn share(name: &'static str, default: f64) -> Self {
        Self::new(name, Kind::Share, Fallback::Share(default))
    }

    pub(crate) const fn flag(name: &'static str, default: bool) -> Self {
        Self::new(name, Kind::Flag, Fallback::Flag(default))
    }

    pub(crate) const fn choice(name: &'static str, words: &'static [Word], default: &'static str) -> Self {
        Self::new(name, Kind::Word(words), Fallback::Text(default))
    }

    pub(crate) const fn dice(name: &'static str, default: &'static str) -> Self {
        Self::new(name, Kind::Dice, Fallback::Text(default))
    }

    pub(crate) const fn table(name: &'static str, keys: &'static [Self]) -> Self {
        Self::new(name, Kind::Table(keys), Fallback::Absent)
    }

    pub(crate) const fn means(self, meaning: &'static str) -> Self {
        Self { meaning, ..self }
    }

    pub(crate) const fn also(self, spellings: &'static [&'static str]) -> Self {
        Self { spellings, ..self }
    }

    pub(crate) const fn or(self, word: Word) -> Self {
        Self { or_word: Some(word), ..self }
    }

    pub(crate) const fn or_die(self) -> Self {
        Self { takes_die: true, ..self }
    }

    pub(crate) const fn or_dice(self) -> Self {
        Self { takes_dice: true, ..self }
    }

    pub(crate) const fn of_weapon(self) -> Self {
        Self { is_of_weapon: true, ..self }
    }

    pub(crate) const fn sparse(self) -> Self {
        Self { is_sparse: true, ..self }
    }

    pub(crate) const fn attribute(self) -> Self {
        Self { is_attribute: true, ..self }
    }

    pub(crate) const fn displacing(self, word: Word, keys: &'static [&'static str]) -> Self {
        Self { displaces: Some((word.name, keys)), ..self }
    }

    pub(crate) const fn usually(self, min: i64, max: i64) -> Self {
        Self { usual: Some((min, max)), ..self }
    }

    pub(crate) const fn category(self, category: Category) -> Self {
        Self { category, ..self }
    }

    pub(crate) const fn weighed(self) -> Self {
        self.category(Category::Weighed)
    }

    pub(crate) const fn reading(self) -> Self {
        self.category(Category::Reading)
    }

    pub(crate) const fn house_rule(self) -> Self {
        self.category(Category::HouseRule)
    }

    pub(crate) const fn caveat(self, caveat: &'static str) -> Self {
        Self { caveat: Some(caveat), ..self }
    }

    /// How a description words its values, as (value, phrase). `{}` stands for any value, on either side.
    pub(crate) const fn told(self, phrases: &'static [(&'static str, &'static str)]) -> Self {
        Self { phrases, ..self }
    }

    /// One of its values as a part of a sentence.
    pub(crate) fn phrase(&self, value: &str) -> String {
        let own = self.phrases.iter().find(|(own, _)| [value, "{}"].contains(own));
        own.map_or_else(|| format!("{} = {value}", self.name), |(_, phrase)| phrase.replace("{}", value))
    }

    pub(crate) const fn derived(
        self,
        formula: &'static str,
        follows: &'static [&'static str],
        value: fn(&Known<'_>) -> Value,
    ) -> Self {
        Self { default: Fallback::Derived { formula, follows, value }, ..self }
    }

    /// The ends of a sensible slider for a whole number, which may be narrower than what is legal.
    pub fn slider(&self) -> Option<(i64, i64)> {
        match self.kind {
            Kind::Whole(min, max) => Some(self.usual.unwrap_or((min, max))),
            _ => None,
        }
    }

    /// Every value of a key that has only a few: its words, its usage dice, or false and true.
    pub fn choices(&self) -> Option<Vec<&'static str>> {
        let own = match self.kind {
            Kind::Flag => vec!["false", "true"],
            Kind::Word(words) => words.iter().map(|word| word.name).collect(),
            Kind::UsageDie => vec!["d4", "d6", "d8", "d10", "d12", "d20"],
            _ => return None,
        };
        Some(self.or_word.iter().map(|word| word.name).chain(own).collect())
    }

    /// Whether it is a table whose keys can all be left out, so that it can itself be `none`.
    pub(crate) fn is_optional_table(&self) -> bool {
        matches!(self.kind, Kind::Table(keys) if keys.iter().all(|key| matches!(key.default, Fallback::Absent)))
    }

    /// The keys inside a table; none for any other key.
    pub fn children(&self) -> &'static [Self] {
        match self.kind {
            Kind::Table(keys) | Kind::Named(keys) => keys,
            _ => &[],
        }
    }
}
