//! Where each awake body goes in this tick.

use crate::{
    BodyKind, Space,
    edit::Editor,
    number::{Length, Speed, Unit, Vector, round_wide, spin_axes, wide},
    physics::{BodyOf, ProfileOf},
    solver::Solver,
    space::{Frame, Orientation, Placement},
};
use alloc::vec::Vec;
use core::{array, marker::PhantomData};

/// A straight line for the centre of mass, and a steady turn about it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Path<const D: usize> {
    pub shift: Vector<D>,
    /// About the world's axes.
    pub turn: Vector<D>,
    /// No point of the body moves farther.
    pub travel: Length,
    /// How much of it the body goes, before it would pass through another.
    pub fraction: Unit,
    /// The velocities at its end.
    pub speeds: Speeds<D>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Speeds<const D: usize> {
    pub velocity: [Speed; D],
    pub spin: [Speed; D],
}

impl<const D: usize> Default for Speeds<D> {
    fn default() -> Self {
        Self { velocity: [Speed::ZERO; D], spin: [Speed::ZERO; D] }
    }
}

/// A bound on a vector's length that is at most 12% over in 2D and 23% in 3D, and takes no root.
#[inline(always)]
pub(super) fn at_most<const D: usize>(vector: Vector<D>) -> Length {
    Length(((vector.sum_abs() + vector.max_abs()).0 + 1) >> 1)
}

impl<const D: usize> Path<D> {
    /// How far the turn moves a point at this distance from the centre.
    #[inline(always)]
    pub(super) fn sweep(&self, reach: Length) -> Length {
        Length(round_wide(wide(at_most(self.turn).0, reach.0), Length::BITS))
    }

    /// The pose at a fraction of the way.
    #[inline(always)]
    pub(super) fn at<S: Space<D>>(
        &self,
        start: &Frame<D, S>,
        profile: &ProfileOf<D, S>,
        fraction: Unit,
    ) -> Frame<D, S> {
        let (shift, turn) = match fraction {
            Unit::ONE => (self.shift, self.turn),
            _ => (self.shift * fraction, self.turn * fraction),
        };
        let rotation = start.rotation.turned(turn);
        let position = start.position + shift + profile.arm(start.rotation) - profile.arm(rotation);
        Placement { position, rotation }
    }
}

/// By slot.
#[derive(Default)]
pub(super) struct Paths<const D: usize, S> {
    pub paths: Vec<Path<D>>,
    /// The slots of the bodies that could pass through something.
    pub fast: Vec<u32>,
    pub bullets: Vec<u32>,
    space: PhantomData<S>,
}

/// Whether a body moves so far that a contact found afterwards might push it out the wrong way.
#[inline(always)]
pub(super) fn is_fast<const D: usize, S: Space<D>>(
    travel: Length,
    profile: &ProfileOf<D, S>,
) -> bool {
    travel * 2 > profile.inner
}

impl<const D: usize, S: Space<D>> Paths<D, S> {
    pub(super) fn plan(&mut self, world: &Editor<'_, D, S>, solver: &Solver<D>) {
        let store = world.store();
        let (scale, bodies) = (store.scale, &solver.bodies);
        let awake = &store.view.get(world.physics.awake)[..bodies.still_slot() as usize];
        self.paths.clear();
        self.fast.clear();
        self.bullets.clear();
        self.paths.extend(awake.iter().zip(0..).map(|(&index, slot)| {
            let body: &BodyOf<D, S> = store.body(index);
            let (profile, tuning) = (store.profile(body), store.tuning(body));
            let (words, sums) = (bodies.motions.words(slot), bodies.sums(slot));
            let mut path = Path { fraction: Unit::ONE, ..Default::default() };
            path.shift = Vector::from_fn(|axis| Length(scale.length_per_speed.scale(sums[axis])));

            let (mut spin, mut turn) = ([0; D], Vector::ZERO);
            let turn_per_spin = profile.inverse_gyration.map(|it| it * scale.length_per_speed);
            for axis in 0..spin_axes(D) {
                let limit = profile.spin_limit[axis] * i64::from(scale.sub_steps);
                turn[axis] =
                    Length(turn_per_spin[axis].scale(sums[D + axis].min(limit).max(-limit)));
                spin[axis] = words[D + axis].into();
            }
            path.turn = profile.world_axes(body.pose.rotation).rotate_angular(turn);
            path.travel = at_most(path.shift) + path.sweep(profile.reach);

            path.speeds = Speeds { velocity: body.velocity, spin: body.spin };
            if body.is_movable() {
                let is_locked = |axis| tuning.locks.holds_axis(axis);
                path.speeds.velocity =
                    array::from_fn(|axis| Speed(if is_locked(axis) { 0 } else { words[axis] }));
                path.speeds.spin = profile.held_spin(spin);
                if D == 3 {
                    let in_a_tick = turn_per_spin
                        .map(|it| it * crate::number::Real::from_int(scale.sub_steps.into()));
                    let spin = S::precess(path.speeds.spin, &in_a_tick);
                    path.speeds.spin = profile.held_spin(spin.map(|it| it.0.into()));
                }
                if is_fast::<D, S>(path.travel, profile) {
                    self.fast.push(slot);
                }
                if tuning.bullet {
                    self.bullets.push(slot);
                }
            }
            debug_assert!(body.kind != BodyKind::Static);
            path
        }));
    }
}
