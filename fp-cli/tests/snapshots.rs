//! The study of snapshots as a library call. Times are not judged here.

use fp_arena::Arena;
use fp_cli::snapshots::{Case, Method, Study, plot};

const TILES: usize = 1 << 18;

fn study() -> Study {
    Study::default().with_depths([4]).with_block_bytes([64, 4096])
}

/// Plays 24 ticks on a list of tiles.
fn run(
    mut tick: impl FnMut(usize, &mut Arena, fp_arena::TrackedList<u8>),
) -> anyhow::Result<Vec<Case>> {
    study().run(|observe| {
        let mut arena = Arena::new();
        let tiles = arena.add_list("tiles")?.tracked();
        tiles.resize(&mut arena, TILES, 0)?;
        for number in 0..24 {
            tick(number, &mut arena, tiles);
            observe(&arena);
        }
        Ok(())
    })
}

#[test]
fn each_method_copies_what_its_design_says() {
    let cases = run(|tick, arena, tiles| arena.get_mut(tiles)[tick * 8192] = 1).unwrap();
    let find = |method, block| {
        cases
            .iter()
            .find(|it| (it.method, it.block_bytes, it.class) == (method, block, None))
            .unwrap()
    };
    // The header and the table are one line. A slot is four ticks old, and each wrote one byte.
    assert_eq!(find(Method::Full, None).copied_bytes, 64 + TILES);
    assert_eq!(find(Method::Tracked, None).copied_bytes, 64 + 4 * 256);
    for block in [64, 4096] {
        assert_eq!(find(Method::Ideal, Some(block)).copied_bytes, 4 * block);
        assert_eq!(find(Method::Compare, Some(block)).copied_bytes, 4 * block);
        assert_eq!(find(Method::Delta, Some(block)).copied_bytes, 2 * block);
    }
    assert_eq!(find(Method::Full, None).ring_bytes, 4 * (64 + TILES));
    assert!(find(Method::Compressed, None).ring_bytes < TILES / 10);
    assert!(
        cases.iter().all(|it| it.ticks == 20 && (it.changed * it.bytes as f64 - 64.0).abs() < 1e-6)
    );
}

#[test]
fn ticks_are_sorted_by_the_fraction_that_changed() {
    let cases = run(|tick, arena, tiles| {
        arena.get_mut(tiles)[..[TILES / 50, TILES][tick % 2]].fill(tick as u8);
    });
    let full = cases.unwrap().into_iter().filter(|case| case.method == Method::Full);
    let classes: Vec<_> = full.map(|case| (case.class, case.ticks)).collect();
    assert_eq!(classes, [(None, 20), (Some([0.01, 0.03]), 10), (Some([0.3, 1.0]), 10)]);
}

#[test]
fn every_method_restores_a_state_that_grows_and_shrinks() {
    let cases = run(|tick, arena, tiles| {
        tiles.resize(arena, 1000 + tick * 7 % 11 * 30_000, tick as u8).unwrap();
        if tick % 3 == 0 {
            arena.shrink_to_fit();
        }
    });
    let cases = cases.unwrap();
    assert_eq!(cases.iter().filter(|case| case.class.is_none()).count(), 3 + 3 * 2);
    assert!(plot(&cases).unwrap().contains("<polyline"));
}

#[test]
fn a_simulation_that_does_not_repeat_is_refused() {
    let mut calls = 0;
    let result = run(|_, arena, tiles| {
        calls += 1;
        arena.get_mut(tiles)[0] = u8::from(calls > 30);
    });
    let error = format!("{:#}", result.unwrap_err());
    assert_eq!(error, "measuring full: tick 6 differs from that of the first run");
    assert_eq!(plot(&[]).unwrap_err().to_string(), "there are no cases to plot");
}
