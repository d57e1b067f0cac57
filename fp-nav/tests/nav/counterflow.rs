//! Two armies that meet head on.

use crate::{
    armies::*,
    shortest::{kept, seeds},
    support::*,
};
use fp_math::{Fp, Rng, Vec2, fp, vec2};
use fp_nav::*;

#[test]
fn two_armies_pass_each_other_in_a_corridor() {
    for (seed, mut rng) in seeds(6) {
        // From three to eight abreast, and twelve ranks of that.
        let width = 6 + 2 * (seed as i32 % 6);
        let (near, far) = (100 - width / 2, 100 + width / 2);
        let mut field = Field::new(&[[120, 0, 180, near], [120, far, 180, 200]]);
        for (start, goal) in [(90, vec2!(250, 100)), (210, vec2!(50, 100))] {
            let start = Vec2::new(start.into(), rng.range(fp!(80)..fp!(120)));
            let ids = field.army(6 * width, start);
            field.order(&ids, goal, Formation::Packed);
        }
        // 18 s to walk. At worst they take turns, each in half of the width and at a quarter of
        // their speed: 2 × (60 + 24 ranks of 2) / 2.5.
        field.until(18 + 87, has_arrived);
    }
}

#[test]
fn armies_that_pass_in_the_open_are_never_stuck() {
    for (seed, mut rng) in seeds(3) {
        let mut field = Field::new(&[]);
        let way = Vec2::from_angle(rng.range(Fp::ZERO..Fp::PI)) * fp!(70);
        for way in [way, -way] {
            let ids = field.army(144, vec2!(150, 100) - way);
            field.order(&ids, vec2!(150, 100) + way, Formation::Packed);
        }
        // As for one army that gathers 140 away, and twice its width of 28 at half speed.
        field.until(25 + 12, has_arrived);
        assert_eq!(field.count(EventKind::Stuck), 0, "seed {seed}");
    }
}

#[test]
fn streams_that_cannot_pass_are_stuck() {
    // There is room for one abreast, and neither can back out of the tube.
    let outlines = floors(&[[0, 0, 30, 2]]);
    let mut field = Field::on(outlines.bake(fp!(0.6)).unwrap());
    for (start, goal) in [(2, 29), (5, 29), (25, 1), (28, 1)] {
        let id = field.add(at(start.into(), 1.0), unit().keep_radius_from_walls(false));
        field.nav.set_goal(&mut field.arena, id, at(goal.into(), 1.0)).unwrap();
    }
    (0..60 * 30).for_each(|_| field.step());
    assert!(field.count(EventKind::Stuck) > 0);
}

#[test]
fn a_file_retreats_around_the_bends_of_a_ledge() {
    for (seed, mut rng) in seeds(12) {
        // Up to a width of 4, there is no room for two abreast.
        let (width, count) = [(3, 8), (3, 3), (5, 18)][seed as usize % 3];
        let (bend, far) = (65 - width, 45 - width);
        let ledge = [[30, 10, 65, 10 + width], [bend, 10, 65, 45], [bend, far, 100, 45]];
        let mesh = floors(&[&ledge[..], &[[0, 0, 40, 60], [90, 0, 130, 60]]].concat()).bake(fp!(1));
        let mut field = Field::on(mesh.unwrap());
        for index in 0..count {
            let (x, y) = (f64::from(15 + index % 4 * 3), f64::from(25 + index / 4 * 3));
            for [from, to] in [[x, 130.0 - x], [130.0 - x, x]] {
                let id = field.add(at(from, y), unit().speed(rng.range(fp!(6)..fp!(10))));
                field.nav.set_goal(&mut field.arena, id, at(to, y)).unwrap();
            }
        }
        // 25 s to walk, and three retreats along the ledge's 85 at a quarter of the least speed.
        field.until(25 + 3 * 57, has_arrived);
    }
}

/// Adds a ledge along some points, and gives its length.
pub(crate) fn add_ledge(outlines: &mut Outlines, points: &[Vec2], width: Fp) -> Fp {
    let mut length = Fp::ZERO;
    for leg in points.windows(2) {
        let along = (leg[1] - leg[0]).normalize() * width / 2;
        let (from, to, aside) = (leg[0] - along, leg[1] + along, along.perp());
        outlines.floor([from - aside, to - aside, to + aside, from + aside]);
        length += leg[0].distance(leg[1]);
    }
    length
}

