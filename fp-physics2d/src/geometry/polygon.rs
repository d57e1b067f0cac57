//! A convex polygon, grown by a radius.

use super::{Neighbours, mass_data::mass_data};
use crate::{
    collision,
    orientation::{UnitComplex, left},
};
use fp_arena::{State, state};
use fp_physics_core::{
    Error,
    foundation::require,
    foundation::{Aabb, Direction, Length, Unit, Vector},
    geometry::{Convex, Manifold, MassData, Orientation, Placement, Separation, Tolerance},
};
use smallvec::SmallVec;

const MAX_CORNERS: usize = 64;

/// What a polygon has besides its corners.
#[state(no_padding)]
#[derive(Hash)]
pub struct Head {
    pub(crate) radius: Length,
    /// The mean of the corners.
    pub(crate) core: Vector<2>,
    /// From there to the nearest of the surface.
    inner: Length,
    /// If the corners make a rectangle, even one of no size: its half extents along the first
    /// normal and across it. Otherwise negative.
    pub(crate) half: Vector<2>,
}

/// A corner, and the edge from it to the next one counter-clockwise, which may have no length.
#[state(no_padding)]
#[derive(Hash)]
pub struct Corner {
    pub(crate) point: Vector<2>,
    /// Out of the edge.
    pub(crate) normal: Direction<2>,
}

pub(super) type Corners = SmallVec<[Corner; 4]>;

/// A borrowed polygon.
#[derive(Clone, Copy, Debug)]
pub struct Polygon<'a> {
    pub(crate) head: &'a Head,
    /// One, or three and more.
    pub(crate) corners: &'a [Corner],
    /// Of a chain's link, which is solid only behind its first edge.
    pub(crate) neighbours: Option<&'a Neighbours>,
    /// Of a tile: what is added to each point of its head and its corners.
    pub(super) offset: Vector<2>,
}

/// From at least one point, counter-clockwise.
pub(super) fn bake(points: &[Vector<2>], radius: Length) -> Result<(Head, Corners), Error> {
    require(points.len() <= MAX_CORNERS, "a polygon has more than 64 corners")?;
    let edge = |index: usize| {
        let (point, next) = (points[index], points[(index + 1) % points.len()]);
        let along = (next - point)
            .direction()
            .ok_or_else(|| Error::invalid("a shape has an edge of no length"))?;
        Ok::<_, Error>(Corner { point, normal: -left(along) })
    };
    let corners: Corners = match *points {
        [point] => [Corner { point, normal: Direction::UP }].into_iter().collect(),
        [start, end] => {
            let normal = edge(0)?.normal;
            let sides =
                [(start, normal), (end, left(normal)), (end, -normal), (start, -left(normal))];
            sides.map(|(point, normal)| Corner { point, normal }).into()
        }
        _ => (0..points.len()).map(edge).collect::<Result<_, _>>()?,
    };
    let core = points.iter().fold(Vector::ZERO, |sum, &point| sum + point) / points.len() as i64;
    let depth = corners.iter().map(|corner| (corner.point - core).along(corner.normal)).min();
    let depth =
        if points.len() < 3 { Length::ZERO } else { depth.unwrap_or_default().max(Length::ZERO) };
    Ok((Head { radius, core, inner: depth + radius, half: half_extents(&corners, core) }, corners))
}

fn half_extents(corners: &[Corner], centre: Vector<2>) -> Vector<2> {
    let is_square = |pair: &[Corner]| pair[0].normal.dot(pair[1].normal).is_within(Unit(1 << 6));
    match corners {
        [_] => Vector::ZERO,
        [_, _, _, _] if corners.windows(2).all(is_square) => Vector::from_fn(|edge| {
            (corners[edge].point - centre).along(corners[edge].normal).max(Length::ZERO)
        }),
        _ => Vector::splat(-Length::ONE),
    }
}

pub(super) fn is_valid(head: &Head, corners: &[Corner]) -> bool {
    let is_size = |size: Length| Length::ZERO <= size && size <= Length::SPAN;
    let is_corner = |it: &Corner| it.point.is_within(Length::SPAN) && it.normal.is_valid();
    matches!(corners.len(), 1 | 3..=MAX_CORNERS)
        && corners.iter().all(is_corner)
        && head.core.is_within(Length::SPAN)
        && head.half.is_within(Length::SPAN * 2)
        && is_size(head.radius)
        && is_size(head.inner)
}

