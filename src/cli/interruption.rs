//! Lets a save finish before Ctrl-C takes effect.

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

/// Whether a signal ends the program at once, and the one that is waiting to, or 0.
static SIGNALS: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
    let (at_once, waiting) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in [SIGINT, SIGTERM] {
        // Where a handler cannot be set, the signal acts as usual, and each single file is still whole.
        _ = flag::register_conditional_default(signal, Arc::clone(&at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&waiting), signal as usize));
    }
    (at_once, waiting)
});

/// Files are replaced one by one, so stopping half way would leave some of one run beside some of another.
pub(super) fn uninterrupted<T>(save: impl FnOnce() -> T) -> T {
    let (at_once, waiting) = &*SIGNALS;
    at_once.store(false, SeqCst);
    let saved = save();
    at_once.store(true, SeqCst);
    if let signal @ 1.. = waiting.load(SeqCst) {
        _ = low_level::emulate_default_handler(signal as i32);
    }
    saved
}
