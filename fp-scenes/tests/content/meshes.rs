//! A mesh of any fineness bears what lies on it, in a bounded state.

use crate::{
    draft::{Draft, ball, capsule, drafts, with},
    generate::Dice,
    run::{Run, assert_near},
};
use serde_json::{Value, json};

/// Ground 12 m across, as a mesh or a height field.
fn ground(cell: f64, is_field: bool, height: impl Fn(f64, f64) -> f64) -> Draft {
    let (mut draft, columns) = (Draft::new(3), (12.0 / cell) as usize + 1);
    let point = |index: usize| {
        let [x, z] = [index % columns, index / columns].map(|it| it as f64 * cell);
        [x, height(x - 6.0, z - 6.0), z]
    };
    let points: Vec<_> = (0..columns * columns).map(point).collect();
    let cells = (0..columns * (columns - 1)).filter(|it| it % columns < columns - 1);
    let halves = |it| [[it, it + columns, it + 1], [it + 1, it + columns, it + columns + 1]];
    let shape = if is_field {
        let heights: Vec<_> = points.iter().map(|it| it[1]).collect();
        json!({ "type": "height_field", "columns": columns, "cell": cell, "heights": heights })
    } else {
        json!({ "type": "mesh", "vertices": points, "triangles": cells.flat_map(halves).collect::<Vec<_>>() })
    };
    draft.add_static([-6.0, 0.0, -6.0], shape);
    draft
}

/// Each with the height at which it lies on level ground.
fn props(draft: &Draft) -> [(Value, f64); 5] {
    let (disc, lying) = (
        json!({ "type": "cylinder", "half_height": 0.1, "radius": 0.5 }),
        draft.turned(std::f64::consts::FRAC_PI_2),
    );
    [
        (draft.cuboid([0.4, 0.3, 0.7]), 0.3),
        (draft.cuboid([0.9, 0.05, 0.08]), 0.05),
        (disc, 0.1),
        (with(capsule(0.5, 0.2), lying), 0.2),
        (ball(0.4), 0.4),
    ]
}

/// Five of each, in a grid. Returns each one's index and its height at rest.
fn scatter(draft: &mut Draft, dice: &mut Dice) -> Vec<(usize, f64)> {
    let props = props(draft);
    let add = |index: usize| {
        let (shape, height) = props[index % 5].clone();
        let [x, z] = [index % 5, index / 5].map(|it| 2.2 * it as f64 - 4.4 + dice.around(0.1));
        let body =
            draft.add([x, height + 0.5, z], with(shape, json!({ "rolling_resistance": 0.3 })));
        let (sine, cosine) = dice.around(1.6).sin_cos();
        draft.set(body, json!({ "rotation": [0, sine, 0, cosine] }));
        (body, height)
    };
    (0..25).map(add).collect()
}

#[test]
fn props_lie_on_a_level_mesh_as_on_a_floor() {
    for (cell, is_field) in [(3.0, false), (0.4, true), (0.1, false)] {
        let mut draft = ground(cell, is_field, |_, _| 0.0);
        let props = scatter(&mut draft, &mut Dice::new(1));
        let mut run = Run::new(&draft);
        let starts: Vec<_> = props.iter().map(|it| run.body(it.0).position).collect();
        assert!(run.wait(3.0).is_asleep(), "cells of {cell}");
        for ((body, height), [x, _, z]) in props.into_iter().zip(starts) {
            let end = run.body(body).position;
            assert_near(end[1], height, 0.001, &draft);
            assert_near((end[0] - x).hypot(end[2] - z), 0.0, 0.02, &draft);
        }
    }
}

#[test]
fn props_sleep_on_uneven_ground_with_few_contacts_however_fine_it_is() {
    for (seed, cell) in [1.0, 0.4, 0.15, 0.07].into_iter().enumerate() {
        let mut draft = ground(cell, seed % 2 == 0, |x, z| 0.1 * x.sin() * (1.3 * z).cos());
        scatter(&mut draft, &mut Dice::new(seed as u64));
        let mut run = Run::new(&draft);
        let (start, mut most) = (run.energy(), 0);
        for _ in 0..600 {
            let stats = run.step();
            most = most.max(stats.contacts);
            assert!(
                stats.near_pairs <= 2 * 25 && run.energy() <= start,
                "cells of {cell}: {stats:?}"
            );
        }
        // The deepest point, and two in each of four directions.
        assert!(most <= 9 * 25 && run.is_asleep(), "cells of {cell}: {most} contacts");
    }
}

/// A contact that bears a hundred times a body's mass gives 2.5 cm, and there are two in a row.
#[test]
fn a_board_bears_a_load_on_a_mesh_of_any_fineness() {
    for (cell, thickness, ratio) in
        [(0.5, 0.1, 50.0), (0.5, 0.04, 20.0), (0.2, 0.1, 50.0), (3.0, 0.04, 20.0)]
    {
        let mut draft = ground(cell, false, |_, _| 0.0);
        let board =
            draft.add([0.0, thickness / 2.0, 0.0], draft.cuboid([0.6, thickness / 2.0, 0.5]));
        let load = draft.add([0.0, thickness + 0.4, 0.0], draft.cube(0.4));
        draft.set(board, json!({ "mass": 20 }));
        draft.set(load, json!({ "mass": 20.0 * ratio }));
        let mut run = Run::new(&draft);
        assert!(run.wait(10.0).is_asleep(), "cells of {cell}, a board of {thickness}");
        assert_near(run.body(load).position[1], thickness + 0.4, 0.05 * ratio / 100.0, &draft);
    }
}

#[test]
fn cards_stay_on_a_kinematic_surface() {
    for (seed, mut draft) in (0..3).flat_map(|seed| drafts().map(|it| (seed, it))) {
        let (mut dice, speed) = (Dice::new(seed), 1.5 * seed as f64);
        let lift = draft.launch(
            [0.0; 3],
            [0.0, speed, 0.0],
            draft.surface(&[[-60.0, 0.0], [60.0, 0.0]], 20.0),
        );
        draft.set(lift, json!({ "type": "kinematic" }));
        for index in -25..25 {
            let place = [2.0 * f64::from(index), dice.between(1.0, 6.0), 0.0];
            let card = draft.add(place, draft.cuboid([0.1, dice.between(0.005, 0.015), 0.15]));
            draft.set(card, dice.orientation(&draft));
        }
        let mut run = Run::new(&draft);
        let lowest =
            run.wait(3.0).dynamic_bodies().map(|it| it.0.position[1]).fold(f64::MAX, f64::min);
        assert!(lowest > 3.0 * speed, "{lowest} at {speed} m/s in {}D", draft.dimensions);
    }
}
