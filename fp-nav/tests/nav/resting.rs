//! Agents at rest: making way, going back, and orders that they have already carried out.

use crate::{
    armies::*,
    counterflow::add_ledge,
    shortest::{kept, seeds},
    support::*,
};
use fp_math::{Fp, Vec2, fp, vec2};
use fp_nav::*;

const FORMATIONS: [Formation; 3] = [Formation::Packed, Formation::Kept, Formation::Ranks(12)];

fn is_at_rest(agent: &AgentState) -> bool {
    matches!(agent.status, AgentStatus::Arrived | AgentStatus::Unreachable)
        && agent.velocity.length() == Fp::ZERO
}

fn pass(width: i32) -> Field {
    Field::new(&[[120, 0, 180, 100 - width / 2], [120, 100 - width / 2 + width, 180, 200]])
}

#[test]
fn an_army_gets_through_a_pass_that_a_resting_one_fills() {
    for (seed, mut rng) in seeds(9) {
        let width = if seed < 3 { [10, 6, 3][seed as usize] } else { rng.range(3..24) };
        let (mut field, count) = (pass(width), (14 * width).min(144));
        let resting = field.army(count, vec2!(95, 100));
        field.order(&resting, vec2!(150, 100), FORMATIONS[seed as usize % 3]);
        field.until(90, has_arrived);

        let ids = field.army(count, Vec2::new(fp!(40), rng.range(fp!(70)..fp!(130))));
        field.order(&ids, vec2!(260, 100), Formation::Packed);
        // 23 s to walk, and at a quarter of their speed the pass and the ranks of both, 2.5 apart.
        field.until(23 + 24 + (2 * count / (width / 2)) as u32, has_arrived);
    }
}

#[test]
fn an_army_that_has_made_way_in_the_open_goes_back() {
    for (seed, mut rng) in seeds(3).chain(kept([13, 52])) {
        let (mut field, middle) = (Field::new(&[]), vec2!(150, 100));
        let resting = field.army(144, vec2!(110, 100));
        field.order(&resting, middle, FORMATIONS[seed as usize % 3]);
        field.until(20, is_at_rest);

        let way = Vec2::from_angle(rng.range(Fp::ZERO..Fp::TAU)) * fp!(80);
        let ids = field.army(100, middle - way);
        field.order(&ids, middle + way, Formation::Packed);
        let places: Vec<_> = resting.iter().map(|&id| field.at(id)).collect();
        // 16 s to walk, and the depth of both, 28 and 23, at a quarter of their speed.
        field.until(16 + 21, has_arrived);
        // They stand still for a moment as they wait for the traffic to pass.
        (0..10 * 30).for_each(|_| field.step());
        field.until(20, is_at_rest);
        for &id in &resting {
            // Members may have exchanged places, and one of a pack is back within two radii.
            let is_back = places.iter().any(|it| it.distance(field.at(id)) < fp!(4));
            assert!(is_back, "seed {seed}: {}", field.at(id));
        }
        // The corners of the widest formation are 20 from its middle.
        let strays = resting.iter().filter(|&&id| field.at(id).distance(middle) > fp!(24)).count();
        assert!(strays <= 144 / 20, "seed {seed}: {strays}");
        assert_eq!(
            (field.count(EventKind::Arrived), field.events.len()),
            (244, 244),
            "seed {seed}"
        );
    }
}

