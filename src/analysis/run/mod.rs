//! Who wins, how fast, at what cost?

mod record;

pub use record::Record;

use super::{
    AnalysisError, Measurement, Options,
    shared::{
        budget,
        evidence::Plan,
        options::{checked_trials, more_trials},
        shift::settable,
    },
};
use crate::{
    engine::{AttackDamage, Engine, Game, Metric, MetricKind, Scope, Tally},
    rules::common_keys::ARMOR,
    scenario::Scenario,
};

/// The percentiles that a run lists for each of its headline numbers.
const PERCENTILES: [f64; 6] = [10.0, 25.0, 50.0, 75.0, 90.0, 99.0];

/// The trials from which a run to a precision first judges how many it needs.
const FIRST_LOOK: u64 = 10_000;

/// Everything that is known of one scenario.
pub struct Run {
    /// What was run.
    pub scenario: Scenario,
    /// The same with its rules, which names the metrics.
    pub(crate) game: Game,
    /// What the metrics read.
    pub(crate) tally: Tally,
    /// How the trials were played; none for an exact solution.
    pub(crate) engine: Option<Engine>,
    /// Whether each combatant's own figures were gathered.
    pub detail: bool,
}

/// Solves a scenario, or plays its own number of trials unless the options give another or a precision.
/// With `detail`, each combatant gets figures of its own.
///
/// ```
/// use doomdie::{analysis::{Method, Options, run}, scenario::Scenario};
///
/// let die = Scenario::parse("system = 'usage'\nusage.die = 'd8'", "torch")?;
/// let solved = run(&die, false, &Options::with(Method::Exact))?;
/// assert!((solved.measure("uses")?.estimate.value - 9.0).abs() < 1e-9);
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn run(scenario: &Scenario, detail: bool, options: &Options) -> Result<Run, AnalysisError> {
    run_with_metrics(scenario, &[] as &[&str], detail, options)
}

/// The same, and it is an error unless the run gives each of these metrics. A precision holds for the first too.
pub fn run_with_metrics(
    scenario: &Scenario,
    metrics: &[impl AsRef<str>],
    detail: bool,
    options: &Options,
) -> Result<Run, AnalysisError> {
    let game = scenario.game()?;
    let metrics = game.metrics_named(metrics)?;
    let detail = detail || metrics.iter().any(|metric| metric.scope == Scope::Detail);
    let precision = options.checked_precision()?.filter(|_| options.trials.is_none());
    let trials = checked_trials(options.trials.unwrap_or(if precision.is_some() {
        FIRST_LOOK
    } else {
        scenario.trials()
    }))?;
    let plan = Plan { detail, distributions: true, ..Plan::new(scenario.seed(), trials, &[], 1) };
    let (tally, engine) = match plan.solve(&game, options)? {
        Some(tally) => (tally, None),
        None => {
            sample(&game, &metrics, plan, precision, options).map(|(tally, engine)| (tally, Some(engine)))?
        }
    };
    metrics.iter().try_for_each(|metric| Measurement::new(metric, &tally, &[]).map(drop))?;
    Ok(Run { scenario: scenario.clone(), game, tally, engine, detail })
}

/// Each look starts afresh, so that the result is just that of a plain run with as many trials.
fn sample(
    game: &Game,
    asked: &[Metric],
    mut plan: Plan,
    precision: Option<f64>,
    options: &Options,
) -> Result<(Tally, Engine), AnalysisError> {
    loop {
        let sampler = plan.sampler(game, 1, options)?;
        let mut tally = sampler.play(0..plan.trials)?;
        let usual = game.metrics(plan.detail);
        // Nearly every game has a grade that is impossible, and showing that would slow every run.
        let unasked = usual.iter().filter(|own| plan.detail || !matches!(own.kind, MetricKind::Grade { .. }));
        let seconds = budget::for_ruling_out(sampler.seconds_per_trial() * plan.trials as f64);
        game.rule_out(asked.iter().chain(unasked), &mut tally, seconds);
        let watched =
            usual.first().into_iter().chain(asked.first().filter(|metric| metric.share().is_none()));
        let lead = watched
            .filter_map(|metric| metric.estimate(&tally))
            .max_by(|a, b| a.margin().total_cmp(&b.margin()));
        let Some((lead, precision)) =
            lead.zip(precision).filter(|(lead, precision)| lead.margin() > *precision)
        else {
            return Ok((tally, sampler.engine()));
        };
        let excess = lead.margin() / precision;
        // The interval of an event that is rarely or never seen shrinks as fast as the trials grow.
        let fewest = plan.trials as f64
            * if lead.low > 0.0 && lead.high != 1.0 { excess * excess / 4.0 } else { excess };
        options.afford(sampler.seconds_per_trial() * checked_trials(fewest.max(1.0) as u64)? as f64)?;
        plan.trials = more_trials(plan.trials, excess)?;
    }
}

impl Run {
    /// One figure, by its path.
    pub fn measure(&self, metric: &str) -> Result<Measurement, AnalysisError> {
        let metric = self.game.metric(metric)?;
        if metric.scope == Scope::Detail && !self.detail {
            let cause = format!("`{}` is gathered only on request", metric.name.escape_debug());
            return Err(AnalysisError::request(cause, "ask for detail"));
        }
        Measurement::new(&metric, &self.tally, &[])
    }

    /// Every figure that the run has: the headline, its percentiles, and then the finer ones.
    pub fn measurements(&self) -> Vec<(Metric, Measurement)> {
        let mut metrics = self.game.metrics(self.detail);
        let headline = metrics.partition_point(|metric| metric.scope == Scope::Headline);
        let percentiles = metrics[..headline]
            .iter()
            .flat_map(|metric| PERCENTILES.map(|percent| metric.percentile(percent)));
        let percentiles: Vec<_> = percentiles.flatten().collect();
        metrics.splice(headline..headline, percentiles);
        let measured =
            |metric: Metric| Measurement::new(&metric, &self.tally, &[]).ok().map(|found| (metric, found));
        metrics.into_iter().filter_map(measured).collect()
    }

    /// What each attack would do if nobody had armour; none if nobody has.
    pub(crate) fn attacks_without_armour(&self) -> Option<Vec<AttackDamage>> {
        let worn = settable(&self.scenario, |setting| setting.key.name == ARMOR.name && setting.value != 0);
        worn.first()?;
        let bare = self.scenario.set_all(worn.iter().map(|setting| (&setting.path, "0"))).ok()?;
        Some(bare.game().ok()?.attack_damage())
    }

    /// The chance of each value of a number such as `rounds`, in ascending order, if the run has that.
    pub fn distribution(&self, metric: &str) -> Option<Vec<(u32, f64)>> {
        self.game.metric(metric).ok()?.distribution(&self.tally)
    }
}
