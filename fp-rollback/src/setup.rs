//! The start configuration that all peers agree on.

use crate::{
    Error, MAX_PLAYERS, MAX_TICKS,
    error::check_range,
    wire::{Fault, Put, Reader},
};
use fp_arena::{State, bytes_of};

/// Everything that decides a match, apart from the inputs. A handshake refuses a peer with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup<C> {
    /// The number of seats, 1 to 64.
    pub players: usize,
    /// The game's own choices.
    pub config: C,
    /// For the game's random generator. The default is 0.
    pub seed: u64,
    /// Ticks a second, 1 to 240. The default is 60.
    pub tick_rate: u32,
    /// The match ends after this many ticks at the latest. The default and limit is [`MAX_TICKS`].
    pub ticks: u32,
}

impl<C: State> Setup<C> {
    /// A match for `players` seats.
    pub fn new(players: usize, config: C) -> Self {
        Self { players, config, seed: 0, tick_rate: 60, ticks: MAX_TICKS }
    }

    setters! {
        with_seed(seed: u64);
        with_tick_rate(tick_rate: u32);
        with_ticks(ticks: u32);
    }

    /// Checks that every field is in its range.
    pub fn validate(&self) -> Result<(), Error> {
        check_range("players", self.players, 1..=MAX_PLAYERS)?;
        check_range("tick_rate", self.tick_rate, 1..=240)?;
        check_range("ticks", self.ticks, 1..=MAX_TICKS)
    }

    /// The setup as bytes, for a lobby to send.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encode(bytes_of(&self.config))
    }

    pub(crate) fn encode(&self, config: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.put_varint(self.players as u64);
        bytes.put_u64(self.seed);
        bytes.put_varint(self.tick_rate.into());
        bytes.put_varint(self.ticks.into());
        bytes.put(config);
        bytes
    }

    /// The inverse of [`to_bytes`](Self::to_bytes), with every check.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(bytes, |reader| reader.state())
    }

    pub(crate) fn decode(
        bytes: &[u8],
        config: impl FnOnce(&mut Reader<'_>) -> Result<C, Fault>,
    ) -> Result<Self, Error> {
        let read = |mut reader: Reader<'_>| {
            let (players, seed) = (reader.varint_u32()? as usize, reader.u64()?);
            let (tick_rate, ticks) = (reader.varint_u32()?, reader.varint_u32()?);
            let setup = Self { players, seed, tick_rate, ticks, config: config(&mut reader)? };
            reader.finish().map(|()| setup)
        };
        let setup = read(Reader(bytes))
            .map_err(|fault| Error::Invalid(format!("the setup is malformed: {fault}")))?;
        setup.validate().map(|()| setup)
    }
}
