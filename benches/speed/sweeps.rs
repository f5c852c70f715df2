//! `sweep` and `tune` as whole processes, and how well they share their work among the cores.

use crate::timing::{doomdie, show, typical_seconds, verdict};

/// The share of a perfect speed-up from which the cores count as busy.
const BUSY: f64 = 0.8;

pub fn measure() {
    let cases = [
        (
            "20 × 20 sweep of doom-duel",
            "sweep scenarios/doom-duel.toml --vary heroes.*.str=1..20 --vary foes.*.hp=1..20",
            0.5,
        ),
        ("tune of doom-duel", "tune scenarios/doom-duel.toml --vary foes.*.hp=1..40 --target win=0.75", 0.2),
        (
            "20 × 20 sweep of doom-party",
            "sweep scenarios/doom-party.toml --vary heroes.*.str=1..20 --vary foes.*.hp=1..20",
            2.0,
        ),
        (
            "tune of doom-party",
            "tune scenarios/doom-party.toml --vary foes.*.hp=1..20 --vary foes.*.count=1..10 --target win=0.75",
            2.0,
        ),
    ];
    for (what, line, target) in cases {
        show(what, typical_seconds(5, || doomdie(line, 0)), target);
    }
    let loads = [
        (
            "4,000 small points",
            "sweep scenarios/doom-duel.toml --vary heroes.*.str=1..20 --vary foes.*.hp=1..20 --vary \
             foes.*.damage=1..10 --metric win",
        ),
        ("3 large points", "sweep scenarios/doom-party.toml --vary foes.*.count=4..6 --trials 5e6"),
    ];
    let threads = rayon::current_num_threads();
    for (what, line) in loads {
        let [alone, shared] = [1, threads]
            .map(|threads| typical_seconds(3, || doomdie(&format!("{line} --threads {threads}"), 0)));
        let busy = alone / shared / threads as f64;
        println!("{what:<64} {:>9.0} % of a perfect speed-up  {}", busy * 100.0, verdict(busy >= BUSY));
    }
}
