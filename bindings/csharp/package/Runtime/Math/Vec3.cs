#nullable enable
using System;

namespace FpSim
{
    public partial struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>A vector from its components.</summary>
        public Vec3(Fp x, Fp y, Fp z) => (X, Y, Z) = (x, y, z);

        /// <summary>All components 0.</summary>
        public static Vec3 Zero => default;

        /// <summary>The sum.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The difference.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>The negation.</summary>
        public static Vec3 operator -(Vec3 v) => new Vec3(-v.X, -v.Y, -v.Z);

        /// <summary>Each component times a number.</summary>
        public static Vec3 operator *(Vec3 v, Fp factor) => new Vec3(v.X * factor, v.Y * factor, v.Z * factor);

        /// <summary>Each component times a number.</summary>
        public static Vec3 operator *(Fp factor, Vec3 v) => new Vec3(v.X * factor, v.Y * factor, v.Z * factor);

        /// <summary>Each component over a number.</summary>
        public static Vec3 operator /(Vec3 v, Fp divisor) => new Vec3(v.X / divisor, v.Y / divisor, v.Z / divisor);

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);

        /// <inheritdoc/>
        public readonly bool Equals(Vec3 other) => this == other;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec3 other && this == other;

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <inheritdoc/>
        public override readonly string ToString() => $"({X}, {Y}, {Z})";
    }
}
