//! [`State`] for fp-math's compound types.

use super::State;
use crate::Schema;
use bytemuck::Pod;
use core::mem::offset_of;
use fp_math::{Quat, Rng, Rot2, Vec2, Vec3};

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
    Rot2 { cos, sin }
    Quat { x, y, z, w }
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
