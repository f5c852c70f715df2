//! The report of a tuning.

mod answer;
mod charts;

use super::{
    matrix,
    shared::{
        pivot::Pivot,
        varied::{
            Data, Figures, MAX_ROWS, best_tactics, data_cells, method_of, note_rows_left_out, paths,
            value_cells,
        },
    },
};
use crate::{
    analysis::{Candidate, Grid, Tuned},
    report::{Cell, Report, Section, Table, Tone, grouped},
};
use answer::{first_figure, is_unsure};

/// The report of a tuning: the answer and its runners-up, or a grid with the answer of each case.
pub fn tune(tuned: &Tuned) -> Report {
    let has_cases = !tuned.by.is_empty();
    let answer = if has_cases { answer::of_many_cases(tuned) } else { answer::of_one_case(tuned) };
    let mut report = Report::new(tuned.scenario.title(), answer);
    match &tuned.matrix {
        Some(duels) => matrix::introduce(&mut report, duels),
        None => _ = report.introduce([if has_cases { &tuned.scenario } else { &tuned.tuned }]),
    }
    report.setting(answer::targets(tuned));
    report.qualify(&tuned.scenario, &[&tuned.by, &tuned.grid], &tuned.tactics);
    report.warn_of_left_out(tuned.left_out.as_ref());

    // Each duel of a matrix has its own best tactics, so a candidate has none.
    let none = Grid::default();
    let tactics = if tuned.matrix.is_some() { &none } else { &tuned.tactics };
    let listed = rows(tuned, if has_cases { 1 } else { usize::MAX });
    let section = report.section("");
    match Pivot::of(&tuned.by) {
        Some(pivot) => show_cases(section, &pivot, tuned, tactics),
        None => list(section, tuned, tactics, &listed),
    }
    if has_cases && tuned.answers.iter().any(|own| answer::is_open_ended(tuned, own.best())) {
        section.note("Some answers are at the end of the values given, so a wider range may do better.");
    }
    section.note(how_found(tuned, &listed));
    let charts = if has_cases { vec![charts::of_cases(tuned)] } else { charts::of_search(tuned) };
    charts.into_iter().for_each(|chart| _ = section.chart(chart));

    report.data("tune", data(tuned, tactics, &listed));
    if has_cases {
        report.data("runners-up", data(tuned, tactics, &rows(tuned, usize::MAX)));
    }
    match tuned.matrix.as_ref().filter(|_| !has_cases) {
        Some(duels) => {
            matrix::fill(&mut report, duels, "The duels, with the answer");
            matrix::add_data(&mut report, duels);
        }
        None => {
            let draws = listed.iter().map(|row| (row, row.candidate.judged.point.draws));
            report.warn_of_draws(draws, |row| {
                let parts = [tuned.by.describe(row.case), tuned.grid.describe(row.candidate.combination)];
                format!("with {}", parts[usize::from(!has_cases)..].join(", "))
            });
        }
    }
    report
}

#[derive(Clone, Copy)]
struct Row<'a> {
    case: usize,
    rank: usize,
    candidate: &'a Candidate,
}

/// The first few candidates of each case.
fn rows(tuned: &Tuned, max: usize) -> Vec<Row<'_>> {
    let of_each = tuned.answers.iter().enumerate().flat_map(|(case, answer)| {
        (1..).zip(&answer.candidates).take(max).map(move |(rank, candidate)| Row { case, rank, candidate })
    });
    of_each.collect()
}

