//! What a server is started with.

use crate::{Certificate, Error, error::check_range, matchmaking::Rules};
use core::time::Duration;
use fp_rollback::{Settings, Setup};
use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

/// How much a server takes on. Past a limit, it refuses or drops the client that asks for more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Open connections. The default is 4,096.
    pub connections: usize,
    /// Open connections from one IPv4 address or IPv6 /64. The default is 64.
    pub connections_per_address: usize,
    /// Running matches. The default is 1,024.
    pub matches: usize,
    /// Spectators of one match, at most 192. The default is 16.
    pub spectators: usize,
    /// Datagrams a second from one client, which may save up two seconds' worth. The default is 300.
    pub packets_per_second: u32,
    /// For the handshake and the request together, at most a minute. The default is 10 s.
    pub request_timeout: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 4096,
            connections_per_address: 64,
            matches: 1024,
            spectators: 16,
            packets_per_second: 300,
            request_timeout: Duration::from_secs(10),
        }
    }
}

impl Limits {
    setters! {
        with_connections(connections: usize);
        with_connections_per_address(connections_per_address: usize);
        with_matches(matches: usize);
        with_spectators(spectators: usize);
        with_packets_per_second(packets_per_second: u32);
        with_request_timeout(request_timeout: Duration);
    }
}

/// The settings of a [`Server`](crate::Server).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerSettings {
    /// The default is a free port on loopback.
    pub listen: SocketAddr,
    /// By default the server makes a new one.
    pub certificate: Option<Certificate>,
    /// Whether matches have a [relay](fp_rollback::Authority::relay) for an authority. By default
    /// the server [simulates](fp_rollback::Authority::simulating) them.
    pub relay: bool,
    /// The teams of every match, and the queue's tolerances. Rooms wait as long for bots.
    pub rules: Rules,
    /// Ticks a second. The default is 60.
    pub tick_rate: u32,
    /// A match ends after this many ticks at the latest. The default is 216,000.
    pub ticks: u32,
    /// For each match's authority. Its `connect_timeout` is also how long a client may be in a match
    /// without playing, and how long a match goes on with no players.
    pub session: Settings,
    /// A folder to record a replay of each match in. None by default.
    pub replays: Option<PathBuf>,
    /// What it takes on.
    pub limits: Limits,
    /// Threads that matches and connections share, 1 to 256. The default is 1.
    pub threads: usize,
}

impl Default for ServerSettings {
    fn default() -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            certificate: None,
            relay: false,
            rules: Rules::default(),
            tick_rate: 60,
            ticks: 216_000,
            session: Settings::default(),
            replays: None,
            limits: Limits::default(),
            threads: 1,
        }
    }
}

impl ServerSettings {
    setters! {
        with_listen(listen: SocketAddr);
        with_certificate(certificate: Option<Certificate>);
        with_relay(relay: bool);
        with_rules(rules: Rules);
        with_tick_rate(tick_rate: u32);
        with_ticks(ticks: u32);
        with_session(session: Settings);
        with_replays(replays: Option<PathBuf>);
        with_limits(limits: Limits);
        with_threads(threads: usize);
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let setup = Setup::new(self.rules.seats(), ());
        setup.with_tick_rate(self.tick_rate).with_ticks(self.ticks).validate()?;
        self.session.validate()?;
        check_range("threads", self.threads, 1..=256)?;
        check_range("the limit on spectators", self.limits.spectators, 0..=192)?;
        check_range("packets_per_second", self.limits.packets_per_second, 1..=100_000)?;
        let timeouts = Duration::from_millis(100)..=Duration::from_secs(60);
        check_range("request_timeout", self.limits.request_timeout, timeouts)
    }
}
