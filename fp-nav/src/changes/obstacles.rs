//! Adding, moving and removing obstacles: at once, in batches, or under a budget.

use super::{
    Obstacle, ObstacleId, PendingObstacle,
    carve_clusters::carve_clusters,
    carve_local::carve_local,
    components::Seed,
    obstacle_set::{NOWHERE, ObstacleSet},
    stitch::{Stitched, stitch},
    store::replace,
};
use crate::{Error, NavMesh, Navigation, bounds::Bounds, error::ensure, surface::Surface};
use alloc::vec::Vec;
use fp_arena::{Arena, AsView, Pool, View};

impl Navigation {
    /// The most obstacles in one navigation.
    pub const MAX_OBSTACLES: usize = 1 << 14;

    /// Cuts an obstacle out of the mesh. Agents under it step aside.
    pub fn add_obstacle(&self, arena: &mut Arena, obstacle: Obstacle) -> Result<ObstacleId, Error> {
        Ok(self.add_obstacles(arena, &[obstacle])?[0])
    }

    /// Adds obstacles in one carving, which is quicker than one at a time. It adds all or none.
    pub fn add_obstacles(
        &self,
        arena: &mut Arena,
        obstacles: &[Obstacle],
    ) -> Result<Vec<ObstacleId>, Error> {
        let (limit, count) = (Self::MAX_OBSTACLES, obstacles.len());
        let fits = arena.get(self.obstacles).len() + count <= limit;
        ensure!(fits, "a navigation holds at most {limit} obstacles");
        obstacles.iter().try_for_each(Obstacle::check)?;
        let room = count * (Pool::<Obstacle>::SLOT_BYTES + size_of::<Bounds>());
        self.carve_unless_budgeted(arena, &[], obstacles, room)?;
        let tag = self.tag(arena.view());
        let insert = |obstacle: &Obstacle| {
            let id = self.obstacles.insert(arena, *obstacle)?;
            self.note_obstacle(arena, id.index(), None).map(|()| tag.flip(id))
        };
        obstacles.iter().map(insert).collect()
    }

    /// Moves or reshapes an obstacle.
    pub fn set_obstacle(
        &self,
        arena: &mut Arena,
        id: ObstacleId,
        obstacle: Obstacle,
    ) -> Result<(), Error> {
        let (old, id) = (self.obstacle(arena, id)?, self.tag(arena.view()).flip(id));
        if old != obstacle {
            obstacle.check()?;
            self.carve_unless_budgeted(arena, &[id.index()], &[obstacle], 0)?;
            arena.get_mut(self.obstacles)[id] = obstacle;
            self.note_obstacle(arena, id.index(), Some(old))?;
        }
        Ok(())
    }

    /// Gives back the surface under an obstacle.
    pub fn remove_obstacle(&self, arena: &mut Arena, id: ObstacleId) -> Result<(), Error> {
        self.remove_obstacles(arena, &[id])
    }

    /// Removes obstacles in one carving. It removes all or none, and an id may come twice.
    pub fn remove_obstacles(&self, arena: &mut Arena, ids: &[ObstacleId]) -> Result<(), Error> {
        ids.iter().try_for_each(|&id| self.obstacle(arena, id).map(drop))?;
        let mut slots: Vec<_> = ids.iter().map(|id| id.index()).collect();
        slots.sort_unstable();
        slots.dedup();
        self.carve_unless_budgeted(arena, &slots, &[], 0)?;
        let tag = self.tag(arena.view());
        for &id in ids {
            if let Some(old) = self.obstacles.remove(arena, tag.flip(id)) {
                self.note_obstacle(arena, id.index(), Some(old))?;
            }
        }
        Ok(())
    }

    /// An obstacle, unless it was removed.
    pub fn obstacle(&self, state: &impl AsView, id: ObstacleId) -> Result<Obstacle, Error> {
        let view = state.view();
        let found = view.get(self.obstacles).get(self.tag(view).flip(id));
        found.copied().ok_or(Error::NotFound("obstacle"))
    }

    /// How many changed obstacles wait for the [budget](crate::CrowdSettings::carve_budget).
    pub fn pending_obstacles(&self, state: &impl AsView) -> usize {
        state.view()[self.pending].len()
    }

