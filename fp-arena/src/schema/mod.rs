//! Descriptions of state types: what drives validation, diffs and loading field by field.

mod check;
mod codec;

pub(crate) use check::ByteCheck;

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
    /// A tagged union: one byte that is a variant's index, and then that variant's fields.
    Union(Vec<Variant>),
    /// UTF-8, and then zeros.
    Text,
}

#[derive(Clone, Debug, Eq)]
pub(crate) struct Variant {
    pub(crate) name: String,
    /// A struct that spans all bytes after the tag.
    pub(crate) fields: Schema,
    /// The fields' defaults. They are no part of the type, so a schema from a file has none.
    pub(crate) initial: Vec<u8>,
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.fields) == (&other.name, &other.fields)
    }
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
            Self::Union(_) => "an option or an enum with data",
            Self::Text => "a text",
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

    /// A packed enum `T`, from each variant's name and each of its fields' name, schema and default.
    #[doc(hidden)]
    pub fn tagged_union<T>(
        variants: impl IntoIterator<Item = (&'static str, Vec<(&'static str, Self, Vec<u8>)>)>,
    ) -> Self {
        let size = size_of::<T>() - 1;
        let variants = variants.into_iter().map(|(name, described)| {
            let (mut fields, mut initial) = (Vec::new(), Vec::new());
            for (name, schema, default) in described.into_iter().filter(|it| it.1.size > 0) {
                fields.push(Field { name: name.into(), offset: initial.len(), schema });
                initial.extend(default);
            }
            assert!(
                initial.len() <= size,
                "the variant {name} is larger than its type's name suggests"
            );
            initial.resize(size, 0);
            Variant {
                name: name.into(),
                fields: Self { size, shape: Shape::Struct(fields) },
                initial,
            }
        });
        Self::of::<T>(Shape::Union(variants.collect()))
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
            Shape::Union(variants) => variants.iter_mut().for_each(|it| it.fields.mark(bits)),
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

    /// A struct's fields. Other types have none.
    pub(crate) fn fields(&self) -> &[Field] {
        if let Shape::Struct(fields) = &self.shape { fields } else { &[] }
    }

    /// The offset and the kind of each asset id in `elements`, which are values of this type.
    pub(crate) fn asset_ids(&self, elements: &[u8]) -> Vec<(usize, &str)> {
        let mut found = Vec::new();
        if self.may_hold_asset_id() {
            let starts = (0..elements.len()).step_by(self.size);
            starts.for_each(|start| self.find_asset_ids(elements, start, &mut found));
        }
        found
    }

    fn may_hold_asset_id(&self) -> bool {
        match &self.shape {
            Shape::Asset { .. } => true,
            Shape::Array(element) => self.size > 0 && element.may_hold_asset_id(),
            Shape::Struct(fields) => fields.iter().any(|it| it.schema.may_hold_asset_id()),
            Shape::Union(variants) => variants.iter().any(|it| it.fields.may_hold_asset_id()),
            _ => false,
        }
    }

    fn find_asset_ids<'a>(&'a self, bytes: &[u8], start: usize, found: &mut Vec<(usize, &'a str)>) {
        match &self.shape {
            Shape::Asset { kind, .. } => found.push((start, kind)),
            Shape::Array(element) => (start..start + self.size)
                .step_by(element.size.max(1))
                .for_each(|start| element.find_asset_ids(bytes, start, found)),
            Shape::Struct(fields) => {
                fields
                    .iter()
                    .for_each(|it| it.schema.find_asset_ids(bytes, start + it.offset, found));
            }
            Shape::Union(variants) => {
                if let Some(variant) = variants.get(usize::from(bytes[start])) {
                    variant.fields.find_asset_ids(bytes, start + 1, found);
                }
            }
            _ => {}
        }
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
