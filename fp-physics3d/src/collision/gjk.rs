//! The distance between any two core shapes, by the method of Gilbert, Johnson and Keerthi (GJK): it
//! is the distance from the origin to the set of their differences.

use super::{epa, pair::Pair, simplex::Simplex};
use crate::number::{Approach, Direction, Length, Separation};

/// Flat faces need about four, and a cylinder's side about twelve.
const MAX_STEPS: usize = 48;

/// For shapes that keep clear, the distance is only a lower bound.
pub(super) fn nearest(pair: &Pair<'_>, approach: &Approach) -> Separation {
    let apart = pair.frame.apply(pair.second.centre()) - pair.first.centre();
    let extent = pair.first.width() + pair.second.width() + apart.max_abs();
    // What rounding can account for, and how closely a curve is followed.
    let noise = Length(8 + (extent.0 >> 27));
    let precision = noise + pair.curve_precision(approach, 22);
    let (mut simplex, mut normal) =
        (Simplex::new(extent + noise), apart.direction().unwrap_or(Direction::UP));
    for step in 0..=MAX_STEPS {
        let next = pair.support(normal);
        let gap = -next.0.along(normal);
        if approach.is_clear(gap, normal) {
            return Separation { distance: gap, normal, point: next.1 };
        }
        if step > 0 {
            let distance = simplex.distance(normal);
            if distance - gap <= precision || (step == MAX_STEPS && gap > Length::ZERO) {
                return Separation { distance: gap, normal, point: simplex.witness() };
            }
            if distance <= noise || step == MAX_STEPS {
                break;
            }
        }
        simplex.push(next);
        let Some(toward) = simplex.reduce() else { break };
        normal = toward;
    }
    epa::deepest(pair, &simplex, extent, pair.curve_precision(approach, 20))
}
