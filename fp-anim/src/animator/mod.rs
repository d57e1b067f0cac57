//! The players of machines, which live in the arena.

mod control;
mod fade;
mod playhead;
mod pose;
mod read;
mod record;

pub use control::AnimatorMut;
pub use playhead::RootMotion;
pub use pose::PlacedHitbox;
pub use read::{AnimatorRef, Layer};
pub use record::Animator;

use crate::{
    Clip, Error, Machine,
    error::{ensure, invalid},
};
use alloc::format;
use fp_arena::{Arena, AssetId, Id, Part, Pool, Value, View};
use fp_math::Fp;

/// Names an animator. It can be stored in game state.
pub type AnimatorId = Id<Animator>;

/// The handle of an arena's animators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Animators {
    pool: Pool<Animator>,
    tick_rate: Value<u32>,
}

const POOL: &str = "anim.animators";
const TICK_RATE: &str = "anim.tick_rate";
/// The regions of simulation version 1, which its replays need. It never changes.
const VERSION_1_LAYOUT: &[u8] = include_bytes!("../../version-1.layout");

impl Animators {
    /// The most ticks a second.
    pub const MAX_TICK_RATE: u32 = 10_000;

    /// Installs the animators' regions, for a game of `tick_rate` steps a second.
    pub fn install(arena: &mut Arena, tick_rate: u32) -> Result<Self, Error> {
        check_tick_rate(tick_rate)?;
        let first = arena.view().region_names().count();
        let tick_rate = arena.add_value(TICK_RATE, tick_rate)?;
        let animators = Self { pool: arena.add_pool(POOL)?, tick_rate };
        fp_arena::migration::note_engine_regions(arena, first, "", VERSION_1_LAYOUT);
        arena.register_asset_kind::<Clip>();
        arena.register_asset_kind::<Machine>();
        arena.add_part(Rules(animators));
        Ok(animators)
    }

    /// The handle of animators that are installed already.
    pub fn find(view: View<'_>) -> Result<Self, Error> {
        Ok(Self { pool: view.find(POOL)?, tick_rate: view.find(TICK_RATE)? })
    }

    /// Adds an animator, at the start of the machine's first state.
    pub fn add(self, arena: &mut Arena, machine: AssetId<Machine>) -> Result<AnimatorId, Error> {
        find_machine(arena.view(), machine)?;
        Ok(self.pool.insert(arena, Animator::new(machine))?)
    }

    /// Removes an animator.
    pub fn remove(self, arena: &mut Arena, id: AnimatorId) -> Result<(), Error> {
        self.pool.remove(arena, id).map(drop).ok_or(Error::NoSuchAnimator(id))
    }

    /// The ids of all animators, in order.
    pub fn ids(self, view: View<'_>) -> impl Iterator<Item = AnimatorId> {
        view.get(self.pool).ids()
    }

    /// Reads an animator, in an arena or in a snapshot.
    pub fn get(self, view: View<'_>, id: AnimatorId) -> Result<AnimatorRef<'_>, Error> {
        let record = view.get(self.pool).get(id).ok_or(Error::NoSuchAnimator(id))?;
        let machine = find_machine(view, record.machine)?;
        Ok(AnimatorRef { record, machine, tick_rate: view[self.tick_rate] })
    }

    /// Borrows an animator, to set its parameters or steer it.
    pub fn get_mut(self, arena: &mut Arena, id: AnimatorId) -> Result<AnimatorMut<'_>, Error> {
        let ((pool,), view) = arena.lend((self.pool,));
        let record = pool.into_mut(id).ok_or(Error::NoSuchAnimator(id))?;
        let machine = find_machine(view, record.machine)?;
        Ok(AnimatorMut { record, machine, tick_rate: view[self.tick_rate] })
    }

    /// Advances every animator by one tick: each takes at most one transition, then plays on.
    pub fn step(self, arena: &mut Arena) {
        let ((mut pool,), view) = arena.lend((self.pool,));
        let tick_rate = view[self.tick_rate];
        for (_, record) in pool.iter_mut() {
            if let Some(machine) = view.asset(record.machine) {
                AnimatorMut { record, machine, tick_rate }.step();
            }
        }
    }
}

/// Keeps bytes from a peer or a file from indexing outside a machine, or overflowing a clock.
struct Rules(Animators);

impl Part for Rules {
    fn validate(&self, view: View<'_>) -> Result<(), fp_arena::Error> {
        let Self(animators) = *self;
        check_tick_rate(view[animators.tick_rate]).map_err(fp_arena::Error::invalid)?;
        animators.ids(view).try_for_each(|id| {
            let checked = animators.get(view, id).and_then(AnimatorRef::validate);
            checked.map_err(|it| fp_arena::Error::invalid(it.within(format!("animator {id}"))))
        })
    }
}

fn find_machine(view: View<'_>, id: AssetId<Machine>) -> Result<&Machine, Error> {
    view.asset(id).ok_or_else(|| invalid!("the machine {id:?} is not an asset of this arena"))
}

fn check_tick_rate(rate: u32) -> Result<(), Error> {
    let most = Animators::MAX_TICK_RATE;
    ensure!((1..=most).contains(&rate), "the tick rate is {rate}, not 1 to {most}");
    Ok(())
}

pub(crate) fn check_speed(speed: Fp) -> Result<(), Error> {
    let most = Machine::MAX_SPEED;
    ensure!((Fp::ZERO..=most).contains(&speed), "the speed is {speed}, not 0 to {most}");
    Ok(())
}

pub(crate) fn check_frames(what: &str, frames: Fp) -> Result<(), Error> {
    let most = Clip::MAX_FRAMES;
    ensure!((Fp::ZERO..=most).contains(&frames), "{what} is {frames} frames, not 0 to {most}");
    Ok(())
}
