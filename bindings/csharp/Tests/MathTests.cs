using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using FpSim;

namespace Tests
{
    internal static class MathTests
    {
        public static void OperatorsAreBitForBitRusts()
        {
            Compare("arithmetic", 2, n => new[] { n[0] + n[1], n[0] - n[1], n[0] * n[1], n[0] / n[1], n[0] % n[1], -n[0], Fp.Abs(n[0]) });
            Compare("integers", 2, n => new[]
            {
                n[0] * (int)n[1].Raw, n[0] / (int)n[1].Raw, Fp.FromRaw((long)n[0]), Fp.FromRaw(BitConverter.DoubleToInt64Bits((double)n[0])),
            });
        }

        public static void FunctionsAreBitForBitRusts() => Compare("functions", 3, n =>
        {
            var (a, b, c) = (n[0], n[1], n[2]);
            return new[]
            {
                Fp.MulDiv(a, b, c), Fp.Lerp(a, b, c), Fp.Floor(a), Fp.Ceil(a), Fp.Round(a), Fp.Sqrt(a), Fp.Exp(a), Fp.Ln(a),
                Fp.Pow(a, b), Fp.Sin(a), Fp.Cos(a), Fp.Tan(a), Fp.Asin(a), Fp.Acos(a), Fp.Atan2(a, b), Fp.WrapAngle(a),
            };
        });

        public static void VectorsAreBitForBitRusts()
        {
            Compare("vec2", 5, n =>
            {
                var (a, u, v) = (n[0], new Vec2(n[1], n[2]), new Vec2(n[3], n[4]));
                var vectors = new[] { u + v, u - v, u * a, u / a, u.Normalize(), Rot2.FromAngle(a) * v };
                return vectors.SelectMany(it => new[] { it.X, it.Y }).Concat(new[] { u.Cross(v), u.Dot(v), u.Length() });
            });
            Compare("vec3", 7, n =>
            {
                var (a, u, v) = (n[0], new Vec3(n[1], n[2], n[3]), new Vec3(n[4], n[5], n[6]));
                var vectors = new[] { u + v, u - v, a * u, u / a, u.Cross(v), u.Normalize(), Quat.FromAxisAngle(u, a) * v };
                return vectors.SelectMany(it => new[] { it.X, it.Y, it.Z }).Concat(new[] { u.Dot(v), u.Length() });
            });
        }

        public static void AVectorIsShortenedAndMovedAlongItsLine()
        {
            var v = new Vec3(4, 6, 12);
            Check.Equal((v / 2, v / 2, v), (v.ClampLengthMax(7), Vec3.Zero.Lerp(v, Fp.Half), Vec3.Zero.MoveTowards(v, 15)));
        }

        public static void RandomNumbersAreRusts() => Compare("rng", 3, n =>
        {
            var rng = new Rng((ulong)n[0].Raw);
            return new[] { Fp.FromRaw((long)rng.NextBits()), Fp.FromRaw(rng.NextInt(-5, 1000)), rng.NextFp(n[1], n[2]) };
        });

        public static void TextGoesBothWays()
        {
            Check.Equal("(-9.81, 0.5)", new Vec2(Fp.Parse("-9.81"), Fp.FromRatio(1, 2)).ToString());
            Check.Equal("3.14 3.14159 2 unset", FormattableString.Invariant($"{Fp.Pi:F2} {Fp.Pi} {(OptionalFp)2} {OptionalFp.Unset}"));
            Check.Fails(Status.Invalid, "','", () => Fp.Parse("1,5"));
            Check.Throws<ArgumentException>("zero", () => Fp.Parse("1\0"));
        }

        private static void Compare(string name, int arguments, Func<Fp[], IEnumerable<Fp>> compute)
        {
            var lines = File.ReadLines(Program.Vectors).Select(line => line.Split(' ')).Where(words => words[0] == name).ToArray();
            Check.That(lines.Length > 0, $"there are vectors for {name}");
            foreach (var words in lines)
            {
                var numbers = words.Skip(1).Select(word => Fp.FromRaw(long.Parse(word, CultureInfo.InvariantCulture))).ToArray();
                Check.That(compute(numbers).SequenceEqual(numbers.Skip(arguments)), $"C# agrees with {string.Join(" ", words)}");
            }
        }
    }
}
