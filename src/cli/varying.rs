//! The options of the commands that set many variants side by side.

use super::{inputs::Inputs, output::tell};
use doomdie::{
    analysis::{Opposition, Vary},
    report::printable,
    scenario::Scenario,
};
use std::collections::HashSet;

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

/// Warns of each `--set` that these lists leave with nothing to do.
pub(super) fn warn_of_overridden(inputs: &Inputs, scenario: &Scenario, lists: &[&[Vary]]) {
    let named = |path: &str| scenario.find(path).into_iter().flatten().map(|setting| setting.path);
    let varied: HashSet<_> = lists.iter().copied().flatten().flat_map(|vary| named(&vary.path)).collect();
    let is_overridden =
        |path: &&str| named(path).next().is_some() && named(path).all(|own| varied.contains(&own));
    for path in inputs.paths().filter(is_overridden) {
        tell("warning", format!("--set {} has no effect, since it is also varied", printable(path)));
    }
}

pub(super) fn opposition(roster: bool) -> Opposition {
    if roster { Opposition::Roster } else { Opposition::Foes }
}
