#nullable enable
using System;

namespace FpSim
{
    public partial struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>A vector from its components.</summary>
        public Vec2(Fp x, Fp y) => (X, Y) = (x, y);

        /// <summary>All components 0.</summary>
        public static Vec2 Zero => default;

        /// <summary>The sum.</summary>
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        /// <summary>The difference.</summary>
        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        /// <summary>The negation.</summary>
        public static Vec2 operator -(Vec2 v) => new Vec2(-v.X, -v.Y);

        /// <summary>Each component times a number.</summary>
        public static Vec2 operator *(Vec2 v, Fp factor) => new Vec2(v.X * factor, v.Y * factor);

        /// <summary>Each component times a number.</summary>
        public static Vec2 operator *(Fp factor, Vec2 v) => new Vec2(v.X * factor, v.Y * factor);

        /// <summary>Each component over a number.</summary>
        public static Vec2 operator /(Vec2 v, Fp divisor) => new Vec2(v.X / divisor, v.Y / divisor);

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.X == b.X && a.Y == b.Y;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !(a == b);

        /// <inheritdoc/>
        public readonly bool Equals(Vec2 other) => this == other;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec2 other && this == other;

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override readonly string ToString() => $"({X}, {Y})";
    }
}
