//! What a session offers for drawing: its states and its counters.

use super::{
    FpSession, SessionObject,
    driver::Driver,
    game::{ForeignGame, Message},
};
use crate::{
    boundary::{Context, Error, FpStatus, Growable, Handle, Out, Result, Size, guard},
    state::{FpArena, Parts},
};
use fp_arena::View;
use fp_math::Fp;
use fp_rollback::{DroppedPackets, PeerId, Phase, Session, Setup};

enumeration! {
    /// One of a session's states. In an authority, a sync test and a replay the first three are
    /// one.
    enum FpView {
        /// The latest, which a rollback may change.
        Predicted = 0,
        /// The one before that. Draw `alpha` of the way from it to the predicted one.
        Previous = 1,
        /// The latest that is certain.
        Confirmed = 2,
        /// This machine's side of the desync that was just polled, if it was still kept.
        DesyncOurs = 3,
        /// The authority's side of the desync that was just polled, if it runs the game.
        DesyncTheirs = 4,
    }
}

impl SessionObject {
    /// The game and its latest state.
    fn latest(&self) -> Result<(&ForeignGame, View<'_>)> {
        match &self.driver {
            Driver::Authority(authority) => {
                authority.state().ok_or_else(|| Error::invalid("a relay has no state"))
            }
            Driver::SyncTest { test, .. } => Ok((test.game(), test.view())),
            Driver::Replay(playing) => {
                Ok((playing.borrow_dependent().game(), playing.borrow_dependent().view()))
            }
            other => other
                .session()
                .map(|it| (it.game(), it.predicted()))
                .ok_or_else(|| other.cannot("be read")),
        }
    }
}

impl FpSession {
    pub(crate) fn view<R>(
        self,
        which: FpView,
        body: impl FnOnce(View<'_>, &Parts) -> Result<R>,
    ) -> Result<R> {
        self.read(|object| {
            let (game, latest) = object.latest()?;
            let (session, desync) = (object.driver.session(), object.events.polled.desync.as_ref());
            let view = match which {
                FpView::Previous => Some(session.map_or(latest, Session::previous)),
                FpView::Confirmed => Some(session.map_or(latest, Session::confirmed)),
                FpView::DesyncOurs => desync.and_then(|it| Some(it.ours.as_ref()?.view())),
                FpView::DesyncTheirs => desync.and_then(|it| Some(it.theirs.as_ref()?.view())),
                _ => Some(latest),
            };
            body(
                view.ok_or_else(|| Error::invalid("the last event has no such state"))?,
                &game.parts,
            )
        })
    }
}

enumeration! {
    /// Where a session is in its life.
    enum FpPhase {
        /// It is reaching the other side, or waiting for the match to start.
        Connecting = 0,
        /// The match is under way.
        Running = 1,
        /// The match is over.
        Finished = 2,
        /// The session stopped early.
        Closed = 3,
    }
}

/// A session at one moment. It is all zeros while the client of a server waits for its match.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpSessionInfo {
    /// Where it is in its life.
    phase: FpPhase,
    /// The number of seats.
    players: u32,
    /// A bit for each seat that is played here.
    local_seats: u64,
    /// Ticks a second.
    tick_rate: u32,
    /// The most ticks that the match can have; in a replay, those that it has.
    ticks: u32,
    /// How many ticks the predicted state has been through.
    predicted_tick: u32,
    /// How many ticks the confirmed state has been through.
    confirmed_tick: u32,
    /// How far the display is from the previous state to the predicted one, from 0 to 1.
    alpha: Fp,
    /// How often an earlier state was restored.
    rollbacks: u64,
    /// The ticks that were simulated again, in all.
    resimulated_ticks: u64,
    /// The ticks that fell due while it was at its limit of prediction.
    stalled_ticks: u64,
    /// Incoming packets that were damaged, repeated or unwanted.
    dropped_packets: u64,
    /// The input delay in effect.
    input_delay: u32,
    /// Whether it is over and nobody needs more from it. Until then, keep updating.
    done: bool,
    /// Whether it is a replay from another build, which is exact only at its keyframes.
    approximate: bool,
}

impl Growable for FpSessionInfo {}

impl FpSessionInfo {
    /// For a session that predicts nothing.
    fn at(setup: &Setup<Message>, tick: u32, is_over: bool) -> Self {
        Self {
            phase: if is_over { FpPhase::Finished } else { FpPhase::Running },
            players: setup.players as u32,
            tick_rate: setup.tick_rate,
            ticks: setup.ticks,
            predicted_tick: tick,
            confirmed_tick: tick,
            alpha: Fp::ONE,
            done: is_over,
            ..Self::default()
        }
    }

    fn of_session(session: &Session<ForeignGame>) -> Self {
        let stats = session.stats();
        Self {
            phase: match session.phase() {
                Phase::Connecting => FpPhase::Connecting,
                Phase::Running => FpPhase::Running,
                Phase::Finished => FpPhase::Finished,
                _ => FpPhase::Closed,
            },
            local_seats: session.local_seats().map(|seat| 1 << seat).sum(),
            confirmed_tick: session.confirmed_tick(),
            alpha: session.alpha(),
            rollbacks: stats.rollbacks,
            resimulated_ticks: stats.resimulated_ticks,
            stalled_ticks: stats.stalled_ticks,
            dropped_packets: total(stats.dropped_packets),
            input_delay: stats.input_delay,
            ..Self::at(session.setup(), session.predicted_tick(), session.is_done())
        }
    }

