//! Enough of each asset's hash for a handshake to name those that differ.

use crate::wire::{Put, Reader};
use fp_arena::View;

/// With these, a hello fits the smallest `max_packet_bytes`, 256.
const MAX_DIGESTS: usize = 80;

/// The top 16 bits of the lowest content hashes, in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AssetDigests {
    digests: [u16; MAX_DIGESTS],
    len: usize,
}

/// Each asset's name and digest, by rising digest.
pub(crate) type AssetNames = Vec<(String, u16)>;

pub(crate) fn asset_names(view: View<'_>) -> AssetNames {
    view.asset_hashes().map(|(name, hash)| (name.into(), (hash >> 48) as u16)).collect()
}

impl Default for AssetDigests {
    fn default() -> Self {
        Self { digests: [0; MAX_DIGESTS], len: 0 }
    }
}

impl FromIterator<u16> for AssetDigests {
    fn from_iter<I: IntoIterator<Item = u16>>(digests: I) -> Self {
        let mut all = Self::default();
        for digest in digests.into_iter().take(MAX_DIGESTS) {
            all.digests[all.len] = digest;
            all.len += 1;
        }
        all
    }
}

impl AssetDigests {
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        out.put_varint(self.len as u64);
        self.digests[..self.len].iter().for_each(|&digest| out.put_u16(digest));
    }

    /// Never fails: the packets of other versions end without them, or with something else.
    pub(crate) fn read(reader: &mut Reader<'_>) -> Self {
        (0..reader.varint().unwrap_or(0)).map_while(|_| reader.u16().ok()).collect()
    }

    /// The names of our assets that the sender of these digests is known to lack.
    pub(crate) fn lacking(&self, ours: &AssetNames) -> Vec<String> {
        let theirs = &self.digests[..self.len];
        let is_covered = |digest| self.len < MAX_DIGESTS || digest < theirs[MAX_DIGESTS - 1];
        let lacking = ours.iter().filter(|it| is_covered(it.1) && !theirs.contains(&it.1));
        lacking.map(|(name, _)| name.clone()).collect()
    }
}
