//! A progress bar for long work, on a terminal only.

use doomdie::analysis::Options;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

const QUIET_AT_FIRST: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

/// Does the work, and shows the progress that it reports through the options.
pub(super) fn watched<T>(options: &Options, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let still_working = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !still_working(QUIET_AT_FIRST) {
                return;
            }
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} to go");
            let bar =
                ProgressBar::new(STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let show = || bar.set_position((options.progress.share() * STEPS as f64) as u64);
            // What was done before the bar appeared would otherwise count as done in no time.
            show();
            bar.reset_eta();
            while still_working(REFRESH) {
                show();
            }
            bar.finish_and_clear();
        });
        work()
    })
}
