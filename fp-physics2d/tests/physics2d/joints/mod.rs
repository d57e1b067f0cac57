//! Joints, against mechanics.

mod assemblies;
mod hinges;
mod lifetimes;
mod random;
mod sliders;

use crate::support::*;

fn add_ground(world: &mut World) -> BodyId {
    world.add_body(Body::fixed()).unwrap()
}

fn add_weighing(world: &mut World, shape: Shape, position: Vec2, kilograms: f64) -> BodyId {
    let mass = Mass::from_kg(fixed(kilograms));
    world.add_body(Body::dynamic().at(position).shape(shape).mass(mass)).unwrap()
}

/// A box of 2 kg at the origin, joined to the ground.
fn rig(mut world: World, joint: impl Fn(BodyId, BodyId) -> Joint) -> (World, BodyId, JointId) {
    let (ground, body) =
        (add_ground(&mut world), add_weighing(&mut world, unit_box(), Vec2::ZERO, 2.0));
    let joint = world.add_joint(joint(ground, body)).unwrap();
    (world, body, joint)
}

/// The mean time between upward zero crossings of a measure.
fn period(world: &mut World, ticks: u32, measure: impl Fn(&World) -> Fp) -> f64 {
    let (mut crossings, mut last) = (Vec::new(), float(measure(world)));
    for tick in 0..ticks {
        world.step();
        let now = float(measure(world));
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
