//! A joint's two frames: making them from anchors and axes, and measuring between them.

use super::{Joint, JointKind, JointOf, record::MAX_ANGLE};
use crate::{
    Error, Pose, Space,
    error::require,
    number::{Direction, Length, Unit, Vector},
    space::{Components, Frame, Orientation, Placement, vector_in},
    store::Store,
};
use fp_math::precise::atan2;

const HALF_TURN: Length = Length(13_493_037_705);
const TURN: Length = Length(26_986_075_409);
const TOO_FAR: &str = "a joint's anchor is more than 4e6 from its body";

/// `angle` plus the whole turns that bring it nearest to `near`.
#[inline]
pub(super) fn unwrapped(angle: Length, near: Length) -> Length {
    angle + TURN * (near - angle + HALF_TURN).0.div_euclid(TURN.0)
}

/// How far a rotation turns about x, or in the plane, in `-π..=π`.
#[inline]
pub(super) fn twist<const D: usize>(rotation: impl Orientation<D>) -> Length {
    let part = |index: usize| i64::from(rotation.components()[index].0);
    Length(match D {
        2 => atan2(part(1), part(0)),
        _ => 2 * atan2(if part(3) < 0 { -part(0) } else { part(0) }, part(3).abs()),
    })
}

/// The angle between two directions, and the axis that turns the first to the second.
#[inline]
pub(super) fn swing<const D: usize>(a: Direction<D>, b: Direction<D>) -> (Length, Direction<D>) {
    let sines = Direction(a.cross(b));
    let axis = Direction::toward(sines.0.map(|it| it.0.into())).unwrap_or_default();
    (Length(atan2(sines.dot(axis).0.into(), a.dot(b).0.into())), axis)
}

/// The axis of the first frame that a joint of this kind slides along.
pub(super) fn slide_axis(kind: JointKind) -> usize {
    usize::from(kind == JointKind::Wheel)
}

/// A rotation that takes x to this direction.
fn along<const D: usize, O: Orientation<D>>(direction: Direction<D>) -> O {
    if D == 2 {
        return O::from_components(&direction.0).unwrap_or(O::IDENTITY);
    }
    let [x, y, z] = [0, 1, D - 1].map(|axis| i64::from(direction[axis].0));
    let one = i64::from(Unit::ONE.0);
    // The shortest turn loses precision toward -x, so that half starts with half a turn about y.
    let parts = if x >= 0 { [0, -z, y, one + x] } else { [y, one - x, 0, -z] };
    Direction::toward(parts).and_then(|it| O::from_components(&it.0)).unwrap_or(O::IDENTITY)
}

fn direction_of<const D: usize>(axis: impl Components<D>) -> Result<Direction<D>, Error> {
    axis.to_direction().ok_or_else(|| Error::invalid("a joint's axis is zero"))
}

/// Frames that are given in their bodies' own.
pub(super) fn checked<const D: usize, S: Space<D>>(
    kind: JointKind,
    frames: [Pose<D, S>; 2],
) -> Result<[Frame<D, S>; 2], Error> {
    let frames = [frames[0].checked()?, frames[1].checked()?];
    require(are_sound::<D, S>(kind, &frames), TOO_FAR).map(|()| frames)
}

pub(super) fn are_sound<const D: usize, S: Space<D>>(
    kind: JointKind,
    [a, b]: &[Frame<D, S>; 2],
) -> bool {
    let first_limit = if kind == JointKind::Target { Length::WORLD } else { Length::SPAN };
    a.is_sound(first_limit) && b.is_sound(Length::SPAN)
}

impl<const D: usize, S: Space<D>> Joint<D, S> {
    /// Its frames within bodies that have these poses.
    pub(super) fn frames(&self, poses: [Frame<D, S>; 2]) -> Result<[Frame<D, S>; 2], Error> {
        let kind = self.options.kind;
        if let Some(frames) = self.local_frames {
            return checked(kind, frames);
        }
        let rotation = self.rotation()?;
        let frame = |side: usize| {
            let position = vector_in("an anchor", self.anchors[side], Length::WORLD)?;
            let mut frame = Placement { position, rotation };
            if (kind, side) != (JointKind::Target, 0) {
                require(poses[side].is_near(&frame), TOO_FAR)?;
                frame = poses[side].locate(&frame);
                frame.rotation = frame.rotation.renormalized();
            }
            Ok::<_, Error>(frame)
        };
        let frames = [frame(0)?, frame(1)?];
        require(are_sound::<D, S>(kind, &frames), TOO_FAR).map(|()| frames)
    }

    /// Of both frames, in the world.
    fn rotation(&self) -> Result<S::Orientation, Error> {
        let slide = self.slide.map(direction_of).transpose()?;
        let axis = self.axis.map_or(Ok(Direction::axis(D - 1)), direction_of)?;
        Ok(match (self.options.kind, slide) {
            (JointKind::Wheel, Some(up)) if D == 2 => {
                along(Direction(core::array::from_fn(|axis| [up[1], -up[0]][axis])))
            }
            (JointKind::Wheel, Some(up)) => {
                let is_square = up.dot(axis).is_within(Unit::per_mille(20));
                require(is_square, "a wheel's axle is not at right angles to its suspension")?;
                let axle: S::Orientation = along(axis);
                let up = axle.inverse().rotate_direction(up);
                let roll = Length(atan2(up[D - 1].0.into(), up[1].0.into()));
                axle.compose(Orientation::from_turn(Direction::axis(0) * roll))
            }
            (_, Some(slide)) => along(slide),
            (JointKind::Revolute | JointKind::Spherical, _) if D == 3 => along(axis),
            _ => Orientation::IDENTITY,
        })
    }
}

/// The offset between two points of the world, held to where products with it cannot overflow.
#[inline]
pub(super) fn offset<const D: usize>(from: Vector<D>, to: Vector<D>) -> Vector<D> {
    let limit = Vector::splat(Length::SPAN * 8);
    (to - from).min(limit).max(-limit)
}

impl<const D: usize, S: Space<D>> Store<'_, D, S> {
    /// A joint's frames, in the world.
    pub(crate) fn joint_frames(&self, joint: &JointOf<D, S>) -> [Frame<D, S>; 2] {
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
pub(super) fn hinge_angle<const D: usize, O: Orientation<D>>(
    [a, b]: [O; 2],
    near: Length,
) -> Length {
    unwrapped(twist(a.inverse().compose(b)), near.clamp(-MAX_ANGLE, MAX_ANGLE))
}
