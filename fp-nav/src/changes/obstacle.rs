//! Obstacles, and the outlines that they cut out of a mesh.

use crate::{
    Error, NavMesh, Point,
    bounds::Bounds,
    error::{ensure, raw_within},
    filter::check_area,
    planar::{convex_hull, grow_convex},
    plane::{UNIT, Vertex, Xz, gap_squared, orient, ring_pairs, root},
    polygon::Outline,
};
use alloc::vec::Vec;
use fp_arena::{Id, state};
use fp_math::{Fp, Vec2, Vec3, fp};

/// Names an obstacle.
pub type ObstacleId = Id<Obstacle>;

/// From here an obstacle of the largest size neither reaches a mesh nor leaves the exact range.
const FARTHEST: i32 = 15_700 * UNIT;
/// A polygon this near to an obstacle is carved, in raw units, since rounding may touch it.
pub(super) const NEAR: i32 = 4;

/// A convex footprint that is cut out of the mesh, grown by the mesh's agent radius.
///
/// Placed at a [`Vec3`], it stands there and cuts the floors whose agents it would block. Placed
/// at a [`Vec2`], it cuts every floor.
#[state]
pub struct Obstacle {
    position: Vec3,
    angle: Fp,
    radius: Fp,
    height: Fp,
    /// Relative to the position, and clamped to just past the limit.
    points: [Xz; 12],
    point_count: u8,
    has_height: bool,
    /// The area type that it paints, plus one, or 0 for a hole.
    paint: u8,
}

impl Obstacle {
    /// The most points that a footprint has.
    pub const MAX_POINTS: usize = 12;
    /// The farthest that a footprint reaches from its position.
    pub const MAX_REACH: Fp = fp!(500);

    /// The convex hull of some points, which are relative to `position`.
    pub fn convex(position: impl Point, points: &[Vec2]) -> Self {
        let point_count = points.len().min(u8::MAX.into()) as u8;
        let mut obstacle = Self { point_count, height: fp!(2), ..Self::default() }.at(position);
        let narrow = |c: Fp| c.clamp(fp!(-16000), fp!(16000)).raw() as i32;
        for (stored, point) in obstacle.points.iter_mut().zip(points) {
            *stored = Xz::new(narrow(point.x), narrow(point.y));
        }
        obstacle
    }

    /// A rectangle around `position`.
    pub fn rectangle(position: impl Point, half_extents: Vec2) -> Self {
        let mirrored = Vec2::new(half_extents.x, -half_extents.y);
        Self::convex(position, &[half_extents, mirrored, -half_extents, -mirrored])
    }

    /// A circle around `position`. It is cut as the octagon that encloses it.
    pub fn circle(position: impl Point, radius: Fp) -> Self {
        Self { radius, ..Self::convex(position, &[Vec2::ZERO]) }
    }

    /// Moves it.
    #[must_use]
    pub fn at<P: Point>(self, position: P) -> Self {
        Self { position: position.to_world(), has_height: P::HAS_HEIGHT, ..self }
    }

    /// Sets how far it is turned, in radians from x towards z (or the y of a `Vec2`).
    #[must_use]
    pub const fn angle(self, angle: Fp) -> Self {
        Self { angle, ..self }
    }

    /// Sets how far it rises above its position, up to 30,000. The default is 2.
    #[must_use]
    pub const fn height(self, height: Fp) -> Self {
        Self { height, ..self }
    }

