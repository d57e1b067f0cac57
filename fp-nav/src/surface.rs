//! The walkable surface as a query sees it: the baked mesh, with carved pieces in place of some
//! polygons, less what is closed or filtered out.

use crate::{
    NavMesh,
    bounds::Bounds,
    changes::{Carved, ComponentLabel, LinkEdge},
    plane::{NONE, Vertex, Xz, orient},
    polygon::{Edge, EdgeRef, Location, Outline, Polygon},
};
use core::iter::successors;
use smallvec::{SmallVec, smallvec};

/// The few polygons that meet in a point.
pub(crate) type PolygonList = SmallVec<[u32; 8]>;

/// A vertex with more than half a turn of open surface around it: where shortest paths bend.
///
/// The surface sweeps counter-clockwise from the first wall to the last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub(crate) vertex: Vertex,
    /// The walls, pointing away from the vertex.
    pub(crate) first_wall: Xz,
    pub(crate) last_wall: Xz,
    /// The vertex, in the polygons along those walls.
    pub(crate) first: EdgeRef,
    pub(crate) last: EdgeRef,
    /// The id of the first wall's edge, which names the corner.
    pub(crate) key: u32,
}

/// Carved pieces are numbered after the baked polygons, and their edges after the baked edges.
#[derive(Clone, Copy)]
pub(crate) struct Surface<'a> {
    pub(crate) mesh: &'a NavMesh,
    pub(crate) carved: Carved<'a>,
    /// Closed regions, in order.
    pub(crate) closed: &'a [u16],
    /// Usable links, in order of the polygon they leave.
    pub(crate) jumps: &'a [LinkEdge],
    pub(crate) components: &'a [ComponentLabel],
    /// One bit for each forbidden area.
    excluded: u32,
    /// Whether all polygons are the baked ones, and open.
    pub(crate) is_plain: bool,
}

impl<'a> Surface<'a> {
    pub(crate) fn baked(mesh: &'a NavMesh) -> Self {
        Self::new(mesh, Carved::default())
    }

    /// With all regions open, and no links.
    pub(crate) fn new(mesh: &'a NavMesh, carved: Carved<'a>) -> Self {
        let is_plain = carved.is_empty();
        Self { mesh, carved, closed: &[], jumps: &[], components: &[], excluded: 0, is_plain }
    }

    pub(crate) fn with(
        self,
        closed: &'a [u16],
        jumps: &'a [LinkEdge],
        components: &'a [ComponentLabel],
    ) -> Self {
        Self { closed, jumps, components, ..self }.excluding(self.excluded)
    }

    pub(crate) fn excluding(self, excluded: u32) -> Self {
        let is_whole = self.carved.is_empty() && self.closed.is_empty();
        Self { excluded, is_plain: is_whole && excluded & self.mesh.areas == 0, ..self }
    }

    /// One past the highest polygon id.
    pub(crate) fn polygon_count(&self) -> usize {
        self.mesh.polygons.len() + self.carved.polygons.len()
    }

    #[inline]
    pub(crate) fn is_piece(&self, polygon: u32) -> bool {
        polygon as usize >= self.mesh.polygons.len()
    }

