//! More agents than there is room for: at gaps, among trees and at their goals.

use crate::{
    armies::*,
    shortest::{kept, seeds},
    support::*,
};
use fp_math::{Fp, Vec2, fp, vec2};
use fp_nav::*;

#[test]
fn a_door_for_one_lets_two_through_in_a_second() {
    for (seed, mut rng) in seeds(3) {
        let mut field = Field::new(&[[146, 0, 154, 98], [146, 101, 154, 200]]);
        let ids = field.army(100, Vec2::new(fp!(120), rng.range(fp!(80)..fp!(120))));
        field.order(&ids, vec2!(200, 100), Formation::Packed);
        // 9 s to walk, and a file 2.5 apart at half their speed.
        field.until(9 + 50, has_arrived);
        assert_eq!(field.count(EventKind::Stuck), 0, "seed {seed}");
    }
}

#[test]
fn none_that_queue_at_a_door_is_stuck() {
    let generated = seeds(12).chain(kept([62, 82])).map(|(_, mut rng)| {
        let (width, speed) = (rng.range(fp!(1.05)..fp!(2.4)), rng.range(fp!(2)..fp!(6)));
        (width, speed, rng.range(4..9), rng.range(fp!(-10)..fp!(10)))
    });
    for case in [(fp!(1.1), fp!(5), 5, fp!(-9))].into_iter().chain(generated) {
        let (width, speed, side, y) = case;
        let mut outlines = floors(&[[-50, -30, 50, 30]]);
        for (near, far) in [(fp!(-31), -width / 2), (width / 2, fp!(31))] {
            let corners = [(-Fp::HALF, near), (Fp::HALF, near), (Fp::HALF, far), (-Fp::HALF, far)];
            outlines.hole(corners.map(|(x, y)| Vec2::new(x, y)));
        }
        let mut field = Field::on(outlines.bake(fp!(0.5)).unwrap());
        let ids = field.block(Vec2::new(fp!(-18), y), [side; 2], 1.25, Agent::new().speed(speed));
        field.order(&ids, Vec2::new(fp!(22), y), Formation::Packed);
        // 50 to walk, and a file 1.25 apart at a quarter of their speed.
        field.until(((50.0 + 5.0 * f64::from(side * side)) / float(speed)) as u32, has_arrived);
        assert_eq!(field.count(EventKind::Stuck), 0, "{case:?}");
    }
}

#[test]
fn an_army_leaves_a_crack_for_a_gate_beside_it() {
    for (_, mut rng) in seeds(4) {
        let gate = rng.range(108..118);
        let mut field =
            Field::new(&[[148, 0, 152, 98], [148, 101, 152, gate], [148, gate + 20, 152, 200]]);
        let ids = field.army(144, vec2!(110, 100));
        field.order(&ids, vec2!(200, 100), Formation::Packed);
        // No file gets through the crack sooner: 9 s to walk, and 144 that touch, at full speed.
        field.until(9 + 28, has_arrived);
    }
}

#[test]
fn armies_that_cross_in_rough_country_all_arrive_and_none_is_stuck() {
    for (seed, mut rng) in seeds(3) {
        // Ridges of small blocks have the notches of a tile map, in which agents get wedged.
        let mut blocks = Vec::new();
        for x in [100, 150, 200] {
            let (gap, mut x) = (rng.range(60..130), x);
            for y in (0..200).step_by(2).filter(|y| !(gap..gap + 14).contains(y)) {
                x += rng.range(-1..2);
                blocks.push([x, y, x + 4, y + 2]);
            }
        }
        let mut field = Field::new(&blocks);
        field.plant(250, &mut rng);
        let mut longest = 0;
        for start in [vec2!(30, 50), vec2!(30, 150), vec2!(270, 50), vec2!(270, 150)] {
            let (ids, goal) = (field.army(50, start), vec2!(300, 200) - start);
            field.order(&ids, goal, Formation::Packed);
            let path = field.nav.query(&field.arena).path(start, goal).unwrap();
            longest = longest.max(float(path.length()) as u32);
        }
        // At worst all 200 take turns at one gap, 2.5 apart and at a quarter of their speed.
        field.until(longest / 10 + 200, has_arrived);
        assert_eq!(field.count(EventKind::Stuck), 0, "seed {seed}");
    }
}

/// A square of 196, and for each a goal that is 120 along x.
fn square_with_goals(field: &mut Field, spacing: Fp) -> (Vec<AgentId>, Vec<Vec2>) {
    let cell =
        |it: i32| vec2!(100, 50) + Vec2::new((it % 14 - 7).into(), (it / 14 - 7).into()) * spacing;
    (0..196).map(|it| (field.add(cell(it), unit()), cell(it) + vec2!(120, 0))).unzip()
}

#[test]
fn goals_of_their_own_that_lie_close_together_are_reached() {
    for (seed, mut rng) in seeds(9).chain(kept([41])) {
        let spacing = if seed < 3 { fp!(2.3) } else { rng.range(fp!(2.05)..fp!(2.8)) };
        let mut field = Field::new(if seed % 3 == 1 { &[[146, 0, 154, 105]] } else { &[] });
        let (ids, mut goals) = square_with_goals(&mut field, spacing);
        for last in (1..196).filter(|_| seed % 3 == 2) {
            goals.swap(last as usize, rng.range(0..last + 1) as usize);
        }
        for (&id, &goal) in ids.iter().zip(&goals) {
            field.nav.set_goal(&mut field.arena, id, goal).unwrap();
        }
        // At a quarter of their speed, they cross the square in this time.
        let across = (float(spacing) * 14.0 / 2.5).ceil() as u32;
        // In order they only walk. Round a tip, 22 s for that and 9 to walk on, they cross the
        // square once. In no order they also cross their own ranks.
        field.until([12 + 2, 22 + 9 + across, 12 + 2 * across][seed as usize % 3], has_arrived);
        assert_eq!(field.count(EventKind::Arrived), 196, "seed {seed}");
    }
}
