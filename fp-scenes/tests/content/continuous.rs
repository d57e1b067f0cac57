//! Nothing passes through the ground, and seeing to that does no harm.

use crate::{
    draft::{Draft, ball, capsule, drafts, with},
    generate::Dice,
    run::{Run, assert_near},
};
use serde_json::json;
use std::f64::consts::FRAC_PI_2;

#[test]
fn thin_props_come_to_rest_on_a_chain_or_a_mesh() {
    for mut draft in drafts() {
        let points: Vec<_> = (-40..=40).map(|it| [f64::from(it) * 2.5, 0.0]).collect();
        draft.add_static([0.0; 3], draft.surface(&points, 100.0));
        let (board, plank, card) = ([0.8, 0.02, 0.4], [0.5, 0.02, 0.1], [0.045, 0.001, 0.03]);
        let props =
            [draft.cuboid(board), draft.cuboid(plank), draft.cuboid(card), capsule(0.6, 0.01)];
        let mut dice = Dice::new(1);
        for index in 0..200 {
            let place = [dice.around(20.0), dice.between(1.0, 12.0), dice.around(20.0)];
            let body = draft
                .add(place, with(props[index % 4].clone(), json!({ "filter": { "group": -1 } })));
            draft.set(body, dice.orientation(&draft));
            draft.set(body, dice.spin(&draft, [0.0, 3.0, 40.0][index % 3]));
        }
        let mut run = Run::new(&draft);
        run.watch(6.0, |run| assert!(run.dynamic_bodies().all(|(it, _)| it.position[1] > 0.0)));
        assert!(run.dynamic_bodies().all(|(it, _)| it.velocity[1].abs() < 0.5));
    }
}

#[test]
fn a_bat_carries_a_ball_along() {
    for (is_bullet, speed) in [(true, 10.0), (false, 10.0), (true, 100.0), (false, 100.0)] {
        for mut draft in drafts() {
            draft.set_gravity(0.0);
            let bat =
                draft.launch([-1.0, 0.0, 0.0], [speed, 0.0, 0.0], draft.cuboid([0.05, 1.0, 1.0]));
            draft.set(bat, json!({ "type": "kinematic" }));
            let struck = draft.add([0.0; 3], ball(0.1));
            draft.set(struck, json!({ "bullet": is_bullet }));
            let struck = Run::new(&draft).wait(0.5).body(struck);
            assert_near(struck.position[0], speed / 2.0 - 0.85, 0.01, &draft);
        }
    }
}

#[test]
fn a_flipper_sends_a_ball_off_ahead_of_it() {
    for (phase, mut draft) in (0..10).flat_map(|phase| drafts().map(|it| (f64::from(phase), it))) {
        draft.set_gravity(0.0);
        let blade = with(
            draft.cuboid([0.5, 0.03, 0.2]),
            json!({ "offset": draft.vector([0.5, 0.0, 0.0]) }),
        );
        let flipper = draft.add([0.0; 3], blade);
        let spin = if draft.is_3d() { json!([0, 0, 25]) } else { json!(25) };
        draft.set(
            flipper,
            with(
                json!({ "type": "kinematic", "angular_velocity": spin }),
                draft.turned(-0.6 - 0.04 * phase),
            ),
        );
        let struck = draft.add([0.7, 0.0, 0.0], ball(0.04));
        draft.set(struck, json!({ "bullet": true }));
        // The blade moves at 17.5 m/s there, and goes on pushing as the ball slides outward.
        assert_near(Run::new(&draft).wait(0.2).body(struck).velocity[1], 20.0, 4.0, &draft);
    }
}

fn car(draft: &mut Draft, x: f64, speed: f64) -> usize {
    let chassis = draft.launch([x, 0.8, 0.0], [speed, 0.0, 0.0], draft.cuboid([2.0, 0.3, 0.8]));
    draft.set(chassis, json!({ "mass": 400 }));
    let sides: &[f64] = if draft.is_3d() { &[-0.9, 0.9] } else { &[0.0] };
    for hub in
        [-1.4, 1.4].into_iter().flat_map(|along| sides.iter().map(move |&z| [x + along, 0.4, z]))
    {
        let wheel = draft.launch(hub, [speed, 0.0, 0.0], ball(0.4));
        draft.set(wheel, json!({ "mass": 20 }));
        let spring = json!({ "hertz": 6, "damping_ratio": 2 });
        let (anchor, axis) = (draft.vector(hub), draft.vector([0.0, 1.0, 0.0]));
        draft.join([chassis, wheel], json!({ "type": "wheel", "anchor": anchor, "axis": axis, "spring": spring, "limits": [-0.2, 0.2] }));
    }
    chassis
}

#[test]
fn wheels_stay_on_their_axes_up_a_ramp() {
    for (speed, mut draft) in
        [20.0, 33.0, 45.0].into_iter().flat_map(|speed| drafts().map(|it| (speed, it)))
    {
        let ramp = [[-20.0, 0.0], [20.0, 0.0], [30.0, 2.0], [40.0, 6.0], [400.0, 6.0]];
        draft.add_static([0.0; 3], draft.surface(&ramp, 50.0));
        let chassis = car(&mut draft, 0.0, speed);
        let mut run = Run::new(&draft);
        assert_near(run.peak(3.0, Run::widest_gap), 0.0, 0.05, &draft);
        assert!(run.body(chassis).position[0] > 35.0);
    }
}

