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
        library: &[("creatures", include_str!("library/creatures.toml"))],
        library_note: "Built-in creatures have only their main attack from the Black Sword Hack SRD.",
        check: |resolved| game::read(resolved).map(drop),
        trait_keys: OnceLock::new(),
        advice: advice::ADVICE,
    }),
    conflicts: |_| Vec::new(),
    assumption: |_, _| None,
    build: |resolved| Ok(game::read(resolved).map(|(day, rules)| Game::of_day(day, rules))?),
};
