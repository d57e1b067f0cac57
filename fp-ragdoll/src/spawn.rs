//! Making a ragdoll's bodies and joints.

use crate::{
    limb::Freedom,
    rig::{PlacedLimb, Ragdoll, Rig, invalid},
    rotation::{ABOUT_FACE, Rotation, to_pose, twist, vector},
};
use alloc::{format, vec::Vec};
use core::borrow::BorrowMut;
use fp_arena::{Arena, AsView};
use fp_math::{Fp, Quat, Transform3, Vec3, fp};
use fp_physics_core::{
    Body, BodyId, Components, Error, Joint, Mass, Settings, Shape, Space, World,
};

/// A joint's friction, as a part of the torque of its limb's weight.
const FRICTION: Fp = fp!(0.05);

impl Rig {
    /// Adds a ragdoll in the pose `now`. Each limb gets the velocity that took it there from the pose of one tick
    /// `before`. Both are in the world, so multiply each bone by the character's own transform.
    ///
    /// In 2D, a pose that is turned by half a turn about y gives a ragdoll that faces the other way.
    ///
    /// A joint that starts past a limit has that limit moved, and limbs that start in each other never collide.
    pub fn spawn<const D: usize, S: Space<D, Rotation: Rotation>>(
        &self,
        world: &mut World<D, S, impl BorrowMut<Arena> + AsView>,
        before: &[Transform3],
        now: &[Transform3],
    ) -> Result<Ragdoll, Error> {
        self.check_pose(before)?;
        self.check_pose(now)?;
        if D == 2 && (now[self.limbs[0].bone].rotation * Vec3::Z).z < Fp::ZERO {
            let turned = |pose: &[Transform3]| {
                pose.iter()
                    .map(|&it| it * Transform3::from_rotation(ABOUT_FACE))
                    .collect::<Vec<_>>()
            };
            let ragdoll = self.mirrored().spawn(world, &turned(before), &turned(now))?;
            return Ok(Ragdoll { is_mirrored: true, ..ragdoll });
        }
        // In an empty world first, so that a refusal leaves nothing half made.
        let settings = Settings::default()
            .units_per_metre(world.units_per_metre())
            .tick_rate(world.tick_rate());
        let mut trial = World::<D, S>::new(settings)?;
        self.add_to(&mut trial, [before, now])?;
        world.arena().ensure_room(trial.arena().live_bytes())?;
        self.add_to(world, [before, now])
    }

    /// The same rig for bones that are each turned about face.
    fn mirrored(&self) -> Self {
        let mut rig = self.clone();
        for PlacedLimb { limb, end, rest, .. } in &mut rig.limbs {
            (*end, *rest) = (ABOUT_FACE * *end, ABOUT_FACE.inverse() * *rest * ABOUT_FACE);
            if let Freedom::Hinge { axis, .. } = &mut limb.freedom {
                *axis = ABOUT_FACE * *axis;
            }
        }
        rig
    }

    fn add_to<const D: usize, S: Space<D, Rotation: Rotation>>(
        &self,
        world: &mut World<D, S, impl BorrowMut<Arena> + AsView>,
        poses @ [_, now]: [&[Transform3]; 2],
    ) -> Result<Ragdoll, Error> {
        let (mut ragdoll, mut shapes) = (Ragdoll::default(), Vec::<Shape<D, S>>::new());
        for (index, limb) in self.limbs.iter().enumerate() {
            let shape = Shape::capsule_between(
                Default::default(),
                vector::<D, S>(limb.end),
                limb.limb.radius,
            );
            let mut add = || {
                shape.check()?;
                let body = limb.body(poses, world.units_per_metre(), world.tick_rate());
                ragdoll.bodies[index] =
                    world.add_body(body.shape(shape.clone().filter(self.filter)))?;
                for (other, other_shape) in shapes.iter().enumerate() {
                    let [a, b] = [ragdoll.bodies[other], ragdoll.bodies[index]];
                    let [first, second] = [now[self.limbs[other].bone], now[limb.bone]];
                    if limb.parent == Some(other) {
                        let joint = limb.joint(a, b, first.inverse_mul(second));
                        let weight = world.body(b)?.mass().kg() * world.units_per_metre() * 10;
                        let torque =
                            weight * FRICTION * (limb.end.length() / 2).max(limb.limb.radius);
                        ragdoll.joints[index] = world.add_joint(joint.motor(Fp::ZERO, torque))?;
                    } else if shape.overlaps(to_pose(second), other_shape, to_pose(first))? {
                        world.add_joint(Joint::ignore(a, b))?;
                    }
                }
                Ok(())
            };
            add().map_err(|error: Error| invalid(format!("limb {:?}: {error}", limb.limb.bone)))?;
            shapes.push(shape);
        }
        Ok(ragdoll)
    }
}

