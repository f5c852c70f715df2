//! In a day the steps say who fights, so some of what is written about foes could go unused.

use super::path::{Address, Holder, idle_count};
use super::written::Draft;
use crate::rules::abilities::keys::SUMMONS;
use crate::rules::common_keys::COUNT;
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::table::Side;
use crate::scenario::spelling::{fold, same};

impl Draft {
    /// Refuses a foe's `count` that no step agrees with, unless it is in a file which the day only builds on.
    pub(crate) fn check_counts(&self, mistakes: &mut ScenarioError) {
        let Some(first) = self.steps.first() else { return };
        for (foe, (name, sheet)) in self.side(Side::Foes).iter().enumerate() {
            let numbers: Vec<_> =
                self.steps.iter().filter_map(|step| Some(&step.foes.get(&foe)?.value)).collect();
            if let Some(count) = sheet.entries.get(&[&COUNT])
                && [&first.place, &self.place].iter().any(|file| count.place.same_file(file))
                && !(count.value == 1
                    || numbers.contains(&&count.value)
                    || count.value == 0 && numbers.is_empty())
            {
                mistakes.push(idle_count(name, &count.place));
            }
        }
    }

    /// Lets the steps' numbers replace the foes' own.
    pub(crate) fn drop_counts(&mut self) {
        if !self.steps.is_empty() {
            self.sides[Side::Foes as usize].values_mut().for_each(|sheet| sheet.entries.remove(&COUNT));
        }
    }

    /// The combatants whose number a path gives.
    pub(crate) fn numbered_by(&self, path: &str) -> Vec<(Side, usize)> {
        let numbered = |address: Address| match address.holder {
            Holder::Fight { foe, .. } => Some((Side::Foes, foe)),
            Holder::Sheet(side, index) if address.slot.is(&[&COUNT]) => Some((side, index)),
            _ => None,
        };
        self.locate(path, &Place::default()).into_iter().flatten().filter_map(numbered).collect()
    }

    /// A warning for each foe of the main file that no step fights, nobody is like and none of `paths` brings in.
    pub(crate) fn unfought<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Vec<Mistake> {
        if self.steps.is_empty() {
            return Vec::new();
        }
        let (models, brought): (_, Vec<_>) =
            (self.models(), paths.flat_map(|path| self.numbered_by(path)).collect());
        let summoned: Vec<_> = self.written_under(&SUMMONS).collect();
        let unfought = self.side(Side::Foes).iter().enumerate().filter(|(foe, (name, sheet))| {
            // An included bestiary is expected to hold more than one day meets.
            sheet.place.same_file(&self.place)
                && !self.steps.iter().any(|step| step.foes.contains_key(foe))
                && !brought.contains(&(Side::Foes, *foe))
                && !models.contains(&fold(name))
                && !summoned.iter().any(|entry| entry.value.as_str().is_some_and(|other| same(other, name)))
        });
        let fix = "add it to a `fight`, or remove it";
        unfought
            .map(|(_, (name, sheet))| sheet.place.mistake(format!("no step fights {}", quote(name)), fix))
            .collect()
    }
}
