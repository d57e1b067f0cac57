//! From a user's description to a shape that can collide.

use super::{
    Borrowed, CoreShape, Head, Hull, Part, head::Kind, height_field::HeightField, hull::Hulled,
    mesh::Mesh, solid::Source,
};
use crate::{
    number::{Aabb, Length, Placement, Vector, signed, vector},
    orientation::Quaternion,
};
use alloc::{sync::Arc, vec::Vec};
use fp_physics_core::{
    Error,
    foundation::require,
    geometry::{self, Form, Geometry, Orientation},
};

type ShapeDefinition = geometry::ShapeDefinition<3, Quaternion>;

/// The most points that a hull is built from.
const MAX_HULL_POINTS: usize = 1 << 20;

/// A shape that owns its data.
#[derive(Clone, Debug)]
pub struct Baked(Owned);

#[derive(Clone, Debug)]
enum Owned {
    Simple(Head),
    HeightField { head: Head, heights: Arc<[Length]>, is_editable: bool },
    Hull(Head, Arc<Hull>),
    Mesh(Arc<Mesh>),
}

impl Geometry<3, Quaternion> for Baked {
    type Head = Head;
    type Element = Length;
    type Solid<'a> = Borrowed<'a>;
    type Convex<'a> = Part<'a>;

    fn bake(definition: &ShapeDefinition) -> Result<Self, Error> {
        let head = |kind, size| Head::new(kind, definition.placement, size, definition.radius);
        let owned = match definition.form {
            Form::Ball => capsule(definition, [Vector::ZERO; 2]),
            Form::Capsule { half_height } => {
                let top = vector(Length::ZERO, half_height, Length::ZERO);
                capsule(definition, [-top, top])
            }
            Form::Cuboid { half_extents } => Owned::Simple(head(Kind::Cuboid, half_extents)),
            Form::Cylinder { half_height, radius } => {
                Owned::Simple(head(Kind::Cylinder, vector(radius, half_height, Length::ZERO)))
            }
            Form::Convex(ref points) => hull(definition, points)?,
            Form::Mesh { ref vertices, ref triangles } => {
                let vertices = vertices.iter().map(|&it| definition.place(it)).collect();
                Owned::Mesh(Arc::new(Mesh::new(
                    vertices,
                    triangles,
                    definition.mirrored,
                    definition.radius,
                )?))
            }
            Form::HeightField { columns, cell, ref heights, editable } => {
                let [lowest, highest] = [heights.iter().min(), heights.iter().max()]
                    .map(|height| height.copied().unwrap_or_default());
                let head = head(Kind::HeightField, vector(cell, lowest, highest));
                let head = Head { columns, is_mirrored: definition.mirrored, ..head };
                Owned::HeightField { head, heights: heights[..].into(), is_editable: editable }
            }
            Form::Segment(ends) if definition.radius > Length::ZERO => capsule(definition, ends),
            Form::Segment(_) | Form::Chain { .. } => {
                return Err(Error::invalid("segments and chains are 2D shapes"));
            }
        };
        let baked = Self(owned);
        match baked.solid().0 {
            Source::Head(head, heights) => head.fault(heights).map(Error::invalid),
            _ => None,
        }
        .map_or(Ok(baked), Err)
    }

    fn stored(&self) -> Option<(Head, &[Length])> {
        match &self.0 {
            Owned::Simple(head) => Some((*head, &[])),
            Owned::HeightField { head, heights, is_editable: true } => Some((*head, heights)),
            _ => None,
        }
    }

    fn is_valid(head: &Head, heights: &[Length]) -> bool {
        head.fault(heights).is_none()
    }

    #[inline]
    fn solid(&self) -> Borrowed<'_> {
        Borrowed(match &self.0 {
            Owned::Simple(head) => Source::Head(head, &[]),
            Owned::HeightField { head, heights, .. } => Source::Head(head, heights),
            Owned::Hull(head, hull) => Source::Hull(head, hull),
            Owned::Mesh(mesh) => Source::Mesh(mesh),
        })
    }

    #[inline(always)]
    fn borrow<'a>(head: &'a Head, heights: &'a [Length]) -> Borrowed<'a> {
        Borrowed(Source::Head(head, heights))
    }

    fn plan_height(
        head: &mut Head,
        heights: &[Length],
        node: [u32; 2],
        height: Length,
    ) -> Option<(usize, Length, Aabb)> {
        if head.kind != Kind::HeightField {
            return None;
        }
        let index = HeightField { head, heights }.index_of(node)?;
        (head.size[1], head.size[2]) = (head.size[1].min(height), head.size[2].max(height));
        Some((index, height, HeightField { head, heights }.bounds_at(node)))
    }

    #[inline(always)]
    fn point<'a>() -> Self::Convex<'a> {
        Part { core_shape: CoreShape::Point(Vector::ZERO), radius: Length::ZERO, frame: None }
    }

    #[inline(always)]
    fn shorten<'a, 'b: 'a>(part: Self::Convex<'b>) -> Self::Convex<'a> {
        part
    }
}

/// A ball if the ends are the same.
fn capsule(definition: &ShapeDefinition, [start, end]: [Vector; 2]) -> Owned {
    let mut half = (end - start) / 2;
    let centre = Placement::at(definition.place(start + half));
    half[0] = signed(half[0], definition.mirrored);
    let kind = if half == Vector::ZERO { Kind::Ball } else { Kind::Capsule };
    Owned::Simple(Head::new(
        kind,
        centre,
        definition.placement.rotation.rotate(half),
        definition.radius,
    ))
}

fn hull(definition: &ShapeDefinition, points: &[Vector]) -> Result<Owned, Error> {
    require(!points.is_empty(), "a hull needs points")?;
    require(points.len() <= MAX_HULL_POINTS, "a hull is built from at most 1,048,576 points")?;
    let mirror = |it: &Vector| vector(signed(it[0], definition.mirrored), it[1], it[2]);
    let points: Vec<_> = points.iter().map(mirror).collect();
    match Hull::build(&points, definition.radius) {
        Hulled::Segment(_) | Hulled::Polygon(_) if definition.radius == Length::ZERO => Err(
            Error::invalid("a hull is flat: its points lie in one plane, and it has no rounding"),
        ),
        Hulled::Segment(ends) => Ok(capsule(definition, ends.each_ref().map(mirror))),
        Hulled::Polygon(hull) | Hulled::Solid(hull) => {
            let head = Head::new(Kind::Ball, definition.placement, Vector::ZERO, definition.radius);
            Ok(Owned::Hull(head, Arc::new(hull)))
        }
    }
}
