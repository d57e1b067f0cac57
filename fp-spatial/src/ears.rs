//! Triangulating a polygon by clipping ears. Every predicate is exact.

use alloc::vec::Vec;

/// Each coordinate is within ±2^61.
type Point = [i64; 2];

/// What becomes of a corner that lies on the line between its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlatCorners {
    /// It is in no triangle.
    Drop,
    /// It stays a vertex, so that a neighbouring face can share it.
    Keep,
}

/// Positive if `c` is to the left of the way from `a` to `b`.
fn side([a, b, c]: [Point; 3]) -> i128 {
    let term = |i: usize, j: usize| i128::from(b[i] - a[i]) * i128::from(c[j] - a[j]);
    term(0, 1) - term(1, 0)
}

/// Cuts counter-clockwise triangles, as indices, off a counter-clockwise polygon. The shortest cut
/// comes first, which avoids slivers.
///
/// Returns the corners that are left: two, unless the polygon is flat or crosses itself.
pub fn clip_ears(
    points: &[Point],
    flat: FlatCorners,
    mut triangle: impl FnMut([usize; 3]),
) -> Vec<usize> {
    let (mut ring, mut convex): (Vec<_>, _) = ((0..points.len()).collect(), Vec::new());
    while ring.len() >= 3 {
        let around =
            |tip: usize| [ring.len() - 1, 0, 1].map(|step| ring[(tip + step) % ring.len()]);
        let corners = |tip: usize| around(tip).map(|index| points[index]);
        let is_dropped = |&tip: &usize| flat == FlatCorners::Drop && side(corners(tip)) == 0;
        if let Some(tip) = (0..ring.len()).find(is_dropped) {
            ring.remove(tip);
            continue;
        }
        convex.clear();
        convex.extend((0..ring.len()).filter(|&tip| side(corners(tip)) > 0).map(|tip| {
            let [a, _, c] = corners(tip);
            (i128::from(c[0] - a[0]).pow(2) + i128::from(c[1] - a[1]).pow(2), tip)
        }));
        convex.sort_unstable();
        let is_ear = |&tip: &usize| {
            let [a, b, c] = corners(tip);
            let is_inside =
                |it: Point| [[a, b, it], [b, c, it], [c, a, it]].iter().all(|&it| side(it) >= 0);
            !ring
                .iter()
                .map(|&index| points[index])
                .filter(|it| ![a, b, c].contains(it))
                .any(is_inside)
        };
        let Some(tip) = convex.iter().map(|&(_, tip)| tip).find(is_ear) else { break };
        triangle(around(tip));
        ring.remove(tip);
    }
    ring
}

#[cfg(test)]
mod tests {
    use super::*;
    use fp_math::Rng;

    #[test]
    fn the_triangles_of_a_skyline_cover_its_area() {
        let mut rng = Rng::new(2);
        for width in 1..40 {
            let heights: Vec<_> = (0..=width).map(|_| 1 + (rng.next_u64() % 4) as i64).collect();
            let roof = heights.iter().zip(0..=width).map(|(&y, x)| [x, y]).collect::<Vec<_>>();
            let points: Vec<_> =
                [[0, 0], [width, 0]].into_iter().chain(roof.into_iter().rev()).collect();
            let twice_area: i64 = heights.windows(2).map(|it| it[0] + it[1]).sum();
            for flat in [FlatCorners::Drop, FlatCorners::Keep] {
                let (mut covered, mut count) = (0, 0);
                clip_ears(&points, flat, |it| {
                    covered += side(it.map(|index| points[index])).abs();
                    count += 1;
                });
                assert_eq!(covered, i128::from(twice_area));
                assert!(flat == FlatCorners::Drop || count == points.len() - 2);
            }
        }
    }
}
