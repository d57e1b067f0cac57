//! A platform fighter for up to four. Damage makes a fighter fly further; one who leaves the stage
//! loses a stock, and the last with a stock wins.
//!
//! `moves.json` holds each move's timing, hitboxes and damage, and `tuning.json` all other numbers.

mod bot;
mod combat;
mod look;
mod movement;
mod stage;
mod tuning;

pub use look::{Capsule, Figure};

use crate::{Fallible, Sample};
use fp_anim::{AnimatorId, Animators};
use fp_arena::{Arena, AssetId, Id, Pool, Table, Timer, state};
use fp_math::{Fp, Rng, Vec2};
use fp_physics2d::{BodyId, Physics};
use fp_rollback::{Game, Prompt, Setup, StartError, Tick};
use tuning::Numbers;

/// Moves are timed in ticks, so the game runs at one rate.
const TICK_RATE: i32 = 60;

/// The game's handles. All that changes is in the arena.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    physics: Physics,
    animators: Animators,
    numbers: AssetId<Table<Numbers>>,
    players: Pool<Player>,
    shots: Pool<Shot>,
    /// The platform that moves.
    lift: BodyId,
}

/// What a player holds down.
#[state]
pub struct Input {
    /// Left if negative, and right if positive.
    pub x: i8,
    /// Negative drops through a platform. Positive turns an attack into an uppercut.
    pub y: i8,
    /// Jumps, and once more in the air.
    pub jump: bool,
    /// A jab when standing, a lunge when running, and a kick in the air.
    pub attack: bool,
    /// Throws a shot that bounces.
    pub shoot: bool,
}

/// What is chosen before the match.
#[state(no_default)]
pub struct Config {
    /// Each player's lives: at least 1. The default is 3.
    pub stocks: u8,
}

impl Default for Config {
    fn default() -> Self {
        Self { stocks: 3 }
    }
}

/// What the presentation is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A blow landed. It is delivered at once, and may be cancelled.
    Hit {
        /// The seat that dealt it.
        attacker: usize,
        /// The seat that took it.
        victim: usize,
        /// What it added to the victim's damage.
        damage: Fp,
    },
    /// The player in this seat lost a stock. It is delivered only when it is certain.
    Fell(usize),
}

/// How a match ended.
#[state]
pub struct Outcome {
    /// Each seat's stocks. At most one seat has any.
    pub stocks: [u8; 4],
}

/// A fighter who has stocks left. Its shape's user data is its id.
#[state]
struct Player {
    body: BodyId,
    animator: AnimatorId,
    velocity: Vec2,
    damage: Fp,
    hit_stop: Timer,
    stun: Timer,
    /// Runs after a respawn.
    invincible: Timer,
    hits_taken: u32,
    /// The last tick's input, to tell a press from a hold.
    held: Input,
    seat: u8,
    stocks: u8,
    air_jumps: u8,
    /// A bit for each seat that the current move has hit.
    struck: u8,
    faces_left: bool,
    is_grounded: bool,
}

impl Player {
    /// From the frame of the clips, which face +x, to the world's.
    fn facing(&self, offset: Vec2) -> Vec2 {
        if self.faces_left { Vec2::new(-offset.x, offset.y) } else { offset }
    }
}

#[state]
struct Shot {
    body: BodyId,
    owner: Id<Player>,
    life: Timer,
}

impl Fighter {
    /// The handle of the game's physics.
    pub fn physics(&self) -> Physics {
        self.physics
    }

    fn advance(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) -> Fallible {
        let numbers = **arena.asset(self.numbers).ok_or("the tuning table is missing")?;
        self.players.try_for_each(arena, |arena, _, player| {
            self.control(
                arena,
                player,
                tick.input(usize::from(player.seat) % tick.players()),
                &numbers,
            )
        })?;
        self.animators.step(arena);
        self.move_lift(arena, tick.number())?;
        self.physics.world_mut(arena).step();
        self.players
            .try_for_each(arena, |arena, id, player| self.act(arena, id, player, &numbers))?;
        self.trade_blows(arena, tick, &numbers)?;
        self.take_stocks(arena, tick, &numbers)
    }
}

impl Game for Fighter {
    const NAME: &'static str = "fighter";

    type Input = Input;
    type Config = Config;
    type Command = ();
    type Event = Event;
    type Outcome = Outcome;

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

impl Sample for Fighter {
    const PLAYERS: usize = 4;
}
