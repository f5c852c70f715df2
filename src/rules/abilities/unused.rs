//! Tells a replay why a combatant passed over some of its actions.

use super::{
    action::Action,
    events::{Event, Reason},
    sheets::Pick,
    system::{ActionRules, Play},
};
use crate::{
    dice::Chance,
    engine::{Fighter, Target},
};

impl<R: ActionRules> Play<'_, R> {
    /// Gives the reason for each action that comes before the one that was `taken`.
    pub(crate) fn explain_choice(
        &self,
        taken: &Action<R::Action>,
        actor: &Fighter<R::Condition>,
        target: &Target<R::Condition>,
        chance: &mut impl Chance,
    ) {
        if !chance.is_told() {
            return;
        }
        let sheet = self.sheet(actor);
        if sheet.shared.tactics.pick == Pick::Random && !taken.is_plain() {
            return;
        }
        for action in sheet.actions.iter().take_while(|action| action.id != taken.id) {
            if action.is_main() {
                let reason = self.why_unused(action, actor, target);
                chance.tell(actor.role, Event::LeavesUnused { action: &action.name, reason });
            }
        }
    }

    fn why_unused(
        &self,
        action: &Action<R::Action>,
        actor: &Fighter<R::Condition>,
        target: &Target<R::Condition>,
    ) -> Reason<'_> {
        let when = action.condition.and_then(|number| Some(self.whens.get_index(number.into())?.0.as_str()));
        if !self.rules.affords(action, actor) {
            Reason::Price(self.rules.why_unaffordable(action, actor))
        } else if !self.is_available(action, actor) {
            Reason::NoUses
        } else if !self.has_candidate(action, actor, target) {
            Reason::NoTarget { when }
        } else if self.sheet(actor).chooses(&action.name) {
            Reason::Choice
        } else if action.chance.is_some() {
            Reason::Chance
        } else {
            Reason::NoTarget { when }
        }
    }
}
