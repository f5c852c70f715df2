//! `doomdie weights` and `doomdie dice` as whole processes.

use crate::timing::{doomdie, show, typical_seconds};

pub fn measure() {
    let targets = [
        ("weights scenarios/doom-duel.toml", 0.2),
        ("weights scenarios/doom-party.toml", 2.0),
        ("dice 100d100", 1.0),
        ("dice 20d20kh10", 1.0),
    ];
    for (line, target) in targets {
        show(line, typical_seconds(5, || doomdie(line, 0)), target);
    }
}
