//! [`doomdie::workbench::call`] for a web worker. `page/src/transport/worker.js` is the other side.
//!
//! Text crosses in one buffer. The worker asks for room, writes a call's name, a line feed and the request there,
//! and then reads the reply from the same buffer.

#![cfg(target_family = "wasm")]

use doomdie::{analysis::Options, engine::Progress, workbench};
use std::{cell::RefCell, panic, sync::Arc};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Gives whether it is time to pause.
    safe fn progressed(share: f64) -> bool;
    safe fn pause();
    safe fn panicked(message: *const u8, length: usize);
}

/// Makes the buffer this long, and gives its address. Its contents stay as far as they fit.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the call in the buffer with its reply, and gives the reply's length.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    BUFFER.with_borrow_mut(|buffer| {
        let call = String::from_utf8_lossy(buffer);
        let (name, request) = call.split_once('\n').unwrap_or_default();
        let progress = Arc::new(Progress::reporting_to(|share| {
            if progressed(share) {
                pause()
            }
        }));
        *buffer = workbench::call(name, request, &Options { progress, ..Options::default() }).into_bytes();
        buffer.len()
    })
}
