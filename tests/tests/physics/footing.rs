//! A character keeps its feet: on lifts, crests, steps, one-way tiles and trucks, and between banks.

use super::{support::*, walker::*};

#[test]
fn a_character_or_a_crate_lands_on_a_rising_one_way_lift() {
    for (speed, drop) in [1.0, 1.5, 2.0, 3.0, 5.0, 10.0].into_iter().flat_map(|it| (0..25).map(move |drop| (it, drop))) {
        for shape in both_shapes() {
            let mut walker = Walker::new(shape, []);
            let deck = Body::kinematic().at(xy(0, -1.1 - 0.046 * f64::from(drop))).velocity(xy(0, speed));
            let lift = walker.world.add_body(deck.shape(slab(4, 0.1).one_way(Vector::Y))).unwrap();
            let cargo = add(&mut walker.world, cube(0.4), xy(2, 0.9));
            assert!(walker.walk(0, 60)[59].ground.is_some(), "{speed} m/s, drop {drop}");
            let top = float(position(&walker.world, lift).y) + 0.1;
            assert_near(walker.feet().y, top, 0.005);
            assert_near(position(&walker.world, cargo).y, top + 0.4, 0.03);
        }
    }
}

#[test]
fn steep_banks_that_hold_it_up_are_ground() {
    for (left, right) in [(60.0, 60.0), (55.0, 80.0), (89.0, 52.0), (75.0, 75.0)] {
        for shape in both_shapes() {
            let [left_top, right_top] = [left, right].map(|it| f64::to_radians(it).sin_cos());
            let banks = terrain(&[xy(-9.0 * left_top.1, 9.0 * left_top.0 - 8.0), xy(0, -8), xy(9.0 * right_top.1, 9.0 * right_top.0 - 8.0)]);
            let mut walker = Walker::new(shape, [banks]);
            walker.world.body_mut(walker.body).unwrap().set_position(xy(0.5, 3)).unwrap();
            walker.walk(0, 240);
            let rest = walker.feet();
            assert!(walker.walk(0, 120).iter().all(|it| it.ground.is_some() && it.velocity == Vector::ZERO), "{left}°, {right}°");
            assert_at(walker.feet(), rest, 0.002);
        }
    }
}

#[test]
fn one_steep_bank_is_not_ground() {
    let mut walker = Walker::new(capsule(), [terrain(&[xy(-30, -52), xy(-1, -1.73), xy(3, 5.2)])]);
    assert!(walker.walk(0, 120).iter().all(|it| it.ground.is_none()));
}

#[test]
fn a_step_needs_a_tread() {
    for (tread, riser, climbs) in [(0.02, 0.25, false), (0.1, 0.28, false), (0.25, 0.18, true), (0.2, 0.25, true), (0.16, 0.2, true), (0.16, 0.25, true), (0.22, 0.28, true)] {
        for (shape, speed) in both_shapes().into_iter().flat_map(|it| [1, 5, 8, 12].map(|speed| (it.clone(), speed))) {
            let stair = |it: i32| slab(20, riser / 2.0).at(xy(21.0 + tread * f64::from(it), riser * (f64::from(it) + 0.5)));
            let mut walker = Walker::new(shape, (0..8).map(stair).chain([floor()]));
            walker.walk(speed, if speed < 8 { 240 } else { 120 });
            assert_near(walker.feet().y, if climbs { riser * 8.0 } else { 0.0 }, 0.02);
        }
    }
}

#[test]
fn a_wide_capsule_climbs_steep_stairs_at_any_pace() {
    for (radius, tread, riser) in [(0.7, 0.3, 0.29), (0.85, 0.25, 0.25), (0.55, 0.2, 0.28)] {
        for speed in [0.7, 3.0, 9.0] {
            let stair = |it: i32| slab(30, riser / 2.0).at(xy(31.0 + tread * f64::from(it), riser * (f64::from(it) + 0.5)));
            let mut walker = Walker::new(Shape::capsule(fixed(0.9 - radius), fixed(radius)), (0..8).map(stair).chain([floor()]));
            walker.walk(speed, 360);
            assert_near(walker.feet().y, riser * 8.0, 0.02);
        }
    }
}

#[test]
fn it_steps_over_a_thin_rail() {
    for shape in both_shapes() {
        let mut walker = Walker::new(shape, [floor(), slab(0.02, 0.2).at(xy(1, 0))]);
        walker.walk(2, 120);
        assert_at(walker.feet(), xy(4, 0), 0.1);
    }
}

