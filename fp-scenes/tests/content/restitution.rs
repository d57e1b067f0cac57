//! A bounce gives back e² of the energy, however many contacts share it.

use crate::{
    draft::{Draft, ball, drafts, with},
    generate::Dice,
    run::{Run, assert_near},
};
use serde_json::{Value, json};

fn bouncy(shape: Value, restitution: f64) -> Value {
    with(shape, json!({ "restitution": restitution }))
}

/// Each has its top at y = 0.
const GROUNDS: [fn(&mut Draft); 4] = [
    |draft| _ = draft.add_floor(),
    |draft| {
        let points: Vec<_> = (-4..=4).map(|it| [f64::from(it) / 2.0, 0.0]).collect();
        draft.add_static([0.0; 3], draft.surface(&points, 2.0));
    },
    |draft| {
        (-4..4).for_each(|it| {
            _ = draft.add_static(
                [f64::from(it) / 2.0 + 0.37, -0.25, 0.0],
                draft.cuboid([0.25, 0.25, 2.0]),
            )
        })
    },
    |draft| {
        draft.add_static([0.0, -2.0, 0.0], draft.cuboid([9.0, 1.0, 9.0]));
        draft.add([0.13, -0.5, 0.0], draft.cuboid([1.0, 0.5, 1.0]));
    },
];

#[test]
fn a_drop_comes_back_to_e_squared_of_its_height() {
    for (restitution, height) in
        [(1.0, 4.0), (0.8, 0.5), (0.5, 1.37), (0.5, 30.0), (0.3, 4.1), (1.5, 1.0)]
    {
        for (ground, is_round) in GROUNDS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            for mut draft in drafts() {
                ground(&mut draft);
                let shape = if is_round { ball(0.6) } else { draft.cube(0.6) };
                let body = draft.add([0.13, height + 0.6, 0.0], bouncy(shape, restitution));
                let (mut run, fall) = (Run::new(&draft), (height / 5.0).sqrt());
                let top = run
                    .wait(fall + 0.05)
                    .peak(1.3 * fall * restitution, |run| run.body(body).position[1] - 0.6);
                let expected = height * restitution * restitution;
                assert_near(top, expected, 0.03 * expected, &draft);
            }
        }
    }
}

#[test]
fn a_crate_bounces_straight_off_a_post() {
    for (half, mut draft) in [0.1, 0.02].into_iter().flat_map(|half| drafts().map(|it| (half, it)))
    {
        draft.add_static([0.0, -0.25, 0.0], draft.cuboid([half, 0.25, half]));
        let body = draft.add([0.0, 4.6, 0.0], bouncy(draft.cube(0.6), 1.0));
        let body = Run::new(&draft).wait(1.0).body(body);
        // It leaves at 8.94 m/s, 0.89 s in or at the end of that tick.
        assert_near(body.velocity[1], 8.0, 0.2, &draft);
        assert_near(body.velocity[0].hypot(body.velocity[2]) + body.spin, 0.0, 0.02, &draft);
    }
}

#[test]
fn a_level_drop_rests_where_it_fell() {
    for (ground, mut draft) in
        GROUNDS[..3].iter().flat_map(|ground| drafts().map(|it| (ground, it)))
    {
        ground(&mut draft);
        let body = draft.add([0.0, 4.6, 0.0], bouncy(draft.cube(0.6), 0.5));
        let body = Run::new(&draft).wait(6.0).body(body);
        assert!(body.is_asleep);
        assert_near(body.position[0].hypot(body.position[2]), 0.0, 0.02, &draft);
    }
}

#[test]
fn an_elastic_ball_bounces_as_high_after_an_hour() {
    for mut draft in drafts() {
        draft.add_floor();
        let body = draft.add([0.0, 1.25, 0.0], bouncy(ball(0.25), 1.0));
        let top = Run::new(&draft).wait(3600.0).peak(2.0, |run| run.body(body).position[1]);
        assert_near(top, 1.25, 0.03, &draft);
    }
}

fn elastic(shape: Value) -> Value {
    with(shape, json!({ "restitution": 1, "friction": 0 }))
}

/// Its floor is at y = 0.
fn add_elastic_room(draft: &mut Draft, width: f64) {
    for (axis, side) in (0..draft.dimensions).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let (mut place, mut half) = ([0.0, width / 2.0, 0.0], [width / 2.0 + 2.0; 3]);
        (place[axis], half[axis]) = (place[axis] + side * (width / 2.0 + 1.0), 1.0);
        draft.add_static(place, elastic(draft.cuboid(half)));
    }
}

