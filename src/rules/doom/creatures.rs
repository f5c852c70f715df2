//! Foes from the Black Sword Hack SRD, for `like`.

use crate::rules::registry::{Creature, creature};

pub(super) const NOTE: &str = "Built-in creatures have only their main attack from the Black Sword Hack SRD.";

pub(super) const CREATURES: &[Creature] = &[
    creature("peasant", "campesino", "{ level = 1, damage = 3 }"),
    creature("mercenary archer", "arquero mercenario", r#"{ level = 2, damage = 5, weapon = "ranged" }"#),
    creature("hired blade", "espada de alquiler", "{ level = 3, damage = 6 }"),
    creature("giant spider", "araña gigante", r#"{ level = 3, damage = 3, ongoing = "d6" }"#),
    creature("giant scorpion", "escorpión gigante", r#"{ level = 4, damage = 5, ongoing = "d4" }"#),
    creature("giant bear", "oso gigante", "{ level = 4, damage = 7 }"),
    creature("mercenary captain", "capitán mercenario", "{ level = 5, damage = 7 }"),
    creature("giant wolf", "lobo gigante", "{ level = 5, damage = 8 }"),
    creature("blade golem", "gólem de cuchillas", "{ level = 5, damage = 9 }"),
    creature("necromancer", "nigromante", r#"{ level = 6, damage = 5, ongoing = "d6" }"#),
    creature("dragon", "dragón", r#"{ level = 10, damage = 14, ongoing = "d4" }"#),
];
