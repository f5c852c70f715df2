//! Rosters: creatures kept in a spreadsheet, one to a row.

pub(super) mod column;
mod heading;
pub(super) mod row;
mod spreadsheet;

use self::column::{Column, Columns, are_figures, are_flags, map_or_skip};
use self::row::Row;
use self::spreadsheet::{Line, cells_at, lines_from};
use super::error::{Mistake, Place, ScenarioError, Source, quote, series};
use super::limits::MAX_ROSTER_ROWS;
use super::spelling::fold;
use indexmap::IndexMap;
use std::collections::HashSet;
use std::sync::Arc;

const MAX_WARNINGS: usize = 20;

/// The rows of all a scenario's rosters, under their folded names.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    rows: IndexMap<String, Row>,
    /// The headings of all its columns.
    pub(crate) headings: Vec<String>,
    pub(crate) warnings: Vec<Mistake>,
    /// Rows that nobody can ask for by name, and which matter only where every row is used.
    pub(crate) unnamed: Vec<Mistake>,
    /// Whether a file was refused, so that rows are missing.
    pub(crate) is_partial: bool,
}

impl Roster {
    pub(crate) fn row(&self, name: &str) -> Option<&Row> {
        self.rows.get(&fold(name))
    }

    pub(crate) fn creatures(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.values().filter(|row| row.is_creature)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.creatures().map(|row| row.name.as_str())
    }

    /// Adds the rows of one file's sheets. They replace those of the same name from earlier files.
    pub(crate) fn read(
        &mut self,
        sheets: &[Arc<Source>],
        columns: &Columns,
        mistakes: &mut ScenarioError,
    ) -> Result<(), Mistake> {
        let headed = |is_header: &dyn Fn(&Line) -> bool| -> Vec<_> {
            sheets.iter().filter_map(|sheet| lines_from(sheet, is_header)).collect()
        };
        // A header with no known key is the last resort, and its columns are then refused by name.
        let mut tables = headed(&|line| columns.is_header(line));
        if tables.is_empty() {
            tables = headed(&|line| columns.names_in(line).is_some());
        }
        let is_read = |sheet: &Arc<Source>| {
            tables.iter().any(|(header, _)| header.place.same_file(&Place::whole(sheet)))
        };
        for sheet in sheets.iter().filter(|sheet| !is_read(sheet)) {
            let mistake = Place::whole(sheet).mistake(
                "the sheet has no header row with a `name` column and a key",
                "start it with a row such as `name,level,hp`, or say under [columns] which heading is the \"name\"",
            );
            if tables.is_empty() {
                return Err(mistake);
            }
            self.warn(Mistake { cause: format!("{}, and is left out", mistake.cause), ..mistake });
        }
        let mut seen = HashSet::new();
        for (header, below) in tables {
            // One line past the limit is enough to refuse, however many are headers.
            let below = below.take(2 * MAX_ROSTER_ROWS + 2).collect::<Result<Vec<_>, _>>()?;
            let lines: Vec<Line> = std::iter::once(header).chain(below).collect();
            // A row may well hold words such as `monster` and `unarmed`, but a header holds no figures.
            let starts_table = |line: &Line| {
                line.cells == lines[0].cells
                    || !line.cells.iter().any(|cell| are_figures([cell].into_iter()))
                        && columns.is_header(line)
            };
            for table in lines.chunk_by(|_, next| !starts_table(next)) {
                for row in self.read_table(&table[0], &table[1..], columns, mistakes)? {
                    self.add(row, &mut seen);
                }
            }
            if self.rows.len() > MAX_ROSTER_ROWS || lines.len() > 2 * MAX_ROSTER_ROWS + 2 {
                let count = self.rows.len().max(lines.len() - 1);
                let cause =
                    format!("the rosters have at least {count} rows, and the limit is {MAX_ROSTER_ROWS}");
                return Err(lines[lines.len() - 1]
                    .place
                    .mistake(cause, "keep only the creatures that you need"));
            }
        }
        Ok(())
    }

    fn read_table(
        &mut self,
        header: &Line,
        lines: &[Line],
        columns: &Columns,
        mistakes: &mut ScenarioError,
    ) -> Result<Vec<Row>, Mistake> {
        let columns = columns.under(header, lines, mistakes)?;
        let mut unknown = Vec::new();
        for (at, heading) in header.cells.iter().enumerate().filter(|(at, _)| columns[*at] == Column::Unknown)
        {
            let cells = cells_at(lines, at);
            let is_figures = are_figures(cells.clone());
            if is_figures || are_flags(cells.clone()) {
                let values = if is_figures { "numbers or dice" } else { "yes and no" };
                let cause = format!("the column {} holds {values}, and is not a key", quote(heading));
                mistakes.add(&header.place, cause, map_or_skip(heading));
            } else if cells.count() > 0 && !self.headings.iter().any(|earlier| earlier == heading) {
                unknown.push(quote(heading));
            }
        }
        if !unknown.is_empty() {
            let cause = format!("columns of text that are taken for notes: {}", series(unknown, "and"));
            self.warn(header.place.mistake(cause, "under [columns], give each its key or \"skip\""));
        }
        self.headings.extend(header.cells.iter().map(str::to_owned));
        let mut rows: Vec<Row> = lines.iter().map(|line| Row::new(header, &columns, line)).collect();
        if let Some(last) = rows.iter().rposition(|row| row.is_creature) {
            rows[last].is_creature = !rows[last].is_mean_of(&rows[..last]);
        }
        Ok(rows)
    }

    /// `seen` has the creatures of the same file.
    fn add(&mut self, mut row: Row, seen: &mut HashSet<String>) {
        let (folded, name) = (fold(&row.name), quote(&row.name));
        if !row.name.contains(|c: char| c.is_alphanumeric()) && !row.is_creature {
            return;
        } else if row.name.is_empty() {
            return self
                .unnamed
                .push(row.place.mistake("this row has values but no name", "name it, or remove the row"));
        } else if !row.is_creature {
            let cause = format!("the row {name} is taken for a subheading or a total");
            self.warn(row.place.mistake(cause, "if it is a creature, give it a name and values of its own"));
            self.rows.entry(folded).or_insert(row);
            return;
        } else if !seen.insert(folded.clone()) {
            row.fault = Some(
                row.place.mistake(format!("an earlier row is also called {name}"), "rename one of them"),
            );
        }
        self.rows.insert(folded, row);
    }

    fn warn(&mut self, warning: Mistake) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }
}
