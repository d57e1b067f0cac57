//! One-sided lines that know their neighbours.

use super::{Corner, Head, Polygon, polygon};
use crate::orientation::{UnitComplex, left};
use alloc::vec::Vec;
use fp_physics_core::{
    Error,
    foundation::require,
    foundation::{Aabb, Direction, Length, Vector},
    geometry::ShapeDefinition,
};
use fp_spatial::StaticBvh;

/// The normals of the links before and after one. At an open end, the direction out of that end.
pub(crate) type Neighbours = [Direction<2>; 2];

#[derive(Clone, Debug)]
struct ChainSegment {
    head: Head,
    corners: [Corner; 4],
    neighbours: Neighbours,
}

/// A baked chain.
#[derive(Clone, Debug)]
pub struct Chain {
    links: Vec<ChainSegment>,
    pub(super) tree: StaticBvh<2>,
    pub(super) bounds: Aabb<2>,
}

impl Chain {
    pub(super) fn bake(
        definition: &ShapeDefinition<2, UnitComplex>,
        points: &[Vector<2>],
        closed: bool,
    ) -> Result<Self, Error> {
        require(definition.radius == Length::ZERO, "a chain cannot be rounded")?;
        let mut points: Vec<_> = points.iter().map(|&point| definition.place(point)).collect();
        // A polygon's edges are solid on their left, and a mirror has swapped the sides already.
        if !definition.mirrored {
            points.reverse();
        }
        if closed {
            points.extend(points.first().copied());
        }
        points.dedup();
        let enough = if closed { 4 } else { 2 };
        require(
            points.len() >= enough,
            "a chain needs two distinct points, and a closed one three",
        )?;

        let mut links = Vec::with_capacity(points.len() - 1);
        for ends in points.windows(2) {
            let (head, corners) = polygon::bake(ends, Length::ZERO)?;
            let along = left(corners[0].normal);
            links.push(ChainSegment {
                head,
                corners: core::array::from_fn(|it| corners[it]),
                neighbours: [-along, along],
            });
        }
        for index in usize::from(!closed)..links.len() {
            let before = (index + links.len() - 1) % links.len();
            links[index].neighbours[0] = links[before].corners[0].normal;
            links[before].neighbours[1] = links[index].corners[0].normal;
        }
        let tree = StaticBvh::new(
            points.windows(2).map(|ends| Aabb::around(ends.iter().copied()).quantised()),
        );
        Ok(Self { links, tree, bounds: Aabb::around(points) })
    }

    pub(super) fn len(&self) -> u32 {
        self.links.len() as u32
    }

    #[inline]
    pub(super) fn link(&self, index: u32) -> Polygon<'_> {
        let ChainSegment { head, corners, neighbours } = &self.links[index as usize];
        Polygon { head, corners, neighbours: Some(neighbours), offset: Vector::ZERO }
    }
}
