//! Paths over areas with costs, and for wide agents: A* from edge to edge finds a corridor, which
//! is then string-pulled.

use super::{
    Request, SearchResult, Waypoint,
    clearance::Barriers,
    interval::Interval,
    is_dead_end,
    open_list::{BestCosts, OpenList},
    refract::{Corridor, Portal},
    shortcut_bound,
};
use crate::{
    Query,
    mesh::GoalDistances,
    plane::{FINE, NONE, Vertex, Xz, crossing, fraction},
    polygon::EdgeRef,
};
use alloc::vec::Vec;

/// Costs keep this many of their 32 fractional bits out, so that costly routes fit the open list.
const COARSE: u32 = 22;
/// A wide agent that cannot get to its goal walks this much farther to end one unit nearer. By
/// nearness alone, each new plan could pick another of two gaps, and send it to and fro for ever.
const MISS_WEIGHT: i64 = 32;
/// It looks this many times its miss farther for a nearer point: half of a circle around the goal.
const AROUND: i64 = 3;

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
    barriers: Barriers,
    steps: u32,
    /// The cost and the last node of the best path so far.
    found: (i64, u32),
    /// For a wide agent, the nearest point to the goal so far: its [score](MISS_WEIGHT) and its node.
    nearest: (i64, u32, Xz),
    /// The highest key of a node that may lead around the goal to a nearer point than that.
    worth: i64,
    /// Whether the goal is known to be in a [pocket](super::pocket).
    pub(super) is_cut_off: bool,
}

/// What stays the same throughout a search.
struct Problem<'a> {
    query: &'a Query<'a>,
    request: Request<'a>,
    landmarks: Option<GoalDistances>,
    shortcut: i64,
    cheapest: i64,
    dearest: i64,
}

fn price(distance: i64, rate: i64) -> i64 {
    (distance * rate) >> COARSE
}

impl Buffers {
    /// Begins a search or resumes it. Gives the result, and the steps since it began. `cheapest`
    /// is the lowest rate of any allowed area.
    pub(super) fn search(
        &mut self,
        query: &Query<'_>,
        request: Request<'_>,
        cheapest: i64,
        is_new: bool,
        route: &mut Vec<Waypoint>,
    ) -> (SearchResult, u32) {
        let surface = &query.surface;
        let (landmarks, shortcut) =
            (request.landmarks(surface), shortcut_bound(surface, request.goal.at));
        let dearest = query.filter.rates(surface.areas()).1;
        let problem = Problem { query, request, landmarks, shortcut, cheapest, dearest };
        if is_new {
            self.begin(&problem);
        }
        let result = self.run(&problem);
        let end = match result {
            SearchResult::Found => Some((self.found.1, request.goal)),
            SearchResult::Nearest | SearchResult::OutOfSteps => {
                let nodes = (0..).zip(&self.nodes).map(|(id, it)| (id, it.vertex));
                let (last, at) = match result {
                    SearchResult::Nearest => (self.nearest.1, self.nearest.2),
                    _ => nodes
                        .min_by_key(|it| it.1.distance(request.goal))
                        .map_or((NONE, Xz::ZERO), |it| (it.0, it.1.at)),
                };
                self.nodes.get(last as usize).map(|it| (last, surface.spot(it.polygon, at).vertex))
            }
            SearchResult::Exhausted | SearchResult::Paused => None,
        };
        if let Some((last, end)) = end {
            self.write(query, last, end, route);
        }
        (result, self.steps.min(request.max_steps))
    }

    /// Whether the search has come to a polygon.
    pub(super) fn has_reached(&self, polygon: u32) -> bool {
        self.nodes.iter().any(|it| it.polygon == polygon)
    }

    fn begin(&mut self, problem: &Problem<'_>) {
        (self.worth, self.is_cut_off) = (i64::MAX, false);
        self.nodes.clear();
        self.open_list.clear();
        self.best.clear();
        self.barriers.clear();
        (self.steps, self.found, self.nearest) = (0, (i64::MAX, NONE), (i64::MAX, NONE, Xz::ZERO));
        for &polygon in problem.request.starts {
            let (vertex, entered_by) = (problem.request.start, EnteredBy::Start);
            let node = Node { vertex, polygon, entered_by, parent: NONE, entry: 0, cost: 0 };
            self.offer(problem, NONE - 1, node);
        }
    }

    fn run(&mut self, problem: &Problem<'_>) -> SearchResult {
        while self.steps < problem.request.pause_at {
            let most = if self.is_cut_off { self.worth } else { self.found.0 };
            let Some((key, index)) = self.open_list.pop().filter(|next| next.0 < most) else {
                return match (self.found.1, self.nearest.1) {
                    (NONE, NONE) => SearchResult::Exhausted,
                    (NONE, _) => SearchResult::Nearest,
                    _ => SearchResult::Found,
                };
            };
            let node = self.nodes[index];
            if self.best.costs[node.entry as usize] < node.cost
                || self.is_cut_off && self.is_far_behind(problem, node.polygon)
            {
                continue;
            }
            if self.steps >= problem.request.max_steps || self.nodes.len() > OpenList::MAX_NODES {
                return SearchResult::OutOfSteps;
            }
            // Weighted A* keeps its bound without reopening nodes, which would be most of its work.
            if problem.request.options.is_greedy && !matches!(node.entered_by, EnteredBy::Start) {
                self.best.costs[node.entry as usize] = -1;
            }
            self.expand(problem, key, index as u32, node);
        }
        SearchResult::Paused
    }

