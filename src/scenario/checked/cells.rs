//! Expectations about the cells of a table: `duels.brute.axe.bandit.win` and `encounters.wolf.3.hard`.
//!
//! Each comes down to bounds on the figures of single fights.

use super::{duel::Opponent, scenario::Scenario};
use crate::rules::Word;
use crate::rules::common_keys::{DIFFICULTIES, ENCOUNTERS};
use crate::rules::keys::word;
use crate::scenario::draft::difficulty::Difficulty;
use crate::scenario::draft::expect::{Bound, Expectation};
use crate::scenario::error::{Mistake, ScenarioError, quote};
use crate::scenario::keys::table::Side;
use crate::scenario::spelling::{Spelt, same, suggest_name};

const DOMINATED: Word = word("dominated", &["dominadas", "dominados"]);
const DUELS: Word = word("duels", &["duelos"]);
/// The most fights that one expectation is about.
const MAX_CELLS: usize = 10_000;

/// What an expectation is about.
pub(crate) enum Topic<'a> {
    /// A figure of the scenario itself.
    Metric,
    /// How many pairs of a build and a weapon are dominated.
    Dominated,
    Cells(Vec<Cell<'a>>),
}

/// One fight of a table, and what is expected of it.
pub(crate) struct Cell<'a> {
    fight: CellFight<'a>,
    pub(crate) expectation: Expectation,
}

enum CellFight<'a> {
    Duel { hero: &'a str, weapon: Option<&'a str>, foe: &'a str },
    Encounter { opponent: Opponent<'a>, count: u32, level: Option<u32>, cell: String },
}

impl Cell<'_> {
    pub(crate) fn name(&self) -> String {
        match &self.fight {
            CellFight::Duel { hero, weapon: Some(weapon), foe } => {
                format!("{hero} with {weapon} against {foe}")
            }
            CellFight::Duel { hero, weapon: None, foe } => format!("{hero} against {foe}"),
            CellFight::Encounter { opponent, count, cell, .. } => {
                format!("{cell}, with {count} × {}", opponent.name())
            }
        }
    }

    pub(crate) fn scenario(&self, whole: &Scenario) -> Result<Scenario, Mistake> {
        let found = match self.fight {
            CellFight::Duel { hero, weapon, foe } => whole
                .duel(hero, Opponent::Foe(foe))
                .and_then(|duel| weapon.map_or(Ok(duel.clone()), |weapon| duel.armed_with(weapon))),
            CellFight::Encounter { opponent, count, level, .. } => level
                .map_or(Ok(whole.clone()), |level| whole.at_level(level))
                .and_then(|party| party.encounter(opponent, count)),
        };
        found.map_err(|error| self.expectation.because_of(&error))
    }
}

impl Expectation {
    /// Whether it is about a table of other fights, rather than the scenario's own.
    pub(crate) fn is_of_table(&self) -> bool {
        let first = self.metric.split('.').next().unwrap_or_default();
        DOMINATED.is(&self.metric) || DUELS.is(first) || ENCOUNTERS.is(first)
    }

