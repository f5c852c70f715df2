//! The result of a tuning.

use super::{request::Prefer, target::TargetRange};
use crate::{
    analysis::{Grid, Judged, LeftOut, Matrix, check::Verdict},
    scenario::Scenario,
};

/// The values that come closest to some targets.
#[derive(Clone, Debug)]
pub struct Tuned {
    /// The scenario before any change.
    pub scenario: Scenario,
    /// The scenario with the first case's answer and its best tactics set, whether or not it meets the targets.
    pub tuned: Scenario,
    /// The cases, each of which has its own answer.
    pub by: Grid,
    /// The candidates.
    pub grid: Grid,
    /// The pairs of a case and a candidate that are not legal, and were not tried.
    pub(crate) left_out: Option<LeftOut>,
    /// The tactics that each candidate chose from.
    pub tactics: Grid,
    /// What each candidate's measurements are of.
    pub metrics: Vec<String>,
    /// The targets.
    pub(crate) ranges: Vec<TargetRange>,
    /// Which was taken of those that meet them.
    pub(crate) prefer: Prefer,
    /// One for each case, and so at least one.
    pub answers: Vec<CaseAnswer>,
    /// The duels of the first case's answer, if a matrix was tuned.
    pub matrix: Option<Matrix>,
}

/// The result of one case.
#[derive(Clone, Debug)]
pub struct CaseAnswer {
    /// The answer and then its runners-up.
    pub candidates: Vec<Candidate>,
    /// The fresh seed that gave their figures, if they are sampled.
    pub confirmed_on: Option<u64>,
    /// What the search saw of every combination that is legal in this case. One that was soon ruled out rests
    /// on few trials.
    pub tried: Vec<Judged>,
}

/// One combination of values, and how it did.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its number in [`Tuned::grid`].
    pub combination: usize,
    /// Its figures.
    pub judged: Judged,
    /// Whether they meet every target.
    pub is_met: bool,
    /// Whether more trials might say otherwise.
    pub is_close_call: bool,
    /// Whether it is a close call on so few trials that even a clear miss could not be told from a hit.
    pub is_undecided: bool,
    /// Whether it is a runner-up that is as good as the answer, or not clearly worse.
    pub(crate) is_rival: bool,
}

impl CaseAnswer {
    /// The answer itself: if nothing meets the targets, the nearest.
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// The runners-up that may be as good.
    pub fn rivals(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.is_rival)
    }
}

impl Tuned {
    /// Whether every case has an answer that meets the targets.
    pub fn is_met(&self) -> bool {
        self.answers.iter().all(|answer| answer.best().is_met)
    }

    /// How it ended: the worst of the cases.
    pub fn verdict(&self) -> Verdict {
        let of_case = |answer: &CaseAnswer| match answer.best() {
            best if best.is_undecided => Verdict::Undecided,
            best if best.is_met => Verdict::Pass,
            _ => Verdict::Fail,
        };
        self.answers.iter().map(of_case).fold(Verdict::Pass, Verdict::max)
    }
}