#[test]
fn an_army_carries_off_none_that_it_passes_through() {
    for (seed, mut rng) in seeds(6) {
        let mut field = Field::on(floors(&[[-50, -30, 50, 30]]).bake(fp!(0.5)).unwrap());
        let (speed, spacing, sides) = match seed {
            0 => (fp!(5), 1.6, [6, 5]),
            _ => (
                rng.range(fp!(3)..fp!(6)),
                float(rng.range(fp!(1.25)..fp!(1.8))),
                [rng.range(3..9), rng.range(3..8)],
            ),
        };
        let agent = Agent::new().speed(speed);
        let resting = field.block(vec2!(10, 0), [sides[0]; 2], spacing, agent);
        field.order(&resting, Vec2::ZERO, Formation::Kept);
        field.until(20, is_at_rest);
        let ids = field.block(vec2!(-25, 0), [sides[1]; 2], 1.25, agent);
        field.order(&ids, vec2!(30, 0), Formation::Packed);
        for _ in 0..60 * 30 {
            field.step();
            // The pack at the goal begins at 24.
            assert!(resting.iter().all(|&id| field.at(id).x < fp!(24)), "seed {seed}");
        }
        let edge = number(f64::from(sides[0] - 1) / 2.0 * spacing + 1.0);
        let is_back = |&id: &AgentId| field.at(id).abs().max_element() < edge;
        assert!(resting.iter().all(is_back), "seed {seed}");
    }
}

#[test]
fn a_guard_that_is_pushed_out_of_a_pass_goes_back_to_its_post() {
    for (seed, mut rng) in seeds(24).chain(kept([33, 49, 204])) {
        // The first is straight. The others bend, and may be 150 radii long.
        let (half, bend) = if seed == 0 {
            (fp!(12), Fp::ZERO)
        } else {
            (rng.range(fp!(10)..fp!(60)), rng.range(fp!(-30)..fp!(30)))
        };
        let mut outlines = floors(&[[-110, -50, -60, 50], [60, -50, 110, 50]]);
        let points = [vec2!(-61, 0), Vec2::X * -half, Vec2::Y * bend, Vec2::X * half, vec2!(61, 0)];
        let length = add_ledge(&mut outlines, &points, rng.range(fp!(2.2)..fp!(3.9)));
        let mut field = Field::on(outlines.bake(fp!(1)).unwrap());
        let post = Vec2::Y * bend;
        let guard = field.add(post, unit());
        if seed % 2 == 0 {
            field.nav.set_goal(&mut field.arena, guard, post).unwrap();
        }
        field.step();
        let status = field.get(guard).status;
        field.events.clear();

        let ids = field.army(rng.range(1..6), vec2!(-80, 0));
        field.order(&ids, vec2!(90, 30), Formation::Packed);
        // They walk through, and it walks back half of the way, all at a third of their speed.
        for _ in 0..((float(length) * 1.5 + 80.0) * 0.3) as u32 * 30 {
            field.step();
            assert_eq!(field.get(guard).status, status, "seed {seed}");
        }
        assert!(field.at(guard).distance(post) < Fp::HALF, "seed {seed}: {}", field.at(guard));
        assert_eq!(field.count(EventKind::Arrived), ids.len(), "seed {seed}");
        assert_eq!(field.count(EventKind::Stuck), 0, "seed {seed}");
    }
}

#[test]
fn a_pack_that_rests_in_a_hairpin_never_plugs_it() {
    for (seed, mut rng) in seeds(32) {
        // In each second round they are wider than the mesh was baked for.
        let radius = if seed % 2 == 1 { rng.range(fp!(1.1)..fp!(1.8)) } else { Fp::ONE };
        let tip = Vec2::Y * rng.range(fp!(-20)..fp!(20));
        let mut outlines = floors(&[[-84, -40, -24, 40], [24, -40, 84, 40]]);
        let points = [vec2!(-26, 0), vec2!(-12, 0), tip, vec2!(12, 0), vec2!(26, 0)];
        let length = add_ledge(&mut outlines, &points, rng.range(fp!(2.2)..fp!(5.2)) * radius);
        let mut field = Field::on(outlines.bake(fp!(1)).unwrap());
        let (agent, spacing) = (unit().radius(radius), 2.4 * float(radius));
        let resting = field.block(vec2!(-40, 0), [rng.range(1..5), 3], spacing, agent);
        field.order(&resting, (vec2!(-24, 0) + tip) / 3, Formation::Packed);
        field.until(60, has_arrived);

        let ids = field.block(vec2!(-60, 0), [rng.range(1..4), 3], spacing, agent);
        field.order(&ids, vec2!(64, 0), Formation::Packed);
        // 8 s across the rooms. In the passage they and both files go at the half speed of those
        // that give way, and they lose at most their patience at each bend and at the goal.
        let files = spacing * (resting.len() + ids.len()) as f64;
        field.until(8 + ((float(length) + files) / 5.0).ceil() as u32 + 4 * 2, has_arrived);
    }
}

