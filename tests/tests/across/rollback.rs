//! Physics under saving, restoring and loading, in both dimensions.

use fp_arena::{Arena, SavedWorld, SnapshotRing};
use fp_physics2d::{Dim2, Simd};
use fp_physics3d::Dim3;
use fp_scenes::{Dimensions, Engine, Scene, Simulation};
use fp_verify::Sandbox;
use proptest::{prelude::*, test_runner::RngSeed};

/// What happens to one peer between two ticks, and must leave no trace.
#[derive(Clone, Copy, Debug)]
enum Detour {
    None,
    /// So many edits and steps are predicted, and rolled back.
    Mispredict(u8),
    Shrink,
    /// Into a new arena, with the next instruction set.
    SendSnapshot,
    SaveAndLoad,
}

fn detours() -> impl Strategy<Value = Vec<(u8, Detour)>> {
    let detour = prop_oneof![
        6 => Just(Detour::None),
        2 => (1..12_u8).prop_map(Detour::Mispredict),
        1 => Just(Detour::Shrink),
        1 => Just(Detour::SendSnapshot),
        1 => Just(Detour::SaveAndLoad),
    ];
    prop::collection::vec((0..4_u8, detour), 1..150)
}

fn equals_the_straight_run<const D: usize, S: Engine<D>>(seed: u64, script: &[(u8, Detour)]) {
    let mut sets = Simd::available().collect::<Vec<_>>().into_iter().cycle();
    let mut start = || {
        let mut arena = Arena::new();
        let sandbox = Sandbox::<D, S>::install(&mut arena, sets.next().unwrap(), seed).unwrap();
        (arena, sandbox)
    };
    let play = |(arena, sandbox): &mut (Arena, Sandbox<D, S>), edits: u8| {
        (0..edits).for_each(|_| sandbox.edit(arena).unwrap());
        sandbox.step(arena);
    };
    let (mut straight, mut peer) = (start(), start());
    for &(edits, detour) in script {
        match detour {
            Detour::None => {}
            Detour::Mispredict(ticks) => {
                let confirmed = peer.0.snapshot();
                (0..ticks).for_each(|tick| play(&mut peer, tick % 5));
                peer.0.restore(&confirmed).unwrap();
            }
            Detour::Shrink => peer.0.shrink_to_fit(),
            Detour::SendSnapshot => {
                let (sender, _) = std::mem::replace(&mut peer, start());
                peer.0.restore_bytes(sender.state_bytes()).unwrap();
            }
            Detour::SaveAndLoad => {
                let file =
                    SavedWorld::new(std::mem::replace(&mut peer, start()).0).to_bytes().unwrap();
                assert!(!peer.0.load(&SavedWorld::from_bytes(&file).unwrap()).unwrap().rebuilt);
            }
        }
        play(&mut straight, edits);
        play(&mut peer, edits);
        assert_eq!(straight.0.diff(&peer.0, 3), []);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_edits_steps_saves_and_restores_give_the_straight_run_in_2d(seed: u64, script in detours()) {
        equals_the_straight_run::<2, Dim2>(seed, &script);
    }

    #[test]
    fn any_edits_steps_saves_and_restores_give_the_straight_run_in_3d(seed: u64, script in detours()) {
        equals_the_straight_run::<3, Dim3>(seed, &script);
    }
}

#[test]
fn every_tick_of_an_impact_goes_on_in_a_new_world() {
    for name in ["bullets-2d", "bullets-3d", "hills-2d", "hills-3d"] {
        let fresh = Simulation::new(&Scene::named(name).unwrap()).unwrap();
        let mut unbroken = fresh.clone();
        for _ in 0..60 {
            let mut joiner = fresh.clone();
            joiner.arena_mut().restore_bytes(unbroken.arena().state_bytes()).unwrap();
            joiner.step();
            unbroken.step();
            assert_eq!(unbroken.arena().diff(joiner.arena(), 3), [], "{name}");
        }
    }
}

#[test]
fn rollback_ticks_in_a_steady_state_allocate_nothing() {
    for dimensions in [Dimensions::Two, Dimensions::Three] {
        let mut simulation = Simulation::new(&Scene::pyramid(dimensions, 6)).unwrap();
        let mut ring = SnapshotRing::new(9);
        ring.save(0, simulation.arena());
        let mut play = |ticks: std::ops::Range<u64>| {
            for confirmed in ticks {
                ring.restore(confirmed, simulation.arena_mut()).unwrap();
                for tick in 1..=8 {
                    simulation.step();
                    ring.save(confirmed + tick, simulation.arena());
                }
            }
        };
        assert!(allocation_counter::measure(|| play(0..60)).count_total > 0);
        assert_eq!(allocation_counter::measure(|| play(60..90)).count_total, 0);
    }
}
