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

/// Bounds the work on an absurd length.
const MAX_DIAGONALS: i64 = 1 << 16;

pub(crate) struct Scenario {
    pub(crate) line: usize,
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    pub(crate) length: Fp,
    /// One in the last decimal place that the length was written with.
    pub(crate) precision: Fp,
}

impl Scenario {
    /// Whether its length could be that of a walk between cells in 8 directions: a + b√2.
    pub(crate) fn is_octile(&self) -> bool {
        let (span, slack) =
            ((self.to - self.from).abs(), self.precision / 2 + self.length / 500_000);
        let diagonal = |count: i64| Fp::from_ratio(2 * count * count, 1);
        let diagonals = (0..MAX_DIAGONALS).map(|count| diagonal(count).sqrt());
        let least = span.x.max(span.y) + span.x.min(span.y) * (Fp::TWO.sqrt() - Fp::ONE);
        [self.from, self.to].iter().all(|it| it.floor() == *it)
            && self.length + slack + least / 50_000 >= least
            && (diagonals.map(|it| self.length - it).take_while(|&rest| rest >= -slack))
                .any(|rest| (rest - rest.round()).abs() <= slack)
    }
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
    // A whole number is exact, and `Fp` resolves no more than four places.
    let places = length.split_once('.').map_or(4, |it| it.1.len().clamp(2, 4));
    let precision = Fp::from_ratio(1, 10_i64.pow(places as u32));
    Ok(Scenario { line, from, to, length: number("length", length)?, precision })
}
