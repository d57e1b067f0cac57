//! A UDP socket that sets no options, for systems that refuse quinn's.

use super::simulated::AlwaysWritable;
use core::{
    pin::Pin,
    task::{Context, Poll, ready},
};
use quinn::{
    AsyncUdpSocket, UdpPoller,
    udp::{RecvMeta, Transmit},
};
use socket2::SockRef;
use std::{
    io::{self, IoSliceMut},
    net::SocketAddr,
    sync::Arc,
};
use tokio::{io::ReadBuf, net::UdpSocket};

/// `WSAEMSGSIZE`: Windows gives this error where other systems truncate a datagram.
const DATAGRAM_TOO_LONG: i32 = 10040;

/// It has no congestion marks (ECN), and takes one system call for each datagram.
#[derive(Debug)]
pub(super) struct PlainSocket(UdpSocket);

impl PlainSocket {
    /// It must be called inside a runtime.
    pub(super) fn new(socket: std::net::UdpSocket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        UdpSocket::from_std(socket).map(Self)
    }
}

impl AsyncUdpSocket for PlainSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit<'_>) -> io::Result<()> {
        // Not through tokio, which refuses to send until it has polled a new socket.
        // A packet that cannot be sent is one more that is lost.
        let _ = SockRef::from(&self.0).send_to(transmit.contents, &transmit.destination.into());
        Ok(())
    }

    fn poll_recv(
        &self,
        context: &mut Context<'_>,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut buffer = ReadBuf::new(&mut buffers[0]);
        let addr = match ready!(self.0.poll_recv_from(context, &mut buffer)) {
            // An error would close the endpoint, and anyone can send such a datagram.
            Err(error) if error.raw_os_error() == Some(DATAGRAM_TOO_LONG) => {
                return Poll::Ready(Ok(0));
            }
            received => received?,
        };
        let len = buffer.filled().len();
        meta[0] = RecvMeta { addr, len, stride: len, ..RecvMeta::default() };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}
