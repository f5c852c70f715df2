//! What traits and actions need from a combat system.

use super::{action::Action, catalogue::Abilities, state::AbilityState};
use crate::{
    dice::Chance,
    engine::{Fighter, FighterState, Rules, Side, Target},
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::ops::Deref;

pub(crate) trait ActionRules:
    Rules<Condition: AsRef<AbilityState> + AsMut<AbilityState>> + Sized
{
    /// The keys of a sheet that only this system has.
    type Sheet: DeserializeOwned + Send + Sync;
    /// The same of an action.
    type Action: DeserializeOwned + Default + Send + Sync;

    fn abilities(&self) -> &Abilities<Self>;

    /// Turns the keys of a sheet or a trait that are short for actions into those actions, and returns the keys of
    /// its plain attack.
    fn expand(_sheet: &mut Map<String, Value>, _rules: &Value) -> Value {
        serde_json::json!({ "damage": "weapon" })
    }

    /// The key at fault, the cause and the fix, if an action of this side cannot be played as written.
    fn mistake_in(_action: &Action<Self::Action>, _side: Side) -> Option<[&'static str; 3]> {
        None
    }

    /// One of the system's own numbers that a `when` can read. A die is its sides, and a flag is 0 or 1.
    fn quantity(&self, name: &str, fighter: &FighterState<Self::Condition>) -> i32;

    fn has_ranged_weapon(&self, fighter: &FighterState<Self::Condition>) -> bool;

    /// Ongoing damage steps down on a roll up to this.
    fn ongoing_step_on(&self) -> i32;

    /// Whether the combatant's next procedure can do without a target, as far as the system goes.
    fn acts_alone(&self, fighter: &FighterState<Self::Condition>) -> bool;

    /// Plays the next part of a turn that is open, taking any action through [`Play::select`] and [`Play::take`].
    fn continue_turn(
        &self,
        actor: &mut Fighter<Self::Condition>,
        target: &mut Target<Self::Condition>,
        chance: &mut impl Chance,
    ) -> Flow;

    /// Whether a turn goes on, once an action is over.
    fn flow(&self, actor: &Fighter<Self::Condition>) -> Flow;

    /// Makes a combatant ready for its next turn.
    fn end_turn(&self, actor: &mut Fighter<Self::Condition>);

    /// Whether the combatant can and would pay an action's price.
    fn affords(&self, _action: &Action<Self::Action>, _actor: &Fighter<Self::Condition>) -> bool {
        true
    }

    /// Whether it would also pay that price by habit, with no choice in the matter.
    fn pays_by_habit(&self, _action: &Action<Self::Action>, _actor: &Fighter<Self::Condition>) -> bool {
        true
    }

    /// In words, why it would not.
    fn why_unaffordable(
        &self,
        _action: &Action<Self::Action>,
        _actor: &Fighter<Self::Condition>,
    ) -> &'static str {
        "its price is too high"
    }

    /// Pays an action's price. Returns how it failed, if it comes to nothing.
    fn pay(
        &self,
        _action: &Action<Self::Action>,
        _actor: &mut Fighter<Self::Condition>,
        _chance: &mut impl Chance,
    ) -> Option<Landing> {
        None
    }

    /// Rolls whether an action lands on someone else, and deals its damage through [`Play::wound`].
    fn strike(
        &self,
        action: &Action<Self::Action>,
        actor: &mut Fighter<Self::Condition>,
        victim: &mut Fighter<Self::Condition>,
        chance: &mut impl Chance,
    ) -> Landing;

    /// What is left of an action's damage to its own user.
    fn after_armor(&self, damage: i32, victim: &Fighter<Self::Condition>, chance: &mut impl Chance) -> i32;

    /// Applies the effects that only this system has, to one on whom an action has landed.
    fn apply(
        &self,
        _action: &Action<Self::Action>,
        _victim: &mut Fighter<Self::Condition>,
        _chance: &mut impl Chance,
    ) {
    }

    /// Whether a combatant passes a test of this attribute, to be rid of a trait.
    fn escapes(
        &self,
        attribute: &str,
        fighter: &mut Fighter<Self::Condition>,
        chance: &mut impl Chance,
    ) -> bool;

    /// Whether this side takes the other by surprise in a step.
    fn has_surprise(&self, side: Side, step: usize) -> bool;

    fn play(&self) -> Play<'_, Self> {
        Play { rules: self, abilities: self.abilities() }
    }
}

/// Whether a turn has more to come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    GoesOn,
    Ends,
}

impl Flow {
    pub(crate) fn on_if(has_more: bool) -> Self {
        if has_more { Self::GoesOn } else { Self::Ends }
    }
}

/// How an action fared, from its user's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Landing {
    Fumble,
    Miss,
    Hit,
    Critical,
}

/// A scenario's traits and actions, with the rules under which they are played.
pub(crate) struct Play<'r, R: ActionRules> {
    pub(super) rules: &'r R,
    pub(super) abilities: &'r Abilities<R>,
}

impl<R: ActionRules> Deref for Play<'_, R> {
    type Target = Abilities<R>;

    fn deref(&self) -> &Abilities<R> {
        self.abilities
    }
}
