//! Keeps the results of the last ticks, for as long as that pays.
//!
//! A step reads the results of its tick's last run, and writes its own, which then take their place.

use super::back_off::BackOff;
use crate::{
    collision::{CollisionResults, CollisionReuse, FinalContacts},
    dynamics::{Advances, IslandResults, IslandReuse},
    foundation::{History, Runs},
    geometry::Dimension,
    state::{Digests, Editor},
};

/// All that is kept of one tick.
#[derive(Default)]
struct TickResults<const D: usize, S: Dimension<D>> {
    collisions: CollisionResults<D, S>,
    islands: IslandResults<D, S>,
}

impl<const D: usize, S: Dimension<D>> TickResults<D, S> {
    fn bytes(&self) -> usize {
        self.collisions.bytes() + self.islands.bytes()
    }

    fn clear(&mut self) {
        self.collisions.clear();
        self.islands.clear();
    }
}

/// What one step may use.
pub(super) struct Reuse<'a, const D: usize, S: Dimension<D>>(
    Option<(&'a mut Digests, Runs<'a, TickResults<D, S>>)>,
);

impl<const D: usize, S: Dimension<D>> Reuse<'_, D, S> {
    /// Due when a step begins. After that bodies change only before a narrow phase, which renews them itself.
    pub(super) fn renew_digests(&mut self, world: &Editor<'_, D, S>) {
        self.0.iter_mut().for_each(|(digests, _)| digests.renew(&world.store()));
    }

    #[inline]
    pub(super) fn collisions(&mut self) -> CollisionReuse<'_, D, S> {
        self.narrow_phase(None).0
    }

    /// It takes `islands` in the first narrow phase after the solver.
    #[inline]
    pub(super) fn narrow_phase<'a>(
        &'a mut self,
        islands: Option<&'a IslandReuse>,
    ) -> (CollisionReuse<'a, D, S>, FinalContacts<'a, D, S>) {
        let Some((digests, Runs { earlier, now })) = &mut self.0 else { return Default::default() };
        let runs = Runs { earlier: &mut earlier.collisions, now: &mut now.collisions };
        let contacts = islands.map(|it| it.final_contacts(&mut now.islands));
        (Some((digests, runs)), contacts.unwrap_or_default())
    }

    #[inline]
    pub(super) fn islands(&mut self) -> Option<(&mut Digests, Runs<'_, IslandResults<D, S>>)> {
        let (digests, Runs { earlier, now }) = self.0.as_mut()?;
        Some((digests, Runs { earlier: &mut earlier.islands, now: &mut now.islands }))
    }

    #[inline]
    pub(super) fn advances<'a>(&'a mut self, islands: &'a IslandReuse) -> Advances<'a, D, S> {
        self.islands().map(|(_, runs)| islands.advances(runs.now)).unwrap_or_default()
    }
}

#[derive(Default)]
pub(super) struct Cache<const D: usize, S: Dimension<D>> {
    history: History<TickResults<D, S>>,
    /// What the step writes. It is mostly the memory that the last step read, which is still in the CPU's cache.
    spare: TickResults<D, S>,
    digests: Digests,
    /// The tick that is being simulated, and whether it has been before.
    tick: u64,
    is_repeat: bool,
    back_off: BackOff,
}

impl<const D: usize, S: Dimension<D>> Cache<D, S> {
    pub(super) fn begin(&mut self, world: &Editor<'_, D, S>) -> Reuse<'_, D, S> {
        let length = world.arena.reuse_ticks();
        if length == 0 {
            return Reuse(None);
        }
        self.tick = world.arena[world.physics.tick];
        let (earlier, is_repeat) = self.history.claim(self.tick, length);
        self.is_repeat = is_repeat;
        if self.back_off.is_paused() {
            return Reuse(None);
        }
        if !is_repeat {
            earlier.clear();
        }
        earlier.collisions.prefetch();
        self.spare.clear();
        Reuse(Some((&mut self.digests, Runs { earlier, now: &mut self.spare })))
    }

    /// Takes the step's counts of the bodies that could move, and of those that were reused.
    pub(super) fn end(
        &mut self,
        world: &mut Editor<'_, D, S>,
        counts @ [needed, reused]: [u32; 2],
    ) {
        let length = world.arena.reuse_ticks();
        if length == 0 {
            return;
        }
        if self.is_repeat {
            world.arena.count_reuse(needed, reused);
        }
        let was_paused = self.back_off.is_paused();
        let has_many_joints = 2 * world.store().joints.len() >= needed as usize;
        self.back_off.count_step(counts, D == 3 || has_many_joints);
        if !was_paused {
            core::mem::swap(self.history.claim(self.tick, length).0, &mut self.spare);
            // No more than a snapshot for each tick, and nothing in a pause.
            let each = if self.back_off.is_paused() { 0 } else { world.arena.state_bytes().len() };
            let budget = each.saturating_mul(length as usize);
            self.history.trim(budget, &mut self.spare, TickResults::bytes);
        }
    }
}
