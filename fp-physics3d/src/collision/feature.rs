//! The face, edge or corner that a core shape turns toward a direction.

use crate::{
    geometry::{CoreShape, outward},
    number::{Direction, Length, Unit, Vector, other_axes, signed, vector},
    orientation::Transform,
};
use arrayvec::ArrayVec;
use fp_physics_core::foundation;

/// A face of more corners than this is thinned out.
pub(super) const MAX_CORNERS: usize = 16;
/// The cosine and sine of 30°: a cylinder's cap stands in as a polygon of twelve corners.
const TWELFTH: [Unit; 2] = [Unit(929_887_697), Unit::HALF];
/// A cap that is tilted less than this keeps its corners where they are, and so their impulses.
const LEVEL: Unit = Unit::per_mille(20);

/// Corners in order. Clipping one face to another can double their number.
pub(super) type Polygon = ArrayVec<Vector, { 2 * MAX_CORNERS }>;

/// Adds the corners of the feature, counter-clockwise from outside, and returns a face's normal.
pub(super) fn facing(
    core_shape: &CoreShape<'_>,
    toward: Direction,
    corners: &mut Polygon,
) -> Option<Direction> {
    match *core_shape {
        CoreShape::Point(point) => corners.push(point),
        CoreShape::Segment(ends) => corners.extend(ends),
        CoreShape::Cuboid(half) => {
            let axis = most_aligned(toward);
            let ((i, j), is_low) = (other_axes(axis), toward[axis].0 < 0);
            let mut corner = half;
            corner[axis] = signed(half[axis], is_low);
            for flipped in if is_low { [j, i, j, i] } else { [i, j, i, j] } {
                corners.push(corner);
                corner[flipped] = -corner[flipped];
            }
            return Some(signed(Direction::axis(axis), is_low));
        }
        CoreShape::Cylinder { half_height, radius } if toward[1].abs() > Unit::per_mille(707) => {
            let is_low = toward[1].0 < 0;
            let is_level = toward[0].abs() + toward[2].abs() < LEVEL;
            let start = if is_level { [Unit::ONE, Unit::ZERO] } else { [toward[0], toward[2]] };
            let [mut x, mut z] = (outward(start[0].0.into(), start[1].0.into()) * radius).0;
            let [cos, sin] = [TWELFTH[0], signed(TWELFTH[1], is_low)];
            for _ in 0..12 {
                corners.push(vector(x, signed(half_height, is_low), z));
                (x, z) = (x * cos + z * sin, z * cos - x * sin);
            }
            return Some(signed(Direction::UP, is_low));
        }
        CoreShape::Cylinder { .. } => {
            let foundation::Vector([x, y, z]) = core_shape.support(toward);
            corners.extend([vector(x, y, z), vector(x, -y, z)]);
        }
        CoreShape::Hull(hull) => {
            let face = hull.facing(toward);
            let ring = hull.face_corners(face);
            let kept = ring.iter().step_by(ring.len().div_ceil(MAX_CORNERS).max(1));
            corners.extend(kept.map(|&corner| hull.corners[usize::from(corner)]));
            return Some(face.normal);
        }
        CoreShape::Triangle(triangle) => {
            let (normal, [a, b, c]) =
                (triangle.normal().unwrap_or(Direction::UP), triangle.corners);
            let is_back = normal.dot(toward).0 < 0;
            corners.extend(if is_back { [a, c, b] } else { [a, b, c] });
            return Some(signed(normal, is_back));
        }
    }
    None
}

/// [`facing`] for a core shape in another frame.
pub(super) fn facing_in(
    frame: &Transform,
    core_shape: &CoreShape<'_>,
    toward: Direction,
    corners: &mut Polygon,
) -> Option<Direction> {
    let normal = facing(core_shape, frame.unrotate(toward), corners);
    corners.iter_mut().for_each(|corner| *corner = frame.apply(*corner));
    normal.map(|it| frame.axes.rotate_direction(it))
}

/// The coordinate axis that is most nearly parallel to a direction.
#[inline(always)]
pub(super) fn most_aligned(direction: Direction) -> usize {
    let [x, y, z] = direction.0.map(Unit::abs);
    if x >= y && x >= z { 0 } else { 1 + usize::from(z > y) }
}

/// The edge of a feature that is farthest along a direction.
pub(super) fn leading_edge(corners: &[Vector], toward: Direction) -> Option<[Vector; 2]> {
    let count = corners.len();
    if count <= 2 {
        return corners.try_into().ok();
    }
    let top = (0..count).max_by_key(|&corner| corners[corner].along(toward))?;
    let slope = |other: &Vector| {
        let edge = *other - corners[top];
        edge.along(toward).ratio(edge.max_abs().max(Length(1)))
    };
    let other =
        [1, count - 1].map(|step| corners[(top + step) % count]).into_iter().max_by_key(slope)?;
    Some([corners[top], other])
}
