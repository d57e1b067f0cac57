//! A game that the caller defines.

use super::{settings::FpSetup, tick::FpTick};
use crate::{
    boundary::{
        Context, Error, FpStatus, Growable, In, Out, Result, Size, Text, as_callback, call_back,
    },
    state::{FpArena, FpType, Parts, Stage},
};
use core::ffi::c_void;
use fp_arena::{Arena, Resources, dynamic::DynamicType, migration::ValueType};
use fp_rollback::{Declaration, Game, Setup, StartError, Tick, Types};
use std::{panic::resume_unwind, sync::Arc};

/// The most bytes in an input.
const FP_MAX_INPUT_SIZE: usize = 64;
/// The most bytes in an event.
const FP_MAX_EVENT_SIZE: usize = 256;
/// The most bytes in a command, a configuration or an outcome.
const FP_MAX_MESSAGE_SIZE: usize = 1024;

pub(super) type Input = [u8; FP_MAX_INPUT_SIZE];
pub(super) type Event = [u8; FP_MAX_EVENT_SIZE];
pub(super) type Message = [u8; FP_MAX_MESSAGE_SIZE];

/// The name under which a game's type reaches its start.
const RESOURCE: &str = "game";

/// Adds the game's regions to an empty arena and builds the state of tick 0. It may set `instance`
/// to what the other callbacks need: handles, and nothing that changes. `arena` and `setup` last
/// until it returns. A sync test and a server call it more than once.
type FpStartCallback = Option<
    extern "C" fn(
        context: Context,
        arena: FpArena,
        setup: In<FpSetup>,
        instance: Out<Context>,
    ) -> FpStatus,
>;

/// Advances the state by one tick. It may run many times for the same tick, so it must change
/// nothing but `arena`. Both handles last until it returns. If it fails, the session is broken.
type FpTickCallback =
    Option<extern "C" fn(instance: Context, arena: FpArena, tick: FpTick) -> FpStatus>;

/// Frees the instance of a start that succeeded.
type FpReleaseCallback = Option<extern "C" fn(instance: Context)>;

/// Describes a game. A session copies it, and keeps only `context` and the callbacks.
///
/// Callbacks run inside your calls, on your thread; those of a server run on its own. No exception
/// or long jump may leave one.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct FpGameDef {
    size: u32,
    /// Raise it whenever the same inputs would give another state. Peers must agree on it. The
    /// default is 1.
    version: u32,
    /// Names the game in handshakes and replays, in at most 255 bytes.
    name: Text,
    /// What one player holds down during one tick. Any value may come from a peer. Null for none.
    input: In<FpType>,
    /// A one-off order that must not be lost or repeated, such as a purchase. Null for none.
    command: In<FpType>,
    /// What is chosen before the match, such as the stage. Null for none.
    config: In<FpType>,
    /// The result of a match. Null for none.
    outcome: In<FpType>,
    /// The `sizeof` of what a tick tells the presentation. It is only copied, so it needs no type.
    event_size: u32,
    /// Passed to `start`.
    context: Context,
    /// Required.
    start: FpStartCallback,
    /// Required.
    tick: FpTickCallback,
    /// Optional.
    release: FpReleaseCallback,
}

impl Growable for FpGameDef {}

