//! The least depth of an overlap, by growing a polytope within the set of differences until its
//! nearest facet is on that set's surface.

use super::{
    pair::Pair,
    simplex::{Simplex, blend, weights},
};
use crate::{
    geometry::{Flat, Polytope},
    number::{Direction, Length, Separation, Unit, Vector, perpendicular},
};

/// Only deep overlaps of round things use them all, and any of their normals is nearly as good.
const MAX_STEPS: usize = 96;

/// `simplex` holds or touches the origin, and no difference has a coordinate beyond `extent`.
pub(super) fn deepest(pair: &Pair<'_>, simplex: &Simplex, extent: Length) -> Separation {
    let (mut polytope, resolution) =
        (Polytope::new(extent), Polytope::<Vector>::resolution(extent));
    if let Err(flat) = polytope.seed(simplex.corners(), resolution, |it| pair.support(it)) {
        let normal = match flat {
            Flat::Point => Direction::UP,
            Flat::Line(line) => perpendicular(line),
            Flat::Plane(normal) => normal,
        };
        return Separation { distance: pair.gap(normal), normal, point: simplex.witness() };
    }
    let precision = resolution + Length(pair.curvature_radius().0 >> 20);
    let mut best = (Length::WORLD, Direction::UP);
    for _ in 0..MAX_STEPS {
        let Some(&facet) = polytope.facets.iter().min_by_key(|it| it.offset) else { break };
        let next = pair.support(facet.normal);
        let depth = next.0.along(facet.normal);
        if depth < best.0 {
            best = (depth, facet.normal);
        }
        if best.0 - facet.offset <= precision || !polytope.grow(next, |_| ()) {
            break;
        }
    }
    let (depth, normal) = best;
    Separation { distance: -depth, normal, point: witness(&polytope, normal) }
}

/// The point of the first skeleton where the ray from the origin along `normal` leaves the polytope.
fn witness(polytope: &Polytope<Vector>, normal: Direction) -> Vector {
    // Several facets may lie in one plane, so it is the one that the ray misses least.
    let facing = polytope.facets.iter().filter(|facet| facet.normal.dot(normal) > Unit::HALF);
    let seen = facing.map(|facet| {
        let corners = facet.corners.map(|corner| polytope.corners[usize::from(corner)]);
        let [u, v, w] = weights(corners.map(|it| it.0.across(normal)));
        (u.min(v).min(w).ratio(u.abs() + v.abs() + w.abs()), corners, [u, v, w])
    });
    let mut best = None;
    for (inside, corners, weights) in seen {
        if inside.0 >= 0 && weights != [Length::ZERO; 3] {
            return blend(corners, weights);
        }
        if inside.0 < 0 && best.is_none_or(|(most, _, _)| inside > most) {
            best = Some((inside, corners, weights));
        }
    }
    best.map_or(polytope.corners[0].1, |(_, corners, weights)| blend(corners, weights))
}
