//! An encounter table, as it would be printed in a book.

use super::shared::{
    figures::{COLUMNS, columns},
    words::{capitalised, counted, listed},
};
use crate::{
    analysis::{Encounter, Encounters, Party, Rating},
    report::{Axis, Cell, Chart, Figure, Lines, Report, Table, grouped},
    scenario::{Difficulty, Side},
};

/// More close calls than this are only counted.
const MAX_NAMED: usize = 8;

/// The report of an encounter table. Its first tables, for people and as CSV, hold nothing but names and numbers.
pub fn encounters(table: &Encounters) -> Report {
    let [easy, hard, deadly] = table.chances().map(|chance| format!("{}%", (chance * 1e6).round() / 1e4));
    let answer = format!(
        "Easy is the most that the party beats at least {easy} of the time, and hard the most at {hard}. Deadly is \
         the fewest that it beats less than {deadly} of the time."
    );
    let (scenario, is_single) = (&table.scenario, table.creatures.len() == 1);
    let mut report = Report::new(scenario.title(), answer);
    let chosen = Some(scenario.chosen_rules().join(", ")).filter(|rules| !rules.is_empty());
    report.setting(format!(
        "{} against {}, in one fight from full health{}.{}",
        scenario.line_up(Side::Heroes),
        if is_single { &table.creatures[0] } else { "one kind of creature at a time" },
        scenario.scene(),
        chosen.map(|rules| format!(" With {rules}.")).unwrap_or_default(),
    ));
    let places: Vec<_> = table
        .creatures
        .iter()
        .flat_map(|name| table.parties.iter().map(move |party| (name, party)))
        .collect();
    let cells = || places.iter().copied().zip(&table.cells);
    let draws = cells().flat_map(|(place, cell)| {
        cell.fights.iter().map(move |(count, fight)| ((place, count), fight.draws))
    });
    report.warn_of_draws(draws, |((name, party), count)| {
        format!("against {count} × {name}{}", at_level(party))
    });

    let section = report.section("");
    match (is_single, &table.parties[..]) {
        (_, [_]) => {
            section.table(by_difficulty("Creature", table.creatures.iter().map(Cell::from), &table.cells))
        }
        (true, parties) => section.table(by_difficulty(
            "Party level",
            parties.iter().map(|own| own.level.into()),
            &table.cells,
        )),
        (false, _) => section
            .note("Easy / hard / deadly, with a column for each level of the party:")
            .table(by_level(table)),
    };
    let legend = legend(table);
    if !legend.is_empty() {
        section.note(legend);
    }
    if is_single && table.parties.len() > 1 {
        section.chart(chart(table));
    }
    show_party(&mut report, table);
    let section = report.section("Method");
    section.note(method(table));
    let close = cells().flat_map(|((name, party), cell)| {
        let close = Difficulty::ALL.into_iter().zip(cell.ratings).filter(|(_, rating)| rating.is_close_call);
        close.map(move |(difficulty, _)| format!("{} {name}{}", difficulty.name(), at_level(party)))
    });
    match &close.collect::<Vec<_>>()[..] {
        [] => {}
        few if few.len() <= MAX_NAMED => {
            _ = section.note(format!("Too near the line to be sure of, by one: {}.", listed(few)))
        }
        many => {
            _ = section.note(format!(
                "{} numbers are too near their lines to be sure of, by one; fights.csv marks them.",
                many.len()
            ))
        }
    }
    table.notes.iter().for_each(|note| _ = section.note(note));
    add_data(&mut report, table, &places);
    report
}

fn at_level(party: &Party) -> String {
    party.level.map(|level| format!(" at level {level}")).unwrap_or_default()
}

fn number(rating: Rating) -> String {
    match rating.count {
        0 => "–".to_owned(),
        count if rating.is_open_ended => format!("{count}+"),
        count => count.to_string(),
    }
}

fn cell(rating: Rating) -> Cell {
    if rating.is_open_ended { number(rating).into() } else { rating.count.into() }
}

fn by_difficulty(heading: &str, labels: impl Iterator<Item = Cell>, cells: &[Encounter]) -> Table {
    let shown = |rating: Rating| if rating.count == 0 { number(rating).into() } else { cell(rating) };
    let headings = [heading.to_owned()].into_iter().chain(Difficulty::ALL.map(|own| capitalised(own.name())));
    Table::new(headings)
        .rows(labels.zip(cells).map(|(label, own)| [label].into_iter().chain(own.ratings.map(shown))))
}

