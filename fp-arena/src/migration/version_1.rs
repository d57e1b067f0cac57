//! Reading a raw snapshot of simulation version 1, which replays of format 1 use as keyframes.
//!
//! Such a snapshot has a hash of its layout and no schemas. The layout is reconstructed: the game's
//! regions as they are today, and each engine's from a description that version 1 wrote. The hash
//! then shows whether that is right.

use crate::{
    Arena, Error, SavedWorld, Schema,
    bytes::Reader,
    error::ensure,
    hash_bytes,
    region::Kind,
    saved::{SavedColumn, SavedRegion},
    schema::{Field, Shape},
    wire::Encoder,
};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::ops::Range;

/// The signature of a snapshot, and simulation version 1.
const SIGNATURE: &[u8; 8] = b"FPST\x01\0\0\0";

/// The regions that an engine has installed, and those that version 1 had in their place.
#[derive(Clone)]
pub(crate) struct EngineRegions {
    /// Positions among the arena's regions.
    pub(super) installed: Range<usize>,
    prefix: String,
    version_1: &'static [u8],
}

/// Says that the regions from position `first` on are one engine's.
///
/// `version_1` describes the regions that it installed in simulation version 1: for each, its name
/// without `prefix`, its kind, its derived flag and the schemas of all its columns, encoded as in a
/// saved world.
pub fn note_engine_regions(
    arena: &mut Arena,
    first: usize,
    prefix: &str,
    version_1: &'static [u8],
) {
    let installed = first..arena.view().region_names().count();
    arena.engine_regions.push(EngineRegions { installed, prefix: prefix.into(), version_1 });
}

#[derive(Clone)]
struct RegionType {
    name: String,
    kind: Kind,
    derived: bool,
    columns: Vec<Schema>,
}

impl EngineRegions {
    fn in_version_1(&self) -> Result<Vec<RegionType>, Error> {
        let (mut input, mut regions) = (Reader(self.version_1), Vec::new());
        while !input.0.is_empty() {
            let name = format!("{}{}", self.prefix, input.name()?);
            let (kind, derived) = (Kind::decode(&mut input)?, input.flag()?);
            let columns = (0..kind.columns()).map(|_| Schema::decode(&mut input));
            let columns = columns.collect::<Result<_, _>>()?;
            regions.push(RegionType { name, kind, derived, columns });
        }
        Ok(regions)
    }
}

/// Gives a snapshot of version 1 its schemas. `arena` has the regions of the game that made it.
pub fn read_version_1_state(bytes: &[u8], arena: &Arena) -> Result<SavedWorld, Error> {
    let header = bytes.strip_prefix(SIGNATURE);
    let mut table = Reader(header.ok_or(Error::invalid("it is no snapshot of version 1"))?);
    let (layout_hash, _live_bytes, _reserved) = (table.u64()?, table.u64()?, table.u64()?);
    let layout = layouts(arena)?.into_iter().find(|layout| hash_of(layout) == layout_hash);
    let layout = layout.ok_or(Error::invalid("the game's regions or their fields have changed"))?;

    let (mut regions, mut end) = (Vec::new(), 0);
    for RegionType { name, kind, derived, columns: schemas } in layout {
        let mut columns = Vec::new();
        for schema in schemas {
            let (offset, len, _capacity) = (table.size()?, table.size()?, table.u32()?);
            let size = len.checked_mul(schema.size).filter(|_| offset >= end);
            let elements = size.and_then(|size| bytes.get(offset..)?.get(..size));
            let damaged = || Error::Invalid(format!("the table entry of {name:?} is damaged"));
            let elements = elements.ok_or_else(damaged)?;
            end = offset + elements.len();
            columns.push(SavedColumn { schema, extra: table.u32()?, bytes: elements.into() });
        }
        columns.truncate(kind.stored_columns());
        let region = SavedRegion { name, kind, derived, columns };
        ensure!(region.check().is_ok(), "the table entry of {:?} is damaged", region.name);
        regions.push(region);
    }
    let (metadata, assets) = (BTreeMap::new(), BTreeMap::new());
    Ok(SavedWorld { simulation_version: 1, metadata, assets, regions })
}

