#nullable enable
using System;

namespace FpSim
{
    public partial struct Rot2 : IEquatable<Rot2>
    {
        /// <summary>A rotation from its components, taken as they are.</summary>
        public Rot2(Fp cos, Fp sin) => (Cos, Sin) = (cos, sin);

        /// <summary>No rotation.</summary>
        public static Rot2 Identity => new Rot2(1, 0);

        /// <summary>The rotation <paramref name="b"/>, and then <paramref name="a"/>.</summary>
        public static Rot2 operator *(Rot2 a, Rot2 b) => a.Mul(b);

        /// <summary>Turns a vector.</summary>
        public static Vec2 operator *(Rot2 rotation, Vec2 v) => rotation.Rotate(v);

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Rot2 a, Rot2 b) => a.Cos == b.Cos && a.Sin == b.Sin;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Rot2 a, Rot2 b) => !(a == b);

        /// <inheritdoc/>
        public readonly bool Equals(Rot2 other) => this == other;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Rot2 other && this == other;

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(Cos, Sin);

        /// <inheritdoc/>
        public override readonly string ToString() => $"({Cos}, {Sin})";
    }
}
