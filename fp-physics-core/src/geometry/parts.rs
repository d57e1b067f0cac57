//! A shape's convex parts, wherever they are kept.

use super::{
    convex::{Convex, Geometry, Solid},
    dimension::{ConvexOf, Dimension, PlacementOf, SolidOf},
    level::{Level, LevelMember},
    material::Material,
    tile_map::TileMap,
};
use crate::foundation::{Aabb, Error, Sweep, require};

#[derive(Clone, Copy)]
pub(crate) enum Parts<'a, const D: usize, S: Dimension<D>> {
    Stored(SolidOf<'a, D, S>),
    Level(&'a Level<D, S>),
    Tiles(TileMap<'a, D, S>),
}

/// One part, with the options that apply to it.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a, const D: usize, S: Dimension<D>> {
    pub convex: ConvexOf<'a, D, S>,
    pub material: &'a Material,
    /// That of a level's member.
    pub user_data: Option<u64>,
}

impl<'a, const D: usize, S: Dimension<D>> Part<'a, D, S> {
    #[inline(always)]
    fn of_member(
        (convex, member): (ConvexOf<'a, D, S>, &'a LevelMember<D, S>),
        material: &'a Material,
    ) -> Self {
        let material = member.options.as_ref().map_or(material, |it| &it.0);
        Self { convex, material, user_data: member.options.map(|it| it.1) }
    }
}

/// A shape's only solid, or a member of its level.
pub(crate) struct NumberedSolid<'a, const D: usize, S: Dimension<D>> {
    pub parts: SolidOf<'a, D, S>,
    /// The index in the shape of its first part.
    pub first: u32,
    /// If it has its own.
    pub material: Option<&'a Material>,
}

