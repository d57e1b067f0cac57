//! Volumes, centroids and second moments.

use super::polytope::Polytope;
use crate::{
    number::{Aabb, Length, SoftFloat, Vector, other_axes},
    orientation::{Axes, Transform},
};
use core::array;
use fp_physics_core::geometry::MassData;

fn over(value: SoftFloat, divisor: i64) -> SoftFloat {
    value / SoftFloat::from_int(divisor)
}

fn diagonal(volume: SoftFloat, moments: [SoftFloat; 3]) -> MassData<3> {
    let entry = |i: usize, j: usize| if i == j { moments[i] / volume } else { SoftFloat::ZERO };
    MassData {
        volume,
        centre: Vector::ZERO,
        spread: array::from_fn(|i| array::from_fn(|j| entry(i, j))),
    }
}

/// Of something with no volume.
pub(super) fn none(centre: Vector) -> MassData<3> {
    MassData { volume: SoftFloat::ZERO, centre, spread: [[SoftFloat::ZERO; 3]; 3] }
}

/// A box grown by `radius`. With two half extents of zero it is a capsule, and with three a ball.
pub(super) fn rounded_cuboid(half_extents: Vector, radius: Length) -> MassData<3> {
    let (half, r) = (half_extents.0.map(Length::to_soft_float), radius.to_soft_float());
    let (disc, ball) = (SoftFloat::PI * r * r, over(SoftFloat::PI * r * r * r, 3).shifted(2));
    // Along an axis the section is a rounded rectangle: constant up to the half extent, and then
    // shrinking over the two caps. `cap[n]` is the integral of its area times depth^n over a cap.
    let along = |axis: usize| {
        let (j, k) = other_axes(axis);
        let (h, flat, sides) =
            (half[axis], (half[j] * half[k]).shifted(2), (half[j] + half[k]).shifted(2));
        let section = flat + sides * r + disc;
        let cap = [
            flat * r + sides * disc.shifted(-2) + ball.shifted(-1),
            (flat.shifted(-1) + over(sides * r, 3) + disc.shifted(-2)) * r * r,
            (over(flat * r, 3) + sides * disc.shifted(-4) + over(ball, 10)) * r * r,
        ];
        slab_with_caps(h, section, cap)
    };
    let axes = [0, 1, 2].map(along);
    // Equal extents must give equal moments to the bit, so each uses its own sum for the volume.
    let volume = axes[0].0;
    MassData { volume, ..diagonal(SoftFloat::ONE, axes.map(|(volume, moment)| moment / volume)) }
}

/// The volume and the second moment along the axis of a prism between two caps.
fn slab_with_caps(
    half: SoftFloat,
    section: SoftFloat,
    cap: [SoftFloat; 3],
) -> (SoftFloat, SoftFloat) {
    let moment =
        half * half * (over(section * half, 3) + cap[0]) + (half * cap[1]).shifted(1) + cap[2];
    ((section * half + cap[0]).shifted(1), moment.shifted(1))
}

/// A cylinder along y, grown by `rounding`.
pub(super) fn rounded_cylinder(
    half_height: Length,
    radius: Length,
    rounding: Length,
) -> MassData<3> {
    let [h, a, r] = [half_height, radius, rounding].map(Length::to_soft_float);
    let (pi, outer) = (SoftFloat::PI, a + r);
    // In a cap the radius at depth y is a + w, with w² = r² - y². These are ∫ w^n dy.
    let (r2, r3) = (r * r, r * r * r);
    let w = [
        r,
        (pi * r2).shifted(-2),
        over(r3, 3).shifted(1),
        over(pi * r2 * r2, 16) * SoftFloat::from_int(3),
    ];
    let cap = [
        a * a * w[0] + (a * w[1]).shifted(1) + w[2],
        (a * a * r2).shifted(-1) + over(a * r3, 3).shifted(1) + (r2 * r2).shifted(-2),
        over(a * a * r3, 3) + (pi * a * r2 * r2).shifted(-3) + over(r2 * r3, 15).shifted(1),
    ];
    let (volume, axial) = slab_with_caps(h, pi * outer * outer, cap.map(|it| pi * it));
    let terms = [w[0], w[1].shifted(2), w[2] * SoftFloat::from_int(6), w[3].shifted(2)];
    let cap_fourths = terms.into_iter().fold(SoftFloat::ZERO, |sum, term| (sum + term) * a)
        + over(r2 * r3, 15).shifted(3);
    let radial = (pi * (outer * outer * outer * outer * h + cap_fourths)).shifted(-1);
    diagonal(volume, [radial, axial, radial])
}

