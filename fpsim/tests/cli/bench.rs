//! `fpsim bench`. Times are not judged here.

use crate::support::Folder;

#[test]
fn every_method_restores_and_memcpy_copies_as_much_as_the_arena() {
    let cases = Folder::new().json("bench snapshot --bodies 2000");
    let methods: Vec<_> = cases.iter().map(|case| case["method"].as_str().unwrap()).collect();
    assert_eq!(methods, ["arena", "memcpy", "columns", "boxed", "serde"]);
    assert_eq!(cases[0]["bytes"], cases[1]["bytes"]);
    assert_eq!(cases[2]["bytes"], 2000 * 120);
    Folder::new().refuses("bench snapshot --bodies 0", &["--bodies"]);
}
