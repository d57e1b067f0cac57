//! A convex part as its user sees it.

use super::{CoreShape, Hull, Part, hull::Hulled, outline::STEP};
use crate::{
    Primitive,
    number::{Direction, Length, Placement, Unit, Vector, signed, vector},
};
use alloc::{vec, vec::Vec};
use fp_math::{Vec3, precise::sin_cos};
use fp_physics_core::geometry::{Components, Orientation};

/// The steps in a circle.
const STEPS: i64 = 16;

impl Part<'_> {
    pub(crate) fn primitive(self) -> Primitive {
        let frame = self.frame.unwrap_or(&Placement::IDENTITY);
        let point = |point: Vector| Vec3::from_vector(frame.apply(point));
        let (centre, rotation) = (point(Vector::ZERO), frame.rotation.to_public());
        let rounding = self.radius.to_fp();
        match self.core_shape {
            CoreShape::Point(centre) => Primitive::Ball { centre: point(centre), radius: rounding },
            CoreShape::Segment(ends) => {
                Primitive::Capsule { ends: ends.map(point), radius: rounding }
            }
            CoreShape::Cuboid(half) => Primitive::Cuboid {
                centre,
                rotation,
                half_extents: Vec3::from_vector(half),
                rounding,
            },
            CoreShape::Cylinder { half_height, radius } => {
                let [half_height, radius] = [half_height, radius].map(Length::to_fp);
                Primitive::Cylinder { centre, rotation, half_height, radius, rounding }
            }
            CoreShape::Hull(hull) => Primitive::Convex {
                points: hull.corners.iter().copied().map(point).collect(),
                rounding,
            },
            CoreShape::Triangle(triangle) => {
                Primitive::Triangle { corners: triangle.corners.map(point), rounding }
            }
        }
    }
}

/// Covers a core shape grown by `radius`: with the hull of a ball's points around each of its own.
pub(super) fn cover(
    core_shape: &CoreShape<'_>,
    radius: Length,
    triangle: &mut dyn FnMut([Vector; 3]),
) {
    let corners: Vec<Vector> = match *core_shape {
        CoreShape::Triangle(it) => {
            let lift = it.normal().unwrap_or_default() * radius;
            return triangle(it.corners.map(|corner| corner + lift));
        }
        CoreShape::Hull(hull) if radius == Length::ZERO => return fan_faces(hull, triangle),
        CoreShape::Hull(hull) => hull.corners.clone(),
        CoreShape::Point(point) => vec![point],
        CoreShape::Segment(ends) => ends.into(),
        CoreShape::Cuboid(half) => (0..8)
            .map(|bits| Vector::from_fn(|axis| signed(half[axis], bits >> axis & 1 == 0)))
            .collect(),
        CoreShape::Cylinder { half_height, radius } => {
            circle(radius, half_height).chain(circle(radius, -half_height)).collect()
        }
    };
    let ball = ball(radius);
    let points: Vec<_> =
        corners.iter().flat_map(|&corner| ball.iter().map(move |&it| corner + it)).collect();
    if let Hulled::Polygon(hull) | Hulled::Solid(hull) = Hull::build(&points, Length::ZERO) {
        fan_faces(&hull, triangle);
    }
}

fn fan_faces(hull: &Hull, triangle: &mut dyn FnMut([Vector; 3])) {
    for ring in hull.faces.iter().map(|face| hull.face_corners(face)) {
        for pair in ring.windows(2).skip(1) {
            triangle([ring[0], pair[0], pair[1]].map(|it| hull.corners[usize::from(it)]));
        }
    }
}

/// The poles, and circles of latitude between them.
fn ball(radius: Length) -> Vec<Vector> {
    if radius == Length::ZERO {
        return vec![Vector::ZERO];
    }
    let circles = (1..STEPS / 2).flat_map(|step| {
        let (sin, cos) = sin_cos(step * STEP);
        circle(radius * Unit(sin), radius * Unit(cos))
    });
    circles.chain([Direction::UP * radius, -Direction::UP * radius]).collect()
}

fn circle(radius: Length, height: Length) -> impl Iterator<Item = Vector> {
    (0..STEPS).map(move |step| {
        let (sin, cos) = sin_cos(step * STEP);
        vector(radius * Unit(cos), height, radius * Unit(sin))
    })
}
