//! The `doom` system: d20 roll-under with a Doom die.

mod creatures;
mod keys;

use super::registry::{Combat, System};

pub(crate) const SYSTEM: System = System {
    name: "doom",
    summary: "d20 roll-under with a Doom die",
    keys: keys::TOP,
    combat: Some(Combat {
        hero: keys::HERO,
        foe: keys::FOE,
        steps: keys::STEPS,
        creatures: creatures::CREATURES,
        creatures_note: creatures::NOTE,
    }),
    conflicts: |_| Vec::new(),
    assumption: |_, _| None,
};
