//! Polyanya's `.mesh` text files, formats 2 and 3.
//!
//! Only the walls are kept, and filled anew. Rounding may flatten or flip a thin polygon, but it
//! cannot cut a connection this way.

use super::{
    flat::{fill_marks, finish},
    mend::Junctions,
    tokens::Tokens,
};
use crate::{
    Error, NavMesh,
    frame::{MeshFrame, sealed::Sealed},
    planar::{Segment, snap},
    plane::{Vertex, Xz, ring_area, ring_pairs},
};
use alloc::{format, vec::Vec};
use fp_math::Vec2;

/// How far rounding can move a vertex off an edge, in raw units.
const ROUNDING: i32 = 3;

/// What a polygon says lies beyond an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Adjacent {
    Nothing,
    /// A polygon that may not be entered from here.
    Barred,
    Polygon(u32),
    /// The file lists no neighbours. These are the numbers of the edge's vertices.
    Unlisted(u32, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FileEdge {
    ends: (Xz, Xz),
    polygon: u32,
    adjacent: Adjacent,
    line: usize,
}

impl NavMesh {
    /// Reads a Polyanya `.mesh` file of format 2 or 3, for an agent of radius 0.
    ///
    /// Polygons may leave out their neighbours, as the `polyanya` crate writes them: those that
    /// share two vertices are then joined. An edge with no neighbour is a wall,
    /// unless it forms a T-junction with others of its kind.
    pub fn from_mesh_text(text: &str) -> Result<Self, Error> {
        let mut tokens = Tokens::new(text);
        tokens.keyword("mesh")?;
        let is_third = tokens.integer("the format", 2..=3)? == 3;
        let limit = Self::MAX_POLYGONS as i64;
        let vertex_count = tokens.integer("the number of vertices", 3..=limit)?;
        let polygon_count = tokens.integer("the number of polygons", 1..=limit)?;
        let mut points = Vec::new();
        for _ in 0..vertex_count {
            points.push(Vec2::new(tokens.number("a vertex's x")?, tokens.number("a vertex's y")?));
            if !is_third {
                for _ in 0..tokens.integer("the number of polygons at a vertex", 0..=limit)? {
                    tokens.index_or_none("a polygon at a vertex", -1..=polygon_count - 1)?;
                }
            }
        }
        let frame = MeshFrame::around(points.iter().map(|point| point.to_world()))?;
        let vertices: Vec<_> = points.into_iter().map(|point| frame.local(point)).collect();
        let (mut sides, walkable) = read_polygons(&mut tokens, is_third, &vertices, polygon_count)?;
        tokens.end("polygon")?;
        sides.sort_unstable();
        let segments = walls(&sides, &walkable, u32::from(is_third))?;
        if segments.is_empty() {
            return Err(Error::NothingWalkable("no polygon is walkable and has an area"));
        }
        finish(frame, fill_marks(&snap(&segments)?)?, 0)
    }
}

/// The edges of the walkable polygons, and which polygons those are.
fn read_polygons(
    tokens: &mut Tokens<'_>,
    is_third: bool,
    vertices: &[Vertex],
    count: i64,
) -> Result<(Vec<FileEdge>, Vec<bool>), Error> {
    let first = i64::from(is_third);
    let last_vertex = vertices.len() as i64 - 1 + first;
    let neighbours = if is_third { -count..=count } else { -1..=count - 1 };
    let (mut sides, mut walkable, mut ring) = (Vec::new(), Vec::new(), Vec::new());
    let (is_unlisted, mut numbers) = (!is_third && lists_only_vertices(*tokens, count), Vec::new());
    for polygon in 0..count as u32 {
        let is_walkable = !is_third || tokens.integer("a polygon's walkable flag", 0..=1)? == 1;
        walkable.push(is_walkable);
        ring.clear();
        numbers.clear();
        for _ in 0..tokens.integer("a polygon's number of vertices", 3..=vertices.len() as i64)? {
            let index = tokens.integer("a polygon's vertex", first..=last_vertex)? - first;
            ring.push(vertices[index as usize].at);
            numbers.push(index as u32);
        }
        let perimeter: i64 = ring_pairs(&ring).map(|(a, b)| a.distance(b)).sum();
        if is_walkable && ring_area(&ring) < -i128::from(perimeter * i64::from(ROUNDING)) {
            return Err(tokens.error("the polygon runs clockwise: list its vertices the other way"));
        }
        // Each neighbour lies across the edge that ends at its vertex.
        ring.rotate_right(1);
        numbers.rotate_right(1);
        for ((a, b), (from, to)) in ring_pairs(&ring).zip(ring_pairs(&numbers)) {
            let mut listed = || tokens.index_or_none("a polygon's neighbour", neighbours.clone());
            let adjacent = match (!is_unlisted).then(&mut listed).transpose()?.map(|it| it - first)
            {
                None => Adjacent::Unlisted(from, to),
                Some(-1) => Adjacent::Nothing,
                Some(..-1) => Adjacent::Barred,
                Some(other) => Adjacent::Polygon(other as u32),
            };
            sides.extend((is_walkable && a != b).then_some(FileEdge {
                ends: (a, b),
                polygon,
                adjacent,
                line: tokens.line,
            }));
        }
    }
    Ok((sides, walkable))
}

/// Whether the rest of the file is just this many polygons, each a count and that many numbers.
fn lists_only_vertices(mut tokens: Tokens<'_>, count: i64) -> bool {
    let mut skip_polygon = || {
        let corners: usize = tokens.next()?.parse().ok()?;
        (0..corners).try_for_each(|_| tokens.next().map(drop))
    };
    (0..count).all(|_| skip_polygon().is_some()) && tokens.next().is_none()
}

/// The outline of the walkable polygons. `first` is the number that the file counts from.
fn walls(sides: &[FileEdge], walkable: &[bool], first: u32) -> Result<Vec<Segment>, Error> {
    let (mut segments, mut loose) = (Vec::new(), Vec::new());
    for side in sides {
        let (a, b) = side.ends;
        let facing = &sides[sides.partition_point(|other| other.ends < (b, a))..];
        let mut facing = facing.iter().take_while(|other| other.ends == (b, a));
        match side.adjacent {
            Adjacent::Polygon(other) if walkable[other as usize] => {
                let twin = facing.find(|twin| twin.polygon == other);
                if twin.is_none_or(|twin| twin.adjacent != Adjacent::Polygon(side.polygon)) {
                    let cause = format!(
                        "neighbour {} does not name this polygon across the same edge",
                        other + first
                    );
                    return Err(Error::Syntax { line: side.line, cause });
                }
            }
            Adjacent::Unlisted(from, to)
                if facing.clone().any(|it| it.adjacent == Adjacent::Unlisted(to, from)) => {}
            Adjacent::Nothing | Adjacent::Unlisted(..) if facing.next().is_none() => {
                loose.push((Vertex::new(a, 0), Vertex::new(b, 0)))
            }
            _ => segments.push(Segment { is_wall: true, ..Segment::new(a, b, 0) }),
        }
    }
    let junctions = Junctions::new(loose.iter().map(|ends| ends.0).collect(), ROUNDING);
    for (a, b) in loose {
        let mut from = a.at;
        for to in junctions.split(a, b).skip(1).chain([b]) {
            segments.push(Segment::new(core::mem::replace(&mut from, to.at), to.at, 0));
        }
    }
    Ok(segments)
}
