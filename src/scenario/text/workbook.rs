//! A workbook's sheets as CSV, so that one reader serves both.

use crate::scenario::limits::MAX_BYTES;
use calamine::{Data, Range, Reader, SheetType, SheetVisible};
use std::error::Error;
use std::io::Cursor;

pub(crate) const EXTENSIONS: &[&str] = &["xlsx", "xlsm", "xlsb", "xls", "ods"];

/// The name and the text of each visible sheet that holds anything.
pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<(String, String)>, Box<dyn Error>> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let (mut sheets, mut size) = (Vec::new(), 0);
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let cells = workbook.worksheet_range(&sheet.name)?;
        size += cells.height() as u64 * cells.width() as u64;
        if size > MAX_BYTES {
            return Err(format!("it spans {size} cells, and the limit is {MAX_BYTES}").into());
        } else if !cells.is_empty() {
            sheets.push((sheet.name, csv_of(&cells)?));
        }
    }
    Ok(sheets)
}

/// Each row stays on the line of its own number, for messages.
fn csv_of(cells: &Range<Data>) -> Result<String, Box<dyn Error>> {
    let above = cells.start().map_or(0, |(row, _)| row as usize);
    let mut writer = csv::Writer::from_writer(vec![b'\n'; above]);
    for row in cells.rows() {
        writer.write_record(row.iter().map(text_of))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn text_of(cell: &Data) -> String {
    match cell {
        // Spreadsheets turn `1-6` and `1/2` into dates, whose serial number must not pass for a value.
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => "(a date)".into(),
        other => other.to_string().replace(['\r', '\n'], " "),
    }
}
