//! A report as the files of a folder.

use rayon::prelude::*;

use super::{CsvDialect, Report, Table};

impl Report {
    /// The name and contents of each file: the data tables, each chart with the table of its points, and
    /// `report.html`. `repeat` is a command that repeats the result from the folder alone, if there is one.
    #[doc(hidden)]
    pub fn to_files(&self, dialect: CsvDialect, png: bool, repeat: Option<&str>) -> Vec<(String, Vec<u8>)> {
        let as_bytes = |(name, text): (String, String)| (name, text.into_bytes());
        let mut files: Vec<_> = self.data_files(dialect).map(as_bytes).collect();
        let charts = self.named_charts();
        for ((name, chart), points) in charts.iter().zip(self.point_files(dialect)) {
            files.extend([(format!("{name}.svg"), chart.to_svg()), points].map(as_bytes));
        }
        if png {
            files.par_extend(charts.par_iter().map(|(name, chart)| (format!("{name}.png"), chart.to_png())));
        }
        files.push(("report.html".into(), self.to_saved_html(repeat).into_bytes()));
        files
    }

    /// The name and text of each data table's CSV file.
    pub(crate) fn data_files(&self, dialect: CsvDialect) -> impl Iterator<Item = (String, String)> {
        self.named_data().map(move |(name, table)| csv_file(&name, table, dialect))
    }

    /// The same for the points of each chart, in the order of the charts.
    pub(crate) fn point_files(&self, dialect: CsvDialect) -> impl Iterator<Item = (String, String)> {
        let charts = self.named_charts().into_iter();
        charts.map(move |(name, chart)| csv_file(&name, &chart.points().for_programs(), dialect))
    }
}

fn csv_file(name: &str, table: &Table, dialect: CsvDialect) -> (String, String) {
    // Excel takes a file for UTF-8 only if it opens with a byte-order mark, which trips up scripts.
    let mark = if dialect == CsvDialect::Semicolon { "\u{feff}" } else { "" };
    (format!("{name}.csv"), mark.to_owned() + &table.to_csv(dialect))
}
