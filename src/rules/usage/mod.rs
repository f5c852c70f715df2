//! The `usage` system: how long a usage die lasts.

pub(crate) mod game;
mod keys;

use super::registry::System;

pub(crate) static SYSTEM: System = System {
    name: "usage",
    summary: "a usage die, used until it is depleted",
    starter: include_str!("starter.toml"),
    keys: keys::TOP,
    combat: None,
    conflicts: keys::conflicts,
    assumption: |_, _| None,
    build: game::build,
};
