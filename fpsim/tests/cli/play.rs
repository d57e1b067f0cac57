//! `fpsim match`, `fpsim replay` and `fpsim verify`.

use crate::support::Folder;

const SMALL: &str = "match --players 3 --bodies 20 --ticks 150";

#[test]
fn every_player_ends_on_the_reference_hash() {
    for topology in ["authority", "mesh"] {
        let report = &Folder::new().json(&format!("{SMALL} --topology {topology}"))[0];
        assert_eq!(
            report["peer_hashes"].as_array().unwrap(),
            &vec![report["reference_hash"].clone(); 3]
        );
        assert!(
            report["rollbacks"].as_u64() > Some(0) && report["deepest_rollback"].as_u64() > Some(1)
        );
    }
}

#[test]
fn the_seed_decides_the_match_and_the_instruction_set_does_not() {
    let hash =
        |options| Folder::new().json(&format!("{SMALL} {options}"))[0]["reference_hash"].clone();
    assert_eq!(hash("--seed 7"), hash("--seed 7 --simd portable"));
    assert_ne!(hash("--seed 7"), hash("--seed 8"));
}

#[test]
fn a_replay_gives_the_hash_of_its_match() {
    let folder = Folder::new();
    let table = folder.run(&format!("{SMALL} --record a.replay")).stdout;
    let end = &folder.json("replay a.replay")[0];
    assert_eq!(
        (table.matches(end["hash"].as_str().unwrap()).count(), &end["tick"]),
        (4, &150.into())
    );
    assert_eq!(folder.json("replay a.replay --seek 150")[0], *end);
    assert_eq!(folder.json("replay a.replay --seek 70 --save a.world")[0]["tick"], 70);
    folder.refuses("replay a.replay --seek 151", &["ends at tick 150"]);
    folder.refuses("replay a.world", &["a.world", "replay"]);
}

#[test]
fn bad_options_are_named_and_a_dead_link_fails() {
    let folder = Folder::new();
    for (option, word) in [
        ("--players 0", "--players"),
        ("--loss 5", "0 to 1"),
        ("--loss NaN", "0 to 1"),
        ("--rtt-ms -1", "--rtt-ms"),
        ("--game chess", "shove"),
        ("--bodies 999999999", "limit"),
    ] {
        folder.refuses(&format!("match {option}"), &[word]);
    }
    assert_eq!(folder.run(&format!("{SMALL} --loss 1")).status, 1);
}

#[test]
fn verify_reports_each_golden_scene() {
    let scenes = Folder::new().json("verify");
    assert!(scenes.len() >= 10 && scenes.iter().all(|scene| scene["hash"] == scene["expected"]));
}

#[test]
fn a_replay_of_version_1_plays_with_a_note() {
    let folder = Folder::new();
    folder.write("old.replay", include_bytes!("../../../tests/fixtures/version-1-fighter.replay"));
    let ran = folder.run("replay old.replay --json");
    let end = &ran.objects()[0];
    assert_eq!((ran.status, &end["tick"], &end["exact"]), (0, &660.into(), &false.into()));
    assert!(ran.stderr.contains("approximate between keyframes"), "{}", ran.stderr);
    assert!(ran.stderr.contains("the simulation version differs"), "{}", ran.stderr);
}