fn hash_of(layout: &[RegionType]) -> u64 {
    let mut description = Encoder::default();
    for region in layout {
        description.text(&region.name);
        description.0.extend([region.kind as u8, region.derived.into()]);
        region.columns.iter().for_each(|schema| schema.encode(&mut description));
    }
    hash_bytes(&description.0)
}

/// What the arena's layout may have been. In the second, the engines' types are put back in the
/// game's regions too, for a game that keeps one, such as an agent's status, in its own records.
fn layouts(arena: &Arena) -> Result<[Vec<RegionType>; 2], Error> {
    let layout = arena.memory.image().layout();
    let today = layout.regions().iter().map(|region| {
        let columns = &layout.columns()[region.first_column as usize..][..region.kind.columns()];
        let columns = columns.iter().map(|column| column.schema().clone()).collect();
        RegionType {
            name: region.name.clone(),
            kind: region.kind,
            derived: region.derived,
            columns,
        }
    });
    let mut plain: Vec<_> = today.collect();
    let (mut changed, mut engines) = (Vec::new(), Vec::new());
    for engine in &arena.engine_regions {
        let former = engine.in_version_1()?;
        for now in &plain[engine.installed.clone()] {
            let was = former.iter().filter(|was| was.name == now.name).flat_map(|it| &it.columns);
            now.columns.iter().zip(was).for_each(|(now, was)| find_changes(now, was, &mut changed));
        }
        engines.push((engine.installed.clone(), former));
    }
    let mut reverted = plain.clone();
    for schema in reverted.iter_mut().flat_map(|region| &mut region.columns) {
        *schema = revert(schema, &changed);
    }
    for (installed, former) in engines.into_iter().rev() {
        plain.splice(installed.clone(), former.clone());
        reverted.splice(installed, former);
    }
    Ok([plain, reverted])
}

/// Collects each struct and enum that differs from the one in its place in version 1, with that.
fn find_changes(now: &Schema, was: &Schema, changed: &mut Vec<(Schema, Schema)>) {
    match (&now.shape, &was.shape) {
        _ if now == was => {}
        (Shape::Array(now), Shape::Array(was)) => find_changes(now, was, changed),
        (Shape::Enum(_), Shape::Enum(_)) => changed.push((now.clone(), was.clone())),
        (Shape::Struct(fields), Shape::Struct(former)) => {
            changed.push((now.clone(), was.clone()));
            for field in fields {
                let was = former.iter().find(|was| was.name == field.name);
                was.into_iter().for_each(|was| find_changes(&field.schema, &was.schema, changed));
            }
        }
        _ => {}
    }
}

/// The schema with each changed type put back, and its fields placed as `#[state]` would.
fn revert(schema: &Schema, changed: &[(Schema, Schema)]) -> Schema {
    if let Some((_, was)) = changed.iter().find(|(now, _)| now == schema) {
        return was.clone();
    }
    match &schema.shape {
        Shape::Array(element) if element.size > 0 => {
            let was = revert(element, changed);
            Schema { size: schema.size / element.size * was.size, shape: Shape::Array(was.into()) }
        }
        Shape::Struct(fields) => {
            let (mut former, mut end) = (Vec::new(), 0_usize);
            for field in fields {
                let schema = revert(&field.schema, changed);
                let offset = end.next_multiple_of(alignment(&schema));
                end = offset + schema.size;
                former.push(Field { name: field.name.clone(), offset, schema });
            }
            if former.iter().zip(fields).all(|(was, now)| was.schema == now.schema) {
                return schema.clone();
            }
            let unpadded = Schema { size: end, shape: Shape::Struct(former) };
            Schema { size: end.next_multiple_of(alignment(&unpadded)), ..unpadded }
        }
        _ => schema.clone(),
    }
}

fn alignment(schema: &Schema) -> usize {
    match &schema.shape {
        Shape::Array(element) => alignment(element),
        Shape::Struct(fields) => fields.iter().map(|it| alignment(&it.schema)).max().unwrap_or(1),
        _ => schema.size,
    }
}
