//! Giving a patch's pieces their ids, and joining them to each other and to the polygons around.

use super::{FreePiece, patch::Patch};
use crate::{
    plane::{NONE, Vertex},
    polygon::{Edge, EdgeRef, Polygon},
    surface::Surface,
};
use alloc::vec::Vec;

/// A patch that is ready to store.
#[derive(Default)]
pub(super) struct Stitched {
    pub(super) patch: Patch,
    /// The id and record of each of the patch's pieces.
    pub(super) polygons: Vec<(u32, Polygon)>,
    /// Their edges, one piece after the other.
    pub(super) edges: Vec<Edge>,
    /// The edges of other polygons that face the patch, and what each leads to now.
    pub(super) outside: Vec<(EdgeRef, Option<EdgeRef>)>,
    pub(super) free: Vec<FreePiece>,
    /// The lengths that the lists of pieces and of their edges need.
    pub(super) lengths: (usize, usize),
    /// Whether each outside edge that had a twin, or is of a restored polygon, has one now.
    pub(super) is_sealed: bool,
}

/// An edge that looks for a twin.
struct OpenEdge {
    ends: (Vertex, Vertex),
    side: EdgeRef,
    /// Its place in [`Stitched::edges`], if it is of a new piece.
    place: Option<usize>,
    needs_twin: bool,
}

/// `surface` has nothing closed or excluded, and `free` is its list of unused ids.
pub(super) fn stitch(surface: &Surface<'_>, free: &[FreePiece], patch: Patch) -> Stitched {
    let mut new = Stitched { is_sealed: true, ..Stitched::default() };
    allocate(surface, free, &patch, &mut new);
    let mut open = facing_edges(surface, &patch);
    for (piece, &(id, _)) in patch.pieces.iter().zip(&new.polygons) {
        for (index, &(start, is_wall)) in piece.ring.iter().enumerate() {
            let ends = (start, piece.ring[(index + 1) % piece.ring.len()].0);
            let (side, place) = (EdgeRef::new(id, index), Some(new.edges.len()));
            open.extend((!is_wall).then_some(OpenEdge { ends, side, place, needs_twin: false }));
            new.edges.push(Edge::wall(start));
        }
    }
    join(surface, open, &mut new);
    Stitched { patch, ..new }
}

fn allocate(surface: &Surface<'_>, free: &[FreePiece], patch: &Patch, new: &mut Stitched) {
    let pieces = patch.dropped.iter().filter(|&&id| surface.is_piece(id));
    let freed = pieces
        .map(|&piece| FreePiece { edge_count: surface.polygon(piece).edge_count.into(), piece });
    new.free.extend(free.iter().copied().chain(freed));
    new.free.sort();
    let (mut count, mut edge_count) = (surface.carved.polygons.len(), surface.carved.edges.len());
    for piece in &patch.pieces {
        let size = piece.ring.len() as u32;
        let last = new.free.partition_point(|it| it.edge_count <= size).checked_sub(1);
        let (id, first_edge) = match last.filter(|&last| new.free[last].edge_count == size) {
            Some(last) => {
                let id = new.free.remove(last).piece;
                (id, surface.polygon(id).first_edge)
            }
            None => {
                let appended = ((surface.mesh.polygons.len() + count) as u32, edge_count as u32);
                (count, edge_count) = (count + 1, edge_count + size as usize);
                appended
            }
        };
        let baked = *surface.polygon(piece.base);
        let polygon = Polygon { first_edge, edge_count: size as u8, area: piece.area, ..baked };
        new.polygons.push((id, polygon));
    }
    new.lengths = (count, edge_count);
}

/// The edges of the polygons that stay, or are whole again, which may lead into the patch.
fn facing_edges(surface: &Surface<'_>, patch: &Patch) -> Vec<OpenEdge> {
    let stays = |id: u32| patch.dropped.binary_search(&id).is_err();
    let sides = |id: u32| (0..surface.outline(id).0.len()).map(move |it| EdgeRef::new(id, it));
    let twins = patch.dropped.iter().flat_map(|&id| sides(id)).filter_map(|it| surface.cross(it));
    let mut found: Vec<_> = twins.filter(|it| stays(it.polygon)).map(|it| (it, true)).collect();
    for &(base, is_carved) in &patch.bases {
        let edges = sides(base).zip(surface.outline(base).0);
        for (side, edge) in edges.filter(|it| it.1.neighbour != NONE) {
            found.extend((!is_carved).then_some((side, true)));
            // An obstacle that lay exactly along this edge made a wall of it.
            let twin = EdgeRef { polygon: edge.neighbour, index: edge.back };
            let is_whole = stays(twin.polygon) && !surface.carved.is_carved(twin.polygon);
            found.extend((is_whole && surface.cross(twin).is_none()).then_some((twin, false)));
        }
    }
    let open =
        |(side, needs_twin)| OpenEdge { ends: surface.ends(side), side, place: None, needs_twin };
    found.into_iter().map(open).collect()
}

/// Makes twins of the edges that have the same ends in plan, and are on the same floor.
fn join(surface: &Surface<'_>, mut open: Vec<OpenEdge>, new: &mut Stitched) {
    let key = |&OpenEdge { ends: (a, b), side, .. }: &OpenEdge| {
        ((a.at.min(b.at), a.at.max(b.at)), a.height + b.height, a < b, side)
    };
    open.sort_unstable_by_key(key);
    let are_twins = |first: &OpenEdge, second: &OpenEdge| {
        let (a, b) = (key(first), key(second));
        let baked_neighbour = |it: EdgeRef| surface.outline(it.polygon).0[usize::from(it.index)];
        a.0 == b.0
            && a.2 != b.2
            && a.1.abs_diff(b.1) <= surface.mesh.agent_size.height as u32 / 2
            && (surface.is_piece(a.3.polygon.max(b.3.polygon))
                || baked_neighbour(a.3).neighbour == b.3.polygon)
    };
    let mut lead = |edge: &OpenEdge, twin: Option<EdgeRef>| match (edge.place, twin) {
        (Some(place), Some(twin)) => {
            (new.edges[place].neighbour, new.edges[place].back) = (twin.polygon, twin.index);
        }
        (Some(_), None) => {}
        (None, _) => {
            new.is_sealed &= twin.is_some() || !edge.needs_twin;
            new.outside.push((edge.side, twin));
        }
    };
    let mut rest = &open[..];
    while let [first, others @ ..] = rest {
        rest = others;
        let second = others.first().filter(|second| are_twins(first, second));
        lead(first, second.map(|it| it.side));
        if let Some(second) = second {
            lead(second, Some(first.side));
            rest = &others[1..];
        }
    }
}
