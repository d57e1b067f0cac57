//! Columns of boxes stand.

use crate::{
    draft::{Draft, drafts},
    generate::Dice,
    run::{Run, assert_near},
};
use serde_json::json;

/// Each box is off the middle by up to a part of its size, at random from none to a tenth. Last, every
/// second box is a hundredth of its size to one side.
fn assert_stands(mut draft: Draft, count: u32, size: f64) {
    draft.file["sleep"] = json!(false);
    draft.add_floor();
    for (seed, part) in [Some(0.0), Some(0.01), Some(0.05), Some(0.1), None].into_iter().enumerate()
    {
        let (mut draft, mut dice) = (draft.clone(), Dice::new(seed as u64));
        let top = (0..count).map(|level| {
            let [x, z] = match part {
                Some(part) => [(); 2].map(|()| dice.around(part * size)),
                None => [f64::from(level % 2) * size / 100.0, 0.0],
            };
            draft.add([x, (f64::from(level) + 0.5) * size, z], draft.cube(size / 2.0))
        });
        let (top, mut run) = (top.last().unwrap(), Run::new(&draft));
        let (start, end) = (run.body(top).position, run.wait(15.0).body(top).position);
        assert_near(end[1], start[1], size / 2.0, &draft);
        assert_near((end[0] - start[0]).hypot(end[2] - start[2]), 0.0, size / 4.0, &draft);
    }
}

#[test]
fn thirty_boxes_of_a_metre() {
    drafts().into_iter().for_each(|draft| assert_stands(draft, 30, 1.0));
}

/// The lower half is to one side of the upper, which is the worst that such offsets can do. It leans, as Box2D's does.
#[test]
fn thirty_boxes_of_a_metre_that_are_loaded_off_centre() {
    for (seed, mut draft) in (0..6).flat_map(|seed| drafts().map(|it| (seed, it))) {
        let mut dice = Dice::new(seed);
        draft.add_floor();
        let mut add = |level: u32| {
            let x = dice.between(-0.03, 0.1) * if level < 15 { 1.0 } else { -1.0 };
            draft.add([x, f64::from(level) + 0.5, 0.0], draft.cube(0.5))
        };
        let top = (0..30).map(&mut add).last().unwrap();
        assert_near(Run::new(&draft).wait(30.0).body(top).position[1], 29.5, 0.5, &draft);
    }
}

#[test]
fn ten_boxes_of_ten_centimetres() {
    drafts().into_iter().for_each(|draft| assert_stands(draft, 10, 0.1));
}

#[test]
fn ten_boxes_of_five_centimetres() {
    drafts().into_iter().for_each(|draft| assert_stands(draft, 10, 0.05));
}

#[test]
fn five_boxes_of_a_centimetre() {
    drafts().into_iter().for_each(|draft| assert_stands(draft, 5, 0.01));
}

#[test]
fn fifteen_crates_in_a_pixel_game() {
    for mut draft in drafts() {
        draft.file["units_per_metre"] = json!(16);
        draft.set_gravity(900.0);
        assert_stands(draft, 15, 16.0);
    }
}

/// Each lands on the one below while that is still bouncing. Box2D's stand.
#[test]
fn columns_that_are_built_with_gaps_settle_upright() {
    for (count, gravity, gap) in [(30, 10.0, 0.1), (30, 10.0, 0.2), (15, 56.0, 0.125)] {
        for mut draft in drafts() {
            draft.set_gravity(gravity);
            draft.add_floor();
            let height = |level: u32| 0.5 + gap + f64::from(level) * (1.0 + gap);
            let top =
                (0..count).map(|it| draft.add([0.0, height(it), 0.0], draft.cube(0.5))).last();
            let [x, y, z] = Run::new(&draft).wait(8.0).body(top.unwrap()).position;
            assert_near(y, f64::from(count) - 0.5, 0.5, &draft);
            assert_near(x.hypot(z), 0.0, 0.01, &draft);
        }
    }
}

/// Each lands a little askew, on one that has just been stopped. Box2D's and Box3D's stand.
#[test]
fn columns_that_are_built_with_gaps_and_offsets_stand() {
    for (gap, offset) in [(0.05, 0.03), (0.1, 0.01), (0.2, 0.1)] {
        for (seed, mut draft) in (0..2).flat_map(|seed| drafts().map(|it| (seed, it))) {
            let mut dice = Dice::new(seed);
            draft.add_floor();
            let mut add = |level: u32| {
                let y = 0.5 + gap + f64::from(level) * (1.0 + gap);
                draft.add([dice.around(offset), y, dice.around(offset)], draft.cube(0.5))
            };
            let top = (0..30).map(&mut add).last().unwrap();
            assert_near(Run::new(&draft).wait(10.0).body(top).position[1], 29.5, 0.5, &draft);
        }
    }
}