fn by_level(table: &Encounters) -> Table {
    let levels = table.parties.iter().flat_map(|party| party.level).map(|level| level.to_string());
    let row = |(creature, name): (usize, &String)| {
        let cells = table.row(creature).iter().map(|own| own.ratings.map(number).join("/").into());
        [Cell::from(name)].into_iter().chain(cells)
    };
    Table::new(["Creature".to_owned()].into_iter().chain(levels))
        .rows(table.creatures.iter().enumerate().map(row))
}

fn legend(table: &Encounters) -> String {
    let ratings = || table.cells.iter().flat_map(|own| own.ratings);
    let dash = ratings().any(|own| own.count == 0).then_some("A dash means that even one is too many.");
    let plus = ratings()
        .any(|own| own.is_open_ended)
        .then_some("A plus means at least so many: no more were tried.");
    dash.into_iter().chain(plus).collect::<Vec<_>>().join(" ")
}

fn chart(table: &Encounters) -> Chart {
    let levels = Axis::numbers("Party level", table.parties.iter().flat_map(|party| party.level));
    let lines =
        Difficulty::ALL.into_iter().fold(Lines::new(levels, "Number of foes"), |lines, difficulty| {
            let counts =
                table.cells.iter().map(|own| Figure::number(own.ratings[difficulty as usize].count.into()));
            lines.series(capitalised(difficulty.name()), counts)
        });
    Chart::new("encounters", format!("How many of {} the party can face", table.creatures[0]), lines)
}

/// What each hero has gained since the row above.
fn show_party(report: &mut Report, table: &Encounters) {
    let heroes = table.scenario.combatants(Side::Heroes);
    let earlier = [&table.scenario].into_iter().chain(table.parties.iter().map(|party| &party.scenario));
    let row = |(party, earlier): (&Party, _)| {
        let gains: Vec<_> =
            heroes.iter().map(|hero| party.scenario.gains_since(earlier, hero).join(", ")).collect();
        gains
            .iter()
            .any(|own| !own.is_empty())
            .then(|| [party.level.into()].into_iter().chain(gains.into_iter().map(Cell::from)))
    };
    let rows: Vec<_> = table.parties.iter().zip(earlier).filter_map(row).collect();
    if !rows.is_empty() {
        report
            .section("What the levels bring")
            .table(Table::new(["Level"].into_iter().chain(heroes.iter().copied())).rows(rows));
    }
}

fn method(table: &Encounters) -> String {
    let trials: Vec<_> =
        table.cells.iter().flat_map(|own| own.fights.values()).map(|fight| fight.win.trials).collect();
    let Some(&most) = trials.iter().flatten().max() else {
        return "Every fight was solved exactly.".to_owned();
    };
    let sampled = trials.iter().flatten().count();
    format!(
        "Of {}, {} sampled, each until it was clearly on one side of the lines, with up to {} trials.",
        counted(trials.len(), "fight"),
        if sampled == trials.len() {
            "all were".to_owned()
        } else {
            format!("{} were solved exactly and the rest", grouped((trials.len() - sampled) as u64))
        },
        grouped(most),
    )
}

fn add_data(report: &mut Report, table: &Encounters, places: &[(&String, &Party)]) {
    let mut numbers =
        Table::new(["creature", "level"].into_iter().chain(Difficulty::ALL.map(Difficulty::name)));
    let mut fights =
        Table::new(["creature", "level", "count"].into_iter().chain(COLUMNS).chain(["draws", "close_call"]));
    for (&(name, party), own) in places.iter().zip(&table.cells) {
        let place = || [name.into(), party.level.into()].into_iter();
        numbers.row(place().chain(own.ratings.map(cell)));
        for (&count, fight) in &own.fights {
            let is_close = !table.chances().into_iter().all(|line| fight.is_clear_of(line));
            let last = [fight.draws.into(), is_close.to_string().into()];
            fights.row(place().chain([count.into()]).chain(columns(&fight.win)).chain(last));
        }
    }
    report.data("encounters", numbers).data("fights", fights);
}
