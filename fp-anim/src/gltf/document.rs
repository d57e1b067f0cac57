//! A glTF file's JSON and buffers, and the numbers in them. No index or length is trusted.

use super::{entry, spend};
use crate::{
    Error,
    error::{ensure, invalid},
    file,
};
use alloc::{format, string::String, vec, vec::Vec};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use gltf_json::{
    Accessor, Asset, Buffer, Index, Node,
    accessor::{ComponentType, GenericComponentType, IndexComponentType, sparse::Sparse},
    animation::{Property, Sampler},
    buffer::View,
    validation::Checked,
};
use std::{
    fs,
    path::{Component, Path},
};

/// Of one file, and of all buffers together.
const MAX_BYTES: u64 = 1 << 30;
const GLB_HEADER_BYTES: usize = 12;

/// The part of the JSON that bears on animation. A fault in a mesh or a material is no obstacle.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Root {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
    #[serde(default)]
    buffers: Vec<Buffer>,
    #[serde(default)]
    buffer_views: Vec<View>,
    #[serde(default)]
    accessors: Vec<Accessor>,
    #[serde(default)]
    pub(super) nodes: Vec<Node>,
    #[serde(default)]
    pub(super) animations: Vec<Animation>,
}

/// Read here because `gltf_json` requires a node of every channel, which the specification does not.
#[derive(serde::Deserialize)]
pub(super) struct Animation {
    pub(super) name: Option<String>,
    pub(super) channels: Vec<Channel>,
    pub(super) samplers: Vec<Sampler>,
}

#[derive(serde::Deserialize)]
pub(super) struct Channel {
    pub(super) sampler: Index<Sampler>,
    pub(super) target: Target,
}

#[derive(serde::Deserialize)]
pub(super) struct Target {
    pub(super) node: Option<Index<Node>>,
    pub(super) path: Checked<Property>,
}

pub(super) struct Document {
    pub(super) root: Root,
    buffers: Vec<Vec<u8>>,
}

impl Document {
    /// With no `folder`, every buffer must be embedded.
    pub(super) fn new(bytes: &[u8], folder: Option<&Path>) -> Result<Self, Error> {
        let (json, binary) =
            if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, &[][..]) };
        let root: Root = file::from_json(json)?;
        let version = &root.asset.version;
        ensure!(version.starts_with("2."), "the file is glTF {version:?}, not 2.0");
        let packed =
            root.extensions_required.iter().find(|name| name.ends_with("meshopt_compression"));
        if let Some(extension) = packed {
            return Err(invalid!("the file needs {extension:?}: export it without compression"));
        }
        let (mut buffers, mut total) = (Vec::new(), 0);
        for (index, buffer) in root.buffers.iter().enumerate() {
            let bytes =
                buffer.uri.as_ref().map_or_else(|| Ok(binary.to_vec()), |it| load(it, folder));
            let bytes = bytes.map_err(|error| error.within(format!("buffer {index}")))?;
            total += bytes.len() as u64;
            ensure!(total <= MAX_BYTES, "the buffers pass the limit of 1 GiB");
            buffers.push(bytes);
        }
        Ok(Self { root, buffers })
    }

    /// The elements of an accessor of `N` numbers each. `budget` counts down those still allowed.
    pub(super) fn elements<const N: usize>(
        &self,
        index: Index<Accessor>,
        budget: &mut u64,
    ) -> Result<Vec<[f64; N]>, Error> {
        let accessor = entry("accessor", &self.root.accessors, index.value())?;
        spend(budget, accessor.count.0)?;
        self.decode(accessor).map_err(|error| error.within(format!("accessor {index}")))
    }

    fn decode<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f64; N]>, Error> {
        let has_width = matches!(accessor.type_, Checked::Valid(it) if it.multiplicity() == N);
        ensure!(has_width, "its elements should have {N} numbers");
        let component = match accessor.component_type {
            Checked::Valid(GenericComponentType(it))
                if it == ComponentType::F32 || accessor.normalized =>
            {
                it
            }
            _ => return Err(invalid!("its numbers are neither floats nor normalised integers")),
        };
        let (size, count) = (N * component.size(), accessor.count.0);
        let element =
            |bytes: &[u8]| core::array::from_fn(|it| number(component, &bytes[it * size / N..]));
        let mut elements = match accessor.buffer_view {
            Some(view) => {
                let start = accessor.byte_offset.map_or(0, |it| it.0);
                self.items(view, start, count, size)?.map(element).collect()
            }
            // The specification starts such an accessor as zeros.
            None if accessor.sparse.is_some() => vec![[0.0; N]; count as usize],
            None => return Err(invalid!("it has no buffer view")),
        };
        if let Some(sparse) = &accessor.sparse {
            let replaced = self.replace_sparse(sparse, size, element, &mut elements);
            replaced.map_err(|error| error.within("its sparse part"))?;
        }
        Ok(elements)
    }

    /// Overwrites the elements that `sparse` lists. Its values have `size` bytes each.
    fn replace_sparse<T>(
        &self,
        Sparse { count, indices, values, .. }: &Sparse,
        size: usize,
        element: impl Fn(&[u8]) -> T,
        elements: &mut [T],
    ) -> Result<(), Error> {
        use ComponentType::{U8, U16, U32};
        let Checked::Valid(IndexComponentType(kind @ (U8 | U16 | U32))) = indices.component_type
        else {
            return Err(invalid!("its indices are not unsigned integers"));
        };
        let indices =
            self.items(indices.buffer_view, indices.byte_offset.0, count.0, kind.size())?;
        let values = self.items(values.buffer_view, values.byte_offset.0, count.0, size)?;
        let mut previous = None;
        for (index, value) in indices.zip(values) {
            let index = index.iter().rev().fold(0, |high, &low| high << 8 | usize::from(low));
            ensure!(previous.replace(index) < Some(index), "its indices do not rise");
            ensure!(index < elements.len(), "index {index} is past the last element");
            elements[index] = element(value);
        }
        Ok(())
    }

    /// `count` items of `size` bytes each, from byte `start` of a view on.
    fn items(
        &self,
        view: Index<View>,
        start: u64,
        count: u64,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, Error> {
        let view = entry("buffer view", &self.root.buffer_views, view.value())?;
        let buffer = entry("buffer", &self.buffers, view.buffer.value())?;
        let bytes = slice(buffer, view.byte_offset.map_or(0, |it| it.0), view.byte_length.0);
        let bytes = bytes.ok_or_else(|| invalid!("its view runs past the end of its buffer"))?;
        let stride = view.byte_stride.map_or(size, |it| it.0) as u64;
        let item = move |index: u64| {
            slice(bytes, index.checked_mul(stride)?.checked_add(start)?, size as u64)
        };
        ensure!(count == 0 || item(count - 1).is_some(), "it runs past the end of its view");
        Ok((0..count).map_while(item))
    }
}

