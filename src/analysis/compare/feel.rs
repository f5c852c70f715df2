//! How a fight feels, in figures that mean the same in every system. `docs/commands/compare.md` defines them.

use super::{Compared, pace::Pace};
use crate::{
    analysis::{
        AnalysisError, Measurement, Options, Point, Shift, measure_points,
        shared::shift::{changing, why_alike},
    },
    engine::EngineError,
    rules::{
        advice::{Advice, Change},
        common_keys::{COUNT, DEFEAT, FIGHT, RULES, SURPRISE},
    },
    scenario::{Owner, Scenario, ScenarioError, Setting, Side},
};
use rayon::prelude::*;

/// What a scenario's feel has besides its figures.
#[derive(Clone, Debug)]
pub struct Feel {
    /// The chance of each number of rounds, in ascending order; empty if an exact solution gave only the mean.
    pub lengths: Vec<(u32, f64)>,
    /// `worth_acting_first`, `worth_weapon_damage` and `worth_outnumbered`, less any that is past a limit.
    pub worths: Vec<Worth>,
}

/// What a change that any system can make does to `win`.
#[derive(Clone, Debug)]
pub struct Worth {
    /// Which change it is.
    pub name: &'static str,
    /// What it does.
    pub shift: Shift,
    /// How many trials that rests on; none if it is exact.
    pub trials: Option<u64>,
}

const WATCHED: [&str; 2] = ["win", "killed"];

/// A scenario and its what-ifs.
struct Trial {
    place: usize,
    /// As it is, acting first, acting last, with a better weapon, and with the beaten spared.
    alike_in_size: [Scenario; 5],
    outnumbered: Option<Scenario>,
}

/// Gives each scenario that has a fight its feel.
pub(super) fn add(sides: &mut [Compared], options: &Options) -> Result<(), AnalysisError> {
    let trials = sides.iter().enumerate().filter_map(|(place, Compared { scenario, .. })| {
        let advice =
            &scenario.system().combat.as_ref().filter(|_| headcount(scenario, Side::Foes) > 0)?.advice;
        Some(Trial::new(place, scenario, advice))
    });
    let trials: Vec<_> = trials.collect::<Result<_, _>>()?;
    let paces: Vec<_> = trials
        .par_iter()
        .map(|trial| Pace::measure(&trial.alike_in_size[0], trials.len(), options))
        .collect();
    let measure = |scenarios: Vec<&Scenario>| {
        measure_points(scenarios.len(), |at| Ok(scenarios[at].clone()), &WATCHED, options)
    };
    let points = measure(trials.iter().flat_map(|trial| &trial.alike_in_size).collect())?;
    let mut crowded = match measure(trials.iter().flat_map(|trial| &trial.outnumbered).collect()) {
        Err(AnalysisError::Engine(EngineError::TooLarge)) => Vec::new(),
        points => points?,
    }
    .into_iter();
    let comparisons = 3 * trials.len();
    let worth = |name, before: &Point, after: &Point, alike: Option<&'static str>| {
        let (before, result) = (&before.measurements[0], &after.measurements[0]);
        let shift = Shift::unless(alike, before, result, after.draws, comparisons);
        Worth { name, shift, trials: result.trials.or(before.trials).filter(|_| alike.is_none()) }
    };
    for ((trial, pace), [usual, first, last, armed, spared]) in
        trials.iter().zip(paces).zip(points.as_chunks().0)
    {
        let Pace { figures, lengths } = pace?;
        let [as_it_is, _, _, better_armed, _] = &trial.alike_in_size;
        let mut worths = vec![
            worth("worth_acting_first", last, first, None),
            worth("worth_weapon_damage", usual, armed, why_alike(as_it_is, better_armed)),
        ];
        let outnumbered = trial.outnumbered.as_ref().and_then(|_| crowded.next());
        worths.extend(outnumbered.map(|point| worth("worth_outnumbered", usual, &point, None)));
        let mut lethality: Measurement = spared.measurements[1].clone();
        lethality.metric = "lethality".to_owned();
        sides[trial.place].add(figures.into_iter().chain([usual.measurements[1].clone(), lethality]));
        sides[trial.place].feel = Some(Feel { lengths, worths });
    }
    Ok(())
}

pub(super) fn headcount(scenario: &Scenario, side: Side) -> u64 {
    scenario.combatants(side).iter().map(|name| scenario.headcount(side, name)).sum()
}

impl Trial {
    fn new(place: usize, scenario: &Scenario, advice: &Advice) -> Result<Self, ScenarioError> {
        let settings = scenario.settings();
        let surprise_by = |side: Side| {
            let rules =
                advice.surprise_is_order.iter().map(|&(path, value)| (path.to_owned(), value.to_owned()));
            let fights = changing(&settings, SURPRISE.name, |_| Some(side.name().to_owned()));
            scenario.set_all(fights.into_iter().chain(rules))
        };
        let better_weapons = changing(&settings, advice.weapon_bonus, |setting| {
            setting.stepped(true).filter(|_| matches!(setting.owner, Owner::Combatant(Side::Heroes, _)))
        });
        let alike_in_size = [
            scenario.clone(),
            surprise_by(Side::Heroes)?,
            surprise_by(Side::Foes)?,
            scenario.set_all(better_weapons)?,
            scenario.set(&format!("{RULES}.{}", DEFEAT.name), "spared")?,
        ];
        Ok(Self { place, alike_in_size, outnumbered: scenario.set_all(twice_the_foes(&settings)).ok() })
    }
}

fn twice_the_foes(settings: &[Setting]) -> Vec<Change> {
    let doubled = |setting: &Setting| Some((2 * setting.value.as_i64()?).to_string());
    let in_steps = settings.iter().filter(|setting| setting.key.name == FIGHT.name);
    let mut changes = changing(settings, COUNT.name, |setting| {
        doubled(setting).filter(|_| matches!(setting.owner, Owner::Combatant(Side::Foes, _)))
    });
    changes.extend(in_steps.filter_map(|setting| Some((setting.path.clone(), doubled(setting)?))));
    changes
}
