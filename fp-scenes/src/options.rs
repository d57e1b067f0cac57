//! The rarer keys of a scene, and what each does to the engine's description. `None` and `false`
//! leave the engine's default.

use crate::Engine;
use fp_math::{Fp, Quat, Vec3};
use fp_physics_core::{Body, Filter, Joint, Locks, Mass, Shape};

/// The rarer keys of a body. Each is named after the method of `Body` that it calls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of a scene file")]
pub struct BodyOptions {
    pub gravity_scale: Option<Fp>,
    pub locks: Locks,
    /// In kilograms.
    pub mass: Option<Fp>,
    pub centre_of_mass: Option<Vec3>,
    pub can_sleep: Option<bool>,
    pub enabled: Option<bool>,
    /// Whether its shapes become one `Shape::level`.
    pub level: bool,
}

/// The rarer keys of a shape. Each is named after the method of `Shape` that it calls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of a scene file")]
pub struct ShapeOptions {
    pub rounded: Option<Fp>,
    /// In 2D.
    pub angle: Option<Fp>,
    /// In 3D.
    pub rotation: Option<Quat>,
    pub mirrored: bool,
    pub rolling_resistance: Fp,
    pub surface_velocity: Vec3,
    pub one_way: Vec3,
    pub filter: Filter,
    pub contact_events: bool,
    pub contact_hook: bool,
    pub continuous_sensing: bool,
}

/// The rarer keys of a joint. Each is named after the method of `Joint` that it calls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of a scene file")]
pub struct JointOptions {
    /// The frequency in hertz, and the damping ratio.
    pub spring: Option<[Fp; 2]>,
    /// A rope's length, which by default is the distance between its anchors.
    pub length: Option<Fp>,
    /// What a 3D wheel turns about.
    pub axle: Option<Vec3>,
    pub swing_limit: Option<Fp>,
    pub breaking_force: Option<Fp>,
    pub breaking_torque: Option<Fp>,
    pub collide_connected: bool,
}

/// Calls a builder's method if there is a value for it.
fn with<B, T>(builder: B, value: Option<T>, method: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => method(builder, value),
        None => builder,
    }
}

impl BodyOptions {
    pub(crate) fn apply<const D: usize, S: Engine<D>>(&self, body: Body<D, S>) -> Body<D, S> {
        let body = with(body.locks(self.locks), self.gravity_scale, Body::gravity_scale);
        let body = with(body, self.mass.map(Mass::from_kg), Body::mass);
        let body = with(body, self.centre_of_mass.map(S::vector), Body::centre_of_mass);
        with(with(body, self.can_sleep, Body::can_sleep), self.enabled, Body::enabled)
    }
}

impl ShapeOptions {
    pub(crate) fn apply<const D: usize, S: Engine<D>>(&self, shape: Shape<D, S>) -> Shape<D, S> {
        let is_turned = self.angle.is_some() || self.rotation.is_some();
        let turn = is_turned.then(|| {
            S::rotation(self.angle.unwrap_or_default(), self.rotation.unwrap_or_default())
        });
        let shape = with(with(shape, self.rounded, Shape::rounded), turn, Shape::rotated)
            .rolling_resistance(self.rolling_resistance)
            .surface_velocity(S::vector(self.surface_velocity))
            .one_way(S::vector(self.one_way))
            .filter(self.filter)
            .contact_events(self.contact_events)
            .continuous_sensing(self.continuous_sensing)
            .contact_hook(self.contact_hook);
        if self.mirrored { shape.mirrored() } else { shape }
    }
}

impl JointOptions {
    pub(crate) fn apply<const D: usize, S: Engine<D>>(&self, joint: Joint<D, S>) -> Joint<D, S> {
        let joint = with(joint, self.spring, |it, [hertz, ratio]| it.spring(hertz, ratio));
        let joint = with(joint, self.axle.map(S::vector), Joint::axis);
        let joint = with(joint, self.swing_limit, Joint::swing_limit);
        let joint = with(joint, self.breaking_force, Joint::breaking_force);
        let joint = with(joint, self.breaking_torque, Joint::breaking_torque);
        if self.collide_connected { joint.collide_connected(true) } else { joint }
    }
}
