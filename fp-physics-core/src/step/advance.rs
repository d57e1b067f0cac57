//! Moves the bodies along their paths, and their boxes where they have outgrown them.

use super::{
    path::Paths,
    travels::{Move, Travels},
};
use crate::{
    BodyKind, Space,
    edit::Editor,
    number::{Length, Speed, Unit, Vector},
    proxy,
    records::Mark,
    store::chain,
    tree::{Layer, TreeMut},
};
use alloc::vec::Vec;

/// The shapes that may have left their boxes.
#[derive(Default)]
pub(super) struct Unsure(Vec<u32>);

pub(super) fn run<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &Paths<D>,
    travels: &mut Travels,
    unsure: &mut Unsure,
) {
    move_bodies(world, paths, travels, unsure);
    move_boxes(world, paths, unsure);
}

fn move_bodies<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    paths: &Paths<D>,
    travels: &mut Travels,
    unsure: &mut Unsure,
) {
    let physics = world.physics;
    let ((bodies, proxies), rest) = world.arena.lend((physics.bodies, physics.proxies));
    let (bodies, scale) = (bodies.into_slots(), rest.get(physics.scale));
    let (profiles, shapes) =
        (rest.get(physics.profiles.entries).slots(), rest.get(physics.shapes).slots());

    for (path, &index) in paths.paths.iter().zip(rest.get(physics.awake)) {
        let body = &mut bodies[index as usize];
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

        let travel = scale.travel(path.travel);
        // Rows in 3D are in a body's own axes, so even a ball's go stale as it turns.
        let turning = if D == 2 { path.turning } else { path.rolling };
        let shift =
            if path.fraction == Unit::ONE { path.shift } else { path.shift * path.fraction };
        let relative = Move::new(shift, turning, scale);
        for shape in chain(shapes, body.first_shape) {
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
