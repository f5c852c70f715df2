//! The options of the commands that set many variants side by side.

use super::{Failure, inputs::Inputs};
use doomdie::{
    analysis::{Opposition, Vary},
    scenario::Scenario,
};
use std::{collections::HashSet, slice};

#[derive(clap::Args)]
pub(super) struct Judging {
    /// Judge each result under whichever of these tactics wins most, such as "heroes.*.tactics.effect=all"
    #[arg(long, value_name = "PATH=VALUES", value_parser = vary)]
    pub(super) best_over: Vec<Vary>,
    /// A figure to show, such as rounds.p90 or steps.2.killed; give several with commas
    #[arg(long = "metric", value_name = "METRIC", value_delimiter = ',')]
    pub(super) metrics: Vec<String>,
}

pub(super) fn vary(text: &str) -> Result<Vary, &'static str> {
    let (path, values) =
        text.split_once('=').ok_or("write a path, `=` and its values, such as foes.bandit.level=1..6")?;
    Ok(Vary::new(path.trim(), values.trim()))
}

/// Refuses a `--set` or `--seed` that these lists would overwrite.
pub(super) fn refuse_overridden(
    inputs: &Inputs,
    scenario: &Scenario,
    all: &[Scenario],
    lists: &[&[Vary]],
) -> Result<(), Failure> {
    let named = |path: &str| scenario.find(path).into_iter().flatten().map(|setting| setting.path);
    let varied: HashSet<_> = lists.iter().copied().flatten().flat_map(|vary| named(&vary.path)).collect();
    let is_overridden =
        |path: &str| named(path).next().is_some() && named(path).all(|own| varied.contains(&own));
    match inputs.changes_to(scenario, all).into_iter().find(|(path, _)| is_overridden(path)) {
        Some((path, _)) => {
            Err(format!("`{}` is both set and varied; leave out one or the other", path.escape_debug())
                .into())
        }
        None => Ok(()),
    }
}

/// Refuses a `--set` that no duel depends on.
pub(super) fn refuse_outside_duels(
    inputs: &Inputs,
    scenario: &Scenario,
    opposition: Opposition,
) -> Result<(), Failure> {
    let changes = inputs.changes_to(scenario, slice::from_ref(scenario));
    let mut values = changes.into_iter().filter(|(path, _)| scenario.find(path).is_ok());
    Ok(values.try_for_each(|(path, _)| opposition.check_path(scenario, path))?)
}

pub(super) fn opposition(roster: bool) -> Opposition {
    if roster { Opposition::Roster } else { Opposition::Foes }
}
