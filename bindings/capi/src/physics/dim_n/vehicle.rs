//! Vehicles.

use super::{FpPoseN, FpVecN, edit, engine, read};
use crate::{
    boundary::{Capacity, Count, FpStatus, Growable, In, Optional, Out, Result, Size, guard},
    math::FpOptional,
    physics::common::{FpBodyId, FpShapeId, FpVehicleControls},
    state::FpArena,
};
use engine::{Vehicle, Wheel, WheelState};
use fp_math::{Fp, fp};

/// Describes one wheel of a vehicle.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpWheelDefN {
    size: u32,
    /// Whether it steers.
    steered: bool,
    /// Whether the throttle drives it. The default is true.
    driven: bool,
    /// In the chassis's frame, where it is when the vehicle stands level.
    hub: FpVecN,
    /// From 1 mm to 10 m. It has no default.
    radius: Fp,
}

impl Growable for FpWheelDefN {}

impl Default for FpWheelDefN {
    fn default() -> Self {
        Self { size: 0, steered: false, driven: true, hub: FpVecN::ZERO, radius: Fp::ZERO }
    }
}

impl From<FpWheelDefN> for Wheel {
    fn from(def: FpWheelDefN) -> Self {
        Self::new(def.hub, def.radius).steered(def.steered).driven(def.driven)
    }
}

/// How a vehicle drives. Forces follow from its mass, so the defaults suit any.
#[derive(Clone, Copy)]
#[repr(C)]
struct FpVehicleDefN {
    size: u32,
    /// How often the chassis bounces, from 0.1 to 20 times a second. The default is 1.5.
    hertz: Fp,
    /// Of that bounce, up to 10. The default is 0.5.
    damping_ratio: Fp,
    /// How far a hub moves up, and down. If it is unset, 20 cm.
    travel: FpOptional,
    /// The stiffness of the bar between two wheels that mirror each other, over that of their
    /// springs, up to 4. The default is 0.5.
    anti_roll: Fp,
    /// Of the tyres. Their grip is its geometric mean with the ground's. The default is 1.6.
    friction: Fp,
    /// The steering angle at full lock, up to 1.2 radians. The default is 0.6.
    max_steering: Fp,
    /// What full throttle gives if the tyres grip. If it is unset, 6 metres a second squared.
    acceleration: FpOptional,
    /// The speed at which the throttle stops pushing. If it is unset, 50 m/s.
    top_speed: FpOptional,
    /// Whether a wheel finds the ground with a ball instead of a ray.
    round_wheels: bool,
    /// Whether the tyres' grip can overturn it.
    can_tip: bool,
}

impl Growable for FpVehicleDefN {}

impl Default for FpVehicleDefN {
    fn default() -> Self {
        Self {
            size: 0,
            hertz: fp!(1.5),
            damping_ratio: Fp::HALF,
            travel: FpOptional::UNSET,
            anti_roll: Fp::HALF,
            friction: fp!(1.6),
            max_steering: fp!(0.6),
            acceleration: FpOptional::UNSET,
            top_speed: FpOptional::UNSET,
            round_wheels: false,
            can_tip: false,
        }
    }
}

impl FpVehicleDefN {
    fn on_wheels(self, wheels: Vec<Wheel>) -> Vehicle {
        let mut vehicle = Vehicle::new(wheels)
            .suspension(self.hertz, self.damping_ratio)
            .anti_roll(self.anti_roll)
            .friction(self.friction)
            .max_steering(self.max_steering)
            .round_wheels(self.round_wheels)
            .can_tip(self.can_tip);
        vehicle = self.travel.apply(vehicle, Vehicle::travel);
        vehicle = self.acceleration.apply(vehicle, Vehicle::acceleration);
        self.top_speed.apply(vehicle, Vehicle::top_speed)
    }
}

/// A wheel as the last step left it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct FpWheelInfoN {
    /// Of its hub in the world, steered and rolled. In 3D its axle is along z.
    pose: FpPoseN,
    /// As it was given.
    radius: Fp,
    /// How far its hub is above its place at rest.
    compression: Fp,
    /// What it stands on, or none.
    ground: FpShapeId,
    /// The force with which it presses on that.
    load: Fp,
    /// Whether it is asked for more grip than it has.
    skidding: bool,
}

impl Growable for FpWheelInfoN {}

impl From<WheelState> for FpWheelInfoN {
    fn from(wheel: WheelState) -> Self {
        Self {
            pose: wheel.pose.into(),
            radius: wheel.radius,
            compression: wheel.compression,
            ground: wheel.ground.map(FpShapeId::from).unwrap_or_default(),
            load: wheel.load,
            skidding: wheel.is_skidding,
        }
    }
}

/// Fills in the defaults.
#[unsafe(export_name = symbol!("wheel_def_init"))]
extern "C" fn fpN_wheel_def_init(def: Out<FpWheelDefN>, size: Size) -> FpStatus {
    def.init(size)
}

/// Fills in the defaults.
#[unsafe(export_name = symbol!("vehicle_def_init"))]
extern "C" fn fpN_vehicle_def_init(def: Out<FpVehicleDefN>, size: Size) -> FpStatus {
    def.init(size)
}

/// Puts a dynamic body on 1 to 16 wheels, in place of any that it had. Its x axis is forward, and
/// its y axis up.
#[unsafe(export_name = symbol!("body_add_vehicle"))]
extern "C" fn fpN_body_add_vehicle(
    arena: FpArena,
    body: FpBodyId,
    wheels: In<FpWheelDefN>,
    count: Count,
    def: Optional<FpVehicleDefN>,
) -> FpStatus {
    guard(|| {
        let wheels = wheels.defs("wheels", count)?.map(|def| def.map(Wheel::from));
        let vehicle = def.def("def")?.on_wheels(wheels.collect::<Result<_>>()?);
        edit(arena, |mut world| Ok(world.add_vehicle(body.into(), vehicle)?))
    })
}

/// Takes a vehicle's wheels off. The body stays.
#[unsafe(export_name = symbol!("body_remove_vehicle"))]
extern "C" fn fpN_body_remove_vehicle(arena: FpArena, body: FpBodyId) -> FpStatus {
    guard(|| edit(arena, |mut world| Ok(world.remove_vehicle(body.into())?)))
}

/// Sets a vehicle's controls, for this step and those after it. A change wakes it.
#[unsafe(export_name = symbol!("body_drive"))]
extern "C" fn fpN_body_drive(
    arena: FpArena,
    body: FpBodyId,
    controls: In<FpVehicleControls>,
) -> FpStatus {
    guard(|| {
        let controls = controls.def("controls")?.into();
        edit(arena, |mut world| Ok(world.drive(body.into(), controls)?))
    })
}

/// The wheels of a vehicle, in the order in which they were given.
#[unsafe(export_name = symbol!("body_get_wheels"))]
extern "C" fn fpN_body_get_wheels(
    arena: FpArena,
    body: FpBodyId,
    wheels: Out<FpWheelInfoN>,
    size: Size,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| {
        let wheels = wheels.sized_list("wheels", size, capacity, count)?;
        read(arena, |world| wheels.fill(world.wheels(body.into())?.map(FpWheelInfoN::from)))
    })
}
