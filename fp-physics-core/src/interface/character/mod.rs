//! The character mover: a kinematic body that slides along what it meets.

mod builder;
mod reuse;
mod slide;
mod walk;

pub use builder::{Ground, Movement, Mover};

use super::{body::set_pose, pose::Pose, query::PartHit, space::Space, world::World};
use crate::{
    foundation::{BodyId, Error, Length, SoftFloat, Vector, require},
    geometry::{Components, Placement},
    state::{BodyKind, Editor, GroundAnchor, clamped_velocity},
};
use core::borrow::BorrowMut;
use fp_arena::{Arena, Map};
use reuse::Moves;
use slide::CharacterShape;
use walk::Request;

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
        (S::compiled().move_character)(&mut self.editor(), body, mover, velocity)
    }
}

pub(crate) fn move_character<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    body: BodyId,
    mover: &Mover<D, S>,
    velocity: S::Vector,
) -> Result<Movement<S::Vector>, Error> {
    let mut moves = editor.arena.take_scratch::<Moves<D>>();
    let movement = move_with(editor, body, (mover, &mut moves), velocity);
    editor.arena.put_scratch(moves);
    movement
}

fn move_with<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    body: BodyId,
    (mover, moves): (&Mover<D, S>, &mut Moves<D>),
    velocity: S::Vector,
) -> Result<Movement<S::Vector>, Error> {
    let (physics, store) = (editor.physics, editor.store());
    let index = physics.find_body(store.view, body)?;
    let record = *store.body(index);
    require(record.kind == BodyKind::Kinematic, "a character must be a kinematic body")?;
    let mut character =
        CharacterShape::new((physics, &store), index, mover.settings(store.scale)?)?;
    let wanted = store.scale.velocity_in(velocity)?;
    if !store.view.get(physics.ground_anchors).contains_key(&index) {
        editor.arena.ensure_room(Map::<u32, GroundAnchor<D>>::ENTRY_BYTES)?;
    }
    if record.frozen || !record.enabled {
        return Ok(Movement::new(velocity, None, [false; 2]));
    }

    let ground_anchor = store
        .view
        .get(physics.ground_anchors)
        .get(&index)
        .filter(|it| it.position == record.pose.position);
    let carrier = ground_anchor.and_then(|it| {
        Some((it.ground.index(), store.bodies.get(it.ground.cast())?.pose.apply(it.anchor)))
    });
    let request = Request { velocity: wanted, carrier };
    let (outcome, is_reused) = match editor.arena.reuse_ticks() {
        0 => (character.walk(&request), None),
        length => moves.walk(&mut character, &request, length),
    };
    character.position = outcome.position;
    let pose = Placement { position: character.position, ..record.pose };
    let (ground, ground_anchor) = outcome.ground.map(|found| character.describe(&found)).unzip();
    let (push_force, up) = (character.settings.push_force, character.settings.up);
    let pace = wanted
        + character.settings.displacement * SoftFloat::from_int(store.scale.tick_rate.into());
    if let Some(is_reused) = is_reused {
        editor.arena.count_reuse(1, is_reused.into());
    }

    set_pose(editor, index, Pose::<D, S>(pose).checked()?);
    if let Some(anchor) = ground_anchor {
        physics.ground_anchors.insert(editor.arena, index, anchor)?;
    } else {
        physics.ground_anchors.remove(editor.arena, &index);
    }
    for found in &outcome.pushes {
        push_body(editor, found, pace.across(up), push_force);
    }
    Ok(Movement::new(
        Components::from_vector(outcome.velocity),
        ground,
        [outcome.hit_wall, outcome.hit_ceiling],
    ))
}

/// Brings a body that a character walked into up to the character's speed, as far as a tick of
/// `force` can. It acts on the centre of mass, so that crates slide and do not tip.
fn push_body<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    found: &PartHit<D>,
    velocity: Vector<D>,
    force: SoftFloat,
) {
    let store = editor.store();
    let (index, scale, direction) =
        (store.shape(found.shape).body, store.scale, -found.separation.normal);
    let body = store.body(index);
    let most = (force
        / (store.mass_properties(body).mass * SoftFloat::from_int(scale.tick_rate.into())))
    .to_length();
    let change = (velocity - store.velocity(body)).along(direction).min(most);
    if change > Length::ZERO {
        let velocity = store.velocity(body) + direction * change;
        let velocity = clamped_velocity(
            velocity.0.map(|it| scale.speed_of(it)),
            body.kind,
            store.body_settings(body),
        );
        editor.set_speeds(index, velocity, body.spin);
    }
}
