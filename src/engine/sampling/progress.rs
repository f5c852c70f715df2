//! Watching and stopping work from another thread.

use crate::engine::EngineError;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Shared between the work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    planned: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Trials played, and trials begun or queued, so far.
    pub fn trials(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.planned.load(Relaxed))
    }

    /// Makes the work stop soon with [`EngineError::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the work has been cancelled.
    pub fn check(&self) -> Result<(), EngineError> {
        if self.cancelled.load(Relaxed) { Err(EngineError::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn plan(&self, trials: u64) {
        self.planned.fetch_add(trials, Relaxed);
    }

    pub(crate) fn advance(&self, trials: u64) -> Result<(), EngineError> {
        self.done.fetch_add(trials, Relaxed);
        self.check()
    }
}
