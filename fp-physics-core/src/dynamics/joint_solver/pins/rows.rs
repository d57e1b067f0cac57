//! The rows of a batch of pins, solved as in [`block`](crate::dynamics::joint_solver::block).
//!
//! The first `D` rows pin the point. A hinge has two more locks in 3D, and then its drive. In a
//! batch with hinges, a spherical joint has zeros in those, which change none of its bits.

#![expect(clippy::needless_range_loop, reason = "one index serves several small arrays")]

use super::super::{
    block::{GIVE, PUSH},
    drive::MAX_PUSH,
};
use super::{
    MAX_IMPULSE,
    anchors::{Anchors, BOUND, dot},
    drive::Drives,
    hinge_locks,
    seed::Seed,
};
use crate::{
    foundation::{Coefficient, Lanes, Speed, Unit, spin_axes},
    geometry::LaneVelocity,
};

const MAX_ROWS: usize = 6;
/// The fractional bits of an entry of `K`, which levers of 15 keep under 256.
pub(super) const MATRIX_BITS: u32 = 21;
/// Those of the inverse of a diagonal entry. Such an entry is at least 1/8.
pub(super) const INVERSE_BITS: u32 = 27;
/// Those of an entry of `L`, which is then under 64.
const UNDER_BITS: u32 = 23;

/// A fraction of the 64-bit solver, as a [`Unit`].
#[inline(always)]
pub(super) fn unit<L: Lanes>(fraction: i64) -> L {
    L::splat((fraction >> (32 - Unit::BITS)) as i32)
}

/// The speed at which a gap is closed.
#[inline(always)]
pub(super) fn push_of<L: Lanes>(gap: L) -> L {
    gap.scale(unit(PUSH), Unit::BITS).clamp_to(L::splat((MAX_PUSH >> (32 - Speed::BITS)) as i32))
}

#[derive(Clone, Copy)]
struct Row<const D: usize, L> {
    /// With the first body's negated.
    levers: [[L; D]; 2],
    /// The levers times the shares.
    responses: [[L; D]; 2],
    push: L,
    impulse: L,
    inverse: L,
    /// `L`, up to the diagonal.
    under: [L; MAX_ROWS - 1],
}

#[derive(Clone, Copy)]
pub(super) struct Rows<const D: usize, L> {
    pub has_hinges: bool,
    anchors: Anchors<D, L>,
    shares: [L; 2],
    drives: Drives<L>,
    drive_diagonal: L,
    rows: [Row<D, L>; MAX_ROWS],
}

/// The sum of the products of both bodies' levers with their factors.
#[inline(always)]
fn leverage<const D: usize, L: Lanes>(levers: &[[L; D]; 2], factors: [&[L]; 2], bits: u32) -> L {
    let mut sum = levers[0][0].times(factors[0][0]) + levers[1][0].times(factors[1][0]);
    for axis in 1..spin_axes(D) {
        sum = sum + levers[0][axis].times(factors[0][axis]);
        sum = sum + levers[1][axis].times(factors[1][axis]);
    }
    L::narrow_clamped(sum, bits)
}

/// Methods with an `N` are for a batch with that many rows.
impl<const D: usize, L: Lanes> Rows<D, L> {
    const LOCKS: usize = hinge_locks(D);

    #[inline(always)]
    pub(super) fn blank() -> Self {
        let (zero, levers) = (L::zero(), [[L::zero(); D]; 2]);
        let under = [zero; MAX_ROWS - 1];
        let row =
            Row { levers, responses: levers, push: zero, impulse: zero, inverse: zero, under };
        Self {
            has_hinges: false,
            anchors: Anchors::blank(),
            shares: [zero; 2],
            drives: Drives::new([zero; 4], [zero; 2]),
            drive_diagonal: zero,
            rows: [row; MAX_ROWS],
        }
    }

    /// Takes a seed for each lane.
    #[inline(always)]
    pub(super) fn fill(&mut self, seeds: &[&Seed<D>], has_hinges: bool) {
        macro_rules! gather {
            ($($field:tt)+) => {
                L::gather(
                    #[inline(always)]
                    |lane| seeds[lane].$($field)+,
                )
            };
        }
        let [share_a, share_b, radius_a, radius_b] = gather!(weights);
        (self.has_hinges, self.shares) = (has_hinges, [share_a, share_b]);
        self.anchors.fill(seeds, [radius_a, radius_b], has_hinges);
        let impulses = [gather!(impulses[0]), gather!(impulses[1])];
        for row in 0..Self::LOCKS {
            self.rows[row].impulse = impulses[row / 4][row % 4];
        }
        self.drives = Drives::new(gather!(drive), [impulses[1][1], impulses[1][2]]);
    }

    /// What a [`Pin`](super::Pin) keeps, and nonzero where a motor is running.
    #[inline(always)]
    pub(super) fn outcome(&self) -> ([[L; 4]; 2], L) {
        let Drives { motor_impulse, limit_impulse, .. } = self.drives;
        let mut outcome =
            [[L::zero(); 4], [L::zero(), motor_impulse, limit_impulse, self.anchors.angle]];
        for row in 0..Self::LOCKS {
            outcome[row / 4][row % 4] = self.rows[row].impulse;
        }
        (outcome, self.drives.running())
    }

    /// Makes the rows for where the bodies now are, and applies the last sub-step's impulses.
    #[inline(always)]
    pub(super) fn warm_start<const N: usize>(&mut self, bodies: &mut [LaneVelocity<L>; 2]) {
        self.place::<N>();
        let mut impulses = [self.drives.motor_impulse + self.drives.limit_impulse; N];
        for index in 0..N {
            self.factorise(index);
            if index < Self::LOCKS {
                impulses[index] = self.rows[index].impulse;
            }
        }
        self.apply(&impulses, bodies);
    }

