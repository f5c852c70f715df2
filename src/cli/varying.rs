//! The options of the commands that set many variants side by side.

use doomdie::analysis::{Opposition, Vary};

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

pub(super) fn opposition(roster: bool) -> Opposition {
    if roster { Opposition::Roster } else { Opposition::Foes }
}
