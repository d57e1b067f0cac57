//! Opening a connection: handshakes that start one after another, of which the first to finish wins.

use super::{INITIAL_RTT, MAX_UNSEATED_SILENCE, SimulatedSocket, bind, open_endpoint};
use core::time::Duration;
use fp_rollback::testing::LinkProfile;
use quinn::{ClientConfig, Connection, Endpoint, EndpointConfig, TokioRuntime};
use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep, timeout},
};

/// A handshake takes two round trips, and a retransmission adds at least three of [`INITIAL_RTT`].
/// The slack is well below that, as the measured round trip may be too high.
const HANDSHAKE_SLACK: Duration = INITIAL_RTT;

const CONFIRMATION_POLL: Duration = Duration::from_millis(10);

/// One of a server's addresses, with a socket that can reach it.
#[derive(Clone)]
pub(crate) struct Route {
    pub(crate) address: SocketAddr,
    pub(crate) endpoint: Endpoint,
    pub(crate) simulator: Option<Arc<SimulatedSocket>>,
}

/// A free port that can reach `server`, and is open to the network only if that is needed.
fn local_address(server: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (ip, 0).into()
}

impl Route {
    /// It must be called inside a runtime.
    pub(crate) fn open(
        address: SocketAddr,
        config: ClientConfig,
        link: Option<&LinkProfile>,
    ) -> io::Result<Self> {
        let socket = bind(local_address(address))?;
        let (mut endpoint, simulator) = match link {
            None => (open_endpoint(socket, None)?, None),
            Some(profile) => {
                let socket = SimulatedSocket::wrap(socket, address, profile)?;
                let (settings, runtime) = (EndpointConfig::default(), Arc::new(TokioRuntime));
                let endpoint =
                    Endpoint::new_with_abstract_socket(settings, None, socket.clone(), runtime)?;
                (endpoint, Some(socket))
            }
        };
        endpoint.set_default_client_config(config);
        Ok(Self { address, endpoint, simulator })
    }

    async fn connect(self, name: String) -> Result<Connection, String> {
        let failed = |cause: &dyn ToString| {
            format!("the connection to {} failed: {}", self.address, cause.to_string())
        };
        let connecting = self.endpoint.connect(self.address, &name).map_err(|it| failed(&it))?;
        let start = Instant::now();
        let connection =
            timeout(MAX_UNSEATED_SILENCE, connecting).await.map_err(|_| failed(&"timed out"))?;
        let connection = connection.map_err(|it| failed(&it))?;
        // A handshake that took retransmissions keeps their back-off until the server confirms it, so one
        // more loss would cost seconds. Until then a younger one may overtake it.
        if start.elapsed() > 2 * connection.rtt() + HANDSHAKE_SLACK {
            // quinn has no future for the confirmation.
            while connection.stats().frame_rx.handshake_done == 0 {
                if let Ok(cause) = timeout(CONFIRMATION_POLL, connection.closed()).await {
                    return Err(failed(&cause));
                }
            }
        }
        Ok(connection)
    }
}

/// Starts a handshake on the next of `routes` after each `interval`, without giving up on the
/// earlier ones, as in Happy Eyeballs (RFC 8305). If all fail, it gives each distinct cause.
///
/// An endless `routes` serves to reconnect: a single handshake would back off exponentially, and so
/// be late to notice that an outage is over.
pub(crate) async fn dial<'a>(
    routes: impl Iterator<Item = &'a Route>,
    name: &str,
    interval: Duration,
) -> Result<Connection, String> {
    let (mut routes, mut attempts, mut causes) = (routes.peekable(), JoinSet::new(), Vec::new());
    let mut next_attempt = core::pin::pin!(sleep(Duration::ZERO));
    loop {
        tokio::select! {
            biased;
            Some(ended) = attempts.join_next() => match ended {
                Ok(Ok(connection)) => return Ok(connection),
                Ok(Err(cause)) if causes.contains(&cause) => {}
                Ok(Err(cause)) => causes.push(cause),
                Err(panic) => return Err(format!("the handshake failed: {panic}")),
            },
            () = &mut next_attempt, if routes.peek().is_some() => {
                routes.next().map(|route| attempts.spawn(route.clone().connect(name.into())));
                next_attempt.set(sleep(interval));
            }
            else => return Err(causes.join("; ")),
        }
    }
}
