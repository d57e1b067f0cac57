//! A field's value, for people and tools.

use crate::{
    Id, Schema,
    schema::{Shape, Variant, variant_name},
    short_string::text_in,
    wire::{sign_and_magnitude, unsigned},
};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

/// One side of a [`Difference`](crate::Difference).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldValue {
    /// This state has no such region, element or field.
    Absent,
    /// A flag.
    Bool(bool),
    /// The shortest decimal that gives the raw value back. It is a valid JSON number.
    Number(String),
    /// A variant's name, an id, a whole struct or array, or a word such as `present`.
    Text(String),
}

impl fmt::Display for FieldValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => f.pad("absent"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(text) | Self::Text(text) => f.pad(text),
        }
    }
}

impl FieldValue {
    pub(super) fn of(schema: &Schema, bytes: &[u8]) -> Self {
        Self::Text(match &schema.shape {
            Shape::Bool => return Self::Bool(bytes[0] != 0),
            &Shape::Integer { signed, scale } => {
                let (negative, magnitude) = sign_and_magnitude(bytes, signed);
                return Self::Number(decimal(negative, magnitude, scale.fraction_bits()));
            }
            Shape::Enum(variants) => {
                let value = unsigned(bytes) as u32;
                variant_name(variants, value)
                    .map_or_else(|| format!("variant {value}"), |it| it.escape_debug().to_string())
            }
            Shape::Id { .. } => Id::<()>::from_bits(unsigned(bytes) as u64)
                .map_or_else(|| "none".into(), |id| id.to_string()),
            Shape::Asset { .. } => match unsigned(bytes) {
                0 => "none".into(),
                hash => format!("{hash:016x}"),
            },
            Shape::Text => match text_in(bytes) {
                Some(text) => format!("{text:?}"),
                None => format!("\"{}\"", bytes.escape_ascii()),
            },
            Shape::Union(variants) => match variants.get(usize::from(bytes[0])) {
                Some(Variant { name, fields, .. }) if fields.fields().is_empty() => {
                    name.escape_debug().to_string()
                }
                Some(Variant { name, fields, .. }) => {
                    format!("{} {}", name.escape_debug(), Self::of(fields, &bytes[1..]))
                }
                None => format!("variant {}", bytes[0]),
            },
            Shape::Array(element) => {
                let elements = bytes.chunks_exact(element.size);
                let texts: Vec<_> = elements.map(|it| Self::of(element, it).to_string()).collect();
                format!("[{}]", texts.join(", "))
            }
            Shape::Struct(fields) => {
                let texts = fields.iter().map(|field| {
                    let value = Self::of(&field.schema, &bytes[field.range()]);
                    format!("{}: {value}", field.name.escape_debug())
                });
                format!("{{{}}}", texts.collect::<Vec<_>>().join(", "))
            }
        })
    }
}

/// Writes digits until the text is nearer to this value than to either neighbour.
fn decimal(negative: bool, magnitude: u128, fraction_bits: u8) -> String {
    let mut text = format!("{}{}", if negative { "-" } else { "" }, magnitude >> fraction_bits);
    // In halves of the last place, so that the tolerance starts as a whole number.
    let one = 2_u128 << fraction_bits;
    let (mut rest, mut tolerance) = ((magnitude << 1) & (one - 1), 1);
    if rest != 0 {
        text.push('.');
    }
    while rest != 0 {
        let mut digit = (rest * 10 / one) as u8;
        (rest, tolerance) = (rest * 10 % one, tolerance * 10);
        if rest.min(one - rest) < tolerance {
            digit += u8::from(rest * 2 > one);
            rest = 0;
        }
        text.push(char::from(b'0' + digit));
    }
    text
}
