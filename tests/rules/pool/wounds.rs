//! Unconsciousness, wounds, hazards and recovery.

use super::*;

/// Ana fails a hazard that leaves her so many of 20 hit points, stays conscious, and then takes these steps.
fn left_with(hp: i32, steps: &str, changes: &str, rolls: &[Roll]) -> Outcome {
    let self_control: &[Roll] = if (1..=10).contains(&hp) { &[Die(1)] } else { &[] };
    day(&format!("{{ test = 'agi', damage = {} }}, {steps}", 20 - hp), changes)
        .roll(&[&[Hits(0)], self_control, rolls].concat())
}

#[test]
fn wounds_go_by_the_hit_points_left() {
    let bounds = [(19, "bruises"), (11, "bruises"), (10, "minor"), (7, "minor"), (6, "open"), (4, "open")];
    for (hp, wound) in bounds.into_iter().chain([(20, "none"), (3, "grave"), (1, "grave"), (0, "fatal")]) {
        left_with(hp, "", "", &[]).gives(&format!("wounds.{wound}"), 1);
    }
    left_with(12, "", "rules.wounds.minor=15 rules.wounds.open=12", &[]).gives("wounds.open", 1);
    left_with(5, "", "rules.wounds.grave=5", &[]).gives("wounds.grave", 1);
}

#[test]
fn nobody_at_full_hit_points_is_wounded_however_few_they_are() {
    day("{ rest = 3, first_aid = false }", "ana.hp=2").roll(&[]).gives("wounds.none", 1).gives("killed", 0);
}

#[test]
fn a_hazard_hurts_only_with_no_success() {
    let hazard = day("{ test = 'agi', damage = 15 }", "ana.armor=5");
    hazard.roll(&[Hits(1)]).gives("damage_taken", 0);
    hazard.roll(&[Hits(0), Die(50)]).gives("damage_taken", 15).gives("unconscious", 0);
}

#[test]
fn a_hazard_knocks_out_as_a_blow_does_and_the_day_goes_on() {
    let fall = |damage: i32| {
        let steps = format!("{{ test = 'agi', damage = {damage} }}, {{ test = 'dex', damage = 0 }}");
        day(&steps, "ana.agi=0 ana.con=5 ana.self_control=30").solve()
    };
    fall(4).gives("unconscious", 0);
    fall(5).gives("steps.1.unconscious", 0.7).gives("steps.1.down", 0.7).gives("steps.2.reached", 1);
    fall(5).gives("down", 0).gives("win", 1).gives("killed", 0);
    fall(15).gives("unconscious", 0).gives("killed", 1).gives("steps.2.reached", 0);
}

#[test]
fn a_hazard_has_its_own_difficulty_or_else_the_usual_one() {
    for name in ["str", "dex", "agi", "spd", "con"] {
        let hazard = |changes: &str| {
            day(&format!("{{ test = '{name}', damage = 1 }}"), &format!("ana.{name}=2 {changes}")).solve()
        };
        hazard("").gives("damage_taken", 0.5 * 0.5);
        hazard("rules.difficulty=hard").gives("damage_taken", 0.7 * 0.7);
        hazard("rules.difficulty=hard steps.1.difficulty=extreme").gives("damage_taken", 0.9 * 0.9);
    }
}

#[test]
fn a_group_test_passes_when_at_least_half_do() {
    let group = |changes| day("{ test = 'agi', group = true, damage = 3 }", changes);
    group("bea.count=1").roll(&[Hits(0), Hits(1)]).gives("damage_taken", 0);
    group("bea.count=1 rules.group_passes_at=0.6").roll(&[Hits(0), Hits(1)]).gives("damage_taken", 3);
}

#[test]
fn each_period_restores_a_point_for_each_success_until_healed() {
    left_with(8, "{ rest = 2 }", "", &[Hits(3), Hits(4)]).gives("hp_left", 15).gives("wounds.bruises", 1);
    left_with(8, "{ rest = 5 }", "", &[Hits(9), Hits(9)]).gives("hp_left", 20).gives("steps.2.periods", 2);
}

#[test]
fn a_full_rest_takes_as_long_as_arithmetic_says() {
    // One die a period restores a point half the time.
    let steps = "{ test = 'agi', damage = 3 }, { rest = 'full' }";
    day(steps, "ana.agi=0 ana.con=1 ana.self_control=100")
        .solve()
        .gives("steps.2.periods", 6)
        .gives("wounds.none", 1);
    day(steps, "ana.agi=0 ana.con=0").solve().gives("steps.2.periods", 1).gives("hp_left", 7);
}

