//! The QUIC settings of both sides.
//!
//! A client opens one stream for its request and the answer. Session packets are datagrams, and the
//! server opens a stream for each state transfer.

mod congestion;
mod dial;
mod plain;
mod simulated;
#[cfg(test)]
mod tests;

pub(crate) use dial::{Route, dial};
use plain::PlainSocket;
use simulated::SimulatedSocket;

use crate::{Certificate, Error, Trust};
use core::{fmt::Display, time::Duration};
use fp_rollback::Settings;
use quinn::{
    Endpoint, EndpointConfig, TokioRuntime, TransportConfig, VarInt,
    crypto::rustls::{QuicClientConfig, QuicServerConfig},
    udp::UdpSocketState,
};
use ring::rand::{SecureRandom, SystemRandom};
use rustls::{crypto::CryptoProvider, version::TLS13};
use socket2::{Domain, Protocol, Socket, Type};
use std::{
    io,
    net::{SocketAddr, UdpSocket},
    sync::Arc,
};
use tokio::time::Instant;

/// Changes whenever the lobby's messages change in a way that an older side cannot follow.
const ALPN: &[u8] = b"fp-net/1";

/// The longest that a client stays silent.
const KEEP_ALIVE: Duration = Duration::from_secs(2);

/// A connection is closed when so many keep-alives in a row have gone missing. One that
/// outlasts an outage resumes three round trips sooner than a new one.
const MISSED_KEEP_ALIVES: u32 = 10;

/// The shorter limit for a handshake, and for a client in the lobby, which others would wait for.
pub(crate) const MAX_UNSEATED_SILENCE: Duration = Duration::from_secs(10);

const DATAGRAM_BUFFER_BYTES: usize = 64 << 10;

/// The most bytes of a session's packet that fit a datagram on any path.
const MAX_DATAGRAM_BYTES: usize = 1100;

/// The round trip that is assumed until one is measured. A lost handshake packet is repeated after
/// three times this, where QUIC's default would wait a second.
const INITIAL_RTT: Duration = Duration::from_millis(100);

/// All clients share one socket, and a usual default holds about 20 ms of 400 clients' packets.
const SOCKET_BUFFER_BYTES: usize = 4 << 20;

/// The longest request or answer.
pub(crate) const MAX_MESSAGE_BYTES: usize = 16 << 10;

/// The longest state transfer, with its header.
pub(crate) const MAX_TRANSFER_BYTES: usize = (64 << 20) + 4;

/// Closes a connection for good. The reason is text for the player.
pub(crate) fn close(connection: &quinn::Connection, reason: &str) {
    connection.close(VarInt::from_u32(0), reason.as_bytes());
}

/// Ends once nothing has arrived for [`MAX_UNSEATED_SILENCE`], or up to a second more.
pub(crate) async fn falls_silent(connection: &quinn::Connection) {
    let (mut received, mut since) = (0, Instant::now());
    while since.elapsed() < MAX_UNSEATED_SILENCE {
        tokio::time::sleep(Duration::from_secs(1)).await;
        let count = connection.stats().udp_rx.datagrams;
        if core::mem::replace(&mut received, count) != count {
            since = Instant::now();
        }
    }
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds with only a C compiler"
)]
pub(crate) fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).expect("TLS has needed the same source already");
    bytes
}

/// Makes a session's packets fit datagrams, and leaves its transfers to streams.
pub(crate) fn fit_datagrams(settings: &Settings) -> Settings {
    let max_packet_bytes = settings.max_packet_bytes.min(MAX_DATAGRAM_BYTES);
    settings.clone().with_max_packet_bytes(max_packet_bytes).with_reliable_transfers(true)
}

