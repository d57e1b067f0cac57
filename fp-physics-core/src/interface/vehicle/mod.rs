//! Vehicles: a body on wheels that are casts. Before each step, the wheels find the ground and push on both.

mod builder;
mod steering;
mod suspension;
mod tyres;

pub use builder::{Vehicle, Wheel};

use super::{pose::Pose, space::Space, world::World};
use crate::{
    collision::Hook,
    foundation::{BodyId, Error, Length, ShapeId, SoftFloat, Vector, require},
    geometry::{Orientation, Placement},
    state::{
        AppliedForce, BodyKind, Controls, Editor, MAX_WHEELS, Physics, Stage, StepStats,
        VehicleRecord, WheelRecord,
    },
    step::step,
};
use core::borrow::{Borrow, BorrowMut};
use fp_arena::{Arena, AsView, Map, View};
use fp_math::Fp;
use smallvec::SmallVec;
use suspension::{WheelContact, find_ground};
use tyres::WheelSolver;

/// Ticks between two looks at the ground under a sleeping vehicle, whose box does not reach down to it.
const SLEEPING_PERIOD: u64 = 8;

type Wheels = SmallVec<[WheelRecord; 4]>;

/// A wheel as the last step left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WheelState<const D: usize, S: Space<D>> {
    /// Of its hub in the world, steered and rolled. In 3D its axle is along z.
    pub pose: Pose<D, S>,
    /// As it was given.
    pub radius: Fp,
    /// How far its hub is above its place at rest.
    pub compression: Fp,
    /// What it stands on, if anything.
    pub ground: Option<ShapeId>,
    /// The force with which it presses on that.
    pub load: Fp,
    /// Whether it is asked for more grip than it has.
    pub is_skidding: bool,
}

fn find_vehicle<const D: usize, S: Space<D>>(
    physics: &Physics<D, S>,
    view: View<'_>,
    body: BodyId,
) -> Result<(u32, VehicleRecord), Error> {
    let index = physics.find_body(view, body)?;
    let record = view.get(physics.vehicles).get(&index);
    Ok((index, *record.ok_or_else(|| Error::invalid("the body is not a vehicle"))?))
}

fn wheels_of<const D: usize, S: Space<D>>(
    physics: &Physics<D, S>,
    view: View<'_>,
    index: u32,
) -> Wheels {
    (0..MAX_WHEELS)
        .map_while(|wheel| view.get(physics.wheels).get(&[index, wheel]).copied())
        .collect()
}

impl<const D: usize, S: Space<D>, A: AsView> World<D, S, A> {
    /// The wheels of a vehicle, in the order in which they were given.
    pub fn wheels(
        &self,
        body: BodyId,
    ) -> Result<impl Iterator<Item = WheelState<D, S>> + use<D, S, A>, Error> {
        let (store, (index, _)) = (self.store(), find_vehicle(&self.physics, self.view(), body)?);
        let (chassis, scale) = (*store.body(index), *store.scale);
        let mass_rate =
            store.mass_properties(&chassis).mass * SoftFloat::from_int(scale.tick_rate.into());
        Ok(wheels_of(&self.physics, self.view(), index).into_iter().map(move |wheel| {
            let turn = |axis: usize, angle: Fp| {
                S::Orientation::from_turn(Vector::from_fn(|it| {
                    Length::from_fp(if it == axis { angle } else { Fp::ZERO })
                }))
            };
            let rotation = if D == 2 {
                turn(0, -wheel.angle)
            } else {
                turn(1, wheel.steering).compose(turn(2, -wheel.angle))
            };
            let position = suspension::hub_at(&wheel, wheel.compression);
            WheelState {
                pose: Pose(chassis.pose.compose(&Placement { position, rotation })),
                radius: wheel.radius,
                compression: wheel.compression,
                ground: Some(wheel.ground).filter(|&it| it != ShapeId::default()),
                load: (scale.per_second(wheel.impulses[0].0.into()).to_soft_float() * mass_rate)
                    .to_fp(),
                is_skidding: wheel.is_skidding,
            }
        }))
    }
}

