#nullable enable
using System;

namespace FpSim
{
    /// <summary>
    /// A Q48.16 fixed-point number: steps of 1/65,536 up to about 1.4e14 either way. Arithmetic rounds to nearest
    /// with ties away from zero, and saturates on overflow and division by zero.
    /// </summary>
    public readonly partial struct Fp : IEquatable<Fp>, IComparable<Fp>, IFormattable
    {
        private const int FractionBits = 16;
        private const long RawOne = 1L << FractionBits;

        private Fp(long raw) => Raw = raw;

        /// <summary>This number times 65,536.</summary>
        public long Raw { get; }

        /// <summary>0.</summary>
        public static Fp Zero => default;

        /// <summary>1.</summary>
        public static Fp One => new Fp(RawOne);

        /// <summary>1/2.</summary>
        public static Fp Half => new Fp(RawOne / 2);

        /// <summary>The step between neighbouring values.</summary>
        public static Fp Epsilon => new Fp(1);

        /// <summary>Pi.</summary>
        public static Fp Pi => new Fp(205_887);

        /// <summary>The largest value.</summary>
        public static Fp MaxValue => new Fp(long.MaxValue);

        /// <summary>The smallest value, which is the largest negated.</summary>
        public static Fp MinValue => new Fp(-long.MaxValue);

        /// <summary>The number <c>raw / 65536</c>.</summary>
        public static Fp FromRaw(long raw) => new Fp(raw);

        /// <summary>The number nearest to a fraction.</summary>
        public static Fp FromRatio(long numerator, long denominator) => new Fp(numerator) / new Fp(denominator);

        /// <summary>A whole number, exactly.</summary>
        public static implicit operator Fp(int value) => new Fp(value * RawOne);

        /// <summary>The whole part, rounded toward zero.</summary>
        public static explicit operator long(Fp value) => value.Raw / RawOne;

        /// <summary>The whole part, rounded toward zero. It throws if that does not fit.</summary>
        public static explicit operator int(Fp value) => checked((int)(long)value);

        /// <summary>The nearest <c>double</c>, for drawing.</summary>
        public static explicit operator double(Fp value) => (double)value.Raw / RawOne;

        /// <summary>The nearest <c>float</c>, for drawing.</summary>
        public static explicit operator float(Fp value) => (float)value.Raw / RawOne;

        // Each operator computes the usual case here, and leaves whatever may overflow to the native library.

        /// <summary>The sum.</summary>
        public static Fp operator +(Fp a, Fp b) => FitsBits(a, 62) && FitsBits(b, 62) ? new Fp(a.Raw + b.Raw) : Add(a, b);

        /// <summary>The difference.</summary>
        public static Fp operator -(Fp a, Fp b) => FitsBits(a, 62) && FitsBits(b, 62) ? new Fp(a.Raw - b.Raw) : Sub(a, b);

        /// <summary>The product.</summary>
        public static Fp operator *(Fp a, Fp b)
        {
            if (!FitsBits(a, 32) || !FitsBits(b, 32)) return Mul(a, b);
            long product = a.Raw * b.Raw;
            return new Fp((product + (RawOne / 2) + (product >> 63)) >> FractionBits);
        }

        /// <summary>The quotient. 0 / 0 is 0.</summary>
        public static Fp operator /(Fp a, Fp b)
        {
            if (b.Raw == 0 || !FitsBits(a, 46) || !FitsBits(b, 62)) return Div(a, b);
            long divisor = Math.Abs(b.Raw);
            long quotient = ((Math.Abs(a.Raw) << FractionBits) + (divisor / 2)) / divisor;
            return new Fp((a.Raw ^ b.Raw) < 0 ? -quotient : quotient);
        }

        /// <summary>The remainder, with the sign of <paramref name="a"/>. It is 0 if <paramref name="b"/> is.</summary>
        public static Fp operator %(Fp a, Fp b) => new Fp(b.Raw == 0 || b.Raw == -1 ? 0 : a.Raw % b.Raw);

        /// <summary>The negation.</summary>
        public static Fp operator -(Fp a) => a.Raw == long.MinValue ? MaxValue : new Fp(-a.Raw);

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Fp a, Fp b) => a.Raw == b.Raw;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Fp a, Fp b) => a.Raw != b.Raw;

        /// <summary>Whether the first is less.</summary>
        public static bool operator <(Fp a, Fp b) => a.Raw < b.Raw;

        /// <summary>Whether the first is greater.</summary>
        public static bool operator >(Fp a, Fp b) => a.Raw > b.Raw;

        /// <summary>Whether the first is not greater.</summary>
        public static bool operator <=(Fp a, Fp b) => a.Raw <= b.Raw;

        /// <summary>Whether the first is not less.</summary>
        public static bool operator >=(Fp a, Fp b) => a.Raw >= b.Raw;

        /// <summary>The magnitude.</summary>
        public static Fp Abs(Fp x) => x.Raw < 0 ? -x : x;

        /// <summary>The smaller of the two.</summary>
        public static Fp Min(Fp a, Fp b) => b < a ? b : a;

        /// <summary>The larger of the two.</summary>
        public static Fp Max(Fp a, Fp b) => b > a ? b : a;

        /// <summary>The nearest value from <paramref name="min"/> to <paramref name="max"/>.</summary>
        public static Fp Clamp(Fp x, Fp min, Fp max) => Min(Max(x, min), max);

        /// <inheritdoc/>
        public int CompareTo(Fp other) => Raw.CompareTo(other.Raw);

        /// <inheritdoc/>
        public bool Equals(Fp other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Fp other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Raw.GetHashCode();

        /// <summary>The shortest decimal that parses back to the same bits, in every culture.</summary>
        public override string ToString() => Format(this);

        /// <summary>With a format, such as <c>F2</c>, the same as a <c>decimal</c>'s. Without one, as <see cref="ToString()"/>.</summary>
        public string ToString(string? format, IFormatProvider? formatProvider) =>
            string.IsNullOrEmpty(format) ? Format(this) : ((decimal)Raw / RawOne).ToString(format, formatProvider);

        /// <summary>Whether the raw value is a signed integer of so many bits.</summary>
        private static bool FitsBits(Fp x, int bits) => x.Raw >> (bits - 1) == x.Raw >> 63;
    }
}
