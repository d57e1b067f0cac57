//! The bytes of a saved world, which `docs/saved-worlds.md` lays out.

use super::{SavedAsset, SavedColumn, SavedRegion, SavedWorld};
use crate::{
    Arena, Error, Schema, State,
    asset::content_hash,
    bytes::Reader,
    error::ensure,
    hash_bytes,
    memory::MAX_REGIONS,
    pool::Slot,
    region::Kind,
    wire::{Encoder, check_name},
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    vec::Vec,
};
use core::ops::Range;

const MAGIC: &[u8; 8] = b"FPWORLD\0";
const FORMAT_VERSION: u32 = 1;
/// Where the header holds the length of the whole file.
const LENGTH: Range<usize> = 12..20;
const CHECKSUM_BYTES: usize = 8;

impl SavedWorld {
    /// Whether the bytes begin as a saved world does, whatever follows.
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The contents of the file. It fails only past a limit of the format.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut out = Encoder(MAGIC.into());
        out.u32(FORMAT_VERSION);
        out.u64(0);
        out.u32(self.simulation_version);
        out.size(self.metadata.len());
        for (key, value) in &self.metadata {
            check_name(key)?;
            ensure!(value.len() <= Arena::MAX_LIMIT, "the metadata {key:?} passes 1 GiB");
            out.text(key);
            out.bytes(value);
        }
        out.size(self.assets.len());
        self.assets.iter().try_for_each(|(&hash, asset)| asset.encode(hash, &mut out))?;
        out.size(self.regions.len());
        self.regions.iter().try_for_each(|region| region.encode(&mut out))?;

        let length = (out.0.len() + CHECKSUM_BYTES) as u64;
        out.0[LENGTH].copy_from_slice(&length.to_le_bytes());
        out.u64(hash_bytes(&out.0));
        Ok(out.0)
    }

    /// Reads a file of this release or an earlier one, and refuses one that is cut or damaged.
    /// The time and memory it takes are in proportion to the length.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut input = open_envelope(bytes)?;
        Self::decode(&mut input)
            .map_err(|cause| Error::Invalid(format!("the saved world is malformed: {cause}")))
    }

    fn decode(input: &mut Reader<'_>) -> Result<Self, Error> {
        let simulation_version = input.u32()?;
        let mut metadata = BTreeMap::new();
        for _ in 0..input.u32()? {
            let (key, value) = (input.name()?, input.bytes()?);
            ensure!(metadata.insert(key.into(), value.into()).is_none(), "{key:?} is a key twice");
        }
        let mut assets = BTreeMap::new();
        for _ in 0..input.u32()? {
            let hash = input.u64()?;
            let earlier = assets.insert(hash, SavedAsset::decode(hash, input)?);
            ensure!(earlier.is_none(), "it holds the asset {hash:016x} twice");
        }
        let count = input.size()?;
        ensure!(count <= MAX_REGIONS, "{count} regions pass the limit of {MAX_REGIONS}");
        let regions: Vec<_> =
            (0..count).map(|_| SavedRegion::decode(input)).collect::<Result<_, _>>()?;
        let names: BTreeSet<_> = regions.iter().map(|region| &region.name).collect();
        ensure!(names.len() == count, "two regions have the same name");
        ensure!(input.0.is_empty(), "bytes follow the last region");
        Ok(Self { simulation_version, metadata, assets, regions })
    }
}

/// Checks the header and the checksum, and returns what lies between them.
fn open_envelope(bytes: &[u8]) -> Result<Reader<'_>, Error> {
    ensure!(SavedWorld::has_signature(bytes), "the bytes are not a saved world");
    let found = bytes.len();
    ensure!(found >= LENGTH.end + CHECKSUM_BYTES, "the saved world is cut short in its header");
    let (checked, checksum) = bytes.split_at(found - CHECKSUM_BYTES);
    let mut input = Reader(&checked[MAGIC.len()..]);
    let (version, length) = (input.u32()?, input.u64()?);
    ensure!(
        version == FORMAT_VERSION,
        "the saved world has format version {version}, and this release reads {FORMAT_VERSION}"
    );
    ensure!(found as u64 >= length, "the saved world is cut short: {found} of {length} bytes");
    ensure!(found as u64 == length, "the saved world has {found} bytes instead of {length}");
    let is_intact = hash_bytes(checked).to_le_bytes() == checksum;
    ensure!(is_intact, "the saved world is damaged: its checksum is wrong");
    Ok(input)
}

impl SavedAsset {
    fn encode(&self, hash: u64, out: &mut Encoder) -> Result<(), Error> {
        check_name(&self.kind)?;
        out.u64(hash);
        out.text(&self.name);
        out.text(&self.kind);
        out.u8(self.bytes.is_some().into());
        self.bytes.iter().for_each(|bytes| out.bytes(bytes));
        Ok(())
    }

    fn decode(hash: u64, input: &mut Reader<'_>) -> Result<Self, Error> {
        let (name, kind) = (input.name()?, input.name()?);
        let bytes = if input.flag()? { Some(input.bytes()?) } else { None };
        let is_genuine = bytes.is_none_or(|bytes| content_hash(kind, bytes) == hash);
        ensure!(is_genuine, "the asset {name:?} does not match its hash");
        Ok(Self { name: name.into(), kind: kind.into(), bytes: bytes.map(Vec::from) })
    }
}

impl SavedRegion {
    fn encode(&self, out: &mut Encoder) -> Result<(), Error> {
        out.text(&self.name);
        out.0.extend([self.kind as u8, self.derived.into()]);
        for column in &self.columns {
            let start = out.0.len();
            column.schema.encode(out);
            // Never write a file that cannot be read.
            Schema::decode(&mut Reader(&out.0[start..])).map_err(in_region(&self.name))?;
            out.u32(column.extra);
            out.bytes(&column.bytes);
        }
        Ok(())
    }

    fn decode(input: &mut Reader<'_>) -> Result<Self, Error> {
        let name = input.name()?;
        Self::decode_named(name, input).map_err(in_region(name))
    }

    fn decode_named(name: &str, input: &mut Reader<'_>) -> Result<Self, Error> {
        let (kind, derived) = (Kind::decode(input)?, input.flag()?);
        let mut columns = Vec::new();
        for _ in 0..kind.stored_columns() {
            let (schema, extra, bytes) = (Schema::decode(input)?, input.u32()?, input.bytes()?);
            ensure!(bytes.len().is_multiple_of(schema.size), "the last element is cut short");
            columns.push(SavedColumn { schema, extra, bytes: bytes.into() });
        }
        let region = Self { name: name.into(), kind, derived, columns };
        region.check().map(|()| region)
    }

    /// Checks that the columns make a container of the region's kind.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let (kind, columns) = (self.kind, &self.columns);
        let len = |column: &SavedColumn| column.bytes.len() / column.schema.size;
        ensure!(columns.iter().all(|it| len(it) == len(&columns[0])), "columns differ in length");
        ensure!(kind != Kind::Value || len(&columns[0]) == 1, "a value needs exactly one element");
        ensure!(kind != Kind::Pool || columns[1].schema == Slot::schema(), "unknown type of slot");
        Ok(())
    }
}

fn in_region(name: &str) -> impl Fn(Error) -> Error {
    move |cause| Error::Invalid(format!("in the region {name:?}, {cause}"))
}
