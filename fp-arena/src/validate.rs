//! Checking state that comes from a peer or a file.

use crate::{
    Arena, Error, View,
    asset::{Assets, DANGLING_BITS},
    error::ensure,
    map,
    memory::Image,
    pool,
    region::{Kind, Region},
    wire::unsigned,
};
use alloc::{format, sync::Arc};

/// The rules of an engine's or a game's regions, beyond what their types say.
pub trait Part: Send + Sync + 'static {
    /// Refuses a state that would be unsafe to step: an index out of range, a cycle in a tree.
    ///
    /// It runs on all untrusted bytes, after the arena has checked every `bool`, enum, container
    /// and asset id. It must not panic or hang, whatever the numbers are.
    fn validate(&self, view: View<'_>) -> Result<(), Error>;

    /// Fills the part's derived regions, which have been emptied, from the durable ones.
    ///
    /// It runs when a saved world's derived regions cannot be used, and *before*
    /// [`validate`](Self::validate), so it must check whatever it relies on.
    fn rebuild(&self, arena: &mut Arena) -> Result<(), Error> {
        let _ = arena;
        Ok(())
    }
}

impl Arena {
    /// Registers a part. Parts run in the order they were added.
    pub fn add_part(&mut self, part: impl Part) {
        self.parts.push(Arc::new(part));
    }

    /// Restores the [`state_bytes`](Self::state_bytes) of an arena with the same layout, once they
    /// have passed every check. The time and memory it takes are bounded by their length.
    pub fn restore_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let image = self.memory.parse(bytes)?;
        self.restore_untrusted(&image, self.assets.clone())
    }

    /// Checks an image, and then takes it and its assets.
    pub(crate) fn restore_untrusted(
        &mut self,
        image: &Image,
        assets: Arc<Assets>,
    ) -> Result<(), Error> {
        self.validate_view(View::of(image, &assets))?;
        self.forget_results();
        self.memory.restore(image).map(|()| self.assets = assets)
    }

    /// Puts the current state through the checks that a peer or a load would, to test that the
    /// simulation keeps its own rules.
    pub fn validate(&self) -> Result<(), Error> {
        self.validate_view(self.view())
    }

    fn validate_view(&self, view: View<'_>) -> Result<(), Error> {
        validate_regions(view)?;
        self.parts.iter().try_for_each(|part| part.validate(view))
    }
}

/// Checks the containers' own rules, and that the assets they name are present.
pub(crate) fn validate_regions(view: View<'_>) -> Result<(), Error> {
    for region in view.reader.layout().regions() {
        validate_container(view, region)?;
        region.stored_columns().try_for_each(|column| validate_asset_ids(view, column))?;
    }
    Ok(())
}

fn validate_container(view: View<'_>, region: &Region) -> Result<(), Error> {
    let (reader, name, first) = (view.reader, &region.name, region.first_column);
    let columns = match region.kind {
        Kind::Pool => return pool::validate(reader, region),
        Kind::Map => map::validate(reader, region).map(|()| 3)?,
        Kind::List => 1,
        Kind::Value => {
            let is_single = reader.bytes(first).len() == region.initial.len();
            ensure!(is_single, "the value {name:?} does not have exactly one element");
            1
        }
    };
    let has_extras = (first..first + columns).any(|column| reader.extra(column) != 0);
    ensure!(!has_extras, "the table entry of {name:?} is damaged");
    Ok(())
}

fn validate_asset_ids(view: View<'_>, column: u32) -> Result<(), Error> {
    let layout = view.reader.layout();
    let (schema, elements) = (layout.column(column).schema(), view.reader.bytes(column));
    for (at, kind) in schema.asset_ids(elements) {
        let hash = unsigned(&elements[at..at + 8]) as u64;
        if hash > DANGLING_BITS && view.assets.get(hash).is_none_or(|it| it.kind.name != kind) {
            let path = layout.path(column, at / schema.size(), at % schema.size());
            let name = format!("{hash:016x} at {path}");
            return Err(Error::AssetMissing { name, kind: kind.into() });
        }
    }
    Ok(())
}
