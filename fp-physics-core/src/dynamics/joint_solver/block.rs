//! A joint's rows, solved together.
//!
//! With the symbols of [`ContactRows`](crate::geometry::ContactRows), impulses `λ` change the rows'
//! speeds `u` by `K λ`, where the inverse of the effective mass is
//!
//! ```text
//! K_ij = n_i·n_j + share_a l_ai·l_aj + share_b l_bi·l_bj
//! ```
//!
//! The locked rows come first, and are eliminated by the factorisation `K = L D Lᵀ`. What is left of
//! `K` is what the other rows feel while the locks hold, so a motor or a limit at the end of a long
//! arm is met in one pass.
//!
//! In the pass that corrects errors, the locks are soft constraints:
//!
//! ```text
//! u + PUSH × error + (1 / KEEP - 1) K λ = 0
//! ```
//!
//! The last term must follow `K`. It is what makes a warm-started impulse decay, and without enough
//! of it along every direction, nets and closed loops shake themselves apart.

use super::{
    drives::Drives,
    lane_math::{
        BOUND, Factor, MATRIX_BITS, MIN_PIVOT, UNIT_BITS, bounded, dot, leading_dot, mul, per_mille,
    },
    layout::{Layout, MAX_ROWS},
    setup::{GAIN_BITS, JACOBIAN_BITS},
};
use crate::{
    foundation::{Lanes, Speed, spin_axes},
    geometry::LaneVelocity,
};

/// The fastest that an error is corrected: 100 solver units a second.
const MAX_PUSH: i32 = 100 << Speed::BITS;
/// The fractional bits of an entry of `L`.
const LOWER_BITS: u32 = 23;

/// How each lane's locks and limits give.
#[derive(Clone, Copy)]
pub(super) struct JointSoftness<L> {
    /// `PUSH`, the part of an error that a pass corrects.
    push: L,
    /// `KEEP`, the part of a rigid constraint's impulse that a soft one keeps.
    pub keep: L,
    /// The same for a drive's load on the locks: see `JointBatch::set_drive_keep`.
    pub drive_keep: L,
}

impl<L: Lanes> JointSoftness<L> {
    /// The stiffness is `PUSH × KEEP / (1 - KEEP)` times the effective mass over the sub-step squared.
    /// Where a light body lies between heavy ones, the impulses lag behind the error, and a stiffness
    /// above the sum of the passes' gains on velocity feeds a slow swing. That sum is 2.6, and 8.6 when
    /// struck. The calm pair is better damped, so that a load comes to rest; the other survives a whip.
    #[inline(always)]
    pub(super) fn new(is_struck: bool, is_calm: L::Mask) -> Self {
        let keeps = if is_struck { [963, 935] } else { [886, 806] };
        let keep = L::select(is_calm, per_mille(keeps[0]), per_mille(keeps[1]));
        Self { push: L::select(is_calm, per_mille(320), per_mille(600)), keep, drive_keep: keep }
    }

    /// The speed at which an error, given as a speed, is corrected.
    #[inline(always)]
    pub(super) fn correction(&self, error: L) -> L {
        error.scale(self.push, UNIT_BITS).clamp_to(L::splat(MAX_PUSH))
    }
}

#[derive(Clone, Copy)]
pub(super) struct JointRow<const D: usize, L> {
    /// What it pushes along, or turns about.
    pub direction: [L; D],
    /// Its angular Jacobian in each body, with the first's negated.
    pub jacobians: [[L; D]; 2],
    /// Its coordinate, which for a lock is its error.
    pub position: L,
    /// Turns a change of that into the speed that makes it in a sub-step.
    pub gain: L,
    pub impulse: L,
    /// Its entry of `D`, and the inverse of that.
    pub pivot: L,
    pub inverse: Factor<L>,
    /// The spin that a unit of impulse gives each body.
    responses: [[L; D]; 2],
    /// Left of the diagonal: `L` under the locks, and then what is left of `K`.
    entries: [[L; D]; D],
}