impl<const D: usize, S: Space<D>, A: BorrowMut<Arena>> World<D, S, A> {
    /// Puts a dynamic body on wheels, in place of any that it had. They go when the body does.
    pub fn add_vehicle(
        &mut self,
        body: BodyId,
        vehicle: impl Borrow<Vehicle<D, S>>,
    ) -> Result<(), Error> {
        let (physics, mut editor) = (self.physics, self.editor());
        let index = physics.find_body(editor.arena.view(), body)?;
        require(editor.body(index).kind == BodyKind::Dynamic, "a vehicle must be a dynamic body")?;
        let (record, wheels) = vehicle.borrow().records(&editor.arena[physics.scale])?;
        let bytes = wheels.len() * Map::<[u32; 2], WheelRecord>::ENTRY_BYTES;
        editor.arena.ensure_room(bytes + Map::<u32, VehicleRecord>::ENTRY_BYTES)?;
        editor.remove_vehicle(index);
        physics.vehicles.insert(editor.arena, index, record)?;
        for (wheel, number) in wheels.into_iter().zip(0..) {
            physics.wheels.insert(editor.arena, [index, number], wheel)?;
        }
        editor.wake(index);
        Ok(())
    }

    /// Takes a vehicle's wheels off. The body stays.
    pub fn remove_vehicle(&mut self, body: BodyId) -> Result<(), Error> {
        let mut editor = self.editor();
        let (index, _) = find_vehicle(editor.physics, editor.arena.view(), body)?;
        editor.remove_vehicle(index);
        editor.wake(index);
        Ok(())
    }

    /// Sets a vehicle's controls, for this step and those after it. A change wakes it.
    pub fn drive(&mut self, body: BodyId, controls: Controls) -> Result<(), Error> {
        let mut editor = self.editor();
        let (index, record) = find_vehicle(editor.physics, editor.arena.view(), body)?;
        controls.check()?;
        if controls != record.controls {
            editor.physics.vehicles.insert(
                editor.arena,
                index,
                VehicleRecord { controls, ..record },
            )?;
            editor.wake(index);
        }
        Ok(())
    }
}

/// A whole step.
pub(crate) fn drive_and_step<const D: usize, S: Space<D>>(
    physics: &Physics<D, S>,
    arena: &mut Arena,
    hook: Hook<'_, D>,
    finished: &mut dyn FnMut(Stage),
) -> StepStats {
    let has_room =
        arena.get(physics.vehicles).is_empty() || push_vehicles(&mut Editor { physics, arena });
    let mut stats = step(physics, arena, hook, finished);
    stats.is_arena_full |= !has_room;
    stats
}

/// Gives each vehicle, and what it stands on, the forces of its wheels for the coming step. Returns whether the
/// arena had room for them.
#[inline(never)]
fn push_vehicles<const D: usize, S: Space<D>>(editor: &mut Editor<'_, D, S>) -> bool {
    let physics = editor.physics;
    let (mut solver, mut has_room) = (editor.arena.take_scratch::<WheelSolver<D>>(), true);
    for place in 0..editor.arena.get(physics.vehicles).len() {
        let (store, vehicles) = (editor.store(), editor.arena.get(physics.vehicles));
        let (index, vehicle) = (vehicles.keys()[place], vehicles.values()[place]);
        let chassis = store.body(index);
        let is_due =
            chassis.is_awake() || editor.arena[physics.tick].is_multiple_of(SLEEPING_PERIOD);
        if !(chassis.is_movable() && chassis.enabled && is_due) {
            continue;
        }
        let mut wheels = wheels_of(physics, store.view, index);
        let contacts: SmallVec<[Option<WheelContact<D>>; 4]> = wheels
            .iter()
            .map(|wheel| find_ground((physics, &store), index, &vehicle, wheel))
            .collect();
        let has_moved = |(wheel, contact): (&WheelRecord, &Option<WheelContact<D>>)| {
            let compression = contact.map_or(-vehicle.travel, |it| it.compression);
            Length::from_fp(compression - wheel.compression).abs() > store.scale.slop
        };
        if chassis.is_asleep() && !wheels.iter().zip(&contacts).any(has_moved) {
            continue;
        }
        // A kinematic body wakes only what has a contact with it.
        let is_carried =
            contacts.iter().flatten().any(|it| store.owner(it.shape).kind == BodyKind::Kinematic);
        let is_restless =
            chassis.is_asleep() || is_carried || vehicle.controls.throttle != Fp::ZERO;

        steering::steer::<D>(
            &vehicle,
            &mut wheels,
            tyres::forward_speed(&store, chassis),
            store.scale,
        );
        let forces: SmallVec<[AppliedForce<D>; 2]> =
            solver.solve(&store, (index, &vehicle), &mut wheels, &contacts).collect();
        for (wheel, number) in wheels.into_iter().zip(0..) {
            has_room &= physics.wheels.insert(editor.arena, [index, number], wheel).is_ok();
        }
        for force in forces {
            has_room &= physics.forces.push(editor.arena, force).is_ok();
            if is_restless || editor.body(force.body.index()).is_asleep() {
                editor.wake(force.body.index());
            }
        }
    }
    editor.arena.put_scratch(solver);
    has_room
}
