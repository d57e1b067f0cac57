//! A convex shape that is held or moved against others. A ray is a point that moves.

use crate::{
    foundation::{Direction, Error, Length, Sweep, Unit, Vector},
    geometry::{
        Approach, Convex, ConvexOf, Geometry, Material, Orientation, Parts, Placement, PlacementOf,
        Separation, vector_in,
    },
    interface::{pose::Pose, shape::Shape, space::Space},
    state::{Physics, Store},
};

/// A cast ends when it is this near: a quarter of the least step of an `Fp`.
const TOUCHING: Length = Length(1 << 14);
/// Only a cast that grazes a curve needs more than a few, and each then halves what is left.
const MAX_ADVANCES: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct QueryShape<'a, const D: usize, S: Space<D>> {
    pub convex: ConvexOf<'a, D, S>,
    pub pose: PlacementOf<D, S>,
}

/// A part that a probe met.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartHit<const D: usize> {
    /// Along the cast, or else between the two.
    pub distance: Length,
    pub shape: u32,
    pub part: u32,
    /// From the part to the probe, in the world.
    pub separation: Separation<D>,
}

impl<const D: usize> PartHit<D> {
    /// Nearer first, and then in an order that does not depend on the tree.
    pub(crate) fn key(&self) -> (Length, u32, u32) {
        (self.distance, self.shape, self.part)
    }

    pub(crate) fn keep_nearer(self, best: &mut Option<Self>) {
        if best.is_none_or(|best| self.key() < best.key()) {
            *best = Some(self);
        }
    }
}

/// A public translation as a direction and a distance. Without one, only a start inside is a hit.
pub(super) fn heading<const D: usize, S: Space<D>>(
    translation: S::Vector,
) -> Result<(Direction<D>, Length), Error> {
    let translation: Vector<D> = vector_in("a translation", translation, Length::SPAN)?;
    Ok((translation.direction().unwrap_or(Direction::UP), translation.length()))
}

impl<'a, const D: usize, S: Space<D>> QueryShape<'a, D, S> {
    pub(crate) fn point_at(point: Vector<D>) -> Self {
        Self { convex: S::Geometry::point(), pose: Placement::at(point) }
    }

    pub(super) fn point(point: S::Vector) -> Result<Self, Error> {
        vector_in("a point", point, Length::WORLD).map(Self::point_at)
    }

    pub(super) fn shape(shape: &'a Shape<D, S>, pose: Pose<D, S>) -> Result<Self, Error> {
        let convex = shape.parts()?.convex();
        let convex = convex.ok_or_else(|| Error::invalid("the shape of a query must be convex"))?;
        Ok(Self { convex, pose: pose.checked()? })
    }

    /// Against a part whose body is at `frame`, from `local`, which is its own pose in that frame.
    fn against(
        &self,
        part: ConvexOf<'_, D, S>,
        local: &PlacementOf<D, S>,
        approach: &Approach<D>,
    ) -> Option<Separation<D>> {
        S::Geometry::shorten(part).approach(S::Geometry::shorten(self.convex), local, approach)
    }

