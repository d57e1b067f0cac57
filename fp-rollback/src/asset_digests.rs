//! Enough of each asset's hash for a handshake to name those that differ.

use crate::{
    set_sketch::{Difference, sketch},
    wire::{Put, Reader},
};
use fp_arena::View;

/// The most bytes of a hello that are not digests or sums.
const OVERHEAD_BYTES: usize = 81;

/// Four sums find one changed asset: its old hash and its new one.
const MAX_SUMS: usize = 128;

/// Each asset's name and content hash, by rising hash.
pub(crate) type AssetNames = Vec<(String, u64)>;

pub(crate) fn asset_names(view: View<'_>) -> AssetNames {
    view.asset_hashes().map(|(name, hash)| (name.into(), hash)).collect()
}

fn digest(hash: u64) -> u16 {
    (hash >> 48) as u16
}

/// A summary of a set of assets that fits one packet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AssetDigests {
    /// The top 16 bits of the lowest content hashes, in rising order.
    digests: Vec<u16>,
    /// Whether there was no room for a digest of each asset.
    is_partial: bool,
    /// A sketch of all the hashes.
    sums: Vec<u32>,
}

impl AssetDigests {
    pub(crate) fn new(view: View<'_>, max_packet_bytes: usize) -> Self {
        let hashes = || view.asset_hashes().map(|it| it.1);
        let (count, room) = (hashes().count(), max_packet_bytes - OVERHEAD_BYTES);
        let is_partial = 2 * count > room;
        let sums = if is_partial { room / 5 } else { (room - 2 * count) / 4 };
        let sums = sums.min(MAX_SUMS).min(4 * count);
        let digests = hashes().map(digest).take((room - 4 * sums) / 2).collect();
        Self { digests, is_partial, sums: sketch(hashes(), sums) }
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        out.put_varint(self.digests.len() as u64);
        self.digests.iter().for_each(|&digest| out.put_u16(digest));
        out.push(self.is_partial.into());
        out.put_varint(self.sums.len() as u64);
        self.sums.iter().for_each(|&sum| out.put_u32(sum));
    }

    /// Never fails: the packets of other versions end without them, or with something else.
    pub(crate) fn read(reader: &mut Reader<'_>) -> Self {
        let digests = (0..reader.varint().unwrap_or(0)).map_while(|_| reader.u16().ok()).collect();
        let is_partial = reader.u8().is_ok_and(|it| it != 0);
        let sums = (0..reader.varint().unwrap_or(0)).map_while(|_| reader.u32().ok());
        Self { digests, is_partial, sums: sums.take(MAX_SUMS).collect() }
    }

    /// The names of our assets that the sender of these digests is known to lack.
    pub(crate) fn lacking(&self, ours: &AssetNames) -> Vec<String> {
        let our_sums = sketch(ours.iter().map(|it| it.1), self.sums.len());
        let difference = Difference::new(&our_sums, &self.sums);
        let is_covered = |digest| !self.is_partial || Some(&digest) < self.digests.last();
        let is_absent = |digest| is_covered(digest) && !self.digests.contains(&digest);
        let lacking = ours.iter().filter(|it| is_absent(digest(it.1)) || difference.contains(it.1));
        lacking.map(|(name, _)| name.clone()).collect()
    }
}
