//! Describing a vehicle.

use crate::{
    foundation::Error,
    geometry::Components,
    interface::space::Space,
    state::{Scale, VehicleRecord, WheelRecord},
};
use alloc::vec::Vec;
use fp_math::{Fp, fp};

/// Describes one wheel of a [`Vehicle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Wheel<const D: usize, S: Space<D>> {
    hub: S::Vector,
    radius: Fp,
    is_steered: bool,
    is_driven: bool,
}

impl<const D: usize, S: Space<D>> Wheel<D, S> {
    /// A driven wheel that does not steer. Its `hub` is in the chassis's frame, where it is when the vehicle
    /// stands level: within 100 m, with a radius from 1 mm to 10 m.
    pub fn new(hub: S::Vector, radius: Fp) -> Self {
        Self { hub, radius, is_steered: false, is_driven: true }
    }

    /// Whether it steers.
    pub fn steered(self, is_steered: bool) -> Self {
        Self { is_steered, ..self }
    }

    /// Whether the throttle drives it.
    pub fn driven(self, is_driven: bool) -> Self {
        Self { is_driven, ..self }
    }
}

/// Describes the wheels that [`World::add_vehicle`](crate::World::add_vehicle) gives a body. Its x axis is
/// forward, and its y axis up. Forces follow from its mass, so the defaults suit any.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Vehicle<const D: usize, S: Space<D>> {
    wheels: Vec<Wheel<D, S>>,
    /// All but the three that follow, whose defaults are in metres.
    record: VehicleRecord,
    travel: Option<Fp>,
    acceleration: Option<Fp>,
    top_speed: Option<Fp>,
}

impl<const D: usize, S: Space<D>> Vehicle<D, S> {
    /// On these wheels, of which there are 1 to 16.
    pub fn new(wheels: impl IntoIterator<Item = Wheel<D, S>>) -> Self {
        let record = VehicleRecord {
            hertz: fp!(1.5),
            damping_ratio: fp!(0.5),
            anti_roll: fp!(0.5),
            friction: fp!(1.6),
            max_steering: fp!(0.6),
            ..Default::default()
        };
        Self {
            wheels: wheels.into_iter().collect(),
            record,
            travel: None,
            acceleration: None,
            top_speed: None,
        }
    }

    /// A car with one front hub here, and the others its mirror images in x and, in 3D, z. The front wheels come
    /// first, and steer.
    pub fn car(front_hub: S::Vector, radius: Fp) -> Self {
        let [x, y, z] = front_hub.to_padded();
        let hubs =
            [x, -x].into_iter().flat_map(|x| [[x, y, z], [x, y, -z]].into_iter().take(D - 1));
        Self::new(
            hubs.map(|hub| {
                Wheel::new(Components::from_padded(hub), radius).steered(hub[0] > Fp::ZERO)
            }),
        )
    }

    /// How the chassis bounces: from 0.1 to 20 Hz, with a damping ratio to 10. The defaults are 1.5 and 0.5.
    pub fn suspension(mut self, hertz: Fp, damping_ratio: Fp) -> Self {
        (self.record.hertz, self.record.damping_ratio) = (hertz, damping_ratio);
        self
    }

    /// How far a hub can move up, and down: from 1 mm to 10 m. The default is 20 cm.
    pub fn travel(self, distance: Fp) -> Self {
        Self { travel: Some(distance), ..self }
    }

    /// The stiffness of the bar between the two wheels of an axle, over that of their springs: from 0 to 4. The
    /// default is 0.5.
    pub fn anti_roll(mut self, ratio: Fp) -> Self {
        self.record.anti_roll = ratio;
        self
    }

    /// The tyres' friction, from 0 to 16. Their grip is its geometric mean with the ground's, so the default of 1.6
    /// gives 0.98 on ground of 0.6.
    pub fn friction(mut self, friction: Fp) -> Self {
        self.record.friction = friction;
        self
    }

    /// The steering angle at full lock, to 1.2 radians. The default is 0.6. At speed it is held to what the tyres
    /// can follow.
    pub fn max_steering(mut self, radians: Fp) -> Self {
        self.record.max_steering = radians;
        self
    }

    /// What full throttle gives if the tyres grip, to 100 m/s². The default is 6 m/s².
    pub fn acceleration(self, acceleration: Fp) -> Self {
        Self { acceleration: Some(acceleration), ..self }
    }

    /// The speed at which the throttle stops pushing, to 400 m/s. The default is 50 m/s. In reverse it is a quarter.
    pub fn top_speed(self, speed: Fp) -> Self {
        Self { top_speed: Some(speed), ..self }
    }

    /// Whether a wheel finds the ground with a ball instead of a ray. It then rolls over kerbs and gaps, at a higher
    /// cost. The default is off.
    pub fn round_wheels(mut self, are_round: bool) -> Self {
        self.record.has_round_wheels = are_round;
        self
    }

    /// Whether the tyres' grip can overturn it, as it would a real vehicle that is tall. By default their forces act high
    /// enough on the chassis that only the ground's shape or a blow can.
    pub fn can_tip(mut self, can_tip: bool) -> Self {
        self.record.can_tip = can_tip;
        self
    }

    pub(super) fn records(
        &self,
        scale: &Scale,
    ) -> Result<(VehicleRecord, Vec<WheelRecord>), Error> {
        let metre = scale.metre.to_fp();
        let record = VehicleRecord {
            travel: self.travel.unwrap_or(metre / 5),
            acceleration: self.acceleration.unwrap_or(metre * 6),
            top_speed: self.top_speed.unwrap_or(metre * 50),
            wheels: self.wheels.len().try_into().unwrap_or(u32::MAX),
            ..self.record
        };
        record.check(scale)?;
        let wheel = |&Wheel { hub, radius, is_steered, is_driven }: &Wheel<D, S>| {
            let wheel = WheelRecord {
                hub: hub.to_padded(),
                radius,
                is_steered,
                is_driven,
                ..Default::default()
            };
            wheel.check(scale).map(|()| wheel)
        };
        Ok((record, self.wheels.iter().map(wheel).collect::<Result<_, _>>()?))
    }
}
