//! Initiative, actions, guards and morale.

use super::*;

/// Everyone shoots, so that a miss is one die.
fn archers(changes: &str) -> Table {
    fight(&format!("heroes.*.weapon=ranged foes.*.weapon=ranged {changes}"))
}

const MISS: Roll = Die(100);
const HIT: Roll = Die(1);

#[test]
fn a_tie_in_initiative_is_settled_by_a_fair_die() {
    archers("").roll(&[Hits(4), Hits(4), Die(1), HIT, Hits(1), MISS]).gives("damage_dealt", 1);
    archers("").roll(&[Hits(4), Hits(4), Die(2), HIT, Hits(1), MISS]).gives("damage_taken", 1);
    // Of three who tie, each is first one time in three, and the first shot decides the fight.
    archers("bea.count=1 heroes.*.spd=0 orc.spd=0 heroes.*.aim=100 orc.aim=100 heroes.*.bonus=99")
        .solve()
        .gives("orc.attacks", 1.0 / 3.0);
}

#[test]
fn doubling_every_enemy_gives_two_actions_in_every_round() {
    archers("max_rounds=2").roll(&[&[Hits(6), Hits(3)][..], &[MISS; 6]].concat()).gives("ana.attacks", 4);
    archers("").roll(&[Hits(0), Hits(1), MISS, MISS, MISS]).gives("orc.attacks", 2);
    archers("imp.count=1").roll(&[Hits(6), Hits(3), Hits(4), MISS, MISS, MISS]).gives("ana.attacks", 1);
    archers("bea.count=1").roll(&[Hits(6), Hits(5), Hits(3), MISS, MISS, MISS, MISS]).gives("ana.attacks", 2);
}

#[test]
fn two_actions_can_be_for_the_first_round_or_never() {
    let fast = |when: &str, shots| {
        archers(&format!("max_rounds=2 rules.two_actions={when}"))
            .roll(&[vec![Hits(6), Hits(3)], vec![MISS; shots]].concat())
    };
    fast("first-round", 5).gives("ana.attacks", 3);
    fast("never", 4).gives("ana.attacks", 2);
}

#[test]
fn each_action_picks_its_own_target() {
    archers("orc.hp=1 imp.count=1")
        .roll(&[Hits(6), Hits(3), Hits(2), HIT, Hits(1), HIT, Hits(2), MISS])
        .gives("imp.damage_taken", 2);
}

#[test]
fn an_attacker_felled_by_a_counter_has_no_second_action() {
    fight("ana.hp=2")
        .roll(&[Hits(6), Hits(3), Hits(0), Hits(1), Hits(2)])
        .gives("loss", 1)
        .gives("attacks", 1);
}

#[test]
fn an_attacker_staggered_by_a_counter_finishes_this_turn_and_loses_the_next() {
    fight("rules.counter_staggers=true orc.tactics.guard=always max_rounds=2")
        .roll(&[Hits(6), Hits(3), Hits(0), Hits(1), Hits(2), Hits(4), Hits(5)])
        .gives("ana.attacks", 2)
        .gives("ana.turns_lost", 1);
}

#[test]
fn surprise_goes_first_but_doubles_are_still_judged_on_the_rolls() {
    archers("surprise=foes")
        .roll(&[Hits(6), Hits(3), HIT, Hits(1), MISS, MISS])
        .gives("damage_taken", 1)
        .gives("ana.attacks", 2);
    archers("surprise=heroes").roll(&[Hits(4), Hits(3), MISS, MISS]).gives("ana.attacks", 1);
}

#[test]
fn surprise_can_instead_make_that_side_s_roll_easier() {
    let easier = archers("surprise=heroes rules.surprise=easier");
    easier.roll(&[All(4), All(4), MISS, MISS, MISS]).gives("ana.attacks", 2);
    easier.roll(&[Hits(3), Hits(4), HIT, Hits(1), MISS]).gives("damage_taken", 1);
}

#[test]
fn staggering_does_not_stack() {
    let blow = [Hits(5), Hits(0), Hits(1)];
    let dodged = [Hits(4), Hits(5)];
    fight("max_rounds=2")
        .roll(&[&[Hits(6), Hits(3)][..], &blow, &blow, &dodged, &dodged, &dodged].concat())
        .gives("orc.turns_lost", 1)
        .gives("orc.attacks", 1);
}

#[test]
fn a_first_round_guard_is_dropped_as_the_next_turn_starts() {
    fight("orc.tactics.guard=first-round max_rounds=2")
        .roll(&[Hits(3), Hits(5), Hits(6), All(4), Hits(4), Hits(5), Hits(6), All(4), Hits(1)])
        .gives("orc.attacks", 1)
        .gives("damage_dealt", 1);
}

#[test]
fn a_staggered_guard_is_off_guard_until_its_next_turn() {
    attack_a_guard("max_rounds=2", &[Hits(5), Hits(0), Hits(1), Hits(6), All(4), Hits(1)])
        .gives("damage_dealt", 2);
}

#[test]
fn two_who_only_guard_draw() {
    let solved = fight("ana.tactics.guard=always orc.tactics.guard=always max_rounds=7").solve();
    solved.gives("draw", 1).gives("rounds", 7);
}

#[test]
fn the_unconscious_are_no_target_and_count_towards_morale() {
    let knocked_out = [Hits(5), Hits(4), Hits(3), HIT, Hits(10), Die(99)];
    archers("imp.count=1 imp.flee_at=0.5").roll(&knocked_out).gives("win", 1).gives("imp.fled", 1);
    archers("imp.count=1 max_rounds=2")
        .roll(&[&knocked_out[..], &[MISS, HIT, Hits(2), MISS]].concat())
        .gives("imp.damage_taken", 2);
}