#[test]
fn a_full_rest_goes_on_for_as_long_as_it_takes() {
    let steps = "{ test = 'agi', damage = 280 }, { rest = 'full' }";
    day(steps, "ana.agi=0 ana.con=1 ana.hp=300")
        .solve()
        .gives("wounds.none", 1)
        .gives("steps.2.heroes.ana.standing", 1);
}

#[test]
fn a_rest_lasts_as_long_as_its_slowest_patient_needs() {
    day("{ test = 'agi', damage = 4 }, { rest = 'full' }", "bea.count=1")
        .roll(&[Hits(0), Hits(0), Hits(1), Hits(4), Hits(1), Hits(2)])
        .gives("steps.2.periods", 3);
}

#[test]
fn first_aid_lets_open_and_grave_wounds_heal() {
    left_with(5, "{ rest = 1 }", "", &[Hits(2)]).gives("hp_left", 7);
    left_with(1, "{ rest = 1 }", "", &[Hits(2)]).gives("hp_left", 3);
}

#[test]
fn without_first_aid_minor_wounds_heal_open_ones_bleed_and_grave_ones_kill() {
    let untreated = "{ rest = 2, first_aid = false }";
    left_with(7, untreated, "", &[Hits(1), Hits(1)]).gives("hp_left", 9);
    left_with(6, untreated, "", &[]).gives("hp_left", 4).gives("damage_taken", 16);
    left_with(6, untreated, "rules.bleed=2", &[]).gives("hp_left", 2);
    left_with(3, untreated, "", &[]).gives("killed", 1).gives("loss", 1).says("the day is lost");
}

#[test]
fn a_wound_is_judged_only_as_a_rest_begins() {
    left_with(4, "{ rest = 3, first_aid = false }", "", &[]).gives("hp_left", 1).gives("killed", 0);
    left_with(4, "{ rest = 9, first_aid = false }", "", &[]).gives("killed", 1).gives("steps.2.periods", 4);
    left_with(4, "{ rest = 1, first_aid = false }, { rest = 1 }", "", &[Hits(5)]).gives("hp_left", 8);
}

/// The orc acts first, and knocks ana out with a shot of 10.
const KNOCKED_OUT: [Roll; 3] = [Die(1), Hits(10), Die(99)];

#[test]
fn the_unconscious_wake_after_a_win_with_the_hit_points_that_they_had() {
    let rolls =
        [&[Hits(3), Hits(4), Hits(5)][..], &KNOCKED_OUT, &[Hits(5), Hits(0), Hits(1), Hits(2)]].concat();
    day("{ fight.orc = 1 }, { rest = 1 }", "bea.count=1 orc.weapon=ranged orc.hp=1")
        .roll(&rolls)
        .gives("steps.1.down", 1)
        .gives("down", 0)
        .gives("ana.hp_left", 12)
        .gives("unconscious", 1)
        .gives("killed", 0);
}

#[test]
fn the_unconscious_die_after_a_loss_unless_spared() {
    let lost = |defeat: &str| {
        fight(&format!("orc.weapon=ranged rules.defeat={defeat}"))
            .roll(&[&[Hits(3), Hits(5)][..], &KNOCKED_OUT].concat())
    };
    lost("death").gives("loss", 1).gives("killed", 1).gives("unconscious", 1).gives("wounds.fatal", 1);
    lost("spared").gives("loss", 1).gives("killed", 0).gives("wounds.minor", 1);
}

#[test]
fn a_hero_at_no_hit_points_is_dead_even_if_spared() {
    fight("orc.weapon=ranged ana.hp=10 rules.defeat=spared")
        .roll(&[Hits(3), Hits(5), Die(1), Hits(10)])
        .gives("killed", 1)
        .gives("unconscious", 0);
}

#[test]
fn no_stagger_or_second_action_outlasts_its_fight() {
    // Ana doubles the first orc, and is staggered by its counter before she kills it.
    let (countered, kills) = ([Hits(0), Hits(1), Hits(1)], [Hits(5), Hits(0), Hits(1)]);
    let dodged = [Hits(4), Hits(5)];
    day("{ fight.orc = 1 }, { fight.orc = 1 }", "orc.hp=1 rules.counter_staggers=true")
        .roll(&[&[Hits(6), Hits(3)][..], &countered, &kills, &[Hits(5), Hits(3)], &dodged, &dodged].concat())
        .gives("ana.attacks", 3)
        .gives("turns_lost", 0);
}
