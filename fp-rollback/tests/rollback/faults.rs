//! Players who drop, pause, lag and come back.

use crate::game::{TOPOLOGIES, Tally, exchange, link, ms, pad, peer, plan, run, setup};
use core::time::Duration;
use fp_rollback::{
    CloseReason, Event, PeerId, Phase, SeatStatus, Session, Settings,
    testing::{Mishap, Topology},
};

const AUTHORITIES: [Topology; 2] = [Topology::Authority, Topology::Relay];

fn seat_changes(events: &[Event<usize, u8>]) -> Vec<(usize, SeatStatus, u32)> {
    let change = |event: &_| match *event {
        Event::SeatChanged { seat, status, tick } => Some((seat, status, tick)),
        _ => None,
    };
    events.iter().filter_map(change).collect()
}

#[test]
fn a_wrong_prediction_at_the_limit_is_rolled_back() {
    let settings = Settings::default().with_input_delay(0).with_max_prediction(8);
    let [mut a, mut b] = [0, 1].map(|seat| peer::<Tally>(setup(2, 1000), settings.clone(), seat));
    let mut limit_was_met = false;
    for frame in 0..100 {
        let now = ms(frame * 17);
        a.update(now, |_| pad(0, 0, false));
        // Every input differs from the one before, so the first that is missing is mispredicted.
        b.update(now, |prompt| pad(prompt.tick as i8, 0, false));
        limit_was_met |= a.predicted_tick() == a.confirmed_tick() + 8;
        if !(30..60).contains(&frame) {
            exchange(&mut a, &mut b, now);
        }
    }
    assert!(limit_was_met && a.stats().stalled_ticks > 0);
    assert_eq!(a.stats().deepest_rollback, 8);
    let ticks = i64::from(a.confirmed_tick());
    assert!(ticks > 50);
    assert_eq!(a.confirmed()[a.game().players][1].x, ticks * (ticks - 1) / 2);
}

#[test]
fn peers_with_different_last_inputs_agree_on_the_cut_off() {
    let mut sessions = [0, 1, 2].map(|own| {
        let others = (0..3).filter(|&seat| seat != own).map(|seat| (seat, PeerId(seat as u32)));
        let others: Vec<_> = others.collect();
        Session::<Tally>::mesh(setup(3, 300), Settings::default(), &[own], &others).unwrap()
    });
    let mut events = [Vec::new(), Vec::new(), Vec::new()];
    let mut known = [0; 2];
    for frame in 0..600 {
        let now = ms(frame * 17);
        for from in 0..3 {
            sessions[from].update(now, |prompt| pad(prompt.tick as i8, 0, false));
            events[from].extend(core::iter::from_fn(|| sessions[from].poll_event()));
            while let Some(packet) = sessions[from].poll_packet() {
                let to = packet.to.0 as usize;
                // Seat 2 stops reaching seat 0 twenty frames before it stops reaching seat 1.
                if from != 2 || frame < [100, 120][to] {
                    sessions[to].receive(PeerId(from as u32), &packet.bytes, now);
                }
            }
        }
        if frame == 150 {
            known = [0, 1].map(|at| sessions[at].confirmed_tick());
        }
    }
    assert!(known[1] > known[0] + 10, "{known:?}");
    for events in &events[..2] {
        assert_eq!(seat_changes(events), [(2, SeatStatus::Disconnected, known[1])]);
    }
    assert_eq!(sessions[0].ending().unwrap(), sessions[1].ending().unwrap());
    assert!(matches!(sessions[2].phase(), Phase::Closed(_)));
}

#[test]
fn a_player_comes_back_after_ten_seconds_and_another_joins_late() {
    for (topology, is_reliable) in AUTHORITIES.into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut plan = plan(3, 1500, topology)
            .with_settings(Settings::default().with_reliable_transfers(is_reliable))
            .with_spectators(1)
            .with_mishap(1, Mishap::Outage(ms(3000)..ms(13_000)))
            .with_mishap(2, Mishap::JoinLate(ms(18_000)))
            .with_mishap(3, Mishap::JoinLate(ms(8000)));
        plan.setup.config.ballast = 20_000;
        let mut simulation = plan.start().unwrap();
        let events = run(&mut simulation, 4, Duration::MAX);
        let changes: Vec<_> = seat_changes(&events[0]).iter().map(|it| (it.0, it.1)).collect();
        use SeatStatus::{Disconnected, Playing, Vacant};
        assert_eq!(changes, [(2, Vacant), (1, Disconnected), (1, Playing), (2, Playing)]);
        assert!(events[1].iter().any(|event| matches!(event, Event::Reconnecting)));
        assert_eq!(simulation.session(3).stats().rollbacks, 0, "a spectator predicts nothing");
        let report = simulation.finish().unwrap();
        assert_eq!(report.peer_hashes, [report.reference_hash; 4]);
    }
}

#[test]
fn a_state_transfer_keeps_to_the_bandwidth_budget() {
    let mut plan = plan(2, 900, Topology::Authority)
        .with_settings(Settings::default().with_max_kbit_per_s(100))
        .with_mishap(1, Mishap::Restart(ms(3000)));
    plan.setup.config.ballast = 30_000;
    let mut simulation = plan.start().unwrap();
    let mut peak = 0.0_f64;
    while !simulation.is_over() {
        simulation.step();
        let stats = simulation.authority().unwrap().link_stats(PeerId(1));
        peak = peak.max(stats.unwrap_or_default().sent_kbit_per_s);
    }
    assert!((80.0..=100.0).contains(&peak), "{peak}");
    assert!(simulation.finish().unwrap().is_in_sync());
}

