//! Recorded matches.

use crate::game::{TOPOLOGIES, Tally, ms, plan, run};
use core::time::Duration;
use fp_arena::SIMULATION_VERSION;
use fp_math::Rng;
use fp_rollback::{
    Error, Mismatch, Replay, Settings,
    testing::{MatchReport, Mishap, Topology},
};

fn record(topology: Topology) -> MatchReport {
    let settings = Settings::default().with_keyframe_interval(100);
    plan(2, 330, topology).with_settings(settings).play().unwrap()
}

/// Changes the body of each record, and mends its checksum.
fn rewrite(file: &[u8], mut edit: impl FnMut(u8, &mut [u8])) -> Vec<u8> {
    let (mut file, mut at) = (file.to_vec(), 12);
    while at < file.len() {
        let (kind, low) = (file[at], usize::from(file[at + 1]));
        let long = (at + 3, low % 128 + usize::from(file[at + 2]) * 128);
        let (start, len) = if low < 128 { (at + 2, low) } else { long };
        edit(kind, &mut file[start..start + len]);
        let sum = twox_hash::XxHash3_64::oneshot_with_seed(kind.into(), &file[start..start + len]);
        at = start + len + 4;
        file[at - 4..at].copy_from_slice(&sum.to_le_bytes()[..4]);
    }
    file
}

#[test]
fn seeking_gives_the_states_of_the_straight_run() {
    for topology in TOPOLOGIES {
        let report = record(topology);
        let replay = Replay::from_bytes(&report.replay).unwrap();
        assert_eq!((replay.game(), replay.ticks(), replay.is_complete()), ("tally", 330, true));
        let mut playback = replay.play::<Tally>().unwrap();
        let mut hashes = vec![playback.view().hash()];
        while playback.step().unwrap() {
            hashes.push(playback.view().hash());
        }
        assert_eq!(hashes[330], report.peer_hashes[0]);
        for tick in [0, 250, 99, 100, 101, 330, 1, 329] {
            playback.seek(tick).unwrap();
            assert_eq!((playback.tick(), playback.view().hash()), (tick, hashes[tick as usize]));
        }
        assert!(playback.seek(331).is_err());
    }
}

#[test]
fn a_file_cut_anywhere_plays_up_to_its_last_whole_record() {
    let file = record(Topology::Authority).replay;
    let mut reached = Vec::new();
    for len in 0..file.len() {
        let Ok(replay) = Replay::from_bytes(&file[..len]) else {
            assert!(reached.is_empty(), "only a cut header is refused");
            continue;
        };
        let mut playback = replay.play::<Tally>().unwrap();
        playback.run_to_end().unwrap();
        assert!(!replay.is_complete());
        reached.push(playback.tick());
        let padded = Replay::from_bytes(&[&file[..len], &[0; 4096]].concat()).unwrap();
        assert!(padded.ticks() >= replay.ticks());
    }
    reached.dedup();
    assert_eq!(reached, [0, 60, 100, 160, 200, 260, 300, 330]);
}

#[test]
fn another_simulation_version_plays_and_says_so() {
    let file = rewrite(&record(Topology::Mesh).replay, |kind, body| {
        if kind == 1 {
            body[1 + "tally".len() + 8..][..4].copy_from_slice(&999_u32.to_le_bytes());
        }
    });
    let replay = Replay::from_bytes(&file).unwrap();
    assert_eq!((replay.simulation_version(), replay.ticks(), replay.players()), (999, 330, 2));
    let expected = Mismatch::SimulationVersion { ours: SIMULATION_VERSION, theirs: 999 };
    let refusal = replay.play::<Tally>().unwrap().require_exact().err();
    assert!(matches!(refusal, Some(Error::Incompatible(found)) if found == expected));
    let mut playback = replay.play::<Tally>().unwrap();
    playback.run_to_end().unwrap();
    assert_eq!((playback.is_exact(), playback.differences()), (false, &[expected.to_string()][..]));
}

#[test]
fn no_flipped_bit_passes_for_a_file_that_was_cut_short() {
    let whole = record(Topology::Authority).replay;
    let without_end = &whole[..whole.len() - 17];
    assert!(!Replay::from_bytes(without_end).unwrap().is_complete());
    for file in [&whole[..], without_end, include_bytes!("format-1.replay")] {
        for bit in 0..8 * file.len() {
            let mut flipped = file.to_vec();
            flipped[bit / 8] ^= 1 << (bit % 8);
            // A last byte of zero is what a power cut may leave.
            let is_refused = Replay::from_bytes(&flipped).is_err();
            assert!(is_refused || flipped.ends_with(&[0]), "bit {bit} of {}", 8 * file.len());
        }
    }
    let error = Replay::from_bytes(include_bytes!("wrong-length.replay")).unwrap_err();
    assert_eq!(error.to_string(), "the replay is damaged at byte 102: a record's length is wrong");
}

