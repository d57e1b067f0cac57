//! A step, stage by stage.
//!
//! Contacts are found at the end of a step, so that they and the events describe the poses that the
//! game sees. Whatever the game has edited since is caught up with first.

mod back_off;
mod reuse;

use crate::{
    collision::{
        BroadPhase, Displacements, Hook, Meeting, NarrowPhase, Paths, PendingEvents, Speculation,
        report_events, sense_crossings, solve_continuous, sort_contacts, speculate,
        update_contacts, update_pairs,
    },
    dynamics::{
        IslandReuse, Joints, Preparation, SetupInputs, Sleep, Solver, integrate_positions,
        plan_paths, prepare_solver, report_impacts, sleep_islands,
    },
    foundation::{NONE, TaskPool, Workers},
    geometry::Dimension,
    state::{Editor, PerWorld, Physics, Stage, StepStats},
};
use alloc::vec::Vec;
use fp_arena::Arena;
use reuse::{Cache, Reuse};

/// Closing a mechanism's joints may draw a limb into the ground, and putting it back opens them again.
const PROJECTION_ROUNDS: usize = 10;

/// Working memory. Each stage leaves its part as a fresh one would be, or overwrites it before use.
/// Only the joints' setups are kept, each beside all that it follows from.
#[derive(Default)]
struct Scratch<const D: usize, S: Dimension<D>> {
    speculation: Speculation<D, S>,
    motion: Motion<D, S>,
    pairs: Pairs<D, S>,
    sleep: Sleep,
}

/// Working memory of the stages that find each body's path.
#[derive(Default)]
struct Motion<const D: usize, S: Dimension<D>> {
    islands: IslandReuse,
    preparation: Preparation<D>,
    solver: Solver<D>,
    joints: Joints<D>,
    setup_inputs: Vec<SetupInputs<D, S>>,
    paths: Paths<D>,
}

/// What every stage of one step is given.
struct Context<'a, 'r, const D: usize, S: Dimension<D>> {
    workers: &'a Workers,
    reuse: Reuse<'r, D, S>,
    finished: &'a mut dyn FnMut(Stage),
    stats: StepStats,
}

/// Working memory of the stages that find contacts.
#[derive(Default)]
struct Pairs<const D: usize, S: Dimension<D>> {
    displacements: Displacements,
    broad: BroadPhase<D>,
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
    let mut scratch = arena.take_scratch::<(PerWorld<(Scratch<D, S>, Cache<D, S>)>, TaskPool)>();
    let ((worlds, pool), world) = (&mut *scratch, &mut Editor { physics, arena });
    let (memory, cache) = worlds.of(physics);
    let stats = {
        let workers = &pool.activate(physics.threads.into(), world.arena[physics.counters].awake);
        let mut context =
            Context { workers, reuse: cache.begin(world), finished, stats: StepStats::default() };
        stages(world, memory, hook, &mut context);
        context.stats
    };
    cache.end(world, memory.motion.islands.counts);
    arena.put_scratch(scratch);
    stats
}

fn stages<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Scratch { speculation, motion, pairs, sleep }: &mut Scratch<D, S>,
    mut hook: Hook<'_, D>,
    context: &mut Context<'_, '_, D, S>,
) {
    let physics = world.physics;
    world.mark_busy_regions();
    physics.events.clear(world.arena);
    motion.preparation.riders.lend_velocities(world);
    context.reuse.renew_digests(world);
    pairs.displacements.cover(world.arena[physics.proxies].len());
    if world.arena[physics.counters].first_marked != NONE {
        find_contacts(world, pairs, None, context);
    }

    if speculate(world, speculation, &mut pairs.displacements, context.reuse.collisions()) {
        find_contacts(world, pairs, None, context);
    }
    (context.finished)(Stage::Continuous);

    solve(world, motion, &speculation.meetings, (&mut pairs.pending, &mut hook), context);
    let Motion { islands, preparation, joints, paths, .. } = motion;

    joints.tether(world, paths);
    solve_continuous(world, paths, &mut hook, &mut context.stats);
    for _ in 0..PROJECTION_ROUNDS {
        if !joints.project(world, paths) {
            break;
        }
        solve_continuous(world, paths, &mut hook, &mut StepStats::default());
    }
    if !speculation.sensed.is_empty() {
        sense_crossings(&world.store(), &speculation.sensed, &paths.paths, &mut pairs.pending);
    }
    (context.finished)(Stage::Continuous);

    preparation.riders.stop(world, paths);
    let moves = (&mut pairs.displacements, &mut pairs.broad.old_boxes);
    integrate_positions(world, (paths, context.reuse.advances(islands)), moves, context.workers);
    joints.finish(world, &mut context.stats);
    (context.finished)(Stage::Advance);

    find_contacts(world, pairs, Some(islands), context);

    world.arena[physics.tick] = world.arena[physics.tick].wrapping_add(1);
    sleep_islands(world, sleep);
    (context.finished)(Stage::Sleep);
    context.stats.count(world);
}

/// Gives each awake body its path, from the solver or from an earlier run of the tick.
fn solve<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Motion { islands, preparation, solver, joints, setup_inputs, paths }: &mut Motion<D, S>,
    meetings: &[Meeting<D, S>],
    (pending, hook): (&mut PendingEvents, &mut Hook<'_, D>),
    Context { workers, reuse, finished, stats }: &mut Context<'_, '_, D, S>,
) {
    let unsolved = if let Some(results) = reuse.islands() {
        islands.look_up(world, (meetings, &preparation.riders, hook), results, paths);
        Some(&islands.unsolved[..])
    } else {
        islands.clear(world);
        None
    };
    let given = (meetings, &islands.reused, unsolved);
    prepare_solver(world, preparation, given, solver, (pending, hook));
    joints.prepare(world, (solver, &islands.reused), setup_inputs);
    solver.impacts.group(world, &preparation.ground.contacts, &joints.is_struck, &solver.bodies);
    finished(Stage::Prepare);

    solver.run(world, joints, workers);
    if !meetings.is_empty() {
        report_impacts(&world.store(), meetings, solver, pending);
    }
    finished(Stage::Solve);

    plan_paths(paths, world, (&solver.bodies, &preparation.ground), (&islands.reused, workers));
    let reused_colours = reuse.islands().map_or(0, |(_, results)| {
        islands.exchange(world, (&solver.graph, joints), (paths, pending), results)
    });
    stats.colours = solver.graph.count_sets(reused_colours);
    finished(Stage::Advance);
}

/// Goes round again for as long as new contacts wake islands, whose shapes need their pairs back.
/// Each round wakes at least one, so it ends. It takes `islands` after the solver.
fn find_contacts<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Pairs { displacements, broad, narrow, pending }: &mut Pairs<D, S>,
    mut islands: Option<&IslandReuse>,
    Context { workers, reuse, finished, stats }: &mut Context<'_, '_, D, S>,
) {
    loop {
        update_pairs(world, broad, (displacements, pending), workers, stats);
        finished(Stage::BroadPhase);
        let has_woken = update_contacts(
            world,
            (narrow, &mut broad.wanted),
            (displacements, pending),
            workers,
            reuse.narrow_phase(islands.take()),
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