fn assert_keeps_energy_for_an_hour(draft: &Draft) {
    let mut run = Run::new(draft);
    let start = run.energy();
    assert_near(run.peak(3600.0, |run| (run.energy() - start).abs()), 0.0, 0.05 * start, draft);
}

#[test]
fn an_elastic_box_tumbles_in_a_room_for_an_hour() {
    for mut draft in drafts() {
        add_elastic_room(&mut draft, 10.0);
        let shape = elastic(draft.cuboid([0.3, 0.2, 0.25]));
        let body = draft.launch([-4.0, 5.0, 0.0], [2.0, 3.0, 1.0], shape);
        draft.set(body, draft.turned(0.3));
        assert_keeps_energy_for_an_hour(&draft);
    }
}

#[test]
fn elastic_bodies_keep_their_energy_in_a_room_for_an_hour() {
    for (count, gravity) in [(1, 10.0), (8, 10.0), (8, 0.0)] {
        for mut draft in drafts() {
            let mut dice = Dice::new(count);
            draft.set_gravity(gravity);
            add_elastic_room(&mut draft, 10.0);
            for index in 0..count {
                let shape = if index % 2 == 0 { draft.cuboid([0.3, 0.2, 0.25]) } else { ball(0.4) };
                let (place, velocity) =
                    ([index as f64 - 4.0, 5.0, 0.0], [(); 3].map(|()| dice.around(6.0)));
                let body = draft.launch(place, velocity, elastic(shape));
                draft.set(body, with(draft.turned(0.3), json!({ "mass": 1 })));
            }
            assert_keeps_energy_for_an_hour(&draft);
        }
    }
}

/// Eight bodies of 1, 10 and 100 kg in a room 4 m across, where the heavy often pin the light.
fn crowded_room(mut draft: Draft, seed: u64, shape: impl Fn(&Draft, usize) -> Value) -> Draft {
    let mut dice = Dice::new(seed);
    add_elastic_room(&mut draft, 4.0);
    for index in 0..8 {
        let place = [0.9 * (index % 4) as f64 - 1.35, 1.5 + (index / 4) as f64, 0.0];
        let velocity = [(); 3].map(|()| dice.around(6.0));
        let body = draft.launch(place, velocity, elastic(shape(&draft, index)));
        draft.set(body, with(draft.turned(0.3), json!({ "mass": ([1, 10, 100][index % 3]) })));
    }
    draft
}

#[test]
fn elastic_balls_of_unequal_masses_keep_their_energy_for_an_hour() {
    for draft in drafts() {
        assert_keeps_energy_for_an_hour(&crowded_room(draft, 0, |_, _| ball(0.3)));
    }
}

/// Two balls of 1 kg lie in a row between a wall and one of 100 kg, which another of 100 kg strikes.
#[test]
fn light_balls_that_a_heavy_blow_pins_in_a_corner_gain_no_energy() {
    for (seed, mut draft) in (0..250).flat_map(|seed| drafts().map(|it| (seed, it))) {
        let mut dice = Dice::new(seed);
        let mut about = |value: f64, spread: f64| value + dice.around(spread) * seed.min(1) as f64;
        add_elastic_room(&mut draft, 4.0);
        for (place, velocity, mass) in [
            ([-0.061, 0.626], [about(8.934, 6.0), about(-5.714, 4.0)], 100),
            ([1.1, 0.3], [about(-29.236, 30.0), 0.013], 1),
            ([about(0.464, 0.03), 0.3], [-0.01, 0.0], 100),
            ([1.7, 0.3], [0.0, 0.041], 1),
        ] {
            let [place, velocity] = [place, velocity].map(|[x, y]| [x, y, 0.0]);
            let body = draft.launch(place, velocity, elastic(ball(0.3)));
            draft.set(body, json!({ "mass": mass }));
        }
        let mut run = Run::new(&draft);
        let start = run.energy();
        let peak = run.peak(0.25, Run::energy);
        assert!(peak < 1.05 * start, "{peak} J from {start}: {}", draft.file);
    }
}

