//! The demo game, seen from above: two teams shove crates and a ball into each other's goal.
//!
//! Even seats attack the goal at +x, and odd seats the one at -x.

mod bot;
mod pitch;
mod rules;

use crate::Sample;
use fp_arena::{Arena, List, Pool, Timer, Value, View, state};
use fp_math::{Fp, Rng, Vec2};
use fp_physics2d::{BodyId, Physics};
use fp_rollback::{Game, Prompt, Setup, StartError, Tick};

/// The game's handles. All that changes is in the arena.
#[derive(Clone, Copy, Debug)]
pub struct Shove {
    physics: Physics,
    players: List<Player>,
    pieces: Pool<Piece>,
    score: Value<[u32; 2]>,
    rng: Value<Rng>,
    half_size: Vec2,
}

/// What a player holds down.
#[state]
pub struct Input {
    /// Toward +x. Only the direction of `x` and `y` together counts.
    pub x: i8,
    /// Toward +y.
    pub y: i8,
    /// A burst of speed, at most once a second.
    pub dash: bool,
}

/// What is chosen before the match.
#[state(no_default)]
pub struct Config {
    /// At most [`MAX_CRATES`](Self::MAX_CRATES). The pitch grows with them. The default is 200.
    pub crates: u32,
}

impl Config {
    /// The most crates in a match.
    pub const MAX_CRATES: u32 = 20_000;
}

impl Default for Config {
    fn default() -> Self {
        Self { crates: 200 }
    }
}

/// What the presentation is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The player in this seat dashed. It is delivered at once, and may be cancelled.
    Dashed(usize),
    /// A team scored. It is delivered only when it is certain.
    Scored {
        /// 0 or 1.
        team: usize,
        /// 1 for a crate and 5 for the ball.
        points: u32,
    },
}

#[state]
struct Player {
    body: BodyId,
    dash_cooldown: Timer,
    dashes: u32,
    /// That of the last tick.
    input: Input,
}

/// A crate or the ball. Its body's user data is its id.
#[state]
struct Piece {
    body: BodyId,
    is_ball: bool,
}

/// What a [`Sprite`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// The player in this seat: a disc.
    Player(usize),
    /// A disc.
    Ball,
    /// A square.
    Crate,
}

/// Something to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprite {
    /// What it is.
    pub look: Look,
    /// In metres from the middle of the pitch.
    pub position: Vec2,
    /// In radians.
    pub angle: Fp,
    /// A disc's radius, or half a square's side.
    pub half_size: Fp,
}

impl Shove {
    /// From the middle of the pitch to a corner.
    pub fn half_size(&self) -> Vec2 {
        self.half_size
    }

    /// The handle of the game's physics.
    pub fn physics(&self) -> Physics {
        self.physics
    }

    /// Each team's points.
    pub fn score(&self, view: View<'_>) -> [u32; 2] {
        view[self.score]
    }

    /// The crates and the ball, and then the players.
    pub fn sprites(&self, view: View<'_>) -> impl Iterator<Item = Sprite> {
        let pieces = view.get(self.pieces).iter().map(|(_, piece)| (piece.look(), piece.body));
        let players = view.get(self.players).iter().enumerate();
        let world = self.physics.world(view);
        pieces.chain(players.map(|(seat, it)| (Look::Player(seat), it.body))).filter_map(
            move |(look, body)| {
                let body = world.body(body).ok()?;
                Some(Sprite {
                    look,
                    position: body.position(),
                    angle: body.angle(),
                    half_size: look.half_size(),
                })
            },
        )
    }
}

impl Piece {
    fn look(self) -> Look {
        if self.is_ball { Look::Ball } else { Look::Crate }
    }
}

/// The direction in which a seat's team attacks.
fn forward(seat: usize) -> Vec2 {
    if seat.is_multiple_of(2) { Vec2::X } else { -Vec2::X }
}

impl Game for Shove {
    const NAME: &'static str = "shove";

    type Input = Input;
    type Config = Config;
    type Command = ();
    type Event = Event;
    type Outcome = ();

    fn start(arena: &mut Arena, setup: &Setup<Config>) -> Result<Self, StartError> {
        Self::build(arena, setup)
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        // Only a full arena or a forged state gives an error, and then alike on every peer.
        let _ = self.steer(arena, tick);
        self.physics.world_mut(arena).step();
        let _ = self.count_goals(arena, tick);
    }

    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Input {
        self.choose(prompt.view, prompt.seat, prompt.previous, rng).unwrap_or_default()
    }
}

impl Sample for Shove {
    const PLAYERS: usize = 4;

    fn with_bodies(crates: u32) -> Option<Config> {
        Some(Config { crates })
    }
}
