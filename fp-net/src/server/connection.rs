//! One client's connection, from its handshake to its end.

use super::{
    Applicant, Host, Shared,
    rate_limit::{Permit, RateLimiter},
};
use crate::{
    error::printable,
    protocol::{Request, Welcome},
    transport::{MAX_MESSAGE_BYTES, close, falls_silent},
};
use bytes::Bytes;
use core::{convert::Infallible, time::Duration};
use fp_rollback::{Declaration, Game, PeerId};
use quinn::{Connection, Endpoint, Incoming, SendStream};
use std::{sync::Arc, time::Instant};
use tokio::{
    sync::{mpsc, oneshot},
    time::{timeout, timeout_at},
};

/// How long a client may take to read an answer or a state.
const WRITE_TIMEOUT: Duration = Duration::from_secs(60);

/// What IPv4 and UDP add to a packet.
const HEADER_BYTES: u64 = 28;

const NO_MATCH: &str = "the match has stopped";

/// An admitted client that has no place yet.
pub(super) struct PendingClient {
    pub(super) applicant: Applicant,
    pub(super) connection: Connection,
    pub(super) reply: oneshot::Sender<Admission>,
}

impl PendingClient {
    pub(super) fn refuse(self, reason: &str) {
        tracing::info!(address = %self.applicant.address, reason, "refused");
        close(&self.connection, reason);
    }

    pub(super) fn has_left(&self) -> bool {
        self.reply.is_closed()
    }
}

/// A datagram on its way to its match.
pub(super) struct InboundDatagram {
    pub(super) from: PeerId,
    pub(super) bytes: Bytes,
    pub(super) at: Instant,
}

/// A match's answer to a [`PendingClient`]: its place, and the channels between the two tasks.
pub(super) struct Admission {
    pub(super) welcome: Welcome,
    pub(super) peer: PeerId,
    pub(super) datagrams: mpsc::Sender<InboundDatagram>,
    pub(super) transfers: mpsc::Receiver<Vec<u8>>,
}

pub(super) async fn listen<G: Game>(
    endpoint: Endpoint,
    shared: Arc<Shared>,
    host: Arc<dyn Host<G>>,
    joins: mpsc::Sender<PendingClient>,
) {
    while let Some(incoming) = endpoint.accept().await {
        let address = incoming.remote_address();
        // One more round trip proves the address, so that a forged one uses up no limit.
        if !incoming.remote_address_validated() {
            let _ = incoming.retry();
        } else if let Some(permit) = shared.connections.enter(address.ip(), &shared.settings.limits)
        {
            tokio::spawn(serve(incoming, permit, shared.clone(), host.clone(), joins.clone()));
        } else {
            tracing::debug!(%address, "too many connections");
            incoming.refuse();
        }
    }
}

async fn serve<G: Game>(
    incoming: Incoming,
    _permit: Permit,
    shared: Arc<Shared>,
    host: Arc<dyn Host<G>>,
    joins: mpsc::Sender<PendingClient>,
) {
    let (address, limits) = (incoming.remote_address(), &shared.settings.limits);
    let deadline = tokio::time::Instant::now() + limits.request_timeout;
    let Ok(Ok(connection)) = timeout_at(deadline, incoming).await else {
        return tracing::debug!(%address, "handshake failed");
    };
    let (route, routed) = oneshot::channel();
    let talk = async {
        let request =
            timeout_at(deadline, read_request(&connection, &*host, &shared.declaration)).await;
        let (applicant, stream) = request.map_err(|_| "the request came too slowly")??;
        let (reply, admission) = oneshot::channel();
        let _ =
            joins.send(PendingClient { applicant, connection: connection.clone(), reply }).await;
        let Admission { welcome, peer, datagrams, mut transfers } = tokio::select! {
            admitted = admission => admitted.map_err(|_| NO_MATCH)?,
            () = falls_silent(&connection) => return Err("the client is silent".into()),
        };
        let _ = route.send((peer, datagrams));
        write(async { Ok(stream) }, &serde_json::to_vec(&welcome).map_err(|_| NO_MATCH)?).await?;
        while let Some(transfer) = transfers.recv().await {
            write(connection.open_uni(), &transfer).await?;
        }
        Err::<Infallible, String>(NO_MATCH.into())
    };
    let Err(reason) = tokio::select! {
        biased;
        ended = forward_datagrams(&connection, routed, limits.packets_per_second) => ended,
        ended = talk => ended,
    };
    close(&connection, &reason);
    tracing::info!(%address, reason = printable(&reason), "connection closed");
    let (traffic, mut stats) = (connection.stats(), shared.stats());
    stats.sent_bytes += traffic.udp_tx.bytes + HEADER_BYTES * traffic.udp_tx.datagrams;
    stats.received_bytes += traffic.udp_rx.bytes + HEADER_BYTES * traffic.udp_rx.datagrams;
}

async fn read_request<G: Game>(
    connection: &Connection,
    host: &dyn Host<G>,
    game: &Declaration,
) -> Result<(Applicant, SendStream), String> {
    let (answer, mut stream) = connection.accept_bi().await.map_err(|error| error.to_string())?;
    let bytes =
        stream.read_to_end(MAX_MESSAGE_BYTES).await.map_err(|_| "the request is too long")?;
    let Request { join, seats, credentials, .. } =
        Request::read(&bytes, &game.name, game.version).map_err(|error| error.to_string())?;
    let location = [connection.rtt().as_millis().min(60_000) as i32, 0];
    let address = connection.remote_address();
    let mut applicant = Applicant { address, credentials, join, seats, skill: 0, location };
    host.admit(&mut applicant)?;
    applicant.seats = applicant.seats.clamp(1, fp_rollback::MAX_PLAYERS);
    Ok((applicant, answer))
}

async fn write(
    stream: impl Future<Output = Result<SendStream, quinn::ConnectionError>>,
    bytes: &[u8],
) -> Result<(), &'static str> {
    let written = async {
        let mut stream = stream.await.ok()?;
        stream.write_all(bytes).await.ok()?;
        stream.finish().ok()
    };
    timeout(WRITE_TIMEOUT, written).await.ok().flatten().ok_or("the client does not read")
}

/// Counts every datagram, and passes them on once the client has a match.
async fn forward_datagrams(
    connection: &Connection,
    mut routed: oneshot::Receiver<(PeerId, mpsc::Sender<InboundDatagram>)>,
    per_second: u32,
) -> Result<Infallible, String> {
    let (mut limiter, mut route) = (RateLimiter::new(per_second, Duration::from_secs(2)), None);
    loop {
        let bytes = connection.read_datagram().await.map_err(|error| error.to_string())?;
        let at = Instant::now();
        if !limiter.try_acquire(at) {
            return Err("the client sends too many packets".into());
        }
        route = route.or_else(|| routed.try_recv().ok());
        if let Some((from, datagrams)) = &route {
            datagrams
                .send(InboundDatagram { from: *from, bytes, at })
                .await
                .map_err(|_| NO_MATCH)?;
        }
    }
}
