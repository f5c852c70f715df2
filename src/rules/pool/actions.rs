//! Tells the shared traits and actions how they are played in `pool`.

use super::{
    events::Purpose,
    gear::WeaponKeys,
    sheets::{
        Action, ActionKeys, Characteristic, Fighter, FighterState, Pool, SheetKeys, Target, Weapon, When,
    },
};
use crate::{
    dice::Chance,
    engine::Side,
    rules::{
        abilities::{Abilities, ActionRules, Flow, Landing},
        keys::{Word, word},
    },
};
use serde::{Deserialize, de::value::StrDeserializer};

/// What a `when` can read.
pub(super) const QUANTITIES: &[Word] = &[
    word("armor", &["armour", "armadura"]),
    word("armed", &["armado"]),
    word("ranged", &["a distancia"]),
    word("staggered", &["aturdido"]),
    word("guarding", &["en guardia"]),
];

impl ActionRules for Pool {
    type Sheet = SheetKeys;
    type Action = ActionKeys;

    fn abilities(&self) -> &Abilities<Self> {
        &self.abilities
    }

    fn quantity(&self, name: &str, fighter: &FighterState) -> i32 {
        match name {
            "armor" => self.highest_armor(fighter),
            "armed" => (self.weapon(fighter) != Weapon::Unarmed).into(),
            "ranged" => self.has_ranged_weapon(fighter).into(),
            "staggered" => fighter.condition.stance.staggered.into(),
            _ => fighter.condition.stance.guarding.into(),
        }
    }

    fn has_ranged_weapon(&self, fighter: &FighterState) -> bool {
        self.weapon(fighter) == Weapon::Ranged
    }

    fn ongoing_step_on(&self) -> i32 {
        self.rules.ongoing_step_on
    }

    fn acts_alone(&self, fighter: &FighterState) -> bool {
        let stance = fighter.condition.stance;
        stance.actions_taken == 0
            && (stance.staggered || (self.guards_by_habit(fighter) && !self.sheet(fighter).chooses("guard")))
    }

    fn continue_turn(&self, actor: &mut Fighter, target: &mut Target, chance: &mut impl Chance) -> Flow {
        self.take_action(actor, target, chance)
    }

    fn flow(&self, actor: &Fighter) -> Flow {
        let stance = actor.condition.stance;
        Flow::on_if(stance.two_actions && stance.actions_taken < 2)
    }

    fn end_turn(&self, actor: &mut Fighter) {
        let stance = &mut actor.condition.stance;
        stance.two_actions &= self.rules.two_actions == When::Always;
        stance.guarding = std::mem::take(&mut stance.raises_guard);
        (stance.actions_taken, stance.is_first_turn) = (0, false);
    }

    fn strike(
        &self,
        action: &Action,
        actor: &mut Fighter,
        victim: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Landing {
        self.make_attack(action, actor, victim, chance)
    }

    fn after_armor(&self, damage: i32, victim: &Fighter, chance: &mut impl Chance) -> i32 {
        damage - self.roll_armor(victim, &WeaponKeys::NONE, chance)
    }

    fn escapes(&self, attribute: &str, fighter: &mut Fighter, chance: &mut impl Chance) -> bool {
        Characteristic::deserialize(StrDeserializer::<serde_json::Error>::new(attribute)).is_ok_and(
            |characteristic| {
                chance.merged(|chance| {
                    self.roll(fighter, characteristic, self.rules.escape_difficulty, Purpose::Escape, chance)
                        > 0
                })
            },
        )
    }

    fn has_surprise(&self, side: Side, step: usize) -> bool {
        self.steps.surprise(step).favours(side)
    }
}
