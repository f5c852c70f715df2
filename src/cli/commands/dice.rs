//! `doomdie dice`

use crate::cli::{ExitStatus, Failure, output::Output};
use doomdie::{analysis, report::views};

/// What are the odds of this roll?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie dice 2d6+1
  doomdie dice 4d6kh3 3d6 --out odds
  doomdie dice \"8d10>=6\" \"d6!\" Ud8
  doomdie dice \"d20+5>=15\"
  doomdie dice \"max(d8x,d6x)\" \"2*(d6+1)\" 4dF

Put quotes round an expression that has brackets, spaces, *, >, < or !, or the shell will take it for its own.")]
pub(in crate::cli) struct Dice {
    /// Rolls such as 2d6+1, 4d6kh3, 2d20kl1, d6!, d6r1, 8d10>=6 (successes), d20+5>=15 (a total), 2*(d6+1), d66, 4dF or Ud8 (uses)
    #[arg(required = true, value_name = "EXPR", allow_negative_numbers = true)]
    expressions: Vec<String>,
    /// List every value, however long the table; CSV and JSON always do
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    output: Output,
}

impl Dice {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        self.output.deliver(views::dice(&analysis::dice(&self.expressions)?, self.all), &[])?;
        Ok(ExitStatus::Done)
    }
}
