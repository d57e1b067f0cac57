//! The distance between any two core shapes, by the method of Gilbert, Johnson and Keerthi: it is
//! the distance from the origin to the set of their differences.

use super::{epa, pair::Pair, simplex::Simplex};
use crate::number::{Direction, Length, Separation};

/// Flat faces need about four, and a cylinder's side about twelve.
const MAX_STEPS: usize = 48;

/// Beyond `limit`, the distance is only a lower bound.
pub(super) fn nearest(pair: &Pair<'_>, limit: Length) -> Separation {
    let apart = pair.frame.apply(pair.second.centre()) - pair.first.centre();
    let mut simplex = Simplex::of([pair.support(apart.direction().unwrap_or(Direction::UP))]);
    let extent = pair.first.width() + pair.second.width() + apart.sum_abs();
    // What rounding can account for, and how closely a curve is followed.
    let noise = Length(8 + (extent.0 >> 28));
    let precision = noise + Length(pair.curvature_radius().0 >> 22);
    let mut steps = 0;
    while let Some(normal) = simplex.reduce() {
        let (distance, next) = (simplex.distance(normal), pair.support(normal));
        let gap = -next.0.along(normal);
        steps += 1;
        if gap > limit {
            return Separation { distance: gap, normal, point: next.1 };
        }
        if distance - gap <= precision || (steps == MAX_STEPS && gap > Length::ZERO) {
            return Separation { distance: gap, normal, point: simplex.witness() };
        }
        if distance <= noise || steps == MAX_STEPS {
            break;
        }
        simplex.push(next);
    }
    epa::deepest(pair, &simplex, extent)
}
