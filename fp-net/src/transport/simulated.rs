//! A UDP socket behind the link simulator, so that handshakes and transfers suffer as inputs do.

use core::{
    pin::Pin,
    task::{Context, Poll, Waker},
    time::Duration,
};
use fp_rollback::testing::{LinkProfile, SimulatedLink};
use quinn::{
    AsyncUdpSocket, UdpPoller,
    udp::{RecvMeta, Transmit},
};
use std::{
    io::{self, IoSliceMut},
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};
use tokio::{net::UdpSocket, time::Instant};

/// How often packets that are due are passed on.
pub(super) const PUMP_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Debug)]
struct Links {
    outgoing: SimulatedLink,
    incoming: SimulatedLink,
    reader: Option<Waker>,
}

/// What QUIC sees. It has one peer, and something must [`pump`](Self::pump) it.
#[derive(Debug)]
pub(crate) struct SimulatedSocket {
    local: SocketAddr,
    peer: SocketAddr,
    opened: Instant,
    links: Mutex<Links>,
}

impl SimulatedSocket {
    /// The profiles and seeds are those of the outgoing and the incoming direction.
    pub(super) fn new(
        [local, peer]: [SocketAddr; 2],
        [outgoing, incoming]: [(&LinkProfile, u64); 2],
    ) -> io::Result<Arc<Self>> {
        let link = |(profile, seed): (&LinkProfile, u64)| {
            SimulatedLink::new(profile.clone(), seed).map_err(|it| io::Error::other(it.to_string()))
        };
        let links = Links { outgoing: link(outgoing)?, incoming: link(incoming)?, reader: None };
        Ok(Arc::new(Self { local, peer, opened: Instant::now(), links: Mutex::new(links) }))
    }

    /// Puts a real socket behind the simulator, for as long as the current runtime lasts.
    pub(super) fn wrap(
        socket: std::net::UdpSocket,
        peer: SocketAddr,
        profile: &LinkProfile,
    ) -> io::Result<Arc<Self>> {
        socket.set_nonblocking(true)?;
        let socket = UdpSocket::from_std(socket)?;
        let directions = [(); 2].map(|()| (profile, u64::from_le_bytes(super::random())));
        let simulated = Self::new([socket.local_addr()?, peer], directions)?;
        tokio::spawn(Arc::clone(&simulated).forward(socket));
        Ok(simulated)
    }

    async fn forward(self: Arc<Self>, socket: UdpSocket) {
        let (mut buffer, mut ticks) = ([0; 2048], tokio::time::interval(PUMP_INTERVAL));
        ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
        loop {
            tokio::select! {
                received = socket.recv_from(&mut buffer) => match received {
                    Ok((len, from)) if from == self.peer => self.deliver(buffer[..len].to_vec()),
                    _ => {}
                },
                // A packet that cannot be sent is one more that is lost.
                _ = ticks.tick() => self.pump(|bytes| drop(socket.try_send_to(&bytes, self.peer))),
            }
        }
    }

    fn links(&self) -> MutexGuard<'_, Links> {
        self.links.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in a packet from the peer.
    pub(super) fn deliver(&self, bytes: Vec<u8>) {
        self.links().incoming.send(bytes, self.opened.elapsed());
    }

    /// Gives `send` the outgoing packets that are due, and lets QUIC look for incoming ones.
    pub(super) fn pump(&self, send: impl FnMut(Vec<u8>)) {
        let (mut links, now) = (self.links(), self.opened.elapsed());
        core::iter::from_fn(|| links.outgoing.receive(now)).for_each(send);
        links.reader.take().into_iter().for_each(Waker::wake);
    }

    /// Lets packets leave at once from now on, so that a short wait suffices for the last ones.
    pub(crate) fn bypass(&self) {
        let _ = self.links().outgoing.set_profile(LinkProfile::default());
    }
}

#[derive(Debug)]
pub(super) struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

impl AsyncUdpSocket for SimulatedSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        self.links().outgoing.send(transmit.contents.to_vec(), self.opened.elapsed());
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut links = self.links();
        let Some(bytes) = links.incoming.receive(self.opened.elapsed()) else {
            links.reader = Some(context.waker().clone());
            return Poll::Pending;
        };
        let len = bytes.len().min(buffers[0].len());
        buffers[0][..len].copy_from_slice(&bytes[..len]);
        meta[0] = RecvMeta { addr: self.peer, len, stride: len, ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.local)
    }
}
