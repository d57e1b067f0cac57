//! The client of a match server.

use super::{
    FpSession,
    driver::Driver,
    game::{FpGameDef, GameType},
    settings::{FpSettings, millis},
};
use crate::boundary::{
    Capacity, Count, Error, FpStatus, Growable, Handle, In, Optional, Out, Result, Size, Text,
    guard,
};
use core::ffi::c_char;
use fp_math::Fp;
use fp_net::{Client, ClientSettings, Join, Place, Trust};
use fp_rollback::testing::LinkProfile;
use std::net::{SocketAddr, ToSocketAddrs};

/// The most addresses of a host that are tried.
const MAX_ADDRESSES: usize = 16;

enumeration! {
    /// How a client gets into a match. A code is 1 to 32 letters, digits or underscores.
    enum FpJoin {
        /// Through the matchmaking queue.
        Queue = 0,
        /// Through the queue, on one team with the others who give this code.
        Party = 1,
        /// With those who give this code. If their match has begun, in its free seats.
        Room = 2,
        /// As a spectator of the running match with this code.
        Watch = 3,
        /// Back into the seats whose token is given as the code.
        Reclaim = 4,
    }
}

/// Which server to connect to, and what to ask of it.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpConnectDef {
    size: u32,
    /// The default is the queue.
    join: FpJoin,
    /// As `host:port`. Looking a name up blocks.
    address: Text,
    /// Of the server's certificate. If it is null, the system checks that against the host's name.
    fingerprint: Text,
    /// For every way of joining but the queue.
    code: Text,
    /// For the server to check, at most 2,048 bytes. It may be null.
    credentials: Text,
    /// How many players sit at this machine. The default is 1.
    seats: u32,
    /// How many seats the whole party takes.
    party_size: u32,
    /// For testing, a delay on top of the real link's.
    simulated_round_trip_ms: u32,
    /// For testing, how far each packet's delay is off either way.
    simulated_jitter_ms: u32,
    /// For testing, the chance that a packet is lost, from 0 to 1.
    simulated_loss: Fp,
}

impl Growable for FpConnectDef {}

impl Default for FpConnectDef {
    fn default() -> Self {
        let [address, fingerprint, code, credentials] = [Text::default(); 4];
        Self {
            size: 0,
            join: FpJoin::Queue,
            address,
            fingerprint,
            code,
            credentials,
            seats: 1,
            party_size: 0,
            simulated_round_trip_ms: 0,
            simulated_jitter_ms: 0,
            simulated_loss: Fp::ZERO,
        }
    }
}

impl FpConnectDef {
    fn join(&self) -> Result<Join> {
        let code = || self.code.get("code").map(String::from);
        Ok(match self.join {
            FpJoin::Queue => Join::Queue,
            FpJoin::Party => Join::Party { code: code()?, size: self.party_size as usize },
            FpJoin::Room => Join::Room(code()?),
            FpJoin::Watch => Join::Watch(code()?),
            FpJoin::Reclaim => Join::Reclaim(code()?.parse()?),
            join => return Err(join.unknown()),
        })
    }

    fn settings(&self, address: &str) -> Result<ClientSettings> {
        let trust = match self.fingerprint.optional("fingerprint")? {
            Some(fingerprint) => Trust::Pinned(fingerprint.parse()?),
            None => {
                let host = address.rsplit_once(':').map_or(address, |(host, _)| host);
                Trust::Name(host.trim_matches(['[', ']']).into())
            }
        };
        let (round_trip, jitter) =
            (millis(self.simulated_round_trip_ms), millis(self.simulated_jitter_ms));
        let link = LinkProfile::new(round_trip, jitter, self.simulated_loss.to_f64());
        Ok(ClientSettings::new(trust)
            .with_join(self.join()?)
            .with_seats(self.seats as usize)
            .with_credentials(self.credentials.optional("credentials")?.unwrap_or_default().into())
            .with_link((link != LinkProfile::default()).then_some(link)))
    }
}

fn resolve(address: &str) -> Result<Vec<SocketAddr>> {
    let failed =
        |cause| Error::new(FpStatus::Network, format_args!("cannot find {address:?}: {cause}"));
    Ok(address.to_socket_addrs().map_err(failed)?.take(MAX_ADDRESSES).collect())
}

fn with_place<R>(session: FpSession, body: impl FnOnce(&Place) -> Result<R>) -> Result<R> {
    session.read(|object| {
        let place =
            if let Driver::Connected(client) = &object.driver { client.place() } else { None };
        body(place.ok_or_else(|| object.driver.cannot("tell its place on a server"))?)
    })
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_connect_def_init(def: Out<FpConnectDef>, size: Size) -> FpStatus {
    def.init(size)
}

/// Starts to connect to a match server over QUIC, on a thread of its own. The server chooses the
/// setup, and the game starts in a later update. An update that fails with a network error
/// closes the session.
#[unsafe(no_mangle)]
extern "C" fn fp_session_connect(
    game: In<FpGameDef>,
    def: In<FpConnectDef>,
    settings: Optional<FpSettings>,
    session: Out<FpSession>,
) -> FpStatus {
    session.start(|| {
        let (game, def) = (GameType::new(game)?, def.def("def")?);
        let address = def.address.get("address")?;
        let settings = def.settings(address)?.with_session(settings.settings(&game)?);
        let client = Client::connect_any(&resolve(address)?, settings)?;
        Ok((game, Driver::Connected(client.into()), def.join != FpJoin::Watch))
    })
}

/// The code of the match on the server, by which others can watch it or take a free seat.
#[unsafe(no_mangle)]
extern "C" fn fp_session_get_code(
    session: FpSession,
    text: Out<c_char>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| with_place(session, |it| text.list("text", capacity, count)?.fill_text(&it.code)))
}

/// The secret that reclaims this client's seats on the server. A spectator's is empty.
#[unsafe(no_mangle)]
extern "C" fn fp_session_get_token(
    session: FpSession,
    text: Out<c_char>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let token = with_place(session, |it| Ok(it.token.as_ref().map(ToString::to_string)))?;
        text.list("text", capacity, count)?.fill_text(&token.unwrap_or_default())
    })
}
