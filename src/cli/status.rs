//! How a command ends.

use doomdie::analysis::check::Verdict;
use std::error::Error;

/// How a command ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExitStatus {
    Done = 0,
    /// A check failed, or nothing meets what was asked for.
    Unmet = 1,
    BadInput = 2,
    /// The trials were too few for a verdict.
    Undecided = 3,
}

impl From<Verdict> for ExitStatus {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Done,
            Verdict::Undecided => Self::Undecided,
            Verdict::Fail => Self::Unmet,
            Verdict::Error => Self::BadInput,
        }
    }
}

/// Anything that stops a command. It displays as a message for the user.
pub(super) type Failure = Box<dyn Error + Send + Sync>;
