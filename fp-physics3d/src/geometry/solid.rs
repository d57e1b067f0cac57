//! A borrowed shape.

use super::{
    CoreShape, Head, Hull, Part, Triangle, head::Kind, height_field::HeightField, mesh::Mesh,
    triangle::Surface,
};
use crate::{
    number::{Aabb, Length, Placement},
    orientation::Quaternion,
};
use fp_physics_core::{
    foundation::Sweep,
    geometry::{Convex, Solid},
};

/// A shape in an asset or in the arena.
#[derive(Clone, Copy, Debug)]
pub struct Borrowed<'a>(pub(super) Source<'a>);

#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    /// With a height field's heights.
    Head(&'a Head, &'a [Length]),
    /// The head holds only the placement and the radius.
    Hull(&'a Head, &'a Hull),
    Mesh(&'a Mesh),
}

impl<'a> Borrowed<'a> {
    #[inline(always)]
    fn surface(self) -> Option<Surface<'a>> {
        match self.0 {
            Source::Head(head, heights) if head.kind == Kind::HeightField => {
                Some(Surface::HeightField(HeightField { head, heights }))
            }
            Source::Mesh(mesh) => Some(Surface::Mesh(mesh)),
            _ => None,
        }
    }
}

impl<'a> Solid<3, Quaternion> for Borrowed<'a> {
    type Convex = Part<'a>;

    #[inline(always)]
    fn convex(self) -> Option<Part<'a>> {
        self.surface().is_none().then(|| self.part(0))
    }

    #[inline]
    fn part_count(self) -> u32 {
        match self.surface() {
            Some(Surface::Mesh(mesh)) => mesh.triangle_count(),
            Some(Surface::HeightField(field)) => field.triangle_count(),
            None => 1,
        }
    }

    #[inline(always)]
    fn part(self, index: u32) -> Part<'a> {
        let triangle = |surface| CoreShape::Triangle(Triangle::new(surface, index));
        let (head, heights) = match self.0 {
            Source::Head(head, heights) => (head, heights),
            Source::Hull(head, hull) => {
                return Part {
                    core_shape: CoreShape::Hull(hull),
                    radius: head.radius,
                    frame: head.frame(),
                };
            }
            Source::Mesh(mesh) => {
                return Part {
                    core_shape: triangle(Surface::Mesh(mesh)),
                    radius: mesh.radius,
                    frame: None,
                };
            }
        };
        let (centre, size) = (head.placement.position, head.size);
        let (core_shape, frame) = match head.kind {
            Kind::Ball => (CoreShape::Point(centre), None),
            Kind::Capsule => (CoreShape::Segment([centre - size, centre + size]), None),
            Kind::Cuboid => (CoreShape::Cuboid(size), head.frame()),
            Kind::Cylinder => {
                (CoreShape::Cylinder { radius: size[0], half_height: size[1] }, head.frame())
            }
            Kind::HeightField => {
                (triangle(Surface::HeightField(HeightField { head, heights })), None)
            }
        };
        Part { core_shape, radius: head.radius, frame }
    }

    #[inline(always)]
    fn has_triangles(self) -> bool {
        self.surface().is_some()
    }

    fn height(self, node: [u32; 2]) -> Option<Length> {
        let Some(Surface::HeightField(field)) = self.surface() else { return None };
        field.index_of(node).map(|index| field.heights[index])
    }

    #[inline]
    fn local_bounds(self) -> Aabb {
        match self.surface() {
            Some(Surface::Mesh(mesh)) => mesh.bounds,
            Some(Surface::HeightField(field)) => field.bounds(),
            None => self.part(0).bounds(&Placement::IDENTITY),
        }
    }

    #[inline]
    fn parts_near(self, bounds: Aabb, visit: &mut dyn FnMut(u32)) {
        match self.surface() {
            Some(Surface::Mesh(mesh)) => mesh.near(bounds, visit),
            Some(Surface::HeightField(field)) => field.near(bounds, visit),
            None => visit(0),
        }
    }

    fn has_part_near(self, bounds: Aabb) -> bool {
        let (has_part, cells) = (core::cell::Cell::new(false), bounds.quantised());
        match self.surface() {
            Some(Surface::Mesh(mesh)) => {
                mesh.tree
                    .search(|it| !has_part.get() && it.overlaps(&cells), |_| has_part.set(true));
            }
            _ => self.parts_near(bounds, &mut |_| has_part.set(true)),
        }
        has_part.get()
    }

    #[inline]
    fn parts_along(self, sweep: &mut Sweep<3>, visit: &mut dyn FnMut(u32, &mut Sweep<3>)) {
        match self.surface() {
            Some(Surface::Mesh(mesh)) => sweep.through(&mesh.tree, visit),
            Some(Surface::HeightField(field)) => field.along(sweep, visit),
            None => visit(0, sweep),
        }
    }
}
