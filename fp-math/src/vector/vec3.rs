//! What only a 3D vector has.

use bytemuck::{Pod, Zeroable};

use crate::wide::difference_of_products;
use crate::{Fp, Vec2, Vec4};

/// A point or direction in space.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Vec3 {
    /// The first component.
    pub x: Fp,
    /// The second component.
    pub y: Fp,
    /// The third component.
    pub z: Fp,
}

/// A [`Vec3`] from three number literals or `Fp` expressions, as in `vec3!(0, -9.81, 0)`.
#[macro_export]
macro_rules! vec3 {
    ($x:expr, $y:expr, $z:expr $(,)?) => {
        $crate::Vec3::new(
            $crate::__component!($x),
            $crate::__component!($y),
            $crate::__component!($z),
        )
    };
}

impl Vec3 {
    /// The unit vector along +x.
    pub const X: Self = vec3!(1, 0, 0);
    /// The unit vector along +y.
    pub const Y: Self = vec3!(0, 1, 0);
    /// The unit vector along +z.
    pub const Z: Self = vec3!(0, 0, 1);
    /// The unit vector along -x.
    pub const NEG_X: Self = vec3!(-1, 0, 0);
    /// The unit vector along -y.
    pub const NEG_Y: Self = vec3!(0, -1, 0);
    /// The unit vector along -z.
    pub const NEG_Z: Self = vec3!(0, 0, -1);

    /// Adds a fourth component.
    #[inline]
    pub const fn extend(self, w: Fp) -> Vec4 {
        Vec4::new(self.x, self.y, self.z, w)
    }

    /// Drops `z`.
    #[inline]
    pub const fn truncate(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// Drops `y`: the position on the ground when y is up.
    #[inline]
    pub const fn xz(self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }

    /// The right-handed cross product, each component rounded once.
    #[inline]
    pub fn cross(self, rhs: Self) -> Self {
        Self::new(
            difference_of_products(self.y, rhs.z, self.z, rhs.y),
            difference_of_products(self.z, rhs.x, self.x, rhs.z),
            difference_of_products(self.x, rhs.y, self.y, rhs.x),
        )
    }

    /// The angle between two vectors, in `0..=π`. It is 0 if either is zero.
    pub fn angle_between(self, rhs: Self) -> Fp {
        let (from, to) = (self.magnified(), rhs.magnified());
        from.cross(to).length().atan2(from.dot(to))
    }

    /// Some unit vector at right angles to this one, which may have any length.
    pub fn any_orthonormal_vector(self) -> Self {
        let orthogonal = if self.x.abs() > self.y.abs() {
            Self::new(-self.z, Fp::ZERO, self.x)
        } else {
            Self::new(Fp::ZERO, self.z, -self.y)
        };
        orthogonal.normalize_or(Self::X)
    }

    /// Two unit vectors `(a, b)` that make `(a, b, self)` a right-handed orthogonal frame.
    pub fn any_orthonormal_pair(self) -> (Self, Self) {
        let first = self.any_orthonormal_vector();
        (first, self.normalize_or(Self::Z).cross(first).normalize())
    }
}
