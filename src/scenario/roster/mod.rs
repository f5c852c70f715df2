//! Rosters: creatures kept in a spreadsheet, one to a row.

mod column;
mod spreadsheet;

use self::column::{Column, column};
use self::spreadsheet::{Row, table};
use super::error::{Mistake, Place, ScenarioError, Source, quote, series};
use super::keys::entries::{Entries, Entry, Sheet};
use super::keys::slot::Slot;
use super::keys::table::{Side, Table};
use super::limits::{MAX_ROSTER_COLUMNS, MAX_ROSTER_ROWS};
use super::spelling::{Spelt, fold};
use super::text::node::{Node, check_name};
use crate::rules::common_keys::COUNT;
use crate::rules::keys::word;
use crate::rules::{System, Word};
use csv::StringRecord;
use indexmap::IndexMap;
use std::sync::Arc;

const TOTAL: Word = word("total", &["totals", "totales", "sum", "suma", "average", "promedio", "media"]);
const MAX_WARNINGS: usize = 20;

/// The rows of all a scenario's rosters, under their folded names.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    rows: IndexMap<String, (String, Sheet)>,
    pub(crate) warnings: Vec<Mistake>,
    /// Whether a file was refused, so that rows are missing.
    pub(crate) is_partial: bool,
}

impl Roster {
    /// A row's own spelling of its name, with its sheet.
    pub(crate) fn row(&self, name: &str) -> Option<&(String, Sheet)> {
        self.rows.get(&fold(name))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.values().map(|(name, _)| name.as_str())
    }

    /// Adds a file's rows. They replace those of the same name from earlier files.
    /// It fails if the file as a whole is of no use; a row's mistakes are only noted.
    pub(crate) fn read(
        &mut self,
        system: &'static System,
        source: &Arc<Source>,
        mistakes: &mut ScenarioError,
    ) -> Result<(), Mistake> {
        let (header, mut rows) = table(source)?;
        let columns = self.columns(system, &header, mistakes)?;
        while !mistakes.is_full()
            && let Some(row) = rows.next()
        {
            if let Some(Row { cells, place }) = mistakes.keep(row).filter(|row| row.cells != header.cells)
                && !self.skips(&columns, &cells, &place)
                && let Some((name, entries)) = read_row(system, &columns, &cells, &place, mistakes)
            {
                mistakes.keep(self.add(name, Sheet { place: place.clone(), entries }));
                if self.rows.len() > MAX_ROSTER_ROWS {
                    let count = self.rows.len() + rows.count();
                    let cause = format!("the rosters have {count} rows, and the limit is {MAX_ROSTER_ROWS}");
                    return Err(place.mistake(cause, "keep only the creatures that you need"));
                }
            }
        }
        Ok(())
    }

    /// Whether a row is the spreadsheet's own sum of the others.
    fn skips(&mut self, columns: &[Column], cells: &StringRecord, place: &Place) -> bool {
        let total =
            columns.iter().zip(cells).find(|(column, cell)| matches!(column, Column::Name) && TOTAL.is(cell));
        if let Some((_, name)) = total {
            self.warn(place, format!("the row {} is left out", quote(name)), "rename it if it is a creature");
        }
        total.is_some()
    }

    fn warn(&mut self, place: &Place, cause: String, fix: &str) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(place.mistake(cause, fix));
        }
    }

    fn add(&mut self, name: &str, sheet: Sheet) -> Result<(), Mistake> {
        let place = sheet.place.clone();
        if sheet.entries.iter().next().is_none() {
            let cause =
                format!("the row {} has no values, so it is a creature with every default", quote(name));
            self.warn(&place, cause, "remove it if it is a heading or a note");
        }
        let replaced = self.rows.insert(fold(name), (name.to_owned(), sheet));
        if replaced.is_some_and(|(_, old)| old.place.same_file(&place)) {
            Err(place.mistake(format!("an earlier row is also called {}", quote(name)), "rename one of them"))
        } else {
            Ok(())
        }
    }

    fn columns(
        &mut self,
        system: &'static System,
        Row { cells: header, place }: &Row,
        mistakes: &mut ScenarioError,
    ) -> Result<Vec<Column>, Mistake> {
        let width = header.len();
        if width > MAX_ROSTER_COLUMNS {
            let cause = format!("the roster has {width} columns, and the limit is {MAX_ROSTER_COLUMNS}");
            return Err(place.mistake(cause, "remove those that are not keys"));
        }
        let mut columns: Vec<Column> = Vec::new();
        for heading in header {
            if COUNT.is(heading) {
                let cause = format!("the column {} is not used, since a row is one creature", quote(heading));
                self.warn(place, cause, "set `count` in the scenario, beside `like`");
            }
            let column = mistakes.keep(column(system, heading, place)).unwrap_or(Column::Unknown);
            let twin = columns.iter().position(|other| match (other, &column) {
                (Column::Key(a), Column::Key(b)) => a == b,
                pair => matches!(pair, (Column::Name, Column::Name)),
            });
            if let Some(twin) = twin {
                let cause =
                    format!("the columns {} and {} are the same key", quote(&header[twin]), quote(heading));
                mistakes.add(place, cause, "keep only one of the two");
            }
            columns.push(column);
        }
        let unknown = header.iter().zip(&columns).filter(|(_, column)| matches!(column, Column::Unknown));
        let unknown = series(unknown.map(|(heading, _)| quote(heading)), "and");
        if !unknown.is_empty() {
            let fix = "that is fine for notes, but a value needs its key as the heading";
            self.warn(place, format!("columns not used: {unknown}"), fix);
        }
        Ok(columns)
    }
}

/// A row's name and values, read as a foe's or, failing that, as a hero's.
fn read_row<'a>(
    system: &'static System,
    columns: &[Column],
    record: &'a StringRecord,
    place: &Place,
    mistakes: &mut ScenarioError,
) -> Option<(&'a str, Entries)> {
    let (mut name, mut cells) = ("", Vec::new());
    for (index, cell) in record.iter().enumerate().filter(|(_, cell)| !matches!(*cell, "" | "-" | "–" | "—"))
    {
        match columns.get(index).unwrap_or(&Column::Blank) {
            Column::Name => name = cell,
            Column::Key(path) => cells.push((path, Node::from_text(cell, place))),
            Column::Unknown | Column::Count => {}
            Column::Blank => {
                let cause = format!("{} is in column {}, which has no heading", quote(cell), index + 1);
                mistakes.add(
                    place,
                    cause,
                    "give the column a heading, or put quotes around a cell that holds a comma",
                );
                return None;
            }
        }
    }
    if name.is_empty() {
        if !cells.is_empty() {
            mistakes.add(place, "this row has values but no name", "name it, or remove the row");
        }
        return None;
    }
    mistakes.keep(check_name(name, place))?;
    let read_as = |side| {
        let (table, mut entries, mut faults) =
            (Table::sheet(system, side), Entries::default(), ScenarioError::default());
        for (path, node) in &cells {
            match Slot::find(table.keys, path) {
                Some(slot) => entries.put(Entry::read(slot, &format!("{name}.{path}"), node, &mut faults)),
                None => faults.add(
                    place,
                    format!("{} has `{path}`, which is not a key of {}", quote(name), table.label()),
                    "a row describes either a hero or a foe: empty the cells of the other",
                ),
            }
        }
        (entries, faults)
    };
    let mut best = read_as(Side::Foes);
    if !best.1.is_empty() {
        best = std::cmp::min_by_key(best, read_as(Side::Heroes), |(_, faults)| faults.mistakes().len());
    }
    mistakes.absorb(best.1);
    Some((name, best.0))
}
