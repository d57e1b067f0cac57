//! Lines for drawing a world.

use super::{
    joint::joint_lines,
    pose::Pose,
    shape::{Shape, ShapeRef},
    space::Space,
    world::World,
};
use crate::{
    foundation::{BodyId, Error, Vector},
    geometry::{Components, Convex, Parts, PlacementOf},
    state::BodyKind,
};
use fp_arena::{AsView, View};

/// A line to draw. `V` is `Vec2` or `Vec3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugLine<V> {
    /// One end, in the world.
    pub start: V,
    /// The other.
    pub end: V,
    /// What it shows, to choose a colour by.
    pub kind: LineKind,
    /// The body that it belongs to; for a contact or a joint, the second.
    pub body: BodyId,
}

/// What a [`DebugLine`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineKind {
    /// A shape of a static body.
    Static,
    /// A shape of a kinematic body.
    Kinematic,
    /// A shape of a dynamic body that is awake.
    Dynamic,
    /// A shape of a dynamic body that sleeps.
    Asleep,
    /// A sensor.
    Sensor,
    /// The normal at a point of contact.
    Contact,
    /// A joint.
    Joint,
}

fn outline<const D: usize, S: Space<D>>(
    parts: Parts<'_, D, S>,
    frame: &PlacementOf<D, S>,
    mut line: impl FnMut(S::Vector, S::Vector),
) {
    let place = |point: Vector<D>| Components::from_vector(frame.apply(point));
    for index in parts.indices() {
        parts.convex_part(index).outline(&mut |start, end| line(place(start), place(end)));
    }
}

impl<const D: usize, S: Space<D>> Shape<D, S> {
    /// Gives `line` the ends of each line of its outline, at `pose`.
    pub fn draw(
        &self,
        pose: Pose<D, S>,
        line: impl FnMut(S::Vector, S::Vector),
    ) -> Result<(), Error> {
        self.parts().map(|parts| outline(parts, &pose.to_placement(), line))
    }
}

impl<const D: usize, S: Space<D>> ShapeRef<'_, D, S> {
    /// Gives `line` the ends of each line of its outline, were its body at `pose`.
    pub fn draw(&self, pose: Pose<D, S>, line: impl FnMut(S::Vector, S::Vector)) {
        outline(self.store.parts(self.store.shape(self.index)), &pose.to_placement(), line);
    }
}

impl<const D: usize, S: Space<D>, A: AsView> World<D, S, A> {
    /// Gives `draw` the outlines of all enabled shapes, and then the contacts and joints.
    pub fn debug_lines(&self, mut draw: impl FnMut(DebugLine<S::Vector>)) {
        (S::compiled().debug_lines)(&self.borrowed(), &mut draw);
    }
}

pub(crate) fn debug_lines<const D: usize, S: Space<D>>(
    world: &World<D, S, View<'_>>,
    draw: &mut dyn FnMut(DebugLine<S::Vector>),
) {
    let store = world.store();
    for shape in world.shapes().filter(|shape| store.owner(shape.index).enabled) {
        let (record, body) = (store.owner(shape.index), shape.body());
        let kind = match record.kind {
            _ if shape.is_sensor() => LineKind::Sensor,
            BodyKind::Static => LineKind::Static,
            BodyKind::Kinematic => LineKind::Kinematic,
            BodyKind::Dynamic if record.is_asleep() => LineKind::Asleep,
            BodyKind::Dynamic => LineKind::Dynamic,
        };
        shape.draw(Pose(record.pose), |start, end| draw(DebugLine { start, end, kind, body }));
    }
    let length = (store.scale.metre / 5).to_fp();
    for contact in world.contacts() {
        let (normal, body) = (contact.normal().to_components(), contact.bodies()[1]);
        for start in contact.points().map(|point| point.position) {
            let end =
                core::array::from_fn(|axis| start.to_components()[axis] + normal[axis] * length);
            draw(DebugLine {
                start,
                end: Components::from_components(end),
                kind: LineKind::Contact,
                body,
            });
        }
    }
    joint_lines(&store, draw);
}
