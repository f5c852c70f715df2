//! When best play takes each option, over the player's hit points and its opponent's.

use crate::{
    analysis::{BestPlay, OptionUse, SolvedPlay},
    report::{Axis, Chart, Figure, HeatCell, HeatMap, Report, Table},
};
use std::collections::BTreeSet;

const MAX_CHARTS: usize = 4;
const LETTERS: &str = "ABCDEFGH";
/// Beyond so many rows or columns, each stands for several numbers of hit points.
const MAX_BANDS: u16 = 24;
/// An option that is taken less often than this in a fight or a day is not shown.
const RARE: f64 = 0.005;
/// A letter needs its option to be taken in this share of the times that it is offered.
const NOTABLE: f64 = 0.25;

/// The hit points of one party, from 1, in bands of equal width.
#[derive(Clone, Copy)]
struct Bands {
    width: u16,
    count: u16,
}

impl Bands {
    fn up_to(max_hp: u16) -> Self {
        let width = max_hp.div_ceil(MAX_BANDS).max(1);
        Self { width, count: max_hp.div_ceil(width) }
    }

    fn of(self, hp: u16) -> u16 {
        hp.saturating_sub(1) / self.width
    }

    /// The least hit points in each.
    fn labels(self) -> impl DoubleEndedIterator<Item = u16> {
        (0..self.count).map(move |band| 1 + band * self.width)
    }
}

pub(super) fn add(report: &mut Report, found: &BestPlay, solved: &SolvedPlay) {
    let is_shown = |option: &&OptionUse| option.departures >= RARE && !option.by_hp.is_empty();
    let options: Vec<_> = solved.options.iter().filter(is_shown).take(LETTERS.len()).collect();
    let most = |party: usize| options.iter().flat_map(|option| option.by_hp.keys()).map(|hp| hp[party]).max();
    let Some(bands) = most(0).zip(most(1)).map(|(own, other)| [own, other].map(Bands::up_to)) else { return };
    let grids: Vec<_> = options.iter().map(|option| grid(option, bands)).collect();
    let section = report.section("How to play");
    section.note(
        "Where best play departs from habit, by the player's hit points (down) and its opponent's (across). The letters \
         are what it most often does instead, and a dot is the habit. The rest of the state has its say too.",
    );
    section.listing(letters(&options, &grids, bands));
    // Two options of one choice would be each other's negative.
    let mut charted = BTreeSet::new();
    let distinct = options.iter().zip(&grids).filter(|(option, _)| charted.insert(&option.choices));
    for (option, grid) in distinct.take(MAX_CHARTS) {
        let cells = grid.iter().map(|&[offered, taken, _]| {
            if offered > 0.0 { Figure::chance(taken / offered).into() } else { HeatCell::default() }
        });
        let map = HeatMap::new(
            Axis::names("the opponent's hit points", bands[1].labels()),
            Axis::names("the player's hit points", bands[0].labels().rev()),
            "how often it does, when it can",
            cells,
        );
        let title = format!("{}: when to {}", found.scenario.title(), option.words);
        section.chart(Chart::new(format!("{}-{}", found.scenario.name(), option.words), title, map));
    }
}

/// Row by row, from the most hit points.
fn grid(option: &OptionUse, [rows, columns]: [Bands; 2]) -> Vec<[f64; 3]> {
    let mut cells = vec![[0.0; 3]; usize::from(rows.count * columns.count)];
    for (&[own, other], times) in &option.by_hp {
        let cell =
            &mut cells[usize::from((rows.count - 1 - rows.of(own)) * columns.count + columns.of(other))];
        cell.iter_mut().zip(times).for_each(|(sum, times)| *sum += times);
    }
    cells
}

fn letters(options: &[&OptionUse], grids: &[Vec<[f64; 3]>], [rows, columns]: [Bands; 2]) -> Vec<String> {
    // None for hit points at which nothing is ever chosen.
    let letters_in = |cell: usize| {
        let options = grids.iter().map(|grid| grid[cell]).zip(LETTERS.chars());
        let mut options: Vec<_> = options.filter(|([offered, ..], _)| *offered > 0.0).collect();
        options.sort_by(|(a, _), (b, _)| b[2].total_cmp(&a[2]));
        let notable = options.iter().filter(|([offered, _, departed], _)| departed / offered >= NOTABLE);
        let letters: BTreeSet<_> = notable.take(2).map(|&(_, letter)| letter).collect();
        (!options.is_empty())
            .then(|| if letters.is_empty() { "·".into() } else { String::from_iter(letters) })
    };
    let width = rows.labels().chain(columns.labels()).fold(10, u16::max).to_string().len();
    let line = |label: String, cells: Vec<String>| {
        let cells: Vec<_> = [label].into_iter().chain(cells).map(|cell| format!("{cell:>width$}")).collect();
        cells.join(" ").trim_end().to_owned()
    };
    let mut lines = vec![line(String::new(), columns.labels().map(|hp| hp.to_string()).collect())];
    let count = usize::from(columns.count);
    for (row, hp) in rows.labels().rev().enumerate() {
        let cells: Vec<_> = (0..count).map(|column| letters_in(row * count + column)).collect();
        if cells.iter().any(Option::is_some) {
            lines.push(line(hp.to_string(), cells.into_iter().map(Option::unwrap_or_default).collect()));
        }
    }
    let is_used = |&(letter, _): &(char, _)| lines.iter().any(|line| line.contains(letter));
    let key = LETTERS
        .chars()
        .zip(options)
        .filter(is_used)
        .map(|(letter, option)| format!("{letter}  {}", option.words));
    let key: Vec<_> = key.collect();
    lines.into_iter().chain([String::new()]).chain(key).collect()
}

pub(super) fn data(solved: &SolvedPlay) -> Table {
    let rows = solved.options.iter().flat_map(|option| {
        option.by_hp.iter().map(|(&[own, other], &[offered, taken, departed])| {
            [
                (&option.words).into(),
                u32::from(own).into(),
                u32::from(other).into(),
                offered.into(),
                taken.into(),
                departed.into(),
            ]
        })
    });
    Table::new(["option", "hp", "opponent_hp", "offered", "taken", "against_habit"]).rows(rows)
}
