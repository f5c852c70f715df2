//! One file for each command: its arguments, and the analysis and view that answer it.

mod best;
mod check;
mod compare;
mod completions;
mod dice;
mod encounters;
mod library;
mod matrix;
mod new;
mod readings;
mod repeat;
mod replay;
mod run;
mod schema;
mod serve;
mod sweep;
mod tune;
mod weapons;
mod weights;

use super::{ExitStatus, Failure};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Run(run::Run),
    Replay(replay::Replay),
    Sweep(sweep::Sweep),
    Tune(tune::Tune),
    Weights(weights::Weights),
    Readings(readings::Readings),
    Best(best::Best),
    Matrix(matrix::Matrix),
    Weapons(weapons::Weapons),
    Encounters(encounters::Encounters),
    Compare(compare::Compare),
    Check(check::Check),
    Dice(dice::Dice),
    Repeat(repeat::Repeat),
    New(new::New),
    Library(library::Library),
    Completions(completions::Completions),
    Schema(schema::Schema),
    Serve(serve::Serve),
}

impl Command {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        match self {
            Self::Run(command) => command.execute(),
            Self::Replay(command) => command.execute(),
            Self::Sweep(command) => command.execute(),
            Self::Tune(command) => command.execute(),
            Self::Weights(command) => command.execute(),
            Self::Readings(command) => command.execute(),
            Self::Best(command) => command.execute(),
            Self::Matrix(command) => command.execute(),
            Self::Weapons(command) => command.execute(),
            Self::Encounters(command) => command.execute(),
            Self::Compare(command) => command.execute(),
            Self::Check(command) => command.execute(),
            Self::Dice(command) => command.execute(),
            Self::Repeat(command) => command.execute(),
            Self::New(command) => command.execute(),
            Self::Library(command) => command.execute(),
            Self::Completions(command) => command.execute(),
            Self::Schema(command) => command.execute(),
            Self::Serve(command) => command.execute(),
        }
    }
}
