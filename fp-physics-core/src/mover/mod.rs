//! The character mover: a kinematic body that slides along what it meets.

mod builder;
mod slide;
mod walk;

pub use builder::{Ground, Movement, Mover};

use crate::{
    BodyId, BodyKind, Error, Pose, Space, World,
    body::held_velocity,
    edit::Editor,
    error::require,
    number::{Length, Real, Vector},
    query::Found,
    space::{Components, Placement},
};
use core::borrow::BorrowMut;
use fp_arena::{Arena, Map, state};
use slide::Slider;

/// What a character stood on when it last moved.
#[state]
pub(crate) struct Footing<const D: usize> {
    ground: BodyId,
    /// The character's position in the ground's frame.
    anchor: Vector<D>,
    /// The same in the world. If it is elsewhere now, it was teleported.
    position: Vector<D>,
}

impl<const D: usize> Footing<D> {
    pub(crate) fn is_sound(&self) -> bool {
        self.anchor.is_within(Length::SPAN * 8) && self.position.is_within(Length::WORLD)
    }
}

impl<const D: usize, S: Space<D>, A: BorrowMut<Arena>> World<D, S, A> {
    /// Moves a character by one tick of `velocity`, at once, as far as the world lets it.
    ///
    /// The character is a kinematic body, and its first shape that is not a sensor must be convex.
    /// Call this once a tick after the step, so that it follows where platforms have gone. Add
    /// gravity to the velocity yourself, and start the next tick from the one that is returned.
    pub fn move_character(
        &mut self,
        body: BodyId,
        mover: &Mover<D, S>,
        velocity: S::Vector,
    ) -> Result<Movement<S::Vector>, Error> {
        let editor = self.editor();
        let (physics, store) = (editor.physics, editor.store());
        let index = physics.find_body(store.view, body)?;
        let record = *store.body(index);
        require(record.kind == BodyKind::Kinematic, "a character must be a kinematic body")?;
        let mut slider = Slider::new((physics, &store), index, mover.rules(store.scale)?)?;
        let wanted = store.scale.velocity_in(velocity)?;
        if !store.view.get(physics.footings).contains_key(&index) {
            editor.arena.ensure_room(Map::<u32, Footing<D>>::ENTRY_BYTES)?;
        }
        if record.frozen || !record.enabled {
            return Ok(Movement::new(velocity, None, [false; 2]));
        }

        let footing = store
            .view
            .get(physics.footings)
            .get(&index)
            .filter(|it| it.position == record.pose.position);
        let carrier = footing.and_then(|it| {
            Some((it.ground.index(), store.bodies.get(it.ground.cast())?.pose.apply(it.anchor)))
        });
        let outcome = slider.walk(wanted, carrier);
        let pose = Placement { position: slider.position, ..record.pose };
        let (ground, footing) = outcome.ground.map(|found| slider.describe(&found)).unzip();
        let pushes = slider.pushes.clone();
        let (push_force, up) = (slider.rules.push_force, slider.rules.up);
        let pace =
            wanted + slider.rules.displacement * Real::from_int(store.scale.tick_rate.into());
        drop(slider);

        self.body_mut(body)?.set_pose(Pose(pose))?;
        let mut editor = self.editor();
        match footing {
            Some(footing) => drop(editor.physics.footings.insert(editor.arena, index, footing)?),
            None => drop(editor.physics.footings.remove(editor.arena, &index)),
        }
        for found in &pushes {
            editor.shove(found, pace.across(up), push_force);
        }
        Ok(Movement::new(
            Components::from_vector(outcome.velocity),
            ground,
            [outcome.hit_wall, outcome.hit_ceiling],
        ))
    }
}

impl<const D: usize, S: Space<D>> Editor<'_, D, S> {
    /// Brings a body that a character walked into up to the character's speed, as far as a tick of
    /// `force` can. It acts on the centre of mass, so that crates slide and do not tip.
    fn shove(&mut self, found: &Found<D>, velocity: Vector<D>, force: Real) {
        let store = self.store();
        let (index, scale, direction) =
            (store.shape(found.shape).body, store.scale, -found.separation.normal);
        let body = store.body(index);
        let most = (force / (store.profile(body).mass * Real::from_int(scale.tick_rate.into())))
            .to_length();
        let change = (velocity - store.velocity(body)).along(direction).min(most);
        if change > Length::ZERO {
            let velocity = store.velocity(body) + direction * change;
            let velocity = held_velocity(
                velocity.0.map(|it| scale.speed_of(it)),
                body.kind,
                store.tuning(body),
            );
            self.body_mut(index).velocity = velocity;
            self.wake(index);
        }
    }
}
