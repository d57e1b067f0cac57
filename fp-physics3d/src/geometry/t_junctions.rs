//! T-junctions: vertices of a mesh that lie in the middle of another triangle's edge. Both sides of one look
//! like the rim of the mesh, and what slides over them would catch there.

use crate::number::{Aabb, Length, Vector};
use alloc::vec::Vec;
use core::cell::Cell;
use fp_spatial::StaticBvh;

/// As `[from, to, opposite]`.
pub(super) type Edge = [u32; 3];

/// An edge is compared with no more vertices than this, which bounds the time for a heap of loose triangles.
const MAX_CANDIDATES: u32 = 256;

/// More edges for the triangles of these sorted `rims`, so that each finds those across it. An edge is given again
/// in pieces, from one vertex on it to the next, and in reverse for each triangle across one of those pieces.
pub(super) fn bridging_edges(vertices: &[Vector], rims: &[Edge]) -> Vec<Edge> {
    let mut corners: Vec<_> = rims.iter().map(|it| it[0]).collect();
    corners.dedup();
    let tree =
        StaticBvh::new(corners.iter().map(|&it| Aabb::point(vertices[it as usize]).quantised()));
    // Each piece, with the ends of its whole edge.
    let mut pieces: Vec<(Edge, [u32; 2])> = Vec::new();
    for &[from, to, opposite] in rims {
        let mut stops = vertices_on([from, to], vertices, (&corners, &tree));
        stops.sort_unstable();
        let mut last = from;
        for next in stops.iter().map(|it| it.1).chain([to]) {
            pieces.push(([core::mem::replace(&mut last, next), next, opposite], [from, to]));
        }
    }
    pieces.sort_unstable();

    let mut edges = Vec::new();
    for &([start, end, opposite], [from, to]) in pieces.iter().filter(|it| it.0[..2] != it.1) {
        edges.push([start, end, opposite]);
        let first = pieces.partition_point(|it| it.0 < [end, start, 0]);
        edges.extend(
            pieces.get(first).filter(|it| it.0[..2] == [end, start]).map(|it| [to, from, it.0[2]]),
        );
    }
    edges
}

/// Those of the `corners` that are between an edge's ends, each after its distance from the first.
fn vertices_on(
    ends: [u32; 2],
    vertices: &[Vector],
    (corners, tree): (&[u32], &StaticBvh<3>),
) -> Vec<(Length, u32)> {
    let [start, end] = ends.map(|it| vertices[it as usize]);
    let (mut found, tried) = (Vec::new(), Cell::new(0));
    let Some(line) = (end - start).direction() else { return found };
    // Four raw units of an `Fp`, and what a 32-bit float would lose this far out.
    let tolerance = Length((1 << 18) + (start.max_abs().max(end.max_abs()).0 >> 21));
    let (cells, length) =
        (Aabb::around([start, end]).grown(tolerance).quantised(), (end - start).along(line));
    tree.search(
        |it| tried.get() < MAX_CANDIDATES && it.overlaps(&cells),
        |item| {
            tried.set(tried.get() + 1);
            let offset = vertices[corners[item as usize] as usize] - start;
            let distance = offset.along(line);
            if tolerance < distance
                && distance < length - tolerance
                && offset.across(line).is_within(tolerance)
            {
                found.push((distance, corners[item as usize]));
            }
        },
    );
    found
}
