//! The names by which a scenario lists what a player may choose.

use super::{
    catalogue::{Abilities, Trait, conflict},
    keys::CHOICES,
    sheets::{Sheet, SheetTraits},
    system::ActionRules,
    when::nearest,
};
use crate::{
    engine::Side,
    rules::{
        common_keys::TACTICS,
        keys::{Key, Kind, Word},
        registry::Conflict,
        spelling::same,
    },
};

/// The choices of a sheet with these keys, besides its actions.
pub(crate) fn of_keys(keys: &[Key]) -> &'static [Word] {
    let mut tactics = keys.iter().filter(|key| key.name == TACTICS).flat_map(Key::children);
    match tactics.find(|key| key.name == CHOICES.name).map(|key| key.kind) {
        Some(Kind::Names(words)) => words,
        _ => &[],
    }
}

/// An action's name may be another spelling of one of the system's choices, and then it has been read as that.
pub(super) fn names_action(listed: &str, action: &str, words: &[Word]) -> bool {
    let is_spelling = |word: &Word| word.name == listed && word.spellings.iter().any(|own| same(own, action));
    same(listed, action) || words.iter().any(is_spelling)
}

impl<R: ActionRules> Abilities<R> {
    pub(super) fn choices(&self, side: Side) -> &'static [Word] {
        of_keys(self.keys[side as usize])
    }

    /// Whether anyone plays best, always or under some trait.
    pub(crate) fn has_choices(&self) -> bool {
        let sets_it =
            |known: &Trait| known.changes.get(TACTICS).is_some_and(|tactics| tactics["play"] == "best");
        let passing = self
            .sheets
            .iter()
            .flatten()
            .flat_map(|sheet| &sheet.traits.conditional)
            .map(|(number, _)| number);
        self.sheets.iter().flatten().any(|sheet| sheet.base.sheet.plays_best())
            || passing.chain(&self.inflictable).any(|&number| sets_it(&self.traits[number]))
    }

    /// Refuses a listed choice that the sheet at `path` does not have.
    pub(super) fn check_choices(
        &self,
        path: &str,
        (sheet, traits): (&Sheet<R>, &SheetTraits),
        side: Side,
    ) -> Result<(), Conflict> {
        let words = self.choices(side);
        let all = words.iter().map(|word| word.name).chain(traits.actions.keys().map(|action| &**action));
        for listed in sheet.shared.tactics.choices.iter().flatten() {
            let refuse = |cause, fix| Err(conflict(format!("{path}.{TACTICS}.{}", CHOICES.name), cause, fix));
            if !all.clone().any(|name| names_action(listed, name, words)) {
                let list = || format!("list any of {}", all.clone().collect::<Vec<_>>().join(", "));
                let fix = nearest(listed, all.clone()).unwrap_or_else(list);
                return refuse(
                    format!("`{listed}` is neither one of its choices nor one of its actions"),
                    fix,
                );
            }
            if sheet.actions.iter().any(|action| action.name == *listed && action.on.is_some()) {
                let cause = format!("`{listed}` is set off by an event, and so cannot be chosen");
                return refuse(cause, "take it off the list, and give it a `when`".to_owned());
            }
        }
        Ok(())
    }
}
