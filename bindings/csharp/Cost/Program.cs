using System;
using System.Diagnostics;
using System.Globalization;
using FpSim;

namespace Samples
{
    /// <summary>
    /// The C# side of the benchmark in <c>bindings/cost</c>: steps a pile and reads every pose.
    /// <c>Cost DIMENSIONS TICKS</c> prints the nanoseconds that the ticks took, and a sum of what they read.
    /// </summary>
    internal static class Program
    {
        private const int Bodies = 1000, WarmUpTicks = 60;

        private static readonly Fp Spacing = Fp.FromRatio(3, 2);

        private static void Main(string[] args)
        {
            using var arena = Arena.Create();
            var tick = args[0] == "2" ? Pile(arena.World2) : Pile(arena.World3);
            long sum = 0;
            for (int i = 0; i < WarmUpTicks; i++) sum += tick();
            int ticks = int.Parse(args[1], CultureInfo.InvariantCulture);
            var clock = Stopwatch.StartNew();
            for (int i = 0; i < ticks; i++) sum += tick();
            Console.WriteLine($"{clock.Elapsed.Ticks * 100} {sum}");
        }

        private static Func<long> Pile(World2 world)
        {
            world.Install(WorldDef2.Default.WithSleep(false));
            world.AddBody(BodyDef2.Static, ShapeDef2.Box(new Vec2(100, 1)));
            var (bodies, poses) = (new BodyId[Bodies], new Pose2[Bodies]);
            for (int i = 0; i < Bodies; i++)
            {
                var at = new Vec2((i % 100 - 50) * Spacing, i / 100 + Spacing);
                bodies[i] = world.AddBody(BodyDef2.Dynamic.WithPosition(at), ShapeDef2.Box(new Vec2(Fp.Half, Fp.Half)));
            }
            return () =>
            {
                world.Step();
                world.GetPoses(bodies, poses);
                long sum = 0;
                foreach (ref var pose in poses.AsSpan()) sum += pose.Position.Y.Raw;
                return sum;
            };
        }

        private static Func<long> Pile(World3 world)
        {
            world.Install(WorldDef3.Default.WithSleep(false));
            world.AddBody(BodyDef3.Static, ShapeDef3.Box(new Vec3(100, 1, 100)));
            var (bodies, poses) = (new BodyId[Bodies], new Pose3[Bodies]);
            for (int i = 0; i < Bodies; i++)
            {
                var at = new Vec3(i % 20 * Spacing, i / 200 + Spacing, i / 20 % 10 * Spacing);
                bodies[i] = world.AddBody(BodyDef3.Dynamic.WithPosition(at), ShapeDef3.Box(new Vec3(Fp.Half, Fp.Half, Fp.Half)));
            }
            return () =>
            {
                world.Step();
                world.GetPoses(bodies, poses);
                long sum = 0;
                foreach (ref var pose in poses.AsSpan()) sum += pose.Position.Y.Raw;
                return sum;
            };
        }
    }
}
