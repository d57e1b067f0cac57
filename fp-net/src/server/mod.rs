//! The match server: a task for each connection, one for the lobby, and one for each match.

mod connection;
mod host;
mod lobby;
mod rate_limit;
mod recording;
mod roster;
mod running_match;
mod settings;

pub use host::{Applicant, Host, Lineup};
pub use settings::{Limits, ServerSettings};

use crate::{Certificate, Error, Fingerprint, matchmaking::Queue, transport};
use core::time::Duration;
use fp_rollback::{Declaration, Game};
use lobby::Lobby;
use quinn::Endpoint;
use rate_limit::ConnectionCounter;
use std::{
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};
use tokio::{runtime::Runtime, sync::mpsc};

/// How long a shutdown waits for the matches to stop, and then for the clients to be told.
const GRACE: Duration = Duration::from_secs(2);

const SHUTTING_DOWN: &str = "the server is shutting down";

/// What a [`Server`] is doing, and has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ServerStats {
    /// Open now.
    pub connections: usize,
    /// Running now.
    pub matches: usize,
    /// Matches that reached their end.
    pub finished_matches: u64,
    /// Inputs that were late and were filled in, in the matches that are over.
    pub replaced_inputs: u64,
    /// On the connections that have closed, with 28 bytes of IP and UDP headers a packet.
    pub sent_bytes: u64,
    /// On the connections that have closed, with 28 bytes of IP and UDP headers a packet.
    pub received_bytes: u64,
}

/// What all tasks share that does not depend on the game's Rust type.
struct Shared {
    settings: ServerSettings,
    declaration: Declaration,
    connections: ConnectionCounter,
    stats: Mutex<ServerStats>,
}

impl Shared {
    fn stats(&self) -> MutexGuard<'_, ServerStats> {
        self.stats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs matches of one game on threads of its own, and logs through `tracing`.
///
/// Dropping it shuts it down: matches stop, their results and replays are handed over, and the
/// clients are told. Both starting and dropping block briefly, so keep them out of async code.
pub struct Server {
    address: SocketAddr,
    fingerprint: Fingerprint,
    shared: Arc<Shared>,
    endpoint: Endpoint,
    listener: tokio::task::JoinHandle<()>,
    lobby: tokio::task::JoinHandle<()>,
    stop: Arc<tokio::sync::Notify>,
    runtime: Runtime,
}

impl Server {
    /// Starts to listen.
    pub fn start<G: Game>(settings: ServerSettings, host: impl Host<G>) -> Result<Self, Error> {
        settings.validate()?;
        let queue = Queue::new(settings.rules.clone())?;
        if let Some(folder) = &settings.replays {
            std::fs::create_dir_all(folder).map_err(|error| {
                Error::Invalid(format!("cannot make the folder {}: {error}", folder.display()))
            })?;
        }
        let certificate = settings.certificate.clone().map_or_else(Certificate::generate, Ok)?;
        let config = transport::server_config(&certificate, &settings.session)?;
        let listen = settings.listen;
        let failed = |error| Error::Network(format!("cannot listen on {listen}: {error}"));
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        builder.worker_threads(settings.threads).thread_name("fp-net server").enable_all();
        let runtime = builder.build().map_err(failed)?;
        let endpoint =
            runtime.block_on(async { transport::listen(listen, config) }).map_err(failed)?;
        let address = endpoint.local_addr().map_err(failed)?;

        let shared = Arc::new(Shared {
            declaration: Declaration::of::<G>(&settings.session.resources),
            settings,
            connections: ConnectionCounter::default(),
            stats: Mutex::default(),
        });
        let (host, stop): (Arc<dyn Host<G>>, _) = (Arc::new(host), Arc::default());
        let (joins, clients) = mpsc::channel(256);
        let lobby = Lobby::new(shared.clone(), host.clone(), queue);
        let lobby = runtime.spawn(lobby.run(clients, Arc::clone(&stop)));
        let listener =
            runtime.spawn(connection::listen(endpoint.clone(), shared.clone(), host, joins));
        let fingerprint = certificate.fingerprint();
        tracing::info!(%address, %fingerprint, game = shared.declaration.name, "listening");
        Ok(Self { address, fingerprint, shared, endpoint, listener, lobby, stop, runtime })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What clients pin.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// The counters so far.
    pub fn stats(&self) -> ServerStats {
        ServerStats { connections: self.shared.connections.total(), ..*self.shared.stats() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listener.abort();
        self.endpoint.close(0_u32.into(), SHUTTING_DOWN.as_bytes());
        self.stop.notify_one();
        self.runtime.block_on(async {
            let _ = tokio::time::timeout(GRACE, &mut self.lobby).await;
            let _ = tokio::time::timeout(GRACE, self.endpoint.wait_idle()).await;
        });
        tracing::info!("stopped");
    }
}
