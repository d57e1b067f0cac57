//! A simulated match under way.

use super::{Match, MatchReport, Mishap, SimulatedLink, Topology, machine::Machine};
use crate::{
    Authority, CloseReason, Error, Event, Game, PeerId, Phase, Prompt, Replay, SeatStatus, Session,
    error::check_range,
};
use core::time::Duration;
use fp_math::Rng;
use std::collections::BTreeMap;

/// Steps of the simulation in each tick.
const STEPS_PER_TICK: u32 = 4;

/// A match that confirms no tick for this long is given up.
const STALL_TIMEOUT: Duration = Duration::from_secs(120);

/// The machines and links of a [`Match`], in simulated time.
pub struct Simulation<G: Game> {
    plan: Match<G>,
    authority: Option<Authority<G>>,
    machines: Vec<Machine<G>>,
    /// By receiver, then sender.
    links: BTreeMap<(PeerId, PeerId), SimulatedLink>,
    now: Duration,
    /// The furthest confirmed tick, and when it was reached.
    progress: (u32, Duration),
}

impl<G: Game> Simulation<G> {
    pub(super) fn new(plan: Match<G>) -> Result<Self, Error> {
        plan.setup.validate()?;
        plan.link.validate()?;
        check_range("spectators", plan.spectators, 0..=128)?;
        let count = plan.setup.players + plan.spectators;
        for &(machine, _) in &plan.mishaps {
            check_range("the machine of a mishap", machine, 0..=count - 1)?;
        }
        // Apart from the game's own stream, which may start from the same seed.
        let mut rng = Rng::new(!plan.setup.seed);
        let machines = (0..count).map(|index| Machine::new(&plan, index, rng.fork()));
        let machines = machines.collect::<Result<Vec<_>, _>>()?;
        let settings = plan.settings.clone().with_record(true);
        let authority = match plan.topology {
            Topology::Authority => Some(Authority::simulating(plan.setup, settings)?),
            Topology::Relay => Some(Authority::relay(plan.setup, settings)?),
            Topology::Mesh => None,
        };
        let mut links = BTreeMap::new();
        for machine in &machines {
            let peers = machines[..machine.index].iter().map(Some);
            let others: Vec<_> = if authority.is_some() { vec![None] } else { peers.collect() };
            for other in others {
                let mut profile = plan.link.clone();
                for mishap in other.into_iter().chain([machine]).flat_map(|it| &it.mishaps) {
                    if let Mishap::Outage(outage) = mishap {
                        profile.outages.push(outage.clone());
                    }
                }
                let (a, b) = (machine.id(), other.map_or(PeerId::AUTHORITY, Machine::id));
                links.insert((a, b), SimulatedLink::new(profile.clone(), rng.next_u64())?);
                links.insert((b, a), SimulatedLink::new(profile, rng.next_u64())?);
            }
        }
        Ok(Self {
            plan,
            authority,
            machines,
            links,
            now: Duration::ZERO,
            progress: Default::default(),
        })
    }

    /// Lets a quarter of a tick pass, with bots at the controls.
    pub fn step(&mut self) {
        self.step_with(|prompt, rng| prompt.bot(rng));
    }

