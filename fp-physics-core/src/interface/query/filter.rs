//! Which shapes a query finds.

use crate::{
    foundation::{BodyId, ShapeId},
    geometry::Material,
    interface::space::Space,
    state::{BodyKind, Store},
};
use core::fmt;

/// Which shapes a query finds. By default, all but sensors.
#[derive(Clone, Copy)]
#[must_use]
pub struct QueryFilter<'a> {
    mask: u32,
    sensors: bool,
    /// By [`BodyKind`].
    kinds: [bool; 3],
    excluded: Option<BodyId>,
    predicate: Option<&'a dyn Fn(ShapeId) -> bool>,
}

impl Default for QueryFilter<'_> {
    fn default() -> Self {
        Self::ALL
    }
}

impl<'a> QueryFilter<'a> {
    /// Every shape that is not a sensor.
    pub const ALL: Self =
        Self { mask: u32::MAX, sensors: false, kinds: [true; 3], excluded: None, predicate: None };

    /// Only shapes on one of these layers.
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sensors too.
    pub const fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }

    /// No shape of a body of this kind.
    pub const fn without_kind(mut self, kind: BodyKind) -> Self {
        self.kinds[kind as usize] = false;
        self
    }

    /// No shape of this one body.
    pub const fn without_body(self, body: BodyId) -> Self {
        Self { excluded: Some(body), ..self }
    }

    /// Only shapes that `predicate` accepts. It may be asked about a shape more than once.
    pub const fn predicate(self, predicate: &'a dyn Fn(ShapeId) -> bool) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    #[inline]
    pub(crate) fn accepts<const D: usize, S: Space<D>>(
        &self,
        store: &Store<'_, D, S>,
        shape: u32,
        material: &Material,
    ) -> bool {
        let body = store.shape(shape).body;
        (self.mask == u32::MAX || material.filter.layers & self.mask != 0)
            && (self.sensors || !material.sensor)
            && self.kinds[store.body(body).kind as usize]
            && self.excluded.is_none_or(|excluded| excluded != store.body_id(body))
            && self.predicate.is_none_or(|predicate| predicate(store.shape_id(shape)))
    }
}

impl fmt::Debug for QueryFilter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QueryFilter")
            .field("mask", &self.mask)
            .field("sensors", &self.sensors)
            .finish_non_exhaustive()
    }
}
