//! What the engine asks of a contact.
//!
//! Bodies `a` and `b` have velocities `v` and spins `s`. A row along the direction `n` has the
//! angular Jacobians `l = (arm × n) / gyration`, one for each axis of each body, and the speed
//!
//! ```text
//! u = n·(v_b - v_a) + l_b·s_b - l_a·s_a
//! ```
//!
//! Its impulse `λ` is divided by the pair's reduced mass. With `share_a = m_b / (m_a + m_b)` and
//! `share_b = 1 - share_a`, applying it gives
//!
//! ```text
//! v_a -= share_a λ n      s_a -= share_a λ l_a
//! v_b += share_b λ n      s_b += share_b λ l_b
//! u += λ / k,  where k = 1 / (1 + share_a |l_a|² + share_b |l_b|²)
//! ```
//!
//! No mass appears, so every number fits 32 bits whatever the masses are.

use super::{convex::Manifold, placement::Orientation};
use crate::foundation::{
    Coefficient, Direction, Lanes, Length, Quad, SoftFloat, Speed, Unit, Vector, spin_axes,
};
use core::array;
use fp_arena::{State, state};

/// The state of a contact: everything that the solver reads, in its formats.
pub trait ContactRows<const D: usize, O: Orientation<D>>: State {
    /// One contact in each lane, prepared for a tick.
    type Batch<L: Lanes>: Copy + Send + Sync + 'static;

    /// Takes a new manifold, and keeps the impulses of the points that carry on. A new contact
    /// starts as [`State::ZERO`], which has no points.
    fn update(&mut self, touch: &ContactInput<'_, D, O>);

    /// Whether both are faces that lie on each other in nearly the same way: tilted together by under
    /// `tilt` radians, turned against each other by under `angle`, moved by under four times that in radii of
    /// gyration, and with gaps within `tolerance`.
    fn resembles(&self, other: &Self, tilt: Unit, angle: Unit, tolerance: Speed) -> bool;

    /// From `a` to `b`, in world axes.
    fn normal(&self) -> Direction<D>;

    /// `share_a`.
    fn share(&self) -> Unit;

    /// The normal row of each point.
    fn points(&self) -> impl Iterator<Item = Row<D>>;

    /// The sum of their impulses, raw.
    #[inline]
    fn load(&self) -> i64 {
        self.points().map(|row| i64::from(row.impulse.0)).sum()
    }

    /// Forgets the impulses.
    fn release(&mut self);

    /// Whether untrusted bits are safe to solve.
    fn is_valid(&self) -> bool;

    /// Loads a batch. The `surface` of a lane is the velocity of `b`'s surface over `a`'s in world
    /// axes, and in the last place a friction [`Coefficient`] that overrides the rows' unless negative.
    /// There, -2 asks for a [soft](SolverContext::soft) contact even with an immovable body.
    fn prepare<'a, L: Lanes>(
        rows: impl Fn(usize) -> &'a Self,
        surface: [L; 4],
        context: &SolverContext,
    ) -> Self::Batch<L>;

    /// Applies the accumulated impulses.
    fn warm_start<L: Lanes>(batch: &Self::Batch<L>, bodies: &mut [LaneVelocity<L>; 2]);

    /// One pass that pushes overlaps apart softly.
    fn solve<L: Lanes>(
        batch: &mut Self::Batch<L>,
        bodies: &mut [LaneVelocity<L>; 2],
        context: &SolverContext,
    );

    /// Moves the gaps on by the velocities that the bodies `moved` with, then makes one rigid pass,
    /// which takes the push back out of the velocities.
    fn relax<L: Lanes>(
        batch: &mut Self::Batch<L>,
        bodies: &mut [LaneVelocity<L>; 2],
        moved: &[LaneVelocity<L>; 2],
    );

    /// How many of [`quads_mut`](Self::quads_mut) a tick changes, and which.
    const CHANGED_QUADS: &'static [usize];

    /// The new value of one of the [changed quads](Self::CHANGED_QUADS): gaps and impulses.
    fn changed<L: Lanes>(batch: &Self::Batch<L>, quad: usize) -> [L; 4];

    /// The rows as quads.
    fn quads_mut(&mut self) -> &mut [Quad];
}

/// A body in each lane: the velocity, then the spin. 2D has x, y and spin in the first three
/// places; 3D uses six. The solver holds each to [`Speed::LIMIT`] when it writes them back, so a
/// pass may leave any `i32` here.
pub type LaneVelocity<L> = [L; 6];

