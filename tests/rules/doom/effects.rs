//! The ten attack effects.

use super::*;

fn effect(name: &str, changes: &str) -> Table {
    fight(&format!("ana.tactics.effect={name} {changes}"))
}

#[test]
fn every_effect_costs_a_doom_roll_even_on_a_miss() {
    let names =
        ["break", "brutal", "disarm", "entangle", "flurry", "pin", "sacrifice", "shove", "sweep", "vicious"];
    for name in names {
        effect(name, "")
            .play(&[EARLY, FAIL, STEPS, FAIL])
            .gives("ana.doom_lost.effects", 1)
            .gives("damage_dealt", 0)
            .gives("damage_taken", 4)
            .says("tries to parry");
    }
}

#[test]
fn a_repeated_effect_makes_one_doom_roll_with_disadvantage() {
    effect("brutal", "ana.tactics.repeat=true")
        .play(&[EARLY, FAIL, HOLDS, PASS, 6, 2, 1, PASS])
        .gives("damage_dealt", 1 + 2)
        .gives("doom.d4", 1);
}

#[test]
fn an_unwilling_hero_declares_no_effect() {
    effect("disarm", "ana.doom=d4 ana.tactics.min_doom=d6")
        .play(&[EARLY, PASS, 3, PASS])
        .gives("damage_dealt", 3);
}

#[test]
fn a_hero_whose_doom_starts_small_is_willing_by_default() {
    effect("disarm", "ana.doom=d4").play(&[EARLY, PASS, 3]).says("ana disarms orc");
}

#[test]
fn break_deals_damage_only_by_that_reading() {
    let broken = effect("break", "rules.break_deals_damage=true").play(&[EARLY, PASS, 6, 4, PASS]);
    broken.gives("damage_dealt", 4).says("breaks orc's weapon");
}

#[test]
fn break_leaves_the_foe_its_fists_for_good_and_is_not_tried_twice() {
    effect("break", "max_rounds=2 orc.damage=9")
        .play(&[EARLY, PASS, HOLDS, FAIL, 2, PASS, 6, FAIL, 3])
        .gives("damage_taken", 2 + 3)
        .gives("damage_dealt", 6);
}

#[test]
fn a_broken_foe_keeps_its_range_and_its_ongoing_damage() {
    effect("break", "ana.weapon=ranged orc.weapon=ranged orc.ongoing=d4 range=far")
        .play(&[EARLY, PASS, HOLDS, FAIL, 2])
        .gives("damage_taken", 2)
        .says("now suffers a d4");
}

#[test]
fn brutal_adds_the_face_of_the_doom_roll() {
    effect("brutal", "")
        .play(&[EARLY, PASS, 5, 3, PASS])
        .gives("damage_dealt", 8)
        .says("3 + 5 from the Doom die");
    let solved = effect("brutal", "rules.doom_step_on=0").solve();
    solved.gives("damage_dealt", 0.45 * (3.5 + 3.5) + 0.05 * 6.0);
}

#[test]
fn brutal_adds_nothing_once_a_call_has_spent_the_die() {
    effect("brutal", "ana.doom=d4 ana.tactics.min_doom=d4 ana.tactics.call_doom=attack")
        .play(&[EARLY, 4, PASS, 3, PASS, PASS])
        .gives("damage_dealt", 3);
}

#[test]
fn disarm_costs_the_foe_one_turn_and_is_not_tried_on_the_disarmed() {
    effect("disarm", "ana.tactics.repeat=true max_rounds=2")
        .play(&[EARLY, PASS, HOLDS, PASS, HOLDS, 5, FAIL, HOLDS, FAIL, HOLDS, HOLDS, FAIL])
        .gives("damage_dealt", 5)
        .gives("orc.turns_lost", 1)
        .gives("damage_taken", 4);
}

#[test]
fn a_broken_weapon_is_not_worth_disarming() {
    effect("break", "bea.count=1 bea.tactics.effect=disarm")
        .play(&[EARLY, EARLY, PASS, HOLDS, PASS, 5, PASS])
        .gives("damage_dealt", 5);
}

#[test]
fn entangle_gives_everyone_advantage_until_the_round_ends() {
    effect("entangle", "bea.count=1 bea.tactics.effect=entangle max_rounds=2 orc.attacks=0")
        .play(&[EARLY, LATE, PASS, HOLDS, FAIL, PASS, 4, FAIL, HOLDS, FAIL, HOLDS])
        .gives("damage_dealt", 4)
        .gives("bea.damage_dealt", 4);
}

#[test]
fn flurry_earns_one_free_attack_with_no_effect_and_no_doom_roll() {
    effect("flurry", "").play(&[EARLY, PASS, HOLDS, 2, PASS, 3, PASS]).gives("damage_dealt", 5);
}

