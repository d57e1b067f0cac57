//! Rolling resistance: a torque against the bodies' relative turning, of at most
//! `resistance × radius × load`. The load is the normal impulse that the step began with.

use super::{ScalarRow, motions::Motions, row::Levers};
use crate::{
    number::{Direction, Length, Real, Speed, Unit, Vector, spin_axes},
    space::{Orientation, Side},
};
use core::array;

pub(crate) struct Roll<const D: usize> {
    /// About each of the world's axes, with the radius as the arm.
    rows: [ScalarRow<D>; D],
    masses: [Real; D],
    /// Raw speeds.
    impulses: Vector<D>,
    limit: Length,
}

impl<const D: usize> Roll<D> {
    pub(crate) fn new<O: Orientation<D>>(
        slots: [u32; 2],
        sides: &[Side<D, O>; 2],
        share: Unit,
        radius: Length,
        limit: i64,
    ) -> Self {
        let rows: [_; D] = array::from_fn(|axis| {
            let levers = sides.map(|side| Levers(side.levers_of(Direction::axis(axis) * radius)));
            ScalarRow { slots, direction: Direction::default(), levers, share }
        });
        let limit = Length(limit.min(Speed::IMPULSE_LIMIT.0.into()));
        Self { rows, masses: rows.map(|row| row.mass()), impulses: Vector::ZERO, limit }
    }

    pub(super) fn warm_start(&self, motions: &mut Motions<D>) {
        (0..spin_axes(D)).for_each(|axis| self.rows[axis].apply(motions, self.impulses[axis].0));
    }

    pub(super) fn solve(&mut self, motions: &mut Motions<D>) {
        let mut wanted = self.impulses;
        for axis in 0..spin_axes(D) {
            wanted[axis].0 -=
                self.masses[axis].scale(self.rows[axis].speed(motions)).clamp(-1 << 40, 1 << 40);
        }
        // The limit is on the whole torque, so that it does not depend on the direction of rolling.
        if wanted.length() > self.limit {
            wanted = wanted.direction().map_or(Vector::ZERO, |direction| direction * self.limit);
        }
        let change = wanted - core::mem::replace(&mut self.impulses, wanted);
        (0..spin_axes(D)).for_each(|axis| self.rows[axis].apply(motions, change[axis].0));
    }
}
