use super::*;

#[test]
fn a_found_replay_ends_as_asked_and_its_seed_tells_it_again() {
    let found =
        doomdie("replay scenarios/doom-duel.toml --where loss --where 'rounds>=7' --format json").done();
    let found: serde_json::Value = serde_json::from_str(&found.out).unwrap();
    let answer = found["answer"].as_str().unwrap();
    let after = |words: &str| answer.split(words).nth(1).unwrap().split([' ', ',', '.']).next().unwrap();
    assert!(after("The heroes lose after ").parse::<u32>().unwrap() >= 7, "{answer}");
    let again =
        doomdie(&format!("replay scenarios/doom-duel.toml --seed {} --format json", after("seed "))).done();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&again.out).unwrap()["data"], found["data"]);
}

#[test]
fn an_impossible_ending_is_given_up_clearly() {
    let ran = doomdie("replay scenarios/doom-duel.toml --where 'damage_dealt>10' --trials 500");
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert!(ran.err.contains("none of 500 replays had `damage_dealt>10`"), "{}", ran.err);
}

#[test]
fn a_condition_has_to_be_something_that_happens() {
    doomdie("replay scenarios/doom-duel.toml --where rounds").refused("rounds>=8");
    doomdie("replay scenarios/doom-duel.toml --where los").refused("did you mean `loss`");
    doomdie("replay scenarios/pool-duel.toml --where doomed").refused("no metric `doomed`");
}

#[test]
fn an_endless_story_is_cut_short_and_still_says_how_it_ended() {
    let stalemate = "system = 'doom'\nmax_rounds = 1000\nheroes.a = { count = 10, damage = 0 }\nfoes.b = { count = 10, damage = 0 }";
    let ran = doomdie_in(folder_with(&[("s.toml", stalemate)]).path(), "replay s.toml").done();
    assert!(ran.out.contains("It is a draw after 1,000 rounds") && ran.out.contains("The story stops here"));
    assert!(ran.out.lines().count() < 21_000);
}
