//! One run of the program, read back from its CSV.

use std::process::Command;

pub struct Results {
    /// Names the saved data.
    pub name: String,
    /// The command, as the study shows it.
    pub command: String,
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// Runs a command among the study's scenarios. Each line of `arguments` is a line of the command as shown.
pub fn doomdie(name: &str, arguments: &str) -> Results {
    let output = Command::new(env!("CARGO_BIN_EXE_doomdie"))
        .current_dir(crate::folder().join("scenarios"))
        .args(shlex::split(arguments).unwrap())
        .args(["--format", "csv"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    let mut reader = csv::Reader::from_reader(output.stdout.as_slice());
    let lines: Vec<_> = arguments.lines().map(str::trim).collect();
    Results {
        name: name.to_owned(),
        command: format!("doomdie {}", lines.join(" \\\n  ")),
        headings: reader.headers().unwrap().iter().map(str::to_owned).collect(),
        rows: reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect(),
    }
}

/// Keeps six decimals, since the last bits differ between platforms. Rounding to ten first settles a number
/// that lies exactly half way.
fn rounded(cell: &str) -> String {
    // Adding zero turns -0 into 0.
    cell.parse::<f64>()
        .map_or(cell.to_owned(), |number| (((number * 1e10).round() / 1e4).round() / 1e6 + 0.0).to_string())
}

impl Results {
    /// The figure in the one row that starts with these cells, which are separated by commas.
    #[track_caller]
    pub fn value(&self, start: &str) -> f64 {
        self.number(start, "value")
    }

    /// The same with all its digits, for a chance that may be tiny.
    #[track_caller]
    pub fn precise(&self, start: &str) -> f64 {
        self.cell(start, "value").parse().unwrap()
    }

    #[track_caller]
    pub fn number(&self, start: &str, heading: &str) -> f64 {
        rounded(self.cell(start, heading)).parse().unwrap()
    }

    #[track_caller]
    fn cell(&self, start: &str, heading: &str) -> &str {
        let start: Vec<_> = start.split(',').collect();
        let rows: Vec<_> = self.rows.iter().filter(|row| row[..start.len()] == start[..]).collect();
        assert_eq!(rows.len(), 1, "rows that start with {start:?} in `{}`", self.command);
        &rows[0][self.position(heading).unwrap()]
    }

    pub fn column(&self, heading: &str) -> impl Iterator<Item = &str> {
        let position = self.position(heading).unwrap();
        self.rows.iter().map(move |row| row[position].as_str())
    }

    pub fn is_sampled(&self) -> bool {
        self.position("method").is_some() && self.column("method").any(|method| method != "exact")
    }

    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        std::iter::once(&self.headings)
            .chain(&self.rows)
            .for_each(|row| writer.write_record(row.iter().map(|cell| rounded(cell))).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    fn position(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|known| known == heading)
    }
}
