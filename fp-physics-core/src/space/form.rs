//! A shape as its user described it. Assets store this, and bake it again when they are loaded.

use super::{Orientation, Placement};
use crate::number::{Length, Vector};
use alloc::vec::Vec;

/// The kind and dimensions of a shape. Every length is within [`Length::SPAN`], and every radius
/// and half size is positive; nothing else has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Form<const D: usize> {
    /// The hull of the points, which has volume unless the recipe's radius is positive: one point
    /// makes a ball, and two a capsule.
    Convex(Vec<Vector<D>>),
    /// A ball whose radius is the recipe's.
    Ball,
    /// A capsule along y whose radius is the recipe's.
    Capsule { half_height: Length },
    /// A box.
    Cuboid { half_extents: Vector<D> },
    /// 2D: a line that is solid from both sides.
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
pub struct Recipe<const D: usize, O: Orientation<D>> {
    pub form: Form<D>,
    /// Not negative.
    pub radius: Length,
    pub mirrored: bool,
    pub placement: Placement<D, O>,
}

impl<const D: usize, O: Orientation<D>> Recipe<D, O> {
    /// A point of the form, in the body's frame.
    #[inline]
    pub fn place(&self, mut point: Vector<D>) -> Vector<D> {
        if self.mirrored {
            point[0] = -point[0];
        }
        self.placement.apply(point)
    }
}
