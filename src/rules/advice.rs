//! What a combat system tells the analyses, so that they need not know one system from another.

use super::levels::Levels;
use serde_json::Value;

/// A path and its new value, as `Scenario::set` takes them.
pub(crate) type Change = (String, String);

/// The tactics that never come into play, and a phrase that says why.
pub(crate) type IdleTactics = (&'static [&'static str], &'static str);

/// What the analyses ask of a combat system.
#[derive(Debug)]
pub(crate) struct Advice {
    /// The key of a hero that adds a point of weapon damage.
    pub(crate) weapon_bonus: &'static str,
    /// The rules under which surprise means acting first and nothing else.
    pub(crate) surprise_is_order: &'static [(&'static str, &'static str)],
    /// An unclear rule that takes several keys to read another way.
    pub(crate) open_question: fn(&Value) -> Option<OpenQuestion>,
    /// Finds those of a sheet.
    pub(crate) idle_tactics: fn(&Value) -> Option<IdleTactics>,
    /// Pairs of (key, value) that one combatant cannot carry at once.
    pub(crate) conflicts: &'static [[(&'static str, &'static str); 2]],
    pub(crate) good_play: GoodPlay,
    /// How heroes advance, if they have levels.
    pub(crate) levels: Option<Levels>,
}

/// What the search for good tactics needs to know.
#[derive(Debug)]
pub(crate) struct GoodPlay {
    /// Pairs of (tactic, choice), where neither the tactic's name nor its values are those of its choice.
    pub(crate) choice_of: &'static [(&'static str, &'static str)],
    /// Clauses of a `when` that are worth trying, in runs that are each about one quantity.
    pub(crate) conditions: &'static [&'static [&'static str]],
}

impl GoodPlay {
    pub(crate) const USUAL: Self = Self { choice_of: &[], conditions: &[&["round <= 1", "round <= 2"]] };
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
