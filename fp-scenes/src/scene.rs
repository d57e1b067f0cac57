//! A scene as plain data, which any engine can be built from.
//!
//! One set of types serves both dimensions: in 2D every z is zero, and everything turns about z.

use crate::{BodyOptions, JointOptions, ShapeOptions};
use fp_math::{Fp, Quat, Vec3, fp, vec3};
use serde_json::Value;

/// Whether a scene is flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimensions {
    /// For `fp-physics2d`.
    Two = 2,
    /// For `fp-physics3d`.
    Three = 3,
}

/// Bodies and joints at tick 0, in metres, kilograms, seconds and radians, with y up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// Which engine it is for.
    pub dimensions: Dimensions,
    /// Ticks a second.
    pub tick_rate: u32,
    /// The acceleration of free fall.
    pub gravity: Vec3,
    /// Whether bodies at rest fall asleep.
    pub sleep: bool,
    /// Solver steps in a tick.
    pub sub_steps: u32,
    /// Whether fast bodies are kept from passing through others.
    pub continuous: bool,
    /// How many of the scene's length units make a metre.
    pub units_per_metre: Fp,
    /// In the order they are created.
    pub bodies: Vec<SceneBody>,
    /// In the order they are created.
    pub joints: Vec<SceneJoint>,
    /// The game's own data.
    pub user: Value,
}

impl Scene {
    /// An empty scene with the defaults of a file.
    pub fn new(dimensions: Dimensions) -> Self {
        let (bodies, joints, user) = Default::default();
        Self {
            dimensions,
            tick_rate: 60,
            gravity: vec3!(0, -10, 0),
            sleep: true,
            sub_steps: 4,
            continuous: true,
            units_per_metre: Fp::ONE,
            bodies,
            joints,
            user,
        }
    }

    /// The index of the body with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.bodies.iter().position(|body| body.name.as_deref() == Some(name))
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Forces and contacts.
    #[default]
    Dynamic,
    /// Nothing.
    Static,
    /// Its velocity alone.
    Kinematic,
}

/// A body. One without shapes can mark a place for the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SceneBody {
    /// Unique in the scene.
    pub name: Option<String>,
    /// The file's `type`.
    pub motion: Motion,
    /// Of its origin.
    pub position: Vec3,
    /// In 2D.
    pub angle: Fp,
    /// In 3D.
    pub rotation: Quat,
    /// In metres a second.
    pub velocity: Vec3,
    /// In radians a second.
    pub angular_velocity: Vec3,
    /// Per second.
    pub linear_damping: Fp,
    /// Per second.
    pub angular_damping: Fp,
    /// Whether it is kept from passing through other moving bodies too.
    pub bullet: bool,
    /// The rarer keys.
    pub options: BodyOptions,
    /// In its own frame.
    pub shapes: Vec<SceneShape>,
    /// The game's own data.
    pub user: Value,
}

impl SceneBody {
    /// A body at rest with one shape.
    pub fn new(motion: Motion, position: Vec3, form: Form) -> Self {
        Self { motion, position, shapes: vec![SceneShape::new(form)], ..Self::default() }
    }
}

/// A shape and its material.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SceneShape {
    /// The file's `type`, with its keys.
    pub form: Form,
    /// From the body's origin.
    pub offset: Vec3,
    /// Kilograms a square or cubic metre.
    pub density: Fp,
    /// A pair's is the geometric mean.
    pub friction: Fp,
    /// A pair's is the larger.
    pub restitution: Fp,
    /// Whether it only reports overlaps.
    pub sensor: bool,
    /// The rarer keys.
    pub options: ShapeOptions,
}

impl SceneShape {
    /// A shape with the defaults of a file.
    pub fn new(form: Form) -> Self {
        let (offset, restitution, sensor, options) = Default::default();
        Self { form, offset, density: Fp::ONE, friction: fp!(0.6), restitution, sensor, options }
    }
}

/// A shape's geometry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// A radius.
    Ball(Fp),
    /// Half extents.
    Box(Vec3),
    /// Along y.
    Capsule {
        /// From its middle to the middle of a round end.
        half_height: Fp,
        /// Of the round ends.
        radius: Fp,
    },
    /// Along y, in 3D.
    Cylinder {
        /// From its middle to a flat end.
        half_height: Fp,
        /// Of the flat ends.
        radius: Fp,
    },
    /// The hull of points in any order.
    Convex(Vec<Vec3>),
    /// Joined lines in 2D, solid below when listed left to right.
    Chain(Vec<Vec3>),
    /// A chain whose last point joins its first.
    ClosedChain(Vec<Vec3>),
    /// A line in 2D, solid from both sides.
    Segment([Vec3; 2]),
    /// A concave outline in 2D, which becomes several shapes.
    Outline(Vec<Vec3>),
    /// In 3D.
    Mesh {
        /// The corners.
        vertices: Vec<Vec3>,
        /// Indices of corners, counter-clockwise seen from outside.
        triangles: Vec<[u32; 3]>,
    },
    /// Terrain in 3D, in rows along x and then z.
    HeightField {
        /// Heights in a row.
        columns: u32,
        /// The distance between neighbours.
        cell: Fp,
        /// Row by row.
        heights: Vec<Fp>,
    },
}

/// A joint, in world coordinates at tick 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SceneJoint {
    /// The file's `type`.
    pub kind: JointKind,
    /// Indices in [`Scene::bodies`].
    pub bodies: [usize; 2],
    /// Where it holds each body. They are equal but for a distance joint and a rope.
    pub anchors: [Vec3; 2],
    /// What a revolute joint turns about, a spherical joint twists about, or a prismatic joint or a wheel slides along.
    pub axis: Vec3,
    /// Low and high, from the starting pose.
    pub limits: Option<[Fp; 2]>,
    /// Drives the free axis.
    pub motor: Option<Motor>,
    /// The rarer keys.
    pub options: JointOptions,
}

impl SceneJoint {
    /// A joint at one point, with z as its axis.
    pub fn new(kind: JointKind, bodies: [usize; 2], anchor: Vec3) -> Self {
        Self {
            kind,
            bodies,
            anchors: [anchor; 2],
            axis: Vec3::Z,
            limits: None,
            motor: None,
            options: JointOptions::default(),
        }
    }
}

/// What a joint leaves free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// Turning about one axis.
    Revolute,
    /// Sliding along one axis.
    Prismatic,
    /// Nothing.
    Weld,
    /// All turning, in 3D.
    Spherical,
    /// All but the distance between its anchors.
    Distance,
    /// All but a distance past its length.
    Rope,
    /// Turning, and sliding along a sprung axis.
    Wheel,
    /// Everything: it only keeps two bodies from colliding.
    Ignore,
}

/// Drives a joint at a speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motor {
    /// In radians or metres a second.
    pub speed: Fp,
    /// A torque, for a joint that turns.
    pub max_force: Fp,
}

impl Motor {
    /// A motor that drives at `speed` with at most `max_force`.
    pub fn new(speed: Fp, max_force: Fp) -> Self {
        Self { speed, max_force }
    }
}
