//! Points and rotations in definitions. Text may give them in 2D: `[x, y]`, and an angle about z.

use crate::{Error, error::ensure};
use alloc::vec::Vec;
use core::fmt;
use fp_math::{Curve, Fp, Interpolate, Key, Quat, Vec3};
use serde::{
    Deserialize, Deserializer,
    de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor, value},
};

/// Far inside the range of `Fp`, so that no sum over bones or laps saturates.
pub(crate) const MAX_COORDINATE: Fp = Fp::from_int(1 << 24);

pub(crate) fn check_point(point: Vec3) -> Result<(), Error> {
    let size = point.abs().max_element();
    ensure!(size <= MAX_COORDINATE, "{size} passes the limit of {MAX_COORDINATE}");
    Ok(())
}

/// Scales a rotation to unit length. One that is there already keeps its bits, so that a stored
/// definition builds to the same asset again.
pub(crate) fn unit(rotation: Quat) -> Result<Quat, Error> {
    let length = rotation.length();
    ensure!(length.abs_diff_eq(Fp::ONE, Fp::ONE / 10), "a rotation has length {length}, not 1");
    Ok(if length.abs_diff_eq(Fp::ONE, Fp::from_raw(2)) { rotation } else { rotation.normalize() })
}

/// A value with a shorter form in text.
pub(crate) trait Spatial: Interpolate + for<'de> Deserialize<'de> {
    const FORMS: &'static str;

    fn from_list(numbers: &[Fp]) -> Option<Self>;

    fn from_number(_: Fp) -> Option<Self> {
        None
    }
}

impl Spatial for Vec3 {
    const FORMS: &'static str = "a point: [x, y] or [x, y, z]";

    fn from_list(numbers: &[Fp]) -> Option<Self> {
        match *numbers {
            [x, y] => Some(Self::new(x, y, Fp::ZERO)),
            [x, y, z] => Some(Self::new(x, y, z)),
            _ => None,
        }
    }
}

impl Spatial for Quat {
    const FORMS: &'static str = "a rotation: an angle about z, or [x, y, z, w]";

    fn from_list(numbers: &[Fp]) -> Option<Self> {
        numbers.try_into().ok().map(Self::from_array)
    }

    fn from_number(angle: Fp) -> Option<Self> {
        Some(Self::from_rotation_z(angle))
    }
}

struct AnyForm<T>(T);

struct FormVisitor<T>(core::marker::PhantomData<T>);

impl<T: Spatial> FormVisitor<T> {
    fn number<'de, D: Deserializer<'de>>(self, number: D) -> Result<T, D::Error> {
        let wrong = || de::Error::custom(format_args!("expected {}", T::FORMS));
        T::from_number(Fp::ZERO).ok_or_else(wrong)?;
        T::from_number(Fp::deserialize(number)?).ok_or_else(wrong)
    }
}

macro_rules! visit_numbers {
    ($($method:ident $number:ty),+) => {$(
        #[allow(clippy::disallowed_types)] // `Fp` reads the decimal that the file held.
        fn $method<E: de::Error>(self, number: $number) -> Result<T, E> {
            self.number(number.into_deserializer())
        }
    )+};
}

impl<'de, T: Spatial> Visitor<'de> for FormVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::FORMS)
    }

    visit_numbers!(visit_i64 i64, visit_u64 u64, visit_f64 f64, visit_str &str);

    // How `serde_json` presents a number when any crate turns on its `arbitrary_precision`.
    fn visit_map<A: MapAccess<'de>>(self, number: A) -> Result<T, A::Error> {
        self.number(value::MapAccessDeserializer::new(number))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        let numbers = Vec::deserialize(value::SeqAccessDeserializer::new(list))?;
        T::from_list(&numbers).ok_or_else(|| de::Error::invalid_length(numbers.len(), &self))
    }
}

impl<'de, T: Spatial> Deserialize<'de> for AnyForm<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(FormVisitor(core::marker::PhantomData)).map(Self)
        } else {
            T::deserialize(from).map(Self)
        }
    }
}

/// For `deserialize_with`.
pub(crate) fn read<'de, D: Deserializer<'de>, T: Spatial>(from: D) -> Result<T, D::Error> {
    AnyForm::deserialize(from).map(|form| form.0)
}

/// For `deserialize_with`.
pub(crate) fn read_curve<'de, D: Deserializer<'de>, T: Spatial>(
    from: D,
) -> Result<Option<Curve<T>>, D::Error> {
    let keys = Option::<Vec<Key<AnyForm<T>>>>::deserialize(from)?;
    let curve = keys.map(|keys| Curve::new(keys.into_iter().map(|key| key.map(|form| form.0))));
    curve.transpose().map_err(de::Error::custom)
}
