//! Finds the bodies that tremble on the spot, which may sleep though they never slow down enough.
//!
//! Contacts and joints are springs with little damping in their slowest modes, and a tick's Jacobians
//! lag behind a rocking body. Either can keep up a small vibration for ever.

use super::islands::PERIOD;
use crate::{
    foundation::{Length, NONE},
    geometry::{Dimension, Orientation},
    state::{
        BodyKind, BodyOf, Editor, MassPropertiesOf, Scale, Tremor, joint_and_side, speed_bound,
    },
};

/// How long a body must keep its place.
const SECONDS: u32 = 2;
/// How far it may stray, in [`step`]s: 2.5 cm, or a fifth of a small body's reach. A large one may stray by a
/// fortieth of its reach, up to the 10 cm that it could creep and still count as at rest.
const MAX_STRAY: u8 = 13;
/// In speeds of rest: 40 cm/s, at which a ball bounces 8 mm high. A light link between heavy ones shakes faster.
const MAX_SPEED: i64 = 8;
/// A body that moves further than this in a tick, in [`step`]s, could wrap round between two checks.
const MAX_TRAVEL: i64 = 16;

/// Whether a body has kept its place for long enough.
pub(super) fn only_trembles(tremor: &Tremor, scale: &Scale) -> bool {
    u32::from(tremor.checks) * PERIOD as u32 >= SECONDS * scale.tick_rate
}

/// Compares each awake body with its place, every [`PERIOD`] ticks.
pub(super) fn follow_tremors<const D: usize, S: Dimension<D>>(world: &mut Editor<'_, D, S>) {
    let physics = world.physics;
    let ((bodies,), rest) = world.arena.lend((physics.bodies,));
    let (mut bodies, scale) = (bodies.into_tracked_slots(), rest.get(physics.scale));
    let mass_properties = rest.get(physics.mass_properties.entries).slots();
    let joints = rest.get(physics.joints).slots();
    for &index in &rest.get(physics.awake)[..rest.get(physics.counters).awake as usize] {
        let body = &mut bodies[index as usize];
        let properties = &mass_properties[body.profile as usize].value;
        // A small body on a long arm moves with its mechanism.
        let (joint, side) = joint_and_side(body.first_joint);
        let arm = joints.get(joint as usize).map(|it| it.frames[side].position - properties.centre);
        let step = step(properties.reach.max(arm.unwrap_or_default().max_abs()), scale);
        let travel =
            |speed: i64| Length(scale.length_per_speed.scale(speed * i64::from(scale.sub_steps)));
        let fastest = body.velocity.iter().map(|it| it.0.unsigned_abs()).max().unwrap_or(0);
        if body.kind != BodyKind::Dynamic
            || (body.first_joint == NONE && travel(fastest.into()) > scale.rest_travel * MAX_SPEED)
            || travel(speed_bound(&body.velocity, &body.spin)) > step * MAX_TRAVEL
        {
            body.tremor.checks = 0;
            continue;
        }
        let (place, old) = (place::<D, S>(body, properties, step), &mut body.tremor);
        let is_near = |(new, old): (&i8, i8)| new.wrapping_sub(old).unsigned_abs() <= MAX_STRAY;
        if old.checks > 0 && place.iter().zip(old.place).all(is_near) {
            old.checks = old.checks.saturating_add(1);
        } else {
            *old = Tremor { place, checks: 1 };
        }
    }
}

/// The unit of a body's place.
fn step(reach: Length, scale: &Scale) -> Length {
    (reach.clamp(scale.metre, scale.metre * 4) / 512).min(reach / 64).max(Length(1))
}

/// Its position, and its rotation as it moves the body's outermost points, each modulo 256 steps.
fn place<const D: usize, S: Dimension<D>>(
    body: &BodyOf<D, S>,
    properties: &MassPropertiesOf<D, S>,
    step: Length,
) -> [i8; 7] {
    // A quaternion holds half of the angle.
    let radius = properties.reach * (D as i64 - 1);
    let turned = body.pose.rotation.components().iter().map(|&it| radius * it);
    let mut place = [0; 7];
    for (wrapped, length) in place.iter_mut().zip(body.pose.position.0.into_iter().chain(turned)) {
        *wrapped = length.0.div_euclid(step.0) as i8;
    }
    place
}