#[derive(Clone, Copy)]
pub(super) struct Block<const D: usize, L> {
    /// Flattened, they are enough for any joint: 4 in 2D and 9 in 3D.
    pub rows: [[JointRow<D, L>; D]; D],
    pub shares: [L; 2],
    pub softness: JointSoftness<L>,
    /// The gain on a lock's velocity in the pass that does not correct errors.
    pub relaxation: L,
}

/// The sum of the products of both bodies' angular Jacobians with their factors.
#[inline(always)]
fn angular_dot<const D: usize, L: Lanes>(
    jacobians: &[[L; D]; 2],
    factors: [&[L]; 2],
    bits: u32,
) -> L {
    let mut sum = jacobians[0][0].times(factors[0][0]) + jacobians[1][0].times(factors[1][0]);
    for axis in 1..spin_axes(D) {
        sum = sum
            + jacobians[0][axis].times(factors[0][axis])
            + jacobians[1][axis].times(factors[1][axis]);
    }
    L::narrow_clamped(sum, bits)
}

/// Visits each of the first `count` rows. The calls are written out, so that the loops within them have
/// constant bounds.
#[inline(always)]
fn each_row<const D: usize, const IS_REVERSED: bool>(count: usize, mut visit: impl FnMut(usize)) {
    macro_rules! rows {
        ($($step:literal)+) => {$(
            if const { $step < D * D } {
                let index = if IS_REVERSED { MAX_ROWS.min(D * D) - 1 - $step } else { $step };
                if index < count {
                    visit(index);
                }
            }
        )+};
    }
    rows!(0 1 2 3 4 5 6 7);
}

impl<const D: usize, L: Lanes> Block<D, L> {
    #[inline(always)]
    pub(super) fn blank() -> Self {
        let (zero, vector) = (L::zero(), [L::zero(); D]);
        let row = JointRow {
            direction: vector,
            jacobians: [vector; 2],
            position: zero,
            gain: zero,
            impulse: zero,
            pivot: zero,
            inverse: Factor { fraction: zero, scale: zero },
            responses: [vector; 2],
            entries: [vector; D],
        };
        let softness = JointSoftness { push: zero, keep: zero, drive_keep: zero };
        Self { rows: [[row; D]; D], shares: [zero; 2], softness, relaxation: zero }
    }

    /// `mobilities` are each body's share for each principal axis, or less where it is damped.
    #[inline(always)]
    pub(super) fn factorise(&mut self, layout: &Layout, mobilities: &[[L; D]; 2]) {
        let (rows, count) = (self.rows.as_flattened_mut(), layout.count.min(MAX_ROWS.min(D * D)));
        each_row::<D, false>(
            count,
            #[inline(always)]
            |index| {
                let (above, [row, ..]) = rows.split_at_mut(index) else { return };
                for side in 0..2 {
                    for axis in 0..spin_axes(D) {
                        row.responses[side][axis] =
                            row.jacobians[side][axis].scale(mobilities[side][axis], UNIT_BITS);
                    }
                }
                let (responses, bits) =
                    ([&row.responses[0][..], &row.responses[1]], 2 * JACOBIAN_BITS - MATRIX_BITS);
                // `L D` for this row. A joint's linear rows are at right angles to each other.
                let mut scaled = [L::zero(); MAX_ROWS];
                for (column, other) in above.iter().enumerate() {
                    let mut entry = angular_dot(&other.jacobians, responses, bits);
                    if column > 0 && layout.locks > 0 {
                        let under = leading_dot(
                            other.entries.as_flattened(),
                            &scaled[..column],
                            layout.locks,
                            LOWER_BITS,
                        );
                        entry = bounded(entry - under);
                    }
                    scaled[column] = entry;
                    if column < layout.locks {
                        entry = other.inverse.apply_shifted(entry, LOWER_BITS - MATRIX_BITS);
                    }
                    row.entries.as_flattened_mut()[column] = entry;
                }
                let linear = if layout.rows[index].0.is_linear() { 1 << MATRIX_BITS } else { 0 };
                let diagonal = angular_dot(&row.jacobians, responses, bits) + L::splat(linear);
                // The added part outweighs the rounding, so that the longest arms stay stable.
                let mut pivot = diagonal + diagonal.shift_right(20);
                if index > 0 && layout.locks > 0 {
                    pivot = pivot
                        - leading_dot(
                            row.entries.as_flattened(),
                            &scaled[..index],
                            layout.locks,
                            LOWER_BITS,
                        );
                }
                row.pivot = pivot.max(L::splat(MIN_PIVOT)).min(L::splat(BOUND));
                row.inverse = Factor::inverse(row.pivot);
                // A row about an axis that neither body can turn about takes no impulse.
                row.inverse.scale =
                    L::select(L::zero().less_than(diagonal), row.inverse.scale, L::zero());
            },
        );
    }

