//! A shape as its user described it. Assets store this, and bake it again when they are loaded.

use super::placement::{Orientation, Placement};
use crate::foundation::{Error, Length, Vector, require};
use alloc::vec::Vec;

/// The kind and dimensions of a shape. Every length is within [`Length::SPAN`], and every radius
/// and half size is positive; nothing else has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Form<const D: usize> {
    /// The hull of the points, which has volume unless the definition's radius is positive: one point
    /// makes a ball, and two a capsule.
    Convex(Vec<Vector<D>>),
    /// A ball whose radius is the definition's.
    Ball,
    /// A capsule along y whose radius is the definition's.
    Capsule { half_height: Length },
    /// A box.
    Cuboid { half_extents: Vector<D> },
    /// A capsule between two points; or in 2D, with no radius, a line that is solid from both sides.
    Segment([Vector<D>; 2]),
    /// 2D: lines that are solid on their right: below, when listed left to right.
    Chain { points: Vec<Vector<D>>, closed: bool },
    /// 3D: a cylinder along y.
    Cylinder { half_height: Length, radius: Length },
    /// 3D: triangles, counter-clockwise seen from outside.
    Mesh { vertices: Vec<Vector<D>>, triangles: Vec<[u32; 3]> },
    /// 3D: rows of `columns` heights, `cell` apart, along x and then z from the origin. An
    /// editable one lives in the arena.
    HeightField { columns: u32, cell: Length, heights: Vec<Length>, editable: bool },
}

/// A form, and how it is put on its body: grown by `radius`, mirrored in x, then placed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct ShapeDefinition<const D: usize, O: Orientation<D>> {
    pub form: Form<D>,
    /// Not negative.
    pub radius: Length,
    pub mirrored: bool,
    pub placement: Placement<D, O>,
}

impl<const D: usize, O: Orientation<D>> ShapeDefinition<D, O> {
    /// Refuses lengths that [`Form`] promises not to hold.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let is_size = |it: &Length| it.0 > 0 && *it <= Length::SPAN;
        let are_near = |points: &[Vector<D>]| points.iter().all(|it| it.is_within(Length::SPAN));
        let is_in_range = match &self.form {
            Form::Convex(points) | Form::Chain { points, .. } => are_near(points),
            Form::Mesh { vertices, .. } => are_near(vertices),
            Form::Segment(ends) => are_near(ends),
            Form::Ball => is_size(&self.radius),
            Form::Capsule { half_height } => is_size(half_height) && is_size(&self.radius),
            Form::Cuboid { half_extents } => half_extents.0.iter().all(is_size),
            Form::Cylinder { half_height, radius } => is_size(half_height) && is_size(radius),
            Form::HeightField { cell, heights, .. } => {
                is_size(cell) && heights.iter().all(|it| it.is_within(Length::SPAN))
            }
        };
        let is_radius = self.radius == Length::ZERO || is_size(&self.radius);
        let is_valid = is_in_range && is_radius && self.placement.is_valid(Length::SPAN);
        require(
            is_valid,
            "a shape has a size that is not positive, or reaches past 4,194,304 units",
        )
    }

    /// A point of the form, in the body's frame.
    #[inline]
    pub fn place(&self, mut point: Vector<D>) -> Vector<D> {
        if self.mirrored {
            point[0] = -point[0];
        }
        self.placement.apply(point)
    }
}
