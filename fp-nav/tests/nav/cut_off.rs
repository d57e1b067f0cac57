//! Goals that are out of reach for one filter or one size, which component labels do not tell.

use crate::{armies::*, shortest::seeds, support::*};
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_nav::*;

const WATER: u8 = 1;

#[test]
fn a_filter_gives_the_paths_of_a_mesh_without_its_areas() {
    for (seed, mut rng) in seeds(8) {
        let is_water: Vec<_> = (0..60 * 60).map(|_| rng.chance(fp!(0.36))).collect();
        let bake = |water: Option<Mark>| {
            let cell =
                |x, y| if is_water[(y * 60 + x) as usize] { water } else { Some(Mark::new()) };
            install(Grid::from_fn(60, 60, cell).unwrap().bake(Fp::ZERO).unwrap())
        };
        let (mut wet, mut dry) = (bake(Some(Mark::new().area(WATER))), bake(None));
        let mut point = || dry.1.query(&dry.0).random_point::<Vec2>(&mut rng).unwrap();
        let pairs: Vec<_> = (0..64).map(|_| (point(), point())).collect();
        for &(from, to) in &pairs[..4 * (seed as usize % 2)] {
            for (arena, nav) in [&mut wet, &mut dry] {
                nav.add_link(arena, Link::new(from, to).one_way()).unwrap();
            }
        }
        let filter = Filter::new().exclude(WATER);
        for (from, to) in pairs {
            let found = wet.1.query(&wet.0).filter(&filter).path(from, to).unwrap();
            let expected = dry.1.query(&dry.0).path(from, to).unwrap();
            let miss = |path: &Path<Vec2>| path.points().last().unwrap().distance(to);
            assert_eq!(found.status(), expected.status(), "seed {seed}");
            assert_near(miss(&found), float(miss(&expected)), 1e-3);
            if found.is_complete() {
                assert_near(found.length(), float(expected.length()), 1e-2);
            }
        }
    }
}

/// A forest with a goal near its western edge, and a square fence of 16 around that.
fn fenced(seed: u64, gap: Fp, area: Option<u8>) -> (Field, Vec2, Vec<ObstacleId>) {
    let (mut field, goal) = (Field::new(&[]), vec2!(45, 100));
    field.plant(1500, &mut Rng::new(seed));
    let half = (fp!(9) - gap / fp!(2)) / fp!(2);
    let sides = [
        (vec2!(8, 0), vec2!(1, 9)),
        (vec2!(0, -8), vec2!(9, 1)),
        (vec2!(0, 8), vec2!(9, 1)),
        (Vec2::new(fp!(-8), fp!(9) - half), Vec2::new(fp!(1), half)),
        (Vec2::new(fp!(-8), half - fp!(9)), Vec2::new(fp!(1), half)),
    ];
    let fence = sides.map(|(offset, size)| Obstacle::rectangle(goal + offset, size));
    let fence = fence.map(|it| area.map_or(it, |area| it.area(area)));
    let ids = field.nav.add_obstacles(&mut field.arena, &fence).unwrap();
    (field, goal, ids)
}

#[test]
fn a_goal_that_a_filter_cuts_off_takes_no_search_of_the_map() {
    for (seed, _) in seeds(2) {
        let (field, goal, _) = fenced(seed, Fp::ZERO, Some(WATER));
        let (filter, query) = (Filter::new().exclude(WATER), field.nav.query(&field.arena));
        let path = query.filter(&filter).path(vec2!(10, 100), goal).unwrap();
        assert_eq!(path.status(), PathStatus::Partial);
        for limit in 0..200 {
            let path = query.filter(&filter).max_steps(limit).path(vec2!(10, 100), goal).unwrap();
            assert!(path.steps() <= limit);
        }
        // 64 steps before the first look, and as many again to the fence.
        assert!(path.steps() < 256 && query.faces().count() > 4000, "{}", path.steps());
    }
}

#[test]
fn a_group_that_is_shut_out_does_not_search_the_map_at_each_change() {
    for is_wide in [false, true] {
        let (gap, area) = if is_wide { (fp!(3), None) } else { (Fp::ZERO, Some(WATER)) };
        let (mut field, goal, fence) = fenced(1, gap, area);
        let filter = field.nav.add_filter(&mut field.arena, Filter::new().exclude(WATER)).unwrap();
        let agent = if is_wide { unit().radius(fp!(2)) } else { unit().filter(filter) };
        let ids = [0, 1, 2, 3, 4].map(|it| field.add(vec2!(10, 20) + Vec2::Y * 5 * it, agent));
        field.order(&ids, goal, Formation::Packed);
        for change in 0..5 {
            let tree = Obstacle::circle(vec2!(280, 20) + Vec2::Y * 5 * change, fp!(1));
            field.nav.add_obstacle(&mut field.arena, tree).unwrap();
            (0..10).for_each(|_| field.step());
        }
        // One search of the map visits each polygon, and each visit of a wide agent is 3 steps.
        let polygons = field.nav.query(&field.arena).faces().count() as u32;
        assert!(field.steps < polygons * if is_wide { 3 * 3 } else { 1 }, "{}", field.steps);

        // Opened while they are on their way, it lets them in.
        let (before, nav) = (field.arena.snapshot(), field.nav);
        nav.remove_obstacles(&mut field.arena, &fence).unwrap();
        field.until(20, has_arrived);
        field.arena.restore(&before).unwrap();
        field.until(25, |it| it.status == AgentStatus::Unreachable);
        nav.remove_obstacles(&mut field.arena, &fence).unwrap();
        field.until(10, has_arrived);
    }
}

#[test]
fn wide_agents_settle_at_a_ring_of_equal_gaps() {
    for (_, mut rng) in seeds(4) {
        // A spur makes it a long way from one side of the ring to the other.
        let (mut field, goal) = (Field::new(&[[100, 98, 190, 102]]), vec2!(200, 100));
        let turn = rng.next_fp();
        let tree = |index| {
            let offset = Vec2::from_angle(turn + Fp::TAU * Fp::from_ratio(index, 28)) * fp!(16);
            Obstacle::circle(goal + offset, fp!(0.5))
        };
        field.nav.add_obstacles(&mut field.arena, &(0..28).map(tree).collect::<Vec<_>>()).unwrap();
        let cell = |index: i32| at(f64::from(60 + index % 5 * 4), f64::from(60 + index / 5 * 4));
        let ids: Vec<_> = (0..25).map(|it| field.add(cell(it), unit().radius(fp!(1.6)))).collect();
        field.order(&ids, goal, Formation::Packed);
        // 140 there, once round the ring or the spur, and 15 s to settle.
        field.until(14 + 18 + 15, |it| it.status == AgentStatus::Unreachable);
    }
}
