//! A save, a restore or a hash that follows change gives what the full one would, and costs less.

use fp_arena::{
    Arena, Error, Id, List, Lists, Map, Pool, SavedWorld, Snapshot, SnapshotRing, TrackedList,
    Value, bytes_of,
};
use fp_math::Rng;
use twox_hash::XxHash3_64;

/// Of a size that divides no block.
type Record = [u32; 9];
/// Larger than a block or a chunk.
type Slab = [u64; 150];

#[derive(Clone, Copy)]
struct Regions {
    /// It comes first, so that its growth moves all the others.
    early: List<u16>,
    clock: Value<u64>,
    tiles: TrackedList<u8>,
    records: Pool<Record>,
    slabs: TrackedList<Slab>,
    scores: Map<u32, u64>,
    orders: Lists<Record, u32>,
}

/// The element size of each column above. The hash leaves out those of size 0, a map's links.
const COLUMN_SIZES: [usize; 14] = [2, 8, 1, 36, 8, 1200, 8, 4, 0, 12, 8, 0, 4, 4];

fn empty() -> (Arena, Regions) {
    let mut arena = Arena::new();
    let (early, clock) = (arena.add_list("early").unwrap(), arena.add_value("clock", 0).unwrap());
    let tiles = arena.add_list("tiles").unwrap().tracked();
    let records = arena.add_pool("records").unwrap();
    let slabs = arena.add_list("slabs").unwrap().tracked();
    let scores = arena.add_map("scores").unwrap();
    let orders = records.add_lists(&mut arena, "orders").unwrap();
    (arena, Regions { early, clock, tiles, records, slabs, scores, orders })
}

/// About 110 live bytes for each of `count`.
fn filled(count: u32) -> (Arena, Regions) {
    let (mut arena, it) = empty();
    it.tiles.resize(&mut arena, 20 * count as usize, 1).unwrap();
    it.slabs.resize(&mut arena, count as usize / 200, [2; 150]).unwrap();
    for index in 0..count {
        let id = it.records.insert(&mut arena, [index; 9]).unwrap();
        it.scores.insert(&mut arena, index, 3).unwrap();
        if index % 2 == 0 {
            it.orders.extend_from_slice(&mut arena, id, &[index; 3]).unwrap();
        }
    }
    (arena, it)
}

/// The hash as docs/state.md defines it, from a snapshot's bytes alone.
fn full_hash(image: &[u8]) -> u64 {
    let word = |at: usize| u32::from_le_bytes(image[at..at + 4].try_into().unwrap()) as usize;
    let hash_words = |words: &[u64]| {
        XxHash3_64::oneshot(&words.iter().flat_map(bytes_of).copied().collect::<Vec<_>>())
    };
    // What follows these is a region of bytes that was installed late.
    let late = (word(32) > 32 + 16 * COLUMN_SIZES.len()).then_some(1);
    let sizes = COLUMN_SIZES.into_iter().chain(late);
    sizes.zip((32..).step_by(16)).filter(|(size, _)| *size > 0).fold(0, |hash, (size, entry)| {
        let bytes = &image[word(entry)..][..word(entry + 4) * size];
        let column = if word(16) > 256 << 10 && bytes.len() > 4 << 10 {
            let chunks = bytes.chunks(size * 1024_usize.div_ceil(size).next_power_of_two());
            let hashes = chunks.zip(0..).map(|(it, at)| hash_words(&[at, XxHash3_64::oneshot(it)]));
            hashes.fold(0, u64::wrapping_add)
        } else {
            XxHash3_64::oneshot(bytes)
        };
        hash_words(&[hash, column, word(entry + 12) as u64])
    })
}

fn below(rng: &mut Rng, limit: usize) -> usize {
    (rng.next_u64() % limit.max(1) as u64) as usize
}

