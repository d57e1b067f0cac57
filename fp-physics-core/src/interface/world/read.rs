//! Reading a world.

use super::World;
use crate::{
    foundation::{BodyId, Error, ShapeId},
    geometry::Components,
    interface::{
        body::BodyRef,
        event::{Event, to_event},
        shape::ShapeRef,
        space::Space,
    },
    state::{Physics, Store},
};
use fp_arena::{AsView, View};
use fp_math::Fp;

impl<const D: usize, S: Space<D>, A: AsView> AsView for World<D, S, A> {
    #[inline]
    fn view(&self) -> View<'_> {
        self.state.view()
    }
}

impl<const D: usize, S: Space<D>, A: AsView> World<D, S, A> {
    #[inline]
    pub(crate) fn store(&self) -> Store<'_, D, S> {
        self.physics.store(self.view())
    }

    /// The same world as a type that does not depend on `A`, for the compiled entry points.
    #[inline]
    pub(crate) fn borrowed(&self) -> World<D, S, View<'_>> {
        self.physics.world(self.view())
    }

    /// The handle that finds this world in a snapshot or a clone of its arena.
    pub fn physics(&self) -> Physics<D, S> {
        self.physics
    }

    /// A hash of the whole arena, the game's own state included.
    pub fn hash(&self) -> u64 {
        self.view().hash()
    }

    /// How many steps it has taken.
    pub fn tick(&self) -> u64 {
        *self.view().get(self.physics.tick)
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.view().get(self.physics.settings).tick_rate
    }

    /// How many of the game's length units make a metre.
    pub fn units_per_metre(&self) -> Fp {
        self.view().get(self.physics.settings).units_per_metre
    }

    /// The acceleration of free fall.
    pub fn gravity(&self) -> S::Vector {
        Components::from_padded(self.view().get(self.physics.settings).gravity)
    }

    /// A body, unless the id is stale.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_, D, S>, Error> {
        Ok(BodyRef::new(self.store(), self.physics.find_body(self.view(), id)?))
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_, D, S>> {
        let store = self.store();
        store.bodies.ids().map(move |id| BodyRef::new(store, id.index()))
    }

    /// How many bodies there are.
    pub fn body_count(&self) -> usize {
        self.view().get(self.physics.bodies).len()
    }

    /// A shape, unless the id is stale.
    pub fn shape(&self, id: ShapeId) -> Result<ShapeRef<'_, D, S>, Error> {
        Ok(ShapeRef { store: self.store(), index: self.physics.find_shape(self.view(), id)? })
    }

    /// Every shape, in order of id.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeRef<'_, D, S>> {
        let store = self.store();
        store.shapes.ids().map(move |id| ShapeRef { store, index: id.index() })
    }

    /// How many shapes there are.
    pub fn shape_count(&self) -> usize {
        self.view().get(self.physics.shapes).len()
    }

    /// What happened in the last step, in an order that is the same on every peer.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<S::Vector>> {
        self.view().get(self.physics.events).iter().map(|&record| to_event::<D, S>(record))
    }

    /// How many [`events`](Self::events) the last step had.
    pub fn event_count(&self) -> usize {
        self.view().get(self.physics.events).len()
    }

    /// One of the [`events`](Self::events), for a loop over `0..world.event_count()` that changes
    /// the world as it goes.
    pub fn event(&self, index: usize) -> Option<Event<S::Vector>> {
        self.view().get(self.physics.events).get(index).map(|&record| to_event::<D, S>(record))
    }
}
