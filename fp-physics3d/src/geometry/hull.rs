//! The convex hull of a cloud of points.

use super::{
    extremes::Extremes,
    mass_data,
    polytope::{Facet, Flat, Polytope},
};
use crate::number::{Aabb, Direction, Length, Vector, perpendicular};
use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, ops::Range};
use fp_physics_core::{
    foundation::{self, round_shift},
    geometry::MassData,
};

/// A corner this near to a face's plane belongs to the face: sixteen raw units of an `Fp`, and what
/// a 32-bit float would lose at the hull's size.
fn flatness(extent: Length) -> Length {
    Length((1 << 20) + (extent.0 >> 21))
}

/// A hull with volume, or a flat polygon with a face on each side.
#[derive(Debug)]
pub(crate) struct Hull {
    pub corners: Vec<Vector>,
    /// The corners again in 31 bits, which is as much as a direction has.
    coarse: Extremes,
    pub faces: Vec<Face>,
    normals: Extremes,
    /// The corners of each face in turn, counter-clockwise from outside.
    loops: Vec<u8>,
    /// With the rounding that it was built for.
    pub mass_data: MassData<3>,
    /// Of a ball about the centroid that fits inside, without the rounding.
    pub inner_radius: Length,
    /// Of a ball about the centroid that holds the corners.
    pub outer_radius: Length,
    /// The largest coordinate.
    pub extent: Length,
}

#[derive(Debug)]
pub(crate) struct Face {
    pub normal: Direction,
    /// How far its plane is from the origin.
    pub offset: Length,
    corners: Range<usize>,
}

/// What a cloud of points comes to.
pub(super) enum Hulled {
    Segment([Vector; 2]),
    Polygon(Hull),
    Solid(Hull),
}

impl Hull {
    /// The hull of at least one point. Of more than 256 corners it keeps those that stand out most.
    pub(super) fn build(points: &[Vector], radius: Length) -> Hulled {
        let bounds = Aabb::around(points.iter().copied());
        let extent = bounds.min.max_abs().max(bounds.max.max_abs());
        // Ties go to the last point in order, which is a corner and not part of an edge or face.
        let support = |direction: Direction| {
            let exact = Vector::from_fn(|axis| Length(direction[axis].0.into()));
            let farthest = points.iter().max_by_key(|&&it| (it.dot_wide(exact), it));
            farthest.copied().unwrap_or(Vector::ZERO)
        };
        let (corners, normals, solid): (Vec<_>, _, _) = match inscribe(extent, support) {
            Err(Flat::Point) => return Hulled::Segment([points[0]; 2]),
            Err(Flat::Line(line)) => return Hulled::Segment([support(-line), support(line)]),
            Err(Flat::Plane(normal)) => {
                let ring = outline(points, (0..points.len()).collect(), normal);
                let step = ring.len().div_ceil(Polytope::<()>::MAX_CORNERS);
                let corners = ring.into_iter().step_by(step).map(|it| points[it]).collect();
                (corners, vec![normal, -normal], None)
            }
            Ok(polytope) => {
                (polytope.corners.iter().map(|it| it.0).collect(), Vec::new(), Some(polytope))
            }
        };
        let shift = 34u32.saturating_sub(extent.0.leading_zeros());
        let coarse = |corner: &Vector| corner.0.map(|it| round_shift(it.0, shift) as i32);
        let mut hull = Self {
            coarse: Extremes::new(&corners.iter().map(coarse).collect::<Vec<_>>()),
            corners,
            faces: Vec::new(),
            normals: Extremes::default(),
            loops: Vec::new(),
            mass_data: mass_data::none(bounds.centre()),
            inner_radius: Length::ZERO,
            outer_radius: Length::ZERO,
            extent,
        };
        for normal in normals {
            hull.add_face((0..hull.corners.len()).collect(), normal);
        }
        if let Some(polytope) = &solid {
            hull.merge_facets(polytope, flatness(extent));
            hull.mass_data = mass_data::polytope(polytope);
        }
        if radius > Length::ZERO {
            let rounded = |direction| hull.support(direction) + direction * radius;
            hull.mass_data = inscribe(extent + radius, rounded)
                .map_or(hull.mass_data, |it| mass_data::polytope(&it));
        }
        let normals: Vec<_> = hull.faces.iter().map(|face| face.normal.0.map(|it| it.0)).collect();
        hull.normals = Extremes::new(&normals);
        let radii = hull.corners.iter().map(|&it| (it - hull.mass_data.centre).length());
        hull.outer_radius = radii.max().unwrap_or_default();
        let Some(polytope) = solid else { return Hulled::Polygon(hull) };
        let depth = |facet: &Facet| facet.offset - hull.mass_data.centre.along(facet.normal);
        hull.inner_radius =
            polytope.facets.iter().map(depth).min().unwrap_or_default().max(Length::ZERO);
        Hulled::Solid(hull)
    }

