//! Rosters: creatures kept in a spreadsheet, one to a row.

use super::draft::Sheet;
use super::entries::{Entries, Entry, Slot};
use super::error::{Mistake, Place, ScenarioError, Source, quote, series};
use super::layout::{Side, Table, unknown_key};
use super::limits::{MAX_ROSTER_COLUMNS, MAX_ROSTER_ROWS};
use super::node::{Node, check_name};
use super::spelling::{Spelt, did_you_mean, fold, nearest};
use crate::rules::common_keys::{COUNT, LIKE};
use crate::rules::keys::word;
use crate::rules::{SYSTEMS, System, Word};
use csv::StringRecord;
use indexmap::IndexMap;
use std::sync::Arc;

const NAME: Word = word("name", &["nombre"]);
/// How far down the header may be, below titles and notes.
const HEADER_WITHIN: usize = 50;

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
        let Some((delimiter, above)) = mistakes.keep(find_header(source)) else { return };
        let mut rows = records(source, delimiter).skip(above);
        let Some((header, place)) = rows.next() else { return };
        let Some(columns) = self.columns(system, &header, &place, mistakes) else { return };
        for (record, place) in rows.filter(|(record, _)| *record != header) {
            let Some((name, entries)) = read_row(system, &columns, &record, &place, mistakes) else {
                if mistakes.is_full() {
                    return;
                }
                continue;
            };
            let sheet = Sheet { place: place.clone(), entries };
            if let Some((_, old)) = self.rows.insert(fold(name), (name.to_owned(), sheet))
                && old.place.same_file(&place)
            {
                mistakes.add(
                    &place,
                    format!("an earlier row is also called {}", quote(name)),
                    "rename one of them",
                );
            }
            if self.rows.len() > MAX_ROSTER_ROWS {
                let cause = format!("the rosters have more rows than the limit of {MAX_ROSTER_ROWS}");
                return mistakes.add(&place, cause, "keep only the creatures that you need");
            } else if mistakes.is_full() {
                return;
            }
        }
    }

    fn columns(
        &mut self,
        system: &'static System,
        header: &StringRecord,
        place: &Place,
        mistakes: &mut ScenarioError,
    ) -> Option<Vec<Column>> {
        let width = header.len() - header.iter().rev().take_while(|heading| heading.is_empty()).count();
        if width > MAX_ROSTER_COLUMNS {
            let cause = format!("the roster has {width} columns, and the limit is {MAX_ROSTER_COLUMNS}");
            mistakes.add(place, cause, "remove those that are not keys");
            return None;
        }
        let mut columns: Vec<Column> = Vec::new();
        for heading in header.iter().take(width) {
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
            self.warnings.push(place.mistake(format!("columns not used: {unknown}"), fix));
        }
        Some(columns)
    }
}

/// The rows that hold anything, each with its place.
fn records(source: &Arc<Source>, delimiter: u8) -> impl Iterator<Item = (StringRecord, Place)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    // Reading cannot fail: the text is in memory and valid, and rows may be of any length.
    let all = builder.from_reader(source.text.as_bytes()).into_records().flatten();
    all.filter(|record| !record.as_slice().is_empty()).map(|record| {
        // The reader's position is before any line ends that it skipped.
        let after = record.position().map_or(0, |position| position.byte() as usize);
        let rest = source.text.get(after..).unwrap_or_default().trim_start_matches(['\r', '\n']);
        (record, Place::whole(source).at(source.text.len() - rest.len()))
    })
}

/// The delimiter that gives a row with `name` and the most other headings, and how many rows are above it.
fn find_header(source: &Arc<Source>) -> Result<(u8, usize), Mistake> {
    let candidates = [b'\t', b';', b','].into_iter().flat_map(|delimiter| {
        let rows = records(source, delimiter).take(HEADER_WITHIN).enumerate();
        let mut headers =
            rows.filter(|(_, (record, _))| record.len() > 1 && record.iter().any(|cell| NAME.is(cell)));
        headers.next().map(|(above, (record, _))| (std::cmp::Reverse(above), record.len(), delimiter))
    });
    candidates.max().map(|(above, _, delimiter)| (delimiter, above.0)).ok_or_else(|| {
        Place::whole(source).mistake(
            "the roster has no header row with a `name` column and at least one other",
            "start it with a row such as `name,level,hp`, and save it as CSV",
        )
    })
}

fn column(system: &'static System, heading: &str, place: &Place) -> Result<Column, Mistake> {
    let tables = |system| [Side::Foes, Side::Heroes].map(|side| Table::sheet(system, side));
    let slots = |system| tables(system).into_iter().flat_map(|table| Slot::all(table.keys));
    // `tactics.target` may also be headed `tactics target`, or just `target`.
    let dotted = fold(heading).replacen('_', ".", 1);
    let search = |system| {
        let found = tables(system)
            .into_iter()
            .find_map(|table| table.search(heading).or_else(|| Slot::find(table.keys, &dotted)));
        found.filter(|slot| !slot.is(&[&LIKE]) && !slot.is(&[&COUNT]))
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
        let paths: Vec<String> = slots(system).map(|slot| slot.path()).collect();
        let spellings =
            slots(system).flat_map(|slot| slot.key().spellings().collect::<Vec<_>>()).collect::<Vec<_>>();
        // Among very short headings, such as `XP` and `hp`, one letter is no slip.
        let known = spellings.into_iter().chain(paths.iter().map(String::as_str));
        let known =
            known.filter(|name| name.len().max(heading.len()) > 2 && !LIKE.is(name) && !COUNT.is(name));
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
