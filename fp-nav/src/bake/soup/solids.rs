//! Which triangles bound closed bodies, whose insides are solid.

use crate::plane::{Vertex, Xz, orient, ring_pairs};
use alloc::vec::Vec;

/// The rim of a surface that has no boundary.
pub(super) const CLOSED: i32 = i32::MIN;

/// For each triangle, the *rim* of its surface: the highest point of the edges that are not met by
/// as many that run the other way. Above its rim a surface is closed, as a block with no bottom is.
/// Triangles are joined where their vertices are equal.
pub(super) fn rims(triangles: &[[Vertex; 3]]) -> Vec<i32> {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for (triangle, corners) in (0_u32..).zip(triangles) {
        let sides = ring_pairs(corners).filter(|(a, b)| a != b);
        edges.extend(sides.map(|(a, b)| ((a.min(b), a.max(b)), triangle, a < b)));
    }
    edges.sort_unstable();
    let mut parents: Vec<_> = (0..triangles.len() as u32).collect();
    let mut open = Vec::new();
    for shared in edges.chunk_by(|a, b| a.0 == b.0) {
        let first = root(&mut parents, shared[0].1);
        for other in &shared[1..] {
            let other = root(&mut parents, other.1);
            parents[other as usize] = first;
        }
        if 2 * shared.iter().filter(|it| it.2).count() != shared.len() {
            let (a, b) = shared[0].0;
            open.push((first, a.height.max(b.height)));
        }
    }
    let mut rims = alloc::vec![CLOSED; triangles.len()];
    for (triangle, height) in open {
        let rim = &mut rims[root(&mut parents, triangle) as usize];
        *rim = height.max(*rim);
    }
    (0..triangles.len() as u32).map(|it| rims[root(&mut parents, it) as usize]).collect()
}

/// Union-find, with path halving.
fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}

/// What a triangle adds to the winding number of the places below a point: 1 if it faces up, -1
/// if down, and 0 if it is not over the point. A point on an edge is in one of its two triangles.
pub(super) fn winding(corners: [Xz; 3], point: Xz) -> i8 {
    let is_left = |(a, b): (Xz, Xz)| match orient(a, b, point) {
        0 => a < b,
        side => side > 0,
    };
    let [a, b, c] = corners;
    match ring_pairs(&corners).filter(|&edge| is_left(edge)).count() {
        0 if orient(a, b, c) < 0 => 1,
        3 if orient(a, b, c) > 0 => -1,
        _ => 0,
    }
}
