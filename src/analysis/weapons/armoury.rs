//! The builds, the weapons and the foes, and the duels between them.

use super::{BuildStandings, Weapons};
use crate::{
    analysis::{
        AnalysisError, Changes, Opposition, Options, Point,
        matrix::Lists,
        shared::{
            budget, grid::changed, metric_list::lead_metric, points::measure_points_solving, seeds::reseeded,
        },
    },
    engine::{Direction, Metric},
    scenario::{Scenario, ScenarioError, Setting},
};
use indexmap::IndexSet;

/// The most weapons in one list. The work of comparing them grows with its square.
const MAX_WEAPONS: usize = 100;

/// One duel, by the places of those in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Duel {
    pub(super) build: usize,
    pub(super) weapon: usize,
    pub(super) foe: usize,
}

pub(super) struct Armoury<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) lists: Lists<'a>,
    pub(super) weapons: Vec<&'a str>,
    pub(super) metric: Metric,
}

impl<'a> Armoury<'a> {
    pub(super) fn new(
        scenario: &'a Scenario,
        opposition: Opposition,
        metric: Option<&str>,
    ) -> Result<Self, AnalysisError> {
        let (lists, weapons) = (Lists::of(scenario, opposition)?, scenario.weapons());
        if !(2..=MAX_WEAPONS).contains(&weapons.len()) {
            return Err(AnalysisError::request(
                format!(
                    "there must be from 2 to {MAX_WEAPONS} weapons to compare, and this scenario lists {}",
                    weapons.len()
                ),
                "write each as a trait, and name them at the top of the file, as in weapons = [\"sword\", \"axe\"]",
            ));
        }
        metric.into_iter().try_for_each(|metric| lists.check_metric(metric))?;
        let game = lists.duel(0, 0, Vec::new())?.game()?;
        let metric = game.metric(metric.unwrap_or(&lead_metric(&game)))?;
        if metric.direction() == Direction::Neither {
            let cause = format!("`{}` is neither good nor bad, so no weapon is better by it", metric.name);
            return Err(AnalysisError::request(cause, "use a figure such as `win` or `damage_taken`"));
        }
        Ok(Self { scenario, lists, weapons, metric })
    }

    /// 1 if the heroes want more of the metric, and otherwise −1.
    pub(super) fn sign(&self) -> f64 {
        if self.metric.direction() == Direction::Higher { 1.0 } else { -1.0 }
    }

    /// The value at a path that names one.
    pub(super) fn value_at(&self, path: &str) -> Result<String, ScenarioError> {
        Ok(self.scenario.find(path)?.iter().map(Setting::text).collect())
    }

    /// By build, then weapon, then foe.
    pub(super) fn duels(&self) -> Vec<Duel> {
        let with = |build, weapon| (0..self.lists.foes.len()).map(move |foe| Duel { build, weapon, foe });
        let of = |build| (0..self.weapons.len()).flat_map(move |weapon| with(build, weapon));
        (0..self.lists.heroes.len()).flat_map(of).collect()
    }

    /// One duel, after these changes to the whole scenario.
    pub(super) fn scenario_of(&self, duel: Duel, changes: Changes<'_>) -> Result<Scenario, ScenarioError> {
        self.lists.duel(duel.build, duel.foe, changes)?.armed_with(self.weapons[duel.weapon])
    }

    /// A weapon often differs from another by less than sampling can tell, so duels get long to be solved in.
    pub(super) fn measure(
        &self,
        count: usize,
        duel: impl Fn(usize) -> Result<Scenario, ScenarioError> + Sync,
        options: &Options,
    ) -> Result<Vec<Point>, AnalysisError> {
        measure_points_solving(budget::PROBE, count, &duel, &[&self.metric.name], options)
    }

    /// Fights every duel after these changes, and compares the weapons.
    pub(super) fn judge(
        &self,
        changes: &[(&str, &str)],
        seed: u64,
        options: &Options,
    ) -> Result<Weapons, AnalysisError> {
        let (all, Lists { heroes, foes, .. }) = (self.duels(), &self.lists);
        let duel = |at: usize| reseeded(self.scenario_of(all[at], changes.to_vec())?, seed);
        let duels = self.measure(all.len(), duel, options)?;
        let mut notes = IndexSet::new();
        for own in all
            .iter()
            .filter(|own| [own.build, own.weapon, own.foe].iter().filter(|&&place| place > 0).count() < 2)
        {
            notes.extend(self.scenario_of(*own, changes.to_vec())?.assumptions());
        }
        let of_build = |duels| BuildStandings::new(duels, foes.len(), heroes.len(), self.sign());
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        Ok(Weapons {
            scenario: changed(self.scenario, changes.to_vec())?,
            builds: owned(heroes),
            weapons: owned(&self.weapons),
            foes: owned(foes),
            opposition: self.lists.opposition,
            standings: duels.chunks(self.weapons.len() * foes.len()).map(of_build).collect(),
            duels,
            notes: notes.into_iter().collect(),
            tuned: None,
        })
    }
}
