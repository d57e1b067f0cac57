//! The framing of a replay file: a signature, a version, then checksummed records.

use crate::wire::{Fault, MAX_TRANSFER_BYTES, Put, Reader, hash_bytes};

pub(super) const SIGNATURE: &[u8; 8] = b"FPREPLAY";
/// Format 1 has no [`TYPES`] and no outcome, and its states are raw snapshots.
pub(super) const FORMAT_VERSION: u32 = 2;

/// The game's name, the identity, the tick rate, the number of seats and the setup.
pub(super) const HEADER: u8 = 1;
/// A first tick, a count, and that many rows, starting from a blank one.
pub(super) const ROWS: u8 = 2;
/// A tick and its hash.
pub(super) const HASH: u8 = 3;
/// A tick and its state as a compressed saved world, which the rows before it lead to.
pub(super) const KEYFRAME: u8 = 4;
/// As a keyframe, for a state that came from the authority.
pub(super) const JUMP: u8 = 5;
/// The last tick, its hash, a flag and, if that is set, the outcome.
pub(super) const END: u8 = 6;
/// The types of the input, the command, the configuration and the outcome.
pub(super) const TYPES: u8 = 7;

/// The most rows in a record, and so the most that a crash loses.
pub(super) const MAX_ROWS: u32 = 60;

const CHECKSUM_BYTES: usize = 4;
/// A length is a varint of at most 28 bits.
const MAX_LENGTH_BYTES: usize = 4;

fn checksum(kind: u8, body: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (hash_bytes(kind.into(), body) as u32).to_le_bytes()
}

pub(super) fn write(out: &mut Vec<u8>, kind: u8, fill: impl FnOnce(&mut Vec<u8>)) {
    let mut body = Vec::new();
    fill(&mut body);
    out.push(kind);
    out.put_blob(&body);
    out.put(&checksum(kind, &body));
}

/// Gives [`Fault::Incomplete`] only if as much of the checksum as is there is right.
pub(super) fn read<'a>(reader: &mut Reader<'a>) -> Result<(u8, Reader<'a>), Fault> {
    let (kind, body) = (reader.u8()?, reader.blob(2 * MAX_TRANSFER_BYTES)?);
    let is_intact = checksum(kind, body).iter().zip(reader.0).all(|(a, b)| a == b);
    Fault::unless(is_intact, "a checksum is wrong")?;
    reader.take(CHECKSUM_BYTES).map(|_| (kind, Reader(body)))
}

/// Checks that `rest`, which starts with a record that cannot be read, is what a crash leaves: the
/// start of a record, and perhaps blocks of zeros that were never written.
pub(super) fn check_is_cut_short(rest: &[u8]) -> Result<(), Fault> {
    let written = &rest[..rest.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    match read(&mut Reader(written)) {
        Err(fault @ Fault::Invalid(_)) => Err(fault),
        _ => Fault::unless(!has_wrong_length(rest), "a record's length is wrong"),
    }
}

/// Whether a record that claims to run past the end of the file ends before it after all.
fn has_wrong_length(rest: &[u8]) -> bool {
    let is_whole = |kind, start: usize, len: usize| {
        let record = rest.get(start..).and_then(|it| it.get(..len + CHECKSUM_BYTES));
        record.is_some_and(|record| record[len..] == checksum(kind, &record[..len]))
    };
    // Hashes come every half second. Looking only for them keeps the search linear.
    let is_hash = |(at, head): (usize, &[u8])| {
        head[0] == HASH && head[1] < 16 && is_whole(HASH, at + 2, head[1].into())
    };
    // With no hash after it, the record is among the last few.
    let is_last = |digits: usize| {
        let len = rest.len().checked_sub(1 + digits + CHECKSUM_BYTES);
        len.is_some_and(|len| is_whole(rest[0], 1 + digits, len))
    };
    let is_one_bit_off = |bit: usize| {
        let mut length: Vec<_> = rest.iter().skip(1).take(MAX_LENGTH_BYTES).copied().collect();
        length.get_mut(bit / 8).into_iter().for_each(|byte| *byte ^= 1 << (bit % 8));
        let mut reader = Reader(&length);
        let len = reader.varint();
        len.is_ok_and(|len| is_whole(rest[0], 1 + length.len() - reader.0.len(), len as usize))
    };
    rest.windows(2).enumerate().any(is_hash)
        || (1..=MAX_LENGTH_BYTES).any(is_last)
        || (0..8 * MAX_LENGTH_BYTES).any(is_one_bit_off)
}
