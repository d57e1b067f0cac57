//! Where each awake body goes in this tick.

use crate::{
    foundation::{Length, Speed, Unit, Vector, spin_axes},
    geometry::{Convex, ConvexOf, Dimension, Orientation, Placement, PlacementOf, Precession},
    state::{BodyOf, MassPropertiesOf, Store, swing_of},
};
use alloc::vec::Vec;
use core::array;

/// A straight line for the centre of mass, and a steady turn about it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Path<const D: usize> {
    pub shift: Vector<D>,
    /// About the world's axes.
    pub turn: Vector<D>,
    /// The most that the turn moves the body's outline, which for a ball is nothing.
    pub turning: Length,
    /// The most that the turn moves a point of its surface.
    pub rolling: Length,
    /// The most that the shift and the turn together move its outline.
    pub travel: Length,

    /// The velocities at its end.
    pub speeds: Speeds<D>,
    /// Of the body, to spare a look at its record.
    pub first_shape: u32,
    /// Both only of a movable body.
    pub is_fast: bool,
    pub is_bullet: bool,
    /// Whether kinematic shapes are guarded against like static ones.
    pub is_on_kinematic: bool,
    /// Whether it is no longer the one that the solver followed.
    pub is_bent: bool,
    /// Whether an obstacle bent it.
    pub is_blocked: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Speeds<const D: usize> {
    pub velocity: [Speed; D],
    pub spin: [Speed; D],
}

impl<const D: usize> Default for Speeds<D> {
    fn default() -> Self {
        Self { velocity: [Speed::ZERO; D], spin: [Speed::ZERO; D] }
    }
}

impl<const D: usize> Path<D> {
    /// The pose at a fraction of the way.
    #[inline(always)]
    pub(crate) fn at<S: Dimension<D>>(
        &self,
        start: &PlacementOf<D, S>,
        properties: &MassPropertiesOf<D, S>,
        fraction: Unit,
    ) -> PlacementOf<D, S> {
        let (shift, turn) = match fraction {
            Unit::ONE => (self.shift, self.turn),
            _ => (self.shift * fraction, self.turn * fraction),
        };
        let rotation = start.rotation.turned(turn);
        let position =
            start.position + shift + properties.arm(start.rotation) - properties.arm(rotation);
        Placement { position, rotation }
    }
}

/// By slot.
#[derive(Default)]
pub(crate) struct Paths<const D: usize> {
    pub paths: Vec<Path<D>>,
    /// The slots of the bodies that could pass through something.
    pub guarded: Vec<u32>,
    pub bullets: Vec<u32>,
    /// In order, the slot of a bullet and a shape that may reach it from outside its box.
    pub unforeseen: Vec<[u32; 2]>,
    /// New paths that wait for the end of a round.
    pub bent: Vec<(u32, Path<D>)>,
}

/// Whether a body moves so far that a contact found afterwards might push it out the wrong way.
#[inline(always)]
pub(crate) fn is_fast(travel: Length, inner: Length) -> bool {
    travel * 2 > inner
}

impl<const D: usize> Path<D> {
    /// The one that a body takes if nothing acts on it.
    pub(crate) fn ahead<S: Dimension<D>>(store: &Store<'_, D, S>, body: &BodyOf<D, S>) -> Self {
        let (properties, mut path) = (store.mass_properties(body), Self::default());
        if body.is_awake() {
            path.shift = store.shift_ahead(body);
            path.set_turn::<S>(store.turn_ahead(body), body.pose.rotation, properties);
        }
        path
    }

    /// Once the shift is set. `turn` is about the principal axes.
    #[inline(always)]
    fn set_turn<S: Dimension<D>>(
        &mut self,
        turn: Vector<D>,
        rotation: S::Orientation,
        properties: &MassPropertiesOf<D, S>,
    ) {
        self.turn = properties.world_axes(rotation).rotate_angular(turn);
        (self.turning, self.rolling) = (properties.turning(turn), self.turn.arc(properties.reach));
        self.travel = self.shift.length_bound() + self.turning;
    }

    /// A straight move of one of its body's shapes, and the most that the shape's outline strays from that.
    #[inline]
    pub(crate) fn of_part<S: Dimension<D>>(
        &self,
        store: &Store<'_, D, S>,
        body: &BodyOf<D, S>,
        convex: ConvexOf<'_, D, S>,
    ) -> (Vector<D>, Length) {
        if self.turning > Length::ZERO && store.is_compound(body) {
            let (centre, radius) = convex.bounding_ball();
            let arm = body.pose.rotation.rotate(centre - store.mass_properties(body).centre);
            if let Some((swing, stray)) = swing_of(self.turn, arm, radius)
                && stray < self.turning
            {
                return (self.shift + swing, stray);
            }
        }
        (self.shift, self.turning)
    }

    /// Whether no point of the body's surface moves further than this.
    #[inline(always)]
    pub(crate) fn is_within<S: Dimension<D>>(
        &self,
        most: Length,
        properties: &MassPropertiesOf<D, S>,
    ) -> bool {
        // The second bound is the tighter for a long body that turns about its own axis.
        self.travel <= most
            && (self.travel - self.turning + self.rolling <= most
                || self.travel + self.turn.arc(properties.reach - properties.core_reach) <= most)
    }

    /// Gives it another end. It must turn no more than it did.
    pub(crate) fn bend(&mut self, shift: Vector<D>, turn: Vector<D>) {
        (self.shift, self.turn, self.is_bent) = (shift, turn, true);
        self.travel = shift.length_bound() + self.turning;
    }

    /// From the solver's last motion, and the sum of those that it moved with.
    #[inline(always)]
    pub(crate) fn new<S: Dimension<D>>(
        store: &Store<'_, D, S>,
        body: &BodyOf<D, S>,
        motion: &[i32],
        sums: &[i64],
    ) -> Self {
        let (scale, properties, settings) =
            (store.scale, store.mass_properties(body), store.body_settings(body));
        let (mut spin, mut turn) = ([0; D], Vector::ZERO);
        for axis in 0..spin_axes(D) {
            let limit = properties.spin_limit[axis] * i64::from(scale.sub_steps);
            turn[axis] =
                Length(properties.turn_per_spin[axis].scale(sums[D + axis].min(limit).max(-limit)));
            spin[axis] = motion[D + axis].into();
        }
        let mut path = Self {
            shift: Vector::from_fn(|axis| Length(scale.length_per_speed.scale(sums[axis]))),
            first_shape: body.first_shape,
            speeds: Speeds { velocity: body.velocity, spin: body.spin },
            ..Self::default()
        };
        path.set_turn::<S>(turn, body.pose.rotation, properties);
        if body.is_movable() {
            path.speeds.velocity = array::from_fn(|axis| {
                Speed(if settings.locks.holds_axis(axis) { 0 } else { motion[axis] })
            });
            path.speeds.spin = properties.clamped_spin(spin);
            if D == 3 && properties.precession != Precession::default() {
                let spin = S::precess(path.speeds.spin, &properties.precession);
                path.speeds.spin = properties.clamped_spin(spin.map(|it| it.0.into()));
            }
            (path.is_fast, path.is_bullet) =
                (is_fast(path.travel, properties.inner), settings.bullet);
        }
        path
    }
}
