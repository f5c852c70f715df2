//! A scenario that is ready to be played.

use super::{
    EngineError, Metric, Progress, Tally,
    best::policy::Policy,
    depletion::{Depletion, DepletionRules},
    exact::{
        budget::{Budget, Effort},
        solve::solve,
    },
    interface::{
        day::{Activity, Day, Side},
        rules::Rules,
    },
    outcomes::evaluator::AnyRules,
    results::{catalogue, lookup},
};
use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

/// A fight, a day or a usage die with its rules. Sample it with a [`Sampler`](super::Sampler).
pub struct Game {
    pub(super) kind: Arc<Kind>,
    /// Best play, once it has been solved or found too large.
    policy: Mutex<Option<Result<Arc<Policy>, EngineError>>>,
}

/// A clone solves best play for itself, so that the original need not hold so much memory.
impl Clone for Game {
    fn clone(&self) -> Self {
        Self { kind: Arc::clone(&self.kind), policy: Mutex::default() }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Game").finish_non_exhaustive()
    }
}

pub(super) enum Kind {
    Day(Day, Box<dyn AnyRules>),
    Depletion(Depletion),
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
        Self { kind: Kind::Day(day, Box::new(rules)).into(), policy: Mutex::default() }
    }

    pub(crate) fn of_depletion(rules: impl DepletionRules) -> Result<Self, EngineError> {
        Ok(Self { kind: Kind::Depletion(Depletion::new(rules)?).into(), policy: Mutex::default() })
    }

    /// Every metric but the percentiles, the headline figures first; those of the combatants only with `detail`.
    pub fn metrics(&self, detail: bool) -> Vec<Metric> {
        match &*self.kind {
            Kind::Day(day, _) => catalogue::metrics(day, detail),
            Kind::Depletion(depletion) => depletion.metrics(),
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
        match &*self.kind {
            Kind::Day(day, _) if day.itemised => day.steps.iter().map(|step| step.label.as_str()).collect(),
            _ => Vec::new(),
        }
    }

    /// Solves the game with no sampling, or gives up with [`EngineError::TooLarge`].
    pub fn solve(&self, solving: Solving, progress: &Progress) -> Result<Tally, EngineError> {
        match &*self.kind {
            Kind::Day(day, rules) => {
                let mut budget = Budget::new(day, solving.effort, progress)?;
                solve(
                    &self.prepare((day, &**rules), solving.detail, progress)?,
                    solving.distributions,
                    &mut budget,
                )
            }
            Kind::Depletion(depletion) => Ok(depletion.solve()),
        }
    }

    /// How those who play best do so. None if all follow their habits.
    pub(crate) fn policy(&self, progress: &Progress) -> Result<Option<Arc<Policy>>, EngineError> {
        let (day, rules) = match &*self.kind {
            Kind::Day(day, rules) if day.has_choices => (day, rules),
            _ => return Ok(None),
        };
        let mut known = self.policy.lock().unwrap_or_else(PoisonError::into_inner);
        let policy = known.take().unwrap_or_else(|| match Policy::solve(day, &**rules, progress) {
            Err(EngineError::TooLarge) => Err(EngineError::TooManyChoices),
            solved => solved.map(Arc::new),
        });
        *known = Some(policy.clone()).filter(|policy| !matches!(policy, Err(EngineError::Cancelled)));
        policy.map(Some)
    }

    /// The chance that the heroes win, to about seven decimals, and the nominal seconds that it took to find.
    pub(crate) fn solve_win(&self, effort: Effort, progress: &Progress) -> Result<(f64, f64), EngineError> {
        let Kind::Day(day, rules) = &*self.kind else { return Err(EngineError::TooLarge) };
        let mut budget = Budget::for_best_play(day, effort, progress)?;
        Ok((Policy::win_only(day, &**rules, &mut budget)?, budget.seconds_spent()))
    }

    /// Whether anyone plays best.
    pub(crate) fn has_choices(&self) -> bool {
        matches!(&*self.kind, Kind::Day(day, _) if day.has_choices)
    }

    /// The exact damage of a first attack by each sheet that fights.
    pub fn attack_damage(&self) -> Vec<AttackDamage> {
        let Kind::Day(day, rules) = &*self.kind else { return Vec::new() };
        let first_foe = day.steps.iter().find_map(|step| match &step.activity {
            Activity::Fight { foes, .. } => day.combatants.get(foes.start),
            Activity::Hazard | Activity::Rest { .. } => None,
        });
        let attackers = day.combatants.iter().filter(|combatant| combatant.copy.unwrap_or(1) == 1);
        let attacks = attackers.filter_map(|attacker| {
            let target = if attacker.side == Side::Heroes { first_foe? } else { &day.combatants[0] };
            let chances: BTreeMap<_, _> = rules.attack_damage(attacker, target)?.into_iter().collect();
            let (attacker, target) = (attacker.sheet_name.clone(), target.sheet_name.clone());
            Some(AttackDamage { attacker, target, distribution: chances.into_iter().collect() })
        });
        attacks.collect()
    }
}
