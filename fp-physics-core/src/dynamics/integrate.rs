//! Moves the bodies along their paths, and their boxes where they have outgrown them.

use super::{
    ground::Ground,
    reuse::{Advance, Advances, Reused},
    solver::SolverBodies,
};
use crate::{
    collision::{Displacement, Displacements, Path, Paths},
    foundation::{BvhMut, Length, Speed, Unit, Vector, Workers},
    geometry::{Convex, Dimension},
    state::{BodyKind, BodyOf, Editor, Proxy, Refit, Store, Travel, shape_list, speed_bound},
};
use alloc::vec::Vec;
use fp_arena::TrackedSlice;
use fp_spatial::QuantisedAabb;

/// The fewest bodies that are worth a thread.
const MIN_PER_THREAD: usize = 128;

/// By shape, `old_boxes` gets the old boxes of those that drift.
pub(crate) fn integrate_positions<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    (paths, advances): (&Paths<D>, Advances<'_, D, S>),
    (displacements, old_boxes): (&mut Displacements, &mut Vec<QuantisedAabb<D>>),
    workers: &Workers,
) {
    move_bodies(world, (paths, &advances), workers);
    old_boxes.resize(world.arena[world.physics.proxies].len(), QuantisedAabb::EMPTY);
    move_shapes(world, (paths, advances), displacements, old_boxes);
}

fn move_bodies<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    (Paths { paths, .. }, advances): (&Paths<D>, &Advances<'_, D, S>),
    workers: &Workers,
) {
    let physics = world.physics;
    let ((bodies,), rest) = world.arena.lend((physics.bodies,));
    let (mut bodies, scale, awake) =
        (bodies.into_tracked_slots(), rest.get(physics.scale), rest.get(physics.awake));
    let mass_properties = rest.get(physics.mass_properties.entries).slots();
    let advance = |body: &mut BodyOf<D, S>, path: &Path<D>| {
        (body.velocity, body.spin) = (path.speeds.velocity, path.speeds.spin);
        body.pose = match advances.get(body.slot as usize) {
            Some(known) => known.pose,
            None => {
                path.at::<S>(&body.pose, &mass_properties[body.profile as usize].value, Unit::ONE)
            }
        };
        if !body.pose.position.is_within(Length::WORLD) {
            // It stops at the edge of the world.
            let edge = Vector::splat(Length::WORLD);
            (body.pose.position, body.velocity) =
                (body.pose.position.min(edge).max(-edge), [Speed::ZERO; D]);
        }
        let is_at_rest = match body.kind {
            BodyKind::Dynamic => path
                .is_within::<S>(scale.rest_travel, &mass_properties[body.profile as usize].value),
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

fn move_shapes<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    (Paths { paths, .. }, mut advances): (&Paths<D>, Advances<'_, D, S>),
    displacements: &mut Displacements,
    old_boxes: &mut [QuantisedAabb<D>],
) {
    let physics = world.physics;
    let ((nodes, places, proxies, counters), rest) =
        world.arena.lend((physics.nodes, physics.places, physics.proxies, physics.counters));
    let (store, tree) = (physics.store(rest), BvhMut { nodes, places });
    let mut shapes = Shapes {
        tree,
        proxies,
        first_marked: &mut counters.first_marked,
        displacements,
        old_boxes,
    };
    for (slot, (path, &index)) in paths.iter().zip(rest.get(physics.awake)).enumerate() {
        let mut entry = advances.entry(slot);
        if let Some(Some(known)) = &entry {
            shapes.apply(path.first_shape, known.displacement, &known.refit);
            continue;
        }
        let body = store.body(index);
        let ahead = store.scale.travel_at(speed_bound(&path.speeds.velocity, &path.speeds.spin));
        for shape in shape_list(store.shapes.slots(), path.first_shape) {
            let (displacement, travel) = displacement(&store, (body, path), shape);
            let refit = match shapes.proxies[shape as usize].room - travel {
                room if room < ahead => Refit::of(&store, shapes.tree.as_ref(), shape),
                room => Refit::within(room),
            };
            shapes.apply(shape, displacement, &refit);
            // A pose at the edge of the world does not show whether the body was stopped there.
            if let Some(entry) = &mut entry
                && !store.is_compound(body)
                && body.pose.position.is_within(Length::WORLD / 2)
            {
                **entry = Some(Advance { pose: body.pose, displacement, refit });
            }
        }
    }
}

/// What the move of a shape changes.
struct Shapes<'a, const D: usize> {
    tree: BvhMut<'a, D>,
    proxies: TrackedSlice<'a, Proxy>,
    first_marked: &'a mut u32,
    displacements: &'a mut Displacements,
    old_boxes: &'a mut [QuantisedAabb<D>],
}

impl<const D: usize> Shapes<'_, D> {
    #[inline(always)]
    fn apply(&mut self, shape: u32, displacement: Displacement, refit: &Refit<D>) {
        self.displacements.set(shape, displacement);
        let (proxy, old_box) =
            (&mut self.proxies[shape as usize], self.old_boxes.get_mut(shape as usize));
        refit.apply(shape, (&mut self.tree, proxy, self.first_marked), old_box);
    }
}

/// How a shape has moved with its body, and the most that its outline has.
#[inline(always)]
fn displacement<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    (body, path): (&BodyOf<D, S>, &Path<D>),
    shape: u32,
) -> (Displacement, Travel) {
    let scale = store.scale;
    if path.is_bent {
        return (Displacement::FAR, scale.travel(path.travel));
    }
    // Rows in 3D are in a body's own axes, so even a ball's go stale as it turns.
    let (mut shift, mut travel) = (path.shift, path.travel);
    let mut turning = if D == 2 { path.turning } else { path.rolling };
    // The shapes of a long body that rolls or pivots move far less than its ends might.
    if store.is_compound(body)
        && turning * 8 > scale.slop
        && let Some(convex) = store.parts(store.shape(shape)).convex()
    {
        (shift, turning) = path.of_part(store, body, convex);
        travel = travel.min(shift.length_bound() + turning);
        turning += if D == 2 { Length::ZERO } else { path.turn.arc(convex.rounding()) };
    }
    (Displacement::new(shift, turning, scale), scale.travel(travel))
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
