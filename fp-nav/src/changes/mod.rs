//! Changing the surface at run time: obstacles, links, regions and the mesh itself.

mod carve_clusters;
mod carve_local;
mod carved;
mod components;
mod link;
mod obstacle;
mod obstacle_set;
mod obstacles;
mod patch;
mod stitch;
mod store;

use crate::{Error, NavMesh, Navigation, error::ensure, polygon::EdgeRef, surface::Surface};
use alloc::vec::Vec;
pub(crate) use carved::{Carved, EdgeOverride, FreePiece, PieceEntry};
pub(crate) use components::ComponentLabel;
use components::Seed;
use fp_arena::{Arena, AsView, IntoAsset, Pool};
pub(crate) use link::LinkEdge;
pub use link::{Link, LinkId, Traversal};
pub use obstacle::{Obstacle, ObstacleId};
pub(crate) use obstacle_set::PendingObstacle;
pub(crate) use store::replace;

impl Navigation {
    /// The most links in one navigation.
    pub const MAX_LINKS: usize = 1 << 14;

    /// Adds a way between two points that is not over the surface.
    ///
    /// It is unusable while either end is off the open surface.
    pub fn add_link(&self, arena: &mut Arena, link: Link) -> Result<LinkId, Error> {
        link.check()?;
        let limit = Self::MAX_LINKS;
        ensure!(arena.get(self.links).len() < limit, "a navigation holds at most {limit} links");
        arena.ensure_room(Pool::<Link>::SLOT_BYTES + self.room_for_links(arena, 1))?;
        let id = self.links.insert(arena, link)?;
        self.attach_links(arena, true).map(|()| self.tag(arena.view()).flip(id))
    }

    /// Switches a link on or off. An agent that is on it still gets across.
    pub fn set_link_open(&self, arena: &mut Arena, id: LinkId, is_open: bool) -> Result<(), Error> {
        arena.ensure_room(self.room_for_links(arena, 0))?;
        let id = self.tag(arena.view()).flip(id);
        let link = arena.get_mut(self.links).into_mut(id).ok_or(Error::NotFound("link"))?;
        if core::mem::replace(&mut link.is_closed, !is_open) == is_open {
            self.attach_links(arena, is_open)?;
        }
        Ok(())
    }

    /// Removes a link. An agent that is on it still gets across.
    pub fn remove_link(&self, arena: &mut Arena, id: LinkId) -> Result<(), Error> {
        let id = self.tag(arena.view()).flip(id);
        self.links.remove(arena, id).ok_or(Error::NotFound("link"))?;
        self.attach_links(arena, false)
    }

    /// Whether a link exists, is switched on, and has both ends on the open surface.
    pub fn is_link_usable(&self, state: &impl AsView, id: LinkId) -> bool {
        state.view()[self.jumps].iter().any(|jump| jump.link == id)
    }

    /// Opens or closes all surface with this [region](crate::Mark::region). Agents that are in a
    /// region as it closes move to the nearest open point.
    pub fn set_region_open(
        &self,
        arena: &mut Arena,
        region: u16,
        is_open: bool,
    ) -> Result<(), Error> {
        arena.ensure_room(size_of::<u16>() + self.room_for_links(arena, 0))?;
        match (arena[self.closed].binary_search(&region), is_open) {
            (Ok(index), true) => drop(self.closed.remove(arena, index)),
            (Err(index), false) => self.closed.insert(arena, index, region)?,
            _ => return Ok(()),
        }
        self.attach_links(arena, is_open)?;
        let surface = self.surface(arena.view());
        let (members, seeds) = surface.seeds_around_region(region);
        let bases: Vec<_> = members.iter().map(|&id| surface.polygon(id).base).collect();
        let walls = members.iter().filter(|_| !is_open).map(|&id| surface.bounds(id));
        let walls: Vec<_> = walls.collect();
        self.relocate_agents(arena, |id| members.binary_search(&id).ok().map(|it| bases[it]));
        self.note_new_walls(arena, &walls);
        self.update_components(arena, &members, seeds);
        Ok(())
    }

    /// Whether a region is open. All are at first.
    pub fn is_region_open(&self, state: &impl AsView, region: u16) -> bool {
        state.view()[self.closed].binary_search(&region).is_err()
    }

    /// Goes over to another mesh. Obstacles, links and closed regions stay, and agents move to
    /// the nearest point and plan again. The arena keeps the old mesh for older snapshots.
    pub fn set_mesh(
        &self,
        arena: &mut Arena,
        name: &str,
        mesh: impl IntoAsset<Asset = NavMesh>,
    ) -> Result<(), Error> {
        let mesh = mesh.into_shared();
        let carving = self.carve_all(arena, &mesh)?;
        let (old, new) = (self.mesh(arena).frame, mesh.frame);
        arena[self.mesh] = arena.add_asset(name, mesh)?;
        for (_, agent) in arena.get_mut(self.agents).iter_mut() {
            agent.move_to_frame(old, new);
        }
        self.store_all(arena, carving)
    }

    /// The most that the list of usable links can grow by, in bytes.
    fn room_for_links(&self, arena: &Arena, new_links: usize) -> usize {
        let most = 2 * (arena.get(self.links).len() + new_links);
        most.saturating_sub(arena[self.jumps].len()) * size_of::<LinkEdge>()
    }

    /// Called after every change: attaches the links again, and tells the crowd whether a way may
    /// have opened.
    fn attach_links(&self, arena: &mut Arena, may_open: bool) -> Result<(), Error> {
        let (surface, links) = (self.surface(arena.view()), arena.get(self.links));
        let tag = self.tag(arena.view());
        let mut jumps: Vec<_> =
            links.iter().flat_map(|(id, link)| link.jumps(tag.flip(id), &surface)).collect();
        jumps.sort_by_key(|jump| jump.from.polygon);
        let crowd = &mut arena[self.crowd];
        (crowd.has_changed, crowd.has_opened) = (true, crowd.has_opened || may_open);
        replace(arena, self.jumps, &jumps)
    }
}

impl Surface<'_> {
    /// The polygons of a region in order, and the seeds from which to label the surface again.
    fn seeds_around_region(&self, region: u16) -> (Vec<u32>, Vec<Seed>) {
        let bases = self.mesh.polygons.iter().filter(|it| it.region == region);
        let mut members: Vec<_> =
            bases.flat_map(|it| self.pieces(it.base)).map(|it| it.0).collect();
        members.sort_unstable();
        let mut seeds = Vec::new();
        for &polygon in &members {
            seeds.push(Seed { polygon, is_new: true });
            let sides = (0..self.outline(polygon).0.len()).map(|it| EdgeRef::new(polygon, it));
            let beside = sides.filter_map(|side| self.cross(side));
            seeds.extend(beside.map(|twin| Seed { polygon: twin.polygon, is_new: false }));
        }
        (members, seeds)
    }
}
