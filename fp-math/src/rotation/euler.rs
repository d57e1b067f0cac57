//! Euler angles.

use crate::{Fp, Quat, Vec2, Vec3};

/// The order of three turns, each about an axis as the earlier turns have left it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EulerRot {
    /// About x, then y, then z.
    XYZ,
    /// About x, then z, then y.
    XZY,
    /// About y, then x, then z: yaw, pitch and roll when y is up.
    #[default]
    YXZ,
    /// About y, then z, then x.
    YZX,
    /// About z, then x, then y.
    ZXY,
    /// About z, then y, then x.
    ZYX,
}

impl EulerRot {
    const fn axes(self) -> [usize; 3] {
        match self {
            Self::XYZ => [0, 1, 2],
            Self::XZY => [0, 2, 1],
            Self::YXZ => [1, 0, 2],
            Self::YZX => [1, 2, 0],
            Self::ZXY => [2, 0, 1],
            Self::ZYX => [2, 1, 0],
        }
    }
}

impl Quat {
    /// The rotation by the angles `a`, `b` and `c` about the axes of `order`.
    pub fn from_euler(order: EulerRot, a: Fp, b: Fp, c: Fp) -> Self {
        let [first, second, third] = order.axes().map(|axis| [Vec3::X, Vec3::Y, Vec3::Z][axis]);
        let turn = Self::from_axis_angle;
        (turn(first, a) * turn(second, b) * turn(third, c)).normalize()
    }

    /// The angles that [`from_euler`](Self::from_euler) takes: the middle one in `-π/2..=π/2`,
    /// the others in `-π..=π`. With the middle one at ±π/2, only their sum or difference matters.
    pub fn to_euler(self, order: EulerRot) -> (Fp, Fp, Fp) {
        let [i, j, k] = order.axes();
        let handedness = if (i + 1) % 3 == j { 1 } else { -1 };
        let q = self.magnified().to_array();
        let (w, first, second, third) = (q[3], q[i], q[j], q[k] * handedness);
        // These point at half the sum and half the difference of the outer angles. Unlike matrix
        // entries, they never vanish together, so the result holds up in gimbal lock.
        let sum = Vec2::new(w + second, first + third);
        let difference = Vec2::new(w - second, first - third);
        let (long, short) = (sum.length(), difference.length());
        let middle = Vec2::new(long + short, long - short);
        let sum = if long == Fp::ZERO { difference } else { sum };
        let difference = if short == Fp::ZERO { sum } else { difference };
        (
            sum.magnified().rotate(difference.magnified()).to_angle(),
            middle.rotate(middle).to_angle(),
            difference.angle_to(sum) * handedness,
        )
    }
}
