//! Describing a joint.

use crate::{
    foundation::{BodyId, Error},
    geometry::Orientation,
    interface::{pose::Pose, space::Space},
    state::{JointKind, MotorMode, Options, OptionsOf},
};
use fp_math::{Fp, fp};

/// Describes a joint. What is wrong with it is reported by `World::add_joint`.
///
/// Anchors and axes are in the world's frame, with the bodies where they are when it is added, and
/// angles and translations count from that pose. An anchor may be up to 4e6 from its body.
///
/// | Kind | Limits | Spring | Motor |
/// |---|---|---|---|
/// | revolute | angle | angle | angle |
/// | prismatic | translation | translation | translation |
/// | distance | length | length | length |
/// | wheel | translation | translation | angle |
/// | spherical | twist | rotation | twist, and it brakes swing |
/// | weld | | rotation | |
/// | target | | position | |
///
/// Where a motor acts on an angle, its speed is in radians a second and its force is a torque.
#[derive(Clone, Debug)]
#[must_use]
pub struct Joint<const D: usize, S: Space<D>> {
    pub(super) bodies: [BodyId; 2],
    pub(super) anchors: [S::Vector; 2],
    /// What it slides along.
    pub(super) slide: Option<S::Vector>,
    /// What it turns about.
    pub(super) axis: Option<S::Vector>,
    pub(super) local_frames: Option<[Pose<D, S>; 2]>,
    pub(super) rest: Option<Fp>,
    pub(super) options: OptionsOf<D, S>,
    pub(super) user_data: u64,
    pub(super) fault: Option<Error>,
}

impl<const D: usize, S: Space<D>> Joint<D, S> {
    fn new(kind: JointKind, bodies: [BodyId; 2], anchors: [S::Vector; 2]) -> Self {
        Self {
            bodies,
            anchors,
            slide: None,
            axis: None,
            local_frames: None,
            rest: None,
            options: Options::new(kind),
            user_data: 0,
            fault: None,
        }
    }

    fn only_for(mut self, kinds: &[JointKind], feature: &str) -> Self {
        self.fault = self.fault.or(self.options.kind.must_be(kinds, feature).err());
        self
    }

    /// A hinge. Its angle grows as `b` turns counter-clockwise, and counts whole turns. In 3D it
    /// turns about z unless it is given an [`axis`](Self::axis).
    pub fn revolute(a: BodyId, b: BodyId, anchor: S::Vector) -> Self {
        Self::new(JointKind::Revolute, [a, b], [anchor; 2])
    }

    /// A slider: `b` moves along an axis that turns with `a`.
    pub fn prismatic(a: BodyId, b: BodyId, anchor: S::Vector, axis: S::Vector) -> Self {
        Self { slide: Some(axis), ..Self::new(JointKind::Prismatic, [a, b], [anchor; 2]) }
    }

    /// A rod between a point of each body. With a spring, limits or a motor its length can change.
    pub fn distance(a: BodyId, b: BodyId, anchors: [S::Vector; 2]) -> Self {
        Self::new(JointKind::Distance, [a, b], anchors)
    }

    /// A [distance](Self::distance) joint that is slack up to this length.
    pub fn rope(a: BodyId, b: BodyId, anchors: [S::Vector; 2], length: Fp) -> Self {
        Self::distance(a, b, anchors).limits(Fp::ZERO, length)
    }

    /// Holds two bodies together. With a spring it bends at the anchor.
    pub fn weld(a: BodyId, b: BodyId, anchor: S::Vector) -> Self {
        Self::new(JointKind::Weld, [a, b], [anchor; 2])
    }

    /// A wheel on a suspension that turns with the chassis, sprung at 4 Hz with a damping ratio of
    /// 0.7. In 3D its axle is along z unless it is given an [`axis`](Self::axis).
    pub fn wheel(chassis: BodyId, wheel: BodyId, hub: S::Vector, suspension: S::Vector) -> Self {
        let joint = Self::new(JointKind::Wheel, [chassis, wheel], [hub; 2]);
        Self { slide: Some(suspension), ..joint }.spring(fp!(4), fp!(0.7))
    }

    /// Takes hold of a body at a point, to drag it with `JointMut::set_target`. It is a spring of
    /// 5 Hz with a damping ratio of 0.7, which pulls with at most this force.
    pub fn target(body: BodyId, point: S::Vector, max_force: Fp) -> Self {
        let mut joint = Self::new(JointKind::Target, [body; 2], [point; 2]);
        joint.options.max_force = max_force;
        joint.spring(fp!(5), fp!(0.7))
    }

