//! Nets, loops, ropes and ragdolls stay calm and closed.

use crate::{
    draft::{Draft, Vector, ball, capsule, drafts, with},
    generate::Dice,
    run::{Run, assert_near, distance},
};
use serde_json::{Value, json};

fn apart(shape: Value) -> Value {
    with(shape, json!({ "filter": { "group": -1 } }))
}

fn midpoint(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|axis| (a[axis] + b[axis]) / 2.0)
}

/// Bodies of 1 kg at these places, each pinned to the last halfway between them.
fn string(draft: &mut Draft, places: &[Vector], shape: &Value) -> Vec<usize> {
    let bodies: Vec<_> = places.iter().map(|&place| draft.add(place, shape.clone())).collect();
    bodies.iter().for_each(|&body| draft.set(body, json!({ "mass": 1 })));
    for (pair, places) in bodies.windows(2).zip(places.windows(2)) {
        draft.join([pair[0], pair[1]], draft.pin(midpoint(places[0], places[1])));
    }
    bodies
}

/// Balls a metre apart, hung from the top row.
fn net(draft: &mut Draft, side: usize) {
    draft.file["sleep"] = json!(false);
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let [x, y] = [column as f64, -(row as f64)];
        let body = draft.add([x, y, 0.0], apart(ball(0.4)));
        if row == 0 {
            draft.set(body, json!({ "type": "static" }));
            continue;
        }
        draft.join([body - side, body], draft.pin([x, y + 0.5, 0.0]));
        if column > 0 {
            draft.join([body - 1, body], draft.pin([x - 0.5, y, 0.0]));
        }
    }
}

#[test]
fn a_net_at_rest_stays_at_rest() {
    for (side, seconds) in [(5, 20.0), (30, 6.0)] {
        for mut draft in drafts() {
            net(&mut draft, side);
            let mut run = Run::new(&draft);
            assert_near(run.peak(seconds, Run::top_speed), 0.0, 1.0, &draft);
            assert_near(run.top_speed(), 0.0, 0.01, &draft);
        }
    }
}

#[test]
fn a_net_of_ten_thousand_stays_calm() {
    let mut draft = Draft::new(2);
    net(&mut draft, 100);
    let mut run = Run::new(&draft);
    // The top joints bear 100 balls each and give 1 cm, so the net sags by 0.5 m. Let go at once, it
    // bobs by as much, at up to √(10 × 0.5) m/s.
    run.wait(3.0);
    assert_near(run.peak(1.0, Run::widest_gap), 0.0, 0.02, &draft);
    assert_near(run.top_speed(), 0.0, 2.3, &draft);
}

#[test]
fn a_dropped_ring_lands_no_faster_than_it_fell() {
    for mut draft in drafts() {
        draft.add_floor();
        let corners =
            [[0.676, 2.916, 0.0], [-0.209, 3.383, 0.0], [-0.676, 2.498, 0.0], [0.209, 2.032, 0.0]];
        let shape = draft.cube(0.05);
        let ring = string(&mut draft, &corners, &shape);
        draft.join([ring[3], ring[0]], draft.pin(midpoint(corners[3], corners[0])));
        assert_near(Run::new(&draft).peak(10.0, Run::top_speed), 0.0, 15.0, &draft);
    }
}

/// Each anchor is 12, or 30, radii of gyration from its bead.
#[test]
fn a_string_of_beads_swings_and_gains_no_energy() {
    for half in [0.05, 0.02] {
        for mut draft in drafts() {
            let places: Vec<_> = (0..12).map(|it| [f64::from(it), 20.0, 0.0]).collect();
            let shape = draft.cube(half);
            let beads = string(&mut draft, &places, &shape);
            draft.set(beads[0], json!({ "type": "static" }));
            let mut run = Run::new(&draft);
            let start = run.energy();
            run.watch(20.0, |run| {
                assert_near(run.top_speed(), 0.0, 45.0, &draft);
                assert_near(run.widest_gap(), 0.0, 0.05, &draft);
                assert!(run.energy() < start + 5.0, "{} from {start}", run.energy());
            });
        }
    }
}

