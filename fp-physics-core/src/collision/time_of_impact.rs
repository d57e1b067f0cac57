//! When two moving parts first meet, by conservative advancement.

use super::path::Path;
use crate::{
    foundation::{Length, Unit, Vector},
    geometry::{
        Approach, Convex, ConvexOf, Dimension, Geometry, Orientation, Placement, PlacementOf,
        Separation,
    },
    state::{BodyOf, MassPropertiesOf, Store, swing_of},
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
        let (properties, mut shift, mut turning) =
            (store.mass_properties(body), path.shift, path.turning);
        if turning > Length::ZERO && store.is_compound(body) {
            let (centre, radius) = convex.bounding_ball();
            let arm = body.pose.rotation.rotate(centre - properties.centre);
            if let Some((swing, stray)) =
                swing_of(path.turn, arm, radius).filter(|it| it.1 < turning)
            {
                (shift, turning) = (shift + swing, stray);
            }
        }
        Self { convex, start: body.pose, properties, path, shift, turning }
    }

    pub(super) fn at(&self, fraction: Unit) -> PlacementOf<D, S> {
        match self.path.travel + self.path.rolling == Length::ZERO || fraction == Unit::ZERO {
            true => self.start,
            false => self.path.at::<S>(&self.start, self.properties, fraction),
        }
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
/// What only slides along a surface never sinks that far.
pub(super) fn time_of_impact<'a, const D: usize, S: Dimension<D>>(
    [a, b]: &[Moving<'a, D, S>; 2],
    depth: Length,
) -> Option<(Unit, [PlacementOf<D, S>; 2])> {
    let (shift, turning, mut fraction) = (b.shift - a.shift, a.turning + b.turning, Unit::ZERO);
    for _ in 0..MAX_ADVANCES {
        let (poses, remaining) = ([a.at(fraction), b.at(fraction)], Unit::ONE - fraction);
        let rest = approach(poses[0].rotation, (shift * remaining, turning * remaining), depth);
        let separation = a.convex.approach(b.convex, &poses[0].locate(&poses[1]), &rest)?;
        let left = separation.distance + depth;
        if left <= depth / 2 {
            return Some((fraction, poses));
        }
        let closing = -shift.along(poses[0].rotation.rotate_direction(separation.normal));
        // No step carries one's core through the other's, from where it would be pushed out backward.
        let thickness = a.convex.core().1 + b.convex.core().1;
        let [least, most] = MIN_TURNING_STEPS;
        let turning_step =
            (left + thickness / 2).ratio(turning + closing.max(Length::ZERO)).clamp(least, most);
        let step =
            left.ratio(closing + turning).max(left.ratio(closing.max(left)).min(turning_step));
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
