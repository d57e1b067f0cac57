//! Between the public `Fp` types and the engine's.

use crate::foundation::{Direction, Error, Length, Vector, in_range};
use core::fmt::Debug;
use fp_arena::State;
use fp_math::{Fp, Vec2, Vec3};

/// A dimension's vector or angular type, for code that works in either dimension.
pub trait Components<const D: usize>: State + Debug + Default {
    /// The components, with zeros after the last.
    fn to_components(self) -> [Fp; D];

    /// The inverse of [`to_components`](Self::to_components).
    fn from_components(components: [Fp; D]) -> Self;

    /// Three components whatever the dimension, for records that 2D and 3D share.
    #[doc(hidden)]
    #[inline]
    fn to_padded(self) -> [Fp; 3] {
        padded(self.to_components())
    }

    /// The inverse of [`to_padded`](Self::to_padded).
    #[doc(hidden)]
    #[inline]
    fn from_padded(padded: [Fp; 3]) -> Self {
        Self::from_components(core::array::from_fn(|axis| padded[axis]))
    }

    /// The nearest to an engine vector.
    #[doc(hidden)]
    #[inline]
    fn from_vector(vector: Vector<D>) -> Self {
        Self::from_components(vector.0.map(Length::to_fp))
    }

    /// The nearest to an engine direction.
    #[doc(hidden)]
    #[inline]
    fn from_direction(direction: Direction<D>) -> Self {
        Self::from_components(direction.0.map(|it| it.to_fp()))
    }

    /// The direction, or `None` if every component is zero.
    #[doc(hidden)]
    #[inline]
    fn to_direction(self) -> Option<Direction<D>> {
        Direction::toward(self.to_components().map(Fp::raw))
    }
}

impl Components<2> for Fp {
    #[inline]
    fn to_components(self) -> [Fp; 2] {
        [self, Fp::ZERO]
    }

    #[inline]
    fn from_components([value, _]: [Fp; 2]) -> Self {
        value
    }
}

macro_rules! vector_components {
    ($($name:ty: $count:literal),+) => {$(
        impl Components<$count> for $name {
            #[inline]
            fn to_components(self) -> [Fp; $count] {
                self.to_array()
            }

            #[inline]
            fn from_components(components: [Fp; $count]) -> Self {
                Self::from_array(components)
            }
        }
    )+};
}

vector_components!(Vec2: 2, Vec3: 3);

/// A length, refused by `name` if its magnitude is over `limit`.
#[inline]
pub fn length_in(name: &'static str, value: Fp, limit: Length) -> Result<Length, Error> {
    let limit = Fp::from_raw(limit.0 >> 16);
    in_range(name, value, -limit, limit).map(Length::from_fp)
}

/// A vector, refused by `name` if a component's magnitude is over `limit`.
#[inline]
pub fn vector_in<const D: usize>(
    name: &'static str,
    value: impl Components<D>,
    limit: Length,
) -> Result<Vector<D>, Error> {
    let mut vector = Vector::ZERO;
    for (axis, component) in value.to_components().into_iter().enumerate() {
        vector[axis] = length_in(name, component, limit)?;
    }
    Ok(vector)
}

/// Three components whatever the dimension, with zeros after the last.
#[inline]
pub(crate) fn padded<const D: usize>(components: [Fp; D]) -> [Fp; 3] {
    core::array::from_fn(|axis| components.get(axis).copied().unwrap_or(Fp::ZERO))
}
