#nullable enable

namespace FpSim
{
    /// <summary>An <see cref="Fp"/> that may be unset. Assign it a number, or <see cref="Unset"/>. Its <c>default</c> is 0.</summary>
    public readonly struct OptionalFp
    {
        private readonly long _raw;

        private OptionalFp(long raw) => _raw = raw;

        /// <summary>No number.</summary>
        public static OptionalFp Unset => new OptionalFp(long.MinValue);

        /// <summary>The number, if it is set.</summary>
        public Fp? Value => _raw == long.MinValue ? default(Fp?) : Fp.FromRaw(_raw);

        /// <summary>A number that is set.</summary>
        public static implicit operator OptionalFp(Fp value) => new OptionalFp(value.Raw);

        /// <summary>A whole number that is set.</summary>
        public static implicit operator OptionalFp(int value) => (Fp)value;

        /// <summary>The number, or <c>unset</c>.</summary>
        public override string ToString() => Value?.ToString() ?? "unset";
    }
}
