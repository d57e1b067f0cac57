//! The baked file. All numbers are little-endian, and lengths are raw units.
//!
//! | Part | Version 1 |
//! |---|---|
//! | Header | `FPNAVMSH`, version `u32`, origin `3 × i64`, radius, height and snap `3 × i32`, polygons `u32` |
//! | A polygon | region `u16`, area `u8`, edges `u8`, then its edges |
//! | An edge | x, y and z of its start `3 × i32`, neighbour `u32`, the neighbour's edge `u8` |
//! | Trailer | XXH3 of all before it, `u64` |

use super::{AgentSize, NavMesh};
use crate::{
    Error,
    error::ensure,
    filter::check_area,
    frame::{MESH_RANGE, MeshFrame},
    plane::{NONE, UNIT, Vertex, Xz, ring_is_convex},
    polygon::{Edge, MAX_EDGES, Outline, Polygon},
};
use alloc::vec::Vec;
use fp_arena::{Asset, bytes::Reader};
use fp_math::{Fp, Vec3};
use twox_hash::XxHash3_64;

const MAGIC: &[u8; 8] = b"FPNAVMSH";
const VERSION: u32 = 1;

/// Reads the fields of the file, and checks their ranges.
struct Parser<'a>(Reader<'a>);

impl Parser<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.0.array().map_err(|_| Error::Invalid("the navmesh file is cut short".into()))
    }

    fn u32(&mut self) -> Result<u32, Error> {
        self.take().map(u32::from_le_bytes)
    }

    fn i32_within(&mut self, name: &str, low: i32, high: i32) -> Result<i32, Error> {
        let value = i32::from_le_bytes(self.take()?);
        ensure!((low..=high).contains(&value), "the navmesh's {name} is out of range");
        Ok(value)
    }

    fn fp(&mut self) -> Result<Fp, Error> {
        self.take().map(|bytes| Fp::from_raw(i64::from_le_bytes(bytes)))
    }

    fn edge(&mut self) -> Result<Edge, Error> {
        let mut coordinate = || self.i32_within("coordinate", -MESH_RANGE, MESH_RANGE);
        let (x, height, z) = (coordinate()?, coordinate()?, coordinate()?);
        let mut edge = Edge::wall(Vertex::new(Xz::new(x, z), height));
        (edge.neighbour, [edge.back]) = (self.u32()?, self.take()?);
        Ok(edge)
    }
}

impl NavMesh {
    fn body(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(self.frame.origin.to_array().iter().flat_map(|c| c.raw().to_le_bytes()));
        let AgentSize { radius, height, snap } = self.agent_size;
        bytes.extend([radius, height, snap].iter().flat_map(|size| size.to_le_bytes()));
        bytes.extend((self.polygons.len() as u32).to_le_bytes());
        for polygon in &self.polygons {
            bytes.extend(polygon.region.to_le_bytes());
            bytes.extend([polygon.area, polygon.edge_count]);
            for edge in &self.edges[polygon.edges()] {
                let Vertex { at, height } = edge.start;
                bytes.extend([at.x, height, at.z].iter().flat_map(|c| c.to_le_bytes()));
                bytes.extend(edge.neighbour.to_le_bytes());
                bytes.push(edge.back);
            }
        }
        bytes
    }

    /// A hash of the contents, the same on every target. It is also the file's checksum.
    pub fn hash(&self) -> u64 {
        XxHash3_64::oneshot(&self.body())
    }

    /// The baked file, which every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.body();
        bytes.extend(XxHash3_64::oneshot(&bytes).to_le_bytes());
        bytes
    }

    /// Whether bytes start as a baked file does.
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Reads a baked file, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        ensure!(
            bytes.starts_with(MAGIC),
            "this is not a baked navmesh: it lacks the FPNAVMSH mark"
        );
        let version = Parser(Reader(&bytes[MAGIC.len()..])).u32()?;
        ensure!(
            version == VERSION,
            "the navmesh has version {version}; this release reads {VERSION}"
        );
        let (body, checksum) = bytes.split_at(bytes.len() - 8);
        let is_intact = checksum == XxHash3_64::oneshot(body).to_le_bytes();
        ensure!(is_intact, "the navmesh file is damaged or cut short: its checksum is wrong");

        let mut reader = Parser(Reader(body));
        reader.take::<12>()?;
        let frame = MeshFrame::new(Vec3::new(reader.fp()?, reader.fp()?, reader.fp()?))?;
        let fit = AgentSize {
            radius: reader.i32_within("agent radius", 0, AgentSize::MAX_RADIUS.raw() as i32)?,
            height: reader.i32_within("agent height", 0, AgentSize::MAX_HEIGHT.raw() as i32)?,
            snap: reader.i32_within("snap distance", 0, 4000 * UNIT)?,
        };
        let count = reader.i32_within("polygon count", 1, Self::MAX_POLYGONS as i32)?;
        let (mut polygons, mut edges) = (Vec::new(), Vec::new());
        for base in 0..count as u32 {
            let (region, [area, edge_count]) = (u16::from_le_bytes(reader.take()?), reader.take()?);
            check_area(area)?;
            polygons.push(Polygon {
                first_edge: edges.len() as u32,
                base,
                region,
                area,
                edge_count,
            });
            for _ in 0..edge_count {
                edges.push(reader.edge()?);
            }
        }
        ensure!(reader.0.is_empty(), "the navmesh file goes on after its last polygon");
        check_polygons(&polygons, &edges)?;
        Ok(Self::new(frame, fit, polygons, edges))
    }
}

fn check_polygons(polygons: &[Polygon], edges: &[Edge]) -> Result<(), Error> {
    let mut ring = Vec::new();
    for (id, polygon) in (0..).zip(polygons) {
        let outline = Outline(&edges[polygon.edges()]);
        ring.clear();
        ring.extend(outline.points());
        let is_convex = ring.len() <= MAX_EDGES && ring_is_convex(&ring);
        ensure!(is_convex, "polygon {id} of the navmesh is not convex");
        for (index, edge) in outline.0.iter().enumerate().filter(|it| it.1.neighbour != NONE) {
            let agrees = polygons.get(edge.neighbour as usize).is_some_and(|other| {
                let (other, back) = (Outline(&edges[other.edges()]), usize::from(edge.back));
                let (start, end) = outline.ends(index);
                let points_back = |twin: &Edge| (twin.neighbour, twin.back) == (id, index as u8);
                other.0.get(back).is_some_and(points_back) && other.ends(back) == (end, start)
            });
            ensure!(agrees, "edge {index} of polygon {id} does not match its neighbour's");
        }
    }
    Ok(())
}

impl Asset for NavMesh {
    const KIND: &'static str = "fp-nav/mesh";

    fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, fp_arena::Error> {
        Ok(Self::from_bytes(bytes)?)
    }
}
