//! What a session tells the presentation.

use super::{
    FpSession, SessionObject,
    driver::Driver,
    game::{self, ForeignGame, GameType, Message},
    tick::FpSeatStatus,
};
use crate::boundary::{FpStatus, Growable, Handle, In, Out, Size, guard};
use core::{
    ffi::{c_char, c_void},
    fmt::Display,
};
use fp_rollback::{AuthorityEvent, Desync, Ending, Event, PeerId, Playback};
use std::{collections::VecDeque, ffi::CString};

/// How many of the differing fields the report of a desync lists.
const LISTED_FIELDS: usize = 16;

enumeration! {
    /// What happened in a session. Later versions may add kinds.
    enum FpEventKind {
        /// No event waits.
        None = 0,
        /// The match is running here: for the first time, or again after reconnecting.
        Started = 1,
        /// Show the game's event in `data` now. It is later confirmed or cancelled, by its `id`.
        Predicted = 2,
        /// The game's event in `data` is certain. If `was_predicted`, it has been shown already.
        Confirmed = 3,
        /// The game's event in `data` was predicted, and did not happen.
        Cancelled = 4,
        /// From `tick` on, `seat` has `status`.
        SeatChanged = 5,
        /// The authority has gone silent, and the session is trying to reach it again.
        Reconnecting = 6,
        /// The authority's state of `tick` was loaded. The events of the ticks skipped do not come.
        Loaded = 7,
        /// This machine and `peer` got different states. If both are known, the text names the
        /// fields.
        Desync = 8,
        /// The match is over at `tick`, with `hash`. `data` is the outcome, unless time ran out.
        Finished = 9,
        /// The session stopped early, for the reason in the text.
        Closed = 10,
        /// `peer` has connected to this authority.
        PeerConnected = 11,
        /// `peer` was refused by this authority or is gone, for the reason in the text.
        PeerDisconnected = 12,
        /// The text tells of lost events, too little bandwidth, or assets that differ.
        Warning = 13,
    }
}

/// Something that happened in a session. What its kind does not have is zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpEvent {
    /// What happened.
    kind: FpEventKind,
    /// When.
    tick: u32,
    /// What the tick gave a predicted event.
    id: u64,
    /// Of the final state.
    hash: u64,
    /// The seat that changed.
    seat: u32,
    /// What it changed to.
    status: FpSeatStatus,
    /// The other machine.
    peer: u32,
    /// Whether a confirmed event has come as a predicted one.
    was_predicted: bool,
    /// The game's event or outcome. It lasts until the next poll for an event.
    data: In<c_void>,
    /// Its size.
    data_size: usize,
    /// Never null, and as long-lived as `data`.
    text: In<c_char>,
}

impl Growable for FpEvent {}

/// An event with what it will point at.
#[derive(Default)]
pub(super) struct Notice {
    kind: FpEventKind,
    tick: u32,
    id: Option<u64>,
    hash: u64,
    seat: u32,
    status: FpSeatStatus,
    peer: u32,
    /// In words, which align any type of state.
    data: Vec<u64>,
    data_size: usize,
    text: CString,
    pub(super) desync: Option<Box<Desync>>,
}

#[derive(Default)]
pub(super) struct Events {
    /// Those of the last step of a sync test or a replay.
    pub(super) stepped: VecDeque<Notice>,
    pub(super) polled: Notice,
}

impl Notice {
    fn new(kind: FpEventKind, tick: u32) -> Self {
        Self { kind, tick, ..Self::default() }
    }

    fn with_data(self, bytes: &[u8]) -> Self {
        let word = |chunk: &[u8]| {
            u64::from_le_bytes(core::array::from_fn(|at| *chunk.get(at).unwrap_or(&0)))
        };
        Self { data: bytes.chunks(8).map(word).collect(), data_size: bytes.len(), ..self }
    }

    fn with_text(self, text: impl Display) -> Self {
        Self {
            text: CString::new(text.to_string().replace('\0', "\\0")).unwrap_or_default(),
            ..self
        }
    }

    fn with_peer(self, peer: PeerId) -> Self {
        Self { peer: peer.0, ..self }
    }

    fn warning(text: impl Display) -> Self {
        Self::new(FpEventKind::Warning, 0).with_text(text)
    }

    fn bandwidth(peer: PeerId, kbit_per_s: u32) -> Self {
        Self::warning(format_args!("the inputs need {kbit_per_s} kbit/s, which passes the limit"))
            .with_peer(peer)
    }

    fn assets(names: &[String]) -> Self {
        Self::warning(format_args!("these assets differ: {names:?}"))
    }

    fn ended(tick: u32, hash: u64, outcome: Option<Message>, game: &GameType) -> Self {
        let outcome = outcome.as_ref().map_or(&[][..], |it| &it[..game.outcome.size()]);
        Self { hash, ..Self::new(FpEventKind::Finished, tick) }.with_data(outcome)
    }

