//! Rays, casts, overlaps and distances.

use super::support::*;
use fp_math::Rng;

const ALL: QueryFilter<'_> = QueryFilter::ALL;

#[test]
fn a_20_km_ray_hits_a_huge_ball_to_a_millimetre() {
    let mut world = World::default();
    world.add_body(Body::fixed().at(xy(19_000, 0)).rotation(turn(Fp::ONE)).shape(ball(1000.0))).unwrap();
    for height in [0.0, 333.25, 990.0] {
        let hit = world.cast_ray(xy(0, height), xy(20_000, 0), ALL).unwrap().unwrap();
        let x = 19_000.0 - f64::sqrt(1e6 - height * height);
        assert_near(hit.distance, x, 1e-3);
        assert_at(hit.point, xy(x, height), 1e-3);
        assert_at(hit.normal, xy((x - 19_000.0) / 1000.0, height / 1000.0), 1e-4);
    }
    assert_eq!(world.cast_ray(xy(0, 1000.01), xy(20_000, 0), ALL), Ok(None));
}

#[test]
fn rays_agree_with_the_slab_method_among_random_boxes() {
    let (mut world, mut rng, mut boxes) = (World::default(), Rng::new(1), Vec::new());
    let mut random = |size: f64| float(fixed(size * (rng.next_u64() % 2001) as f64 / 1000.0 - size));
    for _ in 0..60 {
        let (centre, half, angle) = ([random(20.0), random(20.0)], [1.5 + random(1.0), 1.5 + random(1.0)], random(3.0));
        let body = Body::fixed().at(xy(centre[0], centre[1])).rotation(turn(fixed(angle)));
        boxes.push((world.add_body(body.shape(slab(half[0], half[1]))).unwrap(), centre, half, angle));
    }
    let mut hits = 0;
    for _ in 0..300 {
        let (from, by) = ([random(25.0), random(25.0)], [random(30.0), random(30.0)]);
        let found = world.cast_ray_all(xy(from[0], from[1]), xy(by[0], by[1]), ALL).unwrap();
        assert_eq!(world.cast_ray(xy(from[0], from[1]), xy(by[0], by[1]), ALL).unwrap().as_ref(), found.first());
        assert!(found.is_sorted_by_key(|hit| hit.distance));
        for &(body, centre, half, angle) in &boxes {
            let local = |[x, y]: [f64; 2]| [x * angle.cos() + y * angle.sin(), y * angle.cos() - x * angle.sin()];
            let (origin, direction) = (local([from[0] - centre[0], from[1] - centre[1]]), local(by));
            let span = |axis: usize| [-1.0, 1.0].map(|side| (side * half[axis].copysign(direction[axis]) - origin[axis]) / direction[axis]);
            let (enter, leave) = (span(0)[0].max(span(1)[0]).max(0.0), span(0)[1].min(span(1)[1]).min(1.0));
            let hit = found.iter().find(|hit| hit.body == body);
            if (leave - enter).abs() > 1e-3 {
                assert_eq!(hit.is_some(), enter < leave);
                hit.inspect(|hit| assert_near(hit.distance, enter * by[0].hypot(by[1]), 5e-3));
                hits += usize::from(hit.is_some());
            }
        }
    }
    assert!(hits > 300);
}

#[test]
fn a_ray_finds_no_crack_in_a_surface_and_passes_from_behind() {
    let mut world = World::default();
    add_fixed(&mut world, terrain(&[xy(-2, 0), xy(0, 0), xy(2, 0)]));
    for slant in [-3, 0, 7] {
        let hit = world.cast_ray(xy(slant, 4), xy(-2 * slant, -8), ALL).unwrap().unwrap();
        assert_eq!(hit.normal, xy(0, 1));
        assert_at(hit.point, Vector::ZERO, 1e-4);
    }
    assert_eq!(world.cast_ray(xy(1, -1), xy(0, 5), ALL), Ok(None));
}

#[test]
fn a_shape_cast_stops_at_the_first_touch() {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    let block = add_fixed(&mut world, cube(1.0).at(xy(10, 1)));
    // It starts on the floor, and sliding along that is no hit.
    let hit = world.cast_shape(&ball(0.5), Pose::at(xy(0, 0.5)), xy(20, 0), ALL).unwrap().unwrap();
    assert_eq!((hit.body, hit.distance, hit.normal), (block, fp!(8.5), xy(-1, 0)));
    let diamond = Pose::new(xy(0, 5), turn(fixed(std::f64::consts::FRAC_PI_4)));
    let hit = world.cast_shape(&cube(1.0), diamond, xy(0, -9), ALL).unwrap().unwrap();
    assert_near(hit.distance, 5.0 - 2.0_f64.sqrt(), 1e-4);
    assert_eq!(world.cast_shape(&ball(0.5), Pose::at(xy(10, 1)), xy(0, 9), ALL).unwrap().unwrap().distance, Fp::ZERO);
}

