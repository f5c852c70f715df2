//! The calls that are being worked on, so that a page can watch one or cancel it.

use doomdie::{analysis::Options, engine::Progress, workbench};
use indexmap::IndexMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A cancellation may arrive before its call, or after it. So many of those are remembered.
const MAX_IDLE: usize = 100;

/// By the number that the page gave each.
#[derive(Default)]
pub(super) struct Jobs(Mutex<IndexMap<u64, Arc<Progress>>>);

impl Jobs {
    pub(super) fn run(
        &self,
        job: u64,
        name: &str,
        request: &str,
        options: &Options,
    ) -> Result<String, rayon::ThreadPoolBuildError> {
        // With threads of its own, a short job does not queue behind a long one.
        let threads = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
        let options = Options { progress: self.progress(job), ..options.clone() };
        Ok(threads.install(|| workbench::call(name, request, &options)))
    }

    pub(super) fn progress(&self, job: u64) -> Arc<Progress> {
        // A request's panic leaves nothing half-changed, and should not stop the others.
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let progress = Arc::clone(jobs.entry(job).or_default());
        let mut excess = jobs.len().saturating_sub(MAX_IDLE);
        jobs.retain(|_, progress| {
            let is_forgotten = excess > 0 && Arc::strong_count(progress) == 1;
            excess -= usize::from(is_forgotten);
            !is_forgotten
        });
        progress
    }
}
