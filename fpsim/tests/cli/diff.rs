//! `fpsim diff`.

use crate::support::Folder;
use fp_arena::{Arena, SavedWorld};
use fp_math::{Vec2, vec2};
use serde_json::json;

fn save(folder: &Folder, file: &str, region: &str, wind: Vec2) {
    let mut arena = Arena::new();
    arena.add_value(region, wind).unwrap();
    SavedWorld::new(arena).write(folder.path(file)).unwrap();
}

#[test]
fn names_each_field_and_fails() {
    let folder = Folder::new();
    save(&folder, "a", "wind", vec2!(1.5, 0));
    save(&folder, "b", "wind", vec2!(1.50002, -2));
    let ran = folder.run("diff a b");
    assert_eq!((ran.status, &*ran.stdout), (1, "wind.x: 1.5 != 1.50002\nwind.y: 0 != -2\n"));
    let ran = folder.run("diff a b --json --limit 1");
    assert_eq!(ran.objects(), [json!({ "path": "wind.x", "a": 1.5, "b": 1.50002 })]);
    assert!(ran.stderr.contains("more than 1"));
    assert!(folder.json("diff a a").is_empty());
}

#[test]
fn a_bad_file_is_named() {
    let folder = Folder::new();
    save(&folder, "a", "wind", Vec2::ZERO);
    folder.write("notes.txt", "not a world at all, but long enough to be one");
    folder.refuses("diff a absent.world", &["cannot read absent.world"]);
    folder.refuses("diff notes.txt a", &["notes.txt", "not a saved world"]);
}

#[test]
fn names_cannot_steer_the_terminal() {
    let folder = Folder::new();
    save(&folder, "a", "\x1b[2J", Vec2::ZERO);
    save(&folder, "b", "\x1b[2J", Vec2::ONE);
    assert!(!folder.run("diff a b").stdout.contains('\x1b'));
    folder.refuses("diff a \x1b[2J", &["\\u001b[2J"]);
}
