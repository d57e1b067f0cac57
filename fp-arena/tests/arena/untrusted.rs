//! Bytes from a peer or a file are refused, or are safe to step.

use crate::world::{World, reseal};
use fp_arena::{Arena, Error, SavedWorld};
use proptest::prelude::*;

/// Whether `take_in` accepted its bytes. Either way the arena must work afterwards.
fn accepts(take_in: impl FnOnce(&mut Arena) -> Result<(), Error>) -> bool {
    let (mut arena, world) = World::filled();
    world.step(&mut arena);
    let before = (arena.hash(), arena.assets_hash());
    let accepted = take_in(&mut arena).is_ok();
    assert!(accepted || before == (arena.hash(), arena.assets_hash()));
    world.step(&mut arena);
    arena.validate().unwrap();
    accepted
}

fn file() -> Vec<u8> {
    SavedWorld::new(World::filled().0).to_bytes().unwrap()
}

fn accepts_resealed(mut bytes: Vec<u8>) -> bool {
    reseal(&mut bytes);
    accepts(|arena| {
        let saved = SavedWorld::from_bytes(&bytes)?;
        saved.diff(&SavedWorld::new(&*arena), usize::MAX);
        arena.load(&saved).map(drop)
    })
}

/// Copies of `bytes`, with each byte changed in several ways.
fn mutations(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len()).flat_map(|at| [1, 2, 8, 0x80, 0xff].map(|mask| (at, mask))).map(
        |(at, mask)| {
            let mut bytes = bytes.to_vec();
            bytes[at] ^= mask;
            bytes
        },
    )
}

#[test]
fn a_cut_or_damaged_file_is_refused() {
    let file = file();
    for len in 8..file.len() {
        let error = SavedWorld::from_bytes(&file[..len]).unwrap_err().to_string();
        assert!(error.contains("cut short"), "{error}");
    }
    assert!(mutations(&file).all(|bytes| SavedWorld::from_bytes(&bytes).is_err()));
    assert!(SavedWorld::from_bytes(&[&file[..], &[0]].concat()).is_err());
}

#[test]
fn a_file_with_a_right_checksum_and_a_wrong_byte_is_refused_or_safe() {
    let outcomes: Vec<_> = mutations(&file()).map(accepts_resealed).collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_snapshot_with_a_wrong_byte_is_refused_or_safe() {
    let snapshot = World::filled().0.snapshot();
    let restores = |bytes: &[u8]| accepts(|arena| arena.restore_bytes(bytes));
    let outcomes: Vec<_> = mutations(snapshot.bytes()).map(|bytes| restores(&bytes)).collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
    assert!((0..snapshot.bytes().len()).all(|len| !restores(&snapshot.bytes()[..len])));
}

#[test]
fn a_part_has_the_last_word() {
    let (mut broken, world) = World::filled();
    broken[world.awake][0] = 77;
    let refusal = Err(Error::invalid("an awake unit does not exist"));
    assert_eq!(World::filled().0.restore_bytes(broken.state_bytes()), refusal);
    assert_eq!(World::empty().0.load(&SavedWorld::new(broken)).map(drop), refusal);
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn a_file_with_several_wrong_bytes_is_refused_or_safe(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..20_u8), 2..5),
    ) {
        let mut bytes = file();
        edits.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        accepts_resealed(bytes);
    }
}
