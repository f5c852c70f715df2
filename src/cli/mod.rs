//! Arguments, progress and exit status. This is the only code that prints.

mod commands;
mod common;
mod effort;
#[cfg(test)]
mod help_tests;
mod inputs;
mod interruption;
mod output;
mod progress;
mod question;
mod save;
mod serve;
mod status;
mod tuning;
mod varying;

use clap::Parser;
use commands::Command;
use doomdie::shell;
use status::{ExitStatus, Failure};
use std::process::ExitCode;

/// Balance tabletop role-playing games by playing millions of fights.
#[derive(Parser)]
#[command(version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use; the results are the same with any number [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[arg(help_heading = "Effort")]
    threads: Option<u16>,
}

const AFTER_HELP: &str = "\
To begin:
  doomdie new doom duel.toml
  doomdie run duel.toml --out results

Exit status: 0 done, 1 a check failed or no value meets the target, 2 bad input or usage, 3 too few trials to tell.";

pub(crate) fn main() -> ExitCode {
    output::honour_no_color();
    // Windows' shells leave it to the program to expand `*.toml`.
    let status = Cli::parse_from(wild::args_os()).execute().unwrap_or_else(|failure| {
        output::tell("error", effort::with_advice(&failure));
        ExitStatus::BadInput
    });
    ExitCode::from(status as u8)
}

impl Cli {
    fn execute(self) -> Result<ExitStatus, Failure> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()
                .map_err(|error| format!("cannot start {threads} threads: {error}; ask for fewer"))?;
        }
        self.command.execute()
    }
}
