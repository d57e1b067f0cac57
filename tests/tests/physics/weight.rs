//! Characters that have a mass.

use super::{support::*, walker::*};

fn kg(mass: f64) -> Mass {
    Mass::from_kg(fixed(mass))
}

fn weighing(mass: f64, level: impl IntoIterator<Item = Shape>) -> Walker {
    Walker { mover: Mover::default().mass(kg(mass)), ..Walker::new(capsule(), level) }
}

#[test]
fn it_walks_as_one_without_a_mass_does() {
    let level = || [terrain(&[xy(-5, 0), xy(2, 0), xy(5, 2), xy(30, 2)]), slab(1, 0.2).at(xy(8, 2))];
    let (mut light, mut heavy) = (Walker::new(capsule(), level()), weighing(80.0, level()));
    for speed in [3, 0, 4, 0, -5] {
        assert_eq!(heavy.walk(speed, 70), light.walk(speed, 70));
        assert_eq!(heavy.feet(), light.feet());
    }
}

#[test]
fn it_drops_and_jumps_through_one_way_tiles_as_one_without_a_mass_does() {
    let level = || (-2..40).map(|it| slab(0.25, 0.1).at(xy(f64::from(it) / 2.0, -0.1)).one_way(Vector::Y)).chain([floor().at(xy(0, -3))]);
    for speed in [0, 6] {
        let [light, heavy] = [Walker::new(capsule(), level()), weighing(80.0, level())].map(|mut walker| {
            let (plain, mut movements) = (walker.mover, walker.walk(speed, 5));
            walker.mover = plain.drop_through(true);
            walker.walk(speed, 1);
            walker.mover = plain;
            movements.extend(walker.walk(speed, 50));
            assert_near(walker.feet().y, -2, 0.005);
            walker.rise = fp!(7);
            movements.extend(walker.walk(speed, 90));
            assert_near(walker.feet().y, 0, 0.005);
            movements
        });
        assert_eq!(light, heavy);
    }
}

#[test]
fn a_car_that_hits_it_shares_its_momentum_and_throws_it() {
    for (speed, friction, start) in [(10.0, 0.0), (40.0, 0.0), (10.0, 0.6), (40.0, 0.6)].into_iter().flat_map(|it| (0..5).map(move |start| (it.0, it.1, start))) {
        let mut walker = weighing(80.0, [floor().friction(Fp::ZERO)]);
        let car = Body::dynamic().at(xy(-5.0 - 0.13 * f64::from(start), 0.7)).velocity(xy(speed, 0));
        let car = walker.world.add_body(car.shape(slab(2, 0.7).friction(fixed(friction))).mass(kg(1200.0))).unwrap();
        while walker.feet().x < fp!(0.3) {
            walker.walk(0, 1);
        }
        let shared = speed * 1200.0 / 1280.0;
        assert_near(velocity(&walker.world, car).x, shared, 0.15);
        // Its feet take a third of a metre a second from it in each tick.
        assert_near(velocity(&walker.world, walker.body).x, shared, 0.5);

        walker.world.remove_body(car).unwrap();
        let struck_at = float(walker.feet().x);
        // Friction with a car that pitches tosses it up, and it brakes only once it has landed.
        assert!((0..60).any(|_| walker.walk(0, 1)[0].ground.is_some()));
        let (from, landing) = (float(walker.feet().x), float(velocity(&walker.world, walker.body).x));
        assert_near(fixed(landing), shared, 0.9);
        walker.walk(0, 150);
        assert_near(walker.feet().x, from + landing * landing / 40.0, landing * landing / 400.0);
        if friction == 0.0 {
            assert_near(walker.feet().x, struck_at + shared * shared / 40.0, shared * shared / 400.0);
        }
        assert_eq!(velocity(&walker.world, walker.body), Vector::ZERO);
    }
}

#[test]
fn a_car_does_not_push_it_through_a_wall() {
    for (speed, start) in [20.0, 40.0].into_iter().flat_map(|it| (0..8).map(move |start| (it, start))) {
        for wall in [slab(0.05, 2).at(xy(1.05, 2)), terrain(&[xy(1, 0), xy(1, 4)])] {
            let mut walker = weighing(80.0, [floor(), wall]);
            let car = Body::dynamic().at(xy(-4.0 - 0.131 * f64::from(start), 0.7)).velocity(xy(speed, 0));
            walker.world.add_body(car.shape(slab(2, 0.7)).mass(kg(1200.0))).unwrap();
            walker.walk(0, 40);
            assert!(walker.feet().x < Fp::ONE, "{speed} m/s, {start}");
        }
    }
}

