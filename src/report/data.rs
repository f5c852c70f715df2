//! CSV and JSON: fractions, at full precision.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::{Cell, Report, Table};
use crate::text::{is_unprintable, printable};

/// How CSV separates fields and decimals.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CsvDialect {
    /// Commas between fields, and decimal points.
    #[default]
    Comma,
    /// Semicolons between fields, and decimal commas, as spreadsheets in Spanish expect.
    Semicolon,
}

impl CsvDialect {
    fn delimiter(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
        }
    }

    fn field(self, cell: &Cell) -> String {
        match cell {
            Cell::Empty => String::new(),
            Cell::Text(text) | Cell::Verdict(_, text) => self.text(text),
            Cell::Integer(number) => number.to_string(),
            Cell::Figure(figure) => self.number(figure.value),
            Cell::Bar(length) | Cell::Share(length) => self.number(*length),
        }
    }

    /// A spreadsheet set up for the other dialect starts a new cell at its own delimiter, so each piece counts.
    fn text(self, text: &str) -> String {
        let other_delimiter = if self == Self::Comma { ";" } else { "," };
        printable(text).split(other_delimiter).map(without_formula).collect::<Vec<_>>().join(other_delimiter)
    }

    fn number(self, number: f64) -> String {
        let text = match number.abs() {
            size if !size.is_finite() => String::new(),
            0.0 => "0".into(),
            1e-9..1e16 => number.to_string(),
            _ => format!("{number:e}"),
        };
        if self == Self::Semicolon { text.replace('.', ",") } else { text }
    }
}

/// Text that a spreadsheet will not run: an apostrophe goes before whatever could open a formula.
fn without_formula(text: &str) -> String {
    let is_number = text.parse().is_ok_and(f64::is_finite);
    let opens_formula = text
        .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if opens_formula && !is_number { format!("'{text}") } else { text.into() }
}

impl Table {
    /// The table as CSV, under a row of headings.
    pub(super) fn to_csv(&self, dialect: CsvDialect) -> String {
        const IN_MEMORY: &str = "rows of text, all of one length, can be written to memory";
        let mut bytes = Vec::new();
        let mut writer = csv::WriterBuilder::new().delimiter(dialect.delimiter()).from_writer(&mut bytes);
        writer.write_record(self.headings.iter().map(|heading| dialect.text(heading))).expect(IN_MEMORY);
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| dialect.field(cell))).expect(IN_MEMORY);
        }
        drop(writer);
        String::from_utf8(bytes).expect(IN_MEMORY)
    }
}

impl Report {
    /// The first data table as CSV, or nothing if there is none.
    pub fn to_csv(&self, dialect: CsvDialect) -> String {
        self.data.first().map(|(_, table)| table.to_csv(dialect)).unwrap_or_default()
    }

    /// The report's words, and under `data` each data table as a list of objects, one for each row.
    pub fn to_json(&self) -> String {
        let document = Document {
            title: &self.title,
            setting: &self.setting,
            answer: &self.answer,
            warnings: &self.warnings,
            assumptions: &self.assumptions,
            command: self.command.as_deref(),
            data: self.named_data().collect(),
        };
        let json = serde_json::to_string_pretty(&document).expect("every key is a string");
        // JSON allows some characters that a terminal would obey. As escapes they keep their meaning.
        let mut escaped = String::with_capacity(json.len() + 1);
        for character in json.chars() {
            if character != '\n' && is_unprintable(character) {
                escaped += &format!("\\u{:04x}", u32::from(character));
            } else {
                escaped.push(character);
            }
        }
        escaped + "\n"
    }
}

#[derive(Serialize)]
struct Document<'a> {
    title: &'a str,
    setting: &'a [String],
    answer: &'a str,
    warnings: &'a [String],
    assumptions: &'a [String],
    command: Option<&'a str>,
    data: IndexMap<String, &'a Table>,
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.rows.iter().map(|row| self.headings.iter().zip(row).collect::<IndexMap<_, _>>()),
        )
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_none(),
            Self::Text(text) | Self::Verdict(_, text) => serializer.serialize_str(text),
            Self::Integer(number) => serializer.serialize_i128(*number),
            Self::Figure(figure) => serializer.serialize_f64(figure.value),
            Self::Bar(length) | Self::Share(length) => serializer.serialize_f64(*length),
        }
    }
}
