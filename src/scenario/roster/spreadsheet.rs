//! Finding the table in a spreadsheet's export, whatever separates its cells or stands above it.

use crate::scenario::error::{Mistake, Place, Source};
use crate::scenario::spelling::unquoted;
use csv::StringRecord;
use std::cmp::Reverse;
use std::sync::Arc;

/// How far down the header may be, below titles and notes.
const HEADER_WITHIN: usize = 50;

pub(crate) struct Line {
    /// Trimmed, and without the empty cells at the end.
    pub(crate) cells: StringRecord,
    pub(crate) place: Place,
}

/// Whether a cell leaves the default.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—")
}

/// What these lines hold in one column.
pub(super) fn cells_at(lines: &[Line], column: usize) -> impl Iterator<Item = &str> + Clone {
    lines.iter().filter_map(move |line| line.cells.get(column)).filter(|cell| !is_blank(cell))
}

/// The first header, and then each line below it that holds anything.
pub(super) fn lines_from<'a>(
    source: &'a Arc<Source>,
    is_header: &dyn Fn(&Line) -> bool,
) -> Option<(Line, impl Iterator<Item = Result<Line, Mistake>> + use<'a>)> {
    let candidates = [b'\t', b';', b','].into_iter().filter_map(|delimiter| {
        let mut rows = rows(source, delimiter);
        let mut top = rows.by_ref().take(HEADER_WITHIN).enumerate();
        let (above, header) = top.find_map(|(above, row)| Some((above, row.ok().filter(is_header)?)))?;
        Some((above, header, rows))
    });
    let best = candidates.min_by_key(|(above, header, _)| (*above, Reverse(header.cells.len())));
    best.map(|(_, header, rows)| (header, rows))
}

fn rows(source: &Arc<Source>, delimiter: u8) -> impl Iterator<Item = Result<Line, Mistake>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let (mut reader, mut record) = (builder.from_reader(source.text.as_bytes()), StringRecord::new());
    std::iter::from_fn(move || {
        loop {
            let start = reader.position().byte() as usize;
            // Reading cannot fail: the text is in memory and valid, and rows may be of any length.
            reader.read_record(&mut record).ok().filter(|&more| more)?;
            if record.as_slice().trim().is_empty() {
                continue;
            }
            let end = reader.position().byte() as usize;
            let raw = source.text.get(start..end).unwrap_or_default().trim_start_matches(['\r', '\n']);
            let place = Place::whole(source).at(end - raw.len());
            // The reader lets an open quote swallow the rows after it, up to the end or to any other quote.
            let is_quoted = |cell: &str| raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
            if record.iter().any(|cell| cell.trim_end().contains(['\r', '\n']) && !is_quoted(cell)) {
                return Some(Err(
                    place.mistake("a quote in this row is never closed", "close it, or remove it")
                ));
            }
            let used = record.len() - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
            // The reader keeps quotes that follow a space, as in `rat, "d6"`.
            let cells = record.iter().take(used).map(|cell| unquoted(cell.trim())).collect();
            return Some(Ok(Line { cells, place }));
        }
    })
}
