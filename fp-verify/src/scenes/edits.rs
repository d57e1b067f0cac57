//! A world that a game keeps changing: bodies, shapes, joints and their options, at random.

use crate::run::{Fallible, Step};
use fp_arena::{Arena, Value};
use fp_math::{Fp, Quat, Rng, Vec3, fp};
use fp_physics_core::{
    Body, BodyId, BodyKind, Error, Filter, Joint, Locks, Mass, Physics, Shape, Simd,
};
use fp_scenes::{Engine, Scene};

const MOST_BODIES: usize = 40;

/// A bin of bodies, and the dice that decide its edits. The project's property tests use it too.
#[derive(Clone, Copy, Debug)]
pub struct Sandbox<const D: usize, S: Engine<D>> {
    physics: Physics<D, S>,
    rng: Value<Rng>,
}

pub(super) fn start<const D: usize, S: Engine<D>>(arena: &mut Arena, simd: Simd) -> Fallible<Step> {
    let sandbox = Sandbox::<D, S>::install(arena, simd, 1)?;
    Ok(Box::new(move |arena, _| {
        (0..2).try_for_each(|_| sandbox.edit(arena))?;
        sandbox.step(arena);
        Ok(())
    }))
}

impl<const D: usize, S: Engine<D>> Sandbox<D, S> {
    /// Installs a bin with one body.
    pub fn install(arena: &mut Arena, simd: Simd, seed: u64) -> Fallible<Self> {
        let mut bin = Scene::pile(S::DIMENSIONS, 0);
        bin.sleep = true;
        let physics = bin.install(arena)?.0.with_simd(simd)?;
        physics
            .world_mut(arena)
            .add_body(Body::dynamic().at(S::vector(Vec3::Y)).shape(hull::<D, S>()).user_data(1))?;
        Ok(Self { physics, rng: arena.add_value("dice", Rng::new(seed))? })
    }

    /// Advances by one tick.
    pub fn step(&self, arena: &mut Arena) {
        self.physics.world(arena).step();
    }

    /// Makes the next random edit.
    pub fn edit(&self, arena: &mut Arena) -> Result<(), Error> {
        let mut dice = Dice(arena[self.rng].fork());
        let mut world = self.physics.world(arena);
        // The bin's own bodies have no user data.
        let loose: Vec<_> =
            world.bodies().filter(|it| it.user_data() != 0).map(|it| it.id()).collect();
        let crowding = dice.0.range(0..2 * MOST_BODIES as u32) as usize;
        let Some(&id) = dice.0.choose(&loose).filter(|_| crowding < loose.len() + MOST_BODIES)
        else {
            return world.add_body(dice.body::<D, S>()).map(drop);
        };
        let body = world.body(id)?;
        let (shape, point) = (body.shapes().next(), body.position());
        let (push, twist, share) =
            (S::vector(dice.vector(4)), S::angular(dice.vector(2)), dice.0.next_fp());
        let flag = dice.0.chance(fp!(0.3));
        match (dice.0.range(0..25_u32), shape) {
            (0 | 1, _) => world.remove_body(id),
            (2, Some(shape)) => world.remove_shape(shape),
            (3, Some(shape)) => world.shape_mut(shape)?.replace(dice.shape::<D, S>()),
            (4, Some(shape)) => world.shape_mut(shape)?.set_density(share + fp!(0.1)),
            (5, Some(shape)) => world.shape_mut(shape)?.set_filter(dice.filter()),
            (6, Some(shape)) => world.shape_mut(shape)?.set_sensor(flag),
            (7, _) => world.set_gravity(S::vector(dice.vector(1) - Vec3::Y * fp!(10))),
            (22 | 23, _) => match dice.0.choose(&loose).filter(|&&other| other != id) {
                Some(&other) => {
                    let anchors = [point, world.body(other)?.position()];
                    world.add_joint(dice.joint::<D, S>(id, other, anchors)).map(drop)
                }
                None => Ok(()),
            },
            (24, _) => {
                let joint = world.joints().next().map(|joint| joint.id());
                joint.map_or(Ok(()), |joint| world.remove_joint(joint))
            }
            (edit, _) => {
                let mut body = world.body_mut(id)?;
                match edit {
                    8 => body.apply_force_at(push, point)?,
                    9 => body.apply_impulse_at(push, S::vector(dice.place()))?,
                    10 => body.apply_torque(twist)?,
                    11 => body.apply_angular_impulse(twist),
                    12 => body.set_position(S::vector(dice.place()))?,
                    13 => body.set_velocity(S::vector(dice.vector(40)))?,
                    14 => body.set_kind(dice.kind())?,
                    15 => body.set_enabled(!flag),
                    16 => body.set_frozen(flag),
                    17 => body.set_mass(flag.then(|| Mass::from_kg(share * 20 + fp!(0.1))))?,
                    18 => body.set_locks(if flag { Locks::X } else { Locks::NONE })?,
                    19 => body.set_gravity_scale(share * 2)?,
                    20 => body.set_bullet(flag)?,
                    _ => _ = body.add_shape(dice.shape::<D, S>())?,
                }
                Ok(())
            }
        }
    }
}

