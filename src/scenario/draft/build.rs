//! Has the rules read the resolved scenario, and points at what they refuse.

use super::{path::Holder, traits::TraitId, written::Draft};
use crate::{
    engine::EngineError,
    rules::registry::{Built, Conflict},
    scenario::{
        error::{Place, ScenarioError},
        keys::{entries::Entry, table::Side},
        library::Library,
        spelling::same,
        text::sections::STEPS,
    },
};
use serde_json::Value;

impl Draft {
    /// The game, which there is only if there is no mistake.
    pub(crate) fn build(&self, resolved: &Value, mistakes: &mut ScenarioError) -> Built {
        if mistakes.is_empty() {
            match (self.system.build)(resolved) {
                Ok(built) => return built,
                Err(Conflict { paths, cause, fix }) => {
                    let place = |roughly| paths.iter().find_map(|path| self.place_of(path, roughly));
                    mistakes.add(
                        &place(false).or_else(|| place(true)).unwrap_or(self.place.clone()),
                        cause,
                        fix,
                    );
                }
            }
        }
        Err(EngineError::Rule("the scenario has mistakes".into()))
    }

    /// Where the designer wrote the value at a canonical path, or one inside it. `roughly`, one beside it or its holder will do.
    fn place_of(&self, path: &str, roughly: bool) -> Option<Place> {
        let sheets = Side::BOTH.into_iter().flat_map(|side| {
            (0..).zip(self.side(side).values()).map(move |(at, own)| (Holder::Sheet(side, at), &own.place))
        });
        let traits =
            (0..).zip(self.traits.values()).map(|(at, own)| (Holder::Trait(TraitId::Own(at)), &own.place));
        let steps = (0..).zip(&self.steps).map(|(at, own)| (Holder::Step(at), &own.place));
        let is_own = |place: &&Place| !Library::of(self.system).holds(place);
        sheets.chain(traits).chain(steps).find_map(|(holder, place)| {
            // The rules know a step by its number, even if it has a name.
            let prefix = match holder {
                Holder::Step(at) => format!("{}.{}", STEPS.name, at + 1),
                _ => self.names(holder).join("."),
            };
            let rest = path.strip_prefix(&prefix).filter(|rest| rest.is_empty() || rest.starts_with('.'))?;
            let (wanted, entries): (Vec<_>, _) = (rest.split('.').skip(1).collect(), self.entries_of(holder));
            let inside = |depth: usize| {
                let is_inside =
                    |entry: &&Entry| entry.slot.parts().zip(&wanted[..depth]).all(|(a, b)| same(a, b));
                entries.iter().filter(is_inside).map(|entry| &entry.place).find(is_own)
            };
            let shallowest = if roughly { 1 } else { wanted.len().max(1) };
            let written = (shallowest..=wanted.len()).rev().find_map(inside);
            written.or(Some(place).filter(|place| roughly && is_own(place))).cloned()
        })
    }
}
