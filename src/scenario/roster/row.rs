//! One creature of a roster. Its cells stay text until a side uses them.

use super::column::{Column, SKIP, mapping};
use super::heading::spelt_key;
use super::spreadsheet::{Line, is_blank};
use crate::rules::Word;
use crate::rules::common_keys::COUNT;
use crate::rules::keys::word;
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::entries::{Entries, Entry};
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::Table;
use crate::scenario::keys::value;
use crate::scenario::spelling::Spelt;
use crate::scenario::text::node::{Node, check_name};
use crate::scenario::text::number::parse_number;

const SUM: Word = word("total", &["totals", "totales", "sum", "suma"]);
const MEAN: Word = word("average", &["mean", "promedio", "media"]);

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) place: Place,
    cells: Vec<Cell>,
    /// What is wrong with it whichever side uses it.
    pub(super) fault: Option<Mistake>,
    /// Whether it stands for a creature, and is no subheading or total.
    pub(crate) is_creature: bool,
}

#[derive(Debug)]
struct Cell {
    heading: String,
    /// That of its key.
    path: String,
    text: String,
}

impl Row {
    pub(super) fn new(header: &Line, columns: &[Column], Line { cells: all, place }: &Line) -> Self {
        let (mut name, mut cells, mut fault) = (String::new(), Vec::new(), None);
        for (index, cell) in all.iter().enumerate().filter(|(_, cell)| !is_blank(cell)) {
            match columns.get(index).unwrap_or(&Column::Blank) {
                Column::Name => cell.clone_into(&mut name),
                Column::Key(path) => cells.push(Cell {
                    heading: header.cells[index].into(),
                    path: path.clone(),
                    text: cell.into(),
                }),
                Column::Skipped | Column::Unknown => {}
                Column::Blank => {
                    let cause = format!("{} is in column {}, which has no heading", quote(cell), index + 1);
                    let fix = "give the column a heading, or put quotes around a cell that holds a comma";
                    fault.get_or_insert(place.mistake(cause, fix));
                }
            }
        }
        let is_creature = !cells.is_empty() && !SUM.is(&name);
        if cells.is_empty() {
            fault = Some(
                place.mistake(format!("the row {} has no values", quote(&name)), "give it at least one"),
            );
        }
        let fault = fault.or(check_name(&name, place).err());
        Self { name, place: place.clone(), cells, fault, is_creature }
    }

    fn cell(&self, path: &str) -> Option<&str> {
        self.cells.iter().find(|cell| cell.path == path).map(|cell| cell.text.as_str())
    }

    /// Whether it is called an average and is one. `Media` may as well be a creature of middling size.
    pub(super) fn is_mean_of(&self, above: &[Self]) -> bool {
        let agrees = |Cell { path, text: cell, .. }: &Cell| {
            let creatures = above.iter().filter(|row| row.is_creature);
            let numbers: Vec<f64> = creatures.filter_map(|row| parse_number(row.cell(path)?)).collect();
            let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
            parse_number(cell).map_or(cell.starts_with('#'), |own| (own - mean).abs() <= 0.5)
        };
        MEAN.is(&self.name) && above.len() > 1 && self.cells.iter().all(agrees)
    }

    /// Whether every value is a key of this table.
    pub(crate) fn fits(&self, table: Table) -> bool {
        self.cells.iter().all(|cell| Slot::find(table.keys, &cell.path).is_some())
    }

    /// Its values as a sheet of one side, without its `count`.
    pub(crate) fn entries(&self, table: Table, mistakes: &mut ScenarioError) -> Entries {
        let mut entries = Entries::default();
        if let Some(fault) = &self.fault {
            mistakes.push(fault.clone());
            return entries;
        }
        for Cell { heading, path, text: cell } in self.cells.iter().filter(|cell| cell.path != COUNT.name) {
            match Slot::find(table.keys, path) {
                Some(slot) => entries.put(self.entry(slot, cell, mistakes)),
                None if self.can_spare(table, path, cell) => {}
                None => mistakes.add(
                    &self.place,
                    format!("{} has `{path}`, which is not a key of {}", quote(&self.name), table.label()),
                    format!("empty the cell, or {}", mapping(heading, SKIP.name)),
                ),
            }
        }
        entries
    }

    pub(crate) fn count(&self, table: Table, mistakes: &mut ScenarioError) -> Option<Entry> {
        Some(self.entry(Slot::find(table.keys, COUNT.name)?, self.cell(COUNT.name)?, mistakes))
    }

    fn entry(&self, slot: Slot, cell: &str, mistakes: &mut ScenarioError) -> Entry {
        let path = format!("{}.{}", self.name, slot.path());
        Entry::read(slot, &path, &Node::from_text(cell, &self.place), mistakes)
    }

    /// Whether a key that only the other side has asks for nothing: it is an attribute, or is at its default.
    fn can_spare(&self, table: Table, path: &str, cell: &str) -> bool {
        spelt_key(table.system, path).map(|slot| slot.key()).is_some_and(|key| {
            let read = value::read(key, path, &Node::from_text(cell, &self.place));
            key.is_attribute || read.is_ok_and(|value| value == key.fixed_default())
        })
    }
}
