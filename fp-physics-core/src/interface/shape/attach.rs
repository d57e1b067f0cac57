//! Putting shapes on bodies, and taking them off.

use super::{
    builder::Shape,
    geometries::{acquire_geometry, preload, release_geometry},
};
use crate::{
    foundation::{Error, NONE, ShapeId},
    geometry::{Material, Parts},
    interface::space::Space,
    state::{
        Editor, GeometryOf, Interner, Mark, MassPropertiesOf, Physics, Proxy, ShapeRecord,
        check_size, set_mass_properties,
    },
};
use fp_arena::Pool;
use fp_math::Fp;
use fp_spatial::BvhNode;

/// Checks a shape, and returns the most live bytes that attaching it takes.
pub(crate) fn check_shape<const D: usize, S: Space<D>>(
    editor: &Editor<'_, D, S>,
    shape: &Shape<D, S>,
) -> Result<usize, Error> {
    let scale = &editor.arena[editor.physics.scale];
    check_size(shape.parts()?, scale)?;
    shape.material.check(scale.speed_limit())?;
    shape.parts()?.check_material(&shape.material)?;
    let elements = shape.baked.as_ref().map_or(0, |it| size_of_val(it.elements()));
    let derived = size_of::<Proxy>() + size_of::<BvhNode<D>>() + size_of::<u32>();
    let shared = Interner::<Material>::BYTES + Interner::<GeometryOf<D, S>>::BYTES;
    Ok(Pool::<ShapeRecord>::SLOT_BYTES + derived + shared + elements)
}

/// Links a [checked](check_shape) shape in after the shape `after`, or first for `NONE`.
pub(crate) fn attach<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    body: u32,
    after: u32,
    shape: &Shape<D, S>,
) -> Result<ShapeId, Error> {
    let physics = editor.physics;
    let record = ShapeRecord {
        user_data: shape.user_data,
        body,
        next: *link_after(editor, body, after),
        geometry: acquire_geometry(editor, shape)?,
        material: physics.materials.acquire(editor.arena, shape.material)?,
    };
    let id = physics.shapes.insert(editor.arena, record)?;
    *link_after(editor, body, after) = id.index();
    editor.cover_shape_slots()?;
    let serial = editor.arena[physics.counters].take_serial();
    editor.arena.get_mut(physics.proxies)[id.index() as usize].serial = serial;
    Ok(id.cast())
}

fn link_after<'a, const D: usize, S: Space<D>>(
    editor: &'a mut Editor<'_, D, S>,
    body: u32,
    after: u32,
) -> &'a mut u32 {
    match after {
        NONE => &mut editor.body_mut(body).first_shape,
        _ => &mut editor.shape_mut(after).next,
    }
}

/// Frees a shape that is out of the broad phase and that no chain will lead to.
pub(crate) fn free_shape<const D: usize, S: Space<D>>(editor: &mut Editor<'_, D, S>, shape: u32) {
    let id = editor.store().shape_id(shape).cast();
    if let Some(record) = editor.physics.shapes.remove(editor.arena, id) {
        editor.physics.materials.release(editor.arena, record.material);
        release_geometry(editor, record.geometry);
    }
}

/// The mass properties of a shape's body, were the shape this instead, or gone.
pub(crate) fn mass_properties_with<'a, const D: usize, S: Space<D>>(
    editor: &'a Editor<'_, D, S>,
    shape: u32,
    instead: Option<(Parts<'a, D, S>, Fp)>,
) -> Result<MassPropertiesOf<D, S>, Error> {
    let store = editor.store();
    let body = store.owner(shape);
    let shapes = store
        .shapes_of(body)
        .filter_map(|it| if it == shape { instead } else { Some(store.parts_and_density(it)) });
    store.mass_properties_of(body, body.kind, store.body_settings(body), shapes)
}

pub(crate) fn add_shape<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    shape: &Shape<D, S>,
) -> Result<ShapeId, Error> {
    let (bytes, store) = (check_shape(editor, shape)?, editor.store());
    let body = store.body(index);
    let old = store.shapes_of(body).map(|it| store.parts_and_density(it));
    let shapes = core::iter::once((shape.parts()?, shape.material.density)).chain(old);
    let properties =
        store.mass_properties_of(body, body.kind, store.body_settings(body), shapes)?;
    editor.arena.ensure_room(bytes + Physics::<D, S>::MASS_PROPERTIES_BYTES)?;
    preload(editor, shape)?;

    let id = attach(editor, index, NONE, shape)?;
    editor.update_proxy(id.index(), Mark::Reset);
    set_mass_properties(editor, index, properties).map(|()| id)
}

pub(crate) fn remove_shape<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    id: ShapeId,
) -> Result<(), Error> {
    let shape = editor.physics.find_shape(editor.arena.view(), id)?;
    let (store, properties) = (editor.store(), mass_properties_with(editor, shape, None)?);
    let ShapeRecord { body, next, .. } = *store.shape(shape);
    let before = store.shapes_of(store.body(body)).take_while(|&it| it != shape).last();
    if properties != *store.mass_properties(store.body(body)) {
        editor.arena.ensure_room(Physics::<D, S>::MASS_PROPERTIES_BYTES)?;
    }

    editor.destroy_proxy(shape);
    *link_after(editor, body, before.unwrap_or(NONE)) = next;
    free_shape(editor, shape);
    set_mass_properties(editor, body, properties)
}

pub(crate) fn replace_shape<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    shape: &Shape<D, S>,
) -> Result<(), Error> {
    let bytes = check_shape(editor, shape)?;
    let properties =
        mass_properties_with(editor, index, Some((shape.parts()?, shape.material.density)))?;
    editor.arena.ensure_room(bytes + Physics::<D, S>::MASS_PROPERTIES_BYTES)?;
    preload(editor, shape)?;

    let old = *editor.store().shape(index);
    let geometry = acquire_geometry(editor, shape)?;
    let material = editor.physics.materials.replace(editor.arena, old.material, shape.material)?;
    editor.destroy_proxy(index);
    *editor.shape_mut(index) =
        ShapeRecord { geometry, material, user_data: shape.user_data, ..old };
    release_geometry(editor, old.geometry);
    editor.update_proxy(index, Mark::Reset);
    set_mass_properties(editor, old.body, properties)
}

pub(crate) fn set_material<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    new: Material,
) -> Result<(), Error> {
    let store = editor.store();
    let record = *store.shape(index);
    let old = *store.material(&record);
    if new == old {
        return Ok(());
    }
    new.check(store.scale.speed_limit())?;
    store.parts(&record).check_material(&new)?;
    let properties = match new.density == old.density {
        true => *store.mass_properties(store.body(record.body)),
        false => mass_properties_with(editor, index, Some((store.parts(&record), new.density)))?,
    };
    editor
        .arena
        .ensure_room(Interner::<Material>::BYTES + Physics::<D, S>::MASS_PROPERTIES_BYTES)?;

    editor.shape_mut(index).material =
        editor.physics.materials.replace(editor.arena, record.material, new)?;
    editor.wake_around(index);
    editor.mark(index, if new.sensor == old.sensor { Mark::Moved } else { Mark::Reset });
    set_mass_properties(editor, record.body, properties)
}
