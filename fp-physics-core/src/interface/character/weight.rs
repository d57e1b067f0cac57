//! A character that has a mass. Its body is dynamic, so the solver trades momentum with it.
//!
//! The body's velocity is what others have given it, and the step moves it by that. A move adds the character's own.
//! Falling stays with the game, so speed along `up` is handed over to the move's velocity. The body feels gravity only
//! while it stands on something that can give way.

use super::{slide::CharacterShape, walk::Request};
use crate::{
    foundation::{Direction, Error, Length, SoftFloat, Vector},
    interface::{body::set_body_settings, space::Space},
    state::{BodyKind, BodySettings, Editor, Locks, Scale, clamped_velocity},
};
use fp_math::Fp;

/// In m/s²: how fast its feet bring it to the speed of ground that does not give way.
const FOOTING: i64 = 20;

/// What it stands on.
#[derive(Clone, Copy)]
pub(super) struct Support<const D: usize> {
    /// Of the point under it.
    pub velocity: Vector<D>,
    pub is_movable: bool,
}

/// Before a move: hands the body's speed along `up` over to the request, unless it is that of its ground. Returns the
/// velocity that is left.
pub(super) fn hand_over_rise<const D: usize, S: Space<D>>(
    character: &mut CharacterShape<'_, D, S>,
    request: &mut Request<D>,
    velocity: Vector<D>,
    support: Option<Support<D>>,
) -> Vector<D> {
    let (up, store) = (character.settings.up, character.world.1);
    let (rise, own_rise) = (velocity.along(up), request.velocity.along(up));
    let is_from = |ground: &Vector<D>| rise - ground.along(up) < store.scale.metre;
    if support.is_some_and(|it| is_from(&it.velocity)) {
        return velocity;
    }
    // In the air its body stands still, so a lift may have struck it, or caught up with it, in the step.
    let lift = (support.is_none() && rise.max(own_rise) > Length::ZERO)
        .then(|| character.ground_below())
        .flatten();
    let lift = lift.map(|it| {
        let body = store.owner(it.shape);
        store.velocity_at(body, it.separation.point - store.centre(body))
    });
    match lift.filter(is_from) {
        Some(lift) if own_rise <= lift.along(up) => {
            (request.velocity, request.was_standing) = (request.velocity.across(up), true);
            return velocity;
        }
        Some(_) => {}
        None => {
            let limit = Vector::splat(store.scale.speed_limit());
            request.velocity = (request.velocity + up * rise).min(limit).max(-limit);
        }
    }
    velocity.across(up)
}

/// After a move: the body's new velocity. `fall` is the move's along `up`, if it began in the air.
pub(super) fn carried<const D: usize>(
    velocity: Vector<D>,
    (support, fall): (Option<Support<D>>, Option<Length>),
    up: Direction<D>,
    scale: &Scale,
) -> Vector<D> {
    match support {
        None => velocity,
        // The solver lands it, and its contact's friction carries it.
        Some(Support { is_movable: true, .. }) => velocity + up * fall.unwrap_or_default(),
        Some(Support { velocity: ground, .. }) => {
            let (slip, braking) =
                ((velocity - ground).across(up), scale.metre * FOOTING / scale.tick_rate.into());
            ground
                + slip
                    .direction()
                    .map_or(slip, |it| it * (slip.length() - braking).max(Length::ZERO))
        }
    }
}

/// Gives its body that velocity, and the settings that a mass needs.
pub(super) fn set_body<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    index: u32,
    (mass, velocity): (SoftFloat, Vector<D>),
    support: Option<Support<D>>,
    passes_one_way: bool,
) -> Result<(), Error> {
    let store = editor.store();
    let old = *store.body_settings(store.body(index));
    let gravity_scale = if support.is_some_and(|it| it.is_movable) { Fp::ONE } else { Fp::ZERO };
    let locks = old.locks | Locks::ROTATION;
    let settings = BodySettings { mass, gravity_scale, passes_one_way, locks, ..old };
    let velocity = velocity.0.map(|it| store.scale.speed_of(it));
    set_body_settings(editor, index, BodyKind::Dynamic, settings)?;
    let velocity = clamped_velocity(velocity, BodyKind::Dynamic, &settings);
    if velocity != editor.body(index).velocity {
        editor.set_speeds(index, velocity, editor.body(index).spin);
    }
    Ok(())
}
