//! Debug lines.

use super::CoreShape;
use crate::number::{Direction, Length, Unit, Vector, other_axes, perpendicular, signed};
use fp_math::precise::sin_cos;
use fp_physics_core::foundation;

/// A sixteenth of a turn, in radians with 32 fractional bits.
pub(super) const STEP: i64 = 1_686_629_713;

type Line<'a> = &'a mut dyn FnMut(Vector, Vector);

/// Draws a core shape grown by `radius`. A rounded face is drawn moved out along its normal.
pub(super) fn draw(core_shape: &CoreShape<'_>, radius: Length, line: Line<'_>) {
    let axes = [0, 1, 2].map(Direction::axis);
    match *core_shape {
        CoreShape::Point(centre) => {
            (0..3)
                .map(other_axes)
                .for_each(|(i, j)| arc(centre, [axes[i], axes[j]], radius, 16, line));
        }
        CoreShape::Segment([start, end]) => {
            let axis = (end - start).direction().unwrap_or(Direction::UP);
            for side in tube([start, end], axis, radius, line) {
                arc(start, [side, -axis], radius, 8, line);
                arc(end, [side, axis], radius, 8, line);
            }
        }
        CoreShape::Cylinder { half_height, radius: own } => {
            let end = Direction::UP * (half_height + radius);
            tube([-end, end], Direction::UP, own + radius, line);
        }
        CoreShape::Cuboid(half) => {
            for (axis, corner) in (0..3).flat_map(|axis| (0..4).map(move |corner| (axis, corner))) {
                let ((i, j), mut end) = (other_axes(axis), half + Vector::splat(radius));
                (end[i], end[j]) =
                    (signed(end[i], corner & 1 == 0), signed(end[j], corner & 2 == 0));
                line(end - axes[axis] * (end[axis] * 2), end);
            }
        }
        CoreShape::Hull(hull) => {
            for face in &hull.faces {
                let (ring, lift) = (hull.face_corners(face), face.normal * radius);
                let corner = |index: u8| hull.corners[usize::from(index)] + lift;
                let edges = ring.iter().zip(ring.iter().cycle().skip(1));
                // Without rounding, two faces share each edge.
                let own = edges.filter(|(from, to)| from < to || radius > Length::ZERO);
                own.for_each(|(&from, &to)| line(corner(from), corner(to)));
            }
        }
        CoreShape::Triangle(triangle) => {
            let lift = triangle.normal().unwrap_or_default() * radius;
            (0..3).for_each(|it| {
                line(triangle.corners[it] + lift, triangle.corners[(it + 1) % 3] + lift)
            });
        }
    }
}

/// Two circles and four lines between them. It returns the circles' axes.
fn tube(ends: [Vector; 2], axis: Direction, radius: Length, line: Line<'_>) -> [Direction; 2] {
    let first = perpendicular(axis);
    let sides = [first, foundation::Direction(axis.cross(first))];
    ends.iter().for_each(|&end| arc(end, sides, radius, 16, line));
    for side in [sides[0], sides[1], -sides[0], -sides[1]] {
        line(ends[0] + side * radius, ends[1] + side * radius);
    }
    sides
}

/// Some sixteenths of a circle, from the first axis toward the second.
fn arc(centre: Vector, [from, toward]: [Direction; 2], radius: Length, steps: i64, line: Line<'_>) {
    let point = |step: i64| {
        let (sin, cos) = sin_cos(step * STEP);
        centre + from * (radius * Unit(cos)) + toward * (radius * Unit(sin))
    };
    (0..steps).for_each(|step| line(point(step), point(step + 1)));
}