/// In 3D it is an asset, so there is one, and every peer has it from the start.
fn hull<const D: usize, S: Engine<D>>() -> Shape<D, S> {
    Shape::convex([Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE].map(|it| S::vector(it * fp!(0.5))))
}

struct Dice(Rng);

impl Dice {
    fn vector(&mut self, reach: i32) -> Vec3 {
        Vec3::ZERO.map(|_| self.0.range(Fp::from_int(-reach)..Fp::from_int(reach)))
    }

    /// Low in the bin, where it is likely to touch something.
    fn place(&mut self) -> Vec3 {
        let place = self.vector(3);
        Vec3 { y: place.y.abs() + fp!(0.5), ..place }
    }

    fn size(&mut self) -> Fp {
        self.0.range(fp!(0.15)..fp!(0.6))
    }

    fn kind(&mut self) -> BodyKind {
        match self.0.range(0..10_u32) {
            0 => BodyKind::Static,
            1 => BodyKind::Kinematic,
            _ => BodyKind::Dynamic,
        }
    }

    fn filter(&mut self) -> Filter {
        Filter::new(self.0.range(1..4), self.0.next_u32() | 1).in_group(self.0.range(-1..2))
    }

    fn rotation<const D: usize, S: Engine<D>>(&mut self) -> S::Rotation {
        let turn = self.vector(3);
        S::rotation(turn.z, Quat::from_scaled_axis(turn))
    }

    fn shape<const D: usize, S: Engine<D>>(&mut self) -> Shape<D, S> {
        let half = Vec3::ZERO.map(|_| self.size());
        let shape = match self.0.range(0..5_u32) {
            0 => Shape::ball(half.x),
            1 => Shape::capsule(half.y, half.x),
            2 => Shape::cuboid(S::vector(half)),
            3 => Shape::cuboid(S::vector(half)).rounded(fp!(0.1)),
            _ => return hull::<D, S>(),
        };
        let shape = shape.rotated(self.rotation::<D, S>()).at(S::vector(self.vector(1) * fp!(0.3)));
        match self.0.range(0..10_u32) {
            0 => shape.mirrored(),
            1 => shape.restitution(self.0.next_fp()),
            2 => shape.rolling_resistance(fp!(0.2)),
            3 => shape.surface_velocity(S::vector(self.vector(2))),
            4 => shape.one_way(S::vector(Vec3::Y)),
            5 => shape.filter(self.filter()),
            6 => shape.sensor(true),
            _ => shape.friction(self.0.next_fp()).contact_events(true),
        }
    }

    fn joint<const D: usize, S: Engine<D>>(
        &mut self,
        a: BodyId,
        b: BodyId,
        anchors: [S::Vector; 2],
    ) -> Joint<D, S> {
        let (up, force) = (S::vector(Vec3::Y), self.size() * 100);
        match self.0.range(0..7_u32) {
            0 => Joint::revolute(a, b, anchors[0]).limits(fp!(-1), fp!(1)).motor(fp!(2), force),
            1 => Joint::revolute(a, b, anchors[1]).servo(fp!(2), fp!(5), force),
            2 => Joint::prismatic(a, b, anchors[0], up).spring(fp!(2), fp!(0.5)),
            3 => Joint::rope(a, b, anchors, fp!(4)),
            4 => Joint::weld(a, b, anchors[0]).breaking_force(force),
            5 => Joint::wheel(a, b, anchors[1], up),
            _ => Joint::target(a, anchors[0], force),
        }
    }

    fn body<const D: usize, S: Engine<D>>(&mut self) -> Body<D, S> {
        let body =
            Body::new(self.kind()).at(S::vector(self.place())).rotation(self.rotation::<D, S>());
        body.shape(self.shape()).linear_damping(self.0.next_fp()).user_data(1)
    }
}
