//! Rotations in the plane.

use core::ops::{Mul, MulAssign};

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Vec2};

/// A counter-clockwise rotation in the plane, kept as the cosine and sine of its angle.
///
/// Each product rounds, so [`normalize`](Self::normalize) a rotation that accumulates many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Rot2 {
    /// The cosine of the angle.
    pub cos: Fp,
    /// The sine of the angle.
    pub sin: Fp,
}

impl Rot2 {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_sin_cos(Fp::ZERO, Fp::ONE);

    /// A rotation from the sine and cosine of its angle, taken as they are.
    #[inline]
    pub const fn from_sin_cos(sin: Fp, cos: Fp) -> Self {
        Self { cos, sin }
    }

    /// The rotation by `angle`.
    #[inline]
    pub const fn from_angle(angle: Fp) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::from_sin_cos(sin, cos)
    }

    /// The angle, in `-π..=π`.
    #[inline]
    pub const fn to_angle(self) -> Fp {
        self.sin.atan2(self.cos)
    }

    /// The angle that turns `self` into `end` the short way, in `-π..=π`.
    #[inline]
    pub fn angle_to(self, end: Self) -> Fp {
        self.direction().angle_to(end.direction())
    }

    /// The size of the turn between two rotations, in `0..=π`.
    #[inline]
    pub fn angle_between(self, rhs: Self) -> Fp {
        self.angle_to(rhs).abs()
    }

    /// Interpolates the short way round, at a constant rate.
    pub fn slerp(self, end: Self, t: Fp) -> Self {
        if t == Fp::ONE { end } else { self * Self::from_angle(self.angle_to(end) * t) }
    }

    /// Turns at most `max_angle` toward `target`, and lands on it exactly.
    pub fn rotate_towards(self, target: Self, max_angle: Fp) -> Self {
        let angle = self.angle_to(target);
        if angle.abs() <= max_angle {
            return target;
        }
        (self * Self::from_angle(max_angle.max(Fp::ZERO).copysign(angle))).normalize()
    }

    /// The rotation that turns +x toward `direction`, of any length. Zero gives the identity.
    #[inline]
    pub fn from_direction(direction: Vec2) -> Self {
        let unit = direction.normalize_or(Vec2::X);
        Self::from_sin_cos(unit.y, unit.x)
    }

    /// Where this rotation takes +x.
    #[inline]
    pub const fn direction(self) -> Vec2 {
        Vec2::new(self.cos, self.sin)
    }

    /// The opposite rotation.
    #[inline]
    pub const fn inverse(self) -> Self {
        Self::from_sin_cos(self.sin.neg(), self.cos)
    }

    /// The same angle at length 1. Zero gives the identity.
    #[inline]
    pub fn normalize(self) -> Self {
        Self::from_direction(self.direction())
    }

    /// Whether the length is within 8 raw units of 1.
    #[inline]
    pub fn is_normalized(self) -> bool {
        self.direction().is_normalized()
    }

    /// Normalised linear interpolation: the short way round, but not at a constant rate.
    #[inline]
    pub fn lerp(self, end: Self, t: Fp) -> Self {
        Self::from_direction(self.direction().lerp(end.direction(), t))
    }
}

impl Default for Rot2 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<Vec2> for Rot2 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        self.direction().rotate(vector)
    }
}

impl Mul for Rot2 {
    type Output = Self;
    #[inline]
    fn mul(self, rhs: Self) -> Self {
        let direction = self * rhs.direction();
        Self::from_sin_cos(direction.y, direction.x)
    }
}

impl MulAssign for Rot2 {
    #[inline]
    fn mul_assign(&mut self, rhs: Self) {
        *self = *self * rhs;
    }
}
