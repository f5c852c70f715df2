//! The metrics in plain words.

use crate::report::grouped;

/// What a metric means, to go beside its path or on an axis. One with no gloss stands for itself.
pub(crate) fn meaning(metric: &str) -> &str {
    match metric {
        "win" => "Chance that the heroes win",
        "loss" => "Chance that the heroes lose",
        "draw" => "Chance of a draw at the round limit",
        "rounds" => "Rounds fought",
        "damage_dealt" => "Hit points that the foes lose",
        "damage_taken" => "Hit points that the heroes lose",
        "hp_left" => "Hit points that the heroes have left",
        "down" => "Heroes who are out at the end",
        "killed" => "Chance that a hero dies",
        "doomed" => "Chance that a hero is Doomed",
        "unconscious" => "Chance that a hero is knocked out",
        "uses" => "Uses until the die is depleted",
        "dice_rolled" => "Dice rolled",
        "attacks" => "Attacks made",
        "idle_attacks" => "Attacks that do nothing",
        "turns_lost" => "Turns lost",
        "one_blow_falls" => "Combatants felled by one blow",
        other => other,
    }
}

/// The last parts of a metric's path as a column heading: `doom_lost.repeats` gives "Doom lost: repeats".
pub(crate) fn heading(path: &str) -> String {
    let words = path.replace('_', " ").replace('.', ": ").replace("hp ", "HP ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `a, b and c`
pub(crate) fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    crate::scenario::series(items, "and")
}

/// `1 test` or `1,200 tests`
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}
