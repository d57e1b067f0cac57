//! Images from untrusted bytes. This is where the invariants are established.

use super::{
    Image, Memory, Stamps,
    image::{BLOCK, Entry, Header, MAGIC, MAX_IMAGE_BYTES, table_end},
};
use crate::{Error, SIMULATION_VERSION, error::ensure, wire::unsigned};
use alloc::{format, vec::Vec};

/// The elements of a column, and its extra word.
pub(crate) type ColumnBytes = (Vec<u8>, u32);

impl Memory {
    /// An image of this layout whose bytes are all zero. It does not keep the invariants yet.
    fn blank_image(&self, bytes: usize) -> Result<Image, Error> {
        let layout = self.image.layout.clone();
        let mut image = Image { blocks: Vec::new(), layout, stamps: Stamps::default() };
        image.allocate(bytes)?;
        image.insert_gap(0..bytes);
        Ok(image)
    }

    /// Checks the bytes of each of the layout's columns, and lays them out as an image.
    pub(crate) fn assemble(&self, columns: &[ColumnBytes]) -> Result<Image, Error> {
        let live_bytes = columns.iter().map(|column| column.0.len() as u64).sum();
        self.ensure_fits(live_bytes)?;
        let capacity = |bytes: &[u8]| bytes.len().next_multiple_of(BLOCK);
        let mut offset = table_end(self.lending_ids.len());
        let end = offset + columns.iter().map(|column| capacity(&column.0)).sum::<usize>();
        let mut image = self.blank_image(end)?;
        image.write_header();
        image.table_mut().0.live_bytes = live_bytes;
        for (column, (bytes, extra)) in columns.iter().enumerate() {
            image.table_mut().1[column] = Entry {
                offset: offset as u32,
                len: (bytes.len() / image.layout.columns()[column].size()) as u32,
                capacity: capacity(bytes) as u32,
                extra: *extra,
            };
            image.bytes_mut()[offset..][..bytes.len()].copy_from_slice(bytes);
            offset += capacity(bytes);
        }
        check_table(&image)?;
        check_values(&image)?;
        Ok(image)
    }

    /// Checks the bytes of a snapshot and copies them into an image of this layout.
    pub(crate) fn parse(&self, bytes: &[u8]) -> Result<Image, Error> {
        let is_snapshot = bytes.len() >= size_of::<Header>() && bytes.starts_with(&MAGIC);
        ensure!(is_snapshot, "the bytes are not a snapshot");
        let found = unsigned(&bytes[4..8]) as u32;
        if found != SIMULATION_VERSION {
            return Err(Error::VersionMismatch { found, expected: SIMULATION_VERSION });
        }
        let (theirs, ours) = (unsigned(&bytes[8..16]) as u64, self.image.layout.hash());
        if theirs != ours {
            let cause = format!("its layout hash is {theirs:016x}, and the arena's {ours:016x}");
            return Err(Error::LayoutMismatch(cause));
        }
        self.ensure_fits(unsigned(&bytes[16..24]) as u64)?;
        let sizes = table_end(self.lending_ids.len())..=MAX_IMAGE_BYTES;
        let is_whole = bytes.len().is_multiple_of(BLOCK) && sizes.contains(&bytes.len());
        ensure!(is_whole, "the snapshot is cut short or has bytes added");

        let mut image = self.blank_image(bytes.len())?;
        image.bytes_mut().copy_from_slice(bytes);
        check_table(&image)?;
        check_values(&image)?;
        Ok(image)
    }
}

/// Establishes *Table*, and that every unused byte is zero.
fn check_table(image: &Image) -> Result<(), Error> {
    let (bytes, (header, entries)) = (image.bytes(), image.table());
    let is_zero = |bytes: &[u8]| bytes.iter().fold(0, |all, byte| all | byte) == 0;
    let mut end = table_end(entries.len());
    let after_table = &bytes[size_of::<Header>() + size_of_val(entries)..end];
    ensure!(header.reserved == 0 && is_zero(after_table), "the snapshot's header is damaged");

    let mut live_bytes = 0;
    for (column, &Entry { offset, len, capacity, .. }) in (0..).zip(entries) {
        let name = &image.layout.owner(column).name;
        let used = u64::from(len) * image.layout.column(column).size() as u64;
        let is_placed = offset as usize == end && (capacity as usize).is_multiple_of(BLOCK);
        ensure!(is_placed && used <= u64::from(capacity), "the table entry of {name:?} is damaged");
        ensure!(capacity as usize <= bytes.len() - end, "the snapshot is cut short in {name:?}");
        let spare = &bytes[end + used as usize..end + capacity as usize];
        ensure!(is_zero(spare), "the spare capacity of {name:?} is not zero");
        end += capacity as usize;
        live_bytes += used;
    }
    ensure!(end == bytes.len(), "the snapshot has bytes added");
    ensure!(live_bytes == header.live_bytes, "the snapshot's count of live bytes is wrong");
    Ok(())
}

/// Establishes *Values*, given *Table*.
fn check_values(image: &Image) -> Result<(), Error> {
    for (column, entry) in (0..).zip(image.table().1) {
        let schema = image.layout.column(column).schema();
        let checks = schema.checks();
        let elements = image.bytes()[entry.offset as usize..].chunks_exact(schema.size());
        for (index, element) in elements.take(entry.len as usize).enumerate() {
            for check in &checks {
                if let Some(fault) = check.fault(element) {
                    let path = image.layout.path(column, index, check.range.start);
                    return Err(Error::Invalid(format!("{path} {fault}")));
                }
            }
        }
    }
    Ok(())
}
