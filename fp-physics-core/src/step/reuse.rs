//! Keeps the results of the last ticks, for as long as that pays.

use crate::{
    collision::{CollisionResults, CollisionReuse},
    dynamics::IslandResults,
    foundation::History,
    geometry::Dimension,
    state::{Digests, Editor},
};

/// The steps over which the part that is reused is judged.
const TRIAL_STEPS: u32 = 128;
/// Keeping results costs about as much as reusing one body in so many saves.
const BREAK_EVEN: u64 = 4;
/// The steps that keep nothing after a trial has failed.
const PAUSE_STEPS: u32 = 1024;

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
    /// The trial under way: its steps, their movable bodies, and how many of those were reused.
    steps: u32,
    bodies: [u64; 2],
    paused_steps: u32,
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
        Reuse((self.paused_steps == 0).then_some((&mut self.digests, results)))
    }

    /// Takes the step's counts of the bodies that could move, and of those that were reused.
    pub(super) fn end(&mut self, world: &mut Editor<'_, D, S>, [needed, reused]: [u32; 2]) {
        if self.is_repeat {
            world.arena.count_reuse(needed, reused);
        }
        if self.paused_steps > 0 {
            self.paused_steps -= 1;
        } else if world.arena.reuse_ticks() > 0 {
            self.bodies = [self.bodies[0] + u64::from(needed), self.bodies[1] + u64::from(reused)];
            self.steps += 1;
        }
        if self.steps == TRIAL_STEPS {
            let [needed, reused] = core::mem::take(&mut self.bodies);
            (self.steps, self.paused_steps) =
                (0, if reused * BREAK_EVEN < needed { PAUSE_STEPS } else { 0 });
        }
    }
}
