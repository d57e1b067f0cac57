//! Poses as glam types, for drawing. Nothing here may reach a simulation.

#![allow(clippy::disallowed_types, clippy::float_arithmetic)]

use super::{pose::Pose, space::Space};
use crate::{
    foundation::{Length, Unit},
    geometry::Orientation,
};
use core::array;
use fp_math::{Fp, Vec2, Vec3};

impl<const D: usize, S: Space<D>> Pose<D, S> {
    /// The pose to draw a fraction of a tick on from this one to `next`.
    #[must_use]
    pub fn interpolate(self, next: Self, fraction: f32) -> Self {
        self.lerp(next, Fp::from_raw((fraction * 65536.0) as i64))
    }

    /// The position, from an origin, and the rotation's components.
    fn floats<const N: usize>(self, origin: S::Vector) -> ([f32; D], [f32; N]) {
        let placement = self.to_placement();
        let offset = placement.position - Self::at(origin).0.position;
        let components = placement.rotation.components();
        (
            offset.0.map(|it| it.0 as f32 / Length::ONE.0 as f32),
            array::from_fn(|index| components[index].0 as f32 / Unit::ONE.0 as f32),
        )
    }
}

impl<S: Space<2, Vector = Vec2>> Pose<2, S> {
    /// The position relative to `origin`, and the angle. With the camera's position as the origin,
    /// floats stay precise however far out it is.
    pub fn to_glam(self, origin: Vec2) -> (glam::Vec2, f32) {
        let angle = self.to_placement().rotation.to_turn()[0];
        (self.floats::<0>(origin).0.into(), angle.0 as f32 / Length::ONE.0 as f32)
    }
}

impl<S: Space<3, Vector = Vec3>> Pose<3, S> {
    /// The position relative to `origin`, and the rotation. With the camera's position as the
    /// origin, floats stay precise however far out it is.
    pub fn to_glam(self, origin: Vec3) -> (glam::Vec3, glam::Quat) {
        let (position, rotation) = self.floats(origin);
        (position.into(), glam::Quat::from_array(rotation))
    }
}

impl<S: Space<2, Vector = Vec2>> From<Pose<2, S>> for glam::Affine2 {
    fn from(pose: Pose<2, S>) -> Self {
        let (position, [cosine, sine]) = pose.floats(Vec2::ZERO);
        Self::from_cols([cosine, sine].into(), [-sine, cosine].into(), position.into())
    }
}

impl<S: Space<3, Vector = Vec3>> From<Pose<3, S>> for glam::Affine3A {
    fn from(pose: Pose<3, S>) -> Self {
        let (position, rotation) = pose.to_glam(Vec3::ZERO);
        Self::from_rotation_translation(rotation, position)
    }
}
