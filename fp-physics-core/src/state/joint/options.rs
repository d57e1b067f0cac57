//! What a joint is and does, apart from where.

use crate::{
    foundation::{Error, Length, in_range, require},
    geometry::Orientation,
};
use core::fmt;
use fp_arena::{State, state};
use fp_math::{Fp, fp};

/// How a joint lets its bodies move.
#[state]
#[derive(Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// They turn about one axis through a shared point.
    Revolute,
    /// They slide along one axis, and do not turn.
    Prismatic,
    /// A rod, a rope or a spring runs between two points.
    Distance,
    /// They move as one.
    Weld,
    /// The second slides along a suspension and turns about an axle.
    Wheel,
    /// A spring draws a point of one body to a point of the world.
    Target,
    /// They turn in any way about a shared point. 3D only.
    Spherical,
    /// They move freely, and pass through each other.
    Ignore,
}

impl fmt::Display for JointKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Revolute => "revolute",
            Self::Prismatic => "prismatic",
            Self::Distance => "distance",
            Self::Weld => "weld",
            Self::Wheel => "wheel",
            Self::Target => "target",
            Self::Spherical => "spherical",
            Self::Ignore => "ignore",
        })
    }
}

impl JointKind {
    /// Refuses a feature unless this is one of the kinds that have it.
    pub(crate) fn must_be(self, kinds: &[Self], feature: &str) -> Result<(), Error> {
        match kinds.contains(&self) {
            true => Ok(()),
            false => Err(Error::invalid(format_args!("{self} joints have no {feature}"))),
        }
    }
}

#[state]
pub(crate) enum MotorMode {
    Off,
    Speed,
    Servo,
}

/// Joints that are set up alike share one of these. A value that is not in use is zero.
#[state]
pub(crate) struct Options<O> {
    /// A turn of the first frame: where a spring that turns every way rests, or a wheel's steering.
    pub aim: O,
    pub limits: [Fp; 2],
    pub swing_limit: Fp,
    /// Zero for no spring.
    pub hertz: Fp,
    pub damping_ratio: Fp,
    /// The angle, translation or length at which the spring rests, or the length of a rod.
    pub rest: Fp,
    /// For a servo, the top speed.
    pub motor_speed: Fp,
    pub servo_target: Fp,
    /// Of the motor, or of a target joint's spring.
    pub max_force: Fp,
    /// The force and the torque, or [`UNBREAKABLE`].
    pub breaking: [Fp; 2],
    pub kind: JointKind,
    pub motor: MotorMode,
    pub has_limits: bool,
    pub has_swing_limit: bool,
    pub collide_connected: bool,
    pub spare: [u8; 3],
}

pub(crate) const UNBREAKABLE: Fp = Fp::MAX;

/// The largest angle or length in a joint's options.
const REACH: Fp = Length::SPAN.to_fp();

impl<O: State> Options<O> {
    pub(crate) fn new<const D: usize>(kind: JointKind) -> Self
    where
        O: Orientation<D>,
    {
        Self { kind, aim: O::IDENTITY, breaking: [UNBREAKABLE; 2], ..State::ZERO }
    }

    pub(crate) fn set_limits(&mut self, limits: Option<[Fp; 2]>) {
        (self.has_limits, self.limits) = (limits.is_some(), limits.unwrap_or_default());
    }

    pub(crate) fn set_swing_limit(&mut self, angle: Option<Fp>) {
        (self.has_swing_limit, self.swing_limit) = (angle.is_some(), angle.unwrap_or_default());
    }

    pub(crate) fn set_motor(&mut self, mode: MotorMode, target: Fp, speed: Fp, max_force: Fp) {
        (self.motor, self.servo_target) = (mode, target);
        (self.motor_speed, self.max_force) = (speed, max_force);
    }

    pub(crate) fn has_spring(&self) -> bool {
        self.hertz != Fp::ZERO
    }

    pub(crate) fn has_motor(&self) -> bool {
        self.motor != MotorMode::Off
    }

    /// Which parts it has. These decide what each of a joint's stored impulses means.
    pub(crate) fn parts(&self) -> [bool; 4] {
        [self.has_spring(), self.has_motor(), self.has_limits, self.has_swing_limit]
    }

    /// `speed_limit` is in game units a second.
    pub(crate) fn check<const D: usize>(&self, speed_limit: Length) -> Result<(), Error>
    where
        O: Orientation<D>,
    {
        self.check_parts(D, self.aim != O::IDENTITY)?;
        require(self.aim.is_valid(), "the joint's rest rotation is damaged")?;
        let least = if self.kind == JointKind::Distance { Fp::ZERO } else { -REACH };
        let most = if self.kind == JointKind::Spherical { Fp::PI } else { REACH };
        let low = in_range("the lower limit", self.limits[0], least.max(-most), most)?;
        in_range("the upper limit", self.limits[1], low, most)?;
        in_range("the swing limit", self.swing_limit, Fp::ZERO, Fp::PI)?;
        in_range("the spring's frequency", self.hertz, Fp::ZERO, fp!(1000))?;
        in_range("the spring's damping ratio", self.damping_ratio, Fp::ZERO, fp!(100))?;
        in_range("the rest position", self.rest, least, REACH)?;
        in_range("the servo's target", self.servo_target, least, REACH)?;

        let slides = matches!(self.kind, JointKind::Prismatic | JointKind::Distance);
        let fastest = if slides { speed_limit.to_fp() } else { fp!(1024) };
        let slowest = if self.motor == MotorMode::Servo { Fp::ZERO } else { -fastest };
        in_range("the motor's speed", self.motor_speed, slowest, fastest)?;
        in_range("the greatest force", self.max_force, Fp::ZERO, Fp::MAX)?;
        in_range("the breaking force", self.breaking[0], Fp::ZERO, Fp::MAX)?;
        in_range("the breaking torque", self.breaking[1], Fp::ZERO, Fp::MAX).map(drop)
    }

    /// Refuses what its kind does not have.
    fn check_parts(&self, dimensions: usize, has_aim: bool) -> Result<(), Error> {
        use JointKind::{Distance, Prismatic, Revolute, Spherical, Target, Weld, Wheel};
        require(dimensions == 3 || self.kind != Spherical, "a spherical joint needs 3D")?;
        require(self.has_spring() || self.kind != Target, "a target joint needs its spring")?;
        let with_axis = [Revolute, Prismatic, Distance, Wheel];
        let with_motor = [Revolute, Prismatic, Distance, Wheel, Spherical];
        let with_spring = [Revolute, Prismatic, Distance, Wheel, Spherical, Weld, Target];
        let parts: [(bool, &[JointKind], &str); 7] = [
            (self.has_limits, &with_motor, "limits"),
            (self.has_motor(), &with_motor, "motor"),
            (self.motor == MotorMode::Servo, &with_axis, "servo"),
            (self.has_spring(), &with_spring, "spring"),
            (self.rest != Fp::ZERO, &with_axis, "rest position"),
            (self.has_swing_limit, &[Spherical], "swing limit"),
            (has_aim, if dimensions == 3 { &[Spherical, Weld, Wheel] } else { &[] }, "aim"),
        ];
        let mut used = parts.into_iter().filter(|(is_used, ..)| *is_used);
        used.try_for_each(|(_, kinds, feature)| self.kind.must_be(kinds, feature))
    }
}
