//! A game's world that a release saved, with navigation, animation and each kind of asset but shapes.
//! It must open, whole, in every later release, so it is never written again.

use fp_anim::{Animators, Clip};
use fp_arena::{Arena, SavedWorld, Table, Tuning};
use fp_math::{Fp, fp, vec2};
use fp_nav::{AgentStatus, CrowdSettings, Navigation, Outlines};

/// A room of 10 by 10, nearly split by an obstacle at x = 5, and a closet that only a link leads to.
/// It was saved after 20 ticks, with an agent on its way from (1, 1) to the closet at (13, 1), and an
/// animator in a jab of 60 frames.
const SAVED: &[u8] = include_bytes!("../../fixtures/version-1-game.world");

#[derive(serde::Serialize, serde::Deserialize)]
struct Numbers {
    damage: Fp,
}

impl Tuning for Numbers {
    const KIND: &'static str = "fixture/numbers";
}

#[test]
fn a_version_1_game_opens_with_its_assets_and_goes_on() {
    let saved = SavedWorld::from_bytes(SAVED).unwrap();
    // The second is how a release with another simulation version loads it.
    for saved in [saved.clone(), saved.without_derived_regions()] {
        let mut arena = Arena::new();
        let stand_in = Outlines::new().floor([vec2!(0, 0), vec2!(1, 0), vec2!(0, 1)]).bake(fp!(0));
        let settings = CrowdSettings::new(60);
        let nav = Navigation::install(&mut arena, "nav", stand_in.unwrap(), settings).unwrap();
        let animators = Animators::install(&mut arena, 60).unwrap();
        arena.register_asset_kind::<Table<Numbers>>();
        let report = arena.load(&saved).unwrap();
        assert!(!report.changes.iter().any(|it| it.contains("dropped")), "{report:?}");

        let numbers = arena.view().find_asset::<Table<Numbers>>("numbers").unwrap();
        assert_eq!(arena.asset(numbers).unwrap().damage, fp!(7.25));
        let wave = arena.asset(arena.view().find_asset::<Clip>("wave").unwrap()).unwrap();
        assert_eq!((wave.frames(), wave.events()[0].at), (fp!(12), fp!(3)));

        let animator = animators.ids(arena.view()).next().unwrap();
        (0..5).for_each(|_| animators.step(&mut arena));
        let animator = animators.get(arena.view(), animator).unwrap();
        assert_eq!((animator.state(), animator.frame()), ("jab", fp!(25)));

        assert!(!nav.query(&arena).contains(vec2!(5, 1)));
        (0..900).for_each(|_| nav.step(&mut arena).unwrap());
        let (_, agent) = nav.agents(&arena).next().unwrap();
        assert_eq!(agent.status, AgentStatus::Arrived);
        assert!(agent.position.xz().distance(vec2!(13, 1)) < fp!(0.5), "{}", agent.position);
    }
}
