//! The engines agree on every script that is shipped.

use super::{
    agreement::{assert_engines_agree, assert_tables_agree},
    *,
};

#[test]
fn every_engine_agrees_on_the_duels() {
    for name in ["d20-duel", "attrition-duel", "exploding-duel", "push-duel"] {
        assert!(assert_engines_agree(&example(name)), "{name} did not suit every engine");
    }
}

#[test]
fn tables_agree_with_dice_on_parties_and_days() {
    assert_tables_agree(&example("d20-party"));
    assert_tables_agree(&example("d20-day"));
    for name in ["attrition-duel", "exploding-duel", "push-duel"] {
        assert_tables_agree(
            &example(name).set_all([("heroes.*.count", "2"), ("foes.*.count", "2")]).unwrap(),
        );
    }
}
