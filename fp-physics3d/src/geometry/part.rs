//! One convex part of a shape.

use super::{CoreShape, Triangle, mass_data, outline, primitive};
use crate::{
    collision,
    number::{
        Aabb, Approach, Direction, Length, Manifold, Placement, Separation, Unit, Vector, vector,
    },
    orientation::{Axes, Quaternion, Transform},
};
use fp_math::precise::sqrt_u64;
use fp_physics_core::geometry::{Convex, MassData, Tolerance};

/// A core shape grown by a radius.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub(crate) core_shape: CoreShape<'a>,
    pub(crate) radius: Length,
    /// Where the core shape's frame is in the body's, if they differ.
    pub(crate) frame: Option<&'a Placement>,
}

impl Part<'_> {
    #[inline(always)]
    fn in_body(&self, point: Vector) -> Vector {
        self.frame.map_or(point, |frame| frame.apply(point))
    }

    /// Where its core shape is, when its body is at `body`.
    #[inline(always)]
    fn located(&self, body: &Placement) -> Placement {
        self.frame.map_or(*body, |frame| body.compose(frame))
    }

    /// The frame of another's core shape, as seen from this one's.
    #[inline(always)]
    fn locate(&self, other: &Self, other_body: &Placement) -> Transform {
        let other = other.located(other_body);
        Transform::new(&self.frame.map_or(other, |frame| frame.locate(&other)))
    }
}

impl Convex<3, Quaternion> for Part<'_> {
    #[inline]
    fn bounds(self, placement: &Placement) -> Aabb {
        if let (CoreShape::Point(Vector::ZERO), None) = (self.core_shape, self.frame) {
            return Aabb::point(placement.position).grown(self.radius);
        }
        let Transform { position, axes } = Transform::new(&self.located(placement));
        let Axes(rows) = axes;
        let around = |points: &[Vector]| Aabb::around(points.iter().map(|&it| axes.rotate(it)));
        let centred = |extent: &dyn Fn(Direction) -> Length| {
            Aabb::centred(Vector::ZERO, Vector::from_fn(|axis| extent(rows[axis])))
        };
        let bounds = match self.core_shape {
            CoreShape::Point(point) => around(&[point]),
            CoreShape::Segment(ends) => around(&ends),
            CoreShape::Triangle(triangle) => around(&triangle.corners),
            CoreShape::Hull(hull) => Aabb {
                min: Vector::from_fn(|axis| hull.support(-rows[axis]).along(rows[axis])),
                max: Vector::from_fn(|axis| hull.support(rows[axis]).along(rows[axis])),
            },
            CoreShape::Cuboid(half) => centred(&|row| {
                half.along(fp_physics_core::foundation::Direction(row.0.map(Unit::abs)))
            }),
            CoreShape::Cylinder { half_height, radius } => centred(&|row| {
                let across = sqrt_u64((row[0].times(row[0]) + row[2].times(row[2])) as u64);
                half_height * row[1].abs() + radius * Unit(across as i32)
            }),
        };
        bounds.moved(position).grown(self.radius)
    }

    fn mass_data(self) -> MassData<3> {
        let mass_data = match self.core_shape {
            CoreShape::Point(point) => mass_data::capsule([point; 2], self.radius),
            CoreShape::Segment(ends) => mass_data::capsule(ends, self.radius),
            CoreShape::Cuboid(half) => mass_data::rounded_cuboid(half, self.radius),
            CoreShape::Cylinder { half_height, radius } => {
                mass_data::rounded_cylinder(half_height, radius, self.radius)
            }
            CoreShape::Hull(hull) => hull.mass_data,
            CoreShape::Triangle(_) => mass_data::none(self.core_shape.centre()),
        };
        self.frame.map_or(mass_data, |frame| mass_data::placed(mass_data, &Transform::new(frame)))
    }

    #[inline]
    fn core(self) -> (Vector, Length) {
        let inner = match self.core_shape {
            CoreShape::Point(_) | CoreShape::Segment(_) | CoreShape::Triangle(_) => Length::ZERO,
            CoreShape::Cuboid(half) => half[0].min(half[1]).min(half[2]),
            CoreShape::Cylinder { half_height, radius } => half_height.min(radius),
            CoreShape::Hull(hull) => hull.inner_radius,
        };
        (self.in_body(self.core_shape.centre()), inner + self.radius)
    }

    #[inline]
    fn rolling_radius(self) -> Length {
        match self.core_shape {
            CoreShape::Cylinder { radius, .. } => radius + self.radius,
            _ => self.core().1,
        }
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
        let offset = match self.core_shape {
            CoreShape::Point(point) => point - from,
            CoreShape::Segment(ends) => farthest(&ends),
            CoreShape::Triangle(triangle) => farthest(&triangle.corners),
            CoreShape::Hull(hull) => farthest(&hull.corners),
            CoreShape::Cuboid(half) => Vector::from_fn(|axis| half[axis] + from[axis].abs()),
            CoreShape::Cylinder { half_height, radius } => {
                let across = vector(from[0], Length::ZERO, from[2]).length();
                vector(radius + across, half_height + from[1].abs(), Length::ZERO)
            }
        };
        offset.length()
    }

    fn extent(self, direction: Direction) -> Length {
        let own = self
            .frame
            .map_or(direction, |it| Axes::new(it.rotation).inverse().rotate_direction(direction));
        self.in_body(self.core_shape.support(own)).along(direction) + self.radius
    }

    #[inline]
    fn front(self) -> Option<(Vector, Direction)> {
        let CoreShape::Triangle(triangle @ Triangle { corners, .. }) = self.core_shape else {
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

    #[inline(always)]
    fn triangle_collider(
        self,
        placement: Placement,
        tolerance: Tolerance,
    ) -> impl FnMut(Self, &mut Manifold) {
        collision::triangle_collider(self, Transform::new(&self.located(&placement)), tolerance)
    }

    fn separation(self, other: Self, other_placement: &Placement) -> Separation {
        let far =
            Separation { distance: Length::WORLD, normal: Direction::UP, point: Vector::ZERO };
        self.approach(other, other_placement, &Approach::within(Length::WORLD)).unwrap_or(far)
    }

    fn approach(
        self,
        other: Self,
        other_placement: &Placement,
        approach: &Approach,
    ) -> Option<Separation> {
        let located = self.locate(&other, other_placement);
        let Some(frame) = self.frame.map(Transform::new) else {
            return collision::separation(&self, &other, &located, approach);
        };
        let approach = Approach { shift: frame.axes.inverse().rotate(approach.shift), ..*approach };
        let Separation { distance, normal, point } =
            collision::separation(&self, &other, &located, &approach)?;
        Some(Separation {
            distance,
            normal: frame.axes.rotate_direction(normal),
            point: frame.apply(point),
        })
    }

    fn bounding_ball(self) -> (Vector, Length) {
        let centre = self.core().0;
        match self.core_shape {
            CoreShape::Hull(hull) => (centre, hull.outer_radius),
            CoreShape::Cuboid(half) => (centre, half.length_bound()),
            _ => (centre, self.reach(centre)),
        }
    }

    fn outline(self, line: &mut dyn FnMut(Vector, Vector)) {
        let mut placed = |from, to| line(self.in_body(from), self.in_body(to));
        outline::draw(&self.core_shape, self.radius, &mut placed);
    }

    fn triangles(self, triangle: &mut dyn FnMut([Vector; 3])) {
        let mut placed = |corners: [Vector; 3]| triangle(corners.map(|it| self.in_body(it)));
        primitive::cover(&self.core_shape, self.radius, &mut placed);
    }
}
