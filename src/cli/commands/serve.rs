//! `doomdie serve`

use crate::cli::{
    ExitStatus, Failure,
    effort::EffortFlags,
    inputs::Inputs,
    output::{print, tell},
    serve::{Disk, Server},
};
use std::path::PathBuf;

/// The same and more, as a page in your browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie serve
  doomdie serve duel.toml
  doomdie serve day.toml --port 8000 --set rules.edition=srd")]
pub(in crate::cli) struct Serve {
    /// A scenario file; saving it refreshes the page [default: none, to start from an example]
    file: Option<PathBuf>,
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
        if self.inputs.level.is_some() {
            return Err("the page shows the heroes as they are written; leave out --level".into());
        }
        let options = self.effort.options(&self.inputs)?;
        let disk = self.disk(options.trials)?;
        let server = Server::bind(self.port, disk, options)?;
        print(&format!("{}\n", server.address()))?;
        tell("serving", "open that address in a browser; Ctrl+C stops");
        Err(server.run())
    }

    fn disk(&self, trials: Option<u64>) -> Result<Option<Disk>, Failure> {
        let Some(file) = &self.file else {
            return if self.inputs.is_empty() {
                Ok(None)
            } else {
                Err("--set and --seed change a scenario; name its file".into())
            };
        };
        let scenario = self.inputs.load(file)?;
        let changes = self.inputs.changes_to(&scenario, &[]);
        let changes = changes.into_iter().map(|(path, value)| (path.to_owned(), value.to_owned()));
        let trials = trials.map(|trials| ("trials".to_owned(), trials.to_string()));
        Ok(Some(Disk::new(file.clone(), changes.chain(trials).collect())))
    }
}