impl Default for FpGameDef {
    fn default() -> Self {
        let [input, command, config, outcome] = [In::default(); 4];
        Self {
            size: 0,
            version: ForeignGame::VERSION,
            name: Text::default(),
            input,
            command,
            config,
            outcome,
            event_size: 0,
            context: Context::default(),
            start: None,
            tick: None,
            release: None,
        }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
extern "C" fn fp_game_def_init(def: Out<FpGameDef>, size: Size) -> FpStatus {
    def.init(size)
}

/// One of the types that travel between peers.
pub(super) struct Declared {
    name: &'static str,
    /// `None` if the game has no need of it.
    element: Option<DynamicType>,
}

impl Declared {
    fn new(name: &'static str, described: In<FpType>, limit: usize) -> Result<Self> {
        let element = (!described.is_null()).then(|| described.declare(name)).transpose()?;
        let declared = Self { name, element };
        let size = declared.size();
        ensure!(size <= limit, Invalid, "the {name} takes {size} bytes, and the limit is {limit}");
        Ok(declared)
    }

    pub(super) fn size(&self) -> usize {
        self.element.as_ref().map_or(0, DynamicType::size)
    }

    /// Checks the caller's value, and fills it up with zeros.
    pub(super) fn widen<const N: usize>(&self, value: &[u8]) -> Result<[u8; N]> {
        let mut widened = [0; N];
        match &self.element {
            Some(element) => {
                element.check(self.name, value)?;
                element.copy(value, &mut widened[..value.len()]);
            }
            None => ensure!(value.is_empty(), Invalid, "the game declares no {}", self.name),
        }
        Ok(widened)
    }

    pub(super) fn read(&self, value: In<c_void>, size: Size) -> Result<Message> {
        self.widen(value.bytes(self.name, size)?)
    }
}

/// A checked [`FpGameDef`].
pub(super) struct GameType {
    name: String,
    version: u32,
    pub(super) input: Declared,
    pub(super) command: Declared,
    pub(super) config: Declared,
    pub(super) outcome: Declared,
    pub(super) event_size: usize,
    context: Context,
    start: extern "C" fn(Context, FpArena, In<FpSetup>, Out<Context>) -> FpStatus,
    tick: extern "C" fn(Context, FpArena, FpTick) -> FpStatus,
    release: FpReleaseCallback,
}

impl GameType {
    pub(super) fn new(def: In<FpGameDef>) -> Result<Arc<Self>> {
        let def = def.def("game")?;
        let null = |name| Error::new(FpStatus::Null, format_args!("`{name}` is null"));
        let (event_size, limit) = (def.event_size as usize, FP_MAX_EVENT_SIZE);
        ensure!(
            event_size <= limit,
            Invalid,
            "an event takes {event_size} bytes, and the limit is {limit}"
        );
        Ok(Arc::new(Self {
            name: def.name.get("name")?.into(),
            version: def.version,
            input: Declared::new("input", def.input, FP_MAX_INPUT_SIZE)?,
            command: Declared::new("command", def.command, FP_MAX_MESSAGE_SIZE)?,
            config: Declared::new("config", def.config, FP_MAX_MESSAGE_SIZE)?,
            outcome: Declared::new("outcome", def.outcome, FP_MAX_MESSAGE_SIZE)?,
            event_size,
            context: def.context,
            start: def.start.ok_or_else(|| null("start"))?,
            tick: def.tick.ok_or_else(|| null("tick"))?,
            release: def.release,
        }))
    }

    /// What makes a [`ForeignGame`] this game.
    pub(super) fn resources(self: &Arc<Self>) -> Resources {
        Resources::new().with(RESOURCE, self.clone())
    }
}

/// Bytes that a callback may read as any type of state.
#[repr(C, align(16))]
pub(super) struct Aligned<T>(pub(super) T);

/// A started game of any [`GameType`].
pub(super) struct ForeignGame {
    pub(super) game: Arc<GameType>,
    pub(super) instance: Context,
    pub(super) parts: Arc<Parts>,
}

impl Game for ForeignGame {
    const NAME: &'static str = "";
    type Input = Input;
    type Config = Message;
    type Command = Message;
    type Event = Event;
    type Outcome = Message;

    fn declaration(resources: &Resources) -> Option<Declaration> {
        let game = resources.get::<Arc<GameType>>(RESOURCE)?;
        let declared = [&game.input, &game.command, &game.config, &game.outcome];
        let [input, command, config, outcome] =
            declared.map(|it| ValueType::dynamic(it.element.as_ref()));
        let types = Types { input, command, config, outcome };
        Some(Declaration { name: game.name.clone(), version: game.version, types })
    }

    fn start(arena: &mut Arena, setup: &Setup<Message>) -> Result<Self, StartError> {
        let game = Arc::clone(&*arena.resource::<Arc<GameType>>(RESOURCE)?);
        let config = Aligned(setup.config);
        let (mut instance, mut parts) =
            (Context::default(), Parts::of_session(setup.tick_rate).into());
        let setup = FpSetup::describe(setup, &config.0[..game.config.size()]);
        FpArena::lend(arena, &mut parts, Stage::Start, |arena| {
            let (setup, instance) = (In::lend(&setup), Out::lend(&mut instance));
            call_back("start", || (game.start)(game.context, arena, setup, instance))
        })?;
        Ok(Self { game, instance, parts })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let ticked = FpArena::lend(arena, &mut self.parts.clone(), Stage::Tick, |arena| {
            FpTick::lend(tick, &self.game, |tick| {
                call_back("tick", || (self.game.tick)(self.instance, arena, tick))
            })
        });
        if let Err(error) = ticked {
            // A tick cannot fail in Rust. This prints nothing, and unwinds only as far as `guard`.
            resume_unwind(Box::new(error));
        }
    }
}

impl Drop for ForeignGame {
    fn drop(&mut self) {
        self.game.release.iter().for_each(|release| as_callback(|| release(self.instance)));
    }
}
