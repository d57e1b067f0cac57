//! Box3D, through its C interface. It has no public snapshots.
//!
//! Every call passes ids that Box3D gave out for this live world, and pointers to locals.

#![allow(unsafe_code)]

use super::{Engine, STEERING, plain};
use crate::workload::Throw;
use anyhow::{Result, ensure};
use boxddd_sys::ffi::*;
use fp_math::{Fp, Quat, Vec3};
use fp_scenes::{Form, JointKind, Motion, Scene, SceneBody, SceneJoint, SceneShape};
use std::{mem::zeroed, ptr::null_mut};

const SUB_STEPS: i32 = 4;
/// Box3D has no cylinder, so it gets a prism.
const CYLINDER_SIDES: i32 = 16;

/// A Box3D world.
pub struct Box3d {
    world: b3WorldId,
    tick_seconds: f32,
    moving: Vec<b3BodyId>,
    meshes: Vec<*mut b3MeshData>,
    fields: Vec<*mut b3HeightFieldData>,
}

fn vector(vector: Vec3) -> b3Vec3 {
    b3Vec3 { x: vector.x.to_f32(), y: vector.y.to_f32(), z: vector.z.to_f32() }
}

fn quaternion(rotation: Quat) -> b3Quat {
    let [x, y, z, s] = plain::quaternion(rotation);
    b3Quat { v: b3Vec3 { x, y, z }, s }
}

/// Box3D has a limit on a hull's edges.
fn is_accepted(shape: &SceneShape) -> bool {
    let Form::Convex(points) = &shape.form else { return true };
    let points: Vec<_> = points.iter().map(|&it| vector(shape.offset + it)).collect();
    // SAFETY: See the module.
    unsafe {
        let hull = b3CreateHull(points.as_ptr(), points.len() as i32, points.len() as i32);
        if !hull.is_null() {
            b3DestroyHull(hull);
        }
        !hull.is_null()
    }
}

impl Box3d {
    /// The scene at tick 0.
    pub fn new(scene: &Scene) -> Result<Self> {
        plain::check(scene)?;
        for (index, body) in scene.bodies.iter().enumerate() {
            ensure!(body.shapes.iter().all(is_accepted), "body {index}: Box3D refuses its hull");
        }
        // SAFETY: See the module.
        let world = unsafe {
            let (gravity, sleep) = (vector(scene.gravity), scene.sleep);
            b3CreateWorld(&b3WorldDef { gravity, enableSleep: sleep, ..b3DefaultWorldDef() })
        };
        let (moving, meshes, fields) = Default::default();
        let mut it =
            Self { world, tick_seconds: 1.0 / scene.tick_rate as f32, moving, meshes, fields };
        let ids: Vec<_> = scene.bodies.iter().map(|body| it.add_body(body)).collect();
        scene.joints.iter().for_each(|joint| it.add_joint(scene, joint, &ids));
        let moving = ids.iter().zip(&scene.bodies).filter(|it| it.1.motion == Motion::Dynamic);
        it.moving = moving.map(|(&id, _)| id).collect();
        Ok(it)
    }

    fn add_body(&mut self, body: &SceneBody) -> b3BodyId {
        // SAFETY: See the module.
        let id = unsafe {
            let definition = b3BodyDef {
                type_: match body.motion {
                    Motion::Dynamic => b3BodyType_b3_dynamicBody,
                    Motion::Kinematic => b3BodyType_b3_kinematicBody,
                    Motion::Static => b3BodyType_b3_staticBody,
                },
                position: vector(body.position),
                rotation: quaternion(body.rotation),
                linearVelocity: vector(body.velocity),
                angularVelocity: vector(body.angular_velocity),
                linearDamping: body.linear_damping.to_f32(),
                angularDamping: body.angular_damping.to_f32(),
                ..b3DefaultBodyDef()
            };
            b3CreateBody(self.world, &definition)
        };
        body.shapes.iter().for_each(|shape| self.add_shape(id, shape));
        id
    }

