//! Building a scene in a physics world.

use crate::{
    Engine, Error, Form, JointKind, Motion, Motor, Scene, SceneBody, SceneJoint, SceneShape,
    file::quoted,
};
use fp_arena::{Arena, AsView};
use fp_math::Fp;
use fp_physics_core::{Body, BodyId, BodyKind, Joint, JointId, Physics, Settings, Shape, World};
use std::borrow::BorrowMut;

/// The ids that a scene's parts were given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Built {
    /// In the order of [`Scene::bodies`].
    pub bodies: Vec<BodyId>,
    /// In the order of [`Scene::joints`].
    pub joints: Vec<JointId>,
}

impl Scene {
    /// The scene's settings.
    pub fn settings<const D: usize, S: Engine<D>>(&self) -> Settings<D, S> {
        Settings::default()
            .tick_rate(self.tick_rate)
            .gravity(S::vector(self.gravity))
            .sleep(self.sleep)
            .sub_steps(self.sub_steps)
            .continuous(self.continuous)
            .units_per_metre(self.units_per_metre)
    }

    /// A world of its own with the scene in it.
    pub fn to_world<const D: usize, S: Engine<D>>(&self) -> Result<(World<D, S>, Built), Error> {
        let mut world = World::new(self.settings()).map_err(Error::new)?;
        self.add_parts(&mut world).map(|built| (world, built))
    }

    /// Installs a world with the scene in it in a game's arena. An error leaves the arena as it was.
    pub fn install<const D: usize, S: Engine<D>>(
        &self,
        arena: &mut Arena,
    ) -> Result<(Physics<D, S>, Built), Error> {
        let mut staged = arena.clone();
        let physics = Physics::install(&mut staged, self.settings()).map_err(Error::new)?;
        let built = self.add_parts(&mut physics.world(&mut staged))?;
        *arena = staged;
        Ok((physics, built))
    }

    /// Adds the bodies and joints to a world, which keeps its own settings. An error leaves its
    /// state as it was.
    pub fn add_to<const D: usize, S: Engine<D>>(
        &self,
        world: &mut World<D, S, impl AsView + BorrowMut<Arena>>,
    ) -> Result<Built, Error> {
        let before = world.snapshot();
        self.add_parts(world)
            .or_else(|error| world.restore(&before).map_err(Error::new).and(Err(error)))
    }

    fn add_parts<const D: usize, S: Engine<D>>(
        &self,
        world: &mut World<D, S, impl AsView + BorrowMut<Arena>>,
    ) -> Result<Built, Error> {
        if self.dimensions != S::DIMENSIONS {
            let cause = format!("the scene has {}, and the world {D}", self.dimensions as u8);
            return Err(Error::at("dimensions", cause));
        }
        let mut built = Built::default();
        for (index, body) in self.bodies.iter().enumerate() {
            let located = |Error { place, cause }| {
                let name = body.name.as_deref().map(|name| format!(" ({})", quoted(name)));
                Error::at(format_args!("bodies[{index}]{place}{}", name.unwrap_or_default()), cause)
            };
            let added =
                describe::<D, S>(body).and_then(|body| world.add_body(body).map_err(Error::new));
            built.bodies.push(added.map_err(located)?);
        }
        for (index, joint) in self.joints.iter().enumerate() {
            let place = format_args!("joints[{index}]");
            let [Some(&a), Some(&b)] = joint.bodies.map(|body| built.bodies.get(body)) else {
                return Err(Error::at(place, "a body's index is out of range"));
            };
            let added = world.add_joint(connect::<D, S>(joint, a, b));
            built.joints.push(added.map_err(|error| Error::at(place, error))?);
        }
        Ok(built)
    }
}

fn describe<const D: usize, S: Engine<D>>(body: &SceneBody) -> Result<Body<D, S>, Error> {
    let kind = match body.motion {
        Motion::Dynamic => BodyKind::Dynamic,
        Motion::Static => BodyKind::Static,
        Motion::Kinematic => BodyKind::Kinematic,
    };
    let shapes = body.shapes.iter().enumerate().map(|(index, it)| {
        shape::<D, S>(it).map_err(|error| Error::at(format_args!(".shapes[{index}]"), error))
    });
    let mut shapes = shapes.collect::<Result<Vec<_>, _>>()?.concat();
    if body.options.level {
        let level = Shape::level(shapes);
        shapes = vec![level.named(body.name.as_deref().unwrap_or("level"))];
    }
    Ok(body
        .options
        .apply(Body::new(kind))
        .at(S::vector(body.position))
        .rotation(S::rotation(body.angle, body.rotation))
        .velocity(S::vector(body.velocity))
        .angular_velocity(S::angular(body.angular_velocity))
        .linear_damping(body.linear_damping)
        .angular_damping(body.angular_damping)
        .bullet(body.bullet)
        .shapes(shapes))
}

fn shape<const D: usize, S: Engine<D>>(shape: &SceneShape) -> Result<Vec<Shape<D, S>>, Error> {
    let parts = match &shape.form {
        &Form::Ball(radius) => vec![Shape::ball(radius)],
        &Form::Box(half_extents) => vec![Shape::cuboid(S::vector(half_extents))],
        &Form::Capsule { half_height, radius } => vec![Shape::capsule(half_height, radius)],
        Form::Convex(points) => vec![Shape::convex(points.iter().copied().map(S::vector))],
        other => S::special(other)
            .ok_or_else(|| Error::new(format_args!("{D}D has no such shape")))?
            .map_err(Error::new)?,
    };
    let finish = |part: Shape<D, S>| {
        let placed = shape.options.apply(part.at(S::vector(shape.offset)));
        placed.check().map_err(Error::new)?;
        Ok(placed
            .density(shape.density)
            .friction(shape.friction)
            .restitution(shape.restitution)
            .sensor(shape.sensor))
    };
    parts.into_iter().map(finish).collect()
}

fn connect<const D: usize, S: Engine<D>>(joint: &SceneJoint, a: BodyId, b: BodyId) -> Joint<D, S> {
    let (anchors, axis) = (joint.anchors.map(S::vector), S::vector(joint.axis));
    let start = joint.anchors[0].distance(joint.anchors[1]);
    let mut built = match joint.kind {
        JointKind::Revolute if D == 2 => Joint::revolute(a, b, anchors[0]),
        JointKind::Revolute => Joint::revolute(a, b, anchors[0]).axis(axis),
        JointKind::Prismatic => Joint::prismatic(a, b, anchors[0], axis),
        JointKind::Weld => Joint::weld(a, b, anchors[0]),
        JointKind::Spherical => Joint::spherical(a, b, anchors[0]).axis(axis),
        JointKind::Distance => Joint::distance(a, b, anchors),
        JointKind::Rope => Joint::rope(a, b, anchors, joint.options.length.unwrap_or(start)),
        JointKind::Wheel => Joint::wheel(a, b, anchors[0], axis),
        JointKind::Ignore => Joint::ignore(a, b),
    };
    if let Some([low, high]) = joint.limits {
        // The engine limits a distance joint's length, and a scene the change in it.
        let least = if joint.kind == JointKind::Distance { Fp::ZERO } else { Fp::MIN };
        built = built.limits((start + low).max(least), start + high);
    }
    if let Some(Motor { speed, max_force }) = joint.motor {
        built = built.motor(speed, max_force);
    }
    joint.options.apply(built)
}
