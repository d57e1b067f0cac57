//! Checking navigation state that comes from a peer or a file.

use crate::{
    Error, NavMesh, Navigation,
    changes::{FreePiece, LinkEdge},
    error::ensure,
    filter::check_area,
    plane::{NONE, ring_is_convex},
    polygon::{EdgeRef, Location, MAX_EDGES, Polygon},
    surface::Surface,
};
use alloc::vec::Vec;
use fp_arena::{Arena, Part, View};

impl Part for Navigation {
    fn validate(&self, view: View<'_>) -> Result<(), fp_arena::Error> {
        self.check_durable(view)?;
        let surface = self.surface(view);
        check_layout(&surface, view.get(self.free_pieces))?;
        check_joins(&Surface::new(surface.mesh, surface.carved))?;
        check_jumps(&surface)?;
        self.check_obstacle_lists(view)?;
        self.check_plans(view)?;
        for (id, agent) in view.get(self.agents).iter() {
            let is_placed = agent.spot.polygon == NONE || surface.holds(agent.spot);
            let is_valid = is_placed && agent.spot.vertex.is_in_range();
            is_valid.then_some(()).ok_or_else(|| {
                fp_arena::Error::invalid(format_args!("agent {id} is off the mesh"))
            })?;
        }
        Ok(())
    }

    fn rebuild(&self, arena: &mut Arena) -> Result<(), fp_arena::Error> {
        let carving = self.carve_all(arena, self.check_durable(arena.view())?)?;
        Ok(self.store_all(arena, carving)?)
    }
}

impl Navigation {
    fn check_durable<'a>(&self, view: View<'a>) -> Result<&'a NavMesh, Error> {
        view[self.crowd].settings.check()?;
        ensure!(
            view[self.closed].is_sorted_by(|a, b| a < b),
            "the closed regions are out of order"
        );
        let (filters, links, obstacles) =
            (view.get(self.filters), view.get(self.links), view.get(self.obstacles));
        ensure!(filters.iter().all(|it| it.1.is_valid()), "a filter's cost is out of range");
        let fits = links.len() <= Self::MAX_LINKS
            && obstacles.len() <= Self::MAX_OBSTACLES
            && view.get(self.agents).len() <= Self::MAX_AGENTS;
        ensure!(fits, "there are too many links, obstacles or agents");
        links.iter().try_for_each(|it| it.1.check())?;
        obstacles.iter().try_for_each(|it| it.1.check())?;
        view.get(self.agents).iter().try_for_each(|it| it.1.check(filters, self.tag(view)))?;
        view.get(self.pursuits).values().iter().try_for_each(|it| it.check())?;
        view.asset(view[self.mesh]).ok_or(Error::Invalid("the navigation has no mesh".into()))
    }

    fn check_obstacle_lists(&self, view: View<'_>) -> Result<(), Error> {
        let (pending, slots) = (view.get(self.pending), view.get(self.obstacles).slots().len());
        let is_sound = view.get(self.obstacle_bounds).len() == slots
            && pending.is_sorted_by(|a, b| a.slot < b.slot)
            && pending.iter().all(|it| (it.slot as usize) < slots && it.is_valid())
            && view.get(self.components).is_sorted_by(|a, b| a.polygon < b.polygon);
        ensure!(is_sound, "the lists of obstacles or components are damaged");
        Ok(())
    }
}

impl Surface<'_> {
    pub(crate) fn holds(&self, spot: Location) -> bool {
        spot.vertex.is_in_range()
            && self.is_live(spot.polygon)
            && self.outline(spot.polygon).contains(spot.at())
    }

    fn piece_ids(&self) -> core::ops::Range<u32> {
        self.mesh.polygons.len() as u32..self.polygon_count() as u32
    }
}

