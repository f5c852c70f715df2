//! `doomdie run`

use crate::cli::{ExitStatus, Failure, common::Common, progress::watched, save::Saving};
use doomdie::{
    analysis::{self, AnalysisError, Method, Options, Record},
    report::views,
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
    common: Common,
}

impl Run {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let scenarios = self.common.inputs.load_all(&self.files)?;
        let asked = self.common.options()?;
        let mut runs = Vec::new();
        for scenario in &scenarios {
            self.common.inputs.check_reach(scenario, &scenarios, &[])?;
            let earlier = scenario.recorded().unwrap_or_default();
            let method = match asked.method {
                Method::Auto if earlier.exact && asked.trials.is_none() && asked.precision.is_none() => {
                    Method::Exact
                }
                Method::Auto => Method::Sample,
                chosen => chosen,
            };
            let (options, detail) = (Options { method, ..asked.clone() }, self.detail || earlier.detail);
            let run =
                watched(&options, || analysis::run_with_metrics(scenario, &self.metrics, detail, &options));
            runs.push(run.map_err(|error| AnalysisError::In {
                scenario: scenario.name().to_owned(),
                error: Box::new(error),
            })?);
        }
        let record = serde_json::to_string_pretty(&Record::of(&runs))? + "\n";
        let (report, results) =
            (views::run(&runs, &self.metrics), vec![("run.json".into(), record.into_bytes())]);
        self.common.output.deliver_with(report, &scenarios, Saving::default(), results)?;
        Ok(ExitStatus::Done)
    }
}
