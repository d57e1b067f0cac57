//! Baking in the plane.

use crate::{shortest::seeds, support::*};
use fp_math::{Fp, Vec2, fp, vec2};
use fp_nav::{Grid, Mark, NavMesh, Outlines, Polygons};

#[test]
fn later_outlines_cover_earlier_ones() {
    let mut outlines = floors(&[[0, 0, 10, 10]]);
    outlines.hole(rectangle([2, 2, 8, 8]).into_iter().rev()).floor(rectangle([4, 4, 6, 6]));
    let mesh = outlines
        .mark(rectangle([5, -5, 20, 20]), Mark::new().area(2).region(9))
        .bake(fp!(0))
        .unwrap();
    assert_eq!(area(mesh.query()), 68.0);
    assert_eq!(mesh.query().area_and_region(vec2!(5.5, 5)), Some((2, 9)));
    assert_eq!(mesh.query().area_and_region(vec2!(4.5, 5)), Some((0, 0)));
}

#[test]
fn the_radius_is_kept_clear_and_little_more() {
    for (seed, mut rng) in seeds(100) {
        let radius = fp!(0.1) + rng.next_fp();
        let mut anywhere = || Vec2::new(rng.next_fp(), rng.next_fp()) * fp!(30);
        let mut outlines = floors(&[[0, 0, 8, 8]]);
        outlines
            .floor([(); 8].map(|()| anywhere()))
            .hole([(); 3].map(|()| anywhere() + vec2!(4, 4)));
        let (whole, shrunk) = (outlines.bake(fp!(0)).unwrap(), outlines.bake(radius).unwrap());
        let clearance = |point| whole.query().nearest_wall(point, Fp::MAX).unwrap().distance;
        let vertices = shrunk
            .query()
            .faces()
            .flat_map(|face| face.vertices)
            .map(|it| it.xz())
            .collect::<Vec<_>>();
        for point in vertices.into_iter().chain((0..200).map(|_| anywhere())) {
            if shrunk.query().contains(point) {
                assert!(clearance(point) >= radius - fp!(0.0002), "seed {seed}: {point}");
            } else {
                assert!(
                    !whole.query().contains(point) || clearance(point) <= radius * fp!(1.09),
                    "seed {seed}: {point}"
                );
            }
        }
    }
}

/// Outlines a few raw units wide cross and touch in every way that rounding can make them.
#[test]
fn tiny_tangles_bake_into_sound_meshes() {
    let mut baked = 0;
    for (_, mut rng) in seeds(400) {
        let size = rng.range(3..40);
        let mut anywhere = || Vec2::from_array([(); 2].map(|()| Fp::from_raw(rng.range(0..size))));
        let mut outlines = Outlines::new();
        outlines.floor([(); 9].map(|()| anywhere())).hole([(); 5].map(|()| anywhere()));
        match outlines.bake(Fp::from_raw(size / 30)) {
            Ok(mesh) => baked += NavMesh::from_bytes(&mesh.to_bytes()).map(|_| 1).unwrap(),
            Err(error) => assert!(matches!(error, fp_nav::Error::NothingWalkable(_)), "{error}"),
        }
    }
    assert!(baked > 300);
}

#[test]
fn a_door_lets_through_only_those_who_fit() {
    let cell = |x, y| (x != 4 || y == 2).then_some(Mark::new());
    let grid = Grid::from_fn(9, 5, cell).unwrap().placed(vec2!(-10, 100), fp!(2));
    let passes = |radius| {
        grid.bake(radius)
            .unwrap()
            .query()
            .path(vec2!(-7, 105), vec2!(5, 105))
            .unwrap()
            .is_complete()
    };
    assert!(passes(fp!(0.99)) && !passes(fp!(1.01)));
}

#[test]
fn ready_polygons_may_be_concave_reversed_and_cracked() {
    let bend = [vec2!(0, 0), vec2!(0, 4), vec2!(1, 4), vec2!(1, 1), vec2!(4, 1), vec2!(4, 0)];
    let beyond = rectangle([4, 0, 6, 1]).map(|it| it + vec2!(0.004, 0));
    let passes = |tolerance| {
        let mesh = Polygons::new().add(bend).add(beyond).tolerance(tolerance).bake().unwrap();
        mesh.query().path(vec2!(1, 4), vec2!(5, 1)).unwrap()
    };
    assert_eq!(passes(fp!(0.01)).length(), fp!(7));
    assert!(!passes(fp!(0.001)).is_complete());
}

#[test]
fn bad_sources_are_refused() {
    let square = rectangle([0, 0, 1, 1]);
    assert_refused(Outlines::new().bake(fp!(0)), "the input is empty");
    assert_refused(Outlines::new().floor([Vec2::ZERO, Vec2::X]).bake(fp!(0)), "needs at least 3");
    assert_refused(floors(&[[0, 0, 1, 1]]).bake(fp!(0.5)), "wider than the agent");
    assert_refused(floors(&[[0, 0, 1, 1]]).bake(fp!(-1)), "the agent radius is -1");
    assert_refused(floors(&[[0, 0, 30001, 1]]).bake(fp!(0)), "past the limit of 30000");
    assert_refused(
        Outlines::new().floor([Vec2::MIN, Vec2::MAX, Vec2::X]).bake(fp!(0)),
        "past the limit",
    );
    assert_refused(Polygons::new().add_marked(square, Mark::new().area(32)).bake(), "area 32");
    assert_refused(Polygons::new().add(square).add(square).bake(), "polygons 0 and 1 overlap");
    assert_refused(Grid::from_fn(u32::MAX, 2, |_, _| None), "cells");
    assert_refused(Grid::from_fn(2, 2, |_, _| None).unwrap().bake(fp!(0)), "every cell is blocked");
}
