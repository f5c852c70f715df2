//! A day, step by step.

use super::Results;
use crate::{
    engine::Scope,
    report::{Axis, Cell, Figure, Lines, Report, Stacked, Table, views::shared::words::heading},
};

/// The most heroes that get a column each.
const MOST_COLUMNS: usize = 6;

/// The steps of a day, and the names under which they are measured.
struct Steps<'a> {
    results: &'a Results<'a>,
    labels: Vec<&'a str>,
    /// `doomed` or `unconscious`.
    affliction: &'a str,
    /// Such as `knight` or `knight.2`.
    heroes: Vec<&'a str>,
}

impl<'a> Steps<'a> {
    fn of(results: &'a Results<'a>) -> Option<Self> {
        let affliction =
            results.of_scope(Scope::Step(1)).find_map(|found| found.metric.strip_prefix("steps.1.half_"))?;
        let heroes = results.of_scope(Scope::HeroAtStep(1));
        let heroes = heroes
            .filter_map(|found| found.metric.strip_prefix("steps.1.heroes.")?.strip_suffix(".standing"));
        Some(Self { results, labels: results.run.game.steps(), affliction, heroes: heroes.collect() })
    }

    fn numbers(&self) -> impl Iterator<Item = usize> + use<> {
        1..=self.labels.len()
    }

    fn name(&self, step: usize) -> String {
        format!("{step}. {}", self.labels[step - 1])
    }

    fn axis(&self) -> Axis {
        Axis::names("After each step", self.numbers().map(|step| self.name(step)))
    }

    fn line(&self, metric: &str) -> Vec<Figure> {
        self.numbers().map(|step| self.results.figure(&format!("steps.{step}.{metric}"))).collect()
    }

    fn by_hero(&self, metric: &str, label: &str) -> Lines {
        let add =
            |plot: Lines, hero: &&str| plot.series(*hero, self.line(&format!("heroes.{hero}.{metric}")));
        self.heroes.iter().fold(Lines::new(self.axis(), label), add)
    }

    /// A row for each step, under (heading, metric) columns.
    fn table(&self, columns: Vec<(String, String)>) -> Table {
        let row = |step| {
            let cells =
                columns.iter().map(move |(_, metric)| self.results.cell(&format!("steps.{step}.{metric}")));
            [Cell::from(self.name(step))].into_iter().chain(cells)
        };
        let headings = ["Step"].into_iter().chain(columns.iter().map(|(heading, _)| heading.as_str()));
        Table::new(headings).rows(self.numbers().map(row))
    }

    /// For each grade that any hero reaches, the share of all heroes who are at it after each step.
    fn grades(&self) -> Vec<(&'a str, Vec<f64>)> {
        let share = |grade: &str, step| {
            let shares = self
                .heroes
                .iter()
                .map(|hero| self.results.value(&format!("steps.{step}.heroes.{hero}.{grade}")));
            shares.sum::<f64>() / self.heroes.len() as f64
        };
        let grades = self.results.of_scope(Scope::Grade).map(|grade| grade.metric.as_str());
        let shares =
            grades.map(|grade| (grade, self.numbers().map(|step| share(grade, step)).collect::<Vec<_>>()));
        shares.filter(|(_, shares)| shares.iter().any(|&share| share > 0.0)).collect()
    }
}

pub(super) fn answer(results: &Results<'_>) -> String {
    let Some(steps) = Steps::of(results) else { return String::new() };
    let half = |step| format!("steps.{step}.half_{}", steps.affliction);
    let state = if steps.affliction == "doomed" { "Doomed" } else { steps.affliction };
    let who = if steps.heroes.len() == 1 { "the hero" } else { "at least half the party" };
    let (when, step) = match steps.numbers().find(|&step| results.value(&half(step)) >= 0.5) {
        Some(step) => (format!("By step {step} ({})", steps.labels[step - 1]), step),
        None => ("Even by the last step".to_owned(), steps.labels.len()),
    };
    let only = if results.value(&half(step)) < 0.5 { "only " } else { "" };
    format!("\n{when}, {who} has been {state} on {only}{} of days.", results.figure(&half(step)))
}

pub(super) fn fill(results: &Results<'_>, report: &mut Report) {
    let Some(steps) = Steps::of(results) else { return };
    let (any, half) = (steps.affliction, format!("half_{}", steps.affliction));
    let section = report.section(format!("{}Step by step", results.prefix));
    let titled = |columns: &[(&str, &str)]| {
        columns.iter().map(|&(title, metric)| (title.into(), metric.into())).collect()
    };
    section.table(steps.table(titled(&[
        ("Reached", "reached"),
        ("Got through", "win"),
        ("Heroes out", "down"),
        ("HP left", "hp_left"),
    ])));
    let (any_title, half_title) = (format!("Any {any}"), format!("Half {any}"));
    let mut costs = vec![("Any killed", "killed"), (&any_title, any)];
    // Half of one or two heroes is any of them.
    if steps.heroes.len() > 2 {
        costs.push((&half_title, &half));
    }
    let chances = costs.len();
    if steps.numbers().any(|step| results.get(&format!("steps.{step}.periods")).is_some()) {
        costs.push(("Periods of rest", "periods"));
    }
    section.table(steps.table(titled(&costs)));
    section.note("Each figure covers all days: one that has stopped is carried forward as it ended.");
    let course = Lines::new(steps.axis(), "Share of days").series("Got through", steps.line("win"));
    let course = costs
        .iter()
        .take(chances)
        .fold(course, |plot, (title, metric)| plot.series(*title, steps.line(metric)));
    section.chart(results.chart("steps", "How the day goes", course));

    if (2..=MOST_COLUMNS).contains(&steps.heroes.len()) {
        let standing =
            steps.heroes.iter().map(|hero| (format!("{hero} stands"), format!("heroes.{hero}.standing")));
        section.table(steps.table(standing.collect()));
    }
    section.chart(results.chart(
        "steps-standing",
        "Who is still standing",
        steps.by_hero("standing", "Chance"),
    ));
    section.chart(results.chart(
        "steps-hp",
        "Hit points through the day",
        steps.by_hero("hp_left", "Mean hit points"),
    ));

    let grades = steps.grades();
    let (ladder, _) = grades.first().and_then(|(grade, _)| grade.split_once('.')).unwrap_or_default();
    let short = |grade: &str| grade.rsplit('.').next().unwrap_or_default().to_owned();
    let row = |step: usize| {
        // The shares are means over the heroes, and have no interval of their own.
        let shares = grades.iter().map(move |(_, shares)| Figure::chance(shares[step - 1]).brief(0).into());
        [Cell::from(steps.name(step))].into_iter().chain(shares)
    };
    let title = format!("{} of a hero", heading(ladder));
    section.table(
        Table::new([title.clone()].into_iter().chain(grades.iter().map(|(grade, _)| short(grade))))
            .rows(steps.numbers().map(row)),
    );
    let layers =
        grades.iter().fold(Stacked::new(steps.axis(), "Share of heroes"), |plot, (grade, shares)| {
            plot.layer(short(grade), shares.clone())
        });
    section.chart(results.chart(&format!("steps-{ladder}"), &format!("{title} through the day"), layers));
}
