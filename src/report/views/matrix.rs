//! The report of every hero against every foe.

use super::shared::{
    introduction::line_up,
    pivot::Pivot,
    ranking::Ranking,
    varied::{Data, Figures, MAX_ROWS, method_of, note_rows_left_out, shown_columns, subject},
};
use crate::{
    analysis::{Matrix, Measurement, Opposition, Trend},
    report::{Axis, Chart, Figure, HeatMap, Report, Table},
    scenario::Side,
};

/// The report of a matrix: a heat map of the duels, and who is dominated.
pub fn matrix(matrix: &Matrix) -> Report {
    let mut report = Report::new(matrix.scenario.title(), answer(matrix));
    introduce(&mut report, matrix);
    report.qualify(&matrix.scenario, &[], &matrix.tactics);
    fill(&mut report, matrix, "");
    add_data(&mut report, matrix);
    report
}

fn rankings(matrix: &Matrix) -> [Ranking<'_>; 2] {
    let Matrix { heroes, foes, hero_standings, foe_standings, .. } = matrix;
    [
        Ranking { standings: hero_standings, names: heroes, is_average: foes.len() > 1 },
        Ranking { standings: foe_standings, names: foes, is_average: heroes.len() > 1 },
    ]
}

fn answer(matrix: &Matrix) -> String {
    let [heroes, foes] = rankings(matrix);
    if heroes.standings[0].average.metric != matrix.metrics[0] {
        return range(matrix);
    }
    let (hardest, easiest) = (&foes.standings[0], &foes.standings[foes.standings.len() - 1]);
    if matrix.heroes.len() > 1 {
        return format!("{} {}", heroes.lead("the heroes"), dominance(matrix));
    }
    let [low, high] =
        [hardest, easiest].map(|own| format!("{} against {}", Figure::from(&own.average), foes.name(own)));
    let (hero, subject) = (&matrix.heroes[0], subject(&hardest.average));
    match matrix.foes.len() {
        1 => format!("For {hero}, {subject} is {low}."),
        _ if easiest.is_behind => format!("For {hero}, {subject} runs from {low} to {high}."),
        _ => format!("For {hero}, there is no clear difference among the foes: {subject} is {low}."),
    }
}

/// How far the first metric runs, when it is neither good nor bad.
fn range(Matrix { heroes, foes, duels, .. }: &Matrix) -> String {
    let span = |mut named: Vec<(String, Measurement)>| {
        named.sort_by(|a, b| a.1.estimate.value.total_cmp(&b.1.estimate.value));
        let is_flat = Trend::of(&named.iter().map(|(_, found)| found).collect::<Vec<_>>()) == Trend::Flat;
        let [low, high] =
            [0, named.len() - 1].map(|at| format!("{} for {}", Figure::from(&named[at].1), named[at].0));
        match named.len() {
            1 => format!("is {low}"),
            _ if is_flat => format!("is {low}, with no clear difference among the rest"),
            _ => format!("runs from {low} to {high}"),
        }
    };
    let found: Vec<_> = duels.iter().map(|duel| &duel.point.measurements[0]).collect();
    let pairs = heroes.iter().flat_map(|hero| foes.iter().map(move |foe| format!("{hero} against {foe}")));
    let mut answer = format!(
        "In these duels, {} {}.",
        subject(found[0]),
        span(pairs.zip(found.iter().copied().cloned()).collect())
    );
    if heroes.len() > 1 && foes.len() > 1 {
        let means = heroes.iter().cloned().zip(found.chunks(foes.len()).map(Measurement::mean));
        answer += &format!(" Averaged over the foes, it {}.", span(means.collect()));
    }
    answer
}

/// Who is dominated, as a sentence.
pub(super) fn dominance(matrix: &Matrix) -> String {
    const MAX_NAMED: usize = 3;
    let [heroes, _] = rankings(matrix);
    let clause = |better: usize| {
        let (names, verb) = heroes.those(|own| own.dominated_by == Some(better))?;
        Some(format!("{names} {verb} dominated by {}", matrix.heroes[better]))
    };
    let clauses: Vec<_> = heroes.standings.iter().filter_map(|own| clause(own.option)).collect();
    let clearly = if matrix.spread.is_exact() { "" } else { " clearly" };
    match heroes.those(|own| own.dominated_by.is_some()) {
        None => format!("Nobody is{clearly} dominated."),
        Some((names, verb)) if clauses.len() > MAX_NAMED => {
            format!("Across these foes, {names} {verb} dominated.")
        }
        Some(_) => {
            format!("Across these foes, {}, who does as well or better against each.", clauses.join("; "))
        }
    }
}

