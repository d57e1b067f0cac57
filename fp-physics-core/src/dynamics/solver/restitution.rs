//! Restitution: once the sub-steps have stopped an impact, a part of its speed is given back.

use super::{constraint_graph::Edge, row::ScalarRow, velocities::Velocities};
use crate::{
    foundation::{Unit, round_shift},
    geometry::{ContactRows, Dimension},
    state::{ContactOf, Scale},
};

/// Enough for the points of one face to agree, so that a box lands and leaves level.
const ITERATIONS: usize = 8;
/// 2,000 solver units a second: twice the fastest impact.
const MAX_IMPULSE: i64 = 2000 << 20;

pub(crate) struct Bounce {
    pub edge: Edge,
    pub restitution: Unit,
    /// For each point, the raw speed at which it was closing when the step began.
    pub closing: [i64; 4],
    /// Whether that speed would close its gap within the step.
    pub will_touch: [bool; 4],
}

pub(super) fn apply_restitution<const D: usize, S: Dimension<D>>(
    bounces: &[Bounce],
    contacts: &mut [ContactOf<D, S>],
    velocities: &mut Velocities<D>,
    scale: &Scale,
) {
    for bounce in bounces {
        let rows = &mut contacts[bounce.edge.item as usize].rows;
        // Each is a row, its mass, the speed to reach and the impulse so far.
        let mut points = [None; 4];
        for (index, point) in rows.points().enumerate() {
            let closing = bounce.closing[index].min(MAX_IMPULSE / 2);
            let has_touched = bounce.will_touch[index] || point.impulse.0 > 0;
            if has_touched && closing > i64::from(scale.bounce_threshold.0) {
                let row = ScalarRow::normal(rows, &point, bounce.edge.slots());
                let target = round_shift(closing * i64::from(bounce.restitution.0), Unit::BITS);
                points[index] = Some((row, row.mass(), target, 0));
            }
        }
        let count = points.iter().flatten().count();
        for _ in 0..if count > 1 { ITERATIONS } else { count } {
            for (row, mass, target, total) in points.iter_mut().flatten() {
                let wanted =
                    (*total + mass.scale(*target - row.speed(velocities))).clamp(0, MAX_IMPULSE);
                row.apply(velocities, wanted - core::mem::replace(total, wanted));
            }
        }
        if count > 0 {
            rows.release();
        }
    }
}