impl<'a, const D: usize, S: Dimension<D>> Parts<'a, D, S> {
    /// The whole shape, if it is convex.
    #[inline(always)]
    pub(crate) fn convex(self) -> Option<ConvexOf<'a, D, S>> {
        match self {
            Self::Stored(solid) => solid.convex(),
            Self::Level(level) => level.convex(),
            Self::Tiles(_) => None,
        }
    }

    /// One more than the greatest index of a part. A tile map's empty cells count.
    pub(crate) fn count(self) -> u32 {
        match self {
            Self::Stored(solid) => solid.part_count(),
            Self::Level(level) => level.part_count(),
            Self::Tiles(map) => map.part_count(),
        }
    }

    /// The index of each part that there is.
    pub(crate) fn indices(self) -> impl ExactSizeIterator<Item = u32> {
        let mut tiles =
            if let Self::Tiles(map) = self { Some(map.parts_near(map.bounds())) } else { None };
        let count = tiles.clone().map_or(self.count(), |it| it.count() as u32);
        (0..count).map(move |index| tiles.as_mut().and_then(Iterator::next).unwrap_or(index))
    }

    /// A part, which has the shape's `material` unless it has its own.
    #[inline(always)]
    pub(crate) fn part(self, index: u32, material: &'a Material) -> Part<'a, D, S> {
        match self {
            Self::Stored(solid) => Part { convex: solid.part(index), material, user_data: None },
            Self::Level(level) => Part::of_member(level.part(index), material),
            Self::Tiles(map) => Part::of_member((map.part(index), map.member(index)), material),
        }
    }

    /// The geometry of a [`part`](Self::part).
    #[inline]
    pub(crate) fn convex_part(self, index: u32) -> ConvexOf<'a, D, S> {
        match self {
            Self::Stored(solid) => solid.part(index),
            Self::Level(level) => level.part(index).0,
            Self::Tiles(map) => map.part(index),
        }
    }

    /// Whether two parts are of one chain, mesh or height field.
    #[inline]
    pub(crate) fn are_one_solid(self, [a, b]: [u32; 2]) -> bool {
        match self {
            Self::Stored(_) => true,
            Self::Level(level) => core::ptr::eq(level.member_of(a).0, level.member_of(b).0),
            Self::Tiles(_) => a == b,
        }
    }

    /// Whether a contact with any part may bounce, if the shape has this `material`.
    #[inline]
    pub(crate) fn may_bounce(self, material: &Material) -> bool {
        material.may_bounce()
            || matches!(self, Self::Level(it) | Self::Tiles(TileMap { kinds: it, .. }) if it.may_bounce)
    }

    /// The material of a [`part`](Self::part), without its geometry.
    #[inline]
    pub(crate) fn material(self, index: u32, material: &'a Material) -> &'a Material {
        match self {
            Self::Stored(_) => material,
            Self::Level(level) => {
                level.member_of(index).0.options.as_ref().map_or(material, |it| &it.0)
            }
            Self::Tiles(map) => map.member(index).options.as_ref().map_or(material, |it| &it.0),
        }
    }

    /// Whether the shape may have this `material`. Parts that have their own would not follow it as a sensor.
    pub(crate) fn check_material(self, material: &Material) -> Result<(), Error> {
        let has_own = matches!(self, Self::Level(it) | Self::Tiles(TileMap { kinds: it, .. }) if it.members()[0].options.is_some());
        require(!(material.sensor && has_own), "a level or a tile map cannot be a sensor")
    }

    /// A box in the body's frame.
    pub(crate) fn local_bounds(self) -> Aabb<D> {
        match self {
            Self::Stored(solid) => solid.local_bounds(),
            Self::Level(level) => level.bounds(),
            Self::Tiles(map) => map.bounds(),
        }
    }

    /// A box in the world.
    #[inline(always)]
    pub(crate) fn bounds(self, pose: &PlacementOf<D, S>) -> Aabb<D> {
        match self.convex() {
            Some(convex) => convex.bounds(pose),
            None => pose.apply_bounds(self.local_bounds()),
        }
    }

    /// Visits at least the parts that reach into a box of the world.
    #[inline]
    pub(crate) fn near(
        self,
        pose: &PlacementOf<D, S>,
        bounds: Aabb<D>,
        mut visit: impl FnMut(u32),
    ) {
        if self.convex().is_some() {
            return visit(0);
        }
        self.solids_near(pose, bounds, |solid, bounds| {
            solid.parts.parts_near(bounds, &mut |part| visit(solid.first + part));
        });
    }

    /// Visits at least the solids that reach into a box of the world, with that box in their frame.
    #[inline]
    pub(crate) fn solids_near(
        self,
        pose: &PlacementOf<D, S>,
        bounds: Aabb<D>,
        mut visit: impl FnMut(NumberedSolid<'a, D, S>, Aabb<D>),
    ) {
        // Cut down first, so that a box that spans the world cannot overflow when it is turned.
        let Some(bounds) = bounds.intersection(self.bounds(pose)) else { return };
        let bounds = pose.unapply_bounds(bounds);
        match self {
            Self::Stored(parts) => visit(NumberedSolid { parts, first: 0, material: None }, bounds),
            Self::Level(level) => level.members_near(bounds, |member, first| {
                let material = member.options.as_ref().map(|it| &it.0);
                visit(NumberedSolid { parts: member.geometry.solid(), first, material }, bounds);
            }),
            // A tile's solid is not in its place, but is convex, so it gives its one part for any box.
            Self::Tiles(map) => map.parts_near(bounds).for_each(|first| {
                let LevelMember { geometry, options, .. } = map.member(first);
                let material = options.as_ref().map(|it| &it.0);
                visit(NumberedSolid { parts: geometry.solid(), first, material }, bounds);
            }),
        }
    }

    /// Visits at least the parts that a sweep in the body's frame meets.
    pub(crate) fn along(self, sweep: &mut Sweep<D>, visit: &mut dyn FnMut(u32, &mut Sweep<D>)) {
        match self {
            Self::Stored(solid) => solid.parts_along(sweep, visit),
            Self::Level(level) => level.parts_along(sweep, visit),
            Self::Tiles(map) => map.parts_along(sweep, visit),
        }
    }
}
