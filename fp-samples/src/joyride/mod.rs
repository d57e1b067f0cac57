//! A race to beacons in 3D, on foot or in any car that is free. There are fewer cars than players, and a shock wave
//! throws whoever is near out of theirs.

mod bot;
mod look;
mod people;
mod yard;

pub use look::{Block, BlockKind, Figure};

use crate::{Fallible, Sample};
use fp_arena::{Arena, List, Timer, Value, state};
use fp_math::{Fp, Rng, Vec2, Vec3, fp};
use fp_physics3d::{BodyId, Physics};
use fp_rollback::{Game, Prompt, Setup, StartError, Tick};

const MAX_PLAYERS: usize = 4;
const CARS: usize = 3;
/// Timers count ticks, so the game runs at one rate.
const TICK_RATE: u32 = 60;

/// The game's handles. All that changes is in the arena.
#[derive(Clone, Copy, Debug)]
pub struct Joyride {
    physics: Physics,
    players: List<Player>,
    /// On the ground.
    beacon: Value<Vec3>,
    rng: Value<Rng>,
    cars: [BodyId; CARS],
}

/// What a player holds down.
#[state]
pub struct Input {
    /// On foot, toward +x. In a car, to the right.
    pub x: i8,
    /// On foot, toward +z. In a car, backward.
    pub z: i8,
    /// Gets into the nearest free car, or out of one.
    pub door: bool,
    /// On foot, sets off a shock wave. In a car, the handbrake.
    pub act: bool,
}

/// What is chosen before the match.
#[state(no_default)]
pub struct Config {
    /// The beacons that win: at least 1. The default is 10.
    pub beacons: u8,
}

impl Default for Config {
    fn default() -> Self {
        Self { beacons: 10 }
    }
}

/// What the presentation is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This seat set off a shock wave. It is delivered at once, and may be cancelled.
    Blasted(usize),
    /// This seat reached the beacon. It is delivered only when it is certain.
    Scored(usize),
}

#[state]
struct Player {
    /// Disabled while the player drives.
    body: BodyId,
    car: Option<BodyId>,
    /// The velocity along y.
    rise: Fp,
    reload: Timer,
    blasts: u32,
    score: u8,
    /// The last tick's `door`, so that holding it does not get in and out again.
    was_at_door: bool,
}

impl Player {
    /// What it moves about as.
    fn mover(&self) -> BodyId {
        self.car.unwrap_or(self.body)
    }
}

fn level(point: Vec2) -> Vec3 {
    Vec3::new(point.x, Fp::ZERO, point.y)
}

impl Joyride {
    /// How near a player must come to the beacon, in metres.
    pub const BEACON_RADIUS: Fp = fp!(2.5);

    /// The handle of the game's physics.
    pub fn physics(&self) -> Physics {
        self.physics
    }

    fn advance(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) -> Fallible {
        self.drive_cars(arena, tick)?;
        self.physics.world_mut(arena).step();
        // Who comes first changes, so that no seat wins every tie for a car or the beacon.
        for turn in 0..tick.players() {
            let seat = (turn + tick.number() as usize % MAX_PLAYERS) % tick.players();
            self.move_player(arena, tick, seat)?;
            self.score_beacon(arena, tick, seat)?;
        }
        Ok(())
    }

    fn score_beacon(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>, seat: usize) -> Fallible {
        let mut player = self.player(arena.view(), seat)?;
        let place = self.physics.world(&*arena).body(player.mover())?.position();
        if place.distance(arena[self.beacon]) > Self::BEACON_RADIUS {
            return Ok(());
        }
        player.score = player.score.saturating_add(1);
        arena[self.players][seat] = player;
        arena[self.beacon] = yard::beacon_place(&mut arena[self.rng]);
        tick.emit_confirmed(Event::Scored(seat));
        if player.score >= tick.setup().config.beacons {
            tick.finish(seat as u8);
        }
        Ok(())
    }
}

impl Game for Joyride {
    const NAME: &'static str = "joyride";

    type Input = Input;
    type Config = Config;
    type Command = ();
    type Event = Event;
    /// The seat that won.
    type Outcome = u8;

    fn start(arena: &mut Arena, setup: &Setup<Config>) -> Result<Self, StartError> {
        Self::build(arena, setup)
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        // Only a full arena or a forged state gives an error, and then alike on every peer.
        let _ = self.advance(arena, tick);
    }

    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Input {
        self.choose(prompt.view, prompt.seat, prompt.previous, rng).unwrap_or_default()
    }
}

impl Sample for Joyride {
    const PLAYERS: usize = MAX_PLAYERS;
}
