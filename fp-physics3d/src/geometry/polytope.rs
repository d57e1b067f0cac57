//! A convex polytope that grows a corner at a time, with exact predicates. It builds hulls, and
//! finds depths of overlap.

use crate::number::{Direction, Length, Vector, cross, perpendicular, triangle_normal};
use fp_physics_core::foundation;
use smallvec::SmallVec;

/// Corners are kept on a grid of this many bits, so that a triple product fits 128.
const GRID_BITS: u32 = 39;

/// A triangle of the surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    /// Counter-clockwise from outside.
    pub corners: [u8; 3],
    pub normal: Direction,
    /// How far its plane is from the origin.
    pub offset: Length,
    /// Twice the area times the normal, on the grid.
    pub area: [i128; 3],
    /// The [`volume`] of any point of its plane.
    level: i128,
}

/// Up to 256 corners, each with a `T` that the caller chooses.
pub(crate) struct Polytope<T> {
    pub corners: SmallVec<[(Vector, T); 24]>,
    pub facets: SmallVec<[Facet; 44]>,
    /// A grid step is `2^shift` raw.
    shift: u32,
}

/// What a set with no volume spans.
pub(crate) enum Flat {
    Point,
    Line(Direction),
    /// With this normal.
    Plane(Direction),
}

impl<T: Copy> Polytope<T> {
    pub(crate) const MAX_CORNERS: usize = 256;

    /// An empty one, for corners with no coordinate beyond `extent`.
    pub(crate) fn new(extent: Length) -> Self {
        let shift = (64 - GRID_BITS).saturating_sub(extent.0.leading_zeros());
        Self { corners: SmallVec::new(), facets: SmallVec::new(), shift }
    }

    /// The least height that is more than rounding: a few grid steps, and the error of a normal.
    pub(crate) fn resolution(extent: Length) -> Length {
        Length(16 + (extent.0 >> 27))
    }

    /// Makes the first tetrahedron, from the `known` points and then from the set's `support`
    /// points. It fails if the set is no thicker than `thickness`, which is at least the resolution.
    pub(crate) fn seed(
        &mut self,
        known: &[(Vector, T)],
        thickness: Length,
        support: impl Fn(Direction) -> (Vector, T),
    ) -> Result<(), Flat> {
        let first = known.first().copied().unwrap_or_else(|| support(Direction::UP));
        let farthest = |directions: &[Direction]| {
            let height = |point: Vector| {
                let heights = directions.iter().map(|&it| (point - first.0).along(it).abs());
                heights.max().unwrap_or(Length::ZERO)
            };
            let is_clear = |it: &(Vector, T)| height(it.0) > thickness;
            known.iter().copied().find(is_clear).or_else(|| {
                let found = directions.iter().flat_map(|&it| [support(it), support(-it)]);
                found.max_by_key(|it| height(it.0)).filter(is_clear)
            })
        };
        let second = farthest(&[0, 1, 2].map(Direction::axis)).ok_or(Flat::Point)?;
        let line = (second.0 - first.0).direction().ok_or(Flat::Point)?;
        let side = perpendicular(line);
        let third =
            farthest(&[side, foundation::Direction(line.cross(side))]).ok_or(Flat::Line(line))?;
        let normal = triangle_normal([first.0, second.0, third.0]).ok_or(Flat::Line(line))?;
        let fourth = farthest(&[normal]).ok_or(Flat::Plane(normal))?;

        self.corners.extend([first, second, third, fourth]);
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| self.on_grid(self.corners[corner].0));
        if cross(b - a, c - a).dot_wide(d - a) > 0 {
            self.corners.swap(1, 2);
        }
        for corners in [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]] {
            self.push_facet(corners);
        }
        Ok(())
    }

    /// Takes in a point, and tells whether it was outside. The facets that stay keep their order,
    /// and the new ones follow them; `removed` is told the index that each other one had.
    pub(crate) fn grow(&mut self, corner: (Vector, T), mut removed: impl FnMut(usize)) -> bool {
        if self.corners.len() == Self::MAX_CORNERS {
            return false;
        }
        let point = self.on_grid(corner.0);
        let (mut horizon, mut kept) = (SmallVec::<[[u8; 2]; 32]>::new(), 0);
        for index in 0..self.facets.len() {
            let &Facet { corners: [a, b, c], ref area, level, .. } = &self.facets[index];
            if volume(area, point) <= level {
                if kept < index {
                    self.facets[kept] = self.facets[index];
                }
                kept += 1;
                continue;
            }
            removed(index);
            for [from, to] in [[a, b], [b, c], [c, a]] {
                match horizon.iter().position(|&edge| edge == [to, from]) {
                    Some(shared) => _ = horizon.swap_remove(shared),
                    None => horizon.push([from, to]),
                }
            }
        }
        if horizon.is_empty() {
            return false;
        }
        self.facets.truncate(kept);
        let apex = self.corners.len() as u8;
        self.corners.push(corner);
        for [from, to] in horizon {
            self.push_facet([from, to, apex]);
        }
        true
    }

    #[inline(always)]
    pub(crate) fn point(&self, corner: u8) -> Vector {
        self.corners[usize::from(corner)].0
    }

    #[inline(always)]
    fn on_grid(&self, point: Vector) -> Vector {
        Vector::from_fn(|axis| Length(point[axis].0 >> self.shift))
    }

    fn push_facet(&mut self, corners: [u8; 3]) {
        let on_grid = |corner: usize| self.on_grid(self.point(corners[corner]));
        let (a, b, c) = (on_grid(0), on_grid(1), on_grid(2));
        let area = (b - a).cross_wide(c - a);
        let normal = Direction::toward_wide(area).unwrap_or(Direction::UP);
        let offset = self.point(corners[0]).along(normal);
        self.facets.push(Facet { corners, normal, offset, area, level: volume(&area, a) });
    }
}

#[inline(always)]
fn volume(area: &[i128; 3], point: Vector) -> i128 {
    (0..3).map(|axis| area[axis] * i128::from(point[axis].0)).sum()
}
