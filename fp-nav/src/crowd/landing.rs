//! Crossing a link, and landing clear of those who stand at its far end.

use super::{
    agent::AgentStatus,
    neighbours::{Neighbour, NeighbourGrid},
    record::AgentRecord,
    route::Route,
    settings::CrowdSettings,
};
use crate::{
    Traversal,
    plane::{NONE, Vertex, Xz},
    polygon::Location,
    surface::Surface,
};

/// An agent lands within this many radii of a link's end if it can, and at the most.
const NEAR_RADII: u32 = 2;
const FAR_RADII: u32 = 16;

/// All agents on the surface, after this tick's moves.
#[derive(Clone, Copy)]
pub(super) struct Bodies<'a> {
    pub(super) grid: &'a NeighbourGrid,
    /// By slot: where those in the grid are now.
    pub(super) positions: &'a [Xz],
    /// Those that have landed in this tick.
    pub(super) landed: &'a [Neighbour],
}

impl Bodies<'_> {
    fn leave_room(&self, own: &Neighbour, rise: i32) -> bool {
        let walkers = self.grid.nearest(own, own.radius, rise).map(|it| Neighbour {
            vertex: Vertex { at: self.positions[it.slot as usize], ..it.vertex },
            ..*it
        });
        !walkers.chain(self.landed.iter().copied()).any(|it| own.overlaps(&it, rise))
    }
}

impl AgentRecord {
    /// Goes on along its link, and tells if it has landed.
    pub(super) fn cross(
        &mut self,
        surface: &Surface<'_>,
        settings: &CrowdSettings,
        slot: u32,
        bodies: Bodies<'_>,
    ) -> bool {
        let end = self.route.ahead().first().copied().unwrap_or(self.spot.vertex);
        let stride = (self.agent.speed as u32).div_ceil(settings.tick_rate);
        match self.traversal {
            Traversal::Manual => return false,
            Traversal::Glide => self.crossed = self.crossed.saturating_add(stride),
            Traversal::Instant => self.crossed = u32::MAX,
        }
        if i64::from(self.crossed) < self.spot.vertex.distance(end) {
            return false;
        }
        let mut landed = Self { spot: Location { vertex: end, polygon: NONE }, ..*self };
        landed.leave_link();
        landed.relocate(surface, None);
        // While it waits, it looks as much farther as it could have walked.
        let walked = stride.saturating_mul(self.waited) / self.agent.radius as u32;
        let radii = NEAR_RADII.saturating_add(walked).min(FAR_RADII);
        let (own, rise) = (Neighbour::of(slot, self), surface.mesh.agent_size.height);
        let is_free =
            |it: &Location| bodies.leave_room(&Neighbour { vertex: it.vertex, ..own }, rise);
        match landed.spots_around(surface, radii).find(is_free) {
            Some(spot) => landed.spot = spot,
            None if landed.is_placed() && self.waited < settings.patience_ticks() => {
                self.waited += 1;
                return false;
            }
            // The others will have to make room.
            None => {}
        }
        *self = Self { anchor: landed.spot.at(), ..landed };
        true
    }

    /// Its own spot, and then rings around it, a radius apart. Each ring begins towards its goal.
    fn spots_around<'a>(
        &self,
        surface: &'a Surface<'a>,
        radii: u32,
    ) -> impl Iterator<Item = Location> + use<'a> {
        let (centre, radius) = (self.spot, i64::from(self.agent.radius));
        let clearance = self.agent.clearance(surface.mesh);
        let onward = Some(self.goal.at - centre.at()).filter(|&it| it != Xz::ZERO);
        let onward = onward.unwrap_or(Xz::new(1, 0)).unit();
        let ways = onward.compass();
        let rings = (1..=i64::from(radii))
            .flat_map(move |ring| ways.map(move |way| way.times(ring * radius)))
            .map(move |offset| surface.clear_of_walls(surface.walk_by(centre, offset), clearance));
        let is_placed = self.is_placed();
        is_placed.then(|| [centre].into_iter().chain(rings)).into_iter().flatten()
    }

    /// On a link, `needs_plan` says whether it has a goal to go on to.
    pub(super) fn leave_link(&mut self) {
        (self.route, self.crossed, self.waited) = (Route::default(), 0, 0);
        self.status = if self.needs_plan { AgentStatus::Planning } else { self.idle_status() };
        if !self.needs_plan {
            self.clear_jam();
        }
    }
}
