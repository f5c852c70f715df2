//! `doomdie encounters`

use crate::cli::{ExitStatus, Failure, common::Common};
use doomdie::{
    analysis::{self, Creatures, EncountersRequest, Opposition},
    report::views,
    scenario::Scenario,
};
use std::{path::PathBuf, slice};

/// How many foes are easy, hard or deadly at each level?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie encounters party.toml
  doomdie encounters party.toml wolf ogre --levels 1..5 --format markdown
  doomdie encounters party.toml --built-in --format csv
  doomdie encounters party.toml --set encounters.hard=85%")]
pub(in crate::cli) struct Encounters {
    /// A scenario file with the party
    file: PathBuf,
    /// Foes, roster rows or built-in creatures [default: the scenario's foes]
    #[arg(group = "whom")]
    creatures: Vec<String>,
    /// Meet every creature of the scenario's roster
    #[arg(long, group = "whom")]
    roster: bool,
    /// Meet every built-in creature
    #[arg(long, group = "whom")]
    built_in: bool,
    /// The party's levels, such as 1..5 or 1,5,10 [default: from its own to the highest]
    #[arg(long, value_name = "LIST", conflicts_with = "level")]
    levels: Option<String>,
    /// The most of a creature to try
    #[arg(long, value_name = "N", default_value_t = EncountersRequest::default().max_count)]
    max_count: u32,
    #[command(flatten)]
    common: Common,
}

impl Encounters {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let creatures = match (self.roster, self.built_in) {
            (true, _) => Creatures::Roster,
            (_, true) => Creatures::BuiltIn,
            _ if self.creatures.is_empty() => Creatures::Foes,
            _ => Creatures::Named(self.creatures),
        };
        let inputs = &self.common.inputs;
        let scenario = if creatures == Creatures::Foes {
            inputs.load_against(&self.file, Opposition::Foes)?
        } else {
            inputs.prepare(&Scenario::load_party(&self.file)?, &[])?
        };
        let levels = self.levels.or(inputs.level.map(|level| level.to_string()));
        let request = EncountersRequest { creatures, levels, max_count: self.max_count };
        for (path, _) in inputs.changes_to(&scenario, &[]) {
            request.check_path(&scenario, path)?;
        }
        let analyse = |options: &_| analysis::encounters(&scenario, &request, options);
        self.common.answer(slice::from_ref(&scenario), analyse, views::encounters)?;
        Ok(ExitStatus::Done)
    }
}
