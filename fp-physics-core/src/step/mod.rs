//! A step, stage by stage.
//!
//! Contacts are found at the end of a step, so that they and the events describe the poses that the
//! game sees. Whatever the game has edited since is caught up with first.

mod advance;
mod broad_phase;
mod contact_list;
mod continuous;
mod hook;
mod narrow_phase;
mod path;
mod prepare;
mod report;
mod sleep;
mod stats;
mod touch;
mod travels;

pub use hook::{Hook, PendingContact};
pub use stats::{Stage, StepStats};
pub(crate) use touch::{manifold_of, share};

use crate::{
    Physics, Space,
    crew::{Crew, Reserve},
    edit::Editor,
    ids::NONE,
    joint::Joints,
    solver::Solver,
};
use fp_arena::Arena;

/// Working memory. Each stage leaves its part as a fresh one would be, or overwrites it before use.
#[derive(Default)]
struct Scratch<const D: usize, S: Space<D>> {
    prepare: prepare::Scratch,
    solver: Solver<D>,
    joints: Joints<D, S>,
    paths: path::Paths<D>,
    pairs: Pairs<D, S>,
    unsure: advance::Unsure,
    islands: sleep::Islands,
}

/// Working memory of the stages that find contacts.
#[derive(Default)]
struct Pairs<const D: usize, S: Space<D>> {
    travels: travels::Travels,
    broad: broad_phase::Scratch,
    narrow: narrow_phase::Scratch<D, S>,
    news: report::News,
}

/// Advances a world by one tick.
pub fn step<const D: usize, S: Space<D>>(
    physics: &Physics<D, S>,
    arena: &mut Arena,
    hook: Hook<'_, D, S>,
) -> StepStats {
    let mut scratch = arena.take_scratch::<(Scratch<D, S>, Reserve)>();
    let (memory, reserve) = &mut *scratch;
    let crew = reserve.muster(physics.threads.into(), arena[physics.census].awake);
    let stats = stages(&mut Editor { physics, arena }, memory, hook, &crew);
    arena.put_scratch(scratch);
    stats
}

fn stages<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    Scratch { prepare, solver, joints, paths, pairs, unsure, islands }: &mut Scratch<D, S>,
    mut hook: Hook<'_, D, S>,
    crew: &Crew,
) -> StepStats {
    let physics = world.physics;
    let mut stats = StepStats::default();

    physics.events.clear(world.arena);
    pairs.travels.cover(world.arena[physics.proxies].len());
    if world.arena[physics.census].first_marked != NONE {
        find_contacts(world, pairs, &mut hook, crew, &mut stats);
    }

    prepare::run(world, prepare, solver, &mut pairs.news, &mut hook);
    joints.prepare(world);
    hook.finished(Stage::Prepare);
    solver.run(world, joints, crew, &mut stats);
    joints.finish(world, &mut stats);
    hook.finished(Stage::Solve);
    paths.plan(world, &solver.bodies, crew);
    hook.finished(Stage::Advance);
    continuous::run(world, paths, &mut hook, &mut stats);
    hook.finished(Stage::Continuous);
    advance::run(world, paths, &mut pairs.travels, unsure, crew);
    hook.finished(Stage::Advance);
    find_contacts(world, pairs, &mut hook, crew, &mut stats);

    world.arena[physics.tick] = world.arena[physics.tick].wrapping_add(1);
    sleep::run(world, islands);
    hook.finished(Stage::Sleep);
    stats.count(world);
    stats
}

/// Goes round again for as long as new contacts wake islands, whose shapes need their pairs back.
/// Each round wakes at least one, so it ends.
fn find_contacts<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    Pairs { travels, broad, narrow, news }: &mut Pairs<D, S>,
    hook: &mut Hook<'_, D, S>,
    crew: &Crew,
    stats: &mut StepStats,
) {
    loop {
        broad_phase::run(world, broad, (travels, news), crew, stats);
        hook.finished(Stage::BroadPhase);
        let has_woken =
            narrow_phase::run(world, (narrow, &mut broad.wanted), (travels, news), crew, stats);
        travels.clear();
        hook.finished(Stage::NarrowPhase);
        if !has_woken {
            break;
        }
    }
    report::run(world, news, stats);
    hook.finished(Stage::Events);
}

/// Moves the items that `keep` accepts to the front, in order, and counts them.
#[inline(always)]
fn retain<T: Copy>(items: &mut [T], mut keep: impl FnMut(&T) -> bool) -> u32 {
    let mut kept = 0;
    for place in 0..items.len() {
        let item = items[place];
        if keep(&item) {
            items[kept] = item;
            kept += 1;
        }
    }
    kept as u32
}
