//! A scenario that is ready to be played.

use super::{
    EngineError, Metric, Progress, Tally,
    day::{
        plan::{Activity, Day, Side},
        referee::Rulebook,
        rules::Rules,
    },
    exact::{
        budget::{Budget, Effort},
        solve::solve,
    },
    results::{catalogue, lookup},
    sampling::{die_by_die::DieByDie, player, stream::Stream},
    stage::Stage,
    story::{Scene, Script, Story, Storyteller},
    wear::{Wear, WearRules},
};
use rayon::prelude::*;
use std::{collections::BTreeMap, ops::Range};

/// A fight, a day or a usage die with its rules. Sample it with a [`Sampler`](super::Sampler).
pub struct Game {
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Day(Day, Box<dyn Rulebook>),
    Wear(Wear),
}

/// What an exact solution is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Solving {
    /// When to give up.
    pub effort: Effort,
    /// Whether to gather the metrics of [`Scope::Detail`](super::Scope::Detail), as means.
    pub detail: bool,
    /// Whether a day's rounds and damage dealt should have distributions, if the effort allows, or only means.
    pub distributions: bool,
}

/// What one attack does, misses and overkill included.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackDamage {
    /// The attacker's sheet.
    pub attacker: String,
    /// The first enemy that it meets.
    pub target: String,
    /// The chance of each amount, in ascending order.
    pub distribution: Vec<(u32, f64)>,
}

impl Game {
    pub(crate) fn of_day(day: Day, rules: impl Rules) -> Self {
        Self { kind: Kind::Day(day, Box::new(rules)) }
    }

    pub(crate) fn of_wear(rules: impl WearRules) -> Result<Self, EngineError> {
        Ok(Self { kind: Kind::Wear(Wear::new(rules)?) })
    }

    /// Every metric but the percentiles, the headline figures first; those of the combatants only with `detail`.
    pub fn metrics(&self, detail: bool) -> Vec<Metric> {
        match &self.kind {
            Kind::Day(day, _) => catalogue::metrics(day, detail),
            Kind::Wear(wear) => wear.metrics(),
        }
    }

    /// The metric with this path, such as `win`, `rounds.p90` or `heroes.sellsword.killed`.
    pub fn metric(&self, name: &str) -> Result<Metric, EngineError> {
        self.find_metric(name, &self.metrics(false))
    }

    /// The metrics with these paths.
    pub fn metrics_named(&self, names: &[impl AsRef<str>]) -> Result<Vec<Metric>, EngineError> {
        let usual = self.metrics(false);
        names.iter().map(|name| self.find_metric(name.as_ref(), &usual)).collect()
    }

    fn find_metric(&self, name: &str, usual: &[Metric]) -> Result<Metric, EngineError> {
        lookup::find(name, usual).map_or_else(|| lookup::find_or_advise(name, &self.metrics(true)), Ok)
    }

    /// The chance of a draw in a tally of this game.
    pub fn draws(&self, tally: &Tally) -> f64 {
        self.metric("draw").ok().and_then(|draw| draw.value(tally)).unwrap_or(0.0)
    }

