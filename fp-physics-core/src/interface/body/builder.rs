//! Describing a body.

use crate::{
    foundation::{Error, Length, Mass},
    geometry::{Components, vector_in},
    interface::{pose::Pose, shape::Shape, space::Space},
    state::{BodyKind, BodySettings, Locks, check_mass},
};
use fp_math::{Fp, Rot2};
use smallvec::SmallVec;

/// Describes a body. What is wrong with it is reported by `World::add_body`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Body<const D: usize, S: Space<D>> {
    pub(super) kind: BodyKind,
    pub(super) pose: Pose<D, S>,
    pub(super) velocity: S::Vector,
    pub(super) angular_velocity: S::Angular,
    pub(super) settings: BodySettings,
    pub(super) enabled: bool,
    pub(super) user_data: u64,
    pub(super) shapes: SmallVec<[Shape<D, S>; 1]>,
    pub(super) fault: Option<Error>,
}

impl<const D: usize, S: Space<D>> Body<D, S> {
    /// A body of this kind, at rest at the origin, with no shapes.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            pose: Pose::IDENTITY,
            velocity: Default::default(),
            angular_velocity: Default::default(),
            settings: BodySettings::default(),
            enabled: true,
            user_data: 0,
            shapes: SmallVec::new(),
            fault: None,
        }
    }

    /// A [static](BodyKind::Static) body.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// A [kinematic](BodyKind::Kinematic) body.
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A [dynamic](BodyKind::Dynamic) body.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// With one more shape.
    pub fn shape(self, shape: Shape<D, S>) -> Self {
        self.shapes([shape])
    }

    /// With several more shapes.
    pub fn shapes(mut self, shapes: impl IntoIterator<Item = Shape<D, S>>) -> Self {
        self.shapes.extend(shapes);
        self
    }

    /// With its origin here, within ±1.05e9 on each axis.
    pub fn at(mut self, position: S::Vector) -> Self {
        self.fault = self.fault.or(vector_in("a position", position, Length::WORLD).err());
        self.pose = self.pose.with_position(position);
        self
    }

    /// Turned by this rotation.
    pub fn rotation(mut self, rotation: S::Rotation) -> Self {
        self.pose = self.pose.with_rotation(rotation);
        self
    }

    /// With this position and rotation.
    pub fn pose(mut self, pose: Pose<D, S>) -> Self {
        self.pose = pose;
        self
    }

    /// The velocity of its centre of mass, up to 500 m/s on each axis.
    pub fn velocity(mut self, velocity: S::Vector) -> Self {
        self.velocity = velocity;
        self
    }

    /// Radians a second, up to 1,024 about each of the world's axes.
    pub fn angular_velocity(mut self, angular_velocity: S::Angular) -> Self {
        self.angular_velocity = angular_velocity;
        self
    }

    /// The rate at which its velocity decays, from 0 (the default) to 1,000 a second.
    pub fn linear_damping(mut self, per_second: Fp) -> Self {
        self.settings.linear_damping = per_second;
        self
    }

    /// The rate at which its angular velocity decays, from 0 (the default) to 1,000 a second.
    pub fn angular_damping(mut self, per_second: Fp) -> Self {
        self.settings.angular_damping = per_second;
        self
    }

    /// A factor on gravity, within ±100. The default is 1.
    pub fn gravity_scale(mut self, scale: Fp) -> Self {
        self.settings.gravity_scale = scale;
        self
    }

    /// Ways in which it may not move, if it is dynamic.
    pub fn locks(mut self, locks: Locks) -> Self {
        self.settings.locks = locks;
        self
    }

    /// No fast body passes through a static one. A bullet passes through no other either.
    pub fn bullet(mut self, is_bullet: bool) -> Self {
        self.settings.bullet = is_bullet;
        self
    }

    /// Whether it may fall asleep, which it may by default.
    pub fn can_sleep(mut self, can_sleep: bool) -> Self {
        self.settings.can_sleep = can_sleep;
        self
    }

    /// A disabled body neither moves nor collides, and queries miss it.
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.enabled = enabled;
        self
    }

    /// A mass in place of its shapes', from 1 µg to 1e15 kg. They still say how it is spread.
    pub fn mass(mut self, mass: Mass) -> Self {
        self.fault = self.fault.or(check_mass(mass.0).err());
        self.settings.mass = mass.0;
        self
    }

    /// A centre of mass in place of its shapes', in its own frame.
    pub fn centre_of_mass(mut self, centre: S::Vector) -> Self {
        (self.settings.centre, self.settings.has_centre) = (centre.to_padded(), true);
        self
    }

    /// Radii of gyration about its own axes, in place of its shapes'. A moment of inertia is the
    /// mass times the square of one. Each is raised to 1/32 of the body's reach, and to 1/6 of
    /// the span of its joints' anchors.
    pub fn gyration(mut self, radii: S::Angular) -> Self {
        self.settings.gyration = radii.to_padded();
        self
    }

    /// A number for the game's own use.
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.user_data = user_data;
        self
    }
}

impl<S: Space<2, Rotation = Rot2>> Body<2, S> {
    /// Turned counter-clockwise by this many radians.
    pub fn angle(mut self, angle: Fp) -> Self {
        self.pose = self.pose.with_angle(angle);
        self
    }
}
