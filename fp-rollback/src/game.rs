//! What a game supplies, and what its tick sees.

use crate::{
    Declaration, Setup,
    seat_input::{SeatInput, Source},
};
use fp_arena::{Arena, Resources, SavedWorld, State, View};
use fp_math::Rng;
use std::sync::OnceLock;

/// Why a game could not be built from a [`Setup`].
pub type StartError = Box<dyn std::error::Error + Send + Sync>;

/// A deterministic game. The implementing type holds only handles into the arena: every method
/// takes `&self`, so all that changes is in the arena, and rolls back with it.
///
/// Use `()` for each associated type that the game has no need of.
pub trait Game: Sized + Send + Sync + 'static {
    /// Names the game in handshakes and replays. At most 255 bytes.
    const NAME: &'static str;

    /// Raise it whenever the same inputs would give another state. Peers must agree on it.
    const VERSION: u32 = 1;

    /// What one player holds down during one tick. At most 64 bytes; only those that change are
    /// sent. Any value of the type may arrive from a peer, so clamp it in the tick.
    type Input: State;

    /// What is chosen before the match, such as the stage and the characters.
    type Config: State;

    /// A one-off order that must not be lost or repeated, such as a purchase. At most 4,096 bytes.
    /// Of a type larger than 255, only the bytes that differ from its default are sent.
    type Command: State;

    /// What the tick tells the presentation, such as a hit that needs a sound.
    type Event: Clone + core::fmt::Debug + Send;

    /// The result of a match. At most 1,024 bytes.
    type Outcome: State;

    /// Installs the game in an empty arena, and builds the state of tick 0.
    ///
    /// [`Arena::resource`] gives the maps and tuning of [`Settings::resources`](crate::Settings).
    fn start(arena: &mut Arena, setup: &Setup<Self::Config>) -> Result<Self, StartError>;

    /// Advances the state by one tick. It may run many times for the same tick.
    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>);

    /// Guesses a remote player's input, `age` ticks (1 or more) after the last one that is known.
    /// The default repeats it. A guess affects how often a session rolls back, never the result.
    fn predict(last: Self::Input, age: u32) -> Self::Input {
        let _ = age;
        last
    }

    /// Plays a seat from outside the simulation, as a person would. The default stays idle.
    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Self::Input {
        let _ = rng;
        prompt.previous
    }

    /// The command that a [bot](Self::bot) gives along with its input. The default gives none, and
    /// then no test with bots reaches the code that carries commands out.
    fn bot_command(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Option<Self::Command> {
        let _ = (prompt, rng);
        None
    }

    /// The state as the tools save it. Override it to add [labels](SavedWorld::with_label), so that
    /// a diff says "car 3" beside `bodies[14]`.
    fn saved_world(&self, view: View<'_>) -> SavedWorld {
        SavedWorld::new(view)
    }

    /// The name and types of a game that declares them at run time.
    #[doc(hidden)]
    fn declaration(resources: &Resources) -> Option<Declaration> {
        let _ = resources;
        None
    }
}

/// Whether anybody sits in a seat. All peers see it change on the same tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeatStatus {
    /// A player is connected.
    #[default]
    Playing,
    /// Nobody has taken the seat yet. Its input is the default.
    Vacant,
    /// Its player left or timed out, and may come back. Its input is the default.
    Disconnected,
}

/// A request for a local player's next input. Each answer is used for exactly one tick.
#[non_exhaustive]
pub struct Prompt<'a, G: Game> {
    /// The game's handles.
    pub game: &'a G,
    /// The latest predicted state.
    pub view: View<'a>,
    /// Whose input is wanted.
    pub seat: usize,
    /// The tick that it is for.
    pub tick: u32,
    /// The seat's answer to the prompt before.
    pub previous: G::Input,
    bot_command: OnceLock<G::Command>,
}

