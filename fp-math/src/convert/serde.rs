//! Serde support: decimals in text formats, raw integers in binary ones.

#![allow(clippy::disallowed_types)]

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{Error, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Fp, Mat2, Mat3, Mat4, Quat, Rot2, Vec2, Vec3, Vec4};

/// Every decimal of this many digits survives a trip through an `f64`.
const EXACT_DIGITS: usize = 15;

/// How `serde_json` presents a number's text when any crate turns on its `arbitrary_precision`.
const JSON_NUMBER_KEY: &str = "$serde_json::private::Number";

/// Text formats get the shortest decimal that reads back to the same bits: a number, or a string
/// if it has more digits than a JSON reader would keep. Binary formats get the raw `i64`.
impl Serialize for Fp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_i64(self.0);
        }
        if self.fract() == Self::ZERO {
            return serializer.serialize_i64(self.to_int());
        }
        let text = self.to_string();
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        match text.parse() {
            Ok(number) if digits <= EXACT_DIGITS => serializer.serialize_f64(number),
            _ => serializer.serialize_str(&text),
        }
    }
}

/// Text formats may give a number or a string. A string, and a number of up to 15 digits, reads
/// exactly as [`str::parse`] would read it. A value out of range is an error.
impl<'de> Deserialize<'de> for Fp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Decimal)
        } else {
            i64::deserialize(deserializer).map(Self)
        }
    }
}

struct Decimal;

impl<'de> Visitor<'de> for Decimal {
    type Value = Fp;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a decimal in a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Fp, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Fp, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Fp, E> {
        self.visit_str(&value.to_string())
    }

    // A float's shortest form is the decimal that the file held.
    fn visit_f32<E: Error>(self, value: f32) -> Result<Fp, E> {
        self.visit_f64(format!("{value:e}").parse().map_err(E::custom)?)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Fp, E> {
        if !value.is_finite() {
            return Err(E::invalid_value(Unexpected::Float(value), &"a finite number"));
        }
        self.visit_str(&format!("{value:e}"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fp, A::Error> {
        match map.next_key::<String>()? {
            Some(key) if key == JSON_NUMBER_KEY => self.visit_str(&map.next_value::<String>()?),
            _ => Err(A::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

macro_rules! as_arrays {
    ($($Type:ident: $to:expr, $from:expr;)*) => {$(
        /// An array of numbers, in the order of the fields.
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $to(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Deserialize::deserialize(deserializer).map($from)
            }
        }
    )*};
}

as_arrays! {
    Vec2: Vec2::to_array, Vec2::from_array;
    Vec3: Vec3::to_array, Vec3::from_array;
    Vec4: Vec4::to_array, Vec4::from_array;
    Mat2: |m: Mat2| m.to_cols_array(), |entries| Mat2::from_cols_array(&entries);
    Mat3: |m: Mat3| m.to_cols_array(), |entries| Mat3::from_cols_array(&entries);
    Mat4: |m: Mat4| m.to_cols_array(), |entries| Mat4::from_cols_array(&entries);
    Quat: Quat::to_array, Quat::from_array;
    Rot2: Rot2::direction, |[cos, sin]: [Fp; 2]| Rot2 { cos, sin };
}
