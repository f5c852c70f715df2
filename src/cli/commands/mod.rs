//! One file for each command: its arguments, and the analysis and view that answer it.

mod replay;
mod run;

use super::{Failure, Status};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Run(run::Run),

    Replay(replay::Replay),
}

impl Command {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        match self {
            Self::Run(command) => command.execute(),

            Self::Replay(command) => command.execute(),
        }
    }
}