    #[inline]
    pub(crate) fn polygon(&self, polygon: u32) -> &'a Polygon {
        let (baked, index) = (&self.mesh.polygons, polygon as usize);
        baked.get(index).unwrap_or_else(|| &self.carved.polygons[index - baked.len()])
    }

    #[inline]
    pub(crate) fn outline(&self, polygon: u32) -> Outline<'a> {
        Outline(match self.mesh.polygons.get(polygon as usize) {
            Some(baked) => &self.mesh.edges[baked.edges()],
            None => &self.carved.edges[self.polygon(polygon).edges()],
        })
    }

    #[inline]
    pub(crate) fn edge_id(&self, side: EdgeRef) -> u32 {
        let offset = if self.is_piece(side.polygon) { self.mesh.edges.len() as u32 } else { 0 };
        offset + self.polygon(side.polygon).first_edge + u32::from(side.index)
    }

    #[inline]
    pub(crate) fn ends(&self, side: EdgeRef) -> (Vertex, Vertex) {
        self.outline(side.polygon).ends(side.index.into())
    }

    /// Whether a polygon is a piece in use, or baked and not carved.
    pub(crate) fn is_live(&self, polygon: u32) -> bool {
        match self.is_piece(polygon) {
            true => (polygon as usize) < self.polygon_count() && self.polygon(polygon).base != NONE,
            false => !self.carved.is_carved(polygon),
        }
    }

    #[inline]
    pub(crate) fn bounds(&self, polygon: u32) -> Bounds {
        Bounds::of(self.outline(polygon).points())
    }

    /// What stands in the place of a baked polygon, itself or its pieces, in order and with boxes.
    #[inline]
    pub(crate) fn pieces(&self, base: u32) -> impl Iterator<Item = (u32, Bounds)> + use<'a> {
        let is_carved = self.carved.is_carved(base);
        let pieces = if is_carved { self.carved.pieces(base) } else { &[] };
        let whole = (!is_carved).then(|| (base, self.bounds(base)));
        whole.into_iter().chain(pieces.iter().map(|it| (it.piece, it.bounds)))
    }

    /// One bit for each area type that may occur, on the surface or on a link.
    pub(crate) fn areas(&self) -> u32 {
        self.jumps.iter().fold(self.mesh.areas | self.carved.areas, |all, it| all | 1 << it.area)
    }

    /// Whether a filter forbids an area type that may occur.
    pub(crate) fn is_filtered(&self) -> bool {
        self.excluded != 0 && self.excluded & self.areas() != 0
    }

    #[inline]
    pub(crate) fn allows(&self, area: u8) -> bool {
        self.excluded >> area & 1 == 0
    }

    #[inline]
    pub(crate) fn is_open(&self, polygon: u32) -> bool {
        self.excluded == 0 && self.closed.is_empty() || {
            let Polygon { area, region, .. } = self.polygon(polygon);
            self.allows(*area) && self.closed.binary_search(region).is_err()
        }
    }

    /// The same edge seen from the open polygon beyond it.
    #[inline]
    pub(crate) fn cross(&self, side: EdgeRef) -> Option<EdgeRef> {
        self.cross_edge(side, &self.outline(side.polygon).0[usize::from(side.index)])
    }

    /// [`cross`](Self::cross), for a caller that has the edge at hand.
    #[inline(always)]
    pub(crate) fn cross_edge(&self, side: EdgeRef, edge: &Edge) -> Option<EdgeRef> {
        if edge.neighbour == NONE {
            return None;
        }
        let mut twin = EdgeRef { polygon: edge.neighbour, index: edge.back };
        if self.is_plain {
            return Some(twin);
        }
        if !self.is_piece(side.polygon) && self.carved.is_carved(twin.polygon) {
            twin = self.carved.override_of(self.edge_id(side))?;
        }
        self.is_open(twin.polygon).then_some(twin)
    }

    /// The edge that ends where `side` starts.
    #[inline]
    pub(crate) fn previous(&self, side: EdgeRef) -> EdgeRef {
        EdgeRef::new(side.polygon, self.outline(side.polygon).before(side.index.into()))
    }

    /// The same vertex in the next polygon counter-clockwise around it.
    #[inline]
    pub(crate) fn turn_left(&self, vertex: EdgeRef) -> Option<EdgeRef> {
        self.cross(self.previous(vertex))
    }

    /// The same vertex in the next polygon clockwise around it.
    #[inline]
    pub(crate) fn turn_right(&self, vertex: EdgeRef) -> Option<EdgeRef> {
        let twin = self.cross(vertex)?;
        Some(EdgeRef::new(twin.polygon, self.outline(twin.polygon).after(twin.index.into())))
    }

    /// A vertex in each polygon around it, counter-clockwise, from wall to wall if it has any.
    pub(crate) fn fan(&self, vertex: EdgeRef) -> impl Iterator<Item = EdgeRef> {
        // Each turn can be undone, so turning ends at a wall or where it began.
        let rightwards = |&at: &EdgeRef| self.turn_right(at).filter(|&next| next != vertex);
        let first = successors(Some(vertex), rightwards).last().unwrap_or(vertex);
        successors(Some(first), move |&at| self.turn_left(at).filter(|&next| next != first))
    }

    /// False if the start of an edge is surely no corner.
    #[inline]
    pub(crate) fn may_turn(&self, edge: &Edge) -> bool {
        edge.may_turn || !self.carved.is_empty()
    }

    /// The corner at a vertex, if it is one.
    pub(crate) fn corner(&self, vertex: EdgeRef) -> Option<Corner> {
        let mut fan = self.fan(vertex);
        let first = fan.next().filter(|&first| self.cross(first).is_none())?;
        let last = fan.last()?;
        let (vertex, ahead) = self.ends(first);
        let behind = self.ends(self.previous(last)).0;
        let (first_wall, last_wall) = (ahead.at - vertex.at, behind.at - vertex.at);
        let turn = first_wall.cross(last_wall);
        let is_reflex = turn < 0 || turn == 0 && first_wall.dot(last_wall) > 0;
        let key = self.edge_id(first);
        is_reflex.then_some(Corner { vertex, first_wall, last_wall, first, last, key })
    }

    /// The location in a polygon at, or within rounding of, a point.
    pub(crate) fn spot(&self, polygon: u32, point: Xz) -> Location {
        let outline = self.outline(polygon);
        Location { vertex: outline.with_height(outline.snap_inside(point)), polygon }
    }

    /// The polygons that hold a location and can be reached from it without moving.
    pub(crate) fn touching(&self, spot: Location) -> PolygonList {
        let mut found: PolygonList = smallvec![spot.polygon];
        let (point, mut next) = (spot.at(), 0);
        while let Some(&polygon) = found.get(next) {
            next += 1;
            for (index, a, b) in self.outline(polygon).segments() {
                if orient(a, b, point) == 0
                    && (a - point).dot(b - point) <= 0
                    && let Some(twin) = self.cross(EdgeRef::new(polygon, index))
                    && !found.contains(&twin.polygon)
                {
                    found.push(twin.polygon);
                }
            }
        }
        found
    }

    /// The usable links that leave a polygon, each with its place in `jumps`.
    pub(crate) fn jumps_from(&self, polygon: u32) -> impl Iterator<Item = (u32, &'a LinkEdge)> {
        let first = self.jumps.partition_point(|jump| jump.from.polygon < polygon);
        (first as u32..)
            .zip(&self.jumps[first..])
            .take_while(move |(_, jump)| jump.from.polygon == polygon)
            .filter(|(_, jump)| self.allows(jump.area) && self.is_open(jump.to.polygon))
    }
}
