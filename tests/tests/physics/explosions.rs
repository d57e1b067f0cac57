//! Explosions.

use super::support::*;

fn add_ball(world: &mut World, place: Vector, kilograms: f64) -> BodyId {
    world.add_body(Body::dynamic().at(place).shape(ball(0.5)).mass(Mass::from_kg(fixed(kilograms)))).unwrap()
}

fn bomb<'a>() -> Explosion<'a> {
    Explosion::new(Vector::ZERO, fp!(10), fp!(100))
}

#[test]
fn the_impulse_points_away_and_falls_off_with_the_distance_to_the_surface() {
    for (falloff, strengths) in [(Falloff::None, [1.0, 1.0]), (Falloff::Linear, [0.8, 0.5]), (Falloff::Quadratic, [0.64, 0.25])] {
        let mut world = weightless();
        let [far, near, outside] = [xy(-3.3, 4.4), xy(2.5, 0), xy(0, -10.6)].map(|it| add_ball(&mut world, it, 10.0));
        run(&mut world, 60);
        let blasts = world.explode(bomb().falloff(falloff)).unwrap();
        assert_eq!(blasts.iter().map(|it| it.body).collect::<Vec<_>>(), [near, far]);
        blasts.iter().zip(strengths).for_each(|(blast, strength)| assert_near(blast.strength, strength, 0.001));
        assert_at(velocity(&world, near), xy(10.0 * strengths[0], 0), 0.01);
        assert_at(velocity(&world, far), xy(-6.0 * strengths[1], 8.0 * strengths[1]), 0.01);
        assert!(is_asleep(&world, outside) && !is_asleep(&world, far));
    }
}

#[test]
fn a_body_is_struck_once_however_many_shapes_it_has() {
    let mut world = weightless();
    let shapes = (0..5).map(|it| ball(0.5).at(xy(it, 0)));
    let body = world.add_body(Body::dynamic().at(xy(5.5, 0)).shapes(shapes).mass(Mass::from_kg(fp!(10)))).unwrap();
    assert_eq!(world.explode(bomb()).unwrap().len(), 1);
    assert_at(velocity(&world, body), xy(5, 0), 0.01);
}

#[test]
fn bodies_that_are_joined_fly_as_one_of_their_mass_would() {
    let mut world = weightless();
    let limbs = [(2, 1.0), (4, 6.0), (6, 3.0)].map(|(x, mass)| add_ball(&mut world, xy(x, 0), mass));
    for (pair, x) in limbs.windows(2).zip([3, 5]) {
        world.add_joint(Joint::revolute(pair[0], pair[1], xy(x, 0))).unwrap();
    }
    world.explode(bomb().falloff(Falloff::None)).unwrap();
    limbs.into_iter().for_each(|it| assert_at(velocity(&world, it), xy(10, 0), 0.01));
}

#[test]
fn a_light_body_gets_no_more_than_the_greatest_speed_even_at_the_centre() {
    let mut world = weightless();
    let feather = add_ball(&mut world, Vector::ZERO, 0.01);
    world.explode(bomb()).unwrap();
    assert_at(velocity(&world, feather), xy(0, 50), 0.2);
}

#[test]
fn cover_and_the_filter_spare_bodies_but_the_ground_under_it_is_no_cover() {
    let mut world = weightless();
    add_fixed(&mut world, floor());
    add_fixed(&mut world, slab(0.1, 3).at(xy(2, 0)));
    let [hidden, open, own] = [xy(4, 0.6), xy(-4, 0.6), xy(0, 2)].map(|it| add_ball(&mut world, it, 10.0));
    let bomb = bomb().filter(QueryFilter::ALL.without_kind(BodyKind::Static).without_body(own));
    let mut reached = |bomb| world.explode(bomb).unwrap().iter().map(|it| it.body).collect::<Vec<_>>();
    assert_eq!(reached(bomb.cover(QueryFilter::ALL.without_kind(BodyKind::Dynamic))), [open]);
    assert_eq!(reached(bomb), [hidden, open]);
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let mut world = weightless();
    add_ball(&mut world, xy(1, 0), 1.0);
    let hash = world.hash();
    for (explosion, cause) in [
        (Explosion::new(Vector::X * Fp::MAX, Fp::ONE, Fp::ONE), "centre"),
        (Explosion::new(Vector::ZERO, Fp::ZERO, Fp::ONE), "radius"),
        (Explosion::new(Vector::ZERO, Fp::ONE, Fp::MIN), "impulse"),
        (bomb().max_speed(Fp::NEG_ONE), "greatest speed"),
    ] {
        let error = world.explode(explosion).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(world.hash(), hash);
}
