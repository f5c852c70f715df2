//! `weapons` and `encounters` as whole processes, and what the designer's dice cost.

use crate::timing::{doomdie, show, typical_seconds};

const OWN_DICE: &str = "--set rules.faces.10=2 --set rules.faces.1=-1 --set rules.explodes=10";

pub fn measure() {
    let cases = [
        ("weapons: 3 builds, 6 weapons, 5 foes", "weapons scenarios/pool-weapons.toml".to_owned(), 0.5),
        ("weapons: tuning each bonus", "weapons scenarios/pool-weapons.toml --tune".to_owned(), 3.0),
        ("encounters: one creature at 10 levels", "encounters scenarios/doom-party.toml".to_owned(), 2.0),
        (
            "encounters: every built-in creature",
            "encounters scenarios/doom-party.toml --built-in".to_owned(),
            60.0,
        ),
        ("pool-duel solved, with plain dice", "run scenarios/pool-duel.toml --exact".to_owned(), 0.1),
        (
            "pool-duel solved, with faces that explode",
            format!("run scenarios/pool-duel.toml --exact {OWN_DICE}"),
            0.1,
        ),
        ("pool-party sampled, with plain dice", "run scenarios/pool-party.toml".to_owned(), 1.0),
        (
            "pool-party sampled, with faces that explode",
            format!("run scenarios/pool-party.toml {OWN_DICE}"),
            1.0,
        ),
    ];
    for (what, line, target) in cases {
        show(what, typical_seconds(if target > 10.0 { 1 } else { 5 }, || doomdie(&line, 0)), target);
    }
}