    pub(crate) fn topic<'a>(&self, scenario: &'a Scenario) -> Result<Topic<'a>, Mistake> {
        let parts: Vec<_> = self.metric.split('.').collect();
        if !self.is_of_table() {
            Ok(Topic::Metric)
        } else if self.change {
            Err(self.place.mistake("a table has no `_change`", "bound the figure itself"))
        } else if !ENCOUNTERS.is(parts[0]) && !scenario.draft.steps.is_empty() {
            Err(self.place.mistake(
                "this scenario is a day, and duels are single fights",
                "expect this of a file with no steps",
            ))
        } else if DUELS.is(parts[0]) {
            self.duels(scenario, &parts[1..]).map(Topic::Cells)
        } else if ENCOUNTERS.is(parts[0]) {
            self.encounters(scenario, &parts[1..]).map(Topic::Cells)
        } else if scenario.weapons().len() < 2 {
            let fix = "name them at the top of the file, as in weapons = [\"sword\", \"axe\"]";
            Err(self.place.mistake("`dominated` needs two or more weapons to compare", fix))
        } else {
            self.min
                .iter()
                .chain(&self.max)
                .try_for_each(|bound| count(bound).map(drop))
                .map(|()| Topic::Dominated)
        }
    }

    /// The chance to win of every duel that `dominated` is about: by build, then weapon, then foe.
    pub(crate) fn duels_of_weapons<'a>(&self, scenario: &'a Scenario) -> Result<Vec<Cell<'a>>, Mistake> {
        Self { min: None, max: None, ..self.clone() }.duels(scenario, &["*", "*", "*", "win"])
    }

    fn duels<'a>(&self, scenario: &'a Scenario, parts: &[&str]) -> Result<Vec<Cell<'a>>, Mistake> {
        let weapons = scenario.weapons();
        let (hero, weapon, foe, metric) = match (parts, weapons.is_empty()) {
            ([hero, foe, metric @ ..], true) if !metric.is_empty() => (hero, None, foe, metric),
            ([hero, weapon, foe, metric @ ..], false) if !metric.is_empty() => {
                (hero, Some(weapon), foe, metric)
            }
            (_, true) => return Err(self.misshapen("duels.HERO.FOE.win")),
            (_, false) => return Err(self.misshapen("duels.HERO.WEAPON.FOE.win")),
        };
        let heroes = self.among("hero", hero, scenario.combatants(Side::Heroes))?;
        let foes = self.among("foe", foe, scenario.combatants(Side::Foes))?;
        let weapons = match weapon {
            Some(weapon) => self.among("weapon", weapon, weapons)?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        if heroes.len() * weapons.len() * foes.len() > MAX_CELLS {
            let cause = format!("{} is about more than {MAX_CELLS} duels", quote(&self.metric));
            return Err(self.place.mistake(cause, "put a name in place of a `*`"));
        }
        let (expectation, mut cells) = (Self { metric: metric.join("."), ..self.clone() }, Vec::new());
        for hero in heroes {
            for &weapon in &weapons {
                let cell = |&foe| Cell {
                    fight: CellFight::Duel { hero, weapon, foe },
                    expectation: expectation.clone(),
                };
                cells.extend(foes.iter().map(cell));
            }
        }
        Ok(cells)
    }

    /// The number is at least `min` if the party beats so many, and at most `max` if it does not beat one more.
    fn encounters<'a>(&self, scenario: &'a Scenario, parts: &[&str]) -> Result<Vec<Cell<'a>>, Mistake> {
        let has_levels = scenario.levels().is_some();
        let misshapen = || {
            self.misshapen(if has_levels {
                "encounters.CREATURE.LEVEL.hard"
            } else {
                "encounters.CREATURE.hard"
            })
        };
        let (creature, level, difficulty) = match parts {
            [creature, level, last] if has_levels => {
                (creature, Some(level.parse().map_err(|_| misshapen())?), last)
            }
            [creature, last] if !has_levels => (creature, None, last),
            _ => return Err(misshapen()),
        };
        let difficulty = Difficulty::ALL
            .into_iter()
            .find(|&own| DIFFICULTIES[own as usize].is(difficulty))
            .ok_or_else(|| {
            self.place.mistake(
                format!("there is no difficulty {}", quote(difficulty)),
                "use `easy`, `hard` or `deadly`",
            )
        })?;
        let opponent = scenario.opponent(creature).map_err(|error| self.because_of(&error))?;
        let mut cells = Vec::new();
        for (bound, is_min) in
            self.min.iter().map(|min| (min, true)).chain(self.max.iter().map(|max| (max, false)))
        {
            let count = (count(bound)? + u32::from(!is_min)).saturating_sub(difficulty.beyond_beaten());
            let line = Some(Bound {
                value: scenario.chance_of(difficulty),
                percent: false,
                place: bound.place.clone(),
            });
            let (min, max) = if is_min { (line, None) } else { (None, line) };
            let fight = CellFight::Encounter { opponent, count, level, cell: self.metric.clone() };
            match count {
                0 if is_min => {}
                0 => return Err(bound.place.mistake("a deadly fight has at least one foe", "use 1 or more")),
                _ => cells.push(Cell {
                    fight,
                    expectation: Self { metric: "win".into(), min, max, ..self.clone() },
                }),
            }
        }
        if cells.is_empty() {
            return Err(self.place.mistake(
                format!("{} is never below this `min`", quote(&self.metric)),
                "raise it, or add a `max`",
            ));
        }
        Ok(cells)
    }

    /// The one of this name, or all for `*`.
    fn among<'a>(&self, what: &str, name: &str, all: Vec<&'a str>) -> Result<Vec<&'a str>, Mistake> {
        match all.iter().position(|own| *own == name).or_else(|| all.iter().position(|own| same(own, name))) {
            Some(index) => Ok(vec![all[index]]),
            None if name == "*" && !all.is_empty() => Ok(all),
            None => Err(self.place.mistake(
                format!("there is no {what} called {}", quote(name)),
                suggest_name(all.into_iter(), name),
            )),
        }
    }

    fn misshapen(&self, form: &str) -> Mistake {
        self.place
            .mistake(format!("{} names no cell", quote(&self.metric)), format!("write it like `{form}`"))
    }

    fn because_of(&self, error: &ScenarioError) -> Mistake {
        let (cause, fix) =
            error.mistakes().first().map(|first| (&*first.cause, &*first.fix)).unwrap_or_default();
        self.place.mistake(cause, fix)
    }
}

fn count(bound: &Bound) -> Result<u32, Mistake> {
    if bound.percent || bound.value.fract() != 0.0 || !(0.0..1e6).contains(&bound.value) {
        return Err(bound.place.mistake(
            format!("this is a count, so its bound cannot be {}", bound.value),
            "write a whole number, such as 0",
        ));
    }
    Ok(bound.value as u32)
}
