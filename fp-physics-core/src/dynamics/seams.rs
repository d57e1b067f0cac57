//! Ghost collisions: where two immovable shapes meet flush, the edge of one is no obstacle to what
//! rolls or slides on the other.
//!
//! A shape that is held off one plane cannot reach what lies wholly under that plane. So its contact
//! with such a part is hidden for the tick. Nothing is baked, and any two shapes may form a seam.

use super::solver::Edge;
use crate::{
    foundation::{Direction, NONE, Unit},
    geometry::{Convex, Dimension, Orientation, Part, PlacementOf},
    state::{Pair, Store},
};
use alloc::vec::Vec;

/// The cosine of 0.002 radians: normals nearer than this are the same.
const SAME: Unit = Unit(Unit::ONE.0 - 2147);
/// The cosine of the sharpest fold between two meshes that counts as one surface: 45°.
const FOLD: Unit = Unit::per_mille(707);

/// A contact between a movable shape and an immovable part.
#[derive(Clone, Copy)]
struct Grounded<const D: usize> {
    pair: Pair,
    /// Which of the pair's shapes is the immovable one.
    side: usize,
    /// Out of that one.
    normal: Direction<D>,
    /// The movable shape's previous entry, or `NONE`.
    previous: u32,
    /// The same before its run of entries with one chain, mesh or height field, which knows its own
    /// inner edges.
    previous_solid: u32,
    is_hidden: bool,
}

#[derive(Default)]
pub(super) struct Seams<const D: usize> {
    entries: Vec<Grounded<D>>,
    /// By movable shape, its last entry. Between two steps all are `NONE`.
    last: Vec<u32>,
}

impl<const D: usize> Seams<D> {
    pub(super) fn clear(&mut self, shapes: usize) {
        self.entries
            .drain(..)
            .for_each(|it| self.last[it.pair.shapes[1 - it.side] as usize] = NONE);
        self.last.resize(shapes, NONE);
    }

    /// Takes a pair whose `edge` has an immovable end, and its normal. Entries are numbered from 0.
    #[inline(always)]
    pub(super) fn add<S: Dimension<D>>(
        &mut self,
        store: &Store<'_, D, S>,
        pair: Pair,
        edge: &Edge,
        normal: Direction<D>,
    ) {
        let side = usize::from(edge.ends[0] & Edge::IMMOVABLE == 0);
        let previous = core::mem::replace(
            &mut self.last[pair.shapes[1 - side] as usize],
            self.entries.len() as u32,
        );
        let normal = if side == 0 { normal } else { -normal };
        self.entries.push(Grounded {
            pair,
            side,
            normal,
            previous,
            previous_solid: previous,
            is_hidden: false,
        });
        if previous != NONE {
            self.compare_last(store);
        }
    }

    #[inline(always)]
    pub(super) fn is_hidden(&self, entry: usize) -> bool {
        self.entries[entry].is_hidden
    }

    /// Whether still ground faces a movable shape that is pushed in a direction, within 45°.
    pub(super) fn opposes<S: Dimension<D>>(
        &self,
        store: &Store<'_, D, S>,
        shape: u32,
        push: Direction<D>,
    ) -> bool {
        let entry = |index: u32| self.entries.get(index as usize);
        core::iter::successors(entry(self.last[shape as usize]), |it| entry(it.previous))
            .any(|it| it.normal.dot(push) < -FOLD && store.owner(it.shape()).is_still())
    }

    /// A hidden entry hides no other, so a shape always keeps one.
    #[inline(never)]
    fn compare_last<S: Dimension<D>>(&mut self, store: &Store<'_, D, S>) {
        let Some((new, earlier)) = self.entries.split_last_mut() else { return };
        let last = &earlier[new.previous as usize];
        if last.is_one_solid_with(new, store) {
            new.previous_solid = last.previous_solid;
        }
        let mut next = new.previous_solid;
        while let Some(old) = earlier.get_mut(next as usize).filter(|_| !new.is_hidden) {
            if !old.is_hidden
                && (Unit::per_mille(-10)..SAME).contains(&old.normal.dot(new.normal))
                && !old.is_one_solid_with(new, store)
            {
                new.is_hidden = old.hides(new, store);
                old.is_hidden = !new.is_hidden && new.hides(old, store);
            }
            next = old.previous;
        }
    }
}

impl<const D: usize> Grounded<D> {
    fn shape(&self) -> u32 {
        self.pair.shapes[self.side]
    }

    /// Of the part in its shape.
    fn index(&self) -> u32 {
        if self.side == 0 { self.pair.part() } else { 0 }
    }

    fn part<'a, S: Dimension<D>>(
        &self,
        store: &Store<'a, D, S>,
    ) -> (Part<'a, D, S>, &'a PlacementOf<D, S>) {
        (store.part(self.shape(), self.index()), &store.owner(self.shape()).pose)
    }

    #[inline(always)]
    fn is_one_solid_with<S: Dimension<D>>(&self, other: &Self, store: &Store<'_, D, S>) -> bool {
        self.shape() == other.shape()
            && store.parts(store.shape(self.shape())).are_one_solid([self.index(), other.index()])
    }

    fn hides<S: Dimension<D>>(&self, other: &Self, store: &Store<'_, D, S>) -> bool {
        let ((floor, floor_pose), (part, pose)) = (self.part(store), other.part(store));
        let is_passable = floor.material.hook && !part.material.hook;
        if is_passable || !floor_pose.is_near(pose) {
            return false;
        }
        let [up, floor_up] =
            [pose, floor_pose].map(|it| it.rotation.inverse().rotate_direction(self.normal));
        // The plane, as a height in the other's frame. Two meshes that were rounded apart still meet.
        let inner = store.mass_properties(store.owner(self.pair.shapes[1 - self.side])).inner;
        let level = floor.convex.extent(floor_up)
            + (floor_pose.position - pose.position).along(self.normal)
            + store.scale.slop.min(inner / 8) / 16;
        let Some((_, front)) = part.convex.front() else { return part.convex.extent(up) <= level };

        // The rim of a mesh is hidden even if the mesh goes on uphill. Its faces never are.
        let is_rim = pose.rotation.rotate_direction(front).dot(other.normal) < SAME;
        is_rim && front.dot(up) > FOLD && {
            let body = &store.owner(other.pair.shapes[1]).pose;
            let nearest = part
                .convex
                .separation(store.part(other.pair.shapes[1], 0).convex, &pose.locate(body));
            nearest.point.along(up) <= level
        }
    }
}
