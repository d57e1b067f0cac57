//! One row of a joint. It is as in [`ContactRows`](crate::geometry::ContactRows), and one that only
//! turns measures at the joint's radius.

use super::fixed::Inverse;
use crate::foundation::{Direction, Speed, Unit, spin_axes, wide};

/// What a row's linear part is, as far as is known where the code is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Linear {
    Axis(usize),
    None,
    Unknown,
}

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
    pub(super) fn set_entry(&mut self, column: usize, entry: i64) {
        self.entries.as_flattened_mut()[column] = entry;
    }

    #[inline(always)]
    pub(super) fn slides(&self, linear: Linear) -> bool {
        linear == Linear::Unknown && !self.is_angular
    }

    /// `u`, from the two bodies' velocities.
    #[inline(always)]
    pub(super) fn speed(&self, linear: Linear, [a, b]: [&[i32]; 2]) -> i64 {
        let mut sum = 0;
        for axis in 0..spin_axes(D) {
            sum += wide(self.levers[0][axis], a[D + axis].into());
            sum += wide(self.levers[1][axis], b[D + axis].into());
        }
        let mut speed = (sum >> Speed::BITS) as i64;
        if let Linear::Axis(axis) = linear {
            speed += i64::from(b[axis] - a[axis]) << (32 - Speed::BITS);
        } else if self.slides(linear) {
            let along = |it: usize| i64::from(b[it] - a[it]) * i64::from(self.direction[it].0);
            speed += (0..D).map(along).sum::<i64>() >> (Speed::BITS + Unit::BITS - 32);
        }
        speed
    }

    /// The sum of each lever times its factor. Inlined, the factors are widened once for all the
    /// rows, and each product then takes three multiplications.
    #[inline(never)]
    pub(super) fn leverage(&self, factors: &[[i64; D]; 2]) -> i64 {
        let mut sum = 0;
        for (factors, levers) in factors.iter().zip(&self.levers) {
            (0..spin_axes(D)).for_each(|axis| sum += wide(factors[axis], levers[axis]));
        }
        (sum >> 32) as i64
    }

    /// `n·n` of two rows that slide.
    #[inline(always)]
    pub(super) fn alignment(&self, other: &Self) -> i64 {
        let along = (0..D).map(|axis| self.direction[axis].times(other.direction[axis]));
        along.sum::<i64>() >> (2 * Unit::BITS - 32)
    }
}
