//! Random numbers.

use super::FpRng;
use crate::boundary::{FpStatus, InOut, Out, guard};
use fp_math::Fp;

/// Draws 64 random bits.
#[unsafe(no_mangle)]
extern "C" fn fp_rng_next_bits(rng: InOut<FpRng>, bits: Out<u64>) -> FpStatus {
    guard(|| bits.fill("bits", || rng.update("rng", FpRng::next_u64)))
}

/// Draws a whole number from `low` up to but not including `high`. An empty range gives `low`.
#[unsafe(no_mangle)]
extern "C" fn fp_rng_next_int(
    rng: InOut<FpRng>,
    low: i32,
    high: i32,
    number: Out<i32>,
) -> FpStatus {
    guard(|| number.fill("number", || rng.update("rng", |rng| rng.range(low..high))))
}

/// Draws a number from `low` up to but not including `high`. An empty range gives `low`.
#[unsafe(no_mangle)]
extern "C" fn fp_rng_next_fp(rng: InOut<FpRng>, low: Fp, high: Fp, number: Out<Fp>) -> FpStatus {
    guard(|| number.fill("number", || rng.update("rng", |rng| rng.range(low..high))))
}
