//! What differs in `pool`.

use super::written;
use crate::{Outcome, pool::*};

/// Ana takes one action against an orc who never does.
#[track_caller]
fn acts(lines: &str, rolls: &[Roll]) -> Outcome {
    written(CAST, &format!("orc.cannot_act = true\n{lines}")).roll(&[&[Hits(5), Hits(3)], rolls].concat())
}

#[test]
fn a_characteristic_opposes_an_action_with_its_dice() {
    let spit = "ana.actions.spit = { damage = 3, defence = 'con' }";
    acts(spit, &[Hits(4), Hits(5)]).gives("damage_dealt", 0);
    acts(spit, &[Hits(5), Hits(4)]).gives("damage_dealt", 3);
}

#[test]
fn with_no_defence_it_lands_unless_it_has_a_test() {
    acts("ana.actions.a = { damage = 3, defence = 'none' }", &[]).gives("damage_dealt", 3);
    acts("ana.actions.a = { damage = 3, defence = 'none', test = 'aim' }", &[Die(51)])
        .gives("damage_dealt", 0);
}

#[test]
fn a_weapon_changes_a_pool_adds_to_a_blow_or_pierces() {
    let maul = "traits.maul = { add.bonus = 2, actions.smash = { damage = 'weapon + 1', pierce = true } }
                ana.with = maul
                orc.armor = 5";
    acts(maul, &[Hits(5), Hits(1), Hits(2)]).gives("damage_dealt", 5);
}

#[test]
fn a_held_victim_needs_one_success_to_get_free() {
    let grab = "traits.held = { until = 'str' }\nana.actions.grab = { defence = 'none', inflicts = 'held' }";
    acts(grab, &[All(9)]).never_says("is rid of");
    acts(grab, &[Hits(1)]).says("is rid of held");
}
