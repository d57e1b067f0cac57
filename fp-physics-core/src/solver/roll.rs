//! Rolling resistance: a torque against the bodies' relative turning, of at most
//! `resistance × radius × load`. The load is the normal impulse that the step began with.

use super::motions::Motions;
use crate::{
    number::{Direction, Length, Lever, Real, Speed, Unit, Vector, round_shift, spin_axes, wide},
    space::{Orientation, Side},
};

pub(crate) struct Roll<const D: usize> {
    slots: [u32; 2],
    /// With their signs.
    shares: [i64; 2],
    /// For each body, the levers about each of the world's axes, with the radius as the arm.
    levers: [[[Lever; D]; D]; 2],
    /// That of the axis that turns most easily. One for all can never overshoot, and makes the
    /// torque exactly oppose the turning.
    mass: Real,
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
        let shares = [-i64::from(share.0), (Unit::ONE - share).0.into()];
        let (mut levers, mut response) = ([[[Lever::ZERO; D]; D]; 2], 0);
        for (side, Side { axes, inverse_gyration, .. }) in sides.iter().enumerate() {
            let mut longest = 0;
            for own in 0..spin_axes(D) {
                let lever = i64::from(Lever::new(radius, inverse_gyration[own]).0);
                let direction = match D {
                    3 if lever != 0 => axes.rotate_direction(Direction::axis(own)),
                    _ => Direction::axis(own),
                };
                for axis in 0..spin_axes(D) {
                    let product = lever * i64::from(direction[axis].0);
                    levers[side][axis][own] = Lever(round_shift(product, Unit::BITS) as i32);
                }
                longest = longest.max(lever);
            }
            response += wide(longest * longest, shares[side].abs());
        }
        Self {
            slots,
            shares,
            levers,
            mass: Real::from_wide(response, 2 * Lever::BITS + Unit::BITS).recip(),
            impulses: Vector::ZERO,
            limit: Length(limit.min(Speed::IMPULSE_LIMIT.0.into())),
        }
    }

    #[inline(always)]
    fn apply(&self, motions: &mut Motions<D>, impulses: Vector<D>) {
        for side in (0..2).filter(|&side| self.shares[side] != 0) {
            let push = |axis: usize| round_shift(impulses[axis].0 * self.shares[side], Unit::BITS);
            let spin = &mut motions.words_mut(self.slots[side])[D..];
            for (own, spin) in spin.iter_mut().enumerate().take(spin_axes(D)) {
                let term = |axis: usize| push(axis) * i64::from(self.levers[side][axis][own].0);
                let change = round_shift((0..spin_axes(D)).map(term).sum(), Lever::BITS);
                *spin = Speed::clamped(i64::from(*spin) + change).0;
            }
        }
    }

    pub(super) fn warm_start(&self, motions: &mut Motions<D>) {
        if self.impulses != Vector::ZERO {
            self.apply(motions, self.impulses);
        }
    }

    pub(super) fn solve(&mut self, motions: &mut Motions<D>) {
        let spins = [&motions.words(self.slots[0])[D..], &motions.words(self.slots[1])[D..]];
        let mut wanted = self.impulses;
        for axis in 0..spin_axes(D) {
            let term = |side: usize, own: usize| {
                i64::from(spins[side][own]) * i64::from(self.levers[side][axis][own].0)
            };
            let speed = (0..spin_axes(D)).map(|own| term(1, own) - term(0, own)).sum();
            wanted[axis].0 -=
                self.mass.scale(round_shift(speed, Lever::BITS)).clamp(-1 << 40, 1 << 40);
        }
        // The limit is on the whole torque, so that it does not depend on the direction of rolling.
        if wanted.dot_wide(wanted) > wide(self.limit.0, self.limit.0) {
            wanted = wanted.direction().map_or(Vector::ZERO, |direction| direction * self.limit);
        }
        let change = wanted - core::mem::replace(&mut self.impulses, wanted);
        self.apply(motions, change);
    }
}
