//! Keeps the results of the last ticks, for as long as that pays.

use super::back_off::BackOff;
use crate::{
    collision::{CollisionResults, CollisionReuse},
    dynamics::IslandResults,
    foundation::History,
    geometry::Dimension,
    state::{Digests, Editor},
};

/// All that is kept of one tick.
#[derive(Default)]
pub(super) struct TickResults<const D: usize, S: Dimension<D>> {
    collisions: CollisionResults<D, S>,
    islands: IslandResults<D>,
    /// How many results its first run left, once a second has begun. Later runs may add half as many.
    first_len: Option<usize>,
}

/// What one step may use.
pub(super) struct Reuse<'a, const D: usize, S: Dimension<D>>(
    Option<(&'a mut Digests, &'a mut TickResults<D, S>)>,
);

impl<const D: usize, S: Dimension<D>> Reuse<'_, D, S> {
    /// Due when a step begins. After that bodies change only before a narrow phase, which renews them itself.
    pub(super) fn renew_digests(&mut self, world: &Editor<'_, D, S>) {
        self.0.iter_mut().for_each(|(digests, _)| digests.renew(&world.store()));
    }

    #[inline]
    pub(super) fn collisions(&mut self) -> CollisionReuse<'_, D, S> {
        self.0.as_mut().map(|(digests, results)| (&mut **digests, &mut results.collisions))
    }

    #[inline]
    pub(super) fn islands(&mut self) -> Option<(&mut Digests, &mut IslandResults<D>)> {
        self.0.as_mut().map(|(digests, results)| (&mut **digests, &mut results.islands))
    }
}

#[derive(Default)]
pub(super) struct Cache<const D: usize, S: Dimension<D>> {
    history: History<TickResults<D, S>>,
    digests: Digests,
    /// Whether the tick that is being simulated has been before.
    is_repeat: bool,
    back_off: BackOff,
}

impl<const D: usize, S: Dimension<D>> Cache<D, S> {
    pub(super) fn begin(&mut self, world: &Editor<'_, D, S>) -> Reuse<'_, D, S> {
        let length = world.arena.reuse_ticks();
        self.is_repeat = false;
        if length == 0 {
            return Reuse(None);
        }
        let (results, is_repeat) = self.history.claim(world.arena[world.physics.tick], length);
        self.is_repeat = is_repeat;
        let len = results.collisions.len() + results.islands.len();
        if !is_repeat || len == 0 || 2 * len > 3 * *results.first_len.get_or_insert(len) + 256 {
            results.collisions.clear();
            results.islands.clear();
            results.first_len = None;
        }
        if self.back_off.is_paused() {
            return Reuse(None);
        }
        results.collisions.prefetch();
        results.islands.prefetch();
        Reuse(Some((&mut self.digests, results)))
    }

    /// Takes the step's counts of the bodies that could move, and of those that were reused.
    pub(super) fn end(&mut self, world: &mut Editor<'_, D, S>, [needed, reused]: [u32; 2]) {
        if self.is_repeat {
            world.arena.count_reuse(needed, reused);
        }
        let ticks = world.arena.reuse_ticks() as usize;
        if ticks > 0 {
            // No more than a snapshot for each tick, and nothing in a pause.
            let each = if self.back_off.is_paused() { 0 } else { world.arena.state_bytes().len() };
            let bytes = |it: &TickResults<D, S>| it.collisions.bytes() + it.islands.bytes();
            self.history.trim(each.saturating_mul(ticks), world.arena[world.physics.tick], bytes);
            let has_many_joints = 2 * world.store().joints.len() >= needed as usize;
            self.back_off.count_step([needed, reused], D == 3 || has_many_joints);
        }
    }
}