#[test]
fn one_tick_of_drop_through_leaves_a_row_of_one_way_tiles_at_any_speed() {
    for (speed, wait) in [0, 2, 8, 15, 30].into_iter().flat_map(|it| (5..12).map(move |wait| (it, wait))) {
        for shape in both_shapes() {
            let tiles = (-2..50).map(|it| slab(0.25, 0.1).at(xy(f64::from(it) / 2.0, -0.1)).one_way(Vector::Y));
            let mut walker = Walker::new(shape, tiles.chain([slab(50, 0.1).at(xy(0, -2.1)).one_way(Vector::Y)]));
            assert!(walker.walk(speed, wait).iter().all(|it| it.ground.is_some()));
            walker.mover = walker.mover.drop_through(true);
            walker.walk(speed, 1);
            walker.mover = Mover::default();
            let landed = walker.walk(speed, 45).iter().position(|it| it.ground.is_some());
            // A fall of 2 m takes 38 ticks.
            assert!(landed.is_some_and(|it| (34..=39).contains(&it)), "{speed} m/s: {landed:?}");
            assert_near(walker.feet().y, -2, 0.005);
        }
    }
}

#[test]
fn a_runner_keeps_to_the_ground_over_a_crest_but_not_over_a_cliff() {
    for (speed, shift) in [5, 15, 25, 40].into_iter().flat_map(|it| (0..8).map(move |shift| (it, f64::from(shift) * 0.053))) {
        for shape in both_shapes() {
            let hill = [(-5, 0), (2, 0), (5, 3), (8, 0), (60, 0)].map(|(x, y)| xy(f64::from(x) + shift, y));
            let mut walker = Walker::new(shape.clone(), [terrain(&hill)]);
            assert!(walker.walk(speed, 600 / speed).iter().all(|it| it.ground.is_some()), "{speed} m/s, {shift}");
            assert_at(walker.feet(), xy(10, 0), 0.15);

            let mut walker = Walker::new(shape, [slab(2.0 + shift, 1).at(xy(0, -1)), floor().at(xy(0, -2))]);
            assert!(walker.walk(speed, 600 / speed).iter().any(|it| it.ground.is_none()), "{speed} m/s, {shift}");
        }
    }
}

#[test]
fn no_rider_stops_his_truck_in_whichever_order_they_boarded() {
    for order in [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]] {
        let mut world = World::default();
        let convoy = [0, 100, 200, 300].map(|x| {
            let truck = Body::dynamic().at(xy(x, -0.3)).shapes([slab(2.1, 0.3), slab(0.05, 0.5).at(xy(1, 0.8))]).gravity_scale(Fp::ZERO);
            let truck = truck.mass(Mass::from_kg(fp!(1200))).locks(Locks::Y | Locks::ROTATION);
            let rider = Body::kinematic().at(xy(x, 0.92)).shape(Shape::capsule(fp!(0.5), fp!(0.4)));
            [truck, rider].map(|it| world.add_body(it).unwrap())
        });
        for tick in 0..120 {
            // They walk to the tailboard, and at last hop and fall behind.
            let pace = if tick < 114 { xy(2, -1) } else { xy(-10, 1) };
            for [truck, rider] in order.map(|it: usize| convoy[it]) {
                world.body_mut(truck).unwrap().apply_force(xy(-12000, 0)).unwrap();
                world.move_character(rider, &Mover::default(), pace).unwrap();
            }
            world.step();
        }
        // 10 m/s² for two seconds.
        convoy.into_iter().for_each(|[truck, _]| assert_near(velocity(&world, truck).x, -20, 0.05));
    }
}

#[test]
fn a_rider_does_not_stop_the_truck_that_carries_him() {
    for (pace, jumps) in [(-2, false), (2, false), (0, true)] {
        let mut walker = Walker::new(capsule(), [slab(900, 1).at(xy(0, -1.6)).friction(Fp::ZERO)]);
        let wall = |x| slab(0.05, 0.5).at(xy(x, 0.8));
        let truck = Body::dynamic().at(xy(0, -0.3)).shapes([slab(2.1, 0.3), wall(1), wall(-1)]);
        let truck = walker.world.add_body(truck.mass(Mass::from_kg(fp!(1200)))).unwrap();
        for _ in 0..240 {
            walker.world.body_mut(truck).unwrap().apply_force(xy(12000, 0)).unwrap();
            walker.walk(0, 1);
        }
        walker.walk(pace, 60);
        if jumps {
            walker.rise = fp!(2);
            walker.walk(40, 24);
            assert!(walker.walk(0, 10)[9].ground.is_some());
        }
        assert_near(velocity(&walker.world, truck).x, 40, 0.1);
        assert_near(walker.feet().x, float(position(&walker.world, truck).x), 0.56);
    }
}
