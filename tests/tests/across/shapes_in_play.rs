//! Hulls, chains and meshes that a tick makes: in joins, repairs, rollbacks, replays and files.

use fp_arena::{Arena, SavedWorld, SnapshotRing, Value, View};
use fp_math::{Fp, Rng, Vec3, fp};
use fp_physics2d::Dim2;
use fp_physics3d::{Body, Dim3, Physics, Settings, Shape, Simd, World};
use fp_rollback::{
    Game, Prompt, Replay, Resimulate, Setup, StartError, Tick,
    testing::{LinkProfile, Match, Mishap, Topology, sync_test},
};
use fp_verify::{Debris, Ledges};
use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

struct OneShard(Physics);

impl Game for OneShard {
    const NAME: &'static str = "one-shard";
    type Input = u8;
    type Config = ();
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        Ok(Self(Physics::install(arena, Settings::default())?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        if tick.number() == 30 {
            let shard = Shape::convex([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]);
            self.0.world_mut(arena).add_body(Body::dynamic().shape(shard)).unwrap();
        }
    }
}

#[test]
fn debris_does_not_lock_out_a_joiner() {
    let setup = Setup::new(2, ()).with_ticks(900);
    let late = Mishap::JoinLate(Duration::from_secs(5));
    let report = Match::<OneShard>::new(setup).with_mishap(1, late).play().unwrap();
    assert!(report.is_in_sync() && report.peer_hashes.len() == 2, "{:?}", report.thrown_out);
    Replay::from_bytes(&report.replay).unwrap().play::<OneShard>().unwrap().seek(700).unwrap();
    sync_test::<OneShard>(setup.with_ticks(60), 8).unwrap();
}

/// An input other than 0 is the seed of a new piece, so a wrong prediction makes a wrong shape.
struct Quarry<const D: usize, S: Ledges<D>> {
    debris: Debris<D, S>,
    made: Value<u32>,
    is_flawed: bool,
}

/// The first game that is started with a flaw in its setup takes this.
static FLAW: AtomicBool = AtomicBool::new(true);

impl<const D: usize, S: Ledges<D>> Game for Quarry<D, S> {
    const NAME: &'static str = "quarry";
    type Input = u16;
    /// Whether one machine makes other pieces than the rest for a while.
    type Config = bool;
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, setup: &Setup<bool>) -> Result<Self, StartError> {
        Ok(Self {
            debris: Debris::install(arena, Simd::best())?,
            made: arena.add_value("made", 0)?,
            is_flawed: setup.config && FLAW.swap(false, Relaxed),
        })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let error = u64::from(self.is_flawed && (60..90).contains(&tick.number()));
        for seat in 0..tick.setup().players {
            if tick.input(seat) != 0 {
                self.debris.add(arena, u64::from(tick.input(seat)) + error).unwrap();
                arena[self.made] += 1;
            }
        }
        self.debris.step(arena);
    }

    fn bot(&self, _: &Prompt<'_, Self>, rng: &mut Rng) -> u16 {
        if rng.chance(fp!(0.1)) { rng.next_u32() as u16 } else { 0 }
    }
}

fn asset_count(view: View<'_>) -> usize {
    view.asset_hashes().count()
}

