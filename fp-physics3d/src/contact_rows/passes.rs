//! The normal rows' passes.
//!
//! # Why nothing wraps
//!
//! In solver units an `i32` holds ±2,048, and a wide sum ±524,288. A pass begins with each velocity
//! and spin within 500. It changes them at most three times (twist, friction, normals), each through
//! [`Lanes::narrow_clamped`] and so by at most 512: 2,036 in all. A row's speed reads spins within
//! 1,524 through two angular Jacobians no longer than 57, which comes to 301,000 at most, and is clamped to 512
//! in turn. Impulses are within 512, so all seven rows together change a spin by under 205,000
//! before the clamp.

use super::{
    batch::{AngularJacobians, BITS, Batch},
    triple::{Triple, add_times, dot, each, times},
};
use fp_physics_core::{
    foundation::Lanes,
    foundation::{Speed, Unit},
    geometry::LaneVelocity,
};

pub(super) type Bodies<L> = [LaneVelocity<L>; 2];

/// The second body's velocity, less the first's.
#[inline(always)]
pub(super) fn relative_velocity<L: Lanes>([a, b]: &Bodies<L>) -> Triple<L> {
    each!(axis in [0, 1, 2] => b[axis] - a[axis])
}

/// The part of a row's speed that comes from spin.
#[inline(always)]
pub(super) fn turning<L: Lanes>(jacobians: &AngularJacobians<L>, [a, b]: &Bodies<L>) -> L::Wide {
    dot(&jacobians[1], &[b[3], b[4], b[5]]) - dot(&jacobians[0], &[a[3], a[4], a[5]])
}

/// What some impulses do to each body, summed exactly and rounded once.
pub(super) struct Change<L: Lanes>([Triple<L::Wide>; 2]);

impl<L: Lanes> Change<L> {
    /// Where a body's velocity starts in its motion, and where its spin does.
    pub(super) const VELOCITY: usize = 0;
    pub(super) const SPIN: usize = 3;

    #[inline(always)]
    pub(super) fn new([a, b]: [&Triple<L>; 2], pushes: [L; 2]) -> Self {
        Self([times(a, pushes[0]), times(b, pushes[1])])
    }

    #[inline(always)]
    pub(super) fn add(&mut self, [a, b]: [&Triple<L>; 2], pushes: [L; 2]) {
        add_times(&mut self.0[0], a, pushes[0]);
        add_times(&mut self.0[1], b, pushes[1]);
    }

    #[inline(always)]
    pub(super) fn apply(self, [a, b]: &mut Bodies<L>, first: usize) {
        each!(axis in [0, 1, 2] => {
            a[first + axis] = a[first + axis] - L::narrow_clamped(self.0[0][axis], BITS);
            b[first + axis] = b[first + axis] + L::narrow_clamped(self.0[1][axis], BITS);
        });
    }
}

impl<L: Lanes> Batch<L> {
    /// Each body's share of an impulse.
    #[inline(always)]
    pub(super) fn pushes(&self, impulse: L) -> [L; 2] {
        let first = impulse.scale(self.share, Unit::BITS);
        [first, impulse - first]
    }

    /// What impulses at the points do to the velocities and to the spins.
    #[inline(always)]
    fn changes(&self, impulses: &[L; 4]) -> [Change<L>; 2] {
        let mut total = self.pushes(impulses[0]);
        let mut spin = Change::new(self.jacobians[0].each_ref(), total);
        each!(point in [1, 2, 3] => if point < self.points {
            let pushes = self.pushes(impulses[point]);
            spin.add(self.jacobians[point].each_ref(), pushes);
            total = [total[0] + pushes[0], total[1] + pushes[1]];
        });
        [Change::new([&self.normal; 2], total), spin]
    }