    /// A ball and socket, in 3D only. It twists about z unless it is given an [`axis`](Self::axis).
    pub fn spherical(a: BodyId, b: BodyId, anchor: S::Vector) -> Self {
        Self::new(JointKind::Spherical, [a, b], [anchor; 2])
    }

    /// Only keeps two bodies from colliding with each other.
    pub fn ignore(a: BodyId, b: BodyId) -> Self {
        Self::new(JointKind::Ignore, [a, b], Default::default()).local_frames([Pose::IDENTITY; 2])
    }

    /// In 3D, what a revolute joint or a wheel turns about, or a spherical joint twists about. A
    /// wheel's must be at right angles to its suspension.
    pub fn axis(mut self, axis: S::Vector) -> Self {
        self.axis = Some(axis);
        let kinds = [JointKind::Revolute, JointKind::Wheel, JointKind::Spherical];
        match D {
            2 => self.only_for(&[], "axis to turn about in 2D"),
            _ => self.only_for(&kinds, "axis to turn about"),
        }
    }

    /// A frame within each body's own, in place of the anchors and axes. Angles and translations
    /// are zero where the two coincide.
    ///
    /// A prismatic joint slides along x and a wheel along y. In 3D, joints turn and twist about x.
    /// A target joint's first frame is within the world's.
    pub fn local_frames(mut self, frames: [Pose<D, S>; 2]) -> Self {
        self.local_frames = Some(frames);
        self
    }

    /// The least and the greatest angle, translation or length, within ±4e6; or twist, within ±π.
    pub fn limits(mut self, low: Fp, high: Fp) -> Self {
        self.options.set_limits(Some([low, high]));
        self
    }

    /// How far a spherical joint's axis may lean, from 0 to π.
    pub fn swing_limit(mut self, angle: Fp) -> Self {
        self.options.set_swing_limit(Some(angle));
        self
    }

    /// A spring under which the two bodies alone would swing at this frequency, up to 1,000 Hz;
    /// zero is no spring. At a damping ratio of 1 they do not overshoot; the most is 100.
    pub fn spring(mut self, hertz: Fp, damping_ratio: Fp) -> Self {
        (self.options.hertz, self.options.damping_ratio) = (hertz, damping_ratio);
        self
    }

    /// The angle, translation or length at which the spring rests, or the length of a rod. The
    /// default is 0, or for a distance joint the length that it starts with.
    pub fn rest(mut self, position: Fp) -> Self {
        self.rest = Some(position);
        self
    }

    /// In 3D, the rotation of the second frame within the first at which the spring of a spherical
    /// joint or a weld rests.
    pub fn rest_rotation(mut self, rotation: S::Rotation) -> Self {
        self.options.aim = Orientation::from_public(rotation).unwrap_or(Orientation::IDENTITY);
        self.only_for(Self::WITH_REST_ROTATION, "rest rotation")
    }

    pub(super) const WITH_REST_ROTATION: &[JointKind] =
        if D == 3 { &[JointKind::Spherical, JointKind::Weld] } else { &[] };

    /// A motor that keeps up a speed, of up to 500 m/s or 1,024 radians a second. At a speed of
    /// zero it is friction.
    pub fn motor(mut self, speed: Fp, max_force: Fp) -> Self {
        self.options.set_motor(MotorMode::Speed, Fp::ZERO, speed, max_force);
        self
    }

    /// A motor that goes to an angle, a translation or a length, and holds it. It turns the short
    /// way round unless a limit is in that way. A spherical joint cannot have one.
    pub fn servo(mut self, target: Fp, max_speed: Fp, max_force: Fp) -> Self {
        self.options.set_motor(MotorMode::Servo, target, max_speed, max_force);
        self
    }

    /// It breaks when the force on it passes this in any sub-step.
    pub fn breaking_force(mut self, force: Fp) -> Self {
        self.options.breaking[0] = force;
        self
    }

    /// It breaks when the torque on it passes this in any sub-step.
    pub fn breaking_torque(mut self, torque: Fp) -> Self {
        self.options.breaking[1] = torque;
        self
    }

    /// Whether its two bodies collide with each other, which by default they do not.
    pub fn collide_connected(mut self, collide: bool) -> Self {
        self.options.collide_connected = collide;
        self
    }

    /// A number for the game's own use.
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.user_data = user_data;
        self
    }
}
