//! Baking from triangles.

use crate::{shortest::seeds, support::*};
use fp_math::{Fp, Quat, Vec3, fp, vec3};
use fp_nav::{BakeSettings, Mark, NavMesh, Obstacle, Soup};

const BOX: [[u32; 3]; 12] = [
    [0, 1, 5],
    [0, 5, 4],
    [2, 6, 7],
    [2, 7, 3],
    [0, 4, 6],
    [0, 6, 2],
    [1, 3, 7],
    [1, 7, 5],
    [0, 2, 3],
    [0, 3, 1],
    [4, 5, 7],
    [4, 7, 6],
];

fn corners(min: [f64; 3], max: [f64; 3]) -> [Vec3; 8] {
    std::array::from_fn(|bits| {
        Vec3::from_array([0, 1, 2].map(|it| number([min, max][bits >> it & 1][it])))
    })
}

fn add_box(soup: &mut Soup, min: [f64; 3], max: [f64; 3]) {
    soup.add(&corners(min, max), &BOX).unwrap();
}

fn ground() -> Soup {
    let mut soup = Soup::new();
    add_box(&mut soup, [0.0, -1.0, 0.0], [20.0, 0.0, 20.0]);
    soup
}

fn connects(mesh: &NavMesh, from: Vec3, to: Vec3) -> bool {
    mesh.query().path(from, to).unwrap().is_complete()
}

#[test]
fn stairs_lead_to_a_deck_over_the_ground() {
    let mut soup = ground();
    add_box(&mut soup, [10.0, 2.8, 4.0], [18.0, 3.0, 16.0]);
    for step in 0..10 {
        add_box(
            &mut soup,
            [6.0 + 0.4 * f64::from(step), 0.0, 8.0],
            [10.0, 0.3 * f64::from(step + 1), 11.0],
        );
    }
    let (below, above) = (vec3!(14, 0, 6), vec3!(14, 3, 6));
    let mesh = soup.bake(&BakeSettings::new().step(fp!(0.4))).unwrap();
    let path = mesh.query().path(below, above).unwrap();
    assert!(path.is_complete() && path.points().iter().any(|point| point.x < fp!(7)), "{path:?}");
    assert_near(mesh.query().height(vec3!(8.2, 2, 9.5)).unwrap(), 1.8, 0.35);
    assert!(!connects(&soup.bake(&BakeSettings::new().step(fp!(0.25))).unwrap(), below, above));
    assert!(!soup.bake(&BakeSettings::new().height(fp!(2.9))).unwrap().query().contains(below));

    // An obstacle cuts only the floor that it stands on.
    for (place, other) in [(below, above), (above, below)] {
        let (mut arena, nav) = install(mesh.clone());
        nav.add_obstacle(&mut arena, Obstacle::circle(place, fp!(1))).unwrap();
        assert!(!nav.query(&arena).contains(place) && nav.query(&arena).contains(other));
    }
}

#[test]
fn slopes_are_walkable_up_to_the_limit() {
    for (degrees, is_walkable) in [(29.0f64, true), (31.0, false)] {
        let (mut soup, top) = (ground(), number(10.0 * degrees.to_radians().tan()));
        let ramp = [
            vec3!(20, 0, 0),
            vec3!(20, 0, 5),
            vec3!(30, 0, 5) + Vec3::Y * top,
            vec3!(30, 0, 0) + Vec3::Y * top,
        ];
        soup.add(&ramp, &[[0, 1, 2], [0, 2, 3]]).unwrap();
        let mesh =
            soup.bake(&BakeSettings::new().slope(fp!(30).to_radians()).step(fp!(0))).unwrap();
        assert_eq!(
            connects(&mesh, vec3!(1, 0, 1), vec3!(28, 0, 2) + Vec3::Y * top * fp!(0.8)),
            is_walkable
        );
    }
}

#[test]
fn a_wall_without_thickness_is_solid_and_a_box_is_not_hollow() {
    let mut soup = ground();
    soup.add(
        &[vec3!(10, 0, 0), vec3!(10, 0, 20), vec3!(10, 3, 20), vec3!(10, 3, 0)],
        &[[0, 1, 2], [0, 2, 3]],
    )
    .unwrap();
    add_box(&mut soup, [2.0, 0.0, 2.0], [8.0, 5.0, 8.0]);
    soup.add_unwalkable(&corners([12.0, 0.0, 2.0], [18.0, 1.0, 8.0]), &BOX).unwrap();
    let mesh = soup.bake(&BakeSettings::new().radius(fp!(0))).unwrap();
    assert!(!connects(&mesh, vec3!(5, 0, 15), vec3!(15, 0, 15)));
    assert_eq!(mesh.query().height(vec3!(5, 0, 5)), Some(fp!(5)));
    assert_eq!(mesh.query().height(vec3!(15, 0, 5)), None);
}

