//! `doomdie check`

use crate::cli::{
    ExitStatus, Failure,
    effort::{advice, from_flags, number, trials},
    inputs::Inputs,
    output::{Output, tell},
    progress::watched,
    save::{FileKind, Saving},
    shell,
};
use doomdie::{
    analysis::{
        Options,
        check::{self, Baseline, Checked, Criteria, Suite},
    },
    report::{printable, views},
    scenario::{Scenario, Variant},
};
use indexmap::IndexSet;
use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

/// A comment on a pull request holds 65,536 characters, and the saved file has a line more than the report.
const MAX_COMMENT: usize = 65_000;

/// Is the balance still as promised?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie check scenarios
  doomdie check scenarios --baseline baseline.txt --update
  doomdie check scenarios --baseline baseline.txt --junit balance.xml --markdown balance.md

Exit status: 0 all passed, 1 something failed, 2 a file is bad or nothing was tested, 3 something is undecided.")]
pub(in crate::cli) struct Check {
    /// Scenario files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    drift: Drift,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    certainty: Certainty,
    #[command(flatten)]
    output: Output,
    /// Also write the verdicts to this file as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    junit: Option<PathBuf>,
    /// Also write the report to this file as Markdown, for a pull request
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    markdown: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Drift")]
struct Drift {
    /// Also fail if a figure has drifted from those recorded in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's figures in the baseline, and accept any drift
    #[arg(long, requires = "baseline")]
    update: bool,
    /// How far a chance may move from the baseline's [default: 0.01]
    #[arg(long, value_name = "P", value_parser = number, requires = "baseline", allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// The share of itself by which a mean may move [default: twice --tolerance, so 2%]
    #[arg(long, value_name = "P", value_parser = number, requires = "baseline", allow_negative_numbers = true)]
    mean_tolerance: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Effort")]
struct Certainty {
    /// The budget: the most trials of a scenario or variant before it is called undecided [default: 2e8]
    #[arg(long, visible_alias = "budget", value_name = "N", value_parser = trials)]
    trials: Option<u64>,
    /// How far past its bound a sampled chance may be and still pass; less near 0 and 1 [default: 0.001]
    #[arg(long, visible_alias = "precision", value_name = "P", value_parser = number, allow_negative_numbers = true)]
    slack: Option<f64>,
    /// Solve with no sampling, and refuse a scenario that is too large for that
    #[arg(long, conflicts_with_all = ["trials", "slack", "sample"])]
    exact: bool,
    /// Sample even where an exact answer would be cheap
    #[arg(long)]
    sample: bool,
    /// Go ahead with a scenario that would take over an hour
    #[arg(long)]
    force: bool,
}

impl Check {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        self.inputs.refuse_overruled(self.certainty.trials.is_some(), self.certainty.exact)?;
        if let Some(absent) = self.drift.baseline.as_ref().filter(|file| !self.drift.update && !file.exists())
        {
            return Err(format!("there is no baseline {absent:?}; add --update to record it").into());
        }
        let load = if self.drift.update { Baseline::load_to_update } else { Baseline::load };
        let baseline = self.drift.baseline.as_deref().map(load).transpose()?;
        let mut suite = Suite::load(&self.paths, self.drift.baseline.as_deref());
        let loaded: Vec<_> = suite.cases.iter().filter_map(|case| case.scenario.clone().ok()).collect();
        // A file that did not load may be the one that a change names.
        if loaded.len() == suite.cases.len() {
            self.inputs.check_stems(&loaded)?;
        }
        for case in &mut suite.cases {
            if let Ok(scenario) = &case.scenario {
                let varied: IndexSet<_> = scenario.variants().iter().flat_map(Variant::paths).collect();
                for caution in varied.iter().flat_map(|path| scenario.cautions(path)) {
                    tell("warning", format!("{}: {caution}", printable(&case.file.to_string_lossy())));
                }
                let changed = self.inputs.prepare(scenario, &loaded).and_then(|changed| {
                    self.inputs.check_reach_of_promises(&changed, &loaded).map(|()| changed)
                });
                case.scenario = changed.map_err(|error| format!("{}: {error}", case.file.display()));
            }
        }
        self.saving(&suite, String::new, String::new).check()?;
        let options = self.options();
        let mut result =
            watched(&options, || check::check(&suite, baseline.as_ref(), &self.criteria(), &options))?;
        for checked in &mut result.files {
            if let (Err(problem), Some(error)) = (&mut checked.scenario, &checked.error) {
                problem.push_str(advice(error));
            }
        }
        // The report has each problem in full, so a terminal need not show it twice.
        let problems = result.files.iter().filter_map(|checked| checked.scenario.as_ref().err());
        for problem in problems.filter(|_| !io::stdout().is_terminal()) {
            tell("error", problem);
        }

