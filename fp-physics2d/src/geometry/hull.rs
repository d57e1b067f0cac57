//! The convex hull of points, by Andrew's monotone chain with an exact turn test.

use alloc::vec::Vec;
use fp_physics_core::foundation::Vector;

/// The corners, counter-clockwise. Points on one line give its two ends.
pub(super) fn hull(points: &[Vector<2>]) -> Vec<Vector<2>> {
    let mut sorted = points.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let mut hull: Vec<Vector<2>> = Vec::new();
    for _half in ["lower", "upper"] {
        let start = hull.len();
        for &point in &sorted {
            while let [.., a, b] = hull[start..]
                && (b - a).cross_wide(point - a)[0] <= 0
            {
                hull.pop();
            }
            hull.push(point);
        }
        // The other half starts with it.
        hull.pop();
        sorted.reverse();
    }
    hull
}