/// Opens with who takes part.
pub(super) fn introduce(report: &mut Report, matrix: &Matrix) {
    let Matrix { scenario, heroes, foes, opposition, .. } = matrix;
    let is_roster = *opposition == Opposition::Roster;
    let (opening, [ours, theirs]) = line_up(scenario, heroes, foes, is_roster);
    let line = format!(
        "{opening}: {ours} against {theirs}{}.{}{}",
        scenario.scene(),
        scenario.tactics(|side, _| side == Side::Heroes || !is_roster),
        if is_roster { " The foes' tactics are as the roster gives them." } else { "" },
    );
    report.introduce_as([(scenario, line)]);
}

/// Adds the duels and the standings.
pub(super) fn fill(report: &mut Report, matrix: &Matrix, heading: &str) {
    let Matrix { heroes, foes, duels, tactics, metrics, .. } = matrix;
    let pair = |at: usize| [&heroes[at / foes.len()], &foes[at % foes.len()]];
    let draws = duels.iter().map(|duel| duel.point.draws).enumerate();
    report.warn_of_draws(draws, |at| format!("with {}", pair(at).map(String::as_str).join(" against ")));
    let shown = shown_columns(duels, matrix.metrics_were_asked);
    let asked = if matrix.metrics_were_asked { &shown[..] } else { &shown[..1] };
    let section = report.section(heading);
    if let Some(pivot) = Pivot::new(("hero", heroes), ("foe", foes)) {
        pivot.show_points(section, duels, asked, tactics);
    } else {
        let figures = Figures::new(metrics, &shown, tactics, duels);
        let row = |at: usize| pair(at).map(Into::into).into_iter().chain(figures.cells(&duels[at]));
        let headings = ["hero", "foe"].into_iter().chain(figures.headings.iter().map(String::as_str));
        section.table(Table::new(headings).rows((0..duels.len().min(MAX_ROWS)).map(row)));
        note_rows_left_out(section, duels.len());
    }
    section.note(method_of(duels, tactics));
    for &column in asked {
        let (metric, label) = (&metrics[column], &*duels[0].point.measurements[column].label);
        let cells = duels.iter().map(|duel| Figure::from(&duel.point.measurements[column]));
        let map = HeatMap::new(Axis::names("Foe", foes), Axis::names("Hero", heroes), label, cells);
        section.chart(Chart::new(format!("matrix-{metric}"), format!("{label}, in each duel"), map));
    }
    let [of_heroes, of_foes] = rankings(matrix);
    if heroes.len() > 1 {
        let section = report.section("The heroes, from the strongest");
        of_heroes.show(section, "Hero");
        let spread = Figure::from(&matrix.spread).in_full();
        let is_ranked = of_heroes.standings[0].average.metric == metrics[0];
        let of = if is_ranked { String::new() } else { format!(" average of {}", metrics[0]) };
        section.note(format!("The spread between the highest and the lowest{of} is {spread}."));
    }
    if foes.len() > 1 && heroes.len() > 1 {
        let rows = of_foes
            .standings
            .iter()
            .take(MAX_ROWS)
            .map(|own| [of_foes.name(own).into(), (&own.average).into()]);
        let average = format!("The heroes' average {}", of_foes.standings[0].average.metric);
        let section = report.section("The foes, from the most dangerous");
        note_rows_left_out(section.table(Table::new(["Foe", &average]).rows(rows)), foes.len());
    }
}

pub(super) fn add_data(report: &mut Report, matrix: &Matrix) {
    let mut data = Data::new(["hero", "foe"].into_iter(), &matrix.tactics, &[]);
    for (hero, row) in matrix.heroes.iter().zip(matrix.duels.chunks(matrix.foes.len())) {
        matrix.foes.iter().zip(row).for_each(|(foe, duel)| data.add(&[hero.into(), foe.into()], duel, &[]));
    }
    let ranked = ["heroes", "foes"].into_iter().zip(rankings(matrix));
    report.data("matrix", data.table).data("ranking", Ranking::data(ranked));
}
