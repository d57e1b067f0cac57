//! Prints a glTF file, or a machine file, as a checked machine file in fixed point.
//!
//! ```sh
//! cargo run -p fp-anim --features gltf --example convert -- hero.glb [ROOT_BONE] > hero.json
//! ```

use fp_anim::{GltfImport, Machine};
use std::{
    error::Error,
    io::{Write, stdout},
    process::ExitCode,
};

fn convert(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let import = GltfImport::default();
    let machine = match arguments {
        [path] if path.to_lowercase().ends_with(".json") => {
            Machine::from_json(std::fs::read(path)?)?
        }
        [path] => import.read(path)?.into_machine()?,
        [path, bone] => import.root_motion(bone).read(path)?.into_machine()?,
        _ => return Err("usage: convert FILE [ROOT_BONE]".into()),
    };
    Ok(stdout().write_all(machine.to_json().as_bytes())?)
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    convert(&arguments).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
