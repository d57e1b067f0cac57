//! Vectors and matrices in floats, for scales too fine for fixed point.

use core::array::from_fn;
use fp_math::{Fp, Quat};

pub(super) type Vector = [f64; 3];

pub(super) fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    (0..N).map(|at| a[at] * b[at]).sum()
}

pub(super) fn lerp<const N: usize>(a: [f64; N], b: [f64; N], t: f64) -> [f64; N] {
    from_fn(|at| a[at] + (b[at] - a[at]) * t)
}

pub(super) fn distance<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    let gap: [f64; N] = from_fn(|at| a[at] - b[at]);
    dot(gap, gap).sqrt()
}

/// The point at `t`, 0 to 1, of a cubic Bézier curve.
pub(super) fn bezier<const N: usize>([a, b, c, d]: [[f64; N]; 4], t: f64) -> [f64; N] {
    let middle = lerp(b, c, t);
    lerp(lerp(lerp(a, b, t), middle, t), lerp(middle, lerp(c, d, t), t), t)
}

/// By rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Matrix(pub(super) [Vector; 3]);

impl Matrix {
    pub(super) fn diagonal(scale: Vector) -> Self {
        Self(from_fn(|row| from_fn(|column| if row == column { scale[row] } else { 0.0 })))
    }

    pub(super) fn rotation(rotation: Quat) -> Self {
        let quaternion = rotation.to_array().map(Fp::to_f64);
        let ([x, y, z, w], k) = (quaternion, 2.0 / dot(quaternion, quaternion));
        Self([
            [1.0 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w)],
            [k * (x * y + z * w), 1.0 - k * (x * x + z * z), k * (y * z - x * w)],
            [k * (x * z - y * w), k * (y * z + x * w), 1.0 - k * (x * x + y * y)],
        ])
    }

    pub(super) fn transposed(self) -> Self {
        Self(from_fn(|row| self.0.map(|it| it[row])))
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self(self.0.map(|row| other.transposed().apply(row)))
    }

    pub(super) fn apply(self, vector: Vector) -> Vector {
        self.0.map(|row| dot(row, vector))
    }
}
