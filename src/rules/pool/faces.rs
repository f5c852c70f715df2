//! The designer's dice: what each face is worth, and which explode.

use super::sheets::{HouseRules, Rung};
use crate::{
    dice::{Face, ScoredPool},
    rules::{
        keys::{Fallback, Key, Kind, Word, word},
        registry::Conflict,
    },
};
use serde_json::Value;

/// The most dice in one roll, whatever a weapon adds.
pub(super) const MAX_DICE: u32 = 100;
/// The most that a face adds or takes away.
const MAX_WORTH: i64 = 5;

const NAMES: [&str; 20] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19",
    "20",
];

const WORTH: Key = Key::new("", Kind::Whole(-MAX_WORTH, MAX_WORTH), Fallback::Absent)
    .sparse()
    .means("the successes that this face counts as at every difficulty; below 0, it cancels others")
    .usually(-2, 3)
    .house_rule();

const BY_FACE: ([Key; NAMES.len()], [Word; NAMES.len()]) = {
    let (mut worths, mut words, mut at) = ([WORTH; NAMES.len()], [word("", &[]); NAMES.len()], 0);
    while at < NAMES.len() {
        (worths[at].name, words[at].name) = (NAMES[at], NAMES[at]);
        at += 1;
    }
    (worths, words)
};

pub(super) const FACES: Key = Key::table("faces", &BY_FACE.0)
    .sparse()
    .means("what faces are worth, as in `{ 10 = 2, 1 = -1 }`")
    .also(&["caras"]);
pub(super) const EXPLODES: Key = Key::new("explodes", Kind::Words(&BY_FACE.1), Fallback::List(&[]))
    .sparse()
    .means("a die that shows one of these faces counts, and is rolled again")
    .also(&["explode", "explota", "explotan"])
    .house_rule();

/// The dice at each rung of the ladder. There are none if every face is worth what the ladder says.
pub(super) fn scored_pools(rules: &HouseRules) -> Result<Vec<ScoredPool>, Conflict> {
    if rules.faces.is_empty() && rules.explodes.is_empty() {
        return Ok(Vec::new());
    }
    let at_rung = |rung: &Rung| {
        let face = |number: u32| {
            let (name, succeeds) = (number.to_string(), number >= rules.ladder.target(*rung));
            let worth = rules.faces.get(&name).copied().unwrap_or(succeeds.into());
            Face { worth, explodes: rules.explodes.contains(&name) }
        };
        ScoredPool::new((1..=rules.die).map(face).collect(), MAX_DICE)
            .ok_or_else(|| too_explosive(rules.explodes.len(), rules.die.into()))
    };
    Rung::ALL.iter().map(at_rung).collect()
}

fn too_explosive(faces: usize, die: u64) -> Conflict {
    let cause = format!("{faces} of the faces of a d{die} explode");
    let paths = vec!["rules.explodes".into(), "rules.die".into()];
    Conflict { paths, cause, fix: "let at most half of the faces explode".into() }
}

/// Faces that the die does not have, and dice that would explode more often than not.
pub(super) fn conflicts(rules: &Value) -> Vec<Conflict> {
    let Some(die) = rules["die"].as_u64() else { return Vec::new() };
    let exploding = rules[EXPLODES.name].as_array().map_or(&[][..], Vec::as_slice);
    let worths = rules[FACES.name].as_object().into_iter().flat_map(|worths| worths.keys());
    let named = worths
        .map(|face| (format!("rules.faces.{face}"), face.as_str()))
        .chain(exploding.iter().filter_map(|face| Some(("rules.explodes".to_owned(), face.as_str()?))));
    let mut found: Vec<_> = named
        .filter(|(_, face)| face.parse().is_ok_and(|face: u64| face > die))
        .map(|(path, face)| Conflict {
            cause: format!("`{path}` names the face {face}, which a d{die} does not have"),
            paths: vec![path, "rules.die".into()],
            fix: format!("name a face from 1 to {die}, or change `rules.die`"),
        })
        .collect();
    if found.is_empty() && 2 * exploding.len() as u64 > die {
        found.push(too_explosive(exploding.len(), die));
    }
    found
}

/// Whether the scenario says anything of single faces, and so is about its own die and no other.
pub(super) fn are_named(rules: &Value) -> bool {
    rules[FACES.name].as_object().is_some_and(|worths| !worths.is_empty())
        || rules[EXPLODES.name].as_array().is_some_and(|faces| !faces.is_empty())
}
