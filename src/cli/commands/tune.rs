//! `doomdie tune`

use crate::cli::{
    ExitStatus, Failure,
    common::Common,
    effort::number,
    progress::watched,
    tuning::Tuning,
    varying::{Judging, opposition, vary},
};
use doomdie::{
    analysis::{self, Prefer, SPREAD, TuneRequest, TuneTarget, Vary},
    report::views,
};
use std::path::PathBuf;

/// Which value gives the balance that I want?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie tune duel.toml --vary foes.bandit.hp=1..30 --target win=0.75 --write tuned.toml
  doomdie tune duel.toml --vary foes.bandit.hp=1..30 --vary foes.bandit.damage=1..8 \\
      --target win=75% --target rounds=3..5
  doomdie tune duel.toml --vary foes.bandit.count=1..9 --target \"win>=0.85\" --largest \\
      --by \"heroes.*.level=1..5\" --by foes.bandit.level=1..4
  doomdie tune weapons.toml --matrix --vary heroes.axe.bonus=-2..3 --vary heroes.bow.bonus=-2..3 \\
      --target spread=0.05

If nothing meets the targets, it shows the nearest and the exit status is 1. If the trials are too few to tell, it is 3.")]
pub(in crate::cli) struct Tune {
    /// A scenario file
    file: PathBuf,
    /// A path and the values to try, such as foes.bandit.hp=1..30; repeat it to tune several together
    #[arg(long, required = true, value_name = "PATH=VALUES", value_parser = vary)]
    vary: Vec<Vary>,
    /// What you want: win=0.75, rounds=3..5 or, in quotes, "win>=0.85"; repeat it for several
    #[arg(long = "target", required = true, value_name = "TARGET")]
    targets: Vec<TuneTarget>,
    /// How near to come to a target such as win=0.75 [default: 0.05 for a chance, else 5% of the target; less near 0 and 1]
    #[arg(long, value_name = "T", value_parser = number, allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Take the largest value that meets the targets, not the closest
    #[arg(long, conflicts_with = "smallest")]
    largest: bool,
    /// Take the smallest value that meets the targets, not the closest
    #[arg(long)]
    smallest: bool,
    /// Tune once for each of these values; give it twice for a grid
    #[arg(long, value_name = "PATH=VALUES", value_parser = vary)]
    by: Vec<Vary>,
    /// Judge by a duel of each hero with each foe; spread=0.05 then keeps the heroes within 5 points
    #[arg(long)]
    matrix: bool,
    /// With --matrix, meet every creature of the roster in place of the foes
    #[arg(long, requires = "matrix")]
    roster: bool,
    /// Save the scenario with the answer in it, if that meets the targets; FILE may be the scenario itself
    #[arg(long, value_name = "FILE", conflicts_with_all = ["by", "level"])]
    write: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    common: Common,
}

impl Tune {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        if !self.matrix && self.targets.iter().any(|target| target.metric().eq_ignore_ascii_case(SPREAD)) {
            return Err("`spread` compares the heroes of a matrix; add --matrix".into());
        }
        let scenario = self.common.inputs.load_against(&self.file, opposition(self.roster))?;
        let request = TuneRequest {
            vary: self.vary,
            targets: self.targets,
            tolerance: self.tolerance,
            prefer: match (self.largest, self.smallest) {
                (true, _) => Prefer::Largest,
                (_, true) => Prefer::Smallest,
                _ => Prefer::Nearest,
            },
            by: self.by,
            best_over: self.judging.best_over,
            matrix: self.matrix.then(|| opposition(self.roster)),
            metrics: self.judging.metrics,
        };
        let lists = [&request.vary[..], &request.by, &request.best_over];
        match request.matrix {
            Some(opposition) => self.common.inputs.check_duels(&scenario, opposition, &lists)?,
            None => self.common.inputs.check_reach(&scenario, &[], &lists)?,
        }
        let options = self.common.options()?;
        let tuned = watched(&options, || analysis::tune(&scenario, &request, &options))?;
        let paths = request.vary.iter().chain(&request.best_over).map(|vary| &*vary.path).collect();
        let answer = Tuning { scenario: &tuned.tuned, paths, verdict: tuned.verdict() };
        answer.deliver(views::tune(&tuned), &self.common, self.write.as_deref())
    }
}
