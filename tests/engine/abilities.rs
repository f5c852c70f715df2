//! Random traits and actions, from the systems' key tables.

use super::{
    agreement::{assert_engines_agree, assert_tables_agree},
    random::{Maker, Size},
    *,
};
use doomdie::rules::{Key, Kind, SYSTEMS, System};
use rand::{RngExt, seq::IndexedRandom};

const SMALL: u64 = 60;
const LARGE: u64 = 20;

const TRAITS: [&str; 3] = ["lasting", "passing", "inflicted"];
const CONDITIONS: &[&str] = &[
    "hp <= 50%",
    "round = 1",
    "round > 2 or target.hp < 3",
    "not target.inflicted",
    "inflicted or ongoing",
    "allies > 0",
    "enemies = 1 and target.armor < 2",
    "step > 1 or surprise",
    "ally.lasting or distance > 0",
    "armed and not target.ranged",
];

/// The keys that mean something only together, with values that suit them.
const GROUPS: &[&[(&str, &str)]] = &[
    &[("on", "hurt"), ("blocks", "half")],
    &[("on", "hurt"), ("blocks", "all"), ("uses", "1")],
    &[("on", "fall"), ("heal", "2"), ("chance", "0.5")],
    &[("on", "hit"), ("of", "attack"), ("damage", "1")],
    &[("affects", "fallen"), ("heal", "1"), ("uses", "1")],
    &[("inflicts", "inflicted"), ("lasts", "d2")],
    &[("summons", "peasant"), ("number", "d2-1")],
    &[("damage", "weapon")],
    &[("damage", "2")],
    &[("heal", "d2")],
    &[],
];

impl Maker {
    fn ability_value(&mut self, key: &Key) -> Option<String> {
        let values: &[&str] = match (key.name, key.kind) {
            ("with" | "also" | "note" | "left_out" | "choices" | "play" | "summons" | "of", _) => {
                return None;
            }
            ("when", _) => CONDITIONS,
            ("inflicts", _) => &["inflicted"],
            ("cures", _) => &["inflicted", "ongoing"],
            ("aura", _) => &["passing"],
            ("learns", _) => &["lasting"],
            ("uses", _) => &["1", "2"],
            (_, Kind::Names(_)) => &["fire", "blade", "mundane"],
            (_, Kind::Amount(_)) => &["1", "d2", "3", "hp / 2"],
            (_, Kind::Table(_) | Kind::Named(_)) => return None,
            _ => return Some(self.value(key)),
        };
        Some((*values.choose(&mut self.rng)?).to_owned())
    }

    /// A change that the rules refuse is passed over.
    fn try_keys(
        &mut self,
        scenario: &mut Scenario,
        owner: &str,
        keys: &[&Key],
        group: &[(&str, &str)],
        count: usize,
    ) {
        let mut changes: Vec<_> =
            group.iter().map(|(name, value)| (format!("{owner}.{name}"), (*value).to_owned())).collect();
        for _ in 0..=count {
            if let Ok(changed) = scenario.set_all(changes.drain(..)) {
                *scenario = changed;
            }
            let key = keys.choose(&mut self.rng).unwrap();
            changes.extend(self.ability_value(key).map(|value| (format!("{owner}.{}", key.name), value)));
        }
    }

    fn with_abilities(&mut self, system: &System) -> Scenario {
        let combat = system.combat.as_ref().unwrap();
        let when = CONDITIONS.choose(&mut self.rng).unwrap();
        let traits = format!("traits = {{ lasting = {{}}, passing.when = '{when}', inflicted = {{}} }}\n");
        let mut scenario = self.scenario_with(system, &traits);
        let mut owners: Vec<_> =
            TRAITS.iter().map(|name| (format!("traits.{name}"), combat.trait_keys())).collect();
        for (side, keys) in [("heroes", combat.hero), ("foes", combat.foe)] {
            for name in scenario.clone().resolved()[side].as_object().unwrap().keys() {
                let with = *["none", "lasting", "passing", "lasting, passing"].choose(&mut self.rng).unwrap();
                let pick = *["first", "random"].choose(&mut self.rng).unwrap();
                let changes = [("with", with), ("tactics.pick", pick)];
                scenario = scenario
                    .set_all(changes.map(|(key, value)| (format!("{side}.{name}.{key}"), value)))
                    .unwrap();
                owners.push((format!("{side}.{name}"), keys));
            }
        }
        for (owner, keys) in owners.into_iter().rev() {
            let is_trait = owner.starts_with("traits");
            let is_wanted = |key: &&Key| {
                key.is_sparse || is_trait && ["armor", "weapon", "advantage"].contains(&key.name)
            };
            let own: Vec<_> = keys.iter().filter(is_wanted).filter(|key| key.name != "when").collect();
            self.try_keys(&mut scenario, &owner, &own, &[], if is_trait { 4 } else { 1 });
            if is_trait {
                let added = keys.iter().find(|key| key.name == "add").unwrap().children();
                let small: Vec<_> = added
                    .iter()
                    .filter(|key| !["hp", "con", "level", "attacks"].contains(&key.name))
                    .collect();
                self.try_keys(&mut scenario, &format!("{owner}.add"), &small, &[], 1);
            }
            for action in
                &["one", "second", "thirdly"][..self.rng.random_range(0..=if is_trait { 1 } else { 3 })]
            {
                let (group, keys) =
                    (GROUPS.choose(&mut self.rng).unwrap(), combat.action.iter().collect::<Vec<_>>());
                self.try_keys(&mut scenario, &format!("{owner}.actions.{action}"), &keys, group, 5);
            }
        }
        scenario
    }
}

pub fn scenarios(size: Size, count: u64) -> impl Iterator<Item = Scenario> {
    let systems = SYSTEMS.iter().filter(|system| system.combat.is_some());
    random::seeds(count).flat_map(move |seed| {
        systems.clone().map(move |system| Maker::new(size, seed).with_abilities(system))
    })
}

#[test]
fn every_engine_agrees_with_the_exact_solution_of_small_scenarios() {
    let solved = scenarios(Size::Small, SMALL).filter(assert_engines_agree).count();
    assert!(solved as u64 >= SMALL, "only {solved} suited every engine");
}

#[test]
fn action_tables_agree_with_rolling_each_die_in_large_scenarios() {
    scenarios(Size::Large, LARGE).for_each(|scenario| assert_tables_agree(&scenario));
}

#[test]
fn those_scenarios_use_every_key_of_an_action_and_of_a_sheet() {
    let mut seen = std::collections::BTreeSet::new();
    for scenario in scenarios(Size::Small, SMALL).chain(scenarios(Size::Large, LARGE)) {
        let written = scenario.settings().into_iter().filter(|setting| setting.written);
        seen.extend(written.map(|setting| (scenario.system().name, setting.key.name)));
    }
    for (system, combat) in SYSTEMS.iter().filter_map(|system| Some((system.name, system.combat.as_ref()?))) {
        let keys = combat
            .action
            .iter()
            .chain(combat.trait_keys())
            .filter(|key| key.is_sparse && key.children().is_empty());
        // These are spent as a hero advances, and no fight reads them.
        let of_levels = ["attribute_points", "attribute_limit", "new_gifts"];
        let keys = keys.filter(|key| !of_levels.contains(&key.name));
        let missing = keys.map(|key| key.name).filter(|name| !seen.contains(&(system, name)));
        assert_eq!(missing.collect::<Vec<_>>(), ["also", "note", "left_out"], "in {system}");
    }
}
