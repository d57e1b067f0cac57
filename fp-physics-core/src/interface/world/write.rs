//! Changing a world.

use super::World;
use crate::{
    collision::Hook,
    foundation::{BodyId, Error, ShapeId},
    geometry::Components,
    interface::{
        body::{Body, BodyMut},
        pending_contact::PendingContact,
        shape::{Shape, ShapeMut, preload_for_good},
        space::Space,
    },
    state::{Editor, Pair, Scale, SettingsRecord, Stage, StepStats},
};
use core::borrow::{Borrow, BorrowMut};
use fp_arena::{Arena, Snapshot, View};

impl<const D: usize, S: Space<D>, A: BorrowMut<Arena>> World<D, S, A> {
    #[inline]
    pub(crate) fn editor(&mut self) -> Editor<'_, D, S> {
        Editor { physics: &self.physics, arena: self.state.borrow_mut() }
    }

    /// The arena that holds it.
    pub fn arena(&self) -> &Arena {
        self.state.borrow()
    }

    /// The arena that holds it, for the game's own regions.
    pub fn arena_mut(&mut self) -> &mut Arena {
        self.state.borrow_mut()
    }

    /// Advances it by one tick.
    pub fn step(&mut self) -> StepStats {
        (S::compiled().step)(&self.physics, self.state.borrow_mut(), Hook(None), &mut |_| {})
    }

    /// Advances it by one tick, and lets `hook` disable or change the contacts of the shapes that
    /// asked for it. The hook may see a pair more than once; it must decide from the state alone.
    pub fn step_with(&mut self, mut hook: impl FnMut(&mut PendingContact<'_, D, S>)) -> StepStats {
        let physics = &self.physics;
        let mut ask = |view: View<'_>, pair: &Pair, normal| {
            PendingContact::ask(&mut hook, physics.world(view), pair, normal)
        };
        (S::compiled().step)(physics, self.state.borrow_mut(), Hook(Some(&mut ask)), &mut |_| {})
    }

    /// Advances it by one tick, and calls `finished` after each stage, so that a profiler can read
    /// its own clock. Some stages run more than once.
    pub fn step_profiled(&mut self, mut finished: impl FnMut(Stage)) -> StepStats {
        (S::compiled().step)(&self.physics, self.state.borrow_mut(), Hook(None), &mut finished)
    }

    /// Adds a body with its shapes.
    pub fn add_body(&mut self, body: impl Borrow<Body<D, S>>) -> Result<BodyId, Error> {
        (S::compiled().add_body)(&mut self.editor(), body.borrow())
    }

    /// Removes a body with its shapes and joints.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        (S::compiled().remove_body)(&mut self.editor(), id)
    }

    /// A body to change, unless the id is stale.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_, D, S>, Error> {
        let index = self.physics.find_body(self.arena().view(), id)?;
        Ok(BodyMut { editor: self.editor(), index })
    }

    /// Adds a shape's asset, if it is one, and keeps it for good. A large mesh or level that appears
    /// later and is preloaded while the match is set up need not be sent to a late joiner.
    pub fn preload(&mut self, shape: &Shape<D, S>) -> Result<(), Error> {
        preload_for_good(&mut self.editor(), shape)
    }

    /// Takes a shape off its body.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<(), Error> {
        (S::compiled().remove_shape)(&mut self.editor(), id)
    }

    /// A shape to change, unless the id is stale.
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<ShapeMut<'_, D, S>, Error> {
        let index = self.physics.find_shape(self.arena().view(), id)?;
        Ok(ShapeMut { editor: self.editor(), index })
    }

    /// Sets the acceleration of free fall. A change wakes every body.
    pub fn set_gravity(&mut self, gravity: S::Vector) -> Result<(), Error> {
        let mut editor = self.editor();
        let physics = editor.physics;
        let settings =
            SettingsRecord { gravity: gravity.to_padded(), ..editor.arena[physics.settings] };
        settings.check()?;
        if settings != core::mem::replace(&mut editor.arena[physics.settings], settings) {
            editor.arena[physics.scale] = Scale::new(&settings);
            for index in 0..editor.arena.get(physics.bodies).slots().len() as u32 {
                if editor.arena.get(physics.bodies).id_at(index).is_some() {
                    editor.wake(index);
                }
            }
        }
        Ok(())
    }

    /// Copies the whole arena into a new snapshot.
    pub fn snapshot(&self) -> Snapshot {
        self.arena().snapshot()
    }

    /// Copies the whole arena over a snapshot, whose memory is used again.
    pub fn save(&self, snapshot: &mut Snapshot) {
        self.arena().save(snapshot);
    }

    /// Copies a snapshot over the whole arena.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        Ok(self.arena_mut().restore(snapshot)?)
    }
}
