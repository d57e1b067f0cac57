//! What the engine asks of a shape.
//!
//! A [`Geometry`] owns a baked shape, a [`Solid`] borrows one from there or from the arena, and its
//! parts are [`Convex`]. All are in their body's frame. Two bodies' origins are within
//! 8 × [`Length::SPAN`] of each other whenever their shapes are compared.

use super::{
    form::ShapeDefinition,
    placement::{Orientation, Placement},
};
use crate::foundation::{Aabb, Direction, Error, Length, SoftFloat, Sweep, Vector};
use core::{fmt::Debug, hash::Hash};
use fp_arena::State;

/// A baked shape.
pub trait Geometry<const D: usize, O: Orientation<D>>:
    Clone + Debug + Send + Sync + 'static
{
    /// The fixed part of a shape that lives in the arena. Its size is a multiple of 8 bytes.
    type Head: State + Hash;
    /// The part that has any length, such as a polygon's corners.
    type Element: State + Hash;
    /// The borrowed form.
    type Solid<'a>: Solid<D, O, Convex = Self::Convex<'a>>;
    /// One part.
    type Convex<'a>: Convex<D, O>;

    /// Bakes a shape, or names what is wrong with it. Simple convex shapes do not allocate.
    fn bake(definition: &ShapeDefinition<D, O>) -> Result<Self, Error>;

    /// What to keep in the arena, or `None` for a shape that is an asset.
    fn stored(&self) -> Option<(Self::Head, &[Self::Element])>;

    /// Whether untrusted [`stored`](Self::stored) parts are safe to collide.
    fn is_valid(head: &Self::Head, elements: &[Self::Element]) -> bool;

    /// Borrows the shape.
    fn solid(&self) -> Self::Solid<'_>;

    /// Borrows a shape from the arena.
    fn borrow<'a>(head: &'a Self::Head, elements: &'a [Self::Element]) -> Self::Solid<'a>;

    /// Prepares to set a height field's vertex at a column and a row, if it has one there: it makes
    /// the head allow for the height. It returns which element to set and to what, and a box around
    /// all that this changes.
    fn plan_height(
        _head: &mut Self::Head,
        _elements: &[Self::Element],
        _node: [u32; 2],
        _height: Length,
    ) -> Option<(usize, Self::Element, Aabb<D>)> {
        None
    }

    /// A point at the origin, for rays.
    fn point<'a>() -> Self::Convex<'a>;

    /// The same part with a shorter lifetime, which generic code cannot get by coercion.
    fn shorten<'a, 'b: 'a>(convex: Self::Convex<'b>) -> Self::Convex<'a>;
}

/// A shape of one or many convex parts.
pub trait Solid<const D: usize, O: Orientation<D>>: Copy {
    /// One part.
    type Convex: Convex<D, O>;

    /// The whole shape, if it is convex. Others cannot be on a dynamic body.
    fn convex(self) -> Option<Self::Convex>;

    /// How many parts there are: 1 if it is convex.
    fn part_count(self) -> u32;

    /// A part, whose index is under the count.
    fn part(self, index: u32) -> Self::Convex;

    /// Whether its parts are the triangles of a mesh or a height field.
    #[inline(always)]
    fn has_triangles(self) -> bool {
        false
    }

    /// A height field's height at a column and a row.
    fn height(self, _node: [u32; 2]) -> Option<Length> {
        None
    }

    /// A box around it in its own frame.
    fn local_bounds(self) -> Aabb<D>;

    /// Visits, once each, at least the parts that reach into `bounds`.
    fn parts_near(self, bounds: Aabb<D>, visit: &mut dyn FnMut(u32));

    /// Whether [`parts_near`](Self::parts_near) would visit any.
    fn has_part_near(self, bounds: Aabb<D>) -> bool {
        let mut has_part = false;
        self.parts_near(bounds, &mut |_| has_part = true);
        has_part
    }

    /// Visits at least the parts that the sweep meets. `visit` may shorten it.
    fn parts_along(self, sweep: &mut Sweep<D>, visit: &mut dyn FnMut(u32, &mut Sweep<D>));
}

/// A convex part. In each pair at most the first is one-sided.
pub trait Convex<const D: usize, O: Orientation<D>>: Copy {
    /// A box around it, once placed.
    fn bounds(self, placement: &Placement<D, O>) -> Aabb<D>;

    /// Its size and how it is spread. A segment or a triangle has no volume.
    fn mass_data(self) -> MassData<D>;

    /// A point well inside it, and the radius of a ball there that it contains.
    fn core(self) -> (Vector<D>, Length);

    /// The radius on which it rolls.
    #[inline]
    fn rolling_radius(self) -> Length {
        self.core().1
    }

    /// The radius by which it is rounded.
    fn rounding(self) -> Length;

    /// How far it reaches from a point, without its [`rounding`](Self::rounding).
    fn reach(self, from: Vector<D>) -> Length;

    /// How far it reaches along a direction, from the origin.
    fn extent(self, direction: Direction<D>) -> Length;

    /// For a one-sided part, a point of it and the direction that it faces.
    fn front(self) -> Option<(Vector<D>, Direction<D>)>;

    /// Fills the empty `manifold` if the two are within the tolerance's margin. Otherwise it
    /// returns a lower bound on their distance, which may be zero: a one-sided part leaves the
    /// manifold empty for what is behind it or belongs to a neighbour.
    fn collide(
        self,
        other: Self,
        other_placement: &Placement<D, O>,
        tolerance: Tolerance,
        manifold: &mut Manifold<D>,
    ) -> Length;

