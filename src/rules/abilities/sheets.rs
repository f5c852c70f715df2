//! A combatant's sheet under each combination of traits, worked out when it is first needed.

use super::{
    action::{Action, Affects, Trigger},
    catalogue::Abilities,
    choices::names_action,
    state::Recovery,
    system::ActionRules,
    traits::{apply_trait, with_names},
};
use crate::{
    engine::{FighterState, Side, Targeting},
    rules::{spelling::same, values::number_or_word},
};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

/// The keys, of a sheet or an action, in which a number of the sheet can be named.
const AMOUNTS: [&str; 6] = ["damage", "heal", "lasts", "number", "critical_damage", "helpless_bonus"];

/// A sheet as the rules read it.
pub(crate) struct Sheet<R: ActionRules> {
    own: R::Sheet,
    pub(crate) shared: SharedKeys,
    /// In order of priority.
    pub(crate) actions: Vec<Action<R::Action>>,
    pub(crate) plain_attack: Action<R::Action>,
}

impl<R: ActionRules> Deref for Sheet<R> {
    type Target = R::Sheet;

    fn deref(&self) -> &R::Sheet {
        &self.own
    }
}

/// The keys that a sheet has in every system.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct SharedKeys {
    pub(crate) hp: i32,
    pub(super) cannot_act: bool,
    pub(super) halves_damage: bool,
    pub(super) tags: Option<Vec<String>>,
    pub(super) resists: Vec<String>,
    pub(super) vulnerable: Vec<String>,
    pub(super) immune: Vec<String>,
    #[serde(deserialize_with = "number_or_word")]
    pub(super) flee_at: Option<f64>,
    pub(crate) tactics: SharedTactics,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct SharedTactics {
    pub(crate) target: Targeting,
    pub(super) pick: Pick,
    play: Manner,
    /// With none, everything.
    pub(super) choices: Option<Vec<String>>,
}

