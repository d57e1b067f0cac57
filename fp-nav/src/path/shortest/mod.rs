//! Truly shortest paths: A* over cones of sight, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A shortest path is straight between *roots*: the start, corners, and the ends of links. From a
//! root, cones spread through the polygons, and each corner that they reveal becomes a root for
//! the shadow behind it. A cone's sides are rays through mesh vertices, so all that decides what
//! is seen is exact. Only lengths are rounded.

mod sight;

use super::{
    Ending, Request, Waypoint,
    estimate::Window,
    frontier::{BestCosts, Frontier},
    shortcut_bound,
};
use crate::{
    NavMesh, Query,
    mesh::GoalDistances,
    plane::{NONE, Vertex, Xz},
    polygon::Side,
    surface::{Corner, Surface},
};
use alloc::vec::Vec;

/// Where a root looks.
#[derive(Clone, Copy)]
enum Outlook {
    /// All around, from the polygons that touch the start.
    Start,
    /// All around, from where this jump lands.
    Landing(u32),
    /// All around a corner.
    Around(Side),
    /// From this wall of a corner, left until straight on.
    RightTurn(Side),
    /// From this wall of a corner, right until straight on.
    LeftTurn(Side),
}

#[derive(Clone, Copy)]
struct Root {
    vertex: Vertex,
    parent: u32,
    /// Its place in [`BestCosts`].
    entry: u32,
    outlook: Outlook,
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
    side: Side,
    right: Xz,
    left: Xz,
}

/// A cone of the root in hand that is not queued yet.
#[derive(Clone, Copy)]
struct Fresh {
    side: Side,
    window: Window,
}

impl Fresh {
    #[inline]
    fn cone(self, root: u32) -> Cone {
        Cone { root, side: self.side, right: self.window.right_ray, left: self.window.left_ray }
    }
}

#[derive(Default)]
pub(super) struct Memory {
    roots: Vec<Root>,
    cones: Vec<Cone>,
    fresh: Vec<Fresh>,
    frontier: Frontier,
    best: BestCosts,
}

struct Search<'a> {
    memory: &'a mut Memory,
    surface: &'a Surface<'a>,
    request: Request<'a>,
    landmarks: Option<GoalDistances>,
    shortcut: i64,
    steps: u32,
    /// The cost and the last root of the best path so far.
    found: (i64, u32),
}

impl Memory {
    /// Gives the ending and the steps taken.
    pub(super) fn search(
        &mut self,
        surface: &Surface<'_>,
        request: Request<'_>,
        route: &mut Vec<Waypoint>,
    ) -> (Ending, u32) {
        let mut search = Search::new(self, surface, request);
        let ending = search.run();
        match ending {
            Ending::Found => search.write(search.found.1, request.goal, route),
            Ending::OutOfSteps => search.write_most_promising(route),
            Ending::Exhausted => {}
        }
        (ending, search.steps.min(request.max_steps))
    }
}

/// The distance from one corner to each of `others`, if all are reached within a limit of steps.
pub(crate) fn distances_from(mesh: &NavMesh, corner: usize, others: &[usize]) -> Option<Vec<i64>> {
    let (surface, mut memory) = (Surface::baked(mesh), Memory::default());
    let Corner { vertex, first, .. } = mesh.corners[corner];
    let starts: Vec<_> = surface.fan(first).map(|side| side.polygon).collect();
    let max_steps = Query::MAX_STEPS.min((mesh.edges.len() as u32).saturating_mul(64));
    let request = Request { start: vertex, starts: &starts, goal: vertex, goals: &[], max_steps };
    if Search::new(&mut memory, &surface, request).run() == Ending::OutOfSteps {
        return None;
    }
    let distance = |&other: &usize| {
        let entry = memory.best.entry(mesh.corners[other].key);
        let cost = if other == corner { 0 } else { memory.best.costs[entry] };
        (cost != i64::MAX).then_some(cost)
    };
    others.iter().map(distance).collect()
}

impl<'a> Search<'a> {
    fn new(memory: &'a mut Memory, surface: &'a Surface<'a>, request: Request<'a>) -> Self {
        memory.roots.clear();
        memory.cones.clear();
        memory.fresh.clear();
        memory.frontier.clear();
        memory.best.clear();
        // Enough for a short path, which would otherwise spend a fifth of its time growing these.
        memory.roots.reserve(64);
        memory.cones.reserve(128);
        let landmarks = (surface.jumps.is_empty() && !request.goals.is_empty())
            .then(|| surface.mesh.landmarks.locate(surface, request.goals, request.goal.at));
        // With no goal, estimates are 0 and roots are settled in order of distance.
        let shortcut =
            if request.goals.is_empty() { 0 } else { shortcut_bound(surface, request.goal.at) };
        let (landmarks, found) = (landmarks.flatten(), (i64::MAX, NONE));
        Self { memory, surface, request, landmarks, shortcut, steps: 0, found }
    }

