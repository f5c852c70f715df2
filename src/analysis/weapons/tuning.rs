//! Changes the weapons' values as little as it can, until none is dominated.

use super::{Armoury, BuildStandings, Weapons, candidates::Candidates, search::search};
use crate::{
    analysis::{
        AnalysisError, Difference, Dimension, Dominance, Grid, Options, Point, Vary, check::Verdict,
        shared::seeds::later_seed,
    },
    engine::Unit,
    rules::Kind,
    scenario::Setting,
};

/// How far a bonus is tried to either side, when nothing else is asked for.
const USUAL_STEPS: i64 = 3;

/// What may change, and what to aim for beyond "none is dominated".
#[derive(Clone, Debug, Default)]
pub struct WeaponTuning {
    /// Values of the weapons, and what to try for each. A `*` gives each weapon a value of its own. If there are
    /// none, each weapon's bonus moves by up to 3.
    pub vary: Vec<Vary>,
    /// For each build, each weapon must be this far ahead of each other against some foe.
    pub min_lead: Option<f64>,
    /// For each build, the weapons' averages must be no further apart than this.
    pub max_spread: Option<f64>,
}

/// What a tuning did.
#[derive(Clone, Debug)]
pub struct TunedWeapons {
    /// What it aimed for.
    pub request: WeaponTuning,
    /// Each value that was free to change, whether or not it did.
    pub values: Vec<TunedValue>,
    /// How many pairs of a build and a weapon were shown to be dominated at first.
    pub dominated_before: usize,
    /// Whether every combination was tried or ruled out. Otherwise the search stopped at its limit.
    pub is_exhaustive: bool,
}

/// One value of one weapon.
#[derive(Clone, Debug)]
pub struct TunedValue {
    /// Its path, and all that was tried.
    pub tried: Dimension,
    /// What the scenario said.
    pub before: String,
    /// What was chosen.
    pub after: String,
}

impl WeaponTuning {
    pub(super) fn tune(&self, armoury: &Armoury<'_>, options: &Options) -> Result<Weapons, AnalysisError> {
        self.check(armoury.metric.unit)?;
        let (scenario, grids) = (armoury.scenario, self.grids(armoury)?);
        let before = armoury.judge(&[], scenario.seed(), options)?;
        let (choices, is_exhaustive) = search(&mut Candidates::new(armoury, &grids)?, self, options)?;
        let changes: Vec<_> =
            grids.iter().zip(choices).flat_map(|(grid, choice)| grid.changes(choice)).collect();
        let mut values = Vec::new();
        for (tried, (_, after)) in grids.iter().flat_map(|grid| &grid.dimensions).zip(&changes) {
            values.push(TunedValue {
                tried: tried.clone(),
                before: armoury.value_at(&tried.path)?,
                after: (*after).to_owned(),
            });
        }
        let made: Vec<_> = values
            .iter()
            .filter(|own| own.before != own.after)
            .map(|own| (&*own.tried.path, &*own.after))
            .collect();
        // The search picked whatever its own trials flattered, so the verdict comes from others.
        let is_settled = made.is_empty() && before.duels.iter().all(Point::is_exact);
        let dominated_before = before.count(Dominance::Shown);
        let after =
            if is_settled { before } else { armoury.judge(&made, later_seed(scenario, 1), options)? };
        Ok(Weapons {
            tuned: Some(TunedWeapons { request: self.clone(), values, dominated_before, is_exhaustive }),
            ..after
        })
    }

    fn check(&self, unit: Unit) -> Result<(), AnalysisError> {
        let limit = if unit == Unit::Chance { 1.0 } else { f64::INFINITY };
        let aims = [("lead", self.min_lead), ("spread", self.max_spread)];
        match aims
            .into_iter()
            .find_map(|(name, aim)| Some((name, aim.filter(|aim| !(0.0..limit).contains(aim))?)))
        {
            Some((name, aim)) => Err(AnalysisError::request(
                format!("the {name} is {aim}, and must be at least 0 and, for a chance, below 1"),
                "write 0.02, or 2%, for two percentage points",
            )),
            None => Ok(()),
        }
    }

    /// For each weapon, the values that it may take.
    fn grids(&self, armoury: &Armoury<'_>) -> Result<Vec<Grid>, AnalysisError> {
        let mut varied = vec![Vec::new(); armoury.weapons.len()];
        for Vary { path, values } in &self.vary {
            let found = armoury.scenario.find(path)?;
            let own: Vec<_> = found
                .iter()
                .filter_map(|setting| Some((armoury.scenario.weapon_of(setting)?, setting)))
                .collect();
            if own.is_empty() {
                let cause = format!("`{}` is not a value of any of the `weapons`", path.escape_debug());
                return Err(AnalysisError::request(
                    cause,
                    format!("vary one such as `traits.{}.bonus`", armoury.weapons[0]),
                ));
            }
            own.into_iter()
                .for_each(|(weapon, setting)| varied[weapon].push(Vary::new(&setting.path, values)));
        }
        if self.vary.is_empty() {
            for (own, weapon) in varied.iter_mut().zip(&armoury.weapons) {
                own.extend(armoury.scenario.bonus_of(weapon)?.iter().map(around));
            }
        }
        let read = |own: &Vec<Vary>| {
            let grid = Grid::read(armoury.scenario, own)?;
            grid.check().map(|()| grid)
        };
        varied.iter().map(read).collect()
    }

    /// Whether one build's weapons have the lead and the spread that were asked for.
    pub(super) fn verdict(&self, build: &BuildStandings) -> Verdict {
        let leads = self
            .min_lead
            .iter()
            .flat_map(|min| build.weapons.iter().map(move |own| (own.lead.low - min, own.lead.high - min)));
        let spread =
            self.max_spread.map(|max| (max - build.spread.estimate.high, max - build.spread.estimate.low));
        let of_room =
            |(least, most): (f64, f64)| match (least >= -Difference::ROUNDING, most >= -Difference::ROUNDING)
            {
                (true, _) => Verdict::Pass,
                (false, true) => Verdict::Undecided,
                (false, false) => Verdict::Fail,
            };
        leads.chain(spread).map(of_room).fold(Verdict::Pass, Verdict::max)
    }
}

/// The values near a bonus. One that is dice keeps them, and gains or loses points.
fn around(bonus: &Setting) -> Vary {
    let now = bonus.value.as_i64();
    let is_legal =
        |value: &i64| !matches!(bonus.key.kind, Kind::Whole(min, max) if !(min..=max).contains(value));
    let values = (-USUAL_STEPS..=USUAL_STEPS).filter_map(|step| match now {
        Some(now) => Some(now + step).filter(is_legal).map(|value| value.to_string()),
        None => Some(format!("{}{step:+}", bonus.text())),
    });
    Vary::new(&bonus.path, values.collect::<Vec<_>>().join(","))
}