    /// One pass: with errors pushed back, or to take that push out of the velocities again.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        layout: &Layout,
        drives: &mut Drives<D, L>,
        bodies: &mut [LaneVelocity<L>; 2],
        is_biased: bool,
    ) {
        let (zero, count) = (L::zero(), layout.count.min(MAX_ROWS.min(D * D)));
        let (locks, rows) = (layout.locks.min(count), self.rows.as_flattened_mut());
        let mut relative = [zero; D];
        for (axis, relative) in relative.iter_mut().enumerate() {
            *relative = bodies[1][axis] - bodies[0][axis];
        }
        // Forward substitution. A driven row ends with the speed that it has once the locks hold.
        let (mut speeds, mut biases) = ([zero; MAX_ROWS], [zero; MAX_ROWS]);
        each_row::<D, false>(
            count,
            #[inline(always)]
            |index| {
                let (row, coordinate) = (&rows[index], layout.rows[index].0);
                let mut speed =
                    angular_dot(&row.jacobians, [&bodies[0][D..], &bodies[1][D..]], JACOBIAN_BITS);
                if index < D && layout.has_point() {
                    speed = speed + relative[index];
                } else if coordinate.is_linear() {
                    speed = speed + dot(&row.direction, &relative, D, UNIT_BITS);
                }
                let lower = row.entries.as_flattened();
                if index > 0 && locks > 0 {
                    speed =
                        bounded(speed) - leading_dot(lower, &speeds[..index], locks, LOWER_BITS);
                }
                speeds[index] = bounded(speed);
                if is_biased && index < locks {
                    let bias = self.softness.correction(mul(row.position, row.gain, GAIN_BITS));
                    biases[index] = if index > 0 {
                        bounded(bias - dot(lower, &biases, index, LOWER_BITS))
                    } else {
                        bias
                    };
                }
            },
        );

        let mut changes = [zero; MAX_ROWS];
        for index in locks..count {
            let mut speed = speeds[index];
            if index > locks {
                let entries = &rows[index].entries.as_flattened()[locks..];
                speed =
                    bounded(speed + dot(entries, &changes[locks..], index - locks, MATRIX_BITS));
            }
            drives.solve(
                layout,
                index,
                &rows[index],
                speed,
                is_biased.then_some(self.softness.keep),
            );
            for index in if drives.share_limit(layout, index) { locks } else { index }..=index {
                changes[index] = drives.impulse(layout, index) - rows[index].impulse;
            }
        }

        // Back substitution. `fresh` is what each row's impulse has beyond the part that is kept.
        let (mut fresh, keep) = (changes, self.softness.keep);
        each_row::<D, true>(
            count,
            #[inline(always)]
            |index| {
                let old = rows[index].impulse;
                if index < locks {
                    let excess = match is_biased {
                        true => speeds[index] + biases[index],
                        false => speeds[index].scale(self.relaxation, UNIT_BITS),
                    };
                    let rigid = old - rows[index].inverse.apply(excess);
                    let mut impulse = if is_biased { rigid.scale(keep, UNIT_BITS) } else { rigid };
                    if index + 1 < count {
                        let mut later =
                            rows[index + 1].entries.as_flattened()[index].times(fresh[index + 1]);
                        for other in index + 2..MAX_ROWS.min(D * D) {
                            if other >= count {
                                break;
                            }
                            later = later
                                + rows[other].entries.as_flattened()[index].times(fresh[other]);
                        }
                        impulse = impulse - L::narrow_clamped(later, LOWER_BITS);
                    }
                    changes[index] = bounded(impulse) - old;
                }
                rows[index].impulse = old + changes[index];
                fresh[index] = match is_biased {
                    true => {
                        let keep = if index < locks { keep } else { self.softness.drive_keep };
                        rows[index].impulse - old.scale(keep, UNIT_BITS)
                    }
                    false => changes[index],
                };
            },
        );
        self.apply(layout, &changes, bodies);
    }

    /// Applies an impulse along each row.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        layout: &Layout,
        impulses: &[L; MAX_ROWS],
        bodies: &mut [LaneVelocity<L>; 2],
    ) {
        let (rows, nothing) = (self.rows.as_flattened(), L::zero().times(L::zero()));
        let mut linear = [L::zero(); D];
        match layout.has_point() {
            true => linear.copy_from_slice(&impulses[..D]),
            false => linear = self.resultant(layout, impulses, true),
        }
        let mut spins = [[nothing; D]; 2];
        for (row, &impulse) in rows.iter().zip(impulses).take(layout.count) {
            for (spin, responses) in spins.iter_mut().zip(&row.responses) {
                for axis in 0..spin_axes(D) {
                    spin[axis] = spin[axis] + responses[axis].times(impulse);
                }
            }
        }
        for (side, (body, spin)) in bodies.iter_mut().zip(spins).enumerate() {
            for axis in 0..spin_axes(D) {
                body[D + axis] = body[D + axis] + L::narrow_clamped(spin[axis], JACOBIAN_BITS);
            }
            for axis in 0..D {
                let change = linear[axis].scale(self.shares[side], UNIT_BITS);
                body[axis] = if side == 0 { body[axis] - change } else { body[axis] + change };
            }
        }
    }

    /// Leaves some lanes with no effect on their bodies.
    #[inline(always)]
    pub(super) fn disable(&mut self, lanes: L::Mask) {
        let responses = self
            .rows
            .as_flattened_mut()
            .iter_mut()
            .flat_map(|row| row.responses.as_flattened_mut());
        for value in responses.chain(&mut self.shares) {
            *value = L::select(lanes, L::zero(), *value);
        }
    }

    #[inline(always)]
    pub(super) fn impulses(&self) -> [L; MAX_ROWS] {
        let mut impulses = [L::zero(); MAX_ROWS];
        for (impulse, row) in impulses.iter_mut().zip(self.rows.as_flattened()) {
            *impulse = row.impulse;
        }
        impulses
    }

    /// The sum of the linear rows' impulses, or of the angular ones', in the world's axes.
    #[inline(always)]
    pub(super) fn resultant(
        &self,
        layout: &Layout,
        impulses: &[L; MAX_ROWS],
        is_linear: bool,
    ) -> [L; D] {
        let (mut sums, mut resultant) = ([L::zero().times(L::zero()); D], [L::zero(); D]);
        let count = if is_linear { D } else { spin_axes(D) };
        for (index, row) in
            self.rows.as_flattened().iter().enumerate().take(layout.count.min(MAX_ROWS))
        {
            if layout.rows[index].0.is_linear() == is_linear {
                for (sum, &part) in sums.iter_mut().zip(&row.direction).take(count) {
                    *sum = *sum + part.times(impulses[index]);
                }
            }
        }
        for (resultant, sum) in resultant.iter_mut().zip(sums) {
            *resultant = L::narrow_clamped(sum, UNIT_BITS);
        }
        resultant
    }
}
