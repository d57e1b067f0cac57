//! Many events, wide inputs and long round trips.

use crate::game::{TOPOLOGIES, link, ms, plan, run};
use core::time::Duration;
use fp_arena::{Arena, Value};
use fp_math::Rng;
use fp_rollback::{
    Event, Game, PeerId, Prompt, Settings, Setup, StartError, Tick,
    testing::{Match, Mishap, Topology},
};

/// Emits `Config` confirmed events a tick, and its bots change every byte of their input.
struct Busy(Value<u64>);

impl Game for Busy {
    const NAME: &'static str = "busy";
    type Input = [u64; 8];
    type Config = u32;
    type Command = ();
    type Event = u32;
    type Outcome = ();

    fn start(arena: &mut Arena, _: &Setup<u32>) -> Result<Self, StartError> {
        Ok(Self(arena.add_value("digest", 0)?))
    }

    fn tick(&self, arena: &mut Arena, tick: &mut Tick<'_, Self>) {
        let digest = &mut arena[self.0];
        tick.inputs().flatten().for_each(|word| *digest = digest.wrapping_mul(31) ^ word);
        let (count, number) = (tick.setup().config, tick.number());
        (0..count).for_each(|index| tick.emit_confirmed(number * count + index));
    }

    fn bot(&self, _: &Prompt<'_, Self>, rng: &mut Rng) -> [u64; 8] {
        core::array::from_fn(|_| rng.next_u64())
    }
}

#[test]
fn a_game_that_polls_every_frame_gets_every_confirmed_event() {
    let mut rng = Rng::new(1);
    let random = (0..4).map(|_| (rng.range(100..1000), rng.range(200..1500)));
    for (per_tick, outage_ms) in random.chain([(200, 1500)]) {
        for topology in TOPOLOGIES {
            let plan = Match::<Busy>::new(Setup::new(2, per_tick).with_ticks(300))
                .with_topology(topology)
                .with_link(link(60, 5, 0.0))
                .with_mishap(0, Mishap::Outage(ms(2000)..ms(2000 + outage_ms)));
            for events in run(&mut plan.start().unwrap(), 2, Duration::MAX) {
                let confirmed = events.into_iter().filter_map(|event| match event {
                    Event::Confirmed { event, .. } => Some(event),
                    _ => None,
                });
                assert!(confirmed.eq(0..300 * per_tick), "{topology:?} {per_tick} {outage_ms}");
            }
        }
    }
}

/// Predicts 2,000 events a tick: half with one id, and half with an id each.
struct Hail;

impl Game for Hail {
    const NAME: &'static str = "hail";
    type Input = u8;
    type Config = ();
    type Command = ();
    type Event = ();
    type Outcome = ();

    fn start(_: &mut Arena, _: &Setup<()>) -> Result<Self, StartError> {
        Ok(Self)
    }

    fn tick(&self, _: &mut Arena, tick: &mut Tick<'_, Self>) {
        let first = u64::from(tick.number()) * 2000;
        (0..2000).for_each(|index| tick.emit_predicted((first + index) * (index % 2), ()));
    }
}

#[test]
fn thousands_of_predicted_events_a_tick_are_each_delivered_and_confirmed_once() {
    let plan = Match::<Hail>::new(Setup::new(2, ()).with_ticks(60)).with_link(link(200, 20, 0.05));
    for events in run(&mut plan.start().unwrap(), 2, Duration::MAX) {
        let mut counts = [0; 3];
        for event in events {
            match event {
                Event::Predicted { .. } => counts[0] += 1,
                Event::Confirmed { .. } => counts[1] += 1,
                Event::Cancelled { .. } => counts[2] += 1,
                _ => {}
            }
        }
        assert_eq!(counts, [120_000, 120_000, 0]);
    }
}

#[test]
fn inputs_past_the_bandwidth_limit_are_reported_with_a_limit_that_suffices() {
    // A mesh sends one seat's inputs to each peer, and an authority those of all seats.
    for (topology, players, limit) in [
        (Topology::Authority, 16, 256),
        (Topology::Relay, 9, 256),
        (Topology::Authority, 32, 700),
        (Topology::Mesh, 2, 32),
    ] {
        let plan = |limit| {
            Match::<Busy>::new(Setup::new(players, 0).with_ticks(420))
                .with_topology(topology)
                .with_link(link(100, 10, 0.02))
                .with_settings(Settings::default().with_max_kbit_per_s(limit))
        };
        let mut starved = plan(limit).start().unwrap();
        let is_warning = |it: &&Event<_, _>| matches!(it, Event::BandwidthExceeded { .. });
        let events = run(&mut starved, players, ms(6000));
        assert!(events.iter().all(|it| (1..=2).contains(&it.iter().filter(is_warning).count())));
        let needed = starved.finish().unwrap().needed_kbit_per_s.unwrap();

        let (mut simulation, mut peak) = (plan(needed).start().unwrap(), 0.0_f64);
        while !simulation.is_over() {
            simulation.step();
            let stats = simulation.authority().and_then(|it| it.link_stats(PeerId(0)));
            peak = peak.max(stats.unwrap_or_default().sent_kbit_per_s);
        }
        // 7 s of play, and 2 s for the handshake, the countdown and the ending.
        assert!(simulation.now() < ms(9000), "{topology:?} {players}: {:?}", simulation.now());
        assert!(peak <= f64::from(needed), "{peak} of {needed}");
        let report = simulation.finish().unwrap();
        assert!(report.is_in_sync() && report.needed_kbit_per_s.is_none());
    }
}

#[test]
fn state_transfers_and_outages_are_no_overload() {
    let mut plan = plan(2, 1500, Topology::Authority)
        .with_mishap(0, Mishap::Outage(ms(2000)..ms(3800)))
        .with_mishap(1, Mishap::Restart(ms(5000)));
    plan.setup.config.ballast = 100_000;
    assert_eq!(plan.play().unwrap().needed_kbit_per_s, None);
}

#[test]
fn a_round_trip_longer_than_the_time_out_still_plays() {
    for topology in TOPOLOGIES {
        for round_trip in [900, 1100, 2100, 4000, 10_000] {
            let plan = plan(2, 600, topology).with_link(link(round_trip, 10, 0.05));
            let report = plan.play().unwrap_or_else(|it| panic!("{topology:?} {round_trip}: {it}"));
            assert!(report.is_in_sync());
            // Input delay and prediction together cover up to 4.5 s.
            assert!(round_trip > 4000 || report.replaced_inputs < 60, "{round_trip} {topology:?}");
        }
    }
}
