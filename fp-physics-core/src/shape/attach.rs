//! Putting shapes on bodies, and taking them off.

use super::{Shape, builder::Baked};
use crate::{
    Error, ShapeId, Space,
    body::profile_of,
    edit::Editor,
    error::require,
    ids::NONE,
    number::Length,
    physics::{GeometryOf, ProfileOf},
    records::{Interner, Mark, Material, Proxy, ShapeRecord},
    scale::Scale,
    shape::Parts,
    space::{ElementOf, Geometry},
    tree::Node,
};
use fp_arena::Pool;
use fp_math::Fp;

/// Refuses a shape that is too small or too large for the world's length unit.
pub(crate) fn check_size<const D: usize, S: Space<D>>(
    parts: Parts<'_, D, S>,
    scale: &Scale,
) -> Result<(), Error> {
    let (bounds, limit) = (parts.local_bounds(), (scale.metre * 50_000).min(Length::SPAN));
    let is_near = bounds.min.is_within(limit) && bounds.max.is_within(limit);
    require(
        is_near,
        "a shape reaches more than 50 km, or 4,194,304 units, from its body's origin",
    )?;
    require(
        (bounds.max - bounds.min).max_abs() >= scale.metre / 1024,
        "a shape is under 1 mm across",
    )
}

impl<const D: usize, S: Space<D>> Editor<'_, D, S> {
    /// Checks a shape, and returns the most live bytes that attaching it takes.
    pub(crate) fn admit(&self, shape: &Shape<D, S>) -> Result<usize, Error> {
        let scale = &self.arena[self.physics.scale];
        check_size(shape.parts()?, scale)?;
        shape.material.check(scale.speed_limit())?;
        let elements = match &shape.baked {
            Ok(Baked::Stored(member)) => member.geometry.stored().map_or(0, |it| it.1.len()),
            _ => 0,
        };
        let derived = size_of::<Proxy>() + size_of::<Node<D>>() + size_of::<u32>();
        let shared = Interner::<Material>::BYTES + Interner::<GeometryOf<D, S>>::BYTES;
        Ok(Pool::<ShapeRecord>::SLOT_BYTES
            + derived
            + shared
            + elements * size_of::<ElementOf<D, S>>())
    }

    /// Links an [admitted](Self::admit) shape in after the shape `after`, or first for `NONE`.
    pub(crate) fn attach(
        &mut self,
        body: u32,
        after: u32,
        shape: &Shape<D, S>,
    ) -> Result<ShapeId, Error> {
        let physics = self.physics;
        let record = ShapeRecord {
            user_data: shape.user_data,
            body,
            next: *self.link_after(body, after),
            geometry: self.acquire_geometry(shape)?,
            material: physics.materials.acquire(self.arena, shape.material)?,
        };
        let id = physics.shapes.insert(self.arena, record)?;
        *self.link_after(body, after) = id.index();
        self.cover_shape_slots()?;
        Ok(id.cast())
    }

    /// Gives each slot of the shape pool a proxy and a node.
    pub(crate) fn cover_shape_slots(&mut self) -> Result<(), Error> {
        let physics = self.physics;
        for slot in self.arena[physics.proxies].len()..self.arena.get(physics.shapes).slots().len()
        {
            physics.proxies.push(self.arena, Proxy::CLEAN)?;
            physics.places.push(self.arena, NONE)?;
            physics.nodes.push(self.arena, Node::EMPTY)?;
            self.tree_mut().free(slot as u32 + 1);
        }
        Ok(())
    }

    fn link_after(&mut self, body: u32, after: u32) -> &mut u32 {
        match after {
            NONE => &mut self.body_mut(body).first_shape,
            _ => &mut self.shape_mut(after).next,
        }
    }

    pub(super) fn shape_mut(&mut self, shape: u32) -> &mut ShapeRecord {
        &mut self.arena.get_mut(self.physics.shapes).into_slots()[shape as usize]
    }

    /// Frees a shape that is out of the broad phase and that no chain will lead to.
    pub(crate) fn discard(&mut self, shape: u32) {
        let id = self.store().shape_id(shape).cast();
        if let Some(record) = self.physics.shapes.remove(self.arena, id) {
            self.physics.materials.release(self.arena, record.material);
            self.release_geometry(record.geometry);
        }
    }

    /// The profile of a shape's body, were the shape this instead, or gone.
    pub(super) fn profile_with<'a>(
        &'a self,
        shape: u32,
        instead: Option<(Parts<'a, D, S>, Fp)>,
    ) -> Result<ProfileOf<D, S>, Error> {
        let store = self.store();
        let body = store.owner(shape);
        let shapes = store
            .shapes_of(body)
            .filter_map(|it| if it == shape { instead } else { Some(store.weighed(it)) });
        profile_of(body.kind, store.tuning(body), shapes, store.scale)
    }

    pub(crate) fn add_shape(&mut self, index: u32, shape: &Shape<D, S>) -> Result<ShapeId, Error> {
        let (bytes, store) = (self.admit(shape)?, self.store());
        let body = store.body(index);
        let old = store.shapes_of(body).map(|it| store.weighed(it));
        let shapes = core::iter::once((shape.parts()?, shape.material.density)).chain(old);
        let profile = profile_of(body.kind, store.tuning(body), shapes, store.scale)?;
        self.arena.ensure_room(bytes + Self::PROFILE_BYTES)?;
        self.preload(shape)?;

        let id = self.attach(index, NONE, shape)?;
        self.place(id.index(), Mark::Reset);
        self.set_profile(index, profile).map(|()| id)
    }

    pub(crate) fn remove_shape(&mut self, id: ShapeId) -> Result<(), Error> {
        let shape = self.physics.find_shape(self.arena.view(), id)?;
        let (store, profile) = (self.store(), self.profile_with(shape, None)?);
        let ShapeRecord { body, next, .. } = *store.shape(shape);
        let before = store.shapes_of(store.body(body)).take_while(|&it| it != shape).last();
        if profile != *store.profile(store.body(body)) {
            self.arena.ensure_room(Self::PROFILE_BYTES)?;
        }

        self.lift(shape);
        *self.link_after(body, before.unwrap_or(NONE)) = next;
        self.discard(shape);
        self.set_profile(body, profile)
    }

    pub(super) fn replace_shape(&mut self, index: u32, shape: &Shape<D, S>) -> Result<(), Error> {
        let bytes = self.admit(shape)?;
        let profile = self.profile_with(index, Some((shape.parts()?, shape.material.density)))?;
        self.arena.ensure_room(bytes + Self::PROFILE_BYTES)?;
        self.preload(shape)?;

        let old = *self.store().shape(index);
        let geometry = self.acquire_geometry(shape)?;
        let material = self.physics.materials.replace(self.arena, old.material, shape.material)?;
        self.lift(index);
        *self.shape_mut(index) =
            ShapeRecord { geometry, material, user_data: shape.user_data, ..old };
        self.release_geometry(old.geometry);
        self.place(index, Mark::Reset);
        self.set_profile(old.body, profile)
    }
}
