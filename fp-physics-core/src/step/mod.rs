//! A step, stage by stage.
//!
//! Contacts are found at the end of a step, so that they and the events describe the poses that the
//! game sees. Whatever the game has edited since is caught up with first.

use crate::{
    collision::{
        BroadPhase, Displacements, Hook, NarrowPhase, Paths, PendingEvents, Speculation,
        report_events, sense_crossings, solve_continuous, sort_contacts, speculate,
        update_contacts, update_pairs,
    },
    dynamics::{
        Joints, Preparation, SetupInputs, Sleep, Solver, SuspectProxies, integrate_positions,
        plan_paths, prepare_solver, report_impacts, sleep_islands,
    },
    foundation::{NONE, TaskPool, Workers},
    geometry::Dimension,
    state::{Editor, Physics, Stage, StepStats},
};
use alloc::vec::Vec;
use fp_arena::Arena;

/// Closing a mechanism's joints may draw a limb into the ground, and putting it back opens them again.
const PROJECTION_ROUNDS: usize = 3;

/// Working memory. Each stage leaves its part as a fresh one would be, or overwrites it before use.
/// Only the joints' setups are kept, each beside all that it follows from.
#[derive(Default)]
struct Scratch<const D: usize, S: Dimension<D>> {
    speculation: Speculation<D, S>,
    preparation: Preparation<D>,
    solver: Solver<D>,
    joints: Joints<D>,
    setup_inputs: Vec<SetupInputs<D, S>>,
    paths: Paths<D>,
    pairs: Pairs<D, S>,
    suspects: SuspectProxies,
    sleep: Sleep,
}

/// Working memory of the stages that find contacts.
#[derive(Default)]
struct Pairs<const D: usize, S: Dimension<D>> {
    displacements: Displacements,
    broad: BroadPhase,
    narrow: NarrowPhase<D, S>,
    pending: PendingEvents,
}

/// Advances a world by one tick.
pub(crate) fn step<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    arena: &mut Arena,
    hook: Hook<'_, D>,
    finished: &mut dyn FnMut(Stage),
) -> StepStats {
    let mut scratch = arena.take_scratch::<(Scratch<D, S>, TaskPool)>();
    let (memory, pool) = &mut *scratch;
    let workers = pool.activate(physics.threads.into(), arena[physics.counters].awake);
    let stats = stages(&mut Editor { physics, arena }, memory, hook, finished, &workers);
    arena.put_scratch(scratch);
    stats
}

fn stages<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    scratch: &mut Scratch<D, S>,
    mut hook: Hook<'_, D>,
    finished: &mut dyn FnMut(Stage),
    workers: &Workers,
) -> StepStats {
    let Scratch {
        speculation,
        preparation,
        solver,
        joints,
        setup_inputs,
        paths,
        pairs,
        suspects,
        sleep,
    } = scratch;
    let physics = world.physics;
    let mut stats = StepStats::default();

    world.mark_busy_regions();
    physics.events.clear(world.arena);
    pairs.displacements.cover(world.arena[physics.proxies].len());
    if world.arena[physics.counters].first_marked != NONE {
        find_contacts(world, pairs, finished, workers, &mut stats);
    }

    if speculate(world, speculation, &mut pairs.displacements) {
        find_contacts(world, pairs, finished, workers, &mut stats);
    }
    finished(Stage::Continuous);
    prepare_solver(
        world,
        preparation,
        &speculation.meetings,
        solver,
        (&mut pairs.pending, &mut hook),
    );
    joints.prepare(world, &solver.impacts, setup_inputs);
    solver.impacts.group(world, &preparation.ground.contacts, &joints.is_struck, &solver.bodies);
    finished(Stage::Prepare);
    solver.run(world, joints, workers, &mut stats);
    if !speculation.meetings.is_empty() {
        report_impacts(&world.store(), &speculation.meetings, solver, &mut pairs.pending);
    }
    finished(Stage::Solve);
    plan_paths(paths, world, (&solver.bodies, &preparation.ground), workers);

    finished(Stage::Advance);
    solve_continuous(world, paths, &mut hook, &mut stats);
    for _ in 0..PROJECTION_ROUNDS {
        if !joints.project(world, &solver.impacts, paths) {
            break;
        }
        solve_continuous(world, paths, &mut hook, &mut StepStats::default());
    }
    if !speculation.sensed.is_empty() {
        sense_crossings(&world.store(), &speculation.sensed, &paths.paths, &mut pairs.pending);
    }
    finished(Stage::Continuous);
    integrate_positions(world, paths, &mut pairs.displacements, suspects, workers);
    joints.finish(world, &mut stats);
    finished(Stage::Advance);
    find_contacts(world, pairs, finished, workers, &mut stats);

    world.arena[physics.tick] = world.arena[physics.tick].wrapping_add(1);
    sleep_islands(world, sleep);
    finished(Stage::Sleep);
    stats.count(world);
    stats
}

/// Goes round again for as long as new contacts wake islands, whose shapes need their pairs back.
/// Each round wakes at least one, so it ends.
fn find_contacts<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Pairs { displacements, broad, narrow, pending }: &mut Pairs<D, S>,
    finished: &mut dyn FnMut(Stage),
    workers: &Workers,
    stats: &mut StepStats,
) {
    loop {
        update_pairs(world, broad, (displacements, pending), workers, stats);
        finished(Stage::BroadPhase);
        let has_woken = update_contacts(
            world,
            (narrow, &mut broad.wanted),
            (displacements, pending),
            workers,
            stats,
        );
        displacements.clear();
        finished(Stage::NarrowPhase);
        if !has_woken {
            break;
        }
    }
    sort_contacts(world, &mut narrow.changes);
    report_events(world, pending, stats);
    finished(Stage::Events);
}