    /// Makes it give the surface under it an area type, rather than cut a hole: mud, fire or a
    /// road. Where such footprints overlap, the highest type holds.
    #[must_use]
    pub const fn area(self, area: u8) -> Self {
        Self { paint: area.saturating_add(1), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_area(self.paint.saturating_sub(1))?;
        let (count, most) = (usize::from(self.point_count), Self::MAX_POINTS);
        ensure!((1..=most).contains(&count), "an obstacle has from 1 to {most} points");
        raw_within("the obstacle's height", self.height, Fp::ZERO, NavMesh::MAX_EXTENT)?;
        raw_within("the obstacle's radius", self.radius, Fp::ZERO, Self::MAX_REACH)?;
        let reach = self.points().map(Vec2::length).fold(Fp::ZERO, Fp::max) + self.radius;
        ensure!(
            reach <= Self::MAX_REACH,
            "an obstacle reaches at most {} from its position",
            Self::MAX_REACH
        );
        Ok(())
    }

    fn points(&self) -> impl Iterator<Item = Vec2> {
        let points = self.points.iter().take(self.point_count.into());
        points.map(|&point| crate::frame::direction(point, 0))
    }

    fn place(&self, mesh: &NavMesh) -> Vertex {
        let Vertex { at, height } = mesh.frame.local(self.position);
        Vertex::new(
            Xz::new(at.x.clamp(-FARTHEST, FARTHEST), at.z.clamp(-FARTHEST, FARTHEST)),
            height,
        )
    }

    /// A box around its [`footprint`](Self::footprint) at any angle, which is much quicker to find.
    pub(super) fn loose_bounds(&self, mesh: &NavMesh) -> Bounds {
        let points = self.points.iter().take(self.point_count.into());
        let reach = root(points.map(|point| point.length_squared()).fold(0, i64::max)) as i32;
        let reach = reach + self.radius.raw() as i32 + mesh.agent_size.radius;
        Bounds::of([self.place(mesh).at]).grown(reach + reach / 8 + 4 * NEAR)
    }

    pub(super) fn footprint(&self, mesh: &NavMesh) -> Footprint {
        let (Vertex { at: centre, height }, turn) =
            (self.place(mesh), Vec2::from_angle(self.angle));
        let place = |point: Vec2| centre + Xz::new(point.x.raw() as i32, point.y.raw() as i32);
        let hull = convex_hull(self.points().map(|point| place(turn.rotate(point))).collect());
        let ring = grow_convex(&hull, self.radius.raw() as i32 + mesh.agent_size.radius);
        let level = i64::from(height);
        // The mesh is only near the true floor, so an obstacle also cuts what is just above it.
        let above = self.height.raw().max((mesh.agent_size.height / 4).into());
        let heights = (level - i64::from(mesh.agent_size.height) + 1, level + above);
        let bounds = Bounds::of(ring.iter().copied()).grown(NEAR);
        Footprint {
            ring,
            bounds,
            centre,
            area: self.paint.checked_sub(1),
            heights: self.has_height.then_some(heights),
        }
    }
}

/// An obstacle in a mesh's coordinates, grown by its agent radius.
pub(super) struct Footprint {
    /// Convex and counter-clockwise.
    pub(super) ring: Vec<Xz>,
    pub(super) bounds: Bounds,
    /// What it paints, unless it is a hole.
    pub(super) area: Option<u8>,
    centre: Xz,
    /// The lowest and the highest floor that it cuts.
    heights: Option<(i64, i64)>,
}

impl Footprint {
    /// Whether it overlaps a polygon in plan, or nearly: a separating axis test.
    pub(super) fn is_near(&self, polygon: Outline<'_>) -> bool {
        self.ring.len() >= 3
            && Bounds::of(polygon.points()).overlaps(self.bounds)
            && !ring_pairs(&self.ring).any(|(a, b)| separates(a, b, polygon.points()))
            && !polygon.segments().any(|(_, a, b)| separates(a, b, self.ring.iter().copied()))
    }

    /// The same for a segment, in either direction.
    pub(super) fn is_near_segment(&self, a: Xz, b: Xz) -> bool {
        self.ring.len() >= 3
            && Bounds::of([a, b]).overlaps(self.bounds)
            && ![(a, b), (b, a)].iter().any(|&(a, b)| separates(a, b, self.ring.iter().copied()))
            && !ring_pairs(&self.ring).any(|(c, d)| separates(c, d, [a, b].into_iter()))
    }

    pub(super) fn cuts(&self, polygon: Outline<'_>) -> bool {
        self.is_near(polygon)
            && self.heights.is_none_or(|(low, high)| {
                let height = |at: Xz| {
                    i64::from(polygon.with_height(polygon.snap_inside(polygon.closest(at))).height)
                };
                let heights = || self.ring.iter().chain([&self.centre]).map(|&at| height(at));
                heights().any(|it| it >= low) && heights().any(|it| it <= high)
            })
    }

    /// Whether a polygon is inside a hole, and too far from the outline for rounding to matter.
    pub(super) fn covers(&self, polygon: Outline<'_>) -> bool {
        let is_behind =
            |a, b, it| orient(a, b, it) > 0 && gap_squared(a, b, it) > i64::from(NEAR * NEAR);
        self.area.is_none()
            && ring_pairs(&self.ring).all(|(a, b)| polygon.points().all(|it| is_behind(a, b, it)))
    }
}

/// Whether all points are more than [`NEAR`] to the right of the line `a`, `b`.
fn separates(a: Xz, b: Xz, points: impl Iterator<Item = Xz>) -> bool {
    let nearest = points.map(|it| orient(a, b, it)).fold(i64::MIN, i64::max);
    nearest < 0 && nearest < -a.distance(b) * i64::from(NEAR)
}
