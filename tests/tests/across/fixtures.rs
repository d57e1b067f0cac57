//! Physics worlds that a release saved. They must open, whole, in every later one, so they are
//! never written again: a new format version adds files of its own.

use fp_arena::SavedWorld;
use fp_math::{Fp, Vec3, fp, vec3};
use fp_scenes::{BodyState, Scene, Simulation};

/// Each was saved by `fpsim run SCENE --ticks 20 --save`.
const SAVED: [(&[u8], &[u8]); 2] = [
    (
        include_bytes!("../../fixtures/all-2d.json"),
        include_bytes!("../../fixtures/version-1-2d.world"),
    ),
    (
        include_bytes!("../../fixtures/all-3d.json"),
        include_bytes!("../../fixtures/version-1-3d.world"),
    ),
];

fn position(body: BodyState) -> Vec3 {
    match body {
        BodyState::Two { position, .. } => position.extend(Fp::ZERO),
        BodyState::Three { position, .. } => position,
    }
}

#[test]
fn version_1_worlds_open_and_go_on_as_their_scenes_do() {
    // The darts are in the middle of a blow, which each simulation version solves in its own way.
    let darts = [vec3!(1.96219, 0.283, 0), vec3!(-1.19199, 0.64203, 0.39984)];
    for ((scene, file), dart) in SAVED.into_iter().zip(darts) {
        let mut fresh = Simulation::new(&Scene::from_json(scene).unwrap()).unwrap();
        (0..25).for_each(|_| fresh.step());
        let saved = SavedWorld::from_bytes(file).unwrap();
        // The second is how a release with another simulation version loads it.
        for saved in [saved.clone(), saved.without_derived_regions()] {
            let (mut loaded, report) = Simulation::load(&saved).unwrap();
            assert!(!report.changes.iter().any(|it| it.contains("dropped")), "{report:?}");
            let (_, body) = loaded.named_bodies().find(|it| it.0 == "dart").unwrap();
            assert!(position(body).distance(dart) < fp!(0.0001));
            (0..5).for_each(|_| loaded.step());
            loaded.arena().validate().unwrap();
            assert_eq!(
                (loaded.tick(), loaded.named_bodies().count()),
                (25, fresh.named_bodies().count())
            );
            for ((name, body), (_, expected)) in loaded.named_bodies().zip(fresh.named_bodies()) {
                // In five ticks at under 10 m/s.
                let (near, most) =
                    if name == "dart" { (dart, fp!(0.83)) } else { (position(expected), fp!(0.1)) };
                assert!(position(body).distance(near) < most, "{name}");
            }
        }
    }
}
