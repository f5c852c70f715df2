//! What the reports of changes share: a difference is shown only when it is a finding.

use super::{
    figures::method,
    words::{counted, listed},
};
use crate::{
    analysis::{Finding, Measurement, Shift},
    engine::{Estimate, Unit},
    report::{Cell, Figure, Report, Tone, grouped},
};

/// The columns that follow a figure's own in a data table.
pub(crate) const CHANGE_COLUMNS: [&str; 5] = ["change", "change_low", "change_high", "finding", "draws"];

/// The cells under [`CHANGE_COLUMNS`], for a figure with this chance of a draw.
pub(crate) fn change_columns(shift: Option<&Shift>, draws: f64) -> [Cell; 5] {
    let finding = shift.map(|shift| match shift.finding {
        Finding::Clear => "clear",
        Finding::Unclear => "unclear",
        Finding::Identical => "identical",
        Finding::Nothing => "nothing",
    });
    let [change, low, high] = bounds(shift.map(|shift| shift.difference.estimate()));
    [change, low, high, finding.into(), draws.into()]
}

/// A figure and the ends of its interval, for a data table.
pub(crate) fn bounds(estimate: Option<Estimate>) -> [Cell; 3] {
    let numbers = estimate.map(|Estimate { value, low, high }| [value, low, high].map(Cell::from));
    numbers.unwrap_or([Cell::Empty, Cell::Empty, Cell::Empty])
}

impl From<&Shift> for Cell {
    fn from(shift: &Shift) -> Self {
        match shift.finding {
            Finding::Clear => Figure::from(shift.difference).into(),
            Finding::Unclear => unclear(),
            Finding::Identical => "no change seen".into(),
            Finding::Nothing => "no change".into(),
        }
    }
}

/// What stands in for a difference that may be noise.
pub(crate) fn unclear() -> Cell {
    Cell::Verdict(Tone::Unsure, "no clear difference".into())
}

/// For a chart: with the interval that the finding rests on, so that noise is seen to straddle zero.
pub(crate) fn charted(shift: &Shift, comparisons: usize) -> Figure {
    let Estimate { low, high, .. } = shift.difference.among(comparisons);
    Figure::from(shift.difference).within(low, high)
}

/// "Chance that the heroes win: 76.57%."
pub(crate) fn opening(base: &Measurement) -> String {
    format!("{}: {}.", base.label, Figure::from(base).in_full())
}

/// A sentence that names those that the leader is not clearly ahead of, if there are any.
pub(crate) fn rivals(names: impl Iterator<Item = String>) -> Option<String> {
    const MAX_NAMED: usize = 3;
    let names: Vec<_> = names.collect();
    let named = if names.len() > MAX_NAMED { format!("{} others", names.len()) } else { listed(&names) };
    (!names.is_empty()).then(|| format!("There is no clear difference between that and {named}."))
}

/// "raises the chance by 5.2 points, to 78.4%"
pub(crate) fn moves_it(shift: &Shift) -> String {
    let verb = if shift.difference.value > 0.0 { "raises" } else { "lowers" };
    let what = if shift.result.unit == Unit::Chance { "chance" } else { "figure" };
    format!(
        "{verb} the {what} by {}, to {}",
        Figure::from(shift.difference).magnitude(),
        Figure::from(&shift.result)
    )
}

/// The label of an axis of changes in this figure.
pub(crate) fn change_label(base: &Measurement) -> String {
    let unit = if base.unit == Unit::Chance { ", in percentage points" } else { "" };
    format!("Change in {}{unit}", base.metric)
}

/// How the figures were found, and what "no clear difference" then means.
pub(crate) fn method_of<'a>(
    base: &Measurement,
    shifts: impl IntoIterator<Item = &'a Shift>,
    comparisons: usize,
) -> String {
    let shifts: Vec<_> = shifts.into_iter().collect();
    let method = method([base.trials].into_iter().chain(shifts.iter().map(|shift| shift.result.trials)));
    method + &noise(shifts, comparisons).unwrap_or_default()
}

/// What the unclear among these shifts may hide, after a space.
pub(crate) fn noise<'a>(shifts: impl IntoIterator<Item = &'a Shift>, comparisons: usize) -> Option<String> {
    shifts.into_iter().any(|shift| shift.finding == Finding::Unclear).then(|| {
        format!(
            " Allowing for {}, \"no clear difference\" may hide a small one; \
             more trials would look closer.",
            counted(comparisons, "comparison")
        )
    })
}

impl Report {
    /// Names the things that left `base` as it was, each with its largest shift, and says how that was shown.
    pub(crate) fn list_unchanged(&mut self, base: &Measurement, things: &[(String, &Shift)]) {
        let trials = grouped(base.trials.unwrap_or_default());
        let groups = [
            (
                Finding::Identical,
                "No change seen in",
                format!("The same {trials} trials came out alike with and without a change to"),
            ),
            (
                Finding::Nothing,
                "No change in",
                "The exact answer is the same with and without a change to".to_owned(),
            ),
        ];
        for (finding, heading, words) in groups {
            let names: Vec<_> =
                things.iter().filter(|(_, shift)| shift.finding == finding).map(|(name, _)| name).collect();
            if !names.is_empty() {
                self.section(format!("{heading} {}", base.metric))
                    .note(format!("{words} {}.", listed(names)));
            }
        }
    }

    /// Warns of draws with nothing changed, or after any of these changes, each of which is put as `path = value`.
    pub(crate) fn warn_of_draws_after<'a>(
        &mut self,
        unchanged: f64,
        changes: impl Iterator<Item = (String, &'a Shift)>,
    ) {
        let changed = changes.map(|(change, shift)| (change, shift.draws));
        let cases = [("nothing changed".to_owned(), unchanged)].into_iter().chain(changed);
        self.warn_of_draws(cases, |case| format!("with {case}"));
    }
}