/// Every public way to write to a list.
fn edit_lists(arena: &mut Arena, it: Regions, rng: &mut Rng) -> Result<(), Error> {
    let (len, new) = (arena[it.tiles].len(), rng.next_u64());
    let (at, tile) = (below(rng, len), new as u8);
    let end = len.min(at + below(rng, 3000));
    match below(rng, 40) {
        0 => it.early.resize(arena, below(rng, 4000), new as u16)?,
        1 => it.tiles.resize(arena, below(rng, 200_000), tile)?,
        2 | 3 => it.tiles.resize(arena, (len + below(rng, 3000)).saturating_sub(1500), tile)?,
        4 => it.tiles.reserve(arena, below(rng, 20_000))?,
        5 => it.tiles.insert(arena, at, tile)?,
        6 => it.tiles.extend_from_slice(arena, &[tile; 300])?,
        7 => it.tiles.push(arena, tile)?,
        8 => _ = it.tiles.pop(arena),
        9 => it.slabs.resize(arena, below(rng, 40), [new; 150])?,
        10 => it.slabs.retain(arena, |_| below(rng, 9) > 0),
        11 => it.slabs.for_each(arena, |_, index, slab| slab[index] = new),
        12 => arena.get_mut(it.tiles)[at..end].fill(tile),
        13 => match new % 5 {
            0 => arena.get_mut(it.tiles)[..end].reverse(),
            1 => arena.get_mut(it.tiles)[..=at].fill(tile),
            2 => arena.get_mut(it.tiles)[at..].fill(tile),
            3 => arena.get_mut(it.tiles)[at / 2..=at].fill(tile),
            _ => arena.get_mut(it.tiles)[..].fill(tile),
        },
        14 => {
            arena.get_mut(it.tiles).into_slice().iter_mut().step_by(999).for_each(|it| *it = tile)
        }
        15..18 => arena[it.clock] = new,
        _ if len == 0 => {}
        18 => arena[*it.tiles][at] = tile,
        19 => _ = it.tiles.remove(arena, at),
        20 | 21 => _ = it.tiles.swap_remove(arena, at),
        22..26 => *arena.get_mut(it.tiles).into_mut(at).unwrap() = tile,
        26..32 => {
            let ((mut tiles, mut slabs, clock), _) = arena.lend((it.tiles, it.slabs, it.clock));
            (tiles.reborrow()[at], *clock) = (tile, new);
            if let Some(slab) = at.checked_rem(slabs.len()) {
                slabs[slab][at % 150] = new;
            }
        }
        _ => arena.get_mut(it.tiles)[at] = tile,
    }
    Ok(())
}

/// Every public way to write to a pool, and to its records' lists.
fn edit_pool(arena: &mut Arena, it: Regions, rng: &mut Rng) -> Result<(), Error> {
    let (pool, new) = (arena.get(it.records), rng.next_u64() as u32);
    let mut pick = || pool.id_at(below(rng, pool.slots().len()) as u32);
    let (Some(id), Some(other)) = (pick(), pick()) else {
        return it.records.insert(arena, [new; 9]).map(drop);
    };
    match below(rng, 24) {
        0 => (0..40).try_for_each(|_| it.records.insert(arena, [new; 9]).map(drop))?,
        1 => _ = it.records.remove(arena, id),
        2 => _ = it.records.despawn(arena, id),
        3 => it.records.retain(arena, |at, record| (record[1] = new, at != id).1),
        4 => it.records.for_each(arena, |_, _, record| record[2] = new),
        5 => arena.get_mut(it.records).iter_mut().for_each(|(_, record)| record[3] = new),
        6 => arena.get_mut(it.records).slots_mut()[id.index() as usize][4] = new,
        7 => arena.get_mut(it.records).into_slots()[id.index() as usize][5] = new,
        8 => arena.get_mut(it.records).into_tracked_slots()[id.index() as usize][6] = new,
        9 => *arena.get_mut(it.records).get_mut(id).unwrap() = [new; 9],
        10 => *arena.lend((it.records,)).0.0.into_mut(id).unwrap() = [new; 9],
        11 | 12 => {
            let mut pool = arena.get_mut(it.records);
            pool.get_pair_mut(id, other).into_iter().flatten().for_each(|record| record[8] = new);
        }
        13 => it.orders.extend_from_slice(arena, id, &[new; 70])?,
        14 => it.orders.insert(arena, id, 0, new)?,
        15 => _ = it.orders.remove(arena, id, 1),
        16 => it.orders.get_mut(arena, id).fill(new),
        17 => it.orders.retain(arena, id, |_| below(rng, 2) == 0),
        18 => it.orders.clear(arena, id),
        19 => arena.defer(|_, later| later.despawn(it.records, id))?,
        _ => arena.get_mut(it.records)[id][0] = new,
    }
    Ok(())
}

