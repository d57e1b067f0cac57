//! Two boxes, by their fifteen separating axes, and whatever rests on a face of one.

use super::{
    clip::clip,
    closed_form::on_segments,
    feature::{Polygon, facing_in, most_aligned},
    pair::Pair,
    patch::Patch,
    touching,
};
use crate::{
    number::{Direction, Length, Separation, Unit, Vector, normal_to, other_axes, signed},
    orientation::{Axes, Transform},
};
use fp_math::precise::inverse_sqrt;
use fp_physics_core::foundation::{self, round_wide, wide};

/// The square of the sine of 1/512 radian. Edges more nearly parallel give no axis of their own.
const PARALLEL: i64 = 1 << 42;

/// Fills the patch, and returns a lower bound on the distance.
#[inline]
pub(super) fn collide(pair: &Pair<'_>, [own, other]: [Vector; 2], patch: &mut Patch) -> Length {
    let frame = pair.frame;
    let sizes = Axes(frame.axes.0.map(|row| foundation::Direction(row.0.map(Unit::abs))));
    let (own_axis, own_gap) = widest_face(own, frame.position, sizes.rotate(other));
    if own_gap > patch.limit {
        return own_gap;
    }
    let inverse = frame.inverse();
    let (other_axis, other_gap) = widest_face(other, inverse.position, sizes.inverse().rotate(own));
    let gap = own_gap.max(other_gap);
    if gap > patch.limit {
        return gap;
    }
    // A face wins ties, since it gives more points, and the first's face wins over the second's.
    if let Some((gap, edges)) = widest_edges(frame, &sizes, [own, other], gap + patch.slack()) {
        if gap <= patch.limit {
            cross_edges(pair, edges, gap, patch);
        }
        return gap;
    }
    if other_gap > own_gap + patch.slack() {
        on_face([other, own], other_axis, &inverse, patch);
        for (point, gap) in &mut patch.points {
            *point = frame.apply(*point + patch.normal * *gap);
        }
        patch.normal = -frame.axes.rotate_direction(patch.normal);
    } else {
        on_face([own, other], own_axis, frame, patch);
    }
    // Corners can be near with no face over the other.
    if gap < patch.slop && patch.near_points().next().is_none() {
        patch.points.clear();
        return touching::collide(pair, patch);
    }
    gap
}

/// The axis of a box with the widest gap to a box at `centre` that reaches `extents` along them.
#[inline(always)]
fn widest_face(half: Vector, centre: Vector, extents: Vector) -> (usize, Length) {
    let gap = |axis: usize| (axis, centre[axis].abs() - half[axis] - extents[axis]);
    let wider = |a: (usize, Length), b: (usize, Length)| if b.1 > a.1 { b } else { a };
    wider(wider(gap(1), gap(0)), gap(2))
}

/// The gap across an edge of each box, and their axes, if one is wider than `best`.
#[inline(always)]
fn widest_edges(
    Transform { position, axes: Axes(rows) }: &Transform,
    Axes(sizes): &Axes,
    [own, other]: [Vector; 2],
    mut best: Length,
) -> Option<(Length, [usize; 2])> {
    let times = |length: Length, factor: Unit| wide(length.0, factor.0.into());
    // The matrix is square only to 2^-29, which dividing by a small sine magnifies.
    let error = Length(other.max_abs().0 >> 28);
    let mut found = None;
    for i in 0..3 {
        let (i1, i2) = other_axes(i);
        for j in 0..3 {
            let (j1, j2) = other_axes(j);
            let sine_squared = rows[i1][j].times(rows[i1][j]) + rows[i2][j].times(rows[i2][j]);
            if sine_squared < PARALLEL {
                continue;
            }
            let apart = times(position[i2], rows[i1][j]) - times(position[i1], rows[i2][j]);
            let reach = times(own[i1], sizes[i2][j])
                + times(own[i2], sizes[i1][j])
                + times(other[j1], sizes[i][j2])
                + times(other[j2], sizes[i][j1]);
            let scaled = Length(round_wide(apart.abs() - reach, Unit::BITS)) - error;
            // Dividing by the sine makes an overlap only deeper.
            if scaled <= best.min(Length::ZERO) {
                continue;
            }
            let (mantissa, shift) = inverse_sqrt(sine_squared as u64);
            let gap = wide(scaled.0, mantissa.into()) >> (shift - Unit::BITS);
            if gap > i128::from(best.0) {
                best = Length(gap as i64);
                found = Some((best, [i, j]));
            }
        }
    }
    found
}