#[test]
fn hills_are_followed_closely() {
    let height = |x: f64, z: f64| 1.5 * (x / 4.0).sin() * (z / 5.0).cos();
    let vertex = |index: u32| {
        let (x, z) = (f64::from(index % 41), f64::from(index / 41));
        Vec3::from_array([x, height(x, z), z].map(number))
    };
    let cells = (0..40 * 41).filter(|index| index % 41 < 40);
    let triangles: Vec<_> =
        cells.flat_map(|it| [[it, it + 41, it + 1], [it + 1, it + 41, it + 42]]).collect();
    let vertices: Vec<_> = (0..41 * 41).map(vertex).collect();
    let mesh = Soup::new().add(&vertices, &triangles).unwrap().bake(&BakeSettings::new()).unwrap();
    for point in vertices
        .iter()
        .filter(|it| it.xz().min_element() >= fp!(1) && it.xz().max_element() < fp!(40))
    {
        assert_near(mesh.query().height(*point).unwrap(), float(point.y), 0.35);
    }
    assert!(mesh.polygon_count() < 400, "{mesh:?}");
    assert_eq!(mesh.query().path(vertices[42], vertices[1638]).unwrap().points().len(), 2);
}

#[test]
fn marks_come_from_triangles_and_volumes() {
    let mut soup = ground();
    soup.add_marked(&corners([2.0, 0.0, 2.0], [6.0, 0.1, 6.0]), &BOX, Mark::new().area(4)).unwrap();
    soup.mark(rectangle([10, 0, 12, 20]), fp!(-1)..=fp!(1), Mark::new().region(7));
    soup.mark(rectangle([14, 0, 16, 20]), fp!(1)..=fp!(2), Mark::new().region(8));
    let mesh = soup.bake(&BakeSettings::new()).unwrap();
    let marks = [4, 11, 15].map(|x| mesh.query().area_and_region(at(x.into(), 4.0)).unwrap());
    assert_eq!(marks, [(4, 0), (0, 7), (0, 0)]);
}

/// Walls keep their distance, and no seam is left inside: where one can stand, there is mesh.
#[test]
fn turned_pillars_are_kept_at_the_radius() {
    for (seed, mut rng) in seeds(12) {
        let (mut soup, mut plan) = (ground(), floors(&[[0, 0, 20, 20]]));
        for _ in 0..8 {
            let (turn, place) = (
                Quat::from_rotation_y(rng.next_fp() * fp!(3)),
                Vec3::new(rng.next_fp(), fp!(0), rng.next_fp()),
            );
            let points = corners([0.0; 3], [0.3, 1.5, 4.0])
                .map(|it| turn * it + place * fp!(12) + vec3!(4, 0, 4));
            soup.add_unwalkable(&points, &BOX).unwrap();
            plan.hole([0, 1, 5, 4].map(|it| points[it].xz()));
        }
        let (mesh, exact) = (
            soup.bake(&BakeSettings::new().cell_size(fp!(0.125))).unwrap(),
            plan.bake(fp!(0)).unwrap(),
        );
        let clearance = |point| exact.query().nearest_wall(point, Fp::MAX).unwrap().distance;
        for face in mesh.query().faces() {
            for (index, a) in face.vertices.iter().enumerate() {
                let middle = a.midpoint(face.vertices[(index + 1) % face.vertices.len()]).xz();
                assert!(clearance(a.xz()).min(clearance(middle)) >= fp!(0.499), "seed {seed}: {a}");
                assert!(!face.walls[index] || clearance(middle) < fp!(1), "seed {seed}: {middle}");
            }
        }
    }
}

#[test]
fn heaps_of_tilted_slabs_bake_into_sound_meshes() {
    for (seed, mut rng) in seeds(40) {
        let mut soup = ground();
        for _ in 0..25 {
            let turn = Quat::from_rotation_y(rng.next_fp() * fp!(6))
                * Quat::from_rotation_x(rng.next_fp() * fp!(0.7));
            let place = Vec3::new(rng.next_fp(), rng.next_fp() * fp!(0.3), rng.next_fp()) * fp!(20);
            soup.add(&corners([0.0; 3], [3.0, 0.2, 9.0]).map(|it| turn * it + place), &BOX)
                .unwrap();
        }
        let settings = BakeSettings::new()
            .step(fp!(0.5))
            .radius(Fp::from_ratio(seed as i64 % 2, 4))
            .cell_size(fp!(0.25))
            .height(fp!(1));
        let mesh = NavMesh::from_bytes(&soup.bake(&settings).unwrap().to_bytes()).unwrap();
        let (mut arena, nav) = install(mesh);
        for _ in 0..5 {
            let [from, to, place]: [Vec3; 3] =
                [(); 3].map(|()| nav.query(&arena).random_point(&mut rng).unwrap());
            let [forth, back] =
                [(from, to), (to, from)].map(|(a, b)| nav.query(&arena).path(a, b).unwrap());
            assert_eq!(forth.is_complete(), back.is_complete(), "seed {seed}");
            nav.add_obstacle(&mut arena, Obstacle::circle(place, fp!(1))).unwrap();
            assert!(nav.query(&arena).height(place) != Some(place.y), "seed {seed}");
            arena.validate().unwrap();
        }
    }
}

