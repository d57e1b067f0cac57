//! The physics engine's regions cannot be written by the game.

use fp_physics2d::{Body, Shape, fp};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_handle_from_find_reads_but_does_not_write() {
    let mut arena = fp_arena::Arena::new();
    let physics = fp_physics2d::Physics::install(&mut arena, Default::default()).unwrap();
    let mut world = physics.world_mut(&mut arena);
    world.add_body(Body::dynamic().shape(Shape::ball(fp!(1)))).unwrap();
    world.step();

    let tick = arena.find::<fp_arena::Value<u64>>("physics_tick").unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| arena[tick] = 7)).is_err());
    assert_eq!(arena[tick], 1);
}
