//! Types that are known only by their schemas.

use crate::{
    Error, Schema,
    bytes::Reader,
    error::ensure,
    schema::{ByteCheck, Field, Shape},
    wire::Encoder,
};
use alloc::{boxed::Box, format, string::String, sync::Arc, vec, vec::Vec};

/// A checked schema. All zeros are a value of it, and its default.
#[derive(Clone)]
pub struct DynamicType(Arc<Rules>);

struct Rules {
    schema: Schema,
    padding: Vec<ByteCheck<'static>>,
    fields: Vec<ByteCheck<'static>>,
}

impl DynamicType {
    /// The size of the largest type.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Checks a schema by the rules that one from a file must keep.
    pub fn new(schema: Schema) -> Result<Self, Error> {
        ensure_size(schema.size)?;
        let mut encoded = Encoder::default();
        schema.encode(&mut encoded);
        Schema::decode(&mut Reader(&encoded.0))?;

        let checks = schema.checks().into_iter().map(ByteCheck::into_owned);
        let (padding, fields) = checks.partition(ByteCheck::is_padding);
        let checked = Self(Arc::new(Rules { schema, padding, fields }));
        checked.check("a value of all zeros", &vec![0; checked.size()])?;
        Ok(checked)
    }

    /// Its schema.
    pub fn schema(&self) -> &Schema {
        &self.0.schema
    }

    /// The size of a value in bytes.
    pub fn size(&self) -> usize {
        self.0.schema.size
    }

    /// Refuses bytes that are not one value, whatever its padding holds. `name` is for the error.
    pub fn check(&self, name: &str, value: &[u8]) -> Result<(), Error> {
        let (given, size) = (value.len(), self.size());
        ensure!(given == size, "{name} takes {size} bytes, and {given} were given");
        self.0.fields.iter().try_for_each(|check| match check.fault(value) {
            None => Ok(()),
            Some(fault) => {
                let field = self.0.schema.path_at(check.range.start);
                Err(Error::Invalid(format!("{name}{field} {fault}")))
            }
        })
    }

    /// Copies a [checked](Self::check) value with zeros for its padding, which other languages
    /// leave undefined.
    pub fn copy(&self, value: &[u8], target: &mut [u8]) {
        target.copy_from_slice(value);
        self.0.padding.iter().for_each(|gap| target[gap.range.clone()].fill(0));
    }
}

fn ensure_size(size: usize) -> Result<(), Error> {
    let most = DynamicType::MAX_BYTES;
    ensure!(size <= most, "a type of {size} bytes passes the limit of {most}");
    Ok(())
}

/// Schemas with no Rust type. [`DynamicType::new`] checks the whole.
#[doc(hidden)]
impl Schema {
    /// A struct, from each field's name, offset and schema, in rising order of offset.
    pub fn dynamic_struct(size: usize, fields: Vec<(String, u32, Self)>) -> Result<Self, Error> {
        let field = |(name, offset, schema)| Field { name, offset: offset as usize, schema };
        ensure_size(size)?;
        Ok(Self { size, shape: Shape::Struct(fields.into_iter().map(field).collect()) })
    }

    /// A fieldless enum of 1, 2 or 4 bytes, from each variant's name and value.
    pub fn dynamic_enum(size: usize, variants: &[(&str, u32)]) -> Result<Self, Error> {
        match size {
            1 => Ok(Self::enumeration::<u8>(variants)),
            2 => Ok(Self::enumeration::<u16>(variants)),
            4 => Ok(Self::enumeration::<u32>(variants)),
            _ => Err(Error::Invalid(format!("an enum takes 1, 2 or 4 bytes, not {size}"))),
        }
    }

    /// An array of this type.
    pub fn dynamic_array(self, len: usize) -> Result<Self, Error> {
        let size = self.size.saturating_mul(len);
        ensure_size(size).map(|()| Self { size, shape: Shape::Array(Box::new(self)) })
    }
}