    fn run(&mut self) -> Ending {
        let entry = self.memory.best.entry(NONE - 1);
        self.add_root(NONE, self.request.start, Outlook::Start, entry, 0, NONE);
        while let Some((estimate, index)) = self.memory.frontier.pop() {
            if estimate >= self.found.0 {
                break;
            }
            let cone = self.memory.cones[index];
            let root = self.memory.roots[cone.root as usize];
            if self.memory.best.costs[root.entry as usize] < root.cost {
                continue;
            }
            let mut next = if cone.side.polygon == NONE {
                self.look_around(cone.root, &root);
                self.follow(cone.root)
            } else {
                Some(cone)
            };
            while let Some(cone) = next {
                if self.steps >= self.request.max_steps {
                    self.memory.cones.push(cone);
                    return Ending::OutOfSteps;
                }
                self.look_through(cone, &root);
                next = self.follow(cone.root);
            }
            self.queue_fresh(cone.root, &root);
            if self.steps > self.request.max_steps || self.memory.cones.len() > Frontier::MAX_NODES
            {
                return Ending::OutOfSteps;
            }
        }
        if self.found.1 == NONE { Ending::Exhausted } else { Ending::Found }
    }

    /// A fresh cone to go on with at once. A lone one would be the next off the heap, more often
    /// than not.
    #[inline]
    fn follow(&mut self, root: u32) -> Option<Cone> {
        let is_due = self.memory.fresh.len() == 1 || self.request.goals.is_empty();
        self.memory.fresh.pop_if(|_| is_due).map(|fresh| fresh.cone(root))
    }

    fn queue_fresh(&mut self, id: u32, root: &Root) {
        while let Some(fresh) = self.memory.fresh.pop() {
            let way = fresh.window.way_to(self.request.goal.at - root.vertex.at, root.straight);
            self.queue(fresh.cone(id), root.bound.max(root.cost + way.min(self.shortcut)));
        }
    }

    #[inline]
    fn queue(&mut self, cone: Cone, estimate: i64) {
        if estimate < self.found.0 {
            self.memory.frontier.push(estimate, self.memory.cones.len());
            self.memory.cones.push(cone);
        }
    }

    fn add_root(
        &mut self,
        parent: u32,
        vertex: Vertex,
        outlook: Outlook,
        entry: usize,
        cost: i64,
        baked_corner: u32,
    ) {
        self.memory.best.costs[entry] = cost;
        let straight = vertex.at.distance(self.request.goal.at);
        let landmarks = &self.surface.mesh.landmarks;
        let around_walls =
            self.landmarks.as_ref().map_or(0, |it| landmarks.bound(baked_corner, it));
        let bound = cost + straight.max(around_walls).min(self.shortcut);
        let root = self.memory.roots.len() as u32;
        let entry = entry as u32;
        self.memory.roots.push(Root { vertex, parent, entry, outlook, cost, straight, bound });
        self.queue(Cone { root, side: Side::new(NONE, 0), right: Xz::ZERO, left: Xz::ZERO }, bound);
    }

    fn write(&self, mut id: u32, end: Vertex, route: &mut Vec<Waypoint>) {
        route.push(end.into());
        while let Some(root) = self.memory.roots.get(id as usize) {
            route.push(root.vertex.into());
            if let Outlook::Landing(jump) = root.outlook {
                route.push(self.surface.jumps[jump as usize].takeoff());
            }
            id = root.parent;
        }
        route.reverse();
    }

    /// Writes the route to the root, or the middle of the window, that is nearest to the goal.
    fn write_most_promising(&self, route: &mut Vec<Waypoint>) {
        let ends = self.memory.cones.iter().map(|cone| {
            let root = self.memory.roots[cone.root as usize].vertex;
            if cone.side.polygon == NONE {
                return (cone.root, root);
            }
            let (left, right) = self.surface.ends(cone.side);
            let (right_end, left_end) = (right.at - root.at, left.at - root.at);
            let window = Window { right_end, left_end, right_ray: cone.right, left_ray: cone.left };
            let middle = root.at + window.meet(cone.right).mix(window.meet(cone.left), 1 << 29);
            (cone.root, self.surface.spot(cone.side.polygon, middle).vertex)
        });
        let goal = self.request.goal;
        let found = (self.found.1 != NONE).then_some((self.found.1, goal));
        if let Some((root, end)) = found.or_else(|| ends.min_by_key(|it| it.1.distance(goal))) {
            self.write(root, end, route);
        }
    }
}
