//! Quaternions from and to axes and angles.

use crate::precise::angle::{atan2_scaled, sin_cos_scaled};
use crate::{Fp, Quat, Vec3, wide};

impl Quat {
    /// The rotation by `angle` about `axis`, which may have any length. Zero gives the identity.
    pub fn from_axis_angle(axis: Vec3, angle: Fp) -> Self {
        if axis == Vec3::ZERO {
            return Self::IDENTITY;
        }
        // Read with one more fractional bit, the angle is halved exactly.
        let (sin, cos) = sin_cos_scaled(angle.0, Fp::FRAC_BITS + 1);
        let [x, y, z] = wide::with_length(axis.to_array(), Fp(sin.into()));
        Self::from_array([x, y, z, Fp(cos.into())].map(|q30| wide::to_fp(q30.0.into(), 30)))
    }

    /// The rotation about `scaled_axis` by its length.
    pub fn from_scaled_axis(scaled_axis: Vec3) -> Self {
        Self::from_axis_angle(scaled_axis, scaled_axis.length())
    }

    /// The rotation by `angle` about +x.
    pub fn from_rotation_x(angle: Fp) -> Self {
        Self::from_axis_angle(Vec3::X, angle)
    }

    /// The rotation by `angle` about +y.
    pub fn from_rotation_y(angle: Fp) -> Self {
        Self::from_axis_angle(Vec3::Y, angle)
    }

    /// The rotation by `angle` about +z.
    pub fn from_rotation_z(angle: Fp) -> Self {
        Self::from_axis_angle(Vec3::Z, angle)
    }

    /// The shortest rotation from one direction to another. Zero gives the identity.
    pub fn from_rotation_arc(from: Vec3, to: Vec3) -> Self {
        let axis = from.magnified().cross(to.magnified());
        let axis = if axis == Vec3::ZERO { from.any_orthonormal_vector() } else { axis };
        Self::from_axis_angle(axis, from.angle_between(to))
    }

    /// The unit axis, and the angle in `0..=π`. The identity gives +x and 0.
    pub fn to_axis_angle(self) -> (Vec3, Fp) {
        let (axis, angle) = self.axis_and_angle();
        (axis.normalize_or(Vec3::X), angle)
    }

    /// The axis, scaled to the length of the angle in `0..=π`.
    pub fn to_scaled_axis(self) -> Vec3 {
        let (axis, angle) = self.axis_and_angle();
        Vec3::from_array(wide::with_length(axis.to_array(), angle))
    }

    /// The size of the turn between two rotations, in `0..=π`.
    pub fn angle_between(self, rhs: Self) -> Fp {
        self.turn_to(rhs).1
    }

    /// Interpolates the short way round, at a constant rate.
    pub fn slerp(self, end: Self, t: Fp) -> Self {
        if t == Fp::ONE {
            return end;
        }
        let (axis, angle) = self.turn_to(end);
        self * Self::from_axis_angle(axis, angle * t)
    }

    /// Turns at most `max_angle` toward `target`, and lands on it exactly.
    pub fn rotate_towards(self, target: Self, max_angle: Fp) -> Self {
        let (axis, angle) = self.turn_to(target);
        if angle <= max_angle {
            return target;
        }
        (self * Self::from_axis_angle(axis, max_angle.max(Fp::ZERO))).normalize()
    }

    /// The axis, in the frame of `self`, and the angle of the short turn to `end`.
    fn turn_to(self, end: Self) -> (Vec3, Fp) {
        (self.magnified().inverse() * end.magnified()).axis_and_angle()
    }

    /// The axis, at any length, and the angle in `0..=π`.
    fn axis_and_angle(self) -> (Vec3, Fp) {
        let short = Self::IDENTITY.nearer_sign_of(self.magnified());
        let axis = short.xyz();
        // Asked for one more fractional bit, the half angle comes back doubled.
        (axis, Fp(atan2_scaled(axis.length().0, short.w.0, Fp::FRAC_BITS + 1)))
    }

    /// The same rotation with 36 bits, so that products with it lose nothing to rounding.
    pub(super) fn magnified(self) -> Self {
        wide::rescale(self.to_array(), 35).map_or(self, Self::from_array)
    }
}