/// `streams` is how many two-way and one-way streams the other side may have open. Both sides
/// keep to the shorter of their idle time-outs.
fn transport(streams: [u32; 2], keep_alive: Duration, session: &Settings) -> TransportConfig {
    // Room for two intervals' packets. Older ones are dropped, as they would delay every later input.
    let interval_bytes = session.max_kbit_per_s.saturating_mul(125) / session.packet_rate;
    let unsent_bytes = 2 * (interval_bytes as usize).clamp(1200, 9600);
    let idle_ms = keep_alive.as_millis() as u32 * MISSED_KEEP_ALIVES;
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams[0].into())
        .max_concurrent_uni_streams(streams[1].into())
        .max_idle_timeout(Some(VarInt::from_u32(idle_ms).into()))
        .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER_BYTES))
        .datagram_send_buffer_size(unsent_bytes)
        .congestion_controller_factory(Arc::new(congestion::Factory))
        .initial_rtt(INITIAL_RTT)
        // Loss is detected by time alone, as jitter reorders a transfer's packets by dozens.
        .packet_threshold(u16::MAX.into())
        .time_threshold(1.25)
        .mtu_discovery_config(None);
    config
}

fn tls_error(error: impl Display) -> Error {
    Error::Invalid(format!("cannot set up TLS: {error}"))
}

/// An IPv6 socket takes IPv4 too, which is the default on Linux but not on Windows.
fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
    if address.is_ipv6()
        && let Err(error) = socket.set_only_v6(false)
    {
        tracing::warn!(%address, %error, "this system keeps IPv4 off an IPv6 socket");
    }
    // The system may grant less, which only makes loss likelier in a burst.
    let _ = socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES);
    socket.bind(&address.into())?;
    Ok(socket.into())
}

/// It must be called inside a runtime.
fn open_endpoint(socket: UdpSocket, server: Option<quinn::ServerConfig>) -> io::Result<Endpoint> {
    let (config, runtime) = (EndpointConfig::default(), Arc::new(TokioRuntime));
    // Wine lacks socket options that quinn requires of Windows.
    if cfg!(windows)
        && let Err(error) = UdpSocketState::new((&socket).into())
    {
        tracing::info!(%error, "this system refuses a socket option, so ECN is off");
        let socket = Arc::new(PlainSocket::new(socket)?);
        return Endpoint::new_with_abstract_socket(config, server, socket, runtime);
    }
    Endpoint::new(config, server, socket, runtime)
}

/// Opens a server's socket. It must be called inside a runtime.
pub(crate) fn listen(address: SocketAddr, config: quinn::ServerConfig) -> io::Result<Endpoint> {
    open_endpoint(bind(address)?, Some(config))
}

pub(crate) fn server_config(
    certificate: &Certificate,
    session: &Settings,
) -> Result<quinn::ServerConfig, Error> {
    let builder = rustls::ServerConfig::builder_with_provider(provider());
    let builder = builder.with_protocol_versions(&[&TLS13]).map_err(tls_error)?;
    let (chain, key) = (certificate.chain.clone(), certificate.key.clone_key());
    let mut tls = builder.with_no_client_auth().with_single_cert(chain, key).map_err(tls_error)?;
    (tls.alpn_protocols, tls.send_tls13_tickets) = (vec![ALPN.to_vec()], 0);

    let mut transport = transport([1, 0], KEEP_ALIVE, session);
    transport.receive_window((2 * MAX_MESSAGE_BYTES as u32).into());
    let crypto = QuicServerConfig::try_from(tls).map_err(tls_error)?;
    let mut config = quinn::ServerConfig::with_crypto(Arc::new(crypto));
    config.transport_config(Arc::new(transport)).max_incoming(1024);
    Ok(config)
}

/// A client whose session gives up sooner gets a new connection sooner too.
pub(crate) fn client_config(
    trust: &Trust,
    session: &Settings,
) -> Result<quinn::ClientConfig, Error> {
    let builder = rustls::ClientConfig::builder_with_provider(provider());
    let mut tls = trust.apply(builder.with_protocol_versions(&[&TLS13]).map_err(tls_error)?)?;
    tls.alpn_protocols = vec![ALPN.to_vec()];

    let keep_alive = session.timeout.min(KEEP_ALIVE);
    let mut transport = transport([0, 1], keep_alive, session);
    transport.keep_alive_interval(Some(keep_alive));
    let crypto = QuicClientConfig::try_from(tls).map_err(tls_error)?;
    let mut config = quinn::ClientConfig::new(Arc::new(crypto));
    config.transport_config(Arc::new(transport));
    Ok(config)
}
