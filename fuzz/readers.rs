//! Fuzzes the reader that the variable `READER` names. One binary serves all, as each would link
//! the whole engine.

#![no_main]

use std::sync::LazyLock;
use tests::{READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let (wanted, names) =
        (std::env::var("READER").unwrap_or_default(), READERS.iter().map(|it| it.name));
    let found = READERS.iter().find(|reader| reader.name == wanted);
    found.unwrap_or_else(|| panic!("set READER to one of {:?}", names.collect::<Vec<_>>()))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (READER.read)(bytes);
});
