//! How the fights feel.

use super::tables::{MAX_ABREAST, abreast, bars, worths};
use crate::{
    analysis::{Compared, Feel, SideBySide},
    report::{
        Bars, Cell, Chart, Figure, Histogram, Report, Table,
        views::shared::{shifts::charted, words::listed},
    },
};

/// (label, metric)
const FIGURES: [(&str, &str); 11] = [
    ("Rounds, on average", "rounds"),
    ("Rounds, a short fight (p10)", "rounds.p10"),
    ("Rounds, a long fight (p90)", "rounds.p90"),
    ("Rounds, standard deviation", "rounds_sd"),
    ("Dice rolled", "dice_rolled"),
    ("Attacks made", "attacks"),
    ("Attacks that do nothing", "idle_share"),
    ("Turns lost", "turns_lost"),
    ("Chance of a one-blow finish", "one_blow_finish"),
    ("A hero dies", "killed"),
    ("A hero dies, if the beaten are spared", "lethality"),
];

const WORTHS: [(&str, &str); 3] = [
    ("Acting first rather than last", "worth_acting_first"),
    ("+1 weapon damage", "worth_weapon_damage"),
    ("Twice as many foes", "worth_outnumbered"),
];

/// What is worth a place in the answer, as (metric, the words before its figure, the words after).
const CONTRASTS: [(&str, &str, &str); 5] = [
    ("rounds", "lasts ", " rounds"),
    ("dice_rolled", "takes ", " dice"),
    ("idle_share", "wastes ", " of attacks"),
    ("one_blow_finish", "has a one-blow finish in ", ""),
    ("lethality", "kills a hero by its own rules in ", ""),
];

/// How the second of two fights clearly differs from the first.
pub(super) fn contrast(found: &SideBySide) -> Option<String> {
    let [first @ Compared { feel: Some(_), .. }, second @ Compared { feel: Some(_), .. }] = &found.sides[..]
    else {
        return None;
    };
    let clauses = CONTRASTS.iter().filter_map(|&(metric, before, after)| {
        let own = Figure::from(&second.shifts.get(metric).filter(|shift| shift.is_clear())?.result);
        let other = Figure::from(first.figures.get(metric)?);
        let decimals = if own.brief(1) == other.brief(1) { 4 } else { 1 };
        Some(format!("{before}{}{after} (against {})", own.brief(decimals), other.brief(decimals)))
    });
    let clauses = Some(listed(clauses)).filter(|clauses| !clauses.is_empty())?;
    Some(format!("Beside {}, {} {clauses}.", first.scenario.name(), second.scenario.name()))
}

pub(super) fn fill(report: &mut Report, found: &SideBySide) {
    let felt: Vec<_> = found.sides.iter().filter_map(|side| Some((side, side.feel.as_ref()?))).collect();
    if felt.is_empty() {
        return;
    }
    let section = report.section("How they feel");
    abreast(section, found, &FIGURES);
    if !found.targets.is_empty() {
        section.note(
            "What was tuned shapes the feel too: tougher foes lengthen a fight, and stronger ones shorten it. \
             Try varying something else before you put a difference down to the rules.",
        );
    }
    let lengths = felt.iter().filter(|(_, feel)| !feel.lengths.is_empty());
    let lengths = lengths.fold(Histogram::new("Rounds fought"), |plot, (side, feel)| {
        plot.series(side.scenario.name(), feel.lengths.iter().copied())
    });
    section.chart(Chart::new("compare-length", "How long they last", lengths));
    section.chart(bars(found, "dice_rolled", "Dice rolled: time at the table"));

    let section = report.section("What each is worth to the heroes' chance of winning");
    let worth = |side, name| worths(side).iter().find(|worth| worth.name == name).map(|worth| &worth.shift);
    for felt in felt.chunks(MAX_ABREAST) {
        let rows = WORTHS.map(|(label, name)| {
            [Cell::from(label)].into_iter().chain(felt.iter().map(move |(side, _)| worth(side, name).into()))
        });
        section.table(
            Table::new([""].into_iter().chain(felt.iter().map(|(side, _)| side.scenario.name()))).rows(rows),
        );
    }
    let each = WORTHS.iter().flat_map(|&(label, name)| {
        let felt = &felt;
        felt.iter().filter_map(move |(side, _)| {
            Some((
                format!("{label}: {}", side.scenario.name()),
                charted(worth(side, name)?, WORTHS.len() * felt.len()),
            ))
        })
    });
    let plot = Bars::new("Change in win, in percentage points", each);
    section.chart(Chart::new("compare-worths", "What each is worth", plot));
    let lacks = |(side, feel): &(&Compared, &Feel)| {
        feel.worths.len() < WORTHS.len()
            || FIGURES.iter().any(|(_, metric)| !side.figures.contains_key(*metric))
    };
    if felt.iter().any(lacks) {
        section.note(
            "A figure is left out where it has no meaning, needs too many combatants, \
             or has no exact solution.",
        );
    }
}
