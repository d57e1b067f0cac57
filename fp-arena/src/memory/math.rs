//! [`State`] for fp-math's compound types.

use super::State;
use crate::Schema;
use bytemuck::Pod;
use core::mem::offset_of;
use fp_math::{
    Aabb2, Aabb3, Mat2, Mat3, Mat4, Plane2, Plane3, Quat, Ray2, Ray3, Rng, Rot2, Transform2,
    Transform3, Vec2, Vec3, Vec4,
};

const fn zeroed<T: Pod>() -> T {
    // SAFETY: any bytes are a value of a `Pod` type.
    unsafe { core::mem::zeroed() }
}

/// The schema of a field, whose type is inferred.
fn field_schema<T, F: State>(_: fn(T) -> F) -> Schema {
    F::schema()
}

macro_rules! structs {
    ($($name:ident { $($field:ident),+ })+) => {$(
        // SAFETY: the type is `Pod`, or `zeroed` would not compile, and its fields are numbers.
        unsafe impl State for $name {
            const ZERO: Self = zeroed();
            const ALIGN: usize = 8;

            fn schema() -> Schema {
                // Stops compiling if the type gains a field.
                let $name { $($field: _),+ } = <Self as State>::ZERO;
                Schema::structure::<Self>([$((
                    stringify!($field),
                    offset_of!(Self, $field),
                    field_schema(|value: Self| value.$field),
                )),+])
            }

            #[inline]
            fn initial() -> Self {
                Self::default()
            }

            #[inline]
            fn is_valid(bytes: &[u8]) -> bool {
                bytes.len() == size_of::<Self>()
            }
        }
    )+};
}

structs! {
    Vec2 { x, y }
    Vec3 { x, y, z }
    Vec4 { x, y, z, w }
    Rot2 { cos, sin }
    Quat { x, y, z, w }
    Mat2 { x_axis, y_axis }
    Mat3 { x_axis, y_axis, z_axis }
    Mat4 { x_axis, y_axis, z_axis, w_axis }
    Transform2 { translation, rotation }
    Transform3 { translation, rotation }
    Aabb2 { min, max }
    Aabb3 { min, max }
    Plane2 { normal, distance }
    Plane3 { normal, distance }
    Ray2 { origin, translation }
    Ray3 { origin, translation }
}

// SAFETY: the generator is `Pod`, and the assertion shows that it is one word.
unsafe impl State for Rng {
    const ZERO: Self = zeroed();
    const ALIGN: usize = 8;

    fn schema() -> Schema {
        const { assert!(size_of::<Self>() == size_of::<u64>()) };
        u64::schema()
    }
}
