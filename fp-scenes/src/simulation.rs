//! A running scene of either dimension, for tools.

use crate::{Dimensions, Error, Scene};
use fp_arena::{Arena, Loaded, SavedWorld};
use fp_math::{Fp, Quat, Vec2, Vec3};
use fp_physics_core::{BodyId, Physics, Settings, Simd};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The metadata key under which a saved world holds a [`Label`].
const LABEL_KEY: &str = "fp-scenes";

/// What a saved world says of its scene, as JSON.
#[derive(Serialize, Deserialize)]
struct Label {
    dimensions: u8,
    /// The bits of each named body's id.
    names: BTreeMap<String, u64>,
}

/// The physics of a [`Simulation`], for what it does not offer itself.
#[derive(Clone, Copy, Debug)]
pub enum AnyPhysics {
    /// In 2D.
    Two(fp_physics2d::Physics),
    /// In 3D.
    Three(fp_physics3d::Physics),
}

/// Runs the same code on the physics of either dimension.
macro_rules! either {
    ($any:expr, $physics:ident => $code:expr) => {
        match $any {
            AnyPhysics::Two($physics) => $code,
            AnyPhysics::Three($physics) => $code,
        }
    };
}

/// A scene's world with the names of its bodies, when its dimension is known only at run time.
#[derive(Clone, Debug)]
pub struct Simulation {
    arena: Arena,
    physics: AnyPhysics,
    names: BTreeMap<String, BodyId>,
}

/// Where a body is and how it moves. It serializes as `fpsim run` prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "the fields are those of a scene file")]
pub enum BodyState {
    #[non_exhaustive]
    Two { position: Vec2, angle: Fp, velocity: Vec2, angular_velocity: Fp, asleep: bool },
    #[non_exhaustive]
    Three { position: Vec3, rotation: Quat, velocity: Vec3, angular_velocity: Vec3, asleep: bool },
}

impl Simulation {
    /// The scene at tick 0.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut arena = Arena::new();
        let (physics, built) = match scene.dimensions {
            Dimensions::Two => {
                scene.install(&mut arena).map(|(it, built)| (AnyPhysics::Two(it), built))?
            }
            Dimensions::Three => {
                scene.install(&mut arena).map(|(it, built)| (AnyPhysics::Three(it), built))?
            }
        };
        let names = scene
            .bodies
            .iter()
            .zip(built.bodies)
            .filter_map(|(it, id)| Some((it.name.clone()?, id)));
        Ok(Self { arena, physics, names: names.collect() })
    }

    /// The physics in a saved world, and what had to be adapted or dropped.
    pub fn load(saved: &SavedWorld) -> Result<(Self, Loaded), Error> {
        let Some(label) = saved.metadata(LABEL_KEY) else {
            // A game saved it. The engine whose fields it fits best is its own.
            let attempts = [2, 3].map(|dimensions| Self::load_as(dimensions, saved));
            let misfit = |attempt: &Result<(Self, Loaded), _>| {
                attempt.as_ref().map_or(usize::MAX, |it| it.1.changes.len())
            };
            return match attempts {
                [Err(flat), Err(solid)] if flat != solid => {
                    Err(Error::new(format_args!("as 2D physics, {flat}; as 3D physics, {solid}")))
                }
                [flat, solid] if misfit(&solid) < misfit(&flat) => solid,
                [flat, _] => flat,
            };
        };
        let label: Label =
            serde_json::from_slice(label).map_err(|it| Error::at("the scene's label", it))?;
        let (mut simulation, loaded) = Self::load_as(label.dimensions, saved)?;
        let ids = label
            .names
            .into_iter()
            .filter_map(|(name, bits)| Some((name, BodyId::from_bits(bits)?)));
        simulation.names = ids.collect();
        Ok((simulation, loaded))
    }

    fn load_as(dimensions: u8, saved: &SavedWorld) -> Result<(Self, Loaded), Error> {
        if !saved.region_names().any(|name| name == "physics_settings") {
            return Err(Error::new("the saved world has no physics"));
        }
        let mut arena = Arena::new();
        let physics = match dimensions {
            2 => Physics::install(&mut arena, Settings::default()).map(AnyPhysics::Two),
            3 => Physics::install(&mut arena, Settings::default()).map(AnyPhysics::Three),
            _ => return Err(Error::new(format_args!("no engine has {dimensions} dimensions"))),
        };
        let physics = physics.map_err(Error::new)?;
        let loaded = arena.load(saved).map_err(Error::new)?;
        Ok((Self { arena, physics, names: BTreeMap::new() }, loaded))
    }

    /// The state, with the assets and names that [`load`](Self::load) needs.
    pub fn save(&self) -> SavedWorld {
        let dimensions = if matches!(self.physics, AnyPhysics::Two(_)) { 2 } else { 3 };
        let names = self.names.iter().map(|(name, id)| (name.clone(), id.to_bits())).collect();
        let label = serde_json::to_vec(&Label { dimensions, names }).expect("its keys are strings");
        SavedWorld::new(&self.arena).with_metadata(LABEL_KEY, label)
    }

    /// Chooses the instruction set. It changes no result.
    pub fn set_simd(&mut self, simd: Simd) -> Result<(), Error> {
        either!(&mut self.physics, it => *it = it.with_simd(simd).map_err(Error::new)?);
        Ok(())
    }

    /// Chooses the number of threads, as `Physics::with_threads` does. It changes no result.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        either!(&mut self.physics, it => *it = it.with_threads(threads).map_err(Error::new)?);
        Ok(())
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        either!(self.physics, it => it.world(&mut self.arena).step());
    }

    /// How many steps it has taken since the scene's start.
    pub fn tick(&self) -> u64 {
        either!(self.physics, it => it.world(&self.arena).tick())
    }

    /// The state, to hash or to save.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The state, to restore or to change.
    pub fn arena_mut(&mut self) -> &mut Arena {
        &mut self.arena
    }

    /// The handle of the world in the [`arena`](Self::arena).
    pub fn physics(&self) -> AnyPhysics {
        self.physics
    }

    /// The named bodies that still exist, in order of name.
    pub fn named_bodies(&self) -> impl Iterator<Item = (&str, BodyState)> {
        self.names.iter().filter_map(|(name, &id)| Some((name.as_str(), self.state_of(id)?)))
    }

    fn state_of(&self, id: BodyId) -> Option<BodyState> {
        macro_rules! state {
            ($physics:ident, $variant:ident, $turn:ident) => {
                $physics.world(&self.arena).body(id).ok().map(|body| BodyState::$variant {
                    position: body.position(),
                    $turn: body.$turn(),
                    velocity: body.velocity(),
                    angular_velocity: body.angular_velocity(),
                    asleep: body.is_asleep(),
                })
            };
        }
        match self.physics {
            AnyPhysics::Two(physics) => state!(physics, Two, angle),
            AnyPhysics::Three(physics) => state!(physics, Three, rotation),
        }
    }
}