#[test]
fn a_wrecking_ball_stays_on_its_chain() {
    // The gaps of Box2D and Box3D at 100:1, from the `stability` program. At 1,000:1 theirs pass 2 m.
    for (mass, gaps) in [(100.0, [0.0908, 0.0726]), (1000.0, [0.35; 2])] {
        for (mut draft, widest) in drafts().into_iter().zip(gaps) {
            let places: Vec<_> = (0..=20).map(|it| [f64::from(it), 0.0, 0.0]).collect();
            let shape = apart(draft.cuboid([0.5, 0.125, 0.125]));
            let links = string(&mut draft, &places, &shape);
            draft.set(links[0], json!({ "type": "static" }));
            draft.set(links[20], json!({ "mass": mass, "shapes": [apart(ball(1.0))] }));
            Run::new(&draft).watch(20.0, |run| {
                assert_near(run.widest_gap(), 0.0, widest, &draft);
                // A fall of 10 cm.
                assert!(run.energy() < mass, "{}", run.energy());
            });
        }
    }
}

/// A joint is tethered once it is 20 cm open on any axis, so it can be √3 times that.
#[test]
fn a_load_that_a_short_chain_cannot_bear_stays_on_it() {
    for (count, pitch) in [(5, 0.5), (10, 0.5), (20, 0.2), (10, 0.1)] {
        for mut draft in drafts() {
            let places: Vec<_> = (0..=count).map(|it| [pitch * f64::from(it), 0.0, 0.0]).collect();
            let shape = apart(draft.cuboid([0.5, 0.125, 0.125].map(|it| it * pitch)));
            let links = string(&mut draft, &places, &shape);
            draft.set(links[0], json!({ "type": "static" }));
            let velocity = draft.vector([0.0, 0.0, 0.5]);
            let load =
                json!({ "mass": 1000, "shapes": [apart(ball(pitch))], "velocity": velocity });
            draft.set(links[links.len() - 1], load);
            Run::new(&draft).watch(15.0, |run| {
                assert_near(run.widest_gap(), 0.0, 0.35, &draft);
                // The sideways speed, and a fall of 10 cm.
                assert!(run.energy() < 1125.0, "{}", run.energy());
            });
        }
    }
}

/// Each gives 0.07 mm under the weight of the link, and twice that under a load that is let go at once.
#[test]
fn a_rope_or_a_limit_bears_a_thousand_times_its_link() {
    for (is_rope, mut draft) in
        [true, false].into_iter().flat_map(|it| drafts().map(|draft| (it, draft)))
    {
        let [top, link, load] = [0.0, -1.0, -2.0].map(|y| draft.add([0.0, y, 0.0], ball(0.2)));
        draft.set(top, json!({ "type": "static" }));
        draft.set(link, json!({ "mass": 1 }));
        draft.set(load, json!({ "mass": 1000 }));
        let [above, at, below] = [0.0, -1.0, -2.0].map(|y| draft.vector([0.0, y, 0.0]));
        let joint = match is_rope {
            true => json!({ "type": "rope", "anchors": [above, at] }),
            false => json!({ "type": "prismatic", "anchor": at, "axis": at, "limits": [-1, 0] }),
        };
        draft.join([top, link], joint);
        draft.join([link, load], json!({ "type": "distance", "anchors": [at, below] }));
        let drop = Run::new(&draft).peak(10.0, |run| -1.0 - run.body(link).position[1]);
        assert_near(drop, 0.0, 0.14, &draft);
    }
}