/// Every public way to write to a map.
fn edit_map(arena: &mut Arena, it: Regions, rng: &mut Rng) -> Result<(), Error> {
    let (key, new) = (below(rng, 5000) as u32, rng.next_u64());
    let set = |value: &mut u64| *value = new;
    match below(rng, 16) {
        0 => it.scores.retain(arena, |at, value| (set(value), at % 97 != key % 97).1),
        1 => arena.get_mut(it.scores).iter_mut().for_each(|(_, value)| set(value)),
        2 => arena.get_mut(it.scores).values_mut().iter_mut().for_each(set),
        3..5 => _ = arena.get_mut(it.scores).get_mut(&key).map(set),
        5..7 => _ = arena.get_mut(it.scores).into_mut(&key).map(set),
        7..11 => _ = it.scores.remove(arena, &key),
        _ => _ = it.scores.insert(arena, key, new)?,
    }
    Ok(())
}

/// Two arenas, two rings and a loose snapshot, of which any may meet any. Returns how many saves
/// copied less than half.
fn play(seed: u64) -> usize {
    let rng = &mut Rng::new(seed);
    // Near the sizes at which stamps and chunks begin, and well above them.
    let (arena, it) = filled([500, 2300, 4000][seed as usize % 3]);
    let mut arenas = [arena, filled(2500).0];
    let (mut rings, mut loose) = ([3, 5].map(SnapshotRing::new), Snapshot::default());
    let mut partial_saves = 0;
    for turn in 0..400 {
        let mut rarely = || usize::from(below(rng, 8) == 0);
        let (which, other_ring) = (rarely(), rarely());
        let (ring, tick) = (&mut rings[which ^ other_ring], below(rng, 5) as u64);
        let [arena, other] = arenas.get_disjoint_mut([which, 1 - which]).unwrap();
        let holds = |is_true: bool, what: &str| {
            assert!(is_true, "seed {seed}, turn {turn}: {what} is wrong")
        };
        let restore = |arena: &mut Arena, from: &Snapshot| match arena.restore(from) {
            Ok(()) => holds(arena.state_bytes() == from.bytes(), "a restore"),
            Err(_) => holds(arena.layout_hash() != from.layout_hash(), "a refusal"),
        };
        match below(rng, 200) {
            0..40 => edit_lists(arena, it, rng).unwrap(),
            40..70 => edit_pool(arena, it, rng).unwrap(),
            70..90 => edit_map(arena, it, rng).unwrap(),
            90..130 => {
                ring.save(tick, arena);
                let saved = ring.get(tick).unwrap();
                holds(saved.bytes() == arena.state_bytes(), "a save");
                partial_saves += usize::from(saved.copied_bytes() < saved.bytes().len() / 2);
            }
            130..150 => ring.get(tick).into_iter().for_each(|from| restore(arena, from)),
            150..170 => holds(arena.hash() == full_hash(arena.state_bytes()), "a hash"),
            170..180 => {
                let is_right = ring.get(tick).is_none_or(|it| it.hash() == full_hash(it.bytes()));
                holds(is_right, "a snapshot's hash");
            }
            180..186 => ring.get(tick).into_iter().for_each(|from| {
                loose.clone_from(from);
                holds(loose.bytes() == from.bytes(), "a snapshot's clone");
            }),
            186..189 => loose = arena.snapshot(),
            189..193 => restore(arena, &loose),
            193 => *arena = other.clone(),
            194 => *other = arena.clone(),
            195 => arena.shrink_to_fit(),
            196 => _ = arena.restore_bytes(other.state_bytes()),
            197 => _ = arena.load(&SavedWorld::new(other.view())).unwrap(),
            198 if below(rng, 4) == 0 => _ = arena.add_value("late", [7_u8; 1]),
            198 => core::mem::swap(arena, other),
            _ => *ring = ring.clone(),
        }
    }
    partial_saves
}

