//! The thread that keeps a client's connection.

use crate::{
    Error, Join,
    error::printable,
    protocol::{Request, Welcome},
    transport::{MAX_MESSAGE_BYTES, MAX_TRANSFER_BYTES, Route, close, dial},
};
use bytes::Bytes;
use core::{convert::Infallible, fmt::Display, time::Duration};
use quinn::{Connection, ConnectionError};
use std::time::Instant;
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};

/// The least time between the starts of two handshakes.
const DIAL_INTERVAL: Duration = Duration::from_millis(200);

/// How long the last packets get to leave, and the server to hear of the close.
const LINGER: Duration = Duration::from_millis(20);
const CLOSE_TIMEOUT: Duration = Duration::from_millis(250);

/// What the worker tells the game's thread.
pub(super) enum WorkerEvent {
    /// Once for each connection.
    Joined(Box<Welcome>, Connection),
    Datagram(Bytes, Instant),
    Transfer(Vec<u8>, oneshot::Sender<()>),
    Failed(Error),
}

pub(super) struct Worker {
    /// In order of preference.
    pub(super) routes: Vec<Route>,
    pub(super) server_name: String,
    pub(super) request: Request,
    /// How long to try to get a lost connection back.
    pub(super) connect_timeout: Duration,
    pub(super) events: mpsc::Sender<WorkerEvent>,
    /// The last connection that was opened.
    pub(super) connection: Option<Connection>,
    /// When a connection that had a place was lost, and its round trip.
    pub(super) lost: Option<(Instant, Duration)>,
}

impl Worker {
    /// Works until it fails, or `stop` is dropped.
    pub(super) async fn run(mut self, stop: oneshot::Receiver<Infallible>) {
        let events = self.events.clone();
        let work = async { events.send(WorkerEvent::Failed(self.keep_connected().await)).await };
        tokio::select! {
            _ = work => {}
            _ = stop => {
                self.routes.iter().flat_map(|route| &route.simulator).for_each(|it| it.bypass());
                sleep(LINGER).await;
            }
        }
        if let Some(connection) = &self.connection {
            close(connection, "the player left");
            let idle = async {
                for route in &self.routes {
                    route.endpoint.wait_idle().await;
                }
            };
            let _ = timeout(CLOSE_TIMEOUT, idle).await;
        }
    }

    async fn keep_connected(&mut self) -> Error {
        loop {
            let Err(error) = self.run_connection().await;
            // A stream's own error hides why the connection closed.
            let error = match self.connection.take().and_then(|it| Some((it.close_reason()?, it))) {
                Some((ConnectionError::ApplicationClosed(close), _)) => {
                    Error::Dismissed(printable(&String::from_utf8_lossy(&close.reason)))
                }
                Some((cause, connection)) => failed(&connection, cause),
                None => error,
            };
            let may_retry = self.lost.is_some_and(|(at, _)| at.elapsed() < self.connect_timeout);
            if !(may_retry && matches!(error, Error::Network(_))) {
                return error;
            }
            sleep(DIAL_INTERVAL).await;
        }
    }

    /// Tries each address once at first, and all of them in turn to get a lost connection back.
    async fn connect(&self) -> Result<Connection, String> {
        let Some((lost_at, round_trip)) = self.lost else {
            return dial(self.routes.iter(), &self.server_name, DIAL_INTERVAL).await;
        };
        // No more than one a round trip, or a slow link would have dozens under way at the server.
        let interval = DIAL_INTERVAL.max(round_trip);
        let attempts = dial(self.routes.iter().cycle(), &self.server_name, interval);
        let remaining = self.connect_timeout.saturating_sub(lost_at.elapsed());
        timeout(remaining, attempts).await.unwrap_or_else(|_| {
            Err(format!("the connection was lost, and not regained in {:?}", self.connect_timeout))
        })
    }

    async fn run_connection(&mut self) -> Result<Infallible, Error> {
        let connection = self.connect().await.map_err(|cause| Error::Network(printable(&cause)))?;
        self.connection = Some(connection.clone());
        let welcome =
            self.request_place(&connection).await.map_err(|it| failed(&connection, it))?;
        if let Some(token) = &welcome.place.token {
            self.request.join = Join::Reclaim(token.clone());
        }
        let _ = self.events.send(WorkerEvent::Joined(Box::new(welcome), connection.clone())).await;
        let Err(cause) = tokio::select! {
            ended = self.read_datagrams(&connection) => ended,
            ended = self.read_transfers(&connection) => ended,
        };
        self.lost = Some((Instant::now(), connection.rtt()));
        Err(failed(&connection, cause))
    }

    async fn request_place(&self, connection: &Connection) -> Result<Welcome, Cause> {
        let (mut send, mut receive) = connection.open_bi().await?;
        send.write_all(&serde_json::to_vec(&self.request)?).await?;
        send.finish()?;
        Ok(Welcome::from_bytes(&receive.read_to_end(MAX_MESSAGE_BYTES).await?)?)
    }

    async fn read_datagrams(&self, connection: &Connection) -> Result<Infallible, Cause> {
        loop {
            let bytes = connection.read_datagram().await?;
            // If the game has stopped polling, this is one more lost packet.
            let _ = self.events.try_send(WorkerEvent::Datagram(bytes, Instant::now()));
        }
    }

    async fn read_transfers(&self, connection: &Connection) -> Result<Infallible, Cause> {
        loop {
            let transfer = connection.accept_uni().await?.read_to_end(MAX_TRANSFER_BYTES).await?;
            // The next is not read until the game has taken this one.
            let (receipt, taken) = oneshot::channel();
            let _ = self.events.send(WorkerEvent::Transfer(transfer, receipt)).await;
            let _ = taken.await;
        }
    }
}

fn failed(connection: &Connection, cause: impl Display) -> Error {
    let cause = printable(&cause.to_string());
    Error::Network(format!("the connection to {} failed: {cause}", connection.remote_address()))
}

type Cause = Box<dyn std::error::Error + Send + Sync>;
