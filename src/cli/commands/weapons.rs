//! `doomdie weapons`

use crate::cli::{
    ExitStatus, Failure,
    common::Common,
    effort::number,
    progress::watched,
    tuning::Tuning,
    varying::{opposition, vary},
};
use doomdie::{
    analysis::{self, Vary, WeaponTuning, WeaponsRequest},
    report::views,
};
use std::path::PathBuf;

/// Which weapons are dominated, and which values mend that?
#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("tuning").multiple(true)),
    after_help = "Examples:
  doomdie weapons weapons.toml
  doomdie weapons weapons.toml --tune --write weapons.toml
  doomdie weapons weapons.toml --vary \"traits.*.bonus=0..6\" --vary traits.mace.pierce=1..4 --lead 1% --spread 10%

The file names its weapons, which are traits: weapons = [\"sword\", \"mace\"]. Its heroes are the builds.

If tuning finds no balance, it shows the nearest and the exit status is 1. If the trials are too few to tell, it is 3."
)]
pub(in crate::cli) struct Weapons {
    /// A scenario file
    file: PathBuf,
    /// Change the weapons as little as possible until none is dominated; by default, each bonus by up to 3
    #[arg(long, group = "tuning")]
    tune: bool,
    /// Tune these values instead, such as traits.axe.bonus=0..5; with *, each weapon gets its own
    #[arg(long, group = "tuning", value_name = "PATH=VALUES", value_parser = vary)]
    vary: Vec<Vary>,
    /// Tune until each weapon is this far ahead of each other against some foe, such as 1%
    #[arg(long, group = "tuning", value_name = "P", value_parser = number, allow_negative_numbers = true)]
    lead: Option<f64>,
    /// Tune until each build's weapons are this close on average, such as 10%
    #[arg(long, group = "tuning", value_name = "P", value_parser = number, allow_negative_numbers = true)]
    spread: Option<f64>,
    /// Save the scenario with the tuned values, if they balance it; FILE may be the scenario itself
    #[arg(long, value_name = "FILE", requires = "tuning", conflicts_with = "level")]
    write: Option<PathBuf>,
    /// Meet every creature of the scenario's roster, in place of its foes
    #[arg(long)]
    roster: bool,
    /// The figure to judge by, such as damage_taken [default: win]
    #[arg(long)]
    metric: Option<String>,
    #[command(flatten)]
    common: Common,
}

impl Weapons {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let (inputs, opposition) = (&self.common.inputs, opposition(self.roster));
        let scenario = inputs.load_against(&self.file, opposition)?;
        inputs.refuse_overridden(&scenario, &[], &[&self.vary])?;
        let is_tuning = self.tune || !self.vary.is_empty() || self.lead.or(self.spread).is_some();
        let tuning = is_tuning.then_some(WeaponTuning {
            vary: self.vary,
            min_lead: self.lead,
            max_spread: self.spread,
        });
        let (request, options) =
            (WeaponsRequest { opposition, metric: self.metric, tuning }, self.common.options()?);
        inputs.values_set(&scenario, &[]).iter().try_for_each(|path| request.check_path(&scenario, path))?;
        let found = watched(&options, || analysis::weapons(&scenario, &request, &options))?;
        let Some(tuned) = &found.tuned else {
            return self
                .common
                .output
                .deliver(views::weapons(&found), &[scenario])
                .map(|()| ExitStatus::Done);
        };
        let paths = tuned.values.iter().map(|value| &*value.tried.path).collect();
        let answer = Tuning { scenario: &found.scenario, paths, verdict: found.verdict() };
        answer.deliver(views::weapons(&found), &self.common, self.write.as_deref())
    }
}
