//! One seat's input for one tick, queues of them, and sets of seats.

use crate::{Error, Game, SeatStatus};
use fp_arena::State;
use std::collections::VecDeque;

/// What one seat contributes to one tick. A *row* holds one for every seat.
pub(crate) struct SeatInput<G: Game> {
    pub(crate) input: G::Input,
    pub(crate) status: SeatStatus,
    pub(crate) command: Option<(G::Command, Source)>,
}

/// Who gave a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Player,
    Authority,
}

impl<G: Game> SeatInput<G> {
    pub(crate) fn idle(status: SeatStatus) -> Self {
        Self { input: G::Input::initial(), status, command: None }
    }

    pub(crate) fn blank_row(players: usize) -> Vec<Self> {
        vec![Self::idle(SeatStatus::Playing); players]
    }

    /// The best guess for the input `age` ticks after this one.
    pub(crate) fn predicted(self, age: u32) -> Self {
        let is_playing = self.status == SeatStatus::Playing;
        let input = if is_playing { G::predict(self.input, age) } else { self.input };
        Self { input, status: self.status, command: None }
    }
}

impl<G: Game> Clone for SeatInput<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for SeatInput<G> {}

impl<G: Game> PartialEq for SeatInput<G> {
    fn eq(&self, other: &Self) -> bool {
        self.input == other.input && self.status == other.status && self.command == other.command
    }
}

/// One seat's inputs for consecutive ticks.
pub(crate) struct InputQueue<G: Game> {
    first: u32,
    inputs: VecDeque<SeatInput<G>>,
    /// The latest input ever pushed, even once it is forgotten.
    last: SeatInput<G>,
}

impl<G: Game> InputQueue<G> {
    pub(crate) fn starting_at(first: u32) -> Self {
        Self { first, inputs: VecDeque::new(), last: SeatInput::idle(SeatStatus::Playing) }
    }

    pub(crate) fn first(&self) -> u32 {
        self.first
    }

    /// The first tick with no input yet.
    pub(crate) fn end(&self) -> u32 {
        self.first + self.inputs.len() as u32
    }

    pub(crate) fn last(&self) -> SeatInput<G> {
        self.last
    }

    pub(crate) fn get(&self, tick: u32) -> Option<SeatInput<G>> {
        self.inputs.get(tick.checked_sub(self.first)? as usize).copied()
    }

    pub(crate) fn push(&mut self, seat_input: SeatInput<G>) {
        self.inputs.push_back(seat_input);
        self.last = seat_input;
    }

    pub(crate) fn forget_before(&mut self, tick: u32) {
        let count = tick.min(self.end()).saturating_sub(self.first);
        self.inputs.drain(..count as usize);
        self.first += count;
    }

    /// Forgets every input. The next one pushed is for `tick`.
    pub(crate) fn restart_at(&mut self, tick: u32) {
        self.inputs.clear();
        self.first = tick;
    }
}

/// A set of seats, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seats(pub(crate) u64);

impl Seats {
    pub(crate) fn all(players: usize) -> Self {
        Self(u64::MAX >> (64 - players))
    }

    pub(crate) fn from_list(seats: &[usize], players: usize) -> Result<Self, Error> {
        seats.iter().try_fold(Self(0), |set, &seat| {
            crate::error::check_range("a seat", seat, 0..=players - 1)?;
            Ok(Self(set.0 | 1 << seat))
        })
    }

    pub(crate) fn contains(self, seat: usize) -> bool {
        seat < 64 && self.0 >> seat & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let rest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
        let sets = core::iter::successors(Some(self.0), rest).take_while(|&bits| bits != 0);
        sets.map(|bits| bits.trailing_zeros() as usize)
    }
}
