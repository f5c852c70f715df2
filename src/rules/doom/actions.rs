//! Tells the shared traits and actions how they are played in `doom`.

use super::{
    condition::{Fighter, FighterState, Target},
    events::{Cause, Event, Test},
    powers::expand_gift,
    sheets::{Action, ActionKeys, ActionTest, Attribute, Cost, Defence, Doom, Roll, SheetKeys, Weapon},
};
use crate::{
    dice::{Chance, Edge},
    engine::{Side, Whom},
    rules::{
        abilities::{Abilities, ActionRules, Flow, Landing},
        keys::{Word, word},
    },
};
use serde::{Deserialize, de::value::StrDeserializer};
use serde_json::{Map, Value, json};

/// What a `when` can read.
pub(super) const QUANTITIES: &[Word] = &[
    word("armor", &["armour", "armadura"]),
    word("level", &["nivel"]),
    word("doom", &["condena"]),
    word("armed", &["armado"]),
    word("ranged", &["a distancia"]),
    word("shield", &["escudo"]),
];

impl ActionRules for Doom {
    type Sheet = SheetKeys;
    type Action = ActionKeys;

    fn abilities(&self) -> &Abilities<Self> {
        &self.abilities
    }

    fn expand(sheet: &mut Map<String, Value>, rules: &Value) -> Value {
        expand_gift(sheet, rules);
        json!({ "damage": "weapon", "ongoing": sheet.get("ongoing").unwrap_or(&"none".into()) })
    }

    fn mistake_in(action: &Action, side: Side) -> Option<[&'static str; 3]> {
        let (own, is_hostile) = (&action.own, matches!(action.whom(), Whom::Enemies | Whom::Everyone));
        let is_defended = own.defence.as_ref().is_some_and(|ways| ways[..] != [Defence::None]);
        match side {
            Side::Foes if own.test.is_some() => {
                Some(["test", "a foe never rolls", "say how the hero avoids it, with `defence`"])
            }
            Side::Foes if own.cost != Cost::None => {
                Some(["cost", "a foe has no Doom to pay with", "limit it with `uses` or `chance`"])
            }
            Side::Heroes if is_defended => {
                Some(["defence", "a foe never rolls", "say what the hero tests, with `test`"])
            }
            Side::Heroes if own.test == Some(ActionTest::Attack) && !is_hostile => {
                Some(["test", "only an enemy is attacked", "name an attribute"])
            }
            _ if own.doom_roll && action.whom() != Whom::Everyone && is_hostile == (side == Side::Heroes) => {
                Some(["doom_roll", "a foe has no Doom to roll", "remove it"])
            }
            _ => None,
        }
    }

    fn quantity(&self, name: &str, fighter: &FighterState) -> i32 {
        match name {
            "armor" => self.armor(fighter),
            "level" => self.sheet(fighter).level,
            "doom" => fighter.condition.doom.sides().unwrap_or(0) as i32,
            "armed" => self.holds_weapon(fighter).into(),
            "ranged" => self.has_ranged_weapon(fighter).into(),
            _ => self.has_shield(fighter).into(),
        }
    }

    /// A foe whose bow is broken throws whatever comes to hand.
    fn has_ranged_weapon(&self, fighter: &FighterState) -> bool {
        Weapon::Ranged
            == if fighter.side == Side::Foes { self.sheet(fighter).weapon } else { self.weapon(fighter) }
    }

    fn ongoing_step_on(&self) -> i32 {
        self.rules.ongoing_step_on
    }

    fn acts_alone(&self, fighter: &FighterState) -> bool {
        let turn = fighter.condition.turn;
        match fighter.side {
            Side::Heroes => !turn.free_attack && (turn.actions == 0 || self.will_douse(fighter)),
            Side::Foes => fighter.condition.disarmed,
        }
    }

    fn continue_turn(&self, actor: &mut Fighter, target: &mut Target, chance: &mut impl Chance) -> Flow {
        if actor.side == Side::Heroes {
            self.hero_acts(actor, target, chance)
        } else {
            self.foe_acts(actor, target, chance)
        }
    }

    fn flow(&self, actor: &Fighter) -> Flow {
        if actor.side == Side::Heroes { self.hero_flow(actor) } else { self.foe_flow(actor) }
    }

    fn end_turn(&self, actor: &mut Fighter) {
        actor.condition.turn = self.fresh_turn(actor.side);
        (actor.condition.disarmed, actor.condition.pinned) = (false, false);
    }

    fn affords(&self, action: &Action, actor: &Fighter) -> bool {
        self.can_pay(action, actor)
    }

    fn pays_by_habit(&self, action: &Action, actor: &Fighter) -> bool {
        matches!(action.own.cost, Cost::None | Cost::Spell) || self.is_willing(actor)
    }

    fn why_unaffordable(&self, action: &Action, actor: &Fighter) -> &'static str {
        match action.own.cost {
            Cost::Spell => "the spell is lost until a long rest",
            _ if actor.condition.is_doomed() => "there is no Doom left to roll",
            _ => "the Doom die is too low to risk",
        }
    }

    fn pay(&self, action: &Action, actor: &mut Fighter, chance: &mut impl Chance) -> Option<Landing> {
        self.pay_for(action, actor, chance)
    }

    fn strike(
        &self,
        action: &Action,
        actor: &mut Fighter,
        victim: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Landing {
        match (actor.side, victim.side) {
            (Side::Heroes, Side::Foes) => self.hero_attacks(action, actor, victim, chance),
            (Side::Foes, Side::Heroes) => self.foe_attacks(action, actor, victim, chance),
            // Nobody defends against a friend.
            _ => {
                if let Some(damage) = self.roll_damage(action, actor, victim, false, false, chance) {
                    self.hit(action, actor, victim, (damage, self.armor(victim), false), chance);
                }
                Landing::Hit
            }
        }
    }

    fn after_armor(&self, damage: i32, victim: &Fighter, _: &mut impl Chance) -> i32 {
        self.through_armor(damage, self.armor(victim))
    }

    fn apply(&self, action: &Action, victim: &mut Fighter, chance: &mut impl Chance) {
        if action.own.doom_roll {
            self.roll_doom(victim, Cause::Forced, false, chance);
        }
        if action.own.deadly && victim.side == Side::Heroes && victim.hp_at_most(0) {
            victim.condition.dead = true;
            chance.tell(victim.role, Event::IsSlain);
        }
    }

    /// A foe has no attributes, and gets free as often as a hero with 10 would.
    fn escapes(&self, attribute: &str, fighter: &mut Fighter, chance: &mut impl Chance) -> bool {
        match Attribute::deserialize(StrDeserializer::<serde_json::Error>::new(attribute)) {
            Ok(attribute) if fighter.side == Side::Heroes => {
                self.roll_test(fighter, Test::plain(Roll::Other, attribute), chance).passed()
            }
            _ => chance.merged(|chance| chance.die(20, Edge::Plain) < 10),
        }
    }

    fn has_surprise(&self, side: Side, step: usize) -> bool {
        self.steps.surprise(step).favours(side)
    }
}
