//! An upper bound on the energy that a joint's motor and spring can give in a tick.

use crate::{
    foundation::{Direction, Length, SoftFloat, Speed, Vector, spin_axes},
    geometry::{Dimension, Orientation},
    state::{JointKind, JointOf, Store, clamped_offset, hinge_angle, slide_axis},
};

/// In kilograms times raw speeds squared.
pub(crate) fn available_energy<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
    counts_spring: bool,
) -> SoftFloat {
    let (options, scale) = (store.options(joint), store.scale);
    // A motor pushes only until it has reached its speed.
    let power =
        SoftFloat::from_fp(options.max_force) * SoftFloat::from_fp(options.motor_speed).abs();
    let mut energy = power / SoftFloat::from_int(scale.tick_rate.into());
    if counts_spring && options.has_spring() {
        let rate = (SoftFloat::PI * SoftFloat::from_fp(options.hertz)).shifted(1);
        let (error, is_angular) = spring_error(store, joint);
        let speed = rate * error;
        let stored = (inertia_bound(store, joint, is_angular) * speed * speed).shifted(-1);
        // It takes a part of a cycle to let go. The factor allows for levers, and for bodies that are under way.
        let tick = SoftFloat::from_int(scale.tick_rate.into()).recip();
        let mut part = (rate * tick).shifted(2).min(SoftFloat::ONE);
        if !is_angular && options.kind != JointKind::Target {
            // One that a load holds still gives nothing. The factor lets it double its speed.
            part = part.min((sliding_speed(store, joint) * tick / error.abs()).shifted(2));
        }
        energy = energy + stored * part;
    }
    energy.shifted(2 * (Speed::BITS as i32 - scale.unit_bits as i32))
}

/// How far the spring is from its rest, or a little more, and whether that is an angle.
fn spring_error<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
) -> (SoftFloat, bool) {
    let (options, [a, b]) = (store.options(joint), store.joint_frames(joint));
    let (apart, rest) = (clamped_offset(a.position, b.position), Length::from_fp(options.rest));
    let (position, is_angular) = match options.kind {
        JointKind::Weld | JointKind::Spherical if D == 3 => {
            // An angle is at most π times the sine of its half.
            let error = a.rotation.compose(options.aim).inverse().compose(b.rotation);
            let sines = Vector::<D>::from_fn(|axis| Length::ONE * error.components()[axis]);
            return (SoftFloat::PI * sines.length().to_soft_float(), true);
        }
        JointKind::Revolute | JointKind::Weld => {
            (hinge_angle([a.rotation, b.rotation], joint.angle), true)
        }
        kind @ (JointKind::Prismatic | JointKind::Wheel) => {
            (apart.along(a.rotation.rotate_direction(Direction::axis(slide_axis(kind)))), false)
        }
        _ => (apart.length(), false),
    };
    ((position - rest).to_soft_float(), is_angular)
}

/// How fast the second anchor moves against the first body, in game units a second.
fn sliding_speed<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
) -> SoftFloat {
    let [a, b] = store.joint_frames(joint).map(|it| it.position);
    let points = [if store.options(joint).kind == JointKind::Distance { a } else { b }, b];
    let [first, second] = [0, 1].map(|side| {
        let body = store.body(joint.bodies[side]);
        store.velocity_at(body, clamped_offset(store.centre(body), points[side]))
    });
    (second - first).length_bound().to_soft_float()
}

/// At least the effective mass of the spring's row: that of the two bodies, each turning about its anchor.
fn inertia_bound<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    joint: &JointOf<D, S>,
    is_angular: bool,
) -> SoftFloat {
    let inertia = |side: usize| {
        let body = Some(store.body(joint.bodies[side])).filter(|it| it.is_movable())?;
        let properties = store.mass_properties(body);
        if !is_angular {
            return Some(properties.mass);
        }
        let inverses = properties.inverse_gyration[..spin_axes(D)].iter();
        let gyration = inverses.filter(|it| !it.is_zero()).min()?.recip();
        let arm = (joint.frames[side].position - properties.centre).length().to_soft_float();
        Some(properties.mass * (gyration * gyration + arm * arm))
    };
    (0..2).filter_map(inertia).map(SoftFloat::recip).sum::<SoftFloat>().recip()
}
