//! `fp-physics2d` and `fp-physics3d`.

use super::{Engine, STEERING};
use crate::{
    runner::{Contender, Runner},
    workload::{Backdrop, CHARACTER, Throw, Workload},
};
use anyhow::Result;
use fp_arena::Snapshot;
use fp_math::{Fp, Vec3, fp, vec3};
use fp_physics_core::{Body, BodyId, BodyKind, Components, Mover, Shape, Simd, StepStats, World};
use fp_physics2d::Dim2;
use fp_physics3d::Dim3;
use fp_scenes::Dimensions;

/// Our engine, in either dimension.
pub struct Ours<const D: usize, S: fp_scenes::Engine<D>> {
    /// The scene as it stands.
    pub world: World<D, S>,
    /// Of the latest step.
    pub stats: StepStats,
    moving: Vec<BodyId>,
    characters: Vec<BodyId>,
    joints: usize,
}

/// A settled workload on one instruction set.
pub fn contender(workload: &Workload, simd: Simd) -> Result<Box<dyn Contender>> {
    Ok(match workload.scene.dimensions {
        Dimensions::Two => Box::new(Ours::<2, Dim2>::settled(workload, simd)?),
        Dimensions::Three => Box::new(Ours::<3, Dim3>::settled(workload, simd)?),
    })
}

/// In rows of 100 below the scene.
fn backdrop_place(index: u32) -> Vec3 {
    let [column, row] = [index % 100, index / 100].map(|it| Fp::from_int(it as i32));
    Vec3::new(column * 2 - fp!(99), -row * 4 - fp!(5), Fp::ZERO)
}

impl<const D: usize, S: fp_scenes::Engine<D>> Ours<D, S> {
    /// A settled workload on one instruction set.
    pub fn settled(workload: &Workload, simd: Simd) -> Result<Runner<Self>> {
        let mut scene = workload.scene.clone();
        scene.sleep |= workload.backdrop != Backdrop::None;
        let mut world = World::new(scene.settings())?;
        if let Backdrop::Scattered(count) = workload.backdrop {
            Self::add_sleepers_with_gaps(&mut world, count, scene.bodies.len() as u32)?;
        }
        let built = scene.add_to(&mut world)?;
        world.set_simd(simd)?;
        let marked = built.bodies.iter().zip(&scene.bodies).filter(|it| it.1.user == CHARACTER);
        let characters = marked.map(|it| *it.0).collect();
        let mut moving = built.bodies;
        moving.retain(|&id| world.body(id).is_ok_and(|body| body.kind() == BodyKind::Dynamic));
        let mut ours = Self {
            world,
            stats: StepStats::default(),
            moving,
            characters,
            joints: built.joints.len(),
        };
        ours.add_backdrop(workload.backdrop)?;
        Ok(Runner::settle(ours, workload))
    }

    fn unit_box() -> Shape<D, S> {
        Shape::cuboid(S::vector(Vec3::splat(fp!(0.5))))
    }

    fn add_sleeper(world: &mut World<D, S>, index: u32) -> Result<()> {
        let place = backdrop_place(index);
        if index.is_multiple_of(100) {
            let shelf = Shape::cuboid(S::vector(vec3!(101, 0.5, 1)));
            world.add_body(Body::fixed().at(S::vector(place + vec3!(99, -1, 0))).shape(shelf))?;
        }
        world.add_body(Body::dynamic().at(S::vector(place)).shape(Self::unit_box()))?;
        Ok(())
    }

    /// Leaves about `gaps` free slots among the sleepers, for the next bodies to fill.
    fn add_sleepers_with_gaps(world: &mut World<D, S>, count: u32, gaps: u32) -> Result<()> {
        let mut placeholders = Vec::new();
        for index in 0..count {
            Self::add_sleeper(world, index)?;
            if index.is_multiple_of((count / gaps).max(1)) {
                placeholders.push(world.add_body(Body::fixed().shape(Self::unit_box()))?);
            }
        }
        Ok(placeholders.into_iter().rev().try_for_each(|id| world.remove_body(id))?)
    }

