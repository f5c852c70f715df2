//! Delivers the result of a tuning, and saves the tuned scenario.

use super::{
    ExitStatus, Failure,
    common::Common,
    output::tell,
    save::{FileKind, Saving, real_path},
};
use doomdie::{analysis::check::Verdict, report::Report, scenario::Scenario};
use std::{path::Path, slice};

pub(super) struct Tuning<'a> {
    /// With the tuned values set.
    pub(super) scenario: &'a Scenario,
    /// Where those values are.
    pub(super) paths: Vec<&'a str>,
    pub(super) verdict: Verdict,
}

impl Tuning<'_> {
    /// The scenario is saved in `write` only if it was shown to meet its targets.
    pub(super) fn deliver(
        &self,
        report: Report,
        common: &Common,
        write: Option<&Path>,
    ) -> Result<ExitStatus, Failure> {
        let is_met = self.verdict == Verdict::Pass;
        let saving = write.filter(|_| is_met).map(|file| self.saving(file)).transpose()?.unwrap_or_default();
        common.output.deliver_with(report, slice::from_ref(self.scenario), saving, Vec::new())?;
        match write {
            Some(file) if is_met => tell("saved", file.display()),
            Some(file) => tell(
                "warning",
                format!("{} was not written, since nothing was shown to meet the targets", file.display()),
            ),
            None => {}
        }
        Ok(self.verdict.into())
    }

    fn saving(&self, file: &Path) -> Result<Saving, Failure> {
        let text = self.scenario.to_toml(Some(file))?;
        // The scenario's own TOML may be replaced by its edited self; a record, an include or a roster may not.
        let is_record = file.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("json"));
        let is_own = self.scenario.files().first().is_some_and(|own| real_path(own) == real_path(file));
        let retuned = || {
            let answer = self.paths.iter().flat_map(|path| self.scenario.find(path).unwrap_or_default());
            let answer = answer.map(|setting| (setting.path.clone(), setting.text()));
            Scenario::load(file).ok()?.set_all(answer).ok()?.to_toml(None).ok()
        };
        let kind = if is_own && !is_record {
            FileKind::EditedInput
        } else {
            FileKind::Tuned { is_earlier_answer: file.is_file() && retuned().as_ref() == Some(&text) }
        };
        Ok(Saving::default().file(file, kind, text))
    }
}