#[test]
fn overlaps_and_distances_are_exact() {
    let mut world = World::default();
    let block = add_fixed(&mut world, cube(1.0));
    let round = add(&mut world, ball(1.0), xy(10, 0));
    let bodies = |hits: &[Hit<Closest>]| hits.iter().map(|hit| hit.body).collect::<Vec<_>>();
    assert_eq!(bodies(&world.overlap_point(xy(0.9, 0.9), ALL).unwrap()), [block]);
    assert_eq!(bodies(&world.overlap_point(xy(10.9, 0.9), ALL).unwrap()), []);
    assert_eq!(bodies(&world.overlap_shape(&slab(4.2, 3), Pose::at(xy(5.1, 0)), ALL).unwrap()), [round, block]);

    let nearest = world.closest_to_point(xy(4, 5), fp!(100), ALL).unwrap().unwrap();
    assert_eq!((nearest.body, nearest.distance, nearest.point, nearest.normal), (block, fp!(5), xy(1, 1), xy(0.6, 0.8)));
    assert_eq!(world.closest_to_point(xy(4, 5), fp!(4.9), ALL), Ok(None));
    let nearest = world.closest_to_shape(&ball(2.0), Pose::at(xy(10, 5)), fp!(100), ALL).unwrap().unwrap();
    assert_eq!((nearest.body, nearest.distance, nearest.other_point), (round, fp!(2), xy(10, 3)));
}

#[test]
fn query_filters_skip_what_they_should() {
    let mut world = World::default();
    let sensor = add_fixed(&mut world, cube(0.4).at(xy(1, 0)).sensor(true));
    let moving = add(&mut world, cube(0.4), xy(2, 0));
    let level = Shape::level([cube(0.4).at(xy(3, 0)).user_data(7), cube(0.4).at(xy(4, 0)).filter(Filter::new(2, 0)).user_data(8)]);
    let level = add_fixed(&mut world, level);
    let first = |world: &World, filter| world.cast_ray(Vector::ZERO, xy(9, 0), filter).unwrap().map(|it| (it.body, it.user_data));
    let moving_shape = shape_of(&world, moving);
    let is_other = |shape| shape != moving_shape;
    assert_eq!(first(&world, ALL), Some((moving, 0)));
    assert_eq!(first(&world, ALL.with_sensors()), Some((sensor, 0)));
    for filter in [ALL.without_body(moving), ALL.without_kind(BodyKind::Dynamic), ALL.predicate(&is_other)] {
        assert_eq!(first(&world, filter), Some((level, 7)));
    }
    assert_eq!(first(&world, ALL.mask(2)), Some((level, 8)));
    world.body_mut(moving).unwrap().set_enabled(false);
    assert_eq!(first(&world, ALL), Some((level, 7)));
}

#[test]
fn bare_shapes_need_no_world() {
    let (body, fist, here) = (Shape::capsule_between(xy(0, 1), xy(0, -1), fp!(0.5)), ball(0.25), Pose::at(xy(1e9, 0)));
    let beside = |x: f64| here.moved(xy(x, 0.5));
    assert_eq!([0.74, 0.76].map(|x| body.overlaps(here, &fist, beside(x))), [Ok(true), Ok(false)]);
    assert_eq!(body.contains_point(here, xy(1e9, 1.4)), Ok(true));
    assert_eq!(body.closest_to_shape(here, &fist, beside(0.5)).unwrap().distance, fp!(-0.25));
    assert_eq!(body.cast_shape(here, &fist, beside(3.0), xy(-9, 0)).unwrap().unwrap().distance, fp!(2.25));
    let hill = terrain(&[xy(-9, 0), xy(0, 2), xy(9, 0)]);
    assert_eq!(hill.closest_to_point(Pose::IDENTITY, xy(0, 500)).unwrap().distance, fp!(498));
}

#[test]
fn debug_lines_trace_shapes_and_contacts() {
    let mut world = World::default();
    add_fixed(&mut world, floor());
    add(&mut world, ball(0.5), xy(3, 0.5));
    run(&mut world, 2);
    let mut lines = Vec::new();
    world.debug_lines(|line| lines.push(line));
    let of = |kind| lines.iter().filter(move |line| line.kind == kind);
    assert!(of(LineKind::Static).count() >= 4 && of(LineKind::Dynamic).count() >= 12);
    of(LineKind::Dynamic).for_each(|line| assert!(line.end.distance(xy(3, 0.5)) < fp!(0.51)));
    assert_at(of(LineKind::Contact).next().unwrap().end, xy(3, 0.2), 0.01);
}