        let command = |checked: &Checked| self.command_for(checked, &loaded);
        let mut report = views::check(&result, &command);
        if result.differs_from_baseline() {
            report.warn("If the change from the baseline is meant, record it with --update.");
        }
        let junit = || views::check_as_junit(&result, &command);
        let mut saving = self.saving(&suite, junit, || report.to_markdown_within(MAX_COMMENT));
        // A repeat that lacked the baseline's other scenarios would take them for deleted.
        saving = saving.keeping(baseline.iter().flat_map(Baseline::scenario_files));
        if let Some(updated) = &result.updated {
            saving = saving.file(updated.file(), FileKind::Baseline, updated.to_string());
        }
        self.output.deliver_with(report, &loaded, saving, Vec::new())?;
        result.updated.iter().for_each(|updated| tell("saved", updated.file().display()));
        Ok(result.verdict().into())
    }

    /// The reports that were asked for as files of their own.
    fn saving(&self, suite: &Suite, junit: impl Fn() -> String, markdown: impl Fn() -> String) -> Saving {
        let mut saving = Saving::default().keeping(suite.inputs()).keeping(self.drift.baseline.clone());
        if let Some(file) = &self.junit {
            saving = saving.file(file, FileKind::Junit, junit());
        }
        if let Some(file) = &self.markdown {
            saving = saving.file(file, FileKind::Markdown, markdown());
        }
        saving
    }

    fn criteria(&self) -> Criteria {
        let usual = Criteria::default();
        let tolerance = self.drift.tolerance.unwrap_or(usual.tolerance);
        Criteria {
            slack: self.certainty.slack.unwrap_or(usual.slack),
            tolerance,
            mean_tolerance: self.drift.mean_tolerance.unwrap_or(2.0 * tolerance),
        }
    }

    fn options(&self) -> Options {
        let Certainty { trials, exact, sample, force, .. } = self.certainty;
        Options { trials: trials.or(self.inputs.trials()), ..from_flags(exact, sample, force) }
    }

    /// The command that checks one file just as this one does.
    fn command_for(&self, checked: &Checked, loaded: &[Scenario]) -> String {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let (drift, certainty) = (&self.drift, &self.certainty);
        let options = [
            ("--baseline", drift.baseline.as_deref().map(text)),
            ("--tolerance", drift.tolerance.map(|value| value.to_string())),
            ("--mean-tolerance", drift.mean_tolerance.map(|value| value.to_string())),
            ("--trials", certainty.trials.map(|value| value.to_string())),
            ("--slack", certainty.slack.map(|value| value.to_string())),
        ];
        let flags =
            [("--exact", certainty.exact), ("--sample", certainty.sample), ("--force", certainty.force)];
        let mut words = vec!["doomdie".to_owned(), "check".to_owned(), text(&checked.file)];
        words.extend(
            options.into_iter().filter_map(|(name, value)| Some([name.to_owned(), value?])).flatten(),
        );
        words.extend(flags.into_iter().filter(|(_, given)| *given).map(|(name, _)| name.to_owned()));
        let changes = checked.scenario.iter().flat_map(|scenario| self.inputs.changes_to(scenario, loaded));
        words.extend(changes.flat_map(|(path, value)| ["--set".to_owned(), format!("{path}={value}")]));
        shell::join(words)
    }
}
