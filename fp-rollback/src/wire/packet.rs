//! Packets: a kind, a body and a checksum.

use super::{Fault, Put, Reader, hash_bytes};
use crate::{
    CloseReason, MAX_PACKET_BYTES, asset_digests::AssetDigests, identity::Identity,
    seat_input::Seats,
};
use fp_math::Fp;
use smallvec::SmallVec;

const HELLO: u8 = 1;
const REFUSE: u8 = 2;
const ACCEPT: u8 = 3;
const RESET: u8 = 4;
const CLOSE: u8 = 5;
const DATA: u8 = 6;
const DATA_WITH_CLOCK: u8 = 7;
const OVERLOADED: u8 = 8;

const CHECKSUM_BYTES: usize = 3;

/// A clock is sent in quarter ticks, offset so that a countdown is not negative.
const CLOCK_SHIFT: u32 = 14;
const CLOCK_OFFSET: i64 = 1024;

/// Why the sender will not talk any more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CloseCode {
    Left,
    Removed,
    WrongSeats,
    TooLate,
    /// The receiver may connect again.
    TimedOut,
}

impl From<CloseCode> for CloseReason {
    fn from(why: CloseCode) -> Self {
        match why {
            CloseCode::Left => Self::Left,
            CloseCode::Removed => Self::Removed,
            CloseCode::WrongSeats => Self::WrongSeats,
            CloseCode::TooLate => Self::TooLate,
            CloseCode::TimedOut => Self::TimedOut,
        }
    }
}

/// A packet outside the ordered stream. An *epoch* numbers a peer's attempts to connect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Hello {
        identity: Identity,
        epoch: u32,
        seats: Seats,
    },
    /// The identity of the hello differs from this one.
    Refuse(Identity),
    Accept {
        epoch: u32,
    },
    /// The epoch is over. The peer should say hello with `next`.
    Reset {
        epoch: u32,
        next: u32,
    },
    Close {
        epoch: u32,
        why: CloseCode,
    },
    /// The sender's stream outgrows its bandwidth limit. In the stream, this would wait too.
    Overloaded {
        epoch: u32,
        needed_kbit_per_s: u32,
    },
}

/// A piece of the ordered stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment<'a> {
    pub(crate) offset: u64,
    pub(crate) bytes: &'a [u8],
}

/// The packet of a running connection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Data<'a> {
    pub(crate) sequence: u16,
    /// The newest packet received.
    pub(crate) ack: u16,
    /// Bit `n` is set if packet `ack - 1 - n` was received.
    pub(crate) ack_bits: u16,
    /// How long ago `ack` was received, or `u8::MAX` for too long to say.
    pub(crate) ack_delay_ms: u8,
    /// The sender's position in the match, in ticks.
    pub(crate) clock: Option<Fp>,
    pub(crate) segments: SmallVec<[Segment<'a>; 4]>,
}

pub(crate) enum Incoming<'a> {
    Control(Control),
    Data(Data<'a>),
}

/// Data is summed with its epoch, so that a packet of an earlier connection does not pass.
fn checksum(epoch: u32, body: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let [a, b, c, ..] = hash_bytes(epoch.into(), body).to_le_bytes();
    [a, b, c]
}

impl Control {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        match *self {
            Self::Hello { ref identity, epoch, seats } => {
                out.push(HELLO);
                identity.write(&mut out);
                out.put_u32(epoch);
                out.put_u64(seats.0);
                identity.asset_digests.write(&mut out);
            }
            Self::Refuse(ref identity) => {
                out.push(REFUSE);
                identity.write(&mut out);
                identity.asset_digests.write(&mut out);
            }
            Self::Accept { epoch } => {
                out.push(ACCEPT);
                out.put_u32(epoch);
            }
            Self::Reset { epoch, next } => {
                out.push(RESET);
                out.put_u32(epoch);
                out.put_u32(next);
            }
            Self::Close { epoch, why } => {
                out.push(CLOSE);
                out.put_u32(epoch);
                out.push(why as u8);
            }
            Self::Overloaded { epoch, needed_kbit_per_s } => {
                out.push(OVERLOADED);
                out.put_u32(epoch);
                out.put_u32(needed_kbit_per_s);
            }
        }
        out.put(&checksum(0, &out));
        out
    }

    /// Ignores bytes after the fields, which a later version's hello may have.
    fn read(kind: u8, reader: &mut Reader<'_>) -> Result<Self, Fault> {
        use CloseCode::{Left, Removed, TimedOut, TooLate, WrongSeats};
        Ok(match kind {
            HELLO => {
                let mut identity = Identity::read(reader)?;
                let (epoch, seats) = (reader.u32()?, Seats(reader.u64()?));
                identity.asset_digests = AssetDigests::read(reader);
                Self::Hello { identity, epoch, seats }
            }
            REFUSE => {
                let mut identity = Identity::read(reader)?;
                identity.asset_digests = AssetDigests::read(reader);
                Self::Refuse(identity)
            }
            ACCEPT => Self::Accept { epoch: reader.u32()? },
            RESET => Self::Reset { epoch: reader.u32()?, next: reader.u32()? },
            OVERLOADED => {
                Self::Overloaded { epoch: reader.u32()?, needed_kbit_per_s: reader.u32()? }
            }
            CLOSE => {
                let (epoch, code) = (reader.u32()?, usize::from(reader.u8()?));
                let why = [Left, Removed, WrongSeats, TooLate, TimedOut].get(code).copied();
                Self::Close { epoch, why: why.unwrap_or(Removed) }
            }
            _ => return Err(Fault::Invalid("a packet is of an unknown kind")),
        })
    }
}