fn slice(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}

/// Reads the number that `bytes` start with. An integer stands for a fraction of its maximum.
fn number(component: ComponentType, bytes: &[u8]) -> f64 {
    fn first<const N: usize>(bytes: &[u8]) -> [u8; N] {
        core::array::from_fn(|place| bytes[place])
    }
    match component {
        ComponentType::F32 => f32::from_le_bytes(first(bytes)).into(),
        ComponentType::I8 => (f64::from(bytes[0] as i8) / 127.0).max(-1.0),
        ComponentType::U8 => f64::from(bytes[0]) / 255.0,
        ComponentType::I16 => (f64::from(i16::from_le_bytes(first(bytes))) / 32767.0).max(-1.0),
        ComponentType::U16 => f64::from(u16::from_le_bytes(first(bytes))) / 65535.0,
        ComponentType::U32 => f64::from(u32::from_le_bytes(first(bytes))) / f64::from(u32::MAX),
    }
}

/// The JSON chunk of a `.glb`, and the binary chunk or nothing.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], &[u8]), Error> {
    fn chunk(bytes: &[u8]) -> Option<(&[u8; 4], &[u8], &[u8])> {
        let (length, bytes) = bytes.split_first_chunk()?;
        let (kind, bytes) = bytes.split_first_chunk()?;
        let (contents, rest) = bytes.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some((kind, contents, rest))
    }
    let damaged = || invalid!("the .glb is cut short or damaged");
    let Some((b"JSON", json, rest)) = bytes.get(GLB_HEADER_BYTES..).and_then(chunk) else {
        return Err(damaged());
    };
    match chunk(rest) {
        Some((b"BIN\0", binary, _)) => Ok((json, binary)),
        None if !rest.is_empty() => Err(damaged()),
        _ => Ok((json, &[])),
    }
}

fn load(uri: &str, folder: Option<&Path>) -> Result<Vec<u8>, Error> {
    if uri.starts_with("data:") {
        let (_, text) =
            uri.split_once(";base64,").ok_or_else(|| invalid!("it is not in base64"))?;
        let bytes = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
        return bytes.map_err(|cause| invalid!("its base64 is damaged: {cause}"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let folder =
        folder.ok_or_else(|| invalid!("it is in the file {name:?}: use `GltfImport::read`"))?;
    let mut steps = Path::new(&*name).components();
    let is_below = steps.all(|step| matches!(step, Component::Normal(_) | Component::CurDir));
    ensure!(is_below && !name.contains(':'), "{name:?} is not in or below the folder of the file");
    read_file(&folder.join(&*name))
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |cause| invalid!("cannot read {path:?}: {cause}");
    let metadata = fs::metadata(path).map_err(unreadable)?;
    ensure!(metadata.is_file(), "{path:?} is not a file");
    ensure!(metadata.len() <= MAX_BYTES, "{path:?} passes the limit of 1 GiB");
    fs::read(path).map_err(unreadable)
}