#[test]
fn bad_levels_are_refused() {
    let triangle = [vec3!(0, 0, 0), vec3!(9000, 0, 0), vec3!(0, 0, 9000)];
    let mut soup = Soup::new();
    assert_refused(soup.add(&triangle, &[[0, 1, 3]]), "triangle 0 uses vertex 3");
    soup.add(&triangle, &[[0, 1, 2]]).unwrap();
    assert_refused(soup.bake(&BakeSettings::new()), "raise the cell size");
    assert_refused(soup.bake(&BakeSettings::new().cell_size(fp!(100))), "counter-clockwise");
    assert_refused(soup.bake(&BakeSettings::new().step(fp!(2))), "less than the height");
    assert_refused(soup.bake(&BakeSettings::new().slope(fp!(45))), "in radians");
}

#[test]
fn no_floor_is_left_inside_a_sunken_block() {
    let faces = [
        [2, 6, 3],
        [7, 3, 6],
        [0, 1, 4],
        [5, 4, 1],
        [0, 4, 2],
        [6, 2, 4],
        [1, 3, 5],
        [7, 5, 3],
        [0, 2, 1],
        [3, 1, 2],
        [4, 5, 6],
        [7, 6, 5],
    ];
    let corners = |low: Vec3, high: Vec3| {
        let pick =
            |index: usize, axis: usize| if index >> axis & 1 == 1 { high[axis] } else { low[axis] };
        (0..8)
            .map(|index| Vec3::from_array([0, 1, 2].map(|axis| pick(index, axis))))
            .collect::<Vec<_>>()
    };
    let floor = [vec3!(0, 0, 0), vec3!(0, 0, 20), vec3!(20, 0, 20), vec3!(20, 0, 0)];
    for depth in [fp!(0), fp!(0.01), fp!(0.5), fp!(5)] {
        let mut soup = Soup::new();
        soup.add(&floor, &[[0, 1, 2], [0, 2, 3]]).unwrap();
        soup.add(&corners(Vec3::new(fp!(4), -depth, fp!(4)), vec3!(16, 8, 16)), &faces).unwrap();
        let is_floor =
            |soup: &Soup, point| soup.bake(&BakeSettings::new()).unwrap().query().contains(point);
        assert!(!is_floor(&soup, vec3!(10, 0, 10)) && is_floor(&soup, vec3!(10, 8, 10)), "{depth}");
        assert!(is_floor(&soup, vec3!(2, 0, 2)));
        // With no bottom it is as solid, unless there is a way in under its rim.
        for (rim, is_open) in [(-depth, false), (fp!(3), true)] {
            let (mut soup, sides) = (Soup::new(), [&faces[..2], &faces[4..]].concat());
            soup.add(&floor, &[[0, 1, 2], [0, 2, 3]]).unwrap();
            soup.add(&corners(Vec3::new(fp!(4), rim, fp!(4)), vec3!(16, 8, 16)), &sides).unwrap();
            assert_eq!(is_floor(&soup, vec3!(10, 0, 10)), is_open, "{rim}");
            assert!(is_floor(&soup, vec3!(10, 8, 10)) && is_floor(&soup, vec3!(2, 0, 2)));
            if is_open {
                let ramp = [vec3!(1, 0, 8), vec3!(1, 0, 12), vec3!(15, 3, 12), vec3!(15, 3, 8)];
                soup.add(&ramp, &[[0, 1, 2], [0, 2, 3]]).unwrap();
                assert!(is_floor(&soup, vec3!(13, 2.6, 10)));
            }
        }
        // A room inside it, whose faces look inwards, is no solid.
        soup.add(&corners(vec3!(6, 1, 6), vec3!(14, 5, 14)), &faces.map(|[a, b, c]| [a, c, b]))
            .unwrap();
        assert!(is_floor(&soup, vec3!(10, 1, 10)), "{depth}");
    }
}
