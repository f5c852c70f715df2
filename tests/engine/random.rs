//! Seeded random scenarios. They come from the systems' key tables, so a new key joins by itself.

use super::*;
use doomdie::{
    rules::{Category, Fallback, Key, Kind, SYSTEMS, System},
    scenario::Setting,
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Usually solvable.
    Small,
    /// A party's fight or day.
    Large,
    /// Values from the ends of what is legal.
    Extreme,
}

/// So many seeds, or `RANDOM_SCENARIOS` times as many.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("RANDOM_SCENARIOS").map_or(1, |times| times.parse().unwrap())
}

/// So many scenarios of each system.
pub fn scenarios(size: Size, count: u64) -> impl Iterator<Item = Scenario> {
    seeds(count).flat_map(move |seed| {
        SYSTEMS.iter().map(move |system| Maker::new(size, seed).scenario_with(system, ""))
    })
}

pub struct Maker {
    size: Size,
    pub rng: Pcg64,
}

impl Maker {
    pub fn new(size: Size, seed: u64) -> Self {
        Self { size, rng: Pcg64::seed_from_u64(seed) }
    }

    /// The file opens with `lines`.
    pub fn scenario_with(&mut self, system: &System, lines: &str) -> Scenario {
        let mut scenario = Scenario::parse(&format!("{lines}{}", self.outline(system)), "random").unwrap();
        let is_varied = |setting: &&Setting| setting.key.category != Category::Run && !setting.key.is_sparse;
        for setting in scenario.settings().iter().filter(is_varied) {
            // A value that conflicts with an earlier one is passed over.
            if let Some(value) = self.change(system, setting) {
                scenario = scenario.set(&setting.path, &value).unwrap_or(scenario);
            }
        }
        scenario
    }

    /// Who is there and what steps they take, with only the keys that have no default.
    fn outline(&mut self, system: &System) -> String {
        let mut text = format!("system = '{}'\n", system.name);
        for table in system.keys {
            let required = table.children().iter().filter(|key| matches!(key.default, Fallback::Required));
            required
                .for_each(|key| text += &format!("{}.{} = '{}'\n", table.name, key.name, self.value(key)));
        }
        let Some(combat) = &system.combat else { return text };
        let [heroes, foes] = match self.size {
            Size::Small => *[[1, 1], [1, 1], [2, 1], [1, 2]].choose(&mut self.rng).unwrap(),
            Size::Large | Size::Extreme => [(); 2].map(|()| self.rng.random_range(2..=3)),
        };
        (0..heroes).for_each(|hero| text += &format!("heroes.hero{hero} = {{}}\n"));
        (0..foes).for_each(|foe| text += &format!("foes.foe{foe} = {{}}\n"));
        let most_steps = if self.size == Size::Small { 3 } else { 5 };
        let steps = if self.rng.random_bool(0.5) { self.rng.random_range(2..=most_steps) } else { 0 };
        for _ in 0..steps {
            text += "[[steps]]\n";
            let keys = combat.steps.choose(&mut self.rng).unwrap().iter();
            for key in keys.filter(|key| matches!(key.default, Fallback::Required)) {
                text += &match key.name {
                    "fight" => (0..foes).map(|foe| format!("fight.foe{foe} = 1\n")).collect(),
                    name => format!("{name} = '{}'\n", self.value(key)),
                };
            }
        }
        text
    }

    /// A new value, or none to leave the setting as it is.
    pub fn change(&mut self, system: &System, Setting { key, .. }: &Setting) -> Option<String> {
        let (least, small, large, extreme) = match key.name {
            "count" | "fight" => (1, 1, 2, 3),
            "max_rounds" => (1, 8, 12, 4),
            "hp" if self.size != Size::Extreme => (2, 6, 25, 0),
            "str" | "dex" | "agi" | "spd" | "con" if system.name == "pool" && self.size != Size::Extreme => {
                (0, 4, 10, 0)
            }
            _ => return self.rng.random_bool(0.4).then(|| self.value(key)),
        };
        Some(self.rng.random_range(least..=[small, large, extreme][self.size as usize]).to_string())
    }

    pub fn value(&mut self, key: &Key) -> String {
        let (extreme, rng) = (self.size == Size::Extreme, &mut self.rng);
        let mut one_of = |values: &[&str]| (*values.choose(rng).unwrap()).to_owned();
        match (key.kind, key.choices()) {
            (_, Some(choices)) => one_of(&choices),
            (Kind::Whole(min, max), _) if extreme => one_of(&[&min.to_string(), &max.to_string()]),
            (Kind::Whole(..), _) => match (key.or_word, key.slider().unwrap()) {
                (Some(word), _) if rng.random_bool(0.2) => word.name.to_owned(),
                // Half the time from the low end, since thick armour and the like leave little to compare.
                (_, (min, max)) if rng.random_bool(0.5) => {
                    rng.random_range(min..=max.min(min + 3)).to_string()
                }
                (_, (min, max)) => rng.random_range(min..=max).to_string(),
            },
            (Kind::Share | Kind::PositiveShare, _) if extreme => one_of(&["0", "0.000000000001", "1"]),
            (Kind::Share | Kind::PositiveShare, _) => one_of(&["0.1", "0.3", "0.5", "0.75", "1"]),
            (Kind::Dice, _) if extreme => one_of(&["0", "10000", "-10000", "d100", "d6-1000", "20d6!"]),
            (Kind::Dice, _) => one_of(&["1", "3", "d4", "d6", "2d4-3", "d4!", "2d4kh1", "3d6>=4"]),
            (Kind::PlainDie, _) => one_of(&["d4", "d6", "d8", "d20"]),
            (Kind::Chain, _) => one_of(&["d20,d8,d6,d4", "d100,d20,d8,d6,d4,d2", "d1000,d20,d8,d6,d4"]),
            (Kind::Words(words) | Kind::Pattern(words), _) => {
                let count = rng.random_range(1..=3);
                words.sample(rng, count).map(|word| word.name).collect::<Vec<_>>().join(",")
            }
            (kind, _) => panic!("there is no random {kind:?} for `{}`", key.name),
        }
    }
}

