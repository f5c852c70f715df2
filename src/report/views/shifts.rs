//! What the reports of changes share: a difference is shown only when it is a finding.

use super::{
    common::{MANY_DRAWS, method},
    words::{listed, meaning},
};
use crate::{
    analysis::{Finding, Measurement, Shift},
    engine::{Estimate, Unit},
    report::{Cell, Figure, Report, Tone, grouped},
};

/// The columns that follow a figure's own in a data table.
pub(super) const CHANGE_COLUMNS: [&str; 5] = ["change", "change_low", "change_high", "finding", "draws"];

/// The cells under [`CHANGE_COLUMNS`], for a figure with this chance of a draw.
pub(super) fn change_columns(shift: Option<&Shift>, draws: f64) -> [Cell; 5] {
    let finding = shift.map(|shift| match shift.finding {
        Finding::Clear => "clear",
        Finding::Unclear => "unclear",
        Finding::Nothing(_) => "nothing",
    });
    let [change, low, high] = bounds(shift.map(|shift| shift.difference.estimate()));
    [change, low, high, finding.into(), draws.into()]
}

/// A figure and the ends of its interval, for a data table.
pub(super) fn bounds(estimate: Option<Estimate>) -> [Cell; 3] {
    let numbers = estimate.map(|Estimate { value, low, high }| [value, low, high].map(Cell::from));
    numbers.unwrap_or([Cell::Empty, Cell::Empty, Cell::Empty])
}

impl From<&Shift> for Cell {
    fn from(shift: &Shift) -> Self {
        match shift.finding {
            Finding::Clear => Figure::from(shift.difference).into(),
            Finding::Unclear => Self::Verdict(Tone::Unsure, "no clear difference".into()),
            Finding::Nothing(_) => "no change".into(),
        }
    }
}

/// For a chart: with the interval that the finding rests on, so that noise is seen to straddle zero.
pub(super) fn charted(shift: &Shift, comparisons: usize) -> Figure {
    let Estimate { low, high, .. } = shift.difference.among(comparisons);
    Figure::from(shift.difference).within(low, high)
}

/// "Chance that the heroes win: 76.57%."
pub(super) fn opening(base: &Measurement) -> String {
    format!("{}: {}.", meaning(&base.metric), Figure::from(base).in_full())
}

/// A sentence that names those that the leader is not clearly ahead of, if there are any.
pub(super) fn rivals(names: impl Iterator<Item = String>) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let names: Vec<_> = names.collect();
    let named = if names.len() > MOST_NAMED { format!("{} others", names.len()) } else { listed(&names) };
    (!names.is_empty()).then(|| format!("There is no clear difference between that and {named}."))
}

/// "raises the chance by 5.2 points, to 78.4%"
pub(super) fn moves_it(shift: &Shift) -> String {
    let verb = if shift.difference.value > 0.0 { "raises" } else { "lowers" };
    let what = if shift.result.unit == Unit::Chance { "chance" } else { "figure" };
    format!(
        "{verb} the {what} by {}, to {}",
        Figure::from(shift.difference).magnitude(),
        Figure::from(&shift.result)
    )
}

/// The label of an axis of changes in this figure.
pub(super) fn change_label(base: &Measurement) -> String {
    let unit = if base.unit == Unit::Chance { ", in percentage points" } else { "" };
    format!("Change in {}{unit}", base.metric)
}

/// How the figures were found, and what "no clear difference" then means.
pub(super) fn method_of<'a>(
    base: &Measurement,
    shifts: impl IntoIterator<Item = &'a Shift>,
    comparisons: usize,
) -> String {
    let shifts: Vec<_> = shifts.into_iter().collect();
    let measured = shifts.iter().filter(|shift| !matches!(shift.finding, Finding::Nothing(_)));
    let method = method([base.trials].into_iter().chain(measured.map(|shift| shift.result.trials)));
    method + &noise(shifts, comparisons).unwrap_or_default()
}

/// What the unclear among these shifts may hide, after a space.
pub(super) fn noise<'a>(shifts: impl IntoIterator<Item = &'a Shift>, comparisons: usize) -> Option<String> {
    shifts.into_iter().any(|shift| shift.finding == Finding::Unclear).then(|| {
        format!(
            " Allowing for {} {}, \"no clear difference\" may hide a small one; more --trials would look closer.",
            grouped(comparisons as u64),
            if comparisons == 1 { "comparison" } else { "comparisons" }
        )
    })
}

impl Report {
    /// Warns of the case with the most draws, if it has many. Each case is (words such as "with a shield", draws).
    pub(super) fn warn_of_most_draws(&mut self, cases: impl IntoIterator<Item = (String, f64)>) {
        let many: Vec<_> = cases.into_iter().filter(|&(_, draws)| draws >= MANY_DRAWS).collect();
        if let Some((case, draws)) = many.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)) {
            let others = if many.len() > 1 {
                format!(", the most of {} such cases", many.len())
            } else {
                String::new()
            };
            self.warn(format!(
                "{} are drawn at the round limit {case}{others}. A draw is not a win; raise max_rounds or the damage.",
                Figure::chance(*draws).brief(1)
            ));
        }
    }
}
