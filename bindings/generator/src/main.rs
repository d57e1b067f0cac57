//! Writes the C header and the C# declarations from the source of `fp-capi`.
//!
//! ```sh
//! cargo run -p fp-generator
//! ```

mod csharp;
mod header;
mod surface;

use anyhow::Result;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Each generated file's path and contents.
fn generate() -> Result<Vec<(PathBuf, String)>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let surface = surface::read(&root.join("capi/src"))?;
    let mut files = vec![(root.join("c/include/fp.h"), header::write(&surface)?)];
    for (name, text) in csharp::write(&surface)? {
        files.push((root.join("csharp/package/Runtime/Generated").join(name), text));
    }
    Ok(files)
}

fn main() -> Result<()> {
    generate()?.into_iter().try_for_each(|(path, text)| Ok(fs::write(path, text)?))
}

#[test]
fn the_generated_files_are_current() {
    for (path, text) in generate().unwrap() {
        let is_current = fs::read_to_string(&path).unwrap() == text;
        assert!(is_current, "{} is out of date: run `cargo run -p fp-generator`", path.display());
    }
}
