//! Keeping each geometry once, with the elements of all in one list.

use super::{bake::Baked, builder::Shape};
use crate::{
    foundation::Error,
    geometry::Geometry,
    interface::space::Space,
    state::{Editor, GeometryOf, Interner, Physics, digest},
};
use alloc::vec::Vec;
use fp_arena::{State, View};

/// Scratch for [`compact_elements`]: where each run starts, and whose it is.
#[derive(Default)]
struct Runs(Vec<(u32, u32)>);

/// Adds a shape's asset, if it is one.
pub(crate) fn preload<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    shape: &Shape<D, S>,
) -> Result<(), Error> {
    if let Baked::Asset(level, id) | Baked::Tiles(level, id, _) =
        shape.baked.as_ref().map_err(Error::clone)?
        && editor.arena.asset(*id).is_none()
    {
        editor.arena.add_asset(shape.name.as_deref().unwrap_or("shape"), level.clone())?;
    }
    Ok(())
}

/// Adds a shape's asset, if it is one, and keeps it even while no shape uses it.
pub(crate) fn preload_for_good<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    shape: &Shape<D, S>,
) -> Result<(), Error> {
    preload(editor, shape)?;
    if let Ok(Baked::Asset(_, id) | Baked::Tiles(_, id, _)) = shape.baked {
        editor.arena.keep_asset(id);
    }
    Ok(())
}

/// The shape must have been [preloaded](preload).
pub(crate) fn acquire_geometry<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    shape: &Shape<D, S>,
) -> Result<u32, Error> {
    let mut record = GeometryOf::<D, S>::ZERO;
    let baked = shape.baked.as_ref().map_err(Error::clone)?;
    match baked {
        Baked::Stored(member) => {
            record.head = member.geometry.stored().map_or(record.head, |it| it.0)
        }
        Baked::Asset(_, id) | Baked::Tiles(_, id, _) => record.level = Some(*id),
    }
    let elements = baked.elements();
    let physics = editor.physics;
    let digest = elements.iter().fold(digest(0, &record), digest);
    let matches = |known: &GeometryOf<D, S>, view: View<'_>| {
        let run = &view.get(physics.elements)[known.start as usize..][..known.len as usize];
        (known.head, known.level, run) == (record.head, record.level, elements)
    };
    if let Some(index) = physics.geometries.share(editor.arena, digest, matches) {
        return Ok(index);
    }
    if !elements.is_empty() {
        (record.start, record.len) =
            (editor.arena[physics.elements].len() as u32, elements.len() as u32);
        physics.elements.extend_from_slice(editor.arena, elements)?;
    }
    physics.geometries.insert(editor.arena, digest, record)
}

/// The index of a shape's geometry, copied first if other shapes share it. It also makes sure
/// of room for new mass properties.
pub(super) fn own_geometry<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    shape: u32,
) -> Result<u32, Error> {
    let (physics, index) = (editor.physics, editor.store().shape(shape).geometry);
    let entry = editor.arena.get(physics.geometries.entries).slots()[index as usize];
    if entry.users == 1 {
        return Ok(editor
            .arena
            .ensure_room(Physics::<D, S>::MASS_PROPERTIES_BYTES)
            .map(|()| index)?);
    }
    let elements = editor.arena[physics.elements][entry.value.start as usize..]
        [..entry.value.len as usize]
        .to_vec();
    let bytes = size_of_val(&elements[..]) + Interner::<GeometryOf<D, S>>::BYTES;
    editor.arena.ensure_room(bytes + Physics::<D, S>::MASS_PROPERTIES_BYTES)?;
    let mut record = entry.value;
    record.start = editor.arena[physics.elements].len() as u32;
    physics.elements.extend_from_slice(editor.arena, &elements)?;
    let own = physics.geometries.insert(editor.arena, digest(entry.digest, &shape), record)?;
    editor.shape_mut(shape).geometry = own;
    release_geometry(editor, index);
    Ok(own)
}

pub(crate) fn release_geometry<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
) {
    let physics = editor.physics;
    let Some(record) = physics.geometries.release(editor.arena, index) else { return };
    editor.arena[physics.loose_elements] += record.len;
    // Waiting for a quarter keeps the cost of a removal constant on average.
    if editor.arena[physics.loose_elements] as usize * 4 > editor.arena[physics.elements].len() {
        compact_elements(editor);
    }
}

fn compact_elements<const D: usize, S: Space<D>>(editor: &mut Editor<'_, D, S>) {
    let physics = editor.physics;
    let mut runs = editor.arena.take_scratch::<Runs>();
    let ((entries, elements), _) =
        editor.arena.lend((physics.geometries.entries, physics.elements));
    let (entries, elements) = (entries.into_slots(), elements.into_slice());
    let used = entries.iter().zip(0..).filter(|(entry, _)| entry.value.len > 0);
    runs.0.extend(used.map(|(entry, index)| (entry.value.start, index)));
    runs.0.sort_unstable();
    let mut end = 0;
    for (start, index) in runs.0.drain(..) {
        let record = &mut entries[index as usize].value;
        elements.copy_within(start as usize..(start + record.len) as usize, end as usize);
        record.start = end;
        end += record.len;
    }
    physics.elements.truncate(editor.arena, end as usize);
    editor.arena[physics.loose_elements] = 0;
    editor.arena.put_scratch(runs);
}
