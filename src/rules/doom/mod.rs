//! The `doom` system: d20 roll-under with a Doom die.

mod actions;
mod advice;
mod attack;
mod condition;
mod damage;
mod defence;
mod events;
mod game;
mod keys;
mod narration;
mod powers;
mod recovery;
mod rolls;
mod sheets;
mod tactics;
mod turn;

use super::registry::{Combat, System};
use crate::engine::Game;
use std::sync::OnceLock;

pub(crate) static SYSTEM: System = System {
    name: "doom",
    summary: "d20 roll-under with a Doom die",
    starter: include_str!("starter.toml"),
    keys: keys::TOP,
    combat: Some(Combat {
        hero: keys::HERO,
        foe: keys::FOE,
        steps: keys::STEPS,
        action: keys::ACTION,
        library: &[
            ("creatures", include_str!("library/creatures.toml")),
            ("backgrounds", include_str!("library/backgrounds.toml")),
            ("gifts", include_str!("library/gifts.toml")),
            ("levels", include_str!("library/levels.toml")),
            ("spells", include_str!("library/spells.toml")),
            ("demons", include_str!("library/demons.toml")),
            ("spirits", include_str!("library/spirits.toml")),
            ("runic weapons", include_str!("library/runic-weapons.toml")),
            ("foe traits", include_str!("library/foe-traits.toml")),
            ("conditions", include_str!("library/conditions.toml")),
        ],
        library_note: "Built-in creatures follow the Black Sword Hack SRD. Most pick evenly among their actions.",
        trait_keys: OnceLock::new(),
        advice: advice::ADVICE,
    }),
    conflicts: |_| Vec::new(),
    assumption: |_, _| None,
    build: |resolved| game::read(resolved).map(|(day, rules)| Ok(Game::of_day(day, rules))),
};
