//! Describing a limb.

use alloc::string::String;
use fp_math::{Fp, Vec3, fp};
use fp_physics_core::Mass;

/// How a limb may turn on the one that it hangs from. Angles count from the skeleton's rest pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Freedom {
    Socket { swing: Fp, twist: Fp },
    Hinge { axis: Vec3, limits: [Fp; 2] },
}

/// A bone that gets a body: a capsule from the bone's origin. It hangs from the nearest limb above it in the skeleton.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limb {
    pub(crate) bone: String,
    pub(crate) radius: Fp,
    pub(crate) end: Option<Vec3>,
    pub(crate) mass: Option<Mass>,
    pub(crate) freedom: Freedom,
}

impl Limb {
    /// It reaches to the middle of the bone's children, and is a ball if there are none. It may swing by 0.8 radians
    /// and twist by 0.4.
    pub fn new(bone: &str, radius: Fp) -> Self {
        let freedom = Freedom::Socket { swing: fp!(0.8), twist: fp!(0.4) };
        Self { bone: bone.into(), radius, end: None, mass: None, freedom }
    }

    /// The middle of the capsule's other end, in the bone's frame.
    pub fn end(self, end: Vec3) -> Self {
        Self { end: Some(end), ..self }
    }

    /// By default it is as dense as water, and in 2D 20 cm thick.
    pub fn mass(self, mass: Mass) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// How far it may swing any way and twist either way, each from 0 to π. In 2D it only swings.
    pub fn socket(self, swing: Fp, twist: Fp) -> Self {
        Self { freedom: Freedom::Socket { swing, twist }, ..self }
    }

    /// It turns only about an axis of the bone's frame, counter-clockwise from `low` to `high`, as a knee does. In 2D
    /// the axis is z or -z.
    pub fn hinge(self, axis: Vec3, low: Fp, high: Fp) -> Self {
        Self { freedom: Freedom::Hinge { axis, limits: [low, high] }, ..self }
    }
}
