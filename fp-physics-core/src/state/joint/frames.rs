//! A joint's two frames: where they are in the world, and the angles between them.

use super::{
    options::JointKind,
    record::{JointOf, MAX_ANGLE},
};
use crate::{
    foundation::{Direction, Length, Vector},
    geometry::{Dimension, Orientation, PlacementOf},
    state::store::Store,
};
use fp_math::precise::atan2;

const HALF_TURN: Length = Length(13_493_037_705);
const TURN: Length = Length(26_986_075_409);

/// `angle` plus the whole turns that bring it nearest to `near`.
#[inline]
pub(crate) fn unwrapped(angle: Length, near: Length) -> Length {
    angle + TURN * (near - angle + HALF_TURN).0.div_euclid(TURN.0)
}

/// How far a rotation turns about x, or in the plane, in `-π..=π`.
#[inline]
pub(crate) fn twist<const D: usize>(rotation: impl Orientation<D>) -> Length {
    let part = |index: usize| i64::from(rotation.components()[index].0);
    Length(match D {
        2 => atan2(part(1), part(0)),
        _ => 2 * atan2(if part(3) < 0 { -part(0) } else { part(0) }, part(3).abs()),
    })
}

/// The angle between two directions, and the axis that turns the first to the second.
#[inline]
pub(crate) fn swing<const D: usize>(a: Direction<D>, b: Direction<D>) -> (Length, Direction<D>) {
    let sines = Direction(a.cross(b));
    let axis = Direction::toward(sines.0.map(|it| it.0.into())).unwrap_or_default();
    (Length(atan2(sines.dot(axis).0.into(), a.dot(b).0.into())), axis)
}

/// The axis of the first frame that a joint of this kind slides along.
pub(crate) fn slide_axis(kind: JointKind) -> usize {
    usize::from(kind == JointKind::Wheel)
}

pub(crate) fn are_frames_valid<const D: usize, S: Dimension<D>>(
    kind: JointKind,
    [a, b]: &[PlacementOf<D, S>; 2],
) -> bool {
    let first_limit = if kind == JointKind::Target { Length::WORLD } else { Length::SPAN };
    a.is_valid(first_limit) && b.is_valid(Length::SPAN)
}

/// The offset between two points of the world, held to where products with it cannot overflow.
#[inline]
pub(crate) fn clamped_offset<const D: usize>(from: Vector<D>, to: Vector<D>) -> Vector<D> {
    let limit = Vector::splat(Length::SPAN * 8);
    (to - from).min(limit).max(-limit)
}

impl<const D: usize, S: Dimension<D>> Store<'_, D, S> {
    /// A joint's frames, in the world.
    pub(crate) fn joint_frames(&self, joint: &JointOf<D, S>) -> [PlacementOf<D, S>; 2] {
        let options = self.options(joint);
        let [mut a, b] = joint.frames;
        if options.kind == JointKind::Wheel {
            a.rotation = a.rotation.compose(options.aim);
        }
        if options.kind != JointKind::Target {
            a = self.body(joint.bodies[0]).pose.compose(&a);
        }
        [a, self.body(joint.bodies[1]).pose.compose(&b)]
    }
}

/// The angle of a hinge whose frames are turned so in the world, and whose last was `near`.
#[inline]
pub(crate) fn hinge_angle<const D: usize, O: Orientation<D>>(
    [a, b]: [O; 2],
    near: Length,
) -> Length {
    unwrapped(twist(a.inverse().compose(b)), near.clamp(-MAX_ANGLE, MAX_ANGLE))
}
