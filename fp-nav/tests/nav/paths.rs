//! Paths with known answers.

use crate::support::*;
use fp_math::{Vec2, fp, vec2, vec3};
use fp_nav::{Filter, Link, Mark, PathStatus, Polygons};

#[test]
fn a_path_leaves_an_alcove_and_follows_the_wall() {
    let mesh = mesh(&[[0, 0, 16, 2], [6, 2, 7, 3], [14, 2, 16, 8]]);
    let path = mesh.query().path(vec2!(6.5, 2.5), vec2!(15, 7)).unwrap();
    assert_eq!(path.points(), [vec2!(6.5, 2.5), vec2!(7, 2), vec2!(14, 2), vec2!(15, 7)]);
    assert_near(path.length(), 12.806126, 5e-5);
}

#[test]
fn tiles_leave_no_trace() {
    // Regions keep the tiles from being merged.
    for regions in [0, 1] {
        let mut tiles = Polygons::new();
        for tile in 0..16 {
            let (x, y) = (tile % 4 * 8, tile / 4 * 8);
            tiles.add_marked(
                rectangle([x, y, x + 8, y + 8]),
                Mark::new().region(regions * tile as u16),
            );
        }
        let mesh = tiles.bake().unwrap();
        assert_eq!(mesh.polygon_count(), if regions == 0 { 1 } else { 16 });
        let path = mesh.query().path(vec2!(1, 1), vec2!(31, 31)).unwrap();
        assert_eq!(path.points(), [vec2!(1, 1), vec2!(31, 31)]);
        assert_near(path.length(), 42.426407, 2e-5);
    }
}

#[test]
fn a_t_junction_is_mended() {
    let mesh =
        Polygons::new().add(rectangle([0, 0, 4, 10])).add(rectangle([4, 4, 8, 6])).bake().unwrap();
    let path = mesh.query().path(vec2!(1, 1), vec2!(7, 5)).unwrap();
    assert_eq!(path.points(), [vec2!(1, 1), vec2!(4, 4), vec2!(7, 5)]);
    assert_near(path.length(), 7.404918, 5e-5);
}

#[test]
fn a_t_junction_off_the_grid_is_mended() {
    for step in 1..200 {
        let (sin, cos) = (f64::from(step) * 0.0371).sin_cos();
        let turn =
            |p: Vec2| at(float(p.x) * cos - float(p.y) * sin, float(p.x) * sin + float(p.y) * cos);
        let [room, corridor] = [[0, 0, 4, 10], [4, 4, 8, 6]].map(|it| rectangle(it).map(turn));
        let mesh = Polygons::new().add(room).add(corridor).bake().unwrap();
        assert_length(mesh.query(), turn(vec2!(1, 1)), turn(vec2!(7, 5)), 7.404918);
    }
}

#[test]
fn a_partial_path_ends_nearest_to_the_goal_and_stays_there() {
    let mesh = mesh(&[[0, 0, 10, 10], [14, 0, 20, 10]]);
    let path = mesh.query().path(vec2!(2, 5), vec2!(17, 5)).unwrap();
    assert_eq!(
        (path.status(), path.points()),
        (PathStatus::Partial, &[vec2!(2, 5), vec2!(10, 5)][..])
    );
    let again = mesh.query().path(vec2!(10, 5), vec2!(17, 5)).unwrap();
    assert_eq!((again.status(), again.points()), (PathStatus::Partial, &[vec2!(10, 5)][..]));
}

#[test]
fn a_deck_is_no_part_of_the_ground() {
    let deck =
        rectangle([4, 4, 6, 6]).map(|it| vec3!(0, 3, 0) + fp_math::Vec3::new(it.x, fp!(0), it.y));
    let mesh = Polygons::new().add(rectangle([0, 0, 10, 10])).add(deck).bake().unwrap();
    let under = mesh.query().path(vec3!(1, 0, 5), vec3!(9, 0, 5)).unwrap();
    assert_eq!((under.is_complete(), under.length()), (true, fp!(8)));
    let onto = mesh.query().path(vec3!(1, 0, 5), vec3!(5, 3, 5)).unwrap();
    assert_eq!((onto.status(), onto.points()[1]), (PathStatus::Partial, vec3!(5, 0, 5)));
}

#[test]
fn nothing_passes_where_floors_only_touch() {
    let mesh = mesh(&[[0, 0, 2, 2], [2, 2, 4, 4]]);
    assert!(!mesh.query().path(vec2!(1, 1), vec2!(3, 3)).unwrap().is_complete());
    assert_length(mesh.query(), vec2!(2, 2), vec2!(2, 3), 1.0);
    assert_length(mesh.query(), vec2!(2, 2), vec2!(2, 1), 1.0);
}