fn a_random_match_holds<const D: usize, S: Ledges<D>>(seed: u64) {
    let rng = &mut Rng::new(seed);
    let setup = Setup::new(3, false).with_seed(seed).with_ticks(300);
    let settings = fp_rollback::Settings::default()
        .with_keyframe_interval(60)
        .with_resimulate([Resimulate::Changed, Resimulate::Compare][seed as usize % 2])
        .with_reliable_transfers(rng.chance(Fp::HALF));
    let mut moment = || Duration::from_millis(rng.range(2500..4500));
    let plan = Match::<Quarry<D, S>>::new(setup)
        .with_settings(settings)
        .with_topology(if seed % 4 == 3 { Topology::Relay } else { Topology::Authority })
        .with_link([LinkProfile::wifi(), LinkProfile::mobile()][seed as usize / 2 % 2].clone())
        .with_mishap(1, Mishap::JoinLate(moment()))
        .with_mishap(2, Mishap::Restart(moment()));
    let report = plan.play().unwrap();
    assert!(report.is_in_sync(), "seed {seed}: {:?}", report.thrown_out);
    assert!(report.peer_hashes.len() == 3 && report.rollbacks > 0, "seed {seed}");

    // Each seek checks the recorded hashes on its way.
    let replay = Replay::from_bytes(&report.replay).unwrap();
    let mut playback = replay.play::<Quarry<D, S>>().unwrap();
    for tick in [rng.range(180..300), rng.range(60..180), 300] {
        playback.seek(tick).unwrap();
    }
    assert_eq!(playback.view().hash(), report.reference_hash, "seed {seed}");

    let file = SavedWorld::new(playback.view()).to_bytes().unwrap();
    let (mut loaded, mut unbroken) = (Arena::new(), playback.arena().clone());
    let game = Quarry::<D, S>::start(&mut loaded, &setup).unwrap();
    loaded.load(&SavedWorld::from_bytes(&file).unwrap()).unwrap();
    assert!(loaded[game.made] > 24, "seed {seed}");
    assert!(asset_count(loaded.view()) <= Debris::<D, S>::MOST_PIECES, "seed {seed}");
    for arena in [&mut loaded, &mut unbroken] {
        (0..30).for_each(|_| game.debris.step(arena));
    }
    assert_eq!(loaded.diff(&unbroken, 3), [], "seed {seed}");
}

#[test]
fn random_matches_take_joiners_and_their_replays_and_saved_worlds_open() {
    let seeds = std::env::var("PHYSICS_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..seeds {
        a_random_match_holds::<2, Dim2>(seed + 2);
        a_random_match_holds::<3, Dim3>(seed);
    }
}

#[test]
fn a_repair_brings_the_shapes_that_a_client_never_made() {
    let report = Match::<Quarry<3, Dim3>>::new(Setup::new(2, true).with_ticks(300)).play().unwrap();
    assert!(report.desyncs > 0 && report.thrown_out.is_empty(), "{:?}", report.thrown_out);
    assert_eq!(report.peer_hashes, [report.reference_hash; 2]);
}

#[test]
fn the_sync_test_passes_and_a_session_forgets_dead_shapes() {
    let setup = Setup::new(4, false).with_ticks(320);
    sync_test::<Quarry<2, Dim2>>(setup, 3).unwrap();
    sync_test::<Quarry<3, Dim3>>(setup, 3).unwrap();

    let plan = Match::<Quarry<3, Dim3>>::new(setup).with_link(LinkProfile::wifi());
    let mut simulation = plan.start().unwrap();
    while !simulation.is_over() {
        simulation.step();
    }
    // The last tick is one that drops assets.
    let (game, authority) = simulation.authority().unwrap().state().unwrap();
    assert!(authority[game.made] > 80);
    for view in [authority, simulation.session(0).confirmed()] {
        assert!(asset_count(view) <= Debris::<3, Dim3>::MOST_PIECES);
    }
}

#[test]
fn dead_hulls_leave_nothing_behind() {
    let (mut world, mut ring, mut hulls) = (World::default(), SnapshotRing::new(8), 0..);
    let mut play = |ticks: std::ops::Range<u64>| {
        for tick in ticks {
            let tip = Vec3::Z + Vec3::Z * Fp::from_raw(hulls.next().unwrap());
            let hull = Shape::convex([Vec3::ZERO, Vec3::X, Vec3::Y, tip]);
            let id = world.add_body(Body::dynamic().shape(hull)).unwrap();
            world.step();
            ring.save(tick, world.arena());
            world.remove_body(id).unwrap();
            world.arena_mut().drop_unused_assets();
        }
    };
    play(0..1000);
    let kept = allocation_counter::measure(|| play(1000..15_000)).bytes_current;
    // A hull takes over 500 bytes, so this is less than one in a hundred.
    assert!(kept < 14_000 * 5, "{kept} bytes");
    assert_eq!(asset_count(world.arena().view()), 0);
}
