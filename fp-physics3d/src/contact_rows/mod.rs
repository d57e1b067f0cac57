//! A contact's rows: up to four along the normal, two of friction at the centre, and one of twist.
//!
//! The *contact frame* has the normal as its y axis and the centre of the touching points as its
//! origin. The arena keeps only where that frame is in each body, in 192 bytes, and the angular Jacobians of
//! the seven rows are worked out from it in lanes, at the start of each tick.

mod batch;
mod friction;
mod passes;
#[cfg(test)]
mod tests;
mod triple;
mod update;

use crate::{
    number::{Direction, Unit},
    orientation::{Axes, Quaternion},
};
use batch::Batch;
use bytemuck::{Pod, Zeroable};
use fp_arena::state;
use fp_physics_core::{
    foundation::{Coefficient, Speed, round_shift},
    foundation::{Lanes, Quad},
    geometry::{ContactInput, ContactRows, LaneVelocity, Orientation, Row, SolverContext},
};

/// Fractional bits of a length times a body's greatest inverse radius of gyration.
const ARM_BITS: u32 = 23;
/// Each component of an arm is held to 40, so that no angular Jacobian is longer than 57.
const ARM_LIMIT: i32 = 40 << ARM_BITS;
/// The twist radius is held to 32, which keeps its row's mass within the reciprocal's range.
const RADIUS_LIMIT: i32 = 32 << ARM_BITS;
/// The largest impulse. It is one short of 2^29, so that the sum of four fits.
const IMPULSE_LIMIT: Speed = Speed(Speed::IMPULSE_LIMIT.0 - 1);

/// What the solver knows of a contact.
#[state(no_padding)]
#[derive(Pod, Zeroable)]
pub struct Rows {
    /// From the contact frame to the world's axes.
    frame: Quaternion,
    sides: [Anchor; 2],
    /// Where the points are along the frame's x and z, in twist radii with [`ARM_BITS`].
    offsets: [[i32; 4]; 2],
    gaps: [Speed; 4],
    impulses: [Speed; 4],
    /// The impulses along x and z, and of twist.
    friction_impulses: [Speed; 3],
    count: i32,
}

/// Where the contact frame is in one body.
#[state(no_padding)]
#[derive(Pod, Zeroable)]
struct Anchor {
    /// From the contact frame to the principal axes.
    frame: Quaternion,
    /// From the centre of mass, in the contact frame, with [`ARM_BITS`].
    arm: [i32; 3],
    /// The arm at which friction resists twisting, with [`ARM_BITS`].
    radius: i32,
    /// Each inverse radius of gyration over the greatest.
    gyration_ratios: [Unit; 3],
    /// The first anchor has `share_a` here, as a [`Unit`], and the second the friction [`Coefficient`].
    coefficient: i32,
}

/// The places of the fields of [`Rows`], in quads.
mod quad {
    use super::{Quad, Rows};
    use core::mem::offset_of;

    pub(super) const FRAME: usize = offset_of!(Rows, frame) / size_of::<Quad>();
    pub(super) const SIDES: usize = offset_of!(Rows, sides) / size_of::<Quad>();
    pub(super) const OFFSETS: usize = offset_of!(Rows, offsets) / size_of::<Quad>();
    pub(super) const GAPS: usize = offset_of!(Rows, gaps) / size_of::<Quad>();
    pub(super) const IMPULSES: usize = offset_of!(Rows, impulses) / size_of::<Quad>();
    pub(super) const FRICTION: usize = offset_of!(Rows, friction_impulses) / size_of::<Quad>();
    pub(super) const COUNT: usize = size_of::<Rows>() / size_of::<Quad>();
}

impl Rows {
    /// A point's arm in one body, along the frame's x and z.
    #[inline(always)]
    fn arm(&self, side: usize, point: usize) -> [i64; 2] {
        let Anchor { arm, radius, .. } = self.sides[side];
        let offset = |axis: usize| {
            round_shift(i64::from(self.offsets[axis][point]) * i64::from(radius), ARM_BITS)
        };
        [i64::from(arm[0]) + offset(0), i64::from(arm[2]) + offset(1)]
    }

    #[inline(always)]
    fn jacobians(&self, side: usize, point: usize) -> [Coefficient; 3] {
        let (Axes(rows), gyration_ratios) =
            (Axes::new(self.sides[side].frame), self.sides[side].gyration_ratios);
        let [x, z] = self.arm(side, point);
        let limit = i64::from(ARM_LIMIT);
        let (x, z) = (x.clamp(-limit, limit), z.clamp(-limit, limit));
        let jacobian = |axis: usize| {
            let entry = |column: usize| i64::from((rows[axis][column] * gyration_ratios[axis]).0);
            let jacobian =
                round_shift(entry(2) * x - entry(0) * z, Unit::BITS + ARM_BITS - Coefficient::BITS);
            Coefficient((jacobian as i32).clamp(-Coefficient::LIMIT.0, Coefficient::LIMIT.0))
        };
        [jacobian(0), jacobian(1), jacobian(2)]
    }
}

impl ContactRows<3, Quaternion> for Rows {
    type Batch<L: Lanes> = Batch<L>;

    #[inline]
    fn update(&mut self, touch: &ContactInput<'_, 3, Quaternion>) {
        update::update(self, touch);
    }

