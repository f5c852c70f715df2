//! How a command ends.

use std::error::Error;

/// How a command ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExitStatus {
    Done = 0,
    /// A check failed, or nothing meets what was asked for.
    Unmet = 1,
    BadInput = 2,
    /// A check spent its budget with no verdict.
    Undecided = 3,
}

/// Anything that stops a command. It displays as a message for the user.
pub(super) type Failure = Box<dyn Error + Send + Sync>;
