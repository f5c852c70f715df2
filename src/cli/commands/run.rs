//! `doomdie run`

use crate::cli::{Failure, Status, effort::Effort, inputs::Inputs, output::Output, progress::watched};
use doomdie::{
    analysis::{self, Method, Record},
    engine::Scope,
    report::{printable, views},
};
use std::path::PathBuf;

/// Who wins, how fast, at what cost?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie run duel.toml --out results
  doomdie run duel.toml --exact --set foes.bandit.level=3")]
pub(in crate::cli) struct Run {
    /// Scenario files, or a run.json to repeat
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also give each combatant's own figures, and the pace of play
    #[arg(long)]
    detail: bool,
    /// A figure to single out, such as rounds.p95 or heroes.knight.killed; CSV and JSON then list only these
    #[arg(long = "metric", value_name = "METRIC", value_delimiter = ',')]
    metrics: Vec<String>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    output: Output,
}

impl Run {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        let scenarios = self.inputs.load_all(&self.files)?;
        let (mut options, earlier) = (self.effort.options(&self.inputs), self.earlier_run());
        if options.method == Method::Auto {
            let was_exact = earlier.as_ref().is_some_and(Record::was_exact);
            options.method = if was_exact && options.trials.is_none() && options.precision.is_none() {
                Method::Exact
            } else {
                Method::Sample
            };
        }
        let detail = self.detail || earlier.as_ref().is_some_and(Record::had_detail);
        let mut runs = Vec::new();
        for scenario in &scenarios {
            let run = || -> Result<_, analysis::AnalysisError> {
                let metrics = scenario.game()?.metrics_named(&self.metrics)?;
                let run = analysis::run(
                    scenario,
                    detail || metrics.iter().any(|metric| metric.scope == Scope::Detail),
                    &options,
                )?;
                self.metrics.iter().try_for_each(|metric| run.measure(metric).map(drop)).map(|()| run)
            };
            runs.push(
                watched(&options, run).map_err(|error| format!("{}: {error}", printable(scenario.name())))?,
            );
        }
        let record = serde_json::to_string_pretty(&Record::of(&runs))? + "\n";
        self.output.deliver_with(
            views::run(&runs, &self.metrics),
            &scenarios,
            vec![("run.json".into(), record)],
        )?;
        Ok(Status::Done)
    }

    /// The record that is being repeated, if that is what the file is.
    fn earlier_run(&self) -> Option<Record> {
        let [file] = &self.files[..] else { return None };
        file.extension().filter(|extension| extension.eq_ignore_ascii_case("json"))?;
        serde_json::from_slice(&std::fs::read(file).ok()?).ok()
    }
}
