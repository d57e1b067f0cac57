//! The types of a game's input, command, configuration and outcome, which are in no region.

use crate::{
    Arena, Error, Schema, State,
    bytes::Reader,
    bytes_of,
    dynamic::DynamicType,
    error::ensure,
    from_bytes,
    memory::Column,
    region::Kind,
    saved::{Conversion, added_or_dropped},
    schema::{Field, Shape},
    wire::Encoder,
};
use alloc::{format, string::String, vec, vec::Vec};

/// A state type of this build or another.
#[derive(Clone, Debug)]
pub struct ValueType {
    schema: Schema,
    initial: Vec<u8>,
    /// Whether its values are kept at the start of a Rust type that is only bytes.
    is_dynamic: bool,
}

impl ValueType {
    /// Describes `T`.
    pub fn of<T: State>() -> Self {
        Self { schema: T::schema(), initial: bytes_of(&T::initial()).into(), is_dynamic: false }
    }

    /// Describes a type that is declared at run time, or `()` for `None`.
    pub fn dynamic(declared: Option<&DynamicType>) -> Self {
        let schema = declared.map_or_else(<()>::schema, |it| it.schema().clone());
        Self { initial: vec![0; schema.size], schema, is_dynamic: true }
    }

    /// The size of a value in bytes.
    #[inline]
    pub fn size(&self) -> usize {
        self.initial.len()
    }

    /// The bytes of a value of this type, which is kept in a `T`.
    #[inline]
    pub fn bytes_of<'a, T: State>(&self, value: &'a T) -> &'a [u8] {
        &bytes_of(value)[..self.size()]
    }

    /// The inverse of [`bytes_of`](Self::bytes_of), or `None` if the bytes are not a value.
    #[inline]
    pub fn read<T: State>(&self, bytes: &[u8]) -> Option<T> {
        if !self.is_dynamic {
            return from_bytes(bytes);
        }
        let mut widened = self.schema.accepts(bytes).then(|| bytes.to_vec())?;
        widened.resize(size_of::<T>(), 0);
        from_bytes(&widened)
    }

    /// The layout hash of an arena with a list of each type.
    ///
    /// A region cannot hold `()`, so each type is followed by 64 bytes: a multiple of any alignment.
    pub fn hash_all(types: &[(&str, &Self)]) -> Result<u64, Error> {
        let mut arena = Arena::new();
        for (name, Self { schema, .. }) in types {
            let value = Field { name: "value".into(), offset: 0, schema: schema.clone() };
            let filler =
                Field { name: "filler".into(), offset: schema.size, schema: <[u8; 64]>::schema() };
            let fields = [value, filler].into_iter().filter(|it| it.schema.size > 0).collect();
            let filled = Schema { size: schema.size + 64, shape: Shape::Struct(fields) };
            arena.install_columns(name, Kind::List, false, &[Column::described(filled)], &[])?;
        }
        Ok(arena.layout_hash())
    }

    /// The default value, then the schema unless the type is empty.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Encoder::default();
        out.bytes(&self.initial);
        if !self.initial.is_empty() {
            self.schema.encode(&mut out);
        }
        out.0
    }

    /// The inverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut input = Reader(bytes);
        let initial = input.bytes()?;
        let schema = if initial.is_empty() { <()>::schema() } else { Schema::decode(&mut input)? };
        ensure!(schema.size == initial.len(), "a type's default has the wrong size");
        Ok(Self { schema, initial: initial.into(), is_dynamic: true })
    }

    /// The bytes of the default value.
    pub fn initial(&self) -> &[u8] {
        &self.initial
    }

    /// Lists the fields that `new` has gained and lost, or names one that cannot be converted.
    pub fn changes(&self, new: &Self, name: &str) -> Result<Vec<String>, Error> {
        let mut changes = Vec::new();
        match (self.size(), new.size()) {
            (0, 0) => {}
            (0, _) | (_, 0) => changes.push(added_or_dropped(name, self.initial.is_empty())),
            _ => drop(Conversion::new(&self.schema, &new.schema, name, &mut changes)?),
        }
        Ok(changes)
    }

    /// Reads a value of this type as one of `new`, field by field.
    pub fn convert<T: State>(&self, new: &Self, name: &str, bytes: &[u8]) -> Result<T, Error> {
        ensure!(bytes.len() == self.initial.len(), "{name} has the wrong size");
        let (schema, mut value) = (&new.schema, new.initial.clone());
        if !bytes.is_empty() && !value.is_empty() {
            let conversion = Conversion::new(&self.schema, schema, name, &mut Vec::new())?;
            conversion.apply(bytes, &mut value).map_err(|(offset, cause)| {
                Error::Invalid(format!("{name}{} {cause}", schema.path_at(offset)))
            })?;
        }
        new.read(&value).ok_or_else(|| Error::Invalid(format!("{name} is not of its type")))
    }
}
