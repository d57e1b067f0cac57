//! Snap rounding: moving crossings onto the lattice without making new ones.
//!
//! The unit square around each end and each crossing is a *hot pixel*. When every segment is bent
//! through the centres of the hot pixels that it meets, segments meet only at their ends.

use super::Segment;
use crate::{
    Error, NavMesh,
    bounds::{Bounds, BoundsTree},
    error::ensure,
    plane::{Xz, opposite, orient},
};
use alloc::vec::Vec;
use smallvec::SmallVec;

const MAX_POINTS: usize = NavMesh::MAX_POLYGONS;

/// The hot pixel in which two segments cross, if they do.
fn crossing(first: &Segment, second: &Segment) -> Option<Xz> {
    let sides =
        |line: &Segment, of: &Segment| [of.from, of.to].map(|p| orient(line.from, line.to, p));
    let ([before, after], [left, right]) = (sides(second, first), sides(first, second));
    if !opposite(before, after) || !opposite(left, right) {
        return None;
    }
    let part = i128::from(before.abs());
    let whole = part + i128::from(after.abs());
    let round = |span: i32| (2 * i128::from(span) * part + whole).div_euclid(2 * whole) as i32;
    let span = first.to - first.from;
    Some(first.from + Xz::new(round(span.x), round(span.z)))
}

/// Adds the hot pixels where a segment of `some` crosses one of `others`.
pub(crate) fn crossings(
    some: &[Segment],
    others: &[Segment],
    hot: &mut Vec<Xz>,
) -> Result<(), Error> {
    let tree = BoundsTree::new(others.iter().map(|it| Bounds::of([it.from, it.to])));
    for segment in some {
        tree.along(segment.from, segment.to, 0, |other| {
            hot.extend(crossing(segment, &others[other as usize]));
        });
        ensure!(hot.len() <= MAX_POINTS, "the outlines have over {MAX_POINTS} ends and crossings");
    }
    Ok(())
}

pub(crate) struct HotPixels {
    centres: Vec<Xz>,
    tree: BoundsTree,
}

impl HotPixels {
    pub(crate) fn new(mut centres: Vec<Xz>) -> Self {
        centres.sort_unstable();
        centres.dedup();
        Self { tree: BoundsTree::new(centres.iter().map(|&it| Bounds::of([it]))), centres }
    }

    /// The parts of a segment whose ends are hot, in order.
    pub(crate) fn bend(&self, segment: Segment) -> impl Iterator<Item = Segment> + use<> {
        let span = segment.to - segment.from;
        let width = i64::from(span.x.abs()) + i64::from(span.z.abs());
        let mut met = SmallVec::<[Xz; 8]>::new();
        self.tree.along(segment.from, segment.to, 0, |index| {
            let centre = self.centres[index as usize];
            let offset = span.cross(centre - segment.from).saturating_mul(2);
            // Of its four corners, a pixel owns only the lowest.
            if offset.saturating_abs() < width || offset == span.cross(Xz::new(1, 1)) {
                met.push(centre);
            }
        });
        met.sort_unstable_by_key(|&centre| (span.dot(centre - segment.from), centre));
        (1..met.len()).map(move |end| Segment { from: met[end - 1], to: met[end], ..segment })
    }
}

/// Strokes within rounding of the given ones that do not cross.
pub(crate) fn snap(segments: &[Segment]) -> Result<Vec<Segment>, Error> {
    // Outlines are closed, so each end is also a start.
    let mut hot = segments.iter().map(|it| it.from).collect();
    crossings(segments, segments, &mut hot)?;
    let (hot, mut parts) = (HotPixels::new(hot), Vec::new());
    for &segment in segments {
        parts.extend(hot.bend(segment));
        ensure!(parts.len() <= 4 * MAX_POINTS, "the outlines overlap in too many places");
    }
    Ok(parts)
}
