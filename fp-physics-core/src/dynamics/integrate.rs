//! Moves the bodies along their paths, and their boxes where they have outgrown them.

use super::{ground::Ground, reuse::Reused, solver::SolverBodies};
use crate::{
    collision::{Displacement, Displacements, Path, Paths},
    foundation::{Length, NONE, Speed, Unit, Vector, Workers},
    geometry::{Convex, Dimension},
    state::{BodyKind, BodyOf, Editor, shape_list, speed_bound},
};
use alloc::vec::Vec;
use fp_spatial::QuantisedAabb;

/// The fewest bodies that are worth a thread.
const MIN_PER_THREAD: usize = 128;

/// The shapes that may have left their boxes.
#[derive(Default)]
pub(crate) struct SuspectProxies(Vec<u32>);

pub(crate) fn integrate_positions<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &Paths<D>,
    (displacements, old_boxes): (&mut Displacements, &mut Vec<QuantisedAabb<D>>),
    suspects: &mut SuspectProxies,
    workers: &Workers,
) {
    move_bodies(world, paths, workers);
    note_displacements(world, paths, displacements, suspects);
    old_boxes.resize(world.arena[world.physics.proxies].len(), QuantisedAabb::EMPTY);
    world.refit(suspects.0.drain(..), old_boxes);
}

fn move_bodies<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    Paths { paths, .. }: &Paths<D>,
    workers: &Workers,
) {
    let physics = world.physics;
    let ((bodies,), rest) = world.arena.lend((physics.bodies,));
    let (mut bodies, scale, awake) =
        (bodies.into_tracked_slots(), rest.get(physics.scale), rest.get(physics.awake));
    let mass_properties = rest.get(physics.mass_properties.entries).slots();
    let advance = |body: &mut BodyOf<D, S>, path: &Path<D>| {
        (body.velocity, body.spin) = (path.speeds.velocity, path.speeds.spin);
        body.pose =
            path.at::<S>(&body.pose, &mass_properties[body.profile as usize].value, Unit::ONE);
        if !body.pose.position.is_within(Length::WORLD) {
            // It stops at the edge of the world.
            let edge = Vector::splat(Length::WORLD);
            (body.pose.position, body.velocity) =
                (body.pose.position.min(edge).max(-edge), [Speed::ZERO; D]);
        }
        let is_at_rest = match body.kind {
            BodyKind::Dynamic => path.travel - path.turning + path.rolling <= scale.rest_travel,
            _ => body.is_still(),
        };
        body.rest_ticks = if is_at_rest { body.rest_ticks.saturating_add(1) } else { 0 };
    };

    // Threads can only divide the records themselves, which pays while many of those are awake.
    if workers.is_single_threaded() || bodies.len() > 4 * paths.len() {
        for (path, &index) in paths.iter().zip(awake) {
            advance(&mut bodies[index as usize], path);
        }
        return;
    }
    workers.split(bodies.into_slice(), MIN_PER_THREAD, &|first, bodies| {
        for (body, index) in bodies.iter_mut().zip(first as u32..) {
            let slot = body.slot as usize;
            if let Some(path) = paths.get(slot).filter(|_| awake[slot] == index) {
                advance(body, path);
            }
        }
    });
}

fn note_displacements<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &Paths<D>,
    displacements: &mut Displacements,
    suspects: &mut SuspectProxies,
) {
    let physics = world.physics;
    let ((mut proxies,), rest) = world.arena.lend((physics.proxies,));
    let (store, awake) = (physics.store(rest), rest.get(physics.awake));
    let (shapes, scale) = (store.shapes.slots(), store.scale);
    for (path, &index) in paths.paths.iter().zip(awake) {
        let ahead = scale.travel_at(speed_bound(&path.speeds.velocity, &path.speeds.spin));
        for shape in shape_list(shapes, path.first_shape) {
            // Rows in 3D are in a body's own axes, so even a ball's go stale as it turns.
            let (mut shift, mut travel) = (path.shift, path.travel);
            let mut turning = if D == 2 { path.turning } else { path.rolling };
            // The shapes of a long body that rolls or pivots move far less than its ends might.
            if shapes[path.first_shape as usize].next != NONE
                && turning * 8 > scale.slop
                && !path.is_bent
                && let Some(convex) = store.parts(store.shape(shape)).convex()
            {
                (shift, turning) = path.of_part(&store, store.body(index), convex);
                travel = travel.min(shift.length_bound() + turning);
                turning += if D == 2 { Length::ZERO } else { path.turn.arc(convex.rounding()) };
            }
            let displacement = if path.is_bent {
                Displacement::FAR
            } else {
                Displacement::new(shift, turning, scale)
            };
            displacements.set(shape, displacement);
            let room = &mut proxies[shape as usize].room;
            *room -= scale.travel(travel);
            if *room < ahead {
                suspects.0.push(shape);
            }
        }
    }
}

/// Turns the solver's velocities into a path for each awake body that has not reused one.
pub(crate) fn plan_paths<const D: usize, S: Dimension<D>>(
    all: &mut Paths<D>,
    world: &Editor<'_, D, S>,
    (bodies, Ground { sunk, as_bullets, on_kinematic, .. }): (&SolverBodies<D>, &Ground<D>),
    (reused, workers): (&Reused, &Workers),
) {
    let store = world.store();
    let awake = &store.view.get(world.physics.awake)[..bodies.still_slot() as usize];
    all.paths.resize(awake.len(), Path::default());
    workers.split(&mut all.paths, 2 * MIN_PER_THREAD, &|first, paths| {
        for ((path, &index), slot) in paths.iter_mut().zip(&awake[first..]).zip(first as u32..) {
            if reused.has(slot) {
                continue;
            }
            *path = Path::new(
                &store,
                store.body(index),
                bodies.velocities.words(slot),
                bodies.sums(slot),
            );
        }
    });
    sunk.iter().for_each(|&slot| all.paths[slot as usize].is_fast = true);
    as_bullets.iter().for_each(|&slot| all.paths[slot as usize].is_bullet = true);
    on_kinematic.iter().for_each(|&slot| all.paths[slot as usize].is_on_kinematic = true);
    all.guarded.clear();
    all.bullets.clear();
    for (path, slot) in all.paths.iter().zip(0..).filter(|(path, _)| path.is_fast | path.is_bullet)
    {
        all.guarded.extend(path.is_fast.then_some(slot));
        all.bullets.extend(path.is_bullet.then_some(slot));
    }
}
