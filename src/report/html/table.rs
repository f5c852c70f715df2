//! A table as HTML.

use maud::{Markup, html};

use crate::report::table::{Column, FormattedCell};
use crate::report::{Table, Tone};

/// Longer text in a cell is prose, which must not be squeezed to a word on each line.
const LONGEST_LABEL: usize = 32;

pub(super) fn table(table: &Table) -> Markup {
    let columns = table.columns();
    let interval_widths: Vec<_> = columns.iter().map(widest_interval).collect();
    // Two columns of text would push the first figure off a phone, so there each row is set out as a list.
    let is_list = columns.iter().position(|column| column.is_numeric).is_some_and(|first| first > 1);
    html! {
        .table.list[is_list] tabindex="0" {
            table {
                thead { tr { @for column in &columns {
                    @if column.heading.is_empty() {
                        td {}
                    } @else {
                        th.number[column.is_numeric].unbroken[has_long_word(&column.heading)] { (column.heading) }
                    }
                } } }
                tbody { @for row in 0..table.rows.len() {
                    tr { @for (column, &width) in columns.iter().zip(&interval_widths) {
                        (cell(&column.cells[row], column, width, is_list.then_some(&column.heading)))
                    } }
                    "\n"
                } }
            }
        }
        @if columns.iter().any(|column| column.heading == "p10") {
            p.key { "One in ten comes out at p10 or below, half at the median or below, and nine in ten at p90 or below." }
        }
    }
}

pub(super) fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Unsure => "unsure",
    }
}

/// Whether it has a word that would push the table off the page unless it were broken.
fn has_long_word(text: &str) -> bool {
    text.split(' ').any(|word| word.chars().count() > LONGEST_LABEL)
}

fn widest_interval(column: &Column) -> usize {
    column.cells.iter().map(|cell| cell.interval.chars().count()).max().unwrap_or(0)
}

fn cell(cell: &FormattedCell, column: &Column, interval_width: usize, label: Option<&String>) -> Markup {
    if let Some(share) = cell.bar {
        return html! { td.bar { span style=(format!("width:{:.1}%", share * 100.0)) {} } };
    }
    let class = match cell.tone {
        Some(tone) => Some(tone_class(tone)),
        None if column.is_numeric => Some("number"),
        None if has_long_word(&cell.text) => Some("unbroken"),
        None => (cell.text.len() > LONGEST_LABEL).then_some("prose"),
    };
    html! {
        td class=[class] data-label=[label] {
            (cell.text)
            // Intervals of one width keep the values before them in line.
            @if interval_width > 0 { " " small style={ "--width:" (interval_width) "ch" } { (cell.interval) } }
        }
    }
}
