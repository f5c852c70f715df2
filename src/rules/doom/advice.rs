//! What the analyses need to know of `doom`.

use crate::rules::{advice::Advice, common_keys::BONUS};

pub(super) const ADVICE: Advice = Advice {
    weapon_bonus: BONUS.name,
    surprise_is_order: &[],
    open_question: |_| None,
    // Every bow in the rulebook takes two hands.
    conflicts: &[[("shield", "true"), ("weapon", "two-handed")], [("shield", "true"), ("weapon", "ranged")]],
};
