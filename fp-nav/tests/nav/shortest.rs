//! Random worlds against the brute-force oracle.

use crate::{oracle::Oracle, support::*};
use fp_math::{Fp, Rng, Vec2, fp};
use fp_nav::{Filter, Grid, Mark, NavMesh, Obstacle, Query};

/// `NAV_SEEDS` multiplies the number of random cases.
pub(crate) fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let factor = std::env::var("NAV_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(|seed| (seed, Rng::new(seed)))
}

/// Seeds that have found a fault.
pub(crate) fn kept<const N: usize>(seeds: [u64; N]) -> [(u64, Rng); N] {
    seeds.map(|seed| (seed, Rng::new(seed)))
}

fn anywhere(rng: &mut Rng, size: i32) -> Vec2 {
    Vec2::new(rng.next_fp(), rng.next_fp()) * Fp::from_int(size)
}

fn triangle(rng: &mut Rng, size: i32) -> Vec<Vec2> {
    let base = anywhere(rng, size + 4) - Vec2::splat(fp!(6));
    let [a, b, c] = [(); 3].map(|()| base + anywhere(rng, 9));
    if (b - a).perp_dot_wide(c - a) > 0 { vec![a, b, c] } else { vec![a, c, b] }
}

#[track_caller]
fn compare(query: Query<'_>, oracle: &Oracle, seed: u64, mut pick: impl FnMut() -> Vec2) {
    for _ in 0..6 {
        let (from, to) = (pick(), pick());
        if !oracle.is_free(from) || !oracle.is_free(to) {
            continue;
        }
        let (path, expected) = (query.path(from, to).unwrap(), oracle.distance(from, to));
        let agrees = match expected {
            Some(length) => path.is_complete() && (float(path.length()) - length).abs() < 1e-3,
            None => !path.is_complete(),
        };
        assert!(agrees, "seed {seed}: {from} to {to} is {expected:?}, not {path:?}");
    }
}

#[test]
fn among_overlapping_holes() {
    for (seed, mut rng) in seeds(150) {
        let holes: Vec<_> = (0..rng.range(1..30)).map(|_| triangle(&mut rng, 24)).collect();
        let mut outlines = floors(&[[0, 0, 24, 24]]);
        holes.iter().for_each(|hole| _ = outlines.hole(hole.clone()));
        let mesh = NavMesh::from_bytes(&outlines.bake(fp!(0)).unwrap().to_bytes()).unwrap();
        compare(mesh.query(), &Oracle { size: 24.0, holes }, seed, || anywhere(&mut rng, 24));
    }
}

#[test]
fn among_obstacles_that_come_and_go() {
    for (seed, mut rng) in seeds(40) {
        let baked: Vec<_> = (0..rng.range(0..14)).map(|_| triangle(&mut rng, 24)).collect();
        let mut outlines = floors(&[[0, 0, 24, 24]]);
        baked.iter().for_each(|hole| _ = outlines.hole(hole.clone()));
        let (mut arena, nav) = install(outlines.bake(fp!(0)).unwrap());
        let mut obstacles = Vec::new();
        for _ in 0..16 {
            if rng.chance(fp!(0.3)) && !obstacles.is_empty() {
                let (id, _) = obstacles.swap_remove(rng.range(0..obstacles.len() as u32) as usize);
                nav.remove_obstacle(&mut arena, id).unwrap();
            }
            let points = triangle(&mut rng, 24);
            let id = nav.add_obstacle(&mut arena, Obstacle::convex(Vec2::ZERO, &points)).unwrap();
            obstacles.push((id, points));
            arena.validate().unwrap();
            let holes = baked.iter().chain(obstacles.iter().map(|it| &it.1)).cloned().collect();
            compare(nav.query(&arena), &Oracle { size: 24.0, holes }, seed, || {
                anywhere(&mut rng, 24)
            });
        }
    }
}

/// Blocked cells, with plugs in the seams between them and where two only touch.
fn grid_oracle(size: i32, is_blocked: impl Fn(i32, i32) -> bool) -> Oracle {
    let is_blocked = |x, y| !(0..size).contains(&x) || !(0..size).contains(&y) || is_blocked(x, y);
    let mut holes = Vec::new();
    for (x, y) in (-1..size).flat_map(|x| (-1..size).map(move |y| (x, y))) {
        let [own, right, up, across] =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|it| is_blocked(x + it.0, y + it.1));
        for (width, height, is_hole) in [
            (1, 1, own),
            (2, 1, own && right),
            (1, 2, own && up),
            (2, 2, own && right && up && across),
        ] {
            holes.extend(is_hole.then(|| rectangle([x, y, x + width, y + height]).to_vec()));
        }
        if own == across && right == up && own != right {
            let centre = Vec2::new((x + 1).into(), (y + 1).into());
            holes.push(rectangle([-1, -1, 1, 1]).map(|it| centre + it * Fp::EPSILON).to_vec());
        }
    }
    Oracle { size: size.into(), holes }
}

