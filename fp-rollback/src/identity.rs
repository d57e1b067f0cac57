//! What two builds must share to play together.

use crate::{
    Declaration, Game, Settings,
    asset_digests::AssetDigests,
    wire::{Fault, Put, Reader, hash_bytes},
    world::World,
};
use fp_arena::{SIMULATION_VERSION, migration::ValueType};

/// Rises with every change to the packets or their messages.
const PROTOCOL_VERSION: u32 = 2;

/// The first thing in which a peer or a replay differs from this build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`ours` and `theirs` need none")]
pub enum Mismatch {
    /// The version of the packet format.
    #[error("the protocol version differs: {ours} here, {theirs} there")]
    Protocol { ours: u32, theirs: u32 },
    /// [`Game::NAME`].
    #[error("it is another game")]
    Game,
    /// [`Game::VERSION`].
    #[error("the game version differs: {ours} here, {theirs} there")]
    GameVersion { ours: u32, theirs: u32 },
    /// [`SIMULATION_VERSION`].
    #[error("the simulation version differs: {ours} here, {theirs} there")]
    SimulationVersion { ours: u32, theirs: u32 },
    /// The fields of the input, command, configuration or outcome.
    #[error("the input, command, configuration or outcome type differs")]
    Types,
    /// The [`Setup`](crate::Setup).
    #[error("the setup differs (players, configuration, seed, tick rate or length)")]
    Setup,
    /// The arena's regions or their fields.
    #[error("the layout of the state differs")]
    Layout,
    /// The contents of the assets. [`Event::AssetsDiffer`](crate::Event::AssetsDiffer) names them.
    #[error("the assets differ")]
    Assets,
    /// All else is equal, but [`Game::start`] built another state.
    #[error("the starting state differs")]
    StartingState,
}

/// Versions and hashes of a build and its match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Identity {
    protocol: u32,
    pub(crate) game_version: u32,
    pub(crate) simulation_version: u32,
    game: u64,
    types: u64,
    setup: u64,
    layout: u64,
    assets: u64,
    state: u64,
    /// No part of the 60 bytes: a handshake appends them.
    pub(crate) asset_digests: AssetDigests,
}

impl Identity {
    /// The part that is known before a match is set up.
    pub(crate) fn of_build(declaration: &Declaration) -> Self {
        Self {
            protocol: PROTOCOL_VERSION,
            game_version: declaration.version,
            simulation_version: SIMULATION_VERSION,
            game: hash_bytes(0, declaration.name.as_bytes()),
            types: ValueType::hash_all(&declaration.types.named()).expect("the names differ"),
            ..Self::default()
        }
    }

    /// The identity of a world at tick 0.
    pub(crate) fn of<G: Game>(world: &World<G>) -> Self {
        Self {
            setup: hash_bytes(0, &world.format.declaration.setup_to_bytes(&world.setup)),
            layout: world.arena.layout_hash(),
            assets: world.arena.assets_hash(),
            state: world.arena.hash(),
            ..Self::of_build(&world.format.declaration)
        }
    }

    /// The same, with as much about the assets as a hello has room for.
    pub(crate) fn for_handshake<G: Game>(world: &World<G>, settings: &Settings) -> Self {
        let asset_digests = AssetDigests::new(world.arena.view(), settings.max_packet_bytes);
        Self { asset_digests, ..Self::of(world) }
    }

    pub(crate) fn compare(&self, theirs: &Self) -> Result<(), Mismatch> {
        if self.protocol != theirs.protocol {
            return Err(Mismatch::Protocol { ours: self.protocol, theirs: theirs.protocol });
        }
        self.compare_simulation(theirs)
    }

    /// Every difference in the part that is known before a match is set up.
    pub(crate) fn build_mismatches(&self, other: &Self) -> impl Iterator<Item = Mismatch> + use<> {
        let (ours, theirs) = (self.game_version, other.game_version);
        let game_version = require(ours == theirs, Mismatch::GameVersion { ours, theirs });
        let (ours, theirs) = (self.simulation_version, other.simulation_version);
        let simulation = require(ours == theirs, Mismatch::SimulationVersion { ours, theirs });
        let game = require(self.game == other.game, Mismatch::Game);
        let types = require(self.types == other.types, Mismatch::Types);
        [game, game_version, simulation, types].into_iter().filter_map(Result::err)
    }

    /// Compares all but the protocol, causes before their effects.
    pub(crate) fn compare_simulation(&self, other: &Self) -> Result<(), Mismatch> {
        self.build_mismatches(other).try_for_each(Err)?;
        require(self.setup == other.setup, Mismatch::Setup)?;
        require(self.layout == other.layout, Mismatch::Layout)?;
        require(self.assets == other.assets, Mismatch::Assets)?;
        require(self.state == other.state, Mismatch::StartingState)
    }

    /// These 60 bytes keep their meaning in every version, so that any two can tell that they
    /// differ.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        for version in [self.protocol, self.game_version, self.simulation_version] {
            out.put_u32(version);
        }
        for hash in [self.game, self.types, self.setup, self.layout, self.assets, self.state] {
            out.put_u64(hash);
        }
    }

    pub(crate) fn read(reader: &mut Reader<'_>) -> Result<Self, Fault> {
        Ok(Self {
            protocol: reader.u32()?,
            game_version: reader.u32()?,
            simulation_version: reader.u32()?,
            game: reader.u64()?,
            types: reader.u64()?,
            setup: reader.u64()?,
            layout: reader.u64()?,
            assets: reader.u64()?,
            state: reader.u64()?,
            asset_digests: AssetDigests::default(),
        })
    }
}

fn require(is_same: bool, mismatch: Mismatch) -> Result<(), Mismatch> {
    if is_same { Ok(()) } else { Err(mismatch) }
}
