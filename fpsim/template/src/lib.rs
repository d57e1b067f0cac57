//! Sumo: push the other wrestler out of the ring.

use fp_arena::{Arena, List, SavedWorld, View, state};
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_rollback::{Game, Prompt, Setup, StartError, Tick, testing::Golden};

/// In metres.
pub const RING_RADIUS: Fp = fp!(6);
/// In metres.
const REACH: Fp = fp!(1);
/// In metres a tick, each tick.
const ACCELERATION: Fp = fp!(0.004);
/// The share of its velocity that a wrestler keeps each tick.
const DAMPING: Fp = fp!(0.97);

/// What a player holds down. Each axis is -1, 0 or 1.
#[state]
pub struct Stick {
    /// To the right.
    pub x: i8,
    /// Upward.
    pub y: i8,
}

#[state]
struct Wrestler {
    position: Vec2,
    velocity: Vec2,
}

/// The game holds only handles. All that changes is in the arena, and rolls back with it.
pub struct Sumo {
    wrestlers: List<Wrestler>,
}

impl Sumo {
    /// Where each seat's wrestler is, for drawing.
    pub fn positions(&self, view: View<'_>) -> [Vec2; 2] {
        [0, 1].map(|seat| view[self.wrestlers][seat].position)
    }
}

impl Game for Sumo {
    const NAME: &'static str = env!("CARGO_PKG_NAME");
    type Input = Stick;
    type Config = ();
    type Command = ();
    type Event = ();
    /// The seat that won.
    type Outcome = u8;

    fn start(arena: &mut Arena, setup: &Setup<()>) -> Result<Self, StartError> {
        if setup.players != 2 {
            return Err("sumo is for two players".into());
        }
        let wrestlers = arena.add_list("wrestlers")?;
        for position in [vec2!(-2, 0), vec2!(2, 0)] {
            wrestlers.push(arena, Wrestler { position, ..Default::default() })?;
        }
        Ok(Self { wrestlers })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let wrestlers = &mut arena[self.wrestlers];
        let apart = wrestlers[0].position - wrestlers[1].position;
        let shove = apart.normalize_or_zero() * (REACH - apart.length()).max(Fp::ZERO) / 4;
        for (seat, wrestler) in wrestlers.iter_mut().enumerate() {
            // Any value may arrive from a peer, so only its sign counts.
            let Stick { x, y } = tick.input(seat);
            let push = vec2!(x.signum().into(), y.signum().into()) * ACCELERATION;
            let shove = if seat == 0 { shove } else { -shove };
            wrestler.velocity = wrestler.velocity * DAMPING + push + shove;
            wrestler.position += wrestler.velocity;
            if wrestler.position.length() > RING_RADIUS {
                tick.finish(1 - seat as u8);
            }
        }
    }

    /// Runs at the other wrestler, and thinks again about six times a second.
    fn bot(&self, prompt: &Prompt<'_, Self>, rng: &mut Rng) -> Stick {
        if !rng.chance(fp!(0.1)) {
            return prompt.previous;
        }
        let wrestlers = &prompt.view[self.wrestlers];
        let toward = wrestlers[1 - prompt.seat].position - wrestlers[prompt.seat].position;
        let sign = |distance: Fp| if distance < Fp::ZERO { -1 } else { 1 };
        Stick { x: sign(toward.x), y: sign(toward.y) }
    }

    /// Labels name things in a diff.
    fn saved_world(&self, view: View<'_>) -> SavedWorld {
        SavedWorld::new(view).with_label("wrestlers", 0, "west").with_label("wrestlers", 1, "east")
    }
}

/// A match of two.
pub fn setup() -> Setup<()> {
    Setup::new(2, ())
}

/// The matches whose hashes `golden.txt` pins.
pub fn golden() -> Golden {
    let bout = |seed| setup().with_seed(seed).with_ticks(600);
    Golden::new().bots::<Sumo>("bout-1", bout(1)).bots::<Sumo>("bout-2", bout(2))
}
