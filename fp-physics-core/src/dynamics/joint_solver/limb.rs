//! A jointed body, followed through the sub-steps.

use super::fixed::held;
use crate::{
    foundation::{Direction, Length, SoftFloat, Vector, spin_axes, wide},
    geometry::{Dimension, Orientation},
    state::{BodyOf, Scale, Store},
};
use core::array;

/// A body as the tick begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance<const D: usize, O> {
    pub slot: u32,
    /// Zero if nothing can push it.
    pub mass: SoftFloat,
    /// Its largest radius of gyration; zero if it cannot turn.
    pub gyration: Length,
    /// Of mass, in the world.
    pub centre: Vector<D>,
    pub rotation: O,
}

impl<const D: usize, O: Orientation<D>> Stance<D, O> {
    #[inline(always)]
    pub(super) fn new<S: Dimension<D, Orientation = O>>(
        store: &Store<'_, D, S>,
        body: &BodyOf<D, S>,
        slot: u32,
    ) -> Self {
        let properties = store.mass_properties(body);
        let turning = properties.inverse_gyration[..spin_axes(D)].iter().filter(|it| !it.is_zero());
        Self {
            slot,
            mass: if body.is_movable() { properties.mass } else { SoftFloat::ZERO },
            gyration: turning.min().map_or(Length::ZERO, |it| it.recip().to_length()),
            centre: store.centre(body),
            rotation: body.pose.rotation,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limb<const D: usize, O> {
    pub start: Stance<D, O>,
    /// How far the centre has moved since.
    pub shift: Vector<D>,
    pub rotation: O,
    /// How far it turned in the last sub-step, about the world's axes.
    pub last_turn: Vector<D>,
    turn: Vector<D>,
    /// The principal axes, which the solver keeps still for the tick.
    axes: [Direction<D>; D],
    /// Each of those over its radius of gyration, with 40 fractional bits.
    lever_per_moment: [[i64; D]; D],
    turn_per_spin: [SoftFloat; D],
    spin_sum_limit: [i64; D],
}

impl<const D: usize, O: Orientation<D>> Limb<D, O> {
    /// A point of the world.
    pub(super) fn fixed(centre: Vector<D>, slot: u32) -> Self {
        let (mass, gyration) = (SoftFloat::ZERO, Length::ZERO);
        Self::unturning(Stance { slot, mass, gyration, centre, rotation: O::IDENTITY })
    }

    fn unturning(start: Stance<D, O>) -> Self {
        Self {
            start,
            shift: Vector::ZERO,
            rotation: start.rotation,
            last_turn: Vector::ZERO,
            turn: Vector::ZERO,
            axes: array::from_fn(Direction::axis),
            lever_per_moment: [[0; D]; D],
            turn_per_spin: [SoftFloat::ZERO; D],
            spin_sum_limit: [0; D],
        }
    }

    pub(super) fn new<S: Dimension<D, Orientation = O>>(
        store: &Store<'_, D, S>,
        body: &BodyOf<D, S>,
        slot: u32,
    ) -> Self {
        let (properties, scale, rotation) =
            (store.mass_properties(body), store.scale, body.pose.rotation);
        let mut limb = Self::unturning(Stance::new(store, body, slot));
        let principal = properties.world_axes(rotation);
        for axis in 0..spin_axes(D) {
            let inverse = properties.inverse_gyration[axis];
            if inverse.is_zero() {
                continue;
            }
            if D == 3 {
                limb.axes[axis] = principal.rotate_direction(limb.axes[axis]);
            }
            let length = Length(inverse.to_fixed(40).min(1 << 60));
            limb.lever_per_moment[axis] = (limb.axes[axis] * length).0.map(|it| it.0);
            limb.turn_per_spin[axis] = properties.turn_per_spin[axis];
            limb.spin_sum_limit[axis] = properties.spin_limit[axis] * i64::from(scale.sub_steps);
        }
        limb
    }

    /// Catches up with the sums of its velocities, just as its path for the tick will.
    #[inline]
    pub(super) fn follow(&mut self, sums: &[i64], scale: &Scale) {
        self.shift = Vector::from_fn(|axis| Length(scale.length_per_speed.scale(sums[axis])));
        let about = |axis: usize| {
            let sum = super::fixed::within(sums[D + axis], self.spin_sum_limit[axis]);
            Length(self.turn_per_spin[axis].scale(sum))
        };
        let mut turn = Vector::ZERO;
        match D {
            2 => turn[0] = about(0),
            _ => (0..D).for_each(|axis| turn += self.axes[axis] * about(axis)),
        }
        self.last_turn = turn - core::mem::replace(&mut self.turn, turn);
    }

    /// Brings the rotation up to date with what it has [followed](Self::follow).
    #[inline]
    pub(super) fn rotate(&mut self) {
        if self.last_turn != Vector::ZERO {
            self.rotation = O::from_turn(self.turn).compose(self.start.rotation);
        }
    }

    /// The levers of a moment in world axes, held to 16,384.
    #[inline(always)]
    pub(super) fn levers(&self, moment: Vector<D>) -> [i64; D] {
        let mut levers = [0; D];
        for (lever, factors) in levers.iter_mut().zip(&self.lever_per_moment).take(spin_axes(D)) {
            let terms = (0..spin_axes(D)).map(|axis| wide(factors[axis], moment[axis].0));
            *lever = held::<40, 46>(terms.sum());
        }
        levers
    }
}
