//! Changing the surface at run time. Each change takes effect at once.

mod carve;
mod carved;
mod link;
mod obstacle;
mod stitch;

use crate::{Error, NavMesh, Navigation, bounds::Bounds, error::ensure, plane::NONE};
use alloc::vec::Vec;
pub(crate) use carved::{Carved, Carving, EdgeOverride, Replaced};
use fp_arena::{Arena, AsView, IntoAsset, List, Pool, State};
pub(crate) use link::LinkEdge;
pub use link::{Link, LinkId, Traversal};
pub use obstacle::{Obstacle, ObstacleId};

impl Navigation {
    /// The most obstacles in one navigation.
    pub const MAX_OBSTACLES: usize = 1 << 14;
    /// The most links in one navigation.
    pub const MAX_LINKS: usize = 1 << 14;

    /// Cuts an obstacle out of the mesh. Agents under it step aside.
    pub fn add_obstacle(&self, arena: &mut Arena, obstacle: Obstacle) -> Result<ObstacleId, Error> {
        let (pool, limit) = (arena.get(self.obstacles), Self::MAX_OBSTACLES);
        ensure!(pool.len() < limit, "a navigation holds at most {limit} obstacles");
        self.change_obstacle(arena, pool.next_id(), Some(obstacle))?;
        Ok(self.obstacles.insert(arena, obstacle)?)
    }

    /// Moves or reshapes an obstacle.
    pub fn set_obstacle(
        &self,
        arena: &mut Arena,
        id: ObstacleId,
        obstacle: Obstacle,
    ) -> Result<(), Error> {
        if self.obstacle(arena, id)? != obstacle {
            self.change_obstacle(arena, id, Some(obstacle))?;
            arena.get_mut(self.obstacles)[id] = obstacle;
        }
        Ok(())
    }

    /// Gives back the surface under an obstacle.
    pub fn remove_obstacle(&self, arena: &mut Arena, id: ObstacleId) -> Result<(), Error> {
        self.obstacle(arena, id)?;
        self.change_obstacle(arena, id, None)?;
        self.obstacles.remove(arena, id);
        Ok(())
    }

    /// An obstacle, unless it was removed.
    pub fn obstacle(&self, state: &impl AsView, id: ObstacleId) -> Result<Obstacle, Error> {
        state.view().get(self.obstacles).get(id).copied().ok_or(Error::NotFound("obstacle"))
    }

    /// Adds a way between two points that is not over the surface.
    ///
    /// It is unusable while either end is off the open surface.
    pub fn add_link(&self, arena: &mut Arena, link: Link) -> Result<LinkId, Error> {
        link.check()?;
        let limit = Self::MAX_LINKS;
        ensure!(arena.get(self.links).len() < limit, "a navigation holds at most {limit} links");
        arena.ensure_room(Pool::<Link>::SLOT_BYTES + self.room_for_jumps(arena, 1))?;
        let id = self.links.insert(arena, link)?;
        self.attach_links(arena, None).map(|()| id)
    }

    /// Switches a link on or off. An agent that is on it still gets across.
    pub fn set_link_open(&self, arena: &mut Arena, id: LinkId, is_open: bool) -> Result<(), Error> {
        arena.ensure_room(self.room_for_jumps(arena, 0))?;
        let link = arena.get_mut(self.links).into_mut(id).ok_or(Error::NotFound("link"))?;
        if core::mem::replace(&mut link.is_closed, !is_open) == is_open {
            self.attach_links(arena, None)?;
        }
        Ok(())
    }

    /// Removes a link. An agent that is on it still gets across.
    pub fn remove_link(&self, arena: &mut Arena, id: LinkId) -> Result<(), Error> {
        self.links.remove(arena, id).ok_or(Error::NotFound("link"))?;
        self.attach_links(arena, None)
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
        arena.ensure_room(size_of::<u16>() + self.room_for_jumps(arena, 0))?;
        match (arena[self.closed].binary_search(&region), is_open) {
            (Ok(index), true) => drop(self.closed.remove(arena, index)),
            (Err(index), false) => self.closed.insert(arena, index, region)?,
            _ => return Ok(()),
        }
        let everywhere = self.mesh(arena).tree.bounds();
        self.attach_links(arena, Some(everywhere))?;
        self.relocate_agents(arena, |_| None);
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
        arena.ensure_room(self.room_for(arena, &carving))?;
        let (old, new) = (self.mesh(arena).frame, mesh.frame);
        arena[self.mesh] = arena.add_asset(name, mesh)?;
        for (_, agent) in arena.get_mut(self.agents).iter_mut() {
            agent.move_to_frame(old, new);
        }
        self.store_and_relocate_all(arena, &carving)
    }

