//! What a combat system tells the analyses, so that they need not know one system from another.

use super::common_keys::{RULES, TITLE, TRIALS};
use serde_json::Value;

/// A path and its new value, as `Scenario::set` takes them.
pub(crate) type Change = (String, String);

/// What the analyses ask of a combat system.
#[derive(Debug)]
pub(crate) struct Advice {
    /// The key of a hero that adds a point of weapon damage.
    pub(crate) weapon_bonus: &'static str,
    /// The rules under which surprise means acting first and nothing else.
    pub(crate) surprise_is_order: &'static [(&'static str, &'static str)],
    /// An unclear rule that takes several keys to read another way.
    pub(crate) open_question: fn(&Value) -> Option<OpenQuestion>,
    /// Why no roll of a resolved scenario depends on a key, if that is certain. The reason must hold for every
    /// value of the key at which it is given.
    pub(crate) unused: fn(&Value, Holder<'_>, &str) -> Option<&'static str>,
}

/// An unclear rule, and the ways to read it.
#[derive(Debug)]
pub(crate) struct OpenQuestion {
    pub(crate) path: String,
    pub(crate) meaning: &'static str,
    /// How the scenario reads it.
    pub(crate) now: String,
    /// Each other reading's name, and the changes that make it.
    pub(crate) others: Vec<(String, Vec<Change>)>,
}

/// The table that holds a key.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Holder<'a> {
    Rules,
    Hero(&'a Value),
    Foe(&'a Value),
}

impl Advice {
    /// Why two resolved scenarios play exactly alike, if they differ only in keys that neither uses.
    pub(crate) fn why_alike(&self, one: &Value, other: &Value) -> Option<&'static str> {
        let mut reason = "nothing is different";
        let mut excuse = |holders: [Holder<'_>; 2], own: &Value, others: &Value| -> Option<()> {
            for (key, ..) in paired(own, others)?.filter(|(_, own, others)| own != others) {
                reason = (self.unused)(one, holders[0], key).and((self.unused)(other, holders[1], key))?;
            }
            Some(())
        };
        for (name, own, others) in paired(one, other)? {
            match name {
                RULES => excuse([Holder::Rules; 2], own, others)?,
                "heroes" | "foes" => {
                    let holder = if name == "heroes" { Holder::Hero } else { Holder::Foe };
                    for (_, own, others) in paired(own, others)? {
                        excuse([holder(own), holder(others)], own, others)?;
                    }
                }
                _ if own == others || [TITLE.name, TRIALS.name].contains(&name) => {}
                _ => return None,
            }
        }
        Some(reason)
    }
}

/// The values of two tables side by side, if they have the same keys in the same order.
fn paired<'a>(
    one: &'a Value,
    other: &'a Value,
) -> Option<impl Iterator<Item = (&'a str, &'a Value, &'a Value)>> {
    let (one, other) = (one.as_object()?, other.as_object()?);
    let pairs = one.iter().zip(other.values()).map(|((key, own), others)| (key.as_str(), own, others));
    one.keys().eq(other.keys()).then_some(pairs)
}

pub(super) fn sheets<'a>(scenario: &'a Value, side: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    scenario[side].as_object().into_iter().flat_map(|sheets| sheets.values())
}

pub(super) fn steps(scenario: &Value) -> &[Value] {
    scenario["steps"].as_array().map_or(&[], Vec::as_slice)
}

/// The tables that set the scene of each fight.
pub(super) fn fights(scenario: &Value) -> impl Iterator<Item = &Value> {
    let listed = steps(scenario).iter().filter(|step| step.get("fight").is_some());
    listed.chain(steps(scenario).is_empty().then_some(scenario))
}

/// Whether a hazard tests this attribute.
pub(super) fn is_tested(scenario: &Value, attribute: &str) -> bool {
    steps(scenario).iter().any(|step| step["test"] == attribute)
}
