//! Truly shortest paths: A* over cones of sight, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A shortest path is straight between *roots*: the start, corners, and the ends of links. From a
//! root, cones spread through the polygons, and each corner that they reveal becomes a root for
//! the shadow behind it. A cone's sides are rays through mesh vertices, so all that decides what
//! is seen is exact. Only lengths are rounded.

mod expand;

use super::{
    Request, SearchOptions, SearchResult, Waypoint,
    interval::Interval,
    open_list::{BestCosts, OpenList},
    shortcut_bound,
};
use crate::{
    NavMesh, Query,
    mesh::GoalDistances,
    plane::{NONE, Vertex, Xz},
    polygon::EdgeRef,
    surface::{Corner, Surface},
};
use alloc::vec::Vec;

/// The directions in which a root is expanded.
#[derive(Clone, Copy)]
enum Sector {
    /// All around, from the polygons that touch the start.
    Start,
    /// All around, from where this jump lands.
    Landing(u32),
    /// All around a corner.
    Around(EdgeRef),
    /// From this wall of a corner, left until straight on.
    RightTurn(EdgeRef),
    /// From this wall of a corner, right until straight on.
    LeftTurn(EdgeRef),
}

#[derive(Clone, Copy)]
struct Root {
    vertex: Vertex,
    parent: u32,
    /// Its place in [`BestCosts`].
    entry: u32,
    sector: Sector,
    cost: i64,
    /// The straight distance to the goal.
    straight: i64,
    /// A lower bound on any whole path through it.
    bound: i64,
}

/// What a root sees through an edge. With no polygon, it stands for the root itself.
#[derive(Clone, Copy)]
struct Cone {
    root: u32,
    /// The edge, in the polygon beyond it.
    side: EdgeRef,
    right: Xz,
    left: Xz,
}

/// A cone from the root being expanded, before it enters the open list.
#[derive(Clone, Copy)]
struct Successor {
    side: EdgeRef,
    interval: Interval,
}

impl Successor {
    #[inline]
    fn cone(self, root: u32) -> Cone {
        Cone { root, side: self.side, right: self.interval.right_ray, left: self.interval.left_ray }
    }
}

#[derive(Default)]
pub(super) struct Buffers {
    roots: Vec<Root>,
    cones: Vec<Cone>,
    successors: Vec<Successor>,
    open_list: OpenList,
    best: BestCosts,
    /// The [`Search::steps`] and [`Search::found`] of a search that paused.
    paused: (u32, (i64, u32)),
}

struct Search<'a> {
    buffers: &'a mut Buffers,
    surface: &'a Surface<'a>,
    request: Request<'a>,
    landmarks: Option<GoalDistances>,
    shortcut: i64,
    steps: u32,
    /// The cost and the last root of the best path so far.
    found: (i64, u32),
}

impl Buffers {
    /// Begins a search or resumes it. Gives the result, and the steps since it began.
    pub(super) fn search(
        &mut self,
        surface: &Surface<'_>,
        request: Request<'_>,
        is_new: bool,
        route: &mut Vec<Waypoint>,
    ) -> (SearchResult, u32) {
        let mut search = Search::new(self, surface, request);
        if is_new {
            search.begin();
        }
        let result = search.run();
        match result {
            SearchResult::Found => search.write(search.found.1, request.goal, route),
            SearchResult::OutOfSteps => search.write_most_promising(route),
            _ => search.buffers.paused = (search.steps, search.found),
        }
        (result, search.steps.min(request.max_steps))
    }
}

/// The distance from one corner to each of `others`, if all are reached within a limit of steps.
pub(crate) fn distances_from(mesh: &NavMesh, corner: usize, others: &[usize]) -> Option<Vec<i64>> {
    let (surface, mut buffers) = (Surface::baked(mesh), Buffers::default());
    let Corner { vertex, first, .. } = mesh.corners[corner];
    let starts: Vec<_> = surface.fan(first).map(|side| side.polygon).collect();
    let max_steps = Query::MAX_STEPS.min((mesh.edges.len() as u32).saturating_mul(64));
    let request = Request {
        start: vertex,
        starts: &starts,
        goal: vertex,
        goals: &[],
        options: SearchOptions::default(),
        max_steps,
        pause_at: u32::MAX,
    };
    let mut search = Search::new(&mut buffers, &surface, request);
    search.begin();
    if search.run() == SearchResult::OutOfSteps {
        return None;
    }
    let distance = |&other: &usize| {
        let entry = buffers.best.entry(mesh.corners[other].key);
        let cost = if other == corner { 0 } else { buffers.best.costs[entry] };
        (cost != i64::MAX).then_some(cost)
    };
    others.iter().map(distance).collect()
}

impl<'a> Search<'a> {
    fn new(buffers: &'a mut Buffers, surface: &'a Surface<'a>, request: Request<'a>) -> Self {
        // With no goal, estimates are 0 and roots are settled in order of distance.
        let shortcut =
            if request.goals.is_empty() { 0 } else { shortcut_bound(surface, request.goal.at) };
        let (landmarks, (steps, found)) = (request.landmarks(surface), buffers.paused);
        Self { buffers, surface, request, landmarks, shortcut, steps, found }
    }

