//! Principal axes, and the motion of a free body about them.

use super::{Axes, Quaternion};
use crate::number::{Direction, Length, SoftFloat, Vector, other_axes};
use core::array;
use fp_math::precise;
use fp_physics_core::{
    foundation::{self, Speed, round_shift},
    geometry::{Orientation, Precession},
};

/// Jacobi's method converges quadratically, and needs about eight.
const MAX_ROTATIONS: usize = 24;
/// Products of inertia under 2^-24 of the trace are rounding errors.
const NEGLIGIBLE: Length = Length(1 << 24);

/// The principal axes of these second moments, and the squared radius of gyration about each.
/// Axes that are principal already stay as they are.
pub(crate) fn principal_axes(spread: [[SoftFloat; 3]; 3]) -> (Quaternion, [SoftFloat; 3]) {
    let trace: SoftFloat = (0..3).map(|axis| spread[axis][axis]).sum();
    let rows =
        spread.map(|row| foundation::Vector(row.map(|it| Length((it / trace).to_fixed(48)))));
    let (mut rotation, mut moments) = (Quaternion::IDENTITY, rows);
    for _ in 0..MAX_ROTATIONS {
        let product = |axis: usize| moments[other_axes(axis).0][other_axes(axis).1];
        let axis = (0..3).max_by_key(|&axis| product(axis).abs()).unwrap_or(0);
        if product(axis).abs() < NEGLIGIBLE {
            break;
        }
        // Of the angles that clear this product, the one within an eighth of a turn.
        let (i, j) = other_axes(axis);
        let (rise, run) = (2 * product(axis).0, (moments[i][i] - moments[j][j]).0);
        let angle = precise::atan2(if run < 0 { -rise } else { rise }, run.abs()) / 2;
        let turn = Quaternion::about(Direction::axis(axis), Length(angle));
        rotation = rotation.compose(turn).renormalized();
        moments = seen_from(&rows, &Axes::new(rotation));
    }
    let along: [SoftFloat; 3] = array::from_fn(|axis| match rotation == Quaternion::IDENTITY {
        true => spread[axis][axis],
        false => SoftFloat::from_fixed(moments[axis][axis].0.max(0), 48) * trace,
    });
    (rotation, [0, 1, 2].map(other_axes).map(|(i, j)| along[i] + along[j]))
}

/// `Rᵀ M R` for a symmetric `M`.
fn seen_from(rows: &[Vector; 3], axes: &Axes) -> [Vector; 3] {
    let image = |axis: usize| foundation::Vector(rows.map(|row| row.along(axes.column(axis))));
    array::from_fn(|axis| axes.inverse().rotate(image(axis)))
}

/// The constants of Euler's equations.
///
/// With spins `s` and inverse radii of gyration `t`, they read `ds_i = a_i s_j s_k`, where
/// `a_i = t_i² (t_k² - t_j²) / (t_i t_j t_k)`. The three `a` add up to zero, so the motion splits
/// into two plane rotations of `s`, and each keeps the energy `|s|²` at any step size.
pub(crate) fn precession(turns @ [x, y, z]: [SoftFloat; 3]) -> Precession {
    if (x == y && y == z) || turns.iter().any(|it| it.is_zero()) {
        return Precession::default();
    }
    let squares = turns.map(|it| it * it);
    let per_product = (turns[0] * turns[1] * turns[2]).recip();
    // Splitting about the middle axis makes a symmetric top exact.
    let is_middle = |axis: usize| {
        let (j, k) = other_axes(axis);
        turns[j].min(turns[k]) <= turns[axis] && turns[axis] <= turns[j].max(turns[k])
    };
    let middle = (0..2).find(|&axis| is_middle(axis)).unwrap_or(2);
    let (after, before) = other_axes(middle);
    let rate = |i: usize| {
        let (j, k) = other_axes(i);
        squares[i] * (squares[k] - squares[j]) * per_product
    };
    Precession {
        rates: [rate(after).shifted(-1), rate(before)],
        middle_axis: middle as u32,
        ..Default::default()
    }
}

/// Those equations over one tick: half of one rotation, the other, and the second half.
pub(crate) fn precess(spin: [Speed; 3], precession: &Precession) -> [Speed; 3] {
    let ([outer, inner], middle) = (precession.rates, precession.middle_axis as usize);
    let (after, before) = other_axes(middle);

    let start = spin.map(|it| i64::from(it.0));
    let mut spin = start;
    for (axis, rate, pivot) in
        [(after, outer, before), (before, inner, after), (after, outer, before)]
    {
        let angle = rate.scale(spin[pivot]);
        if angle != 0 {
            let (sin, cos) = precise::sin_cos(angle);
            let (sin, cos, own, shared) =
                (i64::from(sin), i64::from(cos), spin[axis], spin[middle]);
            spin[axis] = round_shift(cos * own + sin * shared, 30);
            spin[middle] = round_shift(cos * shared - sin * own, 30);
        }
    }
    // Rounding may have added a few raw units, which the largest component gives back.
    let energy = |spin: [i64; 3]| spin.iter().map(|it| it * it).sum::<i64>();
    let largest = (0..3).max_by_key(|&axis| spin[axis].abs()).unwrap_or(0);
    while energy(spin) > energy(start) && spin[largest] != 0 {
        spin[largest] -= spin[largest].signum();
    }
    spin.map(Speed::clamped)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{Float, Random, real};
    use glam::{DMat3, DVec3};

    #[test]
    fn principal_axes_diagonalise_the_moments() {
        let mut random = Random::new(3);
        for round in 0..2000 {
            let mut moments = random.vector(1.0).float().abs() * [1e-6, 1.0, 1e6][round % 3];
            moments.y = if round % 5 == 0 { moments.x } else { moments.y };
            let turned = |rotation: Quaternion, moments: DVec3| {
                let axes = DMat3::from_quat(rotation.float());
                axes * DMat3::from_diagonal(moments) * axes.transpose()
            };
            let spread = turned(random.rotation(), moments);
            let (axes, radii) = principal_axes(spread.to_cols_array_2d().map(|it| it.map(real)));
            let trace = moments.element_sum();
            let inertia = DMat3::IDENTITY * trace - spread;
            let found = turned(axes, DVec3::from(radii.map(Float::float)));
            assert!(found.abs_diff_eq(inertia, trace * 3e-7), "{found} {inertia}");
        }
    }

    #[test]
    fn precession_follows_eulers_equations_and_adds_no_energy() {
        let mut random = Random::new(4);
        for _ in 0..100 {
            let radii = random.vector(0.2).float() + 0.5;
            let turns = radii.to_array().map(|it| real(4096.0 / 60.0 / it));
            let mut spin = random.vector(1.5).0.map(|it| Speed((it.0 >> 12) as i32));
            let float =
                |spin: [Speed; 3]| DVec3::from(spin.map(|it| f64::from(it.0) / 1_048_576.0));
            let (mut omega, inertia) = (float(spin) / radii, radii * radii);
            for _ in 0..60 {
                let before = float(spin).length_squared();
                spin = precess(spin, &precession(turns));
                assert!(float(spin).length_squared() <= before);
                for _ in 0..20 {
                    let change = |omega: DVec3| (inertia * omega).cross(omega) / inertia / 1200.0;
                    omega += change(omega + change(omega) / 2.0);
                }
            }
            assert!((float(spin) / radii).abs_diff_eq(omega, 0.02), "{omega} {spin:?}");
        }
    }
}