impl<'a, G: Game> Prompt<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        view: View<'a>,
        seat: usize,
        tick: u32,
        previous: G::Input,
    ) -> Self {
        Self { game, view, seat, tick, previous, bot_command: OnceLock::new() }
    }

    /// Lets [`Game::bot`] answer. Its [command](Game::bot_command) goes with the answer, unless
    /// the seat has another for this tick.
    pub fn bot(&self, rng: &mut Rng) -> G::Input {
        let input = self.game.bot(self, rng);
        if let Some(command) = self.game.bot_command(self, rng) {
            self.bot_command.get_or_init(|| command);
        }
        input
    }

    /// The input that `controls` answers with, and the command of a bot that it has asked.
    pub(crate) fn ask(self, controls: impl FnOnce(&Self) -> G::Input) -> SeatInput<G> {
        let input = controls(&self);
        let command = self.bot_command.into_inner().map(|it| (it, Source::Player));
        SeatInput { input, status: SeatStatus::Playing, command }
    }
}

/// One event of one tick.
pub(crate) struct Emitted<E> {
    /// The identity of a predicted event. An event without one waits for confirmation.
    pub(crate) id: Option<u64>,
    pub(crate) event: E,
}

/// What a tick produced besides the state.
pub(crate) struct Output<G: Game> {
    pub(crate) events: Vec<Emitted<G::Event>>,
    pub(crate) outcome: Option<G::Outcome>,
}

impl<G: Game> Default for Output<G> {
    fn default() -> Self {
        Self { events: Vec::new(), outcome: None }
    }
}

/// The inputs of one tick, and the way out for its events.
///
/// Nothing here tells a prediction from the real thing, so a game cannot come to depend on that.
/// Methods that take a seat panic if it is not below [`players`](Self::players).
pub struct Tick<'a, G: Game> {
    pub(crate) number: u32,
    pub(crate) setup: &'a Setup<G::Config>,
    pub(crate) row: &'a [SeatInput<G>],
    pub(crate) output: &'a mut Output<G>,
}

impl<'a, G: Game> Tick<'a, G> {
    /// How many ticks came before this one. It turns state `number` into state `number + 1`.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// What the match was started with.
    pub fn setup(&self) -> &'a Setup<G::Config> {
        self.setup
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.row.len()
    }

    /// A seat's input.
    pub fn input(&self, seat: usize) -> G::Input {
        self.row[seat].input
    }

    /// Every seat's input, in order.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = G::Input> + use<'a, G> {
        self.row.iter().map(|seat_input| seat_input.input)
    }

    /// Whether a player is in a seat. If not, the game can play it with a bot.
    pub fn status(&self, seat: usize) -> SeatStatus {
        self.row[seat].status
    }

    /// The command that a seat gives on this tick.
    pub fn command(&self, seat: usize) -> Option<G::Command> {
        self.command_from(Source::Player, seat)
    }

    /// What the server says about a seat on this tick, with
    /// [`Authority::command`](crate::Authority::command). No player can forge it. Keep what you
    /// need of it in the arena, and late joiners have it too.
    pub fn authority_command(&self, seat: usize) -> Option<G::Command> {
        self.command_from(Source::Authority, seat)
    }

    fn command_from(&self, source: Source, seat: usize) -> Option<G::Command> {
        self.row[seat].command.filter(|given| given.1 == source).map(|given| given.0)
    }

    /// Delivers an event as soon as it is predicted, and later confirms or cancels it.
    ///
    /// Events with the same `id` within [`Settings::event_tolerance`](crate::Settings) ticks count
    /// as one that a rollback has moved. Build the id from who and what, not from when or where.
    pub fn emit_predicted(&mut self, id: u64, event: G::Event) {
        self.output.events.push(Emitted { id: Some(id), event });
    }

    /// Delivers an event once this tick is certain.
    pub fn emit_confirmed(&mut self, event: G::Event) {
        self.output.events.push(Emitted { id: None, event });
    }

    /// Makes this tick the last. The match ends once it is certain.
    pub fn finish(&mut self, outcome: G::Outcome) {
        self.output.outcome = Some(outcome);
    }
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending<O> {
    /// How many ticks were played.
    pub tick: u32,
    /// The hash of the final state.
    pub hash: u64,
    /// What the game passed to [`Tick::finish`], or `None` if [`Setup::ticks`] ran out first.
    pub outcome: Option<O>,
}
