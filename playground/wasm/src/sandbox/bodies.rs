//! A physics scene of either dimension.

use super::{
    Overlays, Sandbox, Subject,
    parts::{Part, parts},
};
use crate::{
    Fallible,
    canvas::{Canvas, Setting},
    palette,
};
use fp_arena::Arena;
use fp_math::{Fp, Quat, Vec3, fp, vec3};
use fp_physics_core::{BodyId, BodyKind, Joint, JointKind, LineKind, Physics, QueryFilter};
use fp_scenes::{AnyPhysics, Scene, Simulation};
use std::convert::identity;

/// The hardest that the pointer pulls, in metres a second squared.
const PULL: Fp = fp!(400);
/// How far the pointer's ray goes, in metres.
const RAY_LENGTH: Fp = fp!(5000);

struct Bodies<P> {
    physics: P,
    /// For each body, in order of id.
    parts: Vec<Vec<Part>>,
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

/// What the camera takes in: all that moves, and the static shapes that are of its size.
fn framing(shapes: &[([Vec3; 2], BodyKind)]) -> [Vec3; 2] {
    let around = |accepts: &dyn Fn(Fp, BodyKind) -> bool| {
        let chosen =
            shapes.iter().filter(|([low, high], kind)| accepts(low.distance(*high), *kind));
        chosen.map(|it| it.0).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    };
    let limit = around(&|_, kind| kind != BodyKind::Static)
        .map_or(Fp::MAX, |[low, high]| low.distance(high) * 2);
    around(&|size, _| size <= limit).unwrap_or([vec3!(-5, 0, -5), vec3!(5, 5, 5)])
}

/// The dimensions differ only in how they convert to the page's 3D, and in how they pick.
macro_rules! dimension {
    ($module:ident, $dimensions:literal, $space:ty, $lift:expr, $drop:expr, $turn:expr, $pick:expr) => {
        mod $module {
            use super::*;

            type Handle = Physics<$dimensions, $space>;

            pub(super) fn open(scene: &Scene, arena: Arena, physics: Handle) -> Sandbox {
                let world = physics.world(&arena);
                let shapes: Vec<_> = world
                    .shapes()
                    .filter_map(|it| {
                        let corners = <[_; 2]>::from(it.bounds()).map($lift);
                        Some((corners, world.body(it.body()).ok()?.kind()))
                    })
                    .collect();
                let is_flat = $dimensions == 2;
                let mut setting = Setting::new(is_flat, scene.tick_rate, framing(&shapes));
                let parts = world.bodies().map(|body| {
                    let shapes = body.shapes().filter_map(|id| world.shape(id).ok());
                    shapes.flat_map(|it| parts(it, $lift, $turn, &mut setting)).collect()
                });
                let bodies = Bodies { physics, parts: parts.collect() };
                Sandbox::new(arena, bodies, setting)
            }

            impl Subject for Bodies<Handle> {
                fn step(&self, arena: &mut Arena, pointer: Option<Vec3>) -> Fallible {
                    // The hold is a joint, so it is in the snapshots, and may have come back with one.
                    let mut world = self.physics.world(arena);
                    let holds = world.joints().filter(|it| it.kind() == JointKind::Target);
                    for hold in holds.map(|it| it.id()).collect::<Vec<_>>() {
                        match pointer {
                            Some(point) => world.joint_mut(hold)?.set_target($drop(point))?,
                            None => world.remove_joint(hold)?,
                        }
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
                    let picked = $pick(self.physics, arena, origin, direction)?;
                    let Some((body, point)) = picked else { return Ok(None) };
                    let mut world = self.physics.world(arena);
                    let held = world.body(body)?;
                    if held.kind() != BodyKind::Dynamic {
                        return Ok(None);
                    }
                    let force = held.mass().kg().clamp(Fp::EPSILON, fp!(1_000_000)) * PULL;
                    world.add_joint(Joint::target(body, $drop(point), force))?;
                    Ok(Some(point))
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

fn pick_solid(
    physics: fp_physics3d::Physics,
    arena: &Arena,
    origin: Vec3,
    direction: Vec3,
) -> Picked {
    let movable = QueryFilter::ALL.without_kind(BodyKind::Static);
    let hit = physics.world(arena).cast_ray(origin, direction * RAY_LENGTH, movable)?;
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
