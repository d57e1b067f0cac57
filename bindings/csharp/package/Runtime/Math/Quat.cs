#nullable enable
using System;

namespace FpSim
{
    public partial struct Quat : IEquatable<Quat>
    {
        /// <summary>A rotation from its components, taken as they are.</summary>
        public Quat(Fp x, Fp y, Fp z, Fp w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);

        /// <summary>The rotation <paramref name="b"/>, and then <paramref name="a"/>.</summary>
        public static Quat operator *(Quat a, Quat b) => a.Mul(b);

        /// <summary>Turns a vector.</summary>
        public static Vec3 operator *(Quat rotation, Vec3 v) => rotation.Rotate(v);

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Quat a, Quat b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z && a.W == b.W;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Quat a, Quat b) => !(a == b);

        /// <inheritdoc/>
        public readonly bool Equals(Quat other) => this == other;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Quat other && this == other;

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z, W);

        /// <inheritdoc/>
        public override readonly string ToString() => $"({X}, {Y}, {Z}, {W})";
    }
}
