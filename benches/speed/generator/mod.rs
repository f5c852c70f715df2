//! Seeded scenarios such as a designer might write, from a duel to sixty combatants and a day of twelve steps.

mod features;

pub use features::Feature;

use doomdie::scenario::Scenario;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::{fmt::Write, ops::RangeInclusive};

pub struct Generated {
    /// Such as `17: doom 4v9, 3 steps, 40 hp, Plain`.
    pub summary: String,
    pub text: String,
}

impl Generated {
    pub fn scenario(&self) -> Scenario {
        Scenario::parse(&self.text, "generated").unwrap_or_else(|error| panic!("{error}\n{}", self.text))
    }
}

/// A scenario of any kind: each eight seeds in a row have one feature, in every size.
pub fn generate(seed: u64) -> Generated {
    generate_with(seed, Feature::ALL[seed as usize / 8 % 4])
}

pub fn generate_with(seed: u64, feature: Feature) -> Generated {
    let (is_script, is_best) = (feature == Feature::Script, feature == Feature::Best);
    let (rng, doom) = (Pcg64Mcg::seed_from_u64(seed), seed.is_multiple_of(2) && !is_script);
    let mut author = Author { rng, text: String::new(), doom, feature };
    let system = if is_script {
        "d20.rhai"
    } else if doom {
        "doom"
    } else {
        "pool"
    };
    let (heroes, foes) = match seed / 2 % 4 {
        _ if is_best => (1, 1 + u32::from(doom && seed / 2 % 2 == 1)),
        0 => (1, 1),
        1 => (author.number(1..=2), author.number(1..=3)),
        2 => (author.number(3..=6), author.number(2..=10)),
        _ => (author.spread(4..=24), author.spread(8..=36)),
    };
    let hp = author.spread(5..=22).pow(2) / 4 + author.spread(5..=380);
    let hp = if author.chance(0.5) || is_best { hp / 25 + 5 } else { hp };
    let steps = if author.chance(0.35) && !is_best { author.spread(2..=12) } else { 0 };
    author.line("system", format!("'{system}'"));
    author.open_feature();
    author.sometimes(0.2, "surprise", &["heroes", "foes"]);
    if author.doom {
        author.sometimes(0.25, "range", &["nearby", "far", "distant"]);
        author.sometimes(0.3, "rules.edition", &["srd"]);
    }
    author.side("heroes", heroes, hp, true);
    let foe_hp = (hp * heroes / foes / steps.clamp(1, 3)).clamp(5, 500);
    let kinds = author.side("foes", foes, foe_hp, steps == 0);
    (0..steps).for_each(|step| author.step(step, &kinds));
    Generated {
        summary: format!("{seed}: {system} {heroes}v{foes}, {} steps, {hp} hp, {feature:?}", steps.max(1)),
        text: author.text,
    }
}

struct Author {
    rng: Pcg64Mcg,
    text: String,
    doom: bool,
    feature: Feature,
}

const TARGETS: [&str; 4] = ["weakest", "strongest", "first", "random"];
pub const EFFECTS: [&str; 10] =
    ["break", "brutal", "disarm", "entangle", "flurry", "pin", "sacrifice", "shove", "sweep", "vicious"];

impl Author {
    fn number(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.rng.random_range(range)
    }

    /// As likely to be twice the least as half the most.
    fn spread(&mut self, range: RangeInclusive<u32>) -> u32 {
        let (least, most) = (f64::from(*range.start()), f64::from(*range.end()));
        (least * (most / least).powf(self.rng.random())).round() as u32
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.rng.random_bool(chance)
    }

    fn line(&mut self, key: &str, value: impl std::fmt::Display) {
        writeln!(self.text, "{key} = {value}").unwrap();
    }

    fn within(&mut self, key: &str, range: RangeInclusive<u32>) {
        let value = self.number(range);
        self.line(key, value);
    }

    fn sometimes(&mut self, chance: f64, key: &str, words: &[&str]) {
        if self.chance(chance) {
            let word = words[self.rng.random_range(0..words.len())];
            self.line(key, format!("'{word}'"));
        }
    }

