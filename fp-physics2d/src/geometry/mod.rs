//! Shapes. Every convex one is a polygon grown by a radius: a ball has one corner, and a capsule or
//! a segment is a box of no thickness.

mod chain;
mod hull;
mod mass_data;
mod polygon;
mod primitive;

pub(crate) use chain::Neighbours;
pub(crate) use polygon::{Corner, Head, Polygon};

use crate::orientation::UnitComplex;
use chain::Chain;
use fp_physics_core::{
    Error,
    foundation::Sweep,
    foundation::require,
    foundation::{Aabb, Length, Vector},
    geometry::{Convex, Form, Geometry, Placement, ShapeDefinition, Solid},
};
use polygon::Corners;
use smallvec::{SmallVec, smallvec};

/// A baked shape.
#[derive(Clone, Debug)]
pub enum BakedShape {
    /// Kept in the arena.
    Polygon(Head, Corners),
    /// An asset.
    Chain(Chain),
}

/// A borrowed [`BakedShape`].
#[derive(Clone, Copy, Debug)]
pub enum BakedShapeRef<'a> {
    /// One convex part.
    Polygon(&'a Head, &'a [Corner]),
    /// A part for each link.
    Chain(&'a Chain),
}

impl Geometry<2, UnitComplex> for BakedShape {
    type Head = Head;
    type Element = Corner;
    type Solid<'a> = BakedShapeRef<'a>;
    type Convex<'a> = Polygon<'a>;

    fn bake(definition: &ShapeDefinition<2, UnitComplex>) -> Result<Self, Error> {
        let zero = Length::ZERO;
        let mut points: SmallVec<[Vector<2>; 8]> = match definition.form {
            Form::Ball => smallvec![Vector::ZERO],
            Form::Capsule { half_height } => {
                smallvec![Vector([zero, -half_height]), Vector([zero, half_height])]
            }
            Form::Cuboid { half_extents: Vector([x, y]) } => {
                [[-x, -y], [x, -y], [x, y], [-x, y]].map(Vector).into_iter().collect()
            }
            Form::Segment(ends) => {
                require(ends[0] != ends[1], "a segment's ends are the same point")?;
                ends.into_iter().collect()
            }
            Form::Convex(ref points) => {
                let hull = hull::hull(points);
                require(!hull.is_empty(), "a polygon has no points")?;
                require(
                    hull.len() >= 3 || definition.radius > zero,
                    "a polygon is flat: its points lie on one line",
                )?;
                hull.into()
            }
            Form::Chain { ref points, closed } => {
                return Chain::bake(definition, points, closed).map(Self::Chain);
            }
            _ => return Err(Error::invalid("a 3D shape cannot be used in 2D")),
        };
        points.iter_mut().for_each(|point| *point = definition.place(*point));
        if definition.mirrored {
            points.reverse();
        }
        polygon::bake(&points, definition.radius)
            .map(|(head, corners)| Self::Polygon(head, corners))
    }

    #[inline]
    fn stored(&self) -> Option<(Head, &[Corner])> {
        match self {
            Self::Polygon(head, corners) => Some((*head, corners)),
            Self::Chain(_) => None,
        }
    }

    fn is_valid(head: &Head, corners: &[Corner]) -> bool {
        polygon::is_valid(head, corners)
    }

    #[inline]
    fn solid(&self) -> BakedShapeRef<'_> {
        match self {
            Self::Polygon(head, corners) => BakedShapeRef::Polygon(head, corners),
            Self::Chain(chain) => BakedShapeRef::Chain(chain),
        }
    }

    #[inline(always)]
    fn borrow<'a>(head: &'a Head, corners: &'a [Corner]) -> BakedShapeRef<'a> {
        BakedShapeRef::Polygon(head, corners)
    }

    #[inline]
    fn point<'a>() -> Polygon<'a> {
        Polygon::POINT
    }

    #[inline(always)]
    fn shorten<'a, 'b: 'a>(convex: Polygon<'b>) -> Polygon<'a> {
        convex
    }
}

impl<'a> Solid<2, UnitComplex> for BakedShapeRef<'a> {
    type Convex = Polygon<'a>;

    #[inline(always)]
    fn convex(self) -> Option<Polygon<'a>> {
        matches!(self, Self::Polygon(..)).then(|| self.part(0))
    }

    #[inline]
    fn part_count(self) -> u32 {
        match self {
            Self::Polygon(..) => 1,
            Self::Chain(chain) => chain.len(),
        }
    }

    #[inline(always)]
    fn part(self, index: u32) -> Polygon<'a> {
        match self {
            Self::Polygon(head, corners) => {
                Polygon { head, corners, neighbours: None, offset: Vector::ZERO }
            }
            Self::Chain(chain) => chain.link(index),
        }
    }

    fn local_bounds(self) -> Aabb<2> {
        match self {
            Self::Polygon(..) => self.part(0).bounds(&Placement::IDENTITY),
            Self::Chain(chain) => chain.bounds,
        }
    }

    fn parts_near(self, bounds: Aabb<2>, visit: &mut dyn FnMut(u32)) {
        match self {
            Self::Polygon(..) => visit(0),
            Self::Chain(chain) => chain.tree.overlapping(bounds.quantised(), visit),
        }
    }

    fn parts_along(self, sweep: &mut Sweep<2>, visit: &mut dyn FnMut(u32, &mut Sweep<2>)) {
        match self {
            Self::Polygon(..) => visit(0, sweep),
            Self::Chain(chain) => sweep.through(&chain.tree, visit),
        }
    }
}
