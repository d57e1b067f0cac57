//! Local carving against carving from scratch, batches, the budget, and painted areas.

use crate::{shortest::seeds, support::*};
use fp_arena::{Arena, SavedWorld};
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_nav::*;

fn level(seed: u64) -> NavMesh {
    let mut rng = Rng::new(seed);
    let cell = |x: u32, _| {
        (seed.is_multiple_of(3) || rng.chance(fp!(0.9)))
            .then_some(Mark::new().region((x / 12) as u16))
    };
    Grid::from_fn(30, 30, cell).unwrap().bake(Fp::from_ratio(seed as i64 % 2, 4)).unwrap()
}

/// Half of them lie on the grid's lines, and a few paint.
fn any_obstacle(rng: &mut Rng) -> Obstacle {
    let (place, size) = (
        Vec2::new(rng.next_fp(), rng.next_fp()) * fp!(30),
        Vec2::new(rng.next_fp(), rng.next_fp()) * fp!(3),
    );
    let obstacle = match rng.range(0..4) {
        0 => Obstacle::circle(place, size.x),
        1 => Obstacle::rectangle(place, size).angle(rng.next_fp()),
        _ => Obstacle::rectangle(place.floor(), size.floor() + Vec2::ONE),
    };
    if rng.chance(fp!(0.2)) { obstacle.area(rng.range(1..3)) } else { obstacle }
}

#[test]
fn any_order_of_changes_gives_the_surface_that_carving_afresh_does() {
    for (seed, mut rng) in seeds(24) {
        let ((mut arena, nav), mut ids) = (install(level(seed)), Vec::new());
        for round in 0..60 {
            let index = rng.range(0..ids.len().max(1) as u32) as usize;
            match (rng.range(0..8), ids.len()) {
                (0, 1..) => nav.remove_obstacle(&mut arena, ids.swap_remove(index)).unwrap(),
                (1, 3..) => {
                    nav.remove_obstacles(&mut arena, &ids.split_off(ids.len() - 3)).unwrap()
                }
                (2, 1..) => {
                    nav.set_obstacle(&mut arena, ids[index], any_obstacle(&mut rng)).unwrap()
                }
                (3, _) => ids.extend(
                    nav.add_obstacles(&mut arena, &[(); 4].map(|()| any_obstacle(&mut rng)))
                        .unwrap(),
                ),
                (4, _) => nav.set_region_open(&mut arena, 1, round % 3 > 0).unwrap(),
                _ => ids.push(nav.add_obstacle(&mut arena, any_obstacle(&mut rng)).unwrap()),
            }
            assert_eq!(arena.validate(), Ok(()), "seed {seed}");
        }
        let mut fresh = arena.clone();
        fresh.load(&SavedWorld::new(&arena).without_derived_regions()).unwrap();
        let dry = Filter::new().exclude(1);
        for queries in [
            [&arena, &fresh].map(|it| nav.query(it)),
            [&arena, &fresh].map(|it| nav.query(it).filter(&dry)),
        ] {
            assert!((area(queries[0]) - area(queries[1])).abs() < 0.01, "seed {seed}");
            for _ in 0..20 {
                let [from, to]: [Vec2; 2] =
                    [(); 2].map(|()| queries[1].random_point(&mut rng).unwrap());
                let [ours, theirs] = queries.map(|it| it.path(from, to).unwrap());
                assert_eq!(ours.status(), theirs.status(), "seed {seed}");
                assert!(
                    !ours.is_complete() || ours.length().abs_diff_eq(theirs.length(), fp!(0.001)),
                    "seed {seed}"
                );
            }
        }
        nav.set_region_open(&mut arena, 1, true).unwrap();
        nav.remove_obstacles(&mut arena, &ids).unwrap();
        assert!(nav.query(&arena).faces().eq(nav.mesh(&arena).query().faces()), "seed {seed}");
    }
}

