//! A vehicle's records. Its chassis is an ordinary body, whose x axis is forward and whose y axis is up.

use super::{editor::Editor, regions::Physics, scale::Scale};
use crate::{
    foundation::{Error, ShapeId, Speed, in_range, require},
    geometry::Dimension,
};
use fp_arena::{View, state};
use fp_math::{Fp, fp};

/// The most wheels on one vehicle.
pub(crate) const MAX_WHEELS: u32 = 16;

/// What a driver does. It holds until the next [`World::drive`](crate::World::drive).
#[state]
#[must_use]
pub struct Controls {
    pub(crate) throttle: Fp,
    pub(crate) steering: Fp,
    pub(crate) brake: Fp,
    pub(crate) handbrake: bool,
}

impl Controls {
    /// From -1, in reverse, to 1.
    pub fn throttle(self, throttle: Fp) -> Self {
        Self { throttle, ..self }
    }

    /// From -1, to the right, to 1. It does nothing in 2D.
    pub fn steering(self, steering: Fp) -> Self {
        Self { steering, ..self }
    }

    /// From 0 to 1: the part of each tyre's grip that it brakes with.
    pub fn brake(self, brake: Fp) -> Self {
        Self { brake, ..self }
    }

    /// Whether the wheels that do not steer are locked, which lets them slide sideways at speed.
    pub fn handbrake(self, handbrake: bool) -> Self {
        Self { handbrake, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        in_range("the throttle", self.throttle, Fp::NEG_ONE, Fp::ONE)?;
        in_range("the steering", self.steering, Fp::NEG_ONE, Fp::ONE)?;
        in_range("the brake", self.brake, Fp::ZERO, Fp::ONE).map(drop)
    }
}

/// The fields are those of [`Vehicle`](crate::Vehicle), in the game's units.
#[state]
pub(crate) struct VehicleRecord {
    pub hertz: Fp,
    pub damping_ratio: Fp,
    pub travel: Fp,
    pub anti_roll: Fp,
    pub friction: Fp,
    pub max_steering: Fp,
    pub acceleration: Fp,
    pub top_speed: Fp,
    pub controls: Controls,
    pub wheels: u32,
    pub has_round_wheels: bool,
    pub can_tip: bool,
}

impl VehicleRecord {
    pub(crate) fn check(&self, scale: &Scale) -> Result<(), Error> {
        let metre = scale.metre.to_fp();
        require((1..=MAX_WHEELS).contains(&self.wheels), "a vehicle has from 1 to 16 wheels")?;
        in_range("the suspension's frequency", self.hertz, fp!(0.1), fp!(20))?;
        in_range("the suspension's damping ratio", self.damping_ratio, Fp::ZERO, fp!(10))?;
        in_range("the suspension's travel", self.travel, metre / 1000, metre * 10)?;
        in_range("the anti-roll", self.anti_roll, Fp::ZERO, fp!(4))?;
        in_range("the tyres' friction", self.friction, Fp::ZERO, fp!(16))?;
        in_range("the steering angle", self.max_steering, Fp::ZERO, fp!(1.2))?;
        in_range("the acceleration", self.acceleration, Fp::ZERO, metre * 100)?;
        in_range("the top speed", self.top_speed, Fp::ZERO, metre * 400)?;
        self.controls.check()
    }
}

#[state]
pub(crate) struct WheelRecord {
    /// In the chassis's frame, when the vehicle stands level.
    pub hub: [Fp; 3],
    pub radius: Fp,
    /// How far the hub is above that place.
    pub compression: Fp,
    /// Radians: to the left, and rolled forward within half a turn.
    pub steering: Fp,
    pub angle: Fp,
    /// What it stood on in the last step, or the default.
    pub ground: ShapeId,
    /// What its suspension, drive and side force gave the chassis's velocity in that step.
    pub impulses: [Speed; 3],
    pub is_steered: bool,
    pub is_driven: bool,
    pub is_skidding: bool,
}

impl WheelRecord {
    pub(crate) fn check(&self, scale: &Scale) -> Result<(), Error> {
        let metre = scale.metre.to_fp();
        for coordinate in self.hub {
            in_range("a wheel's place", coordinate, metre * -100, metre * 100)?;
        }
        in_range("a wheel's radius", self.radius, metre / 1000, metre * 10)?;
        let is_sound = self.impulses.iter().all(|it| it.is_within(Speed::LIMIT))
            && (metre * -20..=metre * 20).contains(&self.compression)
            && [self.steering, self.angle].iter().all(|it| (fp!(-4)..=fp!(4)).contains(it));
        require(is_sound, "a wheel's state is out of range")
    }
}

impl<const D: usize, S: Dimension<D>> Editor<'_, D, S> {
    /// Takes a body's wheels off, if it has any.
    pub(crate) fn remove_vehicle(&mut self, body: u32) {
        let wheels = self.physics.vehicles.remove(self.arena, &body).map_or(0, |it| it.wheels);
        for wheel in 0..wheels {
            self.physics.wheels.remove(self.arena, &[body, wheel]);
        }
    }
}

impl<const D: usize, S: Dimension<D>> Physics<D, S> {
    /// Whether untrusted vehicles are safe to step.
    pub(super) fn check_vehicles(&self, view: View<'_>) -> Result<(), Error> {
        let (scale, vehicles, wheels) =
            (view.get(self.scale), view.get(self.vehicles), view.get(self.wheels));
        for (&body, vehicle) in vehicles.iter() {
            require(view.get(self.bodies).id_at(body).is_some(), "a vehicle has no body")?;
            vehicle.check(scale)?;
        }
        let count: usize = vehicles.values().iter().map(|it| it.wheels as usize).sum();
        let is_owned =
            |[body, wheel]: &[u32; 2]| vehicles.get(body).is_some_and(|it| *wheel < it.wheels);
        let is_counted = wheels.len() == count && wheels.keys().iter().all(is_owned);
        require(is_counted, "a vehicle's wheels are miscounted")?;
        wheels.values().iter().try_for_each(|it| it.check(scale))
    }
}
