//! The impulses of a vehicle's wheels over one tick, by a few Gauss-Seidel passes.
//!
//! A wheel has three rows, in the terms of [`ContactRows`](crate::geometry::ContactRows), with the speed `u` that
//! each would have at the end of the tick:
//!
//! ```text
//! suspension  λn = spring - damping × u, at least 0, and enough to stop the hub at the end of its travel
//! drive       u = 0, with λ within the engine's impulse ± the brake's
//! side        u + λ × speed / (stiffness × λn) = 0, which makes the force follow the slip angle
//! ```
//!
//! The last two together are held to `grip × λn`.

use super::suspension::WheelContact;
use crate::{
    dynamics::{AngularJacobian, ScalarRow, Velocities},
    foundation::{
        Coefficient, Direction, Length, SoftFloat, Speed, Unit, Vector, round_shift, spin_axes,
    },
    geometry::{Dimension, Material, Orientation},
    state::{AppliedForce, BodyOf, Store, VehicleRecord, WheelRecord, share},
};
use alloc::vec::Vec;
use core::array;
use fp_math::{
    Fp,
    precise::{sin_cos, sqrt_u64},
};
use smallvec::SmallVec;

const PASSES: usize = 3;
/// The least part of a change of speed that the chassis takes. Ground that is lighter still gets less than the full
/// reaction, which would fling a pebble away.
const LEAST_SHARE: Unit = Unit(Unit::ONE.0 / 64);
/// The same on ground that lies on something firm, and so gives way less than its mass says.
const LEAST_SUPPORTED_SHARE: Unit = Unit(Unit::ONE.0 / 4);
/// The part of the load that the tyres at their limit may move from one end of a vehicle to the other, and from one
/// side. With more of the first, braking in a bend would spin it.
const MAX_TRANSFER: [Unit; 2] = [Unit::per_mille(500), Unit::per_mille(700)];
/// The top speed forward over that in reverse.
const REVERSE_RATIO: i64 = 4;
/// The side force over the load, for each radian of slip: of a steered wheel, and of another. The steered ones
/// give way first, so that a vehicle runs wide and does not spin.
const STIFFNESSES: [i64; 2] = [15, 25];
const STEERED_GRIP: Unit = Unit::per_mille(940);
/// What is left of a locked wheel's grip at speed.
const LOCKED_GRIP: Unit = Unit::per_mille(600);
/// Over the load.
const ROLLING_RESISTANCE: Unit = Unit::per_mille(15);

const SUSPENSION: usize = 0;
const DRIVE: usize = 1;
const SIDE: usize = 2;

/// A wheel on the ground. Speeds and impulses are raw.
struct Tyre<const D: usize> {
    wheel: usize,
    rows: [ScalarRow<D>; 3],
    masses: [SoftFloat; 3],
    /// A conveyor's speed along each row.
    surface: [i64; 3],
    impulses: [i64; 3],
    spring: i64,
    damping: SoftFloat,
    /// The part of its error that a pass takes from the suspension.
    gain: SoftFloat,
    /// The least `u` that the end of the travel allows.
    stop: i64,
    engine: i64,
    brake: Unit,
    grip: Coefficient,
    side_grip: Unit,
    compliance: SoftFloat,
    /// Whether the side force comes first when there is not grip for both.
    holds_line: bool,
    is_skidding: bool,
}

fn part_of(value: i64, part: Unit) -> i64 {
    round_shift(value * i64::from(part.0), Unit::BITS)
}

impl<const D: usize> Tyre<D> {
    fn speed(&self, row: usize, velocities: &Velocities<D>) -> i64 {
        self.rows[row].speed(velocities) - self.surface[row]
    }

    fn set(&mut self, row: usize, impulse: i64, velocities: &mut Velocities<D>) {
        let change = i64::from(Speed::clamped(impulse).0) - self.impulses[row];
        if change != 0 {
            self.impulses[row] += change;
            self.rows[row].apply(velocities, change);
        }
    }

