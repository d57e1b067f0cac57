// Included once for each dimension, after what differs between them.

use super::Saving;
use crate::{
    engines::{Engine, STEERING, plain},
    workload::Throw,
};
use fp_math::{Fp, Vec3};
use fp_scenes::{Form, Motion, Scene, SceneBody, SceneJoint, SceneShape};
use rapier::prelude::{
    ColliderBuilder, GenericJointBuilder, Group, InteractionGroups, JointAxesMask, JointAxis,
    PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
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
            let builder = driven(pin(joint), joint).local_anchor1(first).local_anchor2(second);
            world.insert_impulse_joint(ids[joint.bodies[0]], ids[joint.bodies[1]], builder);
        }
        let moving = ids.into_iter().filter(|&id| world.bodies[id].is_dynamic()).collect();
        Ok(Self { world, saving, moving })
    }
}

fn vectors(points: &[Vec3]) -> Vec<Vector> {
    points.iter().copied().map(vector).collect()
}

/// An axis has one motor, so a joint with both a spring and friction gets only the spring.
fn driven(mut builder: GenericJointBuilder, joint: &SceneJoint) -> GenericJointBuilder {
    if let Some(limits) = joint.limits {
        builder = builder.limits(JointAxis::AngX, limits.map(Fp::to_f32));
    }
    for &axis in free_axes(joint) {
        if let Some([hertz, ratio]) = joint.options.spring.map(|it| it.map(Fp::to_f32)) {
            let rate = std::f32::consts::TAU * hertz;
            builder = builder.motor_position(axis, 0.0, rate * rate, 2.0 * ratio * rate);
        } else if joint.motor.is_some() {
            let [speed, torque] = plain::motor(joint);
            builder = builder.motor_velocity(axis, speed, 1e4).motor_max_force(axis, torque);
        }
    }
    builder.contacts_enabled(false)
}

fn add_body(world: &mut PhysicsWorld, body: &SceneBody, can_sleep: bool) -> RigidBodyHandle {
    let builder = match body.motion {
        Motion::Dynamic => RigidBodyBuilder::dynamic(),
        Motion::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        Motion::Static => RigidBodyBuilder::fixed(),
    };
    let builder = placed(builder, body).linvel(vector(body.velocity)).can_sleep(can_sleep);
    let builder = builder.linear_damping(body.linear_damping.to_f32());
    let id = world.insert_body(builder.angular_damping(body.angular_damping.to_f32()));
    for shape in &body.shapes {
        let mut collider = match &shape.form {
            Form::Ball(radius) => ColliderBuilder::ball(radius.to_f32()),
            Form::Capsule { half_height, radius } => {
                ColliderBuilder::capsule_y(half_height.to_f32(), radius.to_f32())
            }
            Form::Convex(points) => {
                ColliderBuilder::convex_hull(&vectors(points)).expect("the hull is valid")
            }
            _ => special(shape),
        };
        collider.position.translation += vector(shape.offset);
        // Rapier has 32 groups, so ours that are 31 apart become one.
        if let group @ ..0 = shape.options.filter.group() {
            let own = Group::from_bits_retain(2 << (group.unsigned_abs() % 31));
            let groups = InteractionGroups::all().with_memberships(own).with_filter(!own);
            collider = collider.collision_groups(groups);
        }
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

    fn steer(&mut self, player: usize, heading: Vec3) {
        let body = &mut self.world.bodies[self.moving[player]];
        body.apply_impulse(vector(heading * STEERING) * body.mass(), true);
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

    fn world_point(&self, moving: usize, local: Vec3) -> Vec3 {
let pose = self.world.bodies[self.moving[moving]].position();
plain::point(&pose.transform_point(vector(local)).to_array())
    }

    fn constraints(&self) -> usize {
        let contacts = self.world.contact_pairs().filter(|pair| pair.has_any_active_contact());
        contacts.count() + self.world.impulse_joints.len()
    }
}
