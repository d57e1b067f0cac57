//! Results on standard output, logs and progress on standard error.
//!
//! Unlike `println!`, nothing here panics on a closed pipe or lets a file's text steer the terminal.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

/// Whether the reader of standard output has left, as `head` does.
static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether nobody reads the result any more. Work that only prints may then stop; work that writes
/// a file or decides the exit status may not.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

/// Spells out control characters, in the way that JSON does too.
fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for character in text.to_string().chars() {
        match character.is_control() {
            true => safe += &format!("\\u{:04x}", u32::from(character)),
            false => safe.push(character),
        }
    }
    safe
}

/// Prints one line of the result. A closed pipe is no error.
pub fn line(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{}", printable(text)) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Relaxed);
            Ok(())
        }
        written => written.context("cannot write to standard output"),
    }
}

/// Prints one object of a `--json` result.
pub fn json(object: &impl serde::Serialize) -> Result<()> {
    line(serde_json::to_string(object)?)
}

/// Prints rows in aligned columns.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> Result<()> {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(printable)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    // One very long name must not stretch every row.
    let widths: [_; N] = std::array::from_fn(|column| width(column).unwrap_or(0).min(60));
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        line(cells.collect::<String>().trim_end())
    })
}

/// Prints one line to standard error.
pub fn log(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// A hash as it is always printed: 16 hexadecimal digits.
pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// A bar that shows only on a terminal, and disappears when dropped.
pub fn progress(unit: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total)
        .with_style(style)
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}
