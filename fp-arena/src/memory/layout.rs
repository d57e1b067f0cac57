//! The installed regions and the types of their columns. This lives outside the copied bytes.

use super::{State, bytes_of, image::BLOCK};
use crate::{
    Schema,
    dynamic::DynamicType,
    hash_bytes,
    region::{Kind, Region},
    wire::Encoder,
};
use alloc::{format, string::String, vec, vec::Vec};
use core::{
    any::TypeId,
    hash::{Hash, Hasher},
};

/// Enough for three columns in each of [`MAX_REGIONS`](super::MAX_REGIONS).
const INDEX_BITS: u32 = 14;

/// A column number without its key.
#[inline]
pub(super) fn index_of(column: u32) -> usize {
    (column & ((1 << INDEX_BITS) - 1)) as usize
}

/// The high bits of the column numbers of an owner's private regions. They are never zero, and
/// never reach the state, since a `TypeId` differs between builds.
pub(crate) fn key_of<Owner: 'static>() -> u32 {
    struct Fold(u64);
    impl Hasher for Fold {
        fn write(&mut self, bytes: &[u8]) {
            self.0 ^= hash_bytes(bytes);
        }
        fn finish(&self) -> u64 {
            self.0
        }
    }
    let mut fold = Fold(0);
    TypeId::of::<Owner>().hash(&mut fold);
    (fold.finish() as u32).max(1 << INDEX_BITS) >> INDEX_BITS << INDEX_BITS
}

/// The element type of a column.
#[derive(Clone)]
pub struct Column {
    type_id: TypeId,
    schema: Schema,
    zero: Vec<u8>,
    initial: Vec<u8>,
    /// Set if it has no Rust type.
    pub(super) dynamic: Option<DynamicType>,
}

impl Column {
    pub(crate) fn of<T: State>() -> Self {
        const {
            // Naming `ALIGN` also runs a generic struct's check for padding.
            assert!(T::ALIGN <= BLOCK && align_of::<T>() <= BLOCK, "state aligns to 64 at most");
            assert!(size_of::<T>() > 0, "an element needs at least one byte");
        }
        Self {
            type_id: TypeId::of::<T>(),
            schema: T::schema(),
            zero: bytes_of(&T::ZERO).into(),
            initial: bytes_of(&T::initial()).into(),
            dynamic: None,
        }
    }

    pub(crate) fn dynamic(element: &DynamicType) -> Self {
        Self { dynamic: Some(element.clone()), ..Self::described(element.schema().clone()) }
    }

    /// A column that no access accepts, as its type is not [`State`].
    pub(crate) fn described(schema: Schema) -> Self {
        let (type_id, zero) = (TypeId::of::<Schema>(), vec![0; schema.size]);
        Self { type_id, schema, initial: zero.clone(), zero, dynamic: None }
    }

    pub(crate) fn type_id(&self) -> TypeId {
        self.type_id
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.schema
    }

    pub(crate) fn size(&self) -> usize {
        self.zero.len()
    }

    pub(crate) fn initial(&self) -> &[u8] {
        &self.initial
    }

    pub(crate) fn zero(&self) -> &[u8] {
        &self.zero
    }
}

#[derive(Clone, Default)]
pub(crate) struct Layout {
    regions: Vec<Region>,
    columns: Vec<Column>,
    /// The columns' types again, packed for the check on every access.
    pub(super) type_ids: Vec<TypeId>,
    /// The column numbers that may write.
    pub(super) writers: Vec<u32>,
    /// Names, kinds and schemas. Layouts with equal descriptions accept the same bytes.
    description: Vec<u8>,
    hash: u64,
}

impl Layout {
    pub(super) fn push(&mut self, region: Region, columns: &[Column], key: u32) {
        let mut description = Encoder(core::mem::take(&mut self.description));
        region.encode(&mut description);
        columns.iter().for_each(|column| column.schema.encode(&mut description));
        self.description = description.0;
        self.hash = hash_bytes(&self.description);
        self.writers.extend((region.first_column..).take(columns.len()).map(|index| key | index));
        self.regions.push(region);
        self.columns.extend_from_slice(columns);
        self.type_ids.extend(columns.iter().map(Column::type_id));
    }

    pub(crate) fn regions(&self) -> &[Region] {
        &self.regions
    }

    pub(crate) fn region(&self, name: &str) -> Option<&Region> {
        self.regions.iter().find(|region| region.name == name)
    }

    /// The region that a column belongs to.
    pub(crate) fn owner(&self, column: u32) -> &Region {
        &self.regions[self.regions.partition_point(|region| region.first_column <= column) - 1]
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub(crate) fn column(&self, column: u32) -> &Column {
        &self.columns[column as usize]
    }

    /// The path of the field that holds a byte of an element, such as `bodies[17].kind`.
    pub(crate) fn path(&self, column: u32, index: usize, offset: usize) -> String {
        let (region, field) = (self.owner(column), self.column(column).schema.path_at(offset));
        match region.kind {
            Kind::Value => format!("{}{field}", region.name),
            _ => format!("{}[{index}]{field}", region.name),
        }
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    /// Whether `other` accepts the same bytes, but has other private regions or owners.
    #[inline]
    pub(crate) fn is_imitated_by(&self, other: &Self) -> bool {
        !core::ptr::eq(self, other) && self.writers != other.writers && self.matches(other)
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.description == other.description
    }

    /// Names the first region in which a snapshot's layout departs from this one.
    pub(super) fn mismatch(&self, snapshot: &Self) -> String {
        for (ours, theirs) in self.regions.iter().zip(&snapshot.regions) {
            if ours.name != theirs.name {
                return format!("it has {:?} where the arena has {:?}", theirs.name, ours.name);
            }
            let same_kind = (ours.kind, ours.derived) == (theirs.kind, theirs.derived);
            let same_schema = |at| self.column(at).schema == snapshot.column(at).schema;
            if !same_kind || !ours.stored_columns().all(same_schema) {
                return format!("the region {:?} has another type", ours.name);
            }
        }
        format!("it has {} regions, and the arena {}", snapshot.regions.len(), self.regions.len())
    }
}
