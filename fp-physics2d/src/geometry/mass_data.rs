//! The exact area and moments of a grown polygon: a triangle from the core to each edge, a
//! rectangle on each edge, and a sector at each corner.

use super::Polygon;
use crate::orientation::left;
use fp_physics_core::{
    foundation::{Length, SoftFloat, Vector},
    geometry::MassData,
};

type Point = [SoftFloat; 2];

fn dot(a: Point, b: Point) -> SoftFloat {
    a[0] * b[0] + a[1] * b[1]
}

/// The integrals of 1, x and |x|² over an area, about the core.
#[derive(Default)]
struct Moments {
    area: SoftFloat,
    first: Point,
    second: SoftFloat,
}

impl Moments {
    /// Adds a piece whose own integrals are about `origin`.
    fn add(&mut self, origin: Point, area: SoftFloat, first: Point, second: SoftFloat) {
        self.area = self.area + area;
        self.first = [0, 1].map(|axis| self.first[axis] + first[axis] + origin[axis] * area);
        self.second =
            self.second + second + dot(origin, first).shifted(1) + dot(origin, origin) * area;
    }
}

pub(super) fn mass_data(polygon: Polygon<'_>) -> MassData<2> {
    let real = |vector: Vector<2>| vector.0.map(Length::to_soft_float);
    let (core, radius) = (polygon.head.core, polygon.head.radius.to_soft_float());
    let (none, third, squared) = ([SoftFloat::ZERO; 2], SoftFloat::ratio(1, 3), radius * radius);
    let mut sum = Moments::default();
    for (before, corner) in polygon.turns() {
        let (start, end) = (before.point - core, corner.point - core);
        let (a, b, area) =
            (real(start), real(end), SoftFloat::from_wide(start.cross_wide(end)[0], 65));
        let second = (dot(a, a) + dot(a, b) + dot(b, b)) * area * third.shifted(-1);
        sum.add(none, area, real(start + end).map(|it| it * area * third), second);
        if radius.is_zero() {
            continue;
        }
        let length = (end - start).along(left(before.normal)).to_soft_float();
        let (middle, area) =
            ((start + end + before.normal * polygon.head.radius) / 2, length * radius);
        sum.add(real(middle), area, none, (length * length + squared) * area * third.shifted(-2));

        let area = (polygon.angle_at(before, corner).to_soft_float() * squared).shifted(-1);
        let chord = |axis| {
            left(before.normal)[axis].to_soft_float() - left(corner.normal)[axis].to_soft_float()
        };
        sum.add(
            b,
            area,
            [0, 1].map(|axis| chord(axis) * squared * radius * third),
            (area * squared).shifted(-1),
        );
    }
    // What is only rounding is dropped, so that a symmetric shape has its exact centre.
    let noise = (sum.second / sum.area).sqrt().shifted(-22);
    let offset = sum
        .first
        .map(|it| it / sum.area)
        .map(|it| if it.abs() < noise { SoftFloat::ZERO } else { it });
    let half = (sum.second / sum.area - dot(offset, offset)).max(SoftFloat::ZERO).shifted(-1);
    let reach = Vector::splat(Length::SPAN);
    MassData {
        volume: sum.area.max(SoftFloat::ZERO),
        centre: core + Vector(offset.map(SoftFloat::to_length)).min(reach).max(-reach),
        spread: [[half, SoftFloat::ZERO], [SoftFloat::ZERO, half]],
    }
}
