//! A UDP proxy on loopback that makes the link between one client and its server a bad one.

use fp_rollback::testing::{LinkProfile, SimulatedLink};
use std::{
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// Its thread ends when it is dropped.
pub(crate) struct Proxy {
    pub(crate) address: SocketAddr,
    is_cut: Arc<AtomicBool>,
}

impl Proxy {
    pub(crate) fn new(server: SocketAddr, profile: &LinkProfile, seed: u64) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20).unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let proxy = Self { address: socket.local_addr().unwrap(), is_cut: Arc::default() };
        let link = |direction| SimulatedLink::new(profile.clone(), 2 * seed + direction).unwrap();
        let (mut links, is_cut) = ([0, 1].map(link), Arc::downgrade(&proxy.is_cut));
        std::thread::spawn(move || {
            let (mut buffer, mut client, start) = ([0; 2048], None, Instant::now());
            while let Some(is_cut) = is_cut.upgrade().map(|it| it.load(Relaxed)) {
                if let (Ok((len, from)), false) = (socket.recv_from(&mut buffer), is_cut) {
                    client = if from == server { client } else { Some(from) };
                    let link = &mut links[usize::from(from == server)];
                    link.send(buffer[..len].to_vec(), start.elapsed());
                }
                for (link, to) in links.iter_mut().zip([Some(server), client]) {
                    while let Some((bytes, to)) = link.receive(start.elapsed()).zip(to) {
                        let _ = socket.send_to(&bytes, to);
                    }
                }
            }
        });
        proxy
    }

    /// Starts or ends an outage.
    pub(crate) fn cut(&self, is_cut: bool) {
        self.is_cut.store(is_cut, Relaxed);
    }
}
