#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), deny(clippy::disallowed_types, clippy::float_arithmetic))]

mod fit;
mod functions;

use fit::{COEFFICIENT_BITS, Cubic};

/// The type in which functions are sampled. CORDIC is right to about 3e-15 in it.
type Real = fixed::types::I8F56;

/// The most that all tables may take together: they must share a level-1 cache with the game.
const BUDGET_BYTES: usize = 32 * 1024;

const SINE_STEPS: usize = 512;

/// A function on `0..1`, to be stored as one cubic for each of `segments` equal parts.
struct Piecewise {
    name: &'static str,
    function: fn(Real) -> Real,
    segments: usize,
}

/// Results needed to 30 bits get 64 segments; those needed only to 16 bits get fewer.
const PIECEWISE: [Piecewise; 9] = [
    Piecewise { name: "ATAN", function: cordic::atan, segments: 64 },
    Piecewise { name: "TAN", function: functions::tan_of_octant, segments: 32 },
    Piecewise { name: "COT_REMAINDER", function: functions::cot_remainder, segments: 8 },
    Piecewise { name: "EXP2", function: functions::exp2, segments: 64 },
    Piecewise { name: "LOG2", function: functions::log2_of_mantissa, segments: 16 },
    Piecewise { name: "SQRT_EVEN", function: functions::sqrt::<1>, segments: 64 },
    Piecewise { name: "SQRT_ODD", function: functions::sqrt::<2>, segments: 64 },
    Piecewise { name: "INVERSE_SQRT_EVEN", function: functions::inverse_sqrt::<1>, segments: 64 },
    Piecewise { name: "INVERSE_SQRT_ODD", function: functions::inverse_sqrt::<2>, segments: 64 },
];

/// The size of all the tables together.
pub const TOTAL_BYTES: usize = {
    let mut bytes = SINE_STEPS * size_of::<i32>();
    let mut index = 0;
    while index < PIECEWISE.len() {
        bytes += PIECEWISE[index].segments * size_of::<Cubic>();
        index += 1;
    }
    bytes
};

const _: () = assert!(TOTAL_BYTES <= BUDGET_BYTES);

/// Rust source that defines every table as a `static`.
///
/// `SINE` holds a full turn in Q1.30. Each other table is a `Piecewise<SEGMENTS>`, a type that the
/// including module defines as a tuple struct around `[[i64; 4]; SEGMENTS]`: for each segment the
/// coefficients of 1, t, t² and t³, with `VALUE_BITS` fractional bits, where t runs from 0 to 1.
pub fn source() -> String {
    let mut source = format!("pub(crate) const VALUE_BITS: u32 = {COEFFICIENT_BITS};\n");
    source += &format!("pub(crate) static SINE: [i32; {SINE_STEPS}] = {:?};\n", sine_table());
    for Piecewise { name, function, segments } in PIECEWISE {
        let cubics = fit::cubics(function, segments);
        source +=
            &format!("pub(crate) static {name}: Piecewise<{segments}> = Piecewise({cubics:?});\n");
    }
    source
}

/// One quarter turn is computed and mirrored, so the symmetries of the sine hold exactly.
fn sine_table() -> Vec<i32> {
    let (quarter, half) = (SINE_STEPS / 4, SINE_STEPS / 2);
    let entry = |step: usize| {
        let folded = (step % half).min(half - step % half);
        let angle = Real::FRAC_PI_2 / quarter as i64 * folded as i64;
        let magnitude = fit::quantize(cordic::sin(angle), 30) as i32;
        if step < half { magnitude } else { -magnitude }
    };
    (0..SINE_STEPS).map(entry).collect()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{FRAC_PI_4, TAU};

    use super::*;

    #[test]
    fn sines_are_correctly_rounded() {
        for (step, sine) in sine_table().into_iter().enumerate() {
            let exact = (TAU * step as f64 / SINE_STEPS as f64).sin() * 2f64.powi(30);
            assert_eq!(f64::from(sine), exact.round(), "step {step}");
        }
    }

    /// The function that a table stands for, in floats, and the bits to which it must agree.
    fn reference(name: &str, x: f64) -> (f64, i32) {
        let angle = x * FRAC_PI_4;
        match name {
            "ATAN" => (x.atan(), 32),
            "TAN" => (angle.tan(), 25),
            "COT_REMAINDER" => (1.0 / angle - 1.0 / angle.tan(), 21),
            "EXP2" => (x.exp2(), 35),
            "LOG2" => ((1.0 + x).log2(), 21),
            "SQRT_EVEN" => ((1.0 + x).sqrt(), 34),
            "SQRT_ODD" => ((2.0 + 2.0 * x).sqrt(), 34),
            "INVERSE_SQRT_EVEN" => ((1.0 + x).sqrt().recip(), 32),
            "INVERSE_SQRT_ODD" => ((2.0 + 2.0 * x).sqrt().recip(), 32),
            _ => panic!("no reference for {name}"),
        }
    }

    #[test]
    fn cubics_follow_their_functions() {
        for Piecewise { name, function, segments } in PIECEWISE {
            for (segment, cubic) in fit::cubics(function, segments).into_iter().enumerate() {
                for t in (1..=50).map(|i| f64::from(i) / 50.0) {
                    let scaled = cubic.iter().rev().fold(0.0, |sum, &c| sum * t + c as f64);
                    let (exact, bits) = reference(name, (segment as f64 + t) / segments as f64);
                    let error = scaled / 2f64.powi(COEFFICIENT_BITS as i32) - exact;
                    assert!(error.abs() < 2f64.powi(-bits), "{name}[{segment}]: {error:e}");
                }
            }
        }
    }
}
