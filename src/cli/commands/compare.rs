//! `doomdie compare`

use crate::cli::{ExitStatus, Failure, common::Common, effort::number, inputs::Assignment};
use doomdie::{
    analysis::{self, CompareRequest, Entrant, TuneTarget, Vary},
    report::views,
    scenario::{Scenario, Side},
};
use std::path::PathBuf;

/// How do these files or variants, or the two systems, differ?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie compare duel.toml
  doomdie compare before.toml after.toml --metric win,killed
  doomdie compare doom-duel.toml pool-duel.toml --match win=0.7 \\
      --vary doom-duel:foes.bandit.hp=5..20 --vary pool-duel:foes.bandit.str=5..20")]
pub(in crate::cli) struct Compare {
    /// Scenario files. Each brings its [variants]
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// First tune each to this, such as win=0.7 or rounds=3..5
    #[arg(long = "match", value_name = "TARGET")]
    targets: Vec<TuneTarget>,
    /// What --match may change, such as duel:foes.bandit.hp=5..20 for duel.toml; with no name, in every file
    #[arg(long, value_name = "[STEM:]PATH=VALUES")]
    vary: Vec<Assignment>,
    /// How near a point target must be met [default: as for tune]
    #[arg(long, value_name = "T", value_parser = number)]
    tolerance: Option<f64>,
    /// Judge each under the best of these tactics, such as "heroes.*.tactics.effect=all"
    #[arg(long, value_name = "[STEM:]PATH=VALUES")]
    best_over: Vec<Assignment>,
    /// The figures to compare, the most important first [default: win and the other headline figures]
    #[arg(long = "metric", value_name = "METRIC", value_delimiter = ',')]
    metrics: Vec<String>,
    /// Set out how they feel: pace, dice rolled, lethality [default: with several files or --match]
    #[arg(long, overrides_with = "no_feel")]
    feel: bool,
    /// Leave that out
    #[arg(long)]
    no_feel: bool,
    /// Leave out the files' [variants]
    #[arg(long)]
    no_variants: bool,
    #[command(flatten)]
    common: Common,
}

impl Compare {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let scenarios = self.common.inputs.load_all(&self.files)?;
        self.vary.iter().chain(&self.best_over).try_for_each(|varied| varied.check_stem(&scenarios))?;
        let entrant = |scenario: &Scenario| {
            let own = |all: &[Assignment]| {
                all.iter()
                    .filter_map(|one| Some(Vary::new(one.path_for(scenario, &scenarios)?, &one.value)))
                    .collect()
            };
            Entrant { scenario: scenario.clone(), vary: own(&self.vary), best_over: own(&self.best_over) }
        };
        let entrants: Vec<_> = scenarios.iter().map(entrant).collect();
        for Entrant { scenario, vary, best_over } in &entrants {
            self.common.inputs.check_reach(scenario, &scenarios, &[vary, best_over])?;
        }
        if self.feel && scenarios.iter().all(|scenario| scenario.combatants(Side::Foes).is_empty()) {
            return Err("--feel is about fights, and none of these has one; leave it out".into());
        }
        let request = CompareRequest {
            feel: !self.no_feel && (self.feel || scenarios.len() > 1 || !self.targets.is_empty()),
            metrics: self.metrics,
            targets: self.targets,
            tolerance: self.tolerance,
            without_variants: self.no_variants,
        };

        let analyse = |options: &_| analysis::compare(&entrants, &request, options);
        let found = self.common.answer(&scenarios, analyse, views::compare)?;
        Ok(if found.is_matched() { ExitStatus::Done } else { ExitStatus::Unmet })
    }
}