    /// Writes a few sheets, and gives the count of each.
    fn side(&mut self, side: &str, total: u32, hp: u32, has_counts: bool) -> Vec<u32> {
        let kinds = self.number(1..=total.min(if side == "heroes" { 6 } else { 3 }));
        let counts: Vec<_> = (0..kinds).map(|kind| (total + kind) / kinds).collect();
        for (kind, &count) in counts.iter().enumerate() {
            writeln!(self.text, "[{side}.kind{kind}]").unwrap();
            if has_counts {
                self.line("count", count);
            }
            self.within("hp", (hp * 3 / 4).max(5)..=hp);
            if self.feature != Feature::Script {
                self.within("armor", 0..=2);
            }
            self.sometimes(0.5, "tactics.target", &TARGETS);
            match (self.doom, side) {
                _ if self.feature == Feature::Script => self.script_sheet(hp),
                (true, "heroes") => self.doom_hero(hp),
                (true, _) => self.doom_foe(hp),
                (false, _) => self.pool_sheet(hp),
            }
            self.add_feature(side == "heroes");
            if side == "foes" && self.feature != Feature::Script {
                self.sometimes(0.2, "flee_at", &["0.5"]);
            }
        }
        counts
    }

    /// Damage that fells so many hit points in a handful of blows, or a few dozen.
    fn damage(&mut self, hp: u32) {
        let dice = self.spread(1..=hp / 12 + 1);
        let expressions = ["d6", "d8", "d6+1", "d10", "d6!"].map(|die| format!("{dice}{die}"));
        self.sometimes(1.0, "damage", &expressions.each_ref().map(String::as_str));
    }

    fn doom_hero(&mut self, hp: u32) {
        ["str", "dex", "con", "int", "wis"].into_iter().for_each(|attribute| self.within(attribute, 8..=16));
        self.within("level", 1..=10);
        self.damage(hp);
        self.sometimes(0.4, "doom", &["d8", "d10", "d12"]);
        self.sometimes(0.4, "weapon", &["two-handed", "ranged"]);
        self.sometimes(0.5, "tactics.effect", &EFFECTS);
        self.sometimes(0.2, "tactics.call_doom", &["attack", "defence", "initiative", "hazard"]);
        self.sometimes(0.3, "tactics.min_doom", &["d4"]);
        self.sometimes(0.3, "tactics.defence", &["parry", "dodge"]);
        self.sometimes(0.2, "tactics.repeat", &["false"]);
        self.sometimes(0.2, "tactics.douse", &["true"]);
        self.sometimes(0.1, "gift.damage", &["2d6"]);
        self.sometimes(0.1, "gift.heal", &["d6", "2d6"]);
    }

    fn doom_foe(&mut self, hp: u32) {
        self.within("level", 1..=8);
        if self.chance(0.5) {
            self.damage(hp);
        }
        self.sometimes(0.2, "attacks", &["2", "3"]);
        self.sometimes(0.2, "weapon", &["ranged"]);
        self.sometimes(0.15, "ongoing", &["d4", "d6"]);
    }

    fn pool_sheet(&mut self, hp: u32) {
        let most = self.spread(6..=30);
        ["str", "dex", "agi", "spd", "con"]
            .into_iter()
            .for_each(|attribute| self.within(attribute, (most / 3)..=most));
        self.within("bonus", 0..=hp / 10 + 2);
        self.sometimes(0.2, "weapon", &["ranged", "unarmed"]);
        self.sometimes(0.2, "tactics.attack", &["charge"]);
        self.sometimes(0.5, "tactics.defence", &["parry", "parry", "none"]);
        self.sometimes(0.15, "tactics.guard", &["first-round", "always"]);
    }

    fn step(&mut self, step: u32, kinds: &[u32]) {
        self.text.push_str("[[steps]]\n");
        match if step == 0 { 0 } else { self.number(0..=4) } {
            0..=2 => (0..).zip(kinds).for_each(|(kind, &count)| {
                self.within(&format!("fight.kind{kind}"), count.div_ceil(2)..=count)
            }),
            3 => {
                let is_script = self.feature == Feature::Script;
                self.sometimes(1.0, "test", if is_script { &["save", "speed"] } else { &["dex", "con"] });
                self.sometimes(1.0, "damage", &["d6", "2d6"]);
                self.sometimes(0.3, "group", &["true"]);
            }
            _ => self.sometimes(
                1.0,
                "rest",
                if self.doom || self.feature == Feature::Script {
                    &["short", "long"]
                } else {
                    &["1", "3", "full"]
                },
            ),
        }
    }
}
