//! Box2D, through its C interface, with AVX2.
//!
//! Every call passes ids that Box2D gave out for this live world, and pointers to locals.

#![allow(unsafe_code)]

use super::{Engine, STEERING, plain};
use crate::workload::Throw;
use anyhow::Result;
use boxdd_sys::ffi::*;
use fp_math::{Fp, Vec3};
use fp_scenes::{Form, Motion, Scene, SceneBody, SceneJoint, SceneShape};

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
        let (s, c) = body.angle.to_f32().sin_cos();
        // SAFETY: See the module.
        let id = unsafe {
            let definition = b2BodyDef {
                type_: match body.motion {
                    Motion::Dynamic => b2BodyType_b2_dynamicBody,
                    Motion::Kinematic => b2BodyType_b2_kinematicBody,
                    Motion::Static => b2BodyType_b2_staticBody,
                },
                position: vector(body.position),
                rotation: b2Rot { c, s },
                linearVelocity: vector(body.velocity),
                angularVelocity: body.angular_velocity.z.to_f32(),
                linearDamping: body.linear_damping.to_f32(),
                angularDamping: body.angular_damping.to_f32(),
                ..b2DefaultBodyDef()
            };
            b2CreateBody(self.world, &definition)
        };
        body.shapes.iter().for_each(|shape| add_shape(id, shape));
        id
    }

    fn add_joint(&mut self, scene: &Scene, joint: &SceneJoint, ids: &[b2BodyId]) {
        // SAFETY: See the module.
        let mut it = unsafe { b2DefaultRevoluteJointDef() };
        [it.base.bodyIdA, it.base.bodyIdB] = joint.bodies.map(|index| ids[index]);
        [it.base.localFrameA.p, it.base.localFrameB.p] =
            plain::local_anchors(scene, joint).map(vector);
        (it.enableLimit, it.enableSpring, it.enableMotor) =
            (joint.limits.is_some(), joint.options.spring.is_some(), joint.motor.is_some());
        [it.lowerAngle, it.upperAngle] = joint.limits.unwrap_or_default().map(Fp::to_f32);
        [it.hertz, it.dampingRatio] = joint.options.spring.unwrap_or_default().map(Fp::to_f32);
        [it.motorSpeed, it.maxMotorTorque] = plain::motor(joint);
        // SAFETY: See the module.
        unsafe { b2CreateRevoluteJoint(self.world, &it) };
    }
}

fn add_shape(body: b2BodyId, shape: &SceneShape) {
    let at = |point: Vec3| vector(shape.offset + point);
    // SAFETY: See the module.
    unsafe {
        let mut definition = b2DefaultShapeDef();
        definition.density = shape.density.to_f32();
        definition.material.friction = shape.friction.to_f32();
        definition.material.restitution = shape.restitution.to_f32();
        definition.filter.groupIndex = shape.options.filter.group();
        match &shape.form {
            Form::Ball(radius) => {
                let circle = b2Circle { center: at(Vec3::ZERO), radius: radius.to_f32() };
                b2CreateCircleShape(body, &definition, &circle);
            }
            &Form::Box(half) => {
                let (b2Vec2 { x, y }, upright) = (vector(half), b2Rot { c: 1.0, s: 0.0 });
                let radius = shape.options.rounded.unwrap_or_default().to_f32();
                let polygon = b2MakeOffsetRoundedBox(x, y, at(Vec3::ZERO), upright, radius);
                b2CreatePolygonShape(body, &definition, &polygon);
            }
            &Form::Capsule { half_height, radius } => {
                let [center1, center2] = [-half_height, half_height].map(|y| at(Vec3::Y * y));
                let capsule = b2Capsule { center1, center2, radius: radius.to_f32() };
                b2CreateCapsuleShape(body, &definition, &capsule);
            }
            Form::Convex(points) => {
                let points: Vec<_> = points.iter().copied().map(at).collect();
                let hull = b2ComputeHull(points.as_ptr(), points.len() as i32);
                assert!(hull.count > 0, "Box2D takes hulls of three to eight points");
                b2CreatePolygonShape(body, &definition, &b2MakePolygon(&hull, 0.0));
            }
            Form::Chain(points) | Form::ClosedChain(points) => {
                // Box2D's chains face the other way, and an open one's end points only shape its ends.
                let (mut points, is_loop) =
                    (points.clone(), matches!(shape.form, Form::ClosedChain(_)));
                if let (&[first, second, ..], &[.., before, last], false) =
                    (&points[..], &points[..], is_loop)
                {
                    points.insert(0, first * 2 - second);
                    points.push(last * 2 - before);
                }
                let points: Vec<_> = points.into_iter().rev().map(at).collect();
                let chain = b2ChainDef {
                    points: points.as_ptr(),
                    count: points.len() as i32,
                    materials: &definition.material,
                    materialCount: 1,
                    isLoop: is_loop,
                    ..b2DefaultChainDef()
                };
                b2CreateChain(body, &chain);
            }
            _ => unreachable!("the scene is plain"),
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

    fn steer(&mut self, player: usize, heading: Vec3) {
        let body = self.moving[player];
        // SAFETY: The scene's own bodies are never removed.
        unsafe {
            let impulse = heading * STEERING * Fp::from_f32(b2Body_GetMass(body));
            b2Body_ApplyLinearImpulseToCenter(body, vector(impulse), true);
        }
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

    fn world_point(&self, moving: usize, local: Vec3) -> Vec3 {
        // SAFETY: The scene's own bodies are never removed.
        let point = unsafe { b2Body_GetWorldPoint(self.moving[moving], vector(local)) };
        plain::point(&[point.x, point.y])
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
