//! Rolling resistance: a torque against the bodies' relative turning, of at most
//! `resistance × radius × load`. The load is the normal impulse that the step began with. A contact that
//! had none, as on each new triangle of a mesh, makes up for it when the step ends.
//!
//! It is warm started from tick to tick. Built up afresh in each, it would shake what it holds still.

use super::{constraint_graph::Edge, velocities::Velocities};
use crate::{
    foundation::{
        Coefficient, Direction, Length, SoftFloat, Speed, Unit, Vector, round_shift, spin_axes,
        wide,
    },
    geometry::{ContactBody, Orientation},
};
use fp_math::Fp;

/// What a contact stores for an impulse at the limit.
const FULL: i64 = i8::MAX as i64;

#[derive(Clone)]
pub(crate) struct RollingResistance<const D: usize> {
    /// The index of its contact.
    pub(super) contact: u32,
    slots: [u32; 2],
    /// With their signs.
    shares: [i64; 2],
    /// For each body, the angular Jacobians about each of the world's axes, with the radius as the arm.
    jacobians: [[[Coefficient; D]; D]; 2],
    /// That of the axis that turns most easily. One for all can never overshoot, and makes the
    /// torque exactly oppose the turning.
    mass: SoftFloat,
    /// Raw speeds.
    impulses: Vector<D>,
    /// As the tick began.
    first_impulses: Vector<D>,
    limit: Length,
    resistance: Fp,
}

impl<const D: usize> RollingResistance<D> {
    pub(crate) fn new<O: Orientation<D>>(
        edge: &Edge,
        sides: &[ContactBody<D, O>; 2],
        share: Unit,
        radius: Length,
        (resistance, load, stored): (Fp, i64, [i8; 3]),
    ) -> Self {
        let shares = [-i64::from(share.0), (Unit::ONE - share).0.into()];
        let (mut jacobians, mut response) = ([[[Coefficient::ZERO; D]; D]; 2], 0);
        for (side, ContactBody { axes, inverse_gyration, .. }) in sides.iter().enumerate() {
            let mut longest = 0;
            for own in 0..spin_axes(D) {
                let jacobian = i64::from(Coefficient::new(radius, inverse_gyration[own]).0);
                let direction = match D {
                    3 if jacobian != 0 => axes.rotate_direction(Direction::axis(own)),
                    _ => Direction::axis(own),
                };
                for axis in 0..spin_axes(D) {
                    let product = jacobian * i64::from(direction[axis].0);
                    jacobians[side][axis][own] =
                        Coefficient(round_shift(product, Unit::BITS) as i32);
                }
                longest = longest.max(jacobian);
            }
            response += wide(longest * longest, shares[side].abs());
        }
        let limit = limit(resistance, load);
        let impulses = Vector::from_fn(|axis| match axis < spin_axes(D) {
            true => limit * i64::from(stored[axis]) / FULL,
            false => Length::ZERO,
        });
        Self {
            contact: edge.item,
            slots: edge.slots(),
            shares,
            jacobians,
            mass: SoftFloat::from_wide(response, 2 * Coefficient::BITS + Unit::BITS).recip(),
            impulses,
            first_impulses: impulses,
            limit,
            resistance,
        }
    }

    /// After the last sub-step, with the sum of the loads in all of them.
    pub(super) fn make_up(&mut self, load: i64, velocities: &mut Velocities<D>) {
        if self.limit == Length::ZERO {
            self.limit = limit(self.resistance, load);
            self.solve(velocities);
        }
    }

    /// What its contact keeps for the next tick.
    pub(super) fn stored(&self) -> [i8; 3] {
        let mut stored = [0; 3];
        for (axis, part) in stored.iter_mut().enumerate().take(D) {
            let impulse = self.impulses[axis];
            let exact = i64::from(impulse.ratio(self.limit).0) * FULL;
            // One that is falling is rounded toward zero. Stuck at a step, it would drive its body like a motor.
            *part = match impulse.abs() < self.first_impulses[axis].abs() {
                true => exact / (1 << Unit::BITS),
                false => round_shift(exact, Unit::BITS),
            } as i8;
        }
        stored
    }

    #[inline(always)]
    fn apply(&self, velocities: &mut Velocities<D>, impulses: Vector<D>) {
        for side in (0..2).filter(|&side| self.shares[side] != 0) {
            let push = |axis: usize| round_shift(impulses[axis].0 * self.shares[side], Unit::BITS);
            let spin = &mut velocities.words_mut(self.slots[side])[D..];
            for (own, spin) in spin.iter_mut().enumerate().take(spin_axes(D)) {
                let term = |axis: usize| push(axis) * i64::from(self.jacobians[side][axis][own].0);
                let change = round_shift((0..spin_axes(D)).map(term).sum(), Coefficient::BITS);
                *spin = Speed::clamped(i64::from(*spin) + change).0;
            }
        }
    }

    pub(super) fn warm_start(&self, velocities: &mut Velocities<D>) {
        if self.impulses != Vector::ZERO {
            self.apply(velocities, self.impulses);
        }
    }

    pub(super) fn solve(&mut self, velocities: &mut Velocities<D>) {
        if self.limit == Length::ZERO {
            return;
        }
        let spins = [&velocities.words(self.slots[0])[D..], &velocities.words(self.slots[1])[D..]];
        let mut wanted = self.impulses;
        for axis in 0..spin_axes(D) {
            let term = |side: usize, own: usize| {
                i64::from(spins[side][own]) * i64::from(self.jacobians[side][axis][own].0)
            };
            let speed = (0..spin_axes(D)).map(|own| term(1, own) - term(0, own)).sum();
            wanted[axis].0 -=
                self.mass.scale(round_shift(speed, Coefficient::BITS)).clamp(-1 << 40, 1 << 40);
        }
        // The limit is on the whole torque, so that it does not depend on the direction of rolling.
        if wanted.dot_wide(wanted) > wide(self.limit.0, self.limit.0) {
            wanted = wanted.direction().map_or(Vector::ZERO, |direction| direction * self.limit);
        }
        let change = wanted - core::mem::replace(&mut self.impulses, wanted);
        self.apply(velocities, change);
    }
}

/// Both raw.
fn limit(resistance: Fp, load: i64) -> Length {
    Length(((load * resistance.raw()) >> 16).min(Speed::IMPULSE_LIMIT.0.into()))
}
