//! Snapshots, saved worlds, and state from a peer.

use crate::support::{FIGHTER, Stage, assert_refused};
use fp_anim::{Animators, Machine};
use fp_arena::{Arena, SavedWorld};
use fp_math::{Rng, fp};

/// A tick with an input that depends on the seed alone.
fn tick(stage: &mut Stage, seed: u64) -> (String, u64) {
    let (mut rng, mut animator) = (Rng::new(seed), stage.edit());
    match rng.range(0..24) {
        0 | 1 => animator.trigger("attack").unwrap(),
        2..=5 => animator.set_number("speed", rng.range(fp!(-5)..fp!(30))).unwrap(),
        6 => animator.set_speed(rng.range(fp!(0)..fp!(3))).unwrap(),
        7 => animator.pause_for(rng.range(0..4)),
        other => animator.set_flag("stunned", other == 8).unwrap(),
    }
    stage.step(1);
    (stage.outputs(), stage.arena.hash())
}

#[test]
fn wrong_predictions_leave_no_trace() {
    let (mut straight, mut predicting) = (Stage::fighter(), Stage::fighter());
    let mut seen = String::new();
    for now in 0..1500 {
        let (confirmed, outputs) = (predicting.arena.snapshot(), predicting.outputs());
        (0..now % 8).for_each(|ahead| drop(tick(&mut predicting, 1_000_000 + now * 8 + ahead)));
        predicting.arena.restore(&confirmed).unwrap();
        assert_eq!(predicting.outputs(), outputs);
        let expected = tick(&mut straight, now);
        assert_eq!(tick(&mut predicting, now), expected);
        seen += &expected.0;
    }
    assert!(["left", "right", "swing", "punch", "stun"].iter().all(|name| seen.contains(name)));
}

#[test]
fn a_saved_world_carries_its_machine_and_goes_on() {
    let mut stage = Stage::fighter();
    (0..50).for_each(|now| drop(tick(&mut stage, now)));
    let file = SavedWorld::new(&stage.arena).to_bytes().unwrap();

    let mut arena = Arena::new();
    Animators::install(&mut arena, 60).unwrap();
    arena.load(&SavedWorld::from_bytes(&file).unwrap()).unwrap();
    let mut loaded =
        Stage { animators: Animators::find(arena.view()).unwrap(), arena, id: stage.id };
    (50..200).for_each(|now| assert_eq!(tick(&mut loaded, now), tick(&mut stage, now)));
}

#[test]
fn a_snapshot_of_another_machine_is_refused_by_name() {
    let retimed = Machine::from_json(FIGHTER.replace("\"at\": 2", "\"at\": 1")).unwrap();
    let snapshot = Stage::new(retimed, 60).arena.snapshot();
    assert_refused(Stage::fighter().arena.restore(&snapshot), "\"machine\"");
}

#[test]
fn damaged_state_is_refused_or_safe_to_step() {
    let mut stage = Stage::fighter();
    stage.edit().cross_fade("run", fp!(9)).unwrap();
    stage.edit().trigger("attack").unwrap();
    stage.step(3);
    stage.edit().cross_fade("jab", fp!(9)).unwrap();
    stage.step(4);
    let (good, mut refusals) = (stage.arena.state_bytes().to_vec(), String::new());
    for bit in 0..good.len() * 8 {
        let mut bytes = good.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match stage.arena.restore_bytes(&bytes) {
            Err(error) => refusals += &error.to_string(),
            Ok(()) if stage.animators.get(stage.arena.view(), stage.id).is_ok() => {
                stage.outputs();
                (0..3).for_each(|now| drop(tick(&mut stage, now)));
                stage.arena.validate().unwrap();
            }
            Ok(()) => stage.animators.step(&mut stage.arena),
        }
    }
    for cause in ["tick rate", "speed", "in state", "outside its clip", "cross-fade"] {
        assert!(refusals.contains(cause), "{cause}");
    }
}