    #[inline]
    fn resembles(&self, other: &Self, tilt: Unit, angle: Unit, tolerance: Speed) -> bool {
        let is_near = |a: i32, b: i32, most: i32| a.abs_diff(b) <= most as u32;
        let is_turned_alike = |a: Quaternion, b: Quaternion, angle: Unit| {
            (0..4).all(|it| is_near(a.0[it].0, b.0[it].0, angle.0 / 2))
        };
        let is_placed_alike = |(a, b): (&Anchor, &Anchor)| {
            let most = angle.0 >> (Unit::BITS - ARM_BITS - 2);
            (a.coefficient, a.gyration_ratios) == (b.coefficient, b.gyration_ratios)
                && is_turned_alike(a.frame, b.frame, angle)
                && is_near(a.radius, b.radius, most)
                && (0..3).all(|axis| is_near(a.arm[axis], b.arm[axis], most))
        };
        let deepest = |it: &Self| it.gaps.iter().take(it.count as usize).min().map_or(0, |it| it.0);
        self.count.min(other.count) > 2
            && is_turned_alike(self.frame, other.frame, tilt)
            && self.sides.iter().zip(&other.sides).all(is_placed_alike)
            && is_near(deepest(self), deepest(other), tolerance.0)
    }

    #[inline]
    fn normal(&self) -> Direction {
        Axes::new(self.frame).column(1)
    }

    #[inline(always)]
    fn share(&self) -> Unit {
        Unit(self.sides[0].coefficient)
    }

    #[inline(always)]
    fn points(&self) -> impl Iterator<Item = Row<3>> {
        (0..self.count as usize).map(|point| Row {
            jacobians: [self.jacobians(0, point), self.jacobians(1, point)],
            gap: self.gaps[point],
            impulse: self.impulses[point],
        })
    }

    #[inline]
    fn load(&self) -> i64 {
        self.impulses.iter().map(|it| i64::from(it.0)).sum()
    }

    #[inline]
    fn release(&mut self) {
        (self.impulses, self.friction_impulses) = ([Speed::ZERO; 4], [Speed::ZERO; 3]);
    }

    fn is_valid(&self) -> bool {
        let is_frame = |frame: Quaternion| frame.is_valid() || frame.0 == [Unit::ZERO; 4];
        let is_anchor = |anchor: &Anchor, most: i32| {
            is_frame(anchor.frame)
                && anchor.arm.iter().all(|it| (-ARM_LIMIT..=ARM_LIMIT).contains(it))
                && (0..=RADIUS_LIMIT).contains(&anchor.radius)
                && anchor.gyration_ratios.iter().all(|it| (Unit::ZERO..=Unit::ONE).contains(it))
                && (0..=most).contains(&anchor.coefficient)
        };
        let is_point = |point: usize| {
            let is_used = (point as i32) < self.count;
            let [gap, impulse] =
                if is_used { [Speed::GAP_LIMIT, IMPULSE_LIMIT] } else { [Speed::ZERO; 2] };
            self.gaps[point].is_within(gap)
                && (Speed::ZERO..=impulse).contains(&self.impulses[point])
        };
        is_frame(self.frame)
            && is_anchor(&self.sides[0], Unit::ONE.0)
            && is_anchor(&self.sides[1], 16 * Coefficient::ONE.0)
            && (0..=4).contains(&self.count)
            && (0..4).all(is_point)
            && self.friction_impulses.iter().all(|it| it.is_within(Speed::IMPULSE_LIMIT))
            && (self.count > 1 || self.friction_impulses[2] == Speed::ZERO)
    }

    #[inline(always)]
    fn prepare<'a, L: Lanes>(
        rows: impl Fn(usize) -> &'a Self,
        surface: [L; 4],
        context: &SolverContext,
    ) -> Batch<L> {
        Batch::new(rows, surface, context)
    }

    #[inline(always)]
    fn warm_start<L: Lanes>(batch: &Batch<L>, bodies: &mut [LaneVelocity<L>; 2]) {
        batch.warm_start(bodies);
    }

    /// Friction waits for the rigid pass: solving it here too keeps heavy loads rocking.
    #[inline(always)]
    fn solve<L: Lanes>(
        batch: &mut Batch<L>,
        bodies: &mut [LaneVelocity<L>; 2],
        context: &SolverContext,
    ) {
        batch.push_apart(bodies, Some(L::splat(-context.max_push.0)));
    }

    #[inline(always)]
    fn relax<L: Lanes>(
        batch: &mut Batch<L>,
        bodies: &mut [LaneVelocity<L>; 2],
        moved: &[LaneVelocity<L>; 2],
    ) {
        batch.move_gaps(moved);
        // With the normals last, a heavy load on a light body stops rocking several times sooner.
        batch.solve_friction(bodies);
        batch.push_apart(bodies, None);
    }

    const CHANGED_QUADS: &'static [usize] = &[quad::GAPS, quad::IMPULSES, quad::FRICTION];

    #[inline(always)]
    fn changed<L: Lanes>(batch: &Batch<L>, quad: usize) -> [L; 4] {
        match quad {
            quad::GAPS => batch.used_gaps(),
            quad::IMPULSES => batch.impulses,
            _ => [
                batch.friction_impulses[0],
                batch.friction_impulses[1],
                batch.friction_impulses[2],
                batch.count,
            ],
        }
    }

    #[inline(always)]
    fn quads_mut(&mut self) -> &mut [Quad] {
        bytemuck::cast_mut::<Self, [Quad; quad::COUNT]>(self)
    }
}
