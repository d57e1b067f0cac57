//! What only a 2D vector has.

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Vec3, wide};

/// A point or direction in the plane.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Vec2 {
    /// The first component.
    pub x: Fp,
    /// The second component.
    pub y: Fp,
}

/// A [`Vec2`] from two number literals or `Fp` expressions, as in `vec2!(0, -9.81)`.
#[macro_export]
macro_rules! vec2 {
    ($x:expr, $y:expr $(,)?) => {
        $crate::Vec2::new($crate::__component!($x), $crate::__component!($y))
    };
}

impl Vec2 {
    /// The unit vector along +x.
    pub const X: Self = vec2!(1, 0);
    /// The unit vector along +y.
    pub const Y: Self = vec2!(0, 1);
    /// The unit vector along -x.
    pub const NEG_X: Self = vec2!(-1, 0);
    /// The unit vector along -y.
    pub const NEG_Y: Self = vec2!(0, -1);

    /// The unit vector at `angle` from +x.
    #[inline]
    pub const fn from_angle(angle: Fp) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(cos, sin)
    }

    /// The angle from +x, in `-π..=π`. It is 0 for zero.
    #[inline]
    pub const fn to_angle(self) -> Fp {
        self.y.atan2(self.x)
    }

    /// The counter-clockwise angle from `self` to `rhs`, in `-π..=π`. It is 0 if either is zero.
    pub fn angle_to(self, rhs: Self) -> Fp {
        let (from, to) = (self.magnified(), rhs.magnified());
        from.perp_dot(to).atan2(from.dot(to))
    }

    /// The angle between two vectors, in `0..=π`. It is 0 if either is zero.
    #[inline]
    pub fn angle_between(self, rhs: Self) -> Fp {
        self.angle_to(rhs).abs()
    }

    /// Adds a third component.
    #[inline]
    pub const fn extend(self, z: Fp) -> Vec3 {
        Vec3::new(self.x, self.y, z)
    }

    /// This vector turned a quarter turn counter-clockwise.
    #[inline]
    pub const fn perp(self) -> Self {
        Self::new(self.y.neg(), self.x)
    }

    /// The 2D cross product, rounded once: positive if `rhs` is counter-clockwise of `self`.
    #[inline]
    pub fn perp_dot(self, rhs: Self) -> Fp {
        wide::to_fp(self.perp_dot_wide(rhs), 32)
    }

    /// The exact 2D cross product, with 32 fractional bits. Use it for side-of-line tests.
    #[inline]
    pub const fn perp_dot_wide(self, rhs: Self) -> i128 {
        wide::product(self.x, rhs.y) - wide::product(self.y, rhs.x)
    }

    /// Turns `rhs` by the angle of this vector and scales it by its length.
    #[inline]
    pub fn rotate(self, rhs: Self) -> Self {
        Self::new(
            wide::difference_of_products(self.x, rhs.x, self.y, rhs.y),
            wide::dot([self.y, self.x], rhs.to_array()),
        )
    }
}
