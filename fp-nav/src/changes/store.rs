//! Writing a stitched patch into the arena.

use super::{EdgeOverride, FreePiece, PieceEntry, stitch::Stitched};
use crate::{
    Error, NavMesh, Navigation,
    bounds::Bounds,
    plane::NONE,
    polygon::{Edge, EdgeRef, Polygon},
    surface::Surface,
};
use alloc::vec::Vec;
use fp_arena::{Arena, List, State};

impl Stitched {
    /// The most bytes that storing it adds to lists of these lengths.
    pub(super) fn growth(&self, mesh: &NavMesh, old: (usize, usize)) -> usize {
        let bits = if old.0 == 0 { mesh.polygons.len().div_ceil(64) * size_of::<u64>() } else { 0 };
        let appended = self.lengths.0 - old.0;
        appended * size_of::<Polygon>()
            + (self.lengths.1 - old.1) * size_of::<Edge>()
            + self.polygons.len() * size_of::<PieceEntry>()
            + self.outside.len() * size_of::<EdgeOverride>()
            + self.patch.dropped.len() * size_of::<FreePiece>()
            + bits
    }
}

impl Navigation {
    /// The caller has made sure of room for its [growth](Stitched::growth).
    pub(super) fn store(&self, arena: &mut Arena, new: &Stitched) -> Result<(), Error> {
        let surface = self.surface(arena.view());
        let (first_piece, carved) = (surface.mesh.polygons.len(), surface.carved.bases.iter());
        let restores_all = new.patch.bases.iter().all(|it| !it.1)
            && carved.map(|word| word.count_ones() as usize).sum::<usize>()
                == new.patch.bases.len();
        if restores_all {
            self.clear_carving(arena);
            return Ok(());
        }
        let (index, overrides) = (index_updates(&surface, new), override_updates(&surface, new));
        update_sorted(arena, self.piece_index, |it| (it.base, it.piece), index)?;
        update_sorted(arena, self.edge_overrides, |it| it.edge, overrides)?;
        replace(arena, self.free_pieces, &new.free)?;
        self.pieces.resize(arena, new.lengths.0, Polygon::default())?;
        self.piece_edges.resize(arena, new.lengths.1, Edge::default())?;
        self.carved_bases.resize(arena, first_piece.div_ceil(64), 0)?;

        let ((polygons, edges, bases, areas), _) =
            arena.lend((self.pieces, self.piece_edges, self.carved_bases, self.painted_areas));
        let place = |id: u32| (id as usize).checked_sub(first_piece);
        for piece in new.patch.dropped.iter().filter_map(|&id| place(id)) {
            polygons[piece].base = NONE;
        }
        let mut rest = &new.edges[..];
        for &(id, polygon) in &new.polygons {
            let own;
            (own, rest) = rest.split_at(polygon.edge_count.into());
            polygons[id as usize - first_piece] = polygon;
            edges[polygon.edges()].copy_from_slice(own);
            *areas |= 1 << polygon.area;
        }
        for &(side, twin) in &new.outside {
            if let Some(piece) = place(side.polygon) {
                let edge = &mut edges[polygons[piece].edges()][usize::from(side.index)];
                (edge.neighbour, edge.back) = twin.map_or((NONE, 0), |it| (it.polygon, it.index));
            }
        }
        for &(base, is_carved) in &new.patch.bases {
            let word = &mut bases[base as usize / 64];
            *word = *word & !(1 << (base % 64)) | u64::from(is_carved) << (base % 64);
        }
        Ok(())
    }

    pub(super) fn clear_carving(&self, arena: &mut Arena) {
        self.carved_bases.clear(arena);
        self.piece_index.clear(arena);
        self.pieces.clear(arena);
        self.piece_edges.clear(arena);
        self.free_pieces.clear(arena);
        self.edge_overrides.clear(arena);
        arena[self.painted_areas] = 0;
    }
}

fn index_updates(surface: &Surface<'_>, new: &Stitched) -> Vec<((u32, u32), Option<PieceEntry>)> {
    let dropped = new.patch.dropped.iter().filter(|&&id| surface.is_piece(id));
    let added = new.patch.pieces.iter().zip(&new.polygons).map(|(it, &(piece, _))| {
        let bounds = Bounds::of(it.ring.iter().map(|corner| corner.0.at));
        ((it.base, piece), Some(PieceEntry { base: it.base, piece, bounds }))
    });
    dropped.map(|&id| ((surface.polygon(id).base, id), None)).chain(added).collect()
}

fn override_updates(surface: &Surface<'_>, new: &Stitched) -> Vec<(u32, Option<EdgeOverride>)> {
    let whole = new.patch.dropped.iter().filter(|&&id| !surface.is_piece(id));
    let dropped = whole.flat_map(|&id| surface.polygon(id).edges()).map(|it| (it as u32, None));
    let baked = new.outside.iter().filter(|it| !surface.is_piece(it.0.polygon));
    let led = baked.map(|&(side, twin)| {
        let edge = surface.edge_id(side);
        let to = |EdgeRef { polygon, index }| EdgeOverride {
            edge,
            polygon,
            index,
            ..EdgeOverride::default()
        };
        (edge, twin.filter(|it| surface.is_piece(it.polygon)).map(to))
    });
    dropped.chain(led).collect()
}

/// Sets or removes entries of a list that is sorted by `key`. Of updates to one key, the last holds.
pub(super) fn update_sorted<T: State, K: Ord + Copy>(
    arena: &mut Arena,
    list: List<T>,
    key: impl Fn(&T) -> K,
    mut updates: Vec<(K, Option<T>)>,
) -> Result<(), Error> {
    updates.sort_by_key(|it| it.0);
    let (old, Some(lowest)) = (&arena[list], updates.first()) else { return Ok(()) };
    let first = old.partition_point(|it| key(it) < lowest.0);
    let (mut span, mut end, length) = (Vec::new(), first, old.len());
    for run in updates.chunk_by(|a, b| a.0 == b.0) {
        let (wanted, entry) = run[run.len() - 1];
        let next = end + old[end..].partition_point(|it| key(it) < wanted);
        span.extend_from_slice(&old[end..next]);
        span.extend(entry);
        end = next + usize::from(old.get(next).is_some_and(|it| key(it) == wanted));
    }
    let new_end = first + span.len();
    list.resize(arena, length.max(new_end + length - end), T::ZERO)?;
    let entries = arena.get_mut(list);
    entries.copy_within(end..length, new_end);
    entries[first..new_end].copy_from_slice(&span);
    list.truncate(arena, new_end + length - end);
    Ok(())
}

pub(crate) fn replace<T: State>(arena: &mut Arena, list: List<T>, new: &[T]) -> Result<(), Error> {
    list.clear(arena);
    Ok(list.extend_from_slice(arena, new)?)
}