#[test]
fn cars_that_meet_head_on_barely_overlap() {
    for (phase, mut draft) in (0..8).flat_map(|phase| drafts().map(|it| (f64::from(phase), it))) {
        draft.add_floor();
        let cars = [car(&mut draft, -6.0, 20.0), car(&mut draft, 6.0 + 0.09 * phase, -20.0)];
        let overlap =
            |run: &Run| 4.0 - (run.body(cars[1]).position[0] - run.body(cars[0]).position[0]);
        // Each car's wheels hand on a sixth of its momentum, over two sub-steps.
        assert_near(
            Run::new(&draft).peak(1.0, overlap),
            0.0,
            2.0 * 20.0 / 6.0 * 2.0 / 240.0,
            &draft,
        );
    }
}

#[test]
fn a_flipper_does_not_pass_through_a_ball_that_is_no_bullet() {
    for (rate, place) in (0..24).map(|it| (15.0 + f64::from(it), 0.25 + 0.02 * f64::from(it))) {
        for mut draft in drafts() {
            draft.set_gravity(0.0);
            let blade = with(
                draft.cuboid([0.5, 0.03, 0.3]),
                json!({ "offset": draft.vector([0.5, 0.0, 0.0]) }),
            );
            let flipper = draft.add([0.0; 3], blade);
            let spin = if draft.is_3d() { json!([0.0, 0.0, rate]) } else { json!(rate) };
            draft.set(flipper, json!({ "type": "kinematic", "angular_velocity": spin }));
            let struck = draft.add([place, 0.15, 0.0], ball(0.05));
            let mut run = Run::new(&draft);
            for tick in 1..=12 {
                run.step();
                let (sine, cosine) = (rate * f64::from(tick) / 60.0).sin_cos();
                let [x, y, _] = run.body(struck).position;
                assert!(x.hypot(y) > 1.0 || y * cosine - x * sine > 0.03, "{}", draft.file);
            }
        }
    }
}

#[test]
fn a_motor_that_snaps_a_flipper_from_rest_sends_a_bullet_off() {
    let cases = [0.02, 0.3].into_iter().flat_map(|mass| [20, 40].map(|rate| (mass, rate)));
    for ((mass, rate), place) in cases.flat_map(|it| (0..24).map(move |place| (it, place))) {
        for mut draft in drafts() {
            let post = draft.add_static([-1.0, 0.0, 0.0], ball(0.1));
            let flipper = draft.add([0.5, 0.0, 0.0], capsule(0.5, 0.06));
            draft.set(flipper, with(draft.turned(FRAC_PI_2), json!({ "mass": mass })));
            let motor = json!({ "speed": rate, "max_force": 500 });
            let mut hinge = json!({ "type": "revolute", "anchor": draft.vector([0.0; 3]), "limits": [0, 1.5], "motor": motor });
            if draft.is_3d() {
                hinge["axis"] = json!([0, 0, 1]);
            }
            draft.join([post, flipper], hinge);
            let radius = [0.05, 0.16][place % 2];
            let start =
                [0.5 + 0.2 * (place % 3) as f64, radius + 0.08 + 0.04 * (place / 6) as f64, 0.0];
            let struck = draft.launch(start, [0.0, -5.0, 0.0], ball(radius));
            draft.set(struck, json!({ "bullet": true, "mass": 0.08 }));
            let rise = Run::new(&draft).wait(0.2).body(struck).velocity[1];
            assert!(rise > 0.0, "{rise} m/s: {}", draft.file);
        }
    }
}

#[test]
fn a_thin_flipper_meets_a_ball_at_any_phase() {
    let cases =
        [30.0, 50.0, 70.0].into_iter().flat_map(|rate| [0.0, 10.0, 30.0].map(|it| (rate, it)));
    for ((rate, fall), phase) in cases.flat_map(|it| (0..20).map(move |phase| (it, phase))) {
        for mut draft in drafts() {
            draft.set_gravity(0.0);
            let angle = 0.15 + 0.04 * f64::from(phase);
            let offset = json!({ "offset": draft.vector([0.5, 0.0, 0.0]) });
            let flipper = draft.add([0.0; 3], with(draft.cuboid([0.5, 0.025, 0.2]), offset));
            let spin = if draft.is_3d() { json!([0, 0, rate]) } else { json!(rate) };
            let motion = json!({ "type": "kinematic", "angular_velocity": spin });
            draft.set(flipper, with(motion, draft.turned(-angle)));
            let struck =
                draft.launch([0.7, fall * angle / rate, 0.0], [0.0, -fall, 0.0], ball(0.05));
            let rise = Run::new(&draft).wait((angle + 1.6) / rate).body(struck).velocity[1];
            assert!(rise > 0.0, "{rise} m/s: {}", draft.file);
        }
    }
}

#[test]
fn a_kinematic_mesh_or_chain_sweeps_up_what_is_in_its_way() {
    for (speed, phase) in
        [6.0, 10.0, 40.0].into_iter().flat_map(|it| (0..10).map(move |phase| (it, phase)))
    {
        for (is_turning, mut draft) in
            [false, true].into_iter().flat_map(|it| drafts().map(|draft| (it, draft)))
        {
            draft.set_gravity(0.0);
            let sheet =
                draft.add([0.0; 3], draft.surface(&[[0.0, 0.0], [4.0, 0.0], [9.0, 0.0]], 1.0));
            let rate = speed / 5.0;
            let motion = match (is_turning, draft.is_3d()) {
                (false, _) => json!({ "velocity": draft.vector([0.0, speed, 0.0]) }),
                (true, false) => json!({ "angular_velocity": rate }),
                (true, true) => json!({ "angular_velocity": [0.0, 0.0, rate] }),
            };
            draft.set(sheet, with(motion, json!({ "type": "kinematic" })));
            let body = draft.add([5.0, 1.0 + f64::from(phase) * speed / 600.0, 0.1], ball(0.05));
            let top = Run::new(&draft).peak(0.5, |run| run.body(body).speed());
            assert!(top > 0.95 * speed, "{top} m/s: {}", draft.file);
        }
    }
}
