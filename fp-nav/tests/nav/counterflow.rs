//! Two armies that meet head on.

use crate::{armies::*, shortest::seeds, support::*};
use fp_math::{Fp, Vec2, fp, vec2};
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
    let mut field = Field::new(&[]);
    let mesh = outlines.bake(fp!(0.6)).unwrap();
    field.nav.set_mesh(&mut field.arena, "tube", mesh).unwrap();
    for (start, goal) in [(2, 29), (5, 29), (25, 1), (28, 1)] {
        let id = field.add(at(start.into(), 1.0), unit().wall_clearance(false));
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
        let mut field = Field::new(&[]);
        field.nav.set_mesh(&mut field.arena, "ledge", mesh.unwrap()).unwrap();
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
