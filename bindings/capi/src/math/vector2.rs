//! 2D vectors.

use super::{FpVec2, FpVec2 as FpVecN, RawFp};

macro_rules! symbol {
    ($name:literal) => {
        concat!("fp_vec2_", $name)
    };
}

#[path = "vector_n.rs"]
mod shared;

/// The cross product, rounded once: positive if `b` is counter-clockwise of `a`.
#[unsafe(no_mangle)]
extern "C" fn fp_vec2_cross(a: FpVec2, b: FpVec2) -> RawFp {
    a.perp_dot(b).raw()
}
