//! `doomdie completions`

use crate::cli::{Cli, ExitStatus, Failure, output::print};
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script with which your shell completes commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie completions bash > ~/.local/share/bash-completion/completions/doomdie
  doomdie completions fish > ~/.config/fish/completions/doomdie.fish")]
pub(in crate::cli) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        // Written straight to a closed pipe, the generator would panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
        print(&String::from_utf8(script)?).map(|()| ExitStatus::Done)
    }
}
