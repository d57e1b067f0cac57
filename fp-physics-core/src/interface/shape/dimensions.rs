//! The shapes that only one dimension has.

use super::builder::{Shape, points_in, size};
use crate::{
    foundation::{Error, Length},
    geometry::{Form, convex_parts, length_in, vector_in},
    interface::space::Space,
};
use alloc::vec::Vec;
use fp_math::{Fp, Vec2, Vec3};

impl<S: Space<2, Vector = Vec2>> Shape<2, S> {
    /// A line, which is solid from both sides and has no mass.
    pub fn segment(start: Vec2, end: Vec2) -> Self {
        let end_in = |point| vector_in("an end of a segment", point, Length::SPAN);
        Self::from_form(|| Ok((Form::Segment([end_in(start)?, end_in(end)?]), Length::ZERO)))
    }

    /// Joined lines with no bumps at the seams, for a static or kinematic body. They are solid on
    /// their right: below, when listed left to right. It is an asset.
    pub fn chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::from_form(|| {
            Ok((Form::Chain { points: points_in(points)?, closed: false }, Length::ZERO))
        })
    }

    /// A [`chain`](Self::chain) whose last point joins its first. Listed clockwise it is an
    /// island, and counter-clockwise a cave.
    pub fn closed_chain(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::from_form(|| {
            Ok((Form::Chain { points: points_in(points)?, closed: true }, Length::ZERO))
        })
    }

    /// The convex parts of a concave outline of up to 1,024 points, in either winding. It must not
    /// cross or touch itself.
    pub fn outline(points: impl IntoIterator<Item = Vec2>) -> Result<Vec<Self>, Error> {
        let parts = convex_parts(points_in(points)?)?;
        let shape = |part| Self::from_form(|| Ok((Form::Convex(part), Length::ZERO)));
        parts.into_iter().map(shape).map(|shape| shape.check().map(|()| shape)).collect()
    }
}

impl<S: Space<3, Vector = Vec3>> Shape<3, S> {
    /// A cylinder along y.
    pub fn cylinder(half_height: Fp, radius: Fp) -> Self {
        Self::from_form(|| {
            let (half_height, radius) =
                (size("a half height", half_height)?, size("a radius", radius)?);
            Ok((Form::Cylinder { half_height, radius }, Length::ZERO))
        })
    }

    /// Triangles with no bumps at their shared edges, for a static or kinematic body. They are
    /// counter-clockwise seen from outside, and solid from that side only. It is an asset.
    pub fn mesh(
        vertices: impl IntoIterator<Item = Vec3>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let triangles = triangles.into_iter().collect();
        Self::from_form(|| {
            Ok((Form::Mesh { vertices: points_in(vertices)?, triangles }, Length::ZERO))
        })
    }

    /// Terrain, for a static or kinematic body: rows of `columns` heights, `cell` apart, along x
    /// and then z from the shape's origin. It is an asset.
    pub fn height_field(columns: u32, cell: Fp, heights: impl IntoIterator<Item = Fp>) -> Self {
        Self::terrain(columns, cell, heights, false)
    }

    /// A [`height_field`](Self::height_field) that lives in the arena, so that edits roll back.
    pub fn editable_height_field(
        columns: u32,
        cell: Fp,
        heights: impl IntoIterator<Item = Fp>,
    ) -> Self {
        Self::terrain(columns, cell, heights, true)
    }

    fn terrain(
        columns: u32,
        cell: Fp,
        heights: impl IntoIterator<Item = Fp>,
        editable: bool,
    ) -> Self {
        Self::from_form(|| {
            let height = |it| length_in("a height", it, Length::SPAN);
            let heights = heights.into_iter().map(height).collect::<Result<_, _>>()?;
            let cell = size("a cell's size", cell)?;
            Ok((Form::HeightField { columns, cell, heights, editable }, Length::ZERO))
        })
    }
}