/// The bound is the widest gap of Box2D and of Box3D, from the `stability` program.
#[test]
fn a_cable_of_limited_hinges_that_is_held_out_level_stays_closed() {
    for mut draft in drafts() {
        let shape = apart(draft.cuboid([0.15, 0.04, 0.04]));
        let links: Vec<_> =
            (0..=15).map(|it| draft.add([0.3 * f64::from(it), 0.0, 0.0], shape.clone())).collect();
        draft.set(links[0], json!({ "type": "static" }));
        for (pair, link) in links.windows(2).zip(0..) {
            let anchor = draft.vector([0.3 * f64::from(link) + 0.15, 0.0, 0.0]);
            let mut hinge =
                json!({ "type": "revolute", "anchor": anchor, "limits": [-0.05, 0.05] });
            if draft.is_3d() {
                hinge["axis"] = json!([0, 0, 1]);
            }
            draft.join([pair[0], pair[1]], hinge);
        }
        assert_near(Run::new(&draft).peak(10.0, Run::widest_gap), 0.0, 0.023, &draft);
    }
}

/// The spring starts at its rest length, so all that it ever holds has come from the rod.
#[test]
fn a_rod_that_tumbles_on_a_spring_gains_no_energy() {
    let mut dice = Dice::new(2);
    for mut draft in (0..12).flat_map(|_| drafts()) {
        let top = draft.add_static([0.0, 30.0, 0.0], ball(0.1));
        let rod = draft.add([1.0, 28.0, 0.0], apart(draft.cuboid([1.0, 0.05, 0.05])));
        draft.set(rod, with(json!({ "mass": 1 }), dice.spin(&draft, 20.0)));
        let anchors = [30.0, 28.0].map(|y| draft.vector([0.0, y, 0.0]));
        let spring = json!({ "hertz": dice.between(0.5, 5.0), "damping_ratio": 0 });
        draft.join([top, rod], json!({ "type": "distance", "anchors": anchors, "spring": spring }));
        let mut run = Run::new(&draft);
        // As the laws allow: 5% of its motion, and a fall of 1 cm.
        let most = run.energy() + 0.05 * run.body(rod).kinetic_energy() + 0.1;
        assert!(run.peak(20.0, Run::energy) < most, "{}", draft.file);
    }
}

/// 70 kg, upright, with limits and so much friction in every joint.
fn ragdoll(draft: &mut Draft, height: f64, velocity: Vector, torque: u32) {
    // Its parent, its centre, its half length and radius, its mass, and the height of its joint.
    let mut bones = vec![
        (0, [0.0, 1.0], [0.04, 0.13], 12.0, 0.0),
        (0, [0.0, 1.32], [0.1, 0.14], 22.0, 1.13),
        (1, [0.0, 1.68], [0.02, 0.1], 5.0, 1.55),
    ];
    for side in [-1.0, 1.0] {
        let first = bones.len();
        bones.extend([
            (0, [0.1 * side, 0.7], [0.14, 0.07], 8.0, 0.9),
            (first, [0.1 * side, 0.27], [0.17, 0.05], 4.0, 0.49),
            (1, [0.22 * side, 1.32], [0.11, 0.045], 2.0, 1.47),
            (first + 2, [0.22 * side, 1.0], [0.13, 0.04], 1.5, 1.17),
        ]);
    }
    let first = draft.file["bodies"].as_array().unwrap().len();
    for (parent, [x, y], [half, radius], mass, joint) in bones {
        let bone = draft.launch([x, y + height, 0.0], velocity, apart(capsule(half, radius)));
        draft.set(bone, json!({ "mass": mass }));
        if bone > first {
            let mut pin =
                with(draft.pin([x, joint + height, 0.0]), json!({ "limits": [-0.8, 0.8] }));
            if torque > 0 {
                pin["motor"] = json!({ "speed": 0, "max_force": torque });
            }
            if draft.is_3d() {
                pin = with(pin, json!({ "axis": [0, 1, 0], "swing_limit": 1 }));
            }
            draft.join([first + parent, bone], pin);
        }
    }
}

