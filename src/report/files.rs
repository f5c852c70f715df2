//! A report as the files of a folder.

use rayon::prelude::*;

use super::{CsvDialect, Report, Table};

impl Report {
    /// The name and contents of each file: the data tables, each chart with the table of its points, and
    /// `report.html`. `repeat` is a command that repeats the result from the folder alone, if there is one.
    #[doc(hidden)]
    pub fn to_files(&self, dialect: CsvDialect, png: bool, repeat: Option<&str>) -> Vec<(String, Vec<u8>)> {
        // Excel takes a file for UTF-8 only if it opens with a byte-order mark, which trips up scripts.
        let mark = if dialect == CsvDialect::Semicolon { "\u{feff}" } else { "" };
        let csv = |name: &str, table: &Table| {
            (format!("{name}.csv"), (mark.to_owned() + &table.to_csv(dialect)).into_bytes())
        };
        let mut files: Vec<_> = self.named_data().map(|(name, table)| csv(&name, table)).collect();
        let charts = self.named_charts();
        for (name, chart) in &charts {
            files.push((format!("{name}.svg"), chart.to_svg().into_bytes()));
            files.push(csv(name, &chart.points().for_programs()));
        }
        if png {
            files.par_extend(charts.par_iter().map(|(name, chart)| (format!("{name}.png"), chart.to_png())));
        }
        files.push(("report.html".into(), self.to_saved_html(repeat).into_bytes()));
        files
    }
}