/// Grids are full of collinear corners and of ends that lie on edges.
#[test]
fn on_grids_baked_filtered_and_carved() {
    for (seed, mut rng) in seeds(60) {
        let cells: Vec<_> = (0..100).map(|_| rng.chance(fp!(0.27))).collect();
        let is_blocked = |x: u32, y: u32| cells[(y * 10 + x) as usize];
        let oracle = grid_oracle(10, |x, y| is_blocked(x as u32, y as u32));
        let mut pick = || (anywhere(&mut rng, 20)).round() * Fp::HALF;
        let bake = |cell: &dyn Fn(u32, u32) -> Option<Mark>| {
            Grid::from_fn(10, 10, cell).unwrap().bake(fp!(0)).unwrap()
        };

        let baked = bake(&|x, y| (!is_blocked(x, y)).then_some(Mark::new()));
        compare(baked.query(), &oracle, seed, &mut pick);
        let marked = bake(&|x, y| Some(Mark::new().area(is_blocked(x, y).into())));
        compare(marked.query().filter(&Filter::new().exclude(1)), &oracle, seed, &mut pick);

        let (mut arena, nav) =
            install(bake(&|x, y| Some(Mark::new().region((x / 3 + y / 2 * 4) as u16))));
        for cell in (0..100).filter(|&cell| cells[cell as usize]) {
            let centre = at(f64::from(cell % 10) + 0.5, f64::from(cell / 10) + 0.5);
            nav.add_obstacle(&mut arena, Obstacle::rectangle(centre, Vec2::splat(Fp::HALF)))
                .unwrap();
        }
        arena.validate().unwrap();
        compare(nav.query(&arena), &oracle, seed, &mut pick);
    }
}

/// A mesh this large has landmarks. A link switches them off, which gives a second opinion.
#[test]
fn landmarks_change_no_length_and_save_steps() {
    let mut rng = Rng::new(1);
    let is_wall = |x: u32, y: u32| x % 16 == 15 && (y + x * 3) % 64 > 5;
    let cell = |x, y| (!is_wall(x, y) && !rng.chance(fp!(0.12))).then_some(Mark::new());
    let mesh = Grid::from_fn(64, 64, cell).unwrap().bake(fp!(0)).unwrap();
    let (mut arena, nav) = install(mesh.clone());
    let spot: Vec2 = mesh.query().random_point(&mut rng).unwrap();
    nav.add_link(&mut arena, fp_nav::Link::new(spot, spot)).unwrap();
    let (mut with, mut without) = (0, 0);
    for _ in 0..150 {
        let [from, to]: [Vec2; 2] = [(); 2].map(|()| mesh.query().random_point(&mut rng).unwrap());
        let [fast, plain] =
            [mesh.query(), nav.query(&arena)].map(|query| query.path(from, to).unwrap());
        assert_near(fast.length(), float(plain.length()), 1e-3);
        (with, without) = (with + fast.steps(), without + plain.steps());
    }
    assert!(with * 3 < without * 2, "{with} and {without} steps");
}

/// Areas that no route needs to cross send it through the corridor search, which may miss the best.
#[test]
fn weighted_paths_stay_on_the_mesh_and_near_the_shortest() {
    for (seed, mut rng) in seeds(60) {
        let mut outlines = floors(&[[0, 0, 24, 24], [30, 0, 31, 1]]);
        outlines.mark(rectangle([30, 0, 31, 1]), Mark::new().area(1));
        (0..20).for_each(|_| _ = outlines.hole(triangle(&mut rng, 22)));
        let (mesh, filter) = (outlines.bake(fp!(0)).unwrap(), Filter::new().cost(1, fp!(3)));
        for _ in 0..10 {
            let (from, to) = (anywhere(&mut rng, 24), anywhere(&mut rng, 24));
            let [best, path] =
                [mesh.query(), mesh.query().filter(&filter)].map(|it| it.path(from, to).unwrap());
            assert_eq!(path.status(), best.status(), "seed {seed}");
            assert!(
                (best.length() - fp!(0.001)..=best.length() * fp!(1.25)).contains(&path.length()),
                "seed {seed}"
            );
            for pair in path.points().windows(2) {
                assert_near(
                    mesh.query().path(pair[0], pair[1]).unwrap().length(),
                    float(pair[0].distance(pair[1])),
                    1e-3,
                );
            }
        }
    }
}
