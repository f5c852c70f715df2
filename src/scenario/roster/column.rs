//! What each column of a roster holds.

use super::heading::{
    NOTES, PROSE, RATINGS, is_among, is_row_number, name_rank, slots, spelt_key, usual_key,
};
use super::spreadsheet::{Line, cells_at};
use crate::rules::abilities::keys::WITH;
use crate::rules::common_keys::LIKE;
use crate::rules::keys::word;
use crate::rules::{SYSTEMS, System, Word};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::{Side, Table, unknown_key};
use crate::scenario::keys::value::{NO, YES, split_names};
use crate::scenario::library::Library;
use crate::scenario::limits::MAX_ROSTER_COLUMNS;
use crate::scenario::spelling::{Spelt, did_you_mean, fold, nearest};
use crate::scenario::text::node::Node;
use crate::scenario::text::sections::COLUMNS;
use indexmap::IndexMap;

pub(super) const SKIP: Word = word("skip", &["ignore", "omitir", "ignorar", "none", "false"]);

/// What a column holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Column {
    Name,
    /// The canonical path of a key of heroes, foes or both.
    Key(String),
    /// Nothing that a fight uses.
    Skipped,
    /// It has a heading that means nothing to us.
    Unknown,
    Blank,
}

/// What the scenario's `[columns]` says of some headings, and how the others are understood.
pub(crate) struct Columns {
    system: &'static System,
    /// Whether the scenario has traits. Otherwise a heading such as `Traits` or `Tags` may well be over prose.
    pub(crate) has_traits: bool,
    /// Under the folded heading: the heading as written, where, and what it holds.
    chosen: IndexMap<String, (String, Place, Column)>,
}

impl Columns {
    pub(crate) fn new(system: &'static System) -> Self {
        Self { system, has_traits: false, chosen: IndexMap::new() }
    }

    /// Reads `[columns]` over what earlier files gave.
    pub(crate) fn read(&mut self, node: &Node, mistakes: &mut ScenarioError) {
        for field in mistakes.keep(node.table("`columns`", "[columns]")).unwrap_or_default() {
            let column = mistakes.keep(self.meant_by(&field.name, &field.node)).unwrap_or(Column::Skipped);
            self.chosen.insert(fold(&field.name), (field.name.clone(), field.place.clone(), column));
        }
    }

    fn meant_by(&self, heading: &str, node: &Node) -> Result<Column, Mistake> {
        match node.text(&format!("the column {}", quote(heading)))? {
            text if SKIP.is(text) => Ok(Column::Skipped),
            text if name_rank(text) == Some(0) => Ok(Column::Name),
            text => match spelt_key(self.system, text) {
                Some(slot) => key_column(&slot, text, &node.place),
                None => {
                    let mistake = unknown_key(Table::sheet(self.system, Side::Foes), &[], text, &node.place);
                    Err(Mistake {
                        fix: format!("write \"skip\" to leave it out, or {}", mistake.fix),
                        ..mistake
                    })
                }
            },
        }
    }

    /// Refuses each entry of `[columns]` that names none of these headings.
    pub(crate) fn check_used(&self, headings: &[String], mistakes: &mut ScenarioError) {
        for (folded, (heading, place, _)) in &self.chosen {
            if !headings.iter().any(|other| fold(other) == *folded) {
                let fix = nearest(headings.iter().map(String::as_str), heading)
                    .map_or_else(|| "remove it".to_owned(), did_you_mean);
                mistakes.add(place, format!("no roster has a column {}", quote(heading)), fix);
            }
        }
    }

    fn chosen(&self, heading: &str) -> Option<&Column> {
        self.chosen.get(&fold(heading)).map(|(.., column)| column)
    }

    /// The position of the names, if this line could be a header.
    pub(super) fn names_in(&self, line: &Line) -> Option<usize> {
        let rank = |heading| match self.chosen(heading) {
            Some(column) => (*column == Column::Name).then_some(0),
            None => name_rank(heading).map(|rank| rank + 1),
        };
        let ranked = line.cells.iter().enumerate().filter_map(|(at, heading)| Some((rank(heading)?, at)));
        ranked.min().map(|(_, at)| at).filter(|_| line.cells.len() > 1)
    }

    /// Whether this line heads the names and at least one key.
    pub(super) fn is_header(&self, line: &Line) -> bool {
        let is_key = |heading| matches!(self.column(heading, &line.place), Ok(Column::Key(_)));
        self.names_in(line).is_some() && line.cells.iter().any(is_key)
    }