    fn new(session: &SessionObject) -> Self {
        let info = Self::of_driver(&session.driver);
        let has_finished =
            session.driver.session().is_some_and(|it| *it.phase() == Phase::Finished);
        match session.failure {
            Some(_) if has_finished => Self { done: true, ..info },
            Some(_) => Self { phase: FpPhase::Closed, done: true, ..info },
            None => info,
        }
    }

    fn of_driver(driver: &Driver) -> Self {
        match driver {
            Driver::Authority(it) => {
                let info = Self::at(it.setup(), it.tick(), it.ending().is_some());
                let phase = if it.tick() == 0 { FpPhase::Connecting } else { info.phase };
                Self {
                    phase,
                    done: it.is_done(),
                    dropped_packets: total(it.stats().dropped_packets),
                    ..info
                }
            }
            Driver::SyncTest { test, setup, tick } => {
                let info = Self::at(setup, *tick, test.ending().is_some());
                Self { local_seats: u64::MAX >> (64 - setup.players), ..info }
            }
            Driver::Replay(playing) => {
                let (ticks, it) = (playing.borrow_owner().ticks(), playing.borrow_dependent());
                Self {
                    ticks,
                    approximate: !it.is_exact(),
                    ..Self::at(it.setup(), it.tick(), it.tick() == ticks)
                }
            }
            other => other.session().map(Self::of_session).unwrap_or_default(),
        }
    }
}

fn total(dropped: DroppedPackets) -> u64 {
    dropped.malformed + dropped.duplicate + dropped.out_of_range + dropped.unknown_peer
}

/// Measurements of the connection to a peer.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpConnectionInfo {
    /// The smoothed round trip.
    round_trip_us: u64,
    /// Its mean deviation.
    jitter_us: u64,
    /// The share of recent outgoing packets that were lost, from 0 to 1.
    loss: Fp,
    /// Over the last second.
    sent_kbit_per_s: Fp,
    /// Over the last second.
    received_kbit_per_s: Fp,
    /// If it is false, the rest is zero.
    connected: bool,
}

impl Growable for FpConnectionInfo {}

/// Gives an arena for reading that always shows one of the session's states. It lasts as long as
/// the session, and is not to be destroyed.
#[unsafe(no_mangle)]
extern "C" fn fp_session_get_view(
    session: FpSession,
    view: FpView,
    arena: Out<FpArena>,
) -> FpStatus {
    let find = |SessionObject { views, .. }: &mut SessionObject| {
        use FpView as View;
        if !matches!(
            view,
            View::Predicted
                | View::Previous
                | View::Confirmed
                | View::DesyncOurs
                | View::DesyncTheirs
        ) {
            return Err(view.unknown());
        }
        if let Some(&(_, arena)) = views.iter().find(|(known, _)| *known == view) {
            return Ok(arena);
        }
        let arena = FpArena::of_session(session, view);
        views.push((view, arena));
        Ok(arena)
    };
    guard(|| arena.fill("arena", || session.write(find)))
}

/// What the game's start gave, whose handles read any of the views.
#[unsafe(no_mangle)]
extern "C" fn fp_session_get_instance(session: FpSession, instance: Out<Context>) -> FpStatus {
    guard(|| instance.fill("instance", || session.read(|it| Ok(it.latest()?.0.instance))))
}

/// Reads a session's phase, ticks and counters.
#[unsafe(no_mangle)]
extern "C" fn fp_session_get_info(
    session: FpSession,
    info: Out<FpSessionInfo>,
    size: Size,
) -> FpStatus {
    guard(|| info.fill_sized("info", size, || session.read(|it| Ok(FpSessionInfo::new(it)))))
}

/// Measures the connection to a peer, or to `FP_PEER_AUTHORITY`.
#[unsafe(no_mangle)]
extern "C" fn fp_session_get_connection(
    session: FpSession,
    peer: u32,
    info: Out<FpConnectionInfo>,
    size: Size,
) -> FpStatus {
    guard(|| {
        let stats = session.read(|object| {
            Ok(match &object.driver {
                Driver::Authority(authority) => authority.link_stats(PeerId(peer)),
                other => other.session().and_then(|session| session.link_stats(PeerId(peer))),
            })
        })?;
        let found = stats.map(|it| FpConnectionInfo {
            round_trip_us: it.round_trip.as_micros() as u64,
            jitter_us: it.jitter.as_micros() as u64,
            loss: Fp::from_f64(it.loss),
            sent_kbit_per_s: Fp::from_f64(it.sent_kbit_per_s),
            received_kbit_per_s: Fp::from_f64(it.received_kbit_per_s),
            connected: true,
        });
        info.fill_sized("info", size, || Ok(found.unwrap_or_default()))
    })
}
