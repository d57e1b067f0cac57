//! When two moving parts first meet, by conservative advancement.

use super::path::Path;
use crate::{
    foundation::{Direction, Length, Unit, Vector},
    geometry::{
        Approach, Convex, ConvexOf, Dimension, Geometry, Orientation, Placement, PlacementOf,
        Separation,
    },
    state::{BodyOf, MassPropertiesOf, Store},
};

/// The least part of a tick by which a shape that turns advances, unless its shift alone would meet the
/// other sooner: if it is thin, and if it is thick. The bound on turning is loose, and would hold a spinning
/// wheel to a crawl.
const MIN_TURNING_STEPS: [Unit; 2] = [Unit::per_mille(62), Unit::per_mille(250)];
/// A straight approach converges in far fewer.
const MAX_ADVANCES: usize = 24;

/// A convex part on its body's path.
#[derive(Clone, Copy)]
pub(super) struct Moving<'a, const D: usize, S: Dimension<D>> {
    pub convex: ConvexOf<'a, D, S>,
    pub start: PlacementOf<D, S>,
    pub properties: &'a MassPropertiesOf<D, S>,
    pub path: Path<D>,
    /// A straight move of the part, and the most that it strays from that.
    pub shift: Vector<D>,
    pub turning: Length,
}

impl<'a, const D: usize, S: Dimension<D>> Moving<'a, D, S> {
    pub(super) fn new(
        store: &Store<'a, D, S>,
        body: &BodyOf<D, S>,
        convex: ConvexOf<'a, D, S>,
        path: Path<D>,
    ) -> Self {
        let (properties, (shift, turning)) =
            (store.mass_properties(body), path.of_part(store, body, convex));
        Self { convex, start: body.pose, properties, path, shift, turning }
    }

    pub(super) fn at(&self, fraction: Unit) -> PlacementOf<D, S> {
        match self.path.travel + self.path.rolling == Length::ZERO || fraction == Unit::ZERO {
            true => self.start,
            false => self.path.at::<S>(&self.start, self.properties, fraction),
        }
    }

    /// The most that a point of it strays from the straight line between its two ends.
    fn sagitta(&self) -> Length {
        self.path.turn.arc(self.path.turning) / 8
    }

    /// How far it reaches along a direction of the world, from its body's origin.
    fn extent(&self, pose: &PlacementOf<D, S>, direction: Direction<D>) -> Length {
        self.convex.extent(pose.rotation.inverse().rotate_direction(direction))
    }
}

/// What a sweep to this `depth` asks of two parts, of which the second moves by `shift` in the world.
#[inline(always)]
pub(super) fn approach<const D: usize>(
    first: impl Orientation<D>,
    (shift, turning): (Vector<D>, Length),
    depth: Length,
) -> Approach<D> {
    let shift = if first == Orientation::IDENTITY { shift } else { first.unrotate(shift) };
    Approach { shift, turning, clearance: -depth / 2, tolerance: depth / 2 }
}

/// The part of the tick after which `b` has sunk into `a` by about `depth`, and where both are then.
/// What only slides along a surface never sinks that far. `start` is how they lie at first, if that is known.
pub(super) fn time_of_impact<'a, const D: usize, S: Dimension<D>>(
    [a, b]: &[Moving<'a, D, S>; 2],
    depth: Length,
    mut start: Option<Separation<D>>,
) -> Option<(Unit, [PlacementOf<D, S>; 2])> {
    let (shift, turning, mut fraction) = (b.shift - a.shift, a.turning + b.turning, Unit::ZERO);
    let mut ends = None;
    for _ in 0..MAX_ADVANCES {
        let (poses, remaining) = ([a.at(fraction), b.at(fraction)], Unit::ONE - fraction);
        let rest = approach(poses[0].rotation, (shift * remaining, turning * remaining), depth);
        let Separation { distance, normal, .. } = match start.take() {
            Some(start) => Some(start).filter(|it| !rest.is_clear(it.distance, it.normal))?,
            None => a.convex.approach(b.convex, &poses[0].locate(&poses[1]), &rest)?,
        };
        let left = distance + depth;
        if left <= depth / 2 {
            return Some((fraction, poses));
        }
        let normal = poses[0].rotation.rotate_direction(normal);
        let closing = -shift.along(normal);
        // No step carries one's core through the other's, from where it would be pushed out backward.
        let thickness = a.convex.core().1 + b.convex.core().1;
        let [least, most] = MIN_TURNING_STEPS;
        let turning_step =
            (left + thickness / 2).ratio(turning + closing.max(Length::ZERO)).clamp(least, most);
        let mut step =
            left.ratio(closing + turning).max(left.ratio(closing.max(left)).min(turning_step));
        if turning > Length::ZERO {
            // The gap along the axis is the least of those between points that move almost straight. So it stays
            // above its chord, less the sagitta, which is a far tighter bound than that on turning.
            let [end_a, end_b] = ends.get_or_insert_with(|| [a.at(Unit::ONE), b.at(Unit::ONE)]);
            let last = (end_b.position - end_a.position).along(normal)
                - a.extent(end_a, normal)
                - b.extent(end_b, -normal);
            let sagitta = (a.sagitta() + b.sagitta()) * remaining * remaining;
            if distance.min(last) - sagitta > rest.clearance {
                return None;
            }
            step = step.max(left.ratio((distance - last + sagitta * 4).max(left)) * remaining);
        }
        fraction += step.min(remaining);
    }
    None
}

/// A point that moves by `shift`, in a part's frame: the part of the way at which it first comes
/// within about `radius` of the part, and how the two lie then. One that starts nearer than twice
/// that may halve its distance, and one that starts inside or behind the part never meets it.
pub(super) fn point_of_impact<const D: usize, S: Dimension<D>>(
    convex: ConvexOf<'_, D, S>,
    (start, shift): (Vector<D>, Vector<D>),
    mut radius: Length,
) -> Option<(Unit, Separation<D>)> {
    if let Some((point, front)) = convex.front() {
        let (height, rise) = ((start - point).along(front), shift.along(front));
        if height < Length::ZERO || rise >= Length::ZERO || height + rise > radius {
            return None;
        }
    }
    let mut fraction = Unit::ZERO;
    for advance in 1..=MAX_ADVANCES {
        let separation =
            convex.separation(S::Geometry::point(), &Placement::at(start + shift * fraction));
        if advance == 1 {
            radius = Some(radius.min(separation.distance / 2)).filter(|&it| it > Length::ZERO)?;
        }
        let (left, closing) = (separation.distance - radius, -shift.along(separation.normal));
        if closing * (Unit::ONE - fraction) <= left.max(Length::ZERO) {
            return None;
        }
        if left <= radius / 4 || advance == MAX_ADVANCES {
            return Some((fraction, separation));
        }
        fraction += left.ratio(closing).max(Unit(1));
    }
    None
}
