//! Rotations at the engine's precision.

use super::Axes;
use crate::number::{Direction, Length, Unit, Vector};
use bytemuck::{Pod, Zeroable};
use fp_arena::state;
use fp_math::{Quat, precise};
use fp_physics_core::{
    foundation::{self, round_shift},
    geometry::Orientation,
};

/// A quaternion of length 1: x, y, z and w.
#[state]
#[derive(Hash, Pod, Zeroable)]
pub struct Quaternion(pub(crate) [Unit; 4]);

impl Quaternion {
    /// A turn of `angle` radians about an axis.
    pub(crate) fn about(axis: Direction, angle: Length) -> Self {
        let (sin, cos) = precise::sin_cos(angle.0 / 2);
        let [x, y, z] = axis.0.map(|it| it * Unit(sin));
        Self([x, y, z, Unit(cos)])
    }
}

impl Orientation<3> for Quaternion {
    type Public = Quat;
    const IDENTITY: Self = Self([Unit::ZERO, Unit::ZERO, Unit::ZERO, Unit::ONE]);

    fn from_public(rotation: Quat) -> Option<Self> {
        foundation::Direction::toward(rotation.to_array().map(|it| it.raw())).map(|it| Self(it.0))
    }

    #[inline]
    fn to_public(self) -> Quat {
        Quat::from_array(self.0.map(Unit::to_fp))
    }

    #[inline]
    fn components(&self) -> &[Unit] {
        &self.0
    }

    fn from_components(components: &[Unit]) -> Option<Self> {
        components.try_into().ok().map(Self).filter(|it| it.is_valid())
    }

    fn is_valid(self) -> bool {
        foundation::Direction(self.0).is_valid()
    }

    #[inline]
    fn from_turn(turn: Vector) -> Self {
        if !turn.is_within(Length::ONE / 8) {
            let axis = turn.direction().unwrap_or(Direction::UP);
            return Self::about(axis, turn.along(axis));
        }
        // Most turns are a tick's. With h the half angle, these series are exact to 2^-32.
        let squared = round_shift(turn.0.iter().map(|it| it.0 * it.0).sum(), 34);
        let term = |inner: i64, divisor: i64| (squared * inner / divisor) >> 32;
        let one = Length::ONE.0;
        let sine_over_h = one - term(one - squared / 20, 6);
        let cosine = one - term(one - term(one - squared / 30, 12), 2);
        let [x, y, z] = turn.0.map(|it| Unit(round_shift(it.0 * sine_over_h, 35) as i32));
        Self([x, y, z, Unit(round_shift(cosine, 2) as i32)])
    }

    fn to_turn(self) -> Vector {
        let [x, y, z, w] = if self.0[3] < Unit::ZERO { self.0.map(|it| -it) } else { self.0 };
        let sines = foundation::Vector([x, y, z].map(|it| Length(i64::from(it.0) << 2)));
        let Some(axis) = sines.direction() else { return Vector::ZERO };
        axis * Length(2 * precise::atan2(sines.along(axis).0, i64::from(w.0) << 2))
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        let [x, y, z, w] = self.0;
        Self([-x, -y, -z, w])
    }

    #[inline(always)]
    fn compose(self, inner: Self) -> Self {
        let ([x, y, z, w], [i, j, k, r]) = (self.0, inner.0);
        Self([
            Unit::from_products(w.times(i) + x.times(r) + y.times(k) - z.times(j)),
            Unit::from_products(w.times(j) + y.times(r) + z.times(i) - x.times(k)),
            Unit::from_products(w.times(k) + z.times(r) + x.times(j) - y.times(i)),
            Unit::from_products(w.times(r) - x.times(i) - y.times(j) - z.times(k)),
        ])
    }

    #[inline(always)]
    fn renormalized(self) -> Self {
        // One Newton step toward 1/√x from 1.
        let squares: i64 = self.0.iter().map(|it| it.times(*it)).sum();
        let factor = Unit::from_products(((3 << 60) - squares) >> 1);
        Self(self.0.map(|it| it * factor))
    }

    #[inline(always)]
    fn rotate(self, vector: Vector) -> Vector {
        Axes::new(self).rotate(vector)
    }

    #[inline(always)]
    fn rotate_direction(self, direction: Direction) -> Direction {
        Axes::new(self).rotate_direction(direction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{Float, Random};
    use glam::DQuat;

    #[test]
    fn rotations_agree_with_floats() {
        let mut random = Random::new(1);
        for round in 0..5000 {
            let turn = random.vector([1e-4, 0.12, 1.8, 20.0][round % 4]);
            let (a, b, point) =
                (Quaternion::from_turn(turn), random.rotation(), random.vector(9.0));
            assert!(a.float().abs_diff_eq(DQuat::from_scaled_axis(turn.float()), 4e-8), "{turn:?}");
            assert!(a.compose(b).renormalized().float().abs_diff_eq(a.float() * b.float(), 1e-8));
            assert!(b.rotate(point).float().abs_diff_eq(b.float() * point.float(), 2e-7));
            assert!(round % 4 == 3 || a.to_turn().float().abs_diff_eq(turn.float(), 2e-8));
            assert_eq!(Quaternion::IDENTITY.rotate(point), point);
        }
    }

    #[test]
    fn a_long_spin_stays_a_rotation() {
        let mut random = Random::new(2);
        let turn = random.vector(0.05);
        let end = (0..100_000).fold(Quaternion::IDENTITY, |rotation, _| rotation.turned(turn));
        assert!((end.float().length() - 1.0).abs() < 4e-9);
        assert!(end.float().abs_diff_eq(DQuat::from_scaled_axis(turn.float() * 1e5), 2e-4));
    }
}
