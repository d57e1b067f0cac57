//! One triangle of a mesh or a height field.

use super::{height_field::HeightField, mesh::Mesh};
use crate::number::{Direction, Length, Unit, Vector, triangle_normal};

/// A normal may lean this far into a neighbour, as a slope: 1/512.
const LEAN: i64 = 512;

#[derive(Clone, Copy, Debug)]
pub(super) enum Surface<'a> {
    Mesh(&'a Mesh),
    HeightField(HeightField<'a>),
}

/// A triangle that can look up its neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle<'a> {
    /// Counter-clockwise from the front.
    pub corners: [Vector; 3],
    surface: Surface<'a>,
    index: u32,
    /// Zero until it is kept.
    normal: Direction,
}

impl<'a> Triangle<'a> {
    #[inline]
    pub(super) fn new(surface: Surface<'a>, index: u32) -> Self {
        let corners = match surface {
            Surface::Mesh(mesh) => mesh.corners(index),
            Surface::HeightField(field) => field.corners(index),
        };
        Self { corners, surface, index, normal: Direction::default() }
    }

    /// `None` if it has no area.
    #[inline]
    pub(crate) fn normal(&self) -> Option<Direction> {
        match self.surface {
            Surface::Mesh(mesh) => mesh.normal(self.index),
            Surface::HeightField(_) if self.normal != Direction::default() => Some(self.normal),
            Surface::HeightField(_) => triangle_normal(self.corners),
        }
    }

    /// The [`normal`](Self::normal), which later calls need not work out again.
    #[inline]
    pub(crate) fn keep_normal(&mut self) -> Option<Direction> {
        self.normal().inspect(|&normal| self.normal = normal)
    }

    /// A bound on how far the unit normal of any triangle that shares a corner is from its own. `None`
    /// at the rim of the surface, and past a quarter.
    #[inline]
    pub(crate) fn bend(&self) -> Option<Unit> {
        let bend = match self.surface {
            Surface::Mesh(mesh) => mesh.bend(self.index),
            Surface::HeightField(field) => field.bend(self.index),
        };
        Some(bend).filter(|&it| it <= Unit::per_mille(250))
    }

    /// Whether the whole surface, and not just this triangle, can push along `normal` at `point`,
    /// which is on the rim to within `slop`. It cannot if a neighbour rises that way: then the
    /// edge or corner is inside the surface, and pushing from it would be a bump. `face` is its own normal.
    pub(crate) fn is_exposed(
        &self,
        face: Direction,
        (point, normal): (Vector, Direction),
        slop: Length,
    ) -> bool {
        let corner_at = |corner: usize| self.corners[corner % 3];
        if let Some(corner) = (0..3).find(|&it| (corner_at(it) - point).is_within(slop)) {
            let rises = |other: Vector| rises(other - corner_at(corner), normal);
            return !match self.surface {
                Surface::Mesh(mesh) => mesh.any_around(self.index, corner, rises),
                Surface::HeightField(field) => field.any_around(self.index, corner, rises),
            };
        }
        let span = |edge: usize| corner_at(edge + 1) - corner_at(edge);
        let off_edge =
            |&edge: &usize| (point - corner_at(edge)).dot_wide(span(edge).moment(face)).abs();
        let edge = (0..3).min_by_key(off_edge).unwrap_or(0);
        let line = span(edge).direction().unwrap_or_default();
        let rises = |other: Vector| rises((other - corner_at(edge)).across(line), normal);
        !match self.surface {
            Surface::Mesh(mesh) => mesh.any_across(self.index, edge, rises),
            Surface::HeightField(field) => field.any_across(self.index, edge, rises),
        }
    }
}

fn rises(offset: Vector, normal: Direction) -> bool {
    offset.along(normal) > offset.max_abs() / LEAN
}