    #[inline(always)]
    fn place<const N: usize>(&mut self) {
        for side in 0..2 {
            for axis in 0..spin_axes(D) {
                let point = self.anchors.point_levers(side, axis);
                for index in 0..N {
                    // The locks are about y and z, and the drive is about x.
                    let lever = match index.checked_sub(D) {
                        None => point[index],
                        Some(turn) => self.anchors.turn_lever(side, axis, (turn + 1) % D),
                    };
                    let lever = if side == 0 { L::zero() - lever } else { lever };
                    self.rows[index].levers[side][axis] = lever;
                    self.rows[index].responses[side][axis] =
                        lever.scale(self.shares[side], Unit::BITS);
                }
            }
        }
        for index in 0..N.min(Self::LOCKS) {
            let gap =
                if index < D { self.anchors.gap[index] } else { self.anchors.lean(index + 1 - D) };
            self.rows[index].push = push_of(gap);
        }
        if N > Self::LOCKS {
            self.drives.aim(self.anchors.angle, self.anchors.gain);
        }
    }

    #[inline(always)]
    fn factorise(&mut self, index: usize) {
        let responses = self.rows[index].responses;
        // `L D` for this row.
        let mut scaled = [L::zero(); MAX_ROWS];
        for column in 0..index + 1 {
            let other = &self.rows[column];
            let bits = 2 * Coefficient::BITS - MATRIX_BITS;
            let mut left = leverage(&other.levers, [&responses[0], &responses[1]], bits);
            if column > 0 {
                left = left - dot(&other.under, &scaled, column, UNDER_BITS);
            }
            scaled[column] = left;
            if column < index {
                let bits = MATRIX_BITS + INVERSE_BITS - UNDER_BITS;
                self.rows[index].under[column] = L::narrow_clamped(left.times(other.inverse), bits);
            }
        }
        let linear = if index < D { 1 << MATRIX_BITS } else { 0 };
        let give = if index < Self::LOCKS { (GIVE >> (32 - MATRIX_BITS)) as i32 } else { 0 };
        let diagonal =
            (scaled[index] + L::splat(linear + give)).max(L::splat(1 << (MATRIX_BITS - 3)));
        // Read as `reciprocal` reads it, the entry is eight times itself.
        self.rows[index].inverse = diagonal.reciprocal();
        self.drive_diagonal = diagonal;
    }

    /// Follows the bodies' move.
    #[inline(always)]
    pub(super) fn follow<const N: usize>(&mut self, moved: &[LaneVelocity<L>; 2]) {
        self.anchors.follow(moved, N > Self::LOCKS);
    }

    /// One pass: with errors pushed back, or to take that push out of the velocities again.
    #[inline(always)]
    pub(super) fn solve<const N: usize>(
        &mut self,
        bodies: &mut [LaneVelocity<L>; 2],
        is_pushing: bool,
    ) {
        let mut speeds = [L::zero(); N];
        for index in 0..N {
            let (row, [a, b]) = (&self.rows[index], &*bodies);
            let mut speed = leverage(&row.levers, [&a[D..], &b[D..]], Coefficient::BITS);
            if index < D {
                speed = speed + (b[index] - a[index]);
            }
            if is_pushing && index < Self::LOCKS {
                speed = speed + row.push + row.impulse.scale(unit(GIVE), Unit::BITS);
            }
            speed = speed.clamp_to(L::splat(BOUND));
            speeds[index] =
                if index > 0 { speed - dot(&row.under, &speeds, index, UNDER_BITS) } else { speed };
        }

        let mut changes = [L::zero(); N];
        if N > Self::LOCKS {
            let inverse = self.rows[N - 1].inverse;
            changes[N - 1] =
                self.drives.solve(speeds[N - 1], self.drive_diagonal, inverse, is_pushing);
        }
        for index in (0..N.min(Self::LOCKS)).rev() {
            let mut excess =
                L::narrow_clamped(self.rows[index].inverse.times(speeds[index]), INVERSE_BITS);
            if index + 1 < N {
                let mut later = self.rows[N - 1].under[index].times(changes[N - 1]);
                for other in index + 1..N - 1 {
                    later = later + self.rows[other].under[index].times(changes[other]);
                }
                excess = excess + L::narrow_clamped(later, UNDER_BITS);
            }
            let row = &mut self.rows[index];
            let impulse = (row.impulse - excess).clamp_to(L::splat(MAX_IMPULSE));
            (changes[index], row.impulse) = (impulse - row.impulse, impulse);
        }
        self.apply(&changes, bodies);
    }

    #[inline(always)]
    fn apply<const N: usize>(&self, impulses: &[L; N], bodies: &mut [LaneVelocity<L>; 2]) {
        for side in 0..2 {
            let body = &mut bodies[side];
            for axis in 0..D {
                let change = impulses[axis].scale(self.shares[side], Unit::BITS);
                body[axis] = if side == 0 { body[axis] - change } else { body[axis] + change };
            }
            for axis in 0..spin_axes(D) {
                let mut sum = self.rows[0].responses[side][axis].times(impulses[0]);
                for index in 1..N {
                    sum = sum + self.rows[index].responses[side][axis].times(impulses[index]);
                }
                body[D + axis] = body[D + axis] + L::narrow_clamped(sum, Coefficient::BITS);
            }
        }
    }
}
