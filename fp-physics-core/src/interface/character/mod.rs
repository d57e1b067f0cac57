//! The character mover: a body that slides along what it meets.

mod builder;
mod reuse;
mod slide;
mod walk;
mod weight;

pub use builder::{Ground, Movement, Mover};

use super::{body::set_pose, pose::Pose, query::PartHit, space::Space, world::World};
use crate::{
    foundation::{BodyId, Error, Length, SoftFloat, Vector, require},
    geometry::{Components, Placement},
    state::{BodyKind, Editor, GroundAnchor, PerWorld, check_mass, clamped_velocity},
};
use core::borrow::BorrowMut;
use fp_arena::{Arena, Map};
use reuse::Moves;
use slide::CharacterShape;
use walk::Request;
use weight::Support;

impl<const D: usize, S: Space<D>, A: BorrowMut<Arena>> World<D, S, A> {
    /// Moves a character by one tick of `velocity`, at once, as far as the world lets it.
    ///
    /// The character is a kinematic body, or a dynamic one if the mover has a [mass](Mover::mass). Its first shape
    /// that is not a sensor must be convex.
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
    if editor.arena.reuse_ticks() == 0 {
        return move_with(editor, body, (mover, None), velocity);
    }
    let mut moves = editor.arena.take_scratch::<PerWorld<Moves<D>>>();
    let movement = move_with(editor, body, (mover, Some(moves.of(editor.physics))), velocity);
    editor.arena.put_scratch(moves);
    movement
}

fn move_with<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    body: BodyId,
    (mover, moves): (&Mover<D, S>, Option<&mut Moves<D>>),
    velocity: S::Vector,
) -> Result<Movement<S::Vector>, Error> {
    let (physics, store) = (editor.physics, editor.store());
    let index = physics.find_body(store.view, body)?;
    let record = *store.body(index);
    let is_fit = record.kind == BodyKind::Kinematic
        || (record.kind == BodyKind::Dynamic && mover.mass.is_some());
    require(
        is_fit,
        "a character must be a kinematic body, or a dynamic one with a mover that has a mass",
    )?;
    let mut character =
        CharacterShape::new((physics, &store), index, mover.settings(store.scale)?)?;
    mover.mass.map_or(Ok(()), |it| check_mass(it.0).map(drop))?;
    let wanted = store.scale.velocity_in(velocity)?;
    if !store.view.get(physics.ground_anchors).contains_key(&index) {
        editor.arena.ensure_room(Map::<u32, GroundAnchor<D>>::ENTRY_BYTES)?;
    }
    if record.frozen || !record.enabled {
        return Ok(Movement::new(velocity, None, [false; 2]));
    }

    let (up, scale) = (character.settings.up, store.scale);
    // A teleport of the character, or a far one of its ground, parts the two.
    let last = store.view.get(physics.ground_anchors).get(&index).and_then(|anchor| {
        let ground = store.bodies.get(anchor.ground.cast())?;
        let to = ground.pose.apply(anchor.anchor);
        let is_near =
            (to - record.pose.position).is_within(scale.speed_limit() / scale.tick_rate.into());
        let is_left = mover.mass.is_none() && anchor.position != record.pose.position;
        (!is_left && (is_near || anchor.is_airborne)).then_some((*anchor, ground, to))
    });
    let stood = last.filter(|it| !it.0.is_airborne);
    let mut request = Request { velocity: wanted, was_standing: stood.is_some(), carrier: None };
    let mut momentum = Vector::ZERO;
    if mover.mass.is_some() {
        let support = stood.map(|(_, ground, to)| Support {
            velocity: store.velocity_at(ground, to - store.centre(ground)),
            is_movable: ground.is_movable(),
        });
        momentum =
            weight::hand_over_rise(&mut character, &mut request, store.velocity(&record), support);
    } else {
        request.carrier = stood.map(|(anchor, _, to)| (anchor.ground.index(), to));
    }
    let (outcome, is_reused) = match moves {
        None => (character.walk(&request), None),
        Some(moves) => moves.walk(&mut character, &request, editor.arena.reuse_ticks()),
    };
    character.position = outcome.position;
    let pose = Pose::<D, S>(Placement { position: character.position, ..record.pose }).checked()?;
    let (ground, anchor) = outcome.ground.map(|found| character.describe(&found)).unzip();
    let left = last.filter(|it| it.1.kind == BodyKind::Dynamic && mover.mass.is_none());
    let anchor = anchor.or(left.map(|it| GroundAnchor {
        position: pose.position,
        is_airborne: true,
        ..it.0
    }));
    let support = ground.map(|it| Support {
        velocity: Vector(it.velocity.to_components().map(Length::from_fp)),
        is_movable: store.body(it.body.index()).is_movable(),
    });
    let carried = if mover.mass.is_some() {
        momentum
    } else {
        support.map_or(Vector::ZERO, |it| it.velocity)
    };
    let pace = carried
        + wanted
        + character.settings.displacement * SoftFloat::from_int(scale.tick_rate.into());
    let push_force = character.settings.push_force;

    if let Some(mass) = mover.mass {
        let fall = (!request.was_standing).then(|| request.velocity.along(up));
        let velocity = weight::carried(momentum, (support, fall), up, scale);
        weight::set_body(editor, index, (mass.0, velocity), support, outcome.is_passing)?;
    }
    if let Some(is_reused) = is_reused {
        editor.arena.count_reuse(1, is_reused.into());
    }
    set_pose(editor, index, pose);
    if let Some(anchor) = anchor {
        physics.ground_anchors.insert(editor.arena, index, anchor)?;
    } else {
        physics.ground_anchors.remove(editor.arena, &index);
    }
    for found in &outcome.pushes {
        // Its feet push back on what carries it.
        if anchor.is_none_or(|it| it.ground.index() != editor.store().shape(found.shape).body) {
            push_body(editor, found, pace.across(up), push_force);
        }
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
