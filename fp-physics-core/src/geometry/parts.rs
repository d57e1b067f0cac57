//! A shape's convex parts, wherever they are kept.

use super::{
    convex::{Convex, Geometry, Solid},
    dimension::{ConvexOf, Dimension, PlacementOf, SolidOf},
    level::Level,
    material::Material,
};
use crate::foundation::{Aabb, Sweep};

#[derive(Clone, Copy)]
pub(crate) enum Parts<'a, const D: usize, S: Dimension<D>> {
    Stored(SolidOf<'a, D, S>),
    Level(&'a Level<D, S>),
}

/// One part, with the options that apply to it.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a, const D: usize, S: Dimension<D>> {
    pub convex: ConvexOf<'a, D, S>,
    pub material: &'a Material,
    /// That of a level's member.
    pub user_data: Option<u64>,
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
        }
    }

    pub(crate) fn count(self) -> u32 {
        match self {
            Self::Stored(solid) => solid.part_count(),
            Self::Level(level) => level.part_count(),
        }
    }

    /// A part, which has the shape's `material` unless it has its own.
    #[inline(always)]
    pub(crate) fn part(self, index: u32, material: &'a Material) -> Part<'a, D, S> {
        match self {
            Self::Stored(solid) => Part { convex: solid.part(index), material, user_data: None },
            Self::Level(level) => {
                let (convex, member) = level.part(index);
                let material = member.options.as_ref().map_or(material, |it| &it.0);
                Part { convex, material, user_data: member.options.map(|it| it.1) }
            }
        }
    }

    /// The geometry of a [`part`](Self::part).
    #[inline]
    pub(crate) fn convex_part(self, index: u32) -> ConvexOf<'a, D, S> {
        match self {
            Self::Stored(solid) => solid.part(index),
            Self::Level(level) => level.part(index).0,
        }
    }

    /// Whether two parts are of one chain, mesh or height field.
    #[inline]
    pub(crate) fn are_one_solid(self, [a, b]: [u32; 2]) -> bool {
        match self {
            Self::Stored(_) => true,
            Self::Level(level) => core::ptr::eq(level.member_of(a).0, level.member_of(b).0),
        }
    }

    /// Whether a contact with any part may bounce, if the shape has this `material`.
    #[inline]
    pub(crate) fn may_bounce(self, material: &Material) -> bool {
        material.may_bounce() || matches!(self, Self::Level(level) if level.may_bounce)
    }

    /// The material of a [`part`](Self::part), without its geometry.
    #[inline]
    pub(crate) fn material(self, index: u32, material: &'a Material) -> &'a Material {
        match self {
            Self::Stored(_) => material,
            Self::Level(level) => {
                level.member_of(index).0.options.as_ref().map_or(material, |it| &it.0)
            }
        }
    }

    /// A box in the body's frame.
    pub(crate) fn local_bounds(self) -> Aabb<D> {
        match self {
            Self::Stored(solid) => solid.local_bounds(),
            Self::Level(level) => level.bounds(),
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
        }
    }

    /// Visits at least the parts that a sweep in the body's frame meets.
    pub(crate) fn along(self, sweep: &mut Sweep<D>, visit: &mut dyn FnMut(u32, &mut Sweep<D>)) {
        match self {
            Self::Stored(solid) => solid.parts_along(sweep, visit),
            Self::Level(level) => level.parts_along(sweep, visit),
        }
    }
}
