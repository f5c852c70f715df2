//! Following a renamed combatant or a moved step in the paths of `[expect]` and `[variants]`.

use super::document::{rename_keys, spelling};
use crate::scenario::{
    Spelt,
    sections::{EXPECT, VARIANTS},
};
use toml_edit::{DocumentMut, Item};

/// Rewrites each part of a path for which `renamed(the part before, the part)` has a new name. The parts may be
/// nested keys, or lie between the dots of one quoted key.
pub(super) fn follow(document: &mut DocumentMut, renamed: &dyn Fn(&str, &str) -> Option<String>) {
    for section in [EXPECT, VARIANTS] {
        if let Some(name) = spelling(document.as_item(), |name| section.is(name)) {
            follow_in(&mut document[&name], "", renamed);
        }
    }
}

fn follow_in(item: &mut Item, before: &str, renamed: &dyn Fn(&str, &str) -> Option<String>) {
    let Some(table) = item.as_table_like_mut() else { return };
    for (key, inner) in table.iter_mut() {
        follow_in(inner, key.get().rsplit('.').next().unwrap_or_default(), renamed);
    }
    rename_keys(table, |key| {
        let parts = [before].into_iter().chain(key.split('.')).zip(key.split('.'));
        let parts: Vec<_> =
            parts.map(|(before, part)| renamed(before, part).unwrap_or_else(|| part.into())).collect();
        Some(parts.join(".")).filter(|new| new != key)
    });
}