    fn begin(&mut self) {
        let buffers = &mut *self.buffers;
        buffers.roots.clear();
        buffers.cones.clear();
        buffers.successors.clear();
        buffers.open_list.clear();
        buffers.best.clear();
        // Enough for a short path, which would otherwise spend a fifth of its time growing these.
        buffers.roots.reserve(64);
        buffers.cones.reserve(128);
        let entry = buffers.best.entry(NONE - 1);
        (self.steps, self.found) = (0, (i64::MAX, NONE));
        self.add_root(NONE, self.request.start, Sector::Start, entry, 0, 0);
    }

    fn run(&mut self) -> SearchResult {
        loop {
            if self.steps >= self.request.pause_at {
                return SearchResult::Paused;
            }
            let next = self.buffers.open_list.pop().filter(|next| next.0 < self.found.0);
            let Some((_, index)) = next else { break };
            let cone = self.buffers.cones[index];
            let root = self.buffers.roots[cone.root as usize];
            if self.buffers.best.costs[root.entry as usize] < root.cost {
                continue;
            }
            let mut next = if cone.side.polygon == NONE {
                self.expand_root(cone.root, &root);
                self.follow(cone.root)
            } else {
                Some(cone)
            };
            while let Some(cone) = next {
                if self.steps >= self.request.max_steps {
                    self.buffers.cones.push(cone);
                    return SearchResult::OutOfSteps;
                }
                self.expand_cone(cone, &root);
                next = self.follow(cone.root);
            }
            self.queue_successors(cone.root, &root);
            if self.steps > self.request.max_steps || self.buffers.cones.len() > OpenList::MAX_NODES
            {
                return SearchResult::OutOfSteps;
            }
        }
        if self.found.1 == NONE { SearchResult::Exhausted } else { SearchResult::Found }
    }

    /// A successor to expand at once, bypassing the open list: an only successor is usually next.
    #[inline]
    fn follow(&mut self, root: u32) -> Option<Cone> {
        let is_due = self.buffers.successors.len() == 1 || self.request.goals.is_empty();
        self.buffers.successors.pop_if(|_| is_due).map(|successors| successors.cone(root))
    }

    fn queue_successors(&mut self, id: u32, root: &Root) {
        while let Some(successors) = self.buffers.successors.pop() {
            let way =
                successors.interval.heuristic(self.request.goal.at - root.vertex.at, root.straight);
            self.queue(
                successors.cone(id),
                root.bound.max(root.cost + self.request.weighted(way.min(self.shortcut))),
            );
        }
    }

    #[inline]
    fn queue(&mut self, cone: Cone, estimate: i64) {
        if estimate < self.found.0 {
            self.buffers.open_list.push(estimate, self.buffers.cones.len());
            self.buffers.cones.push(cone);
        }
    }

    /// `around_walls` is a lower bound on the way from it to the goal.
    fn add_root(
        &mut self,
        parent: u32,
        vertex: Vertex,
        sector: Sector,
        entry: usize,
        cost: i64,
        around_walls: i64,
    ) {
        self.buffers.best.costs[entry] = cost;
        let straight = vertex.at.distance(self.request.goal.at);
        let bound = cost + self.request.weighted(straight.max(around_walls).min(self.shortcut));
        let root = self.buffers.roots.len() as u32;
        let entry = entry as u32;
        self.buffers.roots.push(Root { vertex, parent, entry, sector, cost, straight, bound });
        self.queue(
            Cone { root, side: EdgeRef::new(NONE, 0), right: Xz::ZERO, left: Xz::ZERO },
            bound,
        );
    }

    fn write(&self, mut id: u32, end: Vertex, route: &mut Vec<Waypoint>) {
        route.push(end.into());
        while let Some(root) = self.buffers.roots.get(id as usize) {
            route.push(root.vertex.into());
            if let Sector::Landing(jump) = root.sector {
                route.push(self.surface.jumps[jump as usize].takeoff());
            }
            id = root.parent;
        }
        route.reverse();
    }

    /// Writes the route to the root, or the middle of the interval, that is nearest to the goal.
    fn write_most_promising(&self, route: &mut Vec<Waypoint>) {
        let ends = self.buffers.cones.iter().map(|cone| {
            let root = self.buffers.roots[cone.root as usize].vertex;
            if cone.side.polygon == NONE {
                return (cone.root, root);
            }
            let (left, right) = self.surface.ends(cone.side);
            let (right_end, left_end) = (right.at - root.at, left.at - root.at);
            let interval =
                Interval { right_end, left_end, right_ray: cone.right, left_ray: cone.left };
            let middle = root.at + interval.meet(cone.right).mix(interval.meet(cone.left), 1 << 29);
            (cone.root, self.surface.spot(cone.side.polygon, middle).vertex)
        });
        let goal = self.request.goal;
        let found = (self.found.1 != NONE).then_some((self.found.1, goal));
        if let Some((root, end)) = found.or_else(|| ends.min_by_key(|it| it.1.distance(goal))) {
            self.write(root, end, route);
        }
    }
}
