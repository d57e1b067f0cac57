//! A match server for a game that the caller defines.

use super::{
    game::{ForeignGame, FpGameDef, GameType},
    settings::{FpSettings, millis},
};
use crate::boundary::{
    Capacity, Count, Error, FpStatus, Growable, Handle, In, Optional, Out, Result, Size, Text,
    guard, is_in_callback,
};
use core::ffi::{c_char, c_void};
use fp_net::{Certificate, Lineup, Server, ServerSettings, matchmaking::Rules};

/// Runs matches of one game over QUIC, on a thread of its own. It admits everybody.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpServer {
    id: u64,
}

handle!(FpServer, Server, "server");

/// What a server is started with.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpServerDef {
    size: u32,
    /// In each match. The default is 2.
    teams: u32,
    /// Seats in each team. The default is 2.
    team_size: u32,
    /// Ticks a second. The default is 60.
    tick_rate: u32,
    /// A match ends after this many ticks at the latest. The default is 216,000.
    ticks: u32,
    /// After this wait, a match starts with its free seats vacant. The default is 20,000.
    max_wait_ms: u32,
    /// As `address:port`. If it is null, a free port on loopback.
    listen: Text,
    /// A chain in PEM. If it is null, the server makes a certificate of its own.
    certificate: Text,
    /// The certificate's private key, in PEM.
    key: Text,
    /// A folder to record each match in. It may be null.
    replays: Text,
    /// The configuration of every match, if the game has a type of one.
    config: In<c_void>,
    /// Its `sizeof`.
    config_size: usize,
    /// Whether it only puts inputs in order. By default it runs the game too.
    relay: bool,
}

impl Growable for FpServerDef {}

impl Default for FpServerDef {
    fn default() -> Self {
        let ServerSettings { rules, tick_rate, ticks, relay, .. } = ServerSettings::default();
        let [listen, certificate, key, replays] = [Text::default(); 4];
        Self {
            size: 0,
            teams: rules.teams as u32,
            team_size: rules.team_size as u32,
            tick_rate,
            ticks,
            max_wait_ms: rules.bots_after.as_millis() as u32,
            listen,
            certificate,
            key,
            replays,
            config: In::default(),
            config_size: 0,
            relay,
        }
    }
}

impl FpServerDef {
    fn settings(&self) -> Result<ServerSettings> {
        let rules = Rules::default()
            .with_teams(self.teams as usize)
            .with_team_size(self.team_size as usize)
            .with_bots_after(millis(self.max_wait_ms));
        let mut settings = ServerSettings::default()
            .with_rules(rules)
            .with_tick_rate(self.tick_rate)
            .with_ticks(self.ticks)
            .with_relay(self.relay)
            .with_replays(self.replays.optional("replays")?.map(Into::into));
        if let Some(listen) = self.listen.optional("listen")? {
            let malformed =
                |_| Error::invalid(format_args!("{listen:?} is no address with a port"));
            settings.listen = listen.parse().map_err(malformed)?;
        }
        if let Some(chain) = self.certificate.optional("certificate")? {
            settings.certificate =
                Some(Certificate::from_pem(chain.as_bytes(), self.key.get("key")?.as_bytes())?);
        }
        Ok(settings)
    }
}

/// What a server is doing, and has done.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpServerInfo {
    /// The matches that reached their end.
    finished_matches: u64,
    /// Running now.
    matches: u32,
    /// Open now.
    connections: u32,
    /// Where it listens.
    port: u16,
}

impl Growable for FpServerInfo {}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_server_def_init(def: Out<FpServerDef>, size: Size) -> FpStatus {
    def.init(size)
}

/// Starts to listen.
#[unsafe(no_mangle)]
extern "C" fn fp_server_start(
    game: In<FpGameDef>,
    def: In<FpServerDef>,
    settings: Optional<FpSettings>,
    server: Out<FpServer>,
) -> FpStatus {
    guard(|| {
        let (game, def) = (GameType::new(game)?, def.def("def")?);
        let config = game.config.read(def.config, def.config_size)?;
        let settings = def.settings()?.with_session(settings.settings(&game)?);
        server.fill("server", || {
            Ok(FpServer::create(Server::start::<ForeignGame>(settings, move |_: &Lineup| config)?))
        })
    })
}

/// Stops the matches and tells the clients, which blocks briefly. No callback runs afterwards, and
/// none may call this.
#[unsafe(no_mangle)]
extern "C" fn fp_server_destroy(server: FpServer) -> FpStatus {
    guard(|| {
        server.destroy_if(|_| {
            // It waits for its callbacks to end, and this may be one of them.
            ensure!(!is_in_callback(), Busy, "a callback cannot destroy a server");
            Ok(())
        })
    })
}

/// Reads a server's port and counters.
#[unsafe(no_mangle)]
extern "C" fn fp_server_get_info(
    server: FpServer,
    info: Out<FpServerInfo>,
    size: Size,
) -> FpStatus {
    guard(|| {
        let (stats, port) = server.read(|it| Ok((it.stats(), it.address().port())))?;
        let (matches, connections) = (stats.matches as u32, stats.connections as u32);
        let found =
            FpServerInfo { finished_matches: stats.finished_matches, matches, connections, port };
        info.fill_sized("info", size, || Ok(found))
    })
}

/// The fingerprint of the server's certificate, for clients to pin.
#[unsafe(no_mangle)]
extern "C" fn fp_server_get_fingerprint(
    server: FpServer,
    text: Out<c_char>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let fingerprint = server.read(|it| Ok(it.fingerprint().to_string()))?;
        text.list("text", capacity, count)?.fill_text(&fingerprint)
    })
}
