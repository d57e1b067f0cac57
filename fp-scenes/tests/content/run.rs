//! Steps a scene file and measures it, in floats.

use crate::draft::{Draft, Vector};
use fp_arena::Arena;
use fp_math::{Fp, Vec3};
use fp_physics_core::{JointKind, StepStats};
use fp_scenes::{Built, Motion, Scene};

enum World {
    Two(fp_physics2d::World),
    Three(fp_physics3d::World),
}

/// Runs the same code on a world of either dimension.
macro_rules! either {
    ($any:expr, $world:ident => $code:expr) => {
        match $any {
            World::Two($world) => $code,
            World::Three($world) => $code,
        }
    };
}

pub(crate) struct Run {
    pub scene: Scene,
    world: World,
    built: Built,
}

/// A body at one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// Of the centre of mass.
    pub position: Vector,
    pub velocity: Vector,
    /// The speed whose kinetic energy its turning has.
    pub spin: f64,
    pub is_asleep: bool,
}

impl Sample {
    pub(crate) fn speed(&self) -> f64 {
        length(self.velocity)
    }

    /// Per kilogram.
    pub(crate) fn kinetic_energy(&self) -> f64 {
        (self.speed().powi(2) + self.spin.powi(2)) / 2.0
    }
}

pub(crate) fn float(value: Fp) -> f64 {
    value.raw() as f64 / 65536.0
}

pub(crate) fn length(vector: Vector) -> f64 {
    vector.iter().map(|it| it * it).sum::<f64>().sqrt()
}

pub(crate) fn distance(a: Vector, b: Vector) -> f64 {
    length([0, 1, 2].map(|axis| a[axis] - b[axis]))
}

fn floats<const D: usize>(components: [Fp; D]) -> Vector {
    [0, 1, 2].map(|axis| components.get(axis).copied().map_or(0.0, float))
}

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64, tolerance: f64, draft: &Draft) {
    let file = draft.file.to_string();
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not {expected} ± {tolerance} in {file:.1500}"
    );
}

impl Run {
    pub(crate) fn new(draft: &Draft) -> Self {
        let scene = Scene::from_json(draft.file.to_string()).unwrap();
        let (world, built) = match draft.is_3d() {
            true => scene.to_world().map(|(world, built)| (World::Three(world), built)),
            false => scene.to_world().map(|(world, built)| (World::Two(world), built)),
        }
        .unwrap();
        Self { scene, world, built }
    }

    pub(crate) fn step(&mut self) -> StepStats {
        either!(&mut self.world, world => world.step())
    }

    /// Steps for so long, and looks at the world after each tick.
    pub(crate) fn watch(&mut self, seconds: f64, mut look: impl FnMut(&Self)) {
        for _ in 0..(seconds * f64::from(self.scene.tick_rate)).round() as u32 {
            self.step();
            look(self);
        }
    }

    /// Steps for so long, and returns the greatest value of a measure.
    pub(crate) fn peak(&mut self, seconds: f64, measure: impl Fn(&Self) -> f64) -> f64 {
        let mut peak = f64::MIN;
        self.watch(seconds, |run| peak = peak.max(measure(run)));
        peak
    }

    pub(crate) fn wait(&mut self, seconds: f64) -> &mut Self {
        self.watch(seconds, |_| {});
        self
    }

    pub(crate) fn arena(&self) -> &Arena {
        either!(&self.world, world => world.arena())
    }

    pub(crate) fn body(&self, index: usize) -> Sample {
        let id = self.built.bodies[index];
        let spin = match &self.world {
            World::Two(world) => {
                world.body(id).map(|it| (float(it.angular_velocity()) * float(it.gyration())).abs())
            }
            World::Three(world) => world.body(id).map(|it| {
                let turning: Vec3 =
                    (it.rotation() * it.principal_axes()).inverse() * it.angular_velocity();
                let (turning, radii) =
                    (floats(turning.to_array()), floats(it.gyration().to_array()));
                length([0, 1, 2].map(|axis| turning[axis] * radii[axis]))
            }),
        };
        either!(&self.world, world => {
            let body = world.body(id).unwrap();
            let (position, velocity) = (floats(body.centre_of_mass().to_array()), floats(body.velocity().to_array()));
            Sample { position, velocity, spin: spin.unwrap(), is_asleep: body.is_asleep() }
        })
    }

    /// Each dynamic body, with the mass that its file gives it or 1.
    pub(crate) fn dynamic_bodies(&self) -> impl Iterator<Item = (Sample, f64)> {
        let bodies =
            self.scene.bodies.iter().enumerate().filter(|(_, it)| it.motion == Motion::Dynamic);
        bodies.map(|(index, it)| (self.body(index), it.options.mass.map_or(1.0, float)))
    }

    pub(crate) fn top_speed(&self) -> f64 {
        self.dynamic_bodies().map(|(it, _)| it.speed()).fold(0.0, f64::max)
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.dynamic_bodies().all(|(it, _)| it.is_asleep)
    }

    /// Kinetic, and potential above y = 0.
    pub(crate) fn energy(&self) -> f64 {
        let gravity = -float(self.scene.gravity.y);
        self.dynamic_bodies()
            .map(|(it, mass)| mass * (it.kinetic_energy() + gravity * it.position[1]))
            .sum()
    }

    pub(crate) fn widest_gap(&self) -> f64 {
        self.gaps().fold(0.0, f64::max)
    }

    /// How far each joint's anchors are from where it holds them.
    fn gaps(&self) -> impl Iterator<Item = f64> {
        self.scene.joints.iter().zip(&self.built.joints).map(|(written, &id)| {
            either!(&self.world, world => {
                let joint = world.joint(id).unwrap();
                let [a, b] = joint.anchors().map(|it| floats(it.to_array()));
                let [start, end] = written.anchors.map(|it| floats(it.to_array()));
                let (apart, at_first) = (distance(a, b), distance(start, end));
                match joint.kind() {
                    JointKind::Distance if joint.spring().is_some() => 0.0,
                    JointKind::Distance if joint.limits().is_some() => apart - at_first,
                    JointKind::Distance => (apart - at_first).abs(),
                    // The rounding of the two lengths must not pass for a gap across the axis.
                    JointKind::Prismatic | JointKind::Wheel => {
                        let along = float(joint.translation()).abs() * 1.0001 + 0.0001;
                        (apart * apart - along * along).max(0.0).sqrt()
                    }
                    _ => apart,
                }
            })
        })
    }
}
