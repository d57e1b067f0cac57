//! The demo game.

use fp_rollback::{
    Replay, SeatStatus, Setup,
    testing::{LinkProfile, Match, SyncTest, Topology, sync_test},
};
use fp_samples::shove::{Config, Event, Look, Shove};

fn setup(players: usize, crates: u32, ticks: u32) -> Setup<Config> {
    Setup::new(players, Config { crates }).with_seed(3).with_ticks(ticks)
}

#[test]
fn passes_the_sync_test() {
    sync_test::<Shove>(setup(4, 30, 300), 5).unwrap();
}

#[test]
fn stays_in_sync_on_a_terrible_link() {
    for topology in [Topology::default(), Topology::Mesh] {
        let plan = Match::<Shove>::new(setup(3, 30, 300)).with_topology(topology);
        let report = plan.with_link(LinkProfile::terrible()).play().unwrap();
        assert!(report.is_in_sync() && report.rollbacks > 10, "{topology:?}");
    }
}

/// A ball in its own goal costs it five points, so one match says little.
#[test]
fn a_lone_bot_scores_for_its_team_and_every_piece_comes_back() {
    let scores: Vec<_> = (0..4).map(lone_bot_score).collect();
    let [own, other] = [0, 1].map(|team| scores.iter().map(|it| it[team]).sum::<u32>());
    assert!(own >= 4 * 5 + other, "{scores:?}");
}

fn lone_bot_score(seed: u64) -> [u32; 2] {
    let report = Match::<Shove>::new(setup(1, 20, 1200).with_seed(seed)).play().unwrap();
    let replay = Replay::from_bytes(&report.replay).unwrap();
    let mut playback = replay.play::<Shove>().unwrap();
    let (game, mut announced) = (*playback.game(), [0; 2]);
    while playback.step().unwrap() {
        for event in playback.events() {
            if let Event::Scored { team, points } = *event {
                announced[team] += points;
            }
        }
        let sprites: Vec<_> = game.sprites(playback.view()).collect();
        let balls = sprites.iter().filter(|sprite| sprite.look == Look::Ball).count();
        assert_eq!((sprites.len(), balls), (22, 1));
        assert!(
            sprites
                .iter()
                .all(|it| (game.half_size() - it.position.abs()).min_element().is_positive())
        );
    }
    assert_eq!(game.score(playback.view()), announced);
    assert_eq!(game.physics().world(playback.view()).body_count(), 23);
    announced
}

#[test]
fn the_limits_of_a_match_are_playable_and_no_more() {
    assert!(Match::<Shove>::new(setup(1, 0, 30)).play().unwrap().is_in_sync());
    sync_test::<Shove>(setup(64, 1, 10), 1).unwrap();
    let error = Match::<Shove>::new(setup(2, 20_001, 1)).play().unwrap_err();
    assert!(error.to_string().contains("limit of 20000"), "{error}");
}

#[test]
fn a_bot_stands_in_for_an_empty_seat() {
    for (status, moves) in [(SeatStatus::Playing, false), (SeatStatus::Vacant, true)] {
        let mut test = SyncTest::<Shove>::new(setup(1, 0, 200), 2).unwrap();
        test.set_status(0, status).unwrap();
        let player = |test: &SyncTest<Shove>| test.game().sprites(test.view()).last().unwrap();
        let before = player(&test);
        (0..120).for_each(|_| test.step(|_| Default::default()).unwrap());
        assert_eq!(player(&test) != before, moves);
    }
}

#[test]
fn faulty_matches_end_alike_whatever_is_simulated_again() {
    use fp_rollback::{
        Resimulate, Settings,
        testing::{LinkProfile, Match, Mishap},
    };
    use std::time::Duration;

    for seed in 0..6 {
        let [start, end] = [1, 2].map(|it| Duration::from_millis(500 * it + 100 * seed));
        let mishap = [Mishap::Outage(start..end), Mishap::Restart(start), Mishap::JoinLate(end)];
        let [changed, all] = [Resimulate::Changed, Resimulate::All].map(|resimulate| {
            let setup = Setup::new(3, Config { crates: 60 }).with_seed(seed).with_ticks(240);
            let plan = Match::<Shove>::new(setup).with_mishap(1, mishap[seed as usize % 3].clone());
            let settings = Settings::default().with_resimulate(resimulate);
            plan.with_settings(settings).with_link(LinkProfile::terrible()).play().unwrap()
        });
        assert!(changed.is_in_sync() && all.is_in_sync(), "seed {seed}");
        assert_eq!(changed.peer_hashes, [all.reference_hash; 3], "seed {seed}");
        assert!(changed.reused_motions > 0, "seed {seed}");
    }
}
