//! Which action a combatant takes next, and on whom.
//!
//! The engine offers the enemy whom a plain attack would go for. An action that wants another target ends the
//! procedure with a new aim, and looks at the candidates one by one.

use super::{
    action::{Action, Trigger},
    judge::Other,
    sheets::Pick,
    state::{ActionProgress, Pending},
    system::{ActionRules, Play},
};
use crate::{
    dice::{Chance, Edge},
    engine::{Aim, Except, Fighter, FighterState, Search, Target, Targeting, Whom},
};
use smallvec::SmallVec;

impl<'r, R: ActionRules> Play<'r, R> {
    /// The next action of a turn: the plain attack, if no other is allowed. With none, the procedure has to end, and
    /// the next will take the matter up.
    pub(crate) fn select(
        &self,
        actor: &mut Fighter<R::Condition>,
        target: &mut Target<R::Condition>,
        chance: &mut impl Chance,
    ) -> Option<&'r Action<R::Action>> {
        let action = self.select_among(None, actor, target, chance)?;
        actor.condition.as_mut().turn.ruled_out = 0;
        Some(action)
    }

    /// As [`Self::select`], where only the plain attack is allowed.
    pub(crate) fn select_plain(
        &self,
        actor: &mut Fighter<R::Condition>,
        target: &mut Target<R::Condition>,
        chance: &mut impl Chance,
    ) -> Option<&'r Action<R::Action>> {
        if self.has_actions {
            actor.condition.as_mut().turn.ruled_out = u32::MAX;
        }
        self.select(actor, target, chance)
    }

    /// As [`Self::select`], among the actions that have this trigger. The plain attack says that none is left.
    pub(super) fn select_among(
        &self,
        trigger: Option<Trigger>,
        actor: &mut Fighter<R::Condition>,
        target: &mut Target<R::Condition>,
        chance: &mut impl Chance,
    ) -> Option<&'r Action<R::Action>> {
        let sheet = self.abilities.sheet(actor);
        if let Some(pending) = actor.condition.as_mut().turn.pending.take() {
            let Some(action) = sheet.action(pending.action) else {
                // It came from a trait that does not hold with this target.
                actor.condition.as_mut().turn.ruled_out |= pending.action.map_or(0, |id| 1 << id);
                return None;
            };
            return if pending.progress == ActionProgress::Aimed {
                Some(action)
            } else {
                self.consider(action, pending.aim, actor, target, chance)
            };
        }
        let action = self.pick(trigger, actor, target, chance)?;
        let aim = self.aim_of(action, actor);
        if aim.whom == Whom::Nobody || (action.is_plain() && trigger.is_some()) {
            return Some(action);
        }
        // Several victims are taken in file order, which need not start with the one who was offered.
        let is_first =
            !action.has_many_victims() || !actor.facts.any(self.candidates(action, actor, Except::Tried));
        if !is_first || !self.was_offered_by(aim, action, actor) || target.other().is_none() {
            return self.defer(action, aim, ActionProgress::Seeking, actor);
        }
        let anyone_chooses =
            sheet.plays_best() || target.other().is_some_and(|other| self.sheet(other).plays_best());
        if anyone_chooses && chance.has_rolled() {
            return self.defer(action, Aim { whom: Whom::Same, ..aim }, ActionProgress::Seeking, actor);
        }
        self.consider(action, aim, actor, target, chance)
    }

    /// Ends the procedure so that the next can go on with the same action and target, before any of its dice.
    pub(crate) fn hold(&self, action: &Action<R::Action>, actor: &mut Fighter<R::Condition>) {
        self.defer(action, Aim { whom: Whom::Same, ..Aim::default() }, ActionProgress::Aimed, actor);
    }

    pub(super) fn defer(
        &self,
        action: &Action<R::Action>,
        aim: Aim,
        progress: ActionProgress,
        actor: &mut Fighter<R::Condition>,
    ) -> Option<&'r Action<R::Action>> {
        actor.condition.as_mut().turn.pending = Some(Pending { action: action.id, aim, progress });
        None
    }

    /// Goes through the list. With none, a `chance` has failed and a choice is still to come.
    fn pick(
        &self,
        trigger: Option<Trigger>,
        actor: &mut Fighter<R::Condition>,
        target: &mut Target<R::Condition>,
        chance: &mut impl Chance,
    ) -> Option<&'r Action<R::Action>> {
        let sheet = self.abilities.sheet(actor);
        while !sheet.actions.is_empty() {
            let ruled_out = actor.condition.as_ref().turn.ruled_out;
            let mut allowed = sheet.actions.iter().filter(|action| {
                action.on == trigger
                    && ruled_out & action.bit() == 0
                    && self.is_available(action, actor)
                    && self.has_candidate(action, actor, target)
            });
            let action = if trigger.is_none() && sheet.shared.tactics.pick == Pick::Random {
                let allowed: SmallVec<[_; 8]> = allowed.collect();
                self.pick_at_random(&allowed, actor, chance)
            } else {
                allowed.find(|action| {
                    let mut options = [Taking::Takes(&action.name), Taking::Skips(&action.name)];
                    options.rotate_left(usize::from(!self.rules.pays_by_habit(action, actor)));
                    trigger.is_some()
                        || !sheet.chooses(&action.name)
                        || actor.choose(&action.name, &options, chance).is_taken()
                })
            };
            let Some(action) = action else { break };
            let turn = &mut actor.condition.as_mut().turn;
            if trigger.is_some() || sheet.shared.tactics.pick == Pick::First {
                // Should it find no target, the list goes on from here.
                turn.ruled_out |= sheet
                    .actions
                    .iter()
                    .take_while(|earlier| earlier.id != action.id)
                    .filter(|earlier| earlier.on == trigger)
                    .fold(0, |bits, earlier| bits | earlier.bit());
            }
            if action.chance.is_none_or(|odds| happens(odds, chance)) {
                return Some(action);
            }
            turn.ruled_out |= action.bit();
            if sheet.plays_best() {
                return None;
            }
        }
        Some(&sheet.plain_attack)
    }

    fn pick_at_random(
        &self,
        allowed: &[&'r Action<R::Action>],
        actor: &Fighter<R::Condition>,
        chance: &mut impl Chance,
    ) -> Option<&'r Action<R::Action>> {
        let chosen = allowed.iter().filter(|action| self.sheet(actor).chooses(&action.name));
        let options: SmallVec<[_; 8]> =
            [Taking::AtRandom].into_iter().chain(chosen.map(|action| Taking::Takes(&action.name))).collect();
        let usual: SmallVec<[_; 8]> =
            allowed.iter().filter(|action| self.rules.pays_by_habit(action, actor)).collect();
        let opened_by = |option| if let Taking::Takes(name) = option { vec![name] } else { Vec::new() };
        match actor.choose_among(&options, opened_by, chance) {
            Taking::Takes(name) => allowed.iter().find(|action| action.name == name).copied(),
            _ if usual.len() < 2 => usual.first().map(|action| **action),
            _ => Some(usual[chance.die(usual.len() as u32, Edge::Plain) as usize - 1]),
        }
    }

    /// Whether it has a use left, and its price can be paid.
    pub(super) fn is_available(&self, action: &Action<R::Action>, actor: &Fighter<R::Condition>) -> bool {
        let uses = action.uses.or(action.summons.as_ref().map(|_| 1.0));
        uses.is_none_or(|uses| f64::from(actor.condition.as_ref().spent(action.id)) < uses)
            && self.rules.affords(action, actor)
    }

    /// Whether a turn that has had the actions with these bits might take another.
    pub(crate) fn has_other_action(
        &self,
        actor: &Fighter<R::Condition>,
        is_new: impl Fn(&Action<R::Action>) -> bool,
    ) -> bool {
        let mut actions = self.sheet(actor).actions.iter();
        self.may_change(actor)
            || actions.any(|action| action.is_main() && is_new(action) && self.is_available(action, actor))
    }

    /// Whether it has traits that may hold in its next action and not in this one.
    pub(crate) fn may_change(&self, actor: &FighterState<R::Condition>) -> bool {
        !self.variants(actor).traits.conditional.is_empty()
    }

    pub(super) fn has_candidate(
        &self,
        action: &Action<R::Action>,
        actor: &Fighter<R::Condition>,
        target: &Target<R::Condition>,
    ) -> bool {
        let offered = if let Target::Other(other) = target { Some(&**other) } else { None };
        match action.whom() {
            Whom::Nobody => {
                (!action.only_heals() || actor.hp_at_most(actor.max_hp() - 1))
                    && self.holds(action.condition, actor, &Other::Nobody) == Some(true)
            }
            Whom::Enemies | Whom::Everyone
                if offered.is_some_and(|offered| self.suits(action, actor, offered)) =>
            {
                true
            }
            _ => {
                self.holds(action.condition, actor, &Other::Unknown) != Some(false)
                    && actor.facts.any(self.candidates(action, actor, Except::Nobody))
            }
        }
    }

    pub(super) fn aim_of(&self, action: &Action<R::Action>, actor: &FighterState<R::Condition>) -> Aim {
        let (whom, any_range) = (action.whom(), self.has_distances && self.reach(action, actor) > 0);
        let targeting = match whom {
            _ if action.has_many_victims() => Targeting::First,
            Whom::Enemies => self.sheet(actor).shared.tactics.target,
            _ => Targeting::Weakest,
        };
        Aim { whom, targeting, any_range, resumes: false }
    }

    /// Whether the target on offer is the one that this aim would find first.
    fn was_offered_by(
        &self,
        aim: Aim,
        action: &Action<R::Action>,
        actor: &FighterState<R::Condition>,
    ) -> bool {
        let mut unjudged = *actor;
        unjudged.condition.as_mut().holding = 0;
        let usual = self.aim_of(&self.sheet(&unjudged).plain_attack, &unjudged);
        aim == usual || (action.has_many_victims() && matches!(aim.whom, Whom::Enemies | Whom::Everyone))
    }

    /// Takes the target on offer, or asks for the next.
    fn consider(
        &self,
        action: &'r Action<R::Action>,
        aim: Aim,
        actor: &mut Fighter<R::Condition>,
        target: &mut Target<R::Condition>,
        chance: &impl Chance,
    ) -> Option<&'r Action<R::Action>> {
        let has_more = || actor.facts.any(self.candidates(action, actor, Except::Tried));
        let offered = match target {
            Target::Nobody => None,
            Target::Oneself => Some(&*actor),
            Target::Other(other) => Some(&**other),
        };
        let is_taken = offered.is_some_and(|offered| self.suits(action, actor, offered));
        let chooses =
            is_taken && !action.has_many_victims() && self.sheet(actor).chooses("target") && has_more();
        if is_taken
            && (!chooses
                || actor.choose("target", &[Targeted::This, Targeted::Another], chance) == Targeted::This)
        {
            return Some(action);
        }
        if offered.is_some() && has_more() {
            return self.defer(
                action,
                Aim { whom: action.whom(), resumes: true, ..aim },
                ActionProgress::Seeking,
                actor,
            );
        }
        actor.condition.as_mut().turn.ruled_out |= action.bit();
        None
    }

    /// Whether anyone else stands within so many range bands, whom an aim that resumes would still find.
    pub(crate) fn has_untried(&self, actor: &Fighter<R::Condition>, within: u8) -> bool {
        actor.facts.any(Search { side: None, within, except: Except::Tried, ..Search::of(actor.side) })
    }
}

/// Rolls a chance on the smallest die that can show it to a millionth.
pub(super) fn happens(odds: f64, chance: &mut impl Chance) -> bool {
    let fits = |sides: &u32| (odds * f64::from(*sides) - (odds * f64::from(*sides)).round()).abs() < 1e-6;
    let sides = (1..=20).chain([100, 1_000, 10_000]).find(fits).unwrap_or(1_000_000);
    let good = (odds * f64::from(sides)).round() as u32;
    if good == 0 || good >= sides { good > 0 } else { chance.successes(1, sides, sides + 1 - good) == 1 }
}

#[derive(Clone, Copy)]
enum Taking<'a> {
    Takes(&'a str),
    Skips(&'a str),
    AtRandom,
}

impl Taking<'_> {
    fn is_taken(self) -> bool {
        matches!(self, Self::Takes(_))
    }
}

impl std::fmt::Display for Taking<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Takes(name) => write!(f, "use {name}"),
            Self::Skips(name) => write!(f, "leave {name} unused"),
            Self::AtRandom => f.write_str("act at random"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Targeted {
    This,
    Another,
}

impl std::fmt::Display for Targeted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if *self == Self::This { "go for this target" } else { "go for another target" })
    }
}
