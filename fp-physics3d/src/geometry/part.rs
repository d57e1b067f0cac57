//! One convex part of a shape.

use super::{Skeleton, Triangle, bulk, outline, primitive};
use crate::{
    collision,
    number::{Bounds, Direction, Length, Manifold, Placement, Separation, Unit, Vector, vector},
    orientation::{Axes, Frame, Quaternion},
};
use fp_math::precise::sqrt_u64;
use fp_physics_core::space::{Bulk, Convex, Tolerance};

/// A skeleton grown by a radius.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub(crate) skeleton: Skeleton<'a>,
    pub(crate) radius: Length,
    /// Where the skeleton's frame is in the body's, if they differ.
    pub(crate) frame: Option<&'a Placement>,
}

impl Part<'_> {
    #[inline(always)]
    fn in_body(&self, point: Vector) -> Vector {
        self.frame.map_or(point, |frame| frame.apply(point))
    }

    /// Where its skeleton is, when its body is at `body`.
    #[inline(always)]
    fn located(&self, body: &Placement) -> Placement {
        self.frame.map_or(*body, |frame| body.compose(frame))
    }

    /// The frame of another's skeleton, as seen from this one's.
    #[inline(always)]
    fn locate(&self, other: &Self, other_body: &Placement) -> Frame {
        let other = other.located(other_body);
        Frame::new(&self.frame.map_or(other, |frame| frame.locate(&other)))
    }
}

impl Convex<3, Quaternion> for Part<'_> {
    #[inline]
    fn bounds(self, placement: &Placement) -> Bounds {
        if let (Skeleton::Point(Vector::ZERO), None) = (self.skeleton, self.frame) {
            return Bounds::point(placement.position).grown(self.radius);
        }
        let Frame { position, axes } = Frame::new(&self.located(placement));
        let Axes(rows) = axes;
        let around = |points: &[Vector]| Bounds::around(points.iter().map(|&it| axes.rotate(it)));
        let centred = |extent: &dyn Fn(Direction) -> Length| {
            Bounds::centred(Vector::ZERO, Vector::from_fn(|axis| extent(rows[axis])))
        };
        let bounds = match self.skeleton {
            Skeleton::Point(point) => around(&[point]),
            Skeleton::Segment(ends) => around(&ends),
            Skeleton::Triangle(triangle) => around(&triangle.corners),
            Skeleton::Hull(hull) => around(&hull.corners),
            Skeleton::Cuboid(half) => {
                centred(&|row| half.along(fp_physics_core::number::Direction(row.0.map(Unit::abs))))
            }
            Skeleton::Cylinder { half_height, radius } => centred(&|row| {
                let across = sqrt_u64((row[0].times(row[0]) + row[2].times(row[2])) as u64);
                half_height * row[1].abs() + radius * Unit(across as i32)
            }),
        };
        bounds.moved(position).grown(self.radius)
    }

    fn bulk(self) -> Bulk<3> {
        let bulk = match self.skeleton {
            Skeleton::Point(point) => bulk::capsule([point; 2], self.radius),
            Skeleton::Segment(ends) => bulk::capsule(ends, self.radius),
            Skeleton::Cuboid(half) => bulk::rounded_cuboid(half, self.radius),
            Skeleton::Cylinder { half_height, radius } => {
                bulk::rounded_cylinder(half_height, radius, self.radius)
            }
            Skeleton::Hull(hull) => hull.bulk,
            Skeleton::Triangle(_) => bulk::none(self.skeleton.centre()),
        };
        self.frame.map_or(bulk, |frame| bulk::placed(bulk, &Frame::new(frame)))
    }

    #[inline]
    fn core(self) -> (Vector, Length) {
        let inner = match self.skeleton {
            Skeleton::Point(_) | Skeleton::Segment(_) | Skeleton::Triangle(_) => Length::ZERO,
            Skeleton::Cuboid(half) => half[0].min(half[1]).min(half[2]),
            Skeleton::Cylinder { half_height, radius } => half_height.min(radius),
            Skeleton::Hull(hull) => hull.inner_radius,
        };
        (self.in_body(self.skeleton.centre()), inner + self.radius)
    }

    #[inline]
    fn rounding(self) -> Length {
        self.radius
    }

    fn reach(self, from: Vector) -> Length {
        let from = self.frame.map_or(from, |frame| frame.unapply(from));
        let farthest = |points: &[Vector]| {
            let offsets = points.iter().map(|&it| it - from);
            offsets.max_by_key(|it| it.dot_wide(*it)).unwrap_or(Vector::ZERO)
        };
        let offset = match self.skeleton {
            Skeleton::Point(point) => point - from,
            Skeleton::Segment(ends) => farthest(&ends),
            Skeleton::Triangle(triangle) => farthest(&triangle.corners),
            Skeleton::Hull(hull) => farthest(&hull.corners),
            Skeleton::Cuboid(half) => Vector::from_fn(|axis| half[axis] + from[axis].abs()),
            Skeleton::Cylinder { half_height, radius } => {
                let across = vector(from[0], Length::ZERO, from[2]).length();
                vector(radius + across, half_height + from[1].abs(), Length::ZERO)
            }
        };
        offset.length()
    }

    #[inline]
    fn front(self) -> Option<(Vector, Direction)> {
        let Skeleton::Triangle(triangle @ Triangle { corners, .. }) = self.skeleton else {
            return None;
        };
        Some((corners[0], triangle.normal().unwrap_or(Direction::UP)))
    }

    #[inline]
    fn collide(
        self,
        other: Self,
        other_placement: &Placement,
        tolerance: Tolerance,
        manifold: &mut Manifold,
    ) -> Length {
        let frame = self.locate(&other, other_placement);
        let bound = collision::manifold(&self, &other, &frame, tolerance, manifold);
        if let Some(frame) = self.frame {
            manifold.place(frame);
        }
        bound
    }

    fn separation(self, other: Self, other_placement: &Placement) -> Separation {
        let found = collision::separation(&self, &other, &self.locate(&other, other_placement));
        self.frame.map_or(found, |frame| Separation {
            normal: Axes::new(frame.rotation).rotate_direction(found.normal),
            point: frame.apply(found.point),
            ..found
        })
    }

    fn outline(self, line: &mut dyn FnMut(Vector, Vector)) {
        let mut placed = |from, to| line(self.in_body(from), self.in_body(to));
        outline::draw(&self.skeleton, self.radius, &mut placed);
    }

    fn triangles(self, triangle: &mut dyn FnMut([Vector; 3])) {
        let mut placed = |corners: [Vector; 3]| triangle(corners.map(|it| self.in_body(it)));
        primitive::cover(&self.skeleton, self.radius, &mut placed);
    }
}
