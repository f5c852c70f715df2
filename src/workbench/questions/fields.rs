//! The fields that several questions have.

use super::form::{Field, FieldKind, Form};

use crate::{analysis::Opposition, scenario::Scenario, workbench::Refusal};

pub(super) const METRIC: Field = Field::new("--metric", FieldKind::Metric, "Figure");
pub(super) const BEST_OVER: Field =
    Field::new("--best-over", FieldKind::Vary, "Each under the best choice of").folded();

pub(super) const OPPONENTS: Field = Field::menu(
    "--against",
    "Against",
    &[("", "The scenario's foes"), ("roster", "Every creature of the roster")],
);

pub(super) fn opponents(form: &mut Form<'_>) -> Result<(Scenario, Opposition), Refusal> {
    Ok(match form.flag(&OPPONENTS) {
        "" => (form.scenario()?, Opposition::Foes),
        _ => (form.project().scenario_for_roster()?, Opposition::Roster),
    })
}