    fn is_budgeted(&self, arena: &Arena) -> bool {
        arena[self.crowd].settings.carve_budget > 0
    }

    /// Leaves `room` bytes for the pool, and room to [note](Self::note_obstacle) each change.
    fn carve_unless_budgeted(
        &self,
        arena: &mut Arena,
        removed: &[u32],
        added: &[Obstacle],
        room: usize,
    ) -> Result<(), Error> {
        if !self.is_budgeted(arena) {
            return self.carve(arena, removed, added, room).map(drop);
        }
        let count = removed.len().max(added.len());
        Ok(arena.ensure_room(room + count * size_of::<PendingObstacle>())?)
    }

    /// Follows a change to a slot of the pool, which held `old`.
    fn note_obstacle(
        &self,
        arena: &mut Arena,
        slot: u32,
        old: Option<Obstacle>,
    ) -> Result<(), Error> {
        let slots = arena.get(self.obstacles).slots().len();
        self.obstacle_bounds.resize(arena, slots, NOWHERE)?;
        if !self.is_budgeted(arena) {
            self.store_bounds(arena, slot);
        } else if let Err(index) = arena[self.pending].binary_search_by_key(&slot, |it| it.slot) {
            let (carved, is_carved) = (old.unwrap_or_default(), old.is_some());
            let entry = PendingObstacle { carved, slot, is_carved, ..PendingObstacle::default() };
            self.pending.insert(arena, index, entry)?;
        }
        Ok(())
    }

    fn in_slot(&self, arena: &Arena, slot: u32) -> Option<Obstacle> {
        let pool = arena.get(self.obstacles);
        pool.get(pool.id_at(slot)?).copied()
    }

    fn store_bounds(&self, arena: &mut Arena, slot: u32) {
        let bounds = self.in_slot(arena, slot).map(|it| it.loose_bounds(self.mesh(arena)));
        arena.get_mut(self.obstacle_bounds)[slot as usize] = bounds.unwrap_or(NOWHERE);
    }

    /// Carves waiting changes in turn, until the budget is spent. It leaves `room` bytes, and
    /// fails only if it has changed nothing.
    pub(crate) fn carve_pending(&self, arena: &mut Arena, room: usize) -> Result<(), Error> {
        let mut steps = 0;
        while steps < arena[self.crowd].settings.carve_budget && !arena[self.pending].is_empty() {
            let (pending, turn) = (&arena[self.pending], arena[self.crowd].carve_turn);
            let index = pending.partition_point(|it| it.slot < turn) % pending.len();
            let slot = pending[index].slot;
            match self.carve(arena, &[slot], self.in_slot(arena, slot).as_slice(), room) {
                Ok(spent) => steps = steps.saturating_add(spent.max(1)),
                Err(error) => return if steps == 0 { Err(error) } else { Ok(()) },
            }
            self.pending.remove(arena, index);
            self.store_bounds(arena, slot);
            arena[self.crowd].carve_turn = slot + 1;
        }
        Ok(())
    }

