//! Sumo: discs push each other and some crates out of a ring. It is also written in C and in C#.

use fp_arena::{Arena, List, Pool, Value, state};
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_physics2d::{Body, BodyId, Physics, Settings, Shape};
use fp_rollback::{Game, Setup, StartError, Tick};

const RING_RADIUS: Fp = fp!(5);
const LAST_TICK: u32 = 599;

#[state]
pub(crate) struct Pad {
    x: i8,
    y: i8,
    dash: bool,
}

impl Pad {
    /// What a seat holds on a tick, in place of a player.
    pub(crate) fn scripted(seat: u32, tick: u32) -> Self {
        let axis = |phase: u32| (phase % 3) as i8 - 1;
        let (x, y) = (axis(tick / 70 + seat), axis(tick / 45 + 2 * seat));
        Self { x, y, dash: tick.is_multiple_of(25) }
    }
}

#[state]
enum Stance {
    Ready,
    Winded,
}

#[state]
struct Player {
    body: Option<BodyId>,
    stance: Stance,
    falls: u32,
}

#[state]
struct Crate {
    body: Option<BodyId>,
    expires: u32,
}

pub(crate) struct Sumo {
    physics: Physics,
    rng: Value<Rng>,
    players: List<Player>,
    crates: Pool<Crate>,
}

type Result<T = ()> = core::result::Result<T, StartError>;

impl Sumo {
    fn random_spot(&self, arena: &mut Arena) -> Vec2 {
        let rng = &mut arena[self.rng];
        vec2!(rng.range(fp!(-3)..fp!(3)), rng.range(fp!(-3)..fp!(3)))
    }

    fn add_body(&self, arena: &mut Arena, at: Vec2, shape: Shape) -> Result<Option<BodyId>> {
        let body = Body::dynamic().at(at).linear_damping(fp!(1.5)).shape(shape);
        Ok(Some(self.physics.world(arena).add_body(body)?))
    }

    fn add_crate(&self, arena: &mut Arena, at: Vec2, now: u32) -> Result {
        let body = self.add_body(arena, at, Shape::cuboid(vec2!(0.4, 0.4)))?;
        self.crates.insert(arena, Crate { body, expires: now + 200, ..Crate::default() })?;
        Ok(())
    }

    fn play(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>, seat: usize) -> Result {
        let (pad, mut player) = (tick.input(seat), arena[self.players][seat]);
        let id = player.body.unwrap_or_default();
        if self.physics.world(&*arena).body(id)?.position().length() > RING_RADIUS {
            let spot = self.random_spot(arena);
            self.physics.world_mut(arena).body_mut(id)?.set_position(spot)?;
            player.falls += 1;
            tick.emit_predicted(seat as u64, seat as u32);
        }

        let stick = vec2!(Fp::from_int(pad.x.into()), Fp::from_int(pad.y.into())).normalize();
        self.physics.world_mut(arena).body_mut(id)?.apply_force(stick * fp!(6))?;
        if pad.dash {
            if player.stance == Stance::Ready {
                self.physics.world_mut(arena).body_mut(id)?.apply_impulse(stick * fp!(3));
            }
            player.stance =
                if player.stance == Stance::Ready { Stance::Winded } else { Stance::Ready };
        }
        arena[self.players][seat] = player;
        tick.command(seat).map_or(Ok(()), |at| self.add_crate(arena, at, tick.number()))
    }

    fn try_tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) -> Result {
        (0..tick.players()).try_for_each(|seat| self.play(arena, tick, seat))?;
        for id in arena.get(self.crates).ids().collect::<Vec<_>>() {
            let Crate { body, expires, .. } = arena.get(self.crates)[id];
            if expires == tick.number() {
                self.physics.world_mut(arena).remove_body(body.unwrap_or_default())?;
                self.crates.remove(arena, id);
            }
        }
        self.physics.world_mut(arena).step();
        if tick.number() == LAST_TICK {
            tick.finish(arena[self.players].iter().map(|player| player.falls).sum());
        }
        Ok(())
    }
}

impl Game for Sumo {
    const NAME: &'static str = "sumo";
    type Input = Pad;
    /// How many crates there are at first.
    type Config = u32;
    /// Where to drop a crate.
    type Command = Vec2;
    /// The seat that fell.
    type Event = u32;
    /// The falls of all players.
    type Outcome = u32;

    fn start(arena: &mut Arena, setup: &Setup<u32>) -> Result<Self> {
        let sumo = Self {
            physics: Physics::install(arena, Settings::default().gravity(Vec2::ZERO))?,
            rng: arena.add_value("rng", Rng::new(setup.seed))?,
            players: arena.add_list("players")?,
            crates: arena.add_pool("crates")?,
        };
        for _ in 0..setup.players {
            let spot = sumo.random_spot(arena);
            let body = sumo.add_body(arena, spot, Shape::ball(fp!(0.5)))?;
            sumo.players.push(arena, Player { body, ..Player::default() })?;
        }
        for _ in 0..setup.config {
            let spot = sumo.random_spot(arena);
            sumo.add_crate(arena, spot, 0)?;
        }
        Ok(sumo)
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        self.try_tick(arena, tick).expect("the script's bodies exist and stay in range");
    }
}
