//! What is kept for each open page: its work in hand, its latest answers and its pinned result.

use super::{http::Refusal, lock, scores::Scored};
use doomdie::{engine::Progress, report::Report};
use indexmap::IndexMap;
use serde::Deserialize;
use std::sync::{Arc, Mutex};

/// Beyond so many pages, the one that was heard from longest ago is forgotten.
const MOST_VISITS: usize = 32;

/// A page works on one thing at a time in each lane.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Lane {
    Results,
    Tool,
}

#[derive(Default)]
pub(super) struct Visits(Mutex<IndexMap<u32, Visit>>);

impl Visits {
    pub(super) fn with<T>(&self, page: u32, action: impl FnOnce(&mut Visit) -> T) -> T {
        let mut visits = lock(&self.0);
        let mut visit = visits.shift_remove(&page).unwrap_or_default();
        let result = action(&mut visit);
        visits.insert(page, visit);
        if visits.len() > MOST_VISITS
            && let Some((_, mut forgotten)) = visits.shift_remove_index(0)
        {
            [Lane::Results, Lane::Tool].into_iter().for_each(|lane| forgotten.stop(lane, u64::MAX));
        }
        result
    }
}

#[derive(Default)]
pub(super) struct Visit {
    lanes: [Work; 2],
    pub(super) latest: Option<Arc<Scored>>,
    pub(super) pinned: Option<Arc<Scored>>,
}

#[derive(Default)]
struct Work {
    /// A page numbers its requests, since they may arrive in any order.
    turn: u64,
    running: Option<Arc<Progress>>,
    report: Option<Arc<Report>>,
}

impl Visit {
    /// Cancels the lane's work from before `turn`, even if its request is still on the way.
    pub(super) fn stop(&mut self, lane: Lane, turn: u64) {
        let work = &mut self.lanes[lane as usize];
        if turn > work.turn {
            work.turn = turn;
            work.running.take().inspect(|stale| stale.cancel());
        }
    }

    /// Takes over the lane, unless a later turn has.
    pub(super) fn begin(&mut self, lane: Lane, turn: u64) -> Result<Arc<Progress>, Refusal> {
        let is_newest = turn > self.lanes[lane as usize].turn;
        self.stop(lane, turn);
        is_newest
            .then(|| Arc::clone(self.lanes[lane as usize].running.insert(Arc::default())))
            .ok_or_else(Refusal::superseded)
    }

    /// Marks the lane as idle.
    pub(super) fn end(&mut self, lane: Lane, turn: u64) -> Result<(), Refusal> {
        self.still_held(lane, turn).map(|work| work.running = None)
    }

    /// Keeps an answer for downloads.
    pub(super) fn keep(&mut self, lane: Lane, turn: u64, report: Report) -> Result<(), Refusal> {
        self.still_held(lane, turn).map(|work| work.report = Some(Arc::new(report)))
    }

    /// A first figure that was pinned is refined along with the rest.
    pub(super) fn score(&mut self, scored: Scored, is_final: bool) {
        let scored = Arc::new(scored);
        if let Some(pinned) = self.pinned.as_mut().filter(|pinned| is_final && pinned.is_of_same(&scored)) {
            *pinned = Arc::clone(&scored);
        }
        self.latest = Some(scored);
    }

    fn still_held(&mut self, lane: Lane, turn: u64) -> Result<&mut Work, Refusal> {
        Some(&mut self.lanes[lane as usize]).filter(|work| work.turn == turn).ok_or_else(Refusal::superseded)
    }

    /// How far the lane's work has come, if it has any.
    pub(super) fn progress(&self, lane: Lane) -> Option<f64> {
        self.lanes[lane as usize].running.as_deref().map(Progress::share)
    }

    pub(super) fn report(&self, lane: Lane) -> Option<Arc<Report>> {
        self.lanes[lane as usize].report.clone()
    }
}
