//! Box3D, through its C interface. It has no public snapshots.
//!
//! Every call passes ids that Box3D gave out for this live world, and pointers to locals.

#![allow(unsafe_code)]

use super::{Engine, plain};
use crate::workload::Throw;
use anyhow::Result;
use boxddd_sys::ffi::*;
use fp_math::Vec3;
use fp_scenes::{Form, JointKind, Motion, Scene, SceneBody, SceneJoint};

const SUB_STEPS: i32 = 4;

/// A Box3D world.
pub struct Box3d {
    world: b3WorldId,
    tick_seconds: f32,
    moving: Vec<b3BodyId>,
}

fn vector(vector: Vec3) -> b3Vec3 {
    b3Vec3 { x: vector.x.to_f32(), y: vector.y.to_f32(), z: vector.z.to_f32() }
}

impl Box3d {
    /// The scene at tick 0.
    pub fn new(scene: &Scene) -> Result<Self> {
        plain::check(scene)?;
        // SAFETY: See the module.
        let world = unsafe {
            let (gravity, sleep) = (vector(scene.gravity), scene.sleep);
            b3CreateWorld(&b3WorldDef { gravity, enableSleep: sleep, ..b3DefaultWorldDef() })
        };
        let mut it = Self { world, tick_seconds: 1.0 / scene.tick_rate as f32, moving: Vec::new() };
        let ids: Vec<_> = scene.bodies.iter().map(|body| it.add_body(body)).collect();
        scene.joints.iter().for_each(|joint| it.add_joint(scene, joint, &ids));
        let moving = ids.iter().zip(&scene.bodies).filter(|it| it.1.motion == Motion::Dynamic);
        it.moving = moving.map(|(&id, _)| id).collect();
        Ok(it)
    }

    fn add_body(&mut self, body: &SceneBody) -> b3BodyId {
        // SAFETY: See the module.
        unsafe {
            let mut definition = b3DefaultBodyDef();
            if body.motion == Motion::Dynamic {
                definition.type_ = b3BodyType_b3_dynamicBody;
            }
            definition.position = vector(body.position);
            definition.linearVelocity = vector(body.velocity);
            let id = b3CreateBody(self.world, &definition);
            for shape in &body.shapes {
                let mut definition = b3DefaultShapeDef();
                definition.density = shape.density.to_f32();
                definition.baseMaterial.friction = shape.friction.to_f32();
                definition.baseMaterial.restitution = shape.restitution.to_f32();
                match shape.form {
                    Form::Ball(radius) => {
                        let sphere =
                            b3Sphere { center: vector(Vec3::ZERO), radius: radius.to_f32() };
                        b3CreateSphereShape(id, &definition, &sphere)
                    }
                    Form::Box(half) => {
                        let b3Vec3 { x, y, z } = vector(half);
                        let hull = b3MakeBoxHull(x, y, z);
                        // Its offsets reach past the header, so the pointer is to all of it.
                        b3CreateHullShape(id, &definition, (&raw const hull).cast())
                    }
                    Form::Capsule { half_height, radius } => {
                        let [center1, center2] =
                            [-half_height, half_height].map(|y| vector(Vec3::Y * y));
                        let capsule = b3Capsule { center1, center2, radius: radius.to_f32() };
                        b3CreateCapsuleShape(id, &definition, &capsule)
                    }
                    _ => unreachable!("the scene is plain"),
                };
            }
            id
        }
    }

    fn add_joint(&mut self, scene: &Scene, joint: &SceneJoint, ids: &[b3BodyId]) {
        let attach = |base: &mut b3JointDef| {
            [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| ids[index]);
            [base.localFrameA.p, base.localFrameB.p] =
                plain::local_anchors(scene, joint).map(vector);
        };
        // SAFETY: See the module.
        unsafe {
            if joint.kind == JointKind::Spherical {
                let mut definition = b3DefaultSphericalJointDef();
                attach(&mut definition.base);
                b3CreateSphericalJoint(self.world, &definition);
                return;
            }
            let mut definition = b3DefaultRevoluteJointDef();
            attach(&mut definition.base);
            if let Some(limits) = joint.limits {
                definition.enableLimit = true;
                [definition.lowerAngle, definition.upperAngle] = limits.map(|it| it.to_f32());
            }
            b3CreateRevoluteJoint(self.world, &definition);
        }
    }
}

impl Engine for Box3d {
    type Body = b3BodyId;
    type Snapshot = ();

    fn step(&mut self) {
        // SAFETY: See the module.
        unsafe { b3World_Step(self.world, self.tick_seconds, SUB_STEPS) }
    }

    fn throw(&mut self, throw: Throw) -> b3BodyId {
        self.add_body(&plain::ball(throw))
    }

    fn remove(&mut self, body: b3BodyId) {
        // SAFETY: The runner removes each ball once.
        unsafe { b3DestroyBody(body) }
    }

    fn save(&self, (): &mut ()) {}

    fn restore(&mut self, (): &()) {}

    fn snapshot_bytes(&self) -> Option<usize> {
        None
    }

    fn heights(&self) -> Vec<f64> {
        // SAFETY: The scene's own bodies are never removed.
        self.moving.iter().map(|&id| f64::from(unsafe { b3Body_GetPosition(id) }.y)).collect()
    }

    fn constraints(&self) -> usize {
        // SAFETY: See the module.
        unsafe { b3World_GetCounters(self.world) }.colorCounts.iter().sum::<i32>() as usize
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: See the module.
        unsafe { b3DestroyWorld(self.world) }
    }
}