fn cross_edges(pair: &Pair<'_>, [i, j]: [usize; 2], gap: Length, patch: &mut Patch) {
    let frame = pair.frame;
    let normal = normal_to(Direction::axis(i), frame.axes.column(j)).unwrap_or(Direction::UP);
    let normal = signed(normal, frame.position.along(normal).0 < 0);
    let edge = |mut corner: Vector, axis: usize| {
        let start = corner;
        corner[axis] = -corner[axis];
        [start, corner]
    };
    let other = edge(pair.second.support(-frame.unrotate(normal)), j).map(|it| frame.apply(it));
    let [point, other] = on_segments(edge(pair.first.support(normal), i), other);
    if (other - point).across(normal).is_within(patch.slop) {
        touching::around(pair, &Separation { distance: gap, normal, point }, patch);
    } else {
        // The lines cross beyond the edges' ends.
        touching::collide(pair, patch);
    }
}

/// Clips the face of the box at `frame` to the face on `axis` of the box at the origin.
#[inline]
fn on_face([own, other]: [Vector; 2], axis: usize, frame: &Transform, patch: &mut Patch) {
    let is_low = frame.position[axis].0 < 0;
    let row = frame.axes.0[axis];
    let facing = most_aligned(row);
    let (j, k) = other_axes(facing);
    let arm = |axis: usize| frame.axes.column(axis) * other[axis];
    let centre = frame.position + signed(arm(facing), (row[facing].0 < 0) == is_low);
    let (u, v) = (arm(j), arm(k));
    let mut corners = Polygon::new();
    corners.extend([centre + u + v, centre - u + v, centre - u - v, centre + u - v]);
    over_face(own, axis, is_low, &mut corners, patch);
}

/// Fills the patch with the part of a feature that is over one face of the box at the origin.
#[inline]
fn over_face(half: Vector, axis: usize, is_low: bool, corners: &mut Polygon, patch: &mut Patch) {
    let ((first, second), slack) = (other_axes(axis), patch.slack());
    for side in [first, second] {
        if corners.iter().any(|corner| corner[side].abs() > half[side] + slack) {
            clip(corners, slack, |corner| corner[side] - half[side]);
            clip(corners, slack, |corner| -corner[side] - half[side]);
        }
    }
    patch.normal = signed(Direction::axis(axis), is_low);
    for &(mut corner) in corners.iter() {
        let gap = signed(corner[axis], is_low) - half[axis];
        corner[axis] = signed(half[axis], is_low);
        patch.add(corner, gap);
    }
}

/// A box and any core shape. Most such pairs are decided by the face that the core shape's centre is
/// before: either it is clear of that face's plane, or its lowest point is over the face.
#[inline]
pub(super) fn collide_any(pair: &Pair<'_>, half: Vector, patch: &mut Patch) -> Length {
    let centre = pair.frame.apply(pair.second.centre());
    let (axis, _) = widest_face(half, centre, Vector::ZERO);
    let ((j, k), is_low) = (other_axes(axis), centre[axis].0 < 0);
    let normal = signed(Direction::axis(axis), is_low);
    let mut point = pair.lowest(normal);
    let distance = signed(point[axis], is_low) - half[axis];
    if distance > patch.limit {
        return distance;
    }
    // A point that is deep in the box must be nearer to this face than to any other.
    let inset = if distance < -patch.slop { -distance } else { Length::ZERO };
    if inset > half[axis] || point[j].abs() > half[j] - inset || point[k].abs() > half[k] - inset {
        return touching::collide(pair, patch);
    }
    let mut corners = Polygon::new();
    facing_in(pair.frame, pair.second, -normal, &mut corners);
    over_face(half, axis, is_low, &mut corners, patch);
    point[axis] = signed(half[axis], is_low);
    patch.include(&Separation { distance, normal, point });
    distance
}
