//! Encodings.

use fp_arena::text::decode;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "{ \"name\": \"caf\u{e9} \u{1f3d0}\" }\r\n";
    for saved in [text.to_owned(), format!("\u{feff}{text}")] {
        let forms =
            [utf16(&saved, u16::to_le_bytes), utf16(&saved, u16::to_be_bytes), saved.into_bytes()];
        forms.iter().for_each(|bytes| assert_eq!(decode(bytes).unwrap(), text));
    }
}

#[test]
fn a_bad_byte_is_located() {
    assert_eq!(decode(b"a\nb\ncaf\xe9").unwrap_err().line, 3);
    assert_eq!(decode(b"a\0\n\0\0\xd8b\0").unwrap_err().line, 2);
    assert_eq!(decode(b"a\0b").unwrap_err().line, 1);
}