    #[inline(always)]
    pub(super) fn warm_start(&self, bodies: &mut Bodies<L>) {
        let [mut velocity, mut spin] = self.changes(&self.impulses);
        each!(row in [0, 1] => {
            let pushes = self.pushes(self.friction_impulses[row]);
            velocity.add([&self.tangents[row]; 2], pushes);
            spin.add(self.friction_jacobians[row].each_ref(), pushes);
        });
        if self.points > 1 {
            spin.add(self.friction_jacobians[2].each_ref(), self.pushes(self.friction_impulses[2]));
        }
        velocity.apply(bodies, Change::<L>::VELOCITY);
        spin.apply(bodies, Change::<L>::SPIN);
    }

    #[inline(always)]
    pub(super) fn move_gaps(&mut self, moved: &Bodies<L>) {
        let (parting, limit) =
            (dot(&self.normal, &relative_velocity(moved)), L::splat(Speed::GAP_LIMIT.0));
        each!(point in [0, 1, 2, 3] => if point < self.points {
            let speed = L::narrow_clamped(parting + turning(&self.jacobians[point], moved), BITS);
            self.gaps[point] = (self.gaps[point] + speed).clamp_to(limit);
        });
    }

    /// The change that each point would make to its impulse alone. With `fastest`, which is negative, overlaps
    /// are pushed apart softly.
    #[inline(always)]
    fn changes_alone(&self, bodies: &Bodies<L>, fastest: Option<L>) -> [L; 4] {
        let (zero, parting) = (L::zero(), dot(&self.normal, &relative_velocity(bodies)));
        let mut changes = [zero; 4];
        each!(point in [0, 1, 2, 3] => if point < self.points {
            let (gap, old) = (self.gaps[point], self.impulses[point]);
            let speed = L::narrow_clamped(parting + turning(&self.jacobians[point], bodies), BITS);
            // Across a gap the bodies may close by just that much in a sub-step.
            let bias = match fastest {
                Some(fastest) => gap.max(gap.scale(self.rate, Unit::BITS)).max(fastest),
                None => gap.max(zero),
            };
            let mut new = old - (speed + bias).scale(self.masses[point], BITS);
            if fastest.is_some() {
                new = L::select(zero.less_than(gap), new, new.scale(self.keep, Unit::BITS));
            }
            changes[point] = new - old;
        });
        changes
    }

    /// The best change for all points to make alike, where all of them bear a load.
    #[inline(always)]
    fn common_change(&self, alone: &[L; 4]) -> L {
        let (mut sum, mut least) =
            (alone[0].times(self.common_parts[0]), self.impulses[0] + alone[0]);
        each!(point in [1, 2, 3] => if point < self.points {
            sum = sum + alone[point].times(self.common_parts[point]);
            let is_used = L::splat(point as i32).less_than(self.count);
            least = L::select(is_used, least.min(self.impulses[point] + alone[point]), least);
        });
        L::select(L::zero().less_than(least), L::narrow_clamped(sum, BITS), L::zero())
    }

    /// Solves the points in turn. Each sees the earlier ones through the couplings, so the bodies change only
    /// once. It expects the common change of the later ones, or a box that lands level would be left spinning.
    #[inline(always)]
    pub(super) fn push_apart(&mut self, bodies: &mut Bodies<L>, fastest: Option<L>) {
        let (zero, mut changes) = (L::zero(), self.changes_alone(bodies, fastest));
        let common = if self.points > 1 { self.common_change(&changes) } else { zero };
        each!(point in [0, 1, 2, 3] => if point < self.points {
            let (old, mut change) = (self.impulses[point], changes[point]);
            if self.points > 1 {
                let mut others = common.times(self.later_couplings.get(point).copied().unwrap_or(zero));
                for (earlier, change) in changes.iter().enumerate().take(point) {
                    others = others + change.times(self.couplings[(point * point - point) / 2 + earlier]);
                }
                change = change - L::narrow_clamped(others, BITS);
            }
            self.impulses[point] = (old + change).max(zero).min(L::splat(super::IMPULSE_LIMIT.0));
            changes[point] = self.impulses[point] - old;
        });
        let [velocity, spin] = self.changes(&changes);
        velocity.apply(bodies, Change::<L>::VELOCITY);
        spin.apply(bodies, Change::<L>::SPIN);
    }
}
