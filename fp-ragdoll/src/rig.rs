//! The limbs of a skeleton, and a ragdoll that is made of them.

use crate::{
    limb::{Freedom, Limb},
    rotation::{ABOUT_FACE, Rotation, to_transform, twist},
};
use alloc::{format, vec::Vec};
use core::borrow::BorrowMut;
use fp_anim::Skeleton;
use fp_arena::{Arena, AsView, state};
use fp_math::{Fp, Quat, Transform3, Vec3, fp};
use fp_physics_core::{BodyId, Error, Filter, JointId, JointKind, Space, World};

const MAX_LIMBS: usize = 24;
/// No coordinate of a pose may pass this, as none of a body's may.
const WORLD: Fp = fp!(1_050_000_000);

/// A limb, placed in its skeleton.
#[derive(Clone, Debug)]
pub(crate) struct PlacedLimb {
    pub limb: Limb,
    pub bone: usize,
    /// The limb that it hangs from, which comes before it.
    pub parent: Option<usize>,
    /// In the bone's frame.
    pub end: Vec3,
    /// From the parent's bone to this one, at rest.
    pub rest: Quat,
}

/// Which bones of a skeleton get bodies. It holds no state, so one serves every ragdoll of that skeleton.
///
/// A *pose* here has a transform for each bone of the skeleton, as `AnimatorRef::pose` gives.
#[derive(Clone, Debug)]
pub struct Rig {
    /// In the order of their bones.
    pub(crate) limbs: Vec<PlacedLimb>,
    /// By bone, the limb that carries it.
    carriers: Vec<usize>,
    pub(crate) filter: Filter,
}

/// The bodies and joints of one ragdoll. Keep it in the arena, beside the rest of a character's state.
#[state]
pub struct Ragdoll {
    pub(crate) bodies: [BodyId; MAX_LIMBS],
    /// Each limb's to its parent.
    pub(crate) joints: [JointId; MAX_LIMBS],
    /// In 2D: whether each body is its bone turned [`ABOUT_FACE`], to bring it back into the plane.
    pub(crate) is_mirrored: bool,
}

impl Ragdoll {
    /// From a bone's frame to its body's, and back.
    fn facing(&self) -> Quat {
        if self.is_mirrored { ABOUT_FACE } else { Quat::IDENTITY }
    }

    /// A body for each limb, in the order of their bones.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + use<> {
        self.bodies.into_iter().take_while(|&it| it != BodyId::default())
    }

    /// Removes those of its bodies that are still there, with their joints.
    pub fn remove<const D: usize, S: Space<D>>(
        self,
        world: &mut World<D, S, impl BorrowMut<Arena>>,
    ) {
        self.bodies().for_each(|body| _ = world.remove_body(body));
    }
}

pub(crate) fn invalid(cause: impl core::fmt::Display) -> Error {
    Error::invalid(format_args!("{cause}"))
}

impl Rig {
    /// From 1 to 24 limbs, in any order. All must hang from one of them.
    pub fn new(skeleton: &Skeleton, limbs: impl IntoIterator<Item = Limb>) -> Result<Self, Error> {
        let bones = &skeleton.bones;
        let find = |name: &str, before: usize| {
            let found = bones[..before].iter().position(|it| it.name == name);
            found.ok_or_else(|| {
                invalid(format!("the skeleton has no bone {name:?}, or has it after its child"))
            })
        };
        let mut by_bone: Vec<Option<Limb>> = bones.iter().map(|_| None).collect();
        for (limb, count) in limbs.into_iter().zip(1..) {
            if count > MAX_LIMBS {
                return Err(invalid("a ragdoll has at most 24 limbs"));
            }
            if let Some(Limb { bone, .. }) = by_bone[find(&limb.bone, bones.len())?].replace(limb) {
                return Err(invalid(format!("bone {bone:?} has two limbs")));
            }
        }

        let mut limbs: Vec<PlacedLimb> = Vec::new();
        // By bone: the nearest limb at or above it, and its rotation from that at rest.
        let mut above: Vec<Option<(usize, Quat)>> = Vec::new();
        for (index, (bone, limb)) in bones.iter().zip(by_bone).enumerate() {
            let parent = bone
                .parent
                .as_ref()
                .map(|name| find(name, index))
                .transpose()?
                .and_then(|it| above[it]);
            let rotation = bone.rotation.try_normalize().unwrap_or(Quat::IDENTITY);
            let parent = parent.map(|(limb, rest)| (limb, (rest * rotation).normalize()));
            let Some(limb) = limb else {
                above.push(parent);
                continue;
            };
            if parent.is_none() && !limbs.is_empty() {
                return Err(invalid(format!(
                    "limb {:?} hangs from no other: give a bone above it a limb",
                    bone.name
                )));
            }
            if matches!(limb.freedom, Freedom::Hinge { axis: Vec3::ZERO, .. }) {
                return Err(invalid(format!("limb {:?} has a hinge with no axis", bone.name)));
            }
            let children = || bones.iter().filter(|it| it.parent.as_ref() == Some(&bone.name));
            let middle = || children().map(|it| it.translation / children().count() as i32).sum();
            above.push(Some((limbs.len(), Quat::IDENTITY)));
            let (end, rest) =
                (limb.end.unwrap_or_else(middle), parent.map_or(Quat::IDENTITY, |it| it.1));
            limbs.push(PlacedLimb { limb, bone: index, parent: parent.map(|it| it.0), end, rest });
        }
        if limbs.is_empty() {
            return Err(invalid("a ragdoll needs a limb"));
        }
        Ok(Self {
            limbs,
            carriers: above.iter().map(|it| it.map_or(0, |it| it.0)).collect(),
            filter: Filter::default(),
        })
    }