    /// What each step is, if the scenario lists steps.
    pub fn steps(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Day(day, _) if day.itemised => day.steps.iter().map(|step| step.label.as_str()).collect(),
            _ => Vec::new(),
        }
    }

    /// Solves the game with no sampling, or gives up with [`EngineError::TooLarge`].
    pub fn solve(&self, solving: Solving, progress: &Progress) -> Result<Tally, EngineError> {
        match &self.kind {
            Kind::Day(day, rules) => {
                let mut budget = Budget::new(day, solving.effort, progress)?;
                solve(
                    &**rules,
                    &Stage::new(day, solving.detail, progress),
                    solving.distributions,
                    &mut budget,
                )
            }
            Kind::Wear(wear) => Ok(wear.solve()),
        }
    }

    /// The exact damage of a first attack by each sheet that fights.
    pub fn attack_damage(&self) -> Vec<AttackDamage> {
        let Kind::Day(day, rules) = &self.kind else { return Vec::new() };
        let first_foe = day.steps.iter().find_map(|step| match &step.activity {
            Activity::Fight { foes, .. } => day.combatants.get(foes.start),
            Activity::Hazard | Activity::Rest { .. } => None,
        });
        let attackers = day.combatants.iter().filter(|combatant| combatant.copy.unwrap_or(1) == 1);
        let attacks = attackers.filter_map(|attacker| {
            let target = if attacker.side == Side::Heroes { first_foe? } else { &day.combatants[0] };
            let chances: BTreeMap<_, _> = rules.attack_damage(attacker, target).into_iter().collect();
            let (attacker, target) = (attacker.sheet_name.clone(), target.sheet_name.clone());
            Some(AttackDamage { attacker, target, distribution: chances.into_iter().collect() })
        });
        attacks.collect()
    }

    /// Tells a fresh trial. It is not one of the trials that a sampler plays with this seed.
    pub fn replay(&self, seed: u64) -> Story {
        self.tell(seed, None).0
    }

    /// Tells a trial in which the dice show these faces, in the order in which the rules roll them. A random
    /// choice among n is a roll of a dn. The story stops at the last action that the faces cover.
    pub fn replay_with(&self, faces: &[u32]) -> Result<Story, EngineError> {
        let (story, script) = self.tell(0, Some(Script::new(faces)));
        script.map_or(Ok(()), Script::finish).map(|()| story)
    }

    /// The first of these seeds whose replay has a tally that is `wanted`.
    pub fn find_replay(
        &self,
        seeds: Range<u64>,
        detail: bool,
        wanted: impl Fn(&Tally) -> bool + Sync,
    ) -> Option<u64> {
        let seeds = seeds.into_par_iter();
        match &self.kind {
            Kind::Day(day, rules) => {
                let progress = Progress::default();
                let stage = Stage::new(day, detail, &progress);
                let played = seeds.map_init(
                    || DieByDie::new(rules.referee(day)),
                    |luck, seed| (seed, play_one(&stage, luck, seed)),
                );
                played.find_first(|(_, tally)| wanted(tally)).map(|(seed, _)| seed)
            }
            Kind::Wear(_) => seeds.find_first(|&seed| wanted(&self.replay(seed).tally)),
        }
    }

    fn tell<'a>(&'a self, seed: u64, mut script: Option<Script<'a>>) -> (Story, Option<Script<'a>>) {
        match &self.kind {
            Kind::Day(day, rules) => {
                let mut luck = DieByDie::new(rules.referee(day));
                (luck.script, luck.teller) = (script, Some(Storyteller::new(day)));
                let tally = play_one(&Stage::new(day, true, &Progress::default()), &mut luck, seed);
                (
                    Story { scenes: luck.teller.map(|teller| teller.scenes).unwrap_or_default(), tally },
                    luck.script,
                )
            }
            Kind::Wear(wear) => {
                let (mut stream, mut tally) = (Stream::new(seed, 0, REPLAY_TRIAL), wear.tally(Some(1)));
                let mut scene = Scene { heading: "The die in use".to_owned(), lines: Vec::new() };
                let mut face =
                    |sides| script.as_mut().map_or_else(|| stream.face(sides), |script| script.face(sides));
                wear.play_die_by_die(&mut face, Some(&mut scene), &mut tally);
                (Story { scenes: vec![scene], tally }, script)
            }
        }
    }
}

/// Far beyond the trials of any run.
const REPLAY_TRIAL: u64 = 1 << 62;

fn play_one(stage: &Stage<'_>, luck: &mut DieByDie<'_>, seed: u64) -> Tally {
    let mut tally = stage.tally(Some(1));
    player::play(0, stage, luck, seed, REPLAY_TRIAL..REPLAY_TRIAL + 1, &mut tally);
    tally
}