#[test]
fn two_that_want_one_place_come_to_rest() {
    for (seed, mut rng) in seeds(8) {
        let mut field = pass([3, 5, 100][seed as usize % 3]);
        let goal = vec2!(150, 100) + Vec2::X * rng.range(fp!(-1)..fp!(1));
        field.add(vec2!(150, 100), unit());
        let walker = field.add(vec2!(100, 100), unit());
        field.nav.set_goal(&mut field.arena, walker, goal).unwrap();
        // 5 s to walk, and five times their patience for each.
        (0..25 * 30).for_each(|_| field.step());
        for _ in 0..5 * 30 {
            field.step();
            let is_still = |it: AgentState| it.velocity.length() == Fp::ZERO;
            assert!(field.nav.agents(&field.arena).all(|it| is_still(it.1)), "seed {seed}");
        }
        assert!(field.at(walker).distance(goal) < fp!(2), "seed {seed}: {}", field.at(walker));
    }
}

#[test]
fn two_files_get_past_those_that_rest_between_them() {
    for (seed, mut rng) in seeds(8) {
        let mut field = pass(rng.range(3..7));
        for index in 0..rng.range(1..8) {
            field.add(at(142.0 + 2.2 * f64::from(index), 100.0), unit().priority(seed as u8 % 2));
        }
        for (start, goal) in [(vec2!(100, 100), vec2!(230, 100)), (vec2!(200, 100), vec2!(70, 100))]
        {
            let ids = field.army(rng.range(1..10), start);
            field.order(&ids, goal, Formation::Packed);
        }
        // One file retreats and both cross: three times the pass and a file, at a quarter speed.
        field.until(13 + 3 * (60 + 25) * 2 / 5, |it| {
            it.status == AgentStatus::Idle || has_arrived(it)
        });
    }
}

/// The playground's scene: ten large units come to rest where 200 small ones must go.
#[test]
fn small_units_get_past_large_ones_of_a_higher_priority() {
    for (seed, mut rng) in seeds(1).chain(kept([5, 8])) {
        let is_wall = |x, y| (44..46).contains(&x) && matches!(y, 0..12 | 14..26 | 34..44);
        let grid = Grid::from_fn(90, 60, |x, y| (!is_wall(x, y)).then_some(Mark::new()));
        let mut field = Field::new(&[]);
        let Field { arena, nav, .. } = &mut field;
        nav.set_mesh(arena, "gates", grid.unwrap().bake(fp!(0.4)).unwrap()).unwrap();
        for _ in 0..30 {
            let tree = Vec2::new(rng.range(fp!(50)..fp!(66)), rng.range(fp!(2)..fp!(58)));
            nav.add_obstacle(arena, Obstacle::circle(tree, fp!(0.5))).unwrap();
        }
        let small = Agent::new().radius(fp!(0.4)).speed(fp!(5)).acceleration(fp!(30));
        let large = small.radius(fp!(1.1)).priority(1);
        for (count, width, spacing, corner, agent) in
            [(200, 20, fp!(1.1), vec2!(8, 6), small), (10, 2, fp!(2.4), vec2!(3, 6), large)]
        {
            let cell = |it: i32| Vec2::new((it % width).into(), (it / width).into()) * spacing;
            let ids: Vec<_> = (0..count).map(|it| field.add(corner + cell(it), agent)).collect();
            field.order(&ids, corner + vec2!(70, 6), Formation::Packed);
        }
        // 14 s to walk, and through the gate two abreast, 1 apart and at a third of their speed.
        (0..(14 + 60) * 30).for_each(|_| field.step());
        assert_eq!(
            (field.count(EventKind::Arrived), field.events.len()),
            (210, 210),
            "seed {seed}"
        );
    }
}