    /// What its ragdolls collide with. By default that is everything, their own other limbs too.
    #[must_use]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The body of the limb that carries a bone, such as the one that a shot has hit.
    pub fn body(&self, ragdoll: &Ragdoll, bone: usize) -> Option<BodyId> {
        self.carriers.get(bone).map(|&limb| ragdoll.bodies[limb])
    }

    pub(crate) fn check_pose(&self, pose: &[Transform3]) -> Result<(), Error> {
        if pose.len() != self.carriers.len() {
            return Err(invalid(format!(
                "a pose has {} bones, and the skeleton {}",
                pose.len(),
                self.carriers.len()
            )));
        }
        let is_sound = |it: &Transform3| {
            it.translation.to_array().iter().all(|it| (-WORLD..=WORLD).contains(it))
                && it.rotation.to_array().iter().all(|it| (fp!(-2)..=fp!(2)).contains(it))
                && (it.rotation.length() - Fp::ONE).abs() < fp!(0.05)
        };
        match pose.iter().position(|it| !is_sound(it)) {
            None => Ok(()),
            Some(bone) => Err(invalid(format!(
                "bone {bone} of a pose is outside the world, or its rotation is not of length 1"
            ))),
        }
    }

    /// Moves the bones of a `pose` to where the ragdoll has them, in the world. A bone that is no limb keeps its place
    /// on the limb that carries it, so fingers can go on playing a clip. In 2D a bone keeps its z.
    pub fn read_pose<const D: usize, S: Space<D, Rotation: Rotation>>(
        &self,
        world: &World<D, S, impl AsView>,
        ragdoll: &Ragdoll,
        pose: &mut [Transform3],
    ) -> Result<(), Error> {
        self.check_pose(pose)?;
        let mut frames = [[Transform3::IDENTITY; 2]; MAX_LIMBS];
        for ((index, limb), body) in self.limbs.iter().enumerate().zip(ragdoll.bodies) {
            frames[index] = match (world.body(body), limb.parent) {
                // A limb whose body has been removed stays on its parent.
                (Err(_), Some(parent)) => frames[parent],
                (body, _) => {
                    let (given, facing) =
                        (pose[limb.bone], Transform3::from_rotation(ragdoll.facing()));
                    let mut simulated = to_transform(body?.pose()) * facing;
                    if D == 2 {
                        simulated.translation.z = given.translation.z;
                    }
                    [given, simulated]
                }
            };
        }
        for (bone, &limb) in pose.iter_mut().zip(&self.carriers) {
            let [given, simulated] = frames[limb];
            *bone = simulated * given.inverse_mul(*bone);
        }
        Ok(())
    }

    /// Has each joint pull toward its angle in a `pose`, until the next call. `hertz` is the stiffness: 5 is feeble, 20
    /// holds a pose up, and 0 lets go. Where the ragdoll is as a whole is left to the physics.
    pub fn drive<const D: usize, S: Space<D, Rotation: Rotation>>(
        &self,
        world: &mut World<D, S, impl BorrowMut<Arena> + AsView>,
        ragdoll: &Ragdoll,
        pose: &[Transform3],
        hertz: Fp,
    ) -> Result<(), Error> {
        self.check_pose(pose)?;
        if !(Fp::ZERO..=fp!(1000)).contains(&hertz) {
            return Err(invalid(format!(
                "a ragdoll's stiffness is {hertz} Hz, and must be from 0 to 1000"
            )));
        }
        let facing = ragdoll.facing();
        for (limb, joint) in self.limbs.iter().zip(ragdoll.joints) {
            // A limb may have been cut off.
            let (Some(parent), Ok(mut joint)) = (limb.parent, world.joint_mut(joint)) else {
                continue;
            };
            let [first, second] = joint.as_ref().local_frames().map(|it| it.rotation().to_quat());
            let wanted = (pose[self.limbs[parent].bone].rotation * facing * first).inverse()
                * pose[limb.bone].rotation
                * facing
                * second;
            joint.set_spring(hertz, Fp::ONE)?;
            match joint.as_ref().kind() {
                JointKind::Revolute => {
                    joint.set_rest(twist(wanted, if D == 2 { Vec3::Z } else { Vec3::X }))?
                }
                _ => joint.set_rest_rotation(Rotation::from_quat(wanted))?,
            }
        }
        Ok(())
    }
}
