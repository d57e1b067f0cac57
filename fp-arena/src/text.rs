//! Text files as editors save them.

use alloc::{borrow::Cow, string::String};

/// The bytes are neither UTF-8 nor UTF-16.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not {encoding} text: save the file as UTF-8")]
#[non_exhaustive]
pub struct EncodingError {
    /// Where the first bad byte is, counted from 1.
    pub line: usize,
    encoding: &'static str,
}

impl EncodingError {
    fn after(good: &[u8], encoding: &'static str) -> Self {
        Self { line: 1 + good.iter().filter(|&&byte| byte == b'\n').count(), encoding }
    }
}

/// Decodes UTF-8, or UTF-16 in either byte order, and drops byte-order marks. UTF-16 without a
/// mark must start with an ASCII character. Line ends stay as they are.
///
/// ```
/// assert_eq!(fp_arena::text::decode(b"\xff\xfe{\0}\0")?, "{}");
/// # Ok::<(), fp_arena::text::EncodingError>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, EncodingError> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes).map(Cow::Owned),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes).map(Cow::Owned),
        _ => match str::from_utf8(bytes) {
            Ok(text) => Ok(text.trim_start_matches(MARK).into()),
            Err(error) => Err(EncodingError::after(&bytes[..error.valid_up_to()], "UTF-8")),
        },
    }
}

const MARK: char = '\u{feff}';

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, EncodingError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let refusal = |good: &str| EncodingError::after(good.as_bytes(), "UTF-16");
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let character = character.map_err(|_| refusal(&text))?;
        if character != MARK || !text.is_empty() {
            text.push(character);
        }
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(refusal(&text)) }
}
