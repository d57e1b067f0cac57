//! Three-component vectors in lanes. Nothing here takes a closure, which might not be inlined.

use fp_physics_core::{foundation::Lanes, foundation::Unit};

pub(super) type Triple<L> = [L; 3];

/// Builds an array from an expression for each index.
macro_rules! each {
    ($index:ident in [$($value:literal),+] => $element:expr) => {
        [$({ let $index: usize = $value; $element }),+]
    };
}
pub(super) use each;

/// The exact dot product.
#[inline(always)]
pub(super) fn dot<L: Lanes>(a: &Triple<L>, b: &Triple<L>) -> L::Wide {
    a[0].times(b[0]) + a[1].times(b[1]) + a[2].times(b[2])
}

/// The exact multiple.
#[inline(always)]
pub(super) fn times<L: Lanes>(a: &Triple<L>, factor: L) -> Triple<L::Wide> {
    each!(axis in [0, 1, 2] => a[axis].times(factor))
}

/// Adds an exact multiple to a sum.
#[inline(always)]
pub(super) fn add_times<L: Lanes>(sum: &mut Triple<L::Wide>, a: &Triple<L>, factor: L) {
    *sum = each!(axis in [0, 1, 2] => sum[axis] + a[axis].times(factor));
}

/// The columns of a quaternion's matrix, in Q30.
#[inline(always)]
pub(super) fn columns<L: Lanes>([x, y, z, w]: [L; 4]) -> [Triple<L>; 3] {
    const TWICE: u32 = Unit::BITS - 1;
    let (xx, yy, zz) = (x.times(x), y.times(y), z.times(z));
    let (xy, xz, yz) = (x.times(y), x.times(z), y.times(z));
    let (wx, wy, wz) = (w.times(x), w.times(y), w.times(z));
    let half = L::splat(Unit::HALF.0).times(L::splat(Unit::ONE.0));
    let wide = [
        [half - yy - zz, xy + wz, xz - wy],
        [xy - wz, half - xx - zz, yz + wx],
        [xz + wy, yz - wx, half - xx - yy],
    ];
    each!(column in [0, 1, 2] => each!(row in [0, 1, 2] => L::narrow(wide[column][row], TWICE)))
}
