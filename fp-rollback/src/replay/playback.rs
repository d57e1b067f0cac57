//! Simulates a replay again.

use super::{
    Keyframe, Replay, rows,
    types::{damaged, unplayable},
};
use crate::{
    Declaration, Error, Game, Mismatch, Setup, Types,
    error::check_range,
    game::Output,
    identity::Identity,
    seat_input::SeatInput,
    wire::{MAX_TRANSFER_BYTES, decompress},
    world::World,
};
use fp_arena::{
    Arena, Resources, SavedWorld, Snapshot, View,
    migration::{load_keyframe, read_version_1_state},
};

/// A [`Replay`] being simulated.
///
/// On the build that recorded it, each recorded hash is checked as its tick is reached. On another,
/// the inputs are run and the state returns to the recorded one at each keyframe.
pub struct Playback<'a, G: Game> {
    replay: &'a Replay,
    world: World<G>,
    start: Snapshot,
    types: Types,
    /// The first thing in which the recording build differs.
    mismatch: Option<Mismatch>,
    differences: Vec<String>,
    can_load_keyframes: bool,
    recorded_outcome: Option<G::Outcome>,
    /// The first outcome that the game has given since the last keyframe was loaded.
    simulated_outcome: Option<G::Outcome>,
    /// The rows of one record, end to end, and the tick of the first.
    inputs: Vec<SeatInput<G>>,
    first: u32,
    output: Output<G>,
}

impl<'a, G: Game> Playback<'a, G> {
    pub(super) fn new(replay: &'a Replay, resources: &Resources) -> Result<Self, Error> {
        let declaration = Declaration::of::<G>(resources);
        let (ours, theirs) = (Identity::of_build(&declaration), &replay.identity);
        let is_fatal = |mismatch: &Mismatch| {
            *mismatch == Mismatch::Game || *mismatch == Mismatch::Types && replay.types.is_none()
        };
        if let Some(mismatch) = ours.build_mismatches(theirs).find(is_fatal) {
            return Err(Error::Incompatible(mismatch));
        }
        let types = replay.types.clone().unwrap_or_else(|| declaration.types.clone());
        let changed_types = types.changes(&declaration.types).map_err(unplayable)?;
        let world = World::<G>::start(types.setup(&declaration, &replay.setup)?, resources)?;
        let outcome = (replay.outcome.as_ref())
            .map(|it| types.outcome.convert(&declaration.types.outcome, "outcome", it));
        let mismatch = Identity::of(&world).compare_simulation(theirs).err();
        let mut playback = Self {
            replay,
            start: world.arena.snapshot(),
            world,
            types,
            mismatch,
            differences: Vec::new(),
            can_load_keyframes: true,
            recorded_outcome: outcome.transpose().map_err(unplayable)?,
            simulated_outcome: None,
            inputs: Vec::new(),
            first: 0,
            output: Output::default(),
        };
        if let Some(first) = mismatch {
            let others = ours.build_mismatches(theirs).filter(|it| *it != first);
            playback.differences.extend([first].into_iter().chain(others).map(|it| it.to_string()));
            playback.differences.extend(changed_types);
            playback.try_first_keyframe();
        }
        Ok(playback)
    }

    /// Learns how the state has changed since the recording, and whether it can be converted.
    fn try_first_keyframe(&mut self) {
        let Some((&tick, keyframe)) = self.replay.keyframes.first_key_value() else { return };
        let mut arena = self.world.arena.clone();
        match self.restore(keyframe, &mut arena) {
            Ok(changes) => self.differences.extend(changes),
            Err(cause) => {
                self.can_load_keyframes = false;
                let line = format!("only the inputs are run, as no keyframe can be used: {cause}");
                return self.differences.push(line);
            }
        }
        if tick == 0 {
            self.world.arena = arena;
        }
    }

    /// Whether this build simulates as the recording one did. If not, the states between keyframes
    /// are approximate, and no hash is checked.
    pub fn is_exact(&self) -> bool {
        self.mismatch.is_none()
    }

    /// For checking a result: refuses to go on if another build recorded it.
    pub fn require_exact(self) -> Result<Self, Error> {
        self.mismatch.map_or(Ok(self), |mismatch| Err(Error::Incompatible(mismatch)))
    }

    /// Goes on from this build's own start, and loads no keyframe but a jump.
    pub(crate) fn inputs_only(mut self) -> Result<Self, Error> {
        self.can_load_keyframes = false;
        self.load(0).map(|()| self)
    }

    /// What differs from the recording build, a line each: versions, fields and assets by name.
    /// It is empty if playback is [exact](Self::is_exact).
    pub fn differences(&self) -> &[String] {
        &self.differences
    }

    /// At the last tick, the outcome that was recorded. A file of format 1 has none, so there it is
    /// the one that this simulation has come to, if any.
    pub fn outcome(&self) -> Option<G::Outcome> {
        let is_recorded = self.replay.format > 1;
        let outcome = if is_recorded { self.recorded_outcome } else { self.simulated_outcome };
        outcome.filter(|_| self.replay.is_complete && self.world.tick == self.replay.ticks)
    }

    /// The game's handles.
    pub fn game(&self) -> &G {
        &self.world.game
    }