    /// Visits each part that `accepts` takes and that is within `reach`.
    pub(super) fn near_parts(
        &self,
        (parts, frame): (Parts<'_, D, S>, &PlacementOf<D, S>),
        reach: Length,
        mut accepts: impl FnMut(u32) -> bool,
        mut visit: impl FnMut(u32, Separation<D>),
    ) {
        if !frame.is_near(&self.pose) {
            return;
        }
        let local = frame.locate(&self.pose);
        parts.near(frame, self.convex.bounds(&self.pose).grown(reach), |index| {
            if accepts(index)
                && let Some(separation) =
                    self.against(parts.convex_part(index), &local, &Approach::within(reach))
            {
                visit(index, placed::<D, S>(separation, frame));
            }
        });
    }

    /// Visits each part that `accepts` takes and that it comes within `clearance` of on its way,
    /// with the distance gone. `visit` returns how far the cast is still to go.
    pub(super) fn cast_parts(
        &self,
        (parts, frame): (Parts<'_, D, S>, &PlacementOf<D, S>),
        (direction, distance): (Direction<D>, Length),
        clearance: Length,
        mut accepts: impl FnMut(u32) -> bool,
        mut visit: impl FnMut(u32, Length, Separation<D>) -> Length,
    ) {
        if !frame.is_near(&self.pose) {
            return;
        }
        let (local, direction) =
            (frame.locate(&self.pose), frame.rotation.inverse().rotate_direction(direction));
        let mut sweep =
            Sweep::new(self.convex.bounds(&local).grown(clearance + TOUCHING), direction, distance);
        parts.along(&mut sweep, &mut |index, sweep| {
            let hit = accepts(index)
                .then(|| self.advance(parts.convex_part(index), local, sweep, clearance));
            if let Some((distance, separation)) = hit.flatten() {
                sweep.shorten(visit(index, distance, placed::<D, S>(separation, frame)));
            }
        });
    }

    /// Newton's method on the distance, which is convex along a line, so no step goes too far.
    fn advance(
        &self,
        part: ConvexOf<'_, D, S>,
        start: PlacementOf<D, S>,
        sweep: &Sweep<D>,
        clearance: Length,
    ) -> Option<(Length, Separation<D>)> {
        let (core, inner) = self.convex.core();
        let front = part.front();
        if front
            .is_some_and(|(point, front)| (start.apply(core) - point).along(front) < Length::ZERO)
        {
            return None;
        }
        let mut gone = Length::ZERO;
        for _ in 0..MAX_ADVANCES {
            let pose = Placement { position: start.position + sweep.direction * gone, ..start };
            let shift = sweep.direction * (sweep.distance() - gone);
            // Twice, so that a hit at the very end is not lost: the order of the tree would decide a tie.
            let rest = Approach { shift, ..Approach::within(clearance + TOUCHING * 2) };
            let mut separation = self.against(part, &pose, &rest)?;
            let (left, closing) =
                (separation.distance - clearance, -separation.normal.dot(sweep.direction));
            if left <= TOUCHING {
                if let Some((_, front)) = front.filter(|_| inner == Length::ZERO) {
                    // A ray that meets a seam has met the surface, not an edge.
                    separation.normal = front;
                }
                let is_leaving = gone == Length::ZERO
                    && closing <= Unit(1 << 12)
                    && separation.distance >= -TOUCHING;
                return (!is_leaving).then_some((gone, separation));
            }
            // A little short, so that rounding cannot carry it through a shape with no thickness.
            let step = (left - TOUCHING / 2) * closing.to_soft_float().recip();
            gone += step - step / (1 << 24);
            if closing <= Unit::ZERO || gone > sweep.distance() {
                return None;
            }
        }
        None
    }

    /// [`near_parts`](Self::near_parts) for every shape of a world.
    pub(crate) fn near(
        &self,
        (physics, store): (&Physics<D, S>, &Store<'_, D, S>),
        reach: Length,
        accepts: impl Fn(u32, &Material) -> bool,
        mut visit: impl FnMut(PartHit<D>),
    ) {
        let quantised = self.convex.bounds(&self.pose).grown(reach).quantised();
        physics.tree(store.view).near(None, &quantised, |shape| {
            let (parts, material) =
                (store.parts(store.shape(shape)), store.material(store.shape(shape)));
            self.near_parts(
                (parts, &store.owner(shape).pose),
                reach,
                |part| accepts(shape, parts.material(part, material)),
                |part, separation| {
                    visit(PartHit { distance: separation.distance, shape, part, separation })
                },
            );
        });
    }

    /// [`cast_parts`](Self::cast_parts) for every shape of a world. `visit` returns whether hits
    /// beyond this one can be left out.
    pub(crate) fn cast(
        &self,
        (physics, store): (&Physics<D, S>, &Store<'_, D, S>),
        (direction, mut distance): (Direction<D>, Length),
        clearance: Length,
        accepts: impl Fn(u32, &Material) -> bool,
        mut visit: impl FnMut(PartHit<D>) -> bool,
    ) {
        let start = self.convex.bounds(&self.pose).grown(clearance + TOUCHING);
        physics.tree(store.view).along(
            &mut Sweep::new(start, direction, distance),
            |shape, sweep| {
                let (parts, material) =
                    (store.parts(store.shape(shape)), store.material(store.shape(shape)));
                self.cast_parts(
                    (parts, &store.owner(shape).pose),
                    (direction, distance),
                    clearance,
                    |part| accepts(shape, parts.material(part, material)),
                    |part, gone, separation| {
                        if visit(PartHit { distance: gone, shape, part, separation }) {
                            distance = gone;
                        }
                        distance
                    },
                );
                if distance < sweep.distance() {
                    sweep.shorten(distance);
                }
            },
        );
    }
}

fn placed<const D: usize, S: Space<D>>(
    separation: Separation<D>,
    frame: &PlacementOf<D, S>,
) -> Separation<D> {
    let normal = frame.rotation.rotate_direction(separation.normal);
    Separation { normal, point: frame.apply(separation.point), ..separation }
}
