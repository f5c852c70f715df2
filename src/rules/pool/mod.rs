//! The `pool` system: opposed successes.

mod advice;
mod attack;
mod creatures;
mod events;
mod game;
mod keys;
mod rolls;
mod sheets;
mod turn;
mod wounds;

use super::registry::{Combat, System};

pub(crate) const SYSTEM: System = System {
    name: "pool",
    summary: "opposed pools of dice that count successes",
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
    conflicts: keys::conflicts,
    assumption: keys::assumed_dice,
    build: game::build,
};
