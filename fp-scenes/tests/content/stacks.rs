//! Columns of boxes stand.

use crate::{
    draft::{Draft, drafts},
    run::{Run, assert_near},
};
use serde_json::json;

/// Every second box is a hundredth of its size to one side.
fn assert_stands(mut draft: Draft, count: u32, size: f64) {
    draft.file["sleep"] = json!(false);
    draft.add_floor();
    let place =
        |level: u32| [f64::from(level % 2) * size / 100.0, (f64::from(level) + 0.5) * size, 0.0];
    let top =
        (0..count).map(|level| draft.add(place(level), draft.cube(size / 2.0))).last().unwrap();
    let top = Run::new(&draft).wait(15.0).body(top);
    assert_near(top.position[1], place(count - 1)[1], size / 2.0, &draft);
    assert_near(top.position[0].hypot(top.position[2]), 0.0, size / 4.0, &draft);
}

#[test]
fn thirty_boxes_of_a_metre() {
    drafts().into_iter().for_each(|draft| assert_stands(draft, 30, 1.0));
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
