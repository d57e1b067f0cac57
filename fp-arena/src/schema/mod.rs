//! Descriptions of state types: what drives validation, diffs and loading field by field.

mod check;
mod codec;

pub(crate) use check::{Check, Rule};

use alloc::{boxed::Box, format, string::String, vec::Vec};

/// The field names, types and offsets of a [`State`](crate::State) type.
///
/// Type names are no part of it, and a newtype has the schema of what it wraps, so neither
/// renaming a type nor wrapping a field changes the layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub(crate) size: usize,
    pub(crate) shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Bool,
    Integer {
        signed: bool,
        scale: Scale,
    },
    /// Each variant's name, and its bytes as an unsigned number, in rising order of that.
    Enum(Vec<(String, u32)>),
    Id {
        optional: bool,
    },
    Asset {
        optional: bool,
        kind: String,
    },
    /// As many elements as fill the size.
    Array(Box<Schema>),
    /// In rising order of offset, none of them empty. The bytes between them are zero.
    Struct(Vec<Field>),
}

impl Shape {
    /// What sort of type this is, for error messages.
    pub(crate) fn describe(&self) -> String {
        String::from(match self {
            Self::Bool => "a flag",
            Self::Integer { .. } => "a number",
            Self::Enum(_) => "an enum",
            Self::Id { .. } => "an id",
            Self::Asset { kind, .. } => return format!("the id of a {kind:?} asset"),
            Self::Array(_) => "an array",
            Self::Struct(_) => "a struct",
        })
    }
}

/// What an integer's raw value stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Plain,
    /// Marked with `fraction_bits`.
    Marked(u8),
    Fp,
}

impl Scale {
    pub(crate) fn fraction_bits(self) -> u8 {
        match self {
            Self::Plain => 0,
            Self::Marked(bits) => bits,
            Self::Fp => 16,
        }
    }
}

pub(crate) fn variant_name(variants: &[(String, u32)], value: u32) -> Option<&str> {
    Some(&variants[variants.binary_search_by_key(&value, |variant| variant.1).ok()?].0)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) offset: usize,
    pub(crate) schema: Schema,
}

impl Field {
    pub(crate) fn range(&self) -> core::ops::Range<usize> {
        self.offset..self.offset + self.schema.size
    }
}

impl Schema {
    /// The most fraction bits an integer may have.
    pub(crate) const MAX_FRACTION_BITS: u8 = 120;

    pub(crate) fn of<T>(shape: Shape) -> Self {
        Self { size: size_of::<T>(), shape }
    }

    /// A struct `T`, from each field's name, offset and schema, in rising order of offset.
    pub fn structure<T>(fields: impl IntoIterator<Item = (&'static str, usize, Self)>) -> Self {
        let fields = fields.into_iter().filter(|(_, _, schema)| schema.size > 0);
        let fields =
            fields.map(|(name, offset, schema)| Field { name: name.into(), offset, schema });
        Self::of::<T>(Shape::Struct(fields.collect()))
    }

    /// A fieldless enum `T` of at most 4 bytes, from each variant's name and value.
    pub fn enumeration<T>(variants: &[(&str, u32)]) -> Self {
        let mask = u32::MAX >> (32 - 8 * size_of::<T>());
        let mut variants: Vec<_> =
            variants.iter().map(|&(name, value)| (name.into(), value & mask)).collect();
        variants.sort_by_key(|variant| variant.1);
        Self::of::<T>(Shape::Enum(variants))
    }

    /// Marks every plain integer inside as fixed point, with at most 120 fraction bits.
    #[must_use]
    pub fn with_fraction_bits(mut self, bits: u8) -> Self {
        self.mark(bits.min(Self::MAX_FRACTION_BITS));
        self
    }

    fn mark(&mut self, bits: u8) {
        match &mut self.shape {
            Shape::Integer { scale: scale @ Scale::Plain, .. } => *scale = Scale::Marked(bits),
            Shape::Array(element) => element.mark(bits),
            Shape::Struct(fields) => fields.iter_mut().for_each(|field| field.schema.mark(bits)),
            _ => {}
        }
    }

    /// Names the elements of an array of 2 to 4 `x`, `y`, `z` and `w`, as in a vector. Of nested
    /// arrays it names the innermost, and it leaves any other type as it is.
    #[must_use]
    pub fn with_axes(self) -> Self {
        let Shape::Array(element) = self.shape else { return self };
        let len = self.size.checked_div(element.size).unwrap_or(0);
        let shape = if matches!(element.shape, Shape::Array(_)) || !(2..=4).contains(&len) {
            Shape::Array(Box::new(element.with_axes()))
        } else {
            let axis = |(index, name): (usize, char)| Field {
                name: name.into(),
                offset: index * element.size,
                schema: (*element).clone(),
            };
            Shape::Struct("xyzw".char_indices().take(len).map(axis).collect())
        };
        Self { size: self.size, shape }
    }

    /// The size of a value in bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The path of the field that holds a byte, such as `.corners[2].x`.
    pub(crate) fn path_at(&self, offset: usize) -> String {
        match &self.shape {
            Shape::Array(element) => {
                format!("[{}]{}", offset / element.size, element.path_at(offset % element.size))
            }
            Shape::Struct(fields) => (fields.iter())
                .find(|field| field.range().contains(&offset))
                .map(|it| format!(".{}{}", it.name, it.schema.path_at(offset - it.offset)))
                .unwrap_or_default(),
            _ => String::new(),
        }
    }
}
