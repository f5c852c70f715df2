//! `doomdie serve`

use crate::cli::{
    ExitStatus, Failure,
    effort::EffortFlags,
    inputs::Inputs,
    output::{print, tell},
    serve::{Server, Source},
};
use std::path::PathBuf;

/// The same, live, with sliders
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie serve duel.toml
  doomdie serve day.toml --port 8000 --set rules.edition=srd")]
pub(in crate::cli) struct Serve {
    /// A scenario file; saving it refreshes the page
    file: PathBuf,
    /// The port on this computer, or 0 for any that is free [default: 7420, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    effort: EffortFlags,
}

impl Serve {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let options = self.effort.options(&self.inputs)?;
        let source = Source::open(self.file, self.inputs, options.trials)?;
        let server = Server::bind(self.port, source, options)?;
        print(&format!("{}\n", server.address()))?;
        tell("serving", "open that address in a browser; Ctrl+C stops");
        Err(server.run())
    }
}