impl Polygon<'_> {
    pub(super) const POINT: Polygon<'static> = Polygon {
        head: &Head::ZERO,
        corners: &[Corner { point: Vector::ZERO, normal: Direction::UP }],
        neighbours: None,
        offset: Vector::ZERO,
    };

    #[inline(always)]
    fn is_moved(&self) -> bool {
        self.offset[0].0 | self.offset[1].0 != 0
    }

    /// Where another polygon's points are, among those of this one.
    #[inline(always)]
    fn between(
        &self,
        other: &Self,
        placement: &Placement<2, UnitComplex>,
    ) -> Placement<2, UnitComplex> {
        Placement { position: placement.apply(other.offset) - self.offset, ..*placement }
    }

    /// Each corner with the one before it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (Corner, Corner)> {
        let before = self.corners.last().into_iter().chain(self.corners);
        before.copied().zip(self.corners.iter().copied())
    }

    /// How far the normal turns at a corner, in radians.
    pub(super) fn angle_at(&self, before: Corner, corner: Corner) -> Length {
        let (sine, cosine) =
            (before.normal.cross(corner.normal)[0], before.normal.dot(corner.normal));
        let half_turn = Length(fp_math::precise::atan2(0, -1));
        match self.corners.len() {
            1 => half_turn * 2,
            _ => Length(fp_math::precise::atan2(sine.0.abs().into(), cosine.0.into())),
        }
    }
}

impl Convex<2, UnitComplex> for Polygon<'_> {
    #[inline]
    fn bounds(self, placement: &Placement<2, UnitComplex>) -> Aabb<2> {
        if self.head.half[0] >= Length::ZERO {
            let [x, y] =
                placement.rotation.rotate_direction(self.corners[0].normal).0.map(Unit::abs);
            let reach =
                |across: [Unit; 2]| self.head.half.along(Direction(across)) + self.head.radius;
            return Aabb::centred(
                placement.apply(self.core().0),
                Vector([reach([x, y]), reach([y, x])]),
            );
        }
        let turned =
            self.corners.iter().map(|corner| placement.rotation.rotate(corner.point + self.offset));
        Aabb::around(turned).grown(self.head.radius).moved(placement.position)
    }

    fn mass_data(self) -> MassData<2> {
        mass_data(self)
    }

    #[inline]
    fn core(self) -> (Vector<2>, Length) {
        (self.head.core + self.offset, self.head.inner)
    }

    #[inline]
    fn rounding(self) -> Length {
        self.head.radius
    }

    fn reach(self, from: Vector<2>) -> Length {
        let arms = self.corners.iter().map(|corner| corner.point + self.offset - from);
        arms.max_by_key(|arm| arm.dot_wide(*arm)).map_or(Length::ZERO, Vector::length)
    }

    fn extent(self, direction: Direction<2>) -> Length {
        let heights =
            self.corners.iter().map(|corner| (corner.point + self.offset).along(direction));
        heights.max().unwrap_or_default() + self.head.radius
    }

    #[inline]
    fn front(self) -> Option<(Vector<2>, Direction<2>)> {
        self.neighbours.map(|_| (self.corners[0].point, self.corners[0].normal))
    }

    #[inline]
    fn collide(
        self,
        other: Self,
        placement: &Placement<2, UnitComplex>,
        tolerance: Tolerance,
        manifold: &mut Manifold<2>,
    ) -> Length {
        if !self.is_moved() && !other.is_moved() {
            return collision::collide(self, other, placement, tolerance, manifold);
        }
        let gap =
            collision::collide(self, other, &self.between(&other, placement), tolerance, manifold);
        manifold.place(&Placement::<2, UnitComplex>::at(self.offset));
        gap
    }

    fn separation(self, other: Self, placement: &Placement<2, UnitComplex>) -> Separation<2> {
        if !self.is_moved() && !other.is_moved() {
            return collision::separation(self, other, placement);
        }
        let separation = collision::separation(self, other, &self.between(&other, placement));
        Separation { point: separation.point + self.offset, ..separation }
    }

    fn outline(self, line: &mut dyn FnMut(Vector<2>, Vector<2>)) {
        let (radius, mut line) =
            (self.head.radius, |start, end| line(start + self.offset, end + self.offset));
        if radius == Length::ZERO && self.head.inner == Length::ZERO && self.corners.len() > 1 {
            return line(self.corners[0].point, self.corners[1].point);
        }
        for (before, corner) in self.turns() {
            let mut from = corner.point + before.normal * radius;
            // For a ball this is a spoke, which shows its turning.
            line(
                before.point
                    + before.normal * if self.corners.len() > 1 { radius } else { Length::ZERO },
                from,
            );
            if radius > Length::ZERO {
                let angle = self.angle_at(before, corner);
                let chords = 1 + angle.0 * 4 / Length::ONE.0;
                for chord in 1..=chords {
                    let turn =
                        UnitComplex::from_turn(Vector([angle * chord / chords, Length::ZERO]));
                    let to = corner.point + turn.rotate_direction(before.normal) * radius;
                    line(core::mem::replace(&mut from, to), to);
                }
            }
        }
    }

    fn triangles(self, triangle: &mut dyn FnMut([Vector<2>; 3])) {
        self.fill(&mut |corners| triangle(corners.map(|it| it + self.offset)));
    }

    #[inline]
    fn moved(self, offset: Vector<2>) -> Self {
        Self { offset: self.offset + offset, ..self }
    }
}
