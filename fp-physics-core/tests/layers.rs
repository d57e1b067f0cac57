//! Each folder of `src` uses only the layers before it.

use std::{fs, path::Path};

const LAYERS: [&str; 7] =
    ["foundation", "geometry", "state", "collision", "dynamics", "step", "interface"];

/// The Rust files below a folder, each as its path from there and its text without comments.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            found.extend(
                sources(&path).into_iter().map(|(it, code)| (format!("{name}/{it}"), code)),
            );
        } else if name.ends_with(".rs") {
            let text = fs::read_to_string(path).unwrap();
            let lines = text.lines().map(|line| line.split("//").next().unwrap());
            found.push((name, lines.collect::<Vec<_>>().join("\n")));
        }
    }
    found
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
}

/// The first segment of each path that starts at the crate's root, in a module this deep.
fn roots(code: &str, depth: usize) -> Vec<&str> {
    let mut roots = Vec::new();
    for start in ["crate::".into(), "super::".repeat(depth)] {
        for (at, _) in code.match_indices(&start).filter(|(at, _)| !code[..*at].ends_with('$')) {
            let (rest, mut nesting) = (&code[at + start.len()..], 0);
            for (at, letter) in rest.char_indices() {
                nesting += i32::from(letter == '{') - i32::from(letter == '}');
                if nesting == 0 {
                    break;
                } else if nesting == 1 && matches!(letter, '{' | ',') {
                    roots.push(first_word(&rest[at + 1..]));
                }
            }
            roots.push(first_word(rest));
        }
    }
    roots.retain(|root| !root.is_empty());
    roots
}

#[test]
fn no_layer_imports_a_later_one() {
    for (path, code) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let Some((folder, _)) = path.split_once('/') else {
            assert_eq!(path, "lib.rs", "every file belongs to a layer");
            continue;
        };
        let rank = LAYERS.iter().position(|&it| it == folder).expect("every folder is a layer");
        let depth = path.matches('/').count() + usize::from(!path.ends_with("/mod.rs"));
        for root in roots(&code, depth) {
            assert!(LAYERS[..=rank].contains(&root), "{path} uses `crate::{root}`");
        }
        // A method needs no import, so one that a later layer added could be called from below.
        for header in code.lines().filter(|line| line.starts_with("impl")) {
            let is_states = [" Editor<", " Store<"].iter().any(|it| header.contains(it));
            assert!(!is_states || folder == "state", "{path} has `{header}`");
        }
    }
}

#[test]
fn every_way_to_name_a_layer_is_seen() {
    let code = "use crate::{a::{x, y},\n b, c::z,\n}; crate::d::f(); super::super::e::G; super::h";
    assert_eq!(roots(code, 2), ["a", "b", "c", "d", "e"]);
}
