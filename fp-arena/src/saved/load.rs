//! Loading a saved world into an arena whose types may have changed since.

use super::{
    SavedWorld,
    assets::{self, AssetIds, Imported, replace_asset_ids},
    convert::{Conversion, added_or_dropped},
};
use crate::{
    Arena, Error, SIMULATION_VERSION,
    contents::{Contents, Elements},
    error::ensure,
    lists::Owners,
    map,
    memory::{ColumnBytes, Layout},
    region::{Kind, Region},
    validate::validate_regions,
};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

/// Wider types may make a state this many times as large as in the file, plus [`FREE_BYTES`].
/// Without a bound, a small file could ask for the arena's whole limit.
const MAX_GROWTH: u64 = 64;
const FREE_BYTES: u64 = 16 << 20;

/// What [`Arena::load`] had to adapt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// Whether the derived regions were rebuilt, so that later hashes may differ from those of an
    /// unbroken run.
    pub rebuilt: bool,
    /// A line for each durable region or field that is new or was dropped, and for each asset that
    /// differs from the arena's of the same name.
    pub changes: Vec<String>,
}

impl Arena {
    /// Replaces the state with a saved world's, and adds its assets. Install the regions and parts
    /// and [register](Self::register_asset_kind) the kinds of asset first.
    ///
    /// Regions, fields and variants are matched by name. What the file lacks starts at its default,
    /// and what the arena lacks is dropped; the result lists both. The loaded state passes the
    /// checks of [`restore_bytes`](Self::restore_bytes), or the arena stays as it was.
    ///
    /// Ids of a [tuning](crate::Asset::IS_TUNING) asset come to name the arena's of the same name.
    pub fn load(&mut self, world: &SavedWorld) -> Result<Loaded, Error> {
        self.forget_results();
        let mut staged = self.clone();
        let Imported { ids: asset_ids, changes, is_retuned } = assets::import(world, &mut staged)?;
        let layout = self.memory.image().layout();
        let contents = world.contents();
        let saved: BTreeMap<_, _> = contents.iter().map(|it| (it.name, it)).collect();
        let is_current = |region: &Region| match saved.get(region.name.as_str()) {
            Some(saved) => !region.derived || has_same_type(layout, region, saved),
            None => false,
        };
        let is_current = world.simulation_version == SIMULATION_VERSION
            && !is_retuned
            && layout.regions().iter().all(is_current);

        let columns = saved.values().flat_map(|region| &region.columns);
        let saved_bytes: u64 = columns.map(|column| column.bytes.len() as u64).sum();
        let budget = saved_bytes * MAX_GROWTH + FREE_BYTES;
        let mut loader = Loader { layout, asset_ids, budget, columns: Vec::new(), changes };
        for region in layout.regions() {
            match saved.get(region.name.as_str()).filter(|_| is_current || !region.derived) {
                Some(saved) => loader.convert(region, saved, Owners::of(saved, &contents))?,
                None => loader.reset(region),
            }
        }
        let dropped = saved.values().filter(|it| !it.derived && layout.region(it.name).is_none());
        let Loader { columns, mut changes, .. } = loader;
        changes.extend(dropped.map(|it| added_or_dropped(&escaped(it.name), false)));

        let image = staged.memory.assemble(&columns)?;
        staged.memory.restore(&image)?;
        if !is_current {
            validate_regions(staged.view())?;
            self.parts.iter().try_for_each(|part| part.rebuild(&mut staged))?;
        }
        staged.validate()?;
        let rebuilt = !is_current && layout.regions().iter().any(|region| region.derived);
        (self.memory, self.assets) = (staged.memory, staged.assets);
        Ok(Loaded { rebuilt, changes })
    }
}

fn escaped(name: &str) -> String {
    name.escape_debug().collect()
}

fn has_same_type(layout: &Layout, region: &Region, saved: &Contents<'_>) -> bool {
    let ours = region.stored_columns().map(|column| layout.column(column).schema());
    region.kind == saved.kind && ours.eq(saved.columns.iter().map(|column| column.schema))
}

/// Collects the columns of the new state.
struct Loader<'a> {
    layout: &'a Layout,
    asset_ids: AssetIds,
    /// The bytes that the columns may still take.
    budget: u64,
    columns: Vec<ColumnBytes>,
    changes: Vec<String>,
}

impl Loader<'_> {
    fn reset(&mut self, region: &Region) {
        if !region.derived {
            self.changes.push(added_or_dropped(&escaped(&region.name), true));
        }
        self.columns.extend((0..region.kind.columns()).map(|_| (region.initial.clone(), 0)));
    }

    fn convert(
        &mut self,
        region: &Region,
        saved: &Contents<'_>,
        owners: Option<Owners<'_>>,
    ) -> Result<(), Error> {
        let (name, was, now) = (&region.name, saved.kind.name(), region.kind.name());
        ensure!(was == now, "the region {name:?} was a {was}, and is now a {now}");
        for (column, &elements) in region.stored_columns().zip(&saved.columns) {
            let is_unused = |index: usize| match region.kind {
                Kind::Pool => saved.columns[1].slot(index).is_some_and(|slot| slot.0 & 1 == 0),
                _ => owners.as_ref().is_some_and(|owners| owners.places[index].is_none()),
            };
            let mut bytes = self.convert_column(region, column, elements, is_unused)?;
            replace_asset_ids(&self.asset_ids, self.layout.column(column).schema(), &mut bytes)?;
            self.columns.push((bytes, elements.extra));
        }
        if let (Kind::Map, Some((keys, _))) = (region.kind, self.columns.last()) {
            let key_size = self.layout.column(region.first_column + 1).size();
            self.columns.push((map::index_of(keys, key_size), 0));
        }
        Ok(())
    }

    fn convert_column(
        &mut self,
        region: &Region,
        column: u32,
        old: Elements<'_>,
        is_unused: impl Fn(usize) -> bool,
    ) -> Result<Vec<u8>, Error> {
        let (name, ours) = (&region.name, self.layout.column(column));
        let size = old.len() as u64 * ours.size() as u64;
        ensure!(
            size <= self.budget.min(Arena::MAX_LIMIT as u64),
            "the region {name:?} would grow from {} to {size} bytes, which passes the limit",
            old.bytes.len()
        );
        self.budget -= size;
        if old.schema == ours.schema() {
            return Ok(old.bytes.into());
        }
        let (path, default) = match region.kind {
            Kind::Value => (escaped(name), &region.initial[..]),
            _ => (format!("{}[]", escaped(name)), ours.initial()),
        };
        let conversion = Conversion::new(old.schema, ours.schema(), &path, &mut self.changes)?;
        let mut bytes = default.repeat(old.len());
        for (index, (old, new)) in old.iter().zip(bytes.chunks_exact_mut(ours.size())).enumerate() {
            if is_unused(index) {
                new.copy_from_slice(ours.zero());
            } else if let Err((offset, cause)) = conversion.apply(old, new) {
                let path = self.layout.path(column, index, offset);
                return Err(Error::Invalid(format!("{path} {cause}")));
            }
        }
        Ok(bytes)
    }
}
