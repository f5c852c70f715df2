//! Everything that one scenario is to be asked: its expectations, and the figures of its baseline.

use super::{
    baseline::BaselineEntry,
    criteria::Criteria,
    dominated::WeaponDuels,
    promise::{Promise, PromiseSource},
    subject::{MetricIndex, Subject},
};
use crate::{
    analysis::AnalysisError,
    engine::{Metric, Unit},
    scenario::{Cell, Expectation, Mistake, Scenario, Side, Topic},
};
use std::collections::HashMap;

pub(super) struct PlannedTest {
    pub(super) promise: Promise,
    pub(super) figure: PlannedFigure,
}

/// What a promise bounds.
pub(super) enum PlannedFigure {
    /// A metric, or its change from a base.
    Metric {
        own: MetricIndex,
        base: Option<MetricIndex>,
    },
    Dominated(WeaponDuels),
}

pub(super) struct TestPlan {
    /// The scenario itself, then its variants, and then the cells of tables.
    pub(super) subjects: Vec<Subject>,
    /// How many of those are not cells. A baseline holds no others.
    pub(super) variants: usize,
    /// The position of each cell, by its name.
    cells: HashMap<String, usize>,
    pub(super) tests: Vec<PlannedTest>,
    /// The figures for a new baseline, with their names in it.
    pub(super) to_record: Vec<(String, MetricIndex)>,
    /// The variants of which the baseline has no figure.
    pub(super) new_variants: Vec<String>,
    /// The figures of the baseline that the scenario no longer has.
    pub(super) lost_figures: Vec<String>,
}

impl TestPlan {
    /// Reads the expectations, and refuses those that make no sense for their metrics.
    pub(super) fn new(scenario: &Scenario) -> Result<Self, AnalysisError> {
        let subject = |variant, scenario: Scenario| -> Result<_, AnalysisError> {
            Ok(Subject { variant, game: scenario.game()?, scenario, metrics: Vec::new() })
        };
        let mut subjects = vec![subject(None, scenario.clone())?];
        for variant in scenario.variants() {
            subjects.push(subject(Some(variant.name.clone()), scenario.variant(&variant.name)?)?);
        }
        let mut plan = Self {
            variants: subjects.len(),
            subjects,
            cells: HashMap::new(),
            tests: Vec::new(),
            to_record: Vec::new(),
            new_variants: Vec::new(),
            lost_figures: Vec::new(),
        };
        let of_variants = scenario.variants().iter().map(|variant| &variant.expectations[..]);
        let mut mistakes = Vec::new();
        for (subject, expectations) in [scenario.expectations()].into_iter().chain(of_variants).enumerate() {
            mistakes.extend(expectations.iter().filter_map(|expected| plan.expect(subject, expected).err()));
        }
        if mistakes.is_empty() {
            Ok(plan)
        } else {
            Err(AnalysisError::Scenario(mistakes.into_iter().collect()))
        }
    }

    fn expect(&mut self, subject: usize, expectation: &Expectation) -> Result<(), Mistake> {
        let scenario = self.subjects[subject].scenario.clone();
        match expectation.topic(&scenario)? {
            Topic::Metric => self.expect_metric(subject, expectation),
            Topic::Cells(cells) => cells.iter().try_for_each(|cell| {
                let own = self.add_cell(subject, cell)?;
                self.expect_metric(own, &cell.expectation)
            }),
            Topic::Dominated => {
                let mut wins = Vec::new();
                for cell in expectation.duels_of_weapons(&scenario)? {
                    let own = self.add_cell(subject, &cell)?;
                    wins.push(self.index(own, cell.expectation.metric_of(&self.subjects[own].game)?));
                }
                let (heroes, weapons, foes) =
                    (scenario.combatants(Side::Heroes), scenario.weapons(), scenario.combatants(Side::Foes));
                let duels = WeaponDuels::new(wins, &heroes, &weapons, foes.len());
                let promise = self.promise(subject, "dominated", Unit::Number, expectation);
                self.tests.push(PlannedTest { promise, figure: PlannedFigure::Dominated(duels) });
                Ok(())
            }
        }
    }

