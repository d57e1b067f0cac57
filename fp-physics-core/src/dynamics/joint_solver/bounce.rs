//! A joint's locks as the rows of an impact, for a tick in which its mechanism may bounce.
//!
//! In the lanes a joint is a damped spring, and takes a few sub-steps to pass on a blow. That would swallow the
//! bounce of all that lies behind it. These rows also take the weight off the spring, which then lifts its load a
//! little. So they are not used for a gentle bounce, which that could keep up for ever.

use super::{
    layout::{Coordinate, Layout, part},
    setup::JointSetup,
};
use crate::{
    collision::Path,
    dynamics::solver::{AngularJacobian, Edge, Impact, ScalarRow, SolverBodies},
    foundation::{Direction, Length, SoftFloat, Unit, Vector},
    geometry::{Dimension, Orientation},
    state::{JointKind, JointOf, Store, clamped_offset, reduced_mass, share},
};

/// A larger mechanism, such as a ragdoll, bounces limb by limb. Its impacts would cost a hundred ticks.
pub(super) const MAX_JOINTS: u32 = 8;

/// With the bodies where they will be at a fraction of the tick.
pub(super) fn impact_of<const D: usize, S: Dimension<D>>(
    store: &Store<'_, D, S>,
    (joint, setup): (&JointOf<D, S>, &JointSetup),
    edge: Edge,
    fraction: Unit,
    solver_bodies: &SolverBodies<D>,
) -> Impact<D> {
    let bodies = joint.bodies.map(|it| store.body(it));
    let poses = bodies
        .map(|it| Path::ahead(store, it).at::<S>(&it.pose, store.mass_properties(it), fraction));
    let anchors = [0, 1].map(|side| poses[side].apply(joint.frames[side].position));
    let sides = [0, 1].map(|side| store.side_at(bodies[side], &poses[side], anchors[side]));
    let (apart, share) =
        (clamped_offset(anchors[0], anchors[1]), share(store, bodies[0], bodies[1]));
    let mut frame = poses[0].rotation.compose(joint.frames[0].rotation);
    if setup.kind == JointKind::Wheel {
        frame = frame.compose(store.options(joint).aim);
    }

    let row = |direction, jacobians| ScalarRow { slots: edge.slots(), direction, jacobians, share };
    // The first body is pushed at this offset from its anchor.
    let along = |direction: Direction<D>, offset: Vector<D>| {
        let points = [offset, Vector::ZERO];
        row(direction, [0, 1].map(|it| AngularJacobian(sides[it].jacobians(points[it], direction))))
    };
    // The arm is the lesser radius of gyration, so that no Jacobian is over 1.
    let inverse = sides[0].greatest_inverse_gyration.max(sides[1].greatest_inverse_gyration);
    let arm = if inverse == SoftFloat::ZERO { Length::ZERO } else { Length::ONE * inverse.recip() };
    let about = |axis: Direction<D>| {
        let jacobians = sides.each_ref().map(|it| AngularJacobian(it.jacobians_of(axis * arm)));
        row(Direction::default(), jacobians)
    };

    let layout = Layout::new::<D>(setup.kind, setup.parts);
    let world = |axis: u8| Direction::axis(usize::from(axis) % D);
    let [low, high] = store.options(joint).limits;
    let is_locked = |&(index, &(_, parts)): &(usize, &(Coordinate, u8))| {
        index < layout.locks || (parts & part::LIMITS != 0 && low == high)
    };
    let locked = layout.rows[..layout.count].iter().enumerate().filter(is_locked);
    let rows = locked.filter_map(|(_, row)| match row.0 {
        Coordinate::Point(axis) => Some(along(world(axis), Vector::ZERO)),
        Coordinate::Slide(axis) => Some(along(frame.rotate_direction(world(axis)), apart)),
        Coordinate::Length => apart.direction().map(|it| along(it, Vector::ZERO)),
        Coordinate::Lean(axis) => Some(about(frame.rotate_direction(world(axis)))),
        Coordinate::Turn(axis) => Some(about(world(axis))),
        Coordinate::Hinge if D == 2 => Some(about(world(0))),
        Coordinate::Hinge => Some(about(frame.rotate_direction(world(0)))),
        Coordinate::Twist | Coordinate::Swing => None,
    });
    Impact::joint(edge, reduced_mass(store, bodies), rows, solver_bodies)
}
