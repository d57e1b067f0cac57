//! Bad definitions and bad calls.

use crate::support::{FIGHTER, Stage, assert_refused};
use fp_anim::{Animators, Bone, Clip, Error, Machine, MachineState, Skeleton};
use fp_arena::{Arena, AssetId};
use fp_math::fp;

/// Text of the fixture, what replaces it, and what the error must say. `'` stands for `"`.
const MISTAKES: &[[&str; 3]] = &[
    ["'to': 'stun'", "'to': 'dizzy'", "transition 0 to 'dizzy': no state is named 'dizzy'"],
    ["'from': ['stun']", "'from': ['nap']", "transition 1 to 'idle': no state is named 'nap'"],
    ["'clip': 'idle'", "'clip': 'rest'", "state 'stun': no clip is named 'rest'"],
    ["'speed_by': 'speed'", "'speed_by': 'stunned'", "no number is named 'stunned'"],
    ["'clear': 'stunned'", "'clear': 'speed'", "no flag or trigger is named 'speed'"],
    ["'in_window': 'cancel'", "'in_window': 'x'", "no window is named 'x'"],
    ["'window': 'hit'", "'window': 'x'", "hitbox 'punch': no window is named 'x'"],
    ["'fade': 2", "'fade': -2", "the fade is -2 frames"],
    ["'after': 10", "'after': 1e9", "`after` is 1000000000 frames"],
    ["'speed': 0.25", "'speed': -1", "state 'run': the speed is -1"],
    ["{ 'name': 'jab' }", "{ 'name': 'run' }", "state 'run' is defined twice"],
    ["['attack']", "['stunned']", "'stunned' is defined twice"],
    ["['speed'],", "['a','b','c','d','e','f','g','h','i'],", "number 'i' passes the limit of 8"],
    ["'frames': 40", "'frames': 0", "clip 'idle': it has 0 frames"],
    ["'frame_rate': 24", "'frame_rate': 0", "clip 'run': its frame rate is 0"],
    ["'frame_rate': 24", "'frame_rate': 29.97", "expected a whole number, not 29.97"],
    ["'at': 2", "'at': 13", "clip 'jab': event 'swing' is at 13, outside 0 to 12"],
    ["'name': 'swing'", "'name': ''", "event names take 1 to 255 bytes"],
    ["'from': 3, 'to': 6", "'from': 6, 'to': 6", "window 'hit' closes at 6"],
    ["'from': 3, 'to': 6", "'from': -1, 'to': 6", "window 'hit' runs from -1 to 6"],
    ["[6, 4]", "[60, 4]", "clip 'jab': track 'damage': a key is at 60"],
    ["[6, 4]", "[2, 4]", "key 1 is at 2, which is not after the key before it at line"],
    ["[[0, 8]]", "[]", "a curve needs at least one key at line"],
    ["[0.3, 0]", "[3e9, 0]", "clip 'jab': root: 3000000000 passes the limit"],
    ["[0.3, 0]", "[0.3]", "expected a point: [x, y] or [x, y, z]"],
    ["[6, 0],", "[6, [0, 0, 0, 0]],", "clip 'jab': bone 'arm': a rotation has length 0"],
    [
        "'name': 'arm', 'rotation'",
        "'name': 'leg', 'rotation'",
        "clip 'jab': no bone is named 'leg'",
    ],
    ["'parent': 'body'", "'parent': 'arm'", "bone 'arm': its parent 'arm' must be listed before"],
    ["'bone': 'arm'", "'bone': 'leg'", "socket 'fist': no bone is named 'leg'"],
    ["'radius': 0.2", "'radius': -0.2", "hitbox 'punch' has radius -0.2"],
    ["'looping'", "'loop\\u001b'", "unknown field `loop\u{fffd}`"],
    ["'frames': 40", "'frames': 40, 'frames': 4", "duplicate field `frames`"],
    ["'version': 1", "'version': 2", "the format is version 2"],
];

#[test]
fn each_mistake_in_a_file_is_named() {
    for mistake in MISTAKES {
        let [good, bad, cause] = mistake.map(|text| text.replace('\'', "\""));
        assert_refused(Machine::from_json(FIGHTER.replacen(&good, &bad, 1)), &cause);
    }
    assert_refused(Machine::from_json("{}"), "at least one state");
}

#[test]
fn limits_are_reached_and_not_passed() {
    let base = || Machine::builder().clip(Clip::builder("a", fp!(1))).state(MachineState::new("a"));
    let triggers =
        |count| (0..count).fold(base(), |it, bit| it.trigger(&format!("t{bit}"))).build();
    let mut stage = Stage::new(triggers(64).unwrap(), 60);
    stage.edit().trigger("t63").unwrap();
    assert_eq!((stage.get().flag("t63"), stage.step(1).flag("t63")), (Ok(true), Ok(false)));
    assert_refused(triggers(65), "limit of 64");

    let chain = |depth: u32| {
        let link = |index: u32| Bone::new(&index.to_string()).parent(&(index - 1).to_string());
        let root = Skeleton::default().bone(Bone::new("0"));
        base().skeleton((1..depth).map(link).fold(root, Skeleton::bone)).build()
    };
    assert!(Stage::new(chain(128).unwrap(), 60).get().bone("127").is_ok());
    assert_refused(chain(129), "limit of 128");
}

#[test]
fn a_bad_call_names_its_cause_and_changes_nothing() {
    let mut stage = Stage::fighter();
    let before = stage.arena.hash();
    assert_refused(stage.edit().play("fly"), "no state is named \"fly\"");
    assert_refused(stage.edit().cross_fade("run", fp!(-1)), "the fade is -1");
    assert_refused(stage.edit().trigger("stunned"), "no trigger is named \"stunned\"");
    assert_refused(stage.edit().set_number("sped", fp!(1)), "no number is named \"sped\"");
    assert_refused(stage.edit().set_speed(fp!(65)), "the speed is 65, not 0 to 64");
    assert_refused(stage.get().socket("toe"), "no socket is named \"toe\"");
    assert_refused(stage.animators.add(&mut stage.arena, AssetId::DANGLING), "not an asset");
    assert_refused(Animators::install(&mut Arena::new(), 0), "the tick rate is 0");
    assert_eq!(stage.arena.hash(), before);

    let Stage { mut arena, animators, id } = stage;
    animators.remove(&mut arena, id).unwrap();
    assert_eq!(animators.remove(&mut arena, id), Err(Error::NoSuchAnimator(id)));
    assert_refused(animators.get_mut(&mut arena, id), "does not exist");
}
