//! The types of a game's input, command, configuration and outcome, which are in no region.

use crate::{
    Error, Schema, State,
    bytes::Reader,
    bytes_of,
    error::ensure,
    from_bytes,
    saved::{Conversion, added_or_dropped},
    wire::Encoder,
};
use alloc::{format, string::String, vec::Vec};

/// A state type of this build or another.
#[derive(Clone, Debug)]
pub struct ValueType {
    schema: Schema,
    initial: Vec<u8>,
}

impl ValueType {
    /// Describes `T`.
    pub fn of<T: State>() -> Self {
        Self { schema: T::schema(), initial: bytes_of(&T::initial()).into() }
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
        Ok(Self { schema, initial: initial.into() })
    }

    /// The bytes of the default value.
    pub fn initial(&self) -> &[u8] {
        &self.initial
    }

    /// Lists the fields that `T` has gained and lost, or names one that cannot be converted.
    pub fn changes<T: State>(&self, name: &str) -> Result<Vec<String>, Error> {
        let mut changes = Vec::new();
        match (self.initial.len(), size_of::<T>()) {
            (0, 0) => {}
            (0, _) | (_, 0) => changes.push(added_or_dropped(name, self.initial.is_empty())),
            _ => drop(Conversion::new(&self.schema, &T::schema(), name, &mut changes)?),
        }
        Ok(changes)
    }

    /// Reads a value of this type as a `T`, field by field.
    pub fn convert<T: State>(&self, name: &str, bytes: &[u8]) -> Result<T, Error> {
        ensure!(bytes.len() == self.initial.len(), "{name} has the wrong size");
        let Self { schema, initial: mut value } = Self::of::<T>();
        if !bytes.is_empty() && !value.is_empty() {
            let conversion = Conversion::new(&self.schema, &schema, name, &mut Vec::new())?;
            conversion.apply(bytes, &mut value).map_err(|(offset, cause)| {
                Error::Invalid(format!("{name}{} {cause}", schema.path_at(offset)))
            })?;
        }
        from_bytes(&value).ok_or_else(|| Error::Invalid(format!("{name} is not of its type")))
    }
}
