//! The part of a session that does not depend on how it is connected.

use super::timeline::Timeline;
use crate::{
    CloseReason, Desync, Ending, Error, Event, Game, Mismatch, PeerId, Prompt, SeatStatus,
    Settings, Setup,
    asset_digests::asset_names,
    clock::{from_tick, whole},
    event::EventOf,
    identity::Identity,
    link::PacketQueue,
    seat_input::{SeatInput, Seats, Source},
    world::World,
};
use fp_math::Fp;
use std::collections::VecDeque;

/// The most ticks that one update simulates beyond those that fell due, while catching up.
const CATCH_UP_TICKS: u32 = 64;

/// Where a [`Session`](crate::Session) is in its life.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Reaching the other side, or waiting for the match to start.
    Connecting,
    /// The match is under way.
    Running,
    /// The match has its [ending](crate::Session::ending).
    Finished,
    /// The session stopped early.
    Closed(CloseReason),
}

/// Answers a [`Prompt`].
pub(super) type Controls<'a, G> = &'a mut dyn FnMut(&Prompt<'_, G>) -> <G as Game>::Input;

pub(super) struct LocalPlayer<G: Game> {
    pub(super) seat: usize,
    pub(super) commands: VecDeque<G::Command>,
    previous: G::Input,
}

pub(super) struct Common<G: Game> {
    pub(super) timeline: Timeline<G>,
    pub(super) settings: Settings,
    pub(super) identity: Identity,
    pub(super) packets: PacketQueue,
    pub(super) phase: Phase,
    pub(super) ending: Option<Ending<G::Outcome>>,
    pub(super) seats: Seats,
    pub(super) players: Vec<LocalPlayer<G>>,
    /// The tick of the next local input.
    pub(super) next_input: u32,
    /// The session's clock, in ticks. The predicted tick follows its whole part.
    pub(super) position: Fp,
    /// The time spent at the prediction limit, in ticks.
    pub(super) stalled: Fp,
}

impl<G: Game> Common<G> {
    pub(super) fn new(
        setup: Setup<G::Config>,
        settings: Settings,
        seats: &[usize],
    ) -> Result<Self, Error> {
        settings.validate()?;
        let world = World::start(setup, &settings.resources)?;
        let seats = Seats::from_list(seats, setup.players)?;
        let previous = SeatInput::<G>::idle(SeatStatus::Playing).input;
        let player = |seat| LocalPlayer { seat, commands: VecDeque::new(), previous };
        Ok(Self {
            identity: Identity::for_handshake(&world, &settings),
            timeline: Timeline::new(world, &settings),
            settings,
            packets: PacketQueue::default(),
            phase: Phase::Connecting,
            ending: None,
            seats,
            players: seats.iter().map(player).collect(),
            next_input: 0,
            position: Fp::ZERO,
            stalled: Fp::ZERO,
        })
    }

    pub(super) fn setup(&self) -> &Setup<G::Config> {
        &self.timeline.world.setup
    }

    pub(super) fn emit(&mut self, event: EventOf<G>) {
        self.timeline.event_tracker.queue.push(event);
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Finished | Phase::Closed(_))
    }

    pub(super) fn start(&mut self) {
        if self.phase == Phase::Connecting {
            self.phase = Phase::Running;
            self.emit(Event::Started);
        }
    }

    fn stop(&mut self, phase: Phase, event: EventOf<G>) {
        if !self.is_over() {
            self.phase = phase;
            self.timeline.event_tracker.expire(u32::MAX);
            self.emit(event);
            if let Some(recorder) = &mut self.timeline.recorder {
                recorder.close(self.ending.as_ref());
            }
        }
    }

    pub(super) fn close_mismatched(&mut self, mismatch: Mismatch, theirs: &Identity) {
        if mismatch == Mismatch::Assets && !self.is_over() {
            let names =
                theirs.asset_digests.lacking(&asset_names(self.timeline.world.arena.view()));
            self.emit(Event::AssetsDiffer { names });
        }
        self.close(CloseReason::Mismatch(mismatch));
    }

    pub(super) fn finish(&mut self, ending: Ending<G::Outcome>) {
        self.ending.get_or_insert(ending);
        self.stop(Phase::Finished, Event::Finished(ending));
    }

    pub(super) fn close(&mut self, reason: CloseReason) {
        self.stop(Phase::Closed(reason.clone()), Event::Closed(reason));
    }

    pub(super) fn report_bandwidth(&mut self, peer: PeerId, needed_kbit_per_s: Option<u32>) {
        if let Some(needed_kbit_per_s) = needed_kbit_per_s {
            self.emit(Event::BandwidthExceeded { peer, needed_kbit_per_s });
        }
    }

    /// Reports a desync that nothing will repair.
    pub(super) fn report_desync(&mut self, tick: u32, peer: PeerId) {
        let ours = self.timeline.checkpoint(tick).cloned();
        let desync = Desync::new(&self.timeline.world.game, tick, peer, [ours, None]);
        self.emit(Event::Desync(Box::new(desync)));
    }

    /// Asks each local player for the input of `next_input`, and moves on to the tick after.
    pub(super) fn prompt(
        &mut self,
        controls: Controls<'_, G>,
        mut on_input: impl FnMut(&mut Timeline<G>, usize, SeatInput<G>),
    ) {
        for LocalPlayer { seat, commands, previous } in &mut self.players {
            let (game, view) = (&self.timeline.world.game, self.timeline.world.arena.view());
            let (seat, tick) = (*seat, self.next_input);
            let mut answer = Prompt::new(game, view, seat, tick, *previous).ask(|it| controls(it));
            answer.command = commands.pop_front().map(|it| (it, Source::Player)).or(answer.command);
            *previous = answer.input;
            on_input(&mut self.timeline, seat, answer);
        }
        self.next_input += 1;
    }

    /// The position at which a tick falls due that the prediction limit forbids.
    pub(super) fn stall_position(&self) -> Fp {
        from_tick(self.timeline.limit() + 1)
    }

    /// Moves the clock on, and counts the part of the move that was past the prediction limit.
    pub(super) fn run_clock(&mut self, ticks: Fp) {
        self.position += ticks;
        if self.timeline.limit() < self.setup().ticks && self.timeline.ending.is_none() {
            self.stalled += (self.position - self.stall_position()).clamp(Fp::ZERO, ticks);
        }
    }

    /// Simulates toward the clock, after `elapsed` ticks of real time.
    pub(super) fn simulate(&mut self, elapsed: Fp) {
        let furthest = self.timeline.world.tick + whole(elapsed) + CATCH_UP_TICKS;
        self.timeline.advance(whole(self.position).min(furthest));
    }
}
