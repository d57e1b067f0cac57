//! Transitions, parameters, fades and pauses.

use crate::support::Stage;
use fp_math::{Fp, Rng, Vec3, fp};

fn weights(stage: &Stage) -> Vec<(&str, Fp)> {
    stage.get().layers().map(|layer| (layer.clip.name(), layer.weight)).collect()
}

fn jabbing(ticks: u32) -> Stage {
    let mut stage = Stage::fighter();
    stage.edit().trigger("attack").unwrap();
    stage.step(ticks);
    stage
}

#[test]
fn a_move_lasts_its_frames_and_then_returns() {
    let mut stage = jabbing(1);
    assert_eq!((stage.get().state(), stage.get().just_entered()), ("jab", true));
    let it = stage.step(11);
    assert_eq!((it.state(), it.just_entered()), ("jab", false));
    let it = stage.step(1);
    assert_eq!((it.state(), it.frame()), ("idle", fp!(1)));
}

#[test]
fn a_trigger_lasts_one_step_and_cancels_only_in_the_window() {
    for (ticks, frame_after) in [(8, fp!(10)), (9, fp!(2))] {
        let mut stage = jabbing(ticks);
        stage.edit().trigger("attack").unwrap();
        assert_eq!((stage.step(2).frame(), stage.get().flag("attack")), (frame_after, Ok(false)));
    }
}

#[test]
fn the_first_transition_wins_and_one_from_anywhere_does_not_restart_its_target() {
    let mut stage = Stage::fighter();
    stage.edit().trigger("attack").unwrap();
    stage.edit().set_flag("stunned", true).unwrap();
    assert_eq!(stage.step(1).state(), "stun");
    assert!(!stage.step(1).just_entered());
    assert_eq!(weights(&stage), [("idle", Fp::ONE)], "a fade into a still state ends");
    stage.edit().set_flag("stunned", false).unwrap();
    assert_eq!(stage.step(1).state(), "idle");
}

#[test]
fn numbers_choose_states_and_scale_their_speed() {
    let mut stage = jabbing(1);
    stage.edit().set_number("speed", fp!(10)).unwrap();
    assert_eq!(stage.step(9).state(), "jab");
    // 10 × 0.25 × 24 frames a second is a frame a tick.
    let it = stage.step(5);
    assert_eq!((it.state(), it.frame()), ("run", fp!(5)));
    stage.edit().set_number("speed", Fp::MAX).unwrap();
    assert_eq!(stage.step(5).frame(), fp!(1), "5 + 5 × 64 × 0.4, modulo 12");
    stage.edit().set_number("speed", fp!(0.5)).unwrap();
    assert_eq!(stage.step(1).state(), "run");
    stage.edit().set_number("speed", fp!(0.4)).unwrap();
    let it = stage.step(1);
    assert_eq!((it.state(), it.number("speed")), ("idle", Ok(fp!(0.4))));
}

#[test]
fn hit_stop_holds_the_window_and_a_trigger_but_repeats_no_event_or_motion() {
    let mut stage = jabbing(3);
    assert!(stage.get().has_event("swing") && stage.get().root_motion().translation != Vec3::ZERO);
    stage.edit().pause_for(4);
    for _ in 0..4 {
        let it = stage.step(1);
        assert_eq!((it.frame(), it.events().count(), it.in_window("hit")), (fp!(3), 0, false));
        assert_eq!(it.root_motion().translation, Vec3::ZERO);
    }
    assert!(stage.step(6).in_window("cancel"));
    stage.edit().set_paused(true);
    stage.edit().trigger("attack").unwrap();
    assert!(stage.step(100).in_window("cancel") && stage.get().is_paused());
    stage.edit().set_paused(false);
    assert_eq!((stage.step(1).frame(), stage.get().just_entered()), (fp!(1), true));
}

#[test]
fn a_fade_is_linear_and_the_old_clip_plays_on() {
    let mut stage = Stage::fighter();
    stage.step(39);
    stage.edit().cross_fade("jab", fp!(4)).unwrap();
    for tick in 1..4 {
        let weight = Fp::from(tick) / 4;
        assert_eq!(stage.step(1).layers().last().unwrap().frame, Fp::from(tick - 1));
        assert_eq!(weights(&stage), [("jab", weight), ("idle", Fp::ONE - weight)]);
    }
    assert_eq!(stage.get().track_or("damage", fp!(2)), fp!(8));
    stage.step(1);
    assert_eq!(weights(&stage), [("jab", Fp::ONE)]);
}

#[test]
fn interrupting_a_fade_makes_no_jump() {
    let mut stage = Stage::fighter();
    stage.edit().set_number("speed", fp!(1)).unwrap();
    stage.edit().cross_fade("run", fp!(1.6)).unwrap();
    let noise = stage.step(1).track_or("noise", Fp::ZERO);
    assert!(noise.abs_diff_eq(fp!(2), fp!(0.001)));
    stage.edit().cross_fade("jab", fp!(4)).unwrap();
    assert_eq!(stage.get().track_or("noise", Fp::ZERO), noise);
    assert!(stage.step(2).track_or("noise", Fp::ZERO).abs_diff_eq(fp!(1), fp!(0.001)));
}

#[test]
fn weights_add_up_to_one_however_fades_pile_up() {
    let (mut stage, mut rng, mut most_layers) = (Stage::fighter(), Rng::new(5), 0);
    for _ in 0..5000 {
        let state = ["idle", "run", "jab", "stun"][rng.range(0..4)];
        stage.edit().cross_fade(state, rng.range(fp!(0)..fp!(9))).unwrap();
        let weights: Vec<_> = stage.step(rng.range(0..3)).layers().map(|it| it.weight).collect();
        assert_eq!(weights.iter().copied().sum::<Fp>(), Fp::ONE);
        most_layers = most_layers.max(weights.len());
        stage.arena.validate().unwrap();
    }
    assert_eq!(most_layers, 4);
}
