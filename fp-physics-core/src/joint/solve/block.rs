//! A joint's rows, solved together.
//!
//! A row is as in [`space::contact`](crate::space::ContactRows), and one that only turns measures
//! at the joint's radius. Impulses `λ` change the rows' speeds `u` by `K λ`, where
//!
//! ```text
//! K_ij = n_i·n_j + share_a l_ai·l_aj + share_b l_bi·l_bj
//! ```
//!
//! The locked rows come first. They are stiff springs, `u + PUSH × gap + GIVE × λ = 0`, and are
//! eliminated by the factorisation `K + GIVE = L D Lᵀ`. What is left of `K` is what the other rows
//! feel while the locks hold, so a motor or a limit at the end of a long lever is met in one pass.

use super::fixed::{Inverse, MAX_IMPULSE, ONE, held, times, within};
use crate::{
    number::{Direction, Speed, Unit, spin_axes, wide},
    solver::Motions,
};

/// Three locks, three drives and two limits.
pub(super) const MAX_ROWS: usize = 8;

/// For a spring of a quarter of the sub-step rate and a damping ratio of 2: the part of an error
/// that a sub-step corrects.
pub(super) const PUSH: i64 = ONE * 282 / 1000;
/// The speed that the same spring yields to a unit of impulse.
pub(super) const GIVE: i64 = ONE * 114 / 1000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<const D: usize> {
    /// What it pushes along, or turns about.
    pub direction: Direction<D>,
    pub is_angular: bool,
    /// A limit that is out of reach.
    pub is_idle: bool,
    /// With the first body's negated.
    pub levers: [[i64; D]; 2],
    /// Of a lock: `PUSH × gap`.
    pub push: i64,
    /// All that it applies.
    pub impulse: i64,
    /// Of its diagonal entry.
    pub inverse: Inverse,
    /// Up to the diagonal: `L` under the locks, with 40 fractional bits; then what is left of `K`.
    entries: [[i64; D]; D],
}

impl<const D: usize> Row<D> {
    pub(super) const EMPTY: Self = Self {
        direction: Direction::axis(0),
        is_angular: false,
        is_idle: false,
        levers: [[0; D]; 2],
        push: 0,
        impulse: 0,
        inverse: Inverse::ZERO,
        entries: [[0; D]; D],
    };

    #[inline(always)]
    pub(super) fn entry(&self, column: usize) -> i64 {
        self.entries.as_flattened()[column]
    }

    #[inline(always)]
    fn speed(&self, [a, b]: &[&[i32]; 2]) -> i64 {
        let mut sum = 0;
        for axis in 0..spin_axes(D) {
            sum += wide(self.levers[0][axis], a[D + axis].into());
            sum += wide(self.levers[1][axis], b[D + axis].into());
        }
        let turning = (sum >> Speed::BITS) as i64;
        if self.is_angular {
            return turning;
        }
        let along = |axis: usize| i64::from(b[axis] - a[axis]) * i64::from(self.direction[axis].0);
        turning + ((0..D).map(along).sum::<i64>() >> (Speed::BITS + Unit::BITS - 32))
    }
}

/// The two bodies of a joint, and how many of its rows are locks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub slots: [u32; 2],
    pub shares: [i64; 2],
    pub locks: usize,
}

