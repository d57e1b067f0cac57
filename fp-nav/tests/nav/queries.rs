//! Queries other than paths.

use crate::{shortest::seeds, support::*};
use fp_math::{Fp, Rng, Vec2, fp, vec2, vec3};
use fp_nav::{Outlines, Polygons};

#[test]
fn edges_and_vertices_are_on_the_mesh() {
    let mesh = mesh(&[[0, 0, 16, 2], [14, 2, 16, 8]]);
    for point in [vec2!(0, 0), vec2!(5, 2), vec2!(14, 2), vec2!(16, 8), vec2!(15, 2)] {
        assert!(mesh.query().contains(point));
        assert_eq!(mesh.query().nearest_point(point), Some(point));
        assert_eq!(mesh.query().path(point, vec2!(1, 1)).unwrap().points()[0], point);
        assert!(mesh.query().path(vec2!(1, 1), point).unwrap().is_complete());
    }
    assert!(!mesh.query().contains(vec2!(5, 2) + Vec2::Y * Fp::EPSILON));
}

#[test]
fn every_query_accepts_what_another_returns() {
    for (seed, mut rng) in seeds(100) {
        let mut anywhere = || Vec2::new(rng.next_fp(), rng.next_fp()) * fp!(50);
        let mut outlines = Outlines::new();
        (0..3).for_each(|_| _ = outlines.floor([(); 3].map(|()| anywhere())));
        let mesh = outlines.bake(fp!(0)).unwrap();
        let query = mesh.query();
        for _ in 0..20 {
            let (point, other) = (query.nearest_point(anywhere()).unwrap(), anywhere());
            let path = query.path(point, other).unwrap();
            assert_eq!(path.points()[0], point, "seed {seed}");
            let end = *path.points().last().unwrap();
            assert!(query.path(end, other).unwrap().length() < fp!(0.0001), "seed {seed}");
            let hit = query.cast_ray(point, other).map_or(other, |hit| hit.point);
            let wall = query.nearest_wall(point, Fp::MAX).unwrap().point;
            for result in [point, end, hit, wall, query.move_along_surface(point, other).unwrap()] {
                assert!(query.contains(result), "seed {seed}: {result}");
                assert_eq!(query.nearest_point(result), Some(result), "seed {seed}");
            }
        }
    }
}

#[test]
fn rays_and_moves_meet_walls() {
    let mesh = floors(&[[0, 0, 10, 10]]).hole(rectangle([4, 4, 6, 6])).bake(fp!(0)).unwrap();
    let query = mesh.query();
    let hit = query.cast_ray(vec2!(1, 5), vec2!(1e9, 5)).unwrap();
    assert_eq!((hit.point, hit.normal, hit.distance), (vec2!(4, 5), vec2!(-1, 0), fp!(3)));
    assert_eq!(query.cast_ray(vec2!(1, 4), vec2!(9, 4)), None);
    assert_eq!(query.move_along_surface(vec2!(3, 4.5), vec2!(5, 5.5)), Some(vec2!(4, 5.5)));
    assert_eq!(query.move_along_surface(vec2!(2, 1), vec2!(-5, -5)), Some(vec2!(0, 0)));
    let wall = query.nearest_wall(vec2!(6.75, 7), fp!(2)).unwrap();
    assert_eq!((wall.point, wall.distance), (vec2!(6, 6), fp!(1.25)));
    assert_eq!(query.nearest_wall(vec2!(6.75, 7), fp!(1)), None);
}

#[test]
fn heights_follow_a_ramp_and_choose_the_nearer_floor() {
    let ramp = [vec3!(0, 3, 0), vec3!(8, 7, 0), vec3!(8, 7, 4), vec3!(0, 3, 4)];
    let mesh = Polygons::new().add(ramp).add(rectangle([0, 0, 8, 4])).bake().unwrap();
    assert_eq!(mesh.query().height(vec3!(3, 4, 1)), Some(fp!(4.5)));
    assert_eq!(mesh.query().height(vec3!(3, 2, 1)), Some(fp!(0)));
    assert_eq!(mesh.query().height(vec3!(9, 0, 1)), None);
    assert_eq!(mesh.query().nearest_point(vec3!(3, 5, 1)), Some(vec3!(3, 4.5, 1)));
}

#[test]
fn random_points_are_even_and_reachable() {
    let (mesh, mut rng) = (mesh(&[[0, 0, 9, 1], [0, 2, 3, 3]]), Rng::new(4));
    let points: Vec<Vec2> =
        (0..4000).map(|_| mesh.query().random_point(&mut rng).unwrap()).collect();
    let count = |test: fn(&&Vec2) -> bool| points.iter().filter(test).count();
    assert!((900..1100).contains(&count(|it| it.y >= fp!(2))));
    assert!((900..1100).contains(&count(|it| it.x >= fp!(6))));
    for _ in 0..200 {
        let point = mesh.query().random_point_near(vec2!(1, 1), fp!(3), &mut rng).unwrap();
        assert!(point.y <= fp!(1) && point.distance(vec2!(1, 1)) <= fp!(3) && point != vec2!(1, 1));
    }
}

#[test]
fn short_moves_never_cross_a_wall_of_no_thickness() {
    let text = "mesh\n2\n6 2\n0 0 0\n4 0 0\n8 0 0\n0 8 0\n4 8 0\n8 8 0\n\
                4 0 1 4 3 -1 -1 -1 -1\n4 1 2 5 4 -1 -1 -1 -1\n";
    let rooms = fp_nav::NavMesh::from_mesh_text(text).unwrap();
    let tiles = fp_nav::Grid::from_fn(8, 8, |x, y| ((x < 4) == (y < 4)).then(fp_nav::Mark::new));
    for mesh in [rooms, tiles.unwrap().bake(fp!(0)).unwrap()] {
        for (seed, mut rng) in crate::shortest::seeds(200) {
            let side = if seed % 2 == 0 { 1.0 } else { -1.0 };
            let mut here = at(4.0 + side, 4.0 + side);
            // In eighths, so that moves end exactly on the wall and on the tiles' corner.
            let [x, y] = [(); 2].map(|()| f64::from(rng.range(0..4)) / 8.0);
            for _ in 0..24 {
                here =
                    mesh.query().move_along_surface(here, here - at(side * x, side * y)).unwrap();
                assert!((float(here.x) - 4.0) * side >= 0.0, "seed {seed}: {here}");
            }
        }
    }
}