fn data(tuned: &Tuned, tactics: &Grid, rows: &[Row<'_>]) -> Table {
    let mut data =
        Data::new(paths(&tuned.by).chain(paths(&tuned.grid)), tactics, &["rank", "met", "close_call"]);
    for &Row { case, rank, candidate } in rows {
        let leading: Vec<_> =
            data_cells(&tuned.by, case).chain(data_cells(&tuned.grid, candidate.combination)).collect();
        let [met, close] = [candidate.is_met, candidate.is_close_call].map(|flag| flag.to_string().into());
        data.add(&leading, &candidate.judged, &[rank.into(), met, close]);
    }
    data.table
}

fn list(section: &mut Section, tuned: &Tuned, tactics: &Grid, rows: &[Row<'_>]) {
    let columns: Vec<_> = (0..tuned.metrics.len()).collect();
    let figures =
        Figures::new(&tuned.metrics, &columns, tactics, rows.iter().map(|row| &row.candidate.judged));
    let headings =
        paths(&tuned.by).chain(paths(&tuned.grid)).chain(figures.headings.iter().map(String::as_str));
    let mut table = Table::new(headings.chain(["Verdict"]));
    for &Row { case, candidate, .. } in rows.iter().take(MAX_ROWS) {
        let values = value_cells(&tuned.by, case).chain(value_cells(&tuned.grid, candidate.combination));
        table.row(values.chain(figures.cells(&candidate.judged)).chain([verdict(tuned, case, candidate)]));
    }
    note_rows_left_out(section.table(table), rows.len());
}

fn verdict(tuned: &Tuned, case: usize, candidate: &Candidate) -> Cell {
    let answer = &tuned.answers[case];
    let (tone, words) = match (candidate.is_met, candidate.is_close_call) {
        _ if candidate.is_undecided => (Tone::Unsure, "undecided"),
        (true, false) => (Tone::Good, "met"),
        (true, true) => (Tone::Unsure, "probably met"),
        (false, true) => (Tone::Unsure, "probably missed"),
        (false, false) => (Tone::Bad, "missed"),
    };
    let is_level = candidate.is_rival || (!tuned.by.is_empty() && answer.rivals().next().is_some());
    let level = match answer.confirmed_on {
        _ if !is_level => "",
        None => "; a tie",
        Some(_) => "; too close to rank",
    };
    Cell::Verdict(tone, format!("{words}{level}"))
}

fn show_cases(section: &mut Section, pivot: &Pivot<'_>, tuned: &Tuned, tactics: &Grid) {
    let what =
        format!("{} (and its {})", answer::what_is_found(tuned), tuned.metrics[tuned.ranges[0].column]);
    pivot.show(section, &what, |case| {
        let (answer, best) = (&tuned.answers[case], tuned.answers[case].best());
        let (values, figure) = (answer::in_brief(tuned, best), first_figure(tuned, best).brief(1));
        match (best.is_met, if is_unsure(answer) { "?" } else { "" }) {
            (false, doubt) => Cell::Verdict(Tone::Bad, format!("none{doubt} ({values}: {figure})")),
            (true, "") => format!("{values} ({figure})").into(),
            (true, doubt) => Cell::Verdict(Tone::Unsure, format!("{values}{doubt} ({figure})")),
        }
    });
    if !tuned.is_met() {
        section.note("Where none meets the target, the nearest is in brackets.");
    }
    if tuned.answers.iter().any(is_unsure) {
        section.note("A question mark is a close call, which more trials would settle.");
    }
    if !tactics.is_empty() {
        pivot.show(section, "Best tactics", |case| {
            best_tactics(tactics, &tuned.answers[case].best().judged).into()
        });
    }
}

fn how_found(tuned: &Tuned, rows: &[Row<'_>]) -> String {
    let tried = match tuned.grid.count() {
        1 => String::new(),
        _ if tuned.left_out.is_some() => "All the legal candidates were tried. ".to_owned(),
        count => format!("All {} candidates were tried. ", grouped(count as u64)),
    };
    let method = method_of(rows.iter().map(|row| &row.candidate.judged), &tuned.tactics);
    let is_confirmed = tuned.answers.iter().any(|answer| answer.confirmed_on.is_some());
    let fresh = " These figures are from fresh seeds, not those that the search used.";
    format!("{tried}{method}{}", if is_confirmed { fresh } else { "" })
}
