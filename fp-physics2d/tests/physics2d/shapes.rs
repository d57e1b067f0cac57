//! Outlines, segments and chains.

use crate::support::*;
use fp_math::Rng;

#[test]
fn the_parts_of_an_outline_have_its_area_and_cover_just_its_inside() {
    let mut rng = Rng::new(2);
    for count in [3, 4, 7, 40, 200] {
        let corner = |it: u32| {
            let (angle, radius) =
                (f64::from(it) * std::f64::consts::TAU / f64::from(count), 2 + rng.next_u64() % 8);
            xy(radius as f64 * angle.cos(), radius as f64 * angle.sin())
        };
        let mut star: Vec<_> = (0..count).map(corner).collect();
        let edges: Vec<_> =
            (0..star.len()).map(|it| (star[it], star[(it + 1) % star.len()])).collect();
        if count % 2 == 0 {
            star.reverse();
        }
        let mut world = World::default();
        let id = world.add_body(Body::dynamic().shapes(Shape::outline(star).unwrap())).unwrap();
        assert_near(
            world.body(id).unwrap().mass().kg(),
            edges.iter().map(|(a, b)| float(a.perp_dot(*b)) / 2.0).sum(),
            0.01,
        );
        for middle in edges.iter().map(|&(a, b)| a.lerp(b, fp!(0.5))) {
            let is_held =
                |scale| !world.overlap_point(middle * scale, QueryFilter::ALL).unwrap().is_empty();
            assert!(is_held(fp!(0.99)) && !is_held(fp!(1.01)));
        }
    }
}

#[test]
fn outlines_that_cross_themselves_or_are_flat_are_refused() {
    let cause = |points: &[Vec2]| Shape::outline(points.iter().copied()).unwrap_err().to_string();
    assert!(cause(&[vec2!(0, 0), vec2!(2, 2), vec2!(2, 0), vec2!(0, 2)]).contains("crosses"));
    assert!(cause(&[vec2!(0, 0), vec2!(1, 0), vec2!(2, 0)]).contains("touches"));
    assert!(cause(&[vec2!(0, 0), vec2!(1, 0)]).contains("from 3"));
}

#[test]
fn a_segment_is_solid_from_both_sides() {
    for side in [1.0, -1.0] {
        let mut world = World::new(Settings::default().gravity(xy(0.0, -10.0 * side))).unwrap();
        add_fixed(&mut world, Shape::segment(vec2!(-2, 0), vec2!(2, 0)));
        let dropped = add(&mut world, unit_box(), xy(0.0, 3.0 * side));
        run(&mut world, 120);
        assert_near(position(&world, dropped).y, 0.5 * side, 0.002);
    }
}

#[test]
fn a_frictionless_ball_keeps_its_speed_round_a_loop() {
    let point = |it: u32| (f64::from(it) * std::f64::consts::TAU / 720.0).sin_cos();
    let mut world = weightless();
    add_fixed(
        &mut world,
        Shape::closed_chain((0..720).map(point).map(|(y, x)| xy(10.0 * x, 10.0 * y))),
    );
    let rider =
        launch(&mut world, Shape::ball(fp!(0.5)).friction(Fp::ZERO), vec2!(0, -9.5), vec2!(10, 0));
    run(&mut world, 360);
    // Each of the 720 corners takes 0.004% of the speed.
    assert_near(velocity(&world, rider).length(), 9.7, 0.3);
    assert_near(position(&world, rider).length(), 9.5, 0.03);
}

#[test]
fn a_plank_balances_on_a_ridge_of_a_chain() {
    let mut world = World::default();
    add_fixed(&mut world, Shape::chain([vec2!(-3, -3), vec2!(0, 0), vec2!(3, -1)]));
    let plank = add(&mut world, Shape::cuboid(vec2!(2, 0.1)), vec2!(0, 0.2));
    run(&mut world, 60);
    assert_near(position(&world, plank).distance(vec2!(0, 0.1)), 0.0, 0.005);
}
