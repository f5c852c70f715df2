//! The `pool` system: opposed successes.

mod actions;
mod advice;
mod attack;
mod blows;
mod events;
mod faces;
mod game;
mod gear;
mod keys;
mod rolls;
mod sheets;
mod tactics;
mod turn;
mod wounds;

use super::registry::{Combat, System};
use crate::engine::Game;
use std::sync::OnceLock;

pub(crate) static SYSTEM: System = System {
    name: "pool",
    summary: "opposed pools of dice that count successes",
    starter: include_str!("starter.toml"),
    keys: keys::TOP,
    combat: Some(Combat {
        hero: keys::HERO,
        foe: keys::FOE,
        steps: keys::STEPS,
        action: keys::ACTION,
        library: &[("archetypes", include_str!("library/archetypes.toml"))],
        library_note: "Built-in archetypes are doomdie's own: the rulebook lists no creatures.",
        trait_keys: OnceLock::new(),
        advice: advice::ADVICE,
    }),
    conflicts: keys::conflicts,
    assumption: keys::assumed_dice,
    build: |resolved| game::read(resolved).map(|(day, rules)| Ok(Game::of_day(day, rules))),
};
