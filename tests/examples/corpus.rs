//! Writes each reader's seeds to `fuzz/corpus`, and prints the readers' names.

use std::{fs, path::Path};

fn main() -> std::io::Result<()> {
    for reader in tests::READERS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/corpus").join(reader.name);
        fs::create_dir_all(&folder)?;
        print!("{} ", reader.name);
        for (index, seed) in (reader.seeds)().into_iter().enumerate() {
            fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}
