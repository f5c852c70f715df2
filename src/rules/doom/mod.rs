//! The `doom` system: d20 roll-under with a Doom die.

mod actions;
mod advice;
mod attack;
mod condition;
mod creatures;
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

pub(crate) const SYSTEM: System = System {
    name: "doom",
    summary: "d20 roll-under with a Doom die",
    starter: include_str!("starter.toml"),
    keys: keys::TOP,
    combat: Some(Combat {
        hero: keys::HERO,
        foe: keys::FOE,
        steps: keys::STEPS,
        creatures: creatures::CREATURES,
        creatures_note: creatures::NOTE,
        advice: advice::ADVICE,
    }),
    conflicts: |_| Vec::new(),
    assumption: |_, _| None,
    build: |resolved| Ok(game::read(resolved).map(|(day, rules)| Game::of_day(day, rules))?),
};
