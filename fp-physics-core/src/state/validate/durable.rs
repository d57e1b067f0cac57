//! The checks of settings, bodies and shapes.

use super::first_visit;
use crate::{
    foundation::{Error, Length, NONE, Speed, require},
    geometry::{Dimension, Geometry, TileMap},
    state::{regions::Physics, scale::Scale, shape::check_size},
};
use alloc::vec;
use fp_arena::View;

pub(super) fn check_scale<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    view: View<'_>,
) -> Result<(), Error> {
    let settings = view.get(physics.settings);
    settings.check()?;
    require(
        *view.get(physics.scale) == Scale::new(settings),
        "the scale does not follow from the settings",
    )
}

/// After this, a [`Store`](crate::state::Store) can follow every index of a body or a shape.
pub(super) fn check_durable<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    view: View<'_>,
) -> Result<(), Error> {
    check_shared(physics, view)?;
    let store = physics.store(view);
    let (mut seen, mut attached) = (vec![false; store.shapes.slots().len()], 0);
    for (id, body) in store.bodies.iter() {
        require(body.pose.is_valid(Length::WORLD), "a body's pose is out of range")?;
        let mut speeds = body.velocity.iter().chain(&body.spin);
        require(speeds.all(|it| it.is_within(Speed::LIMIT)), "a body's velocity is out of range")?;
        let mut next = body.first_shape;
        while next != NONE {
            let is_own = store.shapes.id_at(next).is_some() && store.shape(next).body == id.index();
            require(is_own && first_visit(&mut seen, next), "a body's chain of shapes is broken")?;
            check_size(store.parts(store.shape(next)), store.scale)?;
            (next, attached) = (store.shape(next).next, attached + 1);
        }
    }
    require(attached == store.shapes.len(), "a shape is on no body")?;
    physics.check_joints(view)?;
    physics.check_vehicles(view)?;
    let mut ground_anchors = view.get(physics.ground_anchors).iter();
    let is_valid =
        ground_anchors.all(|(&body, it)| store.bodies.id_at(body).is_some() && it.is_valid());
    require(is_valid, "a character's ground anchor is out of range")
}

fn check_shared<const D: usize, S: Dimension<D>>(
    physics: &Physics<D, S>,
    view: View<'_>,
) -> Result<(), Error> {
    let (bodies, shapes, scale) =
        (view.get(physics.bodies), view.get(physics.shapes), view.get(physics.scale));
    let are_counted = physics.body_settings.is_valid(view, bodies.iter().map(|(_, it)| it.tuning))
        && physics.mass_properties.is_valid(view, bodies.iter().map(|(_, it)| it.profile))
        && physics.materials.is_valid(view, shapes.iter().map(|(_, it)| it.material))
        && physics.geometries.is_valid(view, shapes.iter().map(|(_, it)| it.geometry));
    require(are_counted, "a shared value has the wrong number of users")?;
    view.get(physics.body_settings.entries)
        .iter()
        .try_for_each(|(_, it)| it.value.check(scale.metre))?;
    view.get(physics.materials.entries)
        .iter()
        .try_for_each(|(_, it)| it.value.check(scale.speed_limit()))?;

    let (elements, geometries) = (view.get(physics.elements), view.get(physics.geometries.entries));
    let used: u64 = geometries.iter().map(|(_, it)| u64::from(it.value.len)).sum();
    let loose = u64::from(*view.get(physics.loose_elements));
    require(used + loose == elements.len() as u64, "the shapes' points are miscounted")?;
    for (_, entry) in geometries.iter() {
        let geometry = &entry.value;
        let run =
            elements.get(geometry.start as usize..).and_then(|it| it.get(..geometry.len as usize));
        let is_valid = run.is_some_and(|run| match geometry.level {
            Some(level) => view.asset(level).is_some_and(|kinds| {
                run.is_empty() || TileMap { kinds, elements: run }.check().is_ok()
            }),
            None => S::Geometry::is_valid(&geometry.head, run),
        });
        require(is_valid, "a shape's geometry is out of range")?;
    }
    Ok(())
}