/// Checks that the pieces fill the list of edges in order, and that each is either free or convex
/// and in the index.
fn check_layout(surface: &Surface<'_>, free: &[FreePiece]) -> Result<(), Error> {
    let (carved, baked) = (surface.carved, &surface.mesh.polygons);
    let (words, spare) = (baked.len().div_ceil(64), baked.len() % 64);
    let is_ordered = carved.index.is_sorted_by(|a, b| (a.base, a.piece) < (b.base, b.piece))
        && carved.overrides.is_sorted_by(|a, b| a.edge < b.edge)
        && free.is_sorted_by(|a, b| a < b)
        && carved.index.len() + free.len() == carved.polygons.len()
        && (carved.is_empty()
            || carved.bases.len() == words
                && (spare == 0 || carved.bases[words - 1] >> spare == 0));
    ensure!(is_ordered, "the carved polygons are out of order");
    let mut next_edge = 0;
    for piece in carved.polygons {
        let fits = piece.first_edge as usize == next_edge && piece.edges().len() <= MAX_EDGES;
        ensure!(fits, "the edges of the carved pieces are out of order");
        next_edge = piece.edges().end;
    }
    ensure!(next_edge == carved.edges.len(), "some carved edges belong to no piece");
    let record = |id: u32| surface.piece_ids().contains(&id).then(|| *surface.polygon(id));
    for &FreePiece { edge_count, piece } in free {
        let is_free = |it: Polygon| it.base == NONE && u32::from(it.edge_count) == edge_count;
        ensure!(record(piece).is_some_and(is_free), "free piece {piece} is damaged");
    }
    let mut ring = Vec::new();
    for entry in carved.index {
        let is_filed = |piece: Polygon| {
            carved.is_carved(entry.base)
                && (piece.base, piece.region) == (entry.base, baked[entry.base as usize].region)
                && carved.areas.checked_shr(piece.area.into()).is_some_and(|it| it & 1 == 1)
        };
        let is_sound = record(entry.piece).is_some_and(is_filed) && {
            let edges = surface.outline(entry.piece).0;
            ring.clear();
            ring.extend(edges.iter().map(|edge| edge.start.at));
            edges
                .iter()
                .all(|it| it.start.is_in_range() && !it.leads_to_dead_end && it.corner == NONE)
                && ring_is_convex(&ring)
                && surface.bounds(entry.piece) == entry.bounds
        };
        ensure!(is_sound, "carved piece {} is damaged", entry.piece);
    }
    Ok(())
}

/// Checks that each edge of a piece, or beside one, is a wall or leads to its mirror image.
fn check_joins(surface: &Surface<'_>) -> Result<(), Error> {
    let mut ways_in = 0;
    for id in surface.carved.index.iter().map(|it| it.piece) {
        for (index, edge) in surface.outline(id).0.iter().enumerate() {
            let (side, twin) =
                (EdgeRef::new(id, index), EdgeRef::new(edge.neighbour, edge.back.into()));
            let is_mirror = || {
                let (a, b) = surface.ends(side);
                surface.is_live(twin.polygon)
                    && twin.index < surface.polygon(twin.polygon).edge_count
                    && surface.cross(twin) == Some(side)
                    && matches!(surface.ends(twin), (c, d) if (c.at, d.at) == (b.at, a.at))
            };
            ensure!(
                twin.polygon == NONE || is_mirror(),
                "polygon {id} does not match its neighbour"
            );
            ways_in += usize::from(!surface.is_piece(twin.polygon));
        }
    }
    ensure!(ways_in == surface.carved.overrides.len(), "the ways into carved polygons are damaged");
    Ok(())
}

fn check_jumps(surface: &Surface<'_>) -> Result<(), Error> {
    let jumps = surface.jumps;
    let is_ordered =
        jumps.len() <= 2 * Navigation::MAX_LINKS && jumps.is_sorted_by_key(|it| it.from.polygon);
    ensure!(is_ordered, "the links' ends are out of order");
    for jump in jumps {
        check_area(jump.area)?;
        let is_sound = surface.holds(jump.from)
            && surface.holds(jump.to)
            && (0..=LinkEdge::MAX_COST.raw()).contains(&jump.cost);
        ensure!(is_sound, "link {} is damaged", jump.link);
    }
    Ok(())
}