#[test]
fn tracked_saves_restores_and_hashes_equal_the_full_ones() {
    let seeds = std::env::var("TRACKING_SEEDS").map_or(150, |it| it.parse().expect("a count"));
    let partial_saves: usize = (0..seeds).map(play).sum();
    // A seed has 80 saves. A law that met only full copies would show nothing.
    assert!(partial_saves as u64 > 10 * seeds, "{partial_saves}");
}

/// The header and the table.
const TABLE_BYTES: usize = 256;
/// A block of small elements is under this.
const BLOCK_BYTES: usize = 512;

#[test]
fn a_save_copies_the_table_and_the_blocks_that_were_written() {
    let (mut arena, it) = filled(20_000);
    let ids: Vec<Id<Record>> = arena.get(it.records).ids().step_by(1000).collect();
    let mut ring = SnapshotRing::new(8);
    (0..8).for_each(|tick| ring.save(tick, &arena));
    for tick in 8..40 {
        // Each tick is simulated twice, and the wrong guess writes elsewhere.
        for guess in [10, 0] {
            ring.restore(tick - 1, &mut arena).unwrap();
            arena.get_mut(it.records)[ids[guess + tick as usize % 2]][0] += 1;
            arena.get_mut(it.tiles)[guess * 9999] += 1;
            ring.save(tick, &arena);
            // At most three records and two tiles differ from what the slot held.
            assert!(ring.get(tick).unwrap().copied_bytes() <= TABLE_BYTES + 5 * BLOCK_BYTES);
        }
    }
}

#[test]
fn a_plain_slice_marks_its_own_region_and_no_other() {
    let (mut arena, it) = filled(20_000);
    let mut snapshot = arena.snapshot();
    arena.save(&mut snapshot);
    assert_eq!(snapshot.copied_bytes(), TABLE_BYTES);
    arena[*it.tiles][5] = 9;
    arena.save(&mut snapshot);
    assert_eq!(snapshot.copied_bytes(), TABLE_BYTES + arena[it.tiles].len());
}

#[test]
fn a_small_list_grows_in_a_large_state_without_moving_the_rest() {
    let (mut arena, it) = filled(20_000);
    let mut snapshot = arena.snapshot();
    // A sixteenth of 2 MB, shared among 14 columns and halved, is room for these.
    for len in 0..2000 {
        it.early.push(&mut arena, len).unwrap();
        arena.save(&mut snapshot);
        assert!(snapshot.copied_bytes() <= TABLE_BYTES + BLOCK_BYTES, "at {len}");
    }
    assert!(arena.state_bytes().len() < arena.live_bytes() * (16 + 2 + 1) / 16);
}

#[test]
fn a_small_state_is_copied_whole() {
    let (arena, _) = filled(400);
    let mut snapshot = arena.snapshot();
    arena.save(&mut snapshot);
    assert_eq!(snapshot.copied_bytes(), arena.state_bytes().len());
}

#[test]
fn threads_may_hash_an_arena_and_its_snapshots_at_once() {
    let (mut arena, it) = filled(4000);
    let before = arena.snapshot();
    arena.get_mut(it.tiles)[7] = 0;
    std::thread::scope(|scope| {
        for (view, bytes) in [(arena.view(), arena.state_bytes()), (before.view(), before.bytes())]
        {
            let expected = full_hash(bytes);
            scope.spawn(move || (0..2000).for_each(|_| assert_eq!(view.hash(), expected)));
        }
    });
}

#[test]
fn chunks_that_change_places_change_the_hash() {
    let (mut arena, it) = filled(4000);
    arena.get_mut(it.tiles)[..1024].fill(5);
    let before = arena.hash();
    arena.get_mut(it.tiles)[..2048].rotate_left(1024);
    assert_ne!(arena.hash(), before);
}