    /// [Collides](Self::collide) one triangle after another with this part, which is placed in their frame.
    fn triangle_collider(
        self,
        placement: Placement<D, O>,
        tolerance: Tolerance,
    ) -> impl FnMut(Self, &mut Manifold<D>) {
        move |triangle, manifold| _ = triangle.collide(self, &placement, tolerance, manifold)
    }

    /// The exact distance, or the least depth of overlap. It treats every part as two-sided.
    fn separation(self, other: Self, other_placement: &Placement<D, O>) -> Separation<D>;

    /// The [`separation`](Self::separation), or `None` if the two are sure to keep clear of each other.
    /// That is often known long before the distance is.
    #[inline]
    fn approach(
        self,
        other: Self,
        other_placement: &Placement<D, O>,
        approach: &Approach<D>,
    ) -> Option<Separation<D>> {
        Some(self.separation(other, other_placement))
            .filter(|it| !approach.is_clear(it.distance, it.normal))
    }

    /// The centre and the radius of a ball that holds it, without its [`rounding`](Self::rounding).
    #[inline]
    fn bounding_ball(self) -> (Vector<D>, Length) {
        (self.core().0, self.reach(self.core().0))
    }

    /// Draws its outline.
    fn outline(self, line: &mut dyn FnMut(Vector<D>, Vector<D>));

    /// Gives the triangles that fill it in 2D and that cover it in 3D, counter-clockwise.
    fn triangles(self, triangle: &mut dyn FnMut([Vector<D>; 3]));

    /// The same at an offset in its body's frame. Only a dimension that has tile maps is asked.
    fn moved(self, _offset: Vector<D>) -> Self {
        self
    }
}

/// The lengths that collision works to, in the game's units.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// Shapes closer than this get contact points: 2 cm.
    pub margin: Length,
    /// Differences under this do not matter: 5 mm, or less between small shapes.
    pub slop: Length,
    /// Shapes that have a point within the margin also get those that are up to this much further apart.
    pub reach: Length,
}

/// How one part moves as another sees it, and how near they must come for their distance to matter.
#[derive(Clone, Copy, Debug)]
pub struct Approach<const D: usize> {
    /// A straight move of the second, in the first one's frame.
    pub shift: Vector<D>,
    /// The most that turning brings them nearer on the way.
    pub turning: Length,
    /// Parts that stay farther apart than this keep clear. Negative allows an overlap.
    pub clearance: Length,
    /// How far off a distance may be. Curves take long to follow exactly.
    pub tolerance: Length,
}

impl<const D: usize> Approach<D> {
    /// Of parts that keep still, with an exact distance.
    #[inline(always)]
    pub const fn within(clearance: Length) -> Self {
        Self { shift: Vector::ZERO, turning: Length::ZERO, clearance, tolerance: Length::ZERO }
    }

    /// Whether this gap along a separating axis lasts for all of the way.
    #[inline(always)]
    pub fn is_clear(&self, gap: Length, axis: Direction<D>) -> bool {
        gap > self.clearance && gap - self.clearance > self.turning - self.shift.along(axis)
    }
}

/// Where two convex parts touch, in the first one's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manifold<const D: usize> {
    /// From the first to the second.
    pub normal: Direction<D>,
    points: [ManifoldPoint<D>; 4],
    count: usize,
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ManifoldPoint<const D: usize> {
    /// Half-way between the two surfaces.
    pub position: Vector<D>,
    /// The distance between them along the normal; negative in overlap.
    pub gap: Length,
}

impl<const D: usize> Manifold<D> {
    /// Adds a point: at most 2 in 2D and 4 in 3D.
    #[inline(always)]
    pub fn push(&mut self, position: Vector<D>, gap: Length) {
        self.points[self.count] = ManifoldPoint { position, gap };
        self.count += 1;
    }

    /// Forgets the points.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// The points.
    #[inline(always)]
    pub fn points(&self) -> &[ManifoldPoint<D>] {
        &self.points[..self.count]
    }

    /// The point with the least gap.
    #[inline]
    pub fn deepest(&self) -> Option<ManifoldPoint<D>> {
        self.points().iter().min_by_key(|point| point.gap).copied()
    }

    /// Moves the points and the normal out of a frame, into the one around it.
    #[inline(always)]
    pub fn place<O: Orientation<D>>(&mut self, frame: &Placement<D, O>) {
        self.normal = frame.rotation.rotate_direction(self.normal);
        for point in &mut self.points[..self.count] {
            point.position = frame.apply(point.position);
        }
    }

    /// The mean of the points within `band` of the deepest.
    pub(crate) fn centre(&self, band: Length) -> Vector<D> {
        let level = self.deepest().map_or(Length::ZERO, |it| it.gap) + band;
        let touching = self.points().iter().filter(|it| it.gap <= level);
        touching.clone().fold(Vector::ZERO, |sum, it| sum + it.position)
            / touching.count().max(1) as i64
    }
}

/// How two convex parts lie to each other, in the first one's frame.
#[derive(Clone, Copy, Debug)]
pub struct Separation<const D: usize> {
    /// Negative in overlap.
    pub distance: Length,
    /// From the first to the second. The plane through `point` with this normal supports the first.
    pub normal: Direction<D>,
    /// On the first one's surface. The second's nearest point is `distance` along the normal.
    pub point: Vector<D>,
}

/// What a part of density 1 adds to its body's mass.
#[derive(Clone, Copy, Debug)]
pub struct MassData<const D: usize> {
    /// Area in 2D.
    pub volume: SoftFloat,
    /// The centroid.
    pub centre: Vector<D>,
    /// The mean of `x[i] * x[j]` over the volume, about the centroid. In 2D only the trace counts.
    pub spread: [[SoftFloat; D]; D],
}
