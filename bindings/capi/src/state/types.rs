//! Types that the caller describes.

use crate::{
    boundary::{Error, In, Result, Text},
    math::{FpQuat, FpRot2, FpVec2, FpVec3},
};
use fp_arena::{Id, Schema, State, dynamic::DynamicType};
use fp_math::Fp;

/// How deeply structs may nest. It also ends a description that contains itself.
const MAX_DEPTH: usize = 15;

enumeration! {
    /// What a type of state is. Floats and pointers differ between machines, so they are none.
    enum FpTypeKind {
        /// Named fields.
        Struct = 0,
        /// One of some named values, of which one is 0. It takes 1, 2 or 4 bytes.
        Enum = 1,
        /// `bool`.
        Bool = 2,
        /// An unsigned integer of 1, 2, 4 or 8 bytes.
        Unsigned = 3,
        /// A signed integer of 1, 2, 4 or 8 bytes.
        Signed = 4,
        /// `Fp`.
        Fixed = 5,
        /// The id of a record, a body, an agent or the like, or none. Rust calls it
        /// `Option<Id<T>>`.
        Id = 6,
        /// `FpVec2`.
        Vec2 = 7,
        /// `FpVec3`.
        Vec3 = 8,
        /// `FpRot2`.
        Rot2 = 9,
        /// `FpQuat`.
        Quat = 10,
    }
}

/// Describes a type of state, so that it can be checked, compared by field and loaded by name.
/// Make one with `FP_STRUCT` or `FP_ENUM`. Its default is all zeros.
#[repr(C)]
pub(crate) struct FpType {
    /// What it is.
    kind: FpTypeKind,
    /// Its `sizeof`, up to 1 MiB.
    size: u32,
    /// How many fields or variants it has.
    count: u32,
    /// A struct's fields: all of them, in order.
    fields: In<FpField>,
    /// An enum's variants.
    variants: In<FpVariant>,
}

/// A field of a struct. Make one with `FP_FIELD` or `FP_ARRAY_FIELD`.
#[repr(C)]
pub(crate) struct FpField {
    /// Peers must agree on it.
    name: Text,
    /// Its `offsetof`.
    offset: u32,
    /// Its `sizeof`.
    size: u32,
    /// How many elements it has if it is an array, and otherwise 0.
    length: u32,
    /// Its type, or that of its elements.
    element: In<FpType>,
}

/// A value of an enum.
#[repr(C)]
pub(crate) struct FpVariant {
    /// Peers must agree on it.
    name: Text,
    /// Its number.
    value: u32,
}

impl In<FpType> {
    /// Reads the whole description. `name` starts the paths in its errors.
    pub(crate) fn declare(&self, name: &str) -> Result<DynamicType> {
        let (schema, _) = self.get("type")?.describe(name, 0)?;
        DynamicType::new(schema).map_err(|cause| Error::invalid(format_args!("{name}: {cause}")))
    }
}

impl FpType {
    /// The schema and the alignment.
    fn describe(&self, path: &str, depth: usize) -> Result<(Schema, u32)> {
        ensure!(depth <= MAX_DEPTH, Invalid, "{path} nests deeper than the limit of {MAX_DEPTH}");
        let schema = match (self.kind, self.size) {
            (FpTypeKind::Struct, _) => return self.describe_struct(path, depth),
            (FpTypeKind::Enum, _) => self.describe_enum()?,
            (FpTypeKind::Bool, _) => bool::schema(),
            (FpTypeKind::Unsigned, 1) => u8::schema(),
            (FpTypeKind::Unsigned, 2) => u16::schema(),
            (FpTypeKind::Unsigned, 4) => u32::schema(),
            (FpTypeKind::Unsigned, _) => u64::schema(),
            (FpTypeKind::Signed, 1) => i8::schema(),
            (FpTypeKind::Signed, 2) => i16::schema(),
            (FpTypeKind::Signed, 4) => i32::schema(),
            (FpTypeKind::Signed, _) => i64::schema(),
            (FpTypeKind::Fixed, _) => Fp::schema(),
            (FpTypeKind::Id, _) => Option::<Id<()>>::schema(),
            (FpTypeKind::Vec2, _) => FpVec2::schema(),
            (FpTypeKind::Vec3, _) => FpVec3::schema(),
            (FpTypeKind::Rot2, _) => FpRot2::schema(),
            (FpTypeKind::Quat, _) => FpQuat::schema(),
            (kind, _) => return Err(kind.unknown()),
        };
        let size = self.size;
        ensure!(schema.size() == size as usize, Invalid, "{path} cannot take {size} bytes");
        Ok((schema, size.min(8)))
    }

    fn describe_enum(&self) -> Result<Schema> {
        let variants = self.variants.slice("variants", self.count as usize)?;
        let named = variants.iter().map(|it| Ok((it.name.get("a variant's name")?, it.value)));
        Ok(Schema::dynamic_enum(self.size as usize, &named.collect::<Result<Vec<_>>>()?)?)
    }

    fn describe_struct(&self, path: &str, depth: usize) -> Result<(Schema, u32)> {
        // A wider gap than alignment explains is a field left out, which would be stored as zeros.
        let check_gap = |start: u32, end: u32, align: u32| {
            ensure!(
                end - start < align,
                Invalid,
                "bytes {start} to {end} of {path} are in no field"
            );
            Ok(())
        };
        let (mut fields, mut end, mut widest) = (Vec::new(), 0, 1);
        for field in self.fields.slice("fields", self.count as usize)? {
            let (name, element) =
                (field.name.get("a field's name")?, field.element.get("element")?);
            let (path, &FpField { offset, size, length, .. }) = (format!("{path}.{name}"), field);
            let fits = (end..self.size).contains(&offset) && size <= self.size - offset;
            ensure!(fits, Invalid, "{path} is out of order, or outside its struct");
            let expected = u64::from(element.size) * u64::from(length.max(1));
            let is_sized = u64::from(size) == expected;
            ensure!(is_sized, Invalid, "{path} takes {size} bytes, and its type {expected}");

            let (schema, align) = element.describe(&path, depth + 1)?;
            let schema =
                if length == 0 { schema } else { schema.dynamic_array(length as usize)? };
            check_gap(end, offset, align)?;
            fields.push((name.into(), offset, schema));
            (end, widest) = (offset + size, widest.max(align));
        }
        check_gap(end, self.size, widest)?;
        Ok((Schema::dynamic_struct(self.size as usize, fields)?, widest))
    }
}