impl SharedTactics {
    fn lists(&self, choice: &str) -> bool {
        self.choices.as_ref().is_none_or(|all| all.iter().any(|own| own == choice))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Pick {
    #[default]
    First,
    Random,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Manner {
    #[default]
    Fixed,
    Best,
    /// Fixed, for one who usually plays best, and so may have actions that its habit never takes.
    Habit,
}

impl<R: ActionRules> Sheet<R> {
    /// Whether its player chooses anything, rather than following fixed tactics.
    pub(crate) fn plays_best(&self) -> bool {
        self.shared.tactics.play == Manner::Best
            && self.shared.tactics.choices.as_ref().is_none_or(|all| !all.is_empty())
    }

    /// Whether its player makes this choice.
    pub(crate) fn chooses(&self, choice: &str) -> bool {
        self.shared.tactics.play == Manner::Best && self.shared.tactics.lists(choice)
    }

    /// The same, or would if it were not held to its habit.
    pub(super) fn can_choose(&self, choice: &str) -> bool {
        self.shared.tactics.play != Manner::Fixed && self.shared.tactics.lists(choice)
    }

    pub(super) fn action(&self, id: Option<u8>) -> Option<&Action<R::Action>> {
        self.actions.iter().chain([&self.plain_attack]).find(|action| action.id == id)
    }

    pub(super) fn triggered_by(&self, trigger: Trigger) -> impl Iterator<Item = &Action<R::Action>> {
        self.actions.iter().filter(move |action| action.on == Some(trigger))
    }
}

/// One sheet of the scenario, and all that traits can make of it.
pub(super) struct SheetVariants<R: ActionRules> {
    pub(super) traits: SheetTraits,
    pub(super) base: Variant<R>,
}

/// What is known of a sheet's traits and actions before play.
#[derive(Default)]
pub(super) struct SheetTraits {
    /// The traits that it always has, by number.
    pub(super) always: Vec<usize>,
    /// Those that hold at times, and for each whether it comes from an ally's aura.
    pub(super) conditional: Vec<(usize, bool)>,
    pub(super) aura: Vec<usize>,
    /// Whether anything but ongoing damage can happen at the start of its turn.
    pub(super) opens_turns: bool,
    /// The traits that it may inflict.
    pub(super) inflicts: Vec<usize>,
    /// Each action as its sheet or a trait writes it.
    pub(super) definitions: Vec<(String, Value)>,
    /// Every action that it can come to have, and what restores the uses of each.
    pub(super) actions: IndexMap<Arc<str>, Recovery>,
}

pub(super) struct Variant<R: ActionRules> {
    pub(super) sheet: Sheet<R>,
    resolved: Map<String, Value>,
    /// With one more trait: by each conditional trait, and then by each that can be inflicted.
    next: Box<[OnceLock<Derived<R>>]>,
}

/// A variant, or why its traits make no legal sheet.
type Derived<R> = Result<Box<Variant<R>>, String>;

impl<R: ActionRules> Abilities<R> {
    /// The sheet with the traits that have been judged to hold, and those that have been inflicted.
    #[inline]
    pub(crate) fn sheet(&self, fighter: &FighterState<R::Condition>) -> &Sheet<R> {
        let (base, state) = (&self.variants(fighter).base, fighter.condition.as_ref());
        if state.holding | state.inflicted == 0 {
            return &base.sheet;
        }
        // A failure has stopped the run by the time that it could matter.
        &self.variant(fighter, state.holding).unwrap_or(base).sheet
    }

    pub(super) fn variants(&self, fighter: &FighterState<R::Condition>) -> &SheetVariants<R> {
        &self.sheets[fighter.side as usize][fighter.sheet]
    }

    /// `holding` has a bit for each conditional trait to apply.
    pub(super) fn variant(
        &self,
        fighter: &FighterState<R::Condition>,
        holding: u32,
    ) -> Result<&Variant<R>, &str> {
        let SheetVariants { traits, base } = self.variants(fighter);
        let (mut variant, inflicted) = (base, fighter.condition.as_ref().inflicted);
        let mut places = u64::from(inflicted) << traits.conditional.len() | u64::from(holding);
        while places != 0 {
            let place = places.trailing_zeros() as usize;
            let next = variant.next[place].get_or_init(|| self.derive(variant, place, traits, fighter.side));
            (variant, places) = (next.as_deref().map_err(String::as_str)?, places & (places - 1));
        }
        Ok(variant)
    }

    #[cold]
    fn derive(&self, variant: &Variant<R>, place: usize, traits: &SheetTraits, side: Side) -> Derived<R> {
        let number = traits
            .conditional
            .get(place)
            .map_or_else(|| self.inflictable[place - traits.conditional.len()], |own| own.0);
        let (mut resolved, known) = (variant.resolved.clone(), &self.traits[number]);
        apply_trait(&mut resolved, &known.changes, self.keys[side as usize]);
        let derived = self.read_variant(&resolved, traits, side);
        derived.map(Box::new).map_err(|cause| format!("with the trait `{}`, {cause}", known.name))
    }

    pub(super) fn read_variant(
        &self,
        resolved: &Map<String, Value>,
        traits: &SheetTraits,
        side: Side,
    ) -> Result<Variant<R>, String> {
        let mut expanded = resolved.clone();
        let plain_attack = R::expand(&mut expanded, &self.rules);
        let name_numbers = |table: &mut Value| {
            for key in AMOUNTS {
                if let Some(Value::String(amount)) = table.get_mut(key) {
                    *amount = with_names(amount, |name| Some(resolved.get(name)?.as_i64()?.to_string()));
                }
            }
        };
        let written = if let Some(Value::Object(actions)) = expanded.shift_remove("actions") {
            actions
        } else {
            Map::new()
        };
        let mut actions = Vec::new();
        for (name, mut keys) in written {
            name_numbers(&mut keys);
            if keys["ongoing"] == "weapon" {
                keys["ongoing"] = resolved.get("ongoing").cloned().unwrap_or("none".into());
            }
            let mut action = Action::deserialize(&keys)
                .map_err(|error| format!("the action `{name}` cannot be played: {error}"))?;
            action.id = traits.actions.keys().position(|own| same(own, &name)).map(|id| id as u8);
            action.condition = keys["when"]
                .as_str()
                .and_then(|when| self.whens.get_index_of(when))
                .map(|number| number as u16);
            let is_for_oneself = action.only_heals()
                || action.blocks.is_some()
                || ((action.flees || action.cures.is_some()) && !action.changes_victim());
            if is_for_oneself && keys.get("affects").is_none() {
                action.affects = Affects::Oneself;
            }
            actions.push(Action { name, ..action });
        }
        let mut expanded = Value::Object(expanded);
        name_numbers(&mut expanded);
        let unreadable = |error: serde_json::Error| format!("the sheet cannot be played: {error}");
        let mut sheet = Sheet {
            own: Deserialize::deserialize(&expanded).map_err(unreadable)?,
            shared: Deserialize::deserialize(&expanded).map_err(unreadable)?,
            actions,
            plain_attack: Deserialize::deserialize(&plain_attack).map_err(unreadable)?,
        };
        if let Some(listed) = &mut sheet.shared.tactics.choices {
            let is_listed =
                |action: &&Arc<str>| listed.iter().any(|own| names_action(own, action, self.choices(side)));
            listed.extend(
                traits.actions.keys().filter(is_listed).map(|action| action.to_string()).collect::<Vec<_>>(),
            );
        }
        let changeable = traits.conditional.len()
            + if self.reachable[side as usize].is_empty() { 0 } else { self.inflictable.len() };
        let resolved = if changeable > 0 { resolved.clone() } else { Map::new() };
        Ok(Variant { sheet, resolved, next: (0..changeable).map(|_| OnceLock::new()).collect() })
    }
}
