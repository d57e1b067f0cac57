//! The shape assets of a saved world, which a hash shields from changes to the whole file.

use crate::{
    Reader,
    worlds::{WORLDS, exercise, open_mended},
};
use fp_scenes::Simulation;
use std::{ops::Range, sync::LazyLock};
use twox_hash::XxHash3_64;

/// A saved world, and where one of its assets lies in it.
struct Site {
    file: Vec<u8>,
    kind: Range<usize>,
    contents: Range<usize>,
}

/// Reads a count or a length.
fn size(file: &[u8], at: &mut usize) -> usize {
    *at += 4;
    u32::from_le_bytes(file[*at - 4..*at].try_into().unwrap()) as usize
}

fn blob(file: &[u8], at: &mut usize) -> Range<usize> {
    let len = size(file, at);
    *at += len;
    *at - len..*at
}

static SITES: LazyLock<Vec<Site>> = LazyLock::new(|| {
    let mut sites = Vec::new();
    for world in WORLDS.iter() {
        // The metadata follow a header of 24 bytes, and the assets follow them.
        let (file, at) = (world.save().without_derived_regions().to_bytes().unwrap(), &mut 24);
        (0..2 * size(&file, at)).for_each(|_| _ = blob(&file, at));
        for _ in 0..size(&file, at) {
            *at += 8;
            let (_name, kind) = (blob(&file, at), blob(&file, at));
            *at += 1;
            sites.push(Site { kind, contents: blob(&file, at), file: file.clone() });
        }
    }
    sites
});

impl Site {
    fn hash(&self, contents: &[u8]) -> [u8; 8] {
        let parts = [&self.file[self.kind.clone()], contents].map(XxHash3_64::oneshot);
        XxHash3_64::oneshot(parts.map(u64::to_le_bytes).as_flattened()).to_le_bytes()
    }

    /// The file with other contents for the asset, and their hash wherever it is named.
    fn replaced(&self, contents: &[u8]) -> Vec<u8> {
        let Range { start, end } = self.contents;
        let (old, new) = (self.hash(&self.file[start..end]), self.hash(contents));
        let mut file = self.file.clone();
        for (at, _) in self.file.windows(8).enumerate().filter(|(_, bytes)| *bytes == old) {
            file[at..][..8].copy_from_slice(&new);
        }
        [&file[..start - 4], &(contents.len() as u32).to_le_bytes(), contents, &file[end..]]
            .concat()
    }
}

/// Which asset to replace, and its contents. The world is then loaded and stepped.
pub(crate) const SHAPE: Reader = Reader {
    name: "shape",
    seeds: || {
        let seed = |(index, it): (u8, &Site)| [&[index], &it.file[it.contents.clone()]].concat();
        (0..).zip(SITES.iter()).map(seed).collect()
    },
    read: |bytes| {
        let (&index, contents) = bytes.split_first()?;
        let saved = open_mended(SITES[usize::from(index) % SITES.len()].replaced(contents))?;
        Simulation::load(&saved).ok().map(|(simulation, _)| exercise(simulation))
    },
};
