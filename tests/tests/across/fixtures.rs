//! Physics worlds that a release saved. They must open, whole, in every later one, so they are
//! never written again: a new format version adds files of its own.

use fp_arena::SavedWorld;
use fp_math::{Fp, Vec3, fp};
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
    for (scene, file) in SAVED {
        let mut fresh = Simulation::new(&Scene::from_json(scene).unwrap()).unwrap();
        (0..25).for_each(|_| fresh.step());
        let saved = SavedWorld::from_bytes(file).unwrap();
        // The second is how a release with another simulation version loads it.
        for saved in [saved.clone(), saved.without_derived_regions()] {
            let (mut loaded, report) = Simulation::load(&saved).unwrap();
            assert!(!report.changes.iter().any(|it| it.contains("dropped")), "{report:?}");
            (0..5).for_each(|_| loaded.step());
            loaded.arena().validate().unwrap();
            assert_eq!(
                (loaded.tick(), loaded.named_bodies().count()),
                (25, fresh.named_bodies().count())
            );
            for ((name, body), (_, expected)) in loaded.named_bodies().zip(fresh.named_bodies()) {
                assert!(position(body).distance(position(expected)) < fp!(0.1), "{name}");
            }
        }
    }
}
