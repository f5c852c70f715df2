//! A day, step by step.

use super::results::{Results, figure, value};
use crate::{
    analysis::Measurement,
    engine::{CombatantId, MetricKind, Scope, Term},
    report::{Axis, Cell, Figure, Lines, Report, Stacked, Table, views::shared::words::capitalised},
};

/// The most heroes that get a column each.
const MAX_COLUMNS: usize = 6;

/// The steps of a day, and who goes through them.
struct Steps<'a> {
    results: &'a Results<'a>,
    labels: Vec<&'a str>,
    affliction: &'static Term,
    heroes: Vec<&'a CombatantId>,
}

/// A heading, and the figure at each step.
type Column<'a> = (String, Vec<Option<&'a Measurement>>);

impl<'a> Steps<'a> {
    fn of(results: &'a Results<'a>) -> Option<Self> {
        let first = || {
            results.of_scope(Scope::Step).map(|(metric, _)| metric).filter(|metric| metric.step == Some(1))
        };
        let affliction = first().find_map(|metric| match metric.kind {
            MetricKind::Afflicted(term) => Some(term),
            _ => None,
        })?;
        let standing = first().filter(|metric| metric.kind == MetricKind::Standing);
        let heroes = standing.filter_map(|metric| metric.combatant.as_ref()).collect();
        Some(Self { results, labels: results.run.game.steps(), affliction, heroes })
    }

    fn names(&self) -> impl Iterator<Item = String> {
        (1..).zip(&self.labels).map(|(step, label)| format!("{step}. {label}"))
    }

    fn axis(&self) -> Axis {
        Axis::names("After each step", self.names())
    }

    fn figures(&self, kind: &MetricKind, who: Option<&CombatantId>) -> Vec<Option<&'a Measurement>> {
        (1..=self.labels.len()).map(|step| self.results.get(kind, Some(step), who)).collect()
    }

    fn column(&self, heading: impl Into<String>, kind: MetricKind) -> Column<'a> {
        (heading.into(), self.figures(&kind, None))
    }

    fn by_hero(&self, kind: &MetricKind, words: &str) -> Vec<Column<'a>> {
        self.heroes.iter().map(|hero| (hero.name() + words, self.figures(kind, Some(hero)))).collect()
    }

    fn lines(&self, label: &str, columns: &[Column<'_>]) -> Lines {
        columns.iter().fold(Lines::new(self.axis(), label), |plot, (heading, figures)| {
            plot.series(heading, figures.iter().copied().map(figure))
        })
    }

    fn table(&self, columns: &[Column<'_>]) -> Table {
        let row = |(at, name): (usize, String)| {
            [Cell::from(name)].into_iter().chain(columns.iter().map(move |(_, figures)| figures[at].into()))
        };
        let headings = ["Step"].into_iter().chain(columns.iter().map(|(heading, _)| heading.as_str()));
        Table::new(headings).rows(self.names().enumerate().map(row))
    }

    /// For each grade that any hero reaches, the share of all heroes who are at it after each step.
    fn grades(&self) -> Vec<(&'static Term, &'static str, Vec<f64>)> {
        let grades = self.results.of_scope(Scope::Grade).filter_map(|(metric, _)| {
            let MetricKind::Grade { scale, grade } = metric.kind else { return None };
            let each = self.by_hero(&metric.kind, "");
            let share =
                |at: usize| each.iter().map(|(_, own)| value(own[at])).sum::<f64>() / each.len() as f64;
            Some((scale, grade, (0..self.labels.len()).map(share).collect::<Vec<_>>()))
        });
        grades.filter(|(.., shares)| shares.iter().any(|&share| share > 0.0)).collect()
    }
}

pub(super) fn answer(results: &Results<'_>) -> String {
    let Some(steps) = Steps::of(results) else { return String::new() };
    let half = steps.figures(&MetricKind::HalfAfflicted(steps.affliction), None);
    let who = if steps.heroes.len() == 1 { "the hero" } else { "at least half the party" };
    let (when, only, at) = match half.iter().position(|&half| value(half) >= 0.5) {
        Some(at) => (format!("By step {} ({})", at + 1, steps.labels[at]), "", at),
        None if half.iter().all(|&half| value(half) == 0.0) => return String::new(),
        None => ("Even by the last step".to_owned(), "only ", half.len() - 1),
    };
    format!("\n{when}, {who} has been {} on {only}{} of days.", steps.affliction.label, figure(half[at]))
}

pub(super) fn fill(results: &Results<'_>, report: &mut Report) {
    let Some(steps) = Steps::of(results) else { return };
    let (affliction, section) = (steps.affliction, report.section(format!("{}Step by step", results.prefix)));
    let through = steps.column("Got through", MetricKind::Win);
    section.table(steps.table(&[
        steps.column("Reached", MetricKind::Reached),
        through.clone(),
        steps.column("Heroes out", MetricKind::Down),
        steps.column("HP left", MetricKind::HpLeft),
    ]));
    let mut costs = vec![
        steps.column("Any killed", MetricKind::Killed),
        steps.column(format!("Any {}", affliction.label), MetricKind::Afflicted(affliction)),
    ];
    // Half of one or two heroes is any of them.
    if steps.heroes.len() > 2 {
        costs.push(steps.column(format!("Half {}", affliction.label), MetricKind::HalfAfflicted(affliction)));
    }
    let course = steps.lines("Share of days", &[&[through][..], &costs].concat());
    let periods = steps.column("Periods of rest", MetricKind::Periods);
    costs.extend(periods.1.iter().any(Option::is_some).then_some(periods));
    section.table(steps.table(&costs));
    section.note("Each figure covers all days: one that has stopped is carried forward as it ended.");
    section.chart(results.chart("steps", "How the day goes", course));

    if (2..=MAX_COLUMNS).contains(&steps.heroes.len()) {
        section.table(steps.table(&steps.by_hero(&MetricKind::Standing, " stands")));
    }
    for (kind, name, title, label) in [
        (MetricKind::Standing, "steps-standing", "Who is still standing", "Chance"),
        (MetricKind::HpLeft, "steps-hp", "Hit points through the day", "Mean hit points"),
    ] {
        section.chart(results.chart(name, title, steps.lines(label, &steps.by_hero(&kind, ""))));
    }

    let grades = steps.grades();
    let Some(&(scale, ..)) = grades.first() else { return };
    let row = |(at, name): (usize, String)| {
        // The shares are means over the heroes, and have no interval of their own.
        let shares = grades.iter().map(move |(.., shares)| Figure::chance(shares[at]).brief(0).into());
        [Cell::from(name)].into_iter().chain(shares)
    };
    let title = format!("{} of a hero", capitalised(scale.label));
    let headings = [title.as_str()].into_iter().chain(grades.iter().map(|&(_, grade, _)| grade));
    section.table(Table::new(headings).rows(steps.names().enumerate().map(row)));
    let layers =
        grades.iter().fold(Stacked::new(steps.axis(), "Share of heroes"), |plot, (_, grade, shares)| {
            plot.layer(*grade, shares.clone())
        });
    section.chart(results.chart(
        &format!("steps-{}", scale.name),
        &format!("{title} through the day"),
        layers,
    ));
}
