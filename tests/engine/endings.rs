//! With no round limit a fight is played to its end, and only a true stalemate is a draw.

use super::*;

fn game(text: &str) -> Game {
    Scenario::parse(text, "test").unwrap().game().unwrap()
}

/// The tally of each engine and of the solver.
fn tallies(game: &Game) -> impl Iterator<Item = Tally> {
    let sampled = ENGINES.map(|engine| sample(game, Sampling { engine: Some(engine), ..trials(64) }));
    sampled.into_iter().chain([solve(game, false)]).map(Result::unwrap)
}

fn value(game: &Game, tally: &Tally, name: &str) -> f64 {
    game.metric(name).unwrap().value(tally).unwrap()
}

#[test]
fn a_slow_fight_is_played_to_its_end() {
    // Every shot hits for 1, so the hero falls in the round that matches its hit points.
    let slow = game(
        "system = 'pool'\nheroes.a = { hp = 450, tactics.guard = 'always' }\nfoes.b = { weapon = 'ranged', aim = 100, str = 0, bonus = 1 }\nrules.two_actions = 'never'",
    );
    for tally in tallies(&slow) {
        assert!((value(&slow, &tally, "killed") - 1.0).abs() < 1e-9);
        assert!((value(&slow, &tally, "rounds") - 450.0).abs() < 1e-6);
    }
}

#[test]
fn a_stalemate_is_a_draw_after_a_hundred_rounds() {
    for text in [
        "system = 'doom'\nheroes.a.damage = 0\nfoes.b.damage = 0",
        "system = 'pool'\nheroes.a.armor = 1000\nfoes.b.armor = 1000",
        // The second hero could be hurt, but is never the target.
        "system = 'pool'\nheroes.a = { armor = 1000, str = 0 }\nheroes.b = { str = 0, tactics.guard = 'always' }\nfoes.c = { armor = 1000, tactics.target = 'first' }",
    ] {
        let stalemate = game(text);
        for tally in tallies(&stalemate) {
            assert!((value(&stalemate, &tally, "draw") - 1.0).abs() < 1e-9, "{text}");
            assert!((value(&stalemate, &tally, "rounds") - 100.0).abs() < 1e-6, "{text}");
        }
    }
}

#[test]
fn a_fight_that_becomes_a_stalemate_is_a_draw_at_the_next_hundred() {
    // The archer needs 150 rounds for the first foe, and can do nothing to the second.
    let late = game(
        "system = 'pool'\nrules.two_actions = 'never'
         heroes.a = { weapon = 'ranged', aim = 100, str = 0, bonus = 1, tactics.target = 'first' }
         foes.b = { hp = 150, tactics.guard = 'always' }
         foes.c = { armor = 1, tactics.guard = 'always' }",
    );
    for tally in tallies(&late) {
        assert!((value(&late, &tally, "rounds") - 200.0).abs() < 1e-6);
        assert!((value(&late, &tally, "damage_dealt") - 150.0).abs() < 1e-6);
    }
}

#[test]
fn a_fight_too_long_to_play_is_refused_and_not_cut_off() {
    let endless = game(
        "system = 'pool'\nheroes.a = { hp = 10000, tactics.guard = 'always' }\nfoes.b = { weapon = 'ranged', aim = 1, str = 0, bonus = 1 }",
    );
    assert_eq!(sample(&endless, trials(64)).unwrap_err(), EngineError::TooLong);
}

#[test]
fn reserves_still_come_after_others_have_fallen() {
    // The guard falls in the first round. The piper outlasts the second, in which two rats come.
    let text = "system = 'doom'\n\
        [heroes.hero]\ntactics = { repeat = false, target = 'weakest' }\nactions.smite = { damage = 2, test = 'none' }\n\
        [foes.guard]\nlevel = 1\nhp = 1\ncannot_act = true\n\
        [foes.rat]\nlevel = 1\nhp = 1\ncount = 0\ncannot_act = true\n\
        [foes.piper]\nlevel = 1\nhp = 9\ncannot_act = true\n\
        actions.call = { on = 'turn', when = 'round = 2', summons = 'rat', number = 2 }";
    let fight = game(text);
    for tally in tallies(&fight) {
        assert!((value(&fight, &tally, "damage_dealt") - (1.0 + 9.0 + 2.0)).abs() < 1e-9);
    }
}
