//! The keys by which heroes advance. What each level brings is a trait, such as `level 3`.

use super::{
    abilities::keys::optional,
    keys::{Key, Kind, Word, word},
};
use serde_json::Value;

/// The trait that holds for every level.
pub(crate) const ADVANCEMENT: &str = "advancement";
/// In `raises`, the attribute that the hero attacks with.
pub(crate) const ATTACK: Word = word("attack", &["ataque"]);

pub(crate) const RAISES: Key = optional("raises", Kind::Pattern(&[]))
    .means("the attributes that it raises first as it advances")
    .also(&["sube", "mejora"]);
pub(crate) const LEARNS: Key = optional("learns", Kind::Names(&[]))
    .means("the gifts, or any traits, that it takes first as it advances")
    .also(&["aprende"]);

pub(crate) const ATTRIBUTE_POINTS: Key = optional("attribute_points", Kind::Whole(0, 6))
    .means("of a level: so many attributes gain a point each")
    .also(&["puntos_de_atributo"]);
pub(crate) const ATTRIBUTE_LIMIT: Key = optional("attribute_limit", Kind::Whole(1, 20))
    .means("of a level: no point raises an attribute above this, from then on")
    .also(&["límite_de_atributo"]);
pub(crate) const NEW_GIFTS: Key = optional("new_gifts", Kind::Whole(0, 6))
    .means("of a level: the hero takes so many of the traits that it `learns`")
    .also(&["obsequios_nuevos", "dones_nuevos"]);

/// The keys that only a level's trait has.
pub(crate) const LEVEL_KEYS: &[Key] = &[ATTRIBUTE_POINTS, ATTRIBUTE_LIMIT, NEW_GIFTS];

pub(crate) const fn raises(attributes: &'static [Word]) -> Key {
    let mut key = RAISES;
    key.kind = Kind::Pattern(attributes);
    key
}

/// The levels of a system's heroes, from 1.
#[derive(Debug)]
pub(crate) struct Levels {
    /// The key that holds a hero's level.
    pub(crate) key: &'static str,
    pub(crate) highest: u32,
    /// The keys whose defaults follow the level. What the levels bring takes the place of that.
    pub(crate) followers: &'static [&'static str],
    /// The attribute of which each point is a hit point too.
    pub(crate) hardiness: &'static str,
    /// The attribute that a sheet attacks with.
    pub(crate) attack_attribute: fn(&Value) -> &str,
}

impl Levels {
    /// The names of the traits that lead from one level to another.
    pub(crate) fn traits(&self, from: u32, to: u32) -> impl Iterator<Item = String> {
        let levels = (from + 1..=to).map(|level| format!("{} {level}", self.key));
        (from < to).then(|| ADVANCEMENT.to_owned()).into_iter().chain(levels)
    }
}
