//! Making the derived regions again, for a world that another version saved. Every body wakes.

use super::durable::check_durable;
use crate::{
    foundation::{Error, Length, NONE, SoftFloat, require},
    geometry::{Dimension, Orientation},
    state::{
        editor::Editor,
        scale::Scale,
        velocity::{angular_velocity, to_spin},
    },
};
use fp_spatial::BvhNode;

pub(super) fn rebuild_derived<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
) -> Result<(), Error> {
    let physics = world.physics;
    let settings = world.arena[physics.settings];
    settings.check()?;
    world.arena[physics.scale] = Scale::new(&settings);
    check_durable(physics, world.arena.view())?;

    let slots = world.store().bodies.slots().len();
    physics.awake.resize(world.arena, slots, NONE)?;
    physics.nodes.resize(world.arena, 1, BvhNode::EMPTY)?;
    world.cover_shape_slots()?;
    // Every shape and joint that is made from now on must sort after these.
    let newest = world.arena.get(physics.joints).iter().map(|(_, joint)| joint.serial).max();
    world.arena[physics.counters].next_serial = u64::from(newest.unwrap_or(0)) + 1;
    world.arena[physics.counters].recount_touches = true;
    for (_, body) in world.arena.get_mut(physics.bodies).iter_mut() {
        (body.slot, body.next_asleep, body.first_dormant) = (NONE, NONE, NONE);
        body.restart_rest();
    }
    for index in 0..slots as u32 {
        if world.arena.get(physics.bodies).id_at(index).is_some() {
            recompute_mass_properties(world, index)?;
            world.add_to_simulation(index);
        }
    }
    Ok(())
}

/// The other version may have found other principal axes, in which the spin is kept.
fn recompute_mass_properties<const D: usize, S: Dimension<D>>(
    world: &mut Editor<'_, D, S>,
    index: u32,
) -> Result<(), Error> {
    let (store, body) = (world.store(), *world.body(index));
    let (old, new) = (
        store.mass_properties(&body),
        store.mass_properties_as(&body, body.kind, store.body_settings(&body))?,
    );
    if *old == new {
        return Ok(());
    }
    let is_slow = |axis: usize| {
        let inverse: SoftFloat = old.inverse_gyration[axis];
        inverse.is_valid()
            && (store.scale.per_second(body.spin[axis].0.into()) * inverse).is_within(Length::SPAN)
    };
    require(old.axes.is_valid() && (0..D).all(is_slow), "a body's inertia is out of range")?;
    let angular = angular_velocity(body.spin, body.pose.rotation, old, store.scale);
    world.body_mut(index).spin = to_spin(angular, body.pose.rotation, &new, store.scale);
    world.body_mut(index).profile =
        world.physics.mass_properties.replace(world.arena, body.profile, new)?;
    Ok(())
}
