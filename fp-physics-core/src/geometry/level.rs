//! The asset that holds shapes too large for snapshots: a chain, a mesh, a hull or a whole level.

use super::{
    convex::{Geometry, Solid},
    dimension::{ConvexOf, Dimension},
    form::ShapeDefinition,
    material::Material,
};
use crate::foundation::{Aabb, Error, Sweep, require};
use alloc::vec::Vec;
use fp_spatial::StaticBvh;

/// The most parts that one shape can have.
const MAX_PARTS: u32 = 1 << 24;

/// One shape of a [`Level`].
#[derive(Clone, Debug)]
pub(crate) struct LevelMember<const D: usize, S: Dimension<D>> {
    pub definition: ShapeDefinition<D, S::Orientation>,
    pub geometry: S::Geometry,
    /// With the user data. `None` leaves both to the shape that uses the asset.
    pub options: Option<(Material, u64)>,
}

impl<const D: usize, S: Dimension<D>> LevelMember<D, S> {
    pub(crate) fn bake(
        definition: ShapeDefinition<D, S::Orientation>,
        options: Option<(Material, u64)>,
    ) -> Result<Self, Error> {
        definition.check()?;
        Ok(Self { geometry: Geometry::bake(&definition)?, definition, options })
    }
}

/// The parts of all members are numbered in one run.
#[derive(Debug)]
pub(crate) struct Level<const D: usize, S: Dimension<D>> {
    members: Vec<LevelMember<D, S>>,
    first_parts: Vec<u32>,
    part_count: u32,
    tree: StaticBvh<D>,
    bounds: Aabb<D>,
    /// Whether the material of any member does.
    pub may_bounce: bool,
}

impl<const D: usize, S: Dimension<D>> Level<D, S> {
    pub(crate) fn new(members: Vec<LevelMember<D, S>>) -> Result<Self, Error> {
        let (mut first_parts, mut part_count) = (Vec::with_capacity(members.len()), 0u32);
        for member in &members {
            let is_sensor = member.options.is_some_and(|(material, _)| material.sensor);
            require(!is_sensor, "a level cannot hold a sensor; add it as a shape of its own")?;
            first_parts.push(part_count);
            part_count = part_count.saturating_add(member.geometry.solid().part_count());
        }
        require(part_count <= MAX_PARTS, "a shape has more than 16,777,216 parts")?;
        let boxes = || members.iter().map(|member| member.geometry.solid().local_bounds());
        let bounds = boxes().reduce(Aabb::union);
        let bounds = bounds.ok_or_else(|| Error::invalid("a level needs at least one shape"))?;
        Ok(Self {
            tree: StaticBvh::new(boxes().map(Aabb::quantised)),
            may_bounce: members.iter().any(|it| it.options.is_some_and(|it| it.0.may_bounce())),
            members,
            first_parts,
            part_count,
            bounds,
        })
    }

    pub(crate) fn members(&self) -> &[LevelMember<D, S>] {
        &self.members
    }

    pub(crate) fn part_count(&self) -> u32 {
        self.part_count
    }

    pub(crate) fn bounds(&self) -> Aabb<D> {
        self.bounds
    }

    /// The whole asset, if it is one convex shape with no options of its own.
    #[inline]
    pub(crate) fn convex(&self) -> Option<ConvexOf<'_, D, S>> {
        match &self.members[..] {
            [LevelMember { geometry, options: None, .. }] => geometry.solid().convex(),
            _ => None,
        }
    }

    /// The member that has a part, and the part's index in it.
    #[inline]
    pub(crate) fn member_of(&self, part: u32) -> (&LevelMember<D, S>, u32) {
        let position = self.first_parts.partition_point(|&first| first <= part) - 1;
        (&self.members[position], part - self.first_parts[position])
    }

    #[inline]
    pub(crate) fn part(&self, index: u32) -> (ConvexOf<'_, D, S>, &LevelMember<D, S>) {
        let (member, index) = self.member_of(index);
        (member.geometry.solid().part(index), member)
    }

    /// Visits each with the index of its first part.
    #[inline]
    pub(crate) fn members_near<'a>(
        &'a self,
        bounds: Aabb<D>,
        mut visit: impl FnMut(&'a LevelMember<D, S>, u32),
    ) {
        match &self.members[..] {
            [only] => visit(only, 0),
            members => self.tree.overlapping(bounds.quantised(), |member| {
                visit(&members[member as usize], self.first_parts[member as usize]);
            }),
        }
    }

    pub(crate) fn parts_along(
        &self,
        sweep: &mut Sweep<D>,
        visit: &mut dyn FnMut(u32, &mut Sweep<D>),
    ) {
        sweep.through(&self.tree, |member, sweep| {
            let first = self.first_parts[member as usize];
            let solid = self.members[member as usize].geometry.solid();
            solid.parts_along(sweep, &mut |part, sweep| visit(first + part, sweep));
        });
    }
}
