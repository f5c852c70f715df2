//! What a generated scenario has beyond plain sheets.

use super::Author;
use doomdie::scenario::Library;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Plain,
    /// Traits and actions, some of them built in.
    Abilities,
    /// A small fight in which the heroes play best.
    Best,
    /// The `d20` script in place of either system.
    Script,
}

impl Feature {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Abilities, Self::Best, Self::Script];
}

const TRAITS: &str = "\
traits.desperate = { when = 'hp <= 50%', add.armor = 1 }
traits.ambusher = { when = 'round = 1 or target.hp <= 25%', add.armor = 2 }
traits.outnumbered = { when = 'allies = 0', add.armor = -1 }
traits.held = { cannot_act = true, until = 'str' }
traits.dazed = { cannot_act = true }
";

const ACTIONS: [&str; 8] = [
    "blast = { uses = 1, affects = 'enemies', damage = 'd6' }",
    "daze = { chance = 0.25, when = 'not target.dazed', inflicts = 'dazed', lasts = 'd2' }",
    "grab = { uses = 1, damage = 'weapon', inflicts = 'held' }",
    "mend = { uses = 2, affects = 'ally', when = 'target.hp <= 50%', heal = 'd6' }",
    "regrow = { on = 'turn', uses = 3, heal = 2 }",
    "rise = { on = 'fall', uses = 1, chance = 0.5, heal = 'd4' }",
    "thorns = { on = 'hurt', damage = 1, pierce = true }",
    "venom = { on = 'hit', chance = 0.5, ongoing = 'd4' }",
];

impl Author {
    /// The lines at the top of the file.
    pub(super) fn open_feature(&mut self) {
        match self.feature {
            Feature::Abilities => self.text.push_str(TRAITS),
            Feature::Script => {
                self.line("script", format!("'''{}'''", include_str!("../../../scenarios/d20.rhai")))
            }
            Feature::Plain | Feature::Best => {}
        }
    }

    pub(super) fn add_feature(&mut self, is_hero: bool) {
        match self.feature {
            Feature::Abilities => self.abilities(is_hero),
            Feature::Best if is_hero => {
                self.line("tactics.play", "'best'");
                if self.doom {
                    self.sometimes(
                        0.7,
                        "tactics.choices",
                        &["repeat", "repeat+brutal", "repeat+call+sacrifice"],
                    );
                }
            }
            _ => {}
        }
    }

    fn abilities(&mut self, is_hero: bool) {
        if self.doom && is_hero && self.chance(0.6) {
            let traits = Library::of(Library::system_named("doom").unwrap()).traits.all().iter();
            let talents = traits.filter(|one| ["backgrounds", "gifts"].contains(&one.chapter));
            return self.sometimes(1.0, "with", &talents.map(|one| one.name.as_str()).collect::<Vec<_>>());
        }
        self.sometimes(0.5, "with", &["desperate", "ambusher", "outnumbered"]);
        let first = self.number(0..=7) as usize;
        for action in ACTIONS.iter().cycle().skip(first).step_by(3).take(self.number(1..=2) as usize) {
            self.text.push_str(&format!("actions.{action}\n"));
        }
    }

    pub(super) fn script_sheet(&mut self, hp: u32) {
        self.within("ac", 10..=18);
        self.within("to_hit", 1..=7);
        self.within("speed", 0..=3);
        self.damage(hp);
        self.sometimes(0.2, "attacks", &["2", "3"]);
    }
}
