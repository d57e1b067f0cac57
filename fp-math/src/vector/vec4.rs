//! What only a 4D vector has.

use bytemuck::{Pod, Zeroable};

use crate::{Fp, Vec3};

/// A point in homogeneous coordinates, or a column of a [`Mat4`](crate::Mat4).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Vec4 {
    /// The first component.
    pub x: Fp,
    /// The second component.
    pub y: Fp,
    /// The third component.
    pub z: Fp,
    /// The fourth component.
    pub w: Fp,
}

impl Vec4 {
    /// The unit vector along +x.
    pub const X: Self = Vec3::X.extend(Fp::ZERO);
    /// The unit vector along +y.
    pub const Y: Self = Vec3::Y.extend(Fp::ZERO);
    /// The unit vector along +z.
    pub const Z: Self = Vec3::Z.extend(Fp::ZERO);
    /// The unit vector along +w.
    pub const W: Self = Vec3::ZERO.extend(Fp::ONE);

    /// Drops `w`.
    #[inline]
    pub const fn truncate(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}