    /// What the match was started with.
    pub fn setup(&self) -> &Setup<G::Config> {
        &self.world.setup
    }

    /// The current state.
    pub fn view(&self) -> View<'_> {
        self.world.arena.view()
    }

    /// The arena that holds the current state.
    pub fn arena(&self) -> &Arena {
        &self.world.arena
    }

    /// How many ticks the state has been through.
    pub fn tick(&self) -> u32 {
        self.world.tick
    }

    /// The events of the last [`step`](Self::step).
    pub fn events(&self) -> impl Iterator<Item = &G::Event> {
        self.output.events.iter().map(|emitted| &emitted.event)
    }

    /// Simulates one tick, or skips a stretch that the recording client missed. False at the end.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.step_unchecked().and_then(|has_moved| self.check().map(|()| has_moved))
    }

    pub(crate) fn step_unchecked(&mut self) -> Result<bool, Error> {
        let (tick, players) = (self.world.tick, self.world.setup.players);
        if tick >= self.replay.ticks {
            return Ok(false);
        }
        let keyframes = &self.replay.keyframes;
        let Some(row) = self.find_row(tick)? else {
            let next = keyframes.range(tick + 1..).next();
            self.load(*next.ok_or_else(|| damaged("ticks are missing"))?.0)?;
            return Ok(true);
        };
        self.world.step(&self.inputs[row * players..][..players], &mut self.output);
        self.simulated_outcome = self.simulated_outcome.or(self.output.outcome);
        match keyframes.get(&(tick + 1)) {
            Some(Keyframe { is_jump: true, .. }) => self.load(tick + 1)?,
            Some(_) if !self.is_exact() && self.can_load_keyframes => {
                let events = core::mem::take(&mut self.output.events);
                self.load(tick + 1)?;
                (self.output.events, self.simulated_outcome) = (events, self.output.outcome);
            }
            _ => {}
        }
        Ok(true)
    }

    /// Simulates every remaining tick.
    pub fn run_to_end(&mut self) -> Result<(), Error> {
        while self.step()? {}
        Ok(())
    }

    /// Goes forward or back to `tick`, from the nearest keyframe. In a stretch that the recording
    /// client missed, it goes to the end of that.
    pub fn seek(&mut self, tick: u32) -> Result<(), Error> {
        check_range("the tick to seek", tick, 0..=self.replay.ticks)?;
        // Without a recorded outcome, the last tick must be simulated to learn it.
        let needs_step = self.replay.format == 1 && tick == self.replay.ticks;
        let keyframes = self.replay.keyframes.range(..tick + u32::from(!needs_step));
        let nearest = keyframes.map(|(&at, _)| at).rfind(|_| self.can_load_keyframes).unwrap_or(0);
        if !(nearest..=tick).contains(&self.world.tick) {
            self.load(nearest)?;
            self.check()?;
        }
        while self.world.tick < tick && self.step()? {}
        Ok(())
    }

    /// Loads the keyframe of `tick`. Tick 0 needs none.
    fn load(&mut self, tick: u32) -> Result<(), Error> {
        match self.replay.keyframes.get(&tick).filter(|_| tick > 0 || self.can_load_keyframes) {
            Some(keyframe) => {
                let mut arena = core::mem::take(&mut self.world.arena);
                let restored = self.restore(keyframe, &mut arena);
                self.world.arena = arena;
                restored.map_err(|cause| match self.is_exact() {
                    true => damaged(cause),
                    false => unplayable(format_args!("at tick {tick}, {cause}")),
                })?;
            }
            None => self.world.arena.restore(&self.start).map_err(damaged)?,
        }
        (self.world.tick, self.simulated_outcome) = (tick, None);
        self.output.events.clear();
        Ok(())
    }

    fn restore(&self, from: &Keyframe, arena: &mut Arena) -> Result<Vec<String>, fp_arena::Error> {
        let bytes = decompress(&from.compressed, MAX_TRANSFER_BYTES);
        let bytes = bytes.map_err(fp_arena::Error::invalid)?;
        let world = match self.replay.format {
            1 => read_version_1_state(&bytes, arena)?,
            _ => SavedWorld::from_bytes(&bytes)?,
        };
        load_keyframe(arena, world, self.start.view())
    }

    fn check(&self) -> Result<(), Error> {
        let tick = self.world.tick;
        let Some(&recorded) = self.replay.hashes.get(&tick).filter(|_| self.is_exact()) else {
            return Ok(());
        };
        let found = self.world.arena.hash();
        if found == recorded {
            Ok(())
        } else {
            Err(Error::ReplayDiverged { tick, recorded, found })
        }
    }

    /// Decodes the record that holds `tick`, if there is one, and gives the row's place in it.
    fn find_row(&mut self, tick: u32) -> Result<Option<usize>, Error> {
        let record = self.replay.rows.range(..=tick).next_back();
        let Some((&first, (count, bytes))) = record.filter(|(first, it)| tick - **first < it.0)
        else {
            return Ok(None);
        };
        if self.inputs.is_empty() || self.first != first {
            let inputs = rows::read(bytes, *count, &self.types, &self.world.format)?;
            (self.inputs, self.first) = (inputs, first);
        }
        Ok(Some((tick - first) as usize))
    }
}
