//! Games that are not deterministic, and how that is found.

use crate::game::{Tally, link, run, setup};
use core::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Duration,
};
use fp_arena::{Arena, List, SavedWorld, Value, View, state};
use fp_math::{Fp, Rng, Vec2, fp};
use fp_rollback::{
    Desync, Error, Event, Game, Prompt, Setup, StartError, Tick,
    testing::{Match, Topology, sync_test},
};

#[state]
struct Body {
    velocity: Vec2,
}

/// From tick 20 on, counts in a field of its own or in scratch, neither of which rolls back.
struct Leaky {
    bodies: List<Body>,
    pushes: AtomicU32,
}

impl Game for Leaky {
    const NAME: &'static str = "leaky";
    type Input = bool;
    /// Whether the count is in scratch.
    type Config = bool;
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<bool>) -> Result<Self, StartError> {
        let bodies = arena.add_list("bodies")?;
        bodies.resize(arena, 20, Body::default())?;
        Ok(Self { bodies, pushes: AtomicU32::new(0) })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let mut earlier_ticks = arena.take_scratch::<u32>();
        if tick.number() >= 20 {
            let in_field = self.pushes.fetch_add(1, Relaxed);
            let count = if tick.setup().config { (*earlier_ticks).min(1) } else { in_field };
            arena[self.bodies][17].velocity.x = fp!(1.5) + Fp::from_raw(count.into());
        }
        *earlier_ticks += 1;
        arena.put_scratch(earlier_ticks);
    }

    /// Never what was predicted, so that a match rolls back.
    fn bot(&self, prompt: &Prompt<'_, Self>, _: &mut Rng) -> bool {
        !prompt.previous
    }

    fn saved_world(&self, view: View<'_>) -> SavedWorld {
        SavedWorld::new(view).with_label("bodies", 17, "car 3")
    }
}

#[test]
fn the_sync_test_names_the_tick_and_the_field() {
    for (is_in_scratch, values) in [(false, "1.5 != 1.50002"), (true, "1.50002 != 1.5")] {
        let error = sync_test::<Leaky>(Setup::new(1, is_in_scratch).with_ticks(60), 8).unwrap_err();
        let Error::NotDeterministic(divergence) = error else { panic!("{error}") };
        assert_eq!(divergence.tick, 21);
        assert_eq!(divergence.differences.len(), 1);
        let expected = format!("bodies[17].velocity.x: {values} (car 3)");
        assert!(divergence.to_string().ends_with(&expected), "{divergence}");
    }
}

#[test]
fn a_desync_has_the_games_labels() {
    let plan = Match::<Leaky>::new(Setup::new(2, false).with_ticks(300));
    let plan = plan.with_topology(Topology::Authority).with_link(link(100, 10, 0.05));
    let events = run(&mut plan.start().unwrap(), 2, Duration::from_secs(5));
    let desync = events.iter().flatten().find_map(|event| match event {
        Event::Desync(desync) => desync.differences(1).pop(),
        _ => None,
    });
    assert_eq!(desync.unwrap().label.as_deref(), Some("car 3"));
}

#[test]
fn the_sync_test_passes_a_sound_game_with_one_hash_at_any_depth() {
    let endings = [1, 8, 120].map(|depth| sync_test::<Tally>(setup(3, 200), depth).unwrap());
    assert_eq!(endings, [endings[0]; 3]);
    assert_eq!(endings[0].tick, 200);
}

/// On the first machine to start it, tick `Config` adds 1 too many, or ends the match.
struct Flawed<const CASE: usize> {
    count: Value<u32>,
    is_flawed: bool,
}

static STARTS: [AtomicU32; 8] = [const { AtomicU32::new(0) }; 8];

