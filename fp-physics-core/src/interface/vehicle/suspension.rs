//! Where a wheel meets the ground.

use crate::{
    foundation::{Direction, Length, Unit, Vector},
    geometry::{Filter, Material, Orientation, Separation},
    interface::{
        query::{PartHit, QueryShape},
        space::Space,
    },
    state::{Physics, Store, VehicleRecord, WheelRecord},
};
use fp_math::Fp;

/// The cosine of 72°. A surface that is steeper to the chassis than this is a wall, and left to its shapes.
const STEEPEST: Unit = Unit::per_mille(300);
/// The cosine of 8°. A wheel that is met at more than this may be on an edge.
const SQUARE: Unit = Unit::per_mille(990);

#[derive(Clone, Copy)]
pub(super) struct WheelContact<const D: usize> {
    pub shape: u32,
    pub part: u32,
    /// In the world.
    pub point: Vector<D>,
    pub normal: Direction<D>,
    /// It may pass the travel.
    pub compression: Fp,
    /// Whether it is on a movable body that lies on immovable ground.
    pub is_supported: bool,
}

/// In the chassis's frame.
pub(super) fn hub_at<const D: usize>(wheel: &WheelRecord, compression: Fp) -> Vector<D> {
    Vector::from_fn(|axis| {
        Length::from_fp(wheel.hub[axis] + if axis == 1 { compression } else { Fp::ZERO })
    })
}

/// Casts down from the top of the wheel's travel. It meets what the chassis's first shape would.
pub(super) fn find_ground<const D: usize, S: Space<D>>(
    world @ (_, store): (&Physics<D, S>, &Store<'_, D, S>),
    chassis: u32,
    vehicle: &VehicleRecord,
    wheel: &WheelRecord,
) -> Option<WheelContact<D>> {
    let body = store.body(chassis);
    let filter = store
        .shapes_of(body)
        .next()
        .map_or(Filter::default(), |it| store.material(store.shape(it)).filter);
    let (up, top) = (
        body.pose.rotation.rotate_direction(Direction::UP),
        body.pose.apply(hub_at(wheel, vehicle.travel)),
    );
    let radius = Length::from_fp(wheel.radius);
    let (clearance, ray) =
        if vehicle.has_round_wheels { (radius, Length::ZERO) } else { (Length::ZERO, radius) };
    let is_ground = |found: &PartHit<D>| {
        let (normal, rotation) = (found.separation.normal, store.owner(found.shape).pose.rotation);
        let solid_side = store.part(found.shape, found.part).material.solid_side();
        normal.dot(up) >= STEEPEST
            && solid_side.is_none_or(|side| {
                found.distance > Length::ZERO
                    && rotation.rotate_direction(side).dot(normal) >= Unit::HALF
            })
    };
    let cast = |origin: Vector<D>, distance: Length, clearance: Length, finds_movable: bool| {
        let (mut first, accepts) = (None, |shape: u32, it: &Material| {
            !it.sensor
                && it.filter.meets(filter)
                && (finds_movable || !store.owner(shape).is_movable())
                && store.may_collide(chassis, store.shape(shape).body)
        });
        QueryShape::point_at(origin).cast(world, (-up, distance), clearance, accepts, |found| {
            is_ground(&found).then(|| found.keep_nearer(&mut first)).is_some()
        });
        first
    };
    let PartHit { distance, shape, part, separation } =
        cast(top, Length::from_fp(vehicle.travel * 2) + ray, clearance, true)?;
    let Separation { point, mut normal, .. } = separation;
    // A ball that is past the end of its travel starts in the ground.
    let distance = distance + (separation.distance - clearance).clamp(-clearance, Length::ZERO);
    let margin = store.scale.margin();
    // An edge or a stone is no ramp: at speed, its normal would throw the vehicle. A ramp goes on for a wheel's radius.
    if normal.dot(up) < SQUARE {
        let uphill =
            (up * radius).across(normal).direction().map_or(Vector::ZERO, |it| it * radius);
        let ramp = cast(point + uphill + up * (margin * 2), margin * 4, Length::ZERO, true);
        normal = ramp.map_or(up, |_| normal);
    }
    let (ground, compression) = (store.owner(shape), vehicle.travel + (ray - distance).to_fp());
    let is_supported = ground.is_movable()
        && cast(point, store.mass_properties(ground).inner * 2 + margin * 2, Length::ZERO, false)
            .is_some();
    Some(WheelContact { shape, part, point, normal, compression, is_supported })
}
