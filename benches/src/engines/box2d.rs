//! Box2D, through its C interface, with AVX2.
//!
//! Every call passes ids that Box2D gave out for this live world, and pointers to locals.

#![allow(unsafe_code)]

use super::{Engine, plain};
use crate::workload::Throw;
use anyhow::Result;
use boxdd_sys::ffi::*;
use fp_math::Vec3;
use fp_scenes::{Form, Motion, Scene, SceneBody, SceneJoint};

const SUB_STEPS: i32 = 4;

/// A Box2D world.
pub struct Box2d {
    world: b2WorldId,
    tick_seconds: f32,
    moving: Vec<b2BodyId>,
}

/// A buffer that is reused, and how much of it is filled.
#[derive(Default)]
pub struct Image {
    buffer: Vec<u8>,
    length: i32,
}

fn vector(vector: Vec3) -> b2Vec2 {
    b2Vec2 { x: vector.x.to_f32(), y: vector.y.to_f32() }
}

impl Box2d {
    /// The scene at tick 0.
    pub fn new(scene: &Scene) -> Result<Self> {
        plain::check(scene)?;
        // SAFETY: See the module.
        let world = unsafe {
            let (gravity, sleep) = (vector(scene.gravity), scene.sleep);
            b2CreateWorld(&b2WorldDef { gravity, enableSleep: sleep, ..b2DefaultWorldDef() })
        };
        let mut it = Self { world, tick_seconds: 1.0 / scene.tick_rate as f32, moving: Vec::new() };
        let ids: Vec<_> = scene.bodies.iter().map(|body| it.add_body(body)).collect();
        scene.joints.iter().for_each(|joint| it.add_joint(scene, joint, &ids));
        let moving = ids.iter().zip(&scene.bodies).filter(|it| it.1.motion == Motion::Dynamic);
        it.moving = moving.map(|(&id, _)| id).collect();
        Ok(it)
    }

    fn add_body(&mut self, body: &SceneBody) -> b2BodyId {
        // SAFETY: See the module.
        unsafe {
            let mut definition = b2DefaultBodyDef();
            if body.motion == Motion::Dynamic {
                definition.type_ = b2BodyType_b2_dynamicBody;
            }
            definition.position = vector(body.position);
            definition.linearVelocity = vector(body.velocity);
            let id = b2CreateBody(self.world, &definition);
            for shape in &body.shapes {
                let mut definition = b2DefaultShapeDef();
                definition.density = shape.density.to_f32();
                definition.material.friction = shape.friction.to_f32();
                definition.material.restitution = shape.restitution.to_f32();
                match shape.form {
                    Form::Ball(radius) => {
                        let circle =
                            b2Circle { center: vector(Vec3::ZERO), radius: radius.to_f32() };
                        b2CreateCircleShape(id, &definition, &circle)
                    }
                    Form::Box(half) => {
                        let polygon = b2MakeBox(half.x.to_f32(), half.y.to_f32());
                        b2CreatePolygonShape(id, &definition, &polygon)
                    }
                    Form::Capsule { half_height, radius } => {
                        let [center1, center2] =
                            [-half_height, half_height].map(|y| vector(Vec3::Y * y));
                        let capsule = b2Capsule { center1, center2, radius: radius.to_f32() };
                        b2CreateCapsuleShape(id, &definition, &capsule)
                    }
                    _ => unreachable!("the scene is plain"),
                };
            }
            id
        }
    }

    fn add_joint(&mut self, scene: &Scene, joint: &SceneJoint, ids: &[b2BodyId]) {
        // SAFETY: See the module.
        unsafe {
            let mut definition = b2DefaultRevoluteJointDef();
            let base = &mut definition.base;
            [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| ids[index]);
            [base.localFrameA.p, base.localFrameB.p] =
                plain::local_anchors(scene, joint).map(vector);
            if let Some(limits) = joint.limits {
                definition.enableLimit = true;
                [definition.lowerAngle, definition.upperAngle] = limits.map(|it| it.to_f32());
            }
            b2CreateRevoluteJoint(self.world, &definition);
        }
    }
}

impl Engine for Box2d {
    type Body = b2BodyId;
    type Snapshot = Image;

    fn step(&mut self) {
        // SAFETY: See the module.
        unsafe { b2World_Step(self.world, self.tick_seconds, SUB_STEPS) }
    }

    fn throw(&mut self, throw: Throw) -> b2BodyId {
        self.add_body(&plain::ball(throw))
    }

    fn remove(&mut self, body: b2BodyId) {
        // SAFETY: The runner removes each ball once, and restores its ids with the world.
        unsafe { b2DestroyBody(body) }
    }

    fn save(&self, Image { buffer, length }: &mut Image) {
        loop {
            // SAFETY: Box2D writes no more than the length that it is given.
            *length =
                unsafe { b2World_Snapshot(self.world, buffer.as_mut_ptr(), buffer.len() as i32) };
            assert!(*length > 0, "Box2D refused to take a snapshot");
            if *length as usize <= buffer.len() {
                return;
            }
            buffer.resize(*length as usize * 5 / 4, 0);
        }
    }

    fn restore(&mut self, image: &Image) {
        // SAFETY: `save` filled that much of the buffer.
        let is_restored =
            unsafe { b2World_Restore(self.world, image.buffer.as_ptr(), image.length) };
        assert!(is_restored, "Box2D refused its own snapshot");
    }

    fn snapshot_bytes(&self) -> Option<usize> {
        // SAFETY: A null buffer asks for the size.
        Some(unsafe { b2World_Snapshot(self.world, std::ptr::null_mut(), 0) } as usize)
    }

    fn heights(&self) -> Vec<f64> {
        // SAFETY: The scene's own bodies are never removed.
        self.moving.iter().map(|&id| f64::from(unsafe { b2Body_GetPosition(id) }.y)).collect()
    }

    fn constraints(&self) -> usize {
        // SAFETY: See the module.
        unsafe { b2World_GetCounters(self.world) }.colorCounts.iter().sum::<i32>() as usize
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: See the module.
        unsafe { b2DestroyWorld(self.world) }
    }
}
