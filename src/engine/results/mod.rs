//! What is counted, and how counts become figures with intervals.

pub(super) mod catalogue;
pub(super) mod histogram;
pub(super) mod interval;
pub(super) mod kind;
pub(super) mod ledger;
pub(super) mod lookup;
pub(super) mod metric;
pub(super) mod quantile;
pub(super) mod record;
pub(super) mod tally;
