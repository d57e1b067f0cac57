//! Adding a joint: its frames, from anchors and axes.

use super::builder::Joint;
use crate::{
    foundation::{Direction, Error, JointId, Length, NONE, Unit, require},
    geometry::{Components, Orientation, Placement, PlacementOf, vector_in},
    interface::{pose::Pose, space::Space},
    state::{
        Editor, Interner, JointKind, JointOf, OptionsOf, are_frames_valid, clamped_offset,
        link_joint, update_inertia,
    },
};
use fp_arena::{Pool, State};
use fp_math::precise::atan2;

pub(crate) fn add_joint<const D: usize, S: Space<D>>(
    editor: &mut Editor<'_, D, S>,
    joint: &Joint<D, S>,
) -> Result<JointId, Error> {
    let (physics, store, mut options) = (editor.physics, editor.store(), joint.options);
    joint.fault.clone().map_or(Ok(()), Err)?;
    let [a, b] = joint.bodies.map(|id| physics.find_body(store.view, id));
    let bodies = [a?, b?];
    let has_two = bodies[0] != bodies[1] || options.kind == JointKind::Target;
    require(has_two, "a joint cannot join a body to itself")?;
    let poses = bodies.map(|body| store.body(body).pose);
    let frames = joint.frames(poses)?;
    let [from, to] = [0, 1].map(|side| poses[side].apply(frames[side].position));
    options.rest = joint.rest.unwrap_or_else(|| match options.kind {
        JointKind::Distance => clamped_offset(from, to).length().to_fp(),
        _ => options.rest,
    });
    options.check(store.scale.speed_limit())?;
    let bytes = Pool::<JointOf<D, S>>::SLOT_BYTES + Interner::<OptionsOf<D, S>>::BYTES;
    editor.arena.ensure_room(bytes)?;

    let record = JointOf::<D, S> {
        frames,
        impulses: State::ZERO,
        angle: Length::ZERO,
        user_data: joint.user_data,
        serial: editor.arena[physics.counters].take_serial(),
        bodies,
        next: [NONE; 2],
        previous: [NONE; 2],
        options: physics.joint_options.acquire(editor.arena, options)?,
        ..State::ZERO
    };
    let id = physics.joints.insert(editor.arena, record)?;
    record.linked_sides().for_each(|side| link_joint(editor, id.index(), side));
    editor.refilter_pairs(bodies);
    bodies.into_iter().for_each(|body| update_inertia(editor, body));
    Ok(id.cast())
}

impl<const D: usize, S: Space<D>> Joint<D, S> {
    /// Its frames within bodies that have these poses.
    pub(super) fn frames(
        &self,
        poses: [PlacementOf<D, S>; 2],
    ) -> Result<[PlacementOf<D, S>; 2], Error> {
        let kind = self.options.kind;
        if let Some(frames) = self.local_frames {
            return checked_frames(kind, frames);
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
        require(are_frames_valid::<D, S>(kind, &frames), TOO_FAR).map(|()| frames)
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

/// Frames that are given in their bodies' own.
pub(super) fn checked_frames<const D: usize, S: Space<D>>(
    kind: JointKind,
    frames: [Pose<D, S>; 2],
) -> Result<[PlacementOf<D, S>; 2], Error> {
    let frames = [frames[0].checked()?, frames[1].checked()?];
    require(are_frames_valid::<D, S>(kind, &frames), TOO_FAR).map(|()| frames)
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

const TOO_FAR: &str = "a joint's anchor is more than 4e6 from its body";
