//! Tables of typed cells, and the words that every rendering for people shows for them.

use super::{Figure, grouped, printable};

/// How a verdict should strike the reader. Colour only ever repeats what its words say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    /// Passed, met, best.
    Good,
    /// Failed, missed, worst.
    Bad,
    /// Undecided.
    Unsure,
}

/// One value in a table. Strings, integers, `f64`, [`Figure`] and options of them convert with `.into()`.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Cell {
    /// Nothing.
    Empty,
    /// Text, which may be a user's.
    Text(String),
    /// A whole number.
    Integer(i128),
    /// People see it rounded, beside its interval; CSV and JSON give its value alone, in full.
    Figure(Figure),
    /// Text with a colour, where there is colour.
    Verdict(Tone, String),
    /// A bar, drawn to scale with the longest of its column. A column of them is a bar chart in text.
    Bar(f64),
    /// A bar for a chance, which fills its column only at 100%.
    Share(f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Figure(Figure::number(number))
    }
}

impl From<Figure> for Cell {
    fn from(figure: Figure) -> Self {
        Self::Figure(figure)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

macro_rules! integer_cells {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cell {
            fn from(number: $integer) -> Self {
                Self::Integer(number as i128)
            }
        }
    )*};
}
integer_cells!(i32, i64, u32, u64, usize);

/// Rows of cells under column headings.
#[derive(Debug, Clone)]
pub(super) struct Table {
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
}

impl Table {
    /// Starts a table with these columns.
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. A short one ends in empty cells.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        debug_assert!(cells.len() <= self.headings.len(), "more cells than columns in {:?}", self.headings);
        cells.resize(self.headings.len(), Cell::Empty);
        self.rows.push(cells);
        self
    }

    /// Adds many rows at once.
    #[must_use]
    pub fn rows(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        for cells in rows {
            self.row(cells);
        }
        self
    }

    /// The table as people see it.
    pub(super) fn columns(&self) -> Vec<Column> {
        let column = |(index, heading): (usize, &String)| {
            let cells = || self.rows.iter().map(move |row| &row[index]);
            let longest_bar = cells().filter_map(Cell::bar).fold(f64::MIN_POSITIVE, f64::max);
            Column {
                heading: printable(heading),
                is_numeric: cells().any(|cell| matches!(cell, Cell::Integer(_) | Cell::Figure(_))),
                cells: cells().map(|cell| cell.shown(longest_bar)).collect(),
            }
        };
        self.headings.iter().enumerate().map(column).collect()
    }
}

impl Cell {
    fn bar(&self) -> Option<f64> {
        if let Self::Bar(length) = self { Some(*length) } else { None }
    }

    fn shown(&self, longest_bar: f64) -> FormattedCell {
        let text = |text| FormattedCell { text, ..FormattedCell::default() };
        match self {
            Self::Empty => FormattedCell::default(),
            Self::Text(words) => text(printable(words)),
            Self::Integer(number) => text(grouped(*number)),
            Self::Figure(figure) => FormattedCell {
                interval: figure.interval().map(|interval| format!("({interval})")).unwrap_or_default(),
                ..text(figure.to_string())
            },
            Self::Verdict(tone, words) => FormattedCell { tone: Some(*tone), ..text(printable(words)) },
            Self::Bar(length) => {
                FormattedCell { bar: Some(length.max(0.0) / longest_bar), ..FormattedCell::default() }
            }
            Self::Share(share) => {
                FormattedCell { bar: Some(share.clamp(0.0, 1.0)), ..FormattedCell::default() }
            }
        }
    }
}

pub(super) struct Column {
    pub heading: String,
    pub is_numeric: bool,
    pub cells: Vec<FormattedCell>,
}

#[derive(Default)]
pub(super) struct FormattedCell {
    pub text: String,
    /// In brackets, or empty.
    pub interval: String,
    pub tone: Option<Tone>,
    /// From 0 to 1.
    pub bar: Option<f64>,
}

/// A bar of block characters that fills `share` of `width` columns, to the nearest eighth of one.
pub(super) fn block_bar(share: f64, width: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share * (width * 8) as f64).round() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