impl<const CASE: usize> Game for Flawed<CASE> {
    const NAME: &'static str = "flawed";
    type Input = ();
    type Config = [u32; 2];
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<[u32; 2]>) -> Result<Self, StartError> {
        let is_flawed = STARTS[CASE].fetch_add(1, Relaxed) == 0;
        Ok(Self { count: arena.add_value("count", 0)?, is_flawed })
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let [miscounts, ends] = tick.setup().config.map(|at| self.is_flawed && at == tick.number());
        arena[self.count] += 1 + u32::from(miscounts);
        if ends {
            tick.finish(());
        }
    }
}

/// Each machine's desyncs, and whether all ended on the reference hash.
fn play<const CASE: usize>(topology: Topology, flaws: [u32; 2]) -> (Vec<Vec<Desync>>, bool) {
    let plan = Match::<Flawed<CASE>>::new(Setup::new(3, flaws).with_ticks(300));
    let mut simulation =
        plan.with_topology(topology).with_link(link(100, 10, 0.05)).start().unwrap();
    let desync = |event| if let Event::Desync(desync) = event { Some(*desync) } else { None };
    let events = run(&mut simulation, 3, Duration::MAX);
    let report = simulation.finish().unwrap();
    assert!(!report.is_in_sync());
    let desyncs =
        events.into_iter().map(|it| it.into_iter().filter_map(desync).collect()).collect();
    (desyncs, report.peer_hashes == [report.reference_hash; 3])
}

fn counts(desyncs: &[Vec<Desync>]) -> Vec<usize> {
    desyncs.iter().map(Vec::len).collect()
}

const NEVER: u32 = u32::MAX;

#[test]
fn an_authority_repairs_a_client_and_both_states_are_kept() {
    let (desyncs, is_repaired) = play::<0>(Topology::Authority, [100, NEVER]);
    assert!(is_repaired);
    assert_eq!(counts(&desyncs), [1, 0, 0]);
    let Desync { tick, ours, theirs, .. } = &desyncs[0][0];
    let expected = format!("count: {} != {tick}", tick + 1);
    assert_eq!(desyncs[0][0].to_string(), format!("desync at tick {tick}: {expected}"));
    let [ours, theirs] = [ours, theirs].map(|state| SavedWorld::new(state.as_ref().unwrap()));
    assert_eq!(ours.diff(&theirs, 9)[0].to_string(), expected);
}

#[test]
fn an_authority_repairs_the_last_tick_and_a_false_ending() {
    for (desyncs, is_repaired) in
        [play::<1>(Topology::Authority, [299, NEVER]), play::<2>(Topology::Authority, [NEVER, 100])]
    {
        assert!(is_repaired);
        assert_eq!(counts(&desyncs), [1, 0, 0]);
    }
}

#[test]
fn a_relay_tells_the_minority() {
    let (desyncs, is_repaired) = play::<3>(Topology::Relay, [100, NEVER]);
    assert_eq!((counts(&desyncs), is_repaired), (vec![1, 0, 0], false));
    assert_eq!(desyncs[0][0].tick, 120);
    assert_eq!(counts(&play::<4>(Topology::Relay, [NEVER, 100]).0), [1, 0, 0]);
}

#[test]
fn a_mesh_plays_on_without_a_peer_that_ends_too_soon() {
    let plan = Match::<Flawed<6>>::new(Setup::new(3, [NEVER, 100]).with_ticks(300));
    let mut simulation = plan.with_topology(Topology::Mesh).start().unwrap();
    run(&mut simulation, 0, Duration::MAX);
    let ends = [0, 1, 2].map(|machine| simulation.session(machine).ending().map(|it| it.tick));
    assert_eq!(ends, [None, Some(300), Some(300)]);
}

#[test]
fn the_peers_of_a_mesh_keep_their_states_of_the_same_tick() {
    let (desyncs, _) = play::<5>(Topology::Mesh, [100, NEVER]);
    assert_eq!(counts(&desyncs), [2, 1, 1]);
    let [a, b] = [0, 1].map(|machine| desyncs[machine][0].ours.as_ref().unwrap());
    assert_eq!(a.diff(b, 9)[0].to_string(), "count: 121 != 120");
}
