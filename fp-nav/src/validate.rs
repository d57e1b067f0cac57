//! Checking navigation state that comes from a peer or a file.

use crate::{
    Error, NavMesh, Navigation,
    changes::LinkEdge,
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
        check_layout(&surface)?;
        check_joins(&surface)?;
        check_jumps(&surface)?;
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
        Ok(self.store_and_relocate_all(arena, &carving)?)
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
        view.get(self.agents).iter().try_for_each(|it| it.1.check(filters))?;
        view.asset(view[self.mesh]).ok_or(Error::Invalid("the navigation has no mesh".into()))
    }
}

impl Surface<'_> {
    /// Whether a polygon is a piece, or baked and not carved.
    fn is_live(&self, polygon: u32) -> bool {
        (polygon as usize) < self.polygon_count() && self.carved.pieces(polygon).is_none()
    }

    fn holds(&self, spot: Location) -> bool {
        spot.vertex.is_in_range()
            && self.is_live(spot.polygon)
            && self.outline(spot.polygon).contains(spot.at())
    }
}

/// Checks that the pieces are convex, and fill their lists in order.
fn check_layout(surface: &Surface<'_>) -> Result<(), Error> {
    let (carved, baked) = (surface.carved, &surface.mesh.polygons);
    let is_ordered = carved.replaced.is_sorted_by(|a, b| a.base < b.base)
        && carved.doors.is_sorted_by(|a, b| a.edge < b.edge);
    ensure!(is_ordered, "the carved polygons are out of order");
    let (mut next_piece, mut next_edge, mut ring) = (baked.len() as u32, 0, Vec::new());
    for entry in carved.replaced {
        let fits = (entry.base as usize) < baked.len()
            && entry.first == next_piece
            && (next_piece..=surface.polygon_count() as u32).contains(&entry.end);
        ensure!(fits, "the pieces of polygon {} are out of range", entry.base);
        next_piece = entry.end;
        for id in entry.first..entry.end {
            let piece = *surface.polygon(id);
            let expected = Polygon {
                first_edge: next_edge,
                edge_count: piece.edge_count,
                ..baked[entry.base as usize]
            };
            let edges = (piece == expected)
                .then(|| carved.edges.get(piece.edges()))
                .flatten()
                .unwrap_or(&[]);
            ring.clear();
            ring.extend(edges.iter().map(|edge| edge.start.at));
            let is_sound = edges.len() <= MAX_EDGES
                && edges
                    .iter()
                    .all(|it| it.start.is_in_range() && !it.leads_to_pocket && it.corner == NONE)
                && ring_is_convex(&ring);
            ensure!(is_sound, "carved piece {id} is damaged");
            next_edge += u32::from(piece.edge_count);
        }
    }
    let is_full =
        next_piece as usize == surface.polygon_count() && next_edge as usize == carved.edges.len();
    ensure!(is_full, "some carved pieces belong to no polygon");
    Ok(())
}

/// Checks that each edge of a piece, or beside one, is a wall or leads to its mirror image.
fn check_joins(surface: &Surface<'_>) -> Result<(), Error> {
    let (mesh, carved) = (surface.mesh, surface.carved);
    let baked = Surface::baked(mesh);
    let beside = carved.replaced.iter().flat_map(|it| baked.outline(it.base).0);
    let outside: Vec<_> = (beside.filter(|edge| surface.is_live(edge.neighbour)))
        .map(|edge| EdgeRef { polygon: edge.neighbour, index: edge.back })
        .collect();
    let has_doors = outside.iter().all(|&side| carved.door(surface.edge_id(side)).is_some());
    ensure!(
        has_doors && outside.len() == carved.doors.len(),
        "the ways into carved polygons are damaged"
    );

    let leads_to = |side: EdgeRef| {
        let edge = surface.outline(side.polygon).0[usize::from(side.index)];
        carved
            .door(surface.edge_id(side))
            .unwrap_or(EdgeRef { polygon: edge.neighbour, index: edge.back })
    };
    let pieces = mesh.polygons.len() as u32..surface.polygon_count() as u32;
    let inside =
        pieces.flat_map(|id| (0..surface.outline(id).0.len()).map(move |it| EdgeRef::new(id, it)));
    for side in inside.chain(outside) {
        let (twin, (a, b)) = (leads_to(side), surface.ends(side));
        let is_mirror = surface.is_live(twin.polygon)
            && twin.index < surface.polygon(twin.polygon).edge_count
            && leads_to(twin) == side
            && matches!(surface.ends(twin), (c, d) if (c.at, d.at) == (b.at, a.at));
        ensure!(
            twin.polygon == NONE || is_mirror,
            "polygon {} does not match its neighbour",
            side.polygon
        );
    }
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
