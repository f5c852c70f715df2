//! Plain archetypes for `like`. The rulebook has no creatures, so these are ours.

use crate::rules::registry::{Creature, creature};

pub(super) const NOTE: &str = "Built-in archetypes are doomdie's own: the rulebook lists no creatures.";

pub(super) const CREATURES: &[Creature] = &[
    creature("peasant", "campesino", "{ str = 6, dex = 6, agi = 6, spd = 6, con = 6, self_control = 30 }"),
    creature("bandit", "bandido", "{ str = 9, dex = 9, agi = 7, spd = 7, con = 7, bonus = 2 }"),
    creature("soldier", "soldado", r#"{ dex = 11, agi = 8, bonus = 3, tactics.defence = "parry" }"#),
    creature("archer", "arquero", r#"{ str = 8, con = 8, aim = 65, bonus = 2, weapon = "ranged" }"#),
    creature("duellist", "duelista", "{ str = 8, dex = 13, agi = 13, spd = 12, con = 8, bonus = 2 }"),
    creature("brute", "bruto", "{ str = 15, dex = 8, agi = 6, spd = 6, con = 14, bonus = 3 }"),
];
