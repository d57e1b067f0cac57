//! The least depth of an overlap, by growing a polytope within the set of differences until its
//! nearest facet is on that set's surface.

use super::{pair::Pair, simplex::Simplex};
use crate::{
    geometry::{Flat, Polytope},
    number::{Direction, Length, Separation, Unit, Vector, perpendicular},
};

/// Only deep overlaps of round things use them all, and any of their normals is nearly as good.
const MAX_STEPS: usize = 96;
const PARALLEL: Unit = Unit(Unit::ONE.0 - 64);

/// `simplex` holds or touches the origin, and no difference has a coordinate beyond `extent`.
pub(super) fn deepest(
    pair: &Pair<'_>,
    simplex: &Simplex,
    extent: Length,
    curve_precision: Length,
) -> Separation {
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
    let precision = resolution + curve_precision;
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
    // In a mere touch, a thin polytope may end short of the origin, but the simplex reaches it.
    let is_touch = depth <= precision && simplex.corners().len() < 4;
    let point = if is_touch {
        simplex.witness()
    } else {
        witness(&polytope, extent, normal, depth, precision * 2)
    };
    Separation { distance: -depth, normal, point }
}

/// The point of the first core shape that makes the polytope's nearest point to `depth` along `normal`.
/// Several facets may lie in one plane, so it need not be on the facet that gave the normal.
fn witness(
    polytope: &Polytope<Vector>,
    extent: Length,
    normal: Direction,
    depth: Length,
    enough: Length,
) -> Vector {
    let target = normal * depth;
    let mut best = (Length::WORLD, polytope.corners[0].1);
    for is_parallel in [true, false] {
        for facet in &polytope.facets {
            let cosine = facet.normal.dot(normal);
            if cosine.0 <= 0 || (cosine > PARALLEL) != is_parallel {
                continue;
            }
            let mut simplex = Simplex::new(extent + depth.abs());
            for corner in facet.corners {
                let (difference, own) = polytope.corners[usize::from(corner)];
                simplex.push((difference - target, own));
            }
            let miss = simplex.reduce().map_or(Length::ZERO, |toward| simplex.distance(toward));
            if miss < best.0 {
                best = (miss, simplex.witness());
            }
            if miss <= enough {
                return best.1;
            }
        }
    }
    best.1
}
