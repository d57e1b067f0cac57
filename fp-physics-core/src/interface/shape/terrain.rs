//! Reading and changing a height field that lives in the arena.

use super::{
    attach::mass_properties_with, geometries::own_geometry, read::ShapeRef, write::ShapeMut,
};
use crate::{
    foundation::{Aabb, Error, Length, require},
    geometry::{ElementOf, Geometry, Parts, Solid, length_in},
    interface::space::Space,
    state::{GeometryOf, Mark, Physics, Store, check_size, digest, set_mass_properties},
};
use fp_math::{Fp, Vec3};
use smallvec::SmallVec;

/// A shape's geometry record and its elements.
fn stored<'a, S: Space<3>>(
    store: &Store<'a, 3, S>,
    physics: &Physics<3, S>,
    shape: u32,
) -> (GeometryOf<3, S>, &'a [ElementOf<3, S>]) {
    let record = *physics.geometries.get(store.view, store.shape(shape).geometry);
    (record, &store.view.get(physics.elements)[record.start as usize..][..record.len as usize])
}

impl<S: Space<3, Vector = Vec3>> ShapeRef<'_, 3, S> {
    /// The height of an [editable height field](super::Shape::editable_height_field) at a column
    /// and a row. It is `None` outside the field, and for any other shape.
    pub fn height(&self, node: [u32; 2]) -> Option<Fp> {
        match self.store.parts(self.store.shape(self.index)) {
            Parts::Stored(solid) => solid.height(node).map(Length::to_fp),
            Parts::Level(_) | Parts::Tiles(_) => None,
        }
    }
}

impl<S: Space<3, Vector = Vec3>> ShapeMut<'_, 3, S> {
    /// Gives an [editable height field](super::Shape::editable_height_field) new heights, each at a
    /// column and a row. Only the bodies near them wake. If one is refused, none is set.
    pub fn set_heights(
        &mut self,
        heights: impl IntoIterator<Item = ([u32; 2], Fp)>,
    ) -> Result<(), Error> {
        let (shape, store) = (self.index, self.editor.store());
        let (record, elements) = stored(&store, self.editor.physics, shape);
        let is_editable = self.as_ref().height([0, 0]).is_some();
        require(is_editable, "only an editable height field has heights to set")?;

        let (mut head, mut changed) = (record.head, None);
        let mut edits = SmallVec::<[(usize, ElementOf<3, S>); 64]>::new();
        for (node @ [column, row], height) in heights {
            let height = length_in("a height", height, Length::SPAN)?;
            let Some((index, element, bounds)) =
                S::Geometry::plan_height(&mut head, elements, node, height)
            else {
                return Err(Error::invalid(format_args!(
                    "the height field has no column {column} in row {row}"
                )));
            };
            edits.push((index, element));
            changed = Some(changed.map_or(bounds, |it: Aabb<3>| it.union(bounds)));
        }
        let Some(changed) = changed else { return Ok(()) };
        let parts = Parts::<3, S>::Stored(S::Geometry::borrow(&head, elements));
        check_size(parts, store.scale)?;
        let properties = mass_properties_with(&self.editor, shape, Some((parts, Fp::ZERO)))?;
        let changed = store.owner(shape).pose.apply_bounds(changed).grown(store.scale.margin());

        let editor = &mut self.editor;
        let (physics, index) = (editor.physics, own_geometry(editor, shape)?);
        let ((entries, mut elements), _) =
            editor.arena.lend((physics.geometries.entries, physics.elements));
        let record = &mut entries.into_tracked_slots()[index as usize].value;
        record.head = head;
        let mut edit = 0;
        for (index, element) in edits {
            elements[record.start as usize + index] = element;
            edit = digest(digest(edit, &(index as u64)), &element);
        }
        physics.geometries.note_edit(editor.arena, index, edit);
        set_mass_properties(editor, editor.store().shape(shape).body, properties)?;
        if editor.fit_proxy(shape, Mark::Moved) {
            editor.wake_within(shape, Some(changed));
        }
        Ok(())
    }
}