    fn add_shape(&mut self, body: b3BodyId, shape: &SceneShape) {
        let at = |point: Vec3| vector(shape.offset + point);
        // SAFETY: See the module. A world copies hulls, and is destroyed before its meshes and fields.
        unsafe {
            let mut definition = b3DefaultShapeDef();
            definition.density = shape.density.to_f32();
            definition.baseMaterial.friction = shape.friction.to_f32();
            definition.baseMaterial.restitution = shape.restitution.to_f32();
            definition.filter.groupIndex = shape.options.filter.group();
            let add_hull = |points: Vec<b3Vec3>| {
                let hull = b3CreateHull(points.as_ptr(), points.len() as i32, points.len() as i32);
                assert!(!hull.is_null(), "Box3D refused a hull");
                b3CreateHullShape(body, &definition, hull);
                b3DestroyHull(hull);
            };
            match &shape.form {
                Form::Ball(radius) => {
                    let sphere = b3Sphere { center: at(Vec3::ZERO), radius: radius.to_f32() };
                    b3CreateSphereShape(body, &definition, &sphere);
                }
                &Form::Box(half) => {
                    let b3Vec3 { x, y, z } = vector(half);
                    let hull = b3MakeOffsetBoxHull(x, y, z, at(Vec3::ZERO));
                    // Its offsets reach past the header, so the pointer is to all of it.
                    b3CreateHullShape(body, &definition, (&raw const hull).cast());
                }
                &Form::Capsule { half_height, radius } => {
                    let [center1, center2] = [-half_height, half_height].map(|y| at(Vec3::Y * y));
                    let capsule = b3Capsule { center1, center2, radius: radius.to_f32() };
                    b3CreateCapsuleShape(body, &definition, &capsule);
                }
                &Form::Cylinder { half_height, radius } => {
                    let ends = (0..CYLINDER_SIDES).flat_map(|side| {
                        let (sine, cosine) = (Fp::PI * 2 * side / CYLINDER_SIDES).sin_cos();
                        [-half_height, half_height]
                            .map(|y| at(Vec3::new(radius * cosine, y, radius * sine)))
                    });
                    add_hull(ends.collect());
                }
                Form::Convex(points) => add_hull(points.iter().copied().map(at).collect()),
                Form::Mesh { vertices, triangles } => {
                    let mut vertices: Vec<_> = vertices.iter().copied().map(at).collect();
                    let mut indices: Vec<_> =
                        triangles.iter().flatten().map(|&it| it as i32).collect();
                    let source = b3MeshDef {
                        vertices: vertices.as_mut_ptr(),
                        indices: indices.as_mut_ptr(),
                        vertexCount: vertices.len() as i32,
                        triangleCount: triangles.len() as i32,
                        identifyEdges: true,
                        ..zeroed()
                    };
                    let mesh = b3CreateMesh(&source, null_mut(), 0);
                    b3CreateMeshShape(body, &definition, mesh, vector(Vec3::ONE));
                    self.meshes.push(mesh);
                }
                &Form::HeightField { columns, cell, ref heights } => {
                    let mut heights: Vec<_> = heights.iter().map(|it| it.to_f32()).collect();
                    let source = b3HeightFieldDef {
                        scale: vector(Vec3::new(cell, Fp::ONE, cell)),
                        countX: columns as i32,
                        countZ: heights.len() as i32 / columns as i32,
                        globalMinimumHeight: heights.iter().copied().fold(f32::MAX, f32::min),
                        globalMaximumHeight: heights.iter().copied().fold(f32::MIN, f32::max),
                        heights: heights.as_mut_ptr(),
                        ..zeroed()
                    };
                    let field = b3CreateHeightField(&source);
                    b3CreateHeightFieldShape(body, &definition, field);
                    self.fields.push(field);
                }
                _ => unreachable!("the scene is plain"),
            }
        }
    }

    fn add_joint(&mut self, scene: &Scene, joint: &SceneJoint, ids: &[b3BodyId]) {
        let attach = |base: &mut b3JointDef| {
            [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|index| ids[index]);
            let q = quaternion(Quat::from_rotation_arc(Vec3::Z, joint.axis.normalize()));
            [base.localFrameA, base.localFrameB] =
                plain::local_anchors(scene, joint).map(|it| b3Transform { p: vector(it), q });
        };
        let [limits, spring] =
            [joint.limits, joint.options.spring].map(|it| it.unwrap_or_default().map(Fp::to_f32));
        let enabled =
            [joint.limits.is_some(), joint.options.spring.is_some(), joint.motor.is_some()];
        // SAFETY: See the module.
        unsafe {
            if joint.kind == JointKind::Spherical {
                let mut it = b3DefaultSphericalJointDef();
                attach(&mut it.base);
                [it.enableTwistLimit, it.enableSpring, it.enableMotor] = enabled;
                ([it.lowerTwistAngle, it.upperTwistAngle], [it.hertz, it.dampingRatio]) =
                    (limits, spring);
                it.motorVelocity = vector(joint.axis * joint.motor.map_or(Fp::ZERO, |it| it.speed));
                it.maxMotorTorque = plain::motor(joint)[1];
                it.enableConeLimit = joint.options.swing_limit.is_some();
                it.coneAngle = joint.options.swing_limit.unwrap_or_default().to_f32();
                b3CreateSphericalJoint(self.world, &it);
            } else {
                let mut it = b3DefaultRevoluteJointDef();
                attach(&mut it.base);
                [it.enableLimit, it.enableSpring, it.enableMotor] = enabled;
                ([it.lowerAngle, it.upperAngle], [it.hertz, it.dampingRatio]) = (limits, spring);
                [it.motorSpeed, it.maxMotorTorque] = plain::motor(joint);
                b3CreateRevoluteJoint(self.world, &it);
            }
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

    fn steer(&mut self, player: usize, heading: Vec3) {
        let body = self.moving[player];
        // SAFETY: The scene's own bodies are never removed.
        unsafe {
            let impulse = heading * STEERING * Fp::from_f32(b3Body_GetMass(body));
            b3Body_ApplyLinearImpulseToCenter(body, vector(impulse), true);
        }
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

    fn world_point(&self, moving: usize, local: Vec3) -> Vec3 {
        // SAFETY: The scene's own bodies are never removed.
        let point = unsafe { b3Body_GetWorldPoint(self.moving[moving], vector(local)) };
        plain::point(&[point.x, point.y, point.z])
    }

    fn constraints(&self) -> usize {
        // SAFETY: See the module.
        unsafe { b3World_GetCounters(self.world) }.colorCounts.iter().sum::<i32>() as usize
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: See the module.
        unsafe {
            b3DestroyWorld(self.world);
            self.meshes.iter().for_each(|&mesh| b3DestroyMesh(mesh));
            self.fields.iter().for_each(|&field| b3DestroyHeightField(field));
        }
    }
}
