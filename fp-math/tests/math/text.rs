use fp_math::{Fp, ParseFpError, Quat, Rng, Rot2, Vec3, fp, vec3};

use crate::support::{cases, every, number};

const ENDS: [Fp; 3] = [Fp::MIN, Fp::MAX, Fp::from_raw(i64::MIN)];

fn from_json(text: &str) -> Result<Fp, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

#[test]
fn printing_and_parsing_give_the_same_bits() {
    let check = |x: Fp| assert_eq!(x.to_string().parse(), Ok(x));
    every(-70_000..70_000).chain(ENDS).for_each(check);
    cases(100_000, |rng| check(number(rng, 63)));
    assert_eq!(format!("{} {:.2} {:>5}", fp!(0.1), Fp::PI, fp!(-2)), "0.1 3.14    -2");
}

#[test]
fn parsing_names_what_is_wrong() {
    for (text, error) in [
        ("", ParseFpError::Empty),
        ("1,5", ParseFpError::InvalidCharacter(',')),
        (" 1", ParseFpError::InvalidCharacter(' ')),
        ("NaN", ParseFpError::InvalidCharacter('N')),
        ("1e99", ParseFpError::OutOfRange),
        ("140737488355328", ParseFpError::OutOfRange),
        ("1e2147483647", ParseFpError::OutOfRange),
        ("1.2.3", ParseFpError::Malformed),
        ("-", ParseFpError::Malformed),
        ("1e", ParseFpError::Malformed),
    ] {
        assert_eq!(text.parse::<Fp>(), Err(error), "{text:?}");
    }
    for tiny in ["1e-2147483647", "0e2147483647"] {
        assert_eq!(tiny.parse(), Ok(Fp::ZERO), "{tiny}");
    }
}

#[test]
fn serde_round_trips_in_text_and_binary() {
    let check = |x: Fp| {
        assert_eq!(from_json(&serde_json::to_string(&x).unwrap()), Ok(x));
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&x).unwrap()), Ok(x));
    };
    every(-1000..66_000).chain(ENDS).for_each(check);
    cases(100_000, |rng| check(number(rng, 63)));
}

#[test]
fn json_numbers_read_as_their_decimals() {
    // An `f64` is 4 raw units off here.
    assert_eq!(from_json("9000000000000.1"), Ok(fp!(9000000000000.1)));
    assert_eq!(from_json("0.30000000000000004"), Ok(fp!(0.3)));
    assert_eq!(from_json("\"-25e-1\""), Ok(fp!(-2.5)));
    cases(100_000, |rng| {
        let digits = rng.range(-999_999_999_999_999..=999_999_999_999_999_i64);
        let text = format!("{digits}e-{}", rng.range(1..20));
        assert_eq!(from_json(&text), Ok(text.parse().unwrap()), "{text}");
    });
}

#[test]
fn json_errors_name_the_cause() {
    for (text, cause) in [
        ("1e99", "out of range"),
        ("18446744073709551615", "out of range"),
        ("\"1,5\"", "','"),
        ("true", "expected a number"),
        ("{\"x\": 1}", "expected a number"),
    ] {
        assert!(from_json(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn compound_types_are_arrays() {
    let value = (vec3!(0.1, -2, 3.5), Quat::IDENTITY, Rot2::IDENTITY, Rng::new(7));
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(text, "[[0.1,-2,3.5],[0,0,0,1],[1,0],7]");
    assert_eq!(serde_json::from_str::<(_, _, _, _)>(&text).unwrap(), value);
    assert!(serde_json::from_str::<Vec3>("[1, 2]").is_err());
}