/// Unlike balls alone, they lose some energy.
#[test]
fn elastic_boxes_among_balls_of_unequal_masses_never_run_away() {
    for (seed, draft) in (0..4).flat_map(|seed| drafts().map(|it| (seed, it))) {
        let shape = |draft: &Draft, index: usize| [draft.cube(0.25), ball(0.3)][index % 2].clone();
        let draft = crowded_room(draft, seed, shape);
        let mut run = Run::new(&draft);
        let start = run.energy();
        assert_near(run.peak(300.0, Run::energy), start, 0.05 * start, &draft);
    }
}

#[test]
fn equal_elastic_balls_trade_their_speeds() {
    for (speed, mut draft) in
        [2.0, 20.0, 200.0].into_iter().flat_map(|speed| drafts().map(|it| (speed, it)))
    {
        draft.set_gravity(0.0);
        let cue = draft.launch([-1.03, 0.0, 0.0], [speed, 0.0, 0.0], bouncy(ball(0.03), 1.0));
        let struck = draft.add([0.0; 3], bouncy(ball(0.03), 1.0));
        let mut run = Run::new(&draft);
        assert_near(run.wait(1.0).body(cue).velocity[0], 0.0, speed / 100.0, &draft);
        assert_near(run.body(struck).velocity[0], speed, speed / 100.0, &draft);
    }
}

/// A rod of 1 m swings down from the level onto a peg. Two thirds of the way along, its hinge feels nothing.
#[test]
fn a_hinged_rod_bounces_back_to_e_squared_of_its_height_and_never_higher() {
    let cases = [0.25, 0.5, 0.67, 0.95].into_iter().flat_map(|it| [0.5, 0.8, 1.0].map(|e| (it, e)));
    for ((along, restitution), mut draft) in cases.flat_map(|it| drafts().map(|draft| (it, draft)))
    {
        let peg = draft.add_static([-0.13, 0.5 - along, 0.0], ball(0.1));
        let shape = bouncy(elastic(draft.cuboid([0.5, 0.03, 0.03])), restitution);
        let rod = draft.add([0.5, 0.5, 0.0], shape);
        draft.join(
            [peg, rod],
            with(draft.pin([0.0, 0.5, 0.0]), json!({ "collide_connected": true })),
        );
        let (mut run, expected) = (Run::new(&draft), 0.5 * restitution * restitution);
        let top = run.wait(0.55).peak(0.8, |run| run.body(rod).position[1]);
        assert_near(top, expected, 0.03 * expected, &draft);
        assert!(
            run.peak(300.0, |run| run.body(rod).position[1]) < 1.03 * expected,
            "{}",
            draft.file
        );
    }
}

#[test]
fn a_load_on_a_bouncy_foot_comes_back_to_e_squared_of_its_height() {
    let cases =
        ["weld", "distance", "pin"].into_iter().flat_map(|it| [1, 10, 100].map(|mass| (it, mass)));
    for ((kind, mass), mut draft) in cases.flat_map(|it| drafts().map(|draft| (it, draft))) {
        draft.add_floor();
        let foot = draft.add([0.0, 2.2, 0.0], bouncy(ball(0.2), 0.8));
        let load = draft.add([0.0, 2.8, 0.0], draft.cube(0.2));
        draft.set(foot, json!({ "mass": 1 }));
        draft.set(load, json!({ "mass": mass }));
        let anchors = [2.2, 2.8].map(|y| draft.vector([0.0, y, 0.0]));
        let joint = match kind {
            "weld" => json!({ "type": kind, "anchor": anchors[0] }),
            "distance" => json!({ "type": kind, "anchors": anchors }),
            _ => draft.pin([0.0, 2.2, 0.0]),
        };
        draft.join([foot, load], joint);
        let top = Run::new(&draft).wait(0.7).peak(0.7, |run| run.body(load).position[1] - 0.8);
        assert_near(top, 1.28, 0.03 * 1.28, &draft);
    }
}

/// Whatever the gap at which the last tick leaves it, friction has no slip to stop.
#[test]
fn a_ball_whose_spin_matches_its_speed_keeps_both_through_a_bounce() {
    for (phase, mut draft) in (0..20).flat_map(|it| drafts().map(|draft| (f64::from(it), draft))) {
        draft.add_floor();
        let start = [0.0, 0.3 + 0.004 * phase, 0.0];
        let body = draft.launch(start, [2.0, -4.0, 0.0], bouncy(ball(0.05), 0.9));
        let spin = if draft.is_3d() { json!([0, 0, -40]) } else { json!(-40) };
        draft.set(body, json!({ "angular_velocity": spin }));
        assert_near(Run::new(&draft).wait(0.2).body(body).velocity[0], 2.0, 0.02, &draft);
    }
}

