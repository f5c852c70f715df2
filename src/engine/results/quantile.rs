//! Quantiles of the normal and of Student's t.
//!
//! They use only `libm` and arithmetic, since the system's `exp` and `ln` differ in their last digits.

use std::f64::consts::{FRAC_2_SQRT_PI, FRAC_PI_2, SQRT_2};

/// The normal's critical value for a 95% interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// How many standard errors leave the chance `risk` outside, both tails together.
///
/// `freedom` is the whole number of degrees of freedom of the standard error, and may be infinite.
pub(crate) fn critical_value(risk: f64, freedom: f64) -> f64 {
    let risk = risk.clamp(1e-15, 1.0);
    if freedom <= 100.0 {
        return student(risk, freedom.max(1.0) as u32);
    }
    // The Cornish–Fisher expansion of t about the normal.
    let z = if risk == 0.05 { Z_95 } else { normal(risk) };
    let square = z * z;
    let terms = [
        (square + 1.0) / 4.0,
        ((5.0 * square + 16.0) * square + 3.0) / 96.0,
        (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
    ];
    z * (1.0 + terms.iter().rev().fold(0.0, |higher, term| (higher + term) / freedom))
}

/// Solved on the logarithm of the tails, which is concave, from a start that is above the answer.
fn normal(risk: f64) -> f64 {
    let step = |x: f64| {
        let tails = libm::erfc(x);
        libm::log(tails / risk) * tails / (FRAC_2_SQRT_PI * libm::exp(-x * x))
    };
    SQRT_2 * newton((-libm::log(risk)).sqrt(), step)
}

/// The angle `atan(t / √freedom)` has a density in proportion to `cos^(freedom − 1)`, whose integral is a
/// finite sum.
fn student(risk: f64, freedom: u32) -> f64 {
    let step = |angle: f64| {
        let (sin, cos) = libm::sincos(angle);
        let is_odd = freedom % 2 == 1;
        let (mut inside, mut whole, mut density) =
            if is_odd { (angle, FRAC_PI_2, 1.0) } else { (sin, 1.0, cos) };
        for power in (if is_odd { 2 } else { 3 }..freedom).step_by(2).map(f64::from) {
            inside = (sin * density * cos + (power - 1.0) * inside) / power;
            whole *= (power - 1.0) / power;
            density *= cos * cos;
        }
        ((1.0 - risk) * whole - inside).max(0.0) / density
    };
    f64::from(freedom).sqrt() * libm::tan(newton(0.0, step))
}

fn newton(mut x: f64, step: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..60 {
        let step = step(x);
        x += step;
        if step.abs() < 1e-10 {
            break;
        }
    }
    x
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_printed_tables() {
        for (risk, freedom, printed) in [
            (0.05, 1.0, 12.706),
            (0.05, 2.0, 4.303),
            (0.05, 10.0, 2.228),
            (0.05, 31.0, 2.040),
            (0.05, 120.0, 1.980),
            (0.05, 1000.0, 1.962),
            (0.001, 1.0, 636.619),
            (0.001, 5.0, 6.869),
            (0.001, 100.0, 3.390),
            (0.001, 120.0, 3.373),
            (0.001, f64::INFINITY, 3.291),
            (1e-9, f64::INFINITY, 6.109),
            (1.0, 7.0, 0.0),
            (1.0, f64::INFINITY, 0.0),
        ] {
            assert!((critical_value(risk, freedom) - printed).abs() < 1e-3, "{risk}, {freedom}");
        }
        assert!((normal(0.05) - Z_95).abs() < 1e-14);
    }

    #[test]
    fn the_sum_and_the_expansion_meet_far_into_the_tail() {
        assert!((student(1e-8, 101) - critical_value(1e-8, 101.0)).abs() < 1e-3);
    }
}
