//! One player's or spectator's machine in a simulated match.

use super::{Match, Mishap, Topology};
use crate::{CloseReason, Error, Event, Game, PeerId, Session, error::check_range, event::EventOf};
use core::time::Duration;
use fp_math::Rng;

pub(super) struct Machine<G: Game> {
    pub(super) index: usize,
    pub(super) session: Session<G>,
    pub(super) rng: Rng,
    pub(super) mishaps: Vec<Mishap>,
    /// The events of the last step.
    pub(super) events: Vec<EventOf<G>>,
    pub(super) desyncs: u64,
    /// Why it first lost a session, other than by leaving. A restart does not undo it.
    pub(super) thrown_out: Option<CloseReason>,
    pub(super) needed_kbit_per_s: Option<u32>,
    pub(super) is_admitted: bool,
    frame: Duration,
    next_frame: Duration,
}

impl<G: Game> Machine<G> {
    pub(super) fn new(plan: &Match<G>, index: usize, mut rng: Rng) -> Result<Self, Error> {
        let own = plan.mishaps.iter().filter(|(machine, _)| *machine == index);
        let mishaps: Vec<_> = own.map(|(_, mishap)| mishap.clone()).collect();
        let mut frame_rate = plan.setup.tick_rate;
        for mishap in &mishaps {
            match *mishap {
                Mishap::FrameRate(rate) => frame_rate = rate,
                Mishap::InputDelay(_, ticks) => {
                    plan.settings.clone().with_input_delay(ticks).validate()?;
                }
                Mishap::JoinLate(_) | Mishap::Restart(_) if plan.topology == Topology::Mesh => {
                    return Err(Error::Invalid("joining late needs an authority".into()));
                }
                _ => {}
            }
        }
        check_range("a frame rate", frame_rate, 1..=1000)?;
        let frame = Duration::from_secs(1) / frame_rate;
        Ok(Self {
            index,
            session: Self::new_session(plan, index)?,
            next_frame: Duration::from_micros(rng.range(0..frame.as_micros() as u64)),
            rng,
            mishaps,
            events: Vec::new(),
            desyncs: 0,
            thrown_out: None,
            needed_kbit_per_s: None,
            is_admitted: false,
            frame,
        })
    }

    fn new_session(plan: &Match<G>, index: usize) -> Result<Session<G>, Error> {
        let (setup, settings) = (plan.setup, plan.settings.clone());
        let seats = if index < setup.players { &[index][..] } else { &[] };
        if plan.topology != Topology::Mesh {
            return Session::client(setup, settings, seats);
        }
        let others = (0..setup.players).filter(|&seat| seat != index);
        let remote: Vec<_> = others.map(|seat| (seat, PeerId(seat as u32))).collect();
        Session::mesh(setup, settings.with_record(true), seats, &remote)
    }

    pub(super) fn id(&self) -> PeerId {
        PeerId(self.index as u32)
    }

    /// Whether a frame is due. If so, the mishaps that are due have happened.
    pub(super) fn begin_frame(&mut self, plan: &Match<G>, now: Duration) -> bool {
        let is_off = |mishap: &Mishap| match mishap {
            Mishap::Pause(pause) => pause.contains(&now),
            Mishap::JoinLate(time) => now < *time,
            _ => false,
        };
        if now < self.next_frame || self.mishaps.iter().any(is_off) {
            return false;
        }
        self.next_frame = (self.next_frame + self.frame).max(now);
        self.mishaps.retain(|mishap| {
            match *mishap {
                _ if self.session.ending().is_some() => {}
                Mishap::Leave(time) if now >= time => self.session.leave(),
                Mishap::Restart(time) if now >= time => {
                    self.session = Self::new_session(plan, self.index).expect("it started before");
                }
                Mishap::InputDelay(time, ticks) if now >= time => {
                    self.session.set_input_delay(ticks).expect("it was checked at the start");
                }
                _ => return true,
            }
            false
        });
        true
    }

    pub(super) fn collect_events(&mut self) {
        while let Some(event) = self.session.poll_event() {
            self.desyncs += u64::from(matches!(event, Event::Desync(_)));
            if let Event::BandwidthExceeded { needed_kbit_per_s, .. } = event {
                self.needed_kbit_per_s = self.needed_kbit_per_s.max(Some(needed_kbit_per_s));
            }
            if let Event::Closed(reason) = &event
                && *reason != CloseReason::Left
            {
                self.thrown_out.get_or_insert_with(|| reason.clone());
            }
            self.events.push(event);
        }
    }
}
