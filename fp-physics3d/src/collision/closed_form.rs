//! Distances that need no search. Each gives `None` where it has no good normal to offer.

use super::pair::Pair;
use crate::{
    geometry::{CoreShape, Triangle, outward},
    number::{
        Approach, Direction, Length, Separation, Unit, Vector, cross, fraction, signed, vector,
    },
};
use fp_physics_core::foundation;

/// From one point to another, if the rounding of points found along a line of this size leaves
/// the direction good to 2^-14.
#[inline(always)]
fn between(point: Vector, other: Vector, size: Length) -> Option<Separation> {
    let offset = other - point;
    let normal = offset.direction()?;
    let distance = offset.along(normal);
    (distance.0 > size.0 >> 16).then_some(Separation { distance, normal, point })
}

#[inline]
pub(super) fn to_point(core_shape: &CoreShape<'_>, other: Vector) -> Option<Separation> {
    match *core_shape {
        CoreShape::Point(point) => between(point, other, Length::ZERO),
        CoreShape::Segment(ends @ [start, end]) => {
            between(on_segment(ends, other), other, (end - start).max_abs())
        }
        CoreShape::Cuboid(half) => Some(cuboid_to_point(half, other)),
        CoreShape::Cylinder { half_height, radius } => {
            // A rectangle, in the plane through the axis and the point.
            let side = outward(other[0].0, other[2].0);
            let flat = foundation::Vector([
                foundation::Vector([other[0], other[2]]).along(side),
                other[1],
            ]);
            let found = cuboid_to_point(foundation::Vector([radius, half_height]), flat);
            let ([across, y], [x, z]) = (found.normal.0, (side * found.point[0]).0);
            Some(Separation {
                distance: found.distance,
                normal: foundation::Direction([side[0] * across, y, side[1] * across]),
                point: vector(x, found.point[1], z),
            })
        }
        CoreShape::Triangle(ref triangle) => triangle_to_point(triangle, other),
        CoreShape::Hull(_) => None,
    }
}

fn triangle_to_point(triangle: &Triangle<'_>, other: Vector) -> Option<Separation> {
    let (face, [a, b, c]) = (triangle.normal()?, triangle.corners);
    let beyond = [[a, b], [b, c], [c, a]].into_iter().filter(|&edge| !is_behind(edge, face, other));
    let on_rim = beyond.map(|edge| (on_segment(edge, other), edge));
    match on_rim.min_by_key(|&(it, _)| (other - it).dot_wide(other - it)) {
        Some((mut point, edge @ [start, end])) => {
            let size = (end - start).max_abs();
            // The point is off by 2^-30 of the edge, which would tilt the normal of a short offset.
            if (other - point).max_abs() < size / 64 && !edge.contains(&point) {
                let line = (end - start).direction()?;
                point += line * (other - point).along(line);
            }
            between(point, other, size)
        }
        None => {
            let height = (other - a).along(face);
            let normal = signed(face, height.0 < 0);
            Some(Separation { distance: height.abs(), normal, point: other - face * height })
        }
    }
}

/// Whether a point is on the inner side of an edge of a face that is counter-clockwise about `normal`.
#[inline(always)]
pub(super) fn is_behind([from, to]: [Vector; 2], normal: Direction, point: Vector) -> bool {
    (point - from).dot_wide((to - from).moment(normal)) <= 0
}

