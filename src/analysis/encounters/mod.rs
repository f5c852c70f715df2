//! How many of a creature make an easy, a hard and a deadly fight, at each level of the party?

mod search;

pub use search::{Encounter, Fight, Rating};

use super::{AnalysisError, Options};
use crate::{
    rules::common_keys::{COUNT, MAX_COMBATANTS},
    scenario::{Difficulty, Library, Opponent, Owner, Scenario, Setting, Side},
};
use indexmap::IndexSet;
use rayon::prelude::*;

/// The nominal seconds that one creature takes at one level.
const CELL_SECONDS: f64 = 0.3;

/// The creatures that a table has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Creatures {
    /// The scenario's foes.
    #[default]
    Foes,
    /// Every row of its roster.
    Roster,
    /// Every creature that is built into its system.
    BuiltIn,
    /// These, each of which is a foe, a row of the roster or built in.
    Named(Vec<String>),
}

/// What [`encounters`] is asked.
#[derive(Clone, Debug)]
pub struct EncountersRequest {
    /// Whom the party meets.
    pub creatures: Creatures,
    /// The party's levels, as a list such as `1..5` or `1,5,10`. The default is from its own to the highest.
    pub levels: Option<String>,
    /// The most of a creature to try. The default is 50.
    pub max_count: u32,
}

impl Default for EncountersRequest {
    fn default() -> Self {
        Self { creatures: Creatures::Foes, levels: None, max_count: 50 }
    }
}

/// An encounter table.
#[derive(Clone, Debug)]
pub struct Encounters {
    /// Where the party and the rules come from.
    pub scenario: Scenario,
    /// The party at each level. In a system with no levels there is one.
    pub parties: Vec<Party>,
    /// The creatures' names.
    pub creatures: Vec<String>,
    /// The first creature at each level, then the second, and so on.
    pub cells: Vec<Encounter>,
    /// What the fights rest on that the scenario did not choose, such as parts of a creature that are left out.
    pub notes: Vec<String>,
}

/// The heroes at one level.
#[derive(Clone, Debug)]
pub struct Party {
    /// None in a system with no levels.
    pub level: Option<u32>,
    /// The scenario with its heroes advanced to that level.
    pub scenario: Scenario,
}

/// Finds the numbers of each creature that the party beats as often as the scenario's `[encounters]` says, in one
/// fight from full health. Heroes gain all that their levels bring.
///
/// ```
/// use doomdie::{analysis::{EncountersRequest, Options, encounters}, scenario::Scenario};
///
/// let party = Scenario::parse("system = 'doom'\nheroes.knight.str = 13\nfoes.bandit.level = 1", "party")?;
/// let request = EncountersRequest { levels: Some("1,10".into()), ..Default::default() };
/// let table = encounters(&party, &request, &Options::default())?;
/// let [first, last] = [0, 1].map(|level| table.cells[level].ratings[2].count);
/// assert!(first < last);
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn encounters(
    scenario: &Scenario,
    request: &EncountersRequest,
    options: &Options,
) -> Result<Encounters, AnalysisError> {
    let opponents = request.opponents(scenario)?;
    let parties = request.parties(scenario)?;
    request.check_max_count(scenario)?;
    let mut notes = IndexSet::new();
    for &opponent in &opponents {
        notes.extend(parties[parties.len() - 1].scenario.encounter(opponent, 1)?.assumptions());
    }
    let has_built_in = opponents.iter().any(|own| matches!(own, Opponent::BuiltIn(_)));
    notes.extend(
        scenario.system().combat.iter().filter(|_| has_built_in).map(|own| own.library_note.to_owned()),
    );
    let count = opponents.len() * parties.len();
    options.afford(CELL_SECONDS * count as f64)?;
    options.progress.plan_tasks(count);
    let cell = |at: usize| {
        let (party, opponent) = (&parties[at % parties.len()].scenario, opponents[at / parties.len()]);
        let found = Encounter::search(party, opponent, request.max_count, options)?;
        options.progress.finish_task()?;
        Ok(found)
    };
    // All are collected, so that the error that is reported does not depend on which thread is first.
    let cells: Vec<Result<_, AnalysisError>> = (0..count).into_par_iter().with_max_len(1).map(cell).collect();
    Ok(Encounters {
        scenario: scenario.clone(),
        creatures: opponents.iter().map(|own| own.name().to_owned()).collect(),
        cells: cells.into_iter().collect::<Result<_, _>>()?,
        notes: notes.into_iter().collect(),
        parties,
    })
}

