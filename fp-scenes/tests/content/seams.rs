//! Shapes that meet flush act as one surface.

use crate::{
    draft::{Draft, ball, capsule, drafts, with},
    run::{Run, assert_near},
};
use serde_json::{Value, json};

fn slippery(shape: Value) -> Value {
    with(shape, json!({ "friction": 0 }))
}

/// A pixel game's floor: tiles of 16 units, at 16 to the metre.
fn tiles(draft: &mut Draft) {
    draft.file["units_per_metre"] = json!(16);
    draft.set_gravity(900.0);
    let rows: &[f64] = if draft.is_3d() { &[-8.0, 8.0] } else { &[0.0] };
    for (column, &z) in
        (-2..110).flat_map(|column| rows.iter().map(move |z| (f64::from(column), z)))
    {
        draft.add_static([16.0 * column + 8.0, -8.0, z], draft.cube(8.0));
    }
}

#[test]
fn round_shapes_slide_over_tiles_at_their_speed() {
    for (speed, kind) in
        [3.0, 40.0, 300.0].into_iter().flat_map(|speed| (0..4).map(move |kind| (speed, kind)))
    {
        for mut draft in drafts() {
            tiles(&mut draft);
            let rounded = with(draft.cube(4.0), json!({ "rounded": 2 }));
            let shape = [ball(6.0), capsule(3.0, 3.0), rounded, draft.cube(6.0)][kind].clone();
            let body = draft.launch([8.0, 6.0, 0.5], [speed, 0.0, 0.0], slippery(shape));
            draft.set(body, json!({ "locks": ["rotation"] }));
            let mut run = Run::new(&draft);
            assert_near(run.peak(5.0, |run| run.body(body).position[1]), 6.0, 0.05, &draft);
            assert_near(run.body(body).velocity[0], speed, speed / 100.0, &draft);
        }
    }
}

#[test]
fn a_ball_bounces_along_tiles_as_along_a_floor() {
    for mut draft in drafts() {
        tiles(&mut draft);
        let body = draft.launch(
            [8.0, 30.0, 0.5],
            [137.0, 0.0, 0.0],
            slippery(with(ball(6.0), json!({ "restitution": 0.95 }))),
        );
        Run::new(&draft).watch(10.0, |run| {
            assert_near(run.body(body).velocity[0], 137.0, 1.0, &draft);
            assert_near(run.body(body).velocity[2], 0.0, 1.0, &draft);
        });
    }
}

#[test]
fn shapes_slide_from_one_chain_or_mesh_to_the_next() {
    for (rise, is_round) in [(0.0, false), (0.0, true), (0.02, true)] {
        for mut draft in drafts() {
            draft.add_static([-2.0, 0.0, 0.0], draft.surface(&[[-2.0, 0.0], [2.0, 0.0]], 2.0));
            draft
                .add_static([2.0, 0.0, 0.0], draft.surface(&[[-2.0, 0.0], [2.0, 4.0 * rise]], 2.0));
            let shape = slippery(if is_round { ball(0.3) } else { draft.cube(0.3) });
            let body = draft.launch([-1.0, 0.3, 0.3], [3.0, 0.0, 0.0], shape);
            let mut run = Run::new(&draft);
            assert_near(run.peak(0.75, |run| run.body(body).velocity[1]), 3.0 * rise, 0.02, &draft);
            assert_near(run.body(body).velocity[0], 3.0 - 4.2 * rise, 0.02, &draft);
        }
    }
}

#[test]
fn shapes_slide_from_one_height_field_to_the_next() {
    let mut draft = Draft::new(3);
    for x in [-4.0, 0.0] {
        draft.add_static(
            [x, 0.0, -2.0],
            json!({ "type": "height_field", "columns": 5, "cell": 1, "heights": vec![0; 25] }),
        );
    }
    let bodies = [(draft.cube(0.3), 0.3), (ball(0.3), -1.3)]
        .map(|(shape, z)| draft.launch([-1.0, 0.3, z], [3.0, 0.0, 0.0], slippery(shape)));
    let mut run = Run::new(&draft);
    run.wait(0.75);
    bodies.into_iter().for_each(|body| assert_near(run.body(body).velocity[0], 3.0, 0.02, &draft));
}

#[test]
fn a_real_step_still_stops_a_crate() {
    for mut draft in drafts() {
        draft.add_floor();
        draft.add_static([2.0, 0.0, 0.0], draft.cuboid([1.0, 0.03, 5.0]));
        let body = draft.launch([0.0, 0.3, 0.0], [1.0, 0.0, 0.0], slippery(draft.cube(0.3)));
        assert_near(
            Run::new(&draft).peak(2.0, |run| run.body(body).position[0]),
            0.7,
            0.05,
            &draft,
        );
    }
}

/// Strips of the floor are cut into different numbers of cells, so their vertices lie on each other's edges.
#[test]
fn shapes_slide_over_the_t_junctions_of_a_mesh() {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for (strip, cells) in (0..).map(f64::from).zip([1, 4, 3, 7, 2, 1, 5].repeat(2)) {
        let first = vertices.len();
        for z in (0..=cells).map(|it| 4.0 * it as f64 / cells as f64 - 2.0) {
            vertices.extend([[strip - 1.0, 0.0, z], [strip, 0.0, z]]);
        }
        let quads = (0..cells).map(|it| first + 2 * it);
        triangles.extend(quads.flat_map(|it| [[it, it + 2, it + 1], [it + 1, it + 2, it + 3]]));
    }
    let mut floor = Draft::new(3);
    floor.add_static(
        [0.0; 3],
        json!({ "type": "mesh", "vertices": vertices, "triangles": triangles }),
    );
    let cylinder = json!({ "type": "cylinder", "half_height": 0.3, "radius": 0.4 });
    for shape in [floor.cube(0.3), ball(0.3), cylinder] {
        for (speed, z) in [(2.0, 0.0), (2.0, 0.61), (12.0, 0.0), (12.0, -0.3)] {
            let mut draft = floor.clone();
            let body = draft.launch([-0.5, 0.3, z], [speed, 0.0, 0.0], slippery(shape.clone()));
            let mut run = Run::new(&draft);
            assert_near(
                run.peak(12.0 / speed, |run| run.body(body).position[1]),
                0.3,
                0.002,
                &draft,
            );
            assert_near(run.body(body).velocity[0], speed, speed / 100.0, &draft);
        }
    }
}
