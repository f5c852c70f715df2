//! What choosing well gains, which choices matter, and how to play.

mod maps;
mod traits;

use super::shared::{
    figures::{COLUMNS, columns, columns_of, method},
    words::{counted, listed},
};
use crate::{
    analysis::{BestPlay, ChoiceWorth, SolvedPlay},
    engine::Estimate,
    report::{Bars, Cell, Chart, Figure, Report, Table, Tone},
    scenario::Side,
};

/// A choice that is worth less than this is of little use, and one whose loss costs ten times as much is needed.
const LITTLE: f64 = 0.001;

/// The report of a side's best play.
pub fn best(found: &BestPlay) -> Report {
    let mut report = Report::new(found.scenario.title(), answer(found));
    report.introduce([&found.scenario]);
    if let Some(solved) = found.solved.as_ref().filter(|solved| !solved.choices.is_empty()) {
        let section = report.section("What each choice is worth").table(worth_table(solved));
        section.note(
            "Alone: the gain over the habit, with only that choice. Taken away: the loss to best play, with all the others. \
             An option that gains nothing even when it is chosen perfectly is a trap, unless it is the habit.",
        );
        section.chart(worth_chart(found, solved));
        maps::add(&mut report, found, solved);
    }
    traits::add(&mut report, found);
    let results = [&found.habit].into_iter().chain(found.traits.iter().map(|(_, result)| result));
    let fresh = if found.habit.is_exact() { "" } else { " None of these trials was used in the search." };
    report.section("").note(method(results.map(|result| result.trials)) + fresh);
    report.warn_of_draws([((), found.draws)], |()| "by habit".to_owned());
    report.data("best", data(found));
    if let Some(solved) = &found.solved {
        report.data("choices", maps::data(solved));
    }
    report
}

fn answer(found: &BestPlay) -> String {
    let (habit, result) = (Figure::from(&found.habit).in_full(), found.with_traits());
    let (opening, bound) = match found.side {
        Side::Heroes => (format!("The heroes win {habit} of the time by habit, and"), "at least"),
        Side::Foes => {
            (format!("The heroes win {habit} of the time against the foes' habits, and"), "at most")
        }
    };
    let how = if found.side == Side::Heroes { "by best play" } else { "against their best play" };
    let Some(solved) = &found.solved else {
        let gain = result.minus(&found.habit);
        return if gain.is_clear(1) && (gain.value > 0.0) == (found.side == Side::Heroes) {
            format!(
                "{opening} {bound} {} {how}: {}.\nBest play was not solved. That figure is what a search reached with {}.",
                Figure::from(result).in_full(),
                Figure::from(gain).in_full(),
                counted(found.traits.len(), "trait"),
            )
        } else {
            format!(
                "{opening} {bound} as often {how}.\nBest play was not solved, and a search found no traits that clearly beat the habit."
            )
        };
    };
    let gain = solved.win.minus(&found.habit);
    if !gain.is_clear(1) {
        let reason =
            if solved.choices.is_empty() { "no choice ever comes up" } else { "no choice gains anything" };
        return format!("{opening} just as often {how}: {reason}.");
    }
    let named = |tone| {
        let names: Vec<_> = solved
            .choices
            .iter()
            .filter(|choice| verdict(choice).0 == Some(tone))
            .map(|choice| &choice.name)
            .collect();
        (!names.is_empty()).then(|| (if names.len() > 1 { "s" } else { "" }, listed(names)))
    };
    let needed = named(Tone::Good).map(|(plural, names)| format!("The must-have{plural}: {names}."));
    let useless = named(Tone::Bad).map(|(_, names)| format!("Little or nothing comes of choosing {names}."));
    let rest = needed.into_iter().chain(useless).collect::<Vec<_>>().join(" ");
    format!("{opening} {} {how}: {}.\n{rest}", Figure::from(&solved.win), Figure::from(gain))
        .trim_end()
        .to_owned()
}

fn verdict(choice: &ChoiceWorth) -> (Option<Tone>, &'static str) {
    match (choice.alone, choice.taken_away) {
        (0.0, 0.0) => (Some(Tone::Bad), "gains nothing"),
        (..LITTLE, ..LITTLE) => (Some(Tone::Bad), "gains little"),
        (_, ..LITTLE) => (None, "others do as well"),
        (_, lost) if lost < 10.0 * LITTLE => (None, "helps"),
        _ => (Some(Tone::Good), "must-have"),
    }
}

fn worth_table(solved: &SolvedPlay) -> Table {
    let row = |choice: &ChoiceWorth| {
        let (tone, words) = verdict(choice);
        [
            (&choice.name).into(),
            Figure::points(choice.alone).into(),
            Cell::Bar(choice.alone),
            Figure::points(0.0 - choice.taken_away).into(),
            tone.map_or(words.into(), |tone| Cell::Verdict(tone, words.into())),
        ]
    };
    Table::new(["Choice", "Alone", "", "Taken away", "Verdict"]).rows(solved.choices.iter().map(row))
}

fn worth_chart(found: &BestPlay, solved: &SolvedPlay) -> Chart {
    let bars = solved.choices.iter().map(|choice| (&choice.name, Figure::points(choice.alone)));
    Chart::new(
        format!("{}-choices", found.scenario.name()),
        format!("{}: what each choice gains alone", found.scenario.title()),
        Bars::new(format!("gain for the {}", found.side.name()), bars),
    )
}

/// Every row is the heroes' chance to win, under some way to play.
fn data(found: &BestPlay) -> Table {
    let mut table = Table::new(["play", "name"].into_iter().chain(COLUMNS));
    table.row(["habit".into(), Cell::Empty].into_iter().chain(columns(&found.habit)));
    if let Some(solved) = &found.solved {
        let sign = if found.side == Side::Heroes { 1.0 } else { -1.0 };
        table.row(["best".into(), Cell::Empty].into_iter().chain(columns(&solved.win)));
        for ChoiceWorth { name, alone, taken_away } in &solved.choices {
            let (habit, best) = (found.habit.estimate.value, solved.win.estimate.value);
            for (play, win) in [("alone", habit + sign * alone), ("without", best - sign * taken_away)] {
                let figures = columns_of(&solved.win.metric, Estimate::exact(win), None);
                table.row([play.into(), name.into()].into_iter().chain(figures));
            }
        }
    }
    for (added, result) in &found.traits {
        table.row(["traits".into(), (&added.name).into()].into_iter().chain(columns(result)));
    }
    table
}
