
/// A Q48.16 fixed-point number: the value times 65,536. Compare, negate, add and subtract it as an
/// integer, short of overflow; multiply and divide with `fp_mul` and `fp_div`.
typedef int64_t Fp;

/// An `Fp`, or `FP_UNSET`.
typedef Fp FpOptional;

/// No number. Arithmetic never gives it.
#define FP_UNSET INT64_MIN

/// The `Fp` nearest to a constant, as in `FP(-9.81)`.
#define FP(constant) ((Fp)((constant) * 65536.0 + ((constant) < 0 ? -0.5 : 0.5)))

/// An `Fp` from a whole number of up to 32 bits.
#define FP_FROM_INT(whole) ((Fp)(whole) * 65536)

/// An `Fp` as a `double`, for drawing.
#define FP_TO_DOUBLE(number) ((double)(number) / 65536.0)

/// Pi.
#define FP_PI ((Fp)205887)
