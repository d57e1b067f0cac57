//! A joint's rows, solved together.
//!
//! Impulses `λ` change the rows' speeds `u` by `K λ`, where
//!
//! ```text
//! K_ij = n_i·n_j + share_a l_ai·l_aj + share_b l_bi·l_bj
//! ```
//!
//! The locked rows come first. They are stiff springs, `u + PUSH × gap + GIVE × λ = 0`, and are
//! eliminated by the factorisation `K + GIVE = L D Lᵀ`. What is left of `K` is what the other rows
//! feel while the locks hold, so a motor or a limit at the end of a long lever is met in one pass.

#![expect(clippy::needless_range_loop, reason = "one index serves several small arrays")]

use super::{
    fixed::{Inverse, ONE, held, times, within},
    row::{Linear, Row},
};
use crate::{
    dynamics::solver::Velocities,
    foundation::{Speed, spin_axes, wide},
    state::MAX_IMPULSE,
};

/// Three locks, three drives and two limits.
pub(super) const MAX_ROWS: usize = 8;

/// For a spring of a quarter of the sub-step rate and a damping ratio of 2: the part of an error
/// that a sub-step corrects.
pub(super) const PUSH: i64 = ONE * 282 / 1000;
/// The speed that the same spring yields to a unit of impulse.
pub(super) const GIVE: i64 = ONE * 114 / 1000;

/// The two bodies of a joint, and how many of its rows are locks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub slots: [u32; 2],
    pub shares: [i64; 2],
    pub locks: usize,
}

impl Block {
    /// The diagonal entry that a row after the locks would have if they did not give at all.
    pub(super) fn rigid_diagonal<const D: usize>(&self, rows: &[Row<D>], index: usize) -> i64 {
        let (mut loads, mut diagonal) = ([0; MAX_ROWS], rows[index].entry(index));
        for lock in (0..self.locks).rev() {
            let later = (lock + 1..self.locks).map(|it| wide(rows[it].entry(lock), loads[it]));
            loads[lock] = (rows[index].entry(lock) >> 8) - held::<40, 58>(later.sum());
            diagonal -= times(GIVE, times(loads[lock], loads[lock]));
        }
        diagonal.max(Inverse::LEAST)
    }
}

/// A block whose code is compiled for the common joints: `N` locks, of which the first `D` pin a
/// point along the world's axes, and no other row slides. An `N` of [`ANY`] serves every joint.
#[derive(Clone, Copy)]
pub(super) struct Pinned<const D: usize, const N: usize>(pub Block);

pub(super) const ANY: usize = 0;

/// Runs the body for each row in turn. It is written out for each lock that is known, so that the
/// loops within it have constant bounds.
macro_rules! each_row {
    ($index:ident in $count:expr, $body:block) => {
        each_row!($index, $body, 0 1 2 3 4);
        for $index in N..$count $body
    };
    ($index:ident, $body:block, $($known:literal)+) => {$(
        if $known < N {
            let $index: usize = $known;
            $body
        }
    )+};
}

impl<const D: usize, const N: usize> Pinned<D, N> {
    #[inline(always)]
    pub(super) fn locks(&self) -> usize {
        if N == ANY { self.0.locks } else { N }
    }

    #[inline(always)]
    fn linear(index: usize) -> Linear {
        match N {
            ANY => Linear::Unknown,
            _ if index < D => Linear::Axis(index),
            _ => Linear::None,
        }
    }

    /// The sum of a row's entries under the first locks, each times its factor.
    #[inline(always)]
    fn under(&self, row: &Row<D>, count: usize, factors: &[i64; MAX_ROWS]) -> i64 {
        let terms = (0..count.min(self.locks())).map(|it| wide(row.entry(it), factors[it]));
        if count == 0 { 0 } else { held::<40, 62>(terms.sum()) }
    }

    #[inline(always)]
    pub(super) fn factorise(&self, rows: &mut [Row<D>]) {
        each_row!(index in rows.len(), {
            let (above, below) = rows.split_at_mut(index);
            if index < N || !below[0].is_idle {
                self.factorise_row(above, &mut below[0]);
            }
        });
    }

