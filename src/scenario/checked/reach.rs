//! Whether a change reaches anybody who plays.

use super::scenario::Scenario;
use crate::rules::Key;
use crate::rules::abilities::keys::TRAITS;
use crate::rules::common_keys::{COUNT, ENCOUNTERS, WEAPONS};
use crate::rules::levels::{LEARNS, RAISES};
use crate::scenario::draft::path::{Address, Holder, idle_count};
use crate::scenario::draft::{expect::Expectation, variants::Variant};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::table::Side;
use indexmap::IndexSet;

/// Who and what takes part.
struct InPlay<'a> {
    known: IndexSet<(&'static str, &'a str)>,
    /// Whether a change may hand out any trait.
    is_open: bool,
    /// The keys of the tables that are made: `encounters`, `weapons` or both.
    tables: &'a [Key],
}

impl Scenario {
    /// Refuses each of these paths that names only values which no fight reads. They are all that is set or varied
    /// together, since one may bring in the combatant whom another changes. So may a variant.
    ///
    /// # Errors
    /// Each path that names nothing, or reaches nobody.
    pub fn check_reach<'a>(&'a self, paths: impl IntoIterator<Item = &'a str>) -> Result<(), ScenarioError> {
        self.check_reach_with(Vec::new(), &[], paths)
    }

    /// The same for a check, in which the `weapons`, the levels and every foe play too if it expects anything of a table.
    ///
    /// # Errors
    /// Each path that names nothing, or reaches nobody.
    pub fn check_reach_of_promises<'a>(
        &'a self,
        paths: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), ScenarioError> {
        let mut expectations =
            self.variants().iter().flat_map(|variant| &variant.expectations).chain(self.expectations());
        if !expectations.any(Expectation::is_of_table) {
            return self.check_reach(paths);
        }
        let traits = self.weapons().into_iter().chain(self.traits_ahead()).map(|name| (TRAITS.name, name));
        self.check_reach_with(traits.chain(self.sheets()).collect(), &[ENCOUNTERS, WEAPONS], paths)
    }

    /// The same for a table of duels against the foes or the roster, in which the heroes may take each of the `weapons`.
    ///
    /// # Errors
    /// If the path names nothing, or reaches nobody.
    #[doc(hidden)]
    pub fn check_reach_in_duels(&self, path: &str, takes_weapons: bool) -> Result<(), ScenarioError> {
        // Every sheet has its duels, whatever its count, and a weapon that replaces a value may be put down.
        let is_of_sheet = |address: &Address| {
            matches!(address.holder, Holder::Sheet(..))
                && !address.slot.is(&[&RAISES])
                && !address.slot.is(&[&LEARNS])
        };
        if self.draft.locate(path, &Place::default())?.iter().any(is_of_sheet) {
            return Ok(());
        }
        let weapons = self.weapons().into_iter().filter(|_| takes_weapons);
        let traits = weapons.chain(self.traits_of_roster()).map(|name| (TRAITS.name, name));
        let tables: &[_] = if takes_weapons { &[WEAPONS] } else { &[] };
        self.check_reach_with(traits.chain(self.sheets()).collect(), tables, [path])
    }

    /// `more` are sheets and traits that play besides those of the scenario's own fights.
    fn check_reach_with<'a>(
        &'a self,
        more: Vec<(&'static str, &'a str)>,
        tables: &'a [Key],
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
        let brought = InPlay { known: self.reached_from(in_play), is_open, tables };
        for path in paths {
            let addresses = mistakes.keep(self.draft.locate(path, &nowhere)).unwrap_or_default();
            let unread: Option<Vec<_>> =
                addresses.iter().map(|address| self.unread(address, &brought)).collect();
            unread.into_iter().flatten().take(1).for_each(|mistake| mistakes.push(mistake));
        }
        mistakes.or(())
    }

    /// Why no fight reads this value, if none does.
    fn unread(&self, address: &Address, brought: &InPlay<'_>) -> Option<Mistake> {
        let (draft, keys, nowhere) = (&self.draft, address.slot.keys(), Place::default());
        let refuse = |reason: &str, fix: String| {
            nowhere.mistake(format!("{} has no effect, since {reason}", quote(&draft.path(address))), fix)
        };
        let is_among = |all: &[Key]| all.iter().any(|key| key.name == keys[0].name);
        let is_of_advancing = match address.holder {
            Holder::Trait(id) => draft.levels_taken.iter().any(|taken| taken == draft.trait_at(id).0),
            _ => is_among(&[RAISES, LEARNS]) && brought.tables.iter().all(|key| key.name != ENCOUNTERS.name),
        };
        if is_of_advancing {
            let was_set =
                draft.entries_of(address.holder).of(&address.slot).is_some_and(|entry| entry.changed);
            return match (draft.levels_taken.is_empty(), was_set) {
                (true, _) => {
                    Some(refuse("the heroes do not advance", "advance them to a higher level".into()))
                }
                (false, false) => {
                    Some(refuse("the heroes have already advanced", "set it to one value".into()))
                }
                (false, true) => None,
            };
        }
        match address.holder {
            Holder::Top if is_among(&[ENCOUNTERS, WEAPONS]) => {
                let fix = format!("use it with `doomdie {}`", keys[0].name);
                (!is_among(brought.tables)).then(|| refuse("no such table is made", fix))
            }
            Holder::Sheet(side, index) => {
                let name = &draft.side(side).keys()[index];
                if address.slot.is(&[&COUNT]) {
                    return draft.is_idle(address).then(|| idle_count(name, &nowhere));
                }
                let replaces = |name: &&str| {
                    address.slot.look_up(&self.resolved[TRAITS.name][name]).is_some_and(|own| !own.is_array())
                };
                let replacer = self.lasting_traits(side, name).map(|(name, _)| name).filter(replaces).last();
                if let Some(replacer) = replacer.filter(|_| !brought.is_open) {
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
                let fix = || match draft.level_traits().contains(&id) {
                    true => "advance the heroes to that level".to_owned(),
                    false => format!("add {} to somebody's `with`", quote(name)),
                };
                (!is_used).then(|| refuse("nobody in a fight has that trait", fix()))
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