    fn add_backdrop(&mut self, backdrop: Backdrop) -> Result<()> {
        let (unit_box, place) = (Self::unit_box, backdrop_place);
        match backdrop {
            Backdrop::None => return Ok(()),
            Backdrop::Level(0) => {}
            Backdrop::Level(count) => {
                let boxes = (0..count).map(|index| unit_box().at(S::vector(place(index))));
                self.world.add_body(Body::fixed().shape(Shape::level(boxes)))?;
            }
            Backdrop::Tiles(count) => {
                for index in 0..count as i32 {
                    let [x, y] = [index % 200 - 100, -5 - index / 200].map(Fp::from_int);
                    let place = S::vector(Vec3::new(x, y, Fp::ZERO));
                    self.world.add_body(Body::fixed().at(place).shape(unit_box()))?;
                }
            }
            Backdrop::Forest(count) => {
                for index in 0..count {
                    let height = fp!(0.6) + fp!(0.001) * (index * 37 % 500) as i32;
                    let crown = Shape::ball(height * fp!(0.7)).at(S::vector(Vec3::Y * height));
                    let tree = Body::fixed().shape(Shape::capsule(height, fp!(0.2))).shape(crown);
                    self.world.add_body(tree.at(S::vector(place(index))))?;
                }
            }
            Backdrop::Sleepers(count) => {
                (0..count).try_for_each(|index| Self::add_sleeper(&mut self.world, index))?;
            }
            Backdrop::Scattered(_) => {}
        }
        for &id in &self.moving {
            self.world.body_mut(id)?.set_can_sleep(false)?;
        }
        Ok(())
    }
}

impl<const D: usize, S: fp_scenes::Engine<D>> Engine for Ours<D, S> {
    type Body = BodyId;
    type Snapshot = Snapshot;

    fn step(&mut self) {
        self.stats = self.world.step();
    }

    /// Each runs in a circle of its own, pressed to the ground.
    fn move_characters(&mut self, tick: u32) {
        let mover = Mover::default();
        for (&character, index) in self.characters.iter().zip(0..) {
            let (sine, cosine) = (Fp::from_int(index) + fp!(0.015) * tick as i32).sin_cos();
            let velocity = S::vector(Vec3::new(cosine * 5, fp!(-3), sine * 5));
            self.world.move_character(character, &mover, velocity).expect("it is a character");
        }
    }

    fn steer(&mut self, player: usize, heading: Vec3) {
        if let Some(&character) = self.characters.get(player) {
            let velocity = S::vector(Vec3::new(heading.x * 5, fp!(-3), heading.y * 5));
            self.world
                .move_character(character, &Mover::default(), velocity)
                .expect("it is a character");
        } else {
            let mut body = self.world.body_mut(self.moving[player]).expect("the player exists");
            body.apply_impulse(S::vector(heading * STEERING * body.as_ref().mass().kg()));
        }
    }

    fn throw(&mut self, Throw { position, velocity }: Throw) -> BodyId {
        let ball = Body::dynamic().at(S::vector(position)).velocity(S::vector(velocity));
        self.world.add_body(ball.shape(Shape::ball(Throw::RADIUS))).expect("the ball is valid")
    }

    fn remove(&mut self, body: BodyId) {
        self.world.remove_body(body).expect("the ball exists");
    }

    fn save(&self, snapshot: &mut Snapshot) {
        self.world.save(snapshot);
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.world.restore(snapshot).expect("the snapshot is this world's");
    }

    fn snapshot_bytes(&self) -> Option<usize> {
        Some(self.world.arena().state_bytes().len())
    }

    fn heights(&self) -> Vec<f64> {
        let bodies = self.moving.iter().filter_map(|&id| self.world.body(id).ok());
        bodies.map(|body| body.position().to_components()[1].to_f64()).collect()
    }

    fn world_point(&self, moving: usize, local: Vec3) -> Vec3 {
        let body =
            self.world.body(self.moving[moving]).expect("the scene's bodies are never removed");
        let point = body.pose().transform_point(S::vector(local)).to_components();
        Vec3::from_array(std::array::from_fn(|axis| point.get(axis).copied().unwrap_or_default()))
    }

    fn constraints(&self) -> usize {
        self.stats.contacts as usize + self.joints
    }
}
