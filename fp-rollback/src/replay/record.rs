//! The framing of a replay file: a signature, a version, then checksummed records.

use crate::wire::{Fault, MAX_TRANSFER_BYTES, Put, Reader, hash_bytes};

pub(super) const SIGNATURE: &[u8; 8] = b"FPREPLAY";
pub(super) const FORMAT_VERSION: u32 = 1;

/// The game's name, the identity, the tick rate, the number of seats and the setup.
pub(super) const HEADER: u8 = 1;
/// A first tick, a count, and that many rows, starting from a blank one.
pub(super) const ROWS: u8 = 2;
/// A tick and its hash.
pub(super) const HASH: u8 = 3;
/// A tick and its compressed state, which the rows before it lead to.
pub(super) const KEYFRAME: u8 = 4;
/// A tick and its compressed state, which came from the authority.
pub(super) const JUMP: u8 = 5;
/// The last tick and its hash.
pub(super) const END: u8 = 6;

/// The most rows in a record, and so the most that a crash loses.
pub(super) const MAX_ROWS: u32 = 60;

pub(super) fn write(out: &mut Vec<u8>, kind: u8, fill: impl FnOnce(&mut Vec<u8>)) {
    let mut body = Vec::new();
    fill(&mut body);
    out.push(kind);
    out.put_blob(&body);
    out.put_u32(hash_bytes(kind.into(), &body) as u32);
}

pub(super) fn read<'a>(reader: &mut Reader<'a>) -> Result<(u8, Reader<'a>), Fault> {
    let (kind, body) = (reader.u8()?, reader.blob(2 * MAX_TRANSFER_BYTES)?);
    Fault::unless(reader.u32()? == hash_bytes(kind.into(), body) as u32, "a checksum is wrong")?;
    Ok((kind, Reader(body)))
}
