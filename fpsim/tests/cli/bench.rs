//! `fpsim bench`. Times are not judged here.

use crate::support::Folder;

#[test]
fn every_method_restores_and_memcpy_copies_as_much_as_the_arena() {
    let cases = Folder::new().json("bench snapshot --bodies 2000");
    let methods: Vec<_> = cases.iter().map(|case| case["method"].as_str().unwrap()).collect();
    assert_eq!(methods, ["arena", "memcpy", "columns", "boxed", "serde"]);
    assert_eq!(cases[0]["bytes"], cases[1]["bytes"]);
    assert_eq!(cases[2]["bytes"], 2000 * 120);
    Folder::new().refuses("bench snapshot --bodies 0", &["--bodies"]);
}

const METHODS: [&str; 6] = ["full", "tracked", "ideal", "compare", "delta", "compressed"];
const SHORT: &str = "--ticks 12 --depth 4 --block-bytes 256";

#[test]
fn a_scene_a_saved_world_and_a_replay_are_each_measured_by_every_method() {
    let folder = Folder::new();
    folder.json("run pyramid-2d --ticks 5 --save half.world");
    folder.json("match --players 2 --bodies 20 --ticks 60 --record match.replay");
    for source in ["pyramid-2d", "half.world", "match.replay --skip 30"] {
        let cases = folder.json(&format!("bench snapshot {source} {SHORT} --plot cost.svg"));
        let (overall, classes): (Vec<_>, Vec<_>) =
            cases.iter().partition(|it| it["class"].is_null());
        let methods: Vec<_> = overall.iter().map(|case| case["method"].as_str().unwrap()).collect();
        assert_eq!(methods, METHODS, "{source}");
        assert!(overall.iter().all(|case| case["ticks"] == 8 && case["depth"] == 4));
        assert_eq!(classes.iter().map(|it| it["ticks"].as_u64().unwrap()).sum::<u64>(), 6 * 8);
        assert_eq!(overall[0]["copied_bytes"], overall[0]["bytes"]);

        let plot = std::fs::read_to_string(folder.path("cost.svg")).unwrap();
        assert!(plot.starts_with("<svg") && plot.contains("<polyline"));
        std::fs::remove_file(folder.path("cost.svg")).unwrap();
    }
    let table = folder.run(&format!("bench snapshot pyramid-2d {SHORT}")).stdout;
    assert!(METHODS.iter().all(|method| table.contains(method)), "{table}");
}

#[test]
fn a_study_that_cannot_be_made_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.json("match --players 2 --bodies 5 --ticks 30 --record match.replay");
    folder.write("cut.replay", &std::fs::read(folder.path("match.replay")).unwrap()[..12]);
    for (arguments, words) in [
        ("nowhere", &["nowhere", "no such file"][..]),
        ("cut.replay", &["cut.replay"]),
        ("match.replay --skip 999", &["match.replay", "--skip is 999"]),
        ("match.replay --plot match.replay", &["would replace"]),
        ("pyramid-2d --plot missing/cost.svg", &["no such folder"]),
        ("pyramid-2d --ticks 8 --depth 8", &["a ring of 8", "8 played"]),
        ("pyramid-2d --depth 1", &["depth", "not 1"]),
        ("pyramid-2d --block-bytes 100", &["power of two", "not 100"]),
        ("pyramid-2d --bodies 5", &["--bodies"]),
        ("--depth 8", &["SOURCE"]),
    ] {
        folder.refuses(&format!("bench snapshot {arguments}"), words);
    }
}
