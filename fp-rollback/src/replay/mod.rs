//! Recorded matches.

mod playback;
mod record;
mod recorder;
mod rows;
mod types;

pub use playback::Playback;
pub(crate) use recorder::Recorder;

use crate::{
    Error, Game, MAX_TICKS, Types,
    identity::Identity,
    wire::{Fault, ReadTick, Reader},
};
use fp_arena::Resources;
use record::{END, FORMAT_VERSION, HASH, HEADER, JUMP, KEYFRAME, MAX_ROWS, ROWS, SIGNATURE, TYPES};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
struct Keyframe {
    compressed: Vec<u8>,
    /// Whether playback must load it, as the rows before do not lead to it.
    is_jump: bool,
}

/// A recorded match: its setup, inputs, hashes and keyframes.
///
/// It opens without the game's code, and whatever versions recorded it. A file that a crash cut
/// short is read up to its last whole record.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    format: u32,
    game: String,
    identity: Identity,
    tick_rate: u32,
    players: usize,
    setup: Vec<u8>,
    /// Format 1 has neither of these.
    types: Option<Types>,
    outcome: Option<Vec<u8>>,
    /// By first tick: a count of rows, and their bytes.
    rows: BTreeMap<u32, (u32, Vec<u8>)>,
    hashes: BTreeMap<u32, u64>,
    keyframes: BTreeMap<u32, Keyframe>,
    ticks: u32,
    is_complete: bool,
}

impl Replay {
    /// Whether the bytes begin as a replay does, whatever follows.
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
    }

    /// Reads a replay file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let not_a_replay = || Error::Invalid("it is not a replay: the signature is missing".into());
        let mut reader = Reader(bytes.strip_prefix(SIGNATURE).ok_or_else(not_a_replay)?);
        let damaged = |rest: Reader<'_>, fault| {
            let offset = bytes.len() - rest.0.len();
            Error::Invalid(format!("the replay is damaged at byte {offset}: {fault}"))
        };
        let version = reader.u32().map_err(|fault| damaged(reader, fault))?;
        if !(1..=FORMAT_VERSION).contains(&version) {
            return Err(Error::Invalid(format!(
                "the replay is in format {version}, and this build reads 1 to {FORMAT_VERSION}"
            )));
        }
        let start = reader;
        let mut replay = Self::read_header(&mut reader).map_err(|fault| damaged(start, fault))?;
        replay.format = version;
        while !replay.is_complete {
            let start = reader;
            match record::read(&mut reader) {
                Ok((kind, body)) => replay.add(kind, body).map_err(|it| damaged(start, it))?,
                Err(_) => {
                    record::check_is_cut_short(start.0).map_err(|fault| damaged(start, fault))?;
                    break;
                }
            }
        }
        Ok(replay)
    }

    fn read_header(reader: &mut Reader<'_>) -> Result<Self, Fault> {
        let (kind, mut body) = record::read(reader)?;
        Fault::unless(kind == HEADER, "the header is missing")?;
        Ok(Self {
            game: String::from_utf8_lossy(body.blob(255)?).replace(char::is_control, "\u{fffd}"),
            identity: Identity::read(&mut body)?,
            tick_rate: body.varint_u32()?,
            players: body.varint_u32()? as usize,
            setup: body.0.to_vec(),
            ..Self::default()
        })
    }

    fn add(&mut self, kind: u8, mut body: Reader<'_>) -> Result<(), Fault> {
        match kind {
            ROWS => {
                let (first, count) = (body.tick()?, body.tick()?);
                let is_next = first == self.ticks && (1..=MAX_ROWS).contains(&count);
                Fault::unless(is_next && first + count <= MAX_TICKS, "rows are out of order")?;
                self.rows.insert(first, (count, body.0.to_vec()));
                self.ticks += count;
            }
            TYPES => self.types = Some(Types::read(&mut body)?),
            HASH => drop(self.hashes.insert(body.tick()?, body.u64()?)),
            KEYFRAME | JUMP => {
                let (tick, is_jump) = (body.tick()?, kind == JUMP);
                let is_next = tick == self.ticks || is_jump && tick > self.ticks;
                Fault::unless(is_next, "a keyframe is out of order")?;
                if is_jump {
                    self.hashes.remove(&tick);
                }
                self.keyframes.insert(tick, Keyframe { compressed: body.0.to_vec(), is_jump });
                self.ticks = tick;
            }
            END => {
                // A relay hears of the end a little after it, and has made more rows by then.
                let (tick, hash) = (body.tick()?, body.u64()?);
                self.hashes.insert(tick, hash);
                if self.format > 1 && body.state()? {
                    self.outcome = Some(body.0.to_vec());
                }
                (self.ticks, self.is_complete) = (self.ticks.min(tick), true);
            }
            // A later release may add records that playback can do without.
            _ => {}
        }
        Ok(())
    }

    /// The [name](Game::NAME) of the game, with control characters replaced.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The [version](Game::VERSION) of the game that recorded it.
    pub fn game_version(&self) -> u32 {
        self.identity.game_version
    }

    /// The [`fp_arena::SIMULATION_VERSION`] that recorded it.
    pub fn simulation_version(&self) -> u32 {
        self.identity.simulation_version
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// The last tick that can be reached.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether it goes on to the end of the match.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Starts to simulate the match again. If another build of the game or the engine recorded it,
    /// playback is approximate between keyframes: see [`Playback::is_exact`].
    pub fn play<G: Game>(&self) -> Result<Playback<'_, G>, Error> {
        self.play_with(&Resources::new())
    }

    /// As [`play`](Self::play), for a game whose start takes resources.
    pub fn play_with<G: Game>(&self, resources: &Resources) -> Result<Playback<'_, G>, Error> {
        Playback::new(self, resources)
    }
}
