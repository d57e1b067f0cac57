//! A jointed body as a tick begins, in the formats of the lanes.

use super::{
    lane_math::{Factor, UNIT_BITS},
    setup::TURN_BITS,
};
use crate::{
    dynamics::solver::Edge,
    foundation::{Length, NONE, Quad, Unit, Vector, round_shift},
    geometry::{Dimension, Orientation, Placement},
    state::{BodyOf, JointOf, Store, joint_and_side, speed_bound},
};
use core::array;

/// A body that has a joint.
#[derive(Clone, Copy)]
pub(super) struct JointBody<const D: usize> {
    pub rotation: Quad,
    /// From its principal axes to the world's.
    pub axes: Quad,
    /// Each inverse radius of gyration over the greatest.
    pub ratios: Quad,
    /// The [`Factor`] from spin to angle, whether it has several joints, and whether it is calm.
    pub turning: Quad,
    /// As in an [`Edge`].
    pub end: u32,
    pub is_awake: bool,
    pub centre: Vector<D>,
}

#[inline(always)]
fn unit_quad(units: &[Unit]) -> Quad {
    let part = |it: &Unit| round_shift(it.0.into(), Unit::BITS - UNIT_BITS) as i32;
    array::from_fn(|index| units.get(index).map_or(0, part))
}

#[inline(always)]
pub(super) fn rotation_quad<const D: usize>(rotation: impl Orientation<D>) -> Quad {
    unit_quad(rotation.components())
}

impl<const D: usize> JointBody<D> {
    pub(super) const BLANK: Self = Self {
        rotation: [0; 4],
        axes: [0; 4],
        ratios: [0; 4],
        turning: [0, 0, 0, 1],
        end: Edge::IMMOVABLE,
        is_awake: false,
        centre: Vector::ZERO,
    };

    /// A body that does not move in this tick. Its anchor stands for its centre.
    pub(super) fn still(anchor: Vector<D>, rotation: impl Orientation<D>, still_slot: u32) -> Self {
        let end = still_slot | Edge::IMMOVABLE;
        Self { rotation: rotation_quad(rotation), centre: anchor, end, ..Self::BLANK }
    }

    #[inline]
    pub(super) fn awake<S: Dimension<D>>(store: &Store<'_, D, S>, body: &BodyOf<D, S>) -> Self {
        let properties = store.mass_properties(body);
        let turn_per_spin = match D {
            2 => properties.turn_per_spin[0],
            _ => properties.greatest_inverse_gyration * store.scale.length_per_speed,
        };
        let turn = Factor::new(turn_per_spin.shifted(TURN_BITS as i32 - Length::BITS as i32));
        let (first, side) = joint_and_side(body.first_joint);
        let has_several = body.is_movable() && store.joint(first).next[side] != NONE;
        let is_calm = speed_bound(&body.velocity, &body.spin) <= 4 * i64::from(store.scale.swift.0);
        Self {
            rotation: rotation_quad(body.pose.rotation),
            axes: if D == 3 {
                rotation_quad(properties.world_axes(body.pose.rotation))
            } else {
                [0; 4]
            },
            ratios: if D == 3 { unit_quad(&properties.gyration_ratios) } else { [0; 4] },
            turning: [turn.fraction, turn.scale, has_several.into(), is_calm.into()],
            end: if body.is_movable() { body.slot } else { body.slot | Edge::IMMOVABLE },
            is_awake: true,
            centre: store.centre(body),
        }
    }

    #[inline(always)]
    pub(super) fn movable_slot(&self) -> Option<u32> {
        Some(self.end).filter(|end| end & Edge::IMMOVABLE == 0)
    }

    /// Whether it is too slow to whip a chain.
    pub(super) fn is_calm(&self) -> bool {
        self.turning[3] != 0
    }
}

/// One end of a joint, whose body does not move in this tick.
pub(super) fn still_end<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
    side: usize,
    still_slot: u32,
) -> JointBody<D> {
    let is_target = !joint.linked_sides().contains(&side);
    let pose = if is_target { Placement::IDENTITY } else { store.body(joint.bodies[side]).pose };
    JointBody::still(pose.apply(joint.frames[side].position), pose.rotation, still_slot)
}
