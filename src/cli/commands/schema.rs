//! `doomdie schema`

use crate::cli::{Failure, Status, output::print};

/// Print a JSON Schema, with which an editor completes and explains a scenario's keys
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie schema > doomdie.schema.json

Then open each scenario with the line `#:schema ./doomdie.schema.json`.")]
pub(in crate::cli) struct Schema {}

impl Schema {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        print(&format!("{:#}\n", doomdie::scenario::schema())).map(|()| Status::Done)
    }
}
