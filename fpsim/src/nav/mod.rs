//! What `bake` and `path` share: navigation files and pictures.

pub(crate) mod axes;
pub(crate) mod queries;
pub(crate) mod svg;

use anyhow::{Result, bail};
use fp_nav::{Grid, NavMesh};
use fp_scenes::obj::Obj;
use std::{borrow::Cow, path::Path};

/// A file that a mesh comes from.
pub(crate) enum Source {
    Mesh(Box<NavMesh>),
    Grid(Grid),
    Level(Obj),
}

impl Source {
    /// Goes by the file's extension, or by its first word if that is another.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        crate::files::parse(path, |bytes| {
            if NavMesh::has_signature(bytes) {
                return Ok(Self::Mesh(NavMesh::from_bytes(bytes)?.into()));
            }
            let text = decode(bytes);
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            Ok(match (extension.as_str(), text.split_whitespace().next().unwrap_or("")) {
                ("obj", _) => Self::Level(Obj::parse(&text)?),
                (_, "type") => Self::Grid(Grid::from_map_text(&text)?),
                ("mesh", _) | (_, "mesh") => Self::Mesh(NavMesh::from_mesh_text(&text)?.into()),
                ("map", _) => Self::Grid(Grid::from_map_text(&text)?),
                _ => bail!("this is no .obj, .map or .mesh file, and no baked navmesh"),
            })
        })
    }
}

/// Names and comments may be in any encoding: only numbers and keywords are read.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    fp_arena::text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes))
}
