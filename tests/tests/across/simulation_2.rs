//! A world that simulation version 2 saved, with each kind of state that version 1 lacked. It must open, whole, in
//! every later release, so it is never written again.

use fp_arena::{Arena, Lists, Packed, Pool, SavedWorld, ShortString, state};
use fp_math::{Fp, fp};
use fp_physics2d as two;
use fp_physics3d as three;

/// In each dimension, a car of 1,000 kg has driven along +x for half a second, on level ground at y = 1 that was
/// edited in one place: a row of tiles, and a height field.
const SAVED: &[u8] = include_bytes!("../../fixtures/simulation-2.world");

#[state]
enum Order {
    Idle,
    Race { laps: u8 },
}

#[state]
struct Driver {
    name: ShortString<8>,
    order: Packed<Order>,
    best_lap: Packed<Option<Fp>>,
    tiles: two::ShapeId,
    terrain: three::ShapeId,
    cars: [two::BodyId; 2],
}

struct Rally {
    arena: Arena,
    side_view: two::Physics,
    course: three::Physics,
    drivers: Pool<Driver>,
    scores: Lists<Driver, u16>,
}

impl Rally {
    fn new() -> Self {
        let mut arena = Arena::new();
        let side_view = two::Physics::install_prefixed(&mut arena, "side.", Default::default());
        let course = three::Physics::install(&mut arena, Default::default()).unwrap();
        let drivers = arena.add_pool("drivers").unwrap();
        let scores = drivers.add_lists(&mut arena, "scores").unwrap();
        Self { arena, side_view: side_view.unwrap(), course, drivers, scores }
    }

    fn step(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.side_view.world_mut(&mut self.arena).step();
            self.course.world_mut(&mut self.arena).step();
        }
    }
}

#[test]
fn vehicles_edited_ground_and_packed_records_open_and_go_on() {
    let saved = SavedWorld::from_bytes(SAVED).unwrap();
    // The second is how a release with another simulation version loads it.
    for saved in [saved.clone(), saved.without_derived_regions()] {
        let mut rally = Rally::new();
        let report = rally.arena.load(&saved).unwrap();
        assert!(!report.changes.iter().any(|it| it.contains("dropped")), "{report:?}");
        rally.step(30);
        rally.arena.validate().unwrap();

        let Rally { arena, side_view, course, drivers, scores } = &rally;
        let (id, driver) = arena.get(*drivers).iter().next().unwrap();
        assert_eq!((driver.name.as_str(), driver.order.get()), ("Zoë", Order::Race { laps: 3 }));
        assert_eq!(driver.best_lap.get(), Some(fp!(61.5)));
        assert_eq!(scores.get(arena, id), [25, 18]);

        let (side_view, course) = (side_view.world(arena), course.world(arena));
        let tiles = side_view.shape(driver.tiles).unwrap();
        assert_eq!([[14, 0], [15, 0]].map(|cell| tiles.tile(cell)), [Some(1), Some(0)]);
        assert_eq!(course.shape(driver.terrain).unwrap().height([3, 3]), Some(fp!(-2)));
        // The throttle still holds: 6 m/s² for a second in all.
        let speeds = [
            side_view.body(driver.cars[0]).unwrap().velocity().x,
            course.body(driver.cars[1]).unwrap().velocity().x,
        ];
        assert!(speeds.iter().all(|&it| (it - fp!(6)).abs() < fp!(0.6)), "{speeds:?}");
    }
}
