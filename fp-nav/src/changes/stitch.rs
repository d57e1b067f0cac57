//! Joining fresh pieces to each other and to the baked polygons around them.

use super::{Carved, Carving, EdgeOverride, Replaced};
use crate::{
    NavMesh,
    plane::{NONE, Vertex},
    polygon::{Edge, EdgeRef, Outline, Polygon},
    surface::Surface,
};
use alloc::{collections::BTreeMap, vec::Vec};

/// A convex ring: each vertex, and whether a baked wall starts there.
pub(super) type Piece = Vec<(Vertex, bool)>;

/// Replaces some polygons' pieces. With `None`, a polygon is whole again.
pub(super) fn stitch(
    mesh: &NavMesh,
    old: Carved<'_>,
    fresh: &BTreeMap<u32, Option<Vec<Piece>>>,
) -> Carving {
    let (baked, first_piece) = (Surface::baked(mesh), mesh.polygons.len() as u32);
    let kept = old.replaced.iter().map(|it| it.base).filter(|base| !fresh.contains_key(base));
    let mut bases: Vec<_> =
        kept.chain(fresh.iter().filter_map(|it| it.1.as_ref().and(Some(*it.0)))).collect();
    bases.sort_unstable();

    let mut new = Carving::default();
    // Each old piece's new id, and the edges that look for a twin.
    let (mut renumbered, mut open) = (alloc::vec![NONE; old.polygons.len()], Vec::new());
    for &base in &bases {
        let first = first_piece + new.polygons.len() as u32;
        let mut add = |edges: &mut dyn Iterator<Item = Edge>| {
            let first_edge = new.edges.len() as u32;
            new.edges.extend(edges);
            let edge_count = (new.edges.len() as u32 - first_edge) as u8;
            new.polygons.push(Polygon { first_edge, edge_count, ..*baked.polygon(base) });
            first_piece + new.polygons.len() as u32 - 1
        };
        if let Some(pieces) = fresh.get(&base) {
            for piece in pieces.iter().flatten() {
                let id = add(&mut piece.iter().map(|it| Edge::wall(it.0)));
                open.extend(
                    (0..piece.len()).filter(|&it| !piece[it].1).map(|it| EdgeRef::new(id, it)),
                );
            }
        } else {
            for piece in
                old.pieces(base).into_iter().flatten().map(|id| (id - first_piece) as usize)
            {
                renumbered[piece] =
                    add(&mut old.edges[old.polygons[piece].edges()].iter().copied());
            }
        }
        new.replaced.push(Replaced { base, first, end: first_piece + new.polygons.len() as u32 });
    }

    let renumber = |id: u32| {
        id.checked_sub(first_piece).and_then(|it| renumbered.get(it as usize)).map_or(id, |&it| it)
    };
    new.edges.iter_mut().for_each(|edge| edge.neighbour = renumber(edge.neighbour));
    for &base in &bases {
        for edge in baked.outline(base).0 {
            if edge.neighbour != NONE && bases.binary_search(&edge.neighbour).is_err() {
                let outside = EdgeRef { polygon: edge.neighbour, index: edge.back };
                let id = baked.edge_id(outside);
                let inside = old.door(id).filter(|_| !fresh.contains_key(&base));
                let EdgeRef { polygon, index } = inside.unwrap_or(EdgeRef::new(NONE, 0));
                new.doors.push(EdgeOverride {
                    edge: id,
                    polygon: renumber(polygon),
                    index,
                    ..EdgeOverride::default()
                });
                open.extend(inside.is_none().then_some(outside));
            }
        }
    }
    new.doors.sort_unstable_by_key(|door| door.edge);
    join(&baked, &mut new, &open);
    new
}

/// Makes twins of the edges that have the same ends in plan, and are on the same floor.
fn join(baked: &Surface<'_>, new: &mut Carving, open: &[EdgeRef]) {
    let piece = |side: EdgeRef| (side.polygon as usize).checked_sub(baked.mesh.polygons.len());
    let describe = |&side: &EdgeRef| {
        let (a, b) = match piece(side) {
            Some(piece) => Outline(&new.edges[new.polygons[piece].edges()]).ends(side.index.into()),
            None => baked.ends(side),
        };
        ((a.at.min(b.at), a.at.max(b.at)), a.height + b.height, a < b, side)
    };
    let mut edges: Vec<_> = open.iter().map(describe).collect();
    edges.sort_unstable();
    let mut rest = &edges[..];
    while let [first, second, ..] = *rest {
        let are_twins = first.0 == second.0
            && first.2 != second.2
            && first.1.abs_diff(second.1) <= baked.mesh.agent_size.height as u32 / 2
            && piece(first.3).or(piece(second.3)).is_some();
        rest = &rest[1 + usize::from(are_twins)..];
        for (side, twin) in
            [(first.3, second.3), (second.3, first.3)].into_iter().filter(|_| are_twins)
        {
            if let Some(piece) = piece(side) {
                let edge = &mut new.edges[new.polygons[piece].edges()][usize::from(side.index)];
                (edge.neighbour, edge.back) = (twin.polygon, twin.index);
            } else if let Ok(door) =
                new.doors.binary_search_by_key(&baked.edge_id(side), |it| it.edge)
            {
                (new.doors[door].polygon, new.doors[door].index) = (twin.polygon, twin.index);
            }
        }
    }
}