    /// Lets a quarter of a tick pass. `controls` answers every machine's prompts.
    pub fn step_with(&mut self, mut controls: impl FnMut(&Prompt<'_, G>, &mut Rng) -> G::Input) {
        self.now += Duration::from_secs(1) / (self.plan.setup.tick_rate * STEPS_PER_TICK);
        let (now, links) = (self.now, &mut self.links);
        for machine in &mut self.machines {
            machine.events.clear();
            if !machine.begin_frame(&self.plan, now) {
                continue;
            }
            let (id, session) = (machine.id(), &mut machine.session);
            if let Some(authority) = self.authority.as_mut().filter(|_| !machine.is_admitted) {
                let seats: Vec<_> = session.local_seats().collect();
                machine.is_admitted = authority.admit(id, &seats).is_ok();
            }
            deliver(links, id, now, |from, bytes| session.receive(from, bytes, now));
            session.update(now, |prompt| controls(prompt, &mut machine.rng));
            while let Some(packet) = session.poll_packet() {
                links.entry((packet.to, id)).and_modify(|link| link.send(packet.bytes, now));
            }
            if session.confirmed_tick() > self.progress.0 {
                self.progress = (session.confirmed_tick(), now);
            }
            machine.collect_events();
        }
        let Some(authority) = &mut self.authority else { return };
        deliver(links, PeerId::AUTHORITY, now, |from, bytes| authority.receive(from, bytes, now));
        authority.update(now);
        while let Some(packet) = authority.poll_packet() {
            if packet.reliable {
                self.machines[packet.to.0 as usize].session.receive_reliable(&packet.bytes);
            } else if let Some(link) = links.get_mut(&(packet.to, PeerId::AUTHORITY)) {
                link.send(packet.bytes, now);
            }
        }
    }

    /// The simulated time.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// The furthest tick that a machine has confirmed.
    pub fn confirmed_tick(&self) -> u32 {
        self.progress.0
    }

    /// A machine's session. Panics if there is no such machine.
    pub fn session(&self, machine: usize) -> &Session<G> {
        &self.machines[machine].session
    }

    /// A machine's session, for commands and settings. Panics if there is no such machine.
    pub fn session_mut(&mut self, machine: usize) -> &mut Session<G> {
        &mut self.machines[machine].session
    }

    /// A machine's events of the last step. Panics if there is no such machine.
    pub fn events(&self, machine: usize) -> &[Event<G::Event, G::Outcome>] {
        &self.machines[machine].events
    }

    /// The authority, unless the match is a mesh.
    pub fn authority(&self) -> Option<&Authority<G>> {
        self.authority.as_ref()
    }

    /// The authority, to give it commands.
    pub fn authority_mut(&mut self) -> Option<&mut Authority<G>> {
        self.authority.as_mut()
    }

    /// Whether every machine is done, or no tick has been confirmed for two minutes.
    pub fn is_over(&self) -> bool {
        self.machines.iter().all(|machine| machine.session.is_done())
            || self.now - self.progress.1 > STALL_TIMEOUT
    }

    /// Lets bots play the rest of the match, and checks it against a run with no rollback. It is
    /// an error if a machine that has no mishap to excuse it fails to finish.
    pub fn finish(mut self) -> Result<MatchReport, Error> {
        while !self.is_over() {
            self.step();
        }
        let mut report = MatchReport::default();
        for machine in &mut self.machines {
            let (index, session, stats) =
                (machine.index, &machine.session, machine.session.stats());
            let has_mishap = self.plan.mishaps.iter().any(|(unlucky, _)| *unlucky == index);
            report.needed_kbit_per_s = report.needed_kbit_per_s.max(machine.needed_kbit_per_s);
            let hint = machine
                .needed_kbit_per_s
                .map(|it| format!("; the inputs need a max_kbit_per_s of {it}"))
                .unwrap_or_default();
            let failure = |cause| Err(Error::Unfinished(format!("machine {index} {cause}{hint}")));
            match session.phase() {
                Phase::Finished => report.peer_hashes.push(session.confirmed().hash()),
                Phase::Closed(_) if has_mishap => {}
                Phase::Closed(reason) => return failure(format!("stopped: {reason}")),
                _ => return failure(format!("is stuck at tick {}", session.confirmed_tick())),
            }
            report.thrown_out.extend(machine.thrown_out.take().map(|reason| (index, reason)));
            report.desyncs += machine.desyncs;
            report.rollbacks += stats.rollbacks;
            report.resimulated_ticks += stats.resimulated_ticks;
            report.resimulated_motions += stats.reuse.needed;
            report.reused_motions += stats.reuse.reused;
            report.reuse_mismatches += stats.reuse_mismatches;
            report.deepest_rollback = report.deepest_rollback.max(stats.deepest_rollback);
            report.stalled_ticks += stats.stalled_ticks * session.local_seats().count() as u64;
            if session.ending().is_some() && report.replay.is_empty() {
                report.replay = machine.session.take_replay_bytes();
            }
        }
        if self.plan.topology == Topology::Mesh {
            // The halves of a split mesh each play on, and have removed the other's players.
            let finished =
                || self.machines.iter().filter(|it| matches!(it.session.phase(), Phase::Finished));
            let is_gone = |seat| {
                finished().any(|it| it.session.seat_status(seat) == Some(SeatStatus::Disconnected))
            };
            let removed = finished().filter(|it| it.session.local_seats().any(is_gone));
            report.thrown_out.extend(removed.map(|it| (it.index, CloseReason::Removed)));
        }
        if report.peer_hashes.is_empty() {
            return Err(Error::Unfinished("no machine stayed to the end".into()));
        }
        if let Some(authority) = &mut self.authority {
            report.replaced_inputs = authority.stats().replaced_inputs;
            report.replay = authority.take_replay_bytes();
        }
        report.kbit_per_s = self.busiest_bytes() as f64 / 125.0 / self.now.as_secs_f64();

        let replay = Replay::from_bytes(&report.replay)?;
        let mut reference =
            replay.play_with::<G>(&self.plan.settings.resources)?.require_exact()?;
        while reference.step_unchecked()? {}
        (report.ticks, report.reference_hash) = (reference.tick(), reference.view().hash());
        report.state_bytes = reference.arena().state_bytes().len();
        Ok(report)
    }

    fn busiest_bytes(&self) -> u64 {
        let mut totals = BTreeMap::<_, u64>::new();
        for (&(to, from), link) in &self.links {
            *totals.entry((to, "in")).or_default() += link.sent_bytes();
            *totals.entry((from, "out")).or_default() += link.sent_bytes();
        }
        totals.retain(|&(peer, _), _| peer != PeerId::AUTHORITY);
        totals.into_values().max().unwrap_or(0)
    }
}

fn deliver(
    links: &mut BTreeMap<(PeerId, PeerId), SimulatedLink>,
    to: PeerId,
    now: Duration,
    mut receive: impl FnMut(PeerId, &[u8]),
) {
    for (&(_, from), link) in links.range_mut((to, PeerId(0))..=(to, PeerId::AUTHORITY)) {
        while let Some(bytes) = link.receive(now) {
            receive(from, &bytes);
        }
    }
}
