//! Runs the golden scenes and writes their hashes to `golden.txt`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/golden.txt");
    let old = std::fs::read_to_string(path)?;
    let new = fp_verify::renew(&old)?;
    let changed = new.lines().filter(|line| !old.lines().any(|kept| kept == *line)).count();
    fp_arena::write_atomically(path, new.as_bytes())?;
    println!("{changed} lines of {path} are new");
    Ok(())
}
