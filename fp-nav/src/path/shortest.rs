//! Truly shortest paths: A* over cones of sight, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A shortest path is straight between *roots*: the start, corners, and the ends of links. From a
//! root, cones spread through the polygons, and each corner that they reveal becomes a root for
//! the shadow behind it. A cone's sides are rays through mesh vertices, so all that decides what
//! is seen is exact. Only lengths are rounded.

use super::{
    Ending, Request, Waypoint,
    estimate::Window,
    frontier::{BestCosts, Frontier},
    is_dead_end, shortcut_bound,
};
use crate::{
    NavMesh, Query,
    mesh::GoalDistances,
    plane::{NONE, Vertex, Xz},
    polygon::{Edge, Side},
    surface::{Corner, Surface},
};
use alloc::vec::Vec;

/// An arrival that cannot turn must win by this much to rule out one that can, in raw units, so
/// that rounded lengths never do.
const MARGIN: i64 = 32;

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

#[derive(Default)]
pub(super) struct Memory {
    roots: Vec<Root>,
    cones: Vec<Cone>,
    /// Cones that the last step made.
    fresh: Vec<Cone>,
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

/// The distance from one corner to each, or `None` if that takes too many steps.
pub(crate) fn distances_from(mesh: &NavMesh, corner: usize) -> Option<Vec<Option<i64>>> {
    let (surface, mut memory) = (Surface::baked(mesh), Memory::default());
    let Corner { vertex, first, key, .. } = mesh.corners[corner];
    let starts: Vec<_> = surface.fan(first).map(|side| side.polygon).collect();
    let max_steps = Query::MAX_STEPS.min((mesh.edges.len() as u32).saturating_mul(64));
    let request = Request { start: vertex, starts: &starts, goal: vertex, goals: &[], max_steps };
    if Search::new(&mut memory, &surface, request).run() == Ending::OutOfSteps {
        return None;
    }
    let distance = |corner: &Corner| {
        let entry = memory.best.entry(corner.key);
        let cost = if corner.key == key { 0 } else { memory.best.costs[entry] };
        (cost != i64::MAX).then_some(cost)
    };
    Some(mesh.corners.iter().map(distance).collect())
}

impl<'a> Search<'a> {
    fn new(memory: &'a mut Memory, surface: &'a Surface<'a>, request: Request<'a>) -> Self {
        memory.roots.clear();
        memory.cones.clear();
        memory.fresh.clear();
        memory.frontier.clear();
        memory.best.clear();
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
            if cone.side.polygon == NONE {
                self.look_around(cone.root, &root);
            } else {
                self.memory.fresh.push(cone);
            }
            // A lone successor would be the next off the heap, more often than not.
            while self.memory.fresh.len() == 1 || self.request.goals.is_empty() {
                let Some(cone) = self.memory.fresh.pop() else { break };
                if self.steps >= self.request.max_steps {
                    self.memory.cones.push(cone);
                    return Ending::OutOfSteps;
                }
                self.look_through(cone, &root);
            }
            self.queue_fresh(&root);
            if self.steps > self.request.max_steps || self.memory.cones.len() > Frontier::MAX_NODES
            {
                return Ending::OutOfSteps;
            }
        }
        if self.found.1 == NONE { Ending::Exhausted } else { Ending::Found }
    }

    #[inline]
    fn window(&self, cone: &Cone, origin: Xz) -> Window {
        let (left, right) = self.surface.ends(cone.side);
        let (right_ray, left_ray) = (cone.right, cone.left);
        Window { origin, right_end: right.at, left_end: left.at, right_ray, left_ray }
    }

