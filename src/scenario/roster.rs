//! Rosters: creatures kept in a spreadsheet, one to a row.

use super::draft::Sheet;
use super::entries::{Entries, Entry, Slot};
use super::error::{Mistake, Place, ScenarioError, Source, quote, series};
use super::layout::{Side, Table, unknown_key};
use super::limits::{MAX_ROSTER_COLUMNS, MAX_ROSTER_ROWS};
use super::node::{Node, check_name};
use super::spelling::{Spelt, did_you_mean, fold, nearest};
use super::spreadsheet::{NAME, Row, table};
use crate::rules::common_keys::{COUNT, LIKE};
use crate::rules::keys::word;
use crate::rules::{SYSTEMS, System, Word};
use csv::StringRecord;
use indexmap::IndexMap;
use std::sync::Arc;

const TOTAL: Word = word("total", &["totals", "totales", "sum", "suma", "average", "promedio"]);
const MAX_WARNINGS: usize = 20;

/// The rows of all a scenario's rosters, under their folded names.
#[derive(Debug, Default)]
pub(super) struct Roster {
    rows: IndexMap<String, (String, Sheet)>,
    pub(super) warnings: Vec<Mistake>,
}

/// What a column holds.
enum Column {
    Name,
    /// The canonical path of a key of heroes, foes or both.
    Key(String),
    /// It has a heading that means nothing to us.
    Unknown,
    Blank,
}

impl Roster {
    /// A row's own spelling of its name, with its sheet.
    pub(super) fn row(&self, name: &str) -> Option<&(String, Sheet)> {
        self.rows.get(&fold(name))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.values().map(|(name, _)| name.as_str())
    }

    /// Adds a file's rows. They replace those of the same name from earlier files.
    pub(super) fn read(
        &mut self,
        system: &'static System,
        source: &Arc<Source>,
        mistakes: &mut ScenarioError,
    ) {
        let Some((header, rows)) = mistakes.keep(table(source)) else { return };
        let Some(columns) = self.columns(system, &header, mistakes) else { return };
        for row in rows {
            if let Some(Row { cells, place }) = mistakes.keep(row).filter(|row| row.cells != header.cells)
                && !self.skips(&columns, &cells, &place)
                && let Some((name, entries)) = read_row(system, &columns, &cells, &place, mistakes)
            {
                mistakes.keep(self.add(name, Sheet { place, entries }));
            }
            if mistakes.is_full() || self.rows.len() > MAX_ROSTER_ROWS {
                return;
            }
        }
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
        } else if self.rows.len() > MAX_ROSTER_ROWS {
            let cause = format!("the rosters have more rows than the limit of {MAX_ROSTER_ROWS}");
            Err(place.mistake(cause, "keep only the creatures that you need"))
        } else {
            Ok(())
        }
    }

    fn columns(
        &mut self,
        system: &'static System,
        Row { cells: header, place }: &Row,
        mistakes: &mut ScenarioError,
    ) -> Option<Vec<Column>> {
        let width = header.len();
        if width > MAX_ROSTER_COLUMNS {
            let cause = format!("the roster has {width} columns, and the limit is {MAX_ROSTER_COLUMNS}");
            mistakes.add(place, cause, "remove those that are not keys");
            return None;
        }
        let mut columns: Vec<Column> = Vec::new();
        for heading in header {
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
        Some(columns)
    }
}

fn column(system: &'static System, heading: &str, place: &Place) -> Result<Column, Mistake> {
    let tables = |system| [Side::Foes, Side::Heroes].map(|side| Table::sheet(system, side));
    let is_copied = |slot: &Slot| !slot.is(&[&LIKE]) && !slot.is(&[&COUNT]);
    // `tactics.target` may also be headed `tactics target`, or just `target`.
    let dotted = fold(heading).replacen('_', ".", 1);
    let search = |system| {
        let found = tables(system)
            .into_iter()
            .find_map(|table| table.search(heading).or_else(|| Slot::find(table.keys, &dotted)));
        found.filter(is_copied)
    };
    if heading.is_empty() {
        Ok(Column::Blank)
    } else if NAME.is(heading) {
        Ok(Column::Name)
    } else if let Some(slot) = search(system) {
        match slot.key().children().first() {
            None => Ok(Column::Key(slot.path())),
            Some(child) => Err(place.mistake(
                format!("the column {} would hold a whole table", quote(heading)),
                format!("give each of its keys a column, such as `{}.{}`", slot.path(), child.name),
            )),
        }
    } else if SYSTEMS.iter().any(|other| search(other).is_some()) {
        Err(unknown_key(Table::sheet(system, Side::Foes), &[], heading, place))
    } else {
        let slots: Vec<Slot> =
            tables(system).iter().flat_map(|table| Slot::all(table.keys)).filter(is_copied).collect();
        let paths: Vec<String> = slots.iter().map(Slot::path).collect();
        // Abbreviations lie close together: `XP` is no slip for `hp`, nor `CR` for `car`.
        let others = slots.iter().flat_map(|slot| slot.key().spellings()).filter(|other| other.len() > 3);
        let known = paths.iter().map(String::as_str).filter(|path| path.len().max(heading.len()) > 2);
        let known = known.chain(others.map(|other| other as &str));
        match nearest(known, heading) {
            Some(key) => Err(place.mistake(
                format!("the column {} is nearly the name of a key", quote(heading)),
                format!("{} If not, give it a heading less like it", did_you_mean(key)),
            )),
            None => Ok(Column::Unknown),
        }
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
            Column::Unknown => {}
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
