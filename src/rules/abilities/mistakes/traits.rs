//! The mistakes of traits.

use crate::{
    engine::Side,
    rules::{
        abilities::{
            catalogue::{Abilities, Trait, conflict, entries, names},
            sheets::SheetTraits,
            system::ActionRules,
            traits::apply_trait,
            when::nearest,
        },
        keys::{Key, Kind},
        levels::LEVEL_KEYS,
        registry::Conflict,
        spelling::{fold, same},
    },
};
use serde_json::Value;

/// The path of the first of these values that the keys don't take, and what they lack.
fn first_misfit(
    values: &mut dyn Iterator<Item = (&String, &Value)>,
    keys: &[Key],
) -> Option<(String, String)> {
    for (name, value) in values {
        let Some(key) = keys.iter().find(|key| key.name == name) else {
            return Some((name.clone(), format!("no `{name}`")));
        };
        let fits = match key.kind {
            Kind::Table(children) => match first_misfit(&mut entries(value), children) {
                Some((path, lack)) => return Some((format!("{name}.{path}"), lack)),
                None => true,
            },
            Kind::Whole(min, max) => value.as_i64().is_none_or(|number| (min..=max).contains(&number)),
            Kind::Word(_) => key.choices().unwrap_or_default().iter().any(|word| value == word),
            Kind::Words(words) => names(value).all(|own| words.iter().any(|word| word.name == own)),
            _ => true,
        };
        if !fits {
            return Some((name.clone(), format!("no `{name}` of {value}")));
        }
    }
    None
}

impl<R: ActionRules> Abilities<R> {
    pub(in crate::rules::abilities) fn trait_number(
        &self,
        name: &str,
        path: &str,
    ) -> Result<usize, Conflict> {
        self.traits.get_index_of(name).ok_or_else(|| {
            let fix = nearest(name, self.traits.keys().map(String::as_str));
            conflict(
                path.to_owned(),
                format!("there is no trait called `{name}`"),
                fix.unwrap_or(format!("add a [traits.{name}] table")),
            )
        })
    }

    /// Refuses a trait that has a key or a value which this side lacks.
    pub(in crate::rules::abilities) fn check_fit(&self, known: &Trait, side: Side) -> Result<(), Conflict> {
        let keys = self.keys[side as usize];
        let own = known
            .changes
            .iter()
            .filter(|(name, _)| !["when", "until", "add", "also"].contains(&name.as_str()))
            .filter(|(name, _)| LEVEL_KEYS.iter().all(|key| key.name != *name));
        let added = known.changes.get("add").into_iter().flat_map(entries);
        let missing = added.map(|(name, _)| name).find(|name| keys.iter().all(|key| key.name != *name));
        let misfit = missing.map(|name| (format!("add.{name}"), format!("no `{name}`")));
        let Some((path, lack)) = misfit.or_else(|| first_misfit(&mut own.into_iter(), keys)) else {
            return Ok(());
        };
        let who = if side == Side::Heroes { "a hero" } else { "a foe" };
        let cause = format!("the trait `{}` reaches {who}, and {who} has {lack}", known.name);
        Err(conflict(format!("traits.{}.{path}", known.name), cause, "give each side a trait of its own"))
    }

    /// Checks a trait that comes and goes, for one side.
    pub(in crate::rules::abilities) fn check_passing(
        &self,
        known: &Trait,
        side: Side,
    ) -> Result<(), Conflict> {
        self.check_fit(known, side)?;
        let (changes, null) = (&known.changes, &Value::Null);
        let refuse = |path: &str, what: &str, fix| {
            let cause = format!("only a trait that always holds can {what}");
            Err(conflict(format!("traits.{}.{path}", known.name), cause, fix))
        };
        for key in ["hp", "aura", "doom"] {
            let is_added = changes.get("add").is_some_and(|add| add.get(key).is_some());
            if is_added || changes.contains_key(key) {
                let path = if is_added { format!("add.{key}") } else { key.to_owned() };
                return refuse(&path, &format!("change `{key}`"), "move it to the sheet");
            }
        }
        let mut actions = entries(changes.get("actions").unwrap_or(null));
        match actions.find(|(_, action)| action.get("summons").is_some()) {
            Some((name, _)) => {
                refuse(&format!("actions.{name}.summons"), "summon", "put the `when` on the action")
            }
            None => Ok(()),
        }
    }

