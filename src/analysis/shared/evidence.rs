//! Solves or samples one game, as the options say.

use super::{AnalysisError, Measurement, Method, Options, budget};
use crate::engine::{
    Effort, Engine, EngineError, Game, Metric, Sampler, Sampling, Scope, Solving, Tally, Unit,
};
use std::hash::{DefaultHasher, Hash, Hasher};

/// What an analysis wants of one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(crate) seed: u64,
    pub(crate) trials: u64,
    pub(crate) detail: bool,
    /// Whether means alone will not do.
    pub(crate) distributions: bool,
    /// The nominal seconds that [`Method::Auto`] may spend on solving.
    pub(crate) solving_seconds: f64,
}

impl Plan {
    /// For these metrics of one game among `points`.
    pub(crate) fn new(seed: u64, trials: u64, metrics: &[Metric], points: usize) -> Self {
        Self {
            seed,
            trials,
            detail: metrics.iter().any(|metric| metric.scope == Scope::Detail),
            distributions: metrics.iter().any(|metric| metric.share().is_some()),
            solving_seconds: budget::for_point(points, trials),
        }
    }

    /// The exact tally, or none if the game is to be sampled.
    pub(crate) fn solve(&self, game: &Game, options: &Options) -> Result<Option<Tally>, EngineError> {
        let effort = match options.method {
            Method::Auto => Effort::Within(self.solving_seconds),
            Method::Exact => Effort::Full,
            Method::Sample => return Ok(None),
        };
        let solving = Solving { effort, detail: self.detail, distributions: self.distributions };
        match game.solve(solving, &options.progress) {
            Err(EngineError::TooLarge) if options.method == Method::Auto => Ok(None),
            solved => solved.map(Some),
        }
    }

    /// A sampler for the trials, unless playing them `times` over would take too long.
    pub(crate) fn sampler<'a>(
        &self,
        game: &'a Game,
        times: usize,
        options: &'a Options,
    ) -> Result<Sampler<'a>, AnalysisError> {
        let sampling =
            Sampling { seed: self.seed, expected_trials: self.trials, detail: self.detail, engine: None };
        let sampler = Sampler::new(game, sampling, &options.progress)?;
        options.afford(sampler.seconds_per_trial() * self.trials as f64 * times as f64)?;
        Ok(sampler)
    }
}

/// What is known of one game: its solution, or the trials played so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub(crate) tally: Tally,
    /// The same trials in batches, if they were played so.
    batches: Vec<Tally>,
    pub(crate) engine: Option<Engine>,
    /// See [`Measurement::has_same_trials`].
    digest: Option<u64>,
}

impl Evidence {
    /// Solves the game if the options allow and that gives every metric, and otherwise samples it in batches.
    pub(crate) fn gather(
        game: &Game,
        metrics: &[Metric],
        plan: &Plan,
        options: &Options,
    ) -> Result<Self, AnalysisError> {
        let is_whole = |tally: &Tally| {
            options.method == Method::Exact || metrics.iter().all(|metric| metric.estimate(tally).is_some())
        };
        let solved = |plan: &Plan| {
            let tally = plan.solve(game, options)?.filter(is_whole);
            Ok::<_, EngineError>(tally.map(|tally| Self { tally, ..Self::default() }))
        };
        if let Some(evidence) = solved(plan)? {
            return Ok(evidence);
        }
        let sampler = plan.sampler(game, 1, options)?;
        let sampling = sampler.seconds_per_trial() * plan.trials as f64;
        if let Some(solving_seconds) = budget::second_try(plan.solving_seconds, sampling)
            && let Some(evidence) = solved(&Plan { solving_seconds, ..*plan })?
        {
            return Ok(evidence);
        }
        let mut evidence = Self::default();
        evidence.play(&sampler, 0..plan.trials)?;
        game.rule_out(
            metrics,
            &mut evidence.tally,
            budget::for_ruling_out(sampling).min(plan.solving_seconds),
        );
        let mut hasher = DefaultHasher::new();
        for metric in game.metrics(false).iter().take_while(|metric| metric.step.is_none()) {
            metric.value(&evidence.tally).map(f64::to_bits).hash(&mut hasher);
        }
        Ok(Self { digest: Some(hasher.finish()), ..evidence })
    }

    /// Adds trials. Games that have played the same ranges with the same seed can be paired.
    pub(crate) fn play(
        &mut self,
        sampler: &Sampler<'_>,
        trials: std::ops::Range<u64>,
    ) -> Result<(), EngineError> {
        let batches = sampler.play_batches(trials)?;
        self.batches.resize(self.batches.len().max(batches.len()), Tally::default());
        for (own, more) in self.batches.iter_mut().zip(&batches) {
            own.merge(more);
            self.tally.merge(more);
        }
        self.engine = Some(sampler.engine());
        Ok(())
    }

    /// A smooth function of some means, such as a ratio. None if it has no value, or too few trials for an interval.
    pub(crate) fn statistic<const N: usize>(
        &self,
        (name, unit): (&str, Unit),
        means: impl Fn(&Tally) -> Option<[f64; N]>,
        of: impl Fn([f64; N]) -> f64,
    ) -> Option<Measurement> {
        let (whole, batches) = (means(&self.tally)?, self.batches.len() as f64);
        let value = Some(of(whole)).filter(|value| value.is_finite())?;
        // The jackknife: leaving each batch out in turn gives values that scatter as the batches' means would.
        let pseudo_value = |batch: &Tally| {
            let (own, share) = (means(batch)?, batch.trials()? as f64 / self.tally.trials()? as f64);
            let without = of(std::array::from_fn(|at| (whole[at] - share * own[at]) / (1.0 - share)));
            Some(value + (batches - 1.0) * (value - without)).filter(|value| value.is_finite())
        };
        let scatter = self.batches.iter().map(pseudo_value).collect::<Option<_>>()?;
        Some(Measurement::scattered(name, unit, value, self.tally.trials(), scatter).with_digest(self.digest))
    }

    pub(crate) fn measure(&self, metric: &Metric) -> Result<Measurement, AnalysisError> {
        Ok(Measurement::new(metric, &self.tally, &self.batches)?.with_digest(self.digest))
    }
}
