//! Simulates a replay again.

use super::Replay;
use crate::{
    Error, Game, Setup,
    error::check_range,
    game::Output,
    identity::Identity,
    seat_input::{SeatInput, Seats},
    wire::{Fault, MAX_TRANSFER_BYTES, Message, Reader, RowReader, decompress},
    world::World,
};
use fp_arena::{Arena, Snapshot, View};

/// A [`Replay`] being simulated. Each recorded hash is checked as its tick is reached.
pub struct Playback<'a, G: Game> {
    replay: &'a Replay,
    world: World<G>,
    start: Snapshot,
    /// The rows of one record, end to end, and the tick of the first.
    inputs: Vec<SeatInput<G>>,
    first: u32,
    output: Output<G>,
}

fn damaged(cause: impl core::fmt::Display) -> Error {
    Error::Invalid(format!("the replay is damaged: {cause}"))
}

impl<'a, G: Game> Playback<'a, G> {
    pub(super) fn new(replay: &'a Replay) -> Result<Self, Error> {
        // The setup can be read only if the builds agree.
        Identity::of_build::<G>().compare_build(&replay.identity).map_err(Error::Incompatible)?;
        let world = World::<G>::start(Setup::from_bytes(&replay.setup)?)?;
        Identity::of(&world).compare_simulation(&replay.identity).map_err(Error::Incompatible)?;
        let (start, output) = (world.arena.snapshot(), Output::default());
        Ok(Self { replay, world, start, inputs: Vec::new(), first: 0, output })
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
        let Some(row) = self.find_row(tick).map_err(damaged)? else {
            let next = keyframes.range(tick + 1..).next();
            self.load(*next.ok_or_else(|| damaged("ticks are missing"))?.0)?;
            return Ok(true);
        };
        self.world.step(&self.inputs[row * players..][..players], &mut self.output);
        if keyframes.get(&(tick + 1)).is_some_and(|keyframe| keyframe.is_jump) {
            self.load(tick + 1)?;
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
        let nearest = self.replay.keyframes.range(..=tick).next_back().map_or(0, |(&at, _)| at);
        if !(nearest..=tick).contains(&self.world.tick) {
            self.load(nearest)?;
            self.check()?;
        }
        while self.world.tick < tick && self.step()? {}
        Ok(())
    }

    /// Loads the keyframe of `tick`. Tick 0 needs none.
    fn load(&mut self, tick: u32) -> Result<(), Error> {
        match self.replay.keyframes.get(&tick) {
            Some(keyframe) => {
                let bytes =
                    decompress(&keyframe.compressed, MAX_TRANSFER_BYTES).map_err(damaged)?;
                self.world.arena.restore_bytes(&bytes).map_err(damaged)?;
            }
            None => self.world.arena.restore(&self.start).map_err(damaged)?,
        }
        self.world.tick = tick;
        self.output.events.clear();
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        let tick = self.world.tick;
        let Some(&recorded) = self.replay.hashes.get(&tick) else { return Ok(()) };
        let found = self.world.arena.hash();
        if found == recorded {
            Ok(())
        } else {
            Err(Error::ReplayDiverged { tick, recorded, found })
        }
    }

    /// Decodes the record that holds `tick`, if there is one, and gives the row's place in it.
    fn find_row(&mut self, tick: u32) -> Result<Option<usize>, Fault> {
        let record = self.replay.rows.range(..=tick).next_back();
        let Some((&first, (count, bytes))) = record.filter(|(first, it)| tick - **first < it.0)
        else {
            return Ok(None);
        };
        if self.inputs.is_empty() || self.first != first {
            let players = self.world.setup.players;
            let mut rows = RowReader::<G>::new(players, Seats::all(players));
            let (mut reader, mut inputs) = (Reader(bytes), Vec::new());
            while !reader.is_empty() {
                let message = Message::read(&mut reader, &rows.row, 0)?;
                rows.apply(message, |at, row| {
                    inputs.extend_from_slice(row);
                    Fault::unless(at < *count, "a record has too many rows")
                })?;
            }
            Fault::unless(inputs.len() == *count as usize * players, "a record lacks rows")?;
            (self.inputs, self.first) = (inputs, first);
        }
        Ok(Some((tick - first) as usize))
    }
}
