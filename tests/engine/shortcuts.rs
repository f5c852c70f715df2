//! The solver skips the changes whose result it can tell, unless it gathers detail. Both ways give the same figures.

use super::*;

fn assert_same_both_ways(text: &str) {
    let game = Scenario::parse(text, "test").unwrap().game().unwrap();
    let [quick, thorough] = [false, true].map(|detail| solve(&game, detail).unwrap());
    for metric in game.metrics(false) {
        let [quick, thorough] = [&quick, &thorough].map(|tally| metric.value(tally).unwrap());
        assert!((quick - thorough).abs() < 1e-12, "{}: {quick} against {thorough}", metric.name);
    }
}

#[test]
fn with_more_hit_points_than_one_word_holds() {
    assert_same_both_ways(
        "system = 'doom'\nheroes.knight = { hp = 40, str = 17, tactics.repeat = false }\n\
         foes.rat = { level = 1, hp = 4, damage = 1, count = 11 }",
    );
}

#[test]
fn with_healing_and_harm_to_oneself_over_a_day() {
    assert_same_both_ways(
        "system = 'doom'\nsteps = [{ fight = { troll = 1 } }, { rest = 'short' }, { fight = { troll = 1 } }]\n\
         heroes.knight = { str = 14, tactics.effect = 'sacrifice' }\n\
         foes.troll = { level = 1, actions.mend = { on = 'turn', chance = 0.5, heal = 2 } }",
    );
}
