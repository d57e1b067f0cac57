//! Starting the sessions that open no socket.

use super::{
    FpSession,
    driver::{Driver, Playing, seats_in},
    game::{FpGameDef, GameType},
    settings::{FpSettings, FpSetup},
};
use crate::boundary::{Count, FpStatus, In, Optional, Out};
use fp_rollback::{Authority, PeerId, Replay, Session, testing::SyncTest};

/// The peer that a client's packets go to and come from.
const FP_PEER_AUTHORITY: u32 = 0xffff_ffff;
/// In the peers of a mesh, a seat that this machine plays.
const FP_PEER_LOCAL: u32 = 0xffff_fffe;

const _: () = assert!(FP_PEER_AUTHORITY == PeerId::AUTHORITY.0);

/// Starts a match with every seat on this machine, no input delay and no network.
#[unsafe(no_mangle)]
extern "C" fn fp_session_start_local(
    game: In<FpGameDef>,
    setup: In<FpSetup>,
    settings: Optional<FpSettings>,
    session: Out<FpSession>,
) -> FpStatus {
    session.start(|| {
        let game = GameType::new(game)?;
        let (setup, settings) = (setup.setup(&game)?, settings.settings(&game)?);
        Ok((game, Driver::Peer(Session::local(setup, settings)?.into()), true))
    })
}

/// Starts a peer-to-peer match over your own transport. `peers` has, for each seat, `FP_PEER_LOCAL`
/// or a number of your choice for the machine that plays it.
#[unsafe(no_mangle)]
extern "C" fn fp_session_start_mesh(
    game: In<FpGameDef>,
    setup: In<FpSetup>,
    peers: In<u32>,
    count: Count,
    settings: Optional<FpSettings>,
    session: Out<FpSession>,
) -> FpStatus {
    session.start(|| {
        let game = GameType::new(game)?;
        let (setup, settings) = (setup.setup(&game)?, settings.settings(&game)?);
        ensure!(
            count == setup.players,
            Invalid,
            "{} seats need as many peers, not {count}",
            setup.players
        );
        let seats = peers.slice("peers", count)?.iter().map(|&peer| PeerId(peer)).enumerate();
        let (local, remote): (Vec<_>, Vec<_>) =
            seats.partition(|(_, peer)| peer.0 == FP_PEER_LOCAL);
        let local: Vec<_> = local.into_iter().map(|(seat, _)| seat).collect();
        Ok((game, Driver::Peer(Session::mesh(setup, settings, &local, &remote)?.into()), true))
    })
}

/// Starts the client of an authority over your own transport. `seats` has a bit for each seat that
/// it was admitted to; with none it is a spectator. It may join at any time, and reconnects by
/// itself.
#[unsafe(no_mangle)]
extern "C" fn fp_session_start_client(
    game: In<FpGameDef>,
    setup: In<FpSetup>,
    seats: u64,
    settings: Optional<FpSettings>,
    session: Out<FpSession>,
) -> FpStatus {
    session.start(|| {
        let game = GameType::new(game)?;
        let (setup, settings) = (setup.setup(&game)?, settings.settings(&game)?);
        Ok((
            game,
            Driver::Peer(Session::client(setup, settings, &seats_in(seats))?.into()),
            seats != 0,
        ))
    })
}

/// Starts the authority of a match over your own transport: it puts the inputs in order and fills
/// in for late ones. Unless it is a `relay` it also runs the game, and repairs a client that
/// desyncs.
#[unsafe(no_mangle)]
extern "C" fn fp_session_start_authority(
    game: In<FpGameDef>,
    setup: In<FpSetup>,
    relay: bool,
    settings: Optional<FpSettings>,
    session: Out<FpSession>,
) -> FpStatus {
    session.start(|| {
        let game = GameType::new(game)?;
        let (setup, settings) = (setup.setup(&game)?, settings.settings(&game)?);
        let start = if relay { Authority::relay } else { Authority::simulating };
        Ok((game, Driver::Authority(start(setup, settings)?.into()), false))
    })
}

/// Starts a local match in which every step rolls back `depth` ticks, from 1 to 120, and fails with
/// the fields that come out differently. It finds what a game keeps outside its arena.
#[unsafe(no_mangle)]
extern "C" fn fp_session_start_sync_test(
    game: In<FpGameDef>,
    setup: In<FpSetup>,
    depth: u32,
    session: Out<FpSession>,
) -> FpStatus {
    session.start(|| {
        let game = GameType::new(game)?;
        let setup = setup.setup(&game)?;
        let test = SyncTest::with_resources(setup, depth, &game.resources())?.into();
        Ok((game, Driver::SyncTest { test, setup: setup.into(), tick: 0 }, true))
    })
}

/// Starts to play a replay file. On the build that recorded it, each recorded hash is checked. On
/// another, the state returns to the recorded one at each keyframe.
#[unsafe(no_mangle)]
extern "C" fn fp_session_start_replay(
    game: In<FpGameDef>,
    bytes: In<u8>,
    count: Count,
    session: Out<FpSession>,
) -> FpStatus {
    session.start(|| {
        let game = GameType::new(game)?;
        let replay = Replay::from_bytes(bytes.slice("bytes", count)?)?;
        let playing = Playing::try_new(replay, |replay| replay.play_with(&game.resources()))?;
        Ok((game, Driver::Replay(playing), false))
    })
}
