//! The part of Rhai that scripts have, and the limits on it.
//!
//! Files, modules and the clock are compiled out. The package that has `sleep` is left out here, and so is the one
//! that would make `"d6" + 1` into `"d61"`.

use super::{
    advice::{endless, too_deep},
    arithmetic, built_in,
    value::{HouseRules, Party},
};
use rhai::{
    Dynamic, Engine, Module, Shared,
    packages::{
        ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicStringPackage,
        LogicPackage, Package,
    },
};
use std::{cell::Cell, sync::LazyLock};

/// The most operations in one call of a function. An attack takes about fifty.
const MAX_OPERATIONS: u32 = 20_000;
pub(super) const MAX_ITEMS: usize = 256;
pub(super) const MAX_LETTERS: usize = 2_000;
pub(super) const MAX_FUNCTIONS: usize = 100;
/// Well within a thread's stack, and a browser's.
const MAX_STACK_BYTES: usize = 640 << 10;

/// They run other code, hide failures, print, or build values whose size the interpreter does not limit.
pub(super) const DISABLED: [&str; 10] =
    ["eval", "Fn", "call", "curry", "this", "try", "print", "debug", "import", "export"];

static FUNCTIONS: LazyLock<Shared<Module>> = LazyLock::new(|| {
    let mut module = Module::new();
    ArithmeticPackage::init(&mut module);
    LogicPackage::init(&mut module);
    BasicIteratorPackage::init(&mut module);
    BasicStringPackage::init(&mut module);
    BasicArrayPackage::init(&mut module);
    BasicMapPackage::init(&mut module);
    // Otherwise each call of an operator searches the packages, which is most of the interpreter's time.
    module.register_lazy_functions();
    arithmetic::register(&mut module);
    built_in::register(&mut module);
    module.set_custom_type::<Party>("combatant").set_custom_type::<HouseRules>("RULES").build_index();
    module.into()
});

/// What the calls in progress on a thread have used.
#[derive(Clone, Copy, Default)]
struct Meter {
    /// Of the innermost call.
    operations: u32,
    /// An address on the stack, from when the outermost began.
    stack: Option<usize>,
}

thread_local!(static METER: Cell<Meter> = Cell::default());

fn stack_address() -> usize {
    std::ptr::from_ref(std::hint::black_box(&0_u8.clone())).addr()
}

/// Runs the interpreter with a count of operations of its own.
pub(super) fn metered<T>(run: impl FnOnce() -> T) -> T {
    let outer = METER.get();
    METER.set(Meter { operations: 0, stack: outer.stack.or(Some(stack_address())) });
    let result = run();
    METER.set(outer);
    result
}

/// So far, inside [`metered`].
pub(super) fn operations() -> u32 {
    METER.get().operations
}

fn count_operation(_: u64) -> Option<Dynamic> {
    let Meter { operations, stack } = METER.get();
    METER.set(Meter { operations: operations + 1, stack });
    // Counting calls would not do, since each may take much or little of the stack.
    if stack.is_some_and(|start| start.abs_diff(stack_address()) > MAX_STACK_BYTES) {
        return Some(Dynamic::from(too_deep()));
    }
    (operations >= MAX_OPERATIONS).then(|| Dynamic::from(endless()))
}

pub(super) fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(FUNCTIONS.clone())
        .on_progress(count_operation)
        .set_max_call_levels(100)
        .set_max_expr_depths(48, 48)
        .set_max_functions(MAX_FUNCTIONS)
        .set_max_variables(100)
        .set_max_string_size(MAX_LETTERS)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_fail_on_invalid_map_property(true)
        // The fast ones call a comparison of text with a number false, which would hide a mistake.
        .set_fast_operators(false);
    for symbol in DISABLED {
        engine.disable_symbol(symbol);
    }
    engine
}