#[test]
fn a_change_of_input_delay_loses_and_doubles_no_input() {
    for (topology, round_trip) in TOPOLOGIES.into_iter().flat_map(|it| [(it, 0), (it, 80)]) {
        let mut plan = plan(2, 600, topology).with_link(link(round_trip, 0, 0.0));
        for (at, delay) in [(2000, 12), (4000, 0), (6000, 60), (8000, 3)] {
            plan = plan.with_mishap(0, Mishap::InputDelay(ms(at), delay));
        }
        let (mut simulation, mut answers) = (plan.start().unwrap(), Vec::new());
        while !simulation.is_over() {
            simulation.step_with(|prompt, rng| {
                let x = rng.range(1..100) as i8;
                answers.extend((prompt.seat == 0).then_some((prompt.tick, i64::from(x))));
                pad(x, 0, false)
            });
        }
        assert!(answers.iter().map(|it| it.0).eq(0..600));
        let session = simulation.session(1);
        let travelled = session.confirmed()[session.game().players][0].x;
        assert_eq!(travelled, answers.iter().map(|it| it.1).sum::<i64>(), "{topology:?}");
        assert_eq!(simulation.session(0).stats().input_delay, 3);
    }
}

#[test]
fn a_slow_or_paused_client_holds_nobody_up() {
    for topology in AUTHORITIES {
        let plan = plan(3, 4200, topology)
            .with_mishap(1, Mishap::FrameRate(10))
            .with_mishap(2, Mishap::Pause(ms(3000)..ms(63_000)));
        let mut simulation = plan.start().unwrap();
        while simulation.now() < ms(62_000) {
            simulation.step();
            for peer in 0..3 {
                let stats = simulation.authority().unwrap().link_stats(PeerId(peer));
                assert!(stats.unwrap_or_default().backlog_bytes < 2000);
            }
        }
        assert!(simulation.session(0).confirmed_tick() > 3600);
        assert_eq!(simulation.session(0).stats().stalled_ticks, 0);
        let report = simulation.finish().unwrap();
        assert_eq!(report.peer_hashes, [report.reference_hash; 3]);
    }
}

#[test]
fn a_mesh_plays_on_without_a_paused_peer_and_one_that_leaves() {
    let plan = plan(4, 900, Topology::Mesh)
        .with_mishap(1, Mishap::FrameRate(10))
        .with_mishap(2, Mishap::Pause(ms(2000)..ms(8000)))
        .with_mishap(3, Mishap::Leave(ms(10_000)));
    let mut simulation = plan.start().unwrap();
    let events = run(&mut simulation, 4, Duration::MAX);
    assert_eq!(seat_changes(&events[0]).len(), 2);
    assert_eq!(seat_changes(&events[0]), seat_changes(&events[1]));
    assert_eq!(*simulation.session(2).phase(), Phase::Closed(CloseReason::Removed));
    let report = simulation.finish().unwrap();
    assert_eq!(report.peer_hashes, [report.reference_hash; 2]);
}

#[test]
fn commands_take_effect_once_and_in_order_even_when_late() {
    for topology in TOPOLOGIES {
        let plan = plan(2, 900, topology)
            .with_link(link(100, 30, 0.2).with_duplication(0.2))
            .with_mishap(0, Mishap::Outage(ms(3000)..ms(3800)));
        let mut simulation = plan.start().unwrap();
        for command in 0..100 {
            run(&mut simulation, 0, ms(2000 + 50 * u64::from(command)));
            simulation.session_mut(0).command(0, command).unwrap();
        }
        run(&mut simulation, 0, Duration::MAX);
        let session = simulation.session_mut(1);
        assert!(session.confirmed()[session.game().commands].iter().copied().eq(0..100));
        assert_eq!(session.command(0, 1).unwrap_err().to_string(), "seat 0 is not local");
    }
}

#[test]
fn a_round_trip_beyond_prediction_raises_the_input_delay() {
    let plan = plan(2, 900, Topology::Authority).with_link(link(900, 10, 0.0));
    let mut simulation = plan.start().unwrap();
    run(&mut simulation, 0, ms(12_000));
    assert!(simulation.session(0).stats().input_delay > 54 - 32);
    let measured = simulation.session(0).link_stats(PeerId::AUTHORITY).unwrap().round_trip;
    assert!(measured.abs_diff(ms(900)) < ms(25), "{measured:?}");
    let report = simulation.finish().unwrap();
    assert!(report.is_in_sync() && report.stalled_ticks < 18 && report.replaced_inputs < 18);
}

#[test]
fn clocks_converge_without_jumps() {
    let [mut a, mut b] =
        [0, 1].map(|seat| peer::<Tally>(setup(2, 9000), Settings::default(), seat));
    for frame in 0..3000 {
        let before = a.predicted_tick();
        // One machine's clock runs 2% fast, which would put it 60 ticks ahead.
        let (now, fast) = (ms(frame * 1000 / 60), ms(frame * 1020 / 60));
        a.update(now, |_| pad(0, 0, false));
        b.update(fast, |_| pad(0, 0, false));
        while let Some(packet) = a.poll_packet() {
            b.receive(PeerId(0), &packet.bytes, fast);
        }
        exchange(&mut a, &mut b, now);
        assert!(a.predicted_tick() - before <= 2);
    }
    assert!(a.predicted_tick().abs_diff(b.predicted_tick()) <= 2);
    assert_eq!(a.stats().stalled_ticks + b.stats().stalled_ticks, 0);
}
