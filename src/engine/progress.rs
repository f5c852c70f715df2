//! Watching and stopping work from another thread.

use crate::engine::EngineError;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Shared between the work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    trials: Count,
    tasks: Count,
    cancelled: AtomicBool,
    listener: Option<fn(f64)>,
}

#[derive(Debug, Default)]
struct Count {
    done: AtomicU64,
    planned: AtomicU64,
}

impl Count {
    fn share(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / self.planned.load(Relaxed).max(1) as f64).min(1.0)
    }
}

impl Progress {
    /// Calls `listener` with the share whenever the work could be cancelled, for a caller with no other thread to watch from.
    pub fn reporting_to(listener: fn(f64)) -> Self {
        Self { listener: Some(listener), ..Self::default() }
    }

    /// How much of the work that is known so far has been done, from 0 to 1.
    pub fn share(&self) -> f64 {
        // The trials of tasks that have not begun are not planned yet, so they alone would flatter.
        let (done, planned) = (self.tasks.done.load(Relaxed), self.tasks.planned.load(Relaxed));
        let begun = planned.min(done + rayon::current_num_threads() as u64);
        self.tasks.share().max(self.trials.share() * begun.max(1) as f64 / planned.max(1) as f64)
    }

    /// Makes the work stop soon with [`EngineError::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the work has been cancelled.
    pub fn check(&self) -> Result<(), EngineError> {
        self.listener.inspect(|listener| listener(self.share()));
        if self.cancelled.load(Relaxed) { Err(EngineError::Cancelled) } else { Ok(()) }
    }

    /// Announces pieces of work, such as the points of a sweep.
    pub(crate) fn plan_tasks(&self, tasks: usize) {
        self.tasks.planned.fetch_add(tasks as u64, Relaxed);
    }

    pub(crate) fn finish_task(&self) -> Result<(), EngineError> {
        self.tasks.done.fetch_add(1, Relaxed);
        self.check()
    }

    pub(in crate::engine) fn plan(&self, trials: u64) {
        self.trials.planned.fetch_add(trials, Relaxed);
    }

    pub(in crate::engine) fn advance(&self, trials: u64) -> Result<(), EngineError> {
        self.trials.done.fetch_add(trials, Relaxed);
        self.check()
    }
}