#[test]
fn costs_decide_between_wading_and_walking_around() {
    let mesh = floors(&[[0, 0, 10, 10]])
        .mark(rectangle([4, 0, 6, 5]), Mark::new().area(3))
        .bake(fp!(0))
        .unwrap();
    let length = |filter: Filter, expected| {
        assert_length(mesh.query().filter(&filter), vec2!(1, 1), vec2!(9, 1), expected)
    };
    length(Filter::new().cost(3, fp!(1.5)), 8.0);
    length(Filter::new().cost(3, fp!(10)), 12.0);
    length(Filter::new().exclude(3), 12.0);
    assert_eq!(
        mesh.query().filter(&Filter::new().exclude(0).exclude(3)).path(vec2!(1, 1), vec2!(9, 1)),
        None
    );
}

/// Sines of 4/5 and 3/5 are in the ratio of the costs, as Snell's law asks.
#[test]
fn a_path_refracts_where_the_cost_changes() {
    let mesh = floors(&[[0, 0, 20, 20]])
        .mark(rectangle([3, 0, 20, 20]), Mark::new().area(1))
        .bake(fp!(0))
        .unwrap();
    let filter = Filter::new().cost(0, fp!(3)).cost(1, fp!(4));
    let path = mesh.query().filter(&filter).path(vec2!(0, 1), vec2!(7, 8)).unwrap();
    assert!(path.points()[1].distance(vec2!(3, 5)) < fp!(0.001), "{path:?}");
}

#[test]
fn links_join_islands_and_respect_direction_and_filters() {
    let (mut arena, nav) = install(mesh(&[[0, 0, 10, 10], [14, 0, 20, 10]]));
    let link =
        nav.add_link(&mut arena, Link::new(vec2!(10, 1), vec2!(14, 1)).one_way().area(2)).unwrap();
    let (west, east) = (vec2!(7, 5), vec2!(17, 5));
    for filter in [Filter::new(), Filter::new().cost(2, fp!(5))] {
        let path = nav.query(&arena).filter(&filter).path(west, east).unwrap();
        assert_eq!((path.length(), path.links()), (fp!(14), &[(1, link)][..]));
    }
    assert!(!nav.query(&arena).path(east, west).unwrap().is_complete());
    assert!(
        !nav.query(&arena)
            .filter(&Filter::new().exclude(2))
            .path(west, east)
            .unwrap()
            .is_complete()
    );
    nav.set_link_open(&mut arena, link, false).unwrap();
    assert!(
        !nav.is_link_usable(&arena, link)
            && !nav.query(&arena).path(west, east).unwrap().is_complete()
    );
}

#[test]
fn a_teleporter_behind_the_start_is_found() {
    let (mut arena, nav) = install(mesh(&[[0, 0, 100, 4]]));
    nav.add_link(&mut arena, Link::new(vec2!(1, 2), vec2!(99, 2)).cost(fp!(0))).unwrap();
    let path = nav.query(&arena).path(vec2!(10, 2), vec2!(90, 2)).unwrap();
    assert_eq!(path.points(), [vec2!(10, 2), vec2!(1, 2), vec2!(99, 2), vec2!(90, 2)]);
}

#[test]
fn a_search_stops_at_its_limit() {
    let mut comb = floors(&[[0, 0, 100, 10]]);
    (1..25).for_each(|tooth| {
        _ = comb.hole(rectangle([tooth * 4, tooth % 2 * 2, tooth * 4 + 1, 8 + tooth % 2 * 2]))
    });
    let mesh = comb.bake(fp!(0)).unwrap();
    let (from, to) = (vec2!(1, 5), vec2!(99, 5));
    let whole = mesh.query().path(from, to).unwrap();
    for limit in 0..whole.steps() {
        let path = mesh.query().max_steps(limit).path(from, to).unwrap();
        assert!(path.steps() <= limit && path.points().iter().all(|&it| mesh.query().contains(it)));
    }
    let half = mesh.query().max_steps(whole.steps() / 2).path(from, to).unwrap();
    assert_eq!(half.status(), PathStatus::OutOfSteps);
    assert!(half.points().last().unwrap().x > fp!(30));
    assert_eq!(mesh.query().max_steps(whole.steps()).path(from, to).unwrap(), whole);
}

#[test]
fn a_far_and_a_huge_mesh_give_the_same_paths() {
    for (scale, shift) in [(fp!(1), fp!(1048576)), (fp!(1875), fp!(-1e12))] {
        let place = |point: Vec2| point * scale + Vec2::splat(shift);
        let mut outlines = fp_nav::Outlines::new();
        for corners in [[0, 0, 16, 2], [6, 2, 7, 3], [14, 2, 16, 16]] {
            outlines.floor(rectangle(corners).map(place));
        }
        let points = [vec2!(6.5, 2.5), vec2!(7, 2), vec2!(14, 2), vec2!(15, 7)].map(place);
        let mesh = outlines.bake(fp!(0)).unwrap();
        assert_eq!(mesh.query().path(points[0], points[3]).unwrap().points(), points);
        assert_eq!(mesh.query().path(Vec2::MIN, Vec2::MAX).unwrap().status(), PathStatus::Partial);
    }
}
