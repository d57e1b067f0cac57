//! Dodgeball in 3D, three a side. A throw that touches an opponent first knocks them out, unless
//! they catch it, which knocks the thrower out. A team with nobody left loses the round.
//!
//! Seat n plays athlete n. Even ones keep to -x, and odd ones to +x. An athlete with no player is
//! played inside the simulation, as an agent of a crowd, and so costs no traffic.

mod athletes;
mod ball;
mod court;
mod look;
mod tactics;

pub use look::Figure;

use crate::{Fallible, Sample};
use fp_arena::{Arena, Id, Pool, Timer, Value, state};
use fp_math::{Fp, Rng, Vec2, Vec3};
use fp_nav::{AgentId, Navigation};
use fp_physics3d::{BodyId, Physics};
use fp_rollback::{Game, Prompt, Setup, StartError, Tick};

const ATHLETES: usize = 6;
/// Timers count ticks, so the game runs at one rate.
const TICK_RATE: u32 = 60;

/// The game's handles, and the places that the level marks. All that changes is in the arena.
#[derive(Clone, Copy, Debug)]
pub struct Dodgeball {
    physics: Physics,
    navigation: Navigation,
    athletes: Pool<Athlete>,
    ball: Value<Ball>,
    score: Value<[u8; 2]>,
    rng: Value<Rng>,
    spawns: [Vec3; ATHLETES],
    serve: Vec3,
}

/// What a player holds down.
#[state]
pub struct Input {
    /// Toward +x. Only the direction of `x` and `z` together counts.
    pub x: i8,
    /// Toward +z.
    pub z: i8,
    /// Throws the ball at the nearest opponent, or without the ball, tries a catch.
    pub act: bool,
}

/// What is chosen before the match.
#[state(no_default)]
pub struct Config {
    /// The rounds that a team must win: at least 1. The default is 3.
    pub rounds: u8,
}

impl Default for Config {
    fn default() -> Self {
        Self { rounds: 3 }
    }
}

/// What the presentation is told. Athletes are numbered as seats are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This athlete threw. It is delivered at once, and may be cancelled.
    Threw(usize),
    /// This athlete caught a throw. It is delivered at once, and may be cancelled.
    Caught(usize),
    /// This athlete is out. It is delivered only when it is certain.
    KnockedOut(usize),
    /// This team won a round. It is delivered only when it is certain.
    RoundWon(usize),
}

/// Its body's user data is its id.
#[state]
struct Athlete {
    body: BodyId,
    agent: AgentId,
    /// Runs from a try at a catch until the next is allowed.
    catch: Timer,
    /// Runs from a knock-out until the athlete leaves the court.
    leaving: Timer,
    number: u8,
    /// The last tick's `act`, so that holding it through a catch does not throw.
    was_acting: bool,
}

impl Athlete {
    fn team(&self) -> usize {
        usize::from(self.number % 2)
    }

    fn is_out(&self) -> bool {
        self.leaving.is_running()
    }
}

#[state]
enum Play {
    Loose,
    Held,
    Thrown,
}

#[state]
struct Ball {
    body: BodyId,
    /// Who holds it, or threw it.
    owner: Id<Athlete>,
    /// Fires when it has been loose or held for too long.
    limit: Timer,
    throws: u32,
    play: Play,
}

/// What an athlete does on one tick, whoever decides it.
#[derive(Clone, Copy, Default)]
struct Intent {
    velocity: Vec3,
    act: bool,
}

fn level(point: Vec2) -> Vec3 {
    Vec3::new(point.x, Fp::ZERO, point.y)
}

impl Dodgeball {
    /// The handle of the game's physics.
    pub fn physics(&self) -> Physics {
        self.physics
    }

    /// The handle of the game's mesh and crowd.
    pub fn navigation(&self) -> Navigation {
        self.navigation
    }

    fn advance(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) -> Fallible {
        let intents = self.decide(arena, tick)?;
        self.physics.world_mut(arena).step();
        self.judge_throw(arena, tick)?;
        self.move_athletes(arena, &intents)?;
        self.handle_ball(arena, tick, &intents)?;
        self.end_round(arena, tick)
    }
}

impl Game for Dodgeball {
    const NAME: &'static str = "dodgeball";

    type Input = Input;
    type Config = Config;
    type Command = ();
    type Event = Event;
    /// The rounds that each team won.
    type Outcome = [u8; 2];

    fn start(arena: &mut Arena, setup: &Setup<Config>) -> Result<Self, StartError> {
        Self::build(arena, setup)
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        // Only a full arena or a forged state gives an error, and then alike on every peer.
        let _ = self.advance(arena, tick);
    }

    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Input {
        self.choose(prompt, rng).unwrap_or_default()
    }
}

impl Sample for Dodgeball {
    const PLAYERS: usize = 4;
}
