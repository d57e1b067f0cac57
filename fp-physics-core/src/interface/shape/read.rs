//! Reading a shape.

use crate::{
    foundation::{BodyId, ShapeId},
    geometry::{Components, Filter, Material},
    interface::space::Space,
    state::{ShapeRecord, Store},
};
use core::fmt;
use fp_math::Fp;

/// A shape of a world, borrowed for reading.
#[derive(Clone, Copy)]
pub struct ShapeRef<'a, const D: usize, S: Space<D>> {
    pub(crate) store: Store<'a, D, S>,
    pub(crate) index: u32,
}

impl<const D: usize, S: Space<D>> ShapeRef<'_, D, S> {
    fn record(&self) -> &ShapeRecord {
        self.store.shape(self.index)
    }

    fn material(&self) -> &Material {
        self.store.material(self.record())
    }

    /// Its id.
    pub fn id(&self) -> ShapeId {
        self.store.shape_id(self.index)
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        self.store.body_id(self.record().body)
    }

    /// A box around it, in the world.
    pub fn bounds(&self) -> S::Aabb {
        let bounds = self.store.parts(self.record()).bounds(&self.store.owner(self.index).pose);
        [bounds.min, bounds.max].map(S::Vector::from_vector).into()
    }

    /// Kilograms a square or cubic metre.
    pub fn density(&self) -> Fp {
        self.material().density
    }

    /// Its coefficient of friction.
    pub fn friction(&self) -> Fp {
        self.material().friction
    }

    /// The part of an impact's speed that comes back.
    pub fn restitution(&self) -> Fp {
        self.material().restitution
    }

    /// Its resistance to rolling.
    pub fn rolling_resistance(&self) -> Fp {
        self.material().rolling_resistance
    }

    /// How its surface moves, in its body's frame.
    pub fn surface_velocity(&self) -> S::Vector {
        Components::from_padded(self.material().surface_velocity)
    }

    /// The side from which it is solid, in its body's frame, or zero if it is solid from all.
    pub fn one_way(&self) -> S::Vector {
        Components::from_padded(self.material().one_way)
    }

    /// Which shapes it collides with.
    pub fn filter(&self) -> Filter {
        self.material().filter
    }

    /// Whether it only reports what enters it.
    pub fn is_sensor(&self) -> bool {
        self.material().sensor
    }

    /// Whether its contacts give begin, end and hit events.
    pub fn has_contact_events(&self) -> bool {
        self.material().events
    }

    /// Whether, as a sensor, it sees a body that crosses it within one tick.
    pub fn has_continuous_sensing(&self) -> bool {
        self.material().continuous
    }

    /// Whether its contacts go to the hook of `World::step_with`.
    pub fn has_contact_hook(&self) -> bool {
        self.material().hook
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.record().user_data
    }
}

impl<const D: usize, S: Space<D>> fmt::Debug for ShapeRef<'_, D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shape")
            .field("id", &self.id())
            .field("body", &self.body())
            .finish_non_exhaustive()
    }
}