/// Balls that slide along the floor meet three at a time, and at the walls.
#[test]
fn a_row_of_elastic_balls_on_the_floor_keeps_its_energy_for_an_hour() {
    for mut draft in drafts() {
        add_elastic_room(&mut draft, 10.0);
        for (x, speed) in [(-3.0, 9.0), (-1.0, -2.3), (0.5, 0.1), (3.0, -6.1)] {
            draft.launch([x, 0.8, 0.0], [speed, 0.0, 0.0], elastic(ball(0.8)));
        }
        assert_keeps_energy_for_an_hour(&draft);
    }
}

/// The blow that the first ball takes passes to the wall through contacts, which must not repeat it.
#[test]
fn a_ball_pinned_against_another_gains_no_energy() {
    for (speed, start) in (0..40).map(|it| (5.0 + f64::from(it), 3.0 + 0.037 * f64::from(it))) {
        for mut draft in drafts() {
            draft.set_gravity(0.0);
            draft.add_static([-1.0, 0.0, 0.0], elastic(draft.cube(1.0)));
            draft.add([0.3, 0.0, 0.0], elastic(ball(0.3)));
            draft.add([0.9, 0.0, 0.0], elastic(ball(0.3)));
            draft.launch([start, 0.3, 0.0], [-speed, 0.0, 0.0], elastic(ball(0.3)));
            let mut run = Run::new(&draft);
            let energy = run.energy();
            assert_near(run.peak(1.0, Run::energy), energy, 0.03 * energy, &draft);
        }
    }
}

#[test]
fn a_box_that_lands_level_never_spins() {
    for (height, restitution) in
        (1..=10).flat_map(|it| [0.0, 0.1, 0.3].map(|e| (0.1 * f64::from(it), e)))
    {
        for mut draft in drafts() {
            draft.add_floor();
            let shape = bouncy(draft.cuboid([0.3, 0.1, 0.2]), restitution);
            let body = draft.add([0.0, 0.1 + height, 0.0], shape);
            assert_near(Run::new(&draft).peak(1.5, |it| it.body(body).spin), 0.0, 0.002, &draft);
        }
    }
}

/// A sweep ends up to 1.25 mm deep, which turns the normal of a 60° cut by 2.3°.
#[test]
fn a_pool_ball_leaves_along_the_line_of_centres_and_a_near_miss_leaves_it_be() {
    const RADIUS: f64 = 0.0286;
    for (speed, phase) in
        [1.5, 4.0, 20.0].into_iter().flat_map(|it| (0..12).map(move |phase| (it, phase)))
    {
        for (sine, mut draft) in
            [0.5, 0.866, 1.05, 1.3].into_iter().flat_map(|it| drafts().map(|draft| (it, draft)))
        {
            draft.set_gravity(0.0);
            let shape = with(bouncy(ball(RADIUS), 1.0), json!({ "friction": 0 }));
            let start = [-0.5 - f64::from(phase) * speed / 720.0, 2.0 * RADIUS * sine, 0.0];
            draft.launch(start, [speed, 0.0, 0.0], shape.clone());
            let struck = draft.add([0.0; 3], shape);
            let [x, y, _] = Run::new(&draft).wait(0.6).body(struck).velocity;
            if sine < 1.0 {
                assert_near((-y).atan2(x).to_degrees(), f64::asin(sine).to_degrees(), 3.0, &draft);
            } else {
                assert_eq!([x, y], [0.0; 2], "{}", draft.file);
            }
        }
    }
}

