//! A report as text for a terminal.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::model::Block;
use super::table::{Column, FormattedCell, block_bar};
use super::wrap::wrap;
use super::{Report, Table, Tone, printable};

const GAP: &str = "  ";
const WIDEST_BAR: usize = 40;
/// Text and bars give way to a narrow terminal only this far. Numbers and single words never do.
const NARROWEST_COLUMN: usize = 14;

/// What the terminal can show. The default suits a pipe or a file: no colour, and no line is broken.
#[derive(Debug, Clone, Copy, Default)]
pub struct Terminal {
    /// Whether to use bold and colour.
    pub colour: bool,
    /// The number of columns, if lines should be broken to fit.
    pub width: Option<usize>,
}

/// An ANSI style code.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain = 0,
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
}

impl From<Tone> for Style {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Good => Self::Green,
            Tone::Bad => Self::Red,
            Tone::Unsure => Self::Yellow,
        }
    }
}

impl Report {
    /// The title, setting, answer, notes and tables. Warnings are left for standard error.
    pub fn to_terminal(&self, terminal: Terminal) -> String {
        let mut opening = terminal.prose(&self.title, Style::Bold);
        opening.extend(self.setting.iter().map(|line| terminal.prose(line, Style::Plain)));
        let style = self.verdict.map_or(Style::Bold, Style::from);
        let mut parts = vec![opening, self.answer.lines().map(|line| terminal.prose(line, style)).collect()];
        for section in self.sections.iter().filter(|section| section.has_text()) {
            let blocks: Vec<_> = section.blocks.iter().filter_map(|block| terminal.block(block)).collect();
            parts.push(terminal.prose(&section.heading, Style::Bold) + &blocks.join("\n"));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }
}

/// A column's width, in two parts so that values line up with values and intervals with intervals.
struct Widths {
    text: usize,
    interval: usize,
    /// How far `text` may shrink.
    min: usize,
}

impl Widths {
    fn of(column: &Column) -> Self {
        let text = |cell: &FormattedCell| if cell.bar.is_some() { WIDEST_BAR } else { cell.text.width() };
        let text = column.cells.iter().map(text).max().unwrap_or(0);
        let interval = column.cells.iter().map(|cell| cell.interval.width()).max().unwrap_or(0);
        let interval = if interval > 0 { interval + 1 } else { 0 };
        let text = text.max(column.heading.width().saturating_sub(interval));
        let words =
            column.cells.iter().flat_map(|cell| cell.text.split(' ')).chain(column.heading.split(' '));
        let min =
            if column.is_numeric { text } else { words.map(str::width).fold(NARROWEST_COLUMN, usize::max) };
        Self { text, interval, min }
    }

    fn total(&self) -> usize {
        self.text + self.interval
    }
}

impl Terminal {
    fn paint(self, text: &str, style: Style) -> String {
        if self.colour && style != Style::Plain && !text.is_empty() {
            format!("\x1b[{}m{text}\x1b[0m", style as u8)
        } else {
            text.into()
        }
    }

    fn prose(self, text: &str, style: Style) -> String {
        let text = printable(text);
        let lines = lines(&text, self.width.unwrap_or(usize::MAX));
        lines.into_iter().filter(|line| !line.is_empty()).map(|line| self.paint(line, style) + "\n").collect()
    }

    fn block(self, block: &Block) -> Option<String> {
        match block {
            Block::Note(text) => Some(self.prose(text, Style::Plain)),
            Block::Listing(lines) => Some(lines.iter().map(|line| printable(line) + "\n").collect()),
            Block::Table(table) => Some(self.table(table)),
            Block::Chart(_) => None,
        }
    }

    fn table(self, table: &Table) -> String {
        let columns = table.columns();
        let widths = self.fit(&columns);
        let sized = || columns.iter().zip(&widths);
        let heading = |(column, widths): (&Column, &Widths)| {
            // A heading stands over the values, and runs on over the intervals only when it must.
            let own = widths.text.max(column.heading.width()).min(widths.total());
            let rest = " ".repeat(widths.total() - own);
            let line = |line| self.pad(line, own, column.is_numeric, Style::Plain) + &rest;
            lines(&column.heading, own).into_iter().map(line).collect()
        };
        let rule = |widths: &Widths| vec![self.paint(&"─".repeat(widths.total()), Style::Dim)];

        let mut text = side_by_side(sized().map(heading).collect(), &widths);
        text += &side_by_side(widths.iter().map(rule).collect(), &widths);
        for row in 0..table.rows.len() {
            let cells =
                sized().map(|(column, widths)| self.cell(&column.cells[row], column.is_numeric, widths));
            text += &side_by_side(cells.collect(), &widths);
        }
        text
    }

    /// Narrows the widest columns of text until the table fits, or until none can give any more.
    fn fit(self, columns: &[Column]) -> Vec<Widths> {
        let mut widths: Vec<_> = columns.iter().map(Widths::of).collect();
        let total = widths.iter().map(|widths| widths.total() + GAP.len()).sum::<usize>();
        for _ in 0..total.saturating_sub(GAP.len()).saturating_sub(self.width.unwrap_or(usize::MAX)) {
            let flexible = widths.iter_mut().filter(|widths| widths.text > widths.min);
            let Some(widest) = flexible.max_by_key(|widths| widths.text) else { break };
            widest.text -= 1;
        }
        widths
    }

    fn cell(self, cell: &FormattedCell, to_right: bool, widths: &Widths) -> Vec<String> {
        if let Some(share) = cell.bar {
            return vec![self.pad(&block_bar(share, widths.text), widths.total(), false, Style::Cyan)];
        }
        let style = cell.tone.map_or(Style::Plain, Style::from);
        let interval = match widths.interval {
            0 => String::new(),
            width => format!(" {}", self.pad(&cell.interval, width - 1, false, Style::Dim)),
        };
        let line = |line| self.pad(line, widths.text, to_right, style) + &interval;
        lines(&cell.text, widths.text).into_iter().map(line).collect()
    }

    fn pad(self, text: &str, width: usize, to_right: bool, style: Style) -> String {
        let padding = " ".repeat(width.saturating_sub(text.width()));
        let text = self.paint(text, style);
        if to_right { padding + &text } else { text + &padding }
    }
}

fn lines(text: &str, width: usize) -> Vec<&str> {
    if text.width() <= width {
        return vec![text];
    }
    wrap(text, width as f64, |character| character.width().unwrap_or(0) as f64)
}

/// Joins one row's cells, each a list of padded lines.
fn side_by_side(cells: Vec<Vec<String>>, widths: &[Widths]) -> String {
    let line = |index: usize| {
        let piece = |(lines, widths): (&Vec<String>, &Widths)| {
            lines.get(index).cloned().unwrap_or_else(|| " ".repeat(widths.total()))
        };
        cells.iter().zip(widths).map(piece).collect::<Vec<_>>().join(GAP).trim_end().to_owned() + "\n"
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
