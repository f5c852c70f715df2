//! Sends a report to standard output and to a folder, and messages to standard error.

use super::{Failure, interruption::uninterrupted};
use console::{Term, style};
use doomdie::{
    report::{CsvDialect, Report, SaveOptions, Terminal, other_charts, printable},
    scenario::Scenario,
};
use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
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
        self.deliver_with(report, scenarios, SaveOptions::default())
    }

    /// The same, with further files to save or to leave alone.
    pub(super) fn deliver_with(
        &self,
        mut report: Report,
        scenarios: &[Scenario],
        mut options: SaveOptions,
    ) -> Result<(), Failure> {
        report.command(repeating_command());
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
        if let Some(folder) = &self.out {
            options.inputs.extend(scenarios.iter().flat_map(Scenario::files).cloned());
            (options.dialect, options.png) = (dialect, self.png);
            let files = uninterrupted(|| report.save(folder, &options))?;
            let page = folder.join("report.html");
            tell("saved", format!("{} files; open {}", files.len(), printable(&page.to_string_lossy())));
            if let others @ [first, ..] = &other_charts(folder, &files)[..] {
                let more =
                    if others.len() > 1 { format!(" and {} more", others.len() - 1) } else { String::new() };
                tell(
                    "note",
                    format!("charts in the folder that are not of these results: {}{more}", printable(first)),
                );
            }
        }
        printed
    }
}

/// Saves one file, unless it is one of the `inputs`.
pub(super) fn write_file(path: &Path, text: String, inputs: &[PathBuf]) -> Result<(), Failure> {
    Ok(uninterrupted(|| doomdie::report::write_file(path, text, inputs))?)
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

/// Writes a line to standard error. If that is closed, there is nowhere to say so.
pub(super) fn tell(label: &str, message: impl Display) {
    let styled = style(label).for_stderr().bold();
    let styled = match label {
        "error" => styled.red(),
        "warning" => styled.yellow(),
        _ => styled,
    };
    _ = writeln!(io::stderr(), "{styled}: {message}");
}

/// This command, less the options that change no result.
fn repeating_command() -> String {
    const LEFT_OUT: [&str; 3] = ["--threads", "--out", "--format"];
    let mut arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    let mut words = vec!["doomdie".to_owned()];
    while let Some(argument) = arguments.next() {
        match argument.split_once('=') {
            None if LEFT_OUT.contains(&argument.as_str()) => _ = arguments.next(),
            None if argument == "--png" => {}
            Some((option, _)) if LEFT_OUT.contains(&option) => {}
            _ => words.extend(shlex::try_quote(&argument).map(String::from)),
        }
    }
    words.join(" ")
}
