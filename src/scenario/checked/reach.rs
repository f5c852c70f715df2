//! Whether a change reaches anybody who plays.

use super::scenario::Scenario;
use crate::rules::abilities::keys::{AURA, INFLICTS, LEARNS, SUMMONS, TRAITS, WHEN, WITH};
use crate::rules::common_keys::{COUNT, LIKE};
use crate::scenario::draft::expect::{Expectation, Variant};
use crate::scenario::draft::path::{Address, Holder, idle_count};
use crate::scenario::draft::traits::names;
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::table::{Side, Table};
use indexmap::IndexSet;
use serde_json::Value;

/// Who and what takes part.
struct InPlay<'a> {
    known: IndexSet<(&'static str, &'a str)>,
    /// Whether a change may hand out any trait.
    is_open: bool,
}

impl Scenario {
    /// Refuses each of these paths that names only values which no fight reads. They are all that is set or varied
    /// together, since one may bring in the combatant whom another changes. So may a variant.
    ///
    /// # Errors
    /// Each path that names nothing, or reaches nobody.
    pub fn check_reach<'a>(&'a self, paths: impl IntoIterator<Item = &'a str>) -> Result<(), ScenarioError> {
        self.check_reach_with(Vec::new(), paths)
    }

    /// The same for a check, in which the `weapons` and every foe play too if it expects anything of a table.
    ///
    /// # Errors
    /// Each path that names nothing, or reaches nobody.
    pub fn check_reach_of_promises<'a>(
        &'a self,
        paths: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), ScenarioError> {
        let mut expectations =
            self.variants().iter().flat_map(|variant| &variant.expectations).chain(self.expectations());
        let weapons = self.weapons().into_iter().map(|weapon| (TRAITS.name, weapon));
        let sheets = Side::BOTH
            .into_iter()
            .flat_map(|side| self.combatants(side).into_iter().map(move |name| (side.name(), name)));
        let more = expectations.any(Expectation::is_of_table).then(|| weapons.chain(sheets).collect());
        self.check_reach_with(more.unwrap_or_default(), paths)
    }

    /// `more` are sheets and traits that play besides those of the scenario's own fights.
    fn check_reach_with<'a>(
        &'a self,
        more: Vec<(&'static str, &'a str)>,
        paths: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), ScenarioError> {
        let (paths, nowhere): (Vec<_>, _) = (paths.into_iter().collect(), Place::default());
        let mut mistakes = ScenarioError::default();
        let all: Vec<_> =
            paths.iter().copied().chain(self.variants().iter().flat_map(Variant::paths)).collect();
        let numbered = all.iter().flat_map(|path| self.draft.numbered_by(path));
        let mut in_play = self.in_play();
        in_play.extend(more);
        in_play.extend(numbered.map(|(side, index)| (side.name(), self.draft.name_of(side, index))));
        let is_open = self.may_hand_out_traits(&all);
        let brought = InPlay { known: self.reached_from(in_play), is_open };
        for path in paths {
            let addresses = mistakes.keep(self.draft.locate(path, &nowhere)).unwrap_or_default();
            let unread: Option<Vec<_>> =
                addresses.iter().map(|address| self.unread(address, &brought)).collect();
            unread.into_iter().flatten().take(1).for_each(|mistake| mistakes.push(mistake));
        }
        mistakes.or(())
    }

    /// A warning for each trait of the main file that no sheet or roster row can come to have, even once these paths
    /// are varied. An included file is expected to hold more than one scenario uses.
    pub fn unheld_traits<'a>(&'a self, paths: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let draft = &self.draft;
        let all: Vec<_> = paths.into_iter().chain(self.variants().iter().flat_map(Variant::paths)).collect();
        if draft.traits.is_empty() || self.recorded().is_some() || self.may_hand_out_traits(&all) {
            return Vec::new();
        }
        let (mut named, unheeded) = (IndexSet::new(), &mut ScenarioError::default());
        named.extend(draft.listed_weapons(unheeded));
        let learnt = self
            .combatants(Side::Heroes)
            .into_iter()
            .flat_map(|hero| names(&self.resolved[Side::Heroes.name()][hero][LEARNS.name]));
        named.extend(learnt.filter_map(|name| draft.trait_called(name)));
        for row in draft.opponents() {
            let mut entries = row.entries(Table::sheet(draft.system, Side::Foes), unheeded);
            draft.name_traits(&mut entries, &mut named, unheeded);
        }
        let sheets = Side::BOTH
            .into_iter()
            .flat_map(|side| self.combatants(side).into_iter().map(move |name| (side.name(), name)));
        let held = self.reached_from(
            sheets.chain(named.iter().map(|&id| (TRAITS.name, draft.trait_at(id).0))).collect(),
        );
        let unheld = draft.traits.iter().filter(|(name, sheet)| {
            sheet.place.same_file(&draft.place) && !held.contains(&(TRAITS.name, name.as_str()))
        });
        let fix = "add it to a `with` or an `inflicts`, or remove it";
        unheld
            .map(|(name, sheet)| {
                sheet
                    .place
                    .mistake(format!("nobody can come to have the trait {}", quote(name)), fix)
                    .in_brief()
            })
            .collect()
    }

    fn may_hand_out_traits(&self, paths: &[&str]) -> bool {
        let addresses = paths.iter().flat_map(|path| self.draft.locate(path, &Place::default()));
        addresses.flatten().any(|address| {
            [WITH, AURA, INFLICTS, SUMMONS, LIKE].iter().any(|key| key.name == address.slot.key().name)
        })
    }

    /// Why no fight reads this value, if none does.
    fn unread(&self, address: &Address, brought: &InPlay<'_>) -> Option<Mistake> {
        let (draft, keys, nowhere) = (&self.draft, address.slot.keys(), Place::default());
        let refuse = |reason: &str, fix: String| {
            nowhere.mistake(format!("{} has no effect, since {reason}", quote(&draft.path(address))), fix)
        };
        match address.holder {
            Holder::Sheet(side, index) => {
                let name = &draft.side(side).keys()[index];
                if address.slot.is(&[&COUNT]) {
                    return draft.is_idle(address).then(|| idle_count(name, &nowhere));
                }
                let sheet = &self.resolved[side.name()][name];
                let traits = names(&sheet[WITH.name]).map(|name| (name, &self.resolved[TRAITS.name][name]));
                let replaces = |(_, changes): &(_, &Value)| {
                    changes.get(WHEN.name).is_none()
                        && address.slot.look_up(changes).is_some_and(|value| !value.is_array())
                };
                if let Some((replacer, _)) = traits.filter(replaces).last().filter(|_| !brought.is_open) {
                    let fix =
                        format!("change {}", quote(&format!("traits.{replacer}.{}", address.slot.path())));
                    return Some(refuse(&format!("the trait {} replaces it", quote(replacer)), fix));
                }
                let plays = |&(side, index): &(Side, usize)| {
                    brought.known.contains(&(side.name(), draft.name_of(side, index)))
                };
                let copies = |(own_side, own): (Side, usize)| {
                    let chain = draft.ancestry(own_side, own, &mut ScenarioError::default()).combatants;
                    let is_silent = |&(side, index): &(Side, usize)| {
                        draft.side(side)[index].entries.of(&address.slot).is_none()
                    };
                    chain
                        .iter()
                        .position(|&model| model == (side, index))
                        .is_some_and(|at| chain[..at].iter().all(is_silent))
                };
                let everyone = Side::BOTH
                    .into_iter()
                    .flat_map(|side| (0..draft.side(side).len()).map(move |at| (side, at)));
                let number = match side {
                    Side::Foes if !draft.steps.is_empty() => format!("steps.N.fight.{name}"),
                    _ => format!("{}.{name}.count", side.name()),
                };
                (!plays(&(side, index)) && !everyone.filter(plays).any(copies)).then(|| {
                    refuse(&format!("{} is in no fight", quote(name)), format!("set {} too", quote(&number)))
                })
            }
            Holder::Trait(id) => {
                let name = draft.trait_at(id).0;
                let is_used = brought.is_open || brought.known.contains(&(TRAITS.name, name));
                (!is_used).then(|| {
                    refuse(
                        "nobody in a fight has that trait",
                        format!("add {} to somebody's `with`", quote(name)),
                    )
                })
            }
            Holder::Top => {
                let mut fights = draft.steps.iter().filter(|step| step.is_fight()).peekable();
                let is_overridden =
                    fights.peek().is_some() && fights.all(|step| step.entries.get(keys).is_some());
                let fix = format!("change `steps.*.{}`", address.slot.path());
                is_overridden.then(|| refuse("every fight of the day has its own", fix))
            }
            Holder::Step(_) | Holder::Fight { .. } => None,
        }
    }
}
