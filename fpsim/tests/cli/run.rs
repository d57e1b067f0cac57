//! `fpsim run`.

use crate::support::Folder;
use serde_json::Value;

const DROP: &str = r#"{ "dimensions": 2, "bodies": [
    { "type": "static", "position": [0, -1], "shapes": [{ "type": "box", "half_extents": [9, 1] }] },
    { "name": "ball", "position": [1, 20], "shapes": [{ "type": "ball", "radius": 0.5 }] }
] }"#;

fn with_scene(scene: &str) -> Folder {
    let folder = Folder::new();
    folder.write("scene.json", scene);
    folder
}

fn near(value: &Value, expected: f64, tolerance: f64) -> bool {
    (value.as_f64().unwrap() - expected).abs() <= tolerance
}

#[test]
fn a_ball_falls_lands_and_sleeps() {
    let lines = with_scene(DROP).json("run scene.json --ticks 300 --every 60");
    let ticks: Vec<_> = lines.iter().map(|line| line["tick"].as_u64().unwrap()).collect();
    assert_eq!(ticks, [60, 120, 180, 240, 300]);
    let (falling, resting) = (&lines[0]["bodies"]["ball"], &lines[4]["bodies"]["ball"]);
    assert!(
        near(&falling["velocity"][1], -10.0, 0.01) && near(&falling["position"][1], 15.0, 0.05)
    );
    assert!(near(&resting["position"][1], 0.5, 0.01) && resting["asleep"] == true, "{resting}");
}

#[test]
fn a_saved_world_goes_on_as_an_unbroken_run() {
    let folder = Folder::new();
    for scene in ["hills-2d", "hills-3d"] {
        folder.json(&format!("run {scene} --ticks 50 --save half.world"));
        let resumed = &folder.json("run half.world --ticks 40 --save resumed.world")[0];
        let unbroken = &folder.json(&format!("run {scene} --ticks 90 --save unbroken.world"))[0];
        assert!(["tick", "hash", "bodies"].iter().all(|key| resumed[key] == unbroken[key]));
        assert!(folder.json("diff resumed.world unbroken.world").is_empty());
        assert!(folder.run("diff half.world unbroken.world").stdout.contains("bodies[1]"));
    }
}

#[test]
fn options_that_must_not_matter_do_not() {
    let folder = Folder::new();
    let hash =
        |options| folder.json(&format!("run shapes-2d --ticks 60 {options}"))[0]["hash"].clone();
    let plain = hash("");
    for options in ["--rollback 8", "--simd portable"] {
        assert_eq!(hash(options), plain, "{options}");
    }
}

#[test]
fn threads_change_no_hash_in_a_world_large_enough_to_use_them() {
    let hash = |threads| {
        Folder::new().json(&format!("run pile-2d --ticks 60 --threads {threads}"))[0]["hash"]
            .clone()
    };
    assert_eq!(hash(3), hash(1));
}

#[test]
fn bad_input_is_named() {
    with_scene(&DROP.replace("0.5", "-1"))
        .refuses("run scene.json", &["scene.json", "bodies[1].shapes[0]", "ball", "radius"]);
    let folder = with_scene(DROP);
    folder.refuses("run nothing", &["nothing", "pyramid-2d"]);
    folder.refuses("run scene.json --simd sse9", &["sse9"]);
    folder.refuses("run scene.json --every 0", &["--every"]);
    folder.refuses("run scene.json --ticks 4000000000 --save absent/a.world", &["absent/a.world"]);
    folder.json("run scene.json --ticks 0 --save a.world");
    let saved = std::fs::read(folder.path("a.world")).unwrap();
    folder.write("a.world", &saved[..saved.len() / 2]);
    folder.refuses("run a.world", &["a.world", "cut short"]);
}
