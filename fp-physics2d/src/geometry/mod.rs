//! Shapes. Every convex one is a polygon grown by a radius: a ball has one corner, and a capsule or
//! a segment is a box of no thickness.

mod bulk;
mod chain;
mod hull;
mod polygon;
mod primitive;

pub(crate) use chain::Neighbours;
pub(crate) use polygon::{Corner, Head, Polygon};

use crate::orientation::Turn;
use chain::Chain;
use fp_physics_core::{
    Error,
    error::require,
    number::{Bounds, Length, Vector},
    space::{Convex, Form, Geometry, Placement, Recipe, Solid},
    tree::Sweep,
};
use polygon::Corners;
use smallvec::{SmallVec, smallvec};

/// A baked shape.
#[derive(Clone, Debug)]
pub enum Figure {
    /// Kept in the arena.
    Polygon(Head, Corners),
    /// An asset.
    Chain(Chain),
}

/// A borrowed [`Figure`].
#[derive(Clone, Copy, Debug)]
pub enum FigureRef<'a> {
    /// One convex part.
    Polygon(&'a Head, &'a [Corner]),
    /// A part for each link.
    Chain(&'a Chain),
}

impl Geometry<2, Turn> for Figure {
    type Head = Head;
    type Element = Corner;
    type Solid<'a> = FigureRef<'a>;
    type Convex<'a> = Polygon<'a>;

    fn bake(recipe: &Recipe<2, Turn>) -> Result<Self, Error> {
        let zero = Length::ZERO;
        let mut points: SmallVec<[Vector<2>; 8]> = match recipe.form {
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
                    hull.len() >= 3 || recipe.radius > zero,
                    "a polygon is flat: its points lie on one line",
                )?;
                hull.into()
            }
            Form::Chain { ref points, closed } => {
                return Chain::bake(recipe, points, closed).map(Self::Chain);
            }
            _ => return Err(Error::invalid("a 3D shape cannot be used in 2D")),
        };
        points.iter_mut().for_each(|point| *point = recipe.place(*point));
        if recipe.mirrored {
            points.reverse();
        }
        polygon::bake(&points, recipe.radius).map(|(head, corners)| Self::Polygon(head, corners))
    }

    #[inline]
    fn stored(&self) -> Option<(Head, &[Corner])> {
        match self {
            Self::Polygon(head, corners) => Some((*head, corners)),
            Self::Chain(_) => None,
        }
    }

    fn is_sound(head: &Head, corners: &[Corner]) -> bool {
        polygon::is_sound(head, corners)
    }

    #[inline]
    fn solid(&self) -> FigureRef<'_> {
        match self {
            Self::Polygon(head, corners) => FigureRef::Polygon(head, corners),
            Self::Chain(chain) => FigureRef::Chain(chain),
        }
    }

    #[inline(always)]
    fn borrow<'a>(head: &'a Head, corners: &'a [Corner]) -> FigureRef<'a> {
        FigureRef::Polygon(head, corners)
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

impl<'a> Solid<2, Turn> for FigureRef<'a> {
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
            Self::Polygon(head, corners) => Polygon { head, corners, neighbours: None },
            Self::Chain(chain) => chain.link(index),
        }
    }

    fn local_bounds(self) -> Bounds<2> {
        match self {
            Self::Polygon(..) => self.part(0).bounds(&Placement::IDENTITY),
            Self::Chain(chain) => chain.bounds,
        }
    }

    fn parts_near(self, bounds: Bounds<2>, visit: &mut dyn FnMut(u32)) {
        match self {
            Self::Polygon(..) => visit(0),
            Self::Chain(chain) => chain.tree.near(bounds, visit),
        }
    }

    fn parts_along(self, sweep: &mut Sweep<2>, visit: &mut dyn FnMut(u32, &mut Sweep<2>)) {
        match self {
            Self::Polygon(..) => visit(0, sweep),
            Self::Chain(chain) => chain.tree.along(sweep, visit),
        }
    }
}
