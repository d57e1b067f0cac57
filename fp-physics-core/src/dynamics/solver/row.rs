//! One row in 64-bit scalars, in the terms of [`ContactRows`](crate::geometry::ContactRows).

use super::velocities::Velocities;
use crate::{
    foundation::{Coefficient, Direction, SoftFloat, Speed, Unit, round_shift, spin_axes},
    geometry::{ContactRows, Orientation, Row},
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScalarRow<const D: usize> {
    pub slots: [u32; 2],
    /// All zero for a row that only turns.
    pub direction: Direction<D>,
    pub jacobians: [AngularJacobian<D>; 2],
    pub share: Unit,
}

/// One body's angular Jacobians.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AngularJacobian<const D: usize>(pub [Coefficient; D]);

impl<const D: usize> Default for AngularJacobian<D> {
    fn default() -> Self {
        Self([Coefficient::ZERO; D])
    }
}

impl<const D: usize> ScalarRow<D> {
    /// The row of one point of a contact.
    #[inline]
    pub(crate) fn normal<O: Orientation<D>>(
        rows: &impl ContactRows<D, O>,
        point: &Row<D>,
        slots: [u32; 2],
    ) -> Self {
        Self {
            slots,
            direction: rows.normal(),
            jacobians: point.jacobians.map(AngularJacobian),
            share: rows.share(),
        }
    }

    fn shares(&self) -> [i64; 2] {
        [self.share.0.into(), (Unit::ONE - self.share).0.into()]
    }

    /// `u`, raw.
    #[inline]
    pub(crate) fn speed(&self, velocities: &Velocities<D>) -> i64 {
        let [a, b] = [0, 1].map(|side| {
            let words = velocities.words(self.slots[side]);
            let product = |word: usize, factor: i32| i64::from(words[word]) * i64::from(factor);
            let linear = (0..D).map(|axis| product(axis, self.direction[axis].0)).sum();
            let angular = (0..spin_axes(D))
                .map(|axis| product(D + axis, self.jacobians[side].0[axis].0))
                .sum();
            round_shift(linear, Unit::BITS) + round_shift(angular, Coefficient::BITS)
        });
        b - a
    }

    /// `k`, or zero if the row moves nothing.
    pub(crate) fn mass(&self) -> SoftFloat {
        let linear =
            if self.direction == Direction::default() { SoftFloat::ZERO } else { SoftFloat::ONE };
        let angular = self.jacobians.iter().zip(self.shares()).map(|(jacobians, share)| {
            let squares = jacobians.0.iter().map(|it| i64::from(it.0) * i64::from(it.0)).sum();
            SoftFloat::from_fixed(squares, 2 * Coefficient::BITS)
                * SoftFloat::from_fixed(share, Unit::BITS)
        });
        (linear + angular.sum()).recip()
    }

    /// Applies a raw impulse of magnitude under 2^32, and returns whether a speed met its limit.
    #[inline]
    pub(crate) fn apply(&self, velocities: &mut Velocities<D>, impulse: i64) -> bool {
        let mut is_clamped = false;
        for (side, share) in self.shares().into_iter().enumerate() {
            let push = round_shift(impulse * share, Unit::BITS) * (2 * side as i64 - 1);
            let words = velocities.words_mut(self.slots[side]);
            let mut add = |word: usize, factor: i32, bits: u32| {
                let speed = i64::from(words[word]) + round_shift(push * i64::from(factor), bits);
                words[word] = Speed::clamped(speed).0;
                is_clamped |= i64::from(words[word]) != speed;
            };
            (0..D).for_each(|axis| add(axis, self.direction[axis].0, Unit::BITS));
            (0..spin_axes(D))
                .for_each(|axis| add(D + axis, self.jacobians[side].0[axis].0, Coefficient::BITS));
        }
        is_clamped
    }
}