    fn expect_metric(&mut self, subject: usize, expectation: &Expectation) -> Result<(), Mistake> {
        let find = |subject: usize| expectation.metric_of(&self.subjects[subject].game);
        let (metric, base) = (find(subject)?, expectation.change.then(|| find(0)).transpose()?);
        let promise = self.promise(subject, &metric.name, metric.unit, expectation);
        let (own, base) = (self.index(subject, metric), base.map(|metric| self.index(0, metric)));
        self.tests.push(PlannedTest { promise, figure: PlannedFigure::Metric { own, base } });
        Ok(())
    }

    fn promise(&self, subject: usize, metric: &str, unit: Unit, expectation: &Expectation) -> Promise {
        let Expectation { change, min, max, place, .. } = expectation;
        Promise {
            variant: self.subjects[subject].variant.clone(),
            metric: metric.to_owned(),
            unit,
            is_change: *change,
            min: min.as_ref().map_or(f64::NEG_INFINITY, |bound| bound.value),
            max: max.as_ref().map_or(f64::INFINITY, |bound| bound.value),
            source: PromiseSource::Written(place.clone()),
        }
    }

    /// The position of a cell of this subject's table, which is played once however much is expected of it.
    fn add_cell(&mut self, whole: usize, cell: &Cell<'_>) -> Result<usize, Mistake> {
        let Subject { variant, scenario, .. } = &self.subjects[whole];
        let name = variant.iter().map(|variant| format!("{variant}, ")).collect::<String>() + &cell.name();
        if let Some(&known) = self.cells.get(&name) {
            return Ok(known);
        }
        let scenario = cell.scenario(scenario)?;
        let game = scenario
            .game()
            .map_err(|error| cell.expectation.place.mistake(error.to_string(), "change that fight"))?;
        self.cells.insert(name.clone(), self.subjects.len());
        self.subjects.push(Subject { variant: Some(name), scenario, game, metrics: Vec::new() });
        Ok(self.subjects.len() - 1)
    }

    /// Holds each headline figure to what the baseline has for it.
    pub(super) fn compare_with(&mut self, entry: &BaselineEntry, criteria: &Criteria) {
        let mut untested = entry.figures.clone();
        for subject in 0..self.variants {
            let (variant, tests_before) = (self.subjects[subject].variant.clone(), self.tests.len());
            for (name, metric) in self.subjects[subject].headline() {
                let Some(before) = untested.remove(&name).map(|figure| figure.estimate()) else { continue };
                let tolerance = criteria.tolerance_at(metric.unit, before.value);
                let promise = Promise {
                    variant: variant.clone(),
                    metric: metric.name.clone(),
                    unit: metric.unit,
                    is_change: false,
                    min: before.low - tolerance - BaselineEntry::ROUNDING,
                    max: before.high + tolerance + BaselineEntry::ROUNDING,
                    source: PromiseSource::Recorded { before, tolerance },
                };
                let own = self.index(subject, metric);
                self.tests.push(PlannedTest { promise, figure: PlannedFigure::Metric { own, base: None } });
            }
            self.new_variants.extend(variant.filter(|_| self.tests.len() == tests_before));
        }
        self.lost_figures = untested.into_keys().collect();
    }

    pub(super) fn record_headline(&mut self) {
        for subject in 0..self.variants {
            for (name, metric) in self.subjects[subject].headline() {
                let index = self.index(subject, metric);
                self.to_record.push((name, index));
            }
        }
    }

    /// How many ends of intervals its verdicts can rest on.
    pub(super) fn interval_ends(&self) -> usize {
        let of_test = |test: &PlannedTest| match &test.figure {
            PlannedFigure::Metric { base: None, .. } if !test.promise.is_of_drift() => 2,
            PlannedFigure::Metric { .. } => 4,
            PlannedFigure::Dominated(duels) => 2 * duels.wins.len(),
        };
        self.tests.iter().map(of_test).sum::<usize>().max(4 * self.to_record.len())
    }

    fn index(&mut self, subject: usize, metric: Metric) -> MetricIndex {
        let metrics = &mut self.subjects[subject].metrics;
        let position = metrics.iter().position(|known| *known == metric).unwrap_or(metrics.len());
        if position == metrics.len() {
            metrics.push(metric);
        }
        MetricIndex { subject, metric: position }
    }
}
