//! Whether one option is as good as another in every situation, and better in some.

use super::Difference;
use crate::engine::Estimate;

/// What has been shown of one option against another, from the best for the other to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dominance {
    /// The other is ahead somewhere, or the two are equal everywhere.
    Refuted,
    /// The trials are too few to tell.
    Undecided,
    /// It is ahead somewhere, and behind nowhere.
    Shown,
}

/// How far an option is ahead of another in one situation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead {
    pub(crate) estimate: Estimate,
    /// How far from 0 the interval may reach for the two to count as equal, so long as it holds 0.
    pub(crate) slack: f64,
}

impl Dominance {
    pub(crate) fn of(leads: impl IntoIterator<Item = Lead>) -> Self {
        let (mut is_ahead, mut may_be_ahead, mut may_be_behind) = (false, false, false);
        for Lead { estimate: Estimate { low, high, .. }, slack } in leads {
            if high < -Difference::ROUNDING {
                return Self::Refuted;
            }
            let slack = slack.max(Difference::ROUNDING);
            is_ahead |= low > Difference::ROUNDING;
            may_be_ahead |= high > slack;
            may_be_behind |= low < -slack;
        }
        match (is_ahead, may_be_ahead, may_be_behind) {
            (true, _, false) => Self::Shown,
            (false, false, _) => Self::Refuted,
            _ => Self::Undecided,
        }
    }
}