    pub(crate) fn carve_all(&self, arena: &Arena, mesh: &NavMesh) -> Result<Carving, Error> {
        let obstacles: Vec<_> = arena.get(self.obstacles).iter().map(|it| it.1).collect();
        let footprints: Vec<_> =
            obstacles.iter().map(|obstacle| obstacle.footprint(mesh)).collect();
        carve::carve(mesh, Carved::default(), &obstacles, &footprints)
    }

    /// Stores a carving whose polygon ids are unrelated to the old ones, and locates each agent anew.
    pub(crate) fn store_and_relocate_all(
        &self,
        arena: &mut Arena,
        carving: &Carving,
    ) -> Result<(), Error> {
        self.store(arena, carving, self.mesh(arena).tree.bounds())?;
        for (_, agent) in arena.get_mut(self.agents).iter_mut() {
            agent.spot.polygon = NONE;
        }
        self.relocate_agents(arena, |_| None);
        Ok(())
    }

    /// Carves as if the pool held `new` under this id, and leaves room for that.
    fn change_obstacle(
        &self,
        arena: &mut Arena,
        id: ObstacleId,
        new: Option<Obstacle>,
    ) -> Result<(), Error> {
        new.iter().try_for_each(Obstacle::check)?;
        let (mesh, pool) = (self.mesh(arena), arena.get(self.obstacles));
        let changed: Vec<_> =
            pool.get(id).into_iter().chain(&new).map(|it| it.footprint(mesh)).collect();
        let others = pool.iter().filter(|other| other.0 != id).map(|other| other.1);
        let obstacles: Vec<_> = others.chain(&new).collect();
        let carving = carve::carve(mesh, self.carved(arena.view()), &obstacles, &changed)?;
        let slot = if pool.contains(id) { 0 } else { Pool::<Obstacle>::SLOT_BYTES };
        arena.ensure_room(slot + self.room_for(arena, &carving))?;

        let baked = mesh.polygons.len();
        let bases: Vec<_> = arena[self.pieces].iter().map(|piece| piece.base).collect();
        let bounds = changed.iter().map(|footprint| footprint.bounds).reduce(Bounds::union);
        self.store(arena, &carving, bounds.unwrap_or_default())?;
        self.relocate_agents(arena, |polygon| match (polygon as usize).checked_sub(baked) {
            Some(piece) => bases.get(piece).copied(),
            None => Some(polygon),
        });
        Ok(())
    }

    /// The most that the list of jumps can grow by, in bytes.
    fn room_for_jumps(&self, arena: &Arena, new_links: usize) -> usize {
        let most = 2 * (arena.get(self.links).len() + new_links);
        most.saturating_sub(arena[self.jumps].len()) * size_of::<LinkEdge>()
    }

    fn room_for(&self, arena: &Arena, carving: &Carving) -> usize {
        fn growth<T: State>(arena: &Arena, list: List<T>, new: &[T]) -> usize {
            size_of_val(new).saturating_sub(size_of_val(&arena[list]))
        }
        growth(arena, self.replaced, &carving.replaced)
            + growth(arena, self.pieces, &carving.polygons)
            + growth(arena, self.piece_edges, &carving.edges)
            + growth(arena, self.doors, &carving.doors)
            + self.room_for_jumps(arena, 0)
    }

    fn store(&self, arena: &mut Arena, carving: &Carving, changed: Bounds) -> Result<(), Error> {
        replace(arena, self.replaced, &carving.replaced)?;
        replace(arena, self.pieces, &carving.polygons)?;
        replace(arena, self.piece_edges, &carving.edges)?;
        replace(arena, self.doors, &carving.doors)?;
        self.attach_links(arena, Some(changed))
    }

    /// Called after every change: attaches the links again, and tells the crowd where walls moved.
    fn attach_links(&self, arena: &mut Arena, walls: Option<Bounds>) -> Result<(), Error> {
        let (surface, links) = (self.surface(arena.view()), arena.get(self.links));
        let mut jumps: Vec<_> =
            links.iter().flat_map(|(id, link)| link.jumps(id, &surface)).collect();
        jumps.sort_by_key(|jump| jump.from.polygon);
        arena[self.crowd].note_change(walls);
        replace(arena, self.jumps, &jumps)
    }
}

fn replace<T: State>(arena: &mut Arena, list: List<T>, new: &[T]) -> Result<(), Error> {
    list.clear(arena);
    Ok(list.extend_from_slice(arena, new)?)
}