/// Two rooms, 60 apart, and between them a ledge with three bends. Also gives its length.
fn winding_ledge(width: Fp, rng: &mut Rng) -> (NavMesh, Fp) {
    let mut outlines = floors(&[[0, 0, 40, 80], [100, 0, 140, 80]]);
    let mut y = || rng.range(fp!(15)..fp!(65));
    let (first, last) = (y(), y());
    let points = [(36, first), (52, first), (70, y()), (88, last), (104, last)];
    let length = add_ledge(&mut outlines, &points.map(|(x, y)| Vec2::new(x.into(), y)), width);
    (outlines.bake(fp!(1)).unwrap(), length)
}

#[test]
fn two_groups_of_nine_get_past_a_bend_that_barely_has_room_for_two() {
    let mut outlines = floors(&[[-30, -10, -10, 10], [10, -4, 30, 16]]);
    add_ledge(&mut outlines, &[vec2!(-11, 0), vec2!(0, 0), vec2!(0, 6), vec2!(11, 6)], fp!(2.2));
    let mut field = Field::on(outlines.bake(fp!(0.5)).unwrap());
    for (start, goal) in [(vec2!(-18, 0), vec2!(22, 6)), (vec2!(18, 6), vec2!(-22, 0))] {
        let ids = field.block(start, [3, 3], 1.3, Agent::new());
        field.order(&ids, goal, Formation::Packed);
    }
    // Three times the ledge and a file, at a quarter of their speed.
    field.until(3 * (28 + 14) * 4 / 3, has_arrived);
}

/// From room for one to room for three, with two or four right angles, at any pace.
#[test]
fn two_streams_never_wedge_on_a_ledge() {
    for (seed, mut rng) in seeds(48) {
        let [a, b, c] = [(); 3].map(|()| rng.range(fp!(-9)..fp!(9)));
        let (x, y) = (rng.range(fp!(3)..fp!(7)), if seed % 2 == 0 { c } else { b });
        let points = [(fp!(-12), a), (-x, a), (-x, y), (x, y), (x, c), (fp!(12), c)];
        let mut points = points.map(|(x, y)| Vec2::new(x, y)).to_vec();
        points.dedup();
        let mut outlines = floors(&[[-36, -14, -11, 14], [11, -14, 36, 14]]);
        let length = add_ledge(&mut outlines, &points, rng.range(fp!(1.1)..fp!(3.2)));
        let mut field = Field::on(outlines.bake(fp!(0.5)).unwrap());

        let (speed, mut most) = (rng.range(fp!(2)..fp!(6)), 0);
        let agent = Agent::new().speed(speed).acceleration(rng.range(fp!(10)..fp!(30)));
        for way in [Vec2::X, -Vec2::X] {
            let agent = agent.priority(u8::from(rng.chance(fp!(0.2))));
            let ids = field.block(way * -19, [rng.range(1..6), rng.range(2..6)], 1.3, agent);
            field.order(
                &ids,
                way * 26,
                [Formation::Packed, Formation::Kept][seed as usize / 2 % 2],
            );
            for &id in ids.iter().filter(|_| seed % 3 == 0) {
                let goal = field.at(id) + way * 45;
                field.nav.set_goal(&mut field.arena, id, goal).unwrap();
            }
            most = most.max(ids.len() as u32);
        }
        // One file retreats and both cross: three times the ledge and a file, at a quarter speed.
        let seconds = 3.0 * (float(length) + 1.5 * f64::from(most)) * 4.0 / float(speed);
        field.until(seconds as u32, has_arrived);
    }
}

