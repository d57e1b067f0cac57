//! Paths over areas with costs: A* from edge to edge finds a corridor, which is then pulled taut.

use super::{
    Request, SearchResult, Waypoint,
    interval::Interval,
    is_dead_end,
    open_list::{BestCosts, OpenList},
    refract::{Corridor, Portal},
    shortcut_bound,
};
use crate::{
    Query,
    plane::{FINE, NONE, Vertex, Xz, crossing},
    polygon::EdgeRef,
};
use alloc::vec::Vec;

/// Costs keep this many of their 32 fractional bits out, so that costly routes fit the open list.
const COARSE: u32 = 22;

/// How a node's polygon was entered.
#[derive(Clone, Copy)]
enum EnteredBy {
    Start,
    /// Through this edge of it.
    Edge(u8),
    LinkEdge(u32),
}

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    polygon: u32,
    entered_by: EnteredBy,
    parent: u32,
    entry: u32,
    cost: i64,
}

#[derive(Default)]
pub(super) struct Buffers {
    nodes: Vec<Node>,
    open_list: OpenList,
    best: BestCosts,
    corridor: Corridor,
}

impl Buffers {
    /// Gives the ending and the steps taken. `cheapest` is the lowest rate of any allowed area.
    pub(super) fn search(
        &mut self,
        query: &Query<'_>,
        request: Request<'_>,
        cheapest: i64,
        route: &mut Vec<Waypoint>,
    ) -> (SearchResult, u32) {
        let (surface, goal) = (&query.surface, request.goal.at);
        self.nodes.clear();
        self.open_list.clear();
        self.best.clear();
        let shortcut = shortcut_bound(surface, goal);
        let price = |distance: i64, rate: i64| (distance * rate) >> COARSE;
        let offer = |buffers: &mut Self, key: u32, mut node: Node| {
            let entry = buffers.best.entry(key);
            if node.cost < buffers.best.costs[entry] || matches!(node.entered_by, EnteredBy::Start)
            {
                (buffers.best.costs[entry], node.entry) = (node.cost, entry as u32);
                let rest = price(node.vertex.at.distance(goal).min(shortcut), cheapest);
                buffers.open_list.push(node.cost + rest, buffers.nodes.len());
                buffers.nodes.push(node);
            }
        };
        for &polygon in request.starts {
            let (vertex, entered_by) = (request.start, EnteredBy::Start);
            offer(
                self,
                NONE - 1,
                Node { vertex, polygon, entered_by, parent: NONE, entry: 0, cost: 0 },
            );
        }

        let (mut steps, mut found) = (0, (i64::MAX, NONE));
        while let Some((_, index)) = self.open_list.pop().filter(|next| next.0 < found.0) {
            let node = self.nodes[index];
            if self.best.costs[node.entry as usize] < node.cost {
                continue;
            }
            if steps == request.max_steps || self.nodes.len() > OpenList::MAX_NODES {
                let distance_key = |&index: &usize| self.nodes[index].vertex.distance(request.goal);
                let last = (0..self.nodes.len()).min_by_key(distance_key).unwrap_or(index);
                let end = surface.spot(self.nodes[last].polygon, self.nodes[last].vertex.at);
                self.write(query, last as u32, end.vertex, route);
                return (SearchResult::OutOfSteps, steps);
            }
            steps += 1;
            let (parent, rate) =
                (index as u32, query.filter.rate(surface.polygon(node.polygon).area));
            let cost_to = |point: Xz| node.cost + price(node.vertex.at.distance(point), rate);
            if request.goals.contains(&node.polygon) {
                found = found.min((cost_to(goal), parent));
            }
            for (index, edge) in surface.outline(node.polygon).0.iter().enumerate() {
                let side = EdgeRef::new(node.polygon, index);
                let is_useless = matches!(node.entered_by, EnteredBy::Edge(entry) if entry == side.index)
                    || edge.leads_to_pocket && is_dead_end(surface, edge.neighbour, request.goals);
                let Some(twin) = surface.cross(side).filter(|_| !is_useless) else { continue };
                let (polygon, entered_by) = (twin.polygon, EnteredBy::Edge(twin.index));
                // One point an edge would misjudge long edges: keep both ends too.
                let (a, b) = surface.ends(side);
                let points = [a, b, a.mix(b, best_crossing(a.at, b.at, node.vertex.at, goal))];
                for (key, vertex) in (surface.edge_id(side) * 3..).zip(points) {
                    let cost = cost_to(vertex.at);
                    offer(self, key, Node { vertex, polygon, entered_by, parent, entry: 0, cost });
                }
            }
            for (index, jump) in surface.jumps_from(node.polygon) {
                let cost = cost_to(jump.from.at()) + price(jump.cost, query.filter.rate(jump.area));
                let (vertex, polygon, entered_by) =
                    (jump.to.vertex, jump.to.polygon, EnteredBy::LinkEdge(index));
                offer(
                    self,
                    NONE - 2 - index,
                    Node { vertex, polygon, entered_by, parent, entry: 0, cost },
                );
            }
        }
        if found.1 == NONE {
            return (SearchResult::Exhausted, steps);
        }
        self.write(query, found.1, request.goal, route);
        (SearchResult::Found, steps)
    }

    /// Pulls each stretch between links taut, from the end backwards.
    fn write(&mut self, query: &Query<'_>, mut id: u32, end: Vertex, route: &mut Vec<Waypoint>) {
        let surface = &query.surface;
        let rate = |node: &Node| query.filter.rate(surface.polygon(node.polygon).area);
        route.push(end.into());
        while let Some(node) = self.nodes.get(id as usize) {
            if let EnteredBy::Edge(index) = node.entered_by {
                let rates = [rate(node), rate(&self.nodes[node.parent as usize])];
                let vertex = surface.spot(node.polygon, node.vertex.at).vertex;
                self.corridor.portals.push(Portal {
                    side: EdgeRef { polygon: node.polygon, index },
                    vertex,
                    rates,
                });
            } else {
                self.corridor.pull(surface, node.vertex, route);
            }
            if let EnteredBy::LinkEdge(jump) = node.entered_by {
                route.push(surface.jumps[jump as usize].takeoff());
            }
            id = node.parent;
        }
        route.reverse();
    }
}

/// Where the shortest way from `origin` to `goal` meets an edge, as a fraction of it.
fn best_crossing(right_end: Xz, left_end: Xz, origin: Xz, goal: Xz) -> i64 {
    let (right_end, left_end) = (right_end - origin, left_end - origin);
    let interval = Interval { right_end, left_end, right_ray: right_end, left_ray: left_end };
    let (heading, _) = interval.heading(goal - origin);
    if heading.cross(left_end - right_end) == 0 {
        return 1 << (FINE - 1);
    }
    crossing(right_end, left_end, Xz::ZERO, heading)
}
