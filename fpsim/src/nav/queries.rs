//! The ends of paths, from arguments and from Moving AI `.scen` files.

use anyhow::{Context, Result, bail, ensure};
use fp_math::{Fp, Vec2};

/// `X,Y` or `X,Y,Z`.
#[derive(Clone)]
pub(crate) struct Coordinates(pub(crate) Vec<Fp>);

impl std::str::FromStr for Coordinates {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| word.trim().parse().map_err(|cause| format!("{word:?}: {cause}"));
        let numbers: Vec<_> = text.split(',').map(number).collect::<Result<_, _>>()?;
        (2..=3)
            .contains(&numbers.len())
            .then_some(Self(numbers))
            .ok_or("expected X,Y or X,Y,Z".into())
    }
}

pub(crate) struct Scenario {
    pub(crate) line: usize,
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    pub(crate) length: Fp,
}

pub(crate) fn parse_scenarios(bytes: &[u8]) -> Result<Vec<Scenario>> {
    let text = super::decode(bytes);
    let lines = text.trim_end_matches('\x1a').split(if text.contains('\n') { '\n' } else { '\r' });
    let words = lines.map(|line| line.split_whitespace().collect::<Vec<_>>());
    let mut rows = (1..).zip(words).filter(|row| !row.1.is_empty());
    let (line, header) = rows.next().context("the file is empty")?;
    let is_known =
        matches!(header[..], [word, "1" | "1.0"] if word.eq_ignore_ascii_case("version"));
    ensure!(is_known, "line {line}: expected \"version 1\"");
    rows.map(|(line, words)| scenario(line, &words).with_context(|| format!("line {line}")))
        .collect()
}

fn scenario(line: usize, words: &[&str]) -> Result<Scenario> {
    // A map's name may hold spaces, but then it does not end in a number.
    let is_whole = |name: &str| words.len() == 9 || name.parse::<Fp>().is_err();
    let (x, y, to_x, to_y, length) = match *words {
        [_, .., name, _, _, x, y, to_x, to_y, length] if is_whole(name) => {
            (x, y, to_x, to_y, length)
        }
        _ => bail!(
            "expected 9 fields (bucket map width height sx sy gx gy length), found {}",
            words.len()
        ),
    };
    let number = |name: &str, word: &str| {
        word.parse::<Fp>().with_context(|| format!("{name} is {word:.24?}"))
    };
    let from = Vec2::new(number("sx", x)?, number("sy", y)?);
    let to = Vec2::new(number("gx", to_x)?, number("gy", to_y)?);
    Ok(Scenario { line, from, to, length: number("length", length)? })
}
