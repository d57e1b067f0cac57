//! The states from the confirmed tick to the predicted one, and the rollback itself.

use super::{event_tracker::EventTracker, inputs::Inputs};
use crate::{
    Ending, Event, Game, HASH_INTERVAL, Resimulate, SeatStatus, Settings, Stats, game::Output,
    replay::Recorder, seat_input::SeatInput, world::World,
};
use fp_arena::{Snapshot, SnapshotRing};
use std::collections::VecDeque;

/// How many hashed states are kept as evidence: two seconds' worth at 60 ticks a second.
const CHECKPOINTS: usize = 4;

/// A tick that was simulated and is not confirmed.
struct PredictedTick<G: Game> {
    row: Vec<SeatInput<G>>,
    output: Output<G>,
    ending: Option<Ending<G::Outcome>>,
}

pub(super) struct Timeline<G: Game> {
    /// At the predicted tick.
    pub(super) world: World<G>,
    pub(super) inputs: Inputs<G>,
    pub(super) confirmed: u32,
    /// Set once the last tick is confirmed.
    pub(super) ending: Option<Ending<G::Outcome>>,
    pub(super) event_tracker: EventTracker<G>,
    pub(super) statuses: Vec<SeatStatus>,
    /// Confirmed ticks and their hashes, for the peers.
    pub(super) new_hashes: Vec<(u32, u64)>,
    /// The tick whose hash the caller has asked for.
    pub(super) wanted_hash: Option<u32>,
    pub(super) recorder: Option<Recorder<G>>,
    pub(super) stats: Stats,
    /// The tick whose prediction this update threw away, if it did; its state is `mispredicted`.
    pub(super) corrected: Option<u32>,
    pub(super) mispredicted: Snapshot,
    ring: SnapshotRing,
    checkpoints: VecDeque<(u32, Snapshot)>,
    /// One for each tick from `confirmed` to `world.tick`.
    predictions: VecDeque<PredictedTick<G>>,
    spare_predictions: Vec<PredictedTick<G>>,
    max_prediction: u32,
    resimulate: Resimulate,
    /// No tick from this one on has been simulated yet.
    furthest: u32,
}

impl<G: Game> Timeline<G> {
    pub(super) fn new(mut world: World<G>, settings: &Settings) -> Self {
        // Besides the predictions: the confirmed state, and the one before it to interpolate from.
        let mut ring = SnapshotRing::new(settings.max_prediction as usize + 2);
        ring.save(0, &world.arena);
        if settings.resimulate != Resimulate::All {
            world.arena.set_reuse_ticks(settings.max_prediction);
        }
        Self {
            inputs: Inputs::new(world.setup.players),
            confirmed: 0,
            ending: None,
            event_tracker: EventTracker::new(settings.event_tolerance),
            statuses: vec![SeatStatus::Playing; world.setup.players],
            new_hashes: Vec::new(),
            wanted_hash: None,
            recorder: Recorder::if_wanted(&world, settings),
            stats: Stats::default(),
            corrected: None,
            mispredicted: Snapshot::default(),
            ring,
            checkpoints: VecDeque::new(),
            predictions: VecDeque::new(),
            spare_predictions: Vec::new(),
            max_prediction: settings.max_prediction,
            resimulate: settings.resimulate,
            furthest: 0,
            world,
        }
    }

    pub(super) fn state(&self, tick: u32) -> Option<&Snapshot> {
        self.ring.get(tick.into())
    }

    pub(super) fn confirmed_state(&self) -> &Snapshot {
        self.state(self.confirmed).expect("the ring spans the longest prediction")
    }

    pub(super) fn checkpoint(&self, tick: u32) -> Option<&Snapshot> {
        let checkpoint = self.checkpoints.iter().find(|(kept, _)| *kept == tick);
        checkpoint.map(|(_, state)| state).or_else(|| self.state(tick))
    }

    /// The furthest tick that may be simulated.
    pub(super) fn limit(&self) -> u32 {
        self.inputs.certain_end() + self.max_prediction
    }

    /// Corrects wrong predictions, then simulates up to `target` or the prediction limit.
    pub(super) fn advance(&mut self, target: u32) {
        let target = target.min(self.limit()).max(self.world.tick);
        let certain_end = self.inputs.certain_end();
        self.roll_back_to_first_error();
        self.confirm(certain_end);
        while self.world.tick < target && !self.has_reached_end() {
            self.step();
            self.confirm(certain_end);
        }
        let predictions = (self.confirmed..).zip(&self.predictions);
        self.event_tracker.predict(predictions.flat_map(|(tick, prediction)| {
            prediction.output.events.iter().map(move |it| (tick, it))
        }));
        self.event_tracker.expire(self.confirmed);
        self.inputs.forget(self.confirmed);
    }

    fn has_reached_end(&self) -> bool {
        self.ending.is_some()
            || self.predictions.back().is_some_and(|prediction| prediction.ending.is_some())
    }

