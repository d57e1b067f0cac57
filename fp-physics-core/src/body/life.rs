//! Adding and removing bodies, and changing what they are made of.

use super::{
    Body,
    motion::{angular_velocity_in, held_velocity},
    profile_of, to_spin,
};
use crate::{
    BodyId, BodyKind, Error, Space,
    edit::Editor,
    ids::NONE,
    number::Speed,
    physics::{BodyOf, ProfileOf},
    records::{Interner, Mark, Tuning},
    shape::Parts,
    store::Store,
};
use fp_arena::Pool;
use fp_math::Fp;

impl<'a, const D: usize, S: Space<D>> Store<'a, D, S> {
    /// What [`profile_of`] needs to know about a shape.
    pub(crate) fn weighed(&self, shape: u32) -> (Parts<'a, D, S>, Fp) {
        (self.parts(self.shape(shape)), self.material(self.shape(shape)).density)
    }

    /// The profile that a body's shapes would give it with this kind and tuning.
    pub(crate) fn profile_as(
        &self,
        body: &BodyOf<D, S>,
        kind: BodyKind,
        tuning: &Tuning,
    ) -> Result<ProfileOf<D, S>, Error> {
        profile_of(kind, tuning, self.shapes_of(body).map(|it| self.weighed(it)), self.scale)
    }
}

impl<const D: usize, S: Space<D>> Editor<'_, D, S> {
    pub(crate) const PROFILE_BYTES: usize = Interner::<ProfileOf<D, S>>::BYTES;
    const TUNING_BYTES: usize = Interner::<Tuning>::BYTES + Self::PROFILE_BYTES;

    pub(crate) fn add_body(&mut self, body: &Body<D, S>) -> Result<BodyId, Error> {
        let physics = self.physics;
        let scale = &self.arena[physics.scale];
        body.fault.clone().map_or(Ok(()), Err)?;
        body.tuning.check(scale.metre)?;
        let mut bytes = Pool::<BodyOf<D, S>>::SLOT_BYTES + size_of::<u32>() + Self::TUNING_BYTES;
        for shape in &body.shapes {
            bytes = bytes.saturating_add(self.admit(shape)?);
        }
        let shapes =
            body.shapes.iter().filter_map(|it| Some((it.parts().ok()?, it.material.density)));
        let profile = profile_of(body.kind, &body.tuning, shapes, scale)?;
        let pose = body.pose.checked()?;
        let velocity = scale.velocity_in(body.velocity)?.0.map(|it| scale.speed_of(it));
        let spin =
            to_spin(angular_velocity_in(body.angular_velocity)?, pose.rotation, &profile, scale);
        self.arena.ensure_room(bytes)?;
        body.shapes.iter().try_for_each(|shape| self.preload(shape))?;

        let record = BodyOf::<D, S> {
            pose,
            velocity: held_velocity(velocity, body.kind, &body.tuning),
            spin,
            user_data: body.user_data,
            profile: physics.profiles.acquire(self.arena, profile)?,
            tuning: physics.tunings.acquire(self.arena, body.tuning)?,
            first_shape: NONE,
            first_joint: NONE,
            slot: NONE,
            next_asleep: NONE,
            first_dormant: NONE,
            rest_ticks: 0,
            kind: body.kind,
            enabled: body.enabled,
            frozen: false,
        };
        let id = physics.bodies.insert(self.arena, record)?;
        if id.index() as usize == self.arena[physics.awake].len() {
            physics.awake.push(self.arena, NONE)?;
        }
        let mut last = NONE;
        for shape in &body.shapes {
            last = self.attach(id.index(), last, shape)?.index();
        }
        self.enlist(id.index());
        Ok(id.cast())
    }

    pub(crate) fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let physics = self.physics;
        let index = physics.find_body(self.arena.view(), id)?;
        self.remove_joints_of(index);
        self.withdraw(index);
        self.each_shape(index, Self::discard);
        physics.footings.remove(self.arena, &index);
        if let Some(body) = physics.bodies.remove(self.arena, id.cast()) {
            physics.profiles.release(self.arena, body.profile);
            physics.tunings.release(self.arena, body.tuning);
        }
        Ok(())
    }

    /// Changes a body's kind and options.
    pub(super) fn retune(
        &mut self,
        index: u32,
        kind: BodyKind,
        tuning: Tuning,
    ) -> Result<(), Error> {
        let (store, body) = (self.store(), *self.body(index));
        if (kind, &tuning) == (body.kind, store.tuning(&body)) {
            return Ok(());
        }
        tuning.check(store.scale.metre)?;
        let profile = store.profile_as(&body, kind, &tuning)?;
        self.arena.ensure_room(Self::TUNING_BYTES)?;

        self.body_mut(index).tuning =
            self.physics.tunings.replace(self.arena, body.tuning, tuning)?;
        if kind != body.kind {
            self.withdraw(index);
            self.body_mut(index).kind = kind;
            self.enlist(index);
        }
        self.set_profile(index, profile)?;
        let body = self.body_mut(index);
        body.velocity = held_velocity(body.velocity.map(|it| it.0.into()), kind, &tuning);
        self.wake(index);
        Ok(())
    }

    /// Every point of the body keeps its velocity. The arena must have room for a profile.
    pub(crate) fn set_profile(
        &mut self,
        index: u32,
        profile: ProfileOf<D, S>,
    ) -> Result<(), Error> {
        let (store, mut body) = (self.store(), *self.body(index));
        let old = store.profile(&body);
        if *old == profile {
            return Ok(());
        }
        let rotation = body.pose.rotation;
        let velocity = store.velocity_at(&body, profile.arm(rotation) - old.arm(rotation));
        body.spin = to_spin(store.angular_velocity(&body), rotation, &profile, store.scale);
        body.velocity = velocity.0.map(|it| Speed::clamped(store.scale.speed_of(it)));
        body.profile = self.physics.profiles.replace(self.arena, body.profile, profile)?;
        *self.body_mut(index) = body;
        self.refresh_contacts(index);
        Ok(())
    }

    /// Has the next step work out a body's contacts again, whose rows depend on its mass.
    pub(super) fn refresh_contacts(&mut self, body: u32) {
        if self.body(body).is_simulated() {
            self.wake(body);
            self.refresh_joints(body);
            self.each_shape(body, |editor, shape| editor.mark(shape, Mark::Moved));
        }
    }
}
