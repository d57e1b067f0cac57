//! The functions of rotations.

use super::{FpQuat, FpRot2, FpVec2, FpVec3, RawFp};
use fp_math::Fp;

/// The counter-clockwise rotation by an angle in radians.
#[unsafe(no_mangle)]
extern "C" fn fp_rot2_from_angle(angle: Fp) -> FpRot2 {
    FpRot2::from_angle(angle)
}

/// The angle, in -pi..pi.
#[unsafe(no_mangle)]
extern "C" fn fp_rot2_to_angle(rotation: FpRot2) -> RawFp {
    rotation.to_angle().raw()
}

/// The rotation `b`, and then `a`.
#[unsafe(no_mangle)]
extern "C" fn fp_rot2_mul(a: FpRot2, b: FpRot2) -> FpRot2 {
    a * b
}

/// Turns a vector.
#[unsafe(no_mangle)]
extern "C" fn fp_rot2_rotate(rotation: FpRot2, v: FpVec2) -> FpVec2 {
    rotation * v
}

/// The opposite rotation.
#[unsafe(no_mangle)]
extern "C" fn fp_rot2_inverse(rotation: FpRot2) -> FpRot2 {
    rotation.inverse()
}

/// The same rotation at length 1, which many products drift from.
#[unsafe(no_mangle)]
extern "C" fn fp_rot2_normalize(rotation: FpRot2) -> FpRot2 {
    rotation.normalize()
}

/// Interpolates the short way round, at a constant rate.
#[unsafe(no_mangle)]
extern "C" fn fp_rot2_slerp(a: FpRot2, b: FpRot2, t: Fp) -> FpRot2 {
    a.slerp(b, t)
}

/// The rotation by an angle in radians about an axis of any length.
#[unsafe(no_mangle)]
extern "C" fn fp_quat_from_axis_angle(axis: FpVec3, angle: Fp) -> FpQuat {
    FpQuat::from_axis_angle(axis, angle)
}

/// The shortest rotation from one direction to another.
#[unsafe(no_mangle)]
extern "C" fn fp_quat_from_rotation_arc(from: FpVec3, to: FpVec3) -> FpQuat {
    FpQuat::from_rotation_arc(from, to)
}

/// The rotation `b`, and then `a`.
#[unsafe(no_mangle)]
extern "C" fn fp_quat_mul(a: FpQuat, b: FpQuat) -> FpQuat {
    a * b
}

/// Turns a vector.
#[unsafe(no_mangle)]
extern "C" fn fp_quat_rotate(rotation: FpQuat, v: FpVec3) -> FpVec3 {
    rotation * v
}

/// The opposite rotation.
#[unsafe(no_mangle)]
extern "C" fn fp_quat_inverse(rotation: FpQuat) -> FpQuat {
    rotation.inverse()
}

/// The same rotation at length 1, which many products drift from.
#[unsafe(no_mangle)]
extern "C" fn fp_quat_normalize(rotation: FpQuat) -> FpQuat {
    rotation.normalize()
}

/// Interpolates the short way round, at a constant rate.
#[unsafe(no_mangle)]
extern "C" fn fp_quat_slerp(a: FpQuat, b: FpQuat, t: Fp) -> FpQuat {
    a.slerp(b, t)
}