    #[inline(always)]
    fn factorise_row(&self, above: &[Row<D>], row: &mut Row<D>) {
        let (index, linear) = (above.len(), Self::linear(above.len()));
        let mut responses = [[0; D]; 2];
        for (side, share) in self.0.shares.into_iter().enumerate() {
            for axis in 0..spin_axes(D) {
                responses[side][axis] = (wide(row.levers[side][axis], share) >> 32) as i64;
            }
        }
        // `L D` for this row.
        let mut scaled = [0; MAX_ROWS];
        each_row!(column in index, {
            if let Some(other) = above.get(column) {
                let mut left = 0;
                if column < N || !other.is_idle {
                    left = other.leverage(&responses) - self.under(other, column, &scaled);
                    if row.slides(linear) && other.slides(linear) {
                        left += row.alignment(other);
                    }
                }
                scaled[column] = left;
                let is_lock = column < self.locks();
                row.set_entry(column, if is_lock { other.inverse.ratio(left) } else { left });
            }
        });
        let is_linear = matches!(linear, Linear::Axis(_)) || row.slides(linear);
        let own = row.leverage(&responses) + if is_linear { ONE } else { 0 };
        // The added part outweighs the rounding, so that the longest levers stay stable.
        let left = (own - self.under(row, index, &scaled)).max(0) + (own >> 27);
        let diagonal = if index < self.locks() { left + GIVE } else { left.max(Inverse::LEAST) };
        row.set_entry(index, diagonal);
        row.inverse = if own == 0 { Inverse::ZERO } else { Inverse::new(diagonal) };
    }

    /// `L⁻¹` times the locks' errors, and then the speeds that the other rows would have once the
    /// locks are met.
    #[inline(always)]
    pub(super) fn speeds(
        &self,
        rows: &[Row<D>],
        velocities: &Velocities<D>,
        is_pushing: bool,
    ) -> [i64; MAX_ROWS] {
        let words = [velocities.words(self.0.slots[0]), velocities.words(self.0.slots[1])];
        let mut speeds = [0; MAX_ROWS];
        each_row!(index in rows.len(), {
            let row = &rows[index];
            if index < N || !row.is_idle {
                let mut speed = row.speed(Self::linear(index), words);
                if is_pushing && index < self.locks() {
                    speed += row.push + (wide(GIVE, row.impulse) >> 32) as i64;
                }
                speeds[index] = speed - self.under(row, index, &speeds);
            }
        });
        speeds
    }

    /// Works out the changes of the locks' impulses, given those of the other rows'.
    #[inline(always)]
    pub(super) fn hold(
        &self,
        rows: &[Row<D>],
        speeds: &[i64; MAX_ROWS],
        changes: &mut [i64; MAX_ROWS],
    ) {
        let locks = self.locks();
        each_row!(from_last in locks, {
            let index = locks - 1 - from_last;
            let term = |it: usize| wide(rows[it].entry(index), changes[it]);
            let later = (index + 1..locks).map(term).sum::<i128>()
                + (locks..rows.len()).map(term).sum::<i128>();
            let row = &rows[index];
            let excess = row.inverse.times(speeds[index]) + held::<40, 58>(later);
            changes[index] = within(row.impulse - excess, MAX_IMPULSE) - row.impulse;
        });
    }

    /// Applies an impulse of magnitude under 2^18 along each row.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        rows: &[Row<D>],
        impulse_of: impl Fn(usize) -> i64,
        velocities: &mut Velocities<D>,
    ) {
        // With 24 fractional bits.
        let mut linear = [0; D];
        each_row!(index in if N == ANY { rows.len() } else { N }, {
            let (row, impulse) = (&rows[index], impulse_of(index));
            if let Linear::Axis(axis) = Self::linear(index) {
                linear[axis] = impulse >> 8;
            } else if row.slides(Self::linear(index)) {
                for (sum, part) in linear.iter_mut().zip(row.direction.0) {
                    *sum += (wide(impulse, part.0.into()) >> 38) as i64;
                }
            }
        });
        self.push::<0>(rows, &impulse_of, linear.map(|it| -it), velocities);
        self.push::<1>(rows, &impulse_of, linear, velocities);
    }

    #[inline(always)]
    fn push<const SIDE: usize>(
        &self,
        rows: &[Row<D>],
        impulse_of: impl Fn(usize) -> i64,
        linear: [i64; D],
        velocities: &mut Velocities<D>,
    ) {
        let share = self.0.shares[SIDE];
        if share == 0 {
            return;
        }
        let mut angular = [0; D];
        each_row!(index in rows.len(), {
            let (impulse, levers) = (impulse_of(index), &rows[index].levers[SIDE]);
            (0..spin_axes(D)).for_each(|axis| angular[axis] += wide(impulse, levers[axis]));
        });
        let words = velocities.words_mut(self.0.slots[SIDE]);
        let mut add = |word: usize, impulse: i64| {
            let change = ((wide(impulse, share) + (1 << 35)) >> 36) as i64;
            words[word] = Speed::clamped(i64::from(words[word]) + change).0;
        };
        (0..D).for_each(|axis| add(axis, linear[axis]));
        (0..spin_axes(D)).for_each(|axis| add(D + axis, (angular[axis] >> 40) as i64));
    }
}
