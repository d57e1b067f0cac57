//! Finding agents by place.

use super::agent::AgentId;
use crate::{
    Navigation, Point,
    bounds::{Bounds, BoundsTree},
    frame::{MeshFrame, QueryPoint},
    plane::{Vertex, square},
    query::radius_squared,
};
use alloc::vec::Vec;
use core::fmt;
use fp_arena::AsView;
use fp_math::Fp;

#[derive(Clone, Copy)]
struct Entry {
    id: AgentId,
    vertex: Vertex,
    layers: u16,
}

/// Where all agents were when it was [made](Navigation::agent_index), in a bounding volume
/// hierarchy. It borrows nothing, so orders can be given while it is in use.
///
/// Queries go by an agent's centre and ignore walls. They take the agents that are in any of
/// `layers`, a bit for each. With a `Vec2` heights do not count.
#[derive(Clone)]
pub struct AgentIndex {
    frame: MeshFrame,
    entries: Vec<Entry>,
    tree: BoundsTree,
}

impl Navigation {
    /// An index of the agents as they are now. Make one in a tick, and ask it many times.
    pub fn agent_index(&self, state: &impl AsView) -> AgentIndex {
        let (view, frame) = (state.view(), self.mesh(state).frame);
        let tag = self.tag(view);
        let entries: Vec<_> = (view.get(self.agents).iter())
            .map(|(id, it)| Entry {
                id: tag.flip(id.cast()),
                vertex: it.position(),
                layers: it.agent.layers,
            })
            .collect();
        let tree = BoundsTree::new(entries.iter().map(|it| Bounds::of([it.vertex.at])));
        AgentIndex { frame, entries, tree }
    }
}

impl AgentIndex {
    /// The agents at most `radius` from a point, in order of id.
    pub fn within_radius(&self, centre: impl Point, radius: Fp, layers: u16) -> Vec<AgentId> {
        let Some(limit) = radius_squared(radius) else { return Vec::new() };
        let (centre, mut found) = (self.frame.probe(centre), Vec::new());
        self.tree.nearest(centre.vertex.at, |index| {
            let entry = &self.entries[index as usize];
            if entry.layers & layers != 0 && distance_squared(entry.vertex, centre) <= limit {
                found.push(entry.id);
            }
            limit
        });
        found.sort_unstable();
        found
    }

    /// The agents in the box with two opposite corners, in order of id.
    pub fn within_box<P: Point>(&self, corner: P, opposite: P, layers: u16) -> Vec<AgentId> {
        let (a, b, mut found) = (self.frame.local(corner), self.frame.local(opposite), Vec::new());
        let heights = a.height.min(b.height)..=a.height.max(b.height);
        self.tree.overlapping(Bounds::of([a.at, b.at]), |index| {
            let entry = &self.entries[index as usize];
            if entry.layers & layers != 0
                && (!P::HAS_HEIGHT || heights.contains(&entry.vertex.height))
            {
                found.push(entry.id);
            }
        });
        found.sort_unstable();
        found
    }

    /// The nearest agent within `max_distance` that `accept` takes. The lower id wins a tie.
    pub fn nearest(
        &self,
        point: impl Point,
        max_distance: Fp,
        layers: u16,
        mut accept: impl FnMut(AgentId) -> bool,
    ) -> Option<AgentId> {
        let (point, mut limit, mut best) =
            (self.frame.probe(point), radius_squared(max_distance)?, None);
        self.tree.nearest(point.vertex.at, |index| {
            let Entry { id, vertex, layers: own } = self.entries[index as usize];
            let distance = distance_squared(vertex, point);
            let is_better = distance < limit || distance == limit && best.is_none_or(|it| id < it);
            if own & layers != 0 && is_better && accept(id) {
                (limit, best) = (distance, Some(id));
            }
            limit
        });
        best
    }
}

fn distance_squared(vertex: Vertex, point: QueryPoint) -> i64 {
    let rise = if point.has_height { vertex.height - point.vertex.height } else { 0 };
    (vertex.at - point.vertex.at).length_squared().saturating_add(square(rise))
}

impl fmt::Debug for AgentIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AgentIndex").field("agents", &self.entries.len()).finish_non_exhaustive()
    }
}