/// Its joints are stiffened before it sleeps. The slope is a quarter of what friction can hold.
#[test]
fn a_ragdoll_that_has_come_to_rest_on_a_slope_stays_there() {
    for (throw, mut draft) in (0..8).flat_map(|throw| drafts().map(|it| (f64::from(throw), it))) {
        let slope: Vec<_> = (-20..=20).map(|it| [f64::from(it), -0.15 * f64::from(it)]).collect();
        draft.add_static([0.0; 3], draft.surface(&slope, 20.0));
        ragdoll(&mut draft, 0.5 + 0.13 * throw, [-1.0 - throw / 2.0, 0.0, 1.0], 1);
        let mut run = Run::new(&draft);
        let rest = run.wait(4.0).body(1).position;
        assert_near(distance(run.wait(6.0).body(1).position, rest), 0.0, 0.1, &draft);
        assert!(run.is_asleep(), "{}", draft.file);
    }
}

#[test]
fn a_ragdoll_sleeps_alike_if_joints_keep_its_bones_from_colliding() {
    for (throw, mut draft) in (0..8).flat_map(|throw| drafts().map(|it| (f64::from(throw), it))) {
        draft.add_floor();
        ragdoll(&mut draft, 0.5 + 0.13 * throw, [2.0 + throw, 0.0, 1.0], 0);
        for bones in (1..=11).flat_map(|first| (1..first).map(move |second| [first, second])) {
            draft.join(bones, json!({ "type": "ignore" }));
        }
        assert!(Run::new(&draft).wait(10.0).is_asleep(), "{}", draft.file);
    }
}

#[test]
fn a_ragdoll_thrown_at_40_metres_a_second_holds_together_and_sleeps() {
    for (throw, torque) in (0..16).flat_map(|throw| [(throw, 0), (throw, 1)]) {
        for mut draft in drafts() {
            draft.add_floor();
            draft.add_static([7.0, 10.0, 0.0], draft.cuboid([1.0, 20.0, 50.0]));
            let (sine, cosine) = (0.1 * f64::from(throw)).sin_cos();
            ragdoll(
                &mut draft,
                1.0 + 0.13 * f64::from(throw),
                [39.6 * cosine, -39.6 * sine, 5.6],
                torque,
            );
            let mut run = Run::new(&draft);
            // The time counts from its landing, for those with friction from the throw.
            while torque == 0 && run.dynamic_bodies().all(|it| it.0.position[1] > 0.3) {
                assert_near(run.peak(0.1, Run::widest_gap), 0.0, 0.1, &draft);
            }
            assert_near(run.peak(10.0, Run::widest_gap), 0.0, 0.1, &draft);
            assert!(run.is_asleep(), "throw {throw} with {torque} N m in {}D", draft.dimensions);
        }
    }
}

#[test]
fn a_heavy_load_on_a_light_welded_arm_gains_no_energy() {
    for mass in [10, 30, 100] {
        for mut draft in drafts() {
            let [wall, arm, load] =
                [0.0, 1.0, 2.0].map(|x| draft.add([x, 0.0, 0.0], apart(draft.cube(0.4))));
            draft.set(wall, json!({ "type": "static" }));
            draft.set(arm, json!({ "mass": 1 }));
            draft.set(load, json!({ "mass": mass }));
            for (bodies, x) in [([wall, arm], 0.5), ([arm, load], 1.5)] {
                draft
                    .join(bodies, json!({ "type": "weld", "anchor": draft.vector([x, 0.0, 0.0]) }));
            }
            let mut run = Run::new(&draft);
            // Let go at rest, it never swings back above where it began.
            assert!(run.peak(20.0, Run::energy) < 0.01 * f64::from(mass), "{mass} kg");
        }
    }
}

/// The damping of a ragdoll's limbs must not reach a swing.
#[test]
fn a_pendulum_on_a_resting_stand_swings_on() {
    for mut draft in drafts() {
        draft.add_floor();
        let stand = draft.add([0.0, 2.0, 0.0], apart(draft.cube(2.0)));
        let bob = draft.add([0.5, 2.0, 0.0], apart(ball(0.1)));
        draft.join([stand, bob], with(draft.pin([0.0, 3.0, 0.0]), json!({ "limits": [-2, 2] })));
        let reach = Run::new(&draft).wait(10.0).peak(3.0, |run| run.body(bob).position[0]);
        assert_near(reach, 0.5, 0.05, &draft);
    }
}