impl PlacedLimb {
    fn body<const D: usize, S: Space<D, Rotation: Rotation>>(
        &self,
        poses: [&[Transform3]; 2],
        metre: Fp,
        tick_rate: u32,
    ) -> Body<D, S> {
        let [before, now] = poses.map(|it| it[self.bone]);
        let shift = now.transform_point(self.end / 2) - before.transform_point(self.end / 2);
        let turn = (now.rotation * before.rotation.inverse()).normalize().to_scaled_axis();
        let spin = turn * tick_rate as i32;
        Body::dynamic()
            .pose(to_pose(now))
            .velocity(vector::<D, S>(shift * tick_rate as i32))
            .angular_velocity(Components::from_padded(if D == 2 {
                [spin.z, Fp::ZERO, Fp::ZERO]
            } else {
                spin.to_array()
            }))
            .mass(self.limb.mass.unwrap_or_else(|| self.mass_of_water::<D>(metre)))
    }

    fn mass_of_water<const D: usize>(&self, metre: Fp) -> Mass {
        // In decimetres, so that a cube is a kilogram. No limb is a kilometre long.
        let [radius, length] = [self.limb.radius, self.end.length()]
            .map(|it| (it * 10 / metre).clamp(fp!(0.1), fp!(10_000)));
        Mass::from_kg(match D {
            2 => (Fp::PI * radius + length * 2) * radius * 2,
            _ => Fp::PI * radius * radius * (length + radius * 4 / 3),
        })
    }

    /// Its joint, for a bone that is at `now` in its parent limb's frame.
    fn joint<const D: usize, S: Space<D, Rotation: Rotation>>(
        &self,
        parent: BodyId,
        own: BodyId,
        now: Transform3,
    ) -> Joint<D, S> {
        // A joint turns, or twists, about the x axis of its frames, and in 2D about z.
        let (about, axis) = match self.limb.freedom {
            _ if D == 2 => (Vec3::Z, Vec3::Z),
            Freedom::Hinge { axis, .. } => (Vec3::X, axis.normalize_or_zero()),
            Freedom::Socket { .. } => (Vec3::X, self.end.try_normalize().unwrap_or(Vec3::X)),
        };
        let frame = Quat::from_rotation_arc(about, axis);
        let turned = (self.rest * frame).inverse() * now.rotation * frame;
        let (angle, anchor) = (twist(turned, about), Default::default());
        let frames = |first: Quat| {
            [Transform3::new(now.translation, first), Transform3::from_rotation(frame)].map(to_pose)
        };
        let [low, high] = match self.limb.freedom {
            Freedom::Hinge { axis, limits: [low, high] } if D == 2 && axis.z < Fp::ZERO => {
                [-high, -low]
            }
            Freedom::Hinge { limits, .. } => limits,
            Freedom::Socket { swing, .. } if D == 2 => [-swing, swing],
            Freedom::Socket { twist, .. } => [-twist, twist],
        };
        let joint = match self.limb.freedom {
            Freedom::Socket { swing, .. } if D == 3 => {
                let swung = (turned * Vec3::X).angle_between(Vec3::X);
                let swing = if swing < Fp::ZERO { swing } else { swing.max(swung) };
                Joint::spherical(parent, own, anchor)
                    .local_frames(frames(self.rest * frame))
                    .swing_limit(swing)
            }
            // The pose may be off the hinge's plane, and the hinge is then set askew to match.
            _ => Joint::revolute(parent, own, anchor)
                .local_frames(frames(now.rotation * frame * Quat::from_axis_angle(about, -angle))),
        };
        if low <= high {
            joint.limits(low.min(angle), high.max(angle))
        } else {
            joint.limits(low, high)
        }
    }
}
