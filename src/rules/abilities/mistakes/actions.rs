//! The mistakes of a sheet's actions.

use crate::{
    engine::{Side, Whom},
    rules::{
        abilities::{
            action::{Action, Affects, Trigger},
            catalogue::{Abilities, entries, names},
            sheets::{Pick, Sheet},
            system::ActionRules,
            when::nearest,
        },
        registry::Conflict,
        spelling::same,
    },
};
use serde_json::Value;

impl<R: ActionRules> Abilities<R> {
    pub(in crate::rules::abilities) fn check_sheet(
        &self,
        path: &str,
        resolved: &Value,
        sheet: &Sheet<R>,
        side: Side,
    ) -> Result<(), Conflict> {
        let mut always_taken: Option<&Action<R::Action>> = None;
        for action in &sheet.actions {
            let written = &resolved["actions"][&action.name];
            let mistake = self.mistake_in(action, written, sheet, side).or_else(|| {
                let earlier = always_taken.filter(|earlier| {
                    action.is_main() && action.whom() == Whom::Enemies && earlier.reach == action.reach
                })?;
                let cause =
                    format!("it can never be taken, since `{}` comes first and always can", earlier.name);
                Some((
                    "",
                    cause,
                    "give that one a `when`, `uses` or `chance`, or set `tactics.pick = \"random\"`"
                        .to_owned(),
                ))
            });
            if let Some((key, cause, fix)) = mistake {
                let holders = [path.to_owned()]
                    .into_iter()
                    .chain(names(&resolved["with"]).map(|name| format!("traits.{name}")));
                let paths = holders.map(|holder| {
                    format!("{holder}.actions.{}{}{key}", action.name, if key.is_empty() { "" } else { "." })
                });
                return Err(Conflict {
                    paths: paths.collect(),
                    cause: format!("the action `{}`: {cause}", action.name),
                    fix,
                });
            }
            if action.is_sure(written)
                && action.whom() == Whom::Enemies
                && sheet.shared.tactics.pick == Pick::First
                && !sheet.can_choose(&action.name)
            {
                always_taken = always_taken.or(Some(action));
            }
        }
        Ok(())
    }

    /// The key at fault, the cause and the fix.
    fn mistake_in(
        &self,
        action: &Action<R::Action>,
        written: &Value,
        sheet: &Sheet<R>,
        side: Side,
    ) -> Option<(&'static str, String, String)> {
        const CIRCUMSTANCES: [&str; 12] = [
            "when", "on", "of", "chance", "uses", "per", "affects", "reach", "tags", "test", "defence",
            "cost",
        ];
        let has = |key| written.get(key).is_some();
        let is_about_blow =
            matches!(action.on, Some(Trigger::Hit | Trigger::Critical | Trigger::Miss | Trigger::Fumble));
        let is_hostile = matches!(action.whom(), Whom::Enemies | Whom::Everyone);
        let sets_off_another =
            sheet.actions.iter().flat_map(|other| &other.of).any(|of| same(of, &action.name));
        let is_between_two =
            matches!(action.affects, Affects::Target | Affects::Oneself) && action.summons.is_none();
        let rules = [
            (
                "",
                !written.is_null()
                    && !sets_off_another
                    && entries(written).all(|(key, _)| CIRCUMSTANCES.contains(&key.as_str())),
                "it does nothing",
                "give it `damage`, `inflicts`, `heal` or another effect",
            ),
            ("lasts", has("lasts") && !has("inflicts"), "`lasts` has nothing to last", "add `inflicts`"),
            ("pierce", action.pierce && !has("damage"), "`pierce` needs damage", "add `damage`"),
            ("number", has("number") && !has("summons"), "`number` is how many it summons", "add `summons`"),
            (
                "of",
                has("of") && !is_about_blow,
                "`of` says whose hit or miss sets it off",
                "add `on = \"hit\"`",
            ),
            (
                "blocks",
                has("blocks") && action.on != Some(Trigger::Hurt),
                "only a hit can be blocked",
                "add `on = \"hurt\"`",
            ),
            (
                "affects",
                has("blocks") && action.affects != Affects::Oneself,
                "it can block only for its user",
                "remove `affects`",
            ),
            (
                "affects",
                action.is_reaction() && !is_between_two,
                "with this `on` it can reach only its user or the other party",
                "use `on = \"turn\"`",
            ),
            (
                "affects",
                action.affects == Affects::Fallen && !has("heal"),
                "the fallen need hit points to get up",
                "add `heal`",
            ),
            (
                "affects",
                has("summons") && has("affects"),
                "it affects those whom it summons",
                "remove `affects`",
            ),
            (
                "affects",
                action.flees && action.affects != Affects::Oneself && !action.changes_victim(),
                "only its user can flee",
                "remove `affects`",
            ),
            (
                "affects",
                action.only_heals() && is_hostile,
                "it would heal only its user",
                "use `affects = \"ally\"` or remove `affects`",
            ),
            ("defence", has("defence") && !is_hostile, "only an enemy defends", "remove `defence`"),
            (
                "damage",
                action.uses_weapon() && !is_hostile,
                "a weapon is for enemies",
                "give dice or a number",
            ),
            (
                "summons",
                has("summons") && side == Side::Heroes,
                "only a foe can summon",
                "add the helper to the heroes",
            ),
            ("flees", action.flees && side == Side::Heroes, "only a foe can flee", "remove the action"),
        ];
        let broken = rules.into_iter().find(|rule| rule.1).map(|(key, _, cause, fix)| [key, cause, fix]);
        if let Some([key, cause, fix]) = broken.or_else(|| R::mistake_in(action, side)) {
            return Some((key, cause.to_owned(), fix.to_owned()));
        }
        let unknown = |key, kind: &str, name: &str, known: Vec<&str>| {
            let fix = nearest(name, known.iter().copied())
                .unwrap_or_else(|| format!("name one of {}", known.join(", ")));
            (!known.iter().any(|known| same(known, name)))
                .then(|| (key, format!("there is no {kind} called `{name}`"), fix))
        };
        let own = || sheet.actions.iter().map(|action| action.name.as_str()).chain(["attack"]).collect();
        let of = action.of.iter().find_map(|name| unknown("of", "action", name, own()));
        of.or_else(|| {
            unknown(
                "summons",
                "foe",
                action.summons.as_ref()?,
                self.foe_names.iter().map(String::as_str).collect(),
            )
        })
    }
}
