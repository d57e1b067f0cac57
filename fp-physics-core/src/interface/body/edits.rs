//! Adding and removing bodies, and changing what they are made of.

use super::builder::Body;
use crate::{
    foundation::{BodyId, Error, NONE, SoftFloat},
    geometry::PlacementOf,
    interface::{
        shape::{attach, check_shape, free_shape, preload},
        space::Space,
    },
    state::{
        BodyKind, BodyOf, BodySettings, Editor, Mark, Physics, angular_velocity_in,
        clamped_velocity, compute_mass_properties, remove_joints_of, set_mass_properties, to_spin,
    },
};
use fp_arena::Pool;

pub(crate) fn add_body<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    body: &Body<D, S>,
) -> Result<BodyId, Error> {
    let physics = editor.physics;
    let scale = &editor.arena[physics.scale];
    body.fault.clone().map_or(Ok(()), Err)?;
    body.settings.check(scale.metre)?;
    let mut bytes =
        Pool::<BodyOf<D, S>>::SLOT_BYTES + size_of::<u32>() + Physics::<D, S>::BODY_SETTINGS_BYTES;
    for shape in &body.shapes {
        bytes = bytes.saturating_add(check_shape(editor, shape)?);
    }
    let shapes = body.shapes.iter().filter_map(|it| Some((it.parts().ok()?, it.material.density)));
    let properties = compute_mass_properties(
        body.kind,
        &body.settings,
        shapes,
        |_| [SoftFloat::ZERO; D],
        scale,
    )?;
    let pose = body.pose.checked()?;
    let velocity = scale.velocity_in(body.velocity)?.0.map(|it| scale.speed_of(it));
    let spin =
        to_spin(angular_velocity_in(body.angular_velocity)?, pose.rotation, &properties, scale);
    editor.arena.ensure_room(bytes)?;
    body.shapes.iter().try_for_each(|shape| preload(editor, shape))?;

    let record = BodyOf::<D, S> {
        pose,
        velocity: clamped_velocity(velocity, body.kind, &body.settings),
        spin,
        user_data: body.user_data,
        profile: physics.mass_properties.acquire(editor.arena, properties)?,
        tuning: physics.body_settings.acquire(editor.arena, body.settings)?,
        first_shape: NONE,
        first_joint: NONE,
        slot: NONE,
        next_asleep: NONE,
        first_dormant: NONE,
        rest_ticks: 0,
        tremor: Default::default(),
        kind: body.kind,
        enabled: body.enabled,
        frozen: false,
    };
    let id = physics.bodies.insert(editor.arena, record)?;
    if id.index() as usize == editor.arena[physics.awake].len() {
        physics.awake.push(editor.arena, NONE)?;
    }
    let mut last = NONE;
    for shape in &body.shapes {
        last = attach(editor, id.index(), last, shape)?.index();
    }
    editor.add_to_simulation(id.index());
    Ok(id.cast())
}

pub(crate) fn remove_body<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    id: BodyId,
) -> Result<(), Error> {
    let physics = editor.physics;
    let index = physics.find_body(editor.arena.view(), id)?;
    remove_joints_of(editor, index);
    editor.remove_from_simulation(index);
    editor.each_shape(index, free_shape);
    physics.ground_anchors.remove(editor.arena, &index);
    editor.remove_vehicle(index);
    if let Some(body) = physics.bodies.remove(editor.arena, id.cast()) {
        physics.mass_properties.release(editor.arena, body.profile);
        physics.body_settings.release(editor.arena, body.tuning);
    }
    Ok(())
}

/// Changes a body's kind and options.
pub(crate) fn set_body_settings<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    kind: BodyKind,
    settings: BodySettings,
) -> Result<(), Error> {
    let (store, body) = (editor.store(), *editor.body(index));
    if (kind, &settings) == (body.kind, store.body_settings(&body)) {
        return Ok(());
    }
    settings.check(store.scale.metre)?;
    let properties = store.mass_properties_as(&body, kind, &settings)?;
    editor.arena.ensure_room(Physics::<D, S>::BODY_SETTINGS_BYTES)?;

    editor.body_mut(index).tuning =
        editor.physics.body_settings.replace(editor.arena, body.tuning, settings)?;
    if kind != body.kind {
        editor.remove_from_simulation(index);
        editor.body_mut(index).kind = kind;
        editor.add_to_simulation(index);
    }
    set_mass_properties(editor, index, properties)?;
    let body = editor.body_mut(index);
    body.velocity = clamped_velocity(body.velocity.map(|it| it.0.into()), kind, &settings);
    editor.wake(index);
    Ok(())
}

/// Teleports a body.
pub(crate) fn set_pose<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    pose: PlacementOf<D, S>,
) {
    let (store, body) = (editor.store(), *editor.body(index));
    if pose == body.pose {
        return;
    }
    if D == 3 && pose.rotation != body.pose.rotation {
        let spin = to_spin(
            store.angular_velocity(&body),
            pose.rotation,
            store.mass_properties(&body),
            store.scale,
        );
        editor.body_mut(index).spin = spin;
    }
    editor.wake(index);
    editor.wake_joined(index);
    editor.each_shape(index, Editor::wake_around);
    editor.body_mut(index).pose = pose;
    editor.each_shape(index, |editor, shape| editor.update_proxy(shape, Mark::Moved));
}

pub(crate) fn set_enabled<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    enabled: bool,
) {
    if enabled != editor.body(index).enabled {
        editor.remove_from_simulation(index);
        editor.body_mut(index).enabled = enabled;
        editor.add_to_simulation(index);
    }
}
