//! Moves the bodies along their paths, and their boxes where they have outgrown them.

use super::{
    path::{Path, Paths},
    travels::{Move, Travels},
};
use crate::{
    BodyKind, Space,
    crew::Crew,
    edit::Editor,
    number::{Length, Speed, Unit, Vector},
    physics::BodyOf,
    proxy,
    records::Mark,
    store::chain,
    tree::{Layer, TreeMut},
};
use alloc::vec::Vec;

/// The fewest bodies that are worth a thread.
const LEAST: usize = 128;

/// The shapes that may have left their boxes.
#[derive(Default)]
pub(super) struct Unsure(Vec<u32>);

pub(super) fn run<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &Paths<D>,
    travels: &mut Travels,
    unsure: &mut Unsure,
    crew: &Crew,
) {
    move_bodies(world, paths, crew);
    note_travels(world, paths, travels, unsure);
    move_boxes(world, paths, unsure);
}

fn move_bodies<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    Paths { paths, .. }: &Paths<D>,
    crew: &Crew,
) {
    let physics = world.physics;
    let ((bodies,), rest) = world.arena.lend((physics.bodies,));
    let (bodies, scale, awake) =
        (bodies.into_slots(), rest.get(physics.scale), rest.get(physics.awake));
    let profiles = rest.get(physics.profiles.entries).slots();
    let advance = |body: &mut BodyOf<D, S>, path: &Path<D>| {
        (body.velocity, body.spin) = (path.speeds.velocity, path.speeds.spin);
        body.pose = path.at::<S>(&body.pose, &profiles[body.profile as usize].value, path.fraction);
        if !body.pose.position.is_within(Length::WORLD) {
            // It stops at the edge of the world.
            let edge = Vector::splat(Length::WORLD);
            (body.pose.position, body.velocity) =
                (body.pose.position.min(edge).max(-edge), [Speed::ZERO; D]);
        }
        let rest_travel =
            if body.kind == BodyKind::Dynamic { scale.rest_travel } else { Length::ZERO };
        body.rest_ticks = if path.travel - path.turning + path.rolling <= rest_travel {
            body.rest_ticks.saturating_add(1)
        } else {
            0
        };
    };

    // Threads can only divide the records themselves, which pays while many of those are awake.
    if crew.is_alone() || bodies.len() > 4 * paths.len() {
        for (path, &index) in paths.iter().zip(awake) {
            advance(&mut bodies[index as usize], path);
        }
        return;
    }
    crew.split(bodies, LEAST, &|first, bodies| {
        for (body, index) in bodies.iter_mut().zip(first as u32..) {
            let slot = body.slot as usize;
            if let Some(path) = paths.get(slot).filter(|_| awake[slot] == index) {
                advance(body, path);
            }
        }
    });
}

fn note_travels<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &Paths<D>,
    travels: &mut Travels,
    unsure: &mut Unsure,
) {
    let physics = world.physics;
    let ((proxies,), rest) = world.arena.lend((physics.proxies,));
    let (shapes, scale) = (rest.get(physics.shapes).slots(), rest.get(physics.scale));
    for path in &paths.paths {
        let travel = scale.travel(path.travel);
        // Rows in 3D are in a body's own axes, so even a ball's go stale as it turns.
        let turning = if D == 2 { path.turning } else { path.rolling };
        let shift =
            if path.fraction == Unit::ONE { path.shift } else { path.shift * path.fraction };
        let relative = Move::new(shift, turning, scale);
        for shape in chain(shapes, path.first_shape) {
            travels.set(shape, relative);
            let room = &mut proxies[shape as usize].room;
            *room -= travel;
            if *room < 0 {
                unsure.0.push(shape);
            }
        }
    }
}

fn move_boxes<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &Paths<D>,
    unsure: &mut Unsure,
) {
    let physics = world.physics;
    let ((nodes, places, proxies, census), rest) =
        world.arena.lend((physics.nodes, physics.places, physics.proxies, physics.census));
    let (store, mut tree) = (physics.store(rest), TreeMut { nodes, places });
    for shape in unsure.0.drain(..) {
        let (body, parts, proxy) =
            (store.owner(shape), store.parts(store.shape(shape)), &mut proxies[shape as usize]);
        let needed = proxy::needed(parts, &body.pose, store.scale);
        let mut room = proxy::room(needed, tree.as_ref().cells(shape));
        // A mark this late is from a sweep, which left the shape a box around all of its path.
        if room < Length::ZERO || proxy.mark != Mark::Clean {
            let cells = proxy::cells(
                needed,
                Layer::Moving,
                paths.paths[body.slot as usize].shift,
                store.scale,
            );
            room = proxy::room(needed, &cells);
            tree.relocate(shape, cells);
            proxy.raise(shape, Mark::Outgrown, &mut census.first_marked);
        }
        if parts.convex().is_none() {
            // Its parts have no boxes of their own, so any move may bring new ones near something.
            room = Length::ZERO;
            proxy.raise(shape, Mark::Outgrown, &mut census.first_marked);
        }
        proxy.room = store.scale.slack(room);
    }
}
