//! Finds what a game keeps outside its arena, by simulating every tick more than once.

use crate::{
    Ending, Error, Game, Prompt, SeatStatus, Setup,
    error::check_range,
    event::add_labels,
    game::Output,
    seat_input::{SeatInput, Source},
    settings::MAX_PREDICTION,
    world::World,
};
use core::fmt;
use fp_arena::{Arena, Difference, Resources, Snapshot, SnapshotRing, View};
use fp_math::Rng;
use std::collections::VecDeque;

/// How many of the differing fields a [`Divergence`] lists.
const LISTED_FIELDS: usize = 16;

/// The ticks between two moves of the state into a new arena, which checks all of it and builds
/// its added assets again.
const MOVE_INTERVAL: u32 = 10;

/// Two results of the same tick.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Divergence {
    /// How many ticks both states have been through.
    pub tick: u32,
    /// The first fields that differ, at most 16.
    pub differences: Vec<Difference>,
    /// The state from the first time, then the one from the repeat.
    pub states: Box<[Snapshot; 2]>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {} came out differently when it was simulated again", self.tick)?;
        self.differences.iter().try_for_each(|difference| write!(f, "\n  {difference}"))
    }
}

/// A local match that rolls back on every tick, and fails if the past comes out differently.
///
/// On every tenth tick and the last, the state must also load into a new arena, as for a late joiner.
pub struct SyncTest<G: Game> {
    world: World<G>,
    /// A second start of the game that never rolls back, and has fresh scratch for every tick.
    twin: World<G>,
    /// The twin's arena at tick 0, which is all that a late joiner has.
    start: Arena,
    ring: SnapshotRing,
    /// The rows of the latest ticks, each with the hash that it led to.
    rows: VecDeque<(Vec<SeatInput<G>>, u64)>,
    next_row: Vec<SeatInput<G>>,
    depth: usize,
    output: Output<G>,
    ending: Option<Ending<G::Outcome>>,
}

fn compare<G: Game>(first: &Snapshot, hash: u64, again: &World<G>) -> Result<(), Error> {
    if again.arena.hash() == hash {
        return Ok(());
    }
    let mut differences = first.diff(&again.arena, LISTED_FIELDS);
    add_labels(&mut differences, &again.game.saved_world(again.arena.view()));
    Err(Error::NotDeterministic(Divergence {
        tick: again.tick,
        differences,
        states: Box::new([first.clone(), again.arena.snapshot()]),
    }))
}

impl<G: Game> SyncTest<G> {
    /// Starts the game. Each tick will roll back `depth` ticks, 1 to 120.
    pub fn new(setup: Setup<G::Config>, depth: u32) -> Result<Self, Error> {
        Self::with_resources(setup, depth, &Resources::new())
    }

    /// As [`new`](Self::new), for a game whose start takes resources.
    pub fn with_resources(
        setup: Setup<G::Config>,
        depth: u32,
        resources: &Resources,
    ) -> Result<Self, Error> {
        check_range("the depth of a sync test", depth, 1..=MAX_PREDICTION)?;
        let (world, twin) = (World::<G>::start(setup, resources)?, World::start(setup, resources)?);
        compare(&world.arena.snapshot(), world.arena.hash(), &twin)?;
        let mut ring = SnapshotRing::new(depth as usize + 1);
        ring.save(0, &world.arena);
        let (rows, next_row) = (VecDeque::new(), SeatInput::blank_row(setup.players));
        let (depth, output) = (depth as usize, Output::default());
        let start = twin.arena.clone();
        Ok(Self { world, twin, start, ring, rows, next_row, depth, output, ending: None })
    }

    /// The game's handles.
    pub fn game(&self) -> &G {
        &self.world.game
    }