    fn obstacle_set<'a>(&self, view: View<'a>) -> ObstacleSet<'a> {
        ObstacleSet {
            mesh: self.surface(view).mesh,
            pool: view.get(self.obstacles),
            pending: view.get(self.pending),
            bounds: view.get(self.obstacle_bounds),
            removed: &[],
            added: &[],
        }
    }

    /// Changes the surface, leaves `room` bytes, and returns the polygons dropped and made.
    fn carve(
        &self,
        arena: &mut Arena,
        removed: &[u32],
        added: &[Obstacle],
        room: usize,
    ) -> Result<u32, Error> {
        let obstacles = ObstacleSet { removed, added, ..self.obstacle_set(arena.view()) };
        let (mesh, free) = (obstacles.mesh, &arena[self.free_pieces]);
        let surface = Surface::new(mesh, self.carved(arena.view()));
        let old = removed.iter().filter_map(|&slot| obstacles.carved(slot));
        let changed: Vec<_> = old.chain(added).map(|it| it.footprint(mesh)).collect();
        let local =
            carve_local(&surface, &obstacles, &changed).map(|it| stitch(&surface, free, it));
        let new = match local.filter(|it| it.is_sealed) {
            Some(new) => new,
            None => {
                let all: Vec<_> = obstacles.select(|it| it != NOWHERE).collect();
                stitch(&surface, free, carve_clusters(&surface, &all, &changed)?)
            }
        };
        let lengths = (surface.carved.polygons.len(), surface.carved.edges.len());
        arena.ensure_room(room + new.growth(mesh, lengths) + self.room_for_links(arena, 0))?;

        // A hole that goes makes no wall, but paint that goes may uncover a forbidden area.
        let first_added = changed.len() - added.len();
        let walls =
            changed.iter().enumerate().filter(|it| it.0 >= first_added || it.1.area.is_some());
        let walls: Vec<_> = walls.map(|it| it.1.bounds).collect();
        let may_open = first_added > 0 || changed.iter().any(|it| it.area.is_some());
        let dropped = &new.patch.dropped;
        let bases: Vec<_> = dropped.iter().map(|&id| surface.polygon(id).base).collect();
        self.store(arena, &new)?;
        self.attach_links(arena, may_open)?;
        self.relocate_agents(arena, |id| dropped.binary_search(&id).ok().map(|it| bases[it]));
        self.keeping_room(arena, room, |arena| {
            self.note_new_walls(arena, &walls);
            self.update_components(arena, dropped, new.seeds());
        });
        Ok((dropped.len() + new.polygons.len()) as u32)
    }

    /// Runs a change to the lists that only save work, and empties them if they took the `room`.
    fn keeping_room(&self, arena: &mut Arena, room: usize, change: impl FnOnce(&mut Arena)) {
        change(arena);
        if arena.ensure_room(room).is_err() {
            self.components.clear(arena);
            self.new_walls.clear(arena);
        }
    }

    /// Carves all obstacles into a mesh, and makes sure of the room to store that.
    pub(crate) fn carve_all(&self, arena: &Arena, mesh: &NavMesh) -> Result<FullCarving, Error> {
        let (pool, baked) = (arena.get(self.obstacles), Surface::baked(mesh));
        let obstacles: Vec<_> = pool.iter().map(|it| it.1).collect();
        let footprints: Vec<_> = obstacles.iter().map(|it| it.footprint(mesh)).collect();
        let new = stitch(&baked, &[], carve_clusters(&baked, &obstacles, &footprints)?);
        let mut bounds = alloc::vec![NOWHERE; pool.slots().len()];
        pool.iter().for_each(|(id, it)| bounds[id.index() as usize] = it.loose_bounds(mesh));
        let freed = size_of_val(&arena[self.pieces])
            + size_of_val(&arena[self.piece_edges])
            + size_of_val(&arena[self.obstacle_bounds]);
        let room = new.growth(mesh, (0, 0)) + size_of_val(&bounds[..]);
        arena.ensure_room(room.saturating_sub(freed) + self.room_for_links(arena, 0))?;
        Ok(FullCarving { new, bounds })
    }

    /// Stores a carving whose polygon ids are unrelated to the old ones, and locates all anew.
    pub(crate) fn store_all(&self, arena: &mut Arena, carving: FullCarving) -> Result<(), Error> {
        self.clear_carving(arena);
        self.pending.clear(arena);
        self.components.clear(arena);
        self.store(arena, &carving.new)?;
        replace(arena, self.obstacle_bounds, &carving.bounds)?;
        self.attach_links(arena, true)?;
        self.restart_agents(arena);
        let (surface, mut seeds) = (self.surface(arena.view()), carving.new.seeds());
        for &region in surface.closed {
            seeds.extend(surface.seeds_around_region(region).1);
        }
        self.update_components(arena, &[], seeds);
        Ok(())
    }
}

pub(crate) struct FullCarving {
    new: Stitched,
    bounds: Vec<Bounds>,
}

impl Stitched {
    fn seeds(&self) -> Vec<Seed> {
        let restored = self.patch.bases.iter().filter(|it| !it.1).map(|it| it.0);
        let new = self.polygons.iter().map(|it| it.0).chain(restored);
        let beside = self.outside.iter().map(|it| Seed { polygon: it.0.polygon, is_new: false });
        new.map(|polygon| Seed { polygon, is_new: true }).chain(beside).collect()
    }
}
