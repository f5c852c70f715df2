//! `doomdie repeat`

use crate::cli::{
    Cli, ExitStatus, Failure,
    question::{self, Question},
};
use clap::{CommandFactory, Parser};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// Repeat saved results, from the copy of their files that --out kept
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie repeat results
  doomdie repeat results --format csv")]
pub(in crate::cli) struct Repeat {
    /// A folder of results
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// What to print
    #[arg(long, default_value = "table", value_parser = ["table", "csv", "json", "markdown"])]
    format: String,
}

impl Repeat {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let file = self.folder.join(question::FILE);
        let (copy, here) = (tempfile::tempdir()?, env::current_dir()?);
        let cli = self
            .unpack(&file, copy.path())
            .map_err(|cause| format!("cannot repeat {}: {cause}", file.display()))?;
        env::set_current_dir(copy.path())?;
        let status = cli.command.execute();
        // Windows cannot remove the folder that a program is in.
        env::set_current_dir(here)?;
        status
    }

    fn unpack(&self, file: &Path, copy: &Path) -> Result<Cli, Failure> {
        let mut arguments = serde_json::from_slice::<Question>(&fs::read(file)?)?.unpack(copy)?;
        if !arguments.first().is_some_and(|name| is_analysis(name)) {
            return Err("it holds no analysis".into());
        }
        arguments.insert(1, format!("--format={}", self.format));
        Ok(Cli::try_parse_from(["doomdie".to_owned()].into_iter().chain(arguments))?)
    }
}

/// Whether a command asks a question of scenarios and saves results, and so changes nothing without its options.
fn is_analysis(name: &str) -> bool {
    let has =
        |command: &clap::Command, option| command.get_arguments().any(|own| own.get_long() == Some(option));
    Cli::command().find_subcommand(name).is_some_and(|command| has(command, "set") && has(command, "out"))
}
