//! The `usage` system: how long a usage die lasts.

mod keys;

use super::registry::System;

pub(crate) const SYSTEM: System = System {
    name: "usage",
    summary: "a usage die, used until it is depleted",
    keys: keys::TOP,
    combat: None,
    conflicts: keys::conflicts,
    assumption: |_, _| None,
};