    pub(super) fn finished(ending: &Ending<Message>, game: &GameType) -> Self {
        Self::ended(ending.tick, ending.hash, ending.outcome, game)
    }

    pub(super) fn replay_finished(playback: &Playback<'_, ForeignGame>, game: &GameType) -> Self {
        Self::ended(playback.tick(), playback.view().hash(), playback.outcome(), game)
    }

    pub(super) fn replayed(tick: u32, event: &game::Event, game: &GameType) -> Self {
        Self::new(FpEventKind::Confirmed, tick).with_data(&event[..game.event_size])
    }

    fn desync(desync: Box<Desync>) -> Self {
        let fields: String =
            desync.differences(LISTED_FIELDS).iter().map(|it| format!("\n  {it}")).collect();
        let notice = Self::new(FpEventKind::Desync, desync.tick)
            .with_peer(desync.peer)
            .with_text(format_args!("desync at tick {}{fields}", desync.tick));
        Self { desync: Some(desync), ..notice }
    }

    fn of_session(event: Event<game::Event, Message>, game: &GameType) -> Self {
        use FpEventKind as Kind;
        let of_game =
            |kind, id, tick, event| Self { kind, id, ..Self::replayed(tick, &event, game) };
        match event {
            Event::Started => Self::new(Kind::Started, 0),
            Event::Predicted { id, tick, event } => of_game(Kind::Predicted, Some(id), tick, event),
            Event::Confirmed { id, tick, event } => of_game(Kind::Confirmed, id, tick, event),
            Event::Cancelled { id, tick, event } => of_game(Kind::Cancelled, Some(id), tick, event),
            Event::SeatChanged { seat, status, tick } => Self {
                seat: seat as u32,
                status: status.into(),
                ..Self::new(Kind::SeatChanged, tick)
            },
            Event::Reconnecting => Self::new(Kind::Reconnecting, 0),
            Event::Loaded { tick } => Self::new(Kind::Loaded, tick),
            Event::Desync(desync) => Self::desync(desync),
            Event::Finished(ending) => Self::finished(&ending, game),
            Event::Closed(reason) => Self::new(Kind::Closed, 0).with_text(reason),
            Event::Lost { count } => {
                Self::warning(format_args!("{count} events were never polled"))
            }
            Event::BandwidthExceeded { peer, needed_kbit_per_s } => {
                Self::bandwidth(peer, needed_kbit_per_s)
            }
            Event::AssetsDiffer { names } => Self::assets(&names),
            other => Self::warning(format_args!("{other:?}")),
        }
    }

    fn of_authority(event: AuthorityEvent<Message>, game: &GameType) -> Self {
        use {AuthorityEvent as Event, FpEventKind as Kind};
        match event {
            Event::Started => Self::new(Kind::Started, 0),
            Event::Connected { peer } => Self::new(Kind::PeerConnected, 0).with_peer(peer),
            Event::Refused { peer, reason } | Event::Disconnected { peer, reason } => {
                Self::new(Kind::PeerDisconnected, 0).with_peer(peer).with_text(reason)
            }
            Event::Desync { peer, tick } => Self::new(Kind::Desync, tick)
                .with_peer(peer)
                .with_text(format_args!("desync at tick {tick}")),
            Event::Finished(ending) => Self::finished(&ending, game),
            Event::BandwidthExceeded { peer, needed_kbit_per_s } => {
                Self::bandwidth(peer, needed_kbit_per_s)
            }
            Event::AssetsDiffer { peer, names } => Self::assets(&names).with_peer(peer),
            other => Self::warning(format_args!("{other:?}")),
        }
    }

    /// The result points into `self`.
    fn describe(&self) -> FpEvent {
        let Self { kind, tick, id, hash, seat, status, peer, data_size, .. } = *self;
        FpEvent {
            kind,
            tick,
            id: id.unwrap_or(0),
            hash,
            seat,
            status,
            peer,
            was_predicted: kind == FpEventKind::Confirmed && id.is_some(),
            data: if data_size == 0 { In::default() } else { In::lend(self.data.as_ptr().cast()) },
            data_size,
            text: In::lend(self.text.as_ptr()),
        }
    }
}

/// Takes the next event. Poll them all after each update or step.
#[unsafe(no_mangle)]
extern "C" fn fp_session_poll_event(
    session: FpSession,
    event: Out<FpEvent>,
    size: Size,
) -> FpStatus {
    let poll = |SessionObject { driver, events, game, .. }: &mut SessionObject| {
        let next = match driver {
            Driver::Authority(authority) => {
                authority.poll_event().map(|it| Notice::of_authority(it, game))
            }
            Driver::SyncTest { .. } | Driver::Replay(_) => events.stepped.pop_front(),
            other => other
                .session_mut()
                .and_then(|it| it.poll_event())
                .map(|it| Notice::of_session(it, game)),
        };
        events.polled = next.unwrap_or_default();
        Ok(events.polled.describe())
    };
    guard(|| event.fill_sized("event", size, || session.write(poll)))
}