#[test]
fn a_wrong_hash_is_found_at_its_tick() {
    let file = rewrite(&record(Topology::Relay).replay, |kind, body| {
        body[1] ^= u8::from(kind == 3 && body[0] == 90);
    });
    let replay = Replay::from_bytes(&file).unwrap();
    let error = replay.play::<Tally>().unwrap().run_to_end().unwrap_err();
    assert!(matches!(error, Error::ReplayDiverged { tick: 90, .. }), "{error}");
}

#[test]
fn damage_is_refused_or_safe_to_play() {
    let mut file = record(Topology::Authority).replay;
    let mut refused = 0;
    for seed in crate::random::seeds(500) {
        let mut rng = Rng::new(seed);
        let mutated = rewrite(&file, |kind, body| {
            if kind != 1 && rng.range(0..10) == 0 {
                body[rng.range(0..body.len() as u32) as usize] = rng.next_u32() as u8;
            }
        });
        let result = Replay::from_bytes(&mutated).and_then(|replay| {
            let mut playback = replay.play::<Tally>()?;
            playback.seek(replay.ticks() / 2).and_then(|()| playback.run_to_end())
        });
        refused += u32::from(result.is_err());
    }
    assert!(refused > 0);
    file[20] ^= 1;
    let error = Replay::from_bytes(&file).unwrap_err().to_string();
    assert_eq!(error, "the replay is damaged at byte 12: a checksum is wrong");
}

#[test]
fn a_client_that_missed_a_stretch_records_around_it() {
    let plan = plan(2, 600, Topology::Authority)
        .with_settings(Settings::default().with_record(true))
        .with_mishap(1, Mishap::Outage(ms(2000)..ms(6000)));
    let mut simulation = plan.start().unwrap();
    run(&mut simulation, 0, Duration::MAX);
    let replay = Replay::from_bytes(&simulation.session_mut(1).take_replay_bytes()).unwrap();
    let (mut playback, mut steps) = (replay.play::<Tally>().unwrap(), 0);
    while playback.step().unwrap() {
        steps += 1;
    }
    assert!(steps < 400);
    assert_eq!(playback.view().hash(), simulation.finish().unwrap().reference_hash);
}

#[test]
fn a_file_of_the_first_format_still_opens() {
    let replay = Replay::from_bytes(include_bytes!("format-1.replay")).unwrap();
    assert_eq!((replay.game(), replay.ticks(), replay.tick_rate()), ("tally", 330, 60));
    assert_eq!((replay.game_version(), replay.players(), replay.is_complete()), (1, 2, true));
    // The game uses nothing that a later simulation version changes.
    let file = rewrite(include_bytes!("format-1.replay"), |kind, body| {
        if kind == 1 {
            body[1 + "tally".len() + 8..][..4].copy_from_slice(&SIMULATION_VERSION.to_le_bytes());
        }
    });
    Replay::from_bytes(&file).unwrap().play::<Tally>().unwrap().run_to_end().unwrap();
}

/// A client recorded it, so it has what the other lacks: commands, a seat that changes its status,
/// and a jump to the authority's state.
#[test]
fn a_clients_file_of_the_first_format_still_plays() {
    let replay = Replay::from_bytes(include_bytes!("format-1-client.replay")).unwrap();
    assert_eq!((replay.ticks(), replay.is_complete()), (400, true));
    let (mut playback, mut steps) = (replay.play::<Tally>().unwrap(), 0);
    while playback.step().unwrap() {
        steps += 1;
    }
    assert!(steps < 300, "{steps}");
    let (game, view) = (playback.game(), playback.view());
    assert_eq!((&view[game.commands], playback.tick()), (&[7, 9][..], 400));
    assert!(view[game.players][1].absent_ticks > 0);
    // The game uses no engine, so it comes to the very hash that the file ends with.
    let file = include_bytes!("format-1-client.replay");
    assert_eq!(view.hash().to_le_bytes(), file[file.len() - 12..file.len() - 4]);
    [30, 400].into_iter().for_each(|tick| playback.seek(tick).unwrap());
}
