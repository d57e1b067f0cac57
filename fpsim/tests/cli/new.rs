//! `fpsim new`. That the game builds, passes its tests and plays is checked by `.ci/new-game`.

use crate::support::Folder;

#[test]
fn it_fills_in_the_template_and_replaces_nothing() {
    let folder = Folder::new();
    assert_eq!(folder.json("new my-game --git https://host/engine")[0]["name"], "my-game");
    let read = |file: &str| std::fs::read_to_string(folder.path("my-game").join(file)).unwrap();
    assert!(read("Cargo.toml").contains(r#"fp-math = { git = "https://host/engine" }"#));
    assert!(read("README.md").starts_with("# my-game") && read("golden.txt").contains("bout-2"));

    folder.write("my-game/src/lib.rs", "mine");
    folder.refuses("new my-game --git https://host/engine", &["my-game", "exists"]);
    assert_eq!(read("src/lib.rs"), "mine");
    folder.refuses("new 2fast --git https://host/engine", &["2fast", "a letter"]);
    folder.refuses("new other --git ../engine", &["--git", "file://"]);
    assert!(!folder.path("other").exists());
}
