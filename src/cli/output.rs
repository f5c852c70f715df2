//! Sends a report to standard output and to a folder, and messages to standard error.

use super::{
    Failure,
    question::{self, Question},
    save::Saving,
    shell,
};
use console::{Term, style};
use doomdie::{
    report::{CsvDialect, Report, Terminal, printable},
    scenario::Scenario,
};
use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Output {
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Save CSV tables, SVG charts and report.html in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Save each chart as a PNG picture too
    #[arg(long, requires = "out")]
    png: bool,
    /// Write CSV with semicolons and decimal commas, for a spreadsheet set to Spanish
    #[arg(long)]
    decimal_comma: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
    #[value(alias = "md")]
    Markdown,
}

impl Output {
    /// Prints the report of these scenarios and saves it, if asked, without replacing any of their files.
    pub(super) fn deliver(&self, report: Report, scenarios: &[Scenario]) -> Result<(), Failure> {
        self.deliver_with(report, scenarios, Saving::default(), Vec::new())
    }

    /// The same, with further files to save or to leave alone, and further results for the folder.
    pub(super) fn deliver_with(
        &self,
        mut report: Report,
        scenarios: &[Scenario],
        saving: Saving,
        mut results: Vec<(String, Vec<u8>)>,
    ) -> Result<(), Failure> {
        if self.decimal_comma && self.format != Format::Csv && self.out.is_none() {
            return Err("--decimal-comma is for CSV, and none is written; add --format csv or --out".into());
        }
        report.command(shell::join(["doomdie".into()].into_iter().chain(question::arguments())));
        let dialect = if self.decimal_comma { CsvDialect::Semicolon } else { CsvDialect::Comma };
        let width = Term::stdout().size_checked().map(|(_, columns)| columns.into());
        let printed = print(&match self.format {
            Format::Table => report.to_terminal(Terminal { colour: console::colors_enabled(), width }),
            Format::Csv => report.to_csv(dialect),
            Format::Json => report.to_json(),
            Format::Markdown => report.to_markdown(),
        });
        if self.format == Format::Csv {
            let assumptions: indexmap::IndexSet<_> =
                scenarios.iter().flat_map(Scenario::assumptions).collect();
            assumptions.iter().for_each(|assumption| tell("note", assumption));
        }
        report.warnings().iter().for_each(|warning| tell("warning", printable(warning)));
        let saving = saving.keeping(scenarios.iter().flat_map(Scenario::files).cloned());
        let Some(folder) = &self.out else { return saving.commit().and(printed) };
        let question = Question::new(saving.inputs());
        if let Some(question) = &question {
            results.push((question::FILE.into(), serde_json::to_vec(question)?));
        }
        results.extend(report.to_files(dialect, self.png, question.map(|_| "doomdie repeat")));
        let count = results.len();
        saving.commit_with(folder, results)?;
        tell("saved", format!("{count} files; open {}", folder.join("report.html").display()));
        printed
    }
}

/// Makes `NO_COLOR` win over `CLICOLOR_FORCE`, as it does in `--help`.
pub(super) fn honour_no_color() {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
}

/// Writes to standard output. A reader that has gone away, such as `head`, is no failure.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the results: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Writes a message, made printable, to standard error. If that is closed, there is nowhere to say so.
pub(super) fn tell(label: &str, message: impl Display) {
    let styled = style(label).for_stderr().bold();
    let styled = match label {
        "error" => styled.red(),
        "warning" => styled.yellow(),
        _ => styled,
    };
    let lines: Vec<_> = message.to_string().lines().map(printable).collect();
    _ = writeln!(io::stderr(), "{styled}: {}", lines.join("\n"));
}