    fn solve_suspension(&mut self, velocities: &mut Velocities<D>) {
        let (speed, old) = (self.speed(SUSPENSION, velocities), self.impulses[SUSPENSION]);
        let sprung = old + self.gain.scale(self.spring - self.damping.scale(speed) - old);
        let stopped = old + self.masses[SUSPENSION].scale(self.stop - speed);
        self.set(SUSPENSION, sprung.max(stopped).max(0), velocities);
    }

    fn solve_grip(&mut self, velocities: &mut Velocities<D>) {
        let [load, drive, side] = self.impulses;
        let limit = i64::from(
            Speed::clamped(round_shift(load * i64::from(self.grip.0), Coefficient::BITS)).0,
        );
        let brake = part_of(limit, self.brake) + part_of(load, ROLLING_RESISTANCE);
        let drive = (drive - self.masses[DRIVE].scale(self.speed(DRIVE, velocities)))
            .clamp(self.engine - brake, self.engine + brake);
        let side = match D {
            2 => 0,
            _ => {
                side - self.masses[SIDE]
                    .scale(self.speed(SIDE, velocities) + self.compliance.scale(side))
            }
        };
        let side_limit = part_of(limit, self.side_grip);
        let mut held = [drive.clamp(-limit, limit), side.clamp(-side_limit, side_limit)];
        let [along, across] = held.map(|it| it * it);
        if along + across > limit * limit {
            if self.holds_line {
                held[0] = held[0].signum() * sqrt_u64((limit * limit - across) as u64) as i64;
            } else {
                let length = sqrt_u64((along + across) as u64) as i64;
                held = held.map(|it| it * limit / length);
            }
        }
        self.is_skidding = held != [drive, side];
        self.set(DRIVE, held[0], velocities);
        self.set(SIDE, held[1], velocities);
    }
}

/// In the game's units a second.
pub(super) fn forward_speed<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    chassis: &BodyOf<D, S>,
) -> Fp {
    store
        .velocity(chassis)
        .along(chassis.pose.rotation.rotate_direction(Direction::axis(0)))
        .to_fp()
}

/// What is the same for all of a vehicle's wheels, as changes of the chassis's velocity in a tick.
struct Chassis<'a, const D: usize, S: Dimension<D>> {
    store: &'a Store<'a, D, S>,
    body: &'a BodyOf<D, S>,
    vehicle: &'a VehicleRecord,
    gravity: [i64; D],
    /// Each wheel's part of the weight, raw.
    preload: i64,
    /// From a compression to game units a second.
    stiffness: SoftFloat,
    damping: SoftFloat,
    /// Of each driven wheel, raw.
    engine: i64,
    tyre: Material,
    /// Of mass, in the world.
    centre: Vector<D>,
    up: Direction<D>,
    /// From the centre of mass to the nearer end of the wheelbase, and of the track.
    stance: [Length; 2],
}

impl<'a, const D: usize, S: Dimension<D>> Chassis<'a, D, S> {
    fn new(
        store: &'a Store<'a, D, S>,
        index: u32,
        vehicle: &'a VehicleRecord,
        wheels: &[WheelRecord],
    ) -> Self {
        let (body, scale) = (store.body(index), store.scale);
        let gravity_scale =
            store.body_settings(body).gravity_scale.raw() * i64::from(scale.sub_steps);
        let gravity = array::from_fn(|axis| {
            i64::from(
                Speed::clamped(round_shift(i64::from(scale.gravity[axis].0) * gravity_scale, 16)).0,
            )
        });
        let (tick, count) = (SoftFloat::ratio(1, scale.tick_rate.into()), wheels.len() as i64);
        let (rate, each) = (
            (SoftFloat::PI * SoftFloat::from_fp(vehicle.hertz)).shifted(1),
            tick / SoftFloat::from_int(count),
        );
        let driven = wheels.iter().filter(|it| it.is_driven).count().max(1) as i64;
        let push = Length::from_fp(vehicle.controls.throttle * vehicle.acceleration) * tick;
        let mut tyre = Material::default();
        tyre.set_friction(vehicle.friction);
        let centre = store.centre(body);
        let own_centre = body.pose.unapply(centre);
        let stance = [0, D - 1].map(|axis| {
            let arms = wheels.iter().map(|it| Length::from_fp(it.hub[axis]) - own_centre[axis]);
            let [ahead, behind] = arms
                .fold([Length::ZERO; 2], |[ahead, behind], it| [ahead.max(it), behind.max(-it)]);
            ahead.min(behind)
        });
        Self {
            centre,
            up: body.pose.rotation.rotate_direction(Direction::UP),
            stance,
            store,
            body,
            vehicle,
            gravity,
            preload: Vector(gravity.map(Length)).length().0 / count,
            stiffness: rate * rate * each,
            damping: rate
                * (SoftFloat::from_fp(vehicle.damping_ratio).shifted(1) + rate * tick)
                * each,
            engine: scale.speed_of(push) / driven,
            tyre,
        }
    }