    /// Whether a polygon is too far from the goal to lead around it to a nearer point.
    fn is_far_behind(&self, problem: &Problem<'_>, polygon: u32) -> bool {
        let goal = problem.request.goal.at;
        let gap = problem.query.surface.bounds(polygon).gap_squared(goal);
        gap / (AROUND * AROUND) > (self.nearest.2 - goal).length_squared()
    }

    fn offer(&mut self, problem: &Problem<'_>, key: u32, mut node: Node) {
        let entry = self.best.entry(key);
        if node.cost < self.best.costs[entry] || matches!(node.entered_by, EnteredBy::Start) {
            (self.best.costs[entry], node.entry) = (node.cost, entry as u32);
            let (surface, at) = (&problem.query.surface, node.vertex.at);
            let around_walls = (problem.landmarks.as_ref())
                .map_or(0, |goal| surface.mesh.landmarks.bound_in(surface, node.polygon, at, goal));
            let rest = at.distance(problem.request.goal.at).max(around_walls).min(problem.shortcut);
            let rest = price(problem.request.weighted(rest), problem.cheapest);
            self.open_list.push(node.cost + rest, self.nodes.len());
            self.nodes.push(node);
        }
    }

    fn expand(&mut self, problem: &Problem<'_>, key: i64, parent: u32, node: Node) {
        let Problem { query, request, .. } = problem;
        let (surface, at, goal) = (&query.surface, node.vertex.at, request.goal.at);
        let (outline, clearance) = (surface.outline(node.polygon), request.options.clearance);
        let rate = query.filter.rate(surface.polygon(node.polygon).area);
        let cost_to = |point: Xz| node.cost + price(at.distance(point), rate);
        self.steps += 1;
        let mut barriers = 0..0;
        if clearance > 0 {
            // The tests against barriers take twice as long again, and a budget stands for time.
            self.steps += 2;
            barriers = self.barriers.find(surface, node.polygon, clearance, &mut self.steps);
            let near = self.barriers.stop_short(&barriers, at, outline.closest(goal));
            let miss = price(near.distance(goal), problem.dearest);
            let score = cost_to(near) + miss * MISS_WEIGHT;
            if score < self.nearest.0 {
                (self.nearest, self.worth) = ((score, parent, near), key + AROUND * miss + 1);
            }
        }
        if request.goals.contains(&node.polygon) && !self.barriers.block(&barriers, at, goal) {
            self.found = self.found.min((cost_to(goal), parent));
        }
        for (index, edge) in outline.0.iter().enumerate() {
            let side = EdgeRef::new(node.polygon, index);
            let is_useless = matches!(node.entered_by, EnteredBy::Edge(entry) if entry == side.index)
                || edge.leads_to_dead_end && is_dead_end(surface, edge.neighbour, request.goals);
            let Some(twin) = surface.cross(side).filter(|_| !is_useless) else { continue };
            let (polygon, entered_by) = (twin.polygon, EnteredBy::Edge(twin.index));
            let points = crossing_points(surface.ends(side), at, goal, clearance);
            for (key, vertex) in (surface.edge_id(side) * 3..).zip(points) {
                if !self.barriers.block(&barriers, at, vertex.at) {
                    let cost = cost_to(vertex.at);
                    self.offer(
                        problem,
                        key,
                        Node { vertex, polygon, entered_by, parent, entry: 0, cost },
                    );
                }
            }
        }
        for (index, jump) in surface.jumps_from(node.polygon) {
            if !self.barriers.block(&barriers, at, jump.from.at()) {
                let cost = cost_to(jump.from.at()) + price(jump.cost, query.filter.rate(jump.area));
                let (vertex, polygon, entered_by) =
                    (jump.to.vertex, jump.to.polygon, EnteredBy::LinkEdge(index));
                self.offer(
                    problem,
                    NONE - 2 - index,
                    Node { vertex, polygon, entered_by, parent, entry: 0, cost },
                );
            }
        }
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

/// Where a search may cross an edge. One point would misjudge long edges, so there are three.
///
/// A wide agent's are `clearance` from the ends and in the middle. They do not depend on where it
/// comes from, so one behind a barrier never takes the place of one in front.
fn crossing_points(
    (a, b): (Vertex, Vertex),
    origin: Xz,
    goal: Xz,
    clearance: i32,
) -> impl Iterator<Item = Vertex> {
    if clearance == 0 {
        return [a, b, a.mix(b, best_crossing(a.at, b.at, origin, goal))].into_iter().take(3);
    }
    let (half, inset) = (1 << (FINE - 1), fraction(clearance.into(), a.at.distance(b.at)));
    [a.mix(b, half), a.mix(b, inset), b.mix(a, inset)].into_iter().take(if inset < half {
        3
    } else {
        1
    })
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
