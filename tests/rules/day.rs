//! What carries over a day, and how its figures add up.

use crate::doom::*;

const TWO_FIGHTS: &str = "{ fight.orc = 1 }, { fight.orc = 1 }";

#[test]
fn hit_points_and_doom_carry_over_while_rounds_and_damage_add_up() {
    day(TWO_FIGHTS, "orc.hp=3 max_rounds=2")
        .play(&[LATE, FUMBLE, STEPS, PASS, 6, LATE, FAIL, FAIL, PASS, PASS, 6])
        .gives("steps.1.hp_left", 16)
        .gives("steps.1.rounds", 1)
        .gives("steps.2.doom.d4", 1)
        .gives("hp_left", 12)
        .gives("rounds", 3)
        .gives("damage_dealt", 6)
        .gives("damage_taken", 8)
        .gives("win", 1);
}

#[test]
fn ongoing_damage_and_unused_actions_end_with_their_fight() {
    day(TWO_FIGHTS, "orc.hp=1 orc.ongoing=d6 ana.tactics.repeat=true")
        .play(&[LATE, FAIL, 5, PASS, 1, EARLY, FAIL, PASS, HOLDS, 1])
        .gives("damage_taken", 9);
}

#[test]
fn each_fight_has_its_own_foes_range_and_surprise_and_starts_from_the_first_band() {
    let steps = "{ fight.orc = 1, range = 'nearby' }, { fight.imp = 2, surprise = 'foes' }";
    day(steps, "foes.*.hp=1 max_rounds=2")
        .play(&[EARLY, PASS, PASS, 1, EARLY, FAIL, FAIL, PASS, 1, FAIL, PASS, 1])
        .gives("imp.1.attacks", 1)
        .gives("imp.2.attacks", 2)
        .gives("win", 1);
}

#[test]
fn a_lost_day_stops_and_is_carried_forward() {
    day("{ fight.orc = 1 }, { rest = 'long' }, { fight.orc = 1 }", "ana.hp=4")
        .play(&[LATE, FAIL])
        .gives("steps.1.reached", 1)
        .gives("steps.2.reached", 0)
        .gives("steps.3.loss", 1)
        .gives("steps.3.killed", 1)
        .gives("steps.3.rounds", 1)
        .gives("steps.3.heroes.ana.standing", 0)
        .gives("hp_left", 0);
}

#[test]
fn a_draw_stops_the_day_where_it_stands() {
    day("{ fight.orc = 1 }, { rest = 'long' }", "")
        .play(&[EARLY, FAIL, FAIL])
        .gives("draw", 1)
        .gives("steps.2.reached", 0)
        .gives("hp_left", 16);
}

#[test]
fn the_spared_roll_on_the_helpless_table_but_their_day_is_still_lost() {
    let spared = day(TWO_FIGHTS, "ana.hp=4 rules.defeat=spared");
    spared.play(&[LATE, FAIL, 1]).gives("loss", 1).gives("killed", 0).gives("steps.2.reached", 0);
    spared.play(&[LATE, FAIL, 6]).gives("killed", 1);
}

#[test]
fn a_closing_rest_hides_no_doom_and_no_fall() {
    day("{ test = 'dex', damage = 99 }, { rest = 'long' }", "bea.count=1 ana.doom=d4")
        .play(&[FUMBLE, STEPS, PASS, 1, 1])
        .gives("steps.1.doom.depleted", 1)
        .gives("steps.1.down", 1)
        .gives("doom.d4", 1)
        .gives("down", 0)
        .gives("doomed", 1)
        .gives("ana.fell", 1)
        .gives("damage_taken", 20);
}

#[test]
fn half_the_party_is_rounded_up() {
    let hazard = day("{ test = 'dex', damage = 1 }", "bea.count=2 heroes.*.doom=d4");
    hazard.play(&[FUMBLE, STEPS, PASS, PASS]).gives("steps.1.doomed", 1).gives("steps.1.half_doomed", 0);
    hazard.play(&[FUMBLE, STEPS, FUMBLE, STEPS, PASS]).gives("steps.1.half_doomed", 1);
}

#[test]
fn a_step_s_figures_cover_all_trials_beside_the_share_that_reached_it() {
    let pit = "{ test = 'dex', damage = 99 }";
    day(&[pit; 3].join(","), "")
        .solve()
        .gives("steps.3.reached", 0.45 * 0.45)
        .gives("steps.2.hp_left", 20.0 * 0.45 * 0.45)
        .gives("steps.2.killed", 1.0 - 0.45 * 0.45)
        .gives("win", 0.45_f64.powi(3));
}