    fn queue_fresh(&mut self, root: &Root) {
        while let Some(cone) = self.memory.fresh.pop() {
            let way =
                self.window(&cone, root.vertex.at).way_to(self.request.goal.at, root.straight);
            self.queue(cone, root.bound.max(root.cost + way.min(self.shortcut)));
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

    /// Spreads cones from a root through the polygons that touch it.
    fn look_around(&mut self, id: u32, root: &Root) {
        let surface = self.surface;
        let mut all_of = |polygons: &mut dyn Iterator<Item = u32>| {
            polygons.for_each(|polygon| self.spread(id, root, polygon, None));
        };
        let (mut side, sign) = match root.outlook {
            Outlook::RightTurn(side) => (side, -1),
            Outlook::LeftTurn(side) => (side, 1),
            Outlook::Around(side) => return all_of(&mut surface.fan(side).map(|it| it.polygon)),
            Outlook::Landing(jump) => {
                return all_of(&mut surface.touching(surface.jumps[jump as usize].to).into_iter());
            }
            Outlook::Start => {
                let starts = self.request.starts;
                return starts.iter().for_each(|&polygon| self.spread(id, root, polygon, None));
            }
        };
        let ahead = root.vertex.at - self.memory.roots[root.parent as usize].vertex.at;
        // The fan ends at the corner's other wall, if not before.
        loop {
            self.spread(id, root, side.polygon, Some((ahead, sign)));
            let (spoke, next) = if sign < 0 {
                (surface.ends(surface.previous(side)).0, surface.turn_left(side))
            } else {
                (surface.ends(side).1, surface.turn_right(side))
            };
            match next {
                Some(next) if sign * ahead.cross(spoke.at - root.vertex.at) > 0 => side = next,
                _ => break,
            }
        }
    }

    /// Looks across a polygon that touches the root; with a `shadow`, only to one side of a ray.
    fn spread(&mut self, id: u32, root: &Root, polygon: u32, shadow: Option<(Xz, i64)>) {
        self.enter(id, root, polygon, |_| true);
        let outline = self.surface.outline(polygon);
        let depth = |ray: Xz| shadow.map_or(1, |(ahead, sign)| sign * ahead.cross(ray));
        let clip = |ray: Xz| shadow.filter(|_| depth(ray) < 0).map_or(ray, |(ahead, _)| ahead);
        for (index, a, b) in outline.segments() {
            let (side, edge) = (Side::new(polygon, index), &outline.0[index]);
            let (right, left) = (a - root.vertex.at, b - root.vertex.at);
            if self.surface.may_turn(edge) && depth(right) >= 0 && right != Xz::ZERO {
                self.see_vertex(id, root, side, edge);
            }
            if (depth(right) > 0 || depth(left) > 0) && right.cross(left) > 0 {
                self.pass(id, side, edge, clip(right), clip(left));
            }
        }
    }

    /// Carries a cone across the polygon that it enters, whose far edges run right to left.
    #[inline]
    fn look_through(&mut self, cone: Cone, root: &Root) {
        let Cone { root: id, side: Side { polygon, index: entry }, right, left } = cone;
        self.enter(id, root, polygon, |ray| right.cross(ray) >= 0 && left.cross(ray) <= 0);
        let outline = self.surface.outline(polygon);
        let mut index = outline.after(entry.into());
        let mut from = outline.0[index].start.at - root.vertex.at;
        let (mut from_inside, mut from_beyond) = (right.cross(from), left.cross(from));
        loop {
            let next = outline.after(index);
            let to = outline.0[next].start.at - root.vertex.at;
            let (inside, beyond) = (right.cross(to), left.cross(to));
            if inside > 0 && from_beyond < 0 {
                let (right, left) = (
                    if from_inside >= 0 { from } else { right },
                    if beyond <= 0 { to } else { left },
                );
                self.pass(id, Side::new(polygon, index), &outline.0[index], right, left);
            }
            if beyond > 0 || next == usize::from(entry) {
                break;
            }
            if inside >= 0 && self.surface.may_turn(&outline.0[next]) {
                self.see_vertex(id, root, Side::new(polygon, next), &outline.0[next]);
            }
            (index, from, from_inside, from_beyond) = (next, to, inside, beyond);
        }
    }

    /// Counts a step, and notes the goal and the links that are seen in a polygon.
    #[inline]
    fn enter(&mut self, id: u32, root: &Root, polygon: u32, is_seen: impl Fn(Xz) -> bool) {
        self.steps += 1;
        let (surface, origin) = (self.surface, root.vertex.at);
        if self.request.goals.contains(&polygon) && is_seen(self.request.goal.at - origin) {
            self.found = self.found.min((root.cost + root.straight, id));
        }
        if surface.jumps.is_empty() {
            return;
        }
        for (index, jump) in
            surface.jumps_from(polygon).filter(|it| is_seen(it.1.from.at() - origin))
        {
            let cost = root.cost + origin.distance(jump.from.at()) + jump.cost;
            let entry = self.memory.best.entry(NONE - 2 - index);
            if cost < self.memory.best.costs[entry] {
                self.add_root(id, jump.to.vertex, Outlook::Landing(index), entry, cost, NONE);
            }
        }
    }

    #[inline]
    fn pass(&mut self, root: u32, side: Side, edge: &Edge, right: Xz, left: Xz) {
        let goals = self.request.goals;
        if edge.leads_to_pocket
            && !goals.is_empty()
            && is_dead_end(self.surface, edge.neighbour, goals)
        {
            return;
        }
        if let Some(side) = self.surface.cross_edge(side, edge) {
            self.memory.fresh.push(Cone { root, side, right, left });
        }
    }

    /// Makes a root of a corner that casts a shadow, unless a shorter way to it is known.
    fn see_vertex(&mut self, id: u32, root: &Root, side: Side, edge: &Edge) {
        let corner = if self.surface.is_plain {
            self.surface.mesh.corners.get(edge.corner as usize).copied()
        } else {
            self.surface.corner(side)
        };
        let Some(corner) = corner else { return };
        let ahead = corner.vertex.at - root.vertex.at;
        let outlook = match (ahead.cross(corner.first_wall), ahead.cross(corner.last_wall)) {
            (..0, ..=0) => Some(Outlook::RightTurn(corner.first)),
            (0.., 1..) => Some(Outlook::LeftTurn(corner.last)),
            // The end of a wall with no thickness, reached along that wall.
            (0, 0) if ahead.dot(corner.first_wall) < 0 => Some(Outlook::Around(corner.first)),
            _ => None,
        };
        let cost = root.cost + ahead.length() + if outlook.is_some() { 0 } else { MARGIN };
        let entry = self.memory.best.entry(corner.key);
        if cost < self.memory.best.costs[entry] {
            match outlook {
                Some(outlook) => {
                    self.add_root(id, corner.vertex, outlook, entry, cost, edge.corner)
                }
                None => self.memory.best.costs[entry] = cost,
            }
        }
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
            let window = self.window(cone, root.at);
            let middle = window.meet(cone.right).mix(window.meet(cone.left), 1 << 29);
            (cone.root, self.surface.spot(cone.side.polygon, middle).vertex)
        });
        let goal = self.request.goal;
        let found = (self.found.1 != NONE).then_some((self.found.1, goal));
        if let Some((root, end)) = found.or_else(|| ends.min_by_key(|it| it.1.distance(goal))) {
            self.write(root, end, route);
        }
    }
}
