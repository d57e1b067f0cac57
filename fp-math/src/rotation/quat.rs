//! Rotations in space: the algebra of quaternions.

use core::ops::{Mul, MulAssign, Neg};

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Vec3, wide};

/// A rotation in space, as a unit quaternion.
///
/// Each product rounds, so [`normalize`](Self::normalize) a rotation that accumulates many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Quat {
    /// The axis's x, times the sine of half the angle.
    pub x: Fp,
    /// The axis's y, times the sine of half the angle.
    pub y: Fp,
    /// The axis's z, times the sine of half the angle.
    pub z: Fp,
    /// The cosine of half the angle.
    pub w: Fp,
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_xyzw(Fp::ZERO, Fp::ZERO, Fp::ZERO, Fp::ONE);

    /// A quaternion from its components, taken as they are.
    #[inline]
    pub const fn from_xyzw(x: Fp, y: Fp, z: Fp, w: Fp) -> Self {
        Self { x, y, z, w }
    }

    /// A quaternion from `[x, y, z, w]`, taken as they are.
    #[inline]
    pub const fn from_array([x, y, z, w]: [Fp; 4]) -> Self {
        Self { x, y, z, w }
    }

    /// `[x, y, z, w]`.
    #[inline]
    pub const fn to_array(self) -> [Fp; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// The vector part.
    #[inline]
    pub const fn xyz(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    /// The quaternion with its vector part negated.
    #[inline]
    pub const fn conjugate(self) -> Self {
        Self::from_xyzw(self.x.neg(), self.y.neg(), self.z.neg(), self.w)
    }

    /// The opposite rotation.
    #[inline]
    pub const fn inverse(self) -> Self {
        self.conjugate()
    }

    /// The dot product, rounded once.
    #[inline]
    pub fn dot(self, rhs: Self) -> Fp {
        wide::dot(self.to_array(), rhs.to_array())
    }

    /// The length, correctly rounded.
    #[inline]
    pub fn length(self) -> Fp {
        wide::length(self.to_array())
    }

    /// The same rotation at length 1. Zero gives the identity.
    #[inline]
    pub fn normalize(self) -> Self {
        self.try_normalize().unwrap_or(Self::IDENTITY)
    }

    /// The same rotation at length 1, or `None` for zero.
    #[inline]
    pub fn try_normalize(self) -> Option<Self> {
        wide::normalize(self.to_array()).map(Self::from_array)
    }

    /// Whether the length is within 8 raw units of 1.
    #[inline]
    pub fn is_normalized(self) -> bool {
        wide::is_normalized(self.to_array())
    }

    /// Whether each pair of components differs by at most `max_abs_diff`.
    #[inline]
    pub const fn abs_diff_eq(self, rhs: Self, max_abs_diff: Fp) -> bool {
        self.xyz().abs_diff_eq(rhs.xyz(), max_abs_diff) && self.w.abs_diff_eq(rhs.w, max_abs_diff)
    }

    /// Normalised linear interpolation: the short way round, but not at a constant rate.
    pub fn lerp(self, end: Self, t: Fp) -> Self {
        let (start, end) = (self.to_array(), self.nearer_sign_of(end).to_array());
        Self::from_array(core::array::from_fn(|i| start[i].lerp(end[i], t))).normalize()
    }

    /// `other` or `-other`, which are the same rotation: whichever lies nearer to `self`.
    pub(super) fn nearer_sign_of(self, other: Self) -> Self {
        if wide::dot_wide(self.to_array(), other.to_array()) < 0 { -other } else { other }
    }

    /// The rotation `rhs` followed by `self`, each component rounded once.
    #[inline]
    pub fn mul_quat(self, rhs: Self) -> Self {
        let Self { x, y, z, w } = self;
        let rows = [[w, -z, y, x], [z, w, -x, y], [-y, x, w, z], [-x, -y, -z, w]];
        Self::from_array(rows.map(|row| wide::dot(row, rhs.to_array())))
    }

    /// Rotates a vector, each component rounded once.
    #[inline]
    pub fn mul_vec3(self, vector: Vec3) -> Vec3 {
        let rotate =
            |row: [i64; 3]| wide::to_fp(wide::dot_wide(row.map(Fp), vector.to_array()), 48);
        Vec3::from_array(self.matrix_rows().map(rotate))
    }

    /// The rows of the rotation matrix, with 32 fractional bits.
    #[inline]
    pub(crate) fn matrix_rows(self) -> [[i64; 3]; 3] {
        // Far from length 1 the result means nothing, but it must not overflow.
        let [x, y, z, w] = self.to_array().map(|c| c.0.clamp(-1 << 29, 1 << 29));
        let one = 1 << 32;
        [
            [one - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), one - 2 * (x * x + z * z), 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), one - 2 * (x * x + y * y)],
        ]
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Neg for Quat {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::from_array(self.to_array().map(Fp::neg))
    }
}

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    #[inline]
    fn mul(self, vector: Vec3) -> Vec3 {
        self.mul_vec3(vector)
    }
}

impl Mul for Quat {
    type Output = Self;
    #[inline]
    fn mul(self, rhs: Self) -> Self {
        self.mul_quat(rhs)
    }
}

impl MulAssign for Quat {
    #[inline]
    fn mul_assign(&mut self, rhs: Self) {
        *self = self.mul_quat(rhs);
    }
}
