//! What is measured: a scene, and what happens to it.

mod game;
mod heaps;
mod matches;
mod moving;
mod ragdolls;

pub use game::Throw;
pub use matches::MatchWorkload;
pub use moving::MOVING;

use anyhow::{Context, Result};
use fp_math::Vec3;
use fp_scenes::{Dimensions, Form, Motion, Scene, SceneBody};

/// The `user` of a kinematic body that runs about as a character.
pub const CHARACTER: &str = "character";

/// The ticks for which a scene file is run.
const FILE_TICKS: u32 = 300;

/// The settled scenes on which engines are compared.
pub const COMPARED: [&str; 9] = [
    "pyramid-2d",
    "large-pyramid-2d",
    "pile-2d",
    "ragdolls-2d",
    "game-2d",
    "pyramid-3d",
    "pile-3d",
    "ragdolls-3d",
    "game-3d",
];

/// A scene and its script.
#[derive(Clone, Debug)]
pub struct Workload {
    /// At tick 0.
    pub scene: Scene,
    /// The steps to take before measuring.
    pub settling_ticks: u32,
    /// The length of a whole run, for a scene in motion. It is 0 for a settled one.
    pub run_ticks: u32,
    /// Whether balls are thrown in and removed as it runs.
    pub has_throws: bool,
    /// What surrounds the scene. Only our engine builds it.
    pub backdrop: Backdrop,
}

/// Things that should cost nothing while they are left alone. With any but `None`, sleep is on and
/// the scene's own bodies are kept awake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// The scene as it is.
    None,
    /// This many sleeping boxes.
    Sleepers(u32),
    /// The same, but the scene's bodies take slots spread evenly among them.
    Scattered(u32),
    /// A level of this many static boxes.
    Level(u32),
    /// This many tiles, side by side, each a static body.
    Tiles(u32),
    /// This many trees of several sizes, each a static body with a trunk and a crown.
    Forest(u32),
}

impl Workload {
    /// One of [`MOVING`] or [`COMPARED`], `heaps-N` with about N bodies, a pyramid with `sleepers-N`,
    /// `scattered-N`, `level-N`, `tiles-N` or `forest-N` beside it, or any scene of `fp-scenes`. The name ends in `-2d` or `-3d`.
    /// A path that ends in `.json` is a scene file, which is taken to be in motion.
    pub fn named(name: &str) -> Result<Self> {
        if name.ends_with(".json") {
            let scene = Scene::from_json(std::fs::read(name).context(name.to_owned())?);
            return Ok(Self::in_motion(scene.context(name.to_owned())?, FILE_TICKS));
        }
        Self::find(name).with_context(|| {
            format!(
                "no scene is named {name:?}. Choose from {}, {}, or heaps-N, sleepers-N, level-N, \
                 scattered-N, tiles-N and forest-N with N up to 1000000 and the same endings",
                MOVING.join(", "),
                COMPARED.join(", ")
            )
        })
    }

    /// How many bodies move, once it has settled.
    pub fn moving_bodies(&self) -> usize {
        let moves = |body: &&SceneBody| body.motion == Motion::Dynamic || body.user == CHARACTER;
        let own = self.scene.bodies.iter().filter(moves).count();
        let sleepers = match self.backdrop {
            Backdrop::Sleepers(count) | Backdrop::Scattered(count) => count,
            _ => 0,
        };
        own + sleepers as usize + if self.has_throws { Throw::BALLS } else { 0 }
    }

    /// The steps, and the rollback ticks, to time in one go: a few milliseconds of work, or a whole
    /// cycle of throws.
    pub fn ticks_per_round(&self) -> [u32; 2] {
        if self.has_throws {
            return [Throw::CYCLE_TICKS; 2];
        }
        let steps = (4000 / self.moving_bodies().max(1)).clamp(2, 32) as u32;
        [steps, (steps / 8).max(1)]
    }

    /// What does not time the whole run looks at its middle.
    fn in_motion(scene: Scene, run_ticks: u32) -> Self {
        Self {
            scene,
            settling_ticks: run_ticks / 2,
            run_ticks,
            has_throws: false,
            backdrop: Backdrop::None,
        }
    }

    fn find(name: &str) -> Option<Self> {
        let (stem, dimensions) = match name.rsplit_once('-')? {
            (stem, "2d") => (stem, Dimensions::Two),
            (stem, "3d") => (stem, Dimensions::Three),
            _ => return None,
        };
        if let Some((scene, ticks)) = moving::find(stem, dimensions) {
            return Some(Self::in_motion(scene, ticks));
        }
        let plain = |scene, settling_ticks| Self { settling_ticks, ..Self::in_motion(scene, 0) };
        let beside = |backdrop| Self { backdrop, ..plain(Scene::pyramid(dimensions, 20), 90) };
        let sized = stem.rsplit_once('-').and_then(|(kind, count)| {
            Some((kind, count.parse().ok().filter(|&count: &u32| count <= 1_000_000)?))
        });
        Some(match (stem, sized) {
            (_, Some(("heaps", count))) => plain(heaps::scene(dimensions, count), 8),
            (_, Some(("sleepers", count))) => beside(Backdrop::Sleepers(count)),
            (_, Some(("scattered", count))) => beside(Backdrop::Scattered(count)),
            (_, Some(("level", count))) => beside(Backdrop::Level(count)),
            (_, Some(("tiles", count))) => beside(Backdrop::Tiles(count)),
            (_, Some(("forest", count))) => beside(Backdrop::Forest(count)),
            ("game", _) => Self { has_throws: true, ..plain(game::scene(dimensions), 120) },
            ("ragdolls", _) => plain(ragdolls::scene(dimensions, 100), 180),
            ("few-ragdolls", _) => plain(ragdolls::scene(dimensions, 10), 180),
            ("small-pile", _) => plain(Scene::pile(dimensions, 200), 180),
            ("pile", _) => plain(Scene::named(name)?, 300),
            _ => plain(Scene::named(name)?, 90),
        })
    }
}

/// An empty scene in which nothing sleeps, so that every tick has the same work.
fn wakeful(dimensions: Dimensions) -> Scene {
    let mut scene = Scene::new(dimensions);
    scene.sleep = false;
    scene
}

/// Adds a body with one shape, and returns its index. 2D drops every z.
fn add(scene: &mut Scene, motion: Motion, position: Vec3, form: Form) -> usize {
    let form = match form {
        Form::Box(half) => Form::Box(flatten(scene.dimensions, half)),
        other => other,
    };
    scene.bodies.push(SceneBody::new(motion, flatten(scene.dimensions, position), form));
    scene.bodies.len() - 1
}

fn flatten(dimensions: Dimensions, vector: Vec3) -> Vec3 {
    match dimensions {
        Dimensions::Two => vector * (Vec3::X + Vec3::Y),
        Dimensions::Three => vector,
    }
}

fn point(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::from_array([x, y, z].map(fp_math::Fp::from_int))
}
