//! Joints, against mechanics.

mod assemblies;
mod axes;
mod ragdoll;
mod random;
mod sockets;

use crate::support::*;
use std::f64::consts::{PI, TAU};

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
fn assert_close(actual: DVec3, expected: DVec3, tolerance: f64) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

fn vector(value: DVec3) -> Vec3 {
    point(value.x, value.y, value.z)
}

fn weighing(shape: Shape, position: Vec3, kilograms: f64) -> Body {
    Body::dynamic().at(position).shape(shape).mass(Mass::from_kg(number(kilograms)))
}

/// A cube of 2 kg at the origin, joined to the ground. Neither is square to the world.
fn rig(mut world: World, joint: impl Fn(BodyId, BodyId) -> Joint) -> (World, BodyId, JointId) {
    let ground = Body::fixed().at(vec3!(3, -1, 2)).rotation(turn(2.0, -0.4, 1.0));
    let body = weighing(cube(), Vec3::ZERO, 2.0).rotation(turn(0.3, 1.9, -0.8));
    let [ground, body] = [ground, body].map(|it| world.add_body(it).unwrap());
    let joint = world.add_joint(joint(ground, body)).unwrap();
    (world, body, joint)
}

fn heavy() -> World {
    World::new(sleepless()).unwrap()
}

fn angle(world: &World, joint: JointId) -> f64 {
    float(world.joint(joint).unwrap().angle())
}

/// Applies a torque for a while.
fn wrench(world: &mut World, body: BodyId, torque: DVec3, ticks: u32) {
    for _ in 0..ticks {
        world.body_mut(body).unwrap().apply_torque(vector(torque)).unwrap();
        world.step();
    }
}

/// The mean time between upward zero crossings of a measure.
fn period(world: &mut World, ticks: u32, measure: impl Fn(&World) -> f64) -> f64 {
    let (mut crossings, mut last) = (Vec::new(), measure(world));
    for tick in 0..ticks {
        world.step();
        let now = measure(world);
        if last < 0.0 && now >= 0.0 {
            crossings.push(f64::from(tick) + last / (last - now));
        }
        last = now;
    }
    (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f64 / 60.0
}

/// How far apart the anchors of any joint are.
fn widest_gap(world: &World) -> f64 {
    world.joints().map(|joint| float(joint.translation())).fold(0.0, f64::max)
}
