use fp_math::{Aabb2, Aabb3, Fp, Plane2, Plane3, Ray2, Ray3, Rot2, Transform2, Vec2, Vec3};
use fp_math::{fp, vec2, vec3};

use crate::support::*;

#[test]
fn boxes_include_their_boundary() {
    let (a, b) = (Aabb2::new(vec2!(2, 0), vec2!(0, 2)), Aabb2::new(vec2!(2, 1), vec2!(5, 3)));
    assert_eq!(a.intersection(b), Some(Aabb2::new(vec2!(2, 1), vec2!(2, 2))));
    assert!(!a.intersects(b.translated(Vec2::X * Fp::EPSILON)));
    assert!(a.union(b).contains(a) && !a.contains(b) && a.contains_point(vec2!(2, 0)));
    assert_eq!(Aabb2::from_points([a.min, b.max, b.min]), Some(a.union(b)));
    assert_eq!(Aabb2::from_centre_half_size(b.centre(), b.half_size()), [b.max, b.min].into());
    assert_eq!((b.centre(), b.half_size(), b.size()), (vec2!(3.5, 2), vec2!(1.5, 1), vec2!(3, 2)));
    assert_eq!(b.inflate(fp!(-1.25)), Aabb2::new(vec2!(3.25, 2), vec2!(3.75, 2)));
    assert_eq!(b.closest_point(vec2!(9, 2)), vec2!(5, 2));
    let quarter_turn = Transform2::new(vec2!(10, 0), Rot2::from_angle(Fp::FRAC_PI_2));
    assert_eq!(b.transformed(quarter_turn), Aabb2::new(vec2!(7, 2), vec2!(9, 5)));
    assert_eq!(Aabb3::new(Vec3::MIN, Vec3::MAX).half_size(), Vec3::MAX);
}

#[test]
fn planes_face_the_documented_side() {
    let line = Plane2::from_points(vec2!(0, 1), vec2!(5, 1)).unwrap();
    assert_eq!(line.signed_distance(vec2!(9, 4)), fp!(3));
    assert_eq!(line.flipped().closest_point(vec2!(9, 4)), vec2!(9, 1));
    let [x, y] = [Vec3::X, Vec3::Y].map(|axis| axis * Fp::EPSILON);
    assert_eq!(Plane3::from_points(Vec3::ZERO, x, y).unwrap().normal, Vec3::Z);
    assert_eq!(Plane3::from_points(Vec3::ZERO, vec3!(1, 2, 3), vec3!(3, 6, 9)), None);
}

#[test]
fn rays_hit_boxes_where_floats_do() {
    let mut hits = 0;
    cases(20_000, |rng| {
        let aabb = Aabb3::new(point(rng, 500), point(rng, 500));
        let ray = Ray3::between(point(rng, 1000), point(rng, 1000));
        let (origin, travel) = (exact(ray.origin), exact(ray.translation));
        let [low, high] = [aabb.min, aabb.max].map(|side| (exact(side) - origin) / travel);
        let (enter, leave) = (low.min(high).max_element(), low.max(high).min_element());
        let hit = ray.cast_aabb(aabb);
        assert_eq!(hit.is_some(), enter.max(0.0) <= leave.min(1.0));
        if let Some(hit) = hit.filter(|_| enter > 0.0) {
            hits += 1;
            assert_near(hit.point, origin + travel * enter, 0.51);
            assert_near([hit.distance], [travel.length() * enter], 1.4);
            assert_eq!(aabb.closest_point(hit.point + hit.normal), hit.point);
        }
    });
    assert!(hits > 500);
}

#[test]
fn rays_that_start_inside_graze_or_fall_short() {
    let aabb = Aabb2::new(vec2!(0, 0), vec2!(1, 1));
    let inside = Ray2::new(vec2!(0.5, 0), Vec2::ZERO);
    let ground = Plane2::default();
    for hit in
        [inside.cast_aabb(aabb), inside.cast_ball(Vec2::ZERO, fp!(1)), inside.cast_plane(ground)]
    {
        let hit = hit.unwrap();
        assert_eq!((hit.point, hit.normal, hit.distance), (inside.origin, Vec2::ZERO, Fp::ZERO));
    }
    let along_top = Ray2::new(vec2!(-2, 1), vec2!(2, 0));
    assert_eq!(along_top.cast_aabb(aabb).unwrap().point, vec2!(0, 1));
    assert_eq!(along_top.cast_ball(Vec2::ZERO, fp!(1)).unwrap().normal, Vec2::Y);
    assert_eq!(along_top.cast_plane(ground), None);
    assert_eq!(along_top.cast_ball(vec2!(-1, 1), fp!(-0.5)), None);
    assert_eq!(along_top.cast_ball(vec2!(-4, 1), fp!(1)), None);
    assert_eq!(Ray2::new(vec2!(-2, 1), vec2!(1.99, 0)).cast_aabb(aabb), None);
    assert_eq!(along_top.closest_point(vec2!(-0.5, 7)), vec2!(-0.5, 1));
    assert_eq!(along_top.closest_point(vec2!(5, 7)), along_top.end());
}

#[test]
fn a_ray_of_twenty_kilometres_hits_a_ball_or_plane_within_a_millimetre() {
    cases(10_000, |rng| {
        let (centre, direction) = (point(rng, 1_000_000), point(rng, 1).normalize());
        let origin = centre + point(rng, 500) - direction * fp!(15000);
        let ray = Ray3::new(origin, direction * fp!(20000));
        let (offset, unit) = (exact(origin - centre), exact(direction).normalize());
        let along = -offset.dot(unit);
        let distance = along - (along * along - offset.length_squared() + 1e6).sqrt();
        let hit = ray.cast_ball(centre, fp!(1000)).unwrap();
        assert_near(hit.point, exact(origin) + unit * distance, 4.0);
        assert_near(hit.normal, (offset + unit * distance) / 1000.0, 0.6);
        assert_near([hit.distance], [distance], 3.0);

        let plane = Plane3::from_point_normal(centre, direction * 20 + point(rng, 1)).unwrap();
        let hit = ray.cast_plane(plane).unwrap();
        assert_near([plane.signed_distance(hit.point)], [0.0], 1.0);
        assert_near(hit.point, exact(origin) + unit * hit.distance.to_f64(), 2.0);
        assert_eq!(hit.normal, -plane.normal);
    });
}

#[test]
fn no_input_makes_a_cast_panic_or_point_backward() {
    cases(30_000, |rng| {
        let [a, b, c, d] = [(); 4].map(|()| Vec3::from(extremes(rng)));
        let (ray, plane) = (Ray3::new(a, b), Plane3 { normal: c, distance: d.x });
        let hits = [ray.cast_aabb(Aabb3::new(c, d)), ray.cast_ball(c, d.x), ray.cast_plane(plane)];
        assert!(hits.iter().flatten().all(|hit| (Fp::ZERO..=ray.length()).contains(&hit.distance)));
        std::hint::black_box((ray.closest_point(c), ray.point_at(d.x), plane.closest_point(a)));
    });
}
