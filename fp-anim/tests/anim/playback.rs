//! Time, events, windows and root motion within one clip.

use crate::support::{Stage, assert_near, exact};
use fp_anim::{Clip, ClipBuilder};
use fp_math::{Curve, Ease, Fp, Key, Rng, Vec3, fp, vec3};
use glam::{DQuat, DVec3};

const STRIDE: Vec3 = vec3!(1.7, 0, -0.3);
const LAP: [&str; 4] = ["start", "first", "second", "end"];

fn walk() -> ClipBuilder {
    let path = [
        Key::new(fp!(0), vec3!(5, 0, 0)).ease(Ease::InOut),
        Key::new(fp!(3.3), vec3!(5.9, 0.2, 0)).ease(Ease::Out),
        Key::new(fp!(7), vec3!(5, 0, 0) + STRIDE),
    ];
    Clip::builder("walk", fp!(7))
        .root_translation(Curve::new(path).unwrap())
        .event("end", fp!(7))
        .event("first", fp!(2.5))
        .event("second", fp!(2.5))
        .event("start", fp!(0))
}

/// Plays `ticks` ticks' worth at speed 1, at the speeds given, and adds up what comes out.
fn play(mut stage: Stage, ticks: i32, mut speed: impl FnMut() -> Fp) -> (Vec3, Vec<String>) {
    let (mut travel, mut events, mut left) = (Vec3::ZERO, Vec::new(), Fp::from(ticks));
    while left > Fp::ZERO {
        let speed = speed().min(left);
        stage.edit().set_speed(speed).unwrap();
        let animator = stage.step(1);
        travel += animator.root_motion().translation;
        events.extend(animator.events().map(|event| event.name.clone()));
        left -= speed;
    }
    (travel, events)
}

#[test]
fn a_loop_gives_the_same_motion_and_events_at_any_speed_and_rate() {
    let mut rng = Rng::new(3);
    for (frame_rate, tick_rate) in [(60, 60), (24, 60), (30, 7), (1000, 20)] {
        let stage = || Stage::playing(walk().frame_rate(frame_rate).looping(), tick_rate);
        // Seven seconds are as many laps as the clip has frames a second.
        let (ticks, laps) = (7 * tick_rate as i32, frame_rate as usize);
        let expected =
            (STRIDE * laps as i32, LAP.repeat(laps).iter().map(|&it| it.into()).collect());
        for speed in [fp!(0.1), fp!(1), fp!(1.37), fp!(7), fp!(64)] {
            assert_eq!(play(stage(), ticks, || speed), expected, "speed {speed}");
        }
        assert_eq!(play(stage(), ticks, || rng.range(fp!(-1)..fp!(9)).max(Fp::ZERO)), expected);
    }
}

#[test]
fn a_clip_that_plays_once_stops_at_its_end() {
    for speed in [fp!(0.3), fp!(1), fp!(64)] {
        let (travel, events) = play(Stage::playing(walk(), 60), 200, || speed);
        assert_eq!((travel, events), (STRIDE, LAP.map(String::from).to_vec()));
    }
    let mut stage = Stage::playing(walk(), 60);
    assert!(!stage.step(6).is_finished());
    assert!(stage.step(1).is_finished() && stage.get().has_event("end"));
    assert_eq!((stage.step(5).frame(), stage.get().is_finished()), (fp!(7), true));
}

#[test]
fn an_hour_at_an_awkward_rate_does_not_drift() {
    let mut stage = Stage::playing(Clip::builder("long", fp!(100000)).frame_rate(25), 60);
    let layer = stage.step(60 * 3600).layers().next().unwrap();
    assert_eq!((layer.frame, layer.seconds()), (fp!(90000), fp!(3600)));
}

#[test]
fn a_window_is_open_for_its_frames_and_no_speed_skips_it() {
    let open_ticks = |clip: ClipBuilder, speed, ticks| {
        let mut stage = Stage::playing(clip.window("hit", fp!(3)..fp!(6)), 60);
        stage.edit().set_speed(speed).unwrap();
        (0..ticks).filter(|_| stage.step(1).in_window("hit")).collect::<Vec<_>>()
    };
    let jab = || Clip::builder("jab", fp!(10));
    assert_eq!(open_ticks(jab(), fp!(1), 20), [3, 4, 5]);
    assert_eq!(open_ticks(jab(), fp!(0.5), 30), [6, 7, 8, 9, 10, 11]);
    assert_eq!(open_ticks(jab(), fp!(8), 5), [0]);
    assert_eq!(open_ticks(jab().looping(), fp!(1), 20), [3, 4, 5, 13, 14, 15]);
    // 0..7, 7..14, 14..21, 21..28, 28..35, 35..42, 42..49, 49..56, 56..63.
    assert_eq!(open_ticks(jab().looping(), fp!(7), 9), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_turning_loop_walks_the_same_square_at_any_speed() {
    let side = Curve::new([(fp!(0), Vec3::ZERO), (fp!(16), vec3!(2, 0, 0))]).unwrap();
    let turn = Curve::new([(fp!(0), fp!(1)), (fp!(16), fp!(1) + Fp::FRAC_PI_2)]).unwrap();
    let clip = Clip::builder("corner", fp!(16)).looping();
    let clip = clip.root_translation(side).root_turn(Vec3::Y, turn);
    for (speed, ticks) in [(fp!(0.5), 96), (fp!(3), 16), (fp!(24), 2), (fp!(48), 1)] {
        let mut stage = Stage::playing(clip.clone(), 60);
        stage.edit().set_speed(speed).unwrap();
        let (mut position, mut heading) = (DVec3::ZERO, Fp::ZERO);
        for _ in 0..ticks {
            let motion = stage.step(1).root_motion();
            position += DQuat::from_rotation_y(heading.to_f64()) * exact(motion.translation);
            heading += motion.turn;
        }
        // Along x, then -z, then -x.
        assert_near(vec3!(0, 0, -2), position, 0.001);
        assert_eq!(heading, Fp::FRAC_PI_2 * 3);
    }
}