#[test]
fn long_files_get_past_each_other_on_any_ledge() {
    for (seed, mut rng) in seeds(16).chain(kept([26, 72, 98, 159, 167, 201])) {
        // In each fourth round they are wider than the mesh was baked for.
        let radius = if seed % 4 == 2 { rng.range(fp!(1.2)..fp!(1.8)) } else { Fp::ONE };
        let (mesh, length) = winding_ledge(rng.range(fp!(2.3)..fp!(4)) * radius, &mut rng);
        let mut field = Field::on(mesh);
        let count = 12 + seed as i32 % 3 * 9;
        for (start, way) in [(vec2!(20, 40), vec2!(100, 0)), (vec2!(120, 40), vec2!(-100, 0))] {
            let cell = |it: i32| Vec2::new((it % 5 - 2).into(), (it / 5 - 2).into()) * fp!(2.3);
            let add = |it| field.add(start + cell(it) * radius, unit().radius(radius));
            let ids: Vec<_> = (0..count).map(add).collect();
            let formation = [Formation::Packed, Formation::Kept][seed as usize / 4 % 2];
            field.order(&ids, start + way, formation);
            for &id in ids.iter().filter(|_| seed % 2 == 1) {
                let goal = start + way + (field.at(id) - start) * 2;
                field.nav.set_goal(&mut field.arena, id, goal).unwrap();
            }
        }
        // One file retreats and both cross: three times the ledge and a file, at a quarter speed.
        let seconds = 3.0 * (float(length) + 3.0 * float(radius * count)) / 2.5;
        field.until(seconds as u32, has_arrived);
        assert_eq!(field.count(EventKind::Stuck), 0, "seed {seed}");
    }
}

#[test]
fn two_files_that_meet_in_a_hairpin_do_not_lock() {
    for (seed, mut rng) in seeds(24).chain(kept([52, 66, 214, 238, 277, 414, 1998])) {
        // In each fourth round they are wider than the mesh was baked for.
        let radius = if seed % 4 == 2 { rng.range(fp!(1.2)..fp!(1.8)) } else { Fp::ONE };
        let tip = Vec2::Y * rng.range(fp!(10)..fp!(36)) * if seed % 2 == 0 { 1 } else { -1 };
        let mut outlines = floors(&[[-64, -30, -20, 30], [20, -30, 64, 30]]);
        let points = [vec2!(-22, 0), vec2!(-13, 0), tip, vec2!(13, 0), vec2!(22, 0)];
        let length = add_ledge(&mut outlines, &points, rng.range(fp!(2.3)..fp!(4)) * radius);
        let mut field = Field::on(outlines.bake(fp!(1)).unwrap());
        for way in [Vec2::X, -Vec2::X] {
            let start = way * -rng.range(fp!(28)..fp!(36));
            let ids = field.block(start, [2, 3], 2.4 * float(radius), unit().radius(radius));
            field.order(&ids, way * 52, Formation::Packed);
        }
        // One file retreats and both cross: three times the ledge and a file, at a quarter speed.
        field.until((3.0 * float(length + radius * 18) / 2.5) as u32, has_arrived);
        assert_eq!(field.count(EventKind::Stuck), 0, "seed {seed}");
    }
}

#[test]
fn a_file_that_cannot_retreat_is_let_out_of_a_dead_end() {
    for (seed, mut rng) in seeds(48) {
        let mesh = floors(&[[0, 0, 100, 40], [90, 20, 130, 23]]).bake(fp!(1)).unwrap();
        let mut field = Field::on(mesh);
        for (start, goal) in [(105, vec2!(128, 21.5)), (125, vec2!(10, 20))] {
            let start = |index: u64| at(f64::from(start) - 2.2 * index as f64, 21.5);
            let agent = unit().speed(rng.range(fp!(6)..fp!(10)));
            let ids: Vec<_> = (0..=seed % 6).map(|it| field.add(start(it), agent)).collect();
            field.order(&ids, goal, Formation::Packed);
        }
        // 20 s to walk, 8 s until they take over, and 30 in and out at a quarter of their speed.
        for _ in 0..(20 + 8 + 40) * 30 {
            field.step();
            let events = field.nav.events(&field.arena).iter();
            for it in events.filter(|it| it.kind == EventKind::Arrived) {
                let it = field.get(it.agent);
                let miss = it.goal.unwrap().xz().distance(it.position.xz());
                assert!(miss < fp!(16), "seed {seed}: arrived {miss} from its goal");
            }
        }
        assert!(field.nav.agents(&field.arena).all(|it| has_arrived(&it.1)), "seed {seed}");
        assert_eq!(field.count(EventKind::Stuck), 0, "seed {seed}");
    }
}
