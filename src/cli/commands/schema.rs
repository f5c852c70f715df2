//! `doomdie schema`

use crate::cli::{
    ExitStatus, Failure,
    output::{print, tell},
    save::{FileKind, Saving},
};
use doomdie::scenario::{Scenario, schema};
use std::path::PathBuf;

/// Write a JSON Schema, with which an editor completes and explains a scenario's keys
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie schema doomdie.schema.json
  doomdie schema my-game.schema.json --for d20-duel.toml

Then open each scenario with the line `#:schema ./doomdie.schema.json`.")]
pub(in crate::cli) struct Schema {
    /// The file to write [default: print it]
    file: Option<PathBuf>,
    /// Describe only this scenario's system; a script's keys need this
    #[arg(long = "for", value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
}

impl Schema {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let scenario = self.scenario.map(Scenario::load).transpose()?;
        let text = format!("{:#}\n", scenario.as_ref().map_or_else(schema, Scenario::schema));
        let Some(file) = self.file else { return print(&text).map(|()| ExitStatus::Done) };
        Saving::default().file(&file, FileKind::Schema, text).commit()?;
        tell("saved", file.display());
        Ok(ExitStatus::Done)
    }
}
