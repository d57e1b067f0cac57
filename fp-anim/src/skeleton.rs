//! Bones, the sockets on them, and the hitboxes that sockets carry.

use crate::{
    Error,
    error::ensure,
    names::{Names, check_name},
    spatial::{self, check_point, unit},
};
use alloc::{format, string::String, vec::Vec};
use fp_math::{Fp, Quat, Transform3, Vec3};
use serde::{Deserialize, Serialize};

/// A hierarchy of rigid bones. In 2D, z is 0 and rotations are about z.
///
/// It is checked when its [`Machine`](crate::Machine) is built.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Skeleton {
    /// Each after its parent.
    pub bones: Vec<Bone>,
    /// Named places on the bones.
    pub sockets: Vec<Socket>,
}

/// A frame that clips can move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bone {
    /// What clips and sockets call it.
    pub name: String,
    /// An earlier bone, or `None` for the character's own frame.
    pub parent: Option<String>,
    /// At rest, in the parent's frame.
    #[serde(default, deserialize_with = "spatial::read")]
    pub translation: Vec3,
    /// At rest, in the parent's frame.
    #[serde(default, deserialize_with = "spatial::read")]
    pub rotation: Quat,
}

/// A frame fixed to a bone, for a weapon, a muzzle or hitboxes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Socket {
    /// What the game calls it.
    pub name: String,
    /// The bone that carries it.
    pub bone: String,
    /// In the bone's frame.
    #[serde(default, deserialize_with = "spatial::read")]
    pub translation: Vec3,
    /// In the bone's frame.
    #[serde(default, deserialize_with = "spatial::read")]
    pub rotation: Quat,
    /// The shapes that it carries.
    #[serde(default)]
    pub hitboxes: Vec<Hitbox>,
}

/// A capsule from a socket's origin, or a ball around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hitbox {
    /// What the game calls it. Several may share a name.
    pub name: String,
    /// Above 0.
    pub radius: Fp,
    /// The centre of the capsule's other cap, in the socket's frame. Zero makes a ball.
    #[serde(default, deserialize_with = "spatial::read")]
    pub end: Vec3,
    /// The window that turns it on, or `None` if it is always on.
    pub window: Option<String>,
}

impl Skeleton {
    /// The most bones, and the most sockets.
    pub const MAX_BONES: u16 = 1024;
    /// The most bones from a root to a leaf.
    pub const MAX_DEPTH: u16 = 128;

    /// Adds a bone.
    #[must_use]
    pub fn bone(mut self, bone: Bone) -> Self {
        self.bones.push(bone);
        self
    }

    /// Adds a socket.
    #[must_use]
    pub fn socket(mut self, socket: Socket) -> Self {
        self.sockets.push(socket);
        self
    }
}

impl Bone {
    /// A bone with no parent, at the origin.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), parent: None, translation: Vec3::ZERO, rotation: Quat::IDENTITY }
    }

    /// Sets the parent.
    #[must_use]
    pub fn parent(self, parent: &str) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    /// Sets the translation at rest.
    #[must_use]
    pub fn at(self, translation: Vec3) -> Self {
        Self { translation, ..self }
    }

    /// Sets the rotation at rest.
    #[must_use]
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    pub(crate) fn rest(&self) -> Transform3 {
        Transform3::new(self.translation, self.rotation)
    }
}

impl Socket {
    /// A socket at a bone's origin.
    pub fn new(name: &str, bone: &str) -> Self {
        let (translation, rotation) = (Vec3::ZERO, Quat::IDENTITY);
        Self { name: name.into(), bone: bone.into(), translation, rotation, hitboxes: Vec::new() }
    }

    /// Sets the translation.
    #[must_use]
    pub fn at(self, translation: Vec3) -> Self {
        Self { translation, ..self }
    }

    /// Sets the rotation.
    #[must_use]
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Adds a hitbox.
    #[must_use]
    pub fn hitbox(mut self, hitbox: Hitbox) -> Self {
        self.hitboxes.push(hitbox);
        self
    }

    fn check(&mut self, bones: &Names) -> Result<u16, Error> {
        check_point(self.translation)?;
        self.rotation = unit(self.rotation)?;
        for Hitbox { name, radius, end, .. } in &self.hitboxes {
            check_name("hitbox", name)?;
            ensure!(
                radius.is_positive(),
                "hitbox {name:?} has radius {radius}, which is not above 0"
            );
            check_point(end.abs().max(Vec3::splat(*radius)))?;
        }
        bones.find(&self.bone)
    }
}

impl Hitbox {
    /// A ball around the socket.
    pub fn ball(name: &str, radius: Fp) -> Self {
        Self::capsule(name, radius, Vec3::ZERO)
    }

    /// A capsule from the socket to `end`.
    pub fn capsule(name: &str, radius: Fp, end: Vec3) -> Self {
        Self { name: name.into(), radius, end, window: None }
    }

    /// Turns it on only in this window of the playing clip.
    #[must_use]
    pub fn during(self, window: &str) -> Self {
        Self { window: Some(window.into()), ..self }
    }
}

/// A skeleton's names, resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rig {
    pub(crate) bones: Names,
    pub(crate) sockets: Names,
    /// By bone.
    pub(crate) parents: Vec<Option<u16>>,
    /// By socket.
    pub(crate) socket_bones: Vec<u16>,
}

impl Rig {
    /// Checks the skeleton, and normalises its rotations.
    pub(crate) fn new(skeleton: &mut Skeleton) -> Result<Self, Error> {
        let limit = Skeleton::MAX_BONES;
        let bones = Names::new("bone", limit, skeleton.bones.iter().map(|it| &it.name))?;
        let sockets = Names::new("socket", limit, skeleton.sockets.iter().map(|it| &it.name))?;
        let mut depths = Vec::new();
        let parents = skeleton.bones.iter_mut().map(|bone| {
            link(bone, &bones, &mut depths).map_err(|it| it.within(format!("bone {:?}", bone.name)))
        });
        let socket_bones = skeleton.sockets.iter_mut().map(|socket| {
            socket.check(&bones).map_err(|it| it.within(format!("socket {:?}", socket.name)))
        });
        let parents = parents.collect::<Result<_, _>>()?;
        let socket_bones = socket_bones.collect::<Result<_, _>>()?;
        Ok(Self { bones, sockets, parents, socket_bones })
    }
}

/// Checks a bone, appends its depth to those of the earlier ones, and returns its parent.
fn link(bone: &mut Bone, bones: &Names, depths: &mut Vec<u16>) -> Result<Option<u16>, Error> {
    check_point(bone.translation)?;
    bone.rotation = unit(bone.rotation)?;
    let Some(name) = &bone.parent else {
        depths.push(1);
        return Ok(None);
    };
    let parent = bones.find(name)?;
    ensure!(usize::from(parent) < depths.len(), "its parent {name:?} must be listed before it");
    let (depth, limit) = (depths[usize::from(parent)] + 1, Skeleton::MAX_DEPTH);
    ensure!(depth <= limit, "it passes the limit of {limit} bones in a chain");
    depths.push(depth);
    Ok(Some(parent))
}