/// A sum over tetrahedra from a point inside.
pub(super) fn polytope(polytope: &Polytope<()>) -> MassData<3> {
    let corners = polytope.corners.iter().map(|it| it.0);
    let origin = Aabb::around(corners.clone()).centre();
    let count = corners.len() as i64;
    let inside = corners.fold(origin, |sum, corner| sum + (corner - origin) / count);
    let (mut volume, mut first, mut second) =
        (SoftFloat::ZERO, [SoftFloat::ZERO; 3], [[SoftFloat::ZERO; 3]; 3]);
    for facet in &polytope.facets {
        let [a, b, c] = facet.corners.map(|corner| polytope.point(corner) - inside);
        let area = (b - a).cross_wide(c - a).map(|it| SoftFloat::from_wide(it, 64));
        let part = over((0..3).map(|axis| area[axis] * a[axis].to_soft_float()).sum(), 6);
        let points = [a, b, c, a + b + c].map(|point| point.0.map(Length::to_soft_float));
        volume = volume + part;
        for i in 0..3 {
            first[i] = first[i] + part * points[3][i].shifted(-2);
            for j in 0..3 {
                second[i][j] = second[i][j] + part * points.iter().map(|it| it[i] * it[j]).sum();
            }
        }
    }
    let mean = first.map(|it| it / volume);
    let spread = |i: usize, j: usize| over(second[i][j] / volume, 20) - mean[i] * mean[j];
    MassData {
        volume,
        centre: inside + Vector::from_fn(|axis| mean[axis].to_length()),
        spread: array::from_fn(|i| array::from_fn(|j| spread(i, j))),
    }
}

/// The same mass data, out of its frame.
pub(super) fn placed(mass_data: MassData<3>, frame: &Transform) -> MassData<3> {
    let Axes(rows) = frame.axes;
    let rows = rows.map(|row| row.0.map(|it| it.to_soft_float()));
    let dot = |a: [SoftFloat; 3], b: [SoftFloat; 3]| {
        (0..3).map(|axis| a[axis] * b[axis]).sum::<SoftFloat>()
    };
    let turned = rows.map(|row| mass_data.spread.map(|column| dot(row, column)));
    let spread = turned.map(|turned| rows.map(|row| dot(turned, row)));
    MassData { centre: frame.apply(mass_data.centre), spread, ..mass_data }
}

/// A capsule between two points.
pub(super) fn capsule([start, end]: [Vector; 2], radius: Length) -> MassData<3> {
    let mut half_extents = Vector::ZERO;
    half_extents[1] = (end - start).length() / 2;
    let upright = rounded_cuboid(half_extents, radius);
    let axis = (end - start).direction().unwrap_or_default().0.map(|it| it.to_soft_float());
    let (across, excess) = (upright.spread[0][0], upright.spread[1][1] - upright.spread[0][0]);
    let entry = |i: usize, j: usize| {
        excess * axis[i] * axis[j] + if i == j { across } else { SoftFloat::ZERO }
    };
    MassData {
        volume: upright.volume,
        centre: start + (end - start) / 2,
        spread: array::from_fn(|i| array::from_fn(|j| entry(i, j))),
    }
}