impl Encounters {
    /// One creature at each level.
    pub fn row(&self, creature: usize) -> &[Encounter] {
        &self.cells[creature * self.parties.len()..][..self.parties.len()]
    }

    /// The chance to win that marks off each of [`Difficulty::ALL`].
    pub fn chances(&self) -> [f64; 3] {
        Difficulty::ALL.map(|difficulty| self.scenario.chance_of(difficulty))
    }
}

impl EncountersRequest {
    /// Refuses a path that is set, and that the table would ignore or overrule.
    pub fn check_path(&self, scenario: &Scenario, path: &str) -> Result<(), AnalysisError> {
        let met = self.opponents(scenario)?;
        let is_met = |foe: &str| met.iter().any(|own| matches!(own, Opponent::Foe(name) if *name == foe));
        let strongest =
            self.parties(scenario)?.pop().map_or_else(|| scenario.clone(), |party| party.scenario);
        let is_used = |name: &str| {
            let mut fights = met.iter().filter_map(|&own| strongest.encounter(own, 1).ok());
            strongest.uses_trait(name) || fights.any(|fight| fight.uses_trait(name))
        };
        let unread = |setting: &Setting| match &setting.owner {
            Owner::Step(_) => Some("a table is of single fights"),
            Owner::Combatant(Side::Foes, _) if setting.key.name == COUNT.name => {
                Some("the table finds the number of foes")
            }
            Owner::Combatant(Side::Foes, foe) if !is_met(foe) => Some("the party does not meet that foe"),
            Owner::Trait(name) if !is_used(name) => Some("nobody in the table comes to have that trait"),
            _ => None,
        };
        let reasons: Option<Vec<_>> = scenario.find(path).unwrap_or_default().iter().map(unread).collect();
        reasons.into_iter().flatten().next().map_or(Ok(()), |why| {
            Err(AnalysisError::request(
                format!("`{}` changes nothing, since {why}", path.escape_debug()),
                "leave it out",
            ))
        })
    }

    fn opponents<'a>(&'a self, scenario: &'a Scenario) -> Result<Vec<Opponent<'a>>, AnalysisError> {
        if scenario.system().combat.is_none() {
            return Err(AnalysisError::request("this scenario has no party", "use `sweep` for a usage die"));
        }
        let all: Vec<_> = match &self.creatures {
            Creatures::Foes => scenario.combatants(Side::Foes).into_iter().map(Opponent::Foe).collect(),
            Creatures::Roster => scenario.roster().into_iter().map(Opponent::Row).collect(),
            Creatures::BuiltIn => {
                Library::of(scenario.system()).creatures.all().iter().map(Opponent::BuiltIn).collect()
            }
            Creatures::Named(names) => {
                names.iter().map(|name| scenario.opponent(name)).collect::<Result<_, _>>()?
            }
        };
        if all.is_empty() {
            let fix = "name one, or add a line such as roster = \"bestiary.csv\"";
            return Err(AnalysisError::request("there is no creature to meet", fix));
        }
        Ok(all)
    }

    fn parties(&self, scenario: &Scenario) -> Result<Vec<Party>, AnalysisError> {
        if scenario.levels().is_none() && self.levels.is_none() {
            return Ok(vec![Party { level: None, scenario: scenario.clone() }]);
        }
        let party = |level| Ok(Party { level: Some(level), scenario: scenario.at_level(level)? });
        match &self.levels {
            Some(list) => scenario.levels_in(list)?.into_iter().map(party).collect(),
            None => scenario.levels().into_iter().flatten().map(party).collect(),
        }
    }

    fn check_max_count(&self, scenario: &Scenario) -> Result<(), AnalysisError> {
        let heroes = scenario
            .combatants(Side::Heroes)
            .into_iter()
            .map(|hero| scenario.headcount(Side::Heroes, hero) as i64);
        let room = MAX_COMBATANTS - heroes.sum::<i64>();
        if (1..=room).contains(&self.max_count.into()) {
            return Ok(());
        }
        let cause = format!(
            "the most of a creature to try is {}, and a fight holds {MAX_COMBATANTS} with the party",
            self.max_count
        );
        Err(AnalysisError::request(cause, format!("try from 1 to {room}")))
    }
}
