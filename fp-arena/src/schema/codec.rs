//! Schemas as bytes. The tags are part of the saved-world format and never change.

use super::{Scale, Schema, Shape};
use crate::wire::Encoder;

const BOOL: u8 = 0;
const INTEGER: u8 = 1;
const MARKED_INTEGER: u8 = 2;
const FP: u8 = 3;
const ENUM: u8 = 4;
const ID: u8 = 5;
const ASSET: u8 = 6;
const ARRAY: u8 = 7;
const STRUCT: u8 = 8;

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
                out.size(fields.len());
                for field in fields {
                    out.text(&field.name);
                    out.size(field.offset);
                    field.schema.encode(out);
                }
            }
        }
    }
}
