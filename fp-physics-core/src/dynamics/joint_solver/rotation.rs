//! Rotations in lanes.

use super::{
    lane_math::{UNIT_BITS, abs, angle_of, dot, mul, per_mille, scaled},
    setup::TURN_BITS,
};
use crate::foundation::{Lanes, spin_axes};

/// A cosine and a sine in 2D, and a quaternion's x, y, z and w in 3D, with [`UNIT_BITS`].
#[derive(Clone, Copy)]
pub(super) struct LaneRotation<const D: usize, L>(pub [L; 4]);

/// `1 - x/a (1 - x/b (...))`, by Horner's rule, from the innermost divisor.
#[inline(always)]
fn series<L: Lanes>(square: L, divisors: [i32; 5]) -> L {
    const ONE: i32 = 1 << UNIT_BITS;
    let (mut sum, mut factorial) = (L::zero(), divisors.iter().product::<i32>());
    for divisor in divisors {
        sum = (L::splat((ONE + factorial / 2) / factorial) - sum).scale(square, UNIT_BITS);
        factorial /= divisor;
    }
    L::splat(ONE) - sum
}

impl<const D: usize, L: Lanes> LaneRotation<D, L> {
    /// The rotation by an angular vector with [`TURN_BITS`].
    #[inline(always)]
    pub(super) fn from_turn(turn: &[L; D]) -> Self {
        // A quaternion takes half the angle. The series needs under 1, so a larger angle is divided
        // by 32, and its rotation squared five times.
        let (axes, halves) = (spin_axes(D), D as u32 - 2);
        let mut largest = L::zero();
        for &part in &turn[..axes] {
            largest = largest.max(abs(part));
        }
        let is_large = L::splat(1 << (TURN_BITS - 1 + halves)).less_than(largest);
        let factor = L::select(is_large, L::splat(1 << 2), L::splat(1 << 7));
        let angles = scaled(*turn, factor, 7 + TURN_BITS - UNIT_BITS + halves);
        let square = dot(&angles, &angles, axes, UNIT_BITS);
        let mut cosine = series(square, [90, 56, 30, 12, 2]);
        let mut sines = scaled(angles, series(square, [110, 72, 42, 20, 6]), UNIT_BITS);
        for _ in 0..if L::any(is_large) { 5 } else { 0 } {
            let doubled = scaled(sines, cosine, UNIT_BITS - 1);
            let squared = mul(cosine, cosine, UNIT_BITS) - dot(&sines, &sines, axes, UNIT_BITS);
            cosine = L::select(is_large, squared, cosine);
            for axis in 0..axes {
                sines[axis] = L::select(is_large, doubled[axis], sines[axis]);
            }
        }
        Self(if D == 2 {
            [cosine, sines[0], cosine, cosine]
        } else {
            [sines[0], sines[1], sines[D - 1], cosine]
        })
    }

    /// `inner`, and then `self`.
    #[inline(always)]
    pub(super) fn compose(self, Self([x, y, z, w]): Self) -> Self {
        let [a, b, c, d] = self.0;
        if D == 2 {
            let cosine = L::narrow(a.times(x) - b.times(y), UNIT_BITS);
            return Self([cosine, L::narrow(a.times(y) + b.times(x), UNIT_BITS), z, w]);
        }
        Self([
            L::narrow(d.times(x) + a.times(w) + b.times(z) - c.times(y), UNIT_BITS),
            L::narrow(d.times(y) + b.times(w) + c.times(x) - a.times(z), UNIT_BITS),
            L::narrow(d.times(z) + c.times(w) + a.times(y) - b.times(x), UNIT_BITS),
            L::narrow(d.times(w) - a.times(x) - b.times(y) - c.times(z), UNIT_BITS),
        ])
    }

    /// `other`, as seen from this one. In 3D its w is not negative, so it goes the short way.
    #[inline(always)]
    pub(super) fn relative(self, other: Self) -> Self {
        let (zero, [x, y, z, w]) = (L::zero(), self.0);
        if D == 2 {
            return Self([x, zero - y, z, w]).compose(other);
        }
        let Self(mut parts) = Self([x, y, z, zero - w]).compose(other);
        let is_long = parts[3].less_than(zero);
        for part in &mut parts {
            *part = L::select(is_long, zero - *part, *part);
        }
        Self(parts)
    }

    /// The angle about x, or in the plane, of a [`relative`](Self::relative) rotation.
    #[inline(always)]
    pub(super) fn twist(self) -> L {
        if D == 2 {
            return angle_of(self.0[0], self.0[1]);
        }
        let half = angle_of(self.0[3], self.0[0]);
        half + half
    }

    /// Where it takes each axis.
    #[inline(always)]
    pub(super) fn axes(self) -> [[L; D]; D] {
        let ([x, y, z, w], mut axes) = (self.0, [[L::zero(); D]; D]);
        if D == 2 {
            (axes[0][0], axes[0][1], axes[1][0], axes[1][1]) = (x, y, L::zero() - y, x);
            return axes;
        }
        let (xx, yy, zz) = (x.times(x), y.times(y), z.times(z));
        let (xy, xz, yz) = (x.times(y), x.times(z), y.times(z));
        let (wx, wy, wz) = (w.times(x), w.times(y), w.times(z));
        let half = per_mille::<L>(500).times(per_mille(1000));
        let halves = [
            [half - yy - zz, xy + wz, xz - wy],
            [xy - wz, half - xx - zz, yz + wx],
            [xz + wy, yz - wx, half - xx - yy],
        ];
        for (entry, &half) in axes.as_flattened_mut().iter_mut().zip(halves.as_flattened()) {
            *entry = L::narrow(half, UNIT_BITS - 1);
        }
        axes
    }
}

/// The sum of each axis times a component: a matrix, given by its columns, times a vector.
#[inline(always)]
pub(super) fn combine<const D: usize, L: Lanes>(axes: &[[L; D]; D], components: &[L]) -> [L; D] {
    let mut vector = axes[0];
    for (row, entry) in vector.iter_mut().enumerate() {
        let mut sum = axes[0][row].times(components[0]);
        for column in 1..D {
            sum = sum + axes[column][row].times(components[column]);
        }
        *entry = L::narrow_clamped(sum, UNIT_BITS);
    }
    vector
}