    /// The current state.
    pub fn view(&self) -> View<'_> {
        self.world.arena.view()
    }

    /// How the match ended, once it has. Further steps do nothing.
    pub fn ending(&self) -> Option<&Ending<G::Outcome>> {
        self.ending.as_ref()
    }

    fn seat_input(&mut self, seat: usize) -> Result<&mut SeatInput<G>, Error> {
        check_range("a seat", seat, 0..=self.next_row.len() - 1)?;
        Ok(&mut self.next_row[seat])
    }

    /// Sets a seat's command for the next tick.
    pub fn command(&mut self, seat: usize, command: G::Command) -> Result<(), Error> {
        self.seat_input(seat).map(|seat_input| seat_input.command = Some((command, Source::Player)))
    }

    /// Sets a seat's [command from the authority](crate::Tick::authority_command) for the next tick.
    pub fn authority_command(&mut self, seat: usize, command: G::Command) -> Result<(), Error> {
        self.seat_input(seat)
            .map(|seat_input| seat_input.command = Some((command, Source::Authority)))
    }

    /// Sets a seat's status from the next tick on.
    pub fn set_status(&mut self, seat: usize, status: SeatStatus) -> Result<(), Error> {
        self.seat_input(seat).map(|seat_input| *seat_input = SeatInput::idle(status))
    }

    /// Plays one tick, then the last few again. After an error the test cannot go on.
    pub fn step(
        &mut self,
        mut controls: impl FnMut(&Prompt<'_, G>) -> G::Input,
    ) -> Result<(), Error> {
        if self.ending.is_some() {
            return Ok(());
        }
        let (game, view, tick) = (&self.world.game, self.world.arena.view(), self.world.tick);
        let playing = self.next_row.iter_mut().enumerate();
        for (seat, seat_input) in
            playing.filter(|(_, seat_input)| seat_input.status == SeatStatus::Playing)
        {
            let answer =
                Prompt::new(game, view, seat, tick, seat_input.input).ask(|it| controls(it));
            *seat_input = SeatInput { command: seat_input.command.or(answer.command), ..answer };
        }
        let row = self.next_row.clone();
        self.next_row.iter_mut().for_each(|seat_input| seat_input.command = None);
        self.world.step(&row, &mut self.output);
        self.ending = self.world.ending(&self.output);
        self.ring.save(self.world.tick.into(), &self.world.arena);

        self.twin.arena.clear_scratch();
        self.twin.step(&row, &mut self.output);
        let hash = self.world.arena.hash();
        if self.rows.len() == self.depth {
            self.rows.pop_front();
        }
        self.rows.push_back((row, hash));
        let kept = |tick: u32| self.ring.get(tick.into()).expect("the ring spans the rows");
        let result = compare(kept(self.world.tick), hash, &self.twin)
            .and_then(|()| self.repeat())
            .and_then(|()| self.move_twin());
        result.inspect_err(|_| self.ending = Some(Ending { tick: tick + 1, hash, outcome: None }))
    }

    /// Has the twin go on in a new arena, if that is due.
    fn move_twin(&mut self) -> Result<(), Error> {
        let World { arena, tick, .. } = &mut self.twin;
        if tick.is_multiple_of(MOVE_INTERVAL) || self.ending.is_some() {
            let mut new = self.start.clone();
            let loaded =
                new.restore_bytes_with_assets(arena.state_bytes(), &arena.added_asset_bytes());
            loaded.map_err(|cause| Error::NotLoadable { tick: *tick, cause })?;
            *arena = new;
        }
        Ok(())
    }

    fn repeat(&mut self) -> Result<(), Error> {
        let kept = |tick: u32| self.ring.get(tick.into()).expect("the ring spans the rows");
        self.world.tick -= self.rows.len() as u32;
        self.world.arena.restore(kept(self.world.tick)).expect("it is this arena's snapshot");
        for (row, hash) in &self.rows {
            self.world.step(row, &mut self.output);
            compare(kept(self.world.tick), *hash, &self.world)?;
        }
        Ok(())
    }
}

/// Lets [bots](Game::bot) play a whole [`SyncTest`]. The game must finish, or the setup must have a
/// [length](Setup::ticks).
pub fn sync_test<G: Game>(
    setup: Setup<G::Config>,
    depth: u32,
) -> Result<Ending<G::Outcome>, Error> {
    let (mut test, mut rng) = (SyncTest::<G>::new(setup, depth)?, Rng::new(!setup.seed));
    loop {
        test.step(|prompt| prompt.bot(&mut rng))?;
        if let Some(&ending) = test.ending() {
            return Ok(ending);
        }
    }
}