/// The normal row of one point.
#[derive(Clone, Copy, Debug)]
pub struct Row<const D: usize> {
    /// For each body, in its principal axes.
    pub jacobians: [[Coefficient; D]; 2],
    /// Within [`Speed::GAP_LIMIT`].
    pub gap: Speed,
    /// Of the last sub-step.
    pub impulse: Speed,
}

/// A fresh manifold, with what turns it into rows.
#[derive(Debug)]
pub struct ContactInput<'a, const D: usize, O> {
    /// In world axes, from the origin of `a`. It has at least one point.
    pub manifold: &'a Manifold<D>,
    /// The two bodies.
    pub sides: [ContactBody<D, O>; 2],
    /// `share_a`: exactly 0 or 1 if, and only if, one body is immovable.
    pub share: Unit,
    /// At most 16.
    pub friction: Coefficient,
    /// Turns a raw length into a raw gap.
    pub gap_per_length: SoftFloat,
}

impl<const D: usize, O> ContactInput<'_, D, O> {
    /// A distance as the solver measures it.
    #[inline(always)]
    pub fn gap(&self, distance: Length) -> Speed {
        Speed::clamped_to(self.gap_per_length.scale(distance.0), Speed::GAP_LIMIT)
    }
}

/// One body of a [`ContactInput`].
#[derive(Clone, Copy, Debug)]
pub struct ContactBody<const D: usize, O> {
    /// The centre of mass, in the manifold's frame.
    pub centre: Vector<D>,
    /// From the principal axes to the world's.
    pub axes: O,
    /// Zero for a locked axis and for a static body.
    pub inverse_gyration: [SoftFloat; D],
    /// The greatest of those.
    pub greatest_inverse_gyration: SoftFloat,
    /// In 3D, each over the greatest.
    pub gyration_ratios: [Unit; 3],
}

impl<const D: usize, O: Orientation<D>> ContactBody<D, O> {
    /// The angular Jacobians of a push along `direction` at `point`.
    #[inline(always)]
    pub fn jacobians(&self, point: Vector<D>, direction: Direction<D>) -> [Coefficient; D] {
        self.jacobians_of((point - self.centre).moment(direction))
    }

    /// The angular Jacobians of a moment in world axes.
    #[inline(always)]
    pub fn jacobians_of(&self, moment: Vector<D>) -> [Coefficient; D] {
        let moment = self.axes.inverse().rotate_angular(moment);
        array::from_fn(|axis| match axis < spin_axes(D) {
            true => Coefficient::new(moment[axis], self.inverse_gyration[axis]),
            false => Coefficient::ZERO,
        })
    }
}

/// A stiff, damped spring in place of a rigid row. With the gap `g` as a speed,
/// `λ' = keep * (λ - k * (u + rate * g))`.
#[state]
pub struct Softness {
    /// The part of an overlap that is pushed out in one sub-step.
    pub rate: Unit,
    /// Just under 1.
    pub keep: Unit,
}

impl Softness {
    /// For a spring of this frequency, in cycles a sub-step, and damping ratio.
    pub fn new(cycles: SoftFloat, damping_ratio: SoftFloat) -> Self {
        let angle = (SoftFloat::PI * cycles).shifted(1);
        let resistance = damping_ratio.shifted(1) + angle;
        let stiffness = angle * resistance;
        let unit = |value: SoftFloat| Unit(value.to_fixed(Unit::BITS) as i32);
        Self {
            rate: unit(angle / resistance),
            keep: unit(stiffness / (SoftFloat::ONE + stiffness)),
        }
    }
}

/// What is the same for every contact.
#[state]
pub struct SolverContext {
    /// Between two bodies that both move.
    pub soft: Softness,
    /// Against an immovable body: stiffer, so that a pile cannot press a body through the ground.
    pub firm: Softness,
    /// The fastest that an overlap is pushed apart: 3 m/s.
    pub max_push: Speed,
}

impl SolverContext {
    /// The `(rate, keep)` of each lane, by its `share_a` and the last place of its surface.
    #[inline(always)]
    pub fn softness<L: Lanes>(&self, share: L, surface: L) -> (L, L) {
        let lesser_share = share.min(L::splat(Unit::ONE.0) - share);
        let is_soft = L::zero().less_than(lesser_share.max(L::splat(-1) - surface));
        (
            L::select(is_soft, L::splat(self.soft.rate.0), L::splat(self.firm.rate.0)),
            L::select(is_soft, L::splat(self.soft.keep.0), L::splat(self.firm.keep.0)),
        )
    }
}