    /// Joins triangles that lie nearly in one plane into faces, so that a hull from rounded
    /// coordinates rests on a whole face. The largest triangles have the truest normals.
    fn merge_facets(&mut self, polytope: &Polytope<()>, flatness: Length) {
        let mut facets = polytope.facets.to_vec();
        facets.sort_by_key(|it| Reverse(it.area.iter().map(|it| it.abs()).sum::<i128>()));
        while let Some(&Facet { normal, offset, corners: own, .. }) = facets.first() {
            let depths: Vec<_> = self.corners.iter().map(|it| offset - it.along(normal)).collect();
            // A thin plate's far side is not part of this face.
            let flatness = flatness.min(depths.iter().copied().max().unwrap_or_default() / 16);
            let is_member =
                |corner: usize| depths[corner] <= flatness || own.contains(&(corner as u8));
            self.add_face((0..depths.len()).filter(|&it| is_member(it)).collect(), normal);
            facets.retain(|facet| !facet.corners.iter().all(|&it| is_member(it.into())));
        }
    }

    fn add_face(&mut self, members: Vec<usize>, normal: Direction) {
        let start = self.loops.len();
        self.loops.extend(outline(&self.corners, members, normal).into_iter().map(|it| it as u8));
        let offset = self.support(normal).along(normal);
        self.faces.push(Face { normal, offset, corners: start..self.loops.len() });
    }

    /// The indices of a face's corners.
    #[inline]
    pub(crate) fn face_corners(&self, face: &Face) -> &[u8] {
        &self.loops[face.corners.clone()]
    }

    /// A corner that is farthest in a direction.
    #[inline]
    pub(crate) fn support(&self, direction: Direction) -> Vector {
        self.corners[self.coarse.farthest(direction)]
    }

    /// The face that is turned most toward a direction.
    #[inline]
    pub(crate) fn facing(&self, direction: Direction) -> &Face {
        &self.faces[self.normals.farthest(direction)]
    }
}

/// A polytope within a convex set, grown by whichever support point stands out most.
fn inscribe(extent: Length, support: impl Fn(Direction) -> Vector) -> Result<Polytope<()>, Flat> {
    let (mut polytope, resolution) = (Polytope::new(extent), Polytope::<()>::resolution(extent));
    polytope.seed(&[], resolution, |direction| (support(direction), ()))?;
    // For each facet, the point that is highest above it.
    let mut peaks: Vec<(Length, Vector)> = Vec::new();
    loop {
        for facet in &polytope.facets[peaks.len()..] {
            let peak = support(facet.normal);
            peaks.push((peak.along(facet.normal) - facet.offset, peak));
        }
        let mut removed = Vec::new();
        match peaks.iter().max().filter(|peak| peak.0 > resolution) {
            Some(&(_, peak)) if polytope.grow((peak, ()), |facet| removed.push(facet)) => {}
            _ => return Ok(polytope),
        }
        removed.into_iter().rev().for_each(|facet| _ = peaks.remove(facet));
    }
}

/// The members on the convex outline of their shadow along `normal`, counter-clockwise about it.
fn outline(points: &[Vector], mut members: Vec<usize>, normal: Direction) -> Vec<usize> {
    let across = perpendicular(normal);
    let up = foundation::Direction(normal.cross(across));
    let flat = |it: usize| foundation::Vector([points[it].along(across), points[it].along(up)]);
    members.sort_by_cached_key(|&it| (flat(it), it));
    let mut ring: Vec<usize> = Vec::new();
    // Andrew's monotone chain: the lower half, then the upper.
    for _ in 0..2 {
        let start = ring.len();
        for &next in &members {
            while let [.., a, b] = ring[start..]
                && (flat(b) - flat(a)).cross_wide(flat(next) - flat(a))[0] <= 0
            {
                ring.pop();
            }
            ring.push(next);
        }
        ring.pop();
        members.reverse();
    }
    ring
}
