//! 3D vectors.

use super::{FpVec3, FpVec3 as FpVecN};

macro_rules! symbol {
    ($name:literal) => {
        concat!("fp_vec3_", $name)
    };
}

#[path = "vector_n.rs"]
mod shared;

/// The right-handed cross product, each component rounded once.
#[unsafe(no_mangle)]
extern "C" fn fp_vec3_cross(a: FpVec3, b: FpVec3) -> FpVec3 {
    a.cross(b)
}
