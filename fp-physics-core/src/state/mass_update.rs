//! Giving a body other mass properties.

use super::{
    body::BodyKind, editor::Editor, regions::MassPropertiesOf, shape::Mark, velocity::to_spin,
};
use crate::{
    foundation::{Error, Speed},
    geometry::Dimension,
};

/// Every point of the body keeps its velocity. The arena must have room for mass properties.
pub(crate) fn set_mass_properties<const D: usize, S: Dimension<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    properties: MassPropertiesOf<D, S>,
) -> Result<(), Error> {
    let (store, mut body) = (editor.store(), *editor.body(index));
    let old = store.mass_properties(&body);
    if *old == properties {
        return Ok(());
    }
    let rotation = body.pose.rotation;
    let velocity = store.velocity_at(&body, properties.arm(rotation) - old.arm(rotation));
    body.spin = to_spin(store.angular_velocity(&body), rotation, &properties, store.scale);
    body.velocity = velocity.0.map(|it| Speed::clamped(store.scale.speed_of(it)));
    body.profile =
        editor.physics.mass_properties.replace(editor.arena, body.profile, properties)?;
    *editor.body_mut(index) = body;
    refresh_contacts(editor, index);
    Ok(())
}

/// Has the next step work out a body's contacts again, whose rows depend on its mass.
pub(crate) fn refresh_contacts<const D: usize, S: Dimension<D>>(
    editor: &mut Editor<'_, D, S>,
    body: u32,
) {
    if editor.body(body).is_simulated() {
        editor.wake(body);
        editor.refresh_joints(body);
        editor.each_shape(body, |editor, shape| editor.mark(shape, Mark::Moved));
    }
}

/// Follows a change to a body's joints, whose anchors set its least inertia. If the arena is full,
/// the body keeps the inertia that it has.
pub(crate) fn update_inertia<const D: usize, S: Dimension<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
) {
    let (store, body) = (editor.store(), editor.body(index));
    if body.kind == BodyKind::Static {
        return;
    }
    if let Ok(properties) = store.mass_properties_as(body, body.kind, store.body_settings(body)) {
        set_mass_properties(editor, index, properties).ok();
    }
}
