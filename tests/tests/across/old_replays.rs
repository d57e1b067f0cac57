//! Replays that releases recorded. They must play in every later release, so they are
//! never written again.

use fp_arena::{Arena, SavedWorld};
use fp_math::{Fp, Vec3, fp};
use fp_rollback::{Game, Playback, Replay};
use fp_samples::{Dodgeball, Fighter, Shove};
use tests::studio::{Hero, Studio};

/// `world` is what version 1 saved of tick 600, the replay's keyframe.
fn returns_to_its_keyframe<G: Game>(replay: &[u8], world: &[u8]) {
    let replay = Replay::from_bytes(replay).unwrap();
    let mut playback = replay.play::<G>().unwrap();
    assert_eq!((replay.simulation_version(), playback.is_exact()), (1, false));
    let differences = playback.differences().join("\n");
    assert!(
        !differences.contains("dropped") && !differences.contains("only the inputs"),
        "{differences}"
    );

    let mut recorded = Arena::new();
    G::start(&mut recorded, playback.setup()).unwrap();
    recorded.load(&SavedWorld::from_bytes(world).unwrap()).unwrap();
    while playback.tick() < 600 && playback.step().unwrap() {}
    // A navmesh that is baked otherwise today has other polygons, so only the game's own is exact.
    if !differences.contains("the asset") {
        assert_eq!(recorded.diff(playback.view(), 3), []);
    }
    let is_games = |path: &str| ["score", "rng", "players"].iter().any(|it| path.starts_with(it));
    assert!(!recorded.diff(playback.view(), usize::MAX).iter().any(|it| is_games(&it.path)));

    playback.run_to_end().unwrap();
    let end = (playback.tick(), playback.view().hash());
    playback.seek(5).unwrap();
    playback.seek(660).unwrap();
    assert_eq!((660, playback.view().hash()), end);
}

macro_rules! samples {
    ($($name:ident: $game:ty),+) => {$(
        #[test]
        fn $name() {
            returns_to_its_keyframe::<$game>(
                include_bytes!(concat!("../../fixtures/version-1-", stringify!($name), ".replay")),
                include_bytes!(concat!("../../fixtures/version-1-", stringify!($name), "-600.world")),
            );
        }
    )+};
}

samples!(shove: Shove, fighter: Fighter, dodgeball: Dodgeball);

/// Seat 0's record, and where its ball and its agent are.
fn first_hero(playback: &Playback<Studio>) -> (Hero, Vec3, Vec3) {
    let (game, view) = (playback.game(), playback.view());
    let hero = *view.get(game.heroes).get(&0).unwrap();
    let ball = game.physics.world(view).body(hero.body).unwrap().position();
    (hero, ball, game.nav.agent(&view, hero.agent).unwrap().position)
}

#[test]
fn a_studios_own_game_plays_and_seeks() {
    let replay = Replay::from_bytes(tests::studio::VERSION_1_REPLAY).unwrap();
    let mut playback = replay.play::<Studio>().unwrap();
    // What version 1 gave for seat 0: its effort, and the raw x of its ball and of its agent.
    for (tick, effort, ball_x, agent_x) in
        [(120, 220, 238_774, 217_653), (59, 116, 125_086, 100_895), (60, 120, 129_455, 102_498)]
    {
        playback.seek(tick).unwrap();
        let (hero, ball, agent) = first_hero(&playback);
        let is_near = |at: Vec3, x| match tick % 60 {
            0 => at.x == Fp::from_raw(x),
            _ => (at.x - Fp::from_raw(x)).abs() < fp!(0.5),
        };
        assert_eq!(hero.effort, effort);
        assert!(is_near(ball, ball_x) && is_near(agent, agent_x), "{tick}: {ball}, {agent}");
    }
    playback.run_to_end().unwrap();
    assert_eq!((playback.tick(), playback.outcome()), (130, Some(260 + 140)));
}

/// A match of 130 ticks and two seats, with a keyframe every 60.
#[test]
fn a_format_2_replay_plays_and_seeks() {
    let replay =
        Replay::from_bytes(include_bytes!("../../fixtures/version-2-studio.replay")).unwrap();
    let mut playback = replay.play::<Studio>().unwrap();
    assert_eq!(playback.is_exact(), fp_arena::SIMULATION_VERSION == 2);
    assert!(!playback.differences().iter().any(|it| it.contains("dropped")));
    // What version 2 gave for seat 0: its effort, and the raw x of its ball and of its agent.
    for (tick, effort, ball_x, agent_x) in
        [(120, 220, 238_774, 217_653), (60, 120, 129_455, 102_498)]
    {
        playback.seek(tick).unwrap();
        let (hero, ball, agent) = first_hero(&playback);
        assert_eq!((hero.effort, ball.x.raw(), agent.x.raw()), (effort, ball_x, agent_x));
    }
    playback.run_to_end().unwrap();
    assert_eq!((playback.tick(), playback.outcome()), (130, Some(400)));
}
