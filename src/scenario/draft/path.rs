//! Paths such as `heroes.*.level`, and what they name.

use super::traits::TraitId;
use super::written::Draft;
use crate::rules::Key;
use crate::rules::abilities::keys::TRAITS;
use crate::rules::common_keys::{COUNT, FIGHT};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::entries::Entries;
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::{Side, Table, sections, unknown_key};
use crate::scenario::limits::MAX_TEXT;
use crate::scenario::spelling::{Spelt, did_you_mean, find, nearest, same, suggest_name, unquoted};
use crate::scenario::text::node::check_part_of_path;
use crate::scenario::text::sections::STEPS;

/// Whose value it is. Positions count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Top,
    Sheet(Side, usize),
    Trait(TraitId),
    Step(usize),
    /// The number of one foe in the fight of one step.
    Fight {
        step: usize,
        foe: usize,
    },
}

/// One value of a scenario, or one table of them.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub(crate) holder: Holder,
    pub(crate) slot: Slot,
}

fn split(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// The slot at `path` in a table, or why there is none.
fn slot_in(table: Table, path: &str, place: &Place) -> Result<Slot, Mistake> {
    Slot::find(table.keys, path).ok_or_else(|| {
        let known =
            path.rmatch_indices('.').find_map(|(dot, _)| Some((Slot::find(table.keys, &path[..dot])?, dot)));
        match known {
            Some((slot, _)) if slot.key().children().is_empty() => {
                place.mistake(format!("`{}` has no keys inside it", slot.path()), "end the path there")
            }
            Some((slot, dot)) => unknown_key(table, slot.keys(), split(&path[dot + 1..]).0, place),
            None => unknown_key(table, &[], split(path).0, place),
        }
    })
}

impl Draft {
    /// Everything that a path names: at least one address.
    pub(crate) fn locate(&self, path: &str, place: &Place) -> Result<Vec<Address>, Mistake> {
        let path = path.trim();
        let (head, rest) = split(path);
        let found = match find(sections(self.system), head) {
            _ if path.len() > 4 * MAX_TEXT => Err(place.mistake("it is too long", "check what was pasted")),
            None => slot_in(Table::top(self.system), path, place)
                .map(|slot| vec![Address { holder: Holder::Top, slot }]),
            Some(section) if section.name == STEPS.name => self.locate_in_steps(rest, place),
            Some(section) if section.name == TRAITS.name => self.locate_in_traits(rest, place),
            Some(section) => {
                match Side::named(head) {
                    Some(side) => self.locate_on_side(side, rest, place),
                    None => Err(place
                        .mistake(format!("`{}` cannot be changed by a path", section.name), "edit the file")),
                }
            }
        };
        found.map_err(|mistake| Mistake {
            cause: format!("in the path {}, {}", quote(path), mistake.cause),
            ..mistake
        })
    }

    /// The same, for a path that must name single values.
    pub(crate) fn locate_values(&self, path: &str, place: &Place) -> Result<Vec<Address>, Mistake> {
        let addresses = self.locate(path, place)?;
        match addresses.iter().find(|address| !address.slot.key().children().is_empty()) {
            Some(address) => Err(not_a_value(address.slot.key(), path, place)),
            None => Ok(addresses),
        }
    }

    fn locate_on_side(&self, side: Side, path: &str, place: &Place) -> Result<Vec<Address>, Mistake> {
        let (table, sheets) = (Table::sheet(self.system, side), self.side(side));
        let named = |name: &str| match name {
            "*" if !sheets.is_empty() => Some(0..sheets.len()),
            _ => {
                [name, unquoted(name)].iter().find_map(|name| self.position(side, name)).map(|at| at..at + 1)
            }
        };
        // A name may hold dots, so every dot is tried as its end, the longest name first.
        let mut refusal = None;
        for (dot, _) in path.rmatch_indices('.') {
            let Some(positions) = named(&path[..dot]) else { continue };
            match slot_in(table, &path[dot + 1..], place) {
                Ok(slot) => {
                    let address = |index| Address { holder: Holder::Sheet(side, index), slot: slot.clone() };
                    return self.with_action(positions.map(address).collect(), place);
                }
                Err(mistake) => refusal = refusal.or(Some(mistake)),
            }
        }
        Err(refusal.unwrap_or_else(|| {
            let ends_in_key =
                path.match_indices('.').find(|(dot, _)| Slot::find(table.keys, &path[dot + 1..]).is_some());
            let name = ends_in_key.map_or(split(path).0, |(dot, _)| &path[..dot]);
            let shapeless =
                named(path).is_some() || path.is_empty() || Slot::find(table.keys, path).is_some();
            self.find(side, unquoted(name), place).err().filter(|_| !shapeless).unwrap_or_else(|| {
                let side = side.name();
                let fix = format!("write `{side}.NAME.KEY`, or `{side}.*.KEY` for all of them");
                place.mistake("a name and a key are both needed", fix)
            })
        }))
    }

    fn locate_in_traits(&self, path: &str, place: &Place) -> Result<Vec<Address>, Mistake> {
        for (dot, _) in path.rmatch_indices('.') {
            let ids: Vec<_> = match unquoted(&path[..dot]) {
                "*" => (0..self.traits.len()).map(TraitId::Own).collect(),
                name => self.trait_called(name).into_iter().collect(),
            };
            if !ids.is_empty() {
                let slot = slot_in(Table::of_trait(self.system), &path[dot + 1..], place)?;
                let address = |id| Address { holder: Holder::Trait(id), slot: slot.clone() };
                return self.with_action(ids.into_iter().map(address).collect(), place);
            }
        }
        let shapeless = || place.mistake("a name and a key are both needed", "write `traits.NAME.KEY`");
        Err(self
            .find_trait(unquoted(split(path).0), place)
            .err()
            .filter(|_| !path.is_empty())
            .unwrap_or_else(shapeless))
    }

    /// What was written for a combatant, with all that it is like, or for a trait.
    pub(crate) fn entries_of(&self, holder: Holder) -> Entries {
        match holder {
            Holder::Top => self.top.clone(),
            Holder::Sheet(side, index) => self.flatten(side, index, &mut ScenarioError::default()),
            Holder::Trait(id) => self.trait_at(id).1.entries.clone(),
            Holder::Step(step) | Holder::Fight { step, .. } => self.steps[step].entries.clone(),
        }
    }

    /// Where a path names an action: those of its holders that have it. If none has, it is a new one, or a slip.
    fn with_action(&self, addresses: Vec<Address>, place: &Place) -> Result<Vec<Address>, Mistake> {
        let Some(name) = addresses.first().and_then(|address| address.slot.name()) else {
            return Ok(addresses);
        };
        let all: Vec<_> = addresses.iter().map(|address| self.entries_of(address.holder)).collect();
        let has_it = |(_, entries): &(_, &Entries)| entries.names().any(|own| same(own, name));
        let having: Vec<_> =
            addresses.iter().zip(&all).filter(has_it).map(|(address, _)| address.clone()).collect();
        match nearest(all.iter().flat_map(Entries::names).filter(|own| own.len() > 2), name) {
            _ if !having.is_empty() => Ok(having),
            Some(near) => {
                Err(place.mistake(format!("there is no action called {}", quote(name)), did_you_mean(near)))
            }
            None => check_part_of_path(name, place).map(|()| addresses),
        }
    }

    fn locate_in_steps(&self, path: &str, place: &Place) -> Result<Vec<Address>, Mistake> {
        let (number, rest) = split(path);
        let named = self.step_called(unquoted(number));
        let steps =
            match (named.map_or_else(|| number.parse::<usize>(), |index| Ok(index + 1)), self.steps.len()) {
                (_, 0) => return Err(place.mistake("the scenario has no steps", "add [[steps]] to the file")),
                (Ok(number), count) if (1..=count).contains(&number) => number - 1..number,
                (_, count) if number == "*" => 0..count,
                (_, count) => {
                    let near = nearest(self.steps.iter().filter_map(|step| step.name()), number);
                    let fix = near.map_or_else(
                        || format!("use a number from 1 to {count}, a step's `name`, or `*`"),
                        did_you_mean,
                    );
                    return Err(place.mistake(format!("there is no step {}", quote(number)), fix));
                }
            };
        let results: Vec<_> =
            steps.map(|step| self.locate_in_step(step, rest, number == "*", place)).collect();
        let found: Vec<_> = results.iter().flatten().flatten().cloned().collect();
        if found.is_empty() {
            let refusal = results.into_iter().find_map(Result::err);
            return Err(refusal
                .unwrap_or_else(|| place.mistake("no step has that foe", "name the step by its number")));
        }
        Ok(found)
    }

    /// With `only_present`, a foe that the step does not already list is passed over.
    fn locate_in_step(
        &self,
        index: usize,
        path: &str,
        only_present: bool,
        place: &Place,
    ) -> Result<Vec<Address>, Mistake> {
        let (step, (head, name)) = (&self.steps[index], split(path));
        if !(step.is_fight() && FIGHT.is(head)) {
            return Ok(vec![Address {
                holder: Holder::Step(index),
                slot: slot_in(step.table, path, place)?,
            }]);
        }
        let foes = match name {
            "" => return Err(place.mistake("the foe is missing", "write `steps.N.fight.NAME`")),
            "*" => step.foes.keys().copied().collect(),
            _ => vec![
                self.find(Side::Foes, name, place)
                    .or_else(|_| self.find(Side::Foes, unquoted(name), place))?,
            ],
        };
        let wanted = foes.into_iter().filter(|foe| !only_present || step.foes.contains_key(foe));
        Ok(wanted
            .map(|foe| Address { holder: Holder::Fight { step: index, foe }, slot: step.kind() })
            .collect())
    }

    /// Whether this is a foe's `count` in a day.
    pub(crate) fn is_idle(&self, address: &Address) -> bool {
        !self.steps.is_empty()
            && matches!(address.holder, Holder::Sheet(Side::Foes, _))
            && address.slot.is(&[&COUNT])
    }

    /// The names from the top of the file down to the holder.
    pub(crate) fn names(&self, holder: Holder) -> Vec<String> {
        match holder {
            Holder::Top => Vec::new(),
            Holder::Sheet(side, index) => vec![side.name().into(), self.side(side).keys()[index].clone()],
            Holder::Trait(id) => vec![TRAITS.name.into(), self.trait_at(id).0.into()],
            Holder::Step(step) | Holder::Fight { step, .. } => {
                vec![
                    STEPS.name.into(),
                    self.steps[step].name().map_or_else(|| (step + 1).to_string(), str::to_owned),
                ]
            }
        }
    }

    /// The canonical path of an address.
    pub(crate) fn path(&self, address: &Address) -> String {
        let mut names = self.names(address.holder);
        names.push(address.slot.path());
        if let Holder::Fight { foe, .. } = address.holder {
            names.push(self.side(Side::Foes).keys()[foe].clone());
        }
        names.join(".")
    }
}

pub(super) fn not_a_value(table: &Key, path: &str, place: &Place) -> Mistake {
    let keys = suggest_name(table.children().iter().map(|key| key.name), "");
    place.mistake(
        format!("{} is a table, not one value", quote(path)),
        format!("add a key to the path: {keys}"),
    )
}

/// The mistake of giving a foe a `count` in a day.
pub(crate) fn idle_count(foe: &str, place: &Place) -> Mistake {
    place.mistake(
        format!("{} has no effect in a day", quote(&format!("foes.{foe}.count"))),
        format!(
            "remove it: each step gives its own numbers, as in {}",
            quote(&format!("steps.1.fight.{foe}"))
        ),
    )
}
