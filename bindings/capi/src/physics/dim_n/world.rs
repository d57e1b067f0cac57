//! The world as a whole.

use super::{FpVecN, InstalledN, edit, engine, read};
use crate::{
    boundary::{Capacity, Count, FpStatus, Growable, Handle, Optional, Out, Size, guard},
    physics::{common::FpBodyId, scene::FpScene},
    state::{FpArena, Physics},
};
use engine::Settings;
use fp_math::Fp;

/// How a world is set up. The defaults suit a game in metres.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpWorldDefN {
    size: u32,
    /// Steps a second, from 10 to 240. The default, 0, is the session's rate, or without one 60.
    tick_rate: u32,
    /// In length units, up to 1,000 m/s^2 on each axis. The default is 10 down y.
    gravity: FpVecN,
    /// How many of the game's length units make a metre, from 1 (the default) to 1,024.
    units_per_metre: Fp,
    /// Slower impacts do not bounce. In metres a second; the default is 1.
    bounce_threshold: Fp,
    /// Slower impacts give no hit event. In metres a second; the default is 1.
    hit_threshold: Fp,
    /// Solver steps in a tick, from 1 to 16. The default is 4.
    sub_steps: u32,
    /// Whether bodies at rest fall asleep, which they do by default.
    sleep: bool,
    /// Whether fast bodies are kept from passing through others, which they are by default.
    continuous: bool,
}

impl Growable for FpWorldDefN {}

impl Default for FpWorldDefN {
    fn default() -> Self {
        Self {
            size: 0,
            tick_rate: 0,
            gravity: FpVecN::NEG_Y * Fp::from_int(10),
            units_per_metre: Fp::ONE,
            bounce_threshold: Fp::ONE,
            hit_threshold: Fp::ONE,
            sub_steps: 4,
            sleep: true,
            continuous: true,
        }
    }
}

/// Fills in the defaults.
#[unsafe(export_name = symbol!("world_def_init"))]
extern "C" fn fpN_world_def_init(def: Out<FpWorldDefN>, size: Size) -> FpStatus {
    def.init(size)
}

/// Gives an arena an empty world. It can have one, of either dimension.
#[unsafe(export_name = symbol!("install"))]
extern "C" fn fpN_install(arena: FpArena, def: Optional<FpWorldDefN>) -> FpStatus {
    guard(|| {
        let def = def.def("def")?;
        let settings = Settings::default()
            .gravity(def.gravity)
            .units_per_metre(def.units_per_metre)
            .bounce_threshold(def.bounce_threshold)
            .hit_threshold(def.hit_threshold)
            .sub_steps(def.sub_steps)
            .sleep(def.sleep)
            .continuous(def.continuous);
        arena.set_up(|arena, parts| {
            ensure!(
                matches!(parts.physics, Physics::None),
                Invalid,
                "the arena has a world already"
            );
            let settings = settings.tick_rate(parts.tick_rate(def.tick_rate));
            parts.physics = InstalledN(engine::Physics::install(arena, settings)?);
            Ok(())
        })
    })
}

/// Adds a scene's bodies and joints, and gives the bodies' ids in the order of the file. An arena
/// with no world gets one with the scene's settings, whose tick rate must be the session's. If the
/// ids do not fit, nothing is added.
#[unsafe(export_name = symbol!("add_scene"))]
extern "C" fn fpN_add_scene(
    arena: FpArena,
    scene: FpScene,
    bodies: Out<FpBodyId>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let bodies = bodies.list("bodies", capacity, count)?;
        let built = scene.read(|scene| {
            bodies.reserve(scene.bodies.len())?;
            if arena.view(|_, parts| Ok(!matches!(parts.physics, Physics::None)))? {
                return edit(arena, |mut world| Ok(scene.add_to(&mut world)?));
            }
            arena.set_up(|arena, parts| {
                let (own, session) = (scene.tick_rate, parts.session_tick_rate);
                let session = session.unwrap_or(own);
                ensure!(
                    own == session,
                    Invalid,
                    "the scene's tick rate is {own}, not the session's {session}: install a world first"
                );
                let (physics, built) = scene.install(arena)?;
                parts.physics = InstalledN(physics);
                Ok(built)
            })
        })?;
        bodies.fill(built.bodies.into_iter().map(FpBodyId::from))
    })
}

/// Advances the world by one tick.
#[unsafe(export_name = symbol!("step"))]
extern "C" fn fpN_step(arena: FpArena) -> FpStatus {
    guard(|| edit(arena, |mut world| Ok(_ = world.step())))
}

/// The acceleration of free fall.
#[unsafe(export_name = symbol!("get_gravity"))]
extern "C" fn fpN_get_gravity(arena: FpArena, gravity: Out<FpVecN>) -> FpStatus {
    guard(|| gravity.fill("gravity", || read(arena, |world| Ok(world.gravity()))))
}

/// Sets the acceleration of free fall. A change wakes every body.
#[unsafe(export_name = symbol!("set_gravity"))]
extern "C" fn fpN_set_gravity(arena: FpArena, gravity: FpVecN) -> FpStatus {
    guard(|| edit(arena, |mut world| Ok(world.set_gravity(gravity)?)))
}
