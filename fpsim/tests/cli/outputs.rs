//! Closed pipes, and outputs that name an input.

use crate::support::Folder;
use std::process::{Command, Stdio};

const SCENE: &str =
    r#"{ "dimensions": 2, "bodies": [{ "shapes": [{ "type": "ball", "radius": 1 }] }] }"#;

/// A folder with a file of each kind that a command reads.
fn inputs() -> Folder {
    let folder = Folder::new();
    folder.write("scene.json", SCENE);
    folder.write("grid.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
    folder.json("run scene.json --ticks 1 --save a.world");
    folder.json("run scene.json --ticks 2 --save b.world");
    folder.json("match --ticks 10 --bodies 0 --record game.replay");
    folder.json("bake grid.map --out grid.nav");
    folder
}

/// The exit status with a standard output whose reader has left.
fn status_unread(folder: &Folder, arguments: &str) -> i32 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fpsim"));
    command.current_dir(folder.path("")).args(arguments.split_whitespace());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    command.stdout(writer).stderr(Stdio::null()).status().unwrap().code().unwrap()
}

#[test]
fn a_closed_standard_output_changes_no_status_and_no_file() {
    let folder = inputs();
    let take_output = || {
        let bytes = std::fs::read(folder.path("out")).ok();
        let _ = std::fs::remove_file(folder.path("out"));
        bytes
    };
    for (command, status) in [
        ("diff a.world b.world", 1),
        ("diff a.world a.world", 0),
        ("run scene.json --ticks 50 --every 1 --save out", 0),
        ("replay game.replay --save out", 0),
        ("match --ticks 10 --bodies 0 --record out", 0),
        ("bake grid.map --out out", 0),
        ("run missing.json", 2),
    ] {
        for command in [command.into(), format!("{command} --json")] {
            let read = (folder.run(&command).status, take_output());
            assert_eq!((read.0, read.1.is_some()), (status, command.contains(" out")), "{command}");
            assert_eq!((status_unread(&folder, &command), take_output()), read, "{command}");
        }
    }
    // With nothing to write or check, it stops instead of stepping for hours.
    assert_eq!(status_unread(&folder, "run pile-2d --ticks 4000000000 --every 1"), 0);
}

#[test]
fn an_input_is_never_replaced_by_another_format() {
    let folder = inputs();
    std::fs::create_dir(folder.path("sub")).unwrap();
    for (input, command) in [
        ("scene.json", "run scene.json --save"),
        ("game.replay", "replay game.replay --save"),
        ("grid.map", "bake grid.map --out"),
        ("grid.map", "bake grid.map --out new.nav --svg"),
        ("grid.nav", "path grid.nav --from 1,1 --to 1,1 --svg"),
        ("grid.nav", "bake grid.map --out grid.nav --svg"),
    ] {
        let before = std::fs::read(folder.path(input)).unwrap();
        let mut names = vec![input.into(), format!("./{input}"), format!("sub/../{input}")];
        #[cfg(unix)]
        {
            let _ = std::fs::remove_file(folder.path("link"));
            std::os::unix::fs::symlink(input, folder.path("link")).unwrap();
            names.push("link".into());
        }
        for name in names {
            folder.refuses(&format!("{command} {name}"), &["would replace", input]);
            assert_eq!(std::fs::read(folder.path(input)).unwrap(), before);
        }
    }
    folder.refuses("bake grid.map --out new --svg ./new", &["would replace"]);
    assert_eq!(folder.json("run a.world --ticks 4 --save a.world")[0]["tick"], 5);
    assert_eq!(folder.json("run a.world --ticks 0")[0]["tick"], 5);
    folder.json("bake grid.nav --out grid.nav");
}