#[test]
fn an_upward_blow_throws_it_as_high_as_a_ball() {
    let mut walker = weighing(80.0, [floor()]);
    walker.walk(0, 5);
    walker.world.body_mut(walker.body).unwrap().apply_impulse(xy(0, 800));
    walker.walk(0, 60);
    assert_near(walker.feet().y, 5, 0.2);
    assert!(walker.walk(0, 70)[69].ground.is_some());
}

#[test]
fn its_weight_tips_a_seesaw_by_the_law_of_the_lever() {
    for (counterweight, sinks) in [(70.0, true), (90.0, false)] {
        let mut walker = weighing(80.0, [floor().at(xy(0, -1.7))]);
        let world = &mut walker.world;
        let plank = world.add_body(Body::dynamic().at(xy(2, -0.1)).shape(slab(3, 0.1)).mass(kg(30.0))).unwrap();
        let pivot = world.add_body(Body::fixed()).unwrap();
        world.add_joint(Joint::revolute(pivot, plank, xy(2, -0.1))).unwrap();
        world.add_body(Body::dynamic().at(xy(4, 0.25)).shape(cube(0.25)).mass(kg(counterweight))).unwrap();
        walker.walk(0, 300);
        // One end is on the floor, so the plank slopes by 1 in 6.
        assert_near(walker.feet().y, if sinks { -0.33 } else { 0.33 }, 0.05);
    }
}

#[test]
fn it_presses_a_spring_as_far_as_its_mass_would() {
    let mut walker = weighing(80.0, []);
    let world = &mut walker.world;
    let deck = world.add_body(Body::dynamic().at(xy(0, -0.1)).shape(slab(2, 0.1)).mass(kg(80.0)).gravity_scale(Fp::ZERO)).unwrap();
    let base = world.add_body(Body::fixed()).unwrap();
    world.add_joint(Joint::prismatic(base, deck, xy(0, -0.1), Vector::Y).spring(Fp::ONE, Fp::ONE)).unwrap();
    walker.walk(0, 300);
    assert_near(position(&walker.world, deck).y, -0.1 - 10.0 / std::f64::consts::TAU.powi(2), 0.01);
}

#[test]
fn it_rides_a_platform() {
    let mut walker = weighing(80.0, []);
    let deck = Body::kinematic().at(xy(0, -0.1)).velocity(xy(3, 1)).shape(slab(4, 0.1));
    let deck = walker.world.add_body(deck).unwrap();
    walker.walk(0, 30);
    let place = walker.feet() - position(&walker.world, deck);
    assert!(walker.walk(0, 120).iter().all(|it| it.ground.is_some()));
    assert_at(walker.feet() - position(&walker.world, deck), place, 0.01);
}

#[test]
fn it_lands_on_a_rising_lift_after_any_drop_or_jump() {
    for (speed, round) in [2, 5, 8, 15].into_iter().flat_map(|it| (0..20).map(move |round| (it, f64::from(round)))) {
        let mut walker = weighing(80.0, []);
        walker.world.add_body(Body::kinematic().at(xy(0, -1.1 - 0.1 * round)).velocity(xy(0, speed)).shape(slab(4, 1))).unwrap();
        assert!(walker.walk(0, 60)[45..].iter().all(|it| it.ground.is_some()), "{speed} m/s, drop {round}");
        walker.rise = fixed(1.0 + 0.3 * round);
        let flight = walker.walk(0, 120).iter().filter(|it| it.ground.is_none()).count();
        // Up and down again, in ticks. Its body meets the lift up to a tick of that one's way early.
        assert!(flight as f64 <= 12.0 * (1.0 + 0.3 * round) + 6.0, "{speed} m/s, jump {round}: {flight}");
    }
}

#[test]
fn a_mass_that_no_body_can_have_is_refused() {
    let mut walker = weighing(-1.0, [floor()]);
    let hash = walker.world.hash();
    let error = walker.world.move_character(walker.body, &walker.mover, xy(1, 0)).unwrap_err();
    assert!(error.to_string().contains("mass"), "{error}");
    assert_eq!(walker.world.hash(), hash);
}
