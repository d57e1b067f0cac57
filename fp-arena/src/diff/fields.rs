//! Matching the fields of two elements.

use super::{CONTINUE, Differ, FieldValue, Walk, pair_up};
use crate::{
    Schema,
    schema::{Field, Shape},
};

/// A value and its type.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub(super) schema: &'a Schema,
    pub(super) bytes: &'a [u8],
}

impl<'a> Typed<'a> {
    fn field(self, field: &'a Field) -> Self {
        Self { schema: &field.schema, bytes: &self.bytes[field.range()] }
    }

    /// The name and the fields of a union's variant.
    fn variant(self) -> Option<(&'a str, Self)> {
        let Shape::Union(variants) = &self.schema.shape else { return None };
        let variant = variants.get(usize::from(self.bytes[0]))?;
        Some((&variant.name, Self { schema: &variant.fields, bytes: &self.bytes[1..] }))
    }

    fn element(self, schema: &'a Schema, index: usize) -> Option<Self> {
        Some(Self { schema, bytes: self.bytes.chunks_exact(schema.size).nth(index)? })
    }
}

impl Differ {
    pub(super) fn fields(
        &mut self,
        a: Option<Typed<'_>>,
        b: Option<Typed<'_>>,
        same_schema: bool,
    ) -> Walk {
        if let Some(((name, a), (other, b))) =
            a.and_then(Typed::variant).zip(b.and_then(Typed::variant))
            && name == other
        {
            let step = format_args!(".{}", name.escape_debug());
            return self.within(step, |differ| differ.fields(Some(a), Some(b), same_schema));
        }
        match a.zip(b).map(|(a, b)| (a, b, &a.schema.shape, &b.schema.shape)) {
            Some((a, b, ..)) if same_schema && a.bytes == b.bytes => CONTINUE,
            Some((a, b, Shape::Struct(of_a), Shape::Struct(of_b))) => {
                let pairs = pair_up(of_a, of_b, |field| field.name.as_str());
                pairs.into_iter().try_for_each(|(name, in_a, in_b)| {
                    let (a, b) = (in_a.map(|it| a.field(it)), in_b.map(|it| b.field(it)));
                    let step = format_args!(".{}", name.escape_debug());
                    self.within(step, |differ| differ.fields(a, b, same_schema))
                })
            }
            Some((a, b, Shape::Array(of_a), Shape::Array(of_b))) => {
                let len = (a.bytes.len() / of_a.size).max(b.bytes.len() / of_b.size);
                (0..len).try_for_each(|index| {
                    let (a, b) = (a.element(of_a, index), b.element(of_b, index));
                    self.within(format_args!("[{index}]"), |it| it.fields(a, b, same_schema))
                })
            }
            _ => {
                let [a, b] = [a, b].map(|side| {
                    side.map_or(FieldValue::Absent, |it| FieldValue::of(it.schema, it.bytes))
                });
                self.compare(format_args!(""), a, b)
            }
        }
    }
}
