//! Functions of numbers and lists that games need and Rhai lacks.

use rhai::{Array, EvalAltResult, ImmutableString, Module, Position};

pub(super) fn register(module: &mut Module) {
    let failure = |cause: &str| Box::new(EvalAltResult::ErrorArithmetic(cause.into(), Position::NONE));
    for (name, way) in [("divide_down", -1), ("divide_up", 1)] {
        module.set_native_fn(name, move |a: i64, b: i64| {
            let toward_zero = a
                .checked_div(b)
                .ok_or_else(|| failure(if b == 0 { "division by zero" } else { "overflow" }))?;
            Ok(toward_zero + if (a % b).signum() * b.signum() == way { way } else { 0 })
        });
    }
    module.set_native_fn("sum", move |list: Array| {
        list.iter().try_fold(0_i64, |sum, item| {
            let mismatch = |given: &str| {
                EvalAltResult::ErrorMismatchDataType("i64".into(), given.into(), Position::NONE)
            };
            sum.checked_add(item.as_int().map_err(mismatch)?).ok_or_else(|| failure("overflow"))
        })
    });
    module.set_native_fn("count_of", |list: Array, face: i64| {
        Ok(list.iter().filter(|item| item.as_int() == Ok(face)).count() as i64)
    });
    refuse_comparing::<i64, ImmutableString>(module, ["i64", "string"]);
    refuse_comparing::<i64, bool>(module, ["i64", "bool"]);
    refuse_comparing::<i64, Array>(module, ["i64", "array"]);
    refuse_comparing::<i64, ()>(module, ["i64", "()"]);
    refuse_comparing::<bool, ImmutableString>(module, ["bool", "string"]);
}

/// Rhai would call any comparison of these two types false.
fn refuse_comparing<A, B>(module: &mut Module, [a, b]: [&'static str; 2])
where
    A: Clone + Send + Sync + 'static,
    B: Clone + Send + Sync + 'static,
{
    for sign in ["==", "!=", "<", "<=", ">", ">="] {
        let refuse = move |left, right| -> Result<bool, Box<EvalAltResult>> {
            Err(EvalAltResult::ErrorFunctionNotFound(format!("{sign} ({left}, {right})"), Position::NONE)
                .into())
        };
        module.set_native_fn(sign, move |_: A, _: B| refuse(a, b));
        module.set_native_fn(sign, move |_: B, _: A| refuse(b, a));
    }
}
