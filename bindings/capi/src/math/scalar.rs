//! The functions of `Fp`.

use super::RawFp;
use crate::boundary::{Capacity, Count, Error, FpStatus, Out, Text, guard};
use core::ffi::c_char;
use fp_math::Fp;

/// The sum, which saturates where `+` would overflow.
#[unsafe(no_mangle)]
extern "C" fn fp_add(a: Fp, b: Fp) -> RawFp {
    (a + b).raw()
}

/// The difference, which saturates where `-` would overflow.
#[unsafe(no_mangle)]
extern "C" fn fp_sub(a: Fp, b: Fp) -> RawFp {
    (a - b).raw()
}

/// The product, rounded to nearest with ties away from zero. It saturates.
#[unsafe(no_mangle)]
extern "C" fn fp_mul(a: Fp, b: Fp) -> RawFp {
    (a * b).raw()
}

/// The quotient, rounded as a product is. Division by zero saturates, and 0 / 0 is 0.
#[unsafe(no_mangle)]
extern "C" fn fp_div(a: Fp, b: Fp) -> RawFp {
    (a / b).raw()
}

/// The remainder, with the sign of `a`. It is 0 if `b` is.
#[unsafe(no_mangle)]
extern "C" fn fp_rem(a: Fp, b: Fp) -> RawFp {
    (a % b).raw()
}

/// `a * b / divisor`, rounded once and with no overflow in between.
#[unsafe(no_mangle)]
extern "C" fn fp_mul_div(a: Fp, b: Fp, divisor: Fp) -> RawFp {
    a.mul_div(b, divisor).raw()
}

/// Linear interpolation: exactly `a` at `t` = 0 and `b` at `t` = 1.
#[unsafe(no_mangle)]
extern "C" fn fp_lerp(a: Fp, b: Fp, t: Fp) -> RawFp {
    a.lerp(b, t).raw()
}

/// The largest whole number at or below `x`.
#[unsafe(no_mangle)]
extern "C" fn fp_floor(x: Fp) -> RawFp {
    x.floor().raw()
}

/// The smallest whole number at or above `x`.
#[unsafe(no_mangle)]
extern "C" fn fp_ceil(x: Fp) -> RawFp {
    x.ceil().raw()
}

/// The nearest whole number, with ties away from zero.
#[unsafe(no_mangle)]
extern "C" fn fp_round(x: Fp) -> RawFp {
    x.round().raw()
}

/// The square root, correctly rounded. A negative number gives 0.
#[unsafe(no_mangle)]
extern "C" fn fp_sqrt(x: Fp) -> RawFp {
    x.sqrt().raw()
}

/// e to the power `x`. It saturates above 32.57.
#[unsafe(no_mangle)]
extern "C" fn fp_exp(x: Fp) -> RawFp {
    x.exp().raw()
}

/// The natural logarithm. Zero and below give the lowest number.
#[unsafe(no_mangle)]
extern "C" fn fp_ln(x: Fp) -> RawFp {
    x.ln().raw()
}

/// The sine of an angle in radians.
#[unsafe(no_mangle)]
extern "C" fn fp_sin(x: Fp) -> RawFp {
    x.sin().raw()
}

/// The cosine of an angle in radians.
#[unsafe(no_mangle)]
extern "C" fn fp_cos(x: Fp) -> RawFp {
    x.cos().raw()
}

/// The tangent of an angle in radians.
#[unsafe(no_mangle)]
extern "C" fn fp_tan(x: Fp) -> RawFp {
    x.tan().raw()
}

/// The arcsine of `x`, which is first held to -1..1.
#[unsafe(no_mangle)]
extern "C" fn fp_asin(x: Fp) -> RawFp {
    x.asin().raw()
}

/// The arccosine of `x`, which is first held to -1..1.
#[unsafe(no_mangle)]
extern "C" fn fp_acos(x: Fp) -> RawFp {
    x.acos().raw()
}

/// The same angle in -pi..pi.
#[unsafe(no_mangle)]
extern "C" fn fp_wrap_angle(x: Fp) -> RawFp {
    x.wrap_angle().raw()
}

/// The angle from +x to the point (`x`, `y`), in -pi..pi. It is 0 at the origin.
#[unsafe(no_mangle)]
extern "C" fn fp_atan2(y: Fp, x: Fp) -> RawFp {
    y.atan2(x).raw()
}

/// `x` to a power. A negative number has only whole powers: any other gives 0.
#[unsafe(no_mangle)]
extern "C" fn fp_pow(x: Fp, exponent: Fp) -> RawFp {
    x.powf(exponent).raw()
}

/// The nearest number to a float. It saturates, and NaN gives 0. The conversion is the same on
/// every CPU; a float that is computed at run time may not be.
#[unsafe(no_mangle)]
extern "C" fn fp_from_double(value: f64) -> RawFp {
    Fp::from_f64(value).raw()
}

/// Reads a decimal such as `-1.5` or `2e-3`.
#[unsafe(no_mangle)]
extern "C" fn fp_parse(text: Text, number: Out<Fp>) -> FpStatus {
    guard(|| number.fill("number", || text.get("text")?.parse().map_err(Error::invalid)))
}

/// Writes the shortest decimal that parses back to the same bits. It takes at most 24 bytes.
#[unsafe(no_mangle)]
extern "C" fn fp_format(
    x: Fp,
    text: Out<c_char>,
    capacity: Capacity,
    count: Out<Count>,
) -> FpStatus {
    guard(|| text.list("text", capacity, count)?.fill_text(&x.to_string()))
}