/// The path of every key under these that a scenario can vary, with the words that it takes.
fn all_keys(owner: &str, keys: &[Key], found: &mut BTreeMap<String, Vec<&'static str>>) {
    for key in keys.iter().filter(|key| key.category != Category::Run && key.name != "like" && !key.is_sparse)
    {
        let path = format!("{owner}.{}", key.name);
        match key.kind {
            Kind::Table(children) => all_keys(&path, children, found),
            Kind::Word(words) => _ = found.insert(path, words.iter().map(|word| word.name).collect()),
            _ => _ = found.insert(path, Vec::new()),
        }
    }
}

#[test]
fn the_scenarios_on_which_engines_must_agree_vary_every_key_and_use_every_word() {
    let mut seen = BTreeMap::<_, BTreeSet<_>>::new();
    for scenario in scenarios(Size::Small, agreement::SMALL).chain(scenarios(Size::Large, agreement::LARGE)) {
        for setting in scenario.settings() {
            let parts: Vec<_> = setting.path.split('.').collect();
            let path = match parts[..] {
                ["steps", _, name, ..] => format!("steps.{name}"),
                [side @ ("heroes" | "foes"), ..] => format!("{side}.{}", setting.label),
                _ => setting.path.clone(),
            };
            seen.entry(format!("{}.{path}", scenario.system().name)).or_default().insert(setting.text());
        }
    }
    let mut wanted = BTreeMap::new();
    for System { name, keys, combat, .. } in SYSTEMS {
        all_keys(name, keys, &mut wanted);
        if let Some(combat) = combat {
            all_keys(&format!("{name}.heroes"), combat.hero, &mut wanted);
            all_keys(&format!("{name}.foes"), combat.foe, &mut wanted);
            combat.steps.iter().for_each(|keys| all_keys(&format!("{name}.steps"), keys, &mut wanted));
        }
    }
    wanted.retain(|path, words| {
        seen.get(path).is_none_or(|seen| seen.len() < 2 || words.iter().any(|&word| !seen.contains(word)))
    });
    assert!(wanted.is_empty(), "too few scenarios to cover {wanted:?}");
}

/// Plays, tells and tries to solve a game, and checks that all its figures are possible.
fn assert_is_playable(scenario: &Scenario) {
    let game = match scenario.game() {
        Err(EngineError::Everlasting(_)) => return,
        game => game.unwrap(),
    };
    let sampled = sample(&game, Sampling { detail: true, ..trials(8) }).unwrap();
    let solving = Solving { effort: Effort::Within(0.005), detail: true, distributions: true };
    let solved = game.solve(solving, &Progress::default());
    assert!(matches!(solved, Ok(_) | Err(EngineError::TooLarge)));
    for tally in [sampled, game.replay(1).unwrap().tally].iter().chain(&solved) {
        agreement::assert_adds_up(scenario, &game, tally, true);
    }
    for attack in game.attack_damage() {
        assert!((attack.distribution.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn values_at_the_ends_of_their_ranges_give_possible_figures() {
    scenarios(Size::Extreme, 25).for_each(|scenario| assert_is_playable(&scenario));
}

#[test]
fn the_largest_and_longest_fights_give_possible_figures() {
    for system in ["doom", "pool"] {
        let sides = [
            "heroes.a.count = 100\nfoes.b.count = 100",
            "heroes.a.count = 199\nfoes.b.hp = 10000",
            "heroes.a.hp = 10000\nfoes.b.count = 199\nmax_rounds = 5",
            "heroes.a.hp = 10000\nfoes.b.hp = 10000\nmax_rounds = 10000",
            "heroes.a.bonus = 1000\nfoes.b.hp = 1",
        ];
        for sides in sides {
            assert_is_playable(&Scenario::parse(&format!("system = '{system}'\n{sides}"), "big").unwrap());
        }
    }
}

#[test]
fn a_fight_in_which_nobody_can_be_hurt_is_a_draw_at_the_limit() {
    for sides in [
        "system = 'doom'\nheroes.a.damage = 0\nfoes.b.damage = 0",
        "system = 'pool'\nheroes.a.armor = 1000\nfoes.b.armor = 1000",
    ] {
        let game =
            Scenario::parse(&format!("{sides}\nmax_rounds = 10000"), "endless").unwrap().game().unwrap();
        let sampled = ENGINES.map(|engine| sample(&game, Sampling { engine: Some(engine), ..trials(4) }));
        for tally in sampled.into_iter().chain([solve(&game, false)]).map(Result::unwrap) {
            let value = |name| game.metric(name).unwrap().estimate(&tally).unwrap().value;
            assert!(
                (value("draw") - 1.0).abs() < 1e-9 && (value("rounds") - 10_000.0).abs() < 1e-6,
                "{sides}"
            );
        }
    }
}