#[test]
fn an_order_that_is_repeated_moves_none_that_have_carried_it_out() {
    let walled_in =
        [[180, 80, 220, 82], [180, 118, 220, 120], [180, 80, 182, 120], [218, 80, 220, 120]];
    let levels: [&[[i32; 4]]; 4] =
        [&[], &[[205, 0, 215, 200]], &[[160, 0, 260, 93], [160, 107, 260, 200]], &walled_in];
    for (seed, mut rng) in seeds(12) {
        let (mut field, goal) = (Field::new(levels[seed as usize / 3 % 4]), vec2!(200, 100));
        let start = Vec2::new(fp!(130), rng.range(fp!(70)..fp!(130)));
        let ids = field.army(rng.range(2..100), start);
        let formation = FORMATIONS[seed as usize % 3];
        field.order(&ids, goal, formation);
        field.until(60, is_at_rest);
        // Those that cannot get to their places give up after their patience.
        (0..10 * 30).for_each(|_| field.step());

        let state = |field: &Field| ids.iter().map(|&id| field.get(id)).collect::<Vec<_>>();
        let before = state(&field);
        for round in 0..20 {
            field.events.clear();
            field.order(&ids, goal, formation);
            for &id in ids.iter().filter(|_| formation == Formation::Packed && round % 2 == 1) {
                field.nav.set_goal(&mut field.arena, id, goal).unwrap();
            }
            (0..rng.range(1..9)).for_each(|_| field.step());
            assert!(state(&field) == before, "seed {seed}");
            let answers = field.count(EventKind::Arrived) + field.count(EventKind::Unreachable);
            assert_eq!(answers, ids.len(), "seed {seed}");
        }
    }
}

#[test]
fn an_order_that_is_repeated_moves_those_that_have_reason_to() {
    for (seed, mut rng) in seeds(3) {
        let (mut field, goal) = (Field::new(&[]), vec2!(200, 100));
        let (ids, formation) = (field.army(36, vec2!(150, 100)), FORMATIONS[seed as usize % 3]);
        field.order(&ids, goal, formation);
        field.until(15, is_at_rest);

        let away = goal + Vec2::from_angle(rng.range(Fp::ZERO..Fp::TAU)) * fp!(80);
        field.nav.teleport(&mut field.arena, ids[rng.range(0..36) as usize], away).unwrap();
        field.order(&ids, goal, formation);
        field.until(8 + 8, rests_near(goal, fp!(16)));

        // Another formation at the same goal is another order: a line of 87.5.
        field.order(&ids, goal, Formation::Ranks(36));
        field.until(20, is_at_rest);
        let outermost = *ids.iter().max_by_key(|&&id| field.at(id).distance(goal)).unwrap();
        assert_near(field.at(outermost).distance(goal), 43.75, 1.0);

        field.order(&ids, goal, Formation::Packed);
        field.until(20, is_at_rest);
        let last = *ids.iter().max_by_key(|&&id| field.at(id).distance(goal)).unwrap();
        for &id in ids.iter().filter(|&&id| id != last) {
            field.nav.remove_agent(&mut field.arena, id).unwrap();
        }
        field.order(&[last], goal, Formation::Packed);
        field.until(4, rests_near(goal, fp!(0.5)));
    }
}

#[test]
fn chasers_do_not_drive_off_a_quarry_at_rest() {
    for (seed, mut rng) in seeds(8) {
        let (mut field, post) = (Field::new(&[]), vec2!(150, 100));
        let quarry = field.add(post, unit());
        let start = vec2!(110, 100) + Vec2::Y * rng.range(fp!(-30)..fp!(30));
        for chaser in field.army(1 + seed as i32 % 4, start) {
            field.nav.follow(&mut field.arena, chaser, quarry).unwrap();
        }
        (0..20 * 30).for_each(|_| field.step());
        assert!(field.count(EventKind::Caught) > 0, "seed {seed}");
        assert!(field.at(quarry).distance(post) < Fp::ONE, "seed {seed}: {}", field.at(quarry));
    }
}
