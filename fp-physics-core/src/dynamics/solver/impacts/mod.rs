//! Impacts: speculative contacts, and contacts that bounce. They last one tick and are few, so they
//! are solved one at a time in 64 bits, where a gap may be as long as a bullet flies.

mod group;
mod impact;
mod propagation;

pub(crate) use impact::{Impact, ImpactMaterial};

use super::{
    bodies::SolverBodies,
    constraint_graph::{ConstraintGraph, Edge},
    velocities::Velocities,
};
use crate::{
    dynamics::disjoint_sets::DisjointSets,
    foundation::{NONE, Unit},
    geometry::{ContactRows, Dimension},
    state::{ContactOf, Editor, Scale},
};
use alloc::vec::Vec;
use fp_arena::TrackedSlice;
use group::Group;

/// The most times a body's weight that a contact's impulse is taken to be a steady load.
const STEADY_LOAD: i64 = 8;

#[derive(Default)]
pub(crate) struct Impacts<const D: usize> {
    /// Group by group, once [`group`](Self::group) has run.
    list: Vec<Impact<D>>,
    /// The slots of the movable bodies that share a blow.
    sets: DisjointSets,
    /// By root, whether the group may bounce.
    is_bouncy: Vec<bool>,
    /// By root, whether it takes in its bodies' contacts with the ground.
    is_supported: Vec<bool>,
}

impl<const D: usize> Impacts<D> {
    pub(super) fn clear(&mut self) {
        self.list.clear();
    }

    /// Takes another's impacts as they stand, and keeps its own groups.
    pub(super) fn copy_rows(&mut self, other: &Self) {
        self.list.clone_from(&other.list);
    }

    pub(crate) fn add(&mut self, impact: Impact<D>) {
        self.list.push(impact);
    }

    /// The item of each one's edge, and the fastest closing that it stopped, if it stopped any.
    pub(crate) fn blows(&self) -> impl Iterator<Item = (u32, i64)> {
        self.list.iter().map(|impact| (impact.edge.item, impact.speed())).filter(|it| it.1 > 0)
    }

    /// Each one's edge, and whether it can give energy.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Edge, bool)> {
        self.list.iter().map(|impact| (impact.edge, impact.is_powered()))
    }

    /// The slots of the movable bodies that are hit hard.
    pub(crate) fn hard_hit_slots(&self) -> impl Iterator<Item = u32> {
        self.list
            .iter()
            .filter(|impact| impact.is_hard)
            .flat_map(|impact| impact.edge.movable_slots())
    }

    /// Those of the movable bodies that are sure to bounce, each with the part of the tick that has gone by then.
    pub(crate) fn bouncy_slots(&self) -> impl Iterator<Item = (u32, Unit)> {
        let bounces = self.list.iter().filter_map(|it| Some((it.edge.movable_slots(), it.bounce?)));
        bounces.flat_map(|(slots, fraction)| slots.map(|slot| (slot, fraction)))
    }

    /// Sorts them into groups. Those that may bounce take in their bodies' `grounded` contacts, so
    /// that a ball bounces off a crate on the floor as it does off the floor. So do those in which
    /// a heavy body strikes a light one, and struck mechanisms, which would otherwise be driven into the ground.
    pub(crate) fn group<S: Dimension<D>>(
        &mut self,
        world: &Editor<'_, D, S>,
        grounded: &[Edge],
        is_struck: &[bool],
        bodies: &SolverBodies<D>,
    ) {
        self.is_bouncy.clear();
        self.is_supported.clear();
        if self.list.is_empty() && is_struck.is_empty() {
            return;
        }
        let Self { list, sets, is_bouncy, is_supported } = self;
        let (store, contacts) = (&world.store(), &world.arena[world.physics.contacts]);
        sets.reset(bodies.still_slot());
        for [a, b] in list.iter().map(|impact| impact.edge.movable_slots()) {
            sets.join(a, b);
        }
        let mut root = |edge: &Edge| sets.root(edge.movable_slots()[0]);
        for impact in list.iter() {
            let mut mark = |marks: &mut Vec<bool>| {
                marks.resize(bodies.still_slot() as usize, false);
                marks[root(&impact.edge) as usize] = true;
            };
            if !impact.restitution.is_zero() {
                mark(is_bouncy);
            }
            if !impact.restitution.is_zero() || impact.has_unequal_masses() {
                mark(is_supported);
            }
        }
        let is_marked = |marks: &[bool], slot: u32| marks.get(slot as usize) == Some(&true);
        let is_any_marked = !is_supported.is_empty() || !is_struck.is_empty();
        for edge in grounded.iter().take_while(|_| is_any_marked) {
            let give = if is_marked(is_supported, root(edge)) {
                0
            } else if is_marked(is_struck, edge.movable_slots()[0]) {
                // A mechanism may be struck for seconds. Its weight must stay on the contacts, which have the friction.
                store.scale.gap_per_length.scale(store.scale.slop.0)
            } else {
                continue;
            };
            let (contact, edge) = (&contacts[edge.item as usize], Edge { item: NONE, ..*edge });
            list.push(Impact::support(store, (contact, give), edge, bodies));
        }
        for (impact, place) in list.iter_mut().zip(0..) {
            impact.order = [root(&impact.edge), place];
        }
        list.sort_unstable_by_key(|impact| impact.order);
    }

    /// Drops the warm start of each contact of a body that may bounce, if it is left from a blow and is
    /// not a steady load. The bounce would count it as energy to give back.
    pub(super) fn drop_impact_warm_starts<S: Dimension<D>>(
        &mut self,
        graph: &ConstraintGraph,
        mut contacts: TrackedSlice<'_, ContactOf<D, S>>,
        scale: &Scale,
    ) {
        if self.is_bouncy.is_empty() {
            return;
        }
        let steady_load = STEADY_LOAD * scale.weight();
        for edge in graph.edges() {
            let rows = &mut contacts[edge.item as usize].rows;
            if edge.movable_slots().iter().any(|&it| self.is_bouncy[self.sets.root(it) as usize])
                && rows.points().any(|it| i64::from(it.impulse.0) > steady_load)
            {
                rows.release();
            }
        }
    }

    fn groups(&mut self) -> impl Iterator<Item = Group<'_, D>> {
        self.list.chunk_by_mut(|a, b| a.order[0] == b.order[0]).map(Group)
    }

    /// Before a sub-step's move.
    pub(super) fn solve(&mut self, velocities: &mut Velocities<D>) {
        self.groups().for_each(|mut group| group.hold_apart(velocities));
    }

    /// The same for the groups that have a body whose slot is marked.
    pub(super) fn solve_struck(&mut self, velocities: &mut Velocities<D>, is_struck: &[bool]) {
        let groups = self.groups().filter(|group| group.has_any(is_struck));
        groups.for_each(|mut group| group.hold_apart(velocities));
    }

    /// After it.
    pub(super) fn follow(&mut self, moved: &Velocities<D>) {
        Group(&mut self.list).follow(moved);
    }

    /// After the last sub-step.
    pub(super) fn finish(&mut self, velocities: &mut Velocities<D>, scale: &Scale) {
        self.groups().for_each(|mut group| group.finish(velocities, scale));
    }
}