    /// What each column holds, between this header and these lines.
    pub(super) fn under(
        &self,
        header: &Line,
        lines: &[Line],
        mistakes: &mut ScenarioError,
    ) -> Result<Vec<Column>, Mistake> {
        let (Line { cells, place }, names) = (header, self.names_in(header));
        if cells.len() > MAX_ROSTER_COLUMNS {
            let cause =
                format!("the roster has {} columns, and the limit is {MAX_ROSTER_COLUMNS}", cells.len());
            return Err(place.mistake(cause, "remove those that are not keys"));
        }
        let mut columns: Vec<Column> = Vec::new();
        for (at, heading) in cells.iter().enumerate() {
            let column = if names == Some(at) { Ok(Column::Name) } else { self.column(heading, place) };
            let mut column = mistakes.keep(column).unwrap_or(Column::Skipped);
            let is_built_in = |name: &str| Library::of(self.system).traits.get(name).is_some();
            let names_trait = |cell| split_names(cell).into_iter().any(is_built_in);
            if column == Column::Unknown && WITH.is(heading) && cells_at(lines, at).any(names_trait) {
                column = Column::Key(WITH.name.into());
            }
            if matches!(column, Column::Key(_) | Column::Name)
                && let Some(twin) = columns.iter().position(|other| *other == column)
            {
                let cause =
                    format!("the columns {} and {} are the same key", quote(&cells[twin]), quote(heading));
                mistakes.add(place, cause, format!("leave one out: {}", mapping(heading, SKIP.name)));
            }
            columns.push(column);
        }
        if columns.contains(&Column::Key("level".into())) {
            let unknown = columns.iter_mut().zip(cells).filter(|(column, _)| **column == Column::Unknown);
            unknown
                .filter(|(_, heading)| is_among(RATINGS, heading))
                .for_each(|(column, _)| *column = Column::Skipped);
        }
        Ok(columns)
    }

    fn column(&self, heading: &str, place: &Place) -> Result<Column, Mistake> {
        let system = self.system;
        if let Some(column) = self.chosen(heading) {
            Ok(column.clone())
        } else if heading.is_empty() {
            Ok(Column::Blank)
        } else if is_among("note, nota", heading) {
            Ok(Column::Skipped)
        } else if is_among("actions, acciones", heading) || !self.has_traits && is_among(PROSE, heading) {
            Ok(Column::Unknown)
        } else if let Some(slot) = spelt_key(system, heading).or_else(|| usual_key(system, heading)) {
            key_column(&slot, heading, place)
        } else if is_among(NOTES, heading) || is_row_number(heading) {
            Ok(Column::Skipped)
        } else if SYSTEMS.iter().any(|other| spelt_key(other, heading).is_some()) {
            let cause = unknown_key(Table::sheet(system, Side::Foes), &[], heading, place).cause;
            Err(place.mistake(cause, map_or_skip(heading)))
        } else if let Some(key) = self.nearly(heading) {
            let fix = format!("{} If not, leave it out: {}", did_you_mean(&key), mapping(heading, SKIP.name));
            Err(place.mistake(format!("the column {} is nearly the name of a key", quote(heading)), fix))
        } else {
            Ok(Column::Unknown)
        }
    }

    fn nearly(&self, heading: &str) -> Option<String> {
        let slots: Vec<Slot> = slots(self.system).filter(|slot| !slot.key().is_sparse).collect();
        let paths: Vec<String> = slots.iter().map(Slot::path).collect();
        // Abbreviations lie close together: `MP` is no slip for `hp`, nor `CR` for `car`.
        let others = slots.iter().flat_map(|slot| slot.key().spellings()).filter(|other| other.len() > 3);
        let known = paths.iter().map(String::as_str).filter(|path| path.len().max(heading.len()) > 2);
        nearest(known.chain(others.map(|other| other as &str)), heading).map(str::to_owned)
    }
}

fn key_column(slot: &Slot, heading: &str, place: &Place) -> Result<Column, Mistake> {
    match slot.key().children().first() {
        None if slot.is(&[&LIKE]) => Err(place.mistake(
            format!("a roster cannot have the column {}", quote(heading)),
            "give each row its own values, and use `like` in the scenario",
        )),
        None => Ok(Column::Key(slot.path())),
        Some(child) => Err(place.mistake(
            format!("the column {} would hold a whole table", quote(heading)),
            format!("give each of its keys a column, such as `{}.{}`", slot.path(), child.name),
        )),
    }
}

pub(super) fn mapping(heading: &str, meaning: &str) -> String {
    format!("write {} under [{}] in the scenario", quote(&format!("{heading:?} = {meaning:?}")), COLUMNS.name)
}

pub(super) fn map_or_skip(heading: &str) -> String {
    format!("{}, or the key that it holds in place of \"{}\"", mapping(heading, SKIP.name), SKIP.name)
}

/// Whether these cells are mostly numbers or dice, such as `12`, `+2`, `30 ft` and `bite d6`.
pub(super) fn are_figures<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let opens_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_dice = |word: &str| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'u' || c == 'U');
        rest.strip_prefix(['d', 'D']).is_some_and(opens_with_digit)
    };
    let is_figure = |cell: &str| {
        opens_with_digit(cell.trim_start_matches(|c: char| !c.is_alphanumeric() || c == 'x'))
            || cell.split(|c: char| !c.is_alphanumeric()).any(is_dice)
    };
    let (figures, all) =
        cells.fold((0, 0), |(figures, all), cell| (figures + usize::from(is_figure(cell)), all + 1));
    figures > 0 && 2 * figures >= all
}

/// Whether there are cells, and each says yes or no.
pub(super) fn are_flags<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    cells.clone().next().is_some() && cells.all(|cell| YES.is(cell) || NO.is(cell))
}
