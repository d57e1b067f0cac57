//! The stored forms.

use crate::support::{FIGHTER, Stage, assert_refused};
use fp_anim::{Clip, Machine};
use fp_arena::Asset;

const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.machine");

fn fighter() -> Machine {
    Machine::from_json(FIGHTER).unwrap()
}

#[test]
fn json_and_bytes_read_back_to_the_same_bits() {
    let machine = fighter();
    assert_eq!(Machine::from_json(machine.to_json()).unwrap(), machine);
    for clip in machine.clips() {
        assert_eq!(&Clip::from_json(clip.to_json()).unwrap(), clip);
        assert_eq!(&Clip::from_bytes(&clip.to_bytes()).unwrap(), clip);
    }
}

#[test]
fn the_bytes_of_version_1_still_load_and_keep_their_hash() {
    assert_eq!(Machine::from_bytes(VERSION_1).unwrap(), fighter());
    assert_eq!(fighter().to_bytes(), VERSION_1);
    assert_refused(Machine::from_bytes(&[&[2], &VERSION_1[1..]].concat()), "version 2");
}

#[test]
fn files_read_the_same_however_an_editor_saved_them() {
    let text = format!("\u{feff}{}", FIGHTER.replace('\n', "\r\n").replace("0.25", "2.5E-1"));
    let text = text.replace(": 24", ": 24.0");
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.clone().into_bytes()] {
        assert_eq!(Machine::from_json(bytes).unwrap(), fighter());
    }
}

#[test]
fn damaged_bytes_are_refused_or_safe_to_play() {
    for place in 0..VERSION_1.len() {
        assert_refused(Machine::from_bytes(&VERSION_1[..place]), "damaged");
        for byte in [0, 1, 0x7f, 0xff] {
            let mut bytes = VERSION_1.to_vec();
            bytes[place] = byte;
            let Ok(machine) = Machine::from_bytes(&bytes) else { continue };
            let mut stage = Stage::new(machine, 60);
            for state in ["run", "jab"] {
                stage.edit().play(state).ok();
                stage.step(5);
                stage.outputs();
            }
            stage.arena.validate().unwrap();
        }
    }
}
