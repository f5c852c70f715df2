//! `doomdie library`

use crate::cli::{
    ExitStatus, Failure,
    output::{Output, print},
};
use doomdie::{report::views, scenario};

/// List the built-in creatures and traits, or print some to paste into a scenario
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie library doom
  doomdie library doom \"giant spider\"
  doomdie library doom berserker traits.shaman
  doomdie library doom creatures > bestiary.toml")]
pub(in crate::cli) struct Library {
    /// The system, such as doom or pool
    system: String,
    /// Creatures, traits or whole chapters to print; traits.NAME for a trait that shares a creature's name
    #[arg(value_name = "NAME", conflicts_with = "Output")]
    names: Vec<String>,
    #[command(flatten)]
    output: Output,
}

impl Library {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let system = scenario::Library::system_named(&self.system)?;
        if self.names.is_empty() {
            self.output.deliver(views::library(system), &[])?;
        } else {
            print(&scenario::Library::excerpt(system, &self.names)?)?;
        }
        Ok(ExitStatus::Done)
    }
}