impl Block {
    #[inline(always)]
    pub(super) fn factorise<const D: usize>(&self, rows: &mut [Row<D>]) {
        for index in 0..rows.len() {
            let (above, below) = rows.split_at_mut(index);
            let row = &mut below[0];
            if row.is_idle {
                continue;
            }
            let responses: [[i64; D]; 2] = core::array::from_fn(|side| {
                row.levers[side].map(|lever| (wide(lever, self.shares[side]) >> 32) as i64)
            });
            let (direction, is_angular) = (row.direction, row.is_angular);
            let coupling = |other: &Row<D>| {
                let mut sum = 0;
                for axis in 0..spin_axes(D) {
                    sum += wide(responses[0][axis], other.levers[0][axis]);
                    sum += wide(responses[1][axis], other.levers[1][axis]);
                }
                let along = (0..D).map(|axis| direction[axis].times(other.direction[axis]));
                let linear = if is_angular || other.is_angular { 0 } else { along.sum() };
                (sum >> 32) as i64 + (linear >> (2 * Unit::BITS - 32))
            };
            let own = coupling(row);

            // `L D` for this row.
            let mut scaled = [0; MAX_ROWS];
            let taken = |scaled: &[i64], row: &Row<D>, count: usize| {
                held::<40, 62>((0..count).map(|it| wide(scaled[it], row.entry(it))).sum())
            };
            for (column, other) in above.iter().enumerate() {
                let left = match other.is_idle {
                    true => 0,
                    false => coupling(other) - taken(&scaled, other, column.min(self.locks)),
                };
                scaled[column] = left;
                row.entries.as_flattened_mut()[column] =
                    if column < self.locks { other.inverse.ratio(left) } else { left };
            }
            // The added part outweighs the rounding, so that the longest levers stay stable.
            let left = (own - taken(&scaled, row, index.min(self.locks))).max(0) + (own >> 27);
            let diagonal = if index < self.locks { left + GIVE } else { left.max(Inverse::LEAST) };
            row.entries.as_flattened_mut()[index] = diagonal;
            row.inverse = if own == 0 { Inverse::ZERO } else { Inverse::new(diagonal) };
        }
    }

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

    /// One pass. `drive` is given the speeds of the rows after the locks, as they would be once
    /// those are met, and sets the changes of their impulses.
    #[inline(always)]
    pub(super) fn solve<const D: usize>(
        &self,
        rows: &mut [Row<D>],
        motions: &mut Motions<D>,
        is_pushing: bool,
        drive: impl FnOnce(&[Row<D>], &[i64; MAX_ROWS], &mut [i64; MAX_ROWS]),
    ) {
        let words = [motions.words(self.slots[0]), motions.words(self.slots[1])];
        let (mut speeds, mut changes) = ([0; MAX_ROWS], [0; MAX_ROWS]);
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_idle) {
            let mut speed = row.speed(&words);
            if is_pushing && index < self.locks {
                speed += row.push + (wide(GIVE, row.impulse) >> 32) as i64;
            }
            let earlier = (0..index.min(self.locks)).map(|it| wide(row.entry(it), speeds[it]));
            speeds[index] = speed - held::<40, 60>(earlier.sum());
        }
        drive(rows, &speeds, &mut changes);
        for index in (0..self.locks).rev() {
            let later = (index + 1..rows.len()).map(|it| wide(rows[it].entry(index), changes[it]));
            let excess = rows[index].inverse.times(speeds[index]) + held::<40, 58>(later.sum());
            let impulse = rows[index].impulse;
            changes[index] = within(impulse - excess, MAX_IMPULSE) - impulse;
        }
        rows.iter_mut().zip(changes).for_each(|(row, change)| row.impulse += change);
        self.apply(rows, |index| changes[index], motions);
    }

    /// Applies an impulse of magnitude under 2^18 along each row.
    #[inline(always)]
    pub(super) fn apply<const D: usize>(
        &self,
        rows: &[Row<D>],
        impulse_of: impl Fn(usize) -> i64,
        motions: &mut Motions<D>,
    ) {
        for side in 0..2 {
            let share = self.shares[side];
            if share == 0 {
                continue;
            }
            let (mut linear, mut angular) = ([0; D], [0; D]);
            for (index, row) in rows.iter().enumerate() {
                let impulse = impulse_of(index);
                for (sum, &lever) in angular.iter_mut().zip(&row.levers[side]).take(spin_axes(D)) {
                    *sum += wide(impulse, lever);
                }
                if !row.is_angular {
                    for (sum, part) in linear.iter_mut().zip(row.direction.0) {
                        *sum += wide(impulse, part.0.into());
                    }
                }
            }
            let words = motions.words_mut(self.slots[side]);
            // The impulse has 24 fractional bits.
            let mut add = |word: usize, impulse: i64| {
                let change = ((wide(impulse, share) + (1 << 35)) >> 36) as i64;
                words[word] = Speed::clamped(i64::from(words[word]) + change).0;
            };
            let sign = 2 * side as i64 - 1;
            (0..D).for_each(|axis| add(axis, sign * (linear[axis] >> 38) as i64));
            (0..spin_axes(D)).for_each(|axis| add(D + axis, (angular[axis] >> 40) as i64));
        }
    }
}
