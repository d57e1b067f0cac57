//! Making the derived regions again, for a world that another version saved. Every body wakes.

use super::durable;
use crate::{
    Error, Space,
    body::{angular_velocity, to_spin},
    edit::Editor,
    error::require,
    ids::NONE,
    number::{Length, Real},
    scale::Scale,
    space::Orientation,
    tree::Node,
};

pub(super) fn run<const D: usize, S: Space<D>>(world: &mut Editor<'_, D, S>) -> Result<(), Error> {
    let physics = world.physics;
    let settings = world.arena[physics.settings];
    settings.check()?;
    world.arena[physics.scale] = Scale::new(&settings);
    durable::check(physics, world.arena.view())?;

    let slots = world.store().bodies.slots().len();
    physics.awake.resize(world.arena, slots, NONE)?;
    physics.nodes.resize(world.arena, 1, Node::EMPTY)?;
    world.cover_shape_slots()?;
    world.arena[physics.census].recount_touches = true;
    for (_, body) in world.arena.get_mut(physics.bodies).iter_mut() {
        (body.slot, body.next_asleep, body.first_dormant) = (NONE, NONE, NONE);
    }
    for index in 0..slots as u32 {
        if world.arena.get(physics.bodies).id_at(index).is_some() {
            weigh_again(world, index)?;
            world.enlist(index);
        }
    }
    Ok(())
}

/// The other version may have found other principal axes, in which the spin is kept.
fn weigh_again<const D: usize, S: Space<D>>(
    world: &mut Editor<'_, D, S>,
    index: u32,
) -> Result<(), Error> {
    let (store, body) = (world.store(), *world.body(index));
    let (old, new) =
        (store.profile(&body), store.profile_as(&body, body.kind, store.tuning(&body))?);
    if *old == new {
        return Ok(());
    }
    let is_slow = |axis: usize| {
        let inverse: Real = old.inverse_gyration[axis];
        inverse.is_sound()
            && (store.scale.per_second(body.spin[axis].0.into()) * inverse).is_within(Length::SPAN)
    };
    require(old.axes.is_sound() && (0..D).all(is_slow), "a body's inertia is out of range")?;
    let angular = angular_velocity(body.spin, body.pose.rotation, old, store.scale);
    world.body_mut(index).spin = to_spin(angular, body.pose.rotation, &new, store.scale);
    world.body_mut(index).profile =
        world.physics.profiles.replace(world.arena, body.profile, new)?;
    Ok(())
}
