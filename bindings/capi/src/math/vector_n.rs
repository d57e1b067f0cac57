//! The functions of vectors. It is compiled for each dimension, which `N` stands for.

use super::FpVecN;
use crate::math::RawFp;
use fp_math::Fp;

/// The sum.
#[unsafe(export_name = symbol!("add"))]
extern "C" fn fp_vecN_add(a: FpVecN, b: FpVecN) -> FpVecN {
    a + b
}

/// The difference.
#[unsafe(export_name = symbol!("sub"))]
extern "C" fn fp_vecN_sub(a: FpVecN, b: FpVecN) -> FpVecN {
    a - b
}

/// Each component times a number.
#[unsafe(export_name = symbol!("mul"))]
extern "C" fn fp_vecN_mul(v: FpVecN, factor: Fp) -> FpVecN {
    v * factor
}

/// Each component over a number.
#[unsafe(export_name = symbol!("div"))]
extern "C" fn fp_vecN_div(v: FpVecN, divisor: Fp) -> FpVecN {
    v / divisor
}

/// The dot product, rounded once.
#[unsafe(export_name = symbol!("dot"))]
extern "C" fn fp_vecN_dot(a: FpVecN, b: FpVecN) -> RawFp {
    a.dot(b).raw()
}

/// The length, correctly rounded.
#[unsafe(export_name = symbol!("length"))]
extern "C" fn fp_vecN_length(v: FpVecN) -> RawFp {
    v.length().raw()
}

/// The distance between two points.
#[unsafe(export_name = symbol!("distance"))]
extern "C" fn fp_vecN_distance(a: FpVecN, b: FpVecN) -> RawFp {
    a.distance(b).raw()
}

/// The same direction at length 1. Zero stays zero.
#[unsafe(export_name = symbol!("normalize"))]
extern "C" fn fp_vecN_normalize(v: FpVecN) -> FpVecN {
    v.normalize()
}

/// The vector, shortened to `max` if it is longer.
#[unsafe(export_name = symbol!("clamp_length_max"))]
extern "C" fn fp_vecN_clamp_length_max(v: FpVecN, max: Fp) -> FpVecN {
    v.clamp_length_max(max)
}

/// Linear interpolation: exactly `a` at `t` = 0 and `b` at `t` = 1.
#[unsafe(export_name = symbol!("lerp"))]
extern "C" fn fp_vecN_lerp(a: FpVecN, b: FpVecN, t: Fp) -> FpVecN {
    a.lerp(b, t)
}

/// Goes at most `max_distance` toward `target`, and lands on it exactly.
#[unsafe(export_name = symbol!("move_towards"))]
extern "C" fn fp_vecN_move_towards(v: FpVecN, target: FpVecN, max_distance: Fp) -> FpVecN {
    v.move_towards(target, max_distance)
}
