//! A joint's record, and the chains that lead from a body to its joints.

use super::options::{JointKind, Options};
use crate::{
    foundation::{JointId, Length, NONE},
    geometry::{Dimension, Placement},
    state::{regions::BodyOf, store::Store},
};
use core::ops::{Index, IndexMut};
use fp_arena::state;

pub(crate) type JointOf<const D: usize, S> = JointRecord<D, <S as Dimension<D>>::Orientation>;
pub(crate) type OptionsOf<const D: usize, S> = Options<<S as Dimension<D>>::Orientation>;

/// One end of a joint: twice the joint's index, plus the side.
pub(crate) type JointEdge = u32;

/// A hinge's count of turns stops here, after 42 million.
pub(crate) const MAX_ANGLE: Length = Length(1 << (28 + Length::BITS));

#[state]
pub(crate) struct JointRecord<const D: usize, O> {
    /// Each in its body's frame. A target joint's first is in the world's.
    pub frames: [Placement<D, O>; 2],
    pub impulses: Impulses<D>,
    /// Near enough to the hinge's angle to tell which turn it is in.
    pub angle: Length,
    pub user_data: u64,
    /// How many shapes and joints the world had made before this one. Joints are solved in this order.
    pub serial: u32,
    /// Whether its mechanism was struck in the last tick.
    pub was_struck: bool,
    /// How far its limits have given way in a jammed loop. Each 8 halves their stiffness.
    pub yielding: u8,
    /// The ticks for which it still counts as strained. Were it soft as its load came down and stiff as that went
    /// up, it would keep the load hopping.
    pub strained_ticks: u8,
    pub spare: u8,
    /// A target joint has its one body twice, and only its second end is in a chain.
    pub bodies: [u32; 2],
    /// For each end, its neighbours in its body's chain.
    pub next: [JointEdge; 2],
    pub previous: [JointEdge; 2],
    pub options: u32,
    /// Above 1, the ticks for which its mechanism is still stiffened before it sleeps. 1 once that is
    /// over, and 0 if it has not happened since the last blow.
    pub settling: u16,
    /// How far open the last tick left it: the number of bits of the speed that closes it in a sub-step,
    /// in sixteenths of a solver unit a second.
    pub strain: u8,
    /// A bit for each side whose body is damped as a limb, until the next search for islands.
    pub limbs: u8,
}

/// Those of the last sub-step, in the order of the joint's rows. The most that a joint has are 5 in
/// 2D and 11 in 3D.
#[state]
pub(crate) struct Impulses<const D: usize> {
    first: [[i64; D]; D],
    last: [i64; 2],
}

impl<const D: usize> Impulses<D> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = i64> {
        self.first.as_flattened().iter().chain(&self.last).copied()
    }
}

impl<const D: usize> Index<usize> for Impulses<D> {
    type Output = i64;

    #[inline(always)]
    fn index(&self, index: usize) -> &i64 {
        self.first.as_flattened().get(index).unwrap_or_else(|| &self.last[index - D * D])
    }
}

impl<const D: usize> IndexMut<usize> for Impulses<D> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut i64 {
        self.first
            .as_flattened_mut()
            .get_mut(index)
            .unwrap_or_else(|| &mut self.last[index - D * D])
    }
}

impl<const D: usize, O> JointRecord<D, O> {
    /// The sides that are in a body's chain.
    pub(crate) fn linked_sides(&self) -> core::ops::Range<usize> {
        usize::from(self.bodies[0] == self.bodies[1])..2
    }
}

/// The joint's index and the side.
#[inline(always)]
pub(crate) fn joint_and_side(end: JointEdge) -> (u32, usize) {
    (end >> 1, end as usize & 1)
}

impl<'a, const D: usize, S: Dimension<D>> Store<'a, D, S> {
    #[inline(always)]
    pub(crate) fn joint(&self, index: u32) -> &'a JointOf<D, S> {
        &self.joints.slots()[index as usize]
    }

    pub(crate) fn joint_id(&self, index: u32) -> JointId {
        self.joints.id_at(index).unwrap_or_default().cast()
    }

    #[inline(always)]
    pub(crate) fn options(&self, joint: &JointOf<D, S>) -> &'a OptionsOf<D, S> {
        &self.joint_options[joint.options as usize].value
    }

    /// The index of each of a body's joints, the newest first, and the side that the body is on.
    #[inline(always)]
    pub(crate) fn joints_of(
        &self,
        body: &BodyOf<D, S>,
    ) -> impl Iterator<Item = (u32, usize)> + use<'a, D, S> {
        let (joints, mut next) = (self.joints.slots(), body.first_joint);
        core::iter::from_fn(move || {
            (next != NONE).then(|| {
                let (index, side) = joint_and_side(next);
                next = joints[index as usize].next[side];
                (index, side)
            })
        })
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub(crate) fn is_joint_between(&self, a: u32, b: u32) -> bool {
        let exempts = |(index, side): (u32, usize), other: u32| {
            let joint = self.joint(index);
            joint.bodies[1 - side] == other && !self.options(joint).collide_connected
        };
        // It would be in both chains, so the shorter one ends the search.
        let mut both = self.joints_of(self.body(a)).zip(self.joints_of(self.body(b)));
        both.any(|(of_a, of_b)| exempts(of_a, b) || exempts(of_b, a))
    }

    /// The bodies that its joints make a body share an island with.
    #[inline]
    pub(crate) fn tied_to(&self, body: u32) -> impl Iterator<Item = u32> {
        self.joints_of(self.body(body)).filter_map(|(index, side)| {
            let joint = self.joint(index);
            (self.options(joint).kind != JointKind::Ignore).then_some(joint.bodies[1 - side])
        })
    }
}

/// No impulse passes this: 32,768 solver units a second.
pub(crate) const MAX_IMPULSE: i64 = 1 << 47;
