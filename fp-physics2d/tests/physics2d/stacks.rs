//! Stacks that must stand.

use crate::support::*;

#[test]
fn a_pyramid_of_base_20_stands() {
    let mut world = sleepless();
    let top = *pyramid(&mut world, 20, Vec2::ZERO).last().unwrap();
    let start = position(&world, top);
    run(&mut world, 600);
    assert_near(position(&world, top).distance(start), 0.0, 0.05);
    assert_near(velocity(&world, top).length(), 0.0, 0.001);
}

#[test]
fn a_pyramid_of_base_10_sleeps_within_five_seconds() {
    let mut world = World::default();
    let boxes = pyramid(&mut world, 10, Vec2::ZERO);
    run(&mut world, 300);
    assert!(boxes.iter().all(|&it| world.body(it).unwrap().is_asleep()));
    let stats = world.step();
    assert_eq!((stats.awake_bodies, stats.contacts, stats.near_pairs), (0, 0, 0));
}

#[test]
fn a_stack_of_ten_rests_at_every_size() {
    for size in [0.05, 0.3, 1.0, 40.0] {
        let mut world = sleepless();
        add_fixed(&mut world, floor());
        let shape = Shape::cuboid(xy(size / 2.0, size / 2.0));
        let height = |row: u32| (f64::from(row) + 0.5) * size;
        let top =
            (0..10).map(|row| add(&mut world, shape.clone(), xy(0.0, height(row)))).last().unwrap();
        run(&mut world, 1200);
        assert_near(velocity(&world, top).length(), 0.0, 0.001);
        assert_near(position(&world, top).x, 0.0, 0.005 + size / 100.0);
        assert_near(position(&world, top).y, height(9), 0.02);
    }
}

#[test]
fn a_light_box_bears_one_a_hundred_times_its_mass() {
    let mut world = sleepless();
    add_fixed(&mut world, floor());
    add(&mut world, unit_box(), vec2!(0, 0.5));
    let heavy = add(&mut world, unit_box().density(fp!(100)), vec2!(0, 1.5));
    run(&mut world, 600);
    assert_near(position(&world, heavy).y, 1.5, 0.03);
    assert_near(velocity(&world, heavy).length(), 0.0, 0.001);
}

/// Without rolling resistance, a box that is balanced on a ball may rock for ever.
#[test]
fn a_pile_settles_inside_its_bin_and_sleeps_if_nothing_rolls_freely() {
    for resistance in [Fp::ZERO, fp!(0.02)] {
        let mut world = World::default();
        let bodies = pile(&mut world, 150, Vec2::ZERO);
        let shapes: Vec<_> =
            bodies.iter().flat_map(|&it| world.body(it).unwrap().shapes()).collect();
        for shape in shapes {
            world.shape_mut(shape).unwrap().set_rolling_resistance(resistance).unwrap();
        }
        run(&mut world, 1200);
        for body in bodies.into_iter().map(|it| world.body(it).unwrap()) {
            let is_rocking = resistance == Fp::ZERO && body.velocity().length() < fp!(0.5);
            let is_inside = body.position().y > fp!(0.2) && body.position().x.abs() < fp!(5.8);
            assert!(is_inside && (body.is_asleep() || is_rocking), "{body:?}");
        }
    }
}
