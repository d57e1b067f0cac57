//! One joint during a tick.

use super::{
    block::{ANY, Block, MAX_ROWS, Pinned},
    drive::Drive,
    fixed::{held, times},
    limb::Limb,
    row::Row,
};
use crate::{
    dynamics::solver::Velocities,
    foundation::{Direction, Length, SoftFloat, Vector, wide},
    geometry::Orientation,
    state::JointKind,
};
use core::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Constraint<const D: usize, O> {
    pub joint: u32,
    pub kind: JointKind,
    pub limbs: [u32; 2],
    pub block: Block,
    pub rows: Range<usize>,
    /// One for each row after the locks.
    pub drives: Range<usize>,
    /// From each centre of mass to its anchor, in the body's frame.
    pub arms: [Vector<D>; 2],
    pub frames: [O; 2],
    pub aim: O,
    /// From the first centre to the second, as the tick began.
    pub apart: Vector<D>,
    /// The arm at which a turn is measured as a speed.
    pub radius: Length,
    /// Turn an error of length, and one of angle, into the speed that makes it in a sub-step.
    pub gains: [i64; 2],
    /// The length of a rod.
    pub length: Length,
    /// Of a hinge, and what it is about.
    pub angle: Length,
    pub axle: Direction<D>,
    /// Which of a spherical joint's rows it has: those that drive it, twist, and swing.
    pub parts: [bool; 3],
    /// The most that the first `D` drives may apply together, so that no direction is favoured.
    pub shared_limit: Option<i64>,
    /// Turns an impulse into a force.
    pub force_per_impulse: SoftFloat,
    /// The linear and the angular impulse past which it breaks.
    pub breaking: Option<[i64; 2]>,
    pub is_broken: bool,
}

/// Calls a method that is compiled for the joint's [form](Pinned).
macro_rules! by_form {
    ($it:ident.$method:ident $arguments:tt) => {
        match ($it.kind, D) {
            (JointKind::Revolute, 2) | (JointKind::Spherical, 3) => $it.$method::<D> $arguments,
            (JointKind::Revolute, 3) => $it.$method::<5> $arguments,
            _ => $it.$method::<ANY> $arguments,
        }
    };
}

impl<const D: usize, O: Orientation<D>> Constraint<D, O> {
    /// Makes the rows for where the bodies now are, and applies the last sub-step's impulses.
    #[inline(always)]
    pub(super) fn warm_start(
        &mut self,
        limbs: &[Limb<D, O>],
        rows: &mut [Row<D>],
        drives: &mut [Drive],
        velocities: &mut Velocities<D>,
        is_first: bool,
    ) {
        self.place(limbs, rows, drives);
        by_form!(self.factorise_and_apply(rows, velocities));
        for (drive, index) in drives.iter_mut().zip(self.block.locks..) {
            // A target's spring is for the body's whole mass, wherever it is held.
            let is_unscaled = is_first && self.kind != JointKind::Target;
            if let Some(spring) = drive.spring.as_mut().filter(|_| is_unscaled) {
                spring.give = times(spring.give, self.block.rigid_diagonal(rows, index));
            }
            if !rows[index].is_idle {
                drive.aim(rows[index].entry(index));
            }
        }
    }

    #[inline(never)]
    fn factorise_and_apply<const N: usize>(
        &self,
        rows: &mut [Row<D>],
        velocities: &mut Velocities<D>,
    ) {
        let block = Pinned::<D, N>(self.block);
        block.factorise(rows);
        block.apply(rows, |index| rows[index].impulse, velocities);
    }

    /// One pass: with errors pushed back, or to take that push out of the velocities again.
    #[inline(always)]
    pub(super) fn solve(
        &self,
        rows: &mut [Row<D>],
        drives: &mut [Drive],
        velocities: &mut Velocities<D>,
        is_pushing: bool,
    ) {
        by_form!(self.pass(rows, drives, velocities, is_pushing));
    }

    #[inline(never)]
    fn pass<const N: usize>(
        &self,
        rows: &mut [Row<D>],
        drives: &mut [Drive],
        velocities: &mut Velocities<D>,
        is_pushing: bool,
    ) {
        let block = Pinned::<D, N>(self.block);
        let (locks, speeds) = (block.locks(), block.speeds(rows, velocities, is_pushing));
        let mut changes = [0; MAX_ROWS];
        for (index, row) in (locks..).zip(&rows[locks..]).filter(|(_, row)| !row.is_idle) {
            let earlier = (locks..index).map(|it| wide(row.entry(it), changes[it]));
            let speed = speeds[index] + held::<32, 58>(earlier.sum());
            let (drive, diagonal) = (&mut drives[index - locks], row.entry(index));
            changes[index] = drive.solve(speed, diagonal, row.inverse, is_pushing);
            if let Some(limit) = self.shared_limit.filter(|_| index + 1 == locks + D) {
                hold_together::<D>(drives, &mut changes[locks..], limit);
            }
        }
        block.hold(rows, &speeds, &mut changes);
        rows.iter_mut().zip(&changes).for_each(|(row, change)| row.impulse += change);
        block.apply(rows, |index| changes[index], velocities);
    }

    /// Whether its load has passed what breaks it.
    #[inline(always)]
    pub(super) fn is_overloaded(&self, rows: &[Row<D>]) -> bool {
        self.breaking.is_some_and(|limits| {
            let mut loads = resultants(rows).into_iter().zip(limits);
            loads.any(|(load, limit)| load.dot_wide(load) > wide(limit, limit))
        })
    }
}

/// Scales the impulses of the first `D` motors, or else springs, down to a length of `limit`.
fn hold_together<const D: usize>(drives: &mut [Drive], changes: &mut [i64], limit: i64) {
    fn impulse(drive: &mut Drive) -> Option<&mut i64> {
        let spring = drive.spring.as_mut().map(|it| &mut it.impulse);
        drive.motor.as_mut().map(|it| &mut it.impulse).or(spring)
    }
    let wanted =
        Vector::<D>::from_fn(|axis| Length(impulse(&mut drives[axis]).map_or(0, |it| *it)));
    if wanted.dot_wide(wanted) > wide(limit, limit) {
        let held = wanted.direction().unwrap_or_default() * Length(limit);
        for axis in 0..D {
            let change = held[axis].0 - wanted[axis].0;
            impulse(&mut drives[axis]).into_iter().for_each(|it| *it += change);
            changes[axis] += change;
        }
    }
}

/// The sum of the linear impulses, and of the angular ones, in world axes.
pub(super) fn resultants<const D: usize>(rows: &[Row<D>]) -> [Vector<D>; 2] {
    let mut sums = [Vector::ZERO; 2];
    for row in rows {
        sums[usize::from(row.is_angular)] += row.direction * Length(row.impulse);
    }
    sums
}