    fn roll_back_to_first_error(&mut self) {
        let is_wrong = |(tick, prediction): (u32, &PredictedTick<G>)| {
            !self.inputs.row(tick).eq(prediction.row.iter().copied())
        };
        let Some(kept) = (self.confirmed..).zip(&self.predictions).position(is_wrong) else {
            return;
        };
        let depth = (self.predictions.len() - kept) as u32;
        self.stats.rollbacks += 1;
        self.stats.resimulated_ticks += u64::from(depth);
        self.stats.last_rollback = depth;
        self.stats.deepest_rollback = self.stats.deepest_rollback.max(depth);

        self.note_correction();
        self.spare_predictions.extend(self.predictions.drain(kept..));
        self.world.tick -= depth;
        let tick = self.world.tick.into();
        self.ring.restore(tick, &mut self.world.arena).expect("the ring spans every frame");
        self.ring.discard_after(tick);
    }

    fn note_correction(&mut self) {
        if self.corrected.is_none() {
            self.world.arena.save(&mut self.mispredicted);
            self.corrected = Some(self.world.tick);
        }
    }

    fn step(&mut self) {
        let blank = || PredictedTick { row: Vec::new(), output: Output::default(), ending: None };
        let mut prediction = self.spare_predictions.pop().unwrap_or_else(blank);
        prediction.row.clear();
        prediction.row.extend(self.inputs.row(self.world.tick));
        self.world.step(&prediction.row, &mut prediction.output);
        if self.resimulate == Resimulate::Compare && self.world.tick <= self.furthest {
            self.compare_with_full_run(&mut prediction);
        }
        self.furthest = self.furthest.max(self.world.tick);
        prediction.ending = self.world.ending(&prediction.output);
        self.ring.save(self.world.tick.into(), &self.world.arena);
        self.predictions.push_back(prediction);
    }

    /// Simulates the last tick once more, with nothing reused.
    fn compare_with_full_run(&mut self, PredictedTick { row, output, .. }: &mut PredictedTick<G>) {
        // Events need not have `PartialEq`.
        let result = |world: &World<G>, output: &Output<G>| {
            let events: Vec<_> =
                output.events.iter().map(|it| format!("{:?}", (it.id, &it.event))).collect();
            (world.arena.hash(), events, output.outcome)
        };
        let (reused, world) = (result(&self.world, output), &mut self.world);
        world.tick -= 1;
        self.ring.restore(world.tick.into(), &mut world.arena).expect("the ring spans every frame");
        world.arena.set_reuse_ticks(0);
        world.step(row, output);
        world.arena.set_reuse_ticks(self.max_prediction);
        self.stats.reuse_mismatches += u64::from(result(world, output) != reused);
    }

    fn confirm(&mut self, certain_end: u32) {
        while self.confirmed < certain_end
            && let Some(mut prediction) = self.predictions.pop_front()
        {
            let tick = self.confirmed;
            self.confirmed += 1;
            self.ending = prediction.ending;
            for (seat, (known, seat_input)) in
                self.statuses.iter_mut().zip(&prediction.row).enumerate()
            {
                if core::mem::replace(known, seat_input.status) != seat_input.status {
                    self.event_tracker.queue.push(Event::SeatChanged {
                        seat,
                        status: seat_input.status,
                        tick,
                    });
                }
            }
            prediction
                .output
                .events
                .drain(..)
                .for_each(|event| self.event_tracker.confirm(tick, event));
            self.keep_confirmed(&prediction.row);
            self.report_wanted_hash();
            self.spare_predictions.push(prediction);
        }
    }

    pub(super) fn report_wanted_hash(&mut self) {
        if let Some(tick) = self.wanted_hash.take_if(|tick| *tick == self.confirmed) {
            self.event_tracker
                .queue
                .push(Event::Hashed { tick, hash: self.confirmed_state().hash() });
        }
    }

    /// Hashes and records the state that has just been confirmed.
    fn keep_confirmed(&mut self, row: &[SeatInput<G>]) {
        let tick = self.confirmed;
        let state = self.ring.get(tick.into()).expect("the ring spans every frame");
        let hash = tick.is_multiple_of(HASH_INTERVAL).then(|| state.hash());
        if let Some(hash) = hash {
            self.new_hashes.push((tick, hash));
            // The oldest is reused, so that only what has changed since is copied.
            let is_full = self.checkpoints.len() == CHECKPOINTS;
            let (_, mut kept) = self.checkpoints.pop_front_if(|_| is_full).unwrap_or_default();
            kept.clone_from(state);
            self.checkpoints.push_back((tick, kept));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.row(row);
            recorder.state(hash, state.view(), self.ending.is_some());
        }
    }

    /// Goes on from another machine's state of `tick`. Bytes that are refused change nothing.
    pub(super) fn load(
        &mut self,
        tick: u32,
        bytes: &[u8],
        assets: &[u8],
    ) -> Result<(), fp_arena::Error> {
        self.note_correction();
        self.world.arena.restore_bytes_with_assets(bytes, assets)?;
        (self.world.tick, self.confirmed, self.ending) = (tick, tick, None);
        self.spare_predictions.extend(self.predictions.drain(..));
        self.inputs.certain.iter_mut().for_each(|queue| queue.restart_at(tick));
        self.new_hashes.clear();
        self.checkpoints.clear();
        self.ring.clear();
        self.ring.save(tick.into(), &self.world.arena);
        if let Some(recorder) = &mut self.recorder {
            recorder.jump(tick, self.world.arena.view());
        }
        self.event_tracker.queue.push(Event::Loaded { tick });
        self.report_wanted_hash();
        Ok(())
    }
}
