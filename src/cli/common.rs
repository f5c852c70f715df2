//! The options that the analyses share, and the steps from a scenario to a delivered report.

use super::{Failure, effort::EffortFlags, inputs::Inputs, output::Output, progress::watched};
use doomdie::{
    analysis::{AnalysisError, Options},
    report::Report,
    scenario::Scenario,
};

#[derive(clap::Args)]
pub(super) struct Common {
    #[command(flatten)]
    pub(super) inputs: Inputs,
    #[command(flatten)]
    effort: EffortFlags,
    #[command(flatten)]
    pub(super) output: Output,
}

impl Common {
    pub(super) fn options(&self) -> Result<Options, Failure> {
        self.effort.options(&self.inputs)
    }

    /// Analyses these scenarios with progress shown, delivers the view of the result, and gives the result back.
    pub(super) fn answer<T>(
        &self,
        scenarios: &[Scenario],
        analyse: impl FnOnce(&Options) -> Result<T, AnalysisError>,
        view: fn(&T) -> Report,
    ) -> Result<T, Failure> {
        let options = self.options()?;
        let found = watched(&options, || analyse(&options))?;
        self.output.deliver(view(&found), scenarios)?;
        Ok(found)
    }
}