/// Only the push out of an overlap, of 3 m/s at most, can send it back.
#[test]
fn a_heavy_body_that_pins_a_light_one_to_a_wall_does_not_bounce_off() {
    let cases =
        [1, 20, 80, 400].into_iter().flat_map(|mass| [8.0, 15.0, 40.0].map(|it| (mass, it)));
    for ((mass, speed), room) in cases.flat_map(|it| [0.0, 0.1, 1.0].map(|room| (it, room))) {
        for mut draft in drafts() {
            draft.set_gravity(0.0);
            draft.add_static([1.0 + room, 0.0, 0.0], draft.cuboid([0.5, 3.0, 3.0]));
            let pinned = draft.add([0.0; 3], draft.cube(0.5));
            draft.set(pinned, json!({ "mass": mass }));
            let ram =
                draft.launch([-3.6, 0.0, 0.0], [speed, 0.0, 0.0], draft.cuboid([2.0, 0.5, 0.9]));
            draft.set(ram, json!({ "mass": 1200 }));
            let back = Run::new(&draft).peak(1.0, |it| -it.body(ram).velocity[0]);
            assert!(back <= 3.0, "{back} m/s: {}", draft.file);
        }
    }
}

/// Each ball hands on (1 + e) / 2 of its speed.
#[test]
fn a_blow_runs_through_a_row_of_balls_and_only_the_last_leaves() {
    let cases = [1.0, 0.95].into_iter().flat_map(|e| [0.0, 0.001].map(|gap| (e, gap)));
    for ((restitution, gap), speed) in cases.flat_map(|it| [2.0, 9.0].map(|speed| (it, speed))) {
        for mut draft in drafts() {
            draft.set_gravity(0.0);
            let shape = bouncy(ball(0.05), restitution);
            let mut row = vec![draft.launch([-0.53, 0.0, 0.0], [speed, 0.0, 0.0], shape.clone())];
            let place = |index: u32| [f64::from(index) * (0.1 + gap), 0.0, 0.0];
            row.extend((0..4).map(|it| draft.add(place(it), shape.clone())));
            let mut run = Run::new(&draft);
            let last = run.wait(0.5).body(row[4]).velocity[0];
            assert_near(last, speed * (0.5 + restitution / 2.0).powi(4), 0.03 * speed, &draft);
            for &ball in &row[..4] {
                assert_near(run.body(ball).velocity[0], 0.0, 0.03 * speed, &draft);
            }
        }
    }
}

/// The cue ball stops at the apex, which then meets two balls at 30° and so goes back at a fifth of the speed.
/// The cue ball takes that over. Had the rack been one lump, it would go back at over half.
#[test]
fn a_pool_break_is_symmetric_and_keeps_its_energy() {
    const RADIUS: f64 = 0.0286;
    for mut draft in drafts() {
        draft.set_gravity(0.0);
        let cue = draft.launch([-0.5, 0.0, 0.0], [8.0, 0.0, 0.0], elastic(ball(RADIUS)));
        let mut add_row = |row: u32| -> Vec<_> {
            let x = f64::from(row) * 3f64.sqrt() * RADIUS;
            let y = |place: u32| (2.0 * f64::from(place) - f64::from(row)) * RADIUS;
            (0..=row).map(|it| draft.add([x, y(it), 0.0], elastic(ball(RADIUS)))).collect()
        };
        let rows: Vec<_> = (0..5).map(&mut add_row).collect();
        let mut run = Run::new(&draft);
        let energy = run.energy();
        assert_near(run.wait(0.3).energy(), energy, 0.03 * energy, &draft);
        assert_near(run.body(cue).velocity[0], -1.6, 0.25, &draft);
        for (&left, &right) in rows.iter().flat_map(|row| row.iter().zip(row.iter().rev())) {
            let [left, right] = [left, right].map(|it| run.body(it).velocity);
            assert_near((left[0] - right[0]).hypot(left[1] + right[1]), 0.0, 0.08, &draft);
        }
    }
}

#[test]
fn a_ball_dropped_on_top_of_another_gains_no_energy() {
    let cases = [1, 3, 10, 100].into_iter().flat_map(|mass| [0.5, 0.9].map(|e| (mass, e)));
    for ((mass, restitution), phase) in cases.flat_map(|it| (0..40).map(move |phase| (it, phase))) {
        for mut draft in drafts() {
            draft.add_floor();
            let (height, gap) = (3.5 + 0.015 * f64::from(phase / 4), 0.02 * f64::from(phase % 4));
            for (y, mass) in [(height, 1), (height + 0.4 + gap, mass)] {
                let body = draft.add([0.0, y, 0.0], bouncy(ball(0.2), restitution));
                draft.set(body, json!({ "mass": mass }));
            }
            let mut run = Run::new(&draft);
            let energy = run.energy();
            assert_near(run.peak(3.0, Run::energy), energy, 0.03 * energy, &draft);
        }
    }
}
