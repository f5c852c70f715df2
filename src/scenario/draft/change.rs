//! Sets a value by its path, just as if the file said so.

use super::path::{Address, Holder, idle_count, not_a_value};
use super::written::Draft;
use crate::scenario::error::ScenarioError;
use crate::scenario::keys::entries::{Entries, Entry, clears};
use crate::scenario::text::node::Node;

impl Draft {
    /// Sets whatever `path` names. A table of values sets each under its own name.
    pub(crate) fn set(&mut self, path: &str, node: &Node, mistakes: &mut ScenarioError) {
        node.leaves(path, &mut |path, node| {
            if mistakes.is_full() {
                return;
            }
            // The combatants under a `*` share a key, whose value is worth reading only once.
            let mut last: Option<Entry> = None;
            for Address { holder, slot } in mistakes.keep(self.locate(path, &node.place)).unwrap_or_default()
            {
                if !slot.key().children().is_empty() && !clears(slot.key(), node) {
                    return mistakes.push(not_a_value(slot.key(), path, &node.place));
                }
                for slot in slot.leaves() {
                    let known = last.take().filter(|entry| std::ptr::eq(entry.slot.key(), slot.key()));
                    let mut entry = known.unwrap_or_else(|| Entry::read(slot, path, node, mistakes));
                    entry.changed = true;
                    self.put(holder, last.insert(entry).clone(), mistakes);
                }
            }
        });
    }

    fn put(&mut self, holder: Holder, entry: Entry, mistakes: &mut ScenarioError) {
        if let Holder::Sheet(side, index) = holder {
            if self.is_idle(&Address { holder, slot: entry.slot.clone() }) {
                return mistakes.push(idle_count(&self.side(side).keys()[index], &entry.place));
            } else if entry.depends_on_earlier() {
                let flat = self.flatten(side, index, &mut ScenarioError::default());
                let earlier = flat.of(&entry.slot).map(|earlier| earlier.value.clone());
                self.sides[side as usize][index].entries.make_way(&entry, earlier, mistakes);
            }
        }
        let entries: &mut Entries = match holder {
            Holder::Top => &mut self.top,
            Holder::Sheet(side, index) => &mut self.sides[side as usize][index].entries,
            Holder::Trait(id) => self.trait_to_change(id),
            Holder::Step(step) => &mut self.steps[step].entries,
            Holder::Fight { step, foe } => {
                self.steps[step].foes.insert(foe, entry);
                return;
            }
        };
        entries.put(entry);
    }
}