impl<'a> Data<'a> {
    /// The most bytes of a packet that are not in a segment.
    pub(crate) const OVERHEAD: usize = 8 + 5 + CHECKSUM_BYTES;

    /// The most bytes that a segment takes besides its contents.
    pub(crate) const SEGMENT_OVERHEAD: usize = 8;

    pub(crate) fn to_bytes(&self, epoch: u32) -> Vec<u8> {
        let contents = self.segments.iter().map(|it| it.bytes.len() + Self::SEGMENT_OVERHEAD);
        let mut out = Vec::with_capacity(Self::OVERHEAD + contents.sum::<usize>());
        out.push(if self.clock.is_some() { DATA_WITH_CLOCK } else { DATA });
        [self.sequence, self.ack, self.ack_bits].into_iter().for_each(|field| out.put_u16(field));
        out.push(self.ack_delay_ms);
        if let Some(clock) = self.clock {
            out.put_varint(((clock.raw() >> CLOCK_SHIFT) + CLOCK_OFFSET).max(0) as u64);
        }
        let mut end = 0;
        for segment in &self.segments {
            out.put_varint(segment.offset - end);
            out.put_blob(segment.bytes);
            end = segment.offset + segment.bytes.len() as u64;
        }
        out.put(&checksum(epoch, &out));
        out
    }

    fn read(has_clock: bool, reader: &mut Reader<'a>) -> Result<Self, Fault> {
        let (sequence, ack, ack_bits) = (reader.u16()?, reader.u16()?, reader.u16()?);
        let mut data =
            Self { sequence, ack, ack_bits, ack_delay_ms: reader.u8()?, ..Self::default() };
        if has_clock {
            let quarters = reader.varint()?;
            Fault::unless(quarters < 1 << 33, "a clock is past the limit")?;
            data.clock = Some(Fp::from_raw((quarters as i64 - CLOCK_OFFSET) << CLOCK_SHIFT));
        }
        let mut end = 0;
        while !reader.is_empty() {
            let (offset, bytes) = (end + reader.varint()?, reader.blob(MAX_PACKET_BYTES)?);
            Fault::unless(offset < 1 << 40, "an offset is past the limit")?;
            end = offset + bytes.len() as u64;
            data.segments.push(Segment { offset, bytes });
        }
        Ok(data)
    }
}

impl<'a> Incoming<'a> {
    /// Reads a packet from a peer whose connection is in `epoch`.
    pub(crate) fn read(bytes: &'a [u8], epoch: u32) -> Result<Self, Fault> {
        Fault::unless(bytes.len() <= MAX_PACKET_BYTES, "a packet is too long")?;
        let (body, sum) = bytes.split_last_chunk().ok_or(Fault::Incomplete)?;
        let mut reader = Reader(body);
        let kind = reader.u8()?;
        let is_data = matches!(kind, DATA | DATA_WITH_CLOCK);
        let expected = checksum(if is_data { epoch } else { 0 }, body);
        Fault::unless(*sum == expected, "a checksum is wrong")?;
        if is_data {
            Data::read(kind == DATA_WITH_CLOCK, &mut reader).map(Self::Data)
        } else {
            Control::read(kind, &mut reader).map(Self::Control)
        }
    }
}
