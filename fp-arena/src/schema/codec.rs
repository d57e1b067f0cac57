//! Schemas as bytes. The tags are part of the saved-world format and never change.

use super::{Field, Scale, Schema, Shape, Variant};
use crate::{Error, bytes::Reader, error::ensure, wire::Encoder};
use alloc::{collections::BTreeSet, string::String, vec::Vec};

const BOOL: u8 = 0;
const INTEGER: u8 = 1;
const MARKED_INTEGER: u8 = 2;
const FP: u8 = 3;
const ENUM: u8 = 4;
const ID: u8 = 5;
const ASSET: u8 = 6;
const ARRAY: u8 = 7;
const STRUCT: u8 = 8;
const UNION: u8 = 9;
const TEXT: u8 = 10;

/// How deeply structs and arrays may nest, which bounds every recursion over a schema.
const MAX_DEPTH: usize = 32;

impl Schema {
    pub(crate) fn encode(&self, out: &mut Encoder) {
        out.size(self.size);
        match &self.shape {
            Shape::Bool => out.u8(BOOL),
            &Shape::Integer { signed, scale } => match scale {
                Scale::Plain => out.0.extend([INTEGER, signed.into()]),
                Scale::Marked(bits) => out.0.extend([MARKED_INTEGER, signed.into(), bits]),
                Scale::Fp => out.u8(FP),
            },
            Shape::Enum(variants) => {
                out.u8(ENUM);
                out.size(variants.len());
                for (name, value) in variants {
                    out.text(name);
                    out.u32(*value);
                }
            }
            &Shape::Id { optional } => out.0.extend([ID, optional.into()]),
            Shape::Asset { optional, kind } => {
                out.0.extend([ASSET, u8::from(*optional)]);
                out.text(kind);
            }
            Shape::Array(element) => {
                out.u8(ARRAY);
                element.encode(out);
            }
            Shape::Struct(fields) => {
                out.u8(STRUCT);
                encode_fields(fields, out);
            }
            Shape::Union(variants) => {
                out.u8(UNION);
                out.size(variants.len());
                for variant in variants {
                    out.text(&variant.name);
                    encode_fields(variant.fields.fields(), out);
                }
            }
            Shape::Text => out.u8(TEXT),
        }
    }
}

fn encode_fields(fields: &[Field], out: &mut Encoder) {
    out.size(fields.len());
    for field in fields {
        out.text(&field.name);
        out.size(field.offset);
        field.schema.encode(out);
    }
}

impl Schema {
    /// Reads a schema that is not empty, and in which every part fits the whole.
    pub(crate) fn decode(input: &mut Reader<'_>) -> Result<Self, Error> {
        Self::decode_at(0, input)
    }

    fn decode_at(depth: usize, input: &mut Reader<'_>) -> Result<Self, Error> {
        ensure!(depth <= MAX_DEPTH, "types nest deeper than the limit of {MAX_DEPTH}");
        let size = input.size()?;
        let shape = match input.u8()? {
            BOOL => Shape::Bool,
            INTEGER => Shape::Integer { signed: input.flag()?, scale: Scale::Plain },
            MARKED_INTEGER => {
                Shape::Integer { signed: input.flag()?, scale: Scale::Marked(input.u8()?) }
            }
            FP => Shape::Integer { signed: true, scale: Scale::Fp },
            ENUM => Shape::Enum(decode_variants(input)?),
            ID => Shape::Id { optional: input.flag()? },
            ASSET => Shape::Asset { optional: input.flag()?, kind: input.name()?.into() },
            ARRAY => Shape::Array(Self::decode_at(depth + 1, input)?.into()),
            STRUCT => Shape::Struct(decode_fields(depth, size, input)?),
            UNION => Shape::Union(decode_union(depth, size, input)?),
            TEXT => Shape::Text,
            tag => return Err(Error::Invalid(alloc::format!("a type has the unknown tag {tag}"))),
        };
        let fits = match &shape {
            Shape::Bool => size == 1,
            Shape::Integer { scale, .. } => {
                size <= 16 && scale.fraction_bits() <= Self::MAX_FRACTION_BITS
            }
            Shape::Enum(_) => size <= 4,
            Shape::Id { .. } | Shape::Asset { .. } => size == 8,
            Shape::Array(element) => size.is_multiple_of(element.size),
            Shape::Struct(_) | Shape::Union(_) | Shape::Text => true,
        };
        ensure!(size > 0 && fits, "{} cannot take {size} bytes", shape.describe());
        Ok(Self { size, shape })
    }
}

fn decode_variants(input: &mut Reader<'_>) -> Result<Vec<(String, u32)>, Error> {
    let (mut variants, mut names) = (Vec::<(String, u32)>::new(), BTreeSet::new());
    for _ in 0..input.u32()? {
        let (name, value) = (input.name()?, input.u32()?);
        let rises = variants.last().is_none_or(|last| last.1 < value);
        ensure!(rises && names.insert(name), "the variant {name:?} is repeated or out of order");
        variants.push((name.into(), value));
    }
    Ok(variants)
}

fn decode_union(depth: usize, size: usize, input: &mut Reader<'_>) -> Result<Vec<Variant>, Error> {
    let (count, size) = (input.size()?, size.saturating_sub(1));
    ensure!((1..=256).contains(&count), "an enum with data cannot have {count} variants");
    let (mut variants, mut names) = (Vec::new(), BTreeSet::new());
    for _ in 0..count {
        let name = input.name()?;
        ensure!(names.insert(name), "the variant {name:?} is repeated");
        let fields = Schema { size, shape: Shape::Struct(decode_fields(depth, size, input)?) };
        variants.push(Variant { name: name.into(), fields, initial: Vec::new() });
    }
    Ok(variants)
}

fn decode_fields(depth: usize, size: usize, input: &mut Reader<'_>) -> Result<Vec<Field>, Error> {
    let (mut fields, mut names, mut end) = (Vec::new(), BTreeSet::new(), 0);
    for _ in 0..input.u32()? {
        let (name, offset) = (input.name()?, input.size()?);
        let schema = Schema::decode_at(depth + 1, input)?;
        let fits = (end..size).contains(&offset) && schema.size <= size - offset;
        ensure!(fits && names.insert(name), "the field {name:?} is repeated or out of place");
        end = offset + schema.size;
        fields.push(Field { name: name.into(), offset, schema });
    }
    Ok(fields)
}
