//! Obstacles, regions and other changes at run time.

use crate::{shortest::seeds, support::*};
use fp_arena::Arena;
use fp_math::{Fp, Vec2, fp, vec2};
use fp_nav::{Agent, CrowdSettings, Link, Mark, Navigation, Obstacle, Outlines};

#[test]
fn a_carved_block_is_walked_around_until_it_is_removed_or_rolled_back() {
    let (mut arena, nav) = install(mesh(&[[0, 0, 64, 64]]));
    let length = |arena: &Arena, expected| {
        assert_length(nav.query(arena), vec2!(2, 32), vec2!(62, 32), expected)
    };
    let open = arena.snapshot();
    let id =
        nav.add_obstacle(&mut arena, Obstacle::rectangle(vec2!(32, 32), vec2!(20, 20))).unwrap();
    length(&arena, 84.721360);
    let carved = arena.snapshot();
    nav.remove_obstacle(&mut arena, id).unwrap();
    length(&arena, 60.0);
    arena.restore(&carved).unwrap();
    length(&arena, 84.721360);
    assert_length(nav.query(&open), vec2!(2, 32), vec2!(62, 32), 60.0);
    arena.restore(&open).unwrap();
    length(&arena, 60.0);
}

#[test]
fn obstacles_that_come_and_go_leave_nothing_behind() {
    let (mut arena, nav) = install(mesh(&[[0, 0, 64, 64], [60, 60, 80, 62]]));
    let mut sizes = Vec::new();
    for _ in 0..1000 {
        let id = nav.add_obstacle(&mut arena, Obstacle::circle(vec2!(62, 60), fp!(3))).unwrap();
        nav.remove_obstacle(&mut arena, id).unwrap();
        sizes.push((arena.state_bytes().len(), arena.live_bytes()));
    }
    assert_eq!(sizes.iter().max(), sizes.first());
    assert!(nav.query(&arena).faces().eq(nav.mesh(&arena).query().faces()));
}

#[test]
fn obstacles_are_grown_by_the_radius_turned_and_moved() {
    let (mut arena, nav) = install(floors(&[[0, 0, 20, 20]]).bake(fp!(0.5)).unwrap());
    let plank = Obstacle::rectangle(vec2!(10, 10), vec2!(3, 0));
    let id = nav.add_obstacle(&mut arena, plank).unwrap();
    let hit =
        |arena: &Arena| nav.query(arena).cast_ray(vec2!(1, 10), vec2!(19, 10)).unwrap().point.x;
    assert_near(hit(&arena), 6.5, 1e-4);
    nav.set_obstacle(&mut arena, id, plank.at(vec2!(12, 10)).angle(Fp::FRAC_PI_2)).unwrap();
    assert_near(hit(&arena), 11.5, 1e-4);
    nav.set_obstacle(&mut arena, id, Obstacle::circle(Vec2::MAX, fp!(500))).unwrap();
    assert_eq!(area(nav.query(&arena)), 361.0);
}

/// On a mesh a few raw units wide, rounding bends and flattens polygons all the time.
#[test]
fn carving_tiny_tangles_keeps_the_mesh_sound() {
    for (seed, mut rng) in seeds(200) {
        let size = rng.range(20..200);
        let mut anywhere = || Vec2::from_array([(); 2].map(|()| Fp::from_raw(rng.range(0..size))));
        let mesh = Outlines::new().floor([(); 12].map(|()| anywhere())).bake(fp!(0)).unwrap();
        let (mut arena, nav) = install(mesh);
        nav.add_agent(&mut arena, anywhere(), Agent::new()).unwrap();
        let mut ids = Vec::new();
        for round in 0..6 {
            let points = [(); 3].map(|()| anywhere() / fp!(3));
            ids.push(nav.add_obstacle(&mut arena, Obstacle::convex(anywhere(), &points)).unwrap());
            if round % 3 == 2 {
                nav.remove_obstacle(&mut arena, ids.remove(0)).unwrap();
            }
            assert_eq!(arena.validate(), Ok(()), "seed {seed}");
            let path = nav.query(&arena).path(anywhere(), anywhere()).unwrap();
            assert!(path.points().iter().all(|&it| nav.query(&arena).contains(it)), "seed {seed}");
        }
        ids.into_iter().for_each(|id| nav.remove_obstacle(&mut arena, id).unwrap());
        assert!(nav.query(&arena).faces().eq(nav.mesh(&arena).query().faces()), "seed {seed}");
    }
}

