//! What only the heroes of `doom` have.

use super::*;

#[test]
fn a_heros_action_is_an_attack_with_its_criticals_and_repeats() {
    let kick = striker("ana.actions.kick.damage = d4\nana.tactics.repeat = true");
    kick.play(&[EARLY, CRITICAL, 2, PASS, HOLDS, 1])
        .gives("damage_dealt", 7)
        .gives("ana.actions.kick.times", 2);
}

#[test]
fn it_can_test_another_attribute_or_nothing() {
    striker("ana.int = 18\nana.actions.a = { damage = 3, test = 'int' }")
        .play(&[EARLY, FAIL])
        .gives("damage_dealt", 3);
    striker("ana.dex = 18\nana.attack_with = dex").play(&[EARLY, FAIL, 2]).gives("damage_dealt", 2);
}

#[test]
fn uses_come_back_with_each_fight_a_rest_or_a_long_rest() {
    let uses = |per: &str| {
        let fight = "{ fight = { orc = 1 } }";
        let day = format!(
            "steps = [{fight}, {fight}, {{ rest = 'short' }}, {fight}, {{ rest = 'long' }}, {fight}]"
        );
        let action = format!("ana.actions.bolt = {{ uses = 1, per = '{per}', test = 'none', damage = 9 }}");
        striker(&format!("{day}\n{action}\norc.hp = 1\nmax_rounds = none"))
            .solve()
            .value("ana.actions.bolt.times")
    };
    assert_eq!(["fight", "rest", "day"].map(|per| (uses(per) * 1e6).round() / 1e6), [4.0, 3.0, 2.0]);
}

#[test]
fn a_spell_needs_an_int_test_is_harder_the_second_time_and_is_lost_when_it_fails() {
    let table = striker("max_rounds = 3\nana.actions.bolt = { cost = 'spell', damage = 9 }");
    table
        .play(&[EARLY, PASS, FAIL, PASS, FAIL, FAIL])
        .gives("damage_dealt", 9)
        .gives("ana.actions.bolt.times", 2);
}

#[test]
fn a_second_demon_in_a_day_rolls_doom_with_disadvantage() {
    let table = striker("max_rounds = 2\nana.actions.imp = { cost = 'demon', damage = 9 }");
    table.play(&[EARLY, HOLDS, HOLDS, STEPS, FAIL]).gives("damage_dealt", 18).gives("ana.doom_lost.gifts", 1);
}

#[test]
fn a_gift_is_short_for_an_action() {
    let [short, long] =
        ["ana.gift.damage = d6", "ana.actions.gift = { cost = 'doom', reach = 'distant', damage = 'd6' }"]
            .map(|line| doom(&format!("max_rounds = none\norc.hp = 15\n{line}")).solve());
    long.gives("win", short.value("win")).gives("doomed", short.value("doomed"));
}

#[test]
fn an_ally_can_be_given_one_reroll() {
    let table = striker(
        "traits.inspired = { reroll = true }
         max_rounds = 2
         bea.count = 1
         ana.actions.sing = { uses = 1, affects = 'ally', when = 'target.hp = 19', inflicts = 'inspired' }
         bea.hp = 19",
    );
    table.play(&[EARLY, EARLY, FAIL, FAIL, PASS, 5, FAIL, FAIL]).gives("damage_dealt", 5);
}

#[test]
fn a_critical_hit_can_deal_an_attribute() {
    striker("ana.critical_damage = str").play(&[EARLY, CRITICAL]).gives("damage_dealt", 10);
}

#[test]
fn a_hero_can_defend_with_advantage_against_a_tag() {
    victim("ana.advantage_against = poison\norc.actions.a = { damage = 4, tags = 'poison' }")
        .play(&[EARLY, FAIL, PASS])
        .gives("damage_taken", 0);
}

#[test]
fn talents_bear_on_rests_and_on_getting_up() {
    let hurt = "{ test = 'str', damage = 25 }";
    let day = |rest: &str, line: &str| doom(&format!("steps = [{hurt}, {rest}]\nbea.count = 1\n{line}"));
    let (unsafe_rest, short) = ("{ rest = 'long', safe = false }", "{ rest = 'short' }");
    day(unsafe_rest, "").play(&[FAIL, PASS, 1, 2]).gives("ana.hp_left", 2 + 5);
    day(unsafe_rest, "ana.rests_anywhere = true").play(&[FAIL, PASS, 1, 2]).gives("ana.hp_left", 20);
    day(short, "ana.helpless_bonus = 3").play(&[FAIL, PASS, 1, 2]).gives("ana.hp_left", 2 + 3 + 5);
    day(short, "ana.meditates = true").play(&[FUMBLE, STEPS, PASS, 1, 2]).gives("steps.2.doom.d6", 1);
}
