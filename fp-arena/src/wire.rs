//! Little-endian encoding, for layouts and saved worlds.

use crate::{
    Error,
    bytes::{Fault, Reader},
    error::ensure,
};
use alloc::vec::Vec;

/// Appends fields to a buffer.
#[derive(Default)]
pub(crate) struct Encoder(pub(crate) Vec<u8>);

impl Encoder {
    pub(crate) fn u8(&mut self, value: u8) {
        self.0.push(value);
    }

    pub(crate) fn u32(&mut self, value: u32) {
        self.0.extend(value.to_le_bytes());
    }

    pub(crate) fn u64(&mut self, value: u64) {
        self.0.extend(value.to_le_bytes());
    }

    /// A count, size or offset. Callers keep these under 2³².
    pub(crate) fn size(&mut self, value: usize) {
        self.u32(u32::try_from(value).expect("sizes are limited to 32 bits"));
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.size(bytes.len());
        self.0.extend_from_slice(bytes);
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }
}

#[doc(hidden)]
impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::invalid(fault)
    }
}

/// The inverses of [`Encoder`]'s methods.
impl<'a> Reader<'a> {
    pub(crate) fn size(&mut self) -> Result<usize, Fault> {
        Ok(self.u32()? as usize)
    }

    pub(crate) fn bytes(&mut self) -> Result<&'a [u8], Fault> {
        let len = self.size()?;
        self.take(len)
    }

    pub(crate) fn name(&mut self) -> Result<&'a str, Error> {
        let name =
            str::from_utf8(self.bytes()?).map_err(|_| Error::invalid("a name is not UTF-8"))?;
        check_name(name).map(|()| name)
    }
}

/// Zero-extends up to 16 little-endian bytes.
pub(crate) fn unsigned(bytes: &[u8]) -> u128 {
    let mut wide = [0; 16];
    wide[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(wide)
}

/// Whether up to 16 little-endian bytes are a negative number, and its magnitude.
pub(crate) fn sign_and_magnitude(bytes: &[u8], signed: bool) -> (bool, u128) {
    let (bits, unused) = (unsigned(bytes), 128 - 8 * bytes.len());
    let extended = (bits << unused).cast_signed() >> unused;
    if signed { (extended < 0, extended.unsigned_abs()) } else { (false, bits) }
}

/// The longest name of a region or an asset, in bytes.
const MAX_NAME_BYTES: usize = 255;

pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    let len = name.len();
    ensure!(len <= MAX_NAME_BYTES, "a name of {len} bytes passes the limit of {MAX_NAME_BYTES}");
    Ok(())
}
