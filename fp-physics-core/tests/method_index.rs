//! Each dimension's front page lists every method in concrete types. This writes the lists from the
//! source, and fails if they were out of date.

use std::{collections::BTreeMap, fs, path::Path};

/// In the order of the page.
const TYPES: [&str; 19] = [
    "World",
    "Physics",
    "Settings",
    "Body",
    "BodyRef",
    "BodyMut",
    "Shape",
    "ShapeRef",
    "ShapeMut",
    "Joint",
    "JointRef",
    "JointMut",
    "ContactRef",
    "PendingContact",
    "Mover",
    "Vehicle",
    "Wheel",
    "Explosion",
    "Pose",
];

fn sources(folder: &Path, texts: &mut Vec<String>) {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        match path.is_dir() {
            true => sources(&path, texts),
            false => texts.push(fs::read_to_string(path).unwrap()),
        }
    }
}

/// A signature on one line, as a user of one dimension's crate would write it.
fn concrete(signature: &str, dimensions: usize) -> String {
    let [vector, rotation, angular, aabb] = match dimensions {
        2 => ["Vec2", "Rot2", "Fp", "Aabb2"],
        _ => ["Vec3", "Quat", "Vec3", "Aabb3"],
    };
    let line = signature
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace("( ", "(")
        .replace(", )", ")");
    let line = line.split(" + use<").next().unwrap_or_default().replace("<D, S, ", "<");
    let replacements = [
        ("<S::Vector, S::Rotation>", ""),
        ("Option<S::Vector>", &format!("Option<{vector}>")),
        ("= S::Vector>", &format!("= {vector}>")),
        ("<S::Vector>", ""),
        ("S::Vector", vector),
        ("S::Rotation", rotation),
        ("S::Angular", angular),
        ("S::Aabb", aabb),
        ("<D, S>", ""),
        (", D, S>", ">"),
        ("(mut ", "("),
        (", mut ", ", "),
        ("Nearest<CastHit>", "Result<Option<Hit<CastHit>>, Error>"),
        ("Nearest<Closest>", "Result<Option<Hit<Closest>>, Error>"),
    ];
    replacements.iter().fold(line, |line, (from, to)| line.replace(from, to))
}

/// The first sentence, without links: they would not resolve in another crate.
fn summary(docs: &[&str]) -> String {
    let mut text =
        docs.iter().take_while(|it| !it.is_empty()).copied().collect::<Vec<_>>().join(" ");
    while let Some((before, (_, after))) =
        text.split_once("](").and_then(|(a, b)| Some((a, b.split_once(')')?)))
    {
        text = format!("{before}{after}");
    }
    let text = text.replace(['[', ']'], "");
    text.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
}

fn index(texts: &[String], dimensions: usize) -> String {
    let mut methods: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let blocks = texts.iter().flat_map(|text| text.split("\nimpl").skip(1));
    for (head, body) in blocks.filter_map(|block| block.split("\n}").next()?.split_once('\n')) {
        let is_for_other = head.contains(&format!("Space<{}", 5 - dimensions));
        let name = TYPES.iter().find(|name| head.contains(&format!("> {name}<")));
        let Some(name) = name.filter(|_| !is_for_other) else { continue };
        for item in body.split("\n\n").filter(|item| !item.contains("#[doc(hidden)]")) {
            let Some((_, rest)) =
                item.split_once("    pub fn ").or(item.split_once("    pub const fn "))
            else {
                continue;
            };
            let docs: Vec<_> = item
                .lines()
                .filter_map(|it| it.trim().strip_prefix("///"))
                .map(str::trim)
                .collect();
            let signature = concrete(rest.split('{').next().unwrap_or_default(), dimensions);
            methods.entry(name).or_default().push(format!("- `{signature}`: {}\n", summary(&docs)));
        }
    }
    let sections = TYPES.map(|name| {
        let mut lines = methods.remove(name).unwrap();
        lines.sort();
        format!("\n## [`{name}`]\n\n{}", lines.concat())
    });
    format!(
        "<!-- Written by fp-physics-core/tests/method_index.rs. -->\n\n# Every method\n{}",
        sections.concat()
    )
}

#[test]
fn the_front_pages_list_every_method() {
    let (root, mut texts) = (Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    sources(&root.join("src/interface"), &mut texts);
    let stale = [2, 3].map(|dimensions| {
        let (path, page) = (
            root.join(format!("../fp-physics{dimensions}d/methods.md")),
            index(&texts, dimensions),
        );
        assert!(!page.contains("S::") && !page.contains(", S>"), "a signature is still generic");
        let is_stale = fs::read_to_string(&path).map_or(true, |old| old.lines().ne(page.lines()));
        if is_stale {
            fs::write(path, page).unwrap();
        }
        is_stale
    });
    assert_eq!(stale, [false; 2], "methods.md was out of date, and has been written again");
}
