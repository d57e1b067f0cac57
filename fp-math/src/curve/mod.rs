//! Keyframed curves, for animation and for tuning.

mod interpolate;
mod key;

use alloc::vec::Vec;

pub use interpolate::Interpolate;
pub use key::{Ease, Key};

use crate::Fp;

/// Why keys do not make a [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CurveError {
    /// There are no keys.
    #[error("a curve needs at least one key")]
    Empty,
    /// A key is not later than the one before it.
    #[error("key {index} is at {time}, which is not after the key before it")]
    OutOfOrder {
        /// The key's place in the list, from 0.
        index: usize,
        /// Its time.
        time: Fp,
    },
}

/// A function given by keys. It passes through each exactly, and is level beyond the outer ones.
///
/// ```
/// use fp_math::{Curve, fp};
///
/// let damage_by_range = Curve::new([(fp!(10), fp!(40)), (fp!(30), fp!(15))])?;
/// assert_eq!(damage_by_range.sample(fp!(20)), fp!(27.5));
/// assert_eq!(damage_by_range.sample(fp!(99)), fp!(15));
/// # Ok::<(), fp_math::CurveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Curve<T = Fp> {
    keys: Vec<Key<T>>,
}

impl<T: Interpolate> Curve<T> {
    /// A curve through `keys`, or `(time, value)` pairs, whose times must rise.
    pub fn new(keys: impl IntoIterator<Item = impl Into<Key<T>>>) -> Result<Self, CurveError> {
        let keys: Vec<Key<T>> = keys.into_iter().map(Into::into).collect();
        if keys.is_empty() {
            return Err(CurveError::Empty);
        }
        match (1..keys.len()).find(|&index| keys[index].time <= keys[index - 1].time) {
            Some(index) => Err(CurveError::OutOfOrder { index, time: keys[index].time }),
            None => Ok(Self { keys }),
        }
    }

    /// The curve that is `value` everywhere.
    pub fn constant(value: T) -> Self {
        Self { keys: alloc::vec![Key::new(Fp::ZERO, value)] }
    }

    /// The keys, in order of time. There is at least one.
    pub fn keys(&self) -> &[Key<T>] {
        &self.keys
    }

    /// The curve with `change` applied to each key, as in [`Key::map`].
    pub fn map<U: Interpolate>(&self, mut change: impl FnMut(T) -> U) -> Curve<U> {
        Curve { keys: self.keys.iter().map(|key| key.map(&mut change)).collect() }
    }

    /// As [`map`](Self::map), stopping at the first error.
    pub fn try_map<U: Interpolate, E>(
        &self,
        mut change: impl FnMut(T) -> Result<U, E>,
    ) -> Result<Curve<U>, E> {
        let keys = self.keys.iter().map(|key| key.try_map(&mut change));
        Ok(Curve { keys: keys.collect::<Result<_, _>>()? })
    }

    /// The time of the first key.
    pub fn start(&self) -> Fp {
        self.keys[0].time
    }

    /// The time of the last key.
    pub fn end(&self) -> Fp {
        self.keys[self.keys.len() - 1].time
    }

    /// The value at `time`, found by binary search.
    pub fn sample(&self, time: Fp) -> T {
        let passed = self.keys.partition_point(|key| key.time <= time);
        let from = &self.keys[passed.saturating_sub(1)];
        match self.keys.get(passed) {
            Some(to) if time > from.time => {
                let (part, whole) = (time.0.abs_diff(from.time.0), to.time.0.abs_diff(from.time.0));
                from.ease.between(from.value, to.value, fraction_q32(part, whole))
            }
            _ => from.value,
        }
    }
}

/// `part / whole`, rounded down, for `part < whole`.
fn fraction_q32(part: u64, whole: u64) -> u64 {
    match part.checked_mul(1 << 32) {
        Some(scaled) => scaled / whole,
        None => ((u128::from(part) << 32) / u128::from(whole)) as u64,
    }
}

/// A list of keys, checked as [`Curve::new`] checks them.
#[cfg(feature = "serde")]
impl<'de, T: Interpolate + serde::Deserialize<'de>> serde::Deserialize<'de> for Curve<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::<Key<T>>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