    /// The directions of the three rows.
    fn directions(&self, wheel: &WheelRecord, normal: Direction<D>) -> [Direction<D>; 3] {
        let mut heading = Direction::axis(0);
        if wheel.steering != Fp::ZERO {
            let (sine, cosine) = sin_cos(Length::from_fp(wheel.steering).0);
            (heading[0], heading[D - 1]) = (Unit(cosine), -Unit(sine));
        }
        let heading = self.body.pose.rotation.rotate_direction(heading);
        let forward = (heading * Length::ONE).across(normal).direction().unwrap_or(heading);
        [
            normal,
            forward,
            if D == 3 { Direction(forward.cross(normal)) } else { Direction::default() },
        ]
    }

    /// From a point of contact to where a row acts on the chassis: high enough that the grip alone cannot overturn it.
    fn raised(&self, row: usize, point: Vector<D>, grip: Coefficient) -> Vector<D> {
        if row == SUSPENSION || self.vehicle.can_tip || grip == Coefficient::ZERO {
            return Vector::ZERO;
        }
        let lever = self.stance[row - DRIVE]
            * MAX_TRANSFER[row - DRIVE]
            * SoftFloat::ratio(Coefficient::ONE.0.into(), grip.0.into());
        self.up * ((self.centre - point).along(self.up) - lever).max(Length::ZERO)
    }

    /// `lift` is the compression that the spring and the anti-roll bar answer to together. The ground is in `slot`.
    fn tyre(
        &self,
        (number, wheel): (usize, &WheelRecord),
        (contact, lift): (&WheelContact<D>, Fp),
        slot: u32,
        velocities: &Velocities<D>,
    ) -> Tyre<D> {
        let (&Self { store, body, vehicle, .. }, scale) = (self, self.store.scale);
        let (ground, material) =
            (store.owner(contact.shape), store.part(contact.shape, contact.part).material);
        let share = share(store, ground, body).min(
            Unit::ONE - if contact.is_supported { LEAST_SUPPORTED_SHARE } else { LEAST_SHARE },
        );
        let per_chassis = if share == Unit::ZERO {
            SoftFloat::ONE
        } else {
            (Unit::ONE - share).to_soft_float().recip()
        };
        let sides = [
            ground.is_simulated().then(|| store.side(ground, contact.point)),
            Some(store.side(body, contact.point)),
        ];
        let (grip, directions) =
            (self.tyre.friction_with(material), self.directions(wheel, contact.normal));
        let rows: [_; 3] = array::from_fn(|row| {
            let (direction, points) =
                (directions[row], [Vector::ZERO, self.raised(row, contact.point, grip)]);
            let jacobians = |side: usize| {
                sides[side].map(|it| AngularJacobian(it.jacobians(points[side], direction)))
            };
            ScalarRow {
                slots: [slot, 0],
                direction,
                jacobians: [0, 1].map(|side| jacobians(side).unwrap_or_default()),
                share,
            }
        });
        let mut surface = [0; 3];
        if material.surface_velocity != [Fp::ZERO; 3] {
            let belt = ground
                .pose
                .rotation
                .rotate(Vector::from_fn(|axis| Length::from_fp(material.surface_velocity[axis])));
            surface = array::from_fn(|row| {
                if row == SUSPENSION { 0 } else { scale.speed_of(belt.along(rows[row].direction)) }
            });
        }
        let mut masses = rows.map(|it| it.mass());
        let spring = self.preload + scale.speed_of(Length::from_fp(lift) * self.stiffness);
        let (spring, damping) = (per_chassis.scale(spring), self.damping * per_chassis);
        let gap =
            Length::from_fp(vehicle.travel - contact.compression) * i64::from(scale.tick_rate);

        let speed = rows[DRIVE].speed(velocities) - surface[DRIVE];
        let stiffness = STIFFNESSES[usize::from(!wheel.is_steered)]
            * spring.max(per_chassis.scale(self.preload) / 4).max(1);
        let compliance = SoftFloat::ratio(speed.abs(), stiffness);
        masses[SIDE] = masses[SIDE] / (SoftFloat::ONE + compliance * masses[SIDE]);
        let is_at_top_speed = speed * (if self.engine < 0 { -REVERSE_RATIO } else { 1 })
            >= scale.speed_of(Length::from_fp(vehicle.top_speed));
        let is_locked = vehicle.controls.handbrake && !wheel.is_steered;
        let is_sliding = is_locked && speed.abs() > scale.speed_of(scale.metre * 2);
        Tyre {
            wheel: number,
            rows,
            masses,
            surface,
            impulses: [0; 3],
            spring,
            damping,
            gain: masses[SUSPENSION] / (masses[SUSPENSION] + damping),
            // A hub that is past its stop is eased back.
            stop: scale.speed_of(if gap < Length::ZERO {
                (-gap / 4).min(scale.metre)
            } else {
                -gap
            }),
            engine: if wheel.is_driven && !is_at_top_speed && !is_locked {
                per_chassis.scale(self.engine)
            } else {
                0
            },
            brake: if is_locked { Unit::ONE } else { Unit::from_fp(vehicle.controls.brake) },
            grip: if is_sliding {
                Coefficient(part_of(grip.0.into(), LOCKED_GRIP) as i32)
            } else {
                grip
            },
            side_grip: if wheel.is_steered { STEERED_GRIP } else { Unit::ONE },
            compliance,
            holds_line: !wheel.is_steered && !is_locked,
            is_skidding: false,
        }
    }
}