#[test]
fn a_closed_region_is_a_wall_and_takes_its_links_along() {
    let mesh = floors(&[[0, 0, 10, 10]])
        .mark(rectangle([4, 0, 6, 5]), Mark::new().region(3))
        .bake(fp!(0))
        .unwrap();
    let (mut arena, nav) = install(mesh);
    let link = nav.add_link(&mut arena, Link::new(vec2!(5, 2), vec2!(9, 9))).unwrap();
    for (is_open, length) in [(false, 12.0), (true, 8.0)] {
        nav.set_region_open(&mut arena, 3, is_open).unwrap();
        assert_length(nav.query(&arena), vec2!(1, 1), vec2!(9, 1), length);
        assert_eq!(
            (nav.is_region_open(&arena, 3), nav.is_link_usable(&arena, link)),
            (is_open, is_open)
        );
    }
}

#[test]
fn another_mesh_keeps_obstacles_and_agents_and_rolls_back() {
    let (mut arena, nav) = install(mesh(&[[0, 0, 10, 10]]));
    nav.add_obstacle(&mut arena, Obstacle::circle(vec2!(5, 5), fp!(1))).unwrap();
    let id = nav.add_agent(&mut arena, vec2!(1, 1), Agent::new()).unwrap();
    let before = arena.snapshot();
    nav.set_mesh(&mut arena, "wider", mesh(&[[2, 0, 100, 10]])).unwrap();
    assert_eq!(nav.agent(&arena, id).unwrap().position.xz(), vec2!(2, 1));
    assert!(nav.query(&arena).contains(vec2!(50, 5)) && !nav.query(&arena).contains(vec2!(5, 5)));
    arena.restore(&before).unwrap();
    assert!(!nav.query(&arena).contains(vec2!(50, 5)));
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut arena = Arena::with_limit(2000);
    let nav =
        Navigation::install(&mut arena, "nav", mesh(&[[0, 0, 50, 50]]), CrowdSettings::new(60))
            .unwrap();
    let pillar = |index: i32| Obstacle::circle(at(f64::from(index) * 5.0, 20.0), fp!(1));
    let id = nav.add_obstacle(&mut arena, pillar(1)).unwrap();
    nav.remove_obstacle(&mut arena, id).unwrap();
    let full = (1..9).find(|&index| nav.add_obstacle(&mut arena, pillar(index)).is_err()).unwrap();
    let (before, arena) = (arena.hash(), &mut arena);
    assert_refused(nav.add_obstacle(arena, pillar(full)), "the arena is full");
    assert_refused(nav.remove_obstacle(arena, id), "no such obstacle");
    assert_refused(nav.add_obstacle(arena, Obstacle::circle(Vec2::ZERO, fp!(-1))), "radius is -1");
    assert_refused(
        nav.add_obstacle(arena, Obstacle::rectangle(Vec2::ZERO, Vec2::MAX)),
        "at most 500",
    );
    assert_refused(
        nav.add_obstacle(arena, Obstacle::convex(Vec2::ZERO, &[Vec2::X; 13])),
        "1 to 12 points",
    );
    assert_refused(nav.add_link(arena, Link::new(Vec2::X, Vec2::Y).area(99)), "area 99");
    assert_refused(nav.add_agent(arena, Vec2::X, Agent::new().speed(Fp::MAX)), "speed");
    assert_refused(
        Navigation::install(arena, "nav", mesh(&[[0, 0, 1, 1]]), CrowdSettings::new(60)),
        "already",
    );
    assert_refused(
        Navigation::install(arena, "b", mesh(&[[0, 0, 1, 1]]), CrowdSettings::new(0)),
        "tick rate",
    );
    assert_eq!(arena.hash(), before);
}
