//! The keys of a `usage` scenario.

use crate::rules::common_keys::{SEED, TITLE, TRIALS};
use crate::rules::keys::{Fallback, Key, Kind, Word, word};
use crate::rules::registry::Conflict;
use serde_json::Value;

const USES: &[Word] = &[
    word("roll", &["tirada"]),
    word("advantage", &["ventaja"]),
    word("disadvantage", &["desventaja"]),
    word("call", &["tentar"]),
    word("test", &["prueba"]),
];

const USAGE: &[Key] = &[
    Key::new("die", Kind::PlainDie, Fallback::Required)
        .means("the die to start from")
        .also(&["dado"])
        .told(&[("{}", "starts at {}")])
        .weighed(),
    Key::new("chain", Kind::Chain, Fallback::List(&["d20", "d12", "d10", "d8", "d6", "d4"]))
        .means("the ranks that it steps down through")
        .also(&["cadena"])
        .told(&[("{}", "follows the chain {}")]),
    Key::whole("step_on", 0, 1_000, 2)
        .means("it steps down on a roll up to this")
        .also(&["baja_con"])
        .told(&[("{}", "steps down on {} or less")])
        .usually(1, 4)
        .weighed(),
    Key::new("uses", Kind::Pattern(USES), Fallback::List(&["roll"]))
        .means("how it is used, repeated until it is depleted")
        .also(&["usos"])
        .told(&[("roll", "is rolled at each use"), ("{}", "repeats the pattern {}")]),
];

pub(super) const TOP: &[Key] =
    &[TITLE, TRIALS, SEED, Key::table("usage", USAGE).means("the die and how it is used").also(&["uso"])];

/// A die that is not on its chain, or that would last for ever.
pub(super) fn conflicts(scenario: &Value) -> Vec<Conflict> {
    let usage = &scenario["usage"];
    let lists =
        |key: &str, item: &str| usage[key].as_array().is_some_and(|list| list.iter().any(|x| x == item));
    let off_chain = usage["die"].as_str().filter(|die| !lists("chain", die)).map(|die| Conflict {
        paths: vec!["usage.die".into()],
        cause: format!("the {die} is not on the chain {}", usage["chain"]),
        fix: "choose a die of the chain, or add this one to `usage.chain`".into(),
    });
    let endless = (usage["step_on"] == 0 && !lists("uses", "call")).then(|| Conflict {
        paths: vec!["usage.step_on".into()],
        cause: "with `step_on = 0` the die never steps down, so it lasts for ever".into(),
        fix: "raise `step_on`, or add a \"call\" to `uses`".into(),
    });
    off_chain.into_iter().chain(endless).collect()
}