#[test]
fn a_change_rewrites_only_the_polygons_around_it() {
    let ((mut arena, nav), mut rng) = (install(mesh(&[[0, 0, 300, 200]])), Rng::new(1));
    let mut tree = || {
        Obstacle::circle(
            Vec2::new(rng.range(fp!(5)..fp!(295)), rng.range(fp!(5)..fp!(195))),
            fp!(1.5),
        )
    };
    let trees: Vec<_> = (0..1000).map(|_| tree()).collect();
    let ids = nav.add_obstacles(&mut arena, &trees).unwrap();
    let faces = |arena: &Arena| {
        nav.query(arena)
            .faces()
            .map(|it| format!("{:?}", it.vertices))
            .collect::<std::collections::BTreeSet<_>>()
    };
    let before = faces(&arena);
    ids[..10].iter().for_each(|&id| nav.remove_obstacle(&mut arena, id).unwrap());
    // A hundredth of the trees, each of whose polygons is shared with two or three others.
    assert!(before.difference(&faces(&arena)).count() < before.len() * 4 / 100);
}

#[test]
fn a_goal_that_is_cut_off_is_known_without_a_search() {
    let pillars = Grid::from_fn(60, 60, |x, y| {
        (x % 4 != 2 || y % 4 != 2).then_some(Mark::new().region((x == 20).into()))
    });
    let (mut arena, nav) = install(pillars.unwrap().bake(fp!(0)).unwrap());
    let path = |arena: &Arena, from| nav.query(arena).path(from, from + vec2!(2, 0)).unwrap();
    let wall = nav
        .add_obstacle(&mut arena, Obstacle::rectangle(vec2!(40.5, 30), vec2!(0.25, 40)))
        .unwrap();
    nav.set_region_open(&mut arena, 1, false).unwrap();
    for from in [vec2!(19.5, 32), vec2!(39.5, 32)] {
        // Either side has over a hundred polygons.
        assert!(!path(&arena, from).is_complete() && path(&arena, from).steps() < 20);
    }
    nav.remove_obstacle(&mut arena, wall).unwrap();
    nav.set_region_open(&mut arena, 1, true).unwrap();
    assert!(
        path(&arena, vec2!(19.5, 32)).is_complete() && path(&arena, vec2!(39.5, 32)).is_complete()
    );
}

#[test]
fn under_a_budget_changes_wait_their_turn_and_end_the_same() {
    for (seed, mut rng) in seeds(6) {
        let obstacles = [(); 40].map(|()| any_obstacle(&mut rng));
        let areas = [0, 30].map(|budget| {
            let (mut arena, settings) = (Arena::new(), CrowdSettings::new(60).carve_budget(budget));
            let nav = Navigation::install(&mut arena, "nav", level(seed), settings).unwrap();
            let ids = nav.add_obstacles(&mut arena, &obstacles[..30]).unwrap();
            for (index, &obstacle) in obstacles[30..].iter().enumerate() {
                nav.step(&mut arena).unwrap();
                assert!(
                    index > 0 || (nav.pending_obstacles(&arena) > 15) == (budget > 0),
                    "seed {seed}"
                );
                nav.remove_obstacle(&mut arena, ids[index * 3]).unwrap();
                nav.add_obstacle(&mut arena, obstacle).unwrap();
                nav.set_obstacle(&mut arena, ids[index * 3 + 1], obstacle.angle(Fp::ONE)).unwrap();
                arena.validate().unwrap();
            }
            (0..40).for_each(|_| nav.step(&mut arena).unwrap());
            assert_eq!(nav.pending_obstacles(&arena), 0);
            area(nav.query(&arena))
        });
        assert!((areas[0] - areas[1]).abs() < 0.01, "seed {seed}");
    }
}

#[test]
fn a_painted_area_is_priced_forbidden_and_changed() {
    let (mut arena, nav) = install(mesh(&[[0, 0, 10, 10]]));
    let (patch, filter) =
        (Obstacle::rectangle(vec2!(5, 2), vec2!(1, 3)), Filter::new().cost(1, fp!(10)).exclude(2));
    let id = nav.add_obstacle(&mut arena, patch.area(3)).unwrap();
    for (area, length) in [(1, 12.0), (3, 8.0), (2, 12.0)] {
        nav.set_obstacle(&mut arena, id, patch.area(area)).unwrap();
        assert_eq!(nav.query(&arena).area_and_region(vec2!(5, 2)), Some((area, 0)));
        assert_length(nav.query(&arena).filter(&filter), vec2!(1, 1), vec2!(9, 1), length);
        assert_length(nav.query(&arena), vec2!(1, 1), vec2!(9, 1), 8.0);
    }
    assert_refused(nav.add_obstacles(&mut arena, &[patch, patch.area(32)]), "area 32");
}
