//! Everything that one scenario is to be asked: its expectations, and the figures of its baseline.

use super::{
    Basis, Criteria, Promise,
    baseline::{Entry, figure_name},
};
use crate::{
    analysis::AnalysisError,
    engine::{Game, Metric, Scope},
    rules::common_keys::COUNT,
    scenario::{Expectation, Mistake, Scenario, Side},
};

/// The scenario, or one of its variants.
pub(super) struct Subject {
    pub(super) variant: Option<String>,
    pub(super) scenario: Scenario,
    pub(super) game: Game,
    pub(super) metrics: Vec<Metric>,
}

/// One metric of one subject, by their positions.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    pub(super) subject: usize,
    pub(super) metric: usize,
}

pub(super) struct Claim {
    pub(super) promise: Promise,
    pub(super) own: Gauge,
    /// What a change is from.
    pub(super) base: Option<Gauge>,
}

pub(super) struct Docket {
    /// The scenario itself is first.
    pub(super) subjects: Vec<Subject>,
    pub(super) claims: Vec<Claim>,
    /// The figures for a new baseline, with their names in it.
    pub(super) to_record: Vec<(String, Gauge)>,
    /// The variants of which the baseline has no figure.
    pub(super) new_variants: Vec<String>,
    /// The figures of the baseline that the scenario no longer has.
    pub(super) lost_figures: Vec<String>,
}

impl Docket {
    /// Reads the expectations, and refuses those that make no sense for their metrics.
    pub(super) fn new(scenario: &Scenario) -> Result<Self, AnalysisError> {
        let subject = |variant, scenario: Scenario| -> Result<_, AnalysisError> {
            Ok(Subject { variant, game: scenario.game()?, scenario, metrics: Vec::new() })
        };
        let mut subjects = vec![subject(None, scenario.clone())?];
        for variant in scenario.variants() {
            subjects.push(subject(Some(variant.name.clone()), scenario.variant(&variant.name)?)?);
        }
        let mut docket = Self {
            subjects,
            claims: Vec::new(),
            to_record: Vec::new(),
            new_variants: Vec::new(),
            lost_figures: Vec::new(),
        };
        let of_variants = scenario.variants().iter().map(|variant| &variant.expectations[..]);
        let mut mistakes = Vec::new();
        for (subject, expectations) in [scenario.expectations()].into_iter().chain(of_variants).enumerate() {
            mistakes
                .extend(expectations.iter().filter_map(|expected| docket.expect(subject, expected).err()));
        }
        if mistakes.is_empty() {
            Ok(docket)
        } else {
            Err(AnalysisError::Scenario(mistakes.into_iter().collect()))
        }
    }

    fn expect(&mut self, subject: usize, expectation: &Expectation) -> Result<(), Mistake> {
        let Expectation { change, min, max, place, .. } = expectation;
        let find = |subject: usize| expectation.metric_of(&self.subjects[subject].game);
        let (metric, base) = (find(subject)?, change.then(|| find(0)).transpose()?);
        let promise = Promise {
            variant: self.subjects[subject].variant.clone(),
            metric: metric.name.clone(),
            unit: metric.unit,
            is_change: *change,
            min: min.as_ref().map_or(f64::NEG_INFINITY, |bound| bound.value),
            max: max.as_ref().map_or(f64::INFINITY, |bound| bound.value),
            basis: Basis::Written(place.clone()),
        };
        let (own, base) = (self.gauge(subject, metric), base.map(|metric| self.gauge(0, metric)));
        self.claims.push(Claim { promise, own, base });
        Ok(())
    }

    /// Holds each headline figure to what the baseline has for it.
    pub(super) fn compare_with(&mut self, entry: &Entry, criteria: &Criteria) {
        let mut unclaimed = entry.figures.clone();
        for subject in 0..self.subjects.len() {
            let (variant, claims_before) = (self.subjects[subject].variant.clone(), self.claims.len());
            for (name, metric) in self.subjects[subject].headline() {
                let Some(before) = unclaimed.remove(&name).map(|figure| figure.estimate()) else { continue };
                let tolerance = criteria.tolerance_at(metric.unit, before.value);
                let promise = Promise {
                    variant: variant.clone(),
                    metric: metric.name.clone(),
                    unit: metric.unit,
                    is_change: false,
                    min: before.low - tolerance - Entry::ROUNDING,
                    max: before.high + tolerance + Entry::ROUNDING,
                    basis: Basis::Recorded { before, tolerance },
                };
                let own = self.gauge(subject, metric);
                self.claims.push(Claim { promise, own, base: None });
            }
            self.new_variants.extend(variant.filter(|_| self.claims.len() == claims_before));
        }
        self.lost_figures = unclaimed.into_keys().collect();
    }

    pub(super) fn record_headline(&mut self) {
        for subject in 0..self.subjects.len() {
            for (name, metric) in self.subjects[subject].headline() {
                let gauge = self.gauge(subject, metric);
                self.to_record.push((name, gauge));
            }
        }
    }

    /// How many ends of intervals its verdicts can rest on.
    pub(super) fn interval_ends(&self) -> usize {
        let of_claim =
            |claim: &Claim| if claim.base.is_some() || claim.promise.is_of_drift() { 4 } else { 2 };
        self.claims.iter().map(of_claim).sum::<usize>().max(4 * self.to_record.len())
    }

    fn gauge(&mut self, subject: usize, metric: Metric) -> Gauge {
        let metrics = &mut self.subjects[subject].metrics;
        let position = metrics.iter().position(|known| *known == metric).unwrap_or(metrics.len());
        if position == metrics.len() {
            metrics.push(metric);
        }
        Gauge { subject, metric: position }
    }
}

impl Subject {
    pub(super) fn combatants(&self) -> u64 {
        let sheets = [Side::Heroes, Side::Foes].map(|side| self.scenario.resolved()[side.name()].as_object());
        let sheets = sheets.into_iter().flatten().flat_map(|sheets| sheets.values());
        sheets.map(|sheet| sheet[COUNT.name].as_u64().unwrap_or(1)).sum()
    }

    fn headline(&self) -> Vec<(String, Metric)> {
        let headline = self.game.metrics(false).into_iter().filter(|metric| metric.scope == Scope::Headline);
        headline.map(|metric| (figure_name(self.variant.as_deref(), &metric.name), metric)).collect()
    }
}
