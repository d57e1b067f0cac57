//! Whole matches against the run with no rollback.

use crate::game::{TOPOLOGIES, Tally, link, ms, pad, plan, setup};
use fp_rollback::{
    Event, Game, Session, Settings,
    testing::{self, LinkProfile, Topology},
};

#[test]
fn every_topology_ends_on_the_reference_hash() {
    for topology in TOPOLOGIES {
        let play = || plan(4, 600, topology).with_link(link(150, 20, 0.05)).play().unwrap();
        let report = play();
        assert_eq!(report.peer_hashes, [report.reference_hash; 4], "{topology:?}");
        assert_eq!((report.ticks, report.desyncs, report.stalled_ticks), (600, 0, 0));
        assert!(report.rollbacks > 100 && report.deepest_rollback <= 32);
        assert!(report == play(), "a seed decides the whole match");
    }
}

#[test]
fn a_terrible_link_stays_within_its_budgets() {
    for (players, kbit_per_s) in [(2, 16.0), (8, 32.0), (16, 64.0)] {
        let plan = plan(players, 3600, Topology::Authority).with_link(LinkProfile::terrible());
        let report = plan.play().unwrap();
        let percent = |count| count as f64 * 100.0 / (3600 * players) as f64;
        let (stalled, replaced) = (percent(report.stalled_ticks), percent(report.replaced_inputs));
        println!(
            "{players} players: {:.1} kbit/s, {stalled:.2}% stalled, {replaced:.2}% replaced, \
             deepest rollback {}",
            report.kbit_per_s, report.deepest_rollback
        );
        assert!(report.is_in_sync());
        assert!(stalled < 1.0 && replaced < 1.0 && report.kbit_per_s <= kbit_per_s);
    }
}

#[test]
fn lockstep_never_rolls_back_or_replaces() {
    for topology in TOPOLOGIES {
        for delay in [0, 8] {
            let plan = plan(3, 300, topology).with_settings(Settings::lockstep(delay));
            let report = plan.play().unwrap();
            assert!(report.is_in_sync());
            assert_eq!((report.rollbacks, report.replaced_inputs), (0, 0), "{topology:?}");
        }
    }
}

#[test]
fn one_and_sixty_four_players_can_play() {
    for topology in TOPOLOGIES {
        for players in [1, 64] {
            let report = plan(players, 60, topology).play().unwrap();
            assert_eq!(report.peer_hashes, vec![report.reference_hash; players], "{topology:?}");
        }
    }
}

#[test]
fn the_game_ends_the_match_with_one_result_for_all() {
    for topology in TOPOLOGIES {
        let mut plan = plan(3, 10_000, topology);
        plan.setup.config.shots_to_win = 5;
        let mut simulation = plan.start().unwrap();
        while !simulation.is_over() {
            simulation.step();
        }
        let ending = *simulation.session(0).ending().unwrap();
        for machine in 0..3 {
            let session = simulation.session(machine);
            assert_eq!(session.ending(), Some(&ending));
            let players = session.confirmed().get(session.game().players);
            assert_eq!(players[usize::from(ending.outcome.unwrap())].shots, 5);
        }
        assert!(simulation.authority().is_none_or(|it| it.ending() == Some(&ending)));
        let report = simulation.finish().unwrap();
        assert_eq!((report.ticks, report.reference_hash), (ending.tick, ending.hash));
    }
}

#[test]
fn a_requested_hash_is_that_of_the_game_ticked_by_hand() {
    let setup = setup(2, 100);
    let mut arena = fp_arena::Arena::new();
    let game = Tally::start(&mut arena, &setup).unwrap();
    for number in 0..77 {
        testing::tick(&game, &mut arena, &setup, number, &[pad(number as i8, 0, false); 2]);
    }
    let mut session = Session::<Tally>::local(setup, Settings::default()).unwrap();
    session.request_hash(77);
    (0..9).for_each(|at| session.update(ms(at * 300), |it| pad(it.tick as i8, 0, false)));
    let hashes = core::iter::from_fn(|| session.poll_event()).filter_map(|event| match event {
        Event::Hashed { tick, hash } => Some((tick, hash)),
        _ => None,
    });
    assert!(hashes.eq([(77, arena.hash())]));
}
