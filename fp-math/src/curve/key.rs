//! Keyframes, and the ways from one to the next.

use core::convert::Infallible;

use super::Interpolate;
use crate::Fp;

/// How a curve goes from a key to the next one. Rotations go the short way round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Ease<T = Fp> {
    /// At a constant rate.
    #[default]
    Linear,
    /// Holds the value, and jumps at the next key.
    Step,
    /// Starts at rest: t².
    In,
    /// Ends at rest: 1 - (1 - t)².
    Out,
    /// Starts and ends at rest: 3t² - 2t³.
    InOut,
    /// The cubic with these two control values, a third and two thirds of the way along in time.
    Bezier(T, T),
}

impl<T: Interpolate> Ease<T> {
    /// The value at `t_q32 / 2^32` of the way, for a fraction under 1.
    pub(super) fn between(self, start: T, end: T, t_q32: u64) -> T {
        let square = (t_q32 * t_q32) >> 32;
        let weight = match self {
            Self::Linear => t_q32,
            Self::Step => return start,
            Self::In => square,
            Self::Out => 2 * t_q32 - square,
            Self::InOut => 3 * square - 2 * ((square * t_q32) >> 32),
            Self::Bezier(first, second) => {
                // De Casteljau's construction.
                let mix = |a: T, b: T| a.mix(b, t_q32 as i64);
                let middle = mix(first, second);
                return mix(mix(mix(start, first), middle), mix(middle, mix(second, end)));
            }
        };
        start.mix(end, weight.min(1 << 32) as i64)
    }
}

/// A value at a time, and the way on from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Key<T = Fp> {
    /// Where on the curve: a time, or whatever else the curve is a function of.
    pub time: Fp,
    /// The curve's value there.
    pub value: T,
    /// The way to the next key.
    pub ease: Ease<T>,
}

impl<T> Key<T> {
    /// A key that goes on to the next at a constant rate.
    pub const fn new(time: Fp, value: T) -> Self {
        Self { time, value, ease: Ease::Linear }
    }

    /// Sets the way to the next key.
    #[must_use]
    pub fn ease(self, ease: Ease<T>) -> Self {
        Self { ease, ..self }
    }

    /// Applies `change` to the value, and to the control values of its ease.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Key<U> {
        let Ok(key) = self.try_map(|value| Ok::<_, Infallible>(change(value)));
        key
    }

    /// As [`map`](Self::map), stopping at the first error.
    pub fn try_map<U, E>(self, mut change: impl FnMut(T) -> Result<U, E>) -> Result<Key<U>, E> {
        let value = change(self.value)?;
        let ease = match self.ease {
            Ease::Linear => Ease::Linear,
            Ease::Step => Ease::Step,
            Ease::In => Ease::In,
            Ease::Out => Ease::Out,
            Ease::InOut => Ease::InOut,
            Ease::Bezier(first, second) => Ease::Bezier(change(first)?, change(second)?),
        };
        Ok(Key { time: self.time, value, ease })
    }
}

impl<T> From<(Fp, T)> for Key<T> {
    fn from((time, value): (Fp, T)) -> Self {
        Self::new(time, value)
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Ease, Fp, Key};

    #[derive(Deserialize)]
    #[serde(expecting = "a key: [time, value] or [time, value, ease]")]
    struct Stored<T>(Fp, T, #[serde(default = "Ease::default")] Ease<T>);

    /// `[time, value, ease]`. Text may leave out a linear ease.
    impl<T: Serialize> Serialize for Key<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if serializer.is_human_readable() && matches!(self.ease, Ease::Linear) {
                return (self.time, &self.value).serialize(serializer);
            }
            (self.time, &self.value, &self.ease).serialize(serializer)
        }
    }

    impl<'de, T: Deserialize<'de>> Deserialize<'de> for Key<T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Stored(time, value, ease) = Stored::deserialize(deserializer)?;
            Ok(Self { time, value, ease })
        }
    }
}
