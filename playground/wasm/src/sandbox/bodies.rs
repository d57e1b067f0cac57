//! A physics scene of either dimension.

use super::{
    Overlays, Sandbox, Subject,
    framing::{Bounds, Extents},
    parts::{Part, parts},
};
use crate::{
    Fallible,
    canvas::{Canvas, Setting},
    palette,
};
use fp_arena::Arena;
use fp_math::{Fp, Quat, Vec3, fp};
use fp_physics_core::{BodyId, BodyKind, Joint, JointKind, LineKind, Physics, QueryFilter};
use fp_scenes::{AnyPhysics, Scene, Simulation};
use std::{cell::Cell, convert::identity};

/// The hardest that the pointer pulls, in metres a second squared.
const PULL: Fp = fp!(400);
/// How far the pointer's ray goes, in metres.
const RAY_LENGTH: Fp = fp!(4000);
/// The camera takes in where the bodies go in so many ticks, unless there are too many to try it.
const LOOK_AHEAD_TICKS: u32 = 90;
const MAX_LOOK_AHEAD_SHAPES: usize = 100;

struct Bodies<P> {
    physics: P,
    /// For each body, in order of id.
    parts: Vec<Vec<Part>>,
    /// In the scene's units.
    metre: Fp,
    /// The body that was pressed, and the point in its frame. The first step of a drag takes hold of
    /// it, so a click changes nothing.
    grip: Cell<Option<(BodyId, Vec3)>>,
}

pub(super) fn open(scene: &Scene) -> Fallible<Sandbox> {
    // As `fpsim run` builds it, so that the hashes can be compared.
    let simulation = Simulation::new(scene)?;
    let arena = simulation.arena().clone();
    Ok(match simulation.physics() {
        AnyPhysics::Two(physics) => flat::open(scene, arena, physics),
        AnyPhysics::Three(physics) => solid::open(scene, arena, physics),
    })
}

