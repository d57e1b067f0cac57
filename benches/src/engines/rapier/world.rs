// Included once for each dimension, after `rapier`, `vector`, `cuboid` and `hinge`.

use super::Saving;
use crate::{
    engines::{Engine, plain},
    workload::Throw,
};
use fp_scenes::{Form, JointKind, Motion, Scene, SceneBody};
use rapier::prelude::{
    ColliderBuilder, GenericJointBuilder, JointAxesMask, JointAxis, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle,
};
use std::mem::swap;

/// A Rapier world.
pub struct Rapier {
    world: PhysicsWorld,
    saving: Saving,
    moving: Vec<RigidBodyHandle>,
}

/// The state in whichever form [`Saving`] asks for.
#[derive(Default)]
pub struct Image {
    bytes: Vec<u8>,
    copy: PhysicsWorld,
}

impl Rapier {
    /// The scene at tick 0.
    pub fn new(scene: &Scene, saving: Saving) -> anyhow::Result<Self> {
        plain::check(scene)?;
        let mut world = PhysicsWorld::new();
        world.gravity = vector(scene.gravity);
        world.integration_parameters.dt = 1.0 / scene.tick_rate as f32;
        let ids: Vec<_> =
            scene.bodies.iter().map(|it| add_body(&mut world, it, scene.sleep)).collect();
        for joint in &scene.joints {
            let [first, second] = plain::local_anchors(scene, joint).map(vector);
            let mut builder = match joint.kind {
                JointKind::Revolute => hinge(),
                _ => GenericJointBuilder::new(JointAxesMask::LIN_AXES),
            };
            builder = builder.local_anchor1(first).local_anchor2(second).contacts_enabled(false);
            if let Some(limits) = joint.limits {
                builder = builder.limits(JointAxis::AngX, limits.map(|it| it.to_f32()));
            }
            world.insert_impulse_joint(ids[joint.bodies[0]], ids[joint.bodies[1]], builder);
        }
        let moving = ids.into_iter().filter(|&id| world.bodies[id].is_dynamic()).collect();
        Ok(Self { world, saving, moving })
    }
}

fn add_body(world: &mut PhysicsWorld, body: &SceneBody, can_sleep: bool) -> RigidBodyHandle {
    let builder = match body.motion {
        Motion::Dynamic => RigidBodyBuilder::dynamic().linvel(vector(body.velocity)),
        _ => RigidBodyBuilder::fixed(),
    };
    let id = world.insert_body(builder.translation(vector(body.position)).can_sleep(can_sleep));
    for shape in &body.shapes {
        let collider = match shape.form {
            Form::Ball(radius) => ColliderBuilder::ball(radius.to_f32()),
            Form::Box(half) => cuboid(vector(half)),
            Form::Capsule { half_height, radius } => {
                ColliderBuilder::capsule_y(half_height.to_f32(), radius.to_f32())
            }
            _ => unreachable!("the scene is plain"),
        };
        let collider = collider
            .density(shape.density.to_f32())
            .friction(shape.friction.to_f32())
            .restitution(shape.restitution.to_f32());
        world.insert_collider(collider, Some(id));
    }
    id
}

/// The fields that a step changes. The pipelines are working memory.
fn copy_state(to: &mut PhysicsWorld, from: &PhysicsWorld) {
    to.islands.clone_from(&from.islands);
    to.broad_phase.clone_from(&from.broad_phase);
    to.narrow_phase.clone_from(&from.narrow_phase);
    to.bodies.clone_from(&from.bodies);
    to.colliders.clone_from(&from.colliders);
    to.impulse_joints.clone_from(&from.impulse_joints);
    to.multibody_joints.clone_from(&from.multibody_joints);
}

impl Engine for Rapier {
    type Body = RigidBodyHandle;
    type Snapshot = Image;

    fn step(&mut self) {
        self.world.step();
    }

    fn throw(&mut self, throw: Throw) -> RigidBodyHandle {
        add_body(&mut self.world, &plain::ball(throw), false)
    }

    fn remove(&mut self, body: RigidBodyHandle) {
        self.world.remove_body(body).expect("the ball exists");
    }

    fn save(&self, image: &mut Image) {
        match self.saving {
            Saving::Clone => copy_state(&mut image.copy, &self.world),
            Saving::Bincode => {
                image.bytes.clear();
                bincode::serialize_into(&mut image.bytes, &self.world).expect("a world serializes");
            }
        }
    }

    fn restore(&mut self, image: &Image) {
        match self.saving {
            Saving::Clone => copy_state(&mut self.world, &image.copy),
            Saving::Bincode => {
                let mut world: PhysicsWorld =
                    bincode::deserialize(&image.bytes).expect("Rapier wrote the bytes");
                // The pipeline keeps its buffers.
                swap(&mut world.physics_pipeline, &mut self.world.physics_pipeline);
                self.world = world;
            }
        }
    }

    fn snapshot_bytes(&self) -> Option<usize> {
        Some(bincode::serialized_size(&self.world).expect("a world serializes") as usize)
    }

    fn heights(&self) -> Vec<f64> {
        self.moving.iter().map(|&id| f64::from(self.world.bodies[id].translation().y)).collect()
    }

    fn constraints(&self) -> usize {
        let contacts = self.world.contact_pairs().filter(|pair| pair.has_any_active_contact());
        contacts.count() + self.world.impulse_joints.len()
    }
}
