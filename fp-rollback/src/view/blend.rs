//! Values that can be interpolated and smoothed.

use fp_math::{Fp, Quat, Rot2, Transform2, Transform3, Vec2, Vec3};

/// A value that has others in between, such as a position, a rotation or a colour.
pub trait Blend: Copy {
    /// `self` at 0 and `end` at 1.
    fn blend(self, end: Self, share: Fp) -> Self;

    /// `self`, changed as `from` would have to be to give `to`.
    fn shifted(self, from: Self, to: Self) -> Self;

    /// How far apart two values are: a length, or an angle in radians.
    fn gap(self, other: Self) -> Fp;
}

macro_rules! blend {
    ($($Type:ty: |$value:ident, $from:ident, $to:ident| $shifted:expr, $gap:expr;)+) => {$(
        impl Blend for $Type {
            fn blend(self, end: Self, share: Fp) -> Self {
                Self::lerp(self, end, share)
            }

            fn shifted(self, $from: Self, $to: Self) -> Self {
                let $value = self;
                $shifted
            }

            fn gap(self, $to: Self) -> Fp {
                let $from = self;
                $gap
            }
        }
    )+};
}

blend! {
    Fp: |value, from, to| value + (to - from), (to - from).abs();
    Vec2: |value, from, to| value + (to - from), from.distance(to);
    Vec3: |value, from, to| value + (to - from), from.distance(to);
    Rot2: |value, from, to| (to * from.inverse() * value).normalize(), from.angle_between(to);
    Quat: |value, from, to| (to * from.inverse() * value).normalize(), from.angle_between(to);
}

macro_rules! transforms {
    ($($Transform:ty),+) => {$(
        /// The gap is that of the translations.
        impl Blend for $Transform {
            fn blend(self, end: Self, share: Fp) -> Self {
                self.lerp(end, share)
            }

            fn shifted(self, from: Self, to: Self) -> Self {
                let translation = self.translation.shifted(from.translation, to.translation);
                Self::new(translation, self.rotation.shifted(from.rotation, to.rotation))
            }

            fn gap(self, other: Self) -> Fp {
                self.translation.gap(other.translation)
            }
        }
    )+};
}

transforms!(Transform2, Transform3);

/// For values that have already been converted for drawing.
impl Blend for f32 {
    fn blend(self, end: Self, share: Fp) -> Self {
        self + (end - self) * share.to_f32()
    }

    fn shifted(self, from: Self, to: Self) -> Self {
        self + (to - from)
    }

    fn gap(self, other: Self) -> Fp {
        Fp::from_f32((other - self).abs())
    }
}

/// The gap is the largest of the elements'.
impl<T: Blend, const N: usize> Blend for [T; N] {
    fn blend(self, end: Self, share: Fp) -> Self {
        core::array::from_fn(|at| self[at].blend(end[at], share))
    }

    fn shifted(self, from: Self, to: Self) -> Self {
        core::array::from_fn(|at| self[at].shifted(from[at], to[at]))
    }

    fn gap(self, other: Self) -> Fp {
        self.into_iter().zip(other).map(|(a, b)| a.gap(b)).max().unwrap_or(Fp::ZERO)
    }
}
