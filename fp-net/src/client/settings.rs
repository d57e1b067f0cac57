//! What a client is started with.

use crate::{Join, Trust};
use fp_rollback::{Settings, testing::LinkProfile};

/// The settings of a [`Client`](crate::Client).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClientSettings {
    /// Which server to accept.
    pub trust: Trust,
    /// The default is the queue.
    pub join: Join,
    /// How many players sit at this machine. The default is 1.
    pub seats: usize,
    /// For the server's [`Host::admit`](crate::Host::admit), at most 2,048 bytes. Empty by default.
    pub credentials: String,
    /// For the session. A silent connection is replaced after ten of its `timeout`, 20 s at most,
    /// and the client keeps trying for its `connect_timeout`.
    pub session: Settings,
    /// Makes the real link worse in both directions, beneath QUIC, so handshakes and state transfers
    /// suffer too. Its round trip with jitter is at most 4 s. None by default.
    pub link: Option<LinkProfile>,
}

impl ClientSettings {
    /// One player who joins the queue.
    pub fn new(trust: Trust) -> Self {
        let (join, credentials, session) = Default::default();
        Self { trust, join, seats: 1, credentials, session, link: None }
    }

    setters! {
        with_join(join: Join);
        with_seats(seats: usize);
        with_credentials(credentials: String);
        with_session(session: Settings);
        with_link(link: Option<LinkProfile>);
    }
}
