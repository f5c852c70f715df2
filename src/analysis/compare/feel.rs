//! How a fight feels, in figures that mean the same in every system. `docs/commands/compare.md` defines them.

use super::{
    compared::{Compared, Feel, Worth},
    pace::{Pace, headcount},
};
use crate::{
    analysis::{
        AnalysisError, Measurement, Options, Point, Shift, measure_points,
        shared::shift::{changing, settable},
    },
    engine::EngineError,
    rules::{
        advice::{Advice, Change},
        common_keys::{COUNT, DEFEAT, FIGHT, RULES, SURPRISE},
    },
    scenario::{Owner, Scenario, ScenarioError, Setting, Side},
};
use rayon::prelude::*;

const WATCHED: [&str; 2] = ["win", "killed"];

/// A scenario and its what-ifs.
struct WhatIfs {
    place: usize,
    /// As it is, acting first, acting last, with a better weapon, and with the beaten spared.
    alike_in_size: [Scenario; 5],
    outnumbered: Option<Scenario>,
    /// A script may have no such key.
    has_weapon_bonus: bool,
}

/// Gives each scenario that has a fight its feel.
pub(super) fn add(sides: &mut [Compared], options: &Options) -> Result<(), AnalysisError> {
    let all = sides.iter().enumerate().filter_map(|(place, Compared { scenario, .. })| {
        let advice =
            &scenario.system().combat.as_ref().filter(|_| headcount(scenario, Side::Foes) > 0)?.advice;
        Some(WhatIfs::new(place, scenario, advice))
    });
    let all: Vec<_> = all.collect::<Result<_, _>>()?;
    let paces: Vec<_> = all
        .par_iter()
        .map(|what_ifs| Pace::measure(&what_ifs.alike_in_size[0], all.len(), options))
        .collect();
    let measure = |scenarios: Vec<&Scenario>| {
        measure_points(scenarios.len(), |at| Ok(scenarios[at].clone()), &WATCHED, options)
    };
    let points = measure(all.iter().flat_map(|what_ifs| &what_ifs.alike_in_size).collect())?;
    let mut crowded = match measure(all.iter().flat_map(|what_ifs| &what_ifs.outnumbered).collect()) {
        Err(AnalysisError::Engine(EngineError::TooLarge | EngineError::TooManyChoices)) => Vec::new(),
        points => points?,
    }
    .into_iter();
    let comparisons = 3 * all.len();
    let worth = |name, before: &Point, after: &Point| {
        let (before, result) = (&before.measurements[0], &after.measurements[0]);
        let shift = Shift::new(before, result, after.draws, comparisons);
        Worth { name, shift, trials: result.trials.or(before.trials) }
    };
    for ((what_ifs, pace), [usual, first, last, armed, spared]) in
        all.iter().zip(paces).zip(points.as_chunks().0)
    {
        let Pace { figures, lengths } = pace?;
        let mut worths = vec![worth("worth_acting_first", last, first)];
        worths.extend(what_ifs.has_weapon_bonus.then(|| worth("worth_weapon_damage", usual, armed)));
        let outnumbered = what_ifs.outnumbered.as_ref().and_then(|_| crowded.next());
        worths.extend(outnumbered.map(|point| worth("worth_outnumbered", usual, &point)));
        let mut lethality: Measurement = spared.measurements[1].clone();
        lethality.metric = "lethality".to_owned();
        sides[what_ifs.place].add(figures.into_iter().chain([usual.measurements[1].clone(), lethality]));
        sides[what_ifs.place].feel = Some(Feel { lengths, worths });
    }
    Ok(())
}

impl WhatIfs {
    fn new(place: usize, scenario: &Scenario, advice: &Advice) -> Result<Self, ScenarioError> {
        let is_needed = |setting: &Setting| {
            [SURPRISE.name, advice.weapon_bonus, COUNT.name, FIGHT.name].contains(&setting.key.name)
        };
        let settings = settable(scenario, is_needed);
        let surprise_by = |side: Side| {
            let rules =
                advice.surprise_is_order.iter().map(|&(path, value)| (path.to_owned(), value.to_owned()));
            let fights = changing(&settings, SURPRISE.name, |_| Some(side.name().to_owned()));
            scenario.set_all(fights.into_iter().chain(rules))
        };
        let better_weapons = changing(&settings, advice.weapon_bonus, |setting| {
            setting.stepped(true).filter(|_| matches!(setting.owner, Owner::Combatant(Side::Heroes, _)))
        });
        let has_weapon_bonus = !better_weapons.is_empty();
        let alike_in_size = [
            scenario.clone(),
            surprise_by(Side::Heroes)?,
            surprise_by(Side::Foes)?,
            scenario.set_all(better_weapons)?,
            scenario.set(&format!("{RULES}.{}", DEFEAT.name), "spared")?,
        ];
        Ok(Self {
            place,
            alike_in_size,
            has_weapon_bonus,
            outnumbered: scenario.set_all(twice_the_foes(&settings)).ok(),
        })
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
