//! Rolling resistance is a torque of at most `resistance × radius × load`.

use crate::{
    draft::{ball, drafts, with},
    run::{Run, assert_near},
};
use serde_json::json;

/// Under its limit it holds like static friction. Past it, a ball speeds up at
/// `g (sin a - resistance cos a) / (1 + gyration² / radius²)`.
#[test]
fn a_ball_stays_on_a_slope_under_its_resistance_and_rolls_down_a_steeper_one() {
    for (slope, mut draft) in
        [0.1, 0.18, 0.3].into_iter().flat_map(|slope| drafts().map(|it| (slope, it)))
    {
        let (sine, cosine) = f64::atan(slope).sin_cos();
        draft.file["sleep"] = json!(false);
        draft.file["gravity"] = draft.vector([10.0 * sine, -10.0 * cosine, 0.0]);
        draft.add_floor();
        let body =
            draft.add([0.0, 0.5, 0.0], with(ball(0.5), json!({ "rolling_resistance": 0.2 })));
        let mut run = Run::new(&draft);
        let (start, end) = (run.wait(2.0).body(body), run.wait(10.0).body(body));
        if slope < 0.2 {
            assert_near(end.position[0], start.position[0], 0.001, &draft);
        } else {
            let gain = 100.0 * (sine - 0.2 * cosine) / if draft.is_3d() { 1.4 } else { 1.5 };
            assert_near(end.velocity[0] - start.velocity[0], gain, 0.02 * gain, &draft);
        }
    }
}

/// It slows at `resistance × g / (1 + gyration² / radius²)`, though it may be on a new part in every tick.
#[test]
fn a_ball_rolls_as_far_over_a_fine_mesh_or_chain_as_over_a_floor() {
    for (cell, mut draft) in
        [1.0, 0.25, 0.05].into_iter().flat_map(|cell| drafts().map(|it| (cell, it)))
    {
        let points: Vec<_> =
            (-9..(25.0 / cell) as i32).map(|it| [f64::from(it) * cell, 0.0]).collect();
        draft.add_static([0.0; 3], draft.surface(&points, 1.0));
        let shape = with(ball(0.25), json!({ "rolling_resistance": 0.1 }));
        let body = draft.launch([0.0, 0.25, 0.0], [5.0, 0.0, 0.0], shape);
        let spin = if draft.is_3d() { json!([0, 0, -20]) } else { json!(-20) };
        draft.set(body, json!({ "angular_velocity": spin }));
        let distance = 12.5 * if draft.is_3d() { 1.4 } else { 1.5 };
        assert_near(
            Run::new(&draft).wait(10.0).body(body).position[0],
            distance,
            0.05 * distance,
            &draft,
        );
    }
}