    /// Checks the actions and the choices that a sheet has only under a trait that comes and goes.
    pub(in crate::rules::abilities) fn check_passing_actions(
        &self,
        sheet: &Value,
        traits: &SheetTraits,
        side: Side,
    ) -> Result<(), Conflict> {
        let numbers =
            traits.conditional.iter().map(|(number, _)| number).chain(&self.reachable[side as usize]);
        for known in numbers
            .map(|&number| &self.traits[number])
            .filter(|known| ["actions", "tactics"].iter().any(|key| known.changes.contains_key(*key)))
        {
            let (path, mut changed) =
                (format!("traits.{}", known.name), sheet.as_object().cloned().unwrap_or_default());
            apply_trait(&mut changed, &known.changes, self.keys[side as usize]);
            let variant = self.read_variant(&changed, traits, side);
            let variant = variant.map_err(|cause| conflict(path.clone(), cause, "use smaller numbers"))?;
            self.check_choices(&path, (&variant.sheet, traits), side)?;
            self.check_sheet(&path, &changed.into(), &variant.sheet, side)?;
        }
        Ok(())
    }

    /// Refuses a tag that nothing deals, where something deals one that it looks like a slip for.
    pub(in crate::rules::abilities) fn check_tags(&self, resolved: &Value) -> Result<(), Conflict> {
        let holders = ["traits", "heroes", "foes"]
            .into_iter()
            .flat_map(|table| entries(&resolved[table]).map(move |(name, holder)| (table, name, holder)));
        let dealers = holders
            .clone()
            .flat_map(|(.., holder)| entries(&holder["actions"]).map(|(_, action)| action).chain([holder]));
        let dealt: Vec<_> =
            dealers.flat_map(|dealer| names(&dealer["tags"])).chain(["mundane", "blade", "arrow"]).collect();
        for (table, name, holder) in holders {
            for key in ["resists", "vulnerable", "immune", "advantage_against"] {
                for tag in names(&holder[key]).filter(|tag| !dealt.iter().any(|other| same(other, tag))) {
                    if let Some(near) =
                        dealt.iter().find(|other| strsim::osa_distance(&fold(other), &fold(tag)) == 1)
                    {
                        let (cause, fix) =
                            (format!("nothing has the tag `{tag}`"), format!("did you mean `{near}`?"));
                        return Err(conflict(format!("{table}.{name}.{key}"), cause, fix));
                    }
                }
            }
        }
        Ok(())
    }

    pub(in crate::rules::abilities) fn check_traits(&self) -> Result<(), Conflict> {
        for (number, known) in self.traits.values().enumerate() {
            let is_held = self.sheets.iter().flatten().any(|sheet| {
                sheet.traits.always.contains(&number)
                    || sheet.traits.conditional.iter().any(|(own, _)| *own == number)
            });
            if is_held && known.slot.is_none() && known.changes.contains_key("until") {
                let (cause, fix) = (
                    "only a trait that is inflicted can end",
                    "inflict it with an action, or remove `until`",
                );
                return Err(conflict(format!("traits.{}.until", known.name), cause, fix));
            }
            if known.slot.is_some() && known.condition.is_some() {
                let fix = "put the `when` on the action that inflicts it";
                return Err(conflict(
                    format!("traits.{}.when", known.name),
                    "a trait that is inflicted cannot have a `when` too",
                    fix,
                ));
            }
        }
        for (text, when) in &self.whens {
            if let Some(known) =
                when.traits().map(|number| &self.traits[number]).find(|known| known.condition.is_some())
            {
                let cause = format!("`{text}` names this trait, which has a `when` of its own");
                return Err(conflict(
                    format!("traits.{}.when", known.name),
                    cause,
                    "write that condition out in its place",
                ));
            }
        }
        for (summoner, sheet) in self.foe_names.iter().zip(0..) {
            if let Some((summoned, _)) =
                self.summoned_by(sheet).find(|&(summoned, _)| self.summoned_by(summoned).next().is_some())
            {
                let cause = format!(
                    "it summons `{}`, which summons too, so the fight might never stop growing",
                    self.foe_names[summoned]
                );
                return Err(conflict(
                    format!("foes.{summoner}.actions"),
                    cause,
                    "summon a copy that lacks that action",
                ));
            }
        }
        Ok(())
    }
}