/// The dimensions differ only in how they convert to the page's 3D, and in how they pick.
macro_rules! dimension {
    ($module:ident, $dimensions:literal, $space:ty, $lift:expr, $drop:expr, $turn:expr, $pick:expr) => {
        mod $module {
            use super::*;

            type Handle = Physics<$dimensions, $space>;

            pub(super) fn open(scene: &Scene, arena: Arena, physics: Handle) -> Sandbox {
                let (world, metre) = (physics.world(&arena), scene.units_per_metre);
                let mut bodies =
                    Bodies { physics, metre, parts: Vec::new(), grip: Cell::new(None) };
                let bounds = bodies.framing(&arena).unwrap_or_default();
                let mut setting = Setting::new($dimensions == 2, scene.tick_rate, bounds);
                for body in world.bodies() {
                    let shapes = body.shapes().filter_map(|id| world.shape(id).ok());
                    let own = shapes.flat_map(|it| parts(it, $lift, $turn, metre, &mut setting));
                    bodies.parts.push(own.collect());
                }
                Sandbox::new(arena, bodies, setting)
            }

            /// The boxes of the static shapes, or of all others.
            fn boxes(physics: Handle, arena: &Arena, is_static: bool) -> Vec<Bounds> {
                let world = physics.world(arena);
                let is_chosen = |kind| (kind == BodyKind::Static) == is_static;
                let shapes = world.shapes();
                let shapes =
                    shapes.filter(|it| world.body(it.body()).is_ok_and(|it| is_chosen(it.kind())));
                shapes.map(|it| <[_; 2]>::from(it.bounds()).map($lift)).collect()
            }

            impl Subject for Bodies<Handle> {
                fn step(&self, arena: &mut Arena, pointer: Option<Vec3>) -> Fallible {
                    // The hold is a joint, so it is in the snapshots, and may have come back with one.
                    // A new grip replaces it.
                    let (mut world, grip) =
                        (self.physics.world(arena), pointer.and_then(|_| self.grip.take()));
                    let holds = world.joints().filter(|it| it.kind() == JointKind::Target);
                    for hold in holds.map(|it| it.id()).collect::<Vec<_>>() {
                        match pointer.filter(|_| grip.is_none()) {
                            Some(point) => world.joint_mut(hold)?.set_target($drop(point))?,
                            None => world.remove_joint(hold)?,
                        }
                    }
                    if let Some(((body, local), target)) = grip.zip(pointer) {
                        let held = world.body(body)?;
                        let mass = held.mass().kg().clamp(Fp::EPSILON, fp!(100_000_000));
                        let point = held.pose().transform_point($drop(local));
                        let hold = world.add_joint(Joint::target(
                            body,
                            point,
                            mass * PULL * self.metre,
                        ))?;
                        world.joint_mut(hold)?.set_target($drop(target))?;
                    }
                    world.step();
                    Ok(())
                }

                fn press(
                    &self,
                    arena: &mut Arena,
                    origin: Vec3,
                    direction: Vec3,
                ) -> Fallible<Option<Vec3>> {
                    let ray = direction * (RAY_LENGTH * self.metre);
                    let picked = $pick(self.physics, arena, origin, ray)?;
                    let Some((body, point)) = picked else { return Ok(None) };
                    let world = self.physics.world(&*arena);
                    let held = world.body(body)?;
                    let local = $lift(held.pose().inverse_transform_point($drop(point)));
                    self.grip.set((held.kind() == BodyKind::Dynamic).then_some((body, local)));
                    Ok(self.grip.get().map(|_| point))
                }

                fn framing(&self, arena: &Arena) -> Option<Bounds> {
                    let [moving, fixed] = [false, true].map(|it| boxes(self.physics, arena, it));
                    let mut extents = Extents { moving, fixed, future: Vec::new() };
                    let world = self.physics.world(arena);
                    for joint in world.joints() {
                        let anchors = joint.anchors().map($lift);
                        let bodies =
                            joint.bodies().into_iter().filter_map(|id| world.body(id).ok());
                        let swung = bodies.filter(|body| body.kind() == BodyKind::Dynamic);
                        for (body, anchor) in
                            swung.flat_map(|it| anchors.map(|at| ($lift(it.position()), at)))
                        {
                            let arm = $lift($drop(Vec3::splat(body.distance(anchor))));
                            extents
                                .moving
                                .push([anchor - arm, anchor + Vec3 { y: Fp::ZERO, ..arm }]);
                        }
                    }
                    if extents.moving.len() <= MAX_LOOK_AHEAD_SHAPES {
                        let mut future = arena.clone();
                        for _ in 0..LOOK_AHEAD_TICKS {
                            self.physics.world(&mut future).step();
                            extents.future.extend(boxes(self.physics, &future, false));
                        }
                    }
                    Some(extents.frame(self.metre))
                }

                fn draw(&self, arena: &Arena, canvas: &mut Canvas, overlays: Overlays) -> String {
                    let world = self.physics.world(arena);
                    for (index, (body, parts)) in world.bodies().zip(&self.parts).enumerate() {
                        let colour = match body.kind() {
                            BodyKind::Static => palette::GROUND,
                            BodyKind::Kinematic => palette::KINEMATIC,
                            _ if overlays.sleep && body.is_asleep() => palette::ASLEEP,
                            _ if overlays.sleep => palette::AWAKE,
                            _ => {
                                palette::BODIES[(index * 7 + index / 5 * 3) % palette::BODIES.len()]
                            }
                        };
                        let (position, turn) = ($lift(body.position()), $turn(body.rotation()));
                        for part in parts {
                            let colour = if part.is_sensor { palette::SENSOR } else { colour };
                            let place = position + turn * part.offset;
                            canvas.model(part.model, colour, place, turn * part.turn, part.scale);
                        }
                    }
                    for joint in world.joints() {
                        let [first, second] = joint.anchors().map($lift);
                        canvas.line(palette::JOINT, first, second);
                        let [_, body] = joint.bodies();
                        let centre = world.body(body).map_or(second, |it| $lift(it.position()));
                        canvas.line(palette::JOINT, second, centre);
                    }
                    if overlays.contacts {
                        world.debug_lines(|line| {
                            if line.kind == LineKind::Contact {
                                canvas.line(palette::CONTACT, $lift(line.start), $lift(line.end));
                            }
                        });
                    }
                    if overlays.bounds {
                        for corners in world.shapes().map(|it| <[_; 2]>::from(it.bounds())) {
                            canvas.frame(palette::BOUNDS, corners.map($lift));
                        }
                    }
                    let count = world.body_count();
                    format!("{count} {}", if count == 1 { "body" } else { "bodies" })
                }
            }
        }
    };
}

type Picked = Fallible<Option<(BodyId, Vec3)>>;

fn pick_flat(physics: fp_physics2d::Physics, arena: &Arena, origin: Vec3, _: Vec3) -> Picked {
    let movable = QueryFilter::ALL.without_kind(BodyKind::Static);
    let hits = physics.world(arena).overlap_point(origin.truncate(), movable)?;
    Ok(hits.first().map(|hit| (hit.body, origin.truncate().extend(Fp::ZERO))))
}

fn pick_solid(physics: fp_physics3d::Physics, arena: &Arena, origin: Vec3, ray: Vec3) -> Picked {
    let movable = QueryFilter::ALL.without_kind(BodyKind::Static);
    let hit = physics.world(arena).cast_ray(origin, ray, movable)?;
    Ok(hit.map(|hit| (hit.body, hit.point)))
}

fn lift(vector: fp_math::Vec2) -> Vec3 {
    vector.extend(Fp::ZERO)
}

fn turn_about_z(rotation: fp_math::Rot2) -> Quat {
    Quat::from_rotation_z(rotation.to_angle())
}

dimension!(flat, 2, fp_physics2d::Dim2, lift, Vec3::truncate, turn_about_z, pick_flat);
dimension!(solid, 3, fp_physics3d::Dim3, identity, identity, identity, pick_solid);