/// Working memory.
#[derive(Default)]
pub(super) struct WheelSolver<const D: usize> {
    /// By slot: the chassis, and then what it stands on.
    bodies: Vec<u32>,
    velocities: Velocities<D>,
    /// What they would come to without the wheels.
    unpushed: Velocities<D>,
    tyres: Vec<Tyre<D>>,
}

impl<const D: usize> WheelSolver<D> {
    /// Updates the wheels, and gives the force on each movable body.
    pub(super) fn solve<'a, S: Dimension<D>>(
        &'a mut self,
        store: &'a Store<'a, D, S>,
        (index, vehicle): (u32, &VehicleRecord),
        wheels: &mut [WheelRecord],
        contacts: &[Option<WheelContact<D>>],
    ) -> impl Iterator<Item = AppliedForce<D>> + use<'a, D, S> {
        let chassis = Chassis::new(store, index, vehicle, wheels);
        self.load_bodies(&chassis, index, contacts);
        for (wheel, contact) in wheels.iter_mut().zip(contacts) {
            wheel.compression = contact.map_or(-vehicle.travel, |it| it.compression);
        }
        self.add_tyres(&chassis, wheels, contacts);
        self.warm_start(wheels);
        for _ in 0..PASSES {
            self.tyres.iter_mut().for_each(|it| it.solve_suspension(&mut self.velocities));
            self.tyres.iter_mut().for_each(|it| it.solve_grip(&mut self.velocities));
        }
        self.store_wheels(store, wheels, contacts);

        let movable =
            self.bodies.iter().zip(0..).filter(|&(&body, _)| store.body(body).is_movable());
        movable.map(|(&body, slot)| {
            let change = |word: usize| {
                let change = i64::from(self.velocities.words(slot)[word])
                    - i64::from(self.unpushed.words(slot)[word]);
                Speed::clamped(change / i64::from(store.scale.sub_steps))
            };
            let spin =
                array::from_fn(
                    |axis| if axis < spin_axes(D) { change(D + axis) } else { Speed::ZERO },
                );
            AppliedForce { body: store.body_id(body), velocity: array::from_fn(change), spin }
        })
    }

    fn load_bodies<S: Dimension<D>>(
        &mut self,
        chassis: &Chassis<'_, D, S>,
        index: u32,
        contacts: &[Option<WheelContact<D>>],
    ) {
        self.bodies.clear();
        self.bodies.push(index);
        for body in contacts.iter().flatten().map(|it| chassis.store.shape(it.shape).body) {
            self.bodies.extend((!self.bodies.contains(&body)).then_some(body));
        }
        self.velocities.reset(self.bodies.len());
        for (body, slot) in
            self.bodies.iter().map(|&it| chassis.store.body(it)).zip(0..).filter(|it| !it.0.frozen)
        {
            let words = Velocities::pack(body.velocity, body.spin);
            self.velocities
                .words_mut(slot)
                .copy_from_slice(&words.as_flattened()[..Velocities::<D>::WORDS]);
        }
        for (word, gravity) in self.velocities.words_mut(0).iter_mut().zip(chassis.gravity) {
            *word = Speed::clamped(i64::from(*word) + gravity).0;
        }
        self.unpushed.quads.clone_from(&self.velocities.quads);
    }

    fn add_tyres<S: Dimension<D>>(
        &mut self,
        chassis: &Chassis<'_, D, S>,
        wheels: &[WheelRecord],
        contacts: &[Option<WheelContact<D>>],
    ) {
        self.tyres.clear();
        for (number, (wheel, contact)) in wheels.iter().zip(contacts).enumerate() {
            let Some(contact) = contact else { continue };
            let [x, y, z] = wheel.hub;
            let opposite = wheels.iter().find(|it| it.hub == [x, y, -z]).unwrap_or(wheel);
            let lift = wheel.compression
                + (wheel.compression - opposite.compression) * chassis.vehicle.anti_roll;
            let ground = chassis.store.shape(contact.shape).body;
            let slot = self.bodies.iter().position(|&it| it == ground).unwrap_or(0) as u32;
            self.tyres.push(chassis.tyre((number, wheel), (contact, lift), slot, &self.velocities));
        }
    }

    /// Movable ground is taken to be held up under the last load, so only a change of that moves it here.
    fn warm_start(&mut self, wheels: &[WheelRecord]) {
        for tyre in &mut self.tyres {
            let (last, ScalarRow { share, slots: [ground, _], .. }) =
                (wheels[tyre.wheel].impulses, tyre.rows[0]);
            if share == Unit::ZERO {
                (0..D).for_each(|row| tyre.set(row, last[row].0.into(), &mut self.velocities));
                continue;
            }
            let before = SmallVec::<[i32; 8]>::from_slice(self.velocities.words(ground));
            let load =
                (i64::from(last[SUSPENSION].0) << Unit::BITS) / i64::from((Unit::ONE - share).0);
            tyre.set(SUSPENSION, load, &mut self.velocities);
            let words =
                self.velocities.words_mut(ground).iter_mut().zip(self.unpushed.words_mut(ground));
            for ((word, unpushed), before) in words.zip(before) {
                *unpushed = unpushed.saturating_sub(core::mem::replace(word, before) - before);
            }
        }
    }

    fn store_wheels<S: Dimension<D>>(
        &self,
        store: &Store<'_, D, S>,
        wheels: &mut [WheelRecord],
        contacts: &[Option<WheelContact<D>>],
    ) {
        for (wheel, contact) in wheels.iter_mut().zip(contacts) {
            wheel.ground = contact.map(|it| store.shape_id(it.shape)).unwrap_or_default();
            (wheel.impulses, wheel.is_skidding) = ([Speed::ZERO; 3], false);
        }
        for tyre in &self.tyres {
            let (wheel, scale) = (&mut wheels[tyre.wheel], store.scale);
            wheel.impulses =
                tyre.impulses.map(|it| Speed::clamped(part_of(it, Unit::ONE - tyre.rows[0].share)));
            wheel.is_skidding = tyre.is_skidding;
            let rolled = scale.per_second(tyre.speed(DRIVE, &self.velocities)).to_fp()
                / scale.tick_rate as i32;
            wheel.angle =
                (wheel.angle + rolled / wheel.radius + Fp::PI).rem_euclid(Fp::TAU) - Fp::PI;
        }
    }
}
