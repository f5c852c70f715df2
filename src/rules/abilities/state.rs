//! What traits and actions keep in a combatant's condition.

use super::action::MAX_ACTIONS;
use crate::{dice::UsageDie, engine::Aim};

/// The most traits that the actions of one scenario can inflict.
pub(crate) const MAX_INFLICTED: usize = 32;

/// As a duration: until the fight ends.
pub(super) const WHOLE_FIGHT: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AbilityState {
    pub(crate) ongoing: UsageDie,
    pub(crate) weapon_lost: bool,
    pub(crate) shield_lost: bool,
    pub(crate) armor_lost: u8,
    /// Has yet to be summoned.
    pub(super) is_waiting: bool,
    /// How many its side began this fight with, if anyone's morale depends on that.
    pub(super) side_size: u8,
    /// A bit for each trait that it has been given, and the turns that each has left.
    pub(super) inflicted: u32,
    turns_left: [u8; MAX_INFLICTED],
    /// By action, the uses that are gone.
    spent: [u8; MAX_ACTIONS],
    /// A bit for each of its sheet's conditional traits that holds. It is 0 between procedures.
    pub(super) holding: u32,
    pub(super) turn: TurnState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct TurnState {
    pub(super) ongoing_rolled: bool,
    /// What happens at the start of a turn is over. It stays false where nothing does.
    pub(super) is_open: bool,
    /// A bit for each action that is no longer considered for the one in hand.
    pub(super) ruled_out: u32,
    pub(super) pending: Option<Pending>,
}

/// An action that goes on in the next procedure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pending {
    pub(super) action: Option<u8>,
    pub(super) aim: Aim,
    pub(super) progress: ActionProgress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ActionProgress {
    /// It is looking for a target.
    Seeking,
    /// Its target is settled.
    Aimed,
    /// It has been paid for, and can reach so many more victims.
    Spreading { left: u8 },
}

/// What gives an action its uses back, from the most frequent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Recovery {
    #[default]
    Fight,
    Rest,
    Day,
}

impl AbilityState {
    /// Ongoing dice don't stack: the larger stays.
    pub(crate) fn afflict(&mut self, ongoing: UsageDie) {
        self.ongoing = self.ongoing.max(ongoing);
    }

    /// Whether an action has more to do in the next procedure.
    pub(crate) fn is_in_action(&self) -> bool {
        self.turn.pending.is_some()
    }

    pub(crate) fn spent(&self, action: Option<u8>) -> u8 {
        action.map_or(0, |id| self.spent[usize::from(id)])
    }

    pub(crate) fn set_spent(&mut self, action: Option<u8>, uses: u8) {
        action.into_iter().for_each(|id| self.spent[usize::from(id)] = uses);
    }

    /// Of two durations the longer stays.
    pub(super) fn inflict(&mut self, slot: u8, turns: u8) {
        let left = &mut self.turns_left[usize::from(slot)];
        *left = turns.max(*left);
        self.inflicted |= u32::from(*left > 0) << slot;
    }

    pub(super) fn cure(&mut self, slot: u8) {
        self.turns_left[usize::from(slot)] = 0;
        self.inflicted &= !(1 << slot);
    }

    /// Counts a turn off a trait, and says whether that ended it.
    pub(super) fn count_down(&mut self, slot: u8) -> bool {
        let left = self.turns_left[usize::from(slot)];
        match left {
            1 => self.cure(slot),
            WHOLE_FIGHT => {}
            _ => self.turns_left[usize::from(slot)] -= 1,
        }
        left == 1
    }

    /// Drops all that lasts no longer than a step of the day.
    pub(super) fn end_step(&mut self) {
        let Self { weapon_lost, shield_lost, armor_lost, spent, .. } = *self;
        *self = Self { weapon_lost, shield_lost, armor_lost, spent, ..Self::default() };
    }

    pub(crate) fn replace_gear(&mut self) {
        (self.weapon_lost, self.shield_lost, self.armor_lost) = (false, false, 0);
    }
}

/// The places of the bits that are set, in ascending order.
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        place
    })
}