/// A cylinder lies within the capsule of the same axis and radius, and shares its side. So the
/// capsules decide if they keep clear, or meet side on.
pub(super) fn cylinder_sides(pair: &Pair<'_>, approach: &Approach) -> Option<Separation> {
    /// The cosine within which a normal is square to an axis.
    const SQUARE: Unit = Unit(1 << 9);
    let capsule = |core_shape: &CoreShape<'_>| match *core_shape {
        CoreShape::Cylinder { half_height, radius } => {
            let end = vector(Length::ZERO, half_height, Length::ZERO);
            Some(([-end, end], radius))
        }
        CoreShape::Segment(ends) => Some((ends, Length::ZERO)),
        _ => None,
    };
    let ([start, end], other_radius) = capsule(pair.second)?;
    let other = [pair.frame.apply(start), pair.frame.apply(end)];
    let (Separation { distance, normal, point }, radius) = match *pair.first {
        CoreShape::Cuboid(half) => (cuboid_to_segment(half, other)?, Length::ZERO),
        ref first => {
            capsule(first).and_then(|(own, radius)| Some((segments(own, other)?, radius)))?
        }
    };
    let distance = distance - radius - other_radius;
    let is_square =
        |radius: Length, axis: Direction| radius == Length::ZERO || axis.dot(normal).abs() < SQUARE;
    // Out of a deeper overlap, the shortest way may be past a cap.
    let is_side_on = distance >= -approach.tolerance
        && is_square(radius, Direction::UP)
        && is_square(other_radius, pair.frame.axes.column(1));
    (is_side_on || approach.is_clear(distance, normal)).then(|| Separation {
        distance,
        normal,
        point: point + normal * radius,
    })
}

#[inline(always)]
fn cuboid_to_point<const D: usize>(
    half: foundation::Vector<D>,
    other: foundation::Vector<D>,
) -> fp_physics_core::geometry::Separation<D> {
    let mut point = other.min(half).max(-half);
    let excess = |axis: usize| other[axis].abs() - half[axis];
    let is_off_a_face = (0..D).filter(|&axis| excess(axis) > Length::ZERO).count() > 1;
    let normal = if is_off_a_face && let Some(normal) = (other - point).direction() {
        normal
    } else {
        let axis =
            (0..D).fold(0, |best, axis| if excess(axis) > excess(best) { axis } else { best });
        point[axis] = signed(half[axis], other[axis].0 < 0);
        signed(foundation::Direction::axis(axis), other[axis].0 < 0)
    };
    fp_physics_core::geometry::Separation { distance: (other - point).along(normal), normal, point }
}

/// The point of a segment that is nearest to another point.
#[inline(always)]
pub(super) fn on_segment([start, end]: [Vector; 2], other: Vector) -> Vector {
    let line = end - start;
    start + line * fraction((other - start).dot_wide(line), line.dot_wide(line))
}

/// The nearest points of two segments.
#[inline]
pub(super) fn on_segments(first: [Vector; 2], second: [Vector; 2]) -> [Vector; 2] {
    // The first line crosses the plane that holds the second and the common normal.
    let (line, other_line) = (first[1] - first[0], second[1] - second[0]);
    let plane = cross(other_line, cross(line, other_line));
    let along = fraction((second[0] - first[0]).dot_wide(plane), line.dot_wide(plane));
    let other = on_segment(second, first[0] + line * along);
    [on_segment(first, other), other]
}

#[inline]
pub(super) fn segments(first: [Vector; 2], second: [Vector; 2]) -> Option<Separation> {
    let [point, other] = on_segments(first, second);
    between(point, other, (first[1] - first[0]).max_abs() + (second[1] - second[0]).max_abs())
}

/// The squared distance to the box is convex along the segment, and its slope is linear between
/// the places where the segment crosses the planes of the faces.
#[inline]
pub(super) fn cuboid_to_segment(
    half: Vector,
    [mut start, mut end]: [Vector; 2],
) -> Option<Separation> {
    let line = end - start;
    let held = |point: Vector| point.min(half).max(-half);
    let slope = |point: Vector| (point - held(point)).dot_wide(line);
    let (mut falling, mut rising) = (slope(start), slope(end));
    let other = if falling >= 0 {
        start
    } else if rising <= 0 {
        end
    } else {
        for (axis, is_low) in [(0, true), (0, false), (1, true), (1, false), (2, true), (2, false)]
        {
            let plane = signed(half[axis], is_low);
            if (start[axis] < plane) != (end[axis] < plane) {
                let crossing =
                    start.lerp(end, (plane - start[axis]).ratio(end[axis] - start[axis]));
                match slope(crossing) {
                    slope @ ..0 => (start, falling) = (crossing, slope),
                    slope => (end, rising) = (crossing, slope),
                }
            }
        }
        start.lerp(end, fraction(-falling, rising - falling))
    };
    between(held(other), other, line.max_abs())
}
