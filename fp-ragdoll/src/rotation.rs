//! Between a skeleton's transforms, which are always in 3D, and a world's poses.

use fp_math::{Fp, Quat, Rot2, Transform3, Vec3};
use fp_physics_core::{Components, Pose, Space};

/// A world's rotation: `Rot2` or `Quat`. It is not for other types to implement.
pub trait Rotation {
    #[doc(hidden)]
    fn from_quat(rotation: Quat) -> Self;
    #[doc(hidden)]
    fn to_quat(self) -> Quat;
}

impl Rotation for Quat {
    fn from_quat(rotation: Quat) -> Self {
        rotation
    }

    fn to_quat(self) -> Quat {
        self
    }
}

impl Rotation for Rot2 {
    fn from_quat(rotation: Quat) -> Self {
        Self::from_angle(twist(rotation, Vec3::Z))
    }

    fn to_quat(self) -> Quat {
        Quat::from_rotation_z(self.to_angle())
    }
}

/// Half a turn about y, which makes a flat figure face the other way.
pub(crate) const ABOUT_FACE: Quat = Quat::from_xyzw(Fp::ZERO, Fp::ONE, Fp::ZERO, Fp::ZERO);

/// The part of a rotation that is about a unit axis, from -π to π.
pub(crate) fn twist(rotation: Quat, axis: Vec3) -> Fp {
    let (sine, cosine) = (rotation.xyz().dot(axis), rotation.to_array()[3]);
    (if cosine < Fp::ZERO { (-sine).atan2(-cosine) } else { sine.atan2(cosine) }) * 2
}

pub(crate) fn vector<const D: usize, S: Space<D>>(vector: Vec3) -> S::Vector {
    Components::from_padded(vector.to_array())
}

pub(crate) fn to_pose<const D: usize, S: Space<D, Rotation: Rotation>>(
    transform: Transform3,
) -> Pose<D, S> {
    Pose::new(vector::<D, S>(transform.translation), Rotation::from_quat(transform.rotation))
}

pub(crate) fn to_transform<const D: usize, S: Space<D, Rotation: Rotation>>(
    pose: Pose<D, S>,
) -> Transform3 {
    Transform3::new(Vec3::from_array(pose.position().to_padded()), pose.rotation().to_quat())
}
