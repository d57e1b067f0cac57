//! The exact area and moments of a grown polygon: a triangle from the core to each edge, a
//! rectangle on each edge, and a sector at each corner.

use super::Polygon;
use crate::orientation::left;
use fp_physics_core::{
    number::{Length, Real, Vector},
    space::Bulk,
};

type Point = [Real; 2];

fn dot(a: Point, b: Point) -> Real {
    a[0] * b[0] + a[1] * b[1]
}

/// The integrals of 1, x and |x|² over an area, about the core.
#[derive(Default)]
struct Moments {
    area: Real,
    first: Point,
    second: Real,
}

impl Moments {
    /// Adds a piece whose own integrals are about `origin`.
    fn add(&mut self, origin: Point, area: Real, first: Point, second: Real) {
        self.area = self.area + area;
        self.first = [0, 1].map(|axis| self.first[axis] + first[axis] + origin[axis] * area);
        self.second =
            self.second + second + dot(origin, first).shifted(1) + dot(origin, origin) * area;
    }
}

pub(super) fn bulk(polygon: Polygon<'_>) -> Bulk<2> {
    let real = |vector: Vector<2>| vector.0.map(Length::to_real);
    let (core, radius) = (polygon.head.core, polygon.head.radius.to_real());
    let (none, third, squared) = ([Real::ZERO; 2], Real::ratio(1, 3), radius * radius);
    let mut sum = Moments::default();
    for (before, corner) in polygon.turns() {
        let (start, end) = (before.point - core, corner.point - core);
        let (a, b, area) = (real(start), real(end), Real::from_wide(start.cross_wide(end)[0], 65));
        let second = (dot(a, a) + dot(a, b) + dot(b, b)) * area * third.shifted(-1);
        sum.add(none, area, real(start + end).map(|it| it * area * third), second);
        if radius.is_zero() {
            continue;
        }
        let length = (end - start).along(left(before.normal)).to_real();
        let (middle, area) =
            ((start + end + before.normal * polygon.head.radius) / 2, length * radius);
        sum.add(real(middle), area, none, (length * length + squared) * area * third.shifted(-2));

        let area = (polygon.angle_at(before, corner).to_real() * squared).shifted(-1);
        let chord =
            |axis| left(before.normal)[axis].to_real() - left(corner.normal)[axis].to_real();
        sum.add(
            b,
            area,
            [0, 1].map(|axis| chord(axis) * squared * radius * third),
            (area * squared).shifted(-1),
        );
    }
    // What is only rounding is dropped, so that a symmetric shape has its exact centre.
    let noise = (sum.second / sum.area).sqrt().shifted(-22);
    let offset =
        sum.first.map(|it| it / sum.area).map(|it| if it.abs() < noise { Real::ZERO } else { it });
    let half = (sum.second / sum.area - dot(offset, offset)).max(Real::ZERO).shifted(-1);
    let reach = Vector::splat(Length::SPAN);
    Bulk {
        volume: sum.area.max(Real::ZERO),
        centre: core + Vector(offset.map(Real::to_length)).min(reach).max(-reach),
        spread: [[half, Real::ZERO], [Real::ZERO, half]],
    }
}