#[test]
fn a_flurry_picks_its_target_afresh_and_uses_up_no_action() {
    effect("flurry", "orc.hp=2 imp.count=1 ana.tactics.repeat=true")
        .play(&[EARLY, PASS, HOLDS, 2, PASS, 3, FAIL, HOLDS, HOLDS, PASS])
        .gives("imp.damage_taken", 3)
        .gives("ana.attacks", 3);
}

#[test]
fn a_flurry_s_free_attack_calls_on_doom_too() {
    effect("flurry", "ana.doom=d12 ana.tactics.call_doom=attack")
        .play(&[EARLY, 6, 15, HOLDS, 1, 6, 15, 1, PASS])
        .gives("damage_dealt", 2)
        .gives("ana.doom_lost.calls", 2);
}

#[test]
fn pin_hurts_and_holds_the_foe_for_one_turn() {
    effect("pin", "ana.weapon=ranged range=nearby max_rounds=2")
        .play(&[EARLY, PASS, HOLDS, 3, FAIL, HOLDS])
        .gives("damage_dealt", 3)
        .gives("orc.turns_lost", 1)
        .says("orc closes with ana");
}

#[test]
fn a_pinned_foe_still_attacks_and_is_not_pinned_twice() {
    effect("pin", "ana.tactics.repeat=true")
        .play(&[EARLY, PASS, HOLDS, 3, PASS, HOLDS, 3, FAIL])
        .gives("damage_taken", 4)
        .gives("orc.turns_lost", 0);
}

#[test]
fn sacrifice_doubles_the_roll_and_bonus_before_armour_and_leaves_fists() {
    effect("sacrifice", "ana.bonus=1 orc.armor=1 max_rounds=2")
        .play(&[EARLY, PASS, HOLDS, 4, PASS, PASS, 4, PASS])
        .gives("damage_dealt", (4 + 1) * 2 - 1 + (4 - 1))
        .says("(4 + 1 for the weapon) × 2 for the sacrifice − 1 for armour")
        .never_says("ana parries");
}

#[test]
fn a_critical_sacrifice_triples_the_whole_total() {
    effect("sacrifice", "ana.bonus=1").play(&[EARLY, CRITICAL, HOLDS, 4, PASS]).gives("damage_dealt", 33);
}

#[test]
fn shove_costs_a_melee_foe_the_turn_that_it_takes_to_come_back() {
    effect("shove", "ana.tactics.repeat=true")
        .play(&[EARLY, PASS, HOLDS])
        .gives("damage_dealt", 0)
        .gives("orc.attacks", 0)
        .says("orc closes with ana");
}

#[test]
fn nobody_is_shoved_past_the_last_band() {
    effect("shove", "range=distant orc.weapon=ranged orc.attacks=0 max_rounds=4")
        .play(&[EARLY, PASS, HOLDS])
        .says("can go no farther")
        .gives("ana.idle_attacks", 1);
}

#[test]
fn shove_and_sweep_are_not_declared_from_afar() {
    for name in ["shove", "sweep"] {
        effect(name, "ana.weapon=ranged range=far").play(&[EARLY, PASS, 3]).gives("damage_dealt", 3);
    }
}

#[test]
fn sweep_hits_friend_and_foe_with_one_roll_less_each_one_s_armour() {
    effect("sweep", "bea.count=1 bea.armor=1 imp.count=1 imp.armor=9 foes.*.attacks=0")
        .play(&[EARLY, EARLY, PASS, HOLDS, 5, FAIL])
        .gives("orc.damage_taken", 5)
        .gives("imp.damage_taken", 0)
        .gives("bea.damage_taken", 4)
        .gives("ana.damage_taken", 0)
        .gives("ana.damage_dealt", 5);
}

#[test]
fn sweep_spares_those_in_other_bands() {
    effect(
        "sweep",
        "bea.count=1 bea.weapon=ranged range=nearby orc.weapon=ranged orc.attacks=0 max_rounds=2",
    )
    .play(&[EARLY, EARLY, FAIL, PASS, HOLDS, 5, FAIL])
    .gives("damage_dealt", 5)
    .gives("damage_taken", 0);
}

#[test]
fn a_sweep_that_fells_an_ally_with_the_last_foe_wins() {
    effect("sweep", "bea.count=1 bea.hp=2 orc.hp=2")
        .play(&[EARLY, EARLY, PASS, HOLDS, 5, 1])
        .gives("win", 1)
        .gives("down", 1)
        .gives("killed", 0);
}

#[test]
fn vicious_leaves_ongoing_damage_even_if_armour_stops_the_hit() {
    effect("vicious", "orc.armor=9").play(&[EARLY, PASS, HOLDS, 6, 4, PASS]).gives("damage_dealt", 4);
}

#[test]
fn a_foe_that_bleeds_to_death_does_not_attack() {
    effect("vicious", "orc.hp=9").play(&[EARLY, PASS, HOLDS, 6, 4]).gives("win", 1).gives("damage_dealt", 9);
}
